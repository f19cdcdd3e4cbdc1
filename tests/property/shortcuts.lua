-- Random rules of every kind, run with the shortcuts and without. Every word of the two outputs
-- must agree, and nine in ten must be answers, since two runs that fail alike show nothing.
-- The exception is a kind that is written to fail in some plays, where the errors must agree.
-- Set SEED to try others, and KIND and RULES to try that many of one kind.
local harness = require("lib.harness")
local writer = require("property.writer")

math.randomseed(tonumber(os.getenv("SEED")) or 1)
harness.write(harness.scratch .. "/minds.lua", writer.minds)
harness.write(harness.scratch .. "/pretenders.lua", writer.pretenders)

local BATCH = 500
local kinds = {
    { name = "game", count = 55, asks = { "", "explain", "ties=smallest" } },
    { name = "distrust", count = 20, asks = { "", "explain", "draw" } },
    { name = "puzzle", count = 20, asks = { "", "--all" } },
    { name = "rolls", count = 20, asks = { "" } },
    { name = "pretence", count = 25, asks = { "" } },
    { name = "failure", count = 40, asks = { "" }, may_fail = true },
    { name = "plain", count = 60, asks = { "" } },
}

local function outputs(kind, count, flags)
    local commands = {}
    for i, ask in ipairs(kind.asks) do
        commands[i] = ("countout %s $i.rule %s --timeout 60"):format(ask, flags)
    end
    local all = harness.run(("for i in {1..%d}; do %s; echo \"status $? ends\"; done")
        :format(count, table.concat(commands, " && ")))
    local each = {}
    for output in all:gmatch(".-status %d+ ends\n") do
        each[#each + 1] = output
    end
    return each
end

for _, kind in ipairs(kinds) do
    local total = (os.getenv("KIND") or kind.name) == kind.name
        and (tonumber(os.getenv("RULES")) or kind.count) or 0
    local answered = 0
    for done = 0, total - 1, BATCH do
        local texts = {}
        for i = 1, math.min(BATCH, total - done) do
            texts[i] = writer[kind.name]()
            harness.write(("%s/%d.rule"):format(harness.scratch, i), texts[i])
        end
        local quick, plain = outputs(kind, #texts, ""), outputs(kind, #texts, "--no-shortcuts")
        for i, text in ipairs(texts) do
            local answers = quick[i]:find("status 0 ends\n$")
            answered = answered + (answers and 1 or 0)
            if kind.may_fail then
                harness.check(quick[i] == plain[i] and quick[i]:find("status [03] ends\n$"), text,
                    quick[i] .. plain[i])
            elseif answers or plain[i]:find("status 0 ends\n$")
                or not quick[i]:find("status [1-3] ") then
                harness.check(answers and quick[i] == plain[i], text, quick[i] .. plain[i])
            end
        end
    end
    if total > 0 and kind.may_fail then
        harness.check(answered >= 0.2 * total and answered <= 0.8 * total,
            "some of " .. kind.name .. " are answered, and some fail", answered .. " of " .. total)
    elseif total > 0 then
        harness.check(answered >= 0.9 * total, "most of " .. kind.name .. " are answered",
            answered .. " of " .. total)
    end
end
