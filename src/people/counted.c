/* The layout of the counted tree. */
#include "people/counted.h"

#include <string.h>

#include "base/memory.h"

static size_t groups_of(size_t count, size_t group) {
    return (count + group - 1) / group;
}

CountedTree *counted_new(uint32_t size, const Kernels *kernels) {
    CountedTree *tree = mem_alloc(1, sizeof *tree);
    size_t nodes[TREE_MOST_LEVELS] = {groups_of(groups_of(size, WORD_BITS), TREE_FANOUT)};
    size_t node_total = nodes[0];
    for (tree->height = 1; nodes[tree->height - 1] > 1; tree->height++) {
        nodes[tree->height] = groups_of(nodes[tree->height - 1], TREE_FANOUT);
        node_total += nodes[tree->height];
    }
    tree->kernels = kernels;
    tree->word_count = nodes[0] * TREE_FANOUT;
    tree->bytes = node_total * sizeof(TreeNode) + tree->word_count * sizeof(uint64_t);
    /* A large tree starts on a huge page, so that few of them cover it. */
    const size_t alignment = tree->bytes > HUGE_PAGE_BYTES / 4 ? HUGE_PAGE_BYTES : sizeof(TreeNode);
    tree->block = mem_alloc(groups_of(tree->bytes, alignment) + 1, alignment);

    TreeNode *next = (void *)((char *)tree->block + -(uintptr_t)tree->block % alignment);
    for (unsigned level = 0; level < tree->height; level++) {
        tree->levels[level] = next;
        next += nodes[tree->height - 1 - level];
    }
    tree->words = (uint64_t *)next;
    memset(tree->words, 0xff, size / WORD_BITS * sizeof(uint64_t));
    if (size % WORD_BITS)
        tree->words[size / WORD_BITS] = (UINT64_C(1) << size % WORD_BITS) - 1;
    kernels->recount(tree, 0, tree->word_count - 1);
    return tree;
}

void counted_copy(CountedTree *to, const CountedTree *from) {
    memcpy(to->levels[0], from->levels[0], from->bytes);
}

void counted_free(CountedTree *tree) {
    if (tree)
        mem_free(tree->block);
    mem_free(tree);
}

uint32_t counted_rank(const CountedTree *tree, Seat seat) {
    size_t child = seat / WORD_BITS;
    int32_t rank =
        __builtin_popcountll(tree->words[child] & ((UINT64_C(1) << seat % WORD_BITS) - 1));
    for (unsigned level = tree->height; level-- > 0; child /= TREE_FANOUT)
        rank += tree->levels[level][child / TREE_FANOUT].before[child % TREE_FANOUT];
    return (uint32_t)rank;
}
