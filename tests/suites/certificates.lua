-- Another solver, cvc5, must agree with every step that the catalogue's proofs rest on.
local harness = require("lib.harness")

for _, path in ipairs(harness.files("$(grep -rl '^prove ' rules)")) do
    local proofs, status = harness.run(
        ("countout prove $ROOT/%s --certificate steps.smt2"):format(path))
    local _, count = harness.read(harness.scratch .. "/steps.smt2"):gsub("%(check%-sat%)", "")
    local _, claims = proofs:gsub("\nproved", "")
    local answers = harness.run("cvc5 --incremental --strict-parsing --tlimit 300000 steps.smt2")
    harness.check(status == 0 and claims > 0 and count >= claims
        and answers == ("unsat\n"):rep(count), path, answers)
end
