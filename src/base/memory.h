/* The one allocator, and growable arrays on top of it. No allocation returns NULL. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <assert.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Blocks of this size or more are given huge pages where the system has them. */
enum { HUGE_PAGE_BYTES = 2 << 20 };

/* Names the function that ends the process when the system has no more memory, for us or for FLINT
 * and GMP. Those libraries cannot recover from a failed allocation, so nor do we. Call it
 * once, before any thread starts. */
void mem_start(void (*exhausted)(void));

/* What a piece of work may allocate, GMP's numbers included. Nothing is refused for passing it: the
 * alarm is raised, and the work is to stop at its next look. */
typedef struct {
    int64_t most;
    atomic_bool *alarm;
    _Atomic int64_t used;
} Budget;

/* From now on this thread counts against the budget, which may be NULL. */
void mem_bill_to(Budget *budget);
Budget *mem_budget(void);
/* Whether the budget has room for so many bytes and nothing else. If not, it raises the alarm. */
bool mem_could_hold(double bytes);
/* Whether that alarm has been raised. */
bool mem_is_spent(void);

/* Room for `count` zeroed items. */
void *mem_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
/* Like realloc: the contents stay, and what is added is not zeroed. */
void *mem_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *mem_duplicate(const void *block, size_t size) __attribute__((returns_nonnull));
void mem_free(void *block);

/* Grows `items` geometrically until `*room` is at least `needed`. */
void *mem_grow(void *items, size_t *room, size_t needed, size_t size)
    __attribute__((returns_nonnull));

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Local variables that are released when their block ends, however it ends. `SCOPED(Int) x = 0` has
 * `Int_release` called on it. FREED goes before a VEC, or a pointer to a block. */
#define SCOPED(Type) __attribute__((cleanup(Type##_release))) Type
#define FREED __attribute__((cleanup(mem_free_first)))

/* Frees the pointer that a variable begins with. */
static inline void mem_free_first(const void *variable) {
    void *block = NULL;
    memcpy(&block, variable, sizeof block);
    mem_free(block);
}

/* A growable array; all zeros is an empty one. The macros evaluate `vec` more than once. */
#define VEC(Type)           \
    struct {                \
        Type *items;        \
        size_t count, room; \
    }
#define VEC_RESERVE(vec, needed)                                                                   \
    ((needed) > (vec).room                                                                         \
         ? (void)((vec).items = mem_grow((vec).items, &(vec).room, (needed), sizeof *(vec).items)) \
         : (void)0)
#define VEC_PUSH(vec, ...)                                                        \
    (VEC_RESERVE(vec, (vec).count + 1), (vec).items[(vec).count] = (__VA_ARGS__), \
     (void)(vec).count++)
#define VEC_COPY(to, from)                                                                      \
    (VEC_RESERVE(to, (from).count), (to).count = (from).count,                                  \
     (from).count ? (void)memcpy((to).items, (from).items, (from).count * sizeof *(from).items) \
                  : (void)0)
#define VEC_LAST(vec) ((vec).items[(vec).count - 1])
#define VEC_EACH(Type, item, vec) \
    for (Type *item = (vec).items; item && item < (vec).items + (vec).count; item++)
#define VEC_FREE(vec) (mem_free((vec).items), (vec).items = NULL, (vec).count = (vec).room = 0)

#endif
