-- Runs a Markdown page as a test, in a folder of its own.
--
-- In a `console` block each `$ ` line is a command, continued by a final backslash, and the lines
-- after it are what it prints on both streams. A line `...` stands for any lines, and a last line
-- `[exit N]` for a status other than 0. A `rule` or `lua` block whose first line is a comment that
-- names a file is saved as that file. Every `rule` block must compile, and its `expect` lines hold,
-- unless that comment says "with a slip".
local harness = require("lib.harness")

local transcript = {}

-- A suite may replace this, to leave some of what is printed out.
function transcript.tidy(output)
    return output
end

local function lines_of(text)
    local lines = {}
    for line in text:gsub("\r\n", "\n"):gsub("([^\n])$", "%1\n"):gmatch("([^\n]*)\n") do
        lines[#lines + 1] = line:gsub(" +$", "")
    end
    return lines
end

local function matches(wanted, i, got, j)
    if wanted[i] == "..." then
        for skip = j, #got + 1 do
            if matches(wanted, i + 1, got, skip) then
                return true
            end
        end
        return false
    end
    return wanted[i] == got[j] and (wanted[i] == nil or matches(wanted, i + 1, got, j + 1))
end

local function commands_of(block)
    local commands = {}
    for _, line in ipairs(lines_of(block)) do
        local last = commands[#commands]
        if last and last.text:sub(-1) == "\\" then
            last.text = last.text .. "\n" .. line
        elseif line:sub(1, 2) == "$ " then
            commands[#commands + 1] = { text = line:sub(3), output = {} }
        else
            table.insert(last.output, line)
        end
    end
    return commands
end

function transcript.run_console(name, block, folder)
    for _, command in ipairs(commands_of(block)) do
        local output, status = harness.run(command.text, folder)
        local got = lines_of(transcript.tidy(output))
        if status ~= 0 then
            got[#got + 1] = ("[exit %d]"):format(status)
        end
        local ends_alike = status == 0 or got[#got] == command.output[#command.output]
        harness.check(ends_alike and matches(command.output, 1, got, 1),
            name .. ": " .. command.text, table.concat(got, "\n", 1, math.min(#got, 40)))
    end
end

local function run_file_block(page, language, block, folder)
    local name = block:match("^[#-]+ ([%w_-]+%." .. language .. ")") or "block." .. language
    harness.write(folder .. "/" .. name, block)
    if language == "rule" and not block:find("^[^\n]*with a slip") then
        local command = block:find("\nexpect ") and "countout test " or "countout --bytecode "
        local output, status = harness.run(command .. name, folder)
        harness.check(status == 0, page .. ": " .. name, output)
    end
end

function transcript.run(page)
    local folder = harness.run("mktemp -d -p ."):gsub("^%.", harness.scratch):gsub("\n", "")
    for language, block in harness.read(page):gmatch("\n```(%a+)\n(.-\n)```") do
        if language == "console" then
            transcript.run_console(page, block, folder)
        elseif language == "rule" or language == "lua" then
            run_file_block(page, language, block, folder)
        end
    end
end

return transcript
