-- Claims about rules that behave well in all the rows that a proof runs, and may change just past a
-- threshold beyond them. Whatever is proved is run there the plain way, whatever is refuted is run
-- where it is said to fail, and each recurrence is run against its rule. Set SEED and CLAIMS.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random, one_of = math.random, harness.one_of

local function sometimes(odds, ...)
    return random(odds) == 1 and one_of(...) or ""
end

-- In a template, T is the threshold, K a small constant, and V the name that the claim leaves open.
local FUNCTIONS = [[
define guarded(x) = if x > 5 then min(3, ilog(x - 5, 2)) else 0
define brittle(x) = if x < T then 1 else 1 + 0 * (6 / (x - T - K))
define late(x) = if x <= T then 0 else 1 + late(x - T)
define above(d, m) = if d > m then d else above(2 * d, m)
define uneven(d, m) = if d > m then d else uneven(if m == T then 3 * d else 2 * d, m)
define shy(d, m) = if d > (if m > T then m / 4 else m) then d else shy(2 * d, m)
]]

-- What may go wrong in each part of a rule.
local TROUBLES = {
    params = { "param z = 12 / (n - T - K)", "param z = fib(T - n)", "param z = isqrt(T - n)",
        "param z = prime(K)" },
    opening = { "if alive > T { count 2 }", "if alive == T { turn }", "if alive > T { skip K }",
        "if alive >= T { remove first K }", "if alive > T { reverse }", "skip brittle(alive) - 1",
        'print "start", 1 / (alive - T)', "if alive == T + K { stop }", "print survivors" },
    loop = { "print 1 / (alive - T)", 'print "out", last_out', "print guarded(alive)",
        "if alive == T { skip 1 }", "if alive > T { print brittle(alive) }" },
    ending = { "print 1 / (survivor - T)", "let share = 1 / (n - T)", "print survivor" },
}

local function write_rule(parts)
    return table.concat({ "param n = 41", parts.params or "", FUNCTIONS, "circle of n",
        parts.opening or "", "repeat down to 1 {", parts.count or "remove first", parts.loop or "",
        "}", parts.ending or "" }, "\n")
end

local function mix_troubles()
    local parts = { count = one_of("remove first", "remove first", "remove last", "count every 2",
        "count every K", "skip guarded(alive); remove") }
    for odds, part in ipairs({ "opening", "loop", "params", "ending" }) do
        parts[part] = sometimes(odds + 1, table.unpack(TROUBLES[part]))
    end
    return parts
end

