-- Random games of arithmetic, solved by circuits and the plain way. Some overflow a lane or are an
-- error, and then the VM must take over. Set SEED, GAMES and TREES to try others.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random, one_of = math.random, harness.one_of

local function expression(names, depth)
    if depth == 0 then
        return random(4) > 1 and names[random(#names)]
            or one_of("1", "2", "3", "(-2)", "7", random(12) == 1 and "40000000" or "5")
    end
    local a, b = expression(names, depth - 1), expression(names, random(0, depth - 1))
    return (one_of("(A + B)", "(A - B)", "(A - B)", "(A * B)", "(A % 3)", "(A / -2)", "(A % -4)",
        random(6) == 1 and "(A / B)" or "(A / (abs(B) + 1))", "min(A, B)", "max(A, B, 0)", "abs(A)",
        "(if A < B then A else 2)", "(A == B or A > 3)", "(A != 0 and B <= 2)", "(A in [B, 2, 4])",
        "[3, A, 1][B % 3 + 1]", "sum(i * A for i in 1..3 if i != B)", "all(i > A for i in [B, 4])",
        "product(A, B, 2)", "any(A, B - 1)"):gsub("%u", { A = a, B = b }))
end

harness.write(harness.scratch .. "/minds.lua", [[
noble = { prefer = function(me, g) return g.survives(me), g.alive end }
partial = { prefer = function(me, g) return g.survives(1), g.survives(me) end }
greedy = { prefer = function(me, g) return g.take[me] end }
local function friends(me, g)
    local count = 0
    for _, turn in ipairs(g.earlier) do
        count = count + (turn.kept and g.survives(turn.player) and 1 or 0)
    end
    return count, g.survives(me)
end
grateful = { prefer = friends, keeps = function(move, _, most) return move < most end }
odd = { prefer = friends, keeps = function(move) return move % 2 == 1 end }
]])

local function symmetric_game()
    local own = { "take[p]", "left", "gift[p]", "max(take)", "min(take)", "sum(gift)" }
    local choice = ("player p chooses take[p] in %s %s"):format(
        one_of("1..3", "-1..left % 3", "[1, 2, 5]", "[left % 2, 2, 4]", "0..17", "[3, 1, 3]",
            "[x for x in 1..4 if x != left % 5]"),
        one_of("", "seeing left", "seeing hint", "seeing p"))
    local size = choice:find("17") and 2 or random(2, 4)
    local rule = table.concat({ 'set method = rational; use "minds.lua"',
        ("line of %d; each has take = 0; each has gift = 0; let left = 9"):format(size),
        ("for p in 1..%d { let hint = %s"):format(size, one_of("left % 2", "max(take)")),
        random(4) == 1 and ("if left %% 4 != 1 { %s }"):format(choice) or choice,
        "left = " .. one_of("left - take[p]", expression({ "left", "take[p]" }, 2)),
        random(2) == 1 and "gift[p] = " .. expression({ "take[p]", "left" }, 1) or "", "}",
        ("remove each p where %s > %s"):format(expression(own, 2), expression(own, 1)),
        ("prefer survives(me), %s"):format(expression({ "take[me]", "alive", "gift[me]" }, 1)) },
        "\n")
    local cast = ""
    for _ = 1, random(-1, 2) do
        cast = cast:find("everyone") and cast or ("%s %s=%s"):format(cast,
            cast == "" and "player" .. random(size) or "everyone",
            one_of("noble", "partial", "greedy", "grateful", "grateful", "odd"))
    end
    return rule, cast .. one_of("", " sees=all")
end

-- It has so many states that few are stored. All that fail lead to one second round.
local function tree_game()
    local names = { "a", "b", "c", "me" }
    return table.concat({ "line of 3; let a = 0; let b = 0; let c = 0; let ayes = 0",
        "player 1 chooses a in 1..54", "player 2 chooses b in 0..60 - a / 5",
        ("player %d chooses c in -9..40"):format(random(3)),
        ("if (a + c) %% 11 != 0 or %s > 1 {"):format(expression({ "a", "b", "c" }, 1)),
        'player 3 chooses { option "no" { }; option "aye" { ayes += 1 } } }',
        "if ayes == 0 and (a + b + c) % 29 == 0 {",
        ("remove person %s; a = 0; b = 0"):format(one_of("1", "c % 3 + 1")),
        "c = 0; player 3 chooses b in 1..4; player 2 chooses a in 1..3 }",
        ("prefer survives(me), (a * me + b * (me - 2) + c * (3 - me)) %% 17 + ayes, %s"):format(
            expression(names, 2)) }, "\n"), ""
end

local answered, by_circuits = 0, 0

local function compare(rule, bindings)
    harness.write(harness.scratch .. "/game.rule", rule)
    local command = ("countout explain game.rule ties=%s %s"):format(one_of("smallest", "largest"),
        bindings)
    local quick, status = harness.run(command .. " --stats 2>stats")
    local plain, plain_status = harness.run(command .. " --no-shortcuts 2>/dev/null")
    harness.check(quick == plain and status == plain_status and status ~= 2, command,
        ("%s\n%s\nplainly:\n%s%s"):format(rule, quick, plain, harness.run("head -4 stats")))
    answered = answered + (status == 0 and 1 or 0)
    return status == 0 and harness.read(harness.scratch .. "/stats"):find("circuits") and 1 or 0
end

local games, trees = tonumber(os.getenv("GAMES")) or 60, tonumber(os.getenv("TREES")) or 2
for _ = 1, games do
    by_circuits = by_circuits + compare(symmetric_game())
end
harness.check(answered >= games * 0.7 and by_circuits >= games * 0.25, "circuits are put to work",
    ("%d answered, %d by circuits"):format(answered, by_circuits))
by_circuits = 0
for _ = 1, trees do
    by_circuits = by_circuits + compare(tree_game())
end
harness.check(by_circuits >= trees / 2, "and search trees", by_circuits)
