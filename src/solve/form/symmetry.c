/* Ranking moves, and colouring them until no class can be split. */
#include "solve/form/symmetry.h"

#include <stdlib.h>

#include "base/random.h"
#include "solve/form/appraisal.h"

typedef struct {
    const Ratio *worth;
    uint32_t move;
} Contender;

static int best_first(const void *a, const void *b) {
    const Ratio *x = ((const Contender *)a)->worth, *y = ((const Contender *)b)->worth;
    const int order = fmpq_cmp(&y[PAY_STEER], &x[PAY_STEER]);
    return order ? order : fmpq_cmp(&y[PAY_NOISE], &x[PAY_NOISE]);
}

static uint32_t *find_demerits(const SequenceForm *form) {
    uint32_t *demerits = mem_alloc(form->view_of.count, sizeof *demerits);
    SCOPED(Profile) even = profile_even(form);
    SCOPED(Appraisal) appraisal;
    FREED VEC(Contender) field = {0};
    form_appraise(form, even.odds.items, (TermSpan){PAY_STEER, PAY_NOISE + 1}, AT_BEST, &appraisal);
    VEC_EACH (const InfoSet, view, form->views) {
        VEC_RESERVE(field, view->count);
        assert(field.items);
        EACH_MOVE (move, view)
            field.items[move - view->first] =
                (Contender){appraisal_worth(form, &appraisal, move), move};
        qsort(field.items, view->count, sizeof *field.items, best_first);
        for (const Contender *at = field.items + 1; at < field.items + view->count; at++)
            demerits[at->move] = demerits[at[-1].move] + (best_first(at - 1, at) != 0);
    }
    return demerits;
}

/* A colour for two things in order. The sum of colours is one for things in any order. */
HOT uint64_t blend(uint64_t a, uint64_t b) {
    return random_stream(a, b);
}

static uint64_t colour_of(const Ratio *x) {
    const ulong prime = 4294967291U;
    return blend(fmpz_fdiv_ui(&x->num, prime), fmpz_fdiv_ui(&x->den, prime));
}

/* `own` is by leaf and player: the colour of its chance and his payoff. */
static void refine(const SequenceForm *form, const uint64_t *own, uint64_t *colours) {
    FREED uint64_t *below = mem_alloc(form->view_of.count, sizeof *below);
    for (size_t leaf = 0; leaf < form->leaves.count; leaf++) {
        const uint32_t next = form->leaves.items[leaf].next;
        uint64_t all = 0;
        for (size_t player = 0; player < form->players; player++)
            all += colours[form_sequence(form, leaf, player)];
        for (size_t player = 0; player < form->players; player++)
            below[form_sequence(form, leaf, player)] +=
                blend(blend(own[leaf * form->players + player], all),
                      next == NO_INDEX ? 0 : colours[form_root(form, next, player)]);
    }
    FREED uint64_t *of_view = mem_alloc(form->views.count, sizeof *of_view);
    for (size_t i = form->views.count; i-- > 0;) {
        EACH_MOVE (move, &form->views.items[i])
            of_view[i] += colours[move] = blend(colours[move], below[move]);
        below[form->views.items[i].parent] += blend(of_view[i], 1);
    }
    for (uint32_t move = 0; move < form->view_of.count; move++)
        colours[move] = blend(colours[move], form_is_root(form, move)
                                                 ? below[move]
                                                 : blend(of_view[form->view_of.items[move]],
                                                         colours[form_view(form, move)->parent]));
}

typedef struct {
    uint64_t colour;
    uint32_t move;
} Coloured;

static int by_colour(const void *a, const void *b) {
    const uint64_t x = ((const Coloured *)a)->colour, y = ((const Coloured *)b)->colour;
    return (x > y) - (x < y);
}

static size_t number_classes(const uint64_t *colours, size_t moves, uint32_t *class_of) {
    FREED Coloured *sorted = mem_alloc(moves, sizeof *sorted);
    for (uint32_t move = 0; move < moves; move++)
        sorted[move] = (Coloured){colours[move], move};
    qsort(sorted, moves, sizeof *sorted, by_colour);
    uint32_t last = 0;
    for (size_t i = 0; i < moves; i++)
        class_of[sorted[i].move] = last += i > 0 && sorted[i].colour != sorted[i - 1].colour;
    return last + 1;
}

Symmetry symmetry_find(const SequenceForm *form) {
    const size_t moves = form->view_of.count;
    Symmetry symmetry = {mem_alloc(moves, sizeof(uint32_t)), 0, find_demerits(form)};
    FREED uint64_t *colours = mem_alloc(moves, sizeof *colours),
                   *own = mem_alloc(form->sequences.count, sizeof *own);
    for (size_t i = 0; i < form->sequences.count; i++)
        own[i] = blend(colour_of(&form->leaves.items[i / form->players].chance),
                       colour_of(&form->payoffs.items[i * form->terms + PAY_STEER]));
    for (uint32_t move = 0; move < moves; move++)
        colours[move] =
            form_is_root(form, move)
                ? colour_of(&form->forever.items[move % form->players * form->terms + PAY_STEER])
                : blend(colour_of(&form_view(form, move)->floor), symmetry.demerits[move]);
    for (size_t before = SIZE_MAX; symmetry.classes != before;) {
        before = symmetry.classes;
        refine(form, own, colours);
        symmetry.classes = number_classes(colours, moves, symmetry.class_of);
    }
    return symmetry;
}

void Symmetry_release(Symmetry *symmetry) {
    mem_free(symmetry->class_of);
    mem_free(symmetry->demerits);
}

uint32_t symmetry_of_view(const Symmetry *symmetry, const InfoSet *view) {
    uint32_t least = NO_INDEX;
    EACH_MOVE (move, view)
        least = symmetry->class_of[move] < least ? symmetry->class_of[move] : least;
    return least;
}
