-- Takes every rule of the catalogue at two sizes, and lists those whose cost grows faster than the
-- job does. The size rises until a run is long enough to time, and is then multiplied by STEP.
local harness = require("lib.harness")

local STEP, LEAST_SECONDS, MOST_SECONDS, LARGEST = 4, 0.06, 20, 1 << 24
-- Caches and logarithms may add this much to a power.
local SLACK = 0.45

-- Any other rule is given its first param, and its time should follow that. Here are the bindings,
-- in which N is the size; the power of N that the job itself grows by; and why, if that is not 1.
local jobs = {
    beans = { "players=3 beans=N", 3, "all takes of three players" },
    ["candy-queue"] = { "'needs=[i % 7 + 1 for i in 1..N]'", 1 },
    ["coupon-collector"] = { "N", 2, "exact fractions of N digits" },
    cups = { "cups=N+9 steps=N", 1 },
    ["dealing-word"] = { "N --show when", 1 },
    ["dice-elimination"] = { "N --show survivor", 1 },
    ["roman-roulette"] = { "N --show survivor", 1 },
    ["left-center-right"] = { "n=2 stake=N", 5, "N^2 states, with fractions that grow" },
    ["picking-game"] = { "N method=sample samples=100", 1 },
    ["wandering-josephus"] = { "N precision=float", 2, "N places after each of N passes" },
    ["fibonacci-nim"] = { "N", 3, "N^2 states of N moves" },
    flames = { "one=$(printf 'a%.0s' $(seq N))", 1 },
    ["good-and-bad"] = { "g=N", 1 },
    goofspiel = { "'n=ilog(N, 2)'", 4, "2^n sets of cards in each of three piles" },
    ["liars-dice"] = { "'sides=ilog(N, 4) + 1'", 2, "4^sides sets of bids" },
    hats = { "'n=min(3, N)'", 1 },
    ["volunteers-dilemma"] = { "'n=ilog(N, 2)'", 1.5, "2^n ways for the round to go" },
    ["weakest-link"] = { "'strength=[1, 2, N]'", 1 },
    ["hot-potato"] = { "'children =[text(i) for i in 1..N]'", 1 },
    ["marble-game"] = { "9 N", 1 },
    mixing = { "'numbers=[i * i % 1009 * (i > 1) for i in 1..N]'", 1 },
    pig = { "goal=N precision=float", 3, "two scores and a turn's total" },
    pirates = { "coins=N", 4, "each split among five" },
    centipede = { "N", 2, "piles of N bits" },
    kimberling = { "N", 2, "step i moves 2i numbers" },
    ["lions-and-sheep"] = { "N", 2, "each state says which of N have fed" },
    ["josephus-permutation"] = { "N --show order", 1 },
    jugs = { "small=N-1 big=N goal=N/2", 1 },
    ["kuhn-poker"] = { "N", 4, "a linear programme with a row for each card" },
    ["leduc-poker"] = { "N/4", 6, "a larger linear programme" },
    ["monty-hall"] = { "N", 4, "four choices among N doors" },
    morra = { "N/4", 8, "a linear programme of N^4 entries" },
    ["reveal-in-order"] = { "'cards=[1..N]' --show '[rising[t] for t in when]'", 1 },
    ["russian-roulette"] = { "chambers=N", 1 },
    ["spelling-trick"] = { "'letters=[i % 5 + 3 for i in 1..N]'", 1 },
    ["storm-at-sea"] = { "n=2*N lost=N", 1 },
    ["table-tennis"] = { "'strengths=[1..N]' needed=N", 1 },
    topswops = { "'deck=[2..N, 1]'", 2, "N flips of up to N cards" },
}

local function time(path, bindings, size)
    local status, from, to = harness.run(("a=$EPOCHREALTIME; countout $ROOT/%s %s --format plain"
        .. " --jobs 1 --timeout %d >/dev/null 2>&1; echo $? $a $EPOCHREALTIME")
        :format(path, bindings:gsub("N", size), MOST_SECONDS)):match("(%d+) (%S+) (%S+)\n$")
    return to - from, tonumber(status)
end

-- Returns the power of the size that the time grows by, and the two sizes' times.
local function measure(path, bindings)
    local size, small, status = 4, 0, 0
    while small < LEAST_SECONDS and size < LARGEST and status <= 1 do
        size = size * 2
        small, status = time(path, bindings, size)
    end
    if status > 1 or size == LARGEST and small < LEAST_SECONDS then
        return status <= 1 and 0, size, small, small
    end
    local large = time(path, bindings, size * STEP)
    return math.log(large / small, STEP), size, small, large
end

local paths, unsized, listed = harness.files("$(find rules -name '*.rule')"), {}, 0
print("\n| rule | size | time | at " .. STEP .. " times the size | power | expected |")
print("|---|---|---|---|---|---|")
for _, path in ipairs(paths) do
    local name = path:match("([^/]*)%.rule$")
    local job = jobs[name] or { "N", 1 }
    local power, size, small, large = measure(path, job[1])
    if not power then
        unsized[#unsized + 1] = name
    elseif power > job[2] + SLACK or os.getenv("ALL") then
        listed = listed + 1
        print(("| %s | %d | %.2f s | %.2f s | %.1f | %s |"):format(name, size, small, large, power,
            job[3] and job[2] .. ": " .. job[3] or job[2]))
    end
end
print(("%d of %d rules are listed. These have no size to vary: %s."):format(listed, #paths,
    table.concat(unsized, ", ")))
harness.check(#unsized < #paths / 4, "most rules can be measured")
