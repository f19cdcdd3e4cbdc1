/* What players want, from the file's `prefer` or from their strategies. */
#include "solve/game/game.h"

static const Role *role_of(const Game *game, int strategy) {
    return settings_role(game->settings, strategy);
}

bool game_is_scripted(const Game *game, const Walker *walker, Small player) {
    return walker_role(walker, game->settings, player)->plays;
}

static bool is_hidden(const Game *game, const Site *site) {
    return site->view != NO_REGISTER && !game->settings->sees_all;
}

bool game_needs_exact(const Game *game, int strategy, const Site *site) {
    if (strategy == OWN_PREFERENCE)
        return false;
    if (role_wants_nothing(role_of(game, strategy)) && is_hidden(game, site))
        return false;
    return game->allowed.moves[strategy] ||
           (game->vm->program->rule.symmetric && game->allowed.identities[strategy]);
}

/* A script is shown the state before his move, and so is one who keeps facts of those before him.
 * Anyone else's values may be shared with any player who has the same things. */
static Small find_alike(const Game *game, const Explorer *explorer, int strategy, Small player,
                        const Site *site) {
    if (!game->vm->program->rule.symmetric || game->model->perfect_recall ||
        game->settings->last_want || game->allowed.identities[strategy] ||
        game->allowed.moves[strategy] || (site && is_hidden(game, site)))
        return 0;
    return site || (game->keeps && role_of(game, strategy)->keeps)
               ? player
               : *people_seated(&explorer->walker.vm->state.people) + 1;
}

static StrategyView view_for(Game *game, const Explorer *explorer, int strategy, Small player,
                             const Site *site) {
    return (StrategyView){.walker = &explorer->walker,
                          .strategy = strategy,
                          .role = role_of(game, strategy),
                          .me = player,
                          .site = site,
                          .hidden = site && is_hidden(game, site),
                          .keeps = game->keeps && role_of(game, strategy)->keeps,
                          .alike_below = find_alike(game, explorer, strategy, player, site),
                          .allowed = &game->allowed,
                          .wanted = &game_evaluator(game, explorer->thread)->wanted};
}

static TupleId score_of(Game *game, Explorer *explorer, const Int *wants, size_t count) {
    while (count > 0 && wants[count - 1] == 0)
        count--;
    return tuples_of_ints(game->tuples, &explorer->hints, wants, count);
}

static TupleId score_of_fractions(Game *game, const List *wants) {
    size_t count = wants->count;
    while (count > 0 && wants->items[count - 1] == 0)
        count--;
    Ratio *terms = ratios_new(count);
    for (size_t i = 0; i < count; i++)
        ratio_unpack(&terms[i], &wants->items[i]);
    const TupleId score = tuples_of_ratios(game->tuples, terms, count);
    ratios_free(terms, count);
    return score;
}

static bool judge_by(Game *game, Explorer *explorer, int strategy, Small player, TupleId *score) {
    Machine *vm = explorer->walker.vm;
    const StrategyView view = view_for(game, explorer, strategy, player, NULL);
    int64_t wants[MOST_WANTS];
    size_t count = 0;
    if (!vm->guest->strategies->prefer(vm->guest, &view, wants, &count)) {
        vm->fault.caller = vm->program->spans.items[vm->program->rule.prefer];
        return false;
    }
    Int exact[MOST_WANTS] = {0};
    for (size_t i = 0; i < count; i++)
        int_set_si(&exact[i], wants[i]);
    *score = score_of(game, explorer, exact, count);
    for (size_t i = 0; i < count; i++)
        int_clear(&exact[i]);
    return true;
}

bool game_judge(Game *game, Explorer *explorer, Small player, TupleId *score) {
    Machine *vm = explorer->walker.vm;
    const int strategy = walker_strategy(&explorer->walker, game->settings, player);
    *score = EMPTY_TUPLE;
    if (role_wants_nothing(role_of(game, strategy)))
        return true;
    if (role_has_script(role_of(game, strategy)))
        return judge_by(game, explorer, strategy, player, score);
    vm->state.ints[vm->program->rule.me] = player;
    if (vm_enter(vm, vm->program->rule.prefer) != EVENT_RESULT)
        return false;
    const List *wants = vm_result(vm);
    *score = vm->program->rule.wanted == TYPE_INT
                 ? score_of(game, explorer, wants->items, wants->count)
                 : score_of_fractions(game, wants);
    return true;
}

bool game_judge_freely(Game *game, Explorer *explorer, Small player, TupleId *score) {
    while (!game_judge(game, explorer, player, score))
        if (!game_widen_reading(game))
            return false;
    return true;
}

bool game_ask_script(Game *game, Explorer *explorer, TupleId *best, TupleId *mix) {
    const Walker *walker = &explorer->walker;
    const int strategy = walker_strategy(walker, game->settings, walker_player(walker));
    const StrategyView view =
        view_for(game, explorer, strategy, walker_player(walker), walker_site(walker));
    SCOPED(Ratios) odds = {0};
    size_t index = 0;
    if (view.role->level == 0 && !view_play(&view, &index, &odds))
        return false;
    *mix = view.role->level > 0 ? game->plans[strategy][walker->at]
           : odds.count > 0     ? game_mix(game, &odds)
                                : EMPTY_TUPLE;
    if (*mix == EMPTY_TUPLE) {
        *best = tuples_of_ints(game->tuples, &explorer->hints, INT((Small)index), 1);
        return true;
    }
    const Tuple *whole = tuples_get(game->tuples, *mix);
    const size_t options = list_count(walker_options(walker));
    *best = tuples_of_ratios(game->tuples, whole->terms + options, whole->count - options);
    return true;
}

static bool keep_for(Explorer *explorer, const Role *role) {
    const Walker *walker = &explorer->walker;
    Machine *vm = walker->vm;
    if (!role->keeps)
        return true;
    VEC_EACH (const Move, move, walker->moves) {
        bool kept = false;
        if (!vm->guest->strategies->keeps(vm->guest, walker, role, move, &kept))
            return false;
        Int *bits = &explorer->kept->items[move->player - 1];
        int_add(bits, bits, bits);
        int_add(bits, bits, INT(1 + kept));
    }
    return true;
}

/* Each seat gets a number that spells out what every strategy keeps of its moves. */
bool game_keep(void *data, Explorer *explorer) {
    const Settings *settings = ((const Game *)data)->settings;
    list_clear(&explorer->kept);
    list_own(&explorer->kept, 0);
    for (Small seat = 0; seat < *people_seated(&explorer->walker.vm->state.people); seat++)
        list_push(&explorer->kept, INT(0));
    bool ok = true;
    VEC_EACH (const Role, role, settings->roles)
        ok = ok && keep_for(explorer, role);
    return ok;
}
