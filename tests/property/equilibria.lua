-- Random games of two to four players, with hidden moves and chance. The strategies are read from
-- the report and checked here on the whole tree. For the small games, `equilibria`, `possible`,
-- `certain` and the best joint plan are found by brute force too. Set SEED and GAMES to try others.
local harness = require("lib.harness")
local trees = require("property.trees")

math.randomseed(tonumber(os.getenv("SEED")) or 1)

local function number(text)
    local top, bottom = text:match("^(.-)/(.*)$")
    return top and top / bottom or tonumber(text)
end

-- By view, the chance of each option.
local function read_strategies(game, report)
    local odds = {}
    for line in report:match("\nplayer +[after ]*sees +plays\n(.-\n)\n"):gmatch("[^\n]+") do
        local sees, step, plays = line:match("^%d.-  +(%S+ ?%S*%S[^:]-)  +m(%d) = (.*)$")
        if game.at_once then
            step, plays = line:match("^(%d).*m%[p%] = (.*)$")
        end
        local seen = game.at_once and "" or sees:gsub("^.*  ", ""):gsub("nothing", "")
        local chances = {}
        for move, chance in plays:gmatch("(%d) ?%(?([^%),]*)%)?") do
            chances[tonumber(move)] = number(chance) or 1
        end
        odds[step .. ":" .. seen] = chances
    end
    return odds
end

local function plays_alike(game, odds, tolerance)
    for step = 2, game.symmetric and #game.steps or 0 do
        if not trees.mix_alike(odds["1:"], odds[step .. ":"], game.steps[1].options, tolerance) then
            return false
        end
    end
    return true
end

local function ask(question)
    return (harness.run("countout game.rule --format plain 2>notes " .. question):gsub("\n", ""))
end

local tally = { decimals = 0, listed = 0, ties = 0, plans = 0 }

local function check_equilibrium(game, text)
    local report, status = harness.run("countout report game.rule method=equilibrium")
    if status ~= 0 then
        return harness.check(false, "solved", text .. report)
    end
    local odds, is_decimal = read_strategies(game, report), report:find("in decimals")
    local tolerance = is_decimal and 1e-4 or 1e-9
    tally.decimals = tally.decimals + (is_decimal and 1 or 0)
    harness.check(trees.greatest_gain(game, odds) <= tolerance, "nobody gains", text .. report)
    harness.check(not trees.uses_dominated(game, odds), "no dominated move", text .. report)
    harness.check(plays_alike(game, odds, tolerance), "like players play alike", text .. report)
    if not game.at_once then
        return
    end
    -- With more than two players, the first is counted as well as the pure ones.
    local listed, count, any = trees.list_equilibria(game), 0, false
    local all = trees.chance_of_lowest(game, odds) > 1 - tolerance
    for _, other in ipairs(listed) do
        count = count + (trees.are_equal(game, odds, other, tolerance) and 0 or 1)
        any = any or trees.chance_of_lowest(game, other) > tolerance
        all = all and trees.chance_of_lowest(game, other) > 1 - tolerance
    end
    any = any or trees.chance_of_lowest(game, odds) > tolerance
    tally.listed = tally.listed + 1
    local wanted = ("%d\t%d\t%d"):format(count + 1, any and 1 or 0, all and 1 or 0)
    local got = ask("method=equilibrium --show 'equilibria, possible(lowest), certain(lowest)'")
    harness.check(got == wanted, "the equilibria are " .. wanted, text .. got)
end

local function check_by_brute_force(game, text)
    local can, must = trees.break_ties(game)
    if can ~= nil then
        tally.ties = tally.ties + 1
        local wanted = ("%d\t%d"):format(can and 1 or 0, must and 1 or 0)
        local got = ask("method=rational --show 'possible(lowest), certain(lowest)'")
        harness.check(got == wanted, "the ties give " .. wanted, text .. got)
    end
    local best = game.is_team and trees.best_plan(game)
    if best then
        tally.plans = tally.plans + 1
        local got = ask("--show 'mean(payoffs[1][ending])'")
        harness.check(math.abs((number(got) or math.huge) - best) < 1e-9,
            "the best plan is worth " .. best, text .. got)
    end
end

local games = tonumber(os.getenv("GAMES")) or 60
for _ = 1, games do
    local game = trees.random_game()
    local text = trees.write_rule(game)
    harness.write(harness.scratch .. "/game.rule", text)
    check_equilibrium(game, text)
    check_by_brute_force(game, text)
end
harness.check(tally.listed > 0 and tally.ties > 0 and tally.plans > 0, "every kind was tried")
if os.getenv("GAMES") then
    print(("%d games: %d in decimals; by brute force, %d lists, %d sets of ties and %d plans")
        :format(games, tally.decimals, tally.listed, tally.ties, tally.plans))
end
