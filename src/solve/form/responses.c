/* Worths and their slopes, a class at a time. */
#include "solve/form/responses.h"

#include <math.h>

#include "value/rough.h"

/* A leaf whose weight has a logarithm this far below the greatest counts for nothing. */
#define NEGLIGIBLE 45

static size_t player_of(const SequenceForm *form, uint32_t move) {
    return form_is_root(form, move) ? move % form->players : form_view(form, move)->player;
}

static void choose_examples(Responses *r) {
    const SequenceForm *form = r->form;
    memset(r->examples, UINT8_MAX, r->size * sizeof *r->examples);
    for (uint32_t move = 0; move < form->view_of.count; move++) {
        uint32_t *example = &r->examples[r->symmetry->class_of[move]];
        if (*example == NO_INDEX && !form_is_root(form, move) &&
            form_view(form, move)->first == move)
            VEC_PUSH(r->views, form->view_of.items[move]);
        *example = *example == NO_INDEX ? move : *example;
    }
}

/* Counts each leaf for the examples that it follows, and with `files`, files it there. */
static void file_leaves(Responses *r, bool files) {
    const SequenceForm *form = r->form;
    for (size_t i = 0; i < form->sequences.count; i++) {
        for (uint32_t move = form->sequences.items[i];; move = form_view(form, move)->parent) {
            const uint32_t sort = r->symmetry->class_of[move];
            const bool is_wanted =
                r->examples[sort] == move && (form->loops || !form_is_root(form, move));
            if (is_wanted && files)
                r->leaves[--r->starts[sort]] = (uint32_t)(i / form->players);
            r->starts[sort] += is_wanted && !files;
            if (form_is_root(form, move))
                break;
        }
    }
}

Responses responses_new(const SequenceForm *form, const Symmetry *symmetry) {
    const size_t size = symmetry->classes, moves = form->view_of.count,
                 payoffs = form->sequences.count;
    Responses r = {form,
                   symmetry,
                   size,
                   mem_alloc(size, sizeof(uint32_t)),
                   .worths = mem_alloc(size, sizeof(double)),
                   .reaches = mem_alloc(size, sizeof(double)),
                   .slopes = mem_alloc(size * (size + 1), sizeof(double)),
                   .starts = mem_alloc(size + 1, sizeof(size_t)),
                   .chances = mem_alloc(form->leaves.count, sizeof(double)),
                   .payoffs = mem_alloc(payoffs + form->players, sizeof(double)),
                   .logs = mem_alloc(moves, sizeof(double)),
                   .plans = mem_alloc(moves, sizeof(double)),
                   .yields = mem_alloc(moves, sizeof(double)),
                   .weights = mem_alloc(form->leaves.count, sizeof(double))};
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++)
        r.chances[leaf] = ratio_log(&form->leaves.items[leaf].chance);
    for (size_t i = 0; i < payoffs + form->players; i++)
        r.payoffs[i] = fmpq_get_d(i < payoffs ? &form->payoffs.items[i * form->terms]
                                              : &form->forever.items[(i - payoffs) * form->terms]);
    choose_examples(&r);
    file_leaves(&r, false);
    for (size_t sort = 0; sort < size; sort++)
        r.starts[sort + 1] += r.starts[sort];
    r.leaves = mem_alloc(r.starts[size], sizeof *r.leaves);
    file_leaves(&r, true);
    return r;
}

void Responses_release(Responses *r) {
    void *const arrays[] = {r->examples, r->views.items, r->worths,  r->reaches, r->slopes,
                            r->starts,   r->leaves,      r->chances, r->payoffs, r->logs,
                            r->plans,    r->yields,      r->weights};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
}

