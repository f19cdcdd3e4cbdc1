/* The next step with which the order begins as it must. Each pass is the same for steps that are
 * the same modulo how many are in, so the remainders that suit are narrowed down a pass at a time.
 */
#include "query/leaps/leaper.h"

enum { MOST_PEOPLE = 100000, MOST_CANDIDATES = 4096, MOST_PASSES = 64 };

typedef struct {
    Jump *jump;
    Small people[MOST_PASSES]; /* at the start of each pass */
    Small modulus;
    VEC(Small) offsets; /* of the steps that suit so far, from the next one; below the modulus */
} Sieve;

/* The rows that are passed over must be no errors, so every pass must run whole for all their
 * steps. */
static bool always_ends_well(Jump *jump, Small people) {
    const RowLeap *leap = jump->leap;
    affine_give(&jump->table, leap->step, &jump->at, INT(1), true);
    for (const Affine *left; (left = jump_pass(jump, people, 0, jump->most + 1));
         people = left->start)
        if (jump->table.reach != jump->most)
            return false;
    return !jump_holds(jump, leap->pass.begins) && !jump->table.failed;
}

/* The label of whoever is t-th to leave in a pass. */
static Small find_leaver(const Sieve *sieve, size_t pass, Small t, Small step) {
    Jump *jump = sieve->jump;
    const RowLeap *leap = jump->leap;
    Small position = t;
    affine_give(&jump->table, leap->step, &step, INT(0), true);
    for (size_t back = pass + 1; back-- > 0;) {
        jump_pass(jump, sieve->people[back], 0, 1);
        affine_give(&jump->table, back == pass ? leap->time : leap->pass.x, &position, INT(0),
                    false);
        position =
            affine_evaluate(&jump->table, back == pass ? leap->pass.leaver : leap->pass.before)
                ->start;
    }
    return position;
}

/* Keeps the steps with which a pass takes these labels. It fails, having done nothing, if those
 * would be too many. */
static bool narrow(Sieve *sieve, size_t pass, const Int *labels, Small count) {
    Jump *jump = sieve->jump;
    SCOPED(Int) modulus = sieve->modulus, factor = 0;
    VEC_EACH (const Term *const, divisor, jump->leap->moduli)
        fmpz_lcm(&modulus, &modulus, &affine_evaluate(&jump->table, *divisor)->start);
    int_div(&factor, &modulus, &sieve->modulus);
    if (jump->table.failed || modulus == 0 || modulus > COEFF_MAX - jump->at - 1 ||
        factor > MOST_PEOPLE ||
        sieve->offsets.count * (size_t)factor > MOST_CANDIDATES + MOST_PEOPLE)
        return false;
    const size_t known = sieve->offsets.count;
    for (size_t i = 0; i < known * (size_t)factor; i++) {
        const Small offset = sieve->offsets.items[i % known] + (Small)(i / known) * sieve->modulus;
        Small t = 0;
        while (t < count && find_leaver(sieve, pass, t + 1, jump->at + 1 + offset) == labels[t])
            t++;
        if (t == count)
            VEC_PUSH(sieve->offsets, offset);
    }
    sieve->offsets.count -= known;
    memmove(sieve->offsets.items, sieve->offsets.items + known,
            sieve->offsets.count * sizeof(Small));
    sieve->modulus = modulus;
    return true;
}

static bool read_sought(Jump *jump, List **labels) {
    const Row *row = &jump->runner->row;
    const Value value = row->program->question.probe_value;
    SCOPED(Ratio) label = RATIO_ZERO;
    if (!runner_probe(jump->runner))
        return false;
    for (size_t i = 0; i < row_count(row, value) && i < MOST_PASSES; i++) {
        row_get(row, value, i, &label);
        list_push(labels, &label.num);
    }
    return list_count(*labels) > 0;
}

Small leap_to_step(Jump *jump) {
    SCOPED(List) *labels = NULL;
    Small people = affine_evaluate(&jump->table, jump->leap->seated)->start;
    if (jump->table.failed || people > MOST_PEOPLE || people < jump->leap->entries ||
        !always_ends_well(jump, people) || !read_sought(jump, &labels))
        return 0;
    Sieve sieve = {jump, .modulus = 1};
    VEC_PUSH(sieve.offsets, 0);
    for (size_t pass = 0, done = 0; done < labels->count && sieve.offsets.count > 0; pass++) {
        const Affine *left = jump_pass(jump, sieve.people[pass] = people, 0, 1);
        if (!left)
            break;
        const Small gone = people - left->start, wanted = (Small)(labels->count - done);
        people = left->start;
        if (!narrow(&sieve, pass, labels->items + done, gone < wanted ? gone : wanted))
            break;
        done += (size_t)gone;
    }
    const Small rows = sieve.offsets.count > 0 && sieve.offsets.items[0] < jump->most
                           ? sieve.offsets.items[0]
                           : jump->most;
    VEC_FREE(sieve.offsets);
    return rows;
}
