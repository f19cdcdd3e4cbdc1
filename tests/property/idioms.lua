-- Spellings that have a quick way of their own. Lists that change at their ends are followed here
-- entry by entry, and the rest are run against the plain way. Set SEED and RULES to try others.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random = math.random
local count = tonumber(os.getenv("RULES")) or 20
local one_of = harness.one_of

local function joined(...)
    local all = {}
    for _, part in ipairs({ ... }) do
        table.move(part, 1, #part, #all + 1, all)
    end
    return all
end

local function slice(xs, from, to)
    return table.move(xs, from, to or #xs, 1, {})
end

-- None makes a list shorter than two. `ys` keeps what `xs` once was.
local changes = {
    { "xs = [i, xs]", function(xs, i) return joined({ i }, xs) end },
    { "xs = [xs[2..], i]", function(xs, i) return joined(slice(xs, 2), { i }) end },
    { "xs = [xs[3..], xs[1..2]]", function(xs) return joined(slice(xs, 3), slice(xs, 1, 2)) end },
    { "xs = [last(xs), -i, xs[2..size(xs) - 1]]",
        function(xs, i) return joined({ xs[#xs], -i }, slice(xs, 2, #xs - 1)) end },
    { "xs = [i..i + 4, xs, 7]; xs = xs[6..]", function(xs) return joined(xs, { 7 }) end },
    { "if size(xs) > 5 { xs = xs[4..] }",
        function(xs) return #xs > 5 and slice(xs, 4) or xs end },
    { "xs = [xs[size(xs)..], xs]; xs = xs[2..]; ys = xs", function(xs) return xs, xs end },
    { "xs = [xs[2..], 10^30]; xs = [10^30, xs[1..size(xs) - 1]]; xs[1] = i",
        function(xs, i) return joined({ i }, slice(xs, 2)) end },
}

for _ = 1, count do
    local picked, texts, xs, ys = {}, {}, { 1, 2, 3 }, { 0 }
    for i = 1, random(4) do
        picked[i] = changes[random(#changes)]
        texts[i] = picked[i][1]
    end
    for i = 1, 90 do
        for _, change in ipairs(picked) do
            local now, copy = change[2](xs, i)
            xs, ys = now, copy or ys
        end
    end
    local rule = ("let xs = 1..3; let ys = [0]; for i in 1..90 { %s }")
        :format(table.concat(texts, "; "))
    local output = harness.run(("countout -e '%s' --show xs,ys --format plain"):format(rule))
    harness.check(output == table.concat(xs, " ") .. "\t" .. table.concat(ys, " ") .. "\n", rule,
        output)
end

local function compare(rule, rest)
    local command = ("countout -e '%s' %s 2>&1"):format(rule, rest)
    local quick, status = harness.run(command)
    harness.check(status == 0 and quick == harness.run(command .. " --no-shortcuts"), command,
        quick:sub(-400))
end

local function costly()
    return one_of("sum(w)", "max(xs)", "sum(survivors)", "sum(x * p for x in xs)",
        "size(survivors)",
        "sum(sum(xs) % (q + 1) for q in 1..p)", "last(sorted(xs))", "(p + 1 in survivors)",
        "last(survivors)", "(if size(none) > 0 then min(none) else sum(none))", "sum([xs, round])")
end

for _ = 1, count do
    compare(("circle of 40; each has w = 1..40; let xs = [3, 1]; let none = []; let t = 0;"
        .. "repeat 3 times { for p in 1..4 { t += %s; %s }; %s; t += sum(xs);"
        .. " remove each p where (%s + %s) %% 11 == p %% 23 }"):format(costly(),
        one_of("xs = [xs, p]", "xs[1] = t % 9", "w[p] = t % 7", "remove first", "t += 1"),
        one_of("xs = [t % 5, xs]", "reverse", "t += 1"), costly(), costly()),
        "--show 't, survivors, [x * sum(xs) for x in xs]'")
end

local function fact()
    return one_of("sum(survivors)", "xor(survivors)", "min(survivors)", "max(survivors)",
        "sum(p % 3 for p in survivors)", "sum(w[p] * k for p in survivors if p % 2 == 0)",
        "sum(p * q for p in survivors for q in 1..p % 3)",
        "sum(survives(p + 1) for p in survivors)",
        "first(survivors)", "any(p % 29 == 3 for p in survivors)", "all(p != 8 for p in survivors)",
        "size([p for p in survivors if p % 3 == k])", "max(p % 13 * w[p] for p in survivors)",
        "min([(p - 40)^2 for p in survivors if p % 2 == 1])", "xor(p * k for p in survivors)",
        "max(p for p in survivors if p % 4 == 3)")
end

-- Facts about the survivors, kept up as people come and go.
for _ = 1, 2 * count do
    local steps = {}
    for i = 1, 3 do
        steps[i] = one_of("count 3; remove", "remove ends", "reverse", "remove first 3",
            "k = t % 3", "w[survivors[2]] = t % 5", "swap place 1, place 5", "t += " .. fact(),
            "for i in 1..2 { remove place 4; t += " .. fact() .. " }",
            one_of("t += 1", "add person 200 + round + 50 * " .. i .. " after person current"))
    end
    compare(("circle of %s; each has w = 2; let t = 0; let k = 1; repeat while alive > 14 and"
        .. " round < 30 { t += %s; if t %% 4 > 0 { remove place t %% 7 + 1 };"
        .. " %s; t += %s }"):format(
        one_of("60", "90", "[30..70, -9..20]", "[1..40, 10^30]"), fact(),
        table.concat(steps, "; "), fact()), "--show 't, survivors" .. one_of("'", ", order'"))
end

local emptied = harness.run("countout -e 'line of 9; "
    .. "repeat { print max(p for p in survivors if p < 3); remove first }' 2>&1")
harness.check(emptied:find("^2\n2\n.*an empty list has no max"), "a fold that runs out", emptied)

-- Games whose rows differ in how they are set up, and sometimes in more.
for _ = 1, count do
    local rule = ("param pile = 5; param m = 2; line of %s; let left = pile; let p = 1; let t = 0;"
        .. "repeat while left > 0 { player p chooses x in 1..min(m, left); left -= x; %s;"
        .. " p = p %% 2 + 1 }; remove person p; prefer %s"):format(one_of("2", "2 + pile % 2"),
        one_of("t += x", "t = 1", "if left == 3 { roll d in 0..1; left -= d }", "t = pile % 3",
            "if left > 0 { roll d in 0..1 weighted [1, left]; left -= d }"),
        one_of("survives(me)", "survives(me), t % 2", "survives(me) * (pile % 3 - 1)"))
    -- One thread takes all the rows, so that each is sure to build on those before it.
    local rows = ("m=2..3 pile=%s ties=%s --jobs 1 --format plain"):format(
        one_of("1..9", "9,2,7,7,1,8"), one_of("smallest", "largest", "random"))
    compare(rule, ("%s --show '%s'"):format(rows,
        one_of("survivors", "survivors", "survives(1), alive", "moves, t", "best(1)")))
    compare(rule, ("%s --show '%s'"):format(rows,
        one_of("chance(survives(1))", "mean(t)", "mean(size(moves))", "plays, mean(round)")))
    compare(rule, "explain pile=9")
end

for _ = 1, count // 2 do
    local rule = ("param n = 9; circle of %s; %s; repeat down to %d { %s }"):format(
        one_of("n", "-5..n", "10^20..10^20 + n"),
        one_of("skip 9", "turn", "remove person survivors[2]"),
        random(3), one_of("count every 3", "count every 10^9", "count every 10^6; skip 10^7",
            "count every round", "skip 5; remove; remove"))
    compare(rule, "n=40000 --show 'alive, order' --format plain")
    compare("param n = 9; circle of n; repeat while alive > " .. random(3) .. " { count every 3 }",
        "n=1..900 --show 'survivors, alive' --format " .. one_of("plain", "csv", "json"))
end

-- A row this long trades its log for a bitset, and the next rows still learn from it.
compare("param n = 9; circle of n; repeat down to 2 { count every alive / 3 + 1; turn }",
    "n=280000..280005 --show 'survivors, last_out, round' --format plain")

-- Division by a constant, which is done by multiplying, at the edges of half a word and of a word.
for _ = 1, count do
    local divisor = one_of(1, 2, 3, 7, 1 << 15, (1 << 16) + 1, (1 << 32) - 1, 1 << 32,
        random(1 << 31), random(1 << 61))
    local numbers, wanted = {}, {}
    for i = 1, 30 do
        local edge = one_of(0, 1 << 16, 1 << 30, 1 << 32, 1 << 62, random(1 << 32), random(1 << 62))
        numbers[i] = one_of(edge, edge - edge % divisor) + random(-1, 1)
        wanted[i] = ("%d\t%d\t%d\n"):format(numbers[i] // divisor, numbers[i] % divisor,
            (numbers[i] - 1 + 2) % divisor)
    end
    local command = ("countout -e 'param x = 0' x=%s --format plain --show 'x / D, x %% D, "
        .. "(x - 1 + 2) %% D'"):format(table.concat(numbers, ",")):gsub("D", divisor)
    harness.check(harness.run(command) == table.concat(wanted), command)
end
