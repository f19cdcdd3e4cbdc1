-- Random rules that only count. Each recurrence that is derived must give the rule's survivors, and
-- no claim that a plain sweep refutes may be proved. Set SEED and RULES to try others.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random = math.random
local ROWS = 1300
local one_of = harness.one_of

local function round_the_circle()
    return one_of("skip K", "skip -K", "count K", "remove", "turn", "reverse", "count every K",
        "skip alive / 2", "if alive % 2 == 0 { skip K }", "remove place here + alive / 3",
        "go to place here - K", "if phase == 1 { skip 1 }; phase = 1 - phase", "skip round % 3",
        "repeat 2 times { skip K }", "if alive > 9 { remove } else { skip 1 }",
        "skip phase; phase = (phase + alive) % 3", "for s in steps { skip s }", "skip half(alive)",
        "skip steps[phase % 2 + 1]", "skip stride(alive, phase)")
end

local function by_places(shape)
    return one_of("remove first", "remove last K", "remove ends", "reverse",
        "remove lower third rounded down", "remove upper quarter rounded up",
        "remove place alive / 2 rounded up", "if alive % 3 == 0 { remove first K }",
        shape == "line" and "remove every K + 1 from K" or "remove place alive + K",
        "if phase == 1 { remove last }; phase = 1 - phase", "tally += alive",
        "if phase == 1 { reverse }; phase = alive / K % 2")
end

-- Steps that need the pointer's place. On a plain line they take care not to pass an end.
local function with_pointer(shape)
    if shape == "line" then
        return one_of("remove", "go to place alive / 2 rounded up", "go to place 1", "reverse",
            "if here + 3 <= alive { skip K } else { go to place 1 }", "go to place alive",
            "if here > 3 { skip -K }", "if here % 2 == 0 { remove first }", by_places(shape))
    end
    return one_of("skip K", "skip -K", "count every K", "turn", "reverse", "skip alive / 3",
        "go to place 1", "if here > 2 { remove place here - 1 }", "if here == alive { turn }",
        by_places(shape), by_places(shape))
end

local FUNCTIONS = [[
define half(m) = m / 2
define stride(m, q) {
    let s = steps[1]
    if m % 3 == 0 { s += K } else if q == 1 { return half(m) }
    if m > 7 { return s }
    return K
}
define depth(m) = if m <= K then 0 else depth(half(m)) + 1
]]

local function write_rule(kind)
    local shape = kind == "round" and "circle" or kind == "places" and one_of("circle", "line")
        or one_of("circle", "line", "bouncing line")
    local steps = {round = round_the_circle, places = by_places, pointer = with_pointer}
    local function step()
        return steps[kind](shape)
    end
    local before = random(3) == 1 and step():gsub(".*round %%.*", "") or ""
    return (("param n = 9\nparam steps = [K, K]\n%s%s of %s\nlet phase = %s\n"
        .. "let tally = 0\nif alive > 4 { %s }\n%s {\n%s\n%s\n%s\n}\n"
        .. "let ending = survivors[1] + steps[1]\nprint ending\n"):format(FUNCTIONS, shape,
            one_of("n", "n", "0..n", "2 * n"), one_of("0", "0", "n % 2"), before,
            one_of("repeat down to 1", "repeat down to 1", "repeat down to 2", "repeat down to 3",
                one_of("repeat alive - 1 times", "for i in 3..alive")), step(), step(),
            kind == "places" and "remove first" or "remove")
        :gsub("K", function() return random(3) end))
end

local function ask(file, column)
    return harness.run(("countout %s n=1..%d --show '%s' --format plain 2>/dev/null")
        :format(file, ROWS, column))
end

