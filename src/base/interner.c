/* A hash set of byte strings. */
#include "base/interner.h"

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

/* The last word is read whole, over the one before if need be. */
static inline uint64_t hash_bytes(const char *key, size_t size) {
    uint64_t hash = size, word = 0;
    uint32_t halves[2] = {0};
    if (size >= sizeof word) {
        for (size_t at = 0; at + sizeof word < size; at += sizeof word) {
            memcpy(&word, key + at, sizeof word);
            hash = mix(hash, word);
        }
        memcpy(&word, key + size - sizeof word, sizeof word);
    } else if (size >= sizeof *halves) {
        memcpy(&halves[0], key, sizeof *halves);
        memcpy(&halves[1], key + size - sizeof *halves, sizeof *halves);
        word = (uint64_t)halves[0] << 32 | halves[1];
    } else {
        for (size_t at = 0; at < size; at++)
            word = word << 8 | (uint8_t)key[at];
    }
    return mix(mix(hash, word), 0);
}

static const char *key_of(const Interner *set, uint32_t number, size_t *size) {
    const char *at = set->bytes.items + set->starts.items[number];
    *size = (size_t)buffer_unpack(&at);
    return at;
}

/* A number is below the count of slots, which leaves a slot's high bits for some of the hash. They
 * rule out most other keys without a look at them, which would cost two cache misses. */
static uint32_t number_bits(const Interner *set) {
    return (uint32_t)(set->slot_count - 1);
}

static uint32_t tag_of(const Interner *set, uint64_t hash) {
    return (uint32_t)(hash >> 32) & ~number_bits(set);
}

/* The slot that holds the key, or the empty one where it belongs. */
static uint32_t *slot_for(const Interner *set, const char *key, size_t size, uint64_t hash) {
    for (size_t at = (size_t)hash;; at++) {
        uint32_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (*slot == 0)
            return slot;
        if ((*slot & ~number_bits(set)) != tag_of(set, hash))
            continue;
        size_t other_size = 0;
        const char *other = key_of(set, (*slot & number_bits(set)) - 1, &other_size);
        if (other_size == size && (size == 0 || memcmp(other, key, size) == 0))
            return slot;
    }
}

uint64_t interner_expect(const Interner *set, const char *key, size_t size) {
    const uint64_t hash = hash_bytes(key, size);
    if (set->slots)
        __builtin_prefetch(&set->slots[hash & number_bits(set)]);
    return hash;
}

static void grow(Interner *set) {
    uint64_t hashes[MOST_SOUGHT];
    mem_free(set->slots);
    set->slot_count = set->slot_count ? 2 * set->slot_count : 64;
    set->slots = mem_alloc(set->slot_count, sizeof *set->slots);
    for (uint32_t ahead = 0; ahead < set->starts.count + MOST_SOUGHT; ahead++) {
        uint64_t *hash = &hashes[ahead % MOST_SOUGHT];
        if (ahead >= MOST_SOUGHT) {
            size_t at = (size_t)*hash;
            while (set->slots[at & number_bits(set)] != 0)
                at++;
            set->slots[at & number_bits(set)] = tag_of(set, *hash) | (ahead - MOST_SOUGHT + 1);
        }
        size_t size = 0;
        const char *key = ahead < set->starts.count ? key_of(set, ahead, &size) : "";
        *hash = interner_expect(set, key, size);
    }
}

void interner_find_each(const Interner *set, const char *keys, const size_t *ends, size_t count,
                        uint32_t *numbers) {
    uint64_t hashes[MOST_SOUGHT];
    assert(count <= MOST_SOUGHT);
    for (size_t i = 0, start = 0; i < count; start = ends[i++]) {
        hashes[i] = interner_expect(set, keys + start, ends[i] - start);
        numbers[i] = NOT_INTERNED;
    }
    for (size_t i = 0; set->slots && i < count; i++) {
        const uint32_t slot = set->slots[hashes[i] & number_bits(set)];
        if (slot != 0)
            __builtin_prefetch(set->bytes.items + set->starts.items[(slot & number_bits(set)) - 1]);
    }
    for (size_t i = 0, start = 0; set->slots && i < count; start = ends[i++])
        numbers[i] =
            (*slot_for(set, keys + start, ends[i] - start, hashes[i]) & number_bits(set)) - 1;
}

uint32_t interner_find(const Interner *set, const char *key, size_t size) {
    return set->slots ? (*slot_for(set, key, size, hash_bytes(key, size)) & number_bits(set)) - 1
                      : NOT_INTERNED;
}

uint32_t interner_add(Interner *set, const char *key, size_t size) {
    return interner_add_expected(set, key, size, hash_bytes(key, size));
}

uint32_t interner_add_expected(Interner *set, const char *key, size_t size, uint64_t hash) {
    if (3 * set->starts.count >= 2 * set->slot_count)
        grow(set);
    uint32_t *slot = slot_for(set, key, size, hash);
    if (*slot == 0) {
        VEC_PUSH(set->starts, set->bytes.count);
        buffer_pack(&set->bytes, size);
        buffer_add(&set->bytes, key, size);
        *slot = tag_of(set, hash) | (uint32_t)set->starts.count;
    }
    return (*slot & number_bits(set)) - 1;
}

const char *interner_key(const Interner *set, uint32_t number) {
    size_t size = 0;
    return key_of(set, number, &size);
}

void interner_attach(Interner *set, const char *payload, size_t size) {
    buffer_add(&set->bytes, payload, size);
}

const char *interner_payload(const Interner *set, uint32_t number) {
    size_t size = 0;
    const char *key = key_of(set, number, &size);
    return key + size;
}

void interner_clear(Interner *set) {
    enum { MOST_SPARE = 64 };
    if (set->slot_count > MOST_SPARE * (set->starts.count + 1))
        interner_free(set);
    else if (set->slots)
        memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    set->bytes.count = set->starts.count = 0;
}

void interner_seal(Interner *set, size_t count) {
    if (count < set->starts.count) {
        set->bytes.room = set->bytes.count = (size_t)set->starts.items[count];
        set->bytes.items = mem_resize(set->bytes.items, set->bytes.room, 1);
        set->starts.room = set->starts.count = count;
        set->starts.items = mem_resize(set->starts.items, count, sizeof *set->starts.items);
    }
    mem_free(set->slots);
    set->slots = NULL;
    set->slot_count = 0;
}

void interner_free(Interner *set) {
    VEC_FREE(set->bytes);
    VEC_FREE(set->starts);
    mem_free(set->slots);
    *set = (Interner){0};
}
