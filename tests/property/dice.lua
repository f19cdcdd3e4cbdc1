-- Random games of dice that come back to a state, measured in floats by circuits and the plain way.
-- Some have ties, errors, or wants that are not opposed, and must then be left to the plain way.
-- Set SEED and GAMES to try others.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random, one_of = math.random, harness.one_of

local function rarely(odd, usual)
    return random(10) == 1 and odd or usual
end

local function race()
    local goal = random(3, 9)
    return table.concat({ one_of("", "", "line of 2"),
        "let mover = 1; let a = 0; let b = 0; let pot = 0", "repeat {",
        "player mover chooses bet in " .. one_of("0..1", "1..3", "[0, 2]", "0..1 + a % 2", "0..17"),
        "roll die in " .. one_of("1..4", "0..2", "[0, 3, 3, 1]", "0..bet % 3 + 1", "-1..18",
            "[0, 1, 2] weighted [2, 1 + bet, a % 2]",
            rarely("[0, 1] weighted [1, 2 - a]", "0..1 weighted [bet + 1, 3]")),
        ("pot = %s"):format(one_of("0", "(pot + die) % 3", "min(pot + bet, 2)", "bet % 2")),
        ("let gain = %s"):format(one_of("if die > bet then bet + 1 else 0", "die * (bet + 1) % 4",
            "(die + pot) % 3", "if die == 0 then -1 else 1 + pot", rarely("6 / (die + a)", "die"))),
        one_of("if mover == 1 { a = max(0, a + gain) } else { b = max(0, b + gain) }",
            "a = max(0, a + gain); if die == 0 { let c = a; a = b; b = c }"),
        ("if max(a, b) >= %d %s { %s }"):format(goal, one_of("", "or die == 1 and bet == pot"),
            one_of("break", "stop")),
        one_of("mover = 3 - mover", "if die < 2 { mover = 3 - mover }", "",
            rarely("mover = mover % 3 + 1", "mover = 1 + (die + pot) % 2")), "}",
        "prefer " .. one_of("mover == me", "(a - b) * (3 - 2 * me)", "a - 2 * b + pot",
            "(me == 1) == (a > b)",
            rarely("if me == 1 then a else pot", "(a + pot) * (3 - 2 * me)"),
            rarely("a > b, pot * me", "if me == 1 then a else 20 - a")) }, "\n")
end

local function measure()
    return one_of("chance(mover == 1)", "chance(a > b)", "mean(a + pot)", "mean(max(a, b))",
        "[chance(pot == c) for c in 0..2]", rarely("mean(b - a)", "chance(a > b), mean(b)"),
        rarely("mean(9 / pot)", "chance(a > b and pot == 0)"))
end

-- The last digit may be rounded either way.
local function agree(quick, plain)
    local numbers = plain:gmatch("%d[%d.]*")
    for number in quick:gmatch("%d[%d.]*") do
        if math.abs(tonumber(number) - (tonumber(numbers() or "") or math.huge)) > 1.5e-6 then
            return false
        end
    end
    return quick:gsub("%d[%d.]*", "") == plain:gsub("%d[%d.]*", "")
end

local PAST_A_LIMIT = 4
local games, answered, by_circuits = tonumber(os.getenv("GAMES")) or 40, 0, 0
for _ = 1, games do
    local rule = race()
    harness.write(harness.scratch .. "/game.rule", rule)
    local command = ("countout game.rule precision=float ties=%s --show '%s' --format plain")
        :format(one_of("smallest", "largest"), measure())
    local quick, status = harness.run(command .. " --stats 2>stats")
    local stats = harness.read(harness.scratch .. "/stats")
    local plain, plain_status = harness.run(command .. " --no-shortcuts --max-states 20000 2>log")
    -- Where no state comes round after all, the plain way goes through every play.
    if plain_status ~= PAST_A_LIMIT then
        harness.check(agree(quick, plain) and status == plain_status and status ~= 2, command,
            ("%s\n%s\nplainly:\n%s%s"):format(rule, quick, plain, stats))
        answered = answered + (status == 0 and 1 or 0)
        by_circuits = by_circuits + (stats:find("circuits") and 1 or 0)
    end
end
harness.check(answered >= games * 0.5 and by_circuits >= games * 0.3, "circuits are put to work",
    ("%d answered, %d by circuits"):format(answered, by_circuits))
