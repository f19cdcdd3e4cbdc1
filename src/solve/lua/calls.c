/* Calling a script's functions and strategies, and checking what they return. */
#include "solve/lua/host.h"

#include <math.h>

#include "base/encoding.h"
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

static void push_list(lua_State *lua, const List *list, Type entry) {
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
static int64_t check_result(lua_State *lua, int index, const char *name) {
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

/* Leaves what a function has returned in the host's `in_transit`. */
static void take_result(lua_State *lua, bool is_text, const char *name) {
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
    lua_rawgeti(lua, LUA_REGISTRYINDEX, host_of(lua)->callees[function]);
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
                      (int)call->callee))
        return false;
    int_set(result, &host->in_transit);
    return true;
}

typedef struct {
    size_t function, count;
    const Type *arguments;
    bool gave_text;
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
    trial->gave_text = lua_type(lua, -1) == LUA_TSTRING;
    return 0;
}

bool gives_text(void *guest, size_t function, const Type *arguments, size_t count,
                const Context *context) {
    enum { TRIAL_STEPS = 10000 };
    Context brief = *context;
    brief.limits.lua_steps = TRIAL_STEPS;
    Trial trial = {function, count, arguments};
    Fault ignored;
    return host_protect(guest, &brief, &ignored, run_trial, &trial, -1) && trial.gave_text;
}

static int callee_of(const Host *host, const StrategyView *view) {
    return (int)host->scripts->library.functions.count + view->strategy;
}

/* Pushes the strategy's function and its first two arguments, and returns its name. */
static const char *push_strategy(lua_State *lua) {
    const Host *host = host_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, host->callees[callee_of(host, host->view)]);
    if (program_has_names(host->view->walker->vm->program))
        push_fact(lua, (Fact){FACT_ME});
    else
        lua_pushinteger(lua, host->view->me);
    proxy_push_view(lua);
    return host->scripts->library.strategies.items[host->view->strategy].name;
}

static int run_prefer(lua_State *lua) {
    Wants *wants = lua_touserdata(lua, 1);
    const char *name = push_strategy(lua);
    lua_call(lua, 2, LUA_MULTRET);
    const int count = lua_gettop(lua) - 1;
    if (count < 1 || count > MOST_WANTS)
        luaL_error(lua, "'%s' must return from 1 to %d values, and returned %d", name, MOST_WANTS,
                   count);
    for (int i = 0; i < count; i++)
        wants->wants[wants->count++] = check_result(lua, i + 2, name);
    return 0;
}

typedef struct {
    const List *options;
    size_t index;
} PlayCall;

/* A fraction or a row is known by what Lua was given for it. The move is on top of the stack. */
static size_t find_played(lua_State *lua, const List *options, Type type) {
    const int played = lua_gettop(lua);
    for (size_t i = 0; i < list_count(options); i++, lua_settop(lua, played)) {
        list_get(options, i, &host_of(lua)->in_transit);
        push_value(lua, &host_of(lua)->in_transit, type);
        bool same = type_has_rows(type)
                        ? lua_istable(lua, played) && lua_rawlen(lua, played) == lua_rawlen(lua, -1)
                        : lua_rawequal(lua, played, -1);
        for (lua_Integer at = 1; same && at <= (lua_Integer)lua_rawlen(lua, played); at++) {
            lua_rawgeti(lua, played, at);
            lua_rawgeti(lua, played + 1, at);
            same = lua_rawequal(lua, -1, -2);
            lua_pop(lua, 2);
        }
        if (same)
            return i;
    }
    return SIZE_MAX;
}

static int run_play(lua_State *lua) {
    PlayCall *work = lua_touserdata(lua, 1);
    const char *name = push_strategy(lua);
    const Host *host = host_of(lua);
    const Type type = host->view->site->type;
    push_list(lua, work->options, type);
    lua_call(lua, 3, 1);
    if (type != TYPE_INT && type != TYPE_TEXT) {
        work->index = find_played(lua, work->options, type);
        return work->index == SIZE_MAX
                   ? luaL_error(lua, "'%s' played what is not one of its options", name)
                   : 0;
    }
    /* An option may have any size, and what is no option is refused below. */
    if (type == TYPE_INT && lua_isinteger(lua, -1))
        int_set_si(&host_of(lua)->in_transit, lua_tointeger(lua, -1));
    else
        take_result(lua, type == TYPE_TEXT, name);
    work->index = values_search(type, work->options, &host->in_transit);
    if (work->index == SIZE_MAX)
        luaL_error(lua, "'%s' played %s, which is not one of its options", name,
                   value_brief(type, &host->in_transit).text);
    return 0;
}

