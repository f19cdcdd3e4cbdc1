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
/* Attaches bytes to the string that was added last. */
void interner_attach(Interner *set, const char *payload, size_t size);
/* What was attached to a string; valid until the next addition. */
const char *interner_payload(const Interner *set, uint32_t number);
/* Empties the set, and keeps its room unless most of that was spare. */
void interner_clear(Interner *set);
void interner_free(Interner *set);

#define Interner_release interner_free

#endif
