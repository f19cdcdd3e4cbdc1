/* Sharing work among threads. */
#ifndef BASE_CREW_H
#define BASE_CREW_H

#include <stdbool.h>
#include <stddef.h>

/* Calls `work` once for each hand below `hands`, hand 0 on this thread, and waits for them all. A
 * hand whose thread cannot start is left out, so the hands must draw on a common pile of work. */
void crew_run(unsigned hands, void (*work)(void *shared, unsigned hand), void *shared);

typedef bool CrewTask(void *shared, unsigned hand, size_t index);

/* Runs a task for each index below `count`; a hand meets its indexes in rising order. Returns
 * false if one failed, with the hand that had the lowest failing index in `*failed`, so that the
 * failure is the one that a single thread would have met. */
bool crew_for(unsigned hands, size_t count, CrewTask *task, void *shared, unsigned *failed);

/* Seconds since some fixed moment. */
double clock_seconds(void);

#endif
