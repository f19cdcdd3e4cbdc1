/* A table of terms as an oracle. */
#include "theory/guess/sequence.h"

static bool look_up(Oracle *oracle, const Int *n, Int *term) {
    const Sequence *sequence = (const Sequence *)oracle;
    if (*n < sequence->first || *n > sequence_last(sequence))
        return false;
    int_set(term, sequence_at(sequence, *n));
    return true;
}

Sequence sequence_of(Small first, const Int *terms, size_t count) {
    return (Sequence){{look_up}, first, terms, count};
}
