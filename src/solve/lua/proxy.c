/* `game` and `view`: read-only stand-ins that ask the view, and note what they learn for the
 * cache. A stand-in holds only what it stands for, so each is made once and serves every call. */
#include "solve/lua/host.h"

typedef enum {
    PROXY_VIEW,
    PROXY_LIST,
    PROXY_MOVES,
    PROXY_MOVE,
    PROXY_EARLIER,
    PROXY_EARLIER_MOVE,
    PROXY_OPTIONS,
    PROXY_KINDS
} ProxyKind;

typedef struct {
    ProxyKind kind;
    int64_t number; /* of the list's name, or of the move */
} Proxy;

/* Its address is the registry's key for the table of stand-ins, whose metatable is at index 0. */
static const char proxies_key = 0;

static void push_proxy(lua_State *lua, ProxyKind kind, int64_t number) {
    const lua_Integer key = (number < 0 ? -2 * number - 1 : 2 * number) * PROXY_KINDS + kind + 1;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &proxies_key);
    if (lua_rawgeti(lua, -1, key) != LUA_TNIL)
        return;
    *(Proxy *)lua_newuserdatauv(lua, sizeof(Proxy), 0) = (Proxy){kind, number};
    lua_rawgeti(lua, -3, 0);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -4, key);
}

void proxy_push_view(lua_State *lua) {
    const int top = lua_gettop(lua);
    push_proxy(lua, PROXY_VIEW, 0);
    lua_copy(lua, -1, top + 1);
    lua_settop(lua, top + 1);
}

static const StrategyView *view_of(lua_State *lua) {
    const StrategyView *view = host_of(lua)->view;
    if (!view)
        luaL_error(lua, "'game' and 'view' last only for the call that was given them");
    return view;
}

static Learning learn(lua_State *lua, Fact fact, int64_t *value) {
    Host *host = host_of(lua);
    const Learning learning = view_learn(view_of(lua), &fact, value);
    if (host->learnt.count < MOST_LESSONS)
        VEC_PUSH(host->learnt, (Lesson){fact, learning, *value});
    if (learning == TOO_LARGE)
        luaL_error(lua, "this value is beyond Lua's 64 bits");
    if (learning == NOT_ALLOWED)
        luaL_error(lua, "a strategy must read the same things whenever it is shown the same");
    return learning;
}

int push_fact(lua_State *lua, Fact fact) {
    int64_t value = 0;
    const Learning learning = learn(lua, fact, &value);
    if (learning == LEARNT)
        lua_pushinteger(lua, value);
    else if (learning == LEARNT_TEXT)
        lua_pushstring(lua, view_text(view_of(lua), value));
    else if (learning == LEARNT_PACKED)
        push_value(lua, &host_of(lua)->in_transit,
                   view_unpack(view_of(lua), value, &host_of(lua)->in_transit));
    else
        lua_pushnil(lua);
    return 1;
}

/* Where people have names, a string stands for a label. Elsewhere Lua may take it for a number. */
static bool is_name(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TSTRING &&
           program_has_names(view_of(lua)->walker->vm->program);
}

static Fact fact_of_name(lua_State *lua, int index, Fact fact) {
    fact.i = view_number_text(view_of(lua), lua_tostring(lua, index));
    fact.of_text = true;
    return fact;
}

/* The label is the last argument, so that `game:survives(p)` works too. */
static int survives(lua_State *lua) {
    const int at = lua_gettop(lua) > 1 ? 2 : 1;
    int64_t value = 0;
    learn(lua,
          is_name(lua, at) ? fact_of_name(lua, at, (Fact){FACT_SURVIVES})
                           : (Fact){FACT_SURVIVES, 0, luaL_checkinteger(lua, at)},
          &value);
    lua_pushboolean(lua, value != 0);
    return 1;
}

/* A name that is hidden, or that the rule lacks, is nil. */
static int index_view(lua_State *lua) {
    const StrategyView *view = view_of(lua);
    const char *name = luaL_checkstring(lua, 2);
    int64_t number = 0;
    const NameKind kind = view_find(view, name, &number);
    if (kind == NAME_INT)
        return push_fact(lua, (Fact){FACT_VALUE, number});
    if (kind == NAME_LIST)
        push_proxy(lua, PROXY_LIST, number);
    else if (!view->hidden && strcmp(name, "survives") == 0)
        lua_pushcfunction(lua, survives);
    else if (!view->hidden && strcmp(name, "moves") == 0)
        push_proxy(lua, PROXY_MOVES, 0);
    else if (!view->hidden && strcmp(name, "earlier") == 0 && view->role->keeps)
        push_proxy(lua, PROXY_EARLIER, 0);
    else if (!view->hidden && strcmp(name, "alive") == 0)
        push_fact(lua, (Fact){FACT_ALIVE});
    else
        lua_pushnil(lua);
    return 1;
}

