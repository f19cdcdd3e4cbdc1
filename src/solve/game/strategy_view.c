/* Answering a strategy's questions about a run.
 *
 * A name's number is its symbol's, or below 0 for the items after `seeing`, the first being -1. */
#include "solve/game/strategy.h"

#include "value/text.h"

int64_t view_number_text(const StrategyView *view, const char *text) {
    Interner *texts = &view->walker->vm->guest->texts;
    const size_t known = texts->starts.count;
    const uint32_t number = interner_add(texts, text, strlen(text));
    if (number == known)
        interner_attach(texts, text, strlen(text) + 1);
    return number;
}

const char *view_text(const StrategyView *view, int64_t number) {
    return interner_payload(&view->walker->vm->guest->texts, (uint32_t)number);
}

static const Symbol *scope_of(const StrategyView *view) {
    return view->site ? view->site->scope : view->walker->vm->program->rule.top_scope;
}

static bool shows(const StrategyView *view, const Symbol *symbol) {
    return !view->hidden || symbol->kind == SYMBOL_PARAM;
}

NameKind view_find(const StrategyView *view, const char *name, int64_t *number) {
    for (size_t i = 0; view->hidden && i < view->site->seen_count; i++) {
        if (strcmp(view->site->seen[i].name, name) == 0) {
            *number = -1 - (int64_t)i;
            return view->site->seen[i].kind == SEEN_INT ? NAME_INT : NAME_LIST;
        }
    }
    const Symbol *symbol = symbol_find(scope_of(view), name);
    if (!symbol || !shows(view, symbol))
        return NAME_NONE;
    *number = symbol->number;
    return type_is_list(symbol->value.type) ? NAME_LIST : NAME_INT;
}

const char *view_name(const StrategyView *view, size_t index) {
    const size_t seen = view->hidden ? view->site->seen_count : 0;
    if (index < seen)
        return view->site->seen[index].name;
    index -= seen;
    for (const Symbol *symbol = scope_of(view); symbol; symbol = symbol->outer)
        if (shows(view, symbol) && index-- == 0)
            return symbol->name;
    return NULL;
}

/* A packed value is kept among the texts, as a character for its type and then its digits. */
Type view_unpack(const StrategyView *view, int64_t number, Int *value) {
    const char *text = view_text(view, number);
    fmpz_set_str(value, text + 1, 10);
    return (Type)text[0];
}

static Learning give(const StrategyView *view, const Int *known, Type type, int64_t *value) {
    if (type != TYPE_TEXT && type != TYPE_RATIO && !type_has_rows(type))
        return int_get_wide(known, value) ? LEARNT : TOO_LARGE;
    SCOPED(Buffer) bytes = {0};
    buffer_repeat(&bytes, (char)type, type != TYPE_TEXT);
    (type == TYPE_TEXT ? text_write : int_write)(&bytes, known);
    *value = view_number_text(view, buffer_string(&bytes));
    return type == TYPE_TEXT ? LEARNT_TEXT : LEARNT_PACKED;
}

/* The `count` entries that follow the first `skipped` of a list. */
typedef struct {
    const List *list;
    size_t skipped, count;
    Type type;
    bool by_label;
} Entries;

/* The index is counted from 1. */
static Learning give_entry(const StrategyView *view, Entries entries, int64_t index,
                           int64_t *value) {
    if (index < 1 || (uint64_t)index > entries.count)
        return ABSENT;
    SCOPED(Int) entry = 0;
    list_get(entries.list, entries.skipped + (size_t)index - 1, &entry);
    return give(view, &entry, entries.type, value);
}

static bool has_names(const StrategyView *view) {
    return program_has_names(view->walker->vm->program);
}

/* Returns whether the fact's label is of the kind that the people have. */
static bool label_of_fact(const StrategyView *view, const Fact *fact, Int *label) {
    if (fact->of_text)
        text_set(label, view_text(view, fact->i), strlen(view_text(view, fact->i)));
    else
        int_set_si(label, fact->i);
    return fact->of_text == has_names(view);
}

/* The entry of a list that a fact names, from 1; or 0 if there is none. */
static int64_t index_of_fact(const StrategyView *view, const Fact *fact, bool by_label) {
    if (!by_label)
        return fact->of_text ? 0 : fact->i;
    SCOPED(Int) label = 0, found = 0;
    const bool known = label_of_fact(view, fact, &label) &&
                       people_index_of(&view->walker->vm->state.people, &label, &found);
    const int64_t index = known ? found + 1 : 0;
    return index;
}

static Learning learn_of_list(const StrategyView *view, const Fact *fact, Entries entries,
                              int64_t *value) {
    if (fact->kind == FACT_ENTRY)
        return give_entry(view, entries, index_of_fact(view, fact, entries.by_label), value);
    if (fact->kind == FACT_KEY) {
        People *people = &view->walker->vm->state.people;
        SCOPED(Int) key = (Small)fact->i;
        if (entries.by_label)
            people_label_of_index(people, people_index_of_rank(people, (size_t)fact->i - 1), &key);
        return give(view, &key, label_type(entries.by_label && has_names(view)), value);
    }
    *value = (int64_t)entries.count;
    return entries.count < COEFF_MAX ? LEARNT : TOO_LARGE;
}

