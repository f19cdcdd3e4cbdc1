-- The worked examples. They solve full-size games, so `make test` leaves them to `make examples`.
local harness = require("lib.harness")
local transcript = require("lib.transcript")

for _, page in ipairs(harness.files("examples/*.md")) do
    transcript.run(page)
end
