/* Narrowing down, with Z3, the least value at which a condition may be true. */
#include "theory/prove/claim.h"

/* Whether a condition may be true with an unknown above `low` and, unless it is NULL, up to `high`.
 * If so, `*at` is where. */
static Answer ask_between(Prover *prover, const Term *condition, const Term *unknown,
                          const Term *low, const Term *high, unsigned facts, const Term **at) {
    Algebra *algebra = &prover->algebra;
    const Term *query = term_and(algebra, condition, term_less(algebra, low, unknown));
    SCOPED(Int) value = 0;
    const Answer answer =
        z3_ask(prover->z3, algebra,
               high ? term_and(algebra, query, term_at_most(algebra, unknown, high)) : query, facts,
               unknown, &value);
    if (answer == ANSWER_MAYBE)
        *at = term_number(algebra, &value);
    return answer;
}

const Term *find_least(Prover *prover, const Term *condition, const Term *unknown, const Term *low,
                       unsigned facts, bool *is_least) {
    enum { MOST_QUERIES = 300, NEARBY = 1000 };
    Algebra *algebra = &prover->algebra;
    const Term *at = NULL;
    Answer answer = ask_between(prover, condition, unknown, low, NULL, facts, &at);
    for (int query = 0;
         at && answer != ANSWER_NONE && term_plus(algebra, low, 1) != at && query < MOST_QUERIES;
         query++) {
        /* A failure is often the only one, or comes at once. */
        const Term *high = query == 0   ? term_plus(algebra, low, 1)
                           : query == 2 ? term_plus(algebra, low, NEARBY)
                           : query % 8 == 1
                               ? term_plus(algebra, at, -1)
                               : term_of(algebra, TERM_DIVIDE, term_of(algebra, TERM_ADD, low, at),
                                         term_small(algebra, 2));
        high = int_less(&high->value, &at->value) ? high : term_plus(algebra, at, -1);
        answer = ask_between(prover, condition, unknown, low, high, facts, &at);
        low = answer == ANSWER_NEVER ? high : low;
    }
    *is_least &= term_plus(algebra, low, 1) == at;
    return at;
}
