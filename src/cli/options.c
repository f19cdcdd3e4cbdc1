/* Reading the command line. */
#include "cli/options.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/suggest.h"

/* What getopt returns for a long flag is this plus its number. */
enum { LONG_FLAG = 256 };

size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || text[length] == '_')
        length++;
    return length;
}

bool is_binding(const char *argument) {
    const char *at = argument + word_length(argument);
    return at > argument && at[strspn(at, " ")] == '=';
}

static bool refuse_flag(int code, const char *argument, Fault *fault) {
    if (code == ':')
        return fault_set(fault, STATUS_WRONG, NOWHERE, "%s needs a value", argument);
    if (optopt >= LONG_FLAG)
        return fault_set(fault, STATUS_WRONG, NOWHERE, "--%s takes no value",
                         flag_table[optopt - LONG_FLAG].name);
    Buffer name = {0};
    if (optopt)
        buffer_printf(&name, "-%c", isprint((uint8_t)optopt) ? optopt : '?');
    else
        buffer_add(&name, argument, strcspn(argument, "="));
    fault_set(fault, STATUS_WRONG, NOWHERE, "there is no flag %s", buffer_string(&name));
    Suggestion suggestion = {.typed = name.items + strspn(name.items, "-")};
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        suggest_offer(&suggestion, flag_table[flag].name);
    if (suggestion.best)
        fault_help(fault, "did you mean --%s?", suggestion.best);
    else
        fault_help(fault, "a param is given as NAME=VALUE, and `countout --help` lists the flags");
    VEC_FREE(name);
    return false;
}

Verb verb_named(const char *name) {
    Verb verb = 0;
    while (verb < VERB_COUNT && strcmp(name, verb_table[verb].name) != 0)
        verb++;
    return verb;
}

static void take_operand(Options *options, const char *argument, bool *has_verb) {
    const bool first = options->operands.count == 0 && options->bindings.count == 0;
    if (first && !*has_verb && verb_named(argument) != VERB_COUNT) {
        options->verb = verb_named(argument);
        *has_verb = true;
        return;
    }
    if (is_binding(argument) && !(path_has_suffix(argument, ".rule") && path_is_file(argument)))
        VEC_PUSH(options->bindings, argument);
    else
        VEC_PUSH(options->operands, argument);
}

static bool take_flag(Options *options, int code, Fault *fault) {
    Flag flag = 0;
    while (code != LONG_FLAG + (int)flag && code != flag_table[flag].letter)
        flag++;
    if (options->given[flag] && flag_table[flag].value)
        return fault_set(fault, STATUS_WRONG, NOWHERE, "--%s is given twice",
                         flag_table[flag].name);
    options->given[flag] = flag_table[flag].value ? optarg : "";
    return true;
}

static bool scan(Options *options, int argc, char **argv, Fault *fault) {
    struct option longs[FLAG_COUNT + 1] = {{0}};
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        longs[flag] = (struct option){flag_table[flag].name, flag_table[flag].value != NULL, NULL,
                                      LONG_FLAG + (int)flag};
    bool has_verb = false;
    opterr = optind = 0;
    /* The leading minus hands over the operands where they stand. */
    for (int code; (code = getopt_long(argc, argv, "-:e:o:h", longs, NULL)) != -1;) {
        if (code == 1)
            take_operand(options, optarg, &has_verb);
        else if (code == '?' || code == ':')
            return refuse_flag(code, argv[optind - 1], fault);
        else if (!take_flag(options, code, fault))
            return false;
    }
    for (; optind < argc; optind++)
        take_operand(options, argv[optind], &has_verb);
    return true;
}

static bool refuse_value(const Options *options, Flag flag, const char *wanted, Fault *fault) {
    return fault_set(fault, STATUS_WRONG, NOWHERE, "--%s takes %s, not `%s`", flag_table[flag].name,
                     wanted, options->given[flag]);
}

