-- A loop of plain arithmetic.
local x = 0
for i = 1, math.tointeger(arg[1]) do
    x = (x * 31 + i) % 1000003
end
print(x)
