-- The worked examples. They solve full-size games, so `make test` leaves them to `make examples`.
local harness = require("lib.harness")
local transcript = require("lib.transcript")

for _, page in ipairs(harness.files("examples/*.md")) do
    transcript.run(page)
end

-- Neller and Presser (2004) give the first player 53.06% of games of Pig.
local pig = harness.run("countout pig goal=100 precision=float --format plain")
harness.check(math.abs(tonumber(pig) - 0.5306) < 0.00005, "Pig to 100", pig)