static bool consult(Host *host, const StrategyView *view, lua_CFunction work, void *data) {
    Machine *vm = view->walker->vm;
    if (!host_open(host, vm->context, &vm->fault, NULL))
        return false;
    host->view = view;
    host->learnt.count = 0;
    const bool ok = host_protect(host, vm->context, &vm->fault, work, data, callee_of(host, view));
    host->view = NULL;
    return ok;
}

bool consult_prefer(Host *host, const StrategyView *view, Wants *wants) {
    *wants = (Wants){0};
    return consult(host, view, run_prefer, wants);
}

static bool prefer(Guest *guest, const StrategyView *view, int64_t wants[MOST_WANTS],
                   size_t *count) {
    Host *host = (Host *)guest;
    const Context *context = view->walker->vm->context;
    const Wants *known = context->shortcuts ? answers_find(&host->answers, view) : NULL;
    Wants fresh;
    if (known) {
        context_use(context, USED_LUA_CACHE);
    } else {
        if (!consult_prefer(host, view, &fresh) || !prefer_is_anonymous(host, view, &fresh))
            return false;
        if (context->shortcuts)
            answers_add(&host->answers, view, &host->learnt, &fresh);
        known = &fresh;
    }
    memcpy(wants, known->wants, sizeof known->wants);
    *count = known->count;
    return true;
}

static bool play(Guest *guest, const StrategyView *view, const List *options, size_t *index) {
    PlayCall work = {options};
    const bool ok =
        consult((Host *)guest, view, run_play, &work) && play_is_anonymous((Host *)guest, view);
    *index = work.index;
    return ok;
}

typedef struct {
    int callee;
    const Move *move;
    bool kept;
} KeepsCall;

static int run_keeps(lua_State *lua) {
    KeepsCall *work = lua_touserdata(lua, 1);
    const List *options = work->move->options;
    const size_t indexes[] = {work->move->index, 0, options->count - 1};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, host_of(lua)->callees[work->callee]);
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        list_get(options, indexes[i], &host_of(lua)->in_transit);
        push_value(lua, &host_of(lua)->in_transit, work->move->site->type);
    }
    lua_call(lua, COUNT_OF(indexes), 1);
    work->kept = lua_toboolean(lua, -1);
    return 0;
}

/* Within a strategy's call it is part of that, and any error ends both. */
static bool ask_keeps(Host *host, Machine *vm, KeepsCall *work) {
    if (!host->view)
        return host_open(host, vm->context, &vm->fault, NULL) &&
               host_protect(host, vm->context, &vm->fault, run_keeps, work, work->callee);
    lua_pushcfunction(host->lua, run_keeps);
    lua_pushlightuserdata(host->lua, work);
    lua_call(host->lua, 1, 0);
    return true;
}

static bool keeps(Guest *guest, const Walker *walker, int strategy, const Move *move, bool *kept) {
    Host *host = (Host *)guest;
    const Library *library = &host->scripts->library;
    if (!library->strategies.items[strategy].keeps)
        return false;
    Kept key = {.strategy = strategy + 1};
    list_get(move->options, move->index, &key.move);
    list_get(move->options, 0, &key.least);
    list_get(move->options, move->options->count - 1, &key.most);
    const bool is_small = int_both_small(&key.least, &key.most) && int_is_small(key.move);
    if (!is_small) {
        int_clear(&key.move);
        int_clear(&key.least);
        int_clear(&key.most);
    }
    host->kept = host->kept ? host->kept : mem_alloc(KEPT_SLOTS, sizeof(Kept));
    Kept *slot = &host->kept[((ulong)key.move + 127 * (ulong)key.most +
                              8191 * ((ulong)key.least + (ulong)strategy)) %
                             KEPT_SLOTS];
    if (is_small && slot->strategy == key.strategy && slot->move == key.move &&
        slot->least == key.least && slot->most == key.most) {
        *kept = slot->kept;
        return true;
    }
    KeepsCall work = {(int)(library->functions.count + library->strategies.count) + strategy, move};
    if (!ask_keeps(host, walker->vm, &work))
        return false;
    *kept = key.kept = work.kept;
    if (is_small)
        *slot = key;
    return true;
}

static void forget(Guest *guest) {
    answers_free(&((Host *)guest)->answers);
    interner_clear(&((Host *)guest)->anonymous);
    ((Host *)guest)->anonymity_work = 0;
    interner_clear(&guest->texts);
}

const StrategyCalls strategy_calls = {prefer, play, keeps, forget};
