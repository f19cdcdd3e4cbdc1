-- Random rules with fractions, tables and rolls, each beside a naive simulation in doubles that
-- follows every play. Set SEED and RULES to try others.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random, one_of = math.random, harness.one_of

local function numbers_in(text)
    local found = {}
    for top, bottom in text:gmatch("(%-?%d[%d.]*)/?(%d*)") do
        found[#found + 1] = tonumber(top) / (tonumber(bottom) or 1)
    end
    return found
end

local function compare(rule, due)
    harness.write(harness.scratch .. "/values.rule", rule)
    for _, flags in ipairs({ "", "precision=float", "--no-shortcuts" }) do
        local output, status = harness.run("countout values.rule --format plain " .. flags)
        local shown = numbers_in(output)
        local holds = status == 0 and #shown == #due
        for i = 1, holds and #due or 0 do
            holds = holds and math.abs(shown[i] - due[i]) <= 1e-5 * math.max(1, math.abs(due[i]))
        end
        harness.check(holds, "a random rule " .. flags, rule .. output .. table.concat(due, " "))
    end
end

-- Calls `play` once for each way that its rolls can go, and `visit` with its result and chance.
local function every_play(play, visit)
    local course = {}
    repeat
        local made, chance = 0, 1
        local result = play(function(...)
            local weights, total = { ... }, 0
            made = made + 1
            course[made] = course[made] or { pick = 1, count = #weights }
            for _, weight in ipairs(weights) do
                total = total + weight
            end
            chance = chance * weights[course[made].pick] / total
            return course[made].pick
        end)
        visit(result, chance)
        while #course > 0 and course[#course].pick == course[#course].count do
            course[#course] = nil
        end
        if #course > 0 then
            course[#course].pick = course[#course].pick + 1
        end
    until #course == 0
end

local function best_of(roll, count)
    local die = roll(1, 2, 0.5)
    return count == 1 and die or math.max(die, best_of(roll, count - 1))
end

-- A statement, and what it does. x is a fraction, z an integer, and t a table.
local function statement()
    local k = random(3)
    return table.unpack(one_of(
        { ("x = x / 2 + %d/4"):format(k), function(s) s.x = s.x / 2 + k / 4 end },
        { "x = max(x, z / 4 exactly) - 0.5", function(s) s.x = math.max(s.x, s.z / 4) - 0.5 end },
        { "z = 3 * x rounded up", function(s) s.z = math.ceil(3 * s.x) end },
        { "z = z / 2 + size(t)", function(s) s.z = s.z // 2 + #s.t end },
        { "t = [t, [z, 1]]", function(s) table.insert(s.t, { s.z, 1 }) end },
        { "t[2][1] += z", function(s) s.t[2][1] = s.t[2][1] + s.z end },
        { "t[1] = [t[1], z]", function(s) table.insert(s.t[1], s.z) end },
        { "z = size(highest(t, [size(row) for row in t]))", function(s)
            local most = 0
            for _, row in ipairs(s.t) do
                s.z = #row > most and 1 or s.z + (#row == most and 1 or 0)
                most = math.max(most, #row)
            end
        end },
        { ("with chance %d / 4 { z += 1 } else { x = x * 1.5 }"):format(k), function(s, roll)
            if roll(k, 4 - k) == 1 then s.z = s.z + 1 else s.x = s.x * 1.5 end
        end },
        { "if true { roll row in t[1..2]; z = size(row) + first(row) }", function(s, roll)
            local row = s.t[roll(1, 1)]
            s.z = #row + row[1]
        end },
        { ("z += best_of(%d)"):format(k % 2 + 1), function(s, roll)
            s.z = s.z + best_of(roll, k % 2 + 1)
        end }))
end

local function check_values()
    local lines, steps = {}, {}
    for i = 1, random(3, 7) do
        lines[i], steps[i] = statement()
    end
    local due = { 0, 0, 0, 0 }
    every_play(function(roll)
        local state = { x = 0.75, z = roll(1, 1), t = { { 1, 2 }, { 3 } } }
        state.start = state.z
        for _, step in ipairs(steps) do
            step(state, roll)
        end
        return state
    end, function(state, chance)
        due[1] = due[1] + chance * state.x
        due[2] = due[2] + chance * (state.z / 2 + state.t[2][1] + #state.t[1])
        due[3] = due[3] + (state.start == 2 and state.z > 2 and 2 * chance or 0)
        due[4] = due[4] + (state.z == 3 and chance or 0)
    end)
    compare(([[
define best_of(dice) {
    roll die in 1..3 weighted [1, 2, 1/2]
    return if dice == 1 then die else max(die, best_of(dice - 1))
}
let x = 0.75
let t = lists([1, 2], [3])
roll start in 1..2
let z = start
%s
show mean(x), mean(z / 2 + t[2][1] + size(t[1])), chance(z > 2 given start == 2), chance(z == 3)
]]):format(table.concat(lines, "\n")), due)
end

-- A rule that only counts round a circle.
local function check_places()
    local n, step, turns, opening = random(2, 6), random(3), random(2) == 1, random(0, 2)
    local due = {}
    for label = 1, n do
        due[label] = 0
    end
    every_play(function(roll)
        local circle, at, way = table.move({ 1, 2, 3, 4, 5, 6 }, 1, n, 1, {}), opening % n, 1
        while #circle > 1 do
            local side = roll(1, 2)
            way = turns and side == 1 and -way or way
            at = (at + way * side * step) % #circle
            table.remove(circle, at + 1)
            at = (way == 1 and at or at - 1) % #circle
        end
        return circle[1]
    end, function(survivor, chance) due[survivor] = due[survivor] + chance end)
    compare(([[
circle of %d
skip %d
repeat down to 1 { with chance 1/3 { %s skip %d } else { skip 2 * %d }; remove }
show [chance(%s) for q in 1..%d]
]]):format(n, opening, turns and "turn;" or "", step, step,
        one_of("survivor == q", "survives(q)"), n), due)
end

-- The same with passes in which nobody goes. The plays are endlessly many, so this follows states.
local function check_circling()
    local n, steps = random(2, 6), { random(-2, 2), random(3) }
    local function advance(circle, way, by)
        local moved = {}
        for i = 1, #circle do
            moved[i] = circle[(way * (i - 1) + by) % #circle + 1]
        end
        return table.concat(moved)
    end
    local at, due = { [("123456"):sub(1, n)] = 1 }, {}
    for _ = 1, 200 do
        local later = {}
        for state, chance in pairs(at) do
            local circle = {}
            for label in state:gmatch(".") do
                circle[#circle + 1] = label
            end
            for _, onward in ipairs(#state == 1 and { state, state, state } or { state:sub(2),
                advance(circle, 1, steps[1]), advance(circle, -1, -steps[2]) }) do
                later[onward] = (later[onward] or 0) + chance / 3
            end
        end
        at = later
    end
    for label = 1, n do
        due[label] = 100 * (at[tostring(label)] or 0)
    end
    compare(([[
circle of %d
repeat down to 1 {
    with chance 1/3 { remove } else { with chance 0.5 { skip %d } else { turn; skip %d } }
}
show [decimal(100 * chance(survives(q)), 6) for q in 1..%d]
]]):format(n, steps[1], steps[2], n), due)
end

-- A walk among many states, so that the equations fill in. State 1 is a trap, and 2 and 3 end it.
local function check_flow()
    local n, to, at = one_of(8, 60, 150), {}, { [4] = 1 }
    for i = 1, 3 * n do
        to[i] = i <= 3 and 1 or i % 3 == 0 and i % 2 == 0 and random(3) or random(4, n)
    end
    local rounds = 0
    for round = 1, 300 do
        local later = { at[1] or 0, at[2] or 0, at[3] or 0 }
        for s = 4, n do
            for way = 0, 2 do
                local onward = way == 2 and s % 2 == 1 and s - 1 or to[3 * s - 2 + way]
                to[3 * s - 2 + way] = onward
                later[onward] = (later[onward] or 0) + (at[s] or 0) / 3
                rounds = rounds + (onward == 2 and round * (at[s] or 0) / 3 or 0)
            end
        end
        at = later
    end
    compare(([[
let s = 4
repeat until s in 2..3 { roll way in 0..2; s = [%s][3 * s - 2 + way] }
show chance(endless), [chance(s == q) for q in 1..3]%s
]]):format(table.concat(to, ", "), at[2] > 0 and ", mean(round given s == 2)" or ""),
        { at[1], at[1], at[2], at[3], at[2] > 0 and rounds / at[2] or nil })
end

for _ = 1, tonumber(os.getenv("RULES")) or 8 do
    check_values()
    check_places()
    check_circling()
    check_flow()
end

-- Over 200 seeds, a 95% margin that is right covers the answer 181 times or more, but for one run
-- in 370.
local total = 0
for _, case in ipairs({ { "chance(d <= 60)", 0.3 }, { "chance(d == 1)", 0.005, samples = 1500 },
    { "mean(d)", 100.5, rule = "define f(n) { roll x in 1..n; return x }; let d = f(200)" } }) do
    local output = harness.run(("countout -e '%s' method=sample samples=%d seed=1..200 "
        .. "--show '%s' --format csv | tail -n +2"):format(case.rule or "roll d in 1..200",
        case.samples or 100, case[1]))
    local shown, covered = numbers_in(output), 0
    for i = 1, #shown, 3 do
        covered = covered + (math.abs(shown[i + 1] - case[2]) <= shown[i + 2] and 1 or 0)
    end
    harness.check(#shown == 600 and covered > 180, "margins of " .. case[1], covered)
    total = total + covered
end
harness.check(total < 595, "the margins are not far too wide", total)
