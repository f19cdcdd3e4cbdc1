/* Stand-ins for those of Lua's functions whose results can differ from run to run, because they
 * show an address or consult the clock. Lua's own function is each one's upvalue. */
#include "solve/lua/host.h"

static int call_original(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static bool has_address(lua_State *lua, int index) {
    return lua_type(lua, index) > LUA_TSTRING;
}

int steady_tostring(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (has_address(lua, 1))
        lua_pushstring(lua, luaL_typename(lua, 1));
    else
        luaL_tolstring(lua, 1, NULL);
    return 1;
}

/* `%p` of anything, and `%s` of a table or a function, give the name of its type. */
int steady_format(lua_State *lua) {
    size_t length = 0;
    const char *format = luaL_checklstring(lua, 1, &length);
    const int top = lua_gettop(lua);
    char *steady = memcpy(lua_newuserdatauv(lua, length + 1, 0), format, length + 1);
    int argument = 1;
    for (size_t at = 0; at < length; at++) {
        if (steady[at] != '%' || steady[++at] == '%')
            continue;
        at += strspn(steady + at, "-+ #0123456789.");
        if (++argument <= top &&
            (steady[at] == 'p' || (steady[at] == 's' && has_address(lua, argument)))) {
            steady[at] = 's';
            lua_pushstring(lua, luaL_typename(lua, argument));
            lua_replace(lua, argument);
        }
    }
    lua_pushlstring(lua, steady, length);
    lua_replace(lua, 1);
    lua_settop(lua, top);
    return call_original(lua);
}

enum { AT_TABLE = 1, AT_ORDER, AT_SPARE };

/* Whether the value on top of the stack belongs before the one under it. */
static bool top_comes_first(lua_State *lua) {
    host_charge(lua, 1);
    if (lua_isnil(lua, AT_ORDER))
        return lua_compare(lua, -1, -2, LUA_OPLT);
    lua_pushvalue(lua, AT_ORDER);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_call(lua, 2, 1);
    const bool first = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return first;
}

/* Sorts the entries from `low` up to `end`, keeping equal ones in their order. */
static void merge_sort(lua_State *lua, lua_Integer low, lua_Integer end) {
    if (end - low < 2)
        return;
    const lua_Integer middle = low + (end - low) / 2;
    merge_sort(lua, low, middle);
    merge_sort(lua, middle, end);
    for (lua_Integer i = low; i < middle; i++) {
        lua_geti(lua, AT_TABLE, i);
        lua_rawseti(lua, AT_SPARE, i - low + 1);
    }
    for (lua_Integer left = low, right = middle, to = low; left < middle; to++) {
        lua_rawgeti(lua, AT_SPARE, left - low + 1);
        if (right < end)
            lua_geti(lua, AT_TABLE, right);
        const bool takes_right = right < end && top_comes_first(lua);
        lua_settop(lua, AT_SPARE + 1 + takes_right);
        lua_seti(lua, AT_TABLE, to);
        lua_settop(lua, AT_SPARE);
        ++*(takes_right ? &right : &left);
    }
}

/* Lua's quicksort picks its pivots by the clock, but only in a table longer than this. */
int steady_sort(lua_State *lua) {
    enum { LONGEST_STEADY = 100 };
    if (!lua_istable(lua, AT_TABLE) || luaL_len(lua, AT_TABLE) <= LONGEST_STEADY)
        return call_original(lua);
    if (!lua_isnoneornil(lua, AT_ORDER))
        luaL_checktype(lua, AT_ORDER, LUA_TFUNCTION);
    const lua_Integer length = luaL_len(lua, AT_TABLE);
    luaL_argcheck(lua, length < INT_MAX, AT_TABLE, "array too big");
    lua_settop(lua, AT_ORDER);
    lua_newtable(lua);
    merge_sort(lua, 1, length + 1);
    return 0;
}
