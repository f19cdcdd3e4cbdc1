/* From a point near an equilibrium to the equilibrium itself.
 *
 * The moves that are used at a view must all be worth the same. Newton's method solves those
 * equations in doubles. Where they leave some odds free, those become simple fractions. The rest
 * get a hundred digits, by steps whose errors are worked out exactly, and then become the simplest
 * fractions with those digits. If these are no equilibrium, its odds are taken to be irrational. */
#include "solve/form/appraisal.h"
#include "solve/form/matrix.h"
#include "solve/form/responses.h"
#include "value/rough.h"

enum { MOST_STEPS = 60, MOST_REFINEMENTS = 14, MOST_CHANGES = 12 };
/* Of the leaves times the cube of the players. Long fractions would take too long in a larger game.
 */
enum { MOST_REFINED = 200000 };
/* The errors that count as none: in doubles; in the long fractions; and off the path, where the
 * beliefs are only near to their limit. */
#define SETTLED 1e-13
#define REFINED 1e-120
/* Where two solutions meet, Newton's method gets no further than this. */
#define STALLED 1e-10
#define OFF_PATH 1e-4
/* The least pivot of an unknown that is not free, and the least odds of a move that is used. */
#define LEAST_PIVOT 1e-11
#define LEAST_ODDS 1e-7

/* All its arrays are by class. */
typedef struct {
    Responses *responses;
    const double *start;
    double *values;     /* the odds of a move, or the worth of a stage */
    uint32_t *partners; /* the likeliest class of its view, which has what the others leave */
    double *counts;     /* how many moves of the view are in it */
    bool *used;
    bool *tied;  /* it is not used, but would gain if it were not held to the same worth */
    bool *fixed; /* it is not to be changed */
    bool *free;  /* the latest equations did not bind it */
    double *errors, *changes;
} Polishing;

static bool is_stage(const Polishing *p, size_t sort) {
    return form_is_root(p->responses->form, p->responses->examples[sort]);
}

static bool is_unknown(const Polishing *p, size_t sort) {
    return is_stage(p, sort) ? p->responses->form->loops
                             : p->used[sort] && p->partners[sort] != sort && !p->fixed[sort];
}

/* A move that is not used gets its odds at the start, or with `strictly`, none. */
static void evaluate(const Polishing *p, bool strictly, double *point) {
    Responses *r = p->responses;
    for (size_t sort = 0; sort < r->size; sort++)
        point[sort] = is_stage(p, sort) ? p->values[sort]
                      : p->used[sort]   ? log(p->values[sort])
                      : strictly        ? 10 * RARE_SLIP
                                        : p->start[sort];
    responses_find(r, point, 0);
}

static bool is_reached(const Polishing *p, size_t sort) {
    return p->responses->reaches[sort] > RARE_SLIP;
}

static bool has_equation(const Polishing *p, size_t sort) {
    return is_stage(p, sort) ? p->responses->form->loops
                             : (p->used[sort] || p->tied[sort]) && p->partners[sort] != sort &&
                                   is_reached(p, sort);
}

/* How much more than its partner a move is worth, or than its value a stage. */
static double excess(const Polishing *p, size_t sort) {
    const double *worths = p->responses->worths;
    return worths[sort] - (is_stage(p, sort) ? p->values[sort] : worths[p->partners[sort]]);
}

/* The slope of a worth by an unknown. */
static double slope_of(const Polishing *p, size_t sort, size_t by) {
    const double *slopes = responses_slopes(p->responses, sort);
    const size_t partner = p->partners[by];
    return is_stage(p, by) ? slopes[by]
                           : slopes[by] / p->values[by] - p->counts[by] / p->counts[partner] *
                                                              slopes[partner] / p->values[partner];
}

