/* The sequences that lie in a question's last column. */
#ifndef THEORY_GUESS_SEQUENCE_SET_H
#define THEORY_GUESS_SEQUENCE_SET_H

#include "query/sweep.h"
#include "theory/guess/sequence.h"

/* Which number of a row's list is the term: its size, or an entry from either end. */
typedef enum { PICK_SIZE, PICK_FIRST, PICK_LAST } Pick;

typedef struct {
    Oracle far; /* asks the rule itself; only if `reaches_far` */
    bool reaches_far;
    Runner *runner;
    Pick pick;
    Buffer name;
    Small first; /* index */
    List *terms;
} NamedSequence;

static inline Sequence sequence_of_named(const NamedSequence *named) {
    return sequence_of(named->first, named->terms ? named->terms->items : NULL,
                       list_count(named->terms));
}

/* A column of single values is one sequence, and so is a lone row's list. A column of lists gives
 * their sizes if those vary and are not just the index, or else their first entries; and their last
 * entries. */
typedef struct {
    const char *index; /* the swept name, if it rises by ones; else the rows are numbered by `i` */
    VEC(NamedSequence) sequences;
    Runner runner;
} SequenceSet;

/* Whether or not it fails, the set must be freed, and it must not move. */
bool sequence_set_gather(SequenceSet *set, Inquiry *inquiry);
void sequence_set_free(SequenceSet *set);

#endif
