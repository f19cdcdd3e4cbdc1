/* The logit path of McKelvey and Palfrey (1998), followed as by Turocy (2010).
 *
 * At each view, a move's odds go as e^(λ × its worth). At λ = 0 everybody picks evenly. As λ grows
 * they slip less and less, and the path ends at an equilibrium in which every view has a best reply
 * to the beliefs that those slips give.
 *
 * A weakly dominated move could keep its odds to the end. So the odds are also divided by a power
 * of λ for each demerit, which is nothing beside a real difference in worth. */
#include "solve/form/matrix.h"
#include "solve/form/responses.h"
#include "solve/form/solvers.h"

#include <math.h>

#include "base/random.h"

enum { MOST_STEPS = 4000, BRIEF_STEPS = 300, MOST_CORRECTIONS = 7, STARTS = 6, PATIENCE = 3 };
/* The power for a demerit, and the λ about which it begins to tell. With many demerits that is
 * later, up to a bound, or they would outweigh real differences and bend the path back and forth.
 */
#define DEMERIT_POWER 4.0
#define DEMERIT_ONSET 50.0
#define LATEST_ONSET 1e6
/* An equilibrium is looked for from so many times that λ to the last, each time that λ has grown so
 * much. */
#define FIRST_LOOK 20
#define LAST_LOOK 1e10
#define BETWEEN_LOOKS 3.0
/* Lengths are measured in each number's own size. */
#define LONGEST_STEP 0.8
#define SHORTEST_STEP 1e-9

/* A point has λ after its other numbers. */
typedef struct {
    Responses responses;
    size_t size;
    double *point, *tangent;
    double *trial, *turned; /* the next of each */
    double *leanings;       /* by class: a bias that moves the path off a fork; at first none */
    double *matrix;         /* `size` + 1 equations, each with two right-hand sides */
    bool *flags;
    double onset; /* of the demerits */
} Path;

static double demerit_cost(const Path *path, double lambda) {
    return DEMERIT_POWER * log1p(lambda / path->onset);
}

static double find_onset(const SequenceForm *form, const Symmetry *symmetry) {
    double most = 1;
    for (size_t move = 0; move < form->view_of.count; move++)
        most = fmax(most, symmetry->demerits[move]);
    return fmin(DEMERIT_ONSET * most * most, LATEST_ONSET);
}

static double impatience_at(double lambda) {
    return 0.5 * pow(1 + lambda, -2.0 / 3);
}

static double *equation(const Path *path, size_t sort) {
    return &path->matrix[sort * (path->size + 3)];
}

/* Adds a multiple of a class's worth to an equation, whose value follows its slopes. */
static void add_worth(const Path *path, double *row, size_t sort, double times) {
    const double *slopes = responses_slopes(&path->responses, sort),
                 lambda = path->trial[path->size];
    for (size_t j = 0; j < path->size; j++)
        row[j] += times * slopes[j];
    row[path->size] += times * slopes[path->size] * impatience_at(lambda) * -2 / (3 + 3 * lambda);
    row[path->size + 1] += times * path->responses.worths[sort];
}

/* Each move is compared with the likeliest, whose own equation says that the odds add up to 1. */
static void write_view(const Path *path, const InfoSet *view) {
    const Responses *r = &path->responses;
    const double *at = path->trial, lambda = at[path->size];
    const uint32_t top = responses_likeliest(r, view, at), *demerits = r->symmetry->demerits;
    double total = 0;
    EACH_MOVE (move, view)
        total += exp(at[r->symmetry->class_of[move]] - at[top]);
    equation(path, top)[path->size + 1] = at[top] + log(total);
    EACH_MOVE (move, view) {
        const uint32_t sort = r->symmetry->class_of[move];
        equation(path, top)[sort] += exp(at[sort] - at[top]) / total;
        if (sort == top || r->examples[sort] != move)
            continue;
        double *row = equation(path, sort);
        const double worse = (double)demerits[move] - (double)demerits[r->examples[top]],
                     leaning = path->leanings[sort] - path->leanings[top];
        add_worth(path, row, sort, -lambda);
        add_worth(path, row, top, lambda);
        row[sort] += 1;
        row[top] -= 1;
        row[path->size] += r->worths[top] - r->worths[sort] +
                           worse * DEMERIT_POWER / (path->onset + lambda) -
                           leaning / ((1 + lambda) * (1 + lambda));
        row[path->size + 1] += at[sort] - at[top] + worse * demerit_cost(path, lambda) -
                               leaning * lambda / (1 + lambda);
    }
}

