-- Temperaments for the bean game, and for any other game in which people go out.
--
-- A `prefer` returns what a player wants, the greatest want first; more is better. The `wants`
-- name them for a report.

---@class Move
---@field player integer
---@field move integer
---@field options integer[] rising

---@class Game the finished run, with every param and top-level variable by name
---@field alive integer
---@field survives fun(label: integer): boolean
---@field moves Move[]
---@field earlier { player: integer, kept: boolean }[] the moves before his first, if he has `keeps`

---Whether a move took less than the most that it could have, which makes its player a benefactor
---of all who come later.
---@param move integer
---@param _ integer the least option
---@param most integer
---@return boolean
local function was_generous(move, _, most)
    return move < most
end

---How many of the earlier players live whose moves his `keeps` holds true of.
---@param game Game
---@return integer
local function kept_survivors(game)
    local count = 0
    for _, turn in ipairs(game.earlier) do
        if game.survives(turn.player) and turn.kept then
            count = count + 1
        end
    end
    return count
end

spiteful = { wants = { "to live", "few survivors" } }

---To live; then few survivors.
---@param me integer
---@param game Game
---@return boolean, integer
function spiteful.prefer(me, game)
    return game.survives(me), -game.alive
end

selfish = { wants = { "to live" } }

---To live, and nothing else.
---@param me integer
---@param game Game
---@return boolean
function selfish.prefer(me, game)
    return game.survives(me)
end

weak_noble = { wants = { "to live", "many survivors" } }

---To live; then many survivors.
---@param me integer
---@param game Game
---@return boolean, integer
function weak_noble.prefer(me, game)
    return game.survives(me), game.alive
end

strong_noble = { wants = { "many survivors" } }

---Many survivors, whether or not he is one.
---@param _ integer
---@param game Game
---@return integer
function strong_noble.prefer(_, game)
    return game.alive
end

weak_gratitude = {
    keeps = was_generous,
    wants = { "to live", "many benefactors living", "few survivors" },
}

---To live; if he does, many surviving benefactors; then few survivors.
---@param me integer
---@param game Game
---@return boolean, integer, integer
function weak_gratitude.prefer(me, game)
    local lives = game.survives(me)
    return lives, lives and kept_survivors(game) or 0, -game.alive
end

strong_gratitude = {
    keeps = was_generous,
    wants = { "to live", "many benefactors living", "few survivors" },
}

---To live; then many surviving benefactors, even if he dies; then few survivors.
---@param me integer
---@param game Game
---@return boolean, integer, integer
function strong_gratitude.prefer(me, game)
    return game.survives(me), kept_survivors(game), -game.alive
end

---To live; then that few live of those before him who took more than `most`; then few survivors.
---So to punish one of those he gives up his spite, and lets any number of others live.
---@param most integer
---@return table strategy
function vengeful(most)
    local strategy = { wants = { "to live", "few of the greedy living", "few survivors" } }

    ---@param me integer
    ---@param game Game
    ---@return boolean, integer, integer
    function strategy.prefer(me, game)
        return game.survives(me), -kept_survivors(game), -game.alive
    end

    ---@param move integer
    ---@return boolean
    function strategy.keeps(move)
        return move > most
    end

    return strategy
end

reciprocal = { wants = { "to live", "many friends living", "few others living" } }

---An earlier player has left him enough if he took no more than half of what he could have.
---@param move integer
---@param _ integer the least option
---@param most integer
---@return boolean
function reciprocal.keeps(move, _, most)
    return 2 * move <= most
end

---To live; then that many live of those who left him enough; then that few others do.
---@param me integer
---@param game Game
---@return boolean, integer, integer
function reciprocal.prefer(me, game)
    local friends = kept_survivors(game)
    return game.survives(me), friends, friends - game.alive
end

averager = {}

---Takes the mean of the earlier takes, a half rounded up, or the nearest that he may. The first
---player takes an equal share.
---@param me integer
---@param view { beans: integer, players: integer, left: integer }
---@param options integer[]
---@return integer
function averager.play(me, view, options)
    local taken, takers = view.beans - view.left, me - 1
    local mean = takers == 0 and view.beans // view.players or (2 * taken + takers) // (2 * takers)
    return math.max(options[1], math.min(mean, options[#options]))
end
