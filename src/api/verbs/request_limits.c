/* Reading the limits of a request from its controls. */
#include "api/verbs/request.h"

#include <stdlib.h>

#include "base/file.h"

static bool read_timeout(Request *request, Fault *fault) {
    enum { PROOF_SECONDS = 60 };
    const char *text = request->given[CONTROL_TIMEOUT];
    char *rest = NULL;
    request->timeout = text ? strtod(text, &rest) : request->verb == VERB_PROVE ? PROOF_SECONDS : 0;
    return !text || (!*rest && request->timeout > 0 && request->timeout <= 1e9) ||
           request_refuse(request, CONTROL_TIMEOUT, "a number of seconds above 0", fault);
}

static bool read_shard(Request *request, Fault *fault) {
    const char *text = request->given[CONTROL_SHARD];
    request->shard = request->shards = 0;
    if (!text)
        return true;
    char *rest = NULL;
    request->shard = strtoull(text, &rest, 10) - 1;
    request->shards = *rest == '/' ? strtoull(rest + 1, &rest, 10) : 0;
    return (!*rest && request->shard < request->shards && request->shards <= UINT32_MAX) ||
           request_refuse(request, CONTROL_SHARD, "I/M, with I from 1 to M", fault);
}

/* More than any machine has, and little enough for a double to hold exactly. */
#define MOST (UINT64_C(1) << 50)

static bool read_limits(Request *request, Fault *fault) {
    Limits *limits = &request->context.limits;
    *limits = (Limits)DEFAULT_LIMITS;
    return request_count(request, CONTROL_MAX_DIGITS, LIMIT_DIGITS, &limits->digits, fault) &&
           request_count(request, CONTROL_MAX_LIST, MOST, &limits->list_length, fault) &&
           request_count(request, CONTROL_MAX_DEPTH, MOST, &limits->call_depth, fault) &&
           request_count(request, CONTROL_MAX_FAMILY, MOST, &limits->family_size, fault) &&
           request_count(request, CONTROL_MAX_PEOPLE, LIMIT_DENSE_PEOPLE, &limits->moving, fault) &&
           request_count(request, CONTROL_MAX_STATES, INT32_MAX, &limits->states, fault) &&
           request_count(request, CONTROL_MAX_LUA_STEPS, MOST, &limits->lua_steps, fault) &&
           request_count(request, CONTROL_MAX_LUA_MEMORY, MOST, &limits->lua_bytes, fault);
}

static bool read_resources(Request *request, Allowance allowance, Fault *fault) {
    uint64_t jobs = allowance.cores < LIMIT_JOBS ? allowance.cores : LIMIT_JOBS;
    request->max_memory = allowance.memory / 100 * DEFAULT_MEMORY_PERCENT;
    request->memory_is_capped = allowance.memory_is_capped;
    const bool ok = request_count(request, CONTROL_JOBS, LIMIT_JOBS, &jobs, fault) &&
                    request_count(request, CONTROL_MAX_MEMORY, MOST, &request->max_memory, fault);
    const uint64_t affordable = 1 + request->max_memory / MEMORY_A_THREAD;
    request->context.jobs = (unsigned)(jobs < affordable ? jobs : affordable);
    return ok;
}

static bool outputs_differ(const Request *request, Fault *fault) {
    const char *output = request->given[CONTROL_OUTPUT],
               *certificate = request->given[CONTROL_CERTIFICATE];
    return !output || !certificate || strcmp(output, "-") == 0 ||
           !paths_would_be_one_file(output, certificate) ||
           fault_set(fault, STATUS_WRONG, NOWHERE,
                     "%s cannot hold both the output and the certificate", output);
}

bool request_settle(Request *request, Allowance allowance, Fault *fault) {
    request->context.shortcuts = !request->given[CONTROL_NO_SHORTCUTS];
    return read_resources(request, allowance, fault) && read_limits(request, fault) &&
           read_timeout(request, fault) && read_shard(request, fault) &&
           outputs_differ(request, fault);
}

void request_blame_memory(const Request *request, Fault *fault) {
    const char *control = control_name(&request->context, CONTROL_MAX_MEMORY);
    const double megabytes = (double)request->max_memory / (1 << 20);
    fault_set(fault, STATUS_LIMIT, NOWHERE, "out of memory");
    if (request->given[CONTROL_MAX_MEMORY])
        fault_note(fault, "the limit is %.0f MB, as %s says", megabytes, control);
    else
        fault_note(fault, "the limit is %.0f MB, a share of the %s", megabytes,
                   request->memory_is_capped ? "container's cap" : "machine's");
    fault_help(fault, "if there is more, raise the limit with %s", control);
}
