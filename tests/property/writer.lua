-- Random rule files of every kind: plain rules, rolls, puzzles and games. They are small enough for
-- the plain way, and nearly all of them run to an answer. Their variables are often named like
-- built-ins, and their questions ask for every name that a question has.
local writer = {}

local random = math.random
local one_of = require("lib.harness").one_of

local function sometimes(odds, text)
    return random(odds) == 1 and text or ""
end

-- In a template, T is a list that each person has, X and Z are numbers, and K is a small constant.
local function finish(lines)
    local names = { T = one_of("t", "t", "order", "when", "round_out", "sum"),
        X = one_of("x", "x", "here", "last_out", "round", "min"),
        Z = one_of("z", "z", "removed", "current", "size", "best") }
    return (table.concat(lines, "\n"):gsub("%f[%w_][TXZK]%f[^%w_]", function(letter)
        return names[letter] or random(3)
    end)) .. "\n"
end

local ABOUT_PEOPLE = "alive, removed, round, survivors, order, when, round_out, survives(1)"
    .. ", if alive > 0 then [current, here] else [], if alive == 1 then survivor else 0"
    .. ", if alive < n then last_out else 0"

local function roll()
    return one_of("roll Z in 1..2", "roll Z in [0, 0, K]", "roll Z in 1..2; X = X + Z",
        "roll Z in 0..2 weighted [K, X % 2, 1]", "with chance K / 3 { Z = 1 } else { Z = 2 }",
        "roll Z in 0..1 weighted [0.5, n / 4]")
end

local function view()
    return one_of("", "", "", " seeing X", " seeing n", " seeing Z", " seeing X, Z",
        " seeing nothing")
end

local function options(player)
    return ('%s%s { option "a" { X = X + K }; option "b" if X < 4 { Z = 1 - Z }\n'
        .. 'option "c" if Z > 0 { X = 0 } }'):format(player, player ~= "choose" and view() or "")
end

-- A statement of a player's turn. Most treat all players alike, and some only seem to.
local function in_turn(with_chance)
    return one_of("X = X + T[p]", "X = max(T)", "X = (X + T[p]) % 2", "",
        "if T[p] == min(T[q] for q in 1..p) and survives(p) and alive > 1 { remove person p }",
        "X = sum(T[q] == T[p] for q in 1..p - 1)", "if X > 3 { break }", "if X > 4 { stop }",
        "X += twice(T[p])", "if survives(p) { move person p to front }",
        "X = X + T[max(p - 1, 1)]", "T[p] = T[p] + Z", with_chance and roll() or "",
        with_chance and "roll T[p] in [T[p], 1]" or "X = X + p")
end

local function turns(with_chance)
    local choice = one_of("player p chooses T[p] in 1..2" .. view(),
        "player p chooses T[p] in 1..2" .. one_of("", " seeing T[p]", " seeing T[1]", " seeing T"),
        "player p chooses T[p] in 1..max(3 - X, 1)" .. view(), options("player p chooses"))
    return ("for p in %s { %s\n%s\n%s }"):format(one_of("1..n", "1..n", "1..n", "2..n", "[2, 1]"),
        sometimes(3, in_turn(with_chance)), choice, in_turn(with_chance))
end

local function lone_choice()
    local player = random(2)
    return one_of(("player %d chooses X in 1..2%s"):format(player, view()),
        ("player %d chooses T[%d] in 1..2%s"):format(player, player, view()),
        ("if true { player %d chooses unused in 1..2%s }"):format(player, view()),
        options("player " .. player .. " chooses"))
end

local function ending(with_chance)
    return one_of("remove each p where T[p] == max(T)", "remove each p where T[p] <= Z",
        "remove each p where T[p] == min(T) or T[p] == max(T)", "remove each p where T[p] + p > 3",
        "if alive > 1 { count every X + 1 }", "remove first X % 2", "reverse; remove first", "",
        "move first X to back; remove first", "remove people [q for q in survivors if T[q] == 2]",
        with_chance and roll() or "", with_chance and roll() or "")
end

