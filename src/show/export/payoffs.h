/* Ranked preferences as single numbers, which is what Gambit takes. */
#ifndef SHOW_EXPORT_PAYOFFS_H
#define SHOW_EXPORT_PAYOFFS_H

#include "solve/graph/tuples.h"

/* Each want is weighted so far above the next that no gain in the later ones makes up for a loss in
 * it. All zeros is a scale that has seen no score. */
typedef struct {
    size_t width;
    Ratio *least, *most; /* of each want, over the scores seen */
    Ratio *unit;         /* of each: all its values are multiples of this */
} Scale;

void scale_see(Scale *scale, const Tuple *score, size_t width);
/* How many wants differ from score to score. */
size_t scale_varying(const Scale *scale);
/* The payoff of a score. It keeps the order of any two mixtures of scores whose chances are all
 * multiples of 1 / `grain`. */
void scale_payoff(const Scale *scale, const Tuple *score, const Int *grain, Ratio *payoff);
void scale_free(Scale *scale);

#endif
