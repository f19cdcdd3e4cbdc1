/* Fork and join, on pthreads. */
#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <time.h>

#include <flint/flint.h>
#include <locale.h>

#include "base/limits.h"
#include "base/memory.h"

enum {
    /* Lua's parser and GMP's temporaries are the deepest users of a thread's stack. */
    STACK_BYTES = 2 << 20,
    /* A thread takes this fraction of its fair share at a time. */
    HELPINGS = 32,
};

typedef struct {
    pthread_t thread;
    void (*work)(void *shared, unsigned thread);
    void *shared;
    unsigned number;
    void *stack;
    Budget *budget;
    locale_t locale;
} Helper;

static void *begin_helper(void *argument) {
    const Helper *helper = argument;
    mem_bill_to(helper->budget);
    uselocale(helper->locale);
    helper->work(helper->shared, helper->number);
    flint_cleanup();
    mem_bill_to(NULL);
    return NULL;
}

static pthread_key_t adopted;

static void end_adopted(void *unused) {
    (void)unused;
    flint_cleanup();
}

static void make_key(void) {
    pthread_key_create(&adopted, end_adopted);
}

void parallel_adopt_thread(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    pthread_setspecific(adopted, &adopted);
}

/* A stack is mapped as shared memory, which the system does not hold against the limit on data: it
 * would count all of it, though little is ever touched. Its lowest pages guard against overflow. */
static bool start_helper(Helper *helper) {
    enum { GUARD_BYTES = 1 << 16 };
    helper->stack =
        mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (helper->stack == MAP_FAILED)
        return false;
    mprotect(helper->stack, GUARD_BYTES, PROT_NONE);
    pthread_attr_t attributes;
    bool started = pthread_attr_init(&attributes) == 0;
    if (started) {
        started = pthread_attr_setstack(&attributes, (char *)helper->stack + GUARD_BYTES,
                                        STACK_BYTES - GUARD_BYTES) == 0 &&
                  pthread_create(&helper->thread, &attributes, begin_helper, helper) == 0;
        pthread_attr_destroy(&attributes);
    }
    if (!started)
        munmap(helper->stack, STACK_BYTES);
    return started;
}

void parallel_run(unsigned threads, void (*work)(void *shared, unsigned thread), void *shared) {
    Helper helpers[LIMIT_JOBS];
    unsigned started = 1;
    for (; started < threads; started++) {
        helpers[started] = (Helper){.work = work,
                                    .shared = shared,
                                    .number = started,
                                    .budget = mem_budget(),
                                    .locale = uselocale((locale_t)0)};
        if (!start_helper(&helpers[started]))
            break;
    }
    work(shared, 0);
    for (unsigned i = 1; i < started; i++) {
        pthread_join(helpers[i].thread, NULL);
        munmap(helpers[i].stack, STACK_BYTES);
    }
}

typedef struct {
    ParallelTask *task;
    void *shared;
    size_t count, helping;
    atomic_size_t next;
    size_t failed_at[LIMIT_JOBS]; /* by thread; SIZE_MAX for none */
} Pile;

static void work_on_pile(void *shared, unsigned thread) {
    Pile *pile = shared;
    for (size_t from; (from = atomic_fetch_add(&pile->next, pile->helping)) < pile->count;) {
        for (size_t i = from; i < from + pile->helping && i < pile->count; i++) {
            if (!pile->task(pile->shared, thread, i)) {
                pile->failed_at[thread] = i;
                atomic_store(&pile->next, pile->count);
                return;
            }
        }
    }
}

bool parallel_for(unsigned threads, size_t count, ParallelTask *task, void *shared,
                  unsigned *failed) {
    *failed = 0;
    if (threads <= 1) {
        for (size_t i = 0; i < count; i++)
            if (!task(shared, 0, i))
                return false;
        return true;
    }
    Pile pile = {task, shared, count, count / threads / HELPINGS + 1, 0, {0}};
    for (unsigned thread = 0; thread < threads; thread++)
        pile.failed_at[thread] = SIZE_MAX;
    parallel_run(threads, work_on_pile, &pile);
    for (unsigned thread = 1; thread < threads; thread++)
        if (pile.failed_at[thread] < pile.failed_at[*failed])
            *failed = thread;
    return pile.failed_at[*failed] == SIZE_MAX;
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