static void find_plans(Responses *r, const double *point) {
    VEC_EACH (const InfoSet, view, r->form->views) {
        const double floor = view->floor.num == 0 ? 0 : fmpq_get_d(&view->floor);
        EACH_MOVE (move, view) {
            const double own = point[r->symmetry->class_of[move]],
                         meant = floor > 0 ? (1 - floor * view->count) * exp(own) : 1;
            r->logs[move] = floor > 0 ? log(floor + meant) : own;
            r->yields[move] = meant / (floor + meant);
            r->plans[move] = r->plans[view->parent] + r->logs[move];
        }
    }
}

/* The logarithm of the chance of a leaf, given that its player makes the move. */
HOT double weigh(const Responses *r, uint32_t leaf, size_t own, uint32_t example) {
    const SequenceForm *form = r->form;
    double weight = r->chances[leaf];
    for (size_t player = 0; player < form->players; player++)
        weight += player == own ? 0 : r->plans[form_sequence(form, leaf, player)];
    for (uint32_t move = form_sequence(form, leaf, own); move != example;
         move = form_view(form, move)->parent)
        weight += r->logs[move];
    return weight;
}

/* Adds to the slope of every move that the weight of a leaf depends on. */
HOT void credit(const Responses *r, uint32_t leaf, uint32_t example, double amount,
                double *slopes) {
    const SequenceForm *form = r->form;
    for (size_t player = 0; player < form->players; player++)
        for (uint32_t move = form_sequence(form, leaf, player);
             move != example && !form_is_root(form, move); move = form_view(form, move)->parent)
            slopes[r->symmetry->class_of[move]] += amount * r->yields[move];
}

static void find_class(Responses *r, size_t sort, const double *point, double impatience) {
    const SequenceForm *form = r->form;
    const uint32_t example = r->examples[sort], *first = r->leaves + r->starts[sort],
                   *end = r->leaves + r->starts[sort + 1];
    const size_t own = player_of(form, example);
    const double forever = r->payoffs[form->sequences.count + own];
    double *slopes = &r->slopes[sort * (r->size + 1)], top = -INFINITY, total = 0, worth = 0;
    for (const uint32_t *leaf = first; leaf < end; leaf++)
        top = fmax(top, r->weights[*leaf] = weigh(r, *leaf, own, example));
    for (const uint32_t *leaf = first; leaf < end; leaf++)
        total += r->weights[*leaf] =
            r->weights[*leaf] < top - NEGLIGIBLE ? 0 : exp(r->weights[*leaf] - top);
    /* The first pass finds the worth, which the second needs. */
    for (int pass = 0; pass < 2; pass++) {
        for (const uint32_t *leaf = first; leaf < end; leaf++) {
            const double share = r->weights[*leaf] / total;
            const uint32_t next = form->leaves.items[*leaf].next;
            double payoff = r->payoffs[*leaf * form->players + own];
            if (next != NO_INDEX) {
                const uint32_t stage = r->symmetry->class_of[form_root(form, next, own)];
                payoff += point[stage] + impatience * (forever - point[stage]);
                slopes[stage] += pass * share * (1 - impatience);
                slopes[r->size] += pass * share * (forever - point[stage]);
            }
            if (pass == 0)
                worth += share * payoff;
            else if (share > 0)
                credit(r, *leaf, example, share * (payoff - worth), slopes);
        }
    }
    r->worths[sort] = worth;
    r->reaches[sort] = top;
}

void responses_find(Responses *r, const double *point, double impatience) {
    memset(r->slopes, 0, r->size * (r->size + 1) * sizeof *r->slopes);
    find_plans(r, point);
    for (size_t sort = 0; sort < r->size; sort++)
        find_class(r, sort, point, impatience);
}

uint32_t responses_likeliest(const Responses *r, const InfoSet *view, const double *point) {
    uint32_t best = r->symmetry->class_of[view->first];
    EACH_MOVE (move, view) {
        const uint32_t sort = r->symmetry->class_of[move];
        best =
            point[sort] > point[best] || (point[sort] == point[best] && sort < best) ? sort : best;
    }
    return best;
}
