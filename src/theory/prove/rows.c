/* Running the rows of a claim: the first ones, further ones, and any that Z3 points to. */
#include "theory/prove/claim.h"

#include "compiler/syntax/unparse.h"
#include "query/sweep.h"

#include <math.h>

enum { TESTED_ROWS = 1000, FEWEST_ROWS = 8 };
/* The first rows are given this long, unless they are the very first. */
#define TESTING_SECONDS 2.0

typedef struct {
    Judgement *judgement;
    Prover *prover;
    const Claim *claim;
    uint64_t rows;
} Trial;

static bool check_row(void *data, const Runner *runner, const Fault *fault) {
    Trial *trial = data;
    Judgement *judgement = trial->judgement;
    const QuestionCode *question = &runner->row.program->question;
    trial->rows++;
    if (!fault && runner->row.ints[VEC_LAST(question->columns).value.at] != 0)
        return true;
    judgement->status = STATUS_FAILED;
    judgement->reason = fault ? *fault : (Fault){0};
    for (size_t i = 0; i < question->sweeps.count; i++)
        judgement->refuted_at.values[i] = term_number(
            &trial->prover->algebra, &runner->row.ints[question->sweeps.items[i].symbol->value.at]);
    return false;
}

/* With 0 seconds there is no limit. It leaves an obstacle only if the whole work is called off, or
 * in that case. */
static bool run_for(Trial *trial, const Question *question, double seconds) {
    Prover *prover = trial->prover;
    const Context *whole = prover->context;
    const Fault obstacle = prover->obstacle;
    const Context context = context_for_seconds(whole, seconds, &(Halt){0});
    prover->context = seconds > 0 ? &context : whole;
    const bool ok = trial_run(prover, prover->rule->statements, question, check_row, trial);
    prover->context = whole;
    prover->obstacle = seconds > 0 ? obstacle : prover->obstacle;
    return ok;
}

static Node *operate(Prover *prover, Node *left, Arithmetic operation, Node *right) {
    return tree_add(&prover->rule->tree, (Node){NODE_ARITHMETIC, .span = left->span,
                                                .arithmetic = {left, right, operation}});
}

/* The value at an index of a range, counted from 0. */
static Node *value_at(Prover *prover, const Node *range, Small index) {
    Tree *tree = &prover->rule->tree;
    Node *offset = number_node(prover, &index);
    return operate(prover, tree_copy(tree, range->range.first), ARITHMETIC_ADD,
                   range->range.step ? operate(prover, offset, ARITHMETIC_MULTIPLY,
                                               tree_copy(tree, range->range.step))
                                     : offset);
}

static size_t count_open(const Claim *claim) {
    size_t count = 0;
    for (size_t i = 0; i < claim->variables.count; i++)
        count += node_is_open_range(claim->variables.items[i]->value);
    return count;
}

/* Whether the rows that are run come in the order of the induction. */
static bool runs_in_order(const Claim *claim) {
    return count_open(claim) == 1 && node_is_open_range(claim->variables.items[0]->value);
}

/* Ends each open range after so many values. Those that have been tested are left out if they can
 * be. */
static Question first_rows(const Judgement *judgement, Prover *prover, const Claim *claim,
                           Small count) {
    Tree *tree = &prover->rule->tree;
    Question question = claim->question;
    Node *bindings = tree_copy_all(tree, question.bindings);
    NODE_EDIT_EACH (binding, bindings) {
        const Node *range = binding->definition.value;
        if (node_is_open_range(range))
            binding->definition.value = tree_add(
                tree, (Node){NODE_RANGE, .span = range->span,
                             .range = {value_at(prover, range,
                                                runs_in_order(claim) ? judgement->tested : 0),
                                       value_at(prover, range, count - 1), range->range.step}});
    }
    question.bindings = bindings;
    return question;
}

/* The claim for one row. The ranges stay sweeps, so that the row is told as any other. */
static Question one_row(Prover *prover, const Claim *claim, const Point *point) {
    Question question = claim->question;
    for (size_t i = 0; i < claim->variables.count; i++) {
        Node *value = number_node(prover, &point->values[i]->value);
        question.bindings = bindings_with_value(
            &prover->rule->tree, question.bindings, claim->variables.items[i]->symbol->name,
            tree_add(&prover->rule->tree, (Node){NODE_LIST, .span = value->span, .items = value}));
    }
    return question;
}