static double scale_at(const Path *path, size_t j) {
    return 1 + fabs(path->point[j]);
}

/* Leaves, in the two right-hand sides, Newton's step across the tangent and the tangent at the
 * trial point, both in the scale of the point. */
static void linearise(Path *path) {
    const size_t size = path->size;
    Responses *r = &path->responses;
    responses_find(r, path->trial, impatience_at(path->trial[size]));
    memset(path->matrix, 0, (size + 1) * (size + 3) * sizeof *path->matrix);
    VEC_EACH (const uint32_t, view, r->views)
        write_view(path, &r->form->views.items[*view]);
    for (size_t sort = 0; sort < size; sort++) {
        double *row = equation(path, sort), largest = 0;
        if (form_is_root(r->form, r->examples[sort])) {
            add_worth(path, row, sort, -1);
            row[sort] += 1;
            row[size + 1] += path->trial[sort];
        }
        for (size_t j = 0; j <= size; j++)
            largest = fmax(largest, fabs(row[j] *= scale_at(path, j)));
        for (size_t j = 0; j <= size + 1; j++)
            row[j] /= largest;
    }
    for (size_t j = 0; j <= size; j++)
        equation(path, size)[j] = path->tangent[j] / scale_at(path, j);
    equation(path, size)[size + 2] = 1;
    matrix_solve(path->matrix, size + 1, 2, 0, path->flags);
}

/* Brings the trial point back to the path, and returns how many corrections that took, or 0. */
static int correct(Path *path, double step) {
    const size_t size = path->size;
    double allowed = 0.3 * step + 1e-6;
    for (int corrections = 1; corrections <= MOST_CORRECTIONS; corrections++) {
        if (!(path->trial[size] >= 0))
            return 0;
        linearise(path);
        bool is_there = true;
        for (size_t j = 0; j <= size; j++) {
            const double change = equation(path, j)[size + 1];
            if (!(fabs(change) <= allowed))
                return 0;
            path->trial[j] -= change * scale_at(path, j);
            is_there &= fabs(change) < 1e-9 + 1e-5 / scale_at(path, j);
        }
        if (is_there)
            return corrections;
        allowed *= 0.6;
    }
    return 0;
}

/* Finds the new tangent, and returns the cosine of its angle with the old. */
static double turn(Path *path) {
    double longest = 0, old = 0, fresh = 0;
    for (size_t j = 0; j <= path->size; j++) {
        const double part = equation(path, j)[path->size + 2];
        longest = fmax(longest, fabs(part));
        old += pow(path->tangent[j] / scale_at(path, j), 2);
        fresh += part * part;
    }
    for (size_t j = 0; j <= path->size; j++)
        path->turned[j] = equation(path, j)[path->size + 2] * scale_at(path, j) / longest;
    return 1 / sqrt(old * fresh);
}

/* Returns whether it has got any further. */
static bool advance(Path *path, double *step) {
    const size_t bytes = (path->size + 1) * sizeof(double);
    for (; *step >= SHORTEST_STEP; *step /= 2) {
        for (size_t j = 0; j <= path->size; j++)
            path->trial[j] = path->point[j] + *step * path->tangent[j];
        const int corrections = correct(path, *step);
        if (corrections == 0 || !(turn(path) > 0.9))
            continue;
        memcpy(path->point, path->trial, bytes);
        memcpy(path->tangent, path->turned, bytes);
        *step = fmin(*step * (corrections <= 4 ? 1.7 : 1), LONGEST_STEP);
        return true;
    }
    return false;
}

