-- A C program and a Python script, outside the checkout, against the installed library and module.
local harness = require("lib.harness")

local function step(name, command, wanted)
    local output, status = harness.run("unset MAKEFLAGS MAKELEVEL; set -e; " .. command)
    harness.check(status == 0 and output:find(wanted or ""), name, output:sub(-3000))
end

local ALL_RIGHT = "^31\n%d+ passed, 0 failed\n$"
local flags = "export PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig; "

step("install", ("make -s -C $ROOT install BUILD=%s PREFIX=$PWD/usr; cp $ROOT/tests/library/*.* .")
    :format(harness.quote(harness.build)))
step("the shared library, which finds the catalogue by itself", flags
    .. "cc client.c $(pkg-config --cflags --libs countout) -o shared; "
    .. "LD_LIBRARY_PATH=usr/lib ./shared", ALL_RIGHT)
step("the static library", flags .. "cc client.c $(pkg-config --cflags countout) "
    .. "$(pkg-config --static --libs countout | sed s/-lcountout/-l:libcountout.a/) -o static; "
    .. "./static $(pkg-config --variable rules countout)", ALL_RIGHT)

harness.write(harness.scratch .. "/comma.c", [[
#include <countout.h>
#include <locale.h>
#include <stdio.h>
static const char *put(void *data, countout_stream stream, const char *bytes, size_t size) {
    return fwrite(bytes, 1, size, stdout) == size ? NULL : "cannot write";
}
int main(void) {
    if (!setlocale(LC_ALL, "comma"))
        return 9;
    countout *handle = countout_new();
    countout_compile(handle, "circle of 3; roll d in 1..4; remove; set precision = float", NULL);
    countout_set(handle, "timeout", "9.5");
    countout_set(handle, "format", "svg");
    int status = countout_run(handle, "draw", NULL, &(countout_streams){NULL, put});
    countout_set(handle, "format", "plain");
    countout_set(handle, "show", "mean(d)");
    status |= countout_run(handle, "run", NULL, &(countout_streams){NULL, put});
    printf("%.1f\n", 0.5);
    return status;
}
]])
step("decimals under a locale with a comma", flags .. "localedef -i de_DE -f UTF-8 ./comma; "
    .. "cc comma.c $(pkg-config --cflags --libs countout); "
    .. "LOCPATH=. LD_LIBRARY_PATH=usr/lib ./a.out >out; tail -2 out; ! grep 'x=\"[0-9]*,' out",
    "^2%.5\n0,5\n$")

local manual = harness.read("docs/library.md")
harness.write(harness.scratch .. "/manual.c", manual:match("\n```c\n(.-)```"))
step("the manual's program", flags .. "cc manual.c $(pkg-config --cflags --libs countout); "
    .. "LD_LIBRARY_PATH=usr/lib ./a.out", "^28\n31\n34\n$")

local declared = harness.run("grep -o 'countout_[a-z_]*(' usr/*/countout.h | tr -d '(' | sort -u")
for _, listing in ipairs({ "-D usr/lib/libcountout.so", "-g usr/lib/libcountout.a" }) do
    local exported = harness.run(("nm --defined-only %s | awk 'NF == 3 { print $3 }' | sort")
        :format(listing))
    harness.check(#declared > 99 and exported == declared, "exports of " .. listing, exported)
end
local forbidden = harness.run("nm -Du usr/lib/libcountout.so | grep -E "
    .. "' (_?exit|fork|signal|sigaction|setrlimit(64)?|alarm|puts|printf|stderr)(@|$)'")
harness.check(forbidden == "", "the library leaves the process alone", forbidden)

local sources = { wheel = harness.quote(harness.build) .. "/wheel/*.whl",
    sdist = harness.quote(harness.build) .. "/sdist/*.tar.gz", checkout = "$ROOT" }
for name, source in pairs(sources) do
    step("the module from the " .. name, ("CFLAGS=-O0 $PYTHON -m pip install -q --no-index "
        .. "--no-build-isolation --root-user-action ignore --target %s %s >/dev/null; "
        .. "PYTHONPATH=%s $PYTHON test_module.py 2>errors; "
        .. "! grep -A30 -E '^(FAIL|ERROR)' errors"):format(name, source, name), ALL_RIGHT)
end
step("the manual's Python", "PYTHONPATH=wheel $PYTHON -m doctest $ROOT/docs/library.md", "^$")
