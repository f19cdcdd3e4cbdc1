-- The least step that takes the upper g of 2g people first, by seating them and counting.
local g = math.tointeger(arg[1])
local people = {}

local function spares_the_lower_half(k)
    for label = 1, 2 * g do
        people[label] = label
    end
    local at = 0
    for alive = 2 * g, g + 1, -1 do
        at = (at + k - 1) % alive
        if people[at + 1] <= g then
            return false
        end
        table.remove(people, at + 1)
    end
    return true
end

local k = 1
while not spares_the_lower_half(k) do
    k = k + 1
end
print(k)
