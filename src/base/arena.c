/* A bump allocator over a list of blocks. */
#include "base/arena.h"

#include <string.h>

enum { BLOCK_SIZE = 16 * 1024, ALIGNMENT = 8 };

void *arena_alloc(Arena *arena, size_t size) {
    size = (size / ALIGNMENT + (size % ALIGNMENT != 0 || size == 0)) * ALIGNMENT;
    if (arena->blocks.count == 0 || size > arena->size - arena->used) {
        arena->size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        arena->used = 0;
        VEC_PUSH(arena->blocks, mem_alloc(arena->size, 1));
    }
    arena->used += size;
    return VEC_LAST(arena->blocks) + arena->used - size;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

void arena_free(Arena *arena) {
    VEC_EACH (char *, block, arena->blocks)
        mem_free(*block);
    VEC_FREE(arena->blocks);
    arena->used = arena->size = 0;
}

void arena_take_over(Arena *arena, Arena *other) {
    VEC_EACH (char *const, block, other->blocks)
        VEC_PUSH(arena->blocks, *block);
    arena->used = arena->size = 0;
    VEC_FREE(other->blocks);
}
