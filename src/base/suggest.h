/* "Did you mean": the known word nearest to a mistyped one. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/fault.h"

/* Start from `{.typed = word}`, offer every candidate, then read `best`, which may be NULL. */
typedef struct {
    const char *typed;
    const char *best;
    size_t distance;
} Suggestion;

/* The candidate must outlive the suggestion. */
void suggest_offer(Suggestion *suggestion, const char *candidate);
/* Makes the best candidate the fault's help, and returns whether there is one. */
bool suggest_help(const Suggestion *suggestion, Fault *fault);

#endif
