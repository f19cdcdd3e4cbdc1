-- The chance that the last of n teams wins a knockout in which a beats b with odds of a to b.
local n = math.tointeger(tonumber(arg[1]))
local chances = {}
for team = 1, n do
    chances[team] = 1
end
local size = 1
while size < n do
    local later = {}
    for a = 1, n do
        local first, sum = ((a - 1) // size ~ 1) * size + 1, 0
        for b = first, first + size - 1 do
            sum = sum + chances[b] * a / (a + b)
        end
        later[a] = chances[a] * sum
    end
    chances, size = later, 2 * size
end
print(("%.8f"):format(chances[n]))
