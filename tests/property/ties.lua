-- Random trees of moves, and whether the note on ties comes just when brute force says that a tie
-- decided the first move. Set SEED and GAMES to try others.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random = math.random
local OPTIONS, DEPTH, NOTE = 2, 4, "a tie decided a value"

local function random_game()
    local game = { players = harness.one_of(2, 2, 2, 3), movers = {}, payoffs = { {}, {}, {} } }
    local kind = harness.one_of("opposed", "same", "any", "any", "any")
    for step = 1, DEPTH do
        game.movers[step] = (step + random(8) // 8) % game.players + 1
    end
    for leaf = 1, OPTIONS ^ DEPTH do
        local first = random(0, 2)
        game.payoffs[1][leaf], game.payoffs[3][leaf] = first, random(0, 2)
        game.payoffs[2][leaf] = ({ opposed = 2 - first, same = first, any = random(0, 2) })[kind]
    end
    return game
end

-- Gives the leaf that best play leads to, the move here, and whether another is as good.
local function solve(game, step, node, takes_last)
    if step > DEPTH then
        return node + 1
    end
    local payoffs = game.payoffs[game.movers[step]]
    local best, move, is_tied
    for option = 0, OPTIONS - 1 do
        local leaf = solve(game, step + 1, node * OPTIONS + option, takes_last)
        is_tied = best and payoffs[leaf] == payoffs[best]
        if not best or payoffs[leaf] > payoffs[best] or is_tied and takes_last then
            best, move = leaf, option
        end
    end
    return best, move, is_tied
end

-- Padding adds moves that have one best option. With enough of it, the search goes depth first.
local function rule_of(game, padding)
    local lines = { "line of 3; let node = 0; let x = 0; let y = 0" }
    for player, payoffs in ipairs(game.payoffs) do
        lines[#lines + 1] = ("let gets%d = [%s]"):format(player, table.concat(payoffs, ", "))
    end
    for step, mover in ipairs(game.movers) do
        lines[#lines + 1] = ("player %d chooses move%d in 0..%d; node = node * %d + move%d"):format(
            mover, step, OPTIONS - 1, OPTIONS, step)
    end
    table.insert(lines, #lines + 1 - random(0, DEPTH - 1), ("player 1 chooses x in 1..%d;"
        .. " player 1 chooses y in 1..%d; player 1 chooses z in 1..2"):format(padding, padding))
    return table.concat(lines, "; ") .. "; prefer if me == 1 then gets1[node + 1] else"
        .. " if me == 2 then gets2[node + 1] else gets3[node + 1], x + y"
end

local hidden_ties, by_circuits = 0, 0
local games = tonumber(os.getenv("GAMES")) or 60
for _ = 1, games do
    local game = random_game()
    local _, move, is_tied = solve(game, 1, 0, false)
    local _, other = solve(game, 1, 0, true)
    local is_hidden = not is_tied and move ~= other
    local ways = { { 1, harness.one_of("", "seed=1,2") }, { 1, "--no-shortcuts" } }
    if not is_tied and by_circuits < games / 15 and is_hidden == (by_circuits % 2 == 0) then
        ways[3] =  { 100, "--stats" }
    end
    hidden_ties = hidden_ties + (is_hidden and 1 or 0)
    for _, way in ipairs(ways) do
        local command = ("countout -e '%s' --show 'moves[1]' --format plain %s"):format(
            rule_of(game, way[1]), way[2])
        local output = harness.run(command)
        by_circuits = by_circuits + (output:find("circuits") and 1 or 0)
        harness.check(("\n" .. output):match("\n(%d)\n") == tostring(move)
            and (output:find(NOTE) ~= nil) == (is_tied or move ~= other), command, output)
    end
end
harness.check(hidden_ties > 0, "some tie lies off the play and still decides it")
harness.check(by_circuits > 0, "some games are searched by circuits")

-- Player 1 stays out, since player 2 would break a tie against him. Many moves follow that tie.
local large = harness.run([[countout -e 'line of 2; let kind = 0; let left = 0
    player 1 chooses enters in 0..1
    if enters == 1 { player 2 chooses reply in 0..1; kind = reply; left = 1000 }
    repeat while left > 0 { player 1 chooses taken in 1..left; left = left - taken }
    prefer if me == 1 then enters * (2 * kind - 1) else 0' --show enters --format plain]])
harness.check(large:find(NOTE) and large:find("0\n"), "such a tie in a large game", large)