/* The worths of the stages are linear in one another, so one of Newton's steps finds them. */
static void begin(Path *path) {
    const Responses *r = &path->responses;
    const size_t size = path->size;
    for (size_t j = 0; j <= size; j++) {
        const bool is_move = j < size && !form_is_root(r->form, r->examples[j]);
        path->trial[j] = path->point[j] =
            is_move ? -log(form_view(r->form, r->examples[j])->count) : 0;
        path->tangent[j] = j == size;
    }
    linearise(path);
    for (size_t j = 0; j < size; j++)
        path->trial[j] = path->point[j] -= equation(path, j)[size + 1] * scale_at(path, j);
    linearise(path);
    turn(path);
    memcpy(path->tangent, path->turned, (size + 1) * sizeof(double));
}

/* A move is in use unless its odds are tiny, or are falling as a power of λ. */
static Polish look(Path *path, Profile *profile) {
    const double lambda = path->point[path->size], *tangent = path->tangent;
    for (size_t sort = 0; sort < path->size; sort++)
        path->flags[sort] = path->point[sort] > fmax(1 - demerit_cost(path, lambda), -20) &&
                            tangent[sort] * lambda > -0.15 * tangent[path->size];
    return tangent[path->size] > 0
               ? polish_point(&path->responses, path->point, path->flags, profile)
               : POLISH_FAILED;
}

/* Replaces the profile whenever it finds one that is better than `*best`. */
static bool follow(Path *path, int most_steps, Polish *best, Profile *profile) {
    const SequenceForm *form = path->responses.form;
    double step = LONGEST_STEP / 2, next_look = FIRST_LOOK * path->onset;
    int patience = PATIENCE;
    begin(path);
    for (int steps = 0; steps < most_steps && next_look < LAST_LOOK && *best != POLISH_EXACT &&
                        patience > 0 && advance(path, &step);
         steps++) {
        if (!context_go_on(form->context, form->fault))
            return false;
        if (path->point[path->size] < next_look)
            continue;
        next_look = BETWEEN_LOOKS * path->point[path->size];
        SCOPED(Profile) found = profile_even(form);
        const Polish polish = look(path, &found);
        patience -= polish == POLISH_DECIMAL;
        if (polish > *best) {
            const Profile worse = *profile;
            *best = polish;
            *profile = found;
            profile->strays = polish == POLISH_ON_PATH;
            found = worse;
        }
    }
    return true;
}

bool logit_solve(const SequenceForm *form, const Symmetry *symmetry, bool is_brief,
                 Profile *profile) {
    const size_t size = symmetry->classes, length = size + 1;
    FREED double *room = mem_alloc((size + 8) * length, sizeof *room);
    FREED bool *flags = mem_alloc(length, sizeof *flags);
    Path path = {responses_new(form, symmetry),
                 size,
                 room,
                 room + length,
                 room + 2 * length,
                 room + 3 * length,
                 room + 4 * length,
                 room + 5 * length,
                 flags,
                 find_onset(form, symmetry)};
    Polish best = POLISH_FAILED;
    uint64_t random = 0;
    bool ok = true;
    for (int start = 0; ok && start < (is_brief ? 1 : STARTS) && best < POLISH_DECIMAL; start++) {
        for (size_t sort = 0; sort < size; sort++)
            path.leanings[sort] = start * random_share(&random);
        ok = follow(&path, is_brief ? BRIEF_STEPS : MOST_STEPS, &best, profile);
    }
    Responses_release(&path.responses);
    if (!ok || best != POLISH_FAILED)
        return ok;
    fault_error(form->fault, "no equilibrium was found");
    return fault_help(form->fault, form->loops
                                       ? "a game that loops may have none that depends only on the "
                                         "state: limit the rounds, as in `repeat 10 times`"
                                       : "`countout export` writes the game for Gambit");
}
