/* One Lua state and its keeper: what the files of this folder share. */
#ifndef SOLVE_LUA_HOST_H
#define SOLVE_LUA_HOST_H

#include <lauxlib.h>
#include <lua.h>

#include "solve/lua/answers.h"
#include "solve/lua/scripts.h"

/* What a strategy's `keeps` said of a move. */
typedef struct {
    Small move, least, most;
    uint32_t strategy; /* plus 1 */
    bool kept;
} Kept;

enum { KEPT_SLOTS = 1 << 14 };

/* A strategy that this state holds. Its functions are references in the registry. */
typedef struct {
    StrategyInfo info;
    int decides, keeps; /* its `prefer` or its `play`; its `keeps` */
} Strategy;

typedef struct {
    Guest guest; /* first, so that a guest is its host */
    const Scripts *scripts;
    lua_State *lua;           /* opened when first needed */
    int *functions;           /* references in the registry to the library's */
    VEC(Strategy) strategies; /* the library's, and then those that functions have made */
    Interner recipes;         /* of the latter */
    uint32_t strategy;        /* the one that is being asked */
    Ratios weights;           /* that it has given its options */

    /* While Lua runs: */
    const Context *context;
    Fault *fault;
    bool faulted; /* the fault is filled in already, and Lua is only unwinding */
    uint64_t steps, bytes;
    uint64_t tail_calls;   /* one after another, since they were first watched */
    size_t longest_string; /* that this state has ever made, in bytes */
    double timed_at;       /* the thread's time at the last charge for time, or 0 */
    const StrategyView *view;
    /* An error does not return to release anything, so values on their way in or out lie here. */
    Buffer bytes_in_transit;
    Int in_transit, cell_in_transit;

    Kept *kept; /* KEPT_SLOTS of them, overwritten on a clash; or NULL */
    Answers answers;
    Interner
        anonymous; /* the calls that are known to treat the players alike, by what they learnt */
    uint64_t anonymity_work; /* that finding those has taken */
    Consultation learnt;     /* by the strategy that is running */
} Host;

HOT Host *host_of(lua_State *lua) {
    return *(Host **)lua_getextraspace(lua);
}

/* host.c */
Host *host_new(const Scripts *scripts);
/* Runs `work`, whose one argument is `data`, under the limits. `origin` is a reference
 * to the function that takes the blame for a fault with no better place, or LUA_NOREF. */
bool host_protect(Host *host, const Context *context, Fault *fault, lua_CFunction work, void *data,
                  int origin);
/* Counts work that a C function does for a script. */
void host_charge(lua_State *lua, lua_Integer steps);

/* load.c: opens the state and runs the files, unless that is done. With a library, fills it in. */
bool host_open(Host *host, const Context *context, Fault *fault, Scripts *listing);

/* Adds the table on top of the stack to the host's strategies, if it is one. */
bool host_add_strategy(lua_State *lua, const char *name);

/* sandbox.c: pushes a table of all that a script may reach. */
void sandbox_push_names(lua_State *lua);

/* order.c: `pairs` and `next`, in an order that is the same in every run. */
int ordered_pairs(lua_State *lua);
int ordered_next(lua_State *lua);

/* steady.c: `tostring`, `string.format` and `table.sort`, the same in every run. */
int steady_tostring(lua_State *lua);
int steady_format(lua_State *lua);
int steady_sort(lua_State *lua);

/* proxy.c */
void proxies_open(lua_State *lua);
/* Pushes what the host's view says of a fact, and returns 1. */
int push_fact(lua_State *lua, Fact fact);
void push_value(lua_State *lua, const Int *value, Type type);
/* Pushes the `game` or `view` that reads the host's view. */
void proxy_push_view(lua_State *lua);

/* calls.c */
bool call_function(Guest *guest, const Call *call, const State *state, const Context *context,
                   Int *result, Fault *fault);
Type try_function(void *guest, size_t function, const Type *arguments, size_t count,
                  const Context *context);
bool make_strategy(Guest *guest, const Int *recipe, const Context *context, StrategyInfo *info,
                   Fault *fault);
/* Sets the host's `strategy`, having made it if need be. */
bool host_select(Host *host, const Int *word, const Context *context, Fault *fault);
void push_list(lua_State *lua, const List *list, Type entry);
/* These raise an error for a value that the function of this name may not return. */
int64_t check_result(lua_State *lua, int index, const char *name);
/* Leaves the value on top of the stack in the host's `in_transit`. */
void take_result(lua_State *lua, bool is_text, const char *name);

/* strategies.c */
/* Calls a strategy's `prefer`, and leaves what it read in the host's `learnt`. */
bool consult_prefer(Host *host, const StrategyView *view, Wants *wants);
extern const StrategyCalls strategy_calls;

/* anonymity.c. These judge the call that has just been made, and may make others. If it may tell
 * apart the players whom the view takes as alike, they note that in the view's `wanted` and return
 * false. */
bool prefer_is_anonymous(Host *host, const StrategyView *view, const Wants *wants);
bool play_is_anonymous(const Host *host, const StrategyView *view);

#endif