static bool write_side(void *out, const Runner *runner, const Fault *fault) {
    enum { MOST_BYTES = 200 };
    SCOPED(Buffer) value = {0};
    const Value column = VEC_LAST(runner->row.program->question.columns).value;
    if (fault || row_count(&runner->row, column) > MOST_BYTES)
        return false;
    row_write(&runner->row, column, ' ', &value);
    buffer_text(out, " is ");
    buffer_visible(out, value.items, text_cut(value.items, value.count, MOST_BYTES));
    buffer_text(out, value.count > MOST_BYTES ? "..." : "");
    return false;
}

/* Says what each side of a comparison comes to in the row that refutes it. */
static void note_sides(Judgement *judgement, Prover *prover, const Claim *claim) {
    const Node *claimed = claim->question.columns;
    if (judgement->reason.status != STATUS_DONE || claimed->kind != NODE_COMPARISON)
        return;
    const Fault obstacle = prover->obstacle;
    Question question = one_row(prover, claim, &judgement->refuted_at);
    const Node *link = claimed->comparison.links;
    for (const Node *side = claimed->comparison.first; side;
         side = link ? link->link.right : NULL, link = link ? link->next : NULL) {
        SCOPED(Buffer) value = {0};
        question.columns = tree_copy(&prover->rule->tree, side);
        if (side->kind != NODE_NUMBER)
            trial_run(prover, prover->rule->statements, &question, write_side, &value);
        if (value.count == 0)
            continue;
        buffer_text(&judgement->sides, judgement->sides.count ? ", and `" : "There, `");
        expression_write(side, &judgement->sides);
        buffer_printf(&judgement->sides, "`%s", buffer_string(&value));
    }
    prover->obstacle = obstacle;
}

/* Returns whether all those rows were run, and hold. */
static bool test_first(Trial *trial, Small count, double seconds) {
    Judgement *judgement = trial->judgement;
    const Question question = first_rows(judgement, trial->prover, trial->claim, count);
    const bool ran = run_for(trial, &question, seconds);
    if (judgement->status == STATUS_FAILED) {
        judgement->may_be_smaller = !runs_in_order(trial->claim);
        note_sides(judgement, trial->prover, trial->claim);
    } else if (ran) {
        judgement->tested = count;
    }
    return judgement->tested == count;
}

/* Where ranges lie within ranges the rows may be many, so they are taken by smaller steps. */
bool rows_test(Judgement *judgement, Prover *prover, const Claim *claim) {
    Trial trial = {judgement, prover, claim};
    const bool is_lone = claim->variables.count == 1;
    const double deadline = clock_seconds() + TESTING_SECONDS;
    bool goes_on = test_first(&trial, is_lone ? FEWEST_ROWS : 2, 0);
    while (goes_on && judgement->tested < TESTED_ROWS && trial.rows < TESTED_ROWS &&
           clock_seconds() < deadline) {
        const Small next =
            is_lone
                ? 8 * judgement->tested
                : judgement->tested + (judgement->tested / 2 < FEWEST_ROWS ? 2 : judgement->tested);
        goes_on = test_first(&trial, 2 * next < TESTED_ROWS ? next : TESTED_ROWS, TESTING_SECONDS);
    }
    return !prover_is_blocked(prover);
}

/* Takes the swept value of the first row that it is given. */
typedef struct {
    Sink sink;
    Int value;
} Finder;

static bool take_value(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)size;
    int_unpack(&bytes, &((Finder *)sink)->value);
    return fault_set(fault, STATUS_DONE, NOWHERE, "enough");
}

static bool give_value(const Sink *sink, Runner *runner, Buffer *out) {
    (void)sink;
    int_pack(out,
             &runner->row.ints[VEC_LAST(runner->row.program->question.sweeps).symbol->value.at]);
    return true;
}

void rows_leap(Judgement *judgement, Prover *prover, const Claim *claim, double seconds) {
    const Context context = context_for_seconds(prover->context, seconds, &(Halt){0});
    const Question *claimed = &claim->question;
    Node *fails = tree_add(&prover->rule->tree,
                           (Node){NODE_NOT, .span = claimed->columns->span,
                                  .operand = tree_copy(&prover->rule->tree, claimed->columns)});
    const Question question = {
        claimed->columns,
        claimed->bindings,
        {claimed->filters[0] ? claimed->filters[0] : claimed->filters[1], fails}};
    FREED Faults faults = {0};
    Program *program = claim->variables.count == 1 && !(claimed->filters[0] && claimed->filters[1])
                           ? rule_compile(prover->rule, &question, &context, &faults)
                           : NULL;
    Finder finder = {{.encode = give_value, .accept = take_value}};
    Inquiry inquiry = {program, &context, prover->rule->guest};
    if (program && program->question.leap && sweep_run(&inquiry, &finder.sink) &&
        inquiry.rows > 0) {
        const Question row =
            one_row(prover, claim, &(Point){{term_number(&prover->algebra, &finder.value)}});
        run_for(&(Trial){judgement, prover, claim}, &row, TESTING_SECONDS);
        judgement->may_be_smaller = program->rule.prints;
    }
    if (judgement->status == STATUS_FAILED)
        note_sides(judgement, prover, claim);
    int_clear(&finder.value);
    program_free(program);
}

