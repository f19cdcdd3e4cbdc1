/* Choosing the way to a measure, and reading the answer off what it finds. */
#include "solve/measure/measuring.h"

#include "solve/chance/roller.h"

/* A number as it was worked out. In doubles, its error is in proportion to `size`. */
typedef struct {
    Ratio value, size;
    bool is_rough;
    size_t roundings;
} Answer;

static void finding_free(Finding *finding) {
    distribution_free(&finding->distribution);
    finding->status = FINDING_NONE;
}

void measurer_forget(Measurer *measurer) {
    measuring_free(measurer->latest);
    VEC_EACH (Finding, finding, measurer->findings)
        finding_free(finding);
    VEC_FREE(measurer->findings);
    if (measurer->survivors)
        finding_free(measurer->survivors);
    mem_free(measurer->survivors);
    list_release(&measurer->margins);
    *measurer = (Measurer){0};
}

/* Whether a finding has to be made, or made again in another field. */
static bool is_due(const Finding *finding, Field field) {
    return finding->status == FINDING_NONE ||
           (finding->status == FINDING_MADE && finding->distribution.field != field);
}

static bool find_by_places(Measurer *measurer, const Query *query, Finding *finding) {
    if (!query->measure->reads_only_who || !query->vm->context->shortcuts)
        return true;
    if (!measurer->survivors)
        measurer->survivors = mem_alloc(1, sizeof(Finding));
    Finding *survivors = measurer->survivors;
    if (is_due(survivors, query->field)) {
        finding_free(survivors);
        if (!places_find(query, survivors)) {
            finding_free(survivors);
            return false;
        }
    }
    if (survivors->status == FINDING_DECLINED)
        return true;
    finding->status = FINDING_MADE;
    finding->roundings = survivors->roundings;
    return places_judge(query, &survivors->distribution, &finding->distribution);
}

/* The graph is kept, since a comprehension may ask the same measure again for another value. */
static bool find_by_flow(Measurer *measurer, const Query *query, Finding *finding) {
    Measuring *m = measurer->latest;
    measurer->latest = NULL;
    bool ok = true;
    if (m && m->query.measure == query->measure && m->query.field == query->field) {
        context_use(query->vm->context, USED_SHARED_SOLUTION);
        ok = measuring_judge_ends(m);
    } else {
        measuring_free(m);
        m = measuring_new(query);
        ok = measuring_explore(m);
        m->visits = numbers_new(query->field, m->graph.paths.nodes.count);
        ok = ok && flow_find(&m->chain, m->visits);
    }
    if (ok)
        flow_gather_ends(&m->chain, m->visits, &m->tuples, &finding->distribution);
    ok = ok && endless_gather(m, &finding->distribution);
    finding->roundings = m->graph.paths.edges.count;
    if (ok && query->vm->context->shortcuts && !m->keying.caps && !query->settings->after)
        measurer->latest = m;
    else
        measuring_free(m);
    return ok;
}

static bool refuse_given(const Query *query) {
    return fault_error(&query->vm->fault, query->settings->samples
                                              ? "what is `given` holds in none of the sampled plays"
                                              : "what is `given` has no chance");
}

static bool find(Measurer *measurer, const Query *query, Finding *finding) {
    const Measure *measure = query->measure;
    Distribution *found = &finding->distribution;
    const bool is_sampled = query->settings->samples > 0;
    *found = distribution_new(is_sampled ? FIELD_EXACT : query->field, measure->type);
    bool ok = true;
    if (measure->certain != NO_REGISTER) {
        const List *result = query->vm->state.lists[measure->certain];
        if (list_count(result) > 0)
            *distribution_add(found, result->items) = number_of(found->field, &(Ratio){1, 1});
    } else if (is_sampled) {
        ok = sample_plays(query, found);
    } else {
        ok = find_by_places(measurer, query, finding) &&
             (finding->status == FINDING_MADE || find_by_flow(measurer, query, finding));
    }
    distribution_finish(found);
    finding->status = FINDING_MADE;
    return ok && (found->parts.count > 0 || refuse_given(query));
}

/* The distribution in which a chance can be looked up, or NULL. An error there may be none for the
 * chance itself, which is then taken by itself. */