-- Some are true of any rule, some of few, and some fail only beyond the rows that a proof runs.
local function write_claim()
    return one_of("last(survivors) <= 2 * n", "survivors[1] >= 1", "alive <= " .. random(3),
        ("depth(n) < %s"):format(one_of("n", 9, 10, "ilog(n, 2) + 1")),
        ("n < 1010 or stride(n, n %% 2) != %s"):format(one_of(random(7), random(505, 700))),
        ("n < 1010 or (alive for n = n / 2) <= alive + %d"):format(random(0, 1)),
        ("n < 1010 or last_out != (last_out for n = n - %d) + %d"):format(random(2), random(0, 4)),
        ("n < 1010 or last_out %s"):format(one_of("<= n", "> 1", "!= survivors[1]", "% 2 == 1")),
        ("n < 1010 or round %s (round for n = n - %d) + 1"):format(one_of("==", "<="), random(3)),
        ("n < 1010 or order[%d] != (order[%d] for n = n - 1)"):format(random(4), random(4)),
        ("n < 1010 or order[n / 2] %s"):format(one_of("<= n", "> 2", "!= last_out")),
        ("n < 1010 or when[%d] %s"):format(random(3), one_of("< n / 2", "> 3", "<= 2 * n")),
        ("n < 1010 or ending > %d"):format(random(4)),
        ("n < 1100 or survivors[1] %% %d != 1"):format(random(2, 9)),
        ("n < 1010 or last(survivors) < n - %d"):format(random(300)),
        ("n < 1010 or survivors[1] != (survivors[1] for n = n - 1) + %d"):format(random(0, 4)),
        ("n < 1010 or survivors[1] < 2^ilog(n, 2) + %d"):format(random(-9, 99)))
end

-- The programs for the OEIS print a list in brackets, or a lone survivor as a number.
local function check_programs(rule, survivors)
    local first = survivors:match(("[^\n]*\n"):rep(60))
    for format, command in pairs({
        python = "echo 'for n in range(1, 61): print(a(n))' | cat program - | python3",
        pari = "echo 'for(n = 1, 60, print(a(n)))' | gp -q -f program",
    }) do
        harness.run(("countout derive it.rule --format %s >program"):format(format))
        local printed = harness.run(command):gsub("[%[%],]", "")
        harness.check(printed == first, format, rule .. harness.read(harness.scratch .. "/program"))
    end
end

local KINDS = {"round", "places", "pointer"}
local count, derived, verdicts = tonumber(os.getenv("RULES")) or 48, {0, 0, 0}, {}
for i = 1, count do
    local kind = i % #KINDS + 1
    local rule = write_rule(KINDS[kind])
    harness.write(harness.scratch .. "/it.rule", rule)
    local refusal, outcome = harness.run("countout derive it.rule --format plain >derived.rule")
    harness.check(outcome == 0 or outcome == 5, "a recurrence, or a reason", rule .. refusal)
    if outcome == 0 then
        derived[kind] = derived[kind] + 1
        local survivors, status = ask("it.rule --no-shortcuts", "survivors")
        harness.check(status == 0 and survivors == ask("derived.rule", "a(n)"),
            "the derived recurrence", rule .. harness.read(harness.scratch .. "/derived.rule"))
        check_programs(rule, survivors)
    end
    local claim = write_claim()
    local verdict, status =
        harness.run(("countout prove it.rule n=1.. --show '%s' --timeout 8"):format(claim))
    local truths, swept = ask("it.rule", claim)
    local before_false = ("\n" .. truths):match("^(.-)\n0\n")
    local least = before_false and select(2, before_false:gsub("\n", "")) + 1
    local said = tonumber(verdict:match("\nfalse at n = (%d+).* the least"))
    verdicts[status] = true
    harness.check(status == 5 or status == 0 and swept == 0 and not least
        or status == 1 and (not said or swept ~= 0 or said == least or not least and said > ROWS),
        "a verdict", rule .. claim .. "\n" .. verdict)
end
harness.check(math.min(table.unpack(derived)) > count / #KINDS / 2 and verdicts[0] and verdicts[1],
    "the random rules are of use", table.concat(derived, " "))
