/* Answering a strategy's questions about a run.
 *
 * A name's number is its symbol's, or below 0 for the items after `seeing`, the first being -1. */
#include "solve/strategy.h"

static const Symbol *scope_of(const Scene *scene) {
    return scene->site ? scene->site->scope : scene->walker->vm->program->top_scope;
}

static bool shows(const Scene *scene, const Symbol *symbol) {
    return !scene->hidden || symbol->kind == SYMBOL_PARAM;
}

NameKind scene_find(const Scene *scene, const char *name, int64_t *number) {
    for (size_t i = 0; scene->hidden && i < scene->site->seen_count; i++) {
        if (strcmp(scene->site->seen[i].name, name) == 0) {
            *number = -1 - (int64_t)i;
            return scene->site->seen[i].kind == SEEN_INT ? NAME_INT : NAME_LIST;
        }
    }
    const Symbol *symbol = symbol_find(scope_of(scene), name);
    if (!symbol || !shows(scene, symbol))
        return NAME_NONE;
    *number = symbol->number;
    return symbol->value.type == TYPE_LIST ? NAME_LIST : NAME_INT;
}

const char *scene_name(const Scene *scene, size_t index) {
    const size_t seen = scene->hidden ? scene->site->seen_count : 0;
    if (index < seen)
        return scene->site->seen[index].name;
    index -= seen;
    for (const Symbol *symbol = scope_of(scene); symbol; symbol = symbol->outer)
        if (shows(scene, symbol) && index-- == 0)
            return symbol->name;
    return NULL;
}

static Learning give(const Int *known, int64_t *value) {
    if (!int_is_small(*known) && !fmpz_fits_si(known))
        return TOO_LARGE;
    *value = int_is_small(*known) ? *known : fmpz_get_si(known);
    return LEARNT;
}

/* Entry `index`, from 1, of the `count` that follow the first `skipped` of a list. */
static Learning give_entry(const List *list, size_t skipped, size_t count, int64_t index,
                           int64_t *value) {
    if (index < 1 || (uint64_t)index > count)
        return ABSENT;
    Int entry = 0;
    list_get(list, skipped + (size_t)index - 1, &entry);
    const Learning learning = give(&entry, value);
    int_clear(&entry);
    return learning;
}

/* Turns a label into the index of a list that is indexed by label; 0 if nobody has it. */
static int64_t index_of_label(const Scene *scene, int64_t label) {
    Int wide = 0, rank = 0;
    int_set_si(&wide, label);
    const bool known = people_rank(&scene->walker->vm->state.people, &wide, &rank);
    const int64_t index = known ? rank : 0;
    int_clear(&wide);
    int_clear(&rank);
    return index;
}

static Learning learn_of_list(const Scene *scene, const Fact *fact, const List *list,
                              size_t skipped, size_t count, bool by_label, int64_t *value) {
    if (fact->kind == FACT_ENTRY)
        return give_entry(list, skipped, count, by_label ? index_of_label(scene, fact->i) : fact->i,
                          value);
    if (fact->kind == FACT_KEY) {
        Int key = fact->i;
        if (by_label)
            people_label_of_rank(&scene->walker->vm->state.people, (size_t)fact->i - 1, &key);
        const Learning learning = give(&key, value);
        int_clear(&key);
        return learning;
    }
    *value = (int64_t)count;
    return count < COEFF_MAX ? LEARNT : TOO_LARGE;
}

/* Several entries of one list may be seen, so this looks at every item of that name. */
static Learning learn_of_view(const Scene *scene, const Fact *fact, int64_t *value) {
    const Site *site = scene->site;
    const List *view = scene->walker->vm->state.lists[site->view];
    const char *name = site->seen[-1 - fact->name].name;
    size_t at = 0;
    int64_t entries = 0;
    for (const Seen *seen = site->seen; seen < site->seen + site->seen_count; seen++) {
        int64_t head = 0;
        const Learning learning = give_entry(view, at++, 1, 1, &head);
        const bool named = strcmp(seen->name, name) == 0;
        if (named && seen->kind == SEEN_INT) {
            *value = head;
            return learning;
        }
        if (named && seen->kind == SEEN_LIST)
            return learn_of_list(scene, fact, view, at, (size_t)head, seen->by_label, value);
        if (named && fact->kind == FACT_ENTRY && learning == LEARNT && head == fact->i)
            return give_entry(view, at, 1, 1, value);
        if (named && fact->kind == FACT_KEY && ++entries == fact->i)
            return give_entry(view, at - 1, 1, 1, value);
        entries += named && fact->kind == FACT_SIZE;
        at += seen->kind == SEEN_LIST ? (size_t)head : seen->kind == SEEN_ENTRY;
    }
    *value = entries;
    return fact->kind == FACT_SIZE ? LEARNT : ABSENT;
}

static Learning learn_of_symbol(const Scene *scene, const Fact *fact, int64_t *value) {
    const Machine *vm = scene->walker->vm;
    const Symbol *symbol = vm->program->symbols.items[fact->name];
    if (symbol->kind != SYMBOL_PARAM && !scene->allowed->symbols[symbol->number]) {
        scene->wanted->symbols[symbol->number] = true;
        return NOT_ALLOWED;
    }
    if (!scene->site && symbol->after_stop &&
        vm->state.ints[vm->program->stopped_at] < symbol->span.start)
        return ABSENT;
    if (fact->kind == FACT_VALUE)
        return give(&vm->state.ints[symbol->value.at], value);
    const List *list = vm->state.lists[symbol->value.at];
    return learn_of_list(scene, fact, list, 0, list_count(list), symbol->by_label, value);
}

static Learning learn_of_moves(const Scene *scene, const Fact *fact, int64_t *value) {
    const Walker *walker = scene->walker;
    if (!scene->allowed->moves[scene->strategy]) {
        scene->wanted->moves[scene->strategy] = true;
        return NOT_ALLOWED;
    }
    *value = (int64_t)walker->moves.count;
    if (fact->kind == FACT_MOVES)
        return LEARNT;
    if (fact->i < 1 || fact->i > *value)
        return ABSENT;
    const Move *move = &walker->moves.items[fact->i - 1];
    const size_t count = list_count(move->options);
    if (fact->kind == FACT_MOVE || fact->kind == FACT_OPTION)
        return give_entry(move->options, 0, count,
                          fact->kind == FACT_MOVE ? (int64_t)move->index + 1 : fact->name, value);
    *value = fact->kind == FACT_PLAYER ? move->player : (int64_t)count;
    return LEARNT;
}

Learning scene_learn(const Scene *scene, const Fact *fact, int64_t *value) {
    People *people = &scene->walker->vm->state.people;
    *value = 0;
    if (fact->kind >= FACT_MOVES)
        return learn_of_moves(scene, fact, value);
    if (fact->kind >= FACT_VALUE)
        return fact->name < 0 ? learn_of_view(scene, fact, value)
                              : learn_of_symbol(scene, fact, value);
    if (fact->kind == FACT_ALIVE)
        *value = people->alive;
    else if (int_fits_small(fact->i))
        people_survives(people, &fact->i, value);
    return LEARNT;
}