static bool find_general(Measurer *measurer, const Query *query, const Finding **found) {
    const QuestionCode *question = &query->vm->program->question;
    *found = NULL;
    if (query->measure->general == NO_ENTRY)
        return true;
    while (measurer->findings.count < question->measures.count)
        VEC_PUSH(measurer->findings, (Finding){0});
    Finding *finding = &measurer->findings.items[query->measure->general];
    Query general = *query;
    general.measure = &question->measures.items[query->measure->general];
    if (is_due(finding, query->settings->samples ? FIELD_EXACT : query->field)) {
        finding_free(finding);
        if (!find(measurer, &general, finding)) {
            finding_free(finding);
            finding->status =
                query->vm->fault.status == STATUS_ERROR ? FINDING_DECLINED : FINDING_NONE;
        }
    }
    *found = finding->status == FINDING_MADE ? finding : NULL;
    return finding->status != FINDING_NONE;
}

static void add_margin(Measurer *measurer, double margin) {
    SCOPED(Ratio) exact = RATIO_ZERO;
    SCOPED(Int) packed = 0;
    rough_to_ratio(rough_settled((Rough){fmin(margin, 0x1p500)}), &exact);
    ratio_pack(&packed, &exact);
    list_push(&measurer->margins, &packed);
}

static bool average(Measurer *measurer, const Query *query, Answer *answer) {
    const Measure *measure = query->measure;
    const Finding *finding = NULL;
    Finding own = {0};
    const bool ok =
        find_general(measurer, query, &finding) && (finding || find(measurer, query, &own));
    const Int *sought = finding ? &query->vm->state.ints[measure->sought] : INT(1);
    finding = finding ? finding : &own;
    const Distribution *found = &finding->distribution;
    if (ok && measure->kind == MEASURE_MEAN) {
        distribution_mean(found, &answer->value, &answer->size);
    } else if (ok) {
        const size_t index = values_search(found->type, found->values, sought);
        fmpq_set(&answer->value, &RATIO_ZERO);
        if (index != SIZE_MAX)
            distribution_chance(found, index, &answer->value);
        fmpq_set(&answer->size, &answer->value);
    }
    if (ok && query->settings->samples)
        add_margin(measurer, (measure->kind == MEASURE_MEAN
                                  ? sample_margin_of_mean
                                  : sample_margin_of_chance)(found, &answer->value));
    answer->is_rough = found->field == FIELD_ROUGH;
    answer->roundings = finding->roundings;
    finding_free(&own);
    return ok;
}

static bool total_up(const Query *query, Answer *answer) {
    Measuring *m = measuring_new(query);
    SCOPED(Distribution) none = distribution_new(query->field, query->measure->type);
    SCOPED(Ratio) chance = RATIO_ZERO;
    fmpq_set(&answer->value, &RATIO_ZERO);
    const bool ok = measuring_explore(m) && endless_gather(m, &none) &&
                    tallies_total(m, &answer->value, &answer->size, &chance) &&
                    (chance.num != 0 || refuse_given(query));
    if (ok) {
        fmpq_div(&answer->value, &answer->value, &chance);
        fmpq_div(&answer->size, &answer->size, &chance);
    }
    answer->is_rough = query->field == FIELD_ROUGH;
    answer->roundings = m->graph.paths.edges.count;
    measuring_free(m);
    return ok;
}

static bool work_out(Measurer *measurer, const Query *query, Answer *answer) {
    const Measure *measure = query->measure;
    const bool is_total = measure->kind == MEASURE_PLAYS ||
                          (measure->tally_use == TALLIES_SUMMED && !measure->reads_moves &&
                           !query->settings->samples && measure->certain == NO_REGISTER);
    const Field before = roller_use_field(query->vm->roller, query->field);
    const bool ok = is_total ? total_up(query, answer) : average(measurer, query, answer);
    roller_use_field(query->vm->roller, before);
    answer->roundings += roller_roundings(query->vm->roller);
    return ok;
}

static slong bits_of(const Ratio *x) {
    return (slong)fmpz_bits(&x->num) - (slong)fmpz_bits(&x->den);
}

/* Gains and losses that nearly cancel leave few good digits. Where the amounts are small those
 * still reach past the sixth place, and the rest are dropped. Otherwise it returns false. */
