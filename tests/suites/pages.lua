-- Every command and rule in the README and the manual.
local harness = require("lib.harness")
local transcript = require("lib.transcript")

for _, page in ipairs(harness.files("README.md docs/*.md")) do
    transcript.run(page)
end
