-- The score of Recursive Combat on a deal of 50 that recurses deeply.
local function game(a, b)
    local seen = {}
    while #a > 0 and #b > 0 do
        local key = string.char(#a, table.unpack(a)) .. string.char(table.unpack(b))
        if seen[key] then
            return 1, a
        end
        seen[key] = true
        local x, y = table.remove(a, 1), table.remove(b, 1)
        local first_wins = x > y
        if #a >= x and #b >= y then
            first_wins = game(table.move(a, 1, x, 1, {}), table.move(b, 1, y, 1, {})) == 1
        end
        local hand = first_wins and a or b
        hand[#hand + 1] = first_wins and x or y
        hand[#hand + 1] = first_wins and y or x
    end
    return #a > 0 and 1 or 2, #a > 0 and a or b
end

local hands = { {}, {} }
for i = 0, 49 do
    table.insert(hands[i // 25 + 1], (19 * i + 3) % 50 + 1)
end
local score, hand = 0, select(2, game(hands[1], hands[2]))
for i, card in ipairs(hand) do
    score = score + card * (#hand + 1 - i)
end
print(score)
