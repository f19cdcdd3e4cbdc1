-- `find` is given the terms of random rules from its space, as they are worked out here, and must
-- give a rule whose `expect` line has those terms and passes. Set SEED and RULES to try others.
local harness = require("lib.harness")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
local random, one_of = math.random, harness.one_of
local TERMS = 18

-- A crowd is a list of labels, with a pointer, and those who have left.
local function step(crowd, steps)
    for _ = 1, steps do
        local ahead = crowd.here + crowd.way
        if crowd.bounces and not crowd[ahead] then
            crowd.way = -crowd.way
        end
        crowd.here = (crowd.here + crowd.way - 1) % #crowd + 1
    end
end

local function take(crowd, place)
    if #crowd == 1 then
        return
    end
    table.insert(crowd.gone, table.remove(crowd, place))
    crowd.here = place - (crowd.way < 0 and 1 or 0)
    if crowd.bounces and not crowd[crowd.here] then
        crowd.way, crowd.here = -crowd.way, crowd.here - crowd.way
    end
    crowd.here = (crowd.here - 1) % #crowd + 1
end

local function take_places(crowd, first, stride, most)
    for gone = 0, math.min(most, (#crowd - first) // stride + 1) - 1 do
        take(crowd, first + gone * (stride - 1))
    end
end

local function by_pointer(must_remove)
    local k = random(2, 12)
    local skip = function(crowd) step(crowd, k // 2 + 1) end
    local count = function(crowd) step(crowd, k - 1); take(crowd, crowd.here) end
    local remove = function(crowd) take(crowd, crowd.here) end
    return must_remove and one_of(count, count, remove) or one_of(count, remove, skip,
        function(crowd) crowd.way = -crowd.way end,
        function(crowd) step(crowd, crowd.round + k % 3) end,
        function(crowd) step(crowd, #crowd // (k % 3 + 2)) end)
end

local function reverse(crowd)
    for i = 1, #crowd // 2 do
        crowd[i], crowd[#crowd + 1 - i] = crowd[#crowd + 1 - i], crowd[i]
    end
end

local function by_places(must_remove)
    local k, from = random(2, 5), random(2)
    return not must_remove and random(3) == 1 and reverse or one_of(
        function(crowd) take_places(crowd, from, k, #crowd) end,
        function(crowd) take_places(crowd, 1, 1, #crowd // 2) end,
        function(crowd) take(crowd, (#crowd + 1) // 2) end,
        function(crowd) take(crowd, 1); take(crowd, #crowd) end)
end

local function play(shape, body, n)
    local crowd = { here = 1, way = 1, round = 0, gone = {}, bounces = shape == "bouncing" }
    for label = 1, n do
        crowd[label] = label
    end
    while #crowd > 1 do
        crowd.round = crowd.round + 1
        for _, statement in ipairs(body) do
            if #crowd > 1 then
                statement(crowd)
            end
        end
    end
    table.insert(crowd.gone, crowd[1])
    return crowd.gone
end

local MEASURES = {
    function(order) return order[#order] end,
    function(order) return order[#order - 1] end,
    function(order)
        for turn, label in ipairs(order) do
            if label == 1 then
                return turn
            end
        end
    end,
}

for _ = 1, tonumber(os.getenv("RULES")) or 16 do
    local shape, body, terms = one_of("circle", "circle", "bouncing", "line"), {}, {}
    for i = 1, random(3) do
        body[i] = (shape == "line" and by_places or by_pointer)(i == 1)
    end
    if #body == 3 then
        body[1], body[2] = body[2], body[1]
    end
    local measure = random(#MEASURES + 1)
    for i = 1, MEASURES[measure] and TERMS or 0 do
        terms[i] = MEASURES[measure](play(shape, body, measure == 2 and i + 1 or i))
    end
    local list = table.concat(MEASURES[measure] and terms or play(shape, body, TERMS), ", ")
    local found, status = harness.run(("countout find %s '%s' --timeout 60")
        :format(MEASURES[measure] and "" or "--order", list))
    local rule = found:match("^(.-\n)\n") or ""
    harness.write(harness.scratch .. "/found.rule", rule)
    harness.check(status == 0 and rule:find("[" .. list .. "]", 1, true)
        and harness.run("countout test found.rule --no-shortcuts"):find("1 passed, 0 failed"),
        "a rule for " .. list, found)
end

local terms = {}
for n = 1, TERMS do
    terms[n] = random(n)
end
local refusal, status = harness.run("countout find " .. table.concat(terms, ","))
harness.check(status == 1 and refusal:find("%d+ rules were searched"), "random terms", refusal)
