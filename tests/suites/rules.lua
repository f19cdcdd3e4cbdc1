-- The `expect` lines of the catalogue and of the language's own tests.
local harness = require("lib.harness")

harness.tally("countout test rules", harness.root)
harness.tally("countout test tests/language", harness.root)
harness.tally("countout test tests/language --no-shortcuts", harness.root)
harness.tally("countout test tests/huge", harness.root)
