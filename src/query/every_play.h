/* Making sure that a row does not depend on the play that chance picked for it. */
#ifndef QUERY_EVERY_PLAY_H
#define QUERY_EVERY_PLAY_H

#include "query/runner.h"

/* Works the runner's row out again, which has just come to `result`, for each way in which its play
 * can end. With `only_truth` the columns must be true wherever `where` holds; otherwise all the
 * plays must give the same row. If they do not, the fault has STATUS_FAILED and shows a play. */
RowResult row_in_every_play(Runner *runner, RowResult result, bool only_truth);

#endif
