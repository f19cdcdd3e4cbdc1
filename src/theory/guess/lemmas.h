/* Guessing a formula that might help to prove a claim. */
#ifndef THEORY_GUESS_LEMMAS_H
#define THEORY_GUESS_LEMMAS_H

#include "theory/prove/claim.h"

/* Adds a claim for each formula that fits what the stuck claim reads, in runs with the same
 * constants. */
void lemmas_guess(Claims *found, Prover *prover, const Claim *stuck, const Judgement *judgement);

#endif
