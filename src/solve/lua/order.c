/* Going through a table in a fixed order: booleans, then numbers, then strings, each rising. Lua's
 * own order changes from run to run, and an answer must not. */
#include "solve/lua/host.h"

#include <stdlib.h>

typedef struct {
    int type;
    bool is_integer;
    lua_Integer integer;
    lua_Number number;
    const char *text; /* kept alive by the table */
    size_t length;
} Key;

static Key key_at(lua_State *lua, int index) {
    Key key = {lua_type(lua, index), lua_isinteger(lua, index), lua_toboolean(lua, index)};
    if (key.type == LUA_TSTRING) {
        key.text = lua_tolstring(lua, index, &key.length);
    } else if (key.type == LUA_TNUMBER) {
        key.integer = lua_tointeger(lua, index);
        key.number = lua_tonumber(lua, index);
    } else if (key.type != LUA_TBOOLEAN) {
        luaL_error(lua, "keys of type %s have no order to go through them in",
                   lua_typename(lua, key.type));
    }
    return key;
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->type != b->type)
        return a->type - b->type;
    if (a->type == LUA_TSTRING) {
        const int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return order ? order : (a->length > b->length) - (a->length < b->length);
    }
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->integer > b->integer) - (a->integer < b->integer);
}

static void push_key(lua_State *lua, const Key *key) {
    if (key->type == LUA_TSTRING)
        lua_pushlstring(lua, key->text, key->length);
    else if (key->type == LUA_TBOOLEAN)
        lua_pushboolean(lua, (int)key->integer);
    else if (key->is_integer)
        lua_pushinteger(lua, key->integer);
    else
        lua_pushnumber(lua, key->number);
}

/* The upvalues are the sorted keys, and how many have been given. */
static int give_next_pair(lua_State *lua) {
    for (lua_Integer at = lua_tointeger(lua, lua_upvalueindex(2)) + 1;
         lua_rawgeti(lua, lua_upvalueindex(1), at) != LUA_TNIL; at++) {
        lua_pushinteger(lua, at);
        lua_replace(lua, lua_upvalueindex(2));
        lua_pushvalue(lua, -1);
        if (lua_gettable(lua, 1) != LUA_TNIL)
            return 2;
        lua_pop(lua, 2);
    }
    return 1;
}

static void push_sorted_keys(lua_State *lua) {
    enum { STEPS_A_KEY = 20 };
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
        count++;
    host_charge(lua, (lua_Integer)count * STEPS_A_KEY);
    Key *keys = lua_newuserdatauv(lua, count * sizeof *keys, 0), *next = keys;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
        *next++ = key_at(lua, -2);
    qsort(keys, count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_key(lua, &keys[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

int ordered_pairs(lua_State *lua) {
    lua_settop(lua, 1);
    /* What a strategy is shown lists its own keys. */
    if (!luaL_callmeta(lua, 1, "__keys")) {
        luaL_checktype(lua, 1, LUA_TTABLE);
        push_sorted_keys(lua);
    }
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, give_next_pair, 2);
    lua_pushvalue(lua, 1);
    return 2;
}

int ordered_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const Key after = lua_isnoneornil(lua, 2) ? (Key){LUA_TNIL} : key_at(lua, 2);
    Key least = {LUA_TNIL};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        const Key key = key_at(lua, -2);
        host_charge(lua, 2);
        if (compare_keys(&key, &after) > 0 &&
            (least.type == LUA_TNIL || compare_keys(&key, &least) < 0))
            least = key;
    }
    if (least.type == LUA_TNIL) {
        lua_pushnil(lua);
        return 1;
    }
    push_key(lua, &least);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
}
