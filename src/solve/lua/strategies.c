/* Asking a strategy what he wants, what he plays and what he keeps. */
#include "base/encoding.h"
#include "language/values.h"
#include "solve/lua/host.h"
#include "value/rough.h"
#include <math.h>

static const Strategy *selected(const Host *host) {
    return &host->strategies.items[host->strategy];
}

static bool select_for(Host *host, const Walker *walker, const Role *role) {
    return host_select(host, &role->script, walker->vm->context, &walker->vm->fault);
}

/* Pushes the strategy's function and its first two arguments, and returns its name. */
static const char *push_strategy(lua_State *lua) {
    const Host *host = host_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, selected(host)->decides);
    if (program_has_names(host->view->walker->vm->program))
        push_fact(lua, (Fact){FACT_ME});
    else
        lua_pushinteger(lua, host->view->me);
    proxy_push_view(lua);
    return selected(host)->info.name;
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

/* The index of the move that is on top of the stack. */
static size_t take_move(lua_State *lua, const List *options, const char *name) {
    Host *host = host_of(lua);
    const Type type = host->view->site->type;
    if (type != TYPE_INT && type != TYPE_TEXT) {
        const int top = lua_gettop(lua);
        const size_t index = find_played(lua, options, type);
        lua_settop(lua, top);
        if (index == SIZE_MAX)
            luaL_error(lua, "'%s' played what is not one of its options", name);
        return index;
    }
    /* An option may have any size, and what is no option is refused below. */
    if (type == TYPE_INT && lua_isinteger(lua, -1))
        int_set_si(&host->in_transit, lua_tointeger(lua, -1));
    else
        take_result(lua, type == TYPE_TEXT, name);
    const size_t index = values_search(type, options, &host->in_transit);
    if (index == SIZE_MAX)
        luaL_error(lua, "'%s' played %s, which is not one of its options", name,
                   value_brief(type, &host->in_transit).text);
    return index;
}

/* Where the moves are rows, a table is a mixture only if its keys are tables. */
static bool is_mixture(lua_State *lua) {
    if (!lua_istable(lua, -1) || !type_has_rows(host_of(lua)->view->site->type))
        return lua_istable(lua, -1);
    const int top = lua_gettop(lua);
    lua_pushnil(lua);
    const bool has_rows = lua_next(lua, top) && lua_istable(lua, -2);
    lua_settop(lua, top);
    return has_rows;
}

/* A float such as 1/3 stands for the simplest fraction that is so near to it. */
static void add_weight(Ratio *total, double weight) {
    SCOPED(Ratio) exact = RATIO_ZERO;
    ratio_of_double(&exact, weight);
    if (exact.den != 1)
        ratio_simplest_near(&exact, &exact, weight * 1e-13);
    fmpq_add(total, total, &exact);
}

static void take_mixture(lua_State *lua, const List *options, const char *name) {
    Ratios *weights = &host_of(lua)->weights;
    bool any = false;
    *weights = ratios_of_zeros(list_count(options));
    for (lua_pushnil(lua); lua_next(lua, -2);) {
        const double weight = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : NAN;
        lua_pop(lua, 1);
        if (!(weight >= 0) || isinf(weight))
            luaL_error(lua, "'%s' gave a move a weight that is no number from 0 up", name);
        if (weight > 0)
            add_weight(&weights->items[take_move(lua, options, name)], weight);
        any |= weight > 0;
    }
    if (!any)
        luaL_error(lua, "'%s' gave no move a weight above 0", name);
}

static int run_play(lua_State *lua) {
    PlayCall *work = lua_touserdata(lua, 1);
    const char *name = push_strategy(lua);
    push_list(lua, work->options, host_of(lua)->view->site->type);
    lua_call(lua, 3, 1);
    if (is_mixture(lua))
        take_mixture(lua, work->options, name);
    else
        work->index = take_move(lua, work->options, name);
    return 0;
}

static bool consult(Host *host, const StrategyView *view, lua_CFunction work, void *data) {
    Machine *vm = view->walker->vm;
    host->view = view;
    host->learnt.count = 0;
    const bool ok =
        host_protect(host, vm->context, &vm->fault, work, data, selected(host)->decides);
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
    if (!select_for(host, view->walker, view->role))
        return false;
    const Wants *known =
        context->shortcuts ? answers_find(&host->answers, host->strategy, view) : NULL;
    Wants fresh;
    if (known) {
        context_use(context, USED_LUA_CACHE);
    } else {
        if (!consult_prefer(host, view, &fresh) || !prefer_is_anonymous(host, view, &fresh))
            return false;
        if (context->shortcuts)
            answers_add(&host->answers, host->strategy, view, &host->learnt, &fresh);
        known = &fresh;
    }
    memcpy(wants, known->wants, sizeof known->wants);
    *count = known->count;
    return true;
}

static bool play(Guest *guest, const StrategyView *view, const List *options, size_t *index,
                 Ratios *weights) {
    Host *host = (Host *)guest;
    PlayCall work = {options};
    const bool ok = select_for(host, view->walker, view->role) &&
                    consult(host, view, run_play, &work) && play_is_anonymous(host, view);
    *index = work.index;
    *weights = host->weights;
    host->weights = (Ratios){0};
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
    lua_rawgeti(lua, LUA_REGISTRYINDEX, work->callee);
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
        return host_protect(host, vm->context, &vm->fault, run_keeps, work, work->callee);
    lua_pushcfunction(host->lua, run_keeps);
    lua_pushlightuserdata(host->lua, work);
    lua_call(host->lua, 1, 0);
    return true;
}

static bool keeps(Guest *guest, const Walker *walker, const Role *role, const Move *move,
                  bool *kept) {
    Host *host = (Host *)guest;
    if (!role->keeps || !select_for(host, walker, role))
        return false;
    const uint32_t strategy = host->strategy;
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
    KeepsCall work = {selected(host)->keeps, move};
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
