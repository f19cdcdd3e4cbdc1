/* Edit distance between words. */
#include "base/suggest.h"

#include <ctype.h>

enum { LONGEST_WORD = 48 };

static bool alike(char a, char b) {
    return tolower((uint8_t)a) == tolower((uint8_t)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours count one each; letter case is free. */
static size_t distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void suggest_offer(Suggestion *suggestion, const char *candidate) {
    const size_t typed = strlen(suggestion->typed), length = strlen(candidate);
    if (typed > LONGEST_WORD || length > LONGEST_WORD || !strcmp(suggestion->typed, candidate))
        return;
    const size_t edits = distance(suggestion->typed, typed, candidate, length);
    if (edits <= (typed + 1) / 3 && (!suggestion->best || edits < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = edits;
    }
}

bool suggest_help(const Suggestion *suggestion, Fault *fault) {
    if (suggestion->best)
        fault_help(fault, "did you mean `%s`?", suggestion->best);
    return suggestion->best != NULL;
}
