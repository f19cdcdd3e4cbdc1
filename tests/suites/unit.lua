-- The cmocka tests of single modules.
local harness = require("lib.harness")

local output, status = harness.run(harness.quote(harness.build .. "/unit"))
for result, name in output:gmatch("%[ +(%u+) +%] ([%w_]+)\n") do
    if result ~= "RUN" then
        harness.check(result == "OK", name, output)
    end
end
harness.check(status == 0, "the unit tests end well", output)
