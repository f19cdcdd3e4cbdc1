/* The counted tree's inner loops with AVX2 and PDEP. */
#include "people/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define KERNEL __attribute__((target("avx2,bmi,bmi2,popcnt")))

KERNEL static unsigned select_bit(uint64_t word, unsigned rank) {
    return (unsigned)_tzcnt_u64(_pdep_u64(UINT64_C(1) << rank, word));
}

/* The child, from the two halves of a node with all ones in each count that lies beyond it. */
KERNEL static inline unsigned child_of(__m256i low, __m256i high) {
    const unsigned beyond = (unsigned)_mm256_movemask_epi8(_mm256_packs_epi32(low, high));
    return TREE_FANOUT - 1 - (unsigned)__builtin_popcount(beyond) / 2;
}

KERNEL static inline unsigned child_holding(const TreeNode *node, int32_t rank) {
    const __m256i *halves = (const __m256i *)node->before, ranks = _mm256_set1_epi32(rank);
    return child_of(_mm256_cmpgt_epi32(halves[0], ranks), _mm256_cmpgt_epi32(halves[1], ranks));
}

KERNEL static inline unsigned descend(TreeNode *node, int32_t rank, int32_t *before) {
    __m256i *halves = (__m256i *)node->before;
    const __m256i ranks = _mm256_set1_epi32(rank);
    const __m256i low = _mm256_cmpgt_epi32(halves[0], ranks);
    const __m256i high = _mm256_cmpgt_epi32(halves[1], ranks);
    const unsigned child = child_of(low, high);
    *before = node->before[child];
    halves[0] = _mm256_add_epi32(halves[0], low);
    halves[1] = _mm256_add_epi32(halves[1], high);
    return child;
}

#include "people/kernel_loops.h"

const Kernels *kernels_wide(void) {
    static const Kernels kernels = KERNELS("AVX2 and PDEP");
    /* AMD's processors before Zen 3 run PDEP in microcode. */
    const bool slow = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && !slow ? &kernels
                                                                                     : NULL;
}

#else

const Kernels *kernels_wide(void) {
    return NULL;
}

#endif
