/* Checking an `expect` line. */
#ifndef QUERY_EXPECT_H
#define QUERY_EXPECT_H

#include "query/sweep.h"

/* Runs the inquiry, whose program is that of the line at `span`. If the expectation does not hold,
 * it fails with a STATUS_FAILED fault that names the first row that differs. */
bool expect_check(Inquiry *inquiry, Span span);

#endif
