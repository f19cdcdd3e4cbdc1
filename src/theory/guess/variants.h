/* A question that sweeps other names besides the index, as one question for each combination of
 * them. */
#ifndef THEORY_GUESS_VARIANTS_H
#define THEORY_GUESS_VARIANTS_H

#include "query/rule.h"

typedef struct Variant {
    Question question;
    Buffer name;                /* such as `k = 2` */
    const struct Variant *like; /* the first that has the same terms, which may be this one */
} Variant;
typedef VEC(Variant) Variants;

/* The index is the first param if that is swept, and otherwise the last swept name. There are no
 * variants if another sweep depends on it, is over no integers, or makes more than 100. */
Variants variants_find(Rule *rule, const Question *question, const Context *context);
void variants_free(Variants *variants);
/* Whether a rule seats people, and its sweeps have too few rows to be a sequence, and leave the
 * first param alone. */
bool sweeps_too_little(const Rule *rule, const Program *program, const Context *context);

#endif
