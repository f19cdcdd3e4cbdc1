/* Running a rule's Lua files, and finding the functions and strategies that they define.
 *
 * The files share one environment. It stays empty, and passes reads and writes on to a table of the
 * globals, so that writes can be refused once loading is over. */
#include "solve/lua/host.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"

enum { AT_LISTING = 1, AT_GLOBALS, AT_ENVIRONMENT };

/* Turns a word processor's quotes, dashes and spaces into Lua's. */
static void straighten(const Source *source, Buffer *out) {
    static const struct {
        const char *fancy, *plain;
    } signs[] = {{"“", "\""}, {"”", "\""}, {"‘", "'"}, {"’", "'"},        {"−", "-"},
                 {"–", "-"},  {"—", "--"}, {"×", "*"}, {"\xc2\xa0", " "}, {"\xe2\x80\xaf", " "}};
    for (uint32_t at = 0; at < source->length;) {
        size_t i = 0;
        while (i < COUNT_OF(signs) &&
               strncmp(source->text + at, signs[i].fancy, strlen(signs[i].fancy)) != 0)
            i++;
        buffer_add(out, i < COUNT_OF(signs) ? signs[i].plain : source->text + at,
                   i < COUNT_OF(signs) ? strlen(signs[i].plain) : 1);
        at += i < COUNT_OF(signs) ? (uint32_t)strlen(signs[i].fancy) : 1;
    }
}

static void run_file(lua_State *lua, size_t index) {
    const Source *source = host_of(lua)->scripts->sources.items[index];
    char name[32];
    snprintf(name, sizeof name, "=%zu", index);
    int status = luaL_loadbufferx(lua, source->text, source->length, name, "t");
    if (status == LUA_ERRSYNTAX) {
        Buffer plain = {0};
        straighten(source, &plain);
        status = luaL_loadbufferx(lua, buffer_string(&plain), plain.count, name, "t");
        VEC_FREE(plain);
    }
    if (status != LUA_OK)
        lua_error(lua);
    lua_pushvalue(lua, AT_ENVIRONMENT);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 0);
}

static int refuse_global(lua_State *lua) {
    return luaL_error(lua, "cannot set the global '%s' after loading: declare it 'local'",
                      lua_tostring(lua, 2));
}

static void push_environment(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    sandbox_push_names(lua);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, AT_GLOBALS);

    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushvalue(lua, AT_GLOBALS);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, AT_GLOBALS);
    lua_setfield(lua, -2, "__newindex");
    lua_setmetatable(lua, AT_ENVIRONMENT);
}

static bool has_function(lua_State *lua, const char *name) {
    const bool has = lua_getfield(lua, -1, name) == LUA_TFUNCTION;
    lua_pop(lua, 1);
    return has;
}

/* The strings in the `wants` of the table on top of the stack, joined. The registry keeps them. */
static const char *name_wants(lua_State *lua) {
    const int table = lua_gettop(lua);
    const bool has_names = lua_getfield(lua, table, "wants") == LUA_TTABLE;
    lua_pushliteral(lua, "");
    for (lua_Integer i = 1;
         has_names && i <= MOST_WANTS && lua_rawgeti(lua, table + 1, i) == LUA_TSTRING; i++) {
        lua_pushliteral(lua, "\n");
        lua_concat(lua, 3);
    }
    lua_settop(lua, table + 2);
    const char *names = lua_tostring(lua, -1);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_settop(lua, table);
    return names;
}

static StrategyInfo describe_table(lua_State *lua, const char *name, bool *is_strategy) {
    const bool is_table = lua_istable(lua, -1), prefers = is_table && has_function(lua, "prefer"),
               plays = is_table && has_function(lua, "play");
    if (prefers && plays)
        luaL_error(lua, "the strategy '%s' has both 'prefer' and 'play', and may have one", name);
    *is_strategy = prefers || plays;
    return (StrategyInfo){name, plays, is_table && has_function(lua, "keeps"),
                          prefers ? name_wants(lua) : NULL};
}