void rows_search(Judgement *judgement, Prover *prover, const Claim *claim, double seconds) {
    Trial trial = {judgement, prover, claim};
    const double deadline = clock_seconds() + seconds;
    while (seconds > 0 && judgement->tested < COEFF_MAX / 2 &&
           test_first(&trial, 2 * judgement->tested, seconds))
        seconds = deadline - clock_seconds();
}

/* Runs a few rows from an index on. It returns false if there is no more time, or if they meet a
 * limit. */
static bool probe(Judgement *judgement, Prover *prover, const Claim *claim, Small index,
                  double deadline, bool *fails) {
    Judgement own = {STATUS_UNKNOWN, .tested = index};
    const Question question = first_rows(&own, prover, claim, index + FEWEST_ROWS);
    const double seconds = deadline - clock_seconds();
    const bool ran = seconds > 0 && run_for(&(Trial){&own, prover, claim}, &question, seconds);
    if ((*fails = own.status == STATUS_FAILED)) {
        judgement->status = STATUS_FAILED;
        judgement->reason = own.reason;
        judgement->refuted_at = own.refuted_at;
    }
    return ran;
}

void rows_probe(Judgement *judgement, Prover *prover, const Claim *claim, double seconds) {
    enum { GROWTH = 7, SPARE = 16 };
    const double deadline = clock_seconds() + seconds;
    Small holding = judgement->tested, index = holding;
    bool fails = false;
    while (claim->variables.count == 1 && runs_in_order(claim) && index < COEFF_MAX / SPARE &&
           probe(judgement, prover, claim, index += index / GROWTH + 1, deadline, &fails) && !fails)
        holding = index;
    if (!fails)
        return;
    for (Small middle; (middle = (holding + index) / 2) > holding &&
                       probe(judgement, prover, claim, middle, deadline + seconds, &fails);)
        *(fails ? &index : &holding) = middle;
    judgement->may_be_smaller = true;
    note_sides(judgement, prover, claim);
}

static const Term *at_point(Algebra *algebra, const Term *term, const Point *point) {
    for (size_t i = 0; i < MOST_VARIABLES && point->values[i]; i++)
        term = term_replace(algebra, term, variable_unknown(algebra, i), point->values[i]);
    return term;
}

/* Z3 knows little of a power, so the row that it gives is checked to lie in the ranges. */
static bool find_row(const Judgement *judgement, Prover *prover, const Claim *claim,
                     const Term *condition, unsigned facts, Point *point, bool *is_least) {
    Algebra *algebra = &prover->algebra;
    for (size_t i = 0; i < claim->variables.count; i++) {
        const Term *first = at_point(algebra, judgement->firsts.values[i], point);
        if (i == 0 && runs_in_order(claim))
            first = term_of(algebra, TERM_ADD, first,
                            term_times(algebra, judgement->tested, judgement->strides.values[0]));
        if (!term_is_constant(first) ||
            !(point->values[i] = find_least(prover, at_point(algebra, condition, point),
                                            variable_unknown(algebra, i),
                                            term_plus(algebra, first, -1), facts, is_least)))
            return false;
    }
    return term_is(at_point(algebra, judgement->recurrence.opening.is_row, point), 1);
}

void rows_hunt(Judgement *judgement, Prover *prover, const Claim *claim, const Term *condition,
               unsigned facts) {
    enum { SHARE = 10, MOST_SECONDS = 3600 };
    Point point = {0};
    bool is_least = true;
    if (!find_row(judgement, prover, claim, condition, facts, &point, &is_least) ||
        memcmp(&point, &judgement->too_far, sizeof point) == 0)
        return;
    const Question question = one_row(prover, claim, &point);
    if (!run_for(
            &(Trial){judgement, prover, claim}, &question,
            fmax(TESTING_SECONDS, context_seconds_left(prover->context, MOST_SECONDS) / SHARE)))
        judgement->too_far = point;
    if (judgement->status == STATUS_FAILED) {
        judgement->may_be_smaller = !is_least;
        note_sides(judgement, prover, claim);
    }
}
