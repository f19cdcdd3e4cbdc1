/* Running Lua under limits, and turning its errors into faults. */
#include "solve/lua/host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum {
    STEPS_A_HOOK = 1000,
    BYTES_A_STEP = 64,
    /* A call in `return f(x)` takes no stack, so Lua would never find that it goes too deep. Such
       calls are watched once a script has run for a while, and in a long chain they are dear. */
    WATCHED_AFTER_STEPS = 1000000,
    FREE_TAIL_CALLS = 200000,
    STEPS_A_TAIL_CALL = 100,
    /* Comparing strings of this many bytes takes far longer than an instruction should. */
    LONG_STRING = 1024,
    /* No instruction that is counted is this slow, so time adds nothing to an ordinary script. */
    STEPS_A_SECOND = 40000000,
    /* The hook comes often enough that no more than about this is compared between two calls. */
    BYTES_A_HOOK = 1 << 28,
};

static void count_steps(lua_State *lua, lua_Debug *where);

static void note_string(Host *host, size_t size) {
    if (size <= host->longest_string)
        return;
    host->longest_string = size;
    if (size > BYTES_A_HOOK / STEPS_A_HOOK)
        lua_sethook(host->lua, count_steps, lua_gethookmask(host->lua),
                    (int)(BYTES_A_HOOK / size) + 1);
}

/* Making a long string takes no instructions, so its bytes count as steps too. */
static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    Host *host = data;
    const size_t held = block ? old_size : 0;
    if (size == 0) {
        host->bytes -= held;
        mem_free(block);
        return NULL;
    }
    if (size > held && size - held > host->context->limits.lua_bytes - host->bytes)
        return NULL;
    /* For a new object, Lua gives its type in place of the old size. */
    if (!block && old_size == LUA_TSTRING)
        note_string(host, size);
    host->bytes = host->bytes - held + size;
    host->steps += size / BYTES_A_STEP;
    return mem_resize(block, size, 1);
}

/* The source that a function was loaded from: its chunk is named `=` and the file's index. */
static Span span_in_script(const Host *host, const lua_Debug *where, int line) {
    if (line <= 0 || where->source[0] != '=')
        return NOWHERE;
    return source_line(host->scripts->sources.items[strtoul(where->source + 1, NULL, 10)],
                       (uint32_t)line);
}

static Span running_line(lua_State *lua) {
    lua_Debug where;
    for (int level = 0; lua_getstack(lua, level, &where); level++)
        if (lua_getinfo(lua, "Sl", &where) && where.currentline > 0)
            return span_in_script(host_of(lua), &where, where.currentline);
    return NOWHERE;
}

/* Lua has no hook for comparing strings, which is one instruction however long they are. So once a
 * state has made a long string, work is charged by the processor's time where that comes to more.
 */
