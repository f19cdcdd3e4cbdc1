/* The search for plays that fail. */
#include "solve/graph/faults.h"

static const Demand only_faults = {{NO_ENTRY, NO_ENTRY}, PART_WHO, .faults = true};

static bool is_among(Register wanted, const Register *registers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (registers[i] == wanted)
            return true;
    return false;
}

/* A list by label has an entry for everybody, and who they are is in every key. */
static bool is_by_label(const Site *site, Register list) {
    for (const Symbol *symbol = site->scope; symbol; symbol = symbol->outer)
        if (symbol->by_label && symbol->value.at == list)
            return true;
    return false;
}

static bool covers(const Site *site, const SiteKey *key, const SiteKey *needed) {
    bool all = !(needed->live.parts & ~key->live.parts);
    VEC_EACH (const Register, at, needed->live.ints)
        all &= is_among(*at, key->live.ints.items, key->live.ints.count);
    VEC_EACH (const Register, at, needed->live.lists)
        all &= is_among(*at, key->live.lists.items, key->live.lists.count);
    VEC_EACH (const Register, at, needed->personal)
        all &= is_among(*at, key->personal.items, key->personal.count);
    VEC_EACH (const Register, at, needed->live.sizes)
        all &=
            is_among(*at, key->live.lists.items, key->live.lists.count) || is_by_label(site, *at);
    return all;
}

bool keys_may_hide_faults(const Program *program, const Demand *demand) {
    Keying keys, needed;
    keying_init(&keys, program, demand);
    keying_init(&needed, program, &only_faults);
    bool hides = false;
    for (size_t i = 0; i < program->rule.sites.count; i++)
        hides |= !covers(&program->rule.sites.items[i], &keys.sites[i], &needed.sites[i]);
    keying_free(&keys);
    keying_free(&needed);
    return hides;
}

/* Where play can go on without end, the states that differ in these keys may be endless though the
 * others are not. The search then stops at the limit, having seen the shortest plays. */
bool graph_find_faults(Machine *vm, const Exploration *plays) {
    const Context *context = vm->context;
    Context held = *context;
    if (vm->program->rule.may_revisit && held.limits.states > LIMIT_SEARCH_FOR_FAULTS)
        held.limits.states = LIMIT_SEARCH_FOR_FAULTS;
    held.used = NULL;
    vm->context = &held;
    Keying keying;
    Graph graph;
    keying_init(&keying, vm->program, &only_faults);
    const bool ok =
        graph_explore(&graph,
                      &(Exploration){&keying, plays->guide, .symmetric = plays->symmetric,
                                     .moves_counted = plays->moves_counted,
                                     .shallowest = plays->shallowest, .data = plays->data,
                                     .arrive = plays->arrive},
                      vm) ||
        (vm->program->rule.may_revisit && graph.paths.nodes.count >= held.limits.states);
    graph_free(&graph);
    keying_free(&keying);
    vm->context = context;
    return ok;
}
