/* Following a play to its end, or to a place whose end is known. */
#include "show/report/sequel.h"

#include "show/report/phrases.h"
#include "show/report/scores.h"

void sequels_open(Sequels *sequels, Game *game) {
    const Program *program = game->vm->program;
    FREED bool *shown = mem_alloc(program->symbols.count, sizeof *shown);
    for (const Symbol *symbol = program->rule.top_scope; symbol; symbol = symbol->outer)
        shown[symbol->number] = !program->rule.removes && settings_use_lua(game->settings) &&
                                symbol->kind == SYMBOL_VARIABLE;
    *sequels = (Sequels){game};
    keying_init(&sequels->keying, program,
                &(Demand){{program->rule.removes ? NO_ENTRY : program->rule.prefer, NO_ENTRY},
                          PART_WHO,
                          shown});
}

void sequels_free(Sequels *sequels) {
    keying_free(&sequels->keying);
    interner_free(&sequels->places);
    VEC_FREE(sequels->sequels);
    VEC_FREE(sequels->words);
    VEC_FREE(sequels->key);
    VEC_FREE(sequels->ranking);
}

/* The number of the walker's place, which is that of the next sequel if it is new. */
static uint32_t place_of(Sequels *sequels, Walker *walker) {
    sequels->key.count = 0;
    buffer_pack(&sequels->key, walker->at);
    key_write(&sequels->keying, &walker->vm->state, false, NULL, &sequels->ranking, &sequels->key);
    return interner_add(&sequels->places, sequels->key.items, sequels->key.count);
}

/* A game that cycles may never end, so it is followed only so far, and nothing is remembered. */
static bool follow(Sequels *sequels, Walker *walker, bool remembers, size_t *steps, Sequel *end) {
    *end = (Sequel){0, sequels->words.count};
    for (; walker->event == EVENT_CHOICE && (remembers || *steps <= LONGEST_SEQUEL); ++*steps) {
        const Picks picks = game_picks(sequels->game, walker->at);
        if (picks.count > 1) {
            buffer_text(&sequels->words, "up to chance");
            break;
        }
        const uint32_t place = remembers ? place_of(sequels, walker) : NOT_INTERNED;
        if (place < sequels->sequels.count) {
            *end = sequels->sequels.items[place];
            return true;
        }
        if (!walker_take(walker, picks_at(&picks, 0)))
            return false;
    }
    const bool ok = walker->event == EVENT_CHOICE ||
                    phrase_outcome(sequels->game, walker, false, &sequels->words);
    end->size = sequels->words.count - end->start;
    return ok;
}

bool sequels_tell(Sequels *sequels, Walker *walker, size_t steps, Buffer *out) {
    const bool cycles = sequels->game->kind == GRAPH_CYCLIC;
    Sequel end;
    if (!follow(sequels, walker, !cycles && walker->vm->context->shortcuts, &steps, &end))
        return false;
    for (size_t left = sequels->places.starts.count - sequels->sequels.count; left > 0; left--)
        VEC_PUSH(sequels->sequels, (Sequel){end.steps + left, end.start, end.size});
    if (steps + end.steps > LONGEST_SEQUEL)
        buffer_text(out, cycles ? "a long or endless game" : "a long game");
    else
        buffer_add(out, buffer_string(&sequels->words) + end.start, end.size);
    return true;
}
