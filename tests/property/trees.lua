-- Random games as whole trees, and what brute force says of them.  A game is a roll and then some
-- steps. At each a player picks from 1 up, seeing some of what came before; he always sees again
-- what he saw and did. A history is the list of the roll and the moves.
local trees = {}
local random = math.random

local function longer(history, move)
    local copy = { table.unpack(history) }
    copy[#copy + 1] = move
    return copy
end

local function histories(game, steps)
    local all = {}
    for roll = 1, #game.weights do
        all[roll] = { roll }
    end
    for step = 1, steps do
        local next_all = {}
        for _, history in ipairs(all) do
            for move = 1, game.steps[step].options do
                next_all[#next_all + 1] = longer(history, move)
            end
        end
        all = next_all
    end
    return all
end

local function name_of(index)
    return index == 1 and "r" or "m" .. index - 1
end

-- The step that is due, and what its player sees, as the report writes it.
local function view_of(game, history)
    local parts = {}
    for _, index in ipairs(game.steps[#history].sees) do
        parts[#parts + 1] = ("%s = %d"):format(name_of(index), history[index])
    end
    return #history .. ":" .. table.concat(parts, ", ")
end

local function payoff(game, history, player)
    return game.payoffs[table.concat(history)][player]
end

local function add_steps(game)
    local known, options, openness = {}, random(2, 3), random() * 0.7
    local count = (game.at_once or game.symmetric) and game.players or random(game.players, 4)
    for step = 1, count do
        local player = step <= game.players and step or random(game.players)
        local sees = {}
        known[player] = known[player] or {}
        for index = 1, (game.at_once or game.symmetric) and 0 or step do
            known[player][index] = known[player][index] or random() < openness
            sees[#sees + 1] = known[player][index] and index or nil
        end
        known[player][step + 1] = true
        game.steps[step] = { player = player, sees = sees,
            options = (game.symmetric or game.at_once) and options or random(2, 5) // 5 + 2 }
    end
end

function trees.random_game()
    local game = { players = random(2, 4), steps = {}, payoffs = {}, at_once = random(3) == 1,
        symmetric = random(4) == 1, is_team = random(6) == 1 }
    game.weights = game.at_once and { 1 } or { random(3), random(2) == 1 and random(3) or nil }
    add_steps(game)
    local top, is_opposed, shared = ({ 1, 3, 9 })[random(3)], random(3) == 1, {}
    for _, history in ipairs(histories(game, #game.steps)) do
        local scores, sorted = {}, { table.unpack(history, 2) }
        table.sort(sorted)
        for player = 1, game.players do
            local own = game.is_team and 0 or game.symmetric and history[player + 1] or player
            local key = table.concat(game.symmetric and sorted or history) .. history[1] .. own
            shared[key] = shared[key] or random(0, top)
            scores[player] = shared[key]
        end
        if is_opposed and game.players == 2 and not game.symmetric and not game.is_team then
            scores[2] = -scores[1]
        end
        game.payoffs[table.concat(history)] = scores
    end
    return game
end

-- `lowest` is whether the last step took its first option.
function trees.write_rule(game)
    local lines, ending, rows = {}, "r - 1", {}
    lines[1] = ("roll r in 1..%d weighted [%s]"):format(#game.weights,
        table.concat(game.weights, ", "))
    if game.at_once then
        lines[1] = ("let r = 1\nline of %d\neach has m = 0\neach p chooses m[p] in 1..%d"):format(
            game.players, game.steps[1].options)
    end
    for number, step in ipairs(game.steps) do
        local seen = {}
        for i, index in ipairs(step.sees) do
            seen[i] = name_of(index)
        end
        lines[#lines + 1] = game.at_once and ("let m%d = m[%d]"):format(number, number)
            or ("player %d chooses m%d in 1..%d seeing %s"):format(step.player, number,
                step.options, seen[1] and table.concat(seen, ", ") or "nothing")
        ending = ("(%s) * %d + m%d - 1"):format(ending, step.options, number)
    end
    for player = 1, game.players do
        local row = {}
        for i, history in ipairs(histories(game, #game.steps)) do
            row[i] = payoff(game, history, player)
        end
        rows[player] = "[" .. table.concat(row, ", ") .. "]"
    end
    return ("param payoffs = lists(%s)\n%s\nlet ending = %s + 1\nlet lowest = m%d == 1\n"
        .. "prefer payoffs[me][ending]\n"):format(table.concat(rows, ", "),
        table.concat(lines, "\n"), ending, #game.steps)
end

local function chance_of_roll(game, history)
    return game.weights[history[1]] / (game.weights[1] + (game.weights[2] or 0))
end

-- The mean of a function of the ending, from a history on.
local function mean(game, odds, history, of)
    if #history > #game.steps then
        return of(history)
    end
    local total = 0
    for move, chance in pairs(odds[view_of(game, history)]) do
        total = total + chance * mean(game, odds, longer(history, move), of)
    end
    return total
end

local function mean_of_game(game, odds, of)
    local total = 0
    for _, history in ipairs(histories(game, 0)) do
        total = total + chance_of_roll(game, history) * mean(game, odds, history, of)
    end
    return total
end

local function payoff_to(game, player)
    return function(history) return payoff(game, history, player) end
end

function trees.chance_of_lowest(game, odds)
    return mean_of_game(game, odds, function(history) return history[#history] == 1 and 1 or 0 end)
end

-- Each has its name, its step and its histories. Those of the last step come first.
local function views_of(game)
    local views, named = {}, {}
    for step = #game.steps, 1, -1 do
        for _, history in ipairs(histories(game, step - 1)) do
            local name = view_of(game, history)
            named[name] = named[name] or { name = name, step = game.steps[step] }
            views[#views + 1] = #named[name] == 0 and named[name] or nil
            table.insert(named[name], history)
        end
    end
    return views
end

local function best_moves(game, odds, view, weigh)
    local best, top = {}, -math.huge
    for move = 1, view.step.options do
        local total = 0
        for _, history in ipairs(view) do
            total = total + weigh(history)
                * mean(game, odds, longer(history, move), payoff_to(game, view.step.player))
        end
        best = total > top + 1e-12 and {} or best
        best[#best + 1] = total >= top - 1e-12 and move or nil
        top = math.max(top, total)
    end
    return best
end

function trees.greatest_gain(game, odds)
    local gain = 0
    for player = 1, game.players do
        local replies = setmetatable({}, { __index = odds })
        local function reach(history)
            local chance = chance_of_roll(game, history)
            for step = 1, #history - 1 do
                local chances = odds[view_of(game, { table.unpack(history, 1, step) })]
                chance = chance
                    * (game.steps[step].player == player and 1 or chances[history[step + 1]] or 0)
            end
            return chance
        end
        for _, view in ipairs(views_of(game)) do
            if view.step.player == player then
                replies[view.name] = { [best_moves(game, replies, view, reach)[1]] = 1 }
            end
        end
        gain = math.max(gain, mean_of_game(game, replies, payoff_to(game, player))
            - mean_of_game(game, odds, payoff_to(game, player)))
    end
    return gain
end

-- The least and the most by which one history can end better than another. A later player who
-- cannot tell them apart moves alike in both. His own later blunders make no move worse.
local function margins(game, a, b, player)
    if #a > #game.steps then
        return payoff(game, a, player) - payoff(game, b, player),
            payoff(game, a, player) - payoff(game, b, player)
    end
    local is_own = game.steps[#a].player == player
    local least, most = math.huge, is_own and math.huge or -math.huge
    for x = 1, game.steps[#a].options do
        for y = 1, game.steps[#a].options do
            if x == y or view_of(game, a) ~= view_of(game, b) then
                local low, high = margins(game, longer(a, x), longer(b, y), player)
                least, most = math.min(least, low), (is_own and math.min or math.max)(most, high)
            end
        end
    end
    return least, most
end

local function dominates(game, view, better, worse)
    local least, most = math.huge, -math.huge
    for _, history in ipairs(view) do
        local low, high = margins(game, longer(history, better), longer(history, worse),
            view.step.player)
        least, most = math.min(least, low), math.max(most, high)
    end
    return least >= 0 and most > 0
end

function trees.uses_dominated(game, odds)
    for _, view in ipairs(views_of(game)) do
        for used in pairs(odds[view.name]) do
            for other = 1, view.step.options do
                if other ~= used and dominates(game, view, other, used) then
                    return true
                end
            end
        end
    end
    return false
end

-- Visits each pure profile in which every view has one of its `moves`. It returns false, having
-- given up, if they are too many.
local function each_profile(game, moves, visit)
    local views, odds, left = views_of(game), {}, 600
    local function fill(index)
        if index > #views then
            visit(odds)
            left = left - 1
            return
        end
        for _, move in ipairs(moves(odds, views[index])) do
            odds[views[index].name] = { [move] = 1 }
            if left > 0 then
                fill(index + 1)
            end
        end
    end
    fill(1)
    return left > 0
end

local function all_moves(_, view)
    return { 1, 2, view.step.options == 3 and 3 or nil }
end

function trees.best_plan(game)
    local best = -math.huge
    return each_profile(game, all_moves, function(odds)
        best = math.max(best, mean_of_game(game, odds, payoff_to(game, 1)))
    end) and best
end

-- Whether `lowest` can and must hold, where unseen moves are taken to be equally likely; or nil.
function trees.break_ties(game)
    local can, must = false, true
    if each_profile(game, function(odds, view)
        return best_moves(game, odds, view, function(past) return chance_of_roll(game, past) end)
    end, function(odds)
        can = can or trees.chance_of_lowest(game, odds) > 0
        must = must and trees.chance_of_lowest(game, odds) > 1 - 1e-12
    end) then
        return can, must
    end
end

-- Whether two mixes of so many moves are the same, within a tolerance.
function trees.mix_alike(a, b, options, tolerance)
    for move = 1, options do
        if math.abs((a[move] or 0) - (b[move] or 0)) > tolerance then
            return false
        end
    end
    return true
end

function trees.are_equal(game, a, b, tolerance)
    for _, view in ipairs(views_of(game)) do
        if not trees.mix_alike(a[view.name], b[view.name], view.step.options, tolerance) then
            return false
        end
    end
    return true
end

-- The direction in which some linear forms in two or three unknowns are all 0.
local function common_zero(a, b)
    return #a == 2 and { a[2], -a[1] }
        or { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

-- A player's mixtures at which enough moves are left out, or enough of the other's best replies
-- tie, to leave no freedom.
local function corners(game, player)
    local size, walls, found = game.steps[1].options, {}, {}
    local function worth(own, reply)
        return payoff(game, player == 1 and { 1, own, reply } or { 1, reply, own }, 3 - player)
    end
    local function is_best(mix, reply)
        for other = 1, size do
            local gap = 0
            for own = 1, size do
                gap = gap + mix[own] * (worth(own, other) - worth(own, reply))
            end
            if gap > 1e-12 then
                return false
            end
        end
        return true
    end
    for i = 1, size do
        for j = i, size do
            local wall = { reply = i ~= j and i or nil }
            for own = 1, size do
                wall[own] = i ~= j and worth(own, i) - worth(own, j) or own == i and 1 or 0
            end
            walls[#walls + 1] = wall
        end
    end
    for _, a in ipairs(walls) do
        for _, b in ipairs(size == 2 and { a } or walls) do
            local mix = common_zero(a, b)
            local total = mix[1] + mix[2] + (mix[3] or 0)
            local fits = total ~= 0
            for own = 1, fits and size or 0 do
                mix[own] = mix[own] / total + 0.0
                fits = fits and mix[own] >= 0
            end
            if fits and (not a.reply or is_best(mix, a.reply))
                and (not b.reply or is_best(mix, b.reply)) then
                found[table.concat(mix, " ")] = mix
            end
        end
    end
    return found
end

-- Of one round: the extreme equilibria of two players, and the pure ones of more.
function trees.list_equilibria(game)
    local listed = {}
    local function try(odds)
        local copy = {}
        for name, chances in pairs(odds) do
            copy[name] = chances
        end
        listed[#listed + 1] = trees.greatest_gain(game, odds) < 1e-9 and copy or nil
    end
    if game.players > 2 then
        each_profile(game, all_moves, try)
        return listed
    end
    for _, first in pairs(corners(game, 1)) do
        for _, second in pairs(corners(game, 2)) do
            try({ ["1:"] = first, ["2:"] = second })
        end
    end
    return listed
end

return trees
