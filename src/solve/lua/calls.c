/* Calling a script's functions, and checking what they return. */
#include "solve/lua/host.h"

#include <math.h>

#include "base/encoding.h"
#include "language/recipe.h"
#include "language/values.h"

/* A fraction that is not whole becomes a float, and a row becomes a table. */
void push_value(lua_State *lua, const Int *value, Type type) {
    Host *host = host_of(lua);
    if (type_has_rows(type)) {
        const size_t count = packed_count(value);
        host_charge(lua, (lua_Integer)count);
        lua_createtable(lua, count < INT_MAX ? (int)count : 0, 0);
        for (size_t i = 0; i < count; i++) {
            packed_get(value, i, &host->cell_in_transit);
            push_value(lua, &host->cell_in_transit, type_of_cell(type));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
        return;
    }
    if (type == TYPE_TEXT) {
        host->bytes_in_transit.count = 0;
        text_write(&host->bytes_in_transit, value);
        lua_pushstring(lua, buffer_string(&host->bytes_in_transit));
        return;
    }
    if (type_has_fractions(type) && !int_is_small(*value)) {
        lua_pushnumber(lua, ratio_as_double(value));
        return;
    }
    int64_t wide = 0;
    if (!int_get_wide(value, &wide)) {
        fault_error(host->fault, "%s is beyond Lua's 64 bits", int_brief(value).text);
        host->faulted = true;
        lua_error(lua);
    }
    lua_pushinteger(lua, wide);
}

void push_list(lua_State *lua, const List *list, Type entry) {
    const size_t count = list_count(list);
    host_charge(lua, (lua_Integer)count);
    lua_createtable(lua, count < INT_MAX ? (int)count : 0, 0);
    for (size_t i = 0; i < count; i++) {
        list_get(list, i, &host_of(lua)->in_transit);
        push_value(lua, &host_of(lua)->in_transit, entry);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

/* Beyond 2^53, Lua may have wrapped an integer round or rounded a float. */
int64_t check_result(lua_State *lua, int index, const char *name) {
    const lua_Integer exact_to = (lua_Integer)1 << 53;
    if (lua_isboolean(lua, index))
        return lua_toboolean(lua, index);
    if (lua_type(lua, index) != LUA_TNUMBER)
        luaL_error(lua, "'%s' must return an integer or a boolean, and returned %s", name,
                   luaL_typename(lua, index));
    int is_whole = 0;
    const lua_Integer whole = lua_tointegerx(lua, index, &is_whole),
                      most = exact_to - !lua_isinteger(lua, index);
    if (is_whole && whole >= -most && whole <= most)
        return whole;
    if (is_whole || fabs(lua_tonumber(lua, index)) > (double)exact_to)
        luaL_error(lua,
                   "'%s' returned a number beyond 2^53, which Lua may have wrapped or rounded: "
                   "write the function with `define`, whose integers have no limit",
                   name);
    return luaL_error(lua,
                      "'%s' returned %f, which is not an integer: '//' divides without a fraction",
                      name, lua_tonumber(lua, index));
}

void take_result(lua_State *lua, bool is_text, const char *name) {
    Host *host = host_of(lua);
    if (!is_text) {
        int_set_si(&host->in_transit, check_result(lua, -1, name));
        return;
    }
    if (lua_type(lua, -1) != LUA_TSTRING)
        luaL_error(lua, "'%s' must return a string here, and returned %s", name,
                   luaL_typename(lua, -1));
    size_t size = 0;
    const char *bytes = lua_tolstring(lua, -1, &size);
    if (strlen(bytes) != size)
        luaL_error(lua, "'%s' returned a string with a zero byte, which no text has", name);
    host->bytes_in_transit.count = 0;
    decode_bytes(&host->bytes_in_transit, bytes, size);
    text_set(&host->in_transit, host->bytes_in_transit.items, host->bytes_in_transit.count);
}

static void push_function(lua_State *lua, size_t function, size_t arguments) {
    luaL_checkstack(lua, (int)arguments + LUA_MINSTACK, "too many arguments");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, host_of(lua)->functions[function]);
}

typedef struct {
    const Call *call;
    const State *state;
} FunctionCall;

static int run_function(lua_State *lua) {
    const FunctionCall *work = lua_touserdata(lua, 1);
    const Call *call = work->call;
    push_function(lua, call->callee, call->count);
    for (const Value *value = call->arguments; value < call->arguments + call->count; value++) {
        if (type_is_list(value->type))
            push_list(lua, work->state->lists[value->at], type_of_entry(value->type));
        else
            push_value(lua, &work->state->ints[value->at], value->type);
    }
    lua_call(lua, (int)call->count, 1);
    take_result(lua, call->result == TYPE_TEXT,
                host_of(lua)->scripts->library.functions.items[call->callee]);
    return 0;
}

bool call_function(Guest *guest, const Call *call, const State *state, const Context *context,
                   Int *result, Fault *fault) {
    Host *host = (Host *)guest;
    if (!host_open(host, context, fault, NULL) ||
        !host_protect(host, context, fault, run_function, &(FunctionCall){call, state},
                      host->functions[call->callee]))
        return false;
    int_set(result, &host->in_transit);
    return true;
}

typedef struct {
    size_t function, count;
    const Type *arguments;
    Type result;
} Trial;

/* Each argument is 1, "a", or a list or a table of just that. */
static int run_trial(lua_State *lua) {
    Trial *trial = lua_touserdata(lua, 1);
    push_function(lua, trial->function, trial->count);
    for (size_t i = 0; i < trial->count; i++) {
        const Type type = trial->arguments[i], cell = type_of_cell(type);
        const int depth = type_is_list(type) + type_is_table(type);
        for (int level = 0; level < depth; level++)
            lua_newtable(lua);
        push_value(lua, INT(cell == TYPE_TEXT ? 'a' : 1), cell);
        for (int level = 0; level < depth; level++)
            lua_rawseti(lua, -2, 1);
    }
    lua_call(lua, (int)trial->count, 1);
    trial->result = lua_type(lua, -1) == LUA_TSTRING ? TYPE_TEXT
                    : lua_istable(lua, -1)           ? TYPE_WORD
                                                     : TYPE_INT;
    return 0;
}

Type try_function(void *guest, size_t function, const Type *arguments, size_t count,
                  const Context *context) {
    enum { TRIAL_STEPS = 10000 };
    Context brief = *context;
    brief.limits.lua_steps = TRIAL_STEPS;
    Trial trial = {function, count, arguments};
    Fault ignored;
    return host_protect(guest, &brief, &ignored, run_trial, &trial, LUA_NOREF) ? trial.result
                                                                               : TYPE_INT;
}

typedef struct {
    const Int *recipe;
    Int function, type, value;
} Making;

static int run_maker(lua_State *lua) {
    Making *work = lua_touserdata(lua, 1);
    const size_t count = packed_count(work->recipe) / 2 - 1;
    const char *name = host_of(lua)->scripts->library.functions.items[work->function];
    push_function(lua, (size_t)work->function, count);
    for (size_t i = 1; i <= count; i++) {
        packed_get(work->recipe, 2 * i, &work->type);
        packed_get(work->recipe, 2 * i + 1, &work->value);
        push_value(lua, &work->value, (Type)work->type);
    }
    lua_call(lua, (int)count, 1);
    return host_add_strategy(lua, name)
               ? 0
               : luaL_error(lua, "'%s' must return a strategy: a table with 'prefer' or 'play'",
                            name);
}

bool host_select(Host *host, const Int *word, const Context *context, Fault *fault) {
    if (!host_open(host, context, fault, NULL))
        return false;
    if (recipe_kind(word) == RECIPE_NONE) {
        host->strategy = (uint32_t)(*word - WORD_STRATEGIES);
        return true;
    }
    SCOPED(Buffer) key = {0};
    int_pack(&key, word);
    bool ok = true;
    uint32_t number = interner_find(&host->recipes, key.items, key.count);
    if (number == NOT_INTERNED) {
        Making work = {word};
        packed_get(word, 1, &work.function);
        ok = host_protect(host, context, fault, run_maker, &work, host->functions[work.function]);
        int_clear(&work.value);
        number = ok ? interner_add(&host->recipes, key.items, key.count) : 0;
    }
    host->strategy = (uint32_t)host->scripts->library.strategies.count + number;
    return ok;
}

bool make_strategy(Guest *guest, const Int *recipe, const Context *context, StrategyInfo *info,
                   Fault *fault) {
    Host *host = (Host *)guest;
    if (!host_select(host, recipe, context, fault))
        return false;
    *info = host->strategies.items[host->strategy].info;
    return true;
}
