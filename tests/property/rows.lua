-- Searches and sums that may leap over rows, against the plain way. Set SEED and RULES.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random, one_of = math.random, harness.one_of

local function fill(template)
    return (template:gsub("%f[%w][KT]%f[%W]", function(letter)
        return letter == "K" and random(3) or random(400, 900)
    end))
end

local function over_sizes()
    local rule = one_of("circle of n; count every k", "bouncing line of n; count every 2",
        "circle of n; repeat down to 1 { skip K; remove; skip k; remove }",
        "circle of n; repeat down to 1 { remove place here + alive / 2; skip 1 }",
        "circle of n; repeat down to 1 { count every k; if alive == T { skip 1 } }",
        "circle of n; repeat down to 1 { count every k + round % 2; skip 0 * (1 / (alive - T)) }",
        "circle of n; repeat while alive > K { count every 2; count every 3 }",
        "line of n; repeat down to 1 { remove every 2 from 1; reverse }",
        "line of n; repeat down to 1 { remove every 2 }",
        "line of n; repeat down to 1 { remove lower third rounded up; reverse }",
        "line of n; repeat down to 1 { remove upper half rounded down; remove first K }",
        "line of n; repeat down to 1 { remove every 2; if alive > T { reverse } }",
        "line of n; repeat down to 1 { remove first; remove last K }")
    return rule, one_of("--show 'sum(survivor for n = K..T + 900)'",
        "--show 'sum(K * survivor - n + k for n = 9..T + 900)'",
        "--show 'sum(max(survivor, T) for n = 9..1500)'",
        "--show 'sum(survivor / (n - T) for n = 9..1500)'",
        "--show 'sum(1 for n = 9..1500 where survivor < K + 3)'",
        "n=9..1500 --where 'survivor == n - K + 1' --show n",
        "n=9..1500 --where 'K * survivor == n + 1 or n == T' --show n,survivor",
        "k=2..3 n=9..1200 --where 'survivor < 3 and 1 / (n - T) < 9' --show n",
        "k=2..3 n=9.. --where 'survivor + n > 2 * T' --first 3 --show n")
end

local function over_steps()
    local rule = one_of("circle of n; count every k", "circle of n; count every k",
        "circle of n; repeat down to 1 { skip 2 * k + K; remove; remove }",
        "circle of n; repeat down to 1 { count every k; turn }",
        "circle of n; repeat down to 1 { count every k / 2 + 1 }",
        "circle of n; repeat down to 1 { count every T - k }",
        "circle of n; repeat down to 1 { count every k; if k == T { skip 1 / 0 } }")
    return rule, ("n=%d k=1..6000 --show k --where '%s'"):format(random(7, 12),
        one_of("order == (order for k = K + 300)", "order[1..3] == [4, K, 7] and survivor > 2",
            "survivor == 2 and order[1..4] == (order[1..4] for k = K + 200)",
            "order[1..2] == [5, 5]", "survivor == 2 and order[1..13] == [1, 2]"))
end

local count, leapt = tonumber(os.getenv("RULES")) or 24, 0
for i = 1, count do
    local rule, question = (i % 3 == 0 and over_steps or over_sizes)()
    local command = fill(("countout -e 'param n = 9; param k = 3; %s' %s"):format(rule, question))
    local plain, status = harness.run(command .. " --format plain --no-shortcuts")
    local quick, same = harness.run(command .. " --format plain")
    harness.check(status == same and status ~= 2 and plain == quick, command, plain .. quick)
    local stats = status == 0 and harness.run(command .. " --stats") or ""
    leapt = leapt + (stats:find("a leap over rows") and 1 or 0)
end
harness.check(leapt > count / 5, "enough of them leap", tostring(leapt))
