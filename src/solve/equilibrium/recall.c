/* Stories and information sets. */
#include "solve/equilibrium/recall.h"

Stories recall_step(Recall *recall, Stories before, bool was_deal, size_t option,
                    const Walker *walker) {
    const uint32_t step[] = {before.whole, (uint32_t)option};
    const uint32_t whole =
        was_deal ? before.whole
                 : 1 + interner_add(&recall->stories, (const char *)step, sizeof step);
    return (Stories){whole, walker_secrets(walker) > 0 ? before.known : whole};
}

uint32_t recall_set(Recall *recall, const Walker *walker, const Settings *settings, Stories stories,
                    uint64_t memory) {
    Buffer *key = &recall->key;
    key->count = 0;
    buffer_pack(key, memory);
    buffer_pack(key, walker_has_view(walker, settings) ? 0 : 1 + (uint64_t)stories.known);
    key_write_view(walker->vm->program, &walker->vm->state, key);
    return interner_add(&recall->sets, key->items, key->count);
}

void recall_free(Recall *recall) {
    interner_free(&recall->stories);
    interner_free(&recall->sets);
    VEC_FREE(recall->key);
}