/* Finds the changes that leave the least errors, as Levenberg and Marquardt do. */
static void find_changes(Polishing *p, double damping) {
    const size_t size = p->responses->size;
    FREED VEC(uint32_t) unknowns = {0};
    for (int stages = 0; stages < 2; stages++)
        for (uint32_t sort = 0; sort < size; sort++)
            if (is_unknown(p, sort) && is_stage(p, sort) == stages)
                VEC_PUSH(unknowns, sort);
    const size_t count = unknowns.count;
    FREED double *normal = mem_alloc(count * (count + 1), sizeof *normal),
                 *row = mem_alloc(count + 1, sizeof *row);
    FREED bool *is_free = mem_alloc(count, sizeof *is_free);
    for (size_t sort = 0; sort < size; sort++) {
        if (!has_equation(p, sort))
            continue;
        for (size_t j = 0; j < count; j++)
            row[j] = slope_of(p, sort, unknowns.items[j]) -
                     (is_stage(p, sort) ? unknowns.items[j] == sort
                                        : slope_of(p, p->partners[sort], unknowns.items[j]));
        row[count] = -p->errors[sort];
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; row[i] != 0 && j <= count; j++)
                normal[i * (count + 1) + j] += row[i] * row[j];
    }
    for (size_t i = 0; i < count; i++)
        normal[i * (count + 1) + i] += damping;
    matrix_solve(normal, count, 1, LEAST_PIVOT, is_free);
    memset(p->changes, 0, size * sizeof *p->changes);
    memset(p->free, 0, size * sizeof *p->free);
    for (size_t i = 0; i < count; i++) {
        p->changes[unknowns.items[i]] = normal[i * (count + 1) + count];
        p->free[unknowns.items[i]] = is_free[i] && !is_stage(p, unknowns.items[i]);
    }
}

/* Gives each partner what the others leave, and drops the moves that have run out. It returns
 * false if a partner has. */
static bool balance(Polishing *p) {
    const size_t size = p->responses->size;
    for (size_t sort = 0; sort < size; sort++)
        if (!is_stage(p, sort) && p->partners[sort] == sort)
            p->values[sort] = 1 / p->counts[sort];
    for (size_t sort = 0; sort < size; sort++) {
        const size_t partner = p->partners[sort];
        if (is_stage(p, sort) || partner == sort)
            continue;
        p->used[sort] &= p->values[sort] > LEAST_ODDS;
        p->values[sort] = p->used[sort] ? p->values[sort] : 0;
        p->values[partner] -= p->values[sort] * p->counts[sort] / p->counts[partner];
        if (!(p->values[partner] > LEAST_ODDS))
            return false;
    }
    return true;
}

static bool solve_equations(Polishing *p) {
    const size_t size = p->responses->size;
    FREED double *point = mem_alloc(size, sizeof *point);
    double before = INFINITY;
    for (int step = 0; step < MOST_STEPS && balance(p); step++) {
        double squares = 0;
        evaluate(p, true, point);
        for (size_t sort = 0; sort < size; sort++)
            squares += pow(p->errors[sort] = has_equation(p, sort) ? excess(p, sort) : 0, 2);
        if (squares < SETTLED * SETTLED)
            return true;
        if (step > 4 && !(squares < 0.9 * before))
            return squares < STALLED * STALLED;
        before = squares;
        find_changes(p, squares);
        for (size_t sort = 0; sort < size; sort++)
            p->values[sort] += p->changes[sort];
    }
    return false;
}

/* The same, until no move that is not used would gain. */
static bool settle(Polishing *p) {
    for (int changes = 0; changes < MOST_CHANGES && solve_equations(p); changes++) {
        size_t worst = SIZE_MAX;
        for (size_t sort = 0; sort < p->responses->size; sort++)
            if (!is_stage(p, sort) && is_reached(p, sort) && !has_equation(p, sort) &&
                excess(p, sort) > (worst == SIZE_MAX ? 10 * SETTLED : excess(p, worst)))
                worst = sort;
        if (worst == SIZE_MAX)
            return true;
        p->tied[worst] = true;
    }
    return false;
}

