/* Some of the people, as runs of consecutive labels. Finding a run takes a few dozen questions
 * however long it is, so a party may be of any size. */
#ifndef OUTPUT_PARTY_H
#define OUTPUT_PARTY_H

#include "people/people.h"

/* All zeros is nobody. */
typedef struct {
    Int count;
    List *ends; /* the first and last label of each run, which may rise or fall */
    bool cut;   /* there are more runs than these */
    Int last;   /* label, if it is cut */
} Party;

/* These find at most `most` runs, and fail with the people's fault. */

/* Those who are in, by place. */
bool party_of_survivors(Party *party, People *people, size_t most);
/* Those who have gone since `before` had, in one statement or one lap. */
bool party_of_leavers(Party *party, People *people, const Int *before, size_t most);

/* Adds `1 2 4..41`. */
void party_write(const Party *party, Buffer *out);
void party_free(Party *party);

#endif
