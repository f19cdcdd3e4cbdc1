-- The command line, as transcripts.
local harness = require("lib.harness")
local transcript = require("lib.transcript")

for _, page in ipairs(harness.files("tests/cli/*.md")) do
    transcript.run(page)
end