static uint64_t steps_by_time(Host *host) {
    struct timespec clock;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
    const double now = (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9, before = host->timed_at;
    host->timed_at = now;
    return before > 0 ? (uint64_t)((now - before) * STEPS_A_SECOND) : 0;
}

void host_charge(lua_State *lua, lua_Integer steps) {
    Host *host = host_of(lua);
    const uint64_t most = host->context->limits.lua_steps;
    host->steps += steps > 0 ? (uint64_t)steps : 0;
    if (context_go_on(host->context, host->fault) &&
        (host->steps <= most ||
         fault_limit(host->fault, control_name(host->context, CONTROL_MAX_LUA_STEPS),
                     "this call of Lua has taken more than %" PRIu64 " steps", most)))
        return;
    host->faulted = true;
    lua_pushnil(lua);
    lua_error(lua);
}

static void count_steps(lua_State *lua, lua_Debug *where) {
    Host *host = host_of(lua);
    if (where->event == LUA_HOOKTAILCALL && ++host->tail_calls > FREE_TAIL_CALLS)
        host_charge(lua, STEPS_A_TAIL_CALL);
    if (where->event != LUA_HOOKCOUNT)
        return;
    /* The chain is taken to go on for as long as the function that is running was called so. */
    const bool in_chain =
        host->steps > WATCHED_AFTER_STEPS && lua_getinfo(lua, "t", where) && where->istailcall;
    if (!in_chain)
        host->tail_calls = 0;
    if (in_chain != (lua_gethookmask(lua) != LUA_MASKCOUNT))
        lua_sethook(lua, count_steps, in_chain ? LUA_MASKCOUNT | LUA_MASKCALL : LUA_MASKCOUNT,
                    lua_gethookcount(lua));
    const uint64_t counted = (uint64_t)lua_gethookcount(lua),
                   timed = host->longest_string >= LONG_STRING ? steps_by_time(host) : 0;
    host_charge(lua, (lua_Integer)(timed > counted ? timed : counted));
}

/* Lua begins a message with `chunk:line: `, which a fault says in its own way. */
static const char *strip_place(const Host *host, const char *message, Span *span) {
    char *rest = NULL;
    const unsigned long file = strtoul(message, &rest, 10);
    if (rest == message || *rest != ':' || file >= host->scripts->sources.count)
        return message;
    const unsigned long line = strtoul(rest + 1, &rest, 10);
    if (strncmp(rest, ": ", 2) != 0)
        return message;
    *span = source_line(host->scripts->sources.items[file], (uint32_t)line);
    return rest + 2;
}

static int note_error(lua_State *lua) {
    Host *host = host_of(lua);
    Span span = running_line(lua);
    if (!host->faulted) {
        const char *message =
            lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "an error with no message";
        fault_error(host->fault, "%s", strip_place(host, message, &span));
    }
    host->fault->span = span;
    host->faulted = true;
    return 1;
}

static Span definition_of(const Host *host, int reference) {
    lua_Debug where;
    lua_rawgeti(host->lua, LUA_REGISTRYINDEX, reference);
    lua_getinfo(host->lua, ">S", &where);
    return span_in_script(host, &where, where.linedefined);
}

bool host_protect(Host *host, const Context *context, Fault *fault, lua_CFunction work, void *data,
                  int origin) {
    host->context = context;
    host->fault = fault;
    host->faulted = false;
    host->steps = 0;
    host->timed_at = 0;
    if (!host->lua && (host->lua = lua_newstate(allocate, host)) != NULL) {
        *(Host **)lua_getextraspace(host->lua) = host;
        lua_sethook(host->lua, count_steps, LUA_MASKCOUNT, STEPS_A_HOOK);
    }
    if (host->lua) {
        lua_pushcfunction(host->lua, note_error);
        lua_pushcfunction(host->lua, work);
        lua_pushlightuserdata(host->lua, data);
        const int status = lua_pcall(host->lua, 1, 0, 1);
        lua_settop(host->lua, 0);
        if (status == LUA_OK)
            return true;
    }
    /* Running out of memory is the one error that skips the handler. */
    if (!host->faulted)
        fault_limit(fault, control_name(context, CONTROL_MAX_LUA_MEMORY),
                    "Lua needs more than %" PRIu64 " bytes", context->limits.lua_bytes);
    if (!fault->span.source && origin != LUA_NOREF)
        fault->span = definition_of(host, origin);
    return false;
}

static Guest *clone_host(const Guest *guest) {
    return &host_new(((const Host *)guest)->scripts)->guest;
}

static void destroy_host(Guest *guest) {
    Host *host = (Host *)guest;
    if (host->lua)
        lua_close(host->lua);
    mem_free(host->functions);
    VEC_FREE(host->strategies);
    interner_free(&host->recipes);
    Ratios_release(&host->weights);
    mem_free(host->kept);
    answers_free(&host->answers);
    interner_free(&host->anonymous);
    VEC_FREE(host->learnt);
    VEC_FREE(host->bytes_in_transit);
    int_clear(&host->in_transit);
    int_clear(&host->cell_in_transit);
    interner_free(&guest->texts);
    mem_free(host);
}

Host *host_new(const Scripts *scripts) {
    Host *host = mem_alloc(1, sizeof *host);
    *host =
        (Host){{call_function, make_strategy, clone_host, destroy_host, &strategy_calls}, scripts};
    return host;
}
