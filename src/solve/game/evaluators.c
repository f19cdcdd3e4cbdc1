/* What each thread keeps while it decides, and gathering what its strategies have asked to read. */
#include "solve/game/game.h"

/* There is room for the role that others have in a player's imagination. */
void reading_init(Reading *reading, const Game *game) {
    reading->symbols = mem_alloc(game->vm->program->symbols.count, sizeof(bool));
    reading->moves = mem_alloc(game->settings->roles.count + 1, sizeof(bool));
    reading->identities = mem_alloc(game->settings->roles.count + 1, sizeof(bool));
}

void reading_free(Reading *reading) {
    mem_free(reading->identities);
    mem_free(reading->symbols);
    mem_free(reading->moves);
}

Evaluator *game_evaluator(Game *game, unsigned thread) {
    if (!game->evaluators[thread]) {
        game->evaluators[thread] = mem_alloc(1, sizeof(Evaluator));
        reading_init(&game->evaluators[thread]->wanted, game);
    }
    return game->evaluators[thread];
}

void evaluator_free(const Game *game, Evaluator *evaluator) {
    VEC_EACH (Fork *, fork, evaluator->forks) {
        state_free(&(*fork)->bookmark.state, game->vm->program);
        for (size_t i = 0; i < game->width; i++)
            fmpq_clear(&(*fork)->sums[i]);
        mem_free(*fork);
    }
    VEC_FREE(evaluator->memo_heads);
    VEC_FREE(evaluator->memos);
    VEC_FREE(evaluator->frames);
    VEC_FREE(evaluator->forks);
    VEC_FREE(evaluator->best);
    ratios_free(evaluator->totals, evaluator->totals_room);
    reading_free(&evaluator->wanted);
    mem_free(evaluator);
}

static bool take_flags(bool *to, const bool *from, size_t count) {
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        changed |= from[i] && !to[i];
        to[i] |= from[i];
    }
    return changed;
}

bool game_widen_reading(Game *game) {
    const Program *program = game->vm->program;
    bool changed = false;
    for (unsigned thread = 0; thread < LIMIT_JOBS; thread++) {
        const Evaluator *evaluator = game->evaluators[thread];
        if (!evaluator)
            continue;
        changed |=
            take_flags(game->allowed.symbols, evaluator->wanted.symbols, program->symbols.count);
        changed |=
            take_flags(game->allowed.moves, evaluator->wanted.moves, game->settings->roles.count);
        changed |= take_flags(game->allowed.identities, evaluator->wanted.identities,
                              game->settings->roles.count);
        if (evaluator->wanted_depth > game->exact_depth) {
            /* Doubling keeps the number of fresh starts small. */
            game->exact_depth = evaluator->wanted_depth > 2 * game->exact_depth
                                    ? evaluator->wanted_depth
                                    : 2 * game->exact_depth;
            changed = true;
        }
    }
    return changed;
}

bool game_reads_moves(const Game *game) {
    bool any = false;
    for (size_t i = 0; i < game->settings->roles.count; i++)
        any |= game->allowed.moves[i];
    return any;
}
