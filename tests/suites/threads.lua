-- Work that is shared among threads, which must come out as on one. `make races` runs this under
-- ThreadSanitizer.
local harness = require("lib.harness")

local questions = {
    "josephus n=1..100000 --format plain",
    "emperor n=10^30..10^30+3000 --format csv",
    "spelled-count n=1..300 --format json",
    "saving-step n=2..40 k=2.. --where 'survivor == 1' --show k --format bfile",
    "josephus n=1..50000 --show '1 / (n - 40000)' --format plain",
    "josephus n=1..3 --show 'sum(survivor for n = 1..200000 * n)'",
    "josephus n=1..300 --show '(k for k = 2.. where survivor == 1)'",
    "topswops 'deck=permutations(1..8)' --show round --format csv",
    "hot-potato --show 'size(unique(join(order) for passes = 1..30000))'",
    "beans beans=40",
    "beans beans=40 everyone=strong_gratitude --show take",
    "pirates coins=30 --show gold",
    "beans beans=22 everyone=strong_gratitude ties=random --show 'chance(survives(1))'",
    "beans beans=8..30 player2=averager --show take --format plain",
    "subtraction pile=1..300 --show moves[1] --runs --format plain",
}
local shared = false
for _, question in ipairs(questions) do
    local alone = harness.run("countout " .. question .. " --jobs 1")
    local together = harness.run("countout " .. question .. " --jobs 4")
    harness.check(alone == together, question, together:sub(-3000))
    local stats = harness.run("countout " .. question .. " --jobs 4 --stats 2>&1 >/dev/null")
    shared = shared or stats:find("threads")
end
harness.check(shared, "threads were used")
