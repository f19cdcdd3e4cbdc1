# The playground's folder. The main Makefile includes this when it builds with Emscripten.

SOURCED := $(BUILD)/libraries
PLATFORM_FLAGS := -isystem $(SOURCED)/include
# Debian's Emscripten finds its own modules only under Debian's Node.js.
export NODE_PATH := /usr/share/nodejs
# emcc starts once for each file, and a version manager's python3 is slow to start.
export EMSDK_PYTHON := $(PYTHON)

ENGINE := $(CORE) $(BUILD)/playground/bridge.o
ENGINE_FLAGS := -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 \
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=8MB -sALLOW_TABLE_GROWTH --no-entry -Wl,--wrap=dlopen,--wrap=pthread_attr_setstack \
    -sEXPORTED_RUNTIME_METHODS=ccall,addFunction,UTF8ToString,FS \
    -sEXPORTED_FUNCTIONS=_bridge_new,_bridge_reset,_countout_cancel,_countout_set,_countout_bind,_countout_load,_countout_message,_bridge_run,_countout_look_up,_countout_hold,_countout_use_solver,_malloc,_free

$(SOURCED)/fetched: playground/libraries.py
	$(PYTHON) $< fetch $(SOURCED) >/dev/null
	@touch $@

$(ENGINE): $(SOURCED)/fetched

$(SOURCED)/libraries.a: $(ENGINE)
	@$(PYTHON) playground/libraries.py link $(SOURCED) $(ENGINE)

$(BUILD)/engine.js: $(ENGINE) $(SOURCED)/libraries.a $(shell find rules -type f) playground/wasm.mk
	@echo "  LD $@"
	@$(CC) $(CFLAGS) $(ENGINE_FLAGS) --embed-file rules $(ENGINE) $(SOURCED)/libraries.a -o $@

BUNDLE = esbuild --bundle --minify --format=esm --charset=utf8 --log-level=warning \
    --alias:countout-engine=$(abspath $(BUILD))/engine.js --external:fs --external:path --external:crypto \
    --external:worker_threads --external:os --loader:.woff2=file --loader:.woff=empty --loader:.ttf=empty

$(SITE): $(BUILD)/engine.js $(wildcard playground/*.html playground/src/* playground/player/* docs/*)
	@rm -rf $@ && mkdir -p $@
	@$(BUNDLE) playground/src/main.ts playground/src/worker.ts --splitting --outdir=$@
	@$(BUNDLE) playground/src/style.css playground/src/mathematics.css --outdir=$@
	@$(BUNDLE) playground/src/engine.ts --outfile=$(BUILD)/engine-alone.mjs
	@cp docs/*.md docs/*.svg playground/index.html $(BUILD)/engine.wasm $@
	@cp playground/node_modules/z3-solver/build/z3-built.wasm $@/z3.wasm
	@playground/notices $(SOURCED) > $@/notices.txt
