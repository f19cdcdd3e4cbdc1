-- Every command and rule in the README, the manual and the man page.
local harness = require("lib.harness")
local transcript = require("lib.transcript")

for _, page in ipairs(harness.files("README.md docs/*.md")) do
    transcript.run(page)
end

for block in harness.read("docs/countout.1"):gmatch("\n.Bd %-literal[^\n]*\n(%$ .-\n).Ed") do
    transcript.run_console("docs/countout.1", block:gsub("\\&", ""):gsub("\\%(aq", "'"),
        harness.scratch)
end

-- The pictures are what the commands beside them draw today.
for name, question in pairs({ josephus = "josephus n=41 k=3", emperor = "emperor n=14" }) do
    local output, status = harness.run(
        ('countout draw %s --format svg | cmp - "$ROOT/docs/%s.svg"'):format(question, name))
    harness.check(status == 0, "docs/" .. name .. ".svg", output)
end
