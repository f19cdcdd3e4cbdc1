/* The one allocator. */
#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <flint/flint.h>
#include <gmp.h>

/* Process-wide, as the hooks of FLINT and GMP are. */
static void (*on_exhausted)(void) = abort;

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

void *mem_alloc(size_t count, size_t size) {
    return advised(checked(calloc(count ? count : 1, size ? size : 1)), count * size);
}

void *mem_resize(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return checked(NULL);
    return advised(checked(realloc(block, bytes ? bytes : 1)), bytes);
}

void *mem_duplicate(const void *block, size_t size) {
    void *copy = mem_resize(NULL, size, 1);
    return size ? memcpy(copy, block, size) : copy;
}

void mem_free(void *block) {
    free(block);
}

void *mem_grow(void *items, size_t *room, size_t needed, size_t size) {
    const size_t roomier = *room + *room / 2 + 8;
    *room = needed > roomier ? needed : roomier;
    return mem_resize(items, *room, size);
}

static void *library_alloc(size_t size) {
    return mem_resize(NULL, size, 1);
}

static void *flint_resize(void *block, size_t size) {
    return mem_resize(block, size, 1);
}

static void *gmp_resize(void *block, size_t old_size, size_t size) {
    (void)old_size;
    return mem_resize(block, size, 1);
}

void mem_start(void (*exhausted)(void)) {
    on_exhausted = exhausted;
    __flint_set_memory_functions(library_alloc, mem_alloc, flint_resize, mem_free);
    mp_set_memory_functions(library_alloc, gmp_resize, NULL);
}
