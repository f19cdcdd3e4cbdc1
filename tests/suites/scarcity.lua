-- Fails each allocation of a few runs in turn. A run must then give its answer or a message.
local harness = require("lib.harness")

harness.write(harness.scratch .. "/b.txt", "# \xe9\n1 1\n2 2\n3 2\n")
harness.write(harness.scratch .. "/f.lua", "function f(n) return #{ n, n } end")
local questions = {
    [[-e 'param n = 1; circle of n; count every 3' n=1,2,3,999 --check b.txt]],
    [[-e 'use "f.lua"; player 1 chooses x in 1..f(1); roll y in 1..2; prefer x * y']],
    [[trace -e 'line of 70; remove each p where p > 2' -o out.txt && cat out.txt]],
    [[-e 'show 3^200 / 2^200']],
}

for _, question in ipairs(questions) do
    local answer = harness.run("countout " .. question)
    local at = 0
    local trouble
    repeat
        -- The first large integer makes FLINT allocate thousands of others, all alike.
        at = at + (at < 600 and 1 or 100)
        os.remove(harness.scratch .. "/note")
        local output, status = harness.run(("FAIL_AT=%d FAIL_NOTE=note LD_PRELOAD=%s countout %s")
            :format(at, harness.quote(harness.build .. "/scarcity.so"), question))
        local sound = status == 0 and output == answer or status == 4 and output:find("memory")
        trouble = not sound and ("allocation %d: %s exit %d"):format(at, output, status) or nil
    until trouble or not os.rename(harness.scratch .. "/note", harness.scratch .. "/seen")
    harness.check(not trouble and at > 50, question, trouble or at)
end
harness.check(harness.run("ls out.txt*") == "out.txt\n", "no temporary file is left")