static bool settle_cancelling(Answer *answer) {
    enum { LOST_BITS = 20, SMALL_BITS = 16, GOOD_BITS = 40 };
    Ratio *mean = &answer->value;
    const slong size = bits_of(&answer->size);
    if (answer->size.num == 0 || (mean->num != 0 && bits_of(mean) > size - LOST_BITS))
        return true;
    if (size > SMALL_BITS)
        return false;
    fmpq_mul_2exp(mean, mean, (ulong)(GOOD_BITS - size));
    fmpz_tdiv_q(&mean->num, &mean->num, &mean->den);
    fmpz_one(&mean->den);
    fmpq_div_2exp(mean, mean, (ulong)(GOOD_BITS - size));
    return true;
}

/* Whether every value within the error has the same decimal places. Nothing on the way to a chance
 * is subtracted, so each rounding adds at most 2^-53 to its relative error. Eight times that is
 * allowed for each edge. */
static bool rounds_safely(const Answer *answer, ulong places, const Int *factor) {
    enum { SPARE_ROUNDINGS = 1000, GOOD_BITS = 50 };
    SCOPED(Ratio) error = RATIO_ZERO, low = RATIO_ZERO, high = RATIO_ZERO;
    SCOPED(Int) scale = 0;
    fmpq_mul_ui(&error, &answer->size, answer->roundings + SPARE_ROUNDINGS);
    fmpq_div_2exp(&error, &error, GOOD_BITS);
    fmpq_sub(&low, &answer->value, &error);
    fmpq_add(&high, &answer->value, &error);
    fmpz_pow_ui(&scale, INT(10), places);
    int_mul(&scale, &scale, factor);
    fmpq_mul_fmpz(&low, &low, &scale);
    fmpq_mul_fmpz(&high, &high, &scale);
    ratio_round(&low.num, &low);
    ratio_round(&high.num, &high);
    return int_equal(&low.num, &high.num);
}

static bool take_number(Measurer *measurer, Query *query, Int *result) {
    enum { MOST_ROUGH_PLACES = 12 };
    const Measure *measure = query->measure;
    const ulong places =
        measure->places == NO_REGISTER ? UWORD_MAX : (ulong)query->vm->state.ints[measure->places];
    const bool only_tries =
        query->field == FIELD_EXACT && places <= MOST_ROUGH_PLACES && query->vm->context->shortcuts;
    Answer answer = {RATIO_ZERO, RATIO_ZERO};
    query->field = only_tries ? FIELD_ROUGH : query->field;
    bool ok = work_out(measurer, query, &answer);
    if (ok && answer.is_rough &&
        !(only_tries ? rounds_safely(&answer, places, &query->vm->state.ints[measure->factor])
                     : settle_cancelling(&answer))) {
        query->field = FIELD_EXACT;
        ok = work_out(measurer, query, &answer);
    }
    ratio_pack(result, &answer.value);
    fmpq_clear(&answer.value);
    fmpq_clear(&answer.size);
    return ok;
}

static bool take_table(Measurer *measurer, const Query *query, List **table) {
    Finding finding = {0};
    const Field before = roller_use_field(query->vm->roller, query->field);
    const bool ok = find(measurer, query, &finding);
    roller_use_field(query->vm->roller, before);
    const Distribution *found = &finding.distribution;
    SCOPED(List) *row = NULL;
    SCOPED(Ratio) chance = RATIO_ZERO;
    SCOPED(Int) cell = 0;
    list_clear(table);
    for (size_t i = 0; ok && i < found->parts.count; i++) {
        list_clear(&row);
        int_set(&cell, &found->values->items[i]);
        if (found->type != TYPE_RATIO)
            ratio_convert(found->type == TYPE_TEXT ? CONVERT_MARK : CONVERT_WIDEN, &cell, &cell,
                          NULL);
        list_push(&row, &cell);
        distribution_chance(found, i, &chance);
        ratio_pack(&cell, &chance);
        list_push(&row, &cell);
        packed_set(&cell, row);
        list_push(table, &cell);
        if (query->settings->samples)
            add_margin(measurer, sample_margin_of_chance(found, &chance));
    }
    finding_free(&finding);
    return ok;
}

bool measure_has_chance(const Query *query, bool *holds) {
    Measurer measurer = {0};
    Finding finding = {0};
    const Field before = roller_use_field(query->vm->roller, query->field);
    const bool ok = find(&measurer, query, &finding);
    roller_use_field(query->vm->roller, before);
    *holds = ok && values_search(TYPE_INT, finding.distribution.values, INT(1)) != SIZE_MAX;
    finding_free(&finding);
    measurer_forget(&measurer);
    return ok;
}

