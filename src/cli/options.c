/* Reading the command line. */
#include "cli/options.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/terminal.h"

/* What getopt returns for a long flag is this plus its number. */
enum { LONG_FLAG = 256 };

const countout_entry *entry_named(const countout_entry *entries, const char *name) {
    while (entries->name && strcmp(entries->name, name) != 0)
        entries++;
    return entries->name ? entries : NULL;
}

const char **options_at(const Options *options, const char *control) {
    return (const char **)&options
        ->given[entry_named(countout_controls(), control) - countout_controls()];
}

char flag_letter(const char *control) {
    return (char)(!strcmp(control, "eval") || !strcmp(control, "output") || !strcmp(control, "help")
                      ? control[0]
                      : 0);
}

bool is_binding(const char *argument) {
    /* Several names in brackets take the entries of each list of a family. */
    const char *at =
        argument + (*argument == '(' && strchr(argument, ')') ? strcspn(argument, ")") + 1
                                                              : word_length(argument));
    /* A seat in brackets follows `player`. */
    for (int depth = 0; *at && (depth > 0 || *at == '['); at++)
        depth += (*at == '[') - (*at == ']');
    return *argument != '[' && at > argument && at[strspn(at, " ")] == '=';
}

static bool refuse_flag(int code, const char *argument) {
    if (code == ':')
        return complain(NULL, "%s needs a value", argument);
    if (optopt >= LONG_FLAG)
        return complain(NULL, "--%s takes no value", countout_controls()[optopt - LONG_FLAG].name);
    char *name = optopt ? text_format("-%c", isprint((uint8_t)optopt) ? optopt : '?')
                        : text_format("%.*s", (int)strcspn(argument, "="), argument);
    const char *nearest = countout_nearest(countout_controls(), name + strspn(name, "-"));
    char *help =
        nearest
            ? text_format("did you mean --%s?", nearest)
            : text_format("a param is given as NAME=VALUE, and `countout --help` lists the flags");
    complain(help, "there is no flag %s", name);
    free(name);
    free(help);
    return false;
}

static bool is_rule_file(const char *path) {
    struct stat file;
    return strrchr(path, '.') && strcmp(strrchr(path, '.'), ".rule") == 0 &&
           stat(path, &file) == 0 && !S_ISDIR(file.st_mode);
}

static void take_operand(Options *options, const char *argument) {
    const bool first = !options->verb && options->operands.count + options->bindings.count == 0;
    if (first && entry_named(countout_verbs(), argument))
        options->verb = argument;
    else
        texts_add(is_binding(argument) && !is_rule_file(argument) ? &options->bindings
                                                                  : &options->operands,
                  argument);
}

static bool take_flag(Options *options, int code) {
    const countout_entry *controls = countout_controls();
    int flag = 0;
    while (code != LONG_FLAG + flag && code != flag_letter(controls[flag].name))
        flag++;
    if (options->given[flag] && controls[flag].value)
        return complain(NULL, "--%s is given twice", controls[flag].name);
    options->given[flag] = controls[flag].value ? optarg : "";
    return true;
}

static bool scan(Options *options, int argc, char **argv) {
    const countout_entry *controls = countout_controls();
    struct option longs[MOST_CONTROLS] = {{0}};
    for (int flag = 0; controls[flag].name; flag++) {
        assert(flag + 1 < MOST_CONTROLS);
        longs[flag] = (struct option){controls[flag].name, controls[flag].value != NULL, NULL,
                                      LONG_FLAG + flag};
    }
    opterr = optind = 0;
    /* The leading minus hands over the operands where they stand. */
    for (int code; (code = getopt_long(argc, argv, "-:e:o:h", longs, NULL)) != -1;) {
        if (code == 1)
            take_operand(options, optarg);
        else if (code == '?' || code == ':')
            return refuse_flag(code, argv[optind - 1]);
        else if (!take_flag(options, code))
            return false;
    }
    for (; optind < argc; optind++)
        take_operand(options, argv[optind]);
    return true;
}

countout *options_handle(const Options *options) {
    countout *handle = countout_new();
    countout_spell_controls(handle, "--", '-');
    for (size_t flag = 0; flag < MOST_CONTROLS; flag++)
        if (options->given[flag])
            countout_set(handle, countout_controls()[flag].name, options->given[flag]);
    for (size_t i = 0; i < options->bindings.count; i++)
        countout_bind(handle, options->bindings.items[i]);
    countout_name_text(handle, options->text_path);
    return handle;
}

bool options_parse(Options *options, const Options *outer, int argc, char **argv) {
    *options = (Options){0};
    if (!scan(options, argc, argv))
        return false;
    options->verb = options->verb ? options->verb : "run";
    for (size_t flag = 0; countout_controls()[flag].name; flag++) {
        const char *name = countout_controls()[flag].name;
        if (options->given[flag] && !countout_verb_takes(options->verb, name))
            return complain(NULL, "`%s` takes no --%s", options->verb, name);
        if (outer && !options->given[flag] && countout_verb_takes(NULL, name) &&
            strcmp(name, "eval") != 0)
            options->given[flag] = outer->given[flag];
    }
    countout *handle = options_handle(options);
    const bool ok =
        countout_get_limits(handle, options->verb, &(countout_limits){0}) == COUNTOUT_DONE ||
        complain_of(handle);
    countout_free(handle);
    return ok;
}

void options_free(Options *options) {
    texts_free(&options->operands);
    texts_free(&options->bindings);
}