/* Writes the profile that has these odds by class, each made simple to within the tolerance. */
static bool write_odds(const Polishing *p, const Ratio *odds, double tolerance, Profile *profile) {
    const Responses *r = p->responses;
    SCOPED(Ratio) left = RATIO_ZERO;
    VEC_EACH (const InfoSet, view, r->form->views) {
        const uint32_t partner = p->partners[r->symmetry->class_of[view->first]];
        fmpq_one(&left);
        EACH_MOVE (move, view) {
            const uint32_t sort = r->symmetry->class_of[move];
            Ratio *own = &profile->odds.items[move];
            fmpq_zero(own);
            if (p->used[sort] && sort != partner)
                ratio_simplest_near(own, &odds[sort], p->fixed[sort] ? 0 : tolerance);
            fmpq_sub(&left, &left, own);
            if (fmpq_sgn(own) < 0 || fmpq_sgn(&left) < 0)
                return false;
        }
        EACH_MOVE (move, view)
            if (r->symmetry->class_of[move] == partner)
                fmpq_div_fmpz(&profile->odds.items[move], &left, INT((Small)p->counts[partner]));
    }
    return true;
}

static bool is_exact(const Polishing *p, const Ratio *odds, double tolerance, Profile *profile) {
    return write_odds(p, odds, tolerance, profile) &&
           form_is_stable(p->responses->form, profile->odds.items, STEER_ONLY, 0);
}

/* Works the errors out exactly, and returns the greatest. */
static double find_errors(Polishing *p, const Profile *profile) {
    const Responses *r = p->responses;
    SCOPED(Appraisal) appraisal;
    SCOPED(Ratio) gap = RATIO_ZERO;
    double greatest = form_appraise(r->form, profile->odds.items, STEER_ONLY, AS_PLAYED, &appraisal)
                          ? 0
                          : INFINITY;
    for (size_t sort = 0; sort < r->size; sort++) {
        const uint32_t move = r->examples[sort];
        p->errors[sort] = 0;
        if (is_stage(p, sort) || !has_equation(p, sort) || appraisal.reach.items[move].num == 0)
            continue;
        fmpq_sub(&gap, appraisal_worth(r->form, &appraisal, move),
                 appraisal_worth(r->form, &appraisal, r->examples[p->partners[sort]]));
        fmpq_div(&gap, &gap, &appraisal.reach.items[move]);
        greatest = fmax(greatest, fabs(p->errors[sort] = fmpq_get_d(&gap)));
    }
    return greatest;
}

static bool refine(Polishing *p, Ratio *odds, Profile *profile) {
    SCOPED(Ratio) change = RATIO_ZERO;
    double error = 1;
    for (int step = 0; step < MOST_REFINEMENTS && error > REFINED; step++) {
        const double before = error;
        if (!write_odds(p, odds, 0, profile) || !((error = find_errors(p, profile)) < before / 10))
            return false;
        find_changes(p, 0);
        for (size_t sort = 0; sort < p->responses->size; sort++) {
            ratio_of_double(&change, p->changes[sort]);
            fmpq_add(&odds[sort], &odds[sort], &change);
        }
    }
    return is_exact(p, odds, 1e6 * error, profile);
}

static void take_values(const Polishing *p, Ratio *odds) {
    for (size_t sort = 0; sort < p->responses->size; sort++)
        if (!p->fixed[sort])
            ratio_of_double(&odds[sort], p->values[sort]);
}

/* Whether the moves off the path are best replies too. It fills in the slips that say so. */
static bool is_sequential(const Polishing *p, Profile *profile) {
    const Responses *r = p->responses;
    FREED double *point = mem_alloc(r->size, sizeof *point);
    evaluate(p, true, point);
    FREED double *reaches = mem_duplicate(r->reaches, r->size * sizeof *reaches);
    evaluate(p, false, point);
    bool holds = true;
    for (uint32_t move = 0; move < r->form->view_of.count; move++) {
        const uint32_t sort = r->symmetry->class_of[move];
        profile->slips[move] = point[sort];
        if (!is_stage(p, sort) && reaches[sort] <= RARE_SLIP)
            holds &= (p->used[sort] ? fabs(excess(p, sort)) : excess(p, sort)) < OFF_PATH;
    }
    return holds;
}

