-- Random small games, solved here by brute force on the whole tree, and by countout with its
-- shortcuts and without. Many only look symmetric. Set SEED and GAMES to try others.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random = math.random

local function one_of(choices)
    return choices[random(#choices)]
end

local function count_if(take, test)
    local count = 0
    for _, other in ipairs(take) do
        count = count + (test(other) and 1 or 0)
    end
    return count
end

local function int(truth)
    return truth and 1 or 0
end

-- Each part of a game is its text, and the same in Lua.
local deaths = {
    { "take[p] == min(take) or take[p] == max(take)", function(t, p)
        return t[p] == math.min(table.unpack(t)) or t[p] == math.max(table.unpack(t))
    end },
    { "sum(take[q] == take[p] for q in 1..n if q != p) > 0",
        function(t, p) return count_if(t, function(x) return x == t[p] end) > 1 end },
    { "sum(x < take[p] for x in take) == 1",
        function(t, p) return count_if(t, function(x) return x < t[p] end) == 1 end },
    { "take[p] <= take[1] and p != 2", function(t, p) return t[p] <= t[1] and p ~= 2 end },
    { "p > 1 and take[p] >= take[p - 1]", function(t, p) return p > 1 and t[p] >= t[p - 1] end },
    { "(take[p] + p) % 3 == 0", function(t, p) return (t[p] + p) % 3 == 0 end },
}

local wants = {
    { "survives(me), -alive", function(g, me) return { int(g.lives[me]), -g.alive } end },
    { "survives(me), take[me]", function(g, me) return { int(g.lives[me]), g.take[me] } end },
    { "alive, -take[me]", function(g, me) return { g.alive, -g.take[me] } end },
    { "survives(1), survives(me)", function(g, me)
        return { int(g.lives[1]), int(g.lives[me]) }
    end },
    { "survives(me), take[2]", function(g, me) return { int(g.lives[me]), g.take[2] } end },
    { "survives(me) * me, left", function(g, me) return { int(g.lives[me]) * me, g.left } end },
}

local views = {
    { "", function(take) return table.concat(take, " ") end },
    { "seeing left", function(_, _, left) return left end },
    { "seeing n", function() return "" end },
    { "seeing take[1]", function(take) return take[1] end },
    { "seeing take[max(p - 1, 1)]", function(take, p) return take[math.max(p - 1, 1)] end },
}

local strategies = {
    noble = function(g, me) return { int(g.lives[me]), g.alive } end,
    partial = function(g) return { int(g.lives[2]), g.take[1] } end,
    grateful = function(g, me) return { int(g.lives[me]), int(g.lives[1]) * g.take[1] } end,
}
harness.write(harness.scratch .. "/minds.lua", [[
noble = { prefer = function(me, g) return g.survives(me), g.alive end }
partial = { prefer = function(_, g) return g.survives(2), g.take[1] end }
grateful = { prefer = function(me, g)
    return g.survives(me), g.survives(1) and g.moves[1].move or 0
end }
]])

local function finish(game, take, left)
    local g = { take = take, left = left, lives = {}, alive = 0, survivors = {} }
    for p = 1, game.n do
        g.lives[p] = not game.death[2](take, p)
        g.alive = g.alive + int(g.lives[p])
        g.survivors[#g.survivors + 1] = g.lives[p] and p or nil
    end
    return g
end

-- Builds the tree, filing each node under its player and view.
local function grow(game, filed, take, p, left)
    if p > game.n then
        return { ending = finish(game, take, left) }
    end
    local node = { most = math.min(left - (game.n - p), game.cap) }
    local view = node.most .. ":" .. game.view[2](take, p, left)
    filed[p][view] = filed[p][view] or {}
    table.insert(filed[p][view], node)
    for move = 1, node.most do
        local after = { table.unpack(take) }
        after[p] = move
        node[move] = grow(game, filed, after, p + 1, left - move)
    end
    return node
end

local function endings(node, census, found)
    if node.ending then
        found[#found + 1] = node.ending
    else
        for move = census and 1 or node.move, census and node.most or node.move do
            endings(node[move], census, found)
        end
    end
    return found
end

local function decide(game, nodes, me)
    local want, best, top = strategies[game.cast[me]] or game.want[2], {}, nil
    for move = 1, nodes[1].most do
        local total = 0
        for _, node in ipairs(nodes) do
            for _, ending in ipairs(endings(node[move], game.census, {})) do
                local score = want(ending, me)
                total = total + score[1] * 1000000 + (game.census and 0 or score[2])
            end
        end
        if not top or total > top then
            best, top = {}, total
        end
        best[#best + 1] = total == top and move or nil
    end
    for _, node in ipairs(nodes) do
        node.best, node.move = best, best[game.ties == "smallest" and 1 or #best]
    end
end

local function solve(game)
    local filed, take = {}, {}
    for p = 1, game.n do
        filed[p], take[p] = {}, 0
    end
    local root = grow(game, filed, take, 1, game.beans)
    for p = game.n, 1, -1 do
        for _, nodes in pairs(filed[p]) do
            decide(game, nodes, p)
        end
    end
    return root
end

local function write_game(path)
    local game = { n = random(2, 5), cap = one_of({ 3, 4, 99 }), death = one_of(deaths),
        want = one_of(wants), view = one_of(views), ties = one_of({ "smallest", "largest" }),
        census = random(8) == 1, cast = {} }
    if random(2) == 1 then
        game.death, game.want, game.view = deaths[random(3)], wants[random(3)], views[random(3)]
    end
    game.beans = game.n + random(2, 7)
    local bindings = "ties = " .. game.ties .. (game.census and ", method = census" or "")
    for p = 1, game.n do
        game.cast[p] = random(5) == 1 and one_of({ "noble", "partial", "grateful" }) or "default"
        bindings = ("%s, player%d = %s"):format(bindings, p, game.cast[p])
    end

    local root = solve(game)
    local node, columns, values = root, {}, {}
    for p = 1, game.n do
        columns[p] = ("moves[%d], best(%d)"):format(p, p)
        values[p] = node.move .. ", " .. table.concat(node.best, ", ")
        node = node[node.move]
    end
    local plays, second_lives = endings(root, true, {}), 0
    for _, ending in ipairs(plays) do
        second_lives = second_lives + int(ending.lives[2])
    end
    harness.write(path, ([[
use "minds.lua"
set method = rational
param n = %d
line of n
each has take = 0
let left = %d
for p in 1..n {
    player p chooses take[p] in 1 .. min(left - (n - p), %d) %s
    left = left - take[p]
}
remove each p where %s
prefer %s
expect %s, survivors for %s is [%s, [%s] ]
expect plays, plays(survives(2)), plays(alive == 1) is [%d, %d, %d]
]]):format(game.n, game.beans, game.cap, game.view[1], game.death[1], game.want[1],
        table.concat(columns, ", "), bindings, table.concat(values, ", "),
        table.concat(node.ending.survivors, ", "), #plays, second_lives,
        count_if(plays, function(ending) return ending.alive == 1 end)))
end

for i = 1, tonumber(os.getenv("GAMES")) or 100 do
    write_game(("%s/%d.rule"):format(harness.scratch, i))
end
for _, flags in ipairs({ "", "--no-shortcuts" }) do
    local output, status = harness.run("countout test . " .. flags)
    harness.check(status == 0, "random games " .. flags, output:sub(1, 3000))
end

local tell = "for i in {1..40}; do countout explain $i.rule %s; countout $i.rule %s; done"
local told = harness.run(tell:format("", ""))
local plainly = harness.run(tell:format("--no-shortcuts", "--no-shortcuts"))
harness.check(told:find("Move 2") and told == plainly, "shortcuts change no word of a report")

-- Games so wide that they are searched depth first, against the plain way.
for _ = 1, tonumber(os.getenv("WIDE_GAMES")) or 1 do
    harness.write(harness.scratch .. "/wide.txt", ([[
set ties = %s
player 1 chooses a in 1..51
player 2 chooses b in 1..51
player %d chooses c in 1..51
let mixed = a * %d + b * b * %d + c * c * c
player %d chooses d in 1..2
prefer (mixed * me + d * a) %% %d, (mixed + b * d + c) * me %% 3
show moves, best(1), best(2), best(3), best(4), mean(d) for m = 1..2, after = [m for _ in 2..m]
]]):format(one_of({ "smallest", "largest" }), random(3), random(99), random(99), random(3),
        random(50, 999)))
    local ask = "countout wide.txt --format plain %s 2>notes; countout explain wide.txt --move 2 %s"
    local deep, status = harness.run(ask:format("", ""))
    harness.check(status == 0 and harness.run("countout wide.txt --stats"):find("depth first")
        and deep == harness.run(ask:format("--no-shortcuts", "--no-shortcuts")),
        "depth first", deep)
end
