/* Fork and join, on pthreads. */
#include "base/crew.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

#include <flint/flint.h>

#include "base/limits.h"

enum {
    /* Lua's parser and GMP's temporaries are the deepest users of a hand's stack. */
    STACK_BYTES = 2 << 20,
    /* A hand takes this fraction of its fair share at a time. */
    HELPINGS = 32,
};

typedef struct {
    pthread_t thread;
    void (*work)(void *shared, unsigned hand);
    void *shared;
    unsigned number;
} Hand;

static void *begin_hand(void *argument) {
    const Hand *hand = argument;
    hand->work(hand->shared, hand->number);
    flint_cleanup();
    return NULL;
}

void crew_run(unsigned hands, void (*work)(void *shared, unsigned hand), void *shared) {
    Hand crew[LIMIT_JOBS];
    unsigned started = 1;
    pthread_attr_t attributes;
    if (hands > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        for (; started < hands; started++) {
            crew[started] = (Hand){.work = work, .shared = shared, .number = started};
            if (pthread_create(&crew[started].thread, &attributes, begin_hand, &crew[started]))
                break;
        }
        pthread_attr_destroy(&attributes);
    }
    work(shared, 0);
    for (unsigned i = 1; i < started; i++)
        pthread_join(crew[i].thread, NULL);
}

typedef struct {
    CrewTask *task;
    void *shared;
    size_t count, helping;
    atomic_size_t next;
    size_t failed_at[LIMIT_JOBS]; /* by hand; SIZE_MAX for none */
} Pile;

static void work_on_pile(void *shared, unsigned hand) {
    Pile *pile = shared;
    for (size_t from; (from = atomic_fetch_add(&pile->next, pile->helping)) < pile->count;) {
        for (size_t i = from; i < from + pile->helping && i < pile->count; i++) {
            if (!pile->task(pile->shared, hand, i)) {
                pile->failed_at[hand] = i;
                atomic_store(&pile->next, pile->count);
                return;
            }
        }
    }
}

bool crew_for(unsigned hands, size_t count, CrewTask *task, void *shared, unsigned *failed) {
    *failed = 0;
    if (hands <= 1) {
        for (size_t i = 0; i < count; i++)
            if (!task(shared, 0, i))
                return false;
        return true;
    }
    Pile pile = {task, shared, count, count / hands / HELPINGS + 1, 0, {0}};
    for (unsigned hand = 0; hand < hands; hand++)
        pile.failed_at[hand] = SIZE_MAX;
    crew_run(hands, work_on_pile, &pile);
    for (unsigned hand = 1; hand < hands; hand++)
        if (pile.failed_at[hand] < pile.failed_at[*failed])
            *failed = hand;
    return pile.failed_at[*failed] == SIZE_MAX;
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
