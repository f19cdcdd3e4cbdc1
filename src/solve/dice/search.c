/* Tarjan's search for components, over the states that circuits find. */
#include <math.h>

#include "solve/dice/component.h"
#include "solve/dice/dice.h"
#include "solve/graph/faults.h"

/* A game that has more links than this open at once may have no end of states. */
enum { MOST_OPEN_LINKS = 1 << 22, STATES_UNCHECKED = 1 << 12 };

/* A state on the path of the search. */
typedef struct {
    uint32_t number, links_left;
    uint32_t low; /* the least number that it is known to reach */
} Descent;

typedef struct {
    const Machine *vm;
    Stages stages;
    Boards boards;
    Unsolved unsolved;
    VEC(Descent) path;
    uint64_t seen;
    bool has_moved[PLAYERS];
    bool has_ended;
    double sum;                 /* of the two wants, at the latest end */
    bool sums_differ, disagree; /* between any two ends; the two wants, at any end */
} Search;

/* No state leads back to the start, so an end is filed as a state of that stage. */
static bool find_end(Search *search, const Stage *stage, Lanes *board, uint32_t lane,
                     Entry *entry) {
    const Wire *wires = stage->ending.items + search->stages.wants_at;
    if (!ledger_find(&search->unsolved.ledger, 0, wires, TERMS, board, lane, entry))
        return false;
    Worth *filed = &search->unsolved.ledger.worths.items[*entry];
    if (!worth_is_unseen(filed))
        return true;
    const Worth worth = *filed =
        (Worth){{board[wires[0]][lane], board[wires[1]][lane], board[wires[MEASURED]][lane]}};
    const double first = worth.terms[0], second = worth.terms[1];
    search->unsolved.largest = fmax(search->unsolved.largest, fmax(fabs(first), fabs(second)));
    search->sums_differ |= search->has_ended && first + second != search->sum;
    search->disagree |= first != second;
    search->sum = first + second;
    search->has_ended = true;
    return worth.terms[MEASURED] >= 0;
}

HOT bool find_entry(Search *search, const Stage *stage, Lanes *board, uint32_t lane, Entry *entry) {
    if (board[stage->ends][lane])
        return find_end(search, stage, board, lane, entry);
    const Exit *exit = stage->exits.items;
    while (!board[exit->when][lane])
        exit++;
    assert(exit < stage->exits.items + stage->exits.count);
    return ledger_find(&search->unsolved.ledger, exit->stage, exit->cells.items, exit->cells.count,
                       board, lane, entry);
}

/* Gives the total of the weights, or 0 if the VM would refuse them. */
static double add_weights(const Stage *stage, const int32_t *cells, uint32_t count) {
    double total = 0;
    if (circuit_value(&stage->circuit, stage->weights.size) != (int32_t)count)
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        if (stage_read(stage, stage->weights.entries[i], cells) < 0)
            return 0;
        total += stage_read(stage, stage->weights.entries[i], cells);
    }
    return total;
}

/* Adds a link for each option that has any weight. */
static bool add_links(Search *search, const Place *place) {
    const Stage *stage = search->stages.stages.items[place->stage];
    Lanes *board = boards_get(&search->boards, &search->stages, place->stage);
    const uint32_t count = stage_count_options(stage, place->cells);
    const bool weighs = stage->site && stage->site->weights != NO_REGISTER;
    const double total = weighs ? add_weights(stage, place->cells, count) : count, unit = 1 / total;
    for (uint32_t first = 0; total > 0 && first < count; first += LANES) {
        const uint32_t lanes = stage_load_options(stage, board, place->cells, first, count);
        if (!stage_run(stage, board, lanes))
            return false;
        for (uint32_t lane = 0; lane < lanes; lane++) {
            const int32_t weight =
                weighs ? stage_read(stage, stage->weights.entries[first + lane], place->cells) : 1;
            Entry entry = 0;
            if (weight == 0)
                continue;
            if (!find_entry(search, stage, board, lane, &entry))
                return false;
            __builtin_prefetch(&search->unsolved.ledger.worths.items[entry]);
            VEC_PUSH(search->unsolved.links, (Link){entry, OUTSIDE, weight * unit});
        }
    }
    return total > 0;
}

static bool may_go_on(const Search *search) {
    const Context *context = search->vm->context;
    const bool has_one_answer =
        !search->has_moved[0] || !search->has_moved[1] || !search->sums_differ || !search->disagree;
    return has_one_answer && search->seen < context->limits.states &&
           search->unsolved.links.count < MOST_OPEN_LINKS &&

           (search->seen % STATES_UNCHECKED != 0 || context_go_on(context, &(Fault){0}));
}