/* Fixes the free odds at simple fractions, and solves for the others. */
static bool find_fractions(Polishing *p, double tolerance, Profile *profile) {
    const size_t size = p->responses->size;
    SCOPED(Ratios) odds = ratios_of_zeros(size);
    take_values(p, odds.items);
    for (size_t sort = 0; sort < size; sort++) {
        if (!p->fixed[sort])
            continue;
        ratio_of_double(&odds.items[sort], p->values[sort]);
        ratio_simplest_near(&odds.items[sort], &odds.items[sort], tolerance);
        p->values[sort] = fmpq_get_d(&odds.items[sort]);
    }
    if (!settle(p))
        return false;
    take_values(p, odds.items);
    const SequenceForm *form = p->responses->form;
    return is_exact(p, odds.items, 1e-10, profile) ||
           (form->sequences.count * form->players * form->players <= MOST_REFINED &&
            refine(p, odds.items, profile));
}

/* The likeliest move of each view is used, whatever the caller thinks. */
static void begin(Polishing *p) {
    const Responses *r = p->responses;
    for (size_t sort = 0; sort < r->size; sort++)
        p->values[sort] = is_stage(p, sort) ? p->start[sort] : exp(p->start[sort]);
    VEC_EACH (const uint32_t, number, r->views) {
        const InfoSet *view = &r->form->views.items[*number];
        const uint32_t partner = responses_likeliest(r, view, p->start);
        p->used[partner] = true;
        EACH_MOVE (move, view) {
            p->partners[r->symmetry->class_of[move]] = partner;
            p->counts[r->symmetry->class_of[move]]++;
        }
    }
}

Polish polish_point(Responses *responses, const double *point, const bool *used, Profile *profile) {
    static const double tolerances[] = {1e-2, 1e-3, 1e-5, 1e-8};
    const size_t size = responses->size;
    FREED double *numbers = mem_alloc(4 * size, sizeof *numbers);
    FREED bool *flags = mem_alloc(4 * size, sizeof *flags);
    FREED uint32_t *partners = mem_alloc(size, sizeof *partners);
    Polishing p = {responses,         point,
                   numbers,           partners,
                   numbers + size,    flags,
                   flags + size,      flags + 2 * size,
                   flags + 3 * size,  numbers + 2 * size,
                   numbers + 3 * size};
    memcpy(p.used, used, size * sizeof *used);
    begin(&p);
    if (!settle(&p))
        return POLISH_FAILED;
    find_changes(&p, 0);
    memcpy(p.fixed, p.free, size * sizeof *p.free);
    FREED double *settled = mem_duplicate(p.values, size * sizeof *settled);
    FREED bool *flags_then = mem_duplicate(flags, 2 * size * sizeof *flags);
    const size_t tries = memchr(p.fixed, true, size) ? COUNT_OF(tolerances) : 1;
    for (size_t i = 0; i < tries; i++) {
        if (find_fractions(&p, tolerances[i], profile) && is_sequential(&p, profile))
            return POLISH_EXACT;
        memcpy(p.values, settled, size * sizeof *settled);
        memcpy(flags, flags_then, 2 * size * sizeof *flags);
    }
    SCOPED(Ratios) odds = ratios_of_zeros(size);
    memset(p.fixed, false, size * sizeof *p.fixed);
    take_values(&p, odds.items);
    profile->is_decimal = !is_exact(&p, odds.items, SETTLED, profile);
    if (!form_is_stable(responses->form, profile->odds.items, STEER_ONLY, DECIMAL_TOLERANCE))
        return POLISH_FAILED;
    return !is_sequential(&p, profile) ? POLISH_ON_PATH
           : profile->is_decimal       ? POLISH_DECIMAL
                                       : POLISH_EXACT;
}