static int index_move(lua_State *lua, int64_t number) {
    const char *field = luaL_checkstring(lua, 2);
    if (strcmp(field, "move") == 0)
        return push_fact(lua, (Fact){FACT_MOVE, 0, number});
    if (strcmp(field, "player") == 0)
        return push_fact(lua, (Fact){FACT_PLAYER, 0, number});
    if (strcmp(field, "options") != 0)
        return luaL_error(lua, "a move has 'player', 'move' and 'options', and no '%s'", field);
    push_proxy(lua, PROXY_OPTIONS, number);
    return 1;
}

static int index_earlier_move(lua_State *lua, int64_t number) {
    const char *field = luaL_checkstring(lua, 2);
    int64_t kept = 0;
    if (strcmp(field, "player") == 0)
        return push_fact(lua, (Fact){FACT_EARLIER_PLAYER, 0, number});
    if (strcmp(field, "kept") != 0)
        return luaL_error(lua, "an earlier move has 'player' and 'kept', and no '%s'", field);
    learn(lua, (Fact){FACT_KEPT, 0, number}, &kept);
    lua_pushboolean(lua, kept != 0);
    return 1;
}

static int index_proxy(lua_State *lua) {
    const Proxy *proxy = lua_touserdata(lua, 1);
    if (proxy->kind == PROXY_VIEW)
        return index_view(lua);
    if (proxy->kind == PROXY_MOVE)
        return index_move(lua, proxy->number);
    if (proxy->kind == PROXY_EARLIER_MOVE)
        return index_earlier_move(lua, proxy->number);
    if (proxy->kind == PROXY_LIST && is_name(lua, 2))
        return push_fact(lua, fact_of_name(lua, 2, (Fact){FACT_ENTRY, proxy->number}));
    int is_integer = 0;
    const lua_Integer index = lua_tointegerx(lua, 2, &is_integer);
    int64_t count = 0;
    if (is_integer && proxy->kind == PROXY_LIST)
        return push_fact(lua, (Fact){FACT_ENTRY, proxy->number, index});
    if (is_integer && proxy->kind == PROXY_OPTIONS)
        return push_fact(lua, (Fact){FACT_OPTION, index, proxy->number});
    const bool is_earlier = proxy->kind == PROXY_EARLIER;
    if (is_integer && index >= 1 &&
        learn(lua, (Fact){is_earlier ? FACT_EARLIER : FACT_MOVES}, &count) == LEARNT &&
        index <= count)
        push_proxy(lua, is_earlier ? PROXY_EARLIER_MOVE : PROXY_MOVE, index);
    else
        lua_pushnil(lua);
    return 1;
}

static int measure_proxy(lua_State *lua) {
    const Proxy *proxy = lua_touserdata(lua, 1);
    if (proxy->kind == PROXY_LIST)
        return push_fact(lua, (Fact){FACT_SIZE, proxy->number});
    if (proxy->kind == PROXY_OPTIONS)
        return push_fact(lua, (Fact){FACT_OPTIONS, 0, proxy->number});
    if (proxy->kind == PROXY_EARLIER)
        return push_fact(lua, (Fact){FACT_EARLIER});
    return proxy->kind == PROXY_MOVES ? push_fact(lua, (Fact){FACT_MOVES})
                                      : luaL_error(lua, "this is not a list");
}

static void append(lua_State *lua, int list) {
    lua_rawseti(lua, list, (lua_Integer)lua_rawlen(lua, list) + 1);
}

/* A list may be seen entry by entry, and an inner name may hide an outer one. */
static bool is_repeat(const StrategyView *view, size_t index) {
    const char *name = view_name(view, index);
    while (index-- > 0)
        if (strcmp(view_name(view, index), name) == 0)
            return true;
    return false;
}

static int list_keys(lua_State *lua) {
    enum { AT_KEYS = 2 };
    const Proxy *proxy = lua_touserdata(lua, 1);
    lua_newtable(lua);
    if (proxy->kind == PROXY_VIEW) {
        for (size_t i = 0; view_name(view_of(lua), i); i++) {
            host_charge(lua, (lua_Integer)i);
            if (is_repeat(view_of(lua), i))
                continue;
            lua_pushstring(lua, view_name(view_of(lua), i));
            append(lua, AT_KEYS);
        }
    } else if (proxy->kind == PROXY_MOVE) {
        static const char *const fields[] = {"move", "options", "player"};
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            lua_pushstring(lua, fields[i]);
            append(lua, AT_KEYS);
        }
    } else {
        const lua_Integer count = luaL_len(lua, 1);
        host_charge(lua, count);
        for (int64_t i = 1; i <= count; i++) {
            if (proxy->kind == PROXY_LIST)
                push_fact(lua, (Fact){FACT_KEY, proxy->number, i});
            else
                lua_pushinteger(lua, i);
            append(lua, AT_KEYS);
        }
    }
    lua_settop(lua, AT_KEYS);
    return 1;
}

static int refuse_write(lua_State *lua) {
    return luaL_error(lua, "'game' and 'view' are read-only");
}

void proxies_open(lua_State *lua) {
    static const luaL_Reg methods[] = {{"__index", index_proxy},
                                       {"__len", measure_proxy},
                                       {"__keys", list_keys},
                                       {"__newindex", refuse_write},
                                       {NULL}};
    lua_newtable(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_rawseti(lua, -2, 0);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &proxies_key);
}
