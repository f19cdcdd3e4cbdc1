-- Pictures in the programs that will open them: an XML parser and Graphviz.
local harness = require("lib.harness")

local hostile = "</script><img onerror=alert(1)>&@RUN@"
harness.write(harness.scratch .. "/<b>&'.rule", ("# %s\nline of [7, -2, 5]\n"):format(hostile)
    .. ("choose { option \"%s\" { remove last } }\n"):format(hostile))
local name = harness.quote("<b>&'.rule")

for _, question in ipairs({ name, "josephus", "emperor n=10^30", "josephus n=1..9 k=1..9",
    "josephus n=1..10^9 --show 'survivor < n, 1 > 2'", "-e 'line of 0'", "josephus n=1",
    "wandering-josephus --show 'distribution(survivor)'", "josephus --show 'distribution(1/3)'",
    "-e 'roll t in [\"<a>\", \"&\"]' --show 'distribution(t)'" }) do
    local output, status = harness.run(("countout draw %s -o p.svg && xmllint --noout p.svg && "
        .. "! grep -i -e nan -e '\"inf' p.svg && test $(wc -c < p.svg) -lt 500000")
        :format(question))
    harness.check(status == 0, question .. " is a small, well-formed picture", output)
end

local output, status = harness.run("countout export monty-hall --format dot | dot -Tsvg >/dev/null")
harness.check(status == 0 and output == "", "Graphviz reads an exported tree", output)
