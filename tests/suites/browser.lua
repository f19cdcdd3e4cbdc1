-- The playground, and the page that `draw` writes, in Chromium.
local harness = require("lib.harness")

for _, script in ipairs({ "player", "site", "classroom", "openings", "links" }) do
    harness.tally(("node playground/tests/%s.js %s"):format(script, harness.quote(harness.build)),
        harness.root)
end