-- One trouble can hide another, so each first stands alone, under claims that hinge on it.
local lone_troubles = {}
for _, part in ipairs({ "params", "opening", "loop", "ending" }) do
    for _, trouble in ipairs(TROUBLES[part]) do
        for _, claim in ipairs({ "(survivor for n = V) == (if V > T then 1 else V)",
            "(survivor for n = V) == V", "V < T or (survivor for n = T + 3) >= 1" }) do
            lone_troubles[#lone_troubles + 1] = { [part] = trouble, claim = claim }
        end
    end
end

local function write_claim(open)
    local own = open == "n" and "survivor" or "(survivor for n = j)"
    return one_of(own .. " >= 1", own .. " <= V", own .. " == V", own .. " <= V",
        own .. " == (if V > T then 1 else V)", own .. " == 1 or " .. own .. " == V",
        "V < T or (survivor for n = T + K) >= 1", "V < T or (alive for n = V / 2) == 1",
        "V < T or (survivor for n = V + 1) != " .. own, "brittle(V) == 1", "late(V) <= K - 1",
        "guarded(V) <= 3 and " .. own .. " > 0")
end

-- These read the order, go on until a bound is passed, or leave a second name u open.
local function write_wider_claim()
    return one_of("order[1] == K or n < 4", "when[1] == 1 or n == 1", "when[n] == n",
        "n % 2 == 0 or when[1] == (n + 1) / 2", "n < 9 or last_out == n - 1",
        "survivor == 2 * n + 1 - above(1, n)", "survivor == 2 * n + 1 - uneven(1, n)",
        "survivor == 2 * n + 1 - shy(1, n)", "order[u] == u", "when[u] == n + 1 - u",
        "u % 2 == 1 or when[u] == u / 2", "2 * u > n or order[u] == 2 * u",
        "order[u] == 2 * n + 1 - above(2 * (n - u) + 1, n)", "u < T or when[u] < n")
end

local function plain(file, open, rows, column)
    return harness.run(
        ("countout %s '%s=[%s]' --show '%s' --format plain --no-shortcuts 2>/dev/null")
        :format(file, open, rows, column))
end

local function check_recurrence(rule, far)
    local _, status = harness.run("countout derive it.rule >derived.rule")
    -- A recurrence speaks of the survivors, and not of what the rule goes on to do with them.
    harness.write(harness.scratch .. "/it.rule", rule:match(".*\n}"))
    local survivors, ran = plain("it.rule", "n", "1..20, " .. far, "survivors")
    harness.check(status == 5 or status == 0 and ran == 0
        and survivors == plain("derived.rule", "n", "1..20, " .. far, "a(n)"), "a recurrence", rule)
end

local count, verdicts = tonumber(os.getenv("CLAIMS")) or 120, { [0] = 0, [1] = 0, [5] = 0 }
for i = 1, count do
    local parts = lone_troubles[i] or mix_troubles()
    local open, threshold = parts.claim and "j" or one_of("n", "j"), random(1010, 1400)
    local function fill(template)
        return (template:gsub("%f[%w][TKV]%f[%W]", function(letter)
            return letter == "T" and threshold or letter == "K" and random(3) or open
        end))
    end
    local rule, claim = fill(write_rule(parts)), fill(parts.claim or write_claim(open))
    local far = fill("T - 1..T + 5, 2 * T - 1..2 * T + 7, 3 * T + 9")
    harness.write(harness.scratch .. "/it.rule", rule)
    local verdict, status =
        harness.run(("countout prove it.rule %s=1.. --show '%s' --timeout 8"):format(open, claim))
    local truths, ran = plain("it.rule", open, verdict:match("\nfalse at %a = (%d+)") or far,
        "alive >= 0 and (" .. claim .. ")")
    local fails = ran == 3 or ("\n" .. truths):find("\n0\n") ~= nil
    harness.check(status == 5 or status == 0 and ran == 0 and not fails or status == 1 and fails,
        "a verdict", ("%s\nprove %s for %s = 1..\n%s"):format(rule, claim, open, verdict))
    verdicts[status] = (verdicts[status] or 0) + 1
    if i % 4 == 0 then
        check_recurrence(rule, far)
    end
end
-- A step that is left open, with the claims that hold of a plain count.
local function check_wider(open_step)
    local threshold, parts = random(1010, 1400), mix_troubles()
    local function fill(template)
        return (template:gsub("%f[%w][TK]%f[%W]", function(letter)
            return letter == "T" and threshold or random(3)
        end))
    end
    parts.count = open_step and one_of("count every u", "skip u - 1; remove", "count every u",
        "count every u + (u == T)", "count every T + 2 - u") or one_of("count every 2",
        "count every 2", "remove first", "remove last", "skip 1; remove; skip 0")
    local claim = fill(open_step and one_of("order[1] == (u - 1) % n + 1", "survivor <= n",
        "n == 1 or survivor == ((survivor for n = n - 1) + u - 1) % n + 1") or write_wider_claim())
    local rule = fill((open_step and "param u = 2\n" or "") .. write_rule(parts))
    local second = open_step and "u=1.." or claim:find("%f[%w]u%f[%W]") and "u=1..n" or ""
    harness.write(harness.scratch .. "/it.rule", rule)
    local verdict, status = harness.run(
        ("countout prove it.rule n=1.. %s --show '%s' --timeout 8"):format(second, claim))
    local n, u = verdict:match("\nfalse at n = (%d+),? ?u? ?=? ?(%d*)")
    local rows = n and ("n=%s %s"):format(n, u ~= "" and "u=" .. u or "")
        or fill("'n=[5, T - 1..T + 5, 2 * T + 1]' ") .. (second == "" and ""
            or fill(open_step and "'u=[1..3, T - 1..T + 4]'" or "'u=[1..3, n / 2, n - 1, n]'"))
    local truths, ran = harness.run(("countout it.rule %s --show 'alive >= 0 and (%s)' %s")
        :format(rows, claim, "--format plain --no-shortcuts 2>/dev/null"))
    local fails = ran == 3 or ("\n" .. truths):find("\n0\n") ~= nil
    harness.check(status == 5 or status == 0 and ran == 0 and not fails or status == 1 and fails,
        "a wider verdict", ("%s\nprove %s\n%s\n%s"):format(rule, claim, rows, verdict))
    verdicts[status] = (verdicts[status] or 0) + 1
end
for i = 1, count // 3 do
    check_wider(i % 4 == 0)
end
local tally = ("%d proved, %d refuted, %d unknown"):format(verdicts[0], verdicts[1], verdicts[5])
print(tally)
harness.check(verdicts[0] > count / 6 and verdicts[1] > count / 6, "the claims are of use", tally)
