-- Each strategy goes through what it is shown, and plays a number that spells out what it found.
local function digits(values)
    local number = 0
    for key, value in pairs(values) do
        number = number * 100 + key * 10 + value
    end
    return number
end

whole = { play = function(_, view) return digits(view.t) % 10000 end }
entries = { play = function(_, view) return digits(view.u) + #view.u end }
names = { play = function(_, view)
    local seen = {}
    for name in pairs(view) do
        seen[#seen + 1] = name
    end
    table.sort(seen)
    return table.concat(seen, " ") == "n t u" and view.secret == nil and 1 or 2
end }
fields = { prefer = function(_, game)
    local letters = 0
    for field in pairs(game.moves[1]) do
        letters = letters + #field
    end
    return game.x == letters + digits(game.t) // 10000
end }

function in_order()
    local mixed, found, key = { b = 1, a = 2, [2] = 3, [1.5] = 4, [true] = 5 }, 0, nil
    for _ = 1, 5 do
        local value
        key, value = next(mixed, key)
        found = found * 10 + value
    end
    return next(mixed, key) == nil and found or -1
end
