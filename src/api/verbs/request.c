/* The table of verbs, and reading the values of a request's controls. */
#include "api/verbs/request.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/suggest.h"

#define AS_VERB_INFO(id, name, help) {#name, NULL, help},
const countout_entry verb_table[VERB_COUNT + 1] = {
    VERBS(AS_VERB_INFO){"repl", NULL, "work on a rule at a prompt"}};

Verb verb_named(const char *name) {
    Verb verb = 0;
    while (verb < VERB_COUNT && strcmp(name, verb_table[verb].name) != 0)
        verb++;
    return verb;
}

bool request_refuse(const Request *request, Control control, const char *wanted, Fault *fault) {
    return fault_set(fault, STATUS_WRONG, NOWHERE, "%s takes %s, not `%s`",
                     control_name(&request->context, control), wanted, request->given[control]);
}

bool request_count(const Request *request, Control control, uint64_t most, uint64_t *count,
                   Fault *fault) {
    const char *text = request->given[control];
    if (!text)
        return true;
    char *rest = NULL;
    double value = strtod(text, &rest);
    const bool is_size = control == CONTROL_MAX_MEMORY || control == CONTROL_MAX_LUA_MEMORY;
    const char *const units = "KMGT", *unit = *rest ? strchr(units, toupper((uint8_t)*rest)) : NULL;
    if (unit) {
        value = floor(value * pow(is_size ? 1024 : 1000, (double)(unit - units + 1)));
        rest += is_size && (!strcasecmp(rest + 1, "b") || !strcasecmp(rest + 1, "ib"))
                    ? strlen(rest)
                    : 1;
    }
    if (*rest || !isdigit((uint8_t)*text) || value < 1 || value != floor(value))
        return request_refuse(request, control,
                              is_size ? "a size such as 500M" : "a whole number from 1 up", fault);
    if (value > (double)most)
        return fault_set(fault, STATUS_WRONG, NOWHERE, "%s goes up to %" PRIu64,
                         control_name(&request->context, control), most);
    *count = (uint64_t)value;
    return true;
}

bool request_word(const Request *request, Control control, const char *const *words, int *index,
                  Fault *fault) {
    Suggestion suggestion = {.typed = request->given[control] ? request->given[control] : words[0]};
    for (*index = 0; words[*index]; ++*index)
        if (strcasecmp(words[*index], suggestion.typed) == 0)
            return true;
    SCOPED(Buffer) choices = {0};
    for (size_t i = 0; words[i]; i++) {
        suggest_offer(&suggestion, words[i]);
        buffer_printf(&choices, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    }
    request_refuse(request, control, buffer_string(&choices), fault);
    suggest_help(&suggestion, fault);
    return false;
}
