/* The one allocator. */
#include "base/memory.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <flint/flint.h>
#include <gmp.h>

/* Process-wide, as the hooks of FLINT and GMP are. */
static void (*on_exhausted)(void) = abort;

/* A thread runs up this much before it touches the budget that it shares. */
enum { CREDIT_BYTES = 1 << 18 };

static _Thread_local struct {
    Budget *budget;
    int64_t owed;
} account;

static void settle(void) {
    Budget *budget = account.budget;
    if (budget && atomic_fetch_add(&budget->used, account.owed) + account.owed > budget->most)
        *budget->alarm = true;
    account.owed = 0;
}

static inline void bill(size_t gained, size_t lost) {
    account.owed += (int64_t)gained - (int64_t)lost;
    if (account.owed > CREDIT_BYTES || account.owed < -CREDIT_BYTES)
        settle();
}

/* The program around us may have given GMP an allocator of its own, so we only count. */
static struct {
    void *(*allocate)(size_t size);
    void *(*resize)(void *block, size_t old_size, size_t size);
    void (*release)(void *block, size_t size);
} gmp;

static void *gmp_allocate_billed(size_t size) {
    bill(size, 0);
    return gmp.allocate(size);
}

static void *gmp_resize_billed(void *block, size_t old_size, size_t size) {
    bill(size, old_size);
    return gmp.resize(block, old_size, size);
}

static void gmp_release_billed(void *block, size_t size) {
    bill(0, size);
    gmp.release(block, size);
}

static void count_numbers(void) {
    mp_get_memory_functions(&gmp.allocate, &gmp.resize, &gmp.release);
    mp_set_memory_functions(gmp_allocate_billed, gmp_resize_billed, gmp_release_billed);
}

void mem_bill_to(Budget *budget) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, count_numbers);
    settle();
    account.budget = budget;
}

Budget *mem_budget(void) {
    return account.budget;
}

bool mem_is_spent(void) {
    return account.budget && *account.budget->alarm;
}

bool mem_could_hold(double bytes) {
    const bool fits = !account.budget || bytes <= (double)account.budget->most;
    if (!fits)
        *account.budget->alarm = true;
    return fits;
}

static void *checked(void *block) {
    if (!block) {
        on_exhausted();
        abort();
    }
    return block;
}

/* Page faults and misses of the address cache are a third of the time of a large run. The advice
 * takes in the whole mapping, since splitting one would make realloc copy it. */
static void *advised(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (bytes >= HUGE_PAGE_BYTES) {
        const size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - before, before + bytes + sizeof(size_t), MADV_HUGEPAGE);
    }
#endif
    return block;
}

static void *billed(void *block, size_t lost) {
    bill(malloc_usable_size(block), lost);
    return block;
}

void *mem_alloc(size_t count, size_t size) {
    return billed(advised(checked(calloc(count ? count : 1, size ? size : 1)), count * size), 0);
}

void *mem_resize(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return checked(NULL);
    const size_t lost = malloc_usable_size(block);
    return billed(advised(checked(realloc(block, bytes ? bytes : 1)), bytes), lost);
}

void *mem_duplicate(const void *block, size_t size) {
    void *copy = mem_resize(NULL, size, 1);
    return size ? memcpy(copy, block, size) : copy;
}

void mem_free(void *block) {
    if (!block)
        return;
    bill(0, malloc_usable_size(block));
    free(block);
}

void *mem_grow(void *items, size_t *room, size_t needed, size_t size) {
    const size_t roomier = *room + *room / 2 + 8;
    *room = needed > roomier ? needed : roomier;
    return mem_resize(items, *room, size);
}

static void *library_resize(void *block, size_t size) {
    return advised(checked(realloc(block, size ? size : 1)), size);
}

static void *library_alloc(size_t size) {
    return library_resize(NULL, size);
}

static void *flint_alloc_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

static void *gmp_resize(void *block, size_t old_size, size_t size) {
    (void)old_size;
    return library_resize(block, size);
}

void mem_start(void (*exhausted)(void)) {
    on_exhausted = exhausted;
    __flint_set_memory_functions(library_alloc, flint_alloc_zeroed, library_resize, free);
    mp_set_memory_functions(library_alloc, gmp_resize, NULL);
}
