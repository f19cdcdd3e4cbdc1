-- Rule files that must be refused. Each says so in comments: `# exit N` gives the status, and each
-- `# says TEXT` something that the message must hold.
local harness = require("lib.harness")

for _, path in ipairs(harness.files("tests/errors/*.rule")) do
    local text = harness.read(path)
    local output, status = harness.run("countout " .. path, harness.root)
    local holds = status == tonumber(text:match("# exit (%d)"))
    for phrase in text:gmatch("# says ([^\n]+)") do
        holds = holds and output:find(phrase, 1, true)
    end
    harness.check(holds, path, output .. "exit " .. status)
end
