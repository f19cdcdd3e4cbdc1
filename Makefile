# `make setup demo` and `make setup test` take a fresh Debian or Ubuntu machine to a result.

VERSION := 3.0.0
# Only the command line can change this, since other projects' builds export the same name.
override BUILD := $(if $(filter command,$(origin BUILD)),$(BUILD),build)
PREFIX ?= /usr/local
# The interpreter that the system's packages serve.
PYTHON ?= /usr/bin/python3
# Link-time optimisation inlines across the layers. gcc brings all that it needs, and clang does not.
# Assertions are on unless the flags have NDEBUG, as these do.
IS_GCC := $(findstring Free Software,$(shell $(CC) --version 2>/dev/null))
CFLAGS ?= -O2 -DNDEBUG $(if $(IS_GCC),-flto=auto)
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wno-missing-field-initializers
JOBS := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MAKEFLAGS += --no-print-directory

SANITIZED := -O1 -g -DSANITIZED -fno-omit-frame-pointer -fno-sanitize-recover=all
CHECKED := $(SANITIZED) -fsanitize=address,undefined
# What `make fuzz` runs, and for how long each.
TARGETS := rule bindings bfile rows
SECONDS := 600
PORT := 8000

C_FILES = $(wildcard src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch] python/*/*.c playground/*.c)
PYTHON_FILES = setup.py playground/libraries.py python/countout
LUA_FILES = $(wildcard rules/*/*.lua tests/*/*.lua) tests/run tests/bench/run
SHELL_FILES = $(wildcard playground/notices .ci/* scripts/* examples/*.sh tests/*/*.sh grammar/shells/*.bash)
DISTRIBUTED := Makefile README.md LICENSE src grammar rules scripts tests examples docs \
    python setup.py MANIFEST.in CHANGELOG.md pyproject.toml playground .flake8 \
    .ci .clang-format .clang-tidy .gitignore .luacheckrc

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all setup demo test examples certificates published browser bench lint strict sanitize races fuzz coverage clean
.PHONY: bench-clients site playground library wheel sdist clients flint scarcity install uninstall dist deb installs
.PHONY: binaries baselines fuzzers tidy

# Each goal that builds does so in a second make, which looks the libraries up after `setup` has
# run and uses every core.
ifneq ($(origin BUILDING),command line)
.NOTPARALLEL:
BUILD_WITH = @$(MAKE) $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) BUILDING=1
# With `setup` among the goals, each goal installs the packages that it would otherwise ask for.
NEED = @scripts/packages $(if $(filter setup,$(MAKECMDGOALS)),install,check)

all:
	$(NEED) build
	+$(BUILD_WITH) $(BUILD)/countout $(BUILD)/editors

library:
	$(NEED) build
	+$(BUILD_WITH) $(BUILD)/libcountout.a $(BUILD)/libcountout.so $(BUILD)/countout.pc

setup:
	$(NEED) build

demo: all
	@examples/demo.sh $(BUILD)/countout

test:
	$(NEED) build test
	+$(BUILD_WITH) BUILD=$(BUILD)/checked CFLAGS=-O1 binaries
	@tests/run $(BUILD)/checked

scarcity:
	$(NEED) build test
	+$(BUILD_WITH) binaries
	@tests/run $(BUILD) scarcity

examples: all
	$(NEED) test
	@tests/run $(BUILD) examples release

certificates: all
	$(NEED) test certificates
	@tests/run $(BUILD) proofs certificates theorems property.proofs property.claims property.finding

published: all
	$(NEED) test
	@CASES="$(CASES)" tests/run $(BUILD) published

site: playground/node_modules
	$(NEED) build site
	+$(BUILD_WITH) BUILD=$(BUILD)/wasm SITE=$(BUILD)/site CC=emcc CFLAGS=-O2 WASM=1 $(BUILD)/site

playground: site
	@echo "The playground is at http://localhost:$(PORT)/, and its files are in $(BUILD)/site."
	@$(PYTHON) -m http.server $(PORT) --bind localhost --directory $(BUILD)/site 2>/dev/null

playground/node_modules: playground/package-lock.json
	$(NEED) site
	cd playground && npm ci --silent
	@touch $@

browser: all site
	$(NEED) browser
	@tests/run $(BUILD) pictures wasm
	@tests/run $(BUILD) browser

wheel: library
	$(NEED) wheel
	@rm -rf $(BUILD)/wheel
	$(PYTHON) -m pip wheel --quiet --no-build-isolation --no-deps --wheel-dir $(BUILD)/wheel .

sdist:
	$(NEED) wheel
	@rm -rf $(BUILD)/sdist
	@$(PYTHON) -W ignore -c 'from setuptools import build_meta; build_meta.build_sdist("$(BUILD)/sdist")' >/dev/null

clients: all wheel sdist
	$(NEED) clients
	@PYTHON=$(PYTHON) tests/run $(BUILD) clients

bench: all
	$(NEED) bench
	+$(BUILD_WITH) baselines
	@tests/bench/run $(BUILD) "$(ONLY)"

bench-clients: all wheel site
	@$(PYTHON) -m pip install --quiet --no-index --root-user-action ignore --upgrade --target $(BUILD)/module $(BUILD)/wheel/*.whl
	@PYTHONPATH=$(BUILD)/module $(PYTHON) tests/bench/module.py
	@node playground/tests/speed.js $(BUILD)
	@TIMED=1 node playground/tests/openings.js $(BUILD)

install: all library
	@scripts/files install $(BUILD) "$(PREFIX)" "$(DESTDIR)"

uninstall:
	@scripts/files uninstall $(BUILD) "$(PREFIX)" "$(DESTDIR)"

dist:
	@rm -rf $(BUILD)/countout-$(VERSION) && mkdir -p $(BUILD)/countout-$(VERSION)
	@tar -cf - --exclude node_modules --exclude __pycache__ $(DISTRIBUTED) | tar -C $(BUILD)/countout-$(VERSION) -xf -
	tar -C $(BUILD) -czf $(BUILD)/countout-$(VERSION).tar.gz countout-$(VERSION)
	@rm -rf $(BUILD)/countout-$(VERSION)

deb: all library
	$(NEED) deb
	@scripts/deb $(BUILD) $(VERSION)

installs: dist deb
	$(NEED) installs
	@tests/run $(BUILD) install

lint: playground/node_modules
	$(NEED) build test lint
	clang-format --dry-run --Werror $(C_FILES)
	luacheck --quiet $(LUA_FILES)
	shellcheck $(SHELL_FILES)
	$(PYTHON) -m flake8 $(PYTHON_FILES) tests
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_FILES)
	cd playground && npx tsc && npx eslint
	mandoc -Tlint -Wwarning docs/countout.1
	.ci/layers
	+$(BUILD_WITH) tidy

# Warnings are errors only here, so that a newer compiler cannot stop a user's build.
strict:
	$(NEED) build test clang
	+$(BUILD_WITH) BUILD=$(BUILD)/gcc CC=gcc CFLAGS=-O2 STRICT=-Werror binaries baselines
	+$(BUILD_WITH) BUILD=$(BUILD)/clang CC=clang CFLAGS=-O0 STRICT=-Werror binaries baselines

# LeakSanitizer misreads the thread-local storage of Z3, which is loaded late, and may then crash.
sanitize:
	$(NEED) build test clang
	+$(BUILD_WITH) BUILD=$(BUILD)/asan CC=clang CFLAGS="$(CHECKED)" binaries fuzzers
	@export SANITIZED=1 SEED=2 LSAN_OPTIONS="suppressions='$(CURDIR)/tests/lib/leaks.txt':print_suppressions=0:intercept_tls_get_addr=0"; \
	    tests/run $(BUILD)/asan
	@tests/fuzz/run.sh $(BUILD)/asan 0 $(TARGETS)

# The same tests against the newest FLINT that conda-forge has.
flint:
	$(NEED) build test conda
	@test -d $(BUILD)/conda || micromamba create -q -y -p $(abspath $(BUILD))/conda -c conda-forge libflint
	+$(BUILD_WITH) BUILD=$(BUILD)/flint CFLAGS=-O0 CPPFLAGS="-isystem $(BUILD)/conda/include" \
	    LDFLAGS="-L$(BUILD)/conda/lib -Wl,-rpath,$(abspath $(BUILD))/conda/lib" binaries
	@tests/run $(BUILD)/flint unit rules errors threads library property.odds property.values

races:
	$(NEED) build test clang
	+$(BUILD_WITH) BUILD=$(BUILD)/tsan CC=clang CFLAGS="$(SANITIZED) -fsanitize=thread" $(BUILD)/tsan/countout $(BUILD)/tsan/client
	@tests/run $(BUILD)/tsan threads library

fuzz:
	$(NEED) build clang
	+$(BUILD_WITH) BUILD=$(BUILD)/fuzz CC=clang CFLAGS="$(CHECKED),fuzzer-no-link" fuzzers
	@tests/fuzz/run.sh $(BUILD)/fuzz $(SECONDS) $(TARGETS)

coverage:
	$(NEED) build test coverage
	+$(BUILD_WITH) BUILD=$(BUILD)/coverage CC=gcc CFLAGS="-O1 --coverage" binaries
	@find $(BUILD)/coverage -name '*.gcda' -delete
	@SANITIZED=1 tests/run $(BUILD)/coverage
	@gcovr --filter src/ --print-summary --txt $(BUILD)/coverage/lines.txt $(BUILD)/coverage
	@echo "The lines that were missed are in $(BUILD)/coverage/lines.txt."

# A folder outside build/ may hold things that we did not make.
clean:
	@case '$(BUILD)' in *..*) false ;; build | build/*) ;; *) false ;; esac || \
	    { echo "$(BUILD) is outside build/, so it is left for you to remove." >&2; exit 1; }
	rm -rf '$(BUILD)'

else

LUA := $(shell scripts/lua-package)
PLATFORM_FLAGS := -pthread -fPIC $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LUA)))
PROJECT_FLAGS = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 \
    -DVERSION='"$(VERSION)"' -fvisibility=hidden \
    -Isrc -I$(BUILD)/grammar -I$(BUILD)/src/show/draw $(PLATFORM_FLAGS)
LIBRARIES := -lflint -lgmp $(shell pkg-config --libs $(LUA)) -lutf8proc -lm -ldl -pthread
COMPILE = $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
GENERATED := $(BUILD)/grammar/parser.o $(BUILD)/grammar/lexer.o
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(GENERATED)
CORE := $(filter-out $(BUILD)/src/cli/%,$(OBJECTS))
UNIT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))

binaries: $(BUILD)/countout $(BUILD)/editors $(BUILD)/unit $(BUILD)/client $(BUILD)/scarcity.so

$(BUILD)/editors: $(BUILD)/countout $(shell find grammar/editors -type f)
	@scripts/editors $< $@

fuzzers: $(TARGETS:%=$(BUILD)/fuzz-%)

$(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(BUILD)/tests/fuzz/bounded.o $(CORE)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/scarcity.so: tests/lib/scarcity.c
	@$(CC) -O2 -shared -fPIC $(WARNINGS) $(STRICT) $< -o $@ -lm

baselines: $(patsubst tests/%.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

tidy: $(patsubst %,%.tidy,$(filter %.c,$(C_FILES)))

python/%: PROJECT_FLAGS += -Isrc/api $(patsubst -I%,-isystem %,$(shell pkg-config --cflags python3))
CLIENTS := src/cli/% playground/% tests/library/%
$(CLIENTS) $(addprefix $(BUILD)/,$(CLIENTS)): PROJECT_FLAGS += -Isrc/api

# The analyser's default depth takes ten minutes in all.
%.tidy: | $(BUILD)/grammar/parser.c
	@clang-tidy --quiet $* -- $(PROJECT_FLAGS) -Xclang -analyzer-config -Xclang max-nodes=10000 2>/dev/null

$(BUILD)/bench/%: tests/bench/%.c
	@mkdir -p $(@D)
	$(CC) -O2 $(WARNINGS) $(STRICT) $< -o $@ -lm

$(BUILD)/countout: $(OBJECTS)
	@echo "  LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -ledit -o $@

# One object, in which only the header's names are left for others to see.
$(BUILD)/libcountout.o: $(CORE)
	@echo "  LD $@"
	@$(CC) $(CFLAGS) -fPIC -r -nostdlib $(if $(findstring -flto=auto,$(CFLAGS)),-flinker-output=nolto-rel) $^ -o $@
	@objcopy --wildcard --keep-global-symbol='countout_*' $@

$(BUILD)/libcountout.a: $(BUILD)/libcountout.o
	@$(AR) rcs $@ $<

# GMP and ending threads call back into it, so it is never unloaded.
$(BUILD)/libcountout.so: $(BUILD)/libcountout.o
	@$(CC) $(LDFLAGS) -shared -Wl,-soname,libcountout.so.1,-z,nodelete,-z,defs $< $(LIBRARIES) -o $@

$(BUILD)/countout.pc: src/api/countout.pc.in Makefile
	@sed 's/@VERSION@/$(VERSION)/; s|@LIBRARIES@|$(LIBRARIES)|' $< > $@

$(BUILD)/client: $(BUILD)/tests/library/client.o $(CORE)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/unit: $(UNIT) $(CORE)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -lcmocka -o $@

$(BUILD)/%.o: %.c | $(BUILD)/grammar/parser.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) $(WARNINGS) $(STRICT)

# A third of gcc's time would go on reading the same headers of the system for every file.
ifneq ($(IS_GCC),)
PRECOMPILED := $(patsubst %.c,$(BUILD)/%.o,$(shell grep -L _GNU_SOURCE $(filter-out src/cli/%,$(SOURCES))))
$(PRECOMPILED): $(BUILD)/system.h.gch
$(PRECOMPILED): private PROJECT_FLAGS += -include $(BUILD)/system.h

$(BUILD)/system.h.gch:
	@mkdir -p $(@D)
	@printf '#include <%s.h>\n' inttypes math pthread stdatomic stdio stdlib string gmp flint/fmpz flint/fmpq >$(basename $@)
	@$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) -M -MP -MT $@ -MF $(BUILD)/system.d $(basename $@)
	@$(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS) $(basename $@) -o $@
endif

$(GENERATED): %.o: %.c | $(BUILD)/grammar/parser.c
	@echo "  CC $<"
	@$(COMPILE)

$(BUILD)/src/show/draw/page.o src/show/draw/page.c.tidy: $(BUILD)/src/show/draw/page.inc

# The page that `draw` writes holds the playground's player.
$(BUILD)/src/show/draw/page.inc: playground/player/page.html $(wildcard playground/player/*)
	@mkdir -p $(@D)
	@esbuild playground/player/page.ts --bundle --charset=utf8 --log-level=error --outfile=$(@D)/player.js
	@sed -e '/^<style>$$/r playground/player/player.css' -e '/^<script>$$/r $(@D)/player.js' $< | \
	    sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' > $@

$(BUILD)/grammar/parser.c: grammar/parser.y
	@mkdir -p $(@D)
	bison -Wall --defines=$(@:.c=.h) -o $@ $<

$(BUILD)/grammar/lexer.c: grammar/lexer.l
	@mkdir -p $(@D)
	flex -o $@ $<

ifdef WASM
include playground/wasm.mk
endif

-include $(wildcard $(BUILD)/*.d $(BUILD)/playground/*.d $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d $(BUILD)/grammar/*.d $(BUILD)/tests/*/*.d)
endif
