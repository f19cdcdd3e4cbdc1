-- The published theorems of docs/proofs.md. Each is proved, and has a twin that fails only past the
-- rows that are run and must not be.
local harness = require("lib.harness")

local JOSEPHUS = [[
param n = 41; param k = 2; circle of n; count every k
define past(d, m) = if d > (k - 1) * m then d else past(k * d / (k - 1) rounded up, m)
define j(m) = if m == 1 then 1 else 2 * j(m / 2) + 2 * (m % 2) - 1
]]
local function looping(shape, body, more)
    return ("param n = 9; %s of n; repeat down to 1 { %s }\n%s\n"):format(shape, body, more or "")
end
local MASK = "define mask(x) = if x == 0 then 0 else 4 * mask(x / 4) + 2 * (x / 2 % 2)"

-- The rule; the two sides; the ranges; and a row far out.
local THEOREMS = {
    { JOSEPHUS, "survivor", "2 * (n - 2^ilog(n, 2)) + 1", "n = 1..", "n == 10^9" },
    { JOSEPHUS, "survivor", "2 * l + 1", "m = 0.., l = 0..2^m - 1, n = 2^m + l", "l == 5000" },
    { JOSEPHUS, "survivor", "j(n)", "n = 1..", "n == 7001" },
    { JOSEPHUS, "(survivor for n = 2 * n + 1)", "2 * survivor + 1", "n = 1..", "n == 4000" },
    { JOSEPHUS, "survivor", "n / 2", "i = 0.., n = (2^(2 * i + 3) - 2) / 3", "i == 1002" },
    { JOSEPHUS, "last_out", "2 * (n - 3 * 2^ilog(n / 3, 2)) + 1", "n = 3..", "n == 3000" },
    { JOSEPHUS, "survivor", "((survivor for n = n - 1) + k - 1) % n + 1", "k = 1.., n = 2..",
        "k == 900" },
    { JOSEPHUS, "survivor", "k * n + 1 - past(1, n)", "k = 3..5, n = 1..", "n == 2500" },
    { JOSEPHUS, "order[t]", "k * n + 1 - past(k * (n - t) + 1, n)", "k = 2..3, n = 1.., t = 1..n",
        "t == 700" },
    { JOSEPHUS, "order[1]", "(k - 1) % n + 1", "k = 1.., n = 1..", "k == 800" },
    { JOSEPHUS, "when[1]", "(if n % 2 == 1 then (n + 1) / 2 else (when[1] for n = n / 2) + n / 2)",
        "n = 1..", "n == 1500" },
    { JOSEPHUS, "when[1]", "i", "k = 3, i = 1.., n = 3 * i - 1", "i == 1200" },
    { JOSEPHUS, "when[p]", "p / 2", "n = 2.., p = 2..n by 2", "p == 600" },
    { looping("circle", "remove; skip 1"), "survivor", "2 * (n - 2^ilog(n - 1, 2))", "n = 2..",
        "n == 2222" },
    { looping("circle", "skip 1; remove; remove; remove", "define r(m) = (m - 1) % 3 + 1"),
        "survivor", "4 * (n - r(n) * 4^ilog(n / r(n), 4)) / 3 + 1", "n = 1..", "n == 3001" },
    { looping("circle", "skip 1; remove; skip 1"), "survivor",
        "((survivor for n = n - 1) % (n - 1) + 2) % n + 1", "n = 2..", "n == 1900" },
    { looping("bouncing line", "count every 2", MASK), "survivor", "mask(n - 1) + 1", "n = 1..",
        "n == 1700" },
    { looping("line", "remove every 2 from 1; reverse"), "survivor",
        "2 * (n / 2 + 1 - (survivor for n = n / 2))", "n = 2..", "n == 1234" },
}

for _, theorem in ipairs(THEOREMS) do
    local rule, left, right, ranges, far = table.unpack(theorem)
    local claim = ("prove %s == %s%%s for %s\n"):format(left, right:gsub("%%", "%%%%"), ranges)
    harness.write(harness.scratch .. "/it.rule", rule .. claim:format(""))
    local proof, status = harness.run("countout prove it.rule --format latex -o proof.tex")
    harness.check(status == 0, claim, proof .. harness.read(harness.scratch .. "/proof.tex"))
    local log, typeset = harness.run("pdflatex -draftmode -interaction nonstopmode proof.tex")
    harness.check(typeset == 0, "the LaTeX of " .. claim, log)
    harness.write(harness.scratch .. "/it.rule", rule .. claim:format((" + (%s)"):format(far)))
    proof, status = harness.run("countout prove it.rule --timeout 8")
    harness.check((status == 1 or status == 5) and not proof:find("\nproved"), "a twin", proof)
end