local function settings(with_chance)
    local minds = { "default", "noble", "partial", "grateful", "hasty" }
    return table.concat({ sometimes(2, "set ties = " .. one_of("largest", "random")),
        sometimes(6, "set sees = all"), with_chance and "" or sometimes(3, "set method = census"),
        sometimes(6, "set after = 1"), sometimes(2, "set seed = " .. random(99)),
        sometimes(5, ("set player%d = %s"):format(random(2), minds[random(#minds)])),
        sometimes(9, "set everyone = " .. minds[random(#minds)]) }, "\n")
end

writer.minds = [[
noble = { prefer = function(me, g) return g.survives(me), g.alive end }
partial = { prefer = function(_, g) return g.survives(2), -g.alive end }
grateful = { prefer = function(me, g) return g.survives(me), g.moves[1].move end }
hasty = { play = function(_, _, options) return options[#options] end }
]]

-- These say that they treat all players alike. Only `counter` and `thankful` always do.
writer.pretenders = [[
local function list(g) return g.t or g.order or g.when or g.round_out or g.sum end
copycat = { anonymous = true, play = function(_, view, options)
    return options[list(view)[1] % #options + 1]
end }
counter = { anonymous = true, prefer = function(me, g)
    local same = 0
    for q = 1, g.n do same = same + (list(g)[q] == list(g)[me] and 1 or 0) end
    return same % 2, list(g)[me]
end }
rare = { anonymous = true, prefer = function(me, g)
    local t = list(g)
    return t[1] == 3 and t[2] == 1 and t[3] == 2 and -t[me] or t[me]
end }
vain = { anonymous = true, prefer = function(me, g) return me == 3 and g.alive or -g.alive end }
local function thanks(weigh)
    return { anonymous = true, keeps = function(move, least) return move == least end,
        prefer = function(_, g)
            local total = 0
            for i, turn in ipairs(g.earlier) do
                total = total + (g.survives(turn.player) == turn.kept and weigh(i) or 0)
            end
            return total
        end }
end
thankful, ranking = thanks(function() return 1 end), thanks(function(i) return i * i end)
]]

local TWICE = "define twice(a) = sum(a for i in 1..2)"

local function opening(most)
    return ("param n = %d\n%s of n\neach has T = %s\nlet X = 0\nlet Z = 0\n%s"):format(
        random(2, most), one_of("circle", "bouncing line"), one_of("0", "0", "1", "1..n"), TWICE)
end

local function measures()
    return one_of("survives(1)", "alive == 1", "sum(T) > n", "T[1] == 1", "X + Z > 1",
        "size(moves) > 2", "order[1] == 1")
end

-- A game that is sure to be symmetric, with rolls after the last choice.
local function even_game()
    return ("for p in 1..n { player p chooses T[p] in 1..2%s; %s }\n%s"):format(view(),
        one_of("", "X = X + T[p]", roll()), roll())
end

function writer.game()
    local with_chance = random(2) == 1
    local middle = with_chance and random(3) == 1 and even_game()
        or random(4) > 1 and turns(with_chance) or one_of(
        lone_choice() .. "\n" .. lone_choice() .. "\n" .. lone_choice(),
        "repeat down to 1 { player survivors[1] chooses X in 1..2; count every X }")
    return finish({ 'use "minds.lua"', opening(with_chance and 3 or 4),
        with_chance and sometimes(3, roll()) or "", sometimes(4, lone_choice()), middle,
        sometimes(6, lone_choice()), ending(with_chance), ending(with_chance),
        with_chance and roll() or "",
        "prefer " .. one_of("T[me]", "survives(me), -alive", "survives(me), T[me] * Z",
            "T[me] - max(T), X", "survives(1), -T[me]", "-T[me] * Z, alive", "X * me", "1"),
        settings(with_chance), "show moves, best(1), best(size(moves)), T, X, Z, " .. ABOUT_PEOPLE,
        ("show plays, plays(%s), chance(%s), mean(%s)"):format(measures(), measures(),
            one_of("T[1]", "T[n]", "X", "alive", "size(moves)")),
        "show moves, T for after = [], seed = 1..2, ties = [smallest, largest]" })
end

-- A game in which moves are made at once, temperaments are dealt, or an equilibrium is sought.
function writer.distrust()
    local deal = ("set %s = [default, partial] weighted [K, K - 1]"):format(
        one_of("player1", "player2", "everyone"))
    local mixes = random(2) == 1
    return finish({ 'use "minds.lua"', "param n = 2", "bouncing line of n", "each has T = 0",
        "let X = 1", "let Z = 0", TWICE, sometimes(3, roll()),
        one_of(turns(true), "each p chooses T[p] in 1..K + 1; " .. lone_choice()), ending(true),
        "prefer " .. one_of("T[me] * X - max(T)", "survives(me) - T[me] * Z", "(sum(T) + me) % 2"),
        "set method = " .. (mixes and "equilibrium" or "rational"),
        mixes and "" or deal, ("show moves, best(1), chance(%s), mean(T[1])"):format(measures()) })
end

-- A game that treats all players alike, among strategies that may not.
function writer.pretence()
    local function mind()
        return one_of("copycat", "counter", "rare", "vain", "thankful", "ranking")
    end
    return finish({ 'use "pretenders.lua"', "param n = " .. random(3, 5), "line of n",
        "each has T = 0", "for p in 1..n { player p chooses T[p] in 1..3 }",
        one_of("remove each p where T[p] == max(T)", "remove each p where T[p] == K",
            "remove each p where sum(T[q] == T[p] for q in 1..n) == 1"),
        "prefer " .. one_of("T[me] - 2 * sum(T[q] == T[me] for q in 1..n)", "survives(me), T[me]"),
        ("set %s = %s"):format(one_of("everyone", "player3"), mind()),
        sometimes(2, "set player2 = " .. mind()), "set ties = " .. one_of("smallest", "largest"),
        "show moves, best(1), best(2), best(n)" })
end

-- A statement that is an error in some plays only, and whose result nothing reads.
function writer.failure()
    local hazard = one_of("count X", "skip X - K", "let lost = 12 / (X - K - 2)", "T[X] = 1",
        "let lost = T[X + Z]", "let lost = ilog(X - Z + 1, 2)", "go to place X + Z",
        "let lost = 2^(K + 1 - X)", "let lost = twice(5 % (X - K - 1))",
        "let lost = [1 for i in 1..X]; lost[K] = 0", "let lost = place_of(X)")
    local is_game = random(2) == 1
    local function pick(player, name, most)
        return is_game and ("player %d chooses %s in 1..%d"):format(player, name, most)
            or ("roll %s in 1..%d"):format(name, most)
    end
    return finish({ "line of " .. random(3, 5), "each has T = 0", TWICE, pick(1, "X", random(2, 4)),
        pick(2, "Z", 2), pick(1, "y", 2), hazard, is_game and "prefer y" or "",
        is_game and "show moves" or "show chance(y == 1)" })
end

local function step()
    return one_of("count every K", "count every X + 1", "skip K; remove", "turn; remove",
        "remove ends", "reverse; remove first", "T[survivors[1]] = X; remove last",
        "move first X to back; remove first", "swap place 1, person survivors[alive]; remove first",
        "if not survives(9) and alive > 2 { add person 9 to front }; remove last")
end

function writer.puzzle()
    return finish({ opening(6), ("repeat %s {"):format(one_of("down to 1", "3 times")),
        one_of("choose X in 1..3", "choose X in 1..alive + 1", options("choose")),
        "if alive > 0 { " .. step() .. " }", "}",
        sometimes(2, "require " .. one_of("survives(n) or X > 1", "X != 1", "sum(T) >= Z")),
        sometimes(6, "set after = 1"), "show solutions, plays, plays(" .. measures() .. ")",
        "show moves, best(1), mean(X), T, X, Z, " .. ABOUT_PEOPLE .. " where solutions > 0" })
end

function writer.rolls()
    return finish({ opening(5), "repeat down to 1 {", roll(),
        one_of(step(), "if Z > 1 { " .. step() .. " } else { remove }"), "}",
        "show T, X, Z, " .. ABOUT_PEOPLE .. " for seed = 1..3",
        ("show plays, chance(%s), mean(X + Z)"):format(measures()),
        ("show distribution(survivor), mean(X / 2 given not endless), [chance(survivor == q) "
            .. "for q in 1..n], [decimal(chance(survives(q) or %s), 4) for q in 1..n]"):format(
            measures()) })
end

local function counting(shape)
    local amount = one_of("K", "K", "k", "Z", "alive % 3 + 1", "round", "k + 70", "removed + 1")
    return one_of("count every " .. amount, "count every " .. amount, "remove", "turn", "reverse",
        "skip " .. amount, "remove ends", "remove last " .. amount, "go to place 1",
        "remove " .. one_of("lower", "upper") .. " third rounded " .. one_of("up", "down"),
        shape == "circle" and "repeat K times { skip K }" or "remove every K + 1",
        "count every stride(k)", "skip -K", "move last to front", "remove places 1..min(alive, 2)",
        "if alive > 9 { remove first K }", "if Z > 1 { skip 1 }", "X = X + 1",
        "if alive == 2 { " .. one_of("break", "stop") .. " }", "for i in 1..2 { count every K }")
end

function writer.plain()
    local shape = one_of("circle", "circle", "bouncing line")
    local body = { sometimes(2, counting(shape)), counting(shape), sometimes(3, counting(shape)) }
    table.insert(body, random(4), one_of("remove", "remove ends", "remove first", "count every k"))
    local from = random(50, 120)
    return finish({ "param n = 9", "param k = K", one_of("param Z = K", "let Z = K"), "let X = 0",
        "define stride(a) { circle of 70 + a; count every 2; return survivor % 3 + 1 }",
        shape .. " of n", sometimes(4, "skip K"), sometimes(9, "remove person 2"),
        ("repeat %s {"):format(one_of("down to K", "down to 1", "while alive > 40",
            "until alive < 30", "K times")), table.concat(body, "\n"), "}",
        ("show %s for n = %d..%d"):format(one_of("survivors", "survivors", "alive, survivors, X",
            "survives(2), removed", "round, last_out, here", "sum(survivors for n = 70..n)",
            "(alive for k = 1..2, n = n / k)"), from, from + 30),
        ("show X, %s for n = [%d, %d], k = 1..2"):format(ABOUT_PEOPLE, from, random(200, 500)) })
end

return writer
