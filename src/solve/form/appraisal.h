/* What each move is worth under a profile, in exact fractions. */
#ifndef SOLVE_FORM_APPRAISAL_H
#define SOLVE_FORM_APPRAISAL_H

#include "solve/form/sequence_form.h"

typedef struct {
    Ratios reach; /* by move: how likely chance and the others are to lead to its view */
    Ratios worth; /* by move and term: what he can expect by it, times its reach */
} Appraisal;

/* The terms from `first` up to `end`. */
typedef struct {
    size_t first, end;
} TermSpan;

/* How a player goes on after a move. */
typedef enum {
    AS_PLAYED,
    AT_BEST,   /* as well as he can, in each term by itself */
    NO_FURTHER /* only the leaves that come next are counted */
} Continuing;

/* It returns false if play can stay for ever in a loop that has a cost or a gain. Either way the
 * appraisal must be released. */
bool form_appraise(const SequenceForm *form, const Ratio *odds, TermSpan terms, Continuing how,
                   Appraisal *appraisal);
/* Adds what a view is worth, with these odds, to the move before it. */
void appraisal_pass_up(const SequenceForm *form, const InfoSet *view, const Ratio *odds,
                       TermSpan terms, Appraisal *appraisal);
void Appraisal_release(Appraisal *appraisal);
/* The sign of what one move is worth less what another is, by the ranked wants. */
int appraisal_compare(const SequenceForm *form, const Appraisal *appraisal, uint32_t a, uint32_t b);

/* Whether every move that is used is a best one, wherever the others may lead. The terms are
 * ranked, and differences within `tolerance` of a term's range do not count. */
bool form_is_stable(const SequenceForm *form, const Ratio *odds, TermSpan terms, double tolerance);

HOT TermSpan form_wants(const SequenceForm *form) {
    return (TermSpan){PAY_WANTS, form->terms};
}

/* The tolerance for a profile in decimals. */
#define DECIMAL_TOLERANCE 1e-9

#define STEER_ONLY ((TermSpan){PAY_STEER, PAY_STEER + 1})

HOT Ratio *appraisal_worth(const SequenceForm *form, const Appraisal *appraisal, uint32_t move) {
    return &appraisal->worth.items[move * form->terms];
}

#endif