static bool holds_in_any_listed(const Query *query, Game *game, bool *holds) {
    const size_t others = game_account(game).others;
    bool ok = measure_has_chance(query, holds);
    for (size_t i = 0; ok && !*holds && others > 0 && i <= others; i++)
        ok = game->method->select(game, i) && measure_has_chance(query, holds);
    return ok && (others == 0 || game->method->select(game, query->settings->equilibrium));
}

static bool holds_in_any_tie(const Query *query, Game *game, bool *holds) {
    Settings random = *game->settings;
    const Settings *real = game->settings;
    random.ties = WORD_RANDOM;
    game->settings = &random;
    const bool ok = measure_has_chance(query, holds);
    game->settings = real;
    return ok;
}

/* The play that the game has as it stands is the cheapest to try. */
static bool find_possible(const Query *query, Game *game, bool *holds) {
    const Variety variety = game ? game->model->variety : VARIES_BY_TIES;
    if (query->settings->samples)
        return fault_error(&query->vm->fault, "samples cannot show what is possible or certain");
    if (variety == VARIES_BY_LIST || variety == VARIES_BY_IDLE_TIES)
        return (variety == VARIES_BY_LIST ? holds_in_any_listed : holds_in_any_tie)(query, game,
                                                                                    holds);
    if (!measure_has_chance(query, holds))
        return false;
    if (!game || (*holds && query->vm->context->shortcuts && game->settings->ties != WORD_RANDOM) ||
        !game_has_ties(game))
        return true;
    if (game->kind != GRAPH_CYCLIC)
        return possible_by_ties(query, holds);
    fault_error(&query->vm->fault, "this game can go round for ever and has ties, and the ways to "
                                   "break those cannot be gone through");
    return *holds || fault_help(&query->vm->fault, "limit the rounds, as in `repeat 10 times`");
}

static void suggest_quicker_ways(const Query *query) {
    Fault *fault = &query->vm->fault;
    const bool may_sample = query->vm->program->rule.kind == KIND_CHANCE;
    if (fault->status != STATUS_LIMIT || query->measure->kind == MEASURE_PLAYS ||
        query->settings->samples)
        return;
    if (query->field == FIELD_EXACT)
        fault_note(fault, "precision=float is quicker than fractions%s",
                   may_sample ? ", and method=sample estimates at any size" : "");
    else if (may_sample)
        fault_note(fault, "method=sample estimates at any size");
}

bool measure_take(Measurer *measurer, Machine *vm, const Instruction *op, const Settings *settings,
                  Game *game) {
    const Measure *measure = &vm->program->question.measures.items[op->c];
    if (measure->asks_possible || measure->asks_impossible) {
        bool holds = false;
        const bool ok =
            find_possible(&(Query){vm, measure, settings, game, FIELD_ROUGH}, game, &holds);
        int_set_si(&vm->state.ints[op->a], holds == measure->asks_possible);
        return ok;
    }
    const bool is_rough = (settings->rough || settings->samples) && measure->kind != MEASURE_PLAYS;
    Query query = {vm, measure, settings, game, is_rough ? FIELD_ROUGH : FIELD_EXACT};
    const size_t margins = list_count(measurer->margins);
    const bool ok = op->opcode == OP_MEASURE
                        ? take_number(measurer, &query, &vm->state.ints[op->a])
                        : take_table(measurer, &query, &vm->state.lists[op->a]);
    /* What is worked out has a margin too, in a sweep where other rows are sampled. */
    const size_t numbers = measure->kind == MEASURE_PLAYS ? 0
                           : op->opcode == OP_MEASURE     ? 1
                                                          : list_count(vm->state.lists[op->a]);
    while (list_count(measurer->margins) < margins + numbers)
        list_push(&measurer->margins, INT(0));
    if (!ok)
        suggest_quicker_ways(&query);
    return ok;
}

bool measure_is_sure_to_end(Machine *vm, const Settings *settings, const Game *game) {
    const Query query = {vm, &(Measure){NO_ENTRY, MEASURE_MEAN}, settings, game};
    Measuring *m = measuring_new(&query);
    const bool ok = measuring_explore(m) && (!flow_has_trap(&m->chain) || endless_refuse(&query));
    measuring_free(m);
    return ok;
}
