/* A set of byte strings, numbered from 0 in order of arrival. */
#ifndef BASE_INTERNER_H
#define BASE_INTERNER_H

#include "base/buffer.h"

#define NOT_INTERNED UINT32_MAX

/* All zeros is an empty set. Any number of threads may read it while none adds to it. */
typedef struct {
    Buffer bytes;         /* for each string: its length, itself, and any payload */
    VEC(uint64_t) starts; /* in `bytes`, by number */
    uint32_t *slots;      /* open addressing: a tag and a number plus 1, or 0 */
    size_t slot_count;    /* a power of two */
} Interner;

uint32_t interner_find(const Interner *set, const char *key, size_t size);
/* The key's number. It is new if it equals what `starts.count` was before. */
uint32_t interner_add(Interner *set, const char *key, size_t size);
/* A large set is slow only for the wait on memory, and these wait for several keys at once. The
 * first finds up to MOST_SOUGHT keys that lie one after another. The second starts to fetch what
 * the third will need, and returns a hash for it. */
enum { MOST_SOUGHT = 16 };
void interner_find_each(const Interner *set, const char *keys, const size_t *ends, size_t count,
                        uint32_t *numbers);
uint64_t interner_expect(const Interner *set, const char *key, size_t size);
uint32_t interner_add_expected(Interner *set, const char *key, size_t size, uint64_t hash);
/* A string by its number; valid until the next addition. */
const char *interner_key(const Interner *set, uint32_t number);
/* Attaches bytes to the string that was added last. */
void interner_attach(Interner *set, const char *payload, size_t size);
/* What was attached to a string; valid until the next addition. */
const char *interner_payload(const Interner *set, uint32_t number);
/* Empties the set, and keeps its room unless most of that was spare. */
void interner_clear(Interner *set);
/* Keeps only the first so many strings, which from then on can be had only by number. */
void interner_seal(Interner *set, size_t count);
void interner_free(Interner *set);

#define Interner_release interner_free

#endif
