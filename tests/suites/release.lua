-- The rule files, Lua strategies and worked examples of each release, just as they were released.
local harness = require("lib.harness")
local transcript = require("lib.transcript")

-- Notes have been added, and `explain` names its scores. Neither is an answer.
function transcript.tidy(output)
    return (output:gsub("countout: note: [^\n]*\n", ""))
end

for _, archive in ipairs(harness.files("tests/release-*.tar.gz")) do
    local old = archive:match("(release.*)%.tar")
    harness.run(("mkdir %s; tar -C %s -xf $ROOT/%s"):format(old, old, archive))
    -- Two lines test what the changelog says has changed, and get its upgrade step.
    harness.run(("cd %s/tests/language; sed -i '2s|\\(7 / -\\?2\\),|\\1 rounded down,|g' "
        .. "arithmetic.rule; sed -i 's|mean(a / 2)|mean(a / 2 rounded down)|' chance.rule")
        :format(old))
    for _, folder in ipairs({ "rules", "tests/language", "tests/huge" }) do
        harness.tally(("countout test %s/%s"):format(old, folder))
    end
    -- A page that has not changed since is run as one of today's examples.
    local changed = harness.run(("cd %s; for page in examples/*.md; do"
        .. " cmp -s $page $ROOT/$page || echo $page; done"):format(old))
    harness.run(("sed -i '/^countout: note:/d; /options  rank  score/,/^```/{/^```/!c ...\n}' "
        .. "%s/examples/*.md"):format(old))
    for page in changed:gmatch("[^\n]+") do
        transcript.run(("%s/%s/%s"):format(harness.scratch, old, page))
    end
end
