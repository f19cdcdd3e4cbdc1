-- Pictures and pages in the programs that will open them: Chromium, an XML parser and Graphviz.
local harness = require("lib.harness")

local chromium = "chromium --headless --disable-gpu --disable-quic --no-first-run"
    .. " --disable-background-networking --disable-component-update --disable-sync"
    .. " --user-data-dir=profile --virtual-time-budget=60000"
    .. (harness.run("id -u") == "0\n" and " --no-sandbox" or "")

-- Opens a page with a script added to it, and returns the lines that the script noted.
local function drive(question, script)
    local page = harness.run("countout draw " .. question .. " --format html")
    harness.check(not page:find("src=") and not page:find("href=") and not page:find("http"),
        "the page needs no other file")
    harness.write(harness.scratch .. "/page.html", page .. [[<pre id="notes"></pre><script>
        const note = (...parts) => byId("notes").textContent += parts.join("|") + "\n";
        const press = key =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        const labels = state =>
            [...document.querySelectorAll(`g.${state}`)].map(g => g.children[1].textContent);
        const lit = () => document.querySelector("[aria-current]").textContent.trim();
        const look = () => note(lit(), labels("just"), labels("out"), labels("survivor"));
    ]] .. script .. "</script>")
    local dom = harness.run(chromium .. " --dump-dom page.html 2>/dev/null")
    return dom:match('<pre id="notes">(.-)</pre>') or dom
end

local function expect(name, got, wanted)
    harness.check(got == table.concat(wanted, "\n") .. "\n", name, got)
end

-- Of 7 people counting by twos, 2 4 6 1 5 3 leave (OEIS A321298).
expect("the keys step and play", drive("josephus n=7 k=2", [[
    look();
    press("ArrowRight"); press("ArrowRight"); look();
    press("ArrowLeft"); look();
    press("End"); look();
    press("Home"); press("ArrowLeft"); look();
    byId("next").click(); look();
    press(" "); note(byId("play").textContent);
    setTimeout(() => { look(); note(byId("play").textContent); }, 30000);
]]), { "circle of n|||", "count every k|4|2|", "count every k|2||", "count every k|3|1,2,4,5,6|7",
    "circle of n|||", "count every k|2||", "Pause", "count every k|3|1,2,4,5,6|7", "Play" })

expect("the running line is lit", drive("emperor n=6", [[
    press("ArrowRight"); look(); press("ArrowRight"); look();
]]), { "remove ends|1,6||", "if alive &gt;= 2 { remove lower half rounded up }|2,3|1,6|4,5" })

local hostile = "</script><img onerror=alert(1)>&@RUN@"
harness.write(harness.scratch .. "/<b>&'.rule", ("# %s\nline of [7, -2, 5]\n"):format(hostile)
    .. ("choose { option \"%s\" { remove last } }\n"):format(hostile))
local name = harness.quote("<b>&'.rule")
expect("a user's text stays text", drive(name, ([[
    press("ArrowRight");
    note(document.querySelectorAll("img, b").length, document.title == "<b>&'");
    note(byId("status").textContent.includes(lines[0].textContent.slice(2)), labels("in"));
]])), { "0|true", "true|7,-2,5" })

for _, question in ipairs({ name, "josephus", "emperor n=10^30", "josephus n=1..9 k=1..9",
    "josephus n=1..10^9 --show 'survivor < n, 1 > 2'", "-e 'line of 0'", "josephus n=1" }) do
    local output, status = harness.run(("countout draw %s -o p.svg && xmllint --noout p.svg && "
        .. "! grep -i -e nan -e '\"inf' p.svg && test $(wc -c < p.svg) -lt 500000")
        :format(question))
    harness.check(status == 0, question .. " is a small, well-formed picture", output)
end

local output, status = harness.run("countout export monty-hall --format dot | dot -Tsvg >/dev/null")
harness.check(status == 0 and output == "", "Graphviz reads an exported tree", output)
