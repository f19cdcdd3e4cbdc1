/* Finding rule files. */
#define _GNU_SOURCE
#include "api/verbs/catalogue.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/verbs/request.h"
#include "base/file.h"
#include "base/suggest.h"

static const char *joined(Catalogue *catalogue, const char *first, const char *second,
                          const char *third) {
    SCOPED(Buffer) path = {0};
    buffer_printf(&path, "%s%s%s", first, second, third);
    const char *kept = arena_text(&catalogue->arena, path.items, path.count);
    return kept;
}

static void try_folder(Catalogue *catalogue, const char *folder) {
    char found[PATH_MAX];
    if (!catalogue->folder && realpath(folder, found) &&
        path_is_folder(joined(catalogue, found, "/lib", ""))) {
        catalogue->folder = joined(catalogue, found, "/", "");
        catalogue->library = joined(catalogue, found, "/lib/", "");
    }
}

static void try_beside(Catalogue *catalogue, const char *file) {
    static const char *const places[] = {"../share/countout/rules", "../rules", "../../rules",
                                         "../../share/countout/rules"};
    char real[PATH_MAX];
    if (catalogue->folder || !strchr(file, '/') || !realpath(file, real))
        return;
    strrchr(real, '/')[1] = '\0';
    for (size_t i = 0; i < COUNT_OF(places); i++)
        try_folder(catalogue, joined(catalogue, real, places[i], ""));
}

void catalogue_open(Catalogue *catalogue, const char *folder, const Context *context) {
    *catalogue = (Catalogue){context};
    Dl_info home;
    if (folder) {
        try_folder(catalogue, folder);
        return;
    }
    if (dladdr(verb_table, &home))
        try_beside(catalogue, home.dli_fname);
    try_beside(catalogue, "/proc/self/exe");
}

void catalogue_free(Catalogue *catalogue) {
    VEC_FREE(catalogue->rules);
    arena_free(&catalogue->arena);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

bool catalogue_walk(Catalogue *catalogue, const char *folder, PathList *paths, Fault *fault) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0)
        return fault_set(fault, errno == ENOMEM ? STATUS_LIMIT : STATUS_WRONG, NOWHERE,
                         "cannot read %s: %s", folder, strerror(errno));
    PathList folders = {0};
    for (int i = 0; i < count; i++) {
        const char *path = joined(catalogue, folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                                  entries[i]->d_name);
        struct stat status;
        /* A link to a folder is not followed, since it may lead round in a circle. */
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            VEC_PUSH(folders, path);
        else if (path_has_suffix(path, ".rule"))
            VEC_PUSH(*paths, path);
        free(entries[i]);
    }
    free((void *)entries);
    bool ok = true;
    VEC_EACH (const char *const, inner, folders)
        ok = ok && catalogue_walk(catalogue, *inner, paths, fault);
    VEC_FREE(folders);
    return ok;
}

const PathList *catalogue_rules(Catalogue *catalogue) {
    Fault ignored;
    if (catalogue->folder && catalogue->rules.count == 0)
        catalogue_walk(catalogue, catalogue->folder, &catalogue->rules, &ignored);
    return &catalogue->rules;
}

const char *catalogue_name(Catalogue *catalogue, const char *path) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return arena_text(&catalogue->arena, name,
                      strlen(name) - (path_has_suffix(name, ".rule") ? strlen(".rule") : 0));
}

static const char *refuse_name(Catalogue *catalogue, const char *name, Fault *fault) {
    const char *const beside = joined(catalogue, name, ".rule", "");
    Suggestion suggestion = {.typed = catalogue_name(catalogue, name)};
    bool is_installed = false;
    VEC_EACH (const char *const, path, catalogue->rules) {
        suggest_offer(&suggestion, catalogue_name(catalogue, *path));
        is_installed |= strcmp(catalogue_name(catalogue, *path), suggestion.typed) == 0;
    }
    for (Verb verb = 0; verb < VERB_COUNT; verb++)
        suggest_offer(&suggestion, verb_table[verb].name);
    fault_set(fault, STATUS_WRONG, NOWHERE, "there is no file or installed rule called `%s`", name);
    if (path_is_file(beside))
        fault_help(fault, "did you mean `%s`?", beside);
    else if (is_installed)
        fault_help(fault, "it is not in this folder; for the installed rule, write `%s`",
                   suggestion.typed);
    else if (strchr(name, ' ') && !path_has_suffix(name, ".rule"))
        fault_help(fault, "to give the text of a rule, put %s before it",
                   control_name(catalogue->context, CONTROL_EVAL));
    else if (!suggest_help(&suggestion, fault))
        fault_help(fault, "`countout list` names the installed rules, and `countout %s` the verbs",
                   control_name(catalogue->context, CONTROL_HELP));
    return NULL;
}

const char *catalogue_find(Catalogue *catalogue, const char *name, Fault *fault) {
    if (access(name, F_OK) == 0 && !path_is_folder(name))
        return name;
    const char *const nested =
        catalogue->folder ? joined(catalogue, catalogue->folder, name, ".rule") : NULL;
    if (nested && name[0] != '.' && path_is_file(nested))
        return nested;
    if (!strchr(name, '/'))
        VEC_EACH (const char *const, path, *catalogue_rules(catalogue))
            if (strcmp(catalogue_name(catalogue, *path), name) == 0)
                return *path;
    return path_is_folder(name) || strchr(name, '/') ? name : refuse_name(catalogue, name, fault);
}