bool host_add_strategy(lua_State *lua, const char *name) {
    bool is_strategy = false;
    Strategy strategy = {describe_table(lua, name, &is_strategy)};
    if (!is_strategy)
        return false;
    lua_getfield(lua, -1, strategy.info.plays ? "play" : "prefer");
    strategy.decides = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_getfield(lua, -1, "keeps");
    strategy.keeps = luaL_ref(lua, LUA_REGISTRYINDEX);
    VEC_PUSH(host_of(lua)->strategies, strategy);
    return true;
}

/* The global's name and value are on top of the stack. */
static void list_global(lua_State *lua, Scripts *scripts) {
    const char *name =
        arena_text(&scripts->names, lua_tostring(lua, -2), (size_t)lua_rawlen(lua, -2));
    if (lua_isfunction(lua, -1))
        VEC_PUSH(scripts->library.functions, name);
    bool is_strategy = false;
    const StrategyInfo info = describe_table(lua, name, &is_strategy);
    if (is_strategy)
        VEC_PUSH(scripts->library.strategies, info);
}

/* Both kinds of entry begin with their name. */
static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_globals(lua_State *lua, Scripts *scripts) {
    Library *library = &scripts->library;
    for (lua_pushnil(lua); lua_next(lua, AT_GLOBALS); lua_pop(lua, 1))
        if (lua_type(lua, -2) == LUA_TSTRING)
            list_global(lua, scripts);
    if (library->functions.count)
        qsort((void *)library->functions.items, library->functions.count, sizeof(char *),
              compare_names);
    if (library->strategies.count)
        qsort(library->strategies.items, library->strategies.count, sizeof(StrategyInfo),
              compare_names);
}

static void keep_callees(lua_State *lua, Host *host) {
    const Library *library = &host->scripts->library;
    int *next = host->functions = mem_alloc(library->functions.count + 1, sizeof(int));
    VEC_EACH (const char *const, name, library->functions) {
        lua_getfield(lua, AT_GLOBALS, *name);
        *next++ = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    VEC_EACH (const StrategyInfo, strategy, library->strategies) {
        lua_getfield(lua, AT_GLOBALS, strategy->name);
        host_add_strategy(lua, strategy->name);
        lua_pop(lua, 1);
    }
}

static int load_all(lua_State *lua) {
    Host *host = host_of(lua);
    push_environment(lua);
    proxies_open(lua);
    for (size_t i = 0; i < host->scripts->sources.count; i++)
        run_file(lua, i);
    lua_getmetatable(lua, AT_ENVIRONMENT);
    lua_pushcfunction(lua, refuse_global);
    lua_setfield(lua, -2, "__newindex");
    if (lua_touserdata(lua, AT_LISTING))
        list_globals(lua, lua_touserdata(lua, AT_LISTING));
    keep_callees(lua, host);
    return 0;
}

bool host_open(Host *host, const Context *context, Fault *fault, Scripts *listing) {
    return host->functions || host_protect(host, context, fault, load_all, listing, LUA_NOREF);
}

void scripts_add(Scripts *scripts, Source *source) {
    VEC_PUSH(scripts->sources, source);
}

Guest *scripts_load(Scripts *scripts, const Context *context, Fault *fault) {
    Host *host = host_new(scripts);
    scripts->library.try_function = try_function;
    scripts->library.guest = host;
    if (host_open(host, context, fault, scripts))
        return &host->guest;
    host->guest.destroy(&host->guest);
    if (fault->status == STATUS_ERROR)
        fault->status = STATUS_WRONG;
    VEC_EACH (Source *const, source, scripts->sources)
        if (file_is_foreign(*source, "a Lua file", fault))
            break;
    return NULL;
}

void scripts_free(Scripts *scripts) {
    VEC_EACH (Source *, source, scripts->sources)
        source_free(*source);
    VEC_FREE(scripts->sources);
    VEC_FREE(scripts->library.functions);
    VEC_FREE(scripts->library.strategies);
    arena_free(&scripts->names);
}
