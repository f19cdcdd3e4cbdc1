/* What each class of moves is worth, in doubles, and how that changes with the odds.
 *
 * A point has a number for each class. For a move it is the logarithm of the odds, so that beliefs
 * can be formed where the odds are far too small for a double. For the root of a stage it is what
 * the stage is worth to its player. */
#ifndef SOLVE_FORM_RESPONSES_H
#define SOLVE_FORM_RESPONSES_H

#include "solve/form/symmetry.h"

typedef struct {
    const SequenceForm *form;
    const Symmetry *symmetry;
    size_t size;         /* the number of classes */
    uint32_t *examples;  /* by class: one of its moves */
    VEC(uint32_t) views; /* one of each class, which has the examples */

    /* By class, at the latest point: */
    double *worths;
    double *reaches; /* the logarithm of how likely the others are to lead to its view */
    /* `size` + 1 each: the slopes of its worth by each number of the point, and by impatience. */
    double *slopes;

    size_t *starts;       /* by class, and one more: where its leaves begin */
    uint32_t *leaves;     /* those that follow its example */
    double *chances;      /* by leaf, as logarithms */
    double *payoffs;      /* by leaf and player, and then by player for never ending */
    double *logs, *plans; /* by move: the logarithms of its real odds, and of its plan */
    double *yields;       /* by move: the slope of the first of those */
    double *weights;      /* by leaf */
} Responses;

Responses responses_new(const SequenceForm *form, const Symmetry *symmetry);
void Responses_release(Responses *responses);
/* `impatience` is the chance that a loop is taken for endless, each time that play goes round. */
void responses_find(Responses *responses, const double *point, double impatience);

HOT const double *responses_slopes(const Responses *responses, size_t class) {
    return &responses->slopes[class * (responses->size + 1)];
}

/* The class of a view's likeliest move. */
uint32_t responses_likeliest(const Responses *responses, const InfoSet *view, const double *point);

/* polish.c: how good a profile is, from worst to best. */
typedef enum {
    POLISH_FAILED,
    POLISH_ON_PATH, /* nobody can gain, but some move off the path may not be a best reply */
    POLISH_DECIMAL,
    POLISH_EXACT,
} Polish;

/* Looks for an equilibrium near a point, in which only the classes that are `used` are. */
Polish polish_point(Responses *responses, const double *point, const bool *used, Profile *profile);

#endif
