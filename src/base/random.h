/* A seeded stream of random numbers: SplitMix64. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <assert.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

static inline uint64_t random_word(uint64_t *state) {
    uint64_t x = *state += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

/* The next draw, from 0 up to `count`. */
static inline size_t random_below(uint64_t *state, size_t count) {
    assert(count > 0);
    return (size_t)(random_word(state) % count);
}

/* The same from 0 up to 1. It has 62 bits, which is as exact as a sample need be. */
static inline double random_share(uint64_t *state) {
    enum { HALF_BITS = 31 };
    const double high = (double)random_below(state, (size_t)1 << HALF_BITS),
                 low = (double)random_below(state, (size_t)1 << HALF_BITS);
    return ldexp(high + ldexp(low, -HALF_BITS), -HALF_BITS);
}

/* The state of one of many streams that come from a seed. */
static inline uint64_t random_stream(uint64_t seed, uint64_t number) {
    uint64_t state = random_word(&seed) + number;
    return random_word(&state);
}

#endif
