-- The catalogue against whole b-files and tables of published answers, which are too large to keep
-- here. CASES names their folder.
local harness = require("lib.harness")

local cases = assert(os.getenv("CASES"), "set CASES to the folder of published answers")

-- By A-number. A search whose late terms are out of reach stops early, and says how many it has.
local questions = {
    ["000959"] = "lucky-numbers n=303",
    ["000960"] = "flavius-sieve n=2023",
    ["003309"] = "ludic-numbers n=313 --show '[1, survivors]'",
    ["003311"] = "eager-ludic-numbers n=323",
    ["005427"] = { "safe-front-seats n=5..3000000 --where 'survivor <= 3' --show n", 47 },
    ["006257"] = "josephus n=0..78 k=2 --show 'sum(survivors)'",
    ["032434"] = "saving-step n=1..14 k=1..n --show survivor",
    ["045954"] = "even-lucky-numbers n=308",
    ["054995"] = "josephus n=1..78 k=3",
    ["056531"] = "flavius-sieve n=279 passes=4",
    ["056875"] = "hopping-sieve n=114",
    ["088333"] = "josephus n=1..79 k=4",
    ["088443"] = "there-and-back n=1..84 k=3",
    ["090569"] = "there-and-back n=1..82",
    ["099204"] = "prime-step-sieve n=381",
    ["114144"] = "rival-counters g=1..20 n=3*g starts=1,g+1,2*g+1 ways=1,1,1",
    ["152423"] = "down-under n=1..74",
    ["163782"] = "josephus-permutation n=2..329 --where 'size(cycles(order)) == 1' --show n",
    ["187788"] = "saving-step n=2..101 k=2.. --where 'survivor == 1' --show k",
    ["198790"] = "saving-step n=1..6 'k=1..lcm(1..n)' --show survivor",
    ["206602"] = { "safe-front-seats k=5 n=2..3000000 --where 'survivor == 1' --show n-1", 16 },
    ["225489"] = "there-and-back n=1..68 --show 'when[1]'",
    ["247105"] = "slow-step-sieve n=10^14",
    ["264940"] = "lucky-numbers n=1..86 --show 'if survives(n) then 0 else steps[round_out[n]]'",
    ["289386"] = "down-under n=1..60 --show 'lcm(cycles(reversed(order)))'",
    ["291317"] = "growing-step n=1..71",
    ["321298"] = "josephus-permutation n=1..14 --show order",
    ["321781"] = "saving-step n=1..13 j=1..n k=2.. --where survivor==j --show '(n > 1) * k'",
    ["325594"] = "rival-counters n=1..62",
    ["334473"] = "person-opposite n=1..75",
    ["341216"] = "fresh-count k=2..15 n=1..k-1",
    ["343780"] = { "good-and-bad g=1..14 k=1.. --where 'removed == g' --show k", 14 },
    ["347325"] = "alternating-sweeps n=1..71",
    ["378635"] = "dealing-word n=1..13 --show when",
    ["380204"] = "spelled-count n=1..88",
    ["380248"] = "spelling-trick --show when",
    ["381623"] = "dealing-word n=1..13 word=1,0,0 --show order",
    ["381667"] = "josephus-permutation n=1..13 k=3 --show order",
    ["382528"] = "dealing-word n=1..13 word=0,1,1 --show when",
    ["386643"] = "growing-step n=1..80 --show 'when[1]'",
}

for _, path in ipairs(harness.files(harness.quote(cases) .. "/oeis/b*.txt")) do
    local entry = questions[path:match("b(%d+)%.txt$")] or "no-question-for-this-file"
    local question, terms = table.unpack(type(entry) == "table" and entry or { entry })
    local output = harness.run(("countout %s --check %s"):format(question, path), harness.root)
    local compared, all = output:match("^(%d+) terms compared, of the (%d+) in .*all agree")
    harness.check(compared and compared == tostring(terms or all), path, output)
end

local emperor = harness.run("countout emperor n=1..350 --show n,survivors --format plain")
harness.check(emperor == harness.read(cases .. "/emperor.tsv"), "the Emperor's table")

for row in harness.read(cases .. "/beans.tsv"):gsub("^[^\n]*\n", ""):gmatch("[^\n]+") do
    local bindings, take, best, survivors = row:match("^(.-)\t(.-)\t(.-)\t(.*)$")
    local columns, wanted, move = { "take", "survivors" }, { take, survivors }, 0
    for moves in best:gmatch("[^ /]+") do
        move = move + 1
        if moves ~= "-" then
            table.insert(columns, ("best(%d) == [%s]"):format(move, moves))
            table.insert(wanted, "1")
        end
    end
    local output = harness.run(("countout beans %s --show '%s' --format plain 2>notes")
        :format(bindings:gsub("^%-$", ""), table.concat(columns, ", ")))
    harness.check(output == table.concat(wanted, "\t") .. "\n", row, output)
end
