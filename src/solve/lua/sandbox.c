/* All that a script can reach. What is not listed here does not exist for it.
 *
 * The instruction hook never fires inside a C function, so each one that can loop for long is
 * charged for its work before it starts. There is no `pcall` to swallow a limit's error, no
 * metatable to run code behind the hook's back, and no pattern to backtrack. */
#include "solve/lua/host.h"

#include <lualib.h>

typedef lua_Integer Cost(lua_State *lua);

typedef struct {
    const char *name;
    Cost *cost; /* in steps, from the arguments; NULL if it is small */
    lua_CFunction
        stand_in; /* takes the place of the library's own, which is its upvalue; or NULL */
} Allowed;

static lua_Integer distance(lua_Integer from, lua_Integer to) {
    const lua_Unsigned gap = (lua_Unsigned)to - (lua_Unsigned)from;
    return to < from ? 0 : gap > LUA_MAXINTEGER ? LUA_MAXINTEGER : (lua_Integer)gap;
}

/* A table's length need not be the number of its entries: a few well-placed keys make it huge. */
static lua_Integer cost_of_length(lua_State *lua) {
    return lua_isnoneornil(lua, 1) || lua_isnumber(lua, 1) ? 0 : luaL_len(lua, 1);
}

static lua_Integer cost_of_insert(lua_State *lua) {
    return lua_gettop(lua) < 3 ? 0 : distance(luaL_checkinteger(lua, 2), cost_of_length(lua)) / 4;
}

static lua_Integer cost_of_remove(lua_State *lua) {
    return lua_gettop(lua) < 2
               ? 0
               : distance(luaL_optinteger(lua, 2, LUA_MAXINTEGER), cost_of_length(lua)) / 4;
}

static lua_Integer cost_of_move(lua_State *lua) {
    return distance(luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
}

static lua_Integer cost_of_unpack(lua_State *lua) {
    return distance(luaL_optinteger(lua, 2, 1), luaL_optinteger(lua, 3, cost_of_length(lua)));
}

static lua_Integer cost_of_repeat(lua_State *lua) {
    return luaL_checkinteger(lua, 2);
}

/* The library's own function is the first upvalue, and its entry here the second. */
static int call_charged(lua_State *lua) {
    const Allowed *allowed = lua_touserdata(lua, lua_upvalueindex(2));
    host_charge(lua, allowed->cost(lua));
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* Opens a library, and copies what is allowed of it into the table on top of the stack. */
static void copy_allowed(lua_State *lua, lua_CFunction open, const Allowed *allowed) {
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    for (; allowed->name; allowed++) {
        lua_getfield(lua, -1, allowed->name);
        if (allowed->stand_in) {
            lua_pushcclosure(lua, allowed->stand_in, 1);
        } else if (allowed->cost) {
            lua_pushlightuserdata(lua, (void *)allowed);
            lua_pushcclosure(lua, call_charged, 2);
        }
        lua_setfield(lua, -3, allowed->name);
    }
    lua_pop(lua, 1);
}

static void add_library(lua_State *lua, const char *name, lua_CFunction open,
                        const Allowed *allowed) {
    lua_newtable(lua);
    copy_allowed(lua, open, allowed);
    lua_setfield(lua, -2, name);
}

void sandbox_push_names(lua_State *lua) {
    static const Allowed base[] = {
        {"assert"}, {"error"}, {"ipairs"}, {"select"}, {"tonumber", cost_of_length},
        {"type"},   {NULL}};
    static const Allowed maths[] = {
        {"abs"}, {"ceil"}, {"cos"},        {"exp"},       {"floor"},      {"fmod"}, {"huge"},
        {"log"}, {"max"},  {"maxinteger"}, {"min"},       {"mininteger"}, {"modf"}, {"pi"},
        {"sin"}, {"sqrt"}, {"tan"},        {"tointeger"}, {"type"},       {"ult"},  {NULL}};
    static const Allowed strings[] = {{"byte"},    {"char"},  {"format", NULL, steady_format},
                                      {"len"},     {"lower"}, {"rep", cost_of_repeat},
                                      {"reverse"}, {"sub"},   {"upper"},
                                      {NULL}};
    static const Allowed tables[] = {{"concat", cost_of_length}, {"insert", cost_of_insert},
                                     {"move", cost_of_move},     {"pack"},
                                     {"remove", cost_of_remove}, {"sort", NULL, steady_sort},
                                     {"unpack", cost_of_unpack}, {NULL}};
    static const luaL_Reg own[] = {
        {"next", ordered_next}, {"pairs", ordered_pairs}, {"tostring", steady_tostring}, {NULL}};
    lua_newtable(lua);
    copy_allowed(lua, luaopen_base, base);
    luaL_setfuncs(lua, own, 0);
    add_library(lua, "math", luaopen_math, maths);
    add_library(lua, "table", luaopen_table, tables);
    add_library(lua, "string", luaopen_string, strings);

    /* Any string leads to the string library through its metatable. */
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_getfield(lua, -3, "string");
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 2);
}
