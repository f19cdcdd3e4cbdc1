-- Rule files, Lua files and b-files as people save them, and things that are none of these.
local harness = require("lib.harness")

local clean = {
    ["a.rule"] = '# Café\nuse "a.lua"\nparam n = 1\ncircle of n\nrepeat while alive >= 2 {\n'
        .. '    count every step(n - 1)\n}\n',
    ["a.lua"] = '-- Café\nfunction step(n)\n    return #"abc" + n - n\nend\n',
    -- OEIS A054995.
    ["b.txt"] = "# Café\n1 1\n2 2\n3 2\n4 1\n5 4\n6 1\n7 4\n8 7\n",
}

local function utf16(order, mark)
    return function(text)
        return (mark .. text):gsub(utf8.charpattern, function(character)
            return string.pack(order .. "I2", utf8.codepoint(character))
        end)
    end
end

local function replacing(from, to)
    return function(text) return text:gsub(from, to) end
end

local savings = {
    ["clean"] = function(text) return text end,
    ["a byte-order mark"] = function(text) return "\u{feff}" .. text end,
    ["CRLF"] = replacing("\n", "\r\n"),
    ["CR"] = replacing("\n", "\r"),
    ["UTF-16LE"] = utf16("<", "\u{feff}"),
    ["UTF-16BE"] = utf16(">", "\u{feff}"),
    ["UTF-16 with no mark"] = utf16("<", ""),
    ["Latin-1"] = replacing("é", "\xe9"),
    ["tabs"] = replacing(" +", "\t"),
    ["no last newline"] = replacing("\n$", ""),
    ["no-break spaces"] = replacing(" ", "\u{a0}"),
    ["curly quotes"] = replacing('"(.-)"', "“%1”"),
    ["en dashes"] = replacing(" %- ", " – "),
    ["Windows-1252 punctuation"] = function(text)
        return text:gsub('"(.-)"', "\x93%1\x94"):gsub(" %- ", " \x96 ")
    end,
    ["capital keywords"] = function(text, name)
        local words = { use = 1, param = 1, circle = 1, of = 1, ["repeat"] = 1, ["while"] = 1,
            count = 1, every = 1 }
        return text:gsub("%a+", function(word)
            return name == "a.rule" and words[word] and word:upper()
        end)
    end,
}

local folder = harness.scratch .. "/mes règles/"
harness.run("mkdir 'mes règles'")
local command = "countout 'mes règles/a.rule' n=1..8 --check 'mes règles/b.txt'"
for saving, save in pairs(savings) do
    for name, text in pairs(clean) do
        harness.write(folder .. name, (save(text, name)))
    end
    local output = harness.run(command)
    harness.check(output:find("^8 terms compared.*all agree"), saving, output)
end

local strangers = {
    ["is a folder"] = "mkdir $f",
    ["is empty"] = ": > $f",
    ["is a binary file"] = "head -c 3000 \"$(command -v countout)\" > $f",
    ["is an HTML page"] = "echo '<!DOCTYPE html><html><body>Not found</body></html>' > $f",
}
for name in pairs(clean) do
    for says, make in pairs(strangers) do
        for other, text in pairs(clean) do
            harness.run("rm -rf " .. other, folder)
            harness.write(folder .. other, text)
        end
        local output, status = harness.run(
            ("f=%s; rm $f; %s; countout ./a.rule --check b.txt"):format(name, make), folder)
        harness.check(status == 2 and output:find(name .. " " .. says, 1, true), says, output)
    end
end