bool options_count(const Options *options, Flag flag, uint64_t most, uint64_t *count,
                   Fault *fault) {
    const char *text = options->given[flag];
    if (!text)
        return true;
    char *rest = NULL;
    double value = strtod(text, &rest);
    const bool is_size = strcmp(flag_table[flag].value, "SIZE") == 0;
    const char *const units = "KMGT", *unit = *rest ? strchr(units, toupper((uint8_t)*rest)) : NULL;
    if (unit) {
        value = floor(value * pow(is_size ? 1024 : 1000, (double)(unit - units + 1)));
        rest += is_size && (!strcasecmp(rest + 1, "b") || !strcasecmp(rest + 1, "ib"))
                    ? strlen(rest)
                    : 1;
    }
    if (*rest || !isdigit((uint8_t)*text) || value < 1 || value != floor(value))
        return refuse_value(options, flag,
                            is_size ? "a size such as 500M" : "a whole number from 1 up", fault);
    if (value > (double)most)
        return fault_set(fault, STATUS_WRONG, NOWHERE, "--%s goes up to %" PRIu64,
                         flag_table[flag].name, most);
    *count = (uint64_t)value;
    return true;
}

bool options_word(const Options *options, Flag flag, const char *const *words, int *index,
                  Fault *fault) {
    Suggestion suggestion = {.typed = options->given[flag] ? options->given[flag] : words[0]};
    for (*index = 0; words[*index]; ++*index)
        if (strcasecmp(words[*index], suggestion.typed) == 0)
            return true;
    Buffer choices = {0};
    for (size_t i = 0; words[i]; i++) {
        suggest_offer(&suggestion, words[i]);
        buffer_printf(&choices, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    }
    refuse_value(options, flag, buffer_string(&choices), fault);
    suggest_help(&suggestion, fault);
    VEC_FREE(choices);
    return false;
}

static bool read_timeout(Options *options, Fault *fault) {
    const char *text = options->given[FLAG_TIMEOUT];
    char *rest = NULL;
    options->timeout = text ? strtod(text, &rest) : 0;
    return !text || (!*rest && options->timeout > 0 && options->timeout <= 1e9) ||
           refuse_value(options, FLAG_TIMEOUT, "a number of seconds above 0", fault);
}

static bool read_shard(Options *options, Fault *fault) {
    const char *text = options->given[FLAG_SHARD];
    if (!text)
        return true;
    char *rest = NULL;
    options->shard = strtoull(text, &rest, 10) - 1;
    options->shards = *rest == '/' ? strtoull(rest + 1, &rest, 10) : 0;
    return (!*rest && options->shard < options->shards && options->shards <= UINT32_MAX) ||
           refuse_value(options, FLAG_SHARD, "I/M, with I from 1 to M", fault);
}

static bool read_context(Options *options, Fault *fault) {
    const uint64_t most = UINT64_C(1) << 50;
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t jobs = cores < 1 ? 1 : cores > LIMIT_JOBS ? LIMIT_JOBS : (uint64_t)cores;
    Context *context = &options->context;
    Limits *limits = &context->limits;
    const bool ok = options_count(options, FLAG_JOBS, LIMIT_JOBS, &jobs, fault) &&
                    options_count(options, FLAG_MAX_MEMORY, most, &options->max_memory, fault) &&
                    options_count(options, FLAG_MAX_DIGITS, LIMIT_DIGITS, &limits->digits, fault) &&
                    options_count(options, FLAG_MAX_LIST, most, &limits->list_length, fault) &&
                    options_count(options, FLAG_MAX_STATES, INT32_MAX, &limits->states, fault) &&
                    options_count(options, FLAG_MAX_LUA_STEPS, most, &limits->lua_steps, fault) &&
                    options_count(options, FLAG_MAX_LUA_MEMORY, most, &limits->lua_bytes, fault);
    context->jobs = (unsigned)jobs;
    context->shortcuts = !options->given[FLAG_NO_SHORTCUTS];
    return ok;
}

bool options_parse(Options *options, const Options *outer, int argc, char **argv, Fault *fault) {
    *options = (Options){argc > 0 ? argv[0] : "countout", .context = DEFAULT_CONTEXT};
    if (!scan(options, argc, argv, fault))
        return false;
    for (Flag flag = 0; flag < FLAG_COUNT; flag++)
        if (options->given[flag] && !(flag_table[flag].verbs >> options->verb & 1))
            return fault_set(fault, STATUS_WRONG, NOWHERE, "`%s` takes no --%s",
                             verb_table[options->verb].name, flag_table[flag].name);
    for (Flag flag = 0; outer && flag < FLAG_COUNT; flag++)
        if (!options->given[flag] && flag_table[flag].verbs == ALL_VERBS && flag != FLAG_EVAL)
            options->given[flag] = outer->given[flag];
    return read_context(options, fault) && read_timeout(options, fault) &&
           read_shard(options, fault);
}

void options_free(Options *options) {
    VEC_FREE(options->operands);
    VEC_FREE(options->bindings);
}
