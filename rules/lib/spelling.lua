-- The lengths of the English names of numbers.

local small = {
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
}
local tens = {
    "ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
}
local groups = {
    { 1000000000000, "trillion" }, { 1000000000, "billion" }, { 1000000, "million" },
    { 1000, "thousand" }, { 100, "hundred" },
}

---The name with no spaces, hyphens or "and". That of 0 is empty.
---@param n integer
---@return string
local function name(n)
    for _, group in ipairs(groups) do
        if n >= group[1] then
            return name(n // group[1]) .. group[2] .. name(n % group[1])
        end
    end
    return n >= 20 and tens[n // 10] .. name(n % 10) or small[n] or ""
end

---How many letters it takes to spell a number from 1 up to 10^15 - 1.
---@param n integer
---@return integer
function letters(n)
    assert(n >= 1 and n < 1000 * groups[1][1], "this number has no name here")
    return #name(n)
end
