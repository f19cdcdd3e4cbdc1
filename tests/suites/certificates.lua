-- Another solver, cvc5, must agree with every step that the catalogue's proofs rest on.
local harness = require("lib.harness")

for _, path in ipairs(harness.files("$(grep -rl '^prove ' rules)")) do
    local proofs, status = harness.run(
        ("countout prove $ROOT/%s --certificate steps.smt2"):format(path))
    local _, count = proofs:gsub("\nproved", "")
    local answers = harness.run("cvc5 --incremental --strict-parsing steps.smt2")
    harness.check(status == 0 and count > 0 and answers == ("unsat\n"):rep(count), path, answers)
end