/* Several entries of one list may be seen, so this looks at every item of that name. */
static Learning learn_of_view(const StrategyView *view, const Fact *fact, int64_t *value) {
    const Site *site = view->site;
    const List *values = view->walker->vm->state.lists[site->view];
    const char *name = site->seen[-1 - fact->name].name;
    size_t at = 0;
    int64_t entries = 0;
    for (const Seen *seen = site->seen; seen < site->seen + site->seen_count; seen++) {
        const Type head_type =
            seen->kind == SEEN_INT
                ? seen->type
                : label_type(seen->kind == SEEN_ENTRY && seen->by_label && has_names(view));
        int64_t head = 0;
        const Learning learning = give_entry(view, (Entries){values, at++, 1, head_type}, 1, &head);
        const bool named = strcmp(seen->name, name) == 0;
        if (named && seen->kind == SEEN_LIST)
            return learn_of_list(
                view, fact, (Entries){values, at, (size_t)head, seen->type, seen->by_label}, value);
        if (named && (seen->kind == SEEN_INT || (fact->kind == FACT_KEY && ++entries == fact->i))) {
            *value = head;
            return learning;
        }
        if (named && fact->kind == FACT_ENTRY &&
            learning == (fact->of_text ? LEARNT_TEXT : LEARNT) && head == fact->i)
            return give_entry(view, (Entries){values, at, 1, seen->type}, 1, value);
        entries += named && fact->kind == FACT_SIZE;
        at += seen->kind == SEEN_LIST ? (size_t)head : seen->kind == SEEN_ENTRY;
    }
    *value = entries;
    return fact->kind == FACT_SIZE ? LEARNT : ABSENT;
}

static Learning learn_of_symbol(const StrategyView *view, const Fact *fact, int64_t *value) {
    const Machine *vm = view->walker->vm;
    const Symbol *symbol = vm->program->symbols.items[fact->name];
    if (symbol->kind != SYMBOL_PARAM && !view->allowed->symbols[symbol->number]) {
        view->wanted->symbols[symbol->number] = true;
        return NOT_ALLOWED;
    }
    if (!view->site && symbol->after_stop &&
        vm->state.ints[vm->program->rule.stopped_at] < (Small)symbol->span.start)
        return ABSENT;
    const Type type = type_of_entry(symbol->value.type);
    if (fact->kind == FACT_VALUE)
        return give(view, &vm->state.ints[symbol->value.at], type, value);
    const List *list = vm->state.lists[symbol->value.at];
    return learn_of_list(view, fact, (Entries){list, 0, list_count(list), type, symbol->by_label},
                         value);
}

static Learning give_player(const StrategyView *view, Small player, int64_t *value) {
    SCOPED(Int) label = 0;
    const bool is_text = vm_player_label(view->walker->vm, player, &label);
    return give(view, &label, label_type(is_text), value);
}

static Learning learn_of_moves(const StrategyView *view, const Fact *fact, int64_t *value) {
    const Walker *walker = view->walker;
    if (!view->allowed->moves[view->strategy]) {
        view->wanted->moves[view->strategy] = true;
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
        return give_entry(view, (Entries){move->options, 0, count, move->site->type},
                          fact->kind == FACT_MOVE ? (int64_t)move->index + 1 : fact->name, value);
    *value = (int64_t)count;
    return fact->kind == FACT_PLAYER ? give_player(view, move->player, value) : LEARNT;
}

static Learning learn_of_earlier(const StrategyView *view, const Fact *fact, int64_t *value) {
    const Walker *walker = view->walker;
    if (!view->keeps && !view->allowed->moves[view->strategy]) {
        view->wanted->moves[view->strategy] = true;
        return NOT_ALLOWED;
    }
    while ((size_t)*value < walker->moves.count && walker->moves.items[*value].player != view->me)
        ++*value;
    /* Players can trade their earlier moves only if each has made one, in turn. */
    for (int64_t i = 0; view->alike_below && i <= *value; i++) {
        if ((i < *value ? walker->moves.items[i].player : view->me) != i + 1) {
            view->wanted->identities[view->strategy] = true;
            return NOT_ALLOWED;
        }
    }
    if (fact->kind == FACT_EARLIER)
        return LEARNT;
    if (fact->i < 1 || fact->i > *value)
        return ABSENT;
    const Move *move = &walker->moves.items[fact->i - 1];
    if (fact->kind == FACT_EARLIER_PLAYER)
        return give_player(view, move->player, value);
    bool kept = false;
    const bool ok =
        walker->vm->guest->strategies->keeps(walker->vm->guest, walker, view->role, move, &kept);
    *value = kept;
    return ok ? LEARNT : ABSENT;
}

bool view_fact_is_personal(const StrategyView *view, const Fact *fact) {
    return !fact->of_text && fact->i >= 1 && fact->i < view->alike_below &&
           (fact->kind == FACT_SURVIVES || fact->kind == FACT_KEPT ||
            (fact->kind == FACT_ENTRY && fact->name >= 0 &&
             view->walker->vm->program->symbols.items[fact->name]->by_label));
}

Learning view_learn(const StrategyView *view, const Fact *fact, int64_t *value) {
    People *people = &view->walker->vm->state.people;
    Fact traded;
    if (view->stand_ins && view_fact_is_personal(view, fact)) {
        traded = *fact;
        traded.i = view->stand_ins[fact->i];
        fact = &traded;
    }
    *value = 0;
    if (fact->kind >= FACT_MOVES)
        return learn_of_moves(view, fact, value);
    if (fact->kind >= FACT_EARLIER)
        return learn_of_earlier(view, fact, value);
    if (fact->kind >= FACT_VALUE)
        return fact->name < 0 ? learn_of_view(view, fact, value)
                              : learn_of_symbol(view, fact, value);
    if (fact->kind == FACT_ME)
        return give_player(view, view->me, value);
    Int label = 0, answer = fact->kind == FACT_ALIVE ? *people_alive(people) : 0;
    if (fact->kind == FACT_SURVIVES && label_of_fact(view, fact, &label))
        people_survives(people, &label, &answer);
    int_clear(&label);
    *value = answer;
    return LEARNT;
}
