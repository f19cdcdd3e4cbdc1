/* Some of the people, as runs of consecutive labels. Finding a run takes a few dozen questions
 * however long it is, so the people may be any number. */
#ifndef SHOW_REPORT_LABEL_RUNS_H
#define SHOW_REPORT_LABEL_RUNS_H

#include "people/people.h"

/* All zeros is nobody. */
typedef struct {
    Int count;
    List *ends;     /* the first and last label of each run, which may rise or fall */
    bool cut;       /* there are more runs than these */
    bool are_texts; /* each is then a run of its own */
    Int last;       /* label, if it is cut */
} LabelRuns;

/* These find at most `most` runs, and fail with the people's fault. */

/* Those who are in, by place. */
bool label_runs_of_survivors(LabelRuns *runs, People *people, size_t most);
/* Those who have gone since `before` had, in one statement or one lap. */
bool label_runs_of_leavers(LabelRuns *runs, People *people, const Int *before, size_t most);

/* Adds `1 2 4..41`. */
void label_runs_write(const LabelRuns *runs, Buffer *out);
void label_runs_free(LabelRuns *runs);

#endif