static bool enter(Search *search, Entry entry) {
    Unsolved *unsolved = &search->unsolved;
    const uint32_t number = (uint32_t)unsolved->open.count, first = (uint32_t)unsolved->links.count;
    Place place;
    ledger_read_place(&unsolved->ledger, &search->stages, entry, &place);
    worth_open(&unsolved->ledger.worths.items[entry], number);
    const Stage *stage = search->stages.stages.items[place.stage];
    int32_t mover = CHANCE_MOVES;
    if (!stage->site->is_roll) {
        mover = stage_read(stage, stage->chooser, place.cells) - 1;
        if (mover < 0 || mover >= PLAYERS)
            return false;
        search->has_moved[mover] = true;
    }
    search->seen++;
    if (!add_links(search, &place))
        return false;
    VEC_PUSH(unsolved->open, (OpenState){entry, first, (uint32_t)unsolved->links.count - first,
                                         .mover = (uint8_t)mover});
    VEC_PUSH(search->path, (Descent){number, VEC_LAST(unsolved->open).link_count, number});
    return may_go_on(search);
}

static bool leave(Search *search) {
    const Descent done = search->path.items[--search->path.count];
    search->unsolved.open.items[done.number].is_left = true;
    VEC_PUSH(search->unsolved.left, done.number);
    if (done.low == done.number)
        return unsolved_settle(&search->unsolved, done.number);
    if (done.low < VEC_LAST(search->path).low)
        VEC_LAST(search->path).low = done.low;
    return true;
}

/* Follows the links of the last state on the path, until one leads somewhere new. That one is
 * looked at again when the search has come back. */
static bool step(Search *search) {
    Unsolved *unsolved = &search->unsolved;
    Descent *descent = &VEC_LAST(search->path);
    const OpenState *state = &unsolved->open.items[descent->number];
    for (; descent->links_left > 0; descent->links_left--) {
        Link *link = &unsolved->links.items[state->first_link + descent->links_left - 1];
        const Worth *worth = &unsolved->ledger.worths.items[link->to];
        if (worth_is_unseen(worth))
            return enter(search, link->to);
        if (!worth_is_open(worth))
            continue;
        link->number = worth_number(worth);
        unsolved->open.items[link->number].is_head |= !unsolved->open.items[link->number].is_left;
        descent->low = link->number < descent->low ? link->number : descent->low;
    }
    return leave(search);
}

static bool search_all(Search *search, double *value) {
    if (!stages_find(&search->stages))
        return false;
    ledger_open(&search->unsolved.ledger, &search->stages);
    if (!add_links(search, &(Place){0}))
        return false;
    const Entry start = search->unsolved.links.items[0].to;
    bool ok = enter(search, start);
    while (ok && search->path.count > 0)
        ok = step(search);
    *value = search->unsolved.ledger.worths.items[start].terms[MEASURED];
    return ok && unsolved_is_clear(&search->unsolved);
}

/* A game whose players are interchangeable has fewer states by the plain way. */
static bool suits_rule(const RuleCode *rule) {
    return rule->rolls && rule->may_revisit && !rule->symmetric && !rule->hides &&
           rule->wants == 1 && rule->prefer != NO_ENTRY && rule->forever == NO_ENTRY &&
           !rule->preferred_tally.source && rule->round_period == 0;
}

static bool suits_settings(const Settings *settings) {
    return settings->rough && settings->roles.count == 0 && !settings->after &&
           settings->ties != WORD_RANDOM && settings->equilibrium == 0 &&
           (settings->method == WORD_DEFAULT || settings->method == WORD_rational);
}

static bool suits_measure(const Measure *measure) {
    return (measure->kind == MEASURE_CHANCE || measure->kind == MEASURE_MEAN) &&
           measure->type == TYPE_INT && measure->tally_use == TALLIES_UNUSED &&
           !measure->is_given && !measure->asks_possible && !measure->asks_impossible;
}

bool dice_measure(const Machine *vm, const Settings *settings, const Measure *measure,
                  double *value) {
    const Program *program = vm->program;
    const Demand demand = {{program->rule.prefer, measure->entry}, PART_WHO};
    if (!vm->context->shortcuts || !suits_rule(&program->rule) || !suits_settings(settings) ||
        !suits_measure(measure) || keys_may_hide_faults(program, &demand))
        return false;
    Keying keying;
    keying_init(&keying, program, &demand);
    Search search = {vm, {vm, &keying, .measure = measure}, .unsolved.closest = INFINITY};
    const bool is_found = search_all(&search, value);
    context_use(vm->context, is_found ? USED_CIRCUITS | USED_STATE_TABLE : 0);
    VEC_FREE(search.path);
    unsolved_free(&search.unsolved);
    boards_free(&search.boards);
    stages_free(&search.stages);
    keying_free(&keying);
    return is_found;
}
