/* What players want, from the file's `prefer` or from their strategies. */
#include "solve/game.h"

static const StrategyInfo *info_of(const Game *game, int strategy) {
    return &game->vm->program->library->strategies.items[strategy];
}

bool game_is_scripted(const Game *game, const Walker *walker, Small player) {
    const int strategy = walker_strategy(walker, game->terms, player);
    return strategy != OWN_PREFERENCE && info_of(game, strategy)->plays;
}

static bool is_hidden(const Game *game, const Site *site) {
    return site->view != NO_REGISTER && !game->terms->sees_all;
}

bool game_needs_exact(const Game *game, int strategy, const Site *site) {
    if (strategy == OWN_PREFERENCE)
        return false;
    const StrategyInfo *info = info_of(game, strategy);
    if (info->plays && is_hidden(game, site))
        return false;
    return game->allowed.moves[strategy] ||
           (game->vm->program->rule.symmetric && game->allowed.identities[strategy]);
}

/* A script is shown the state before his move, and so is one who keeps facts of those before him.
 * Anyone else's values may be shared with any player who has the same things. */
static Small find_alike(const Game *game, const Scout *scout, int strategy, Small player,
                        const Site *site) {
    if (!game->vm->program->rule.symmetric || game->terms->equilibrium ||
        game->allowed.identities[strategy] || game->allowed.moves[strategy] ||
        (site && is_hidden(game, site)))
        return 0;
    return site || (game->keeps && info_of(game, strategy)->keeps)
               ? player
               : scout->walker.vm->state.people.seating.size + 1;
}

static StrategyView view_for(Game *game, const Scout *scout, int strategy, Small player,
                             const Site *site) {
    return (StrategyView){.walker = &scout->walker,
                          .strategy = strategy,
                          .me = player,
                          .site = site,
                          .hidden = site && is_hidden(game, site),
                          .keeps = game->keeps && info_of(game, strategy)->keeps,
                          .alike_below = find_alike(game, scout, strategy, player, site),
                          .allowed = &game->allowed,
                          .wanted = &game_thinker(game, scout->thread)->wanted};
}

static TupleId score_of(Game *game, Scout *scout, const Int *wants, size_t count) {
    while (count > 0 && wants[count - 1] == 0)
        count--;
    return tuples_of_ints(game->tuples, &scout->hints, wants, count);
}

static bool judge_by(Game *game, Scout *scout, int strategy, Small player, TupleId *score) {
    Machine *vm = scout->walker.vm;
    const StrategyView view = view_for(game, scout, strategy, player, NULL);
    int64_t wants[MOST_WANTS];
    size_t count = 0;
    if (!vm->guest->strategies->prefer(vm->guest, &view, wants, &count)) {
        vm->fault.caller = vm->program->spans.items[vm->program->rule.prefer];
        return false;
    }
    Int terms[MOST_WANTS] = {0};
    for (size_t i = 0; i < count; i++)
        int_set_si(&terms[i], wants[i]);
    *score = score_of(game, scout, terms, count);
    for (size_t i = 0; i < count; i++)
        int_clear(&terms[i]);
    return true;
}

bool game_judge(Game *game, Scout *scout, Small player, TupleId *score) {
    Machine *vm = scout->walker.vm;
    const int strategy = walker_strategy(&scout->walker, game->terms, player);
    if (strategy != OWN_PREFERENCE)
        return judge_by(game, scout, strategy, player, score);
    vm->state.ints[vm->program->rule.me] = player;
    if (vm_enter(vm, vm->program->rule.prefer) != EVENT_RESULT)
        return false;
    const List *wants = vm_result(vm);
    *score = score_of(game, scout, wants->items, wants->count);
    return true;
}

bool game_judge_freely(Game *game, Scout *scout, Small player, TupleId *score) {
    while (!game_judge(game, scout, player, score))
        if (!game_widen_reading(game))
            return false;
    return true;
}

bool game_ask_script(Game *game, Scout *scout, size_t *index) {
    const Walker *walker = &scout->walker;
    Machine *vm = walker->vm;
    const StrategyView view =
        view_for(game, scout, walker_strategy(walker, game->terms, walker_player(walker)),
                 walker_player(walker), walker_site(walker));
    if (vm->guest->strategies->play(vm->guest, &view, walker_options(walker), index))
        return true;
    vm->fault.caller = view.site->span;
    return false;
}

static bool keep_for(Scout *scout, int strategy) {
    const Walker *walker = &scout->walker;
    Machine *vm = walker->vm;
    if (strategy == OWN_PREFERENCE || !vm->program->library->strategies.items[strategy].keeps)
        return true;
    VEC_EACH (const Move, move, walker->moves) {
        bool kept = false;
        if (!vm->guest->strategies->keeps(vm->guest, walker, strategy, move, &kept))
            return false;
        Int *bits = &scout->kept->items[move->player - 1];
        int_add(bits, bits, bits);
        int_add(bits, bits, INT(1 + kept));
    }
    return true;
}

/* Each seat gets a number that spells out what every strategy keeps of its moves. */
bool game_keep(void *data, Scout *scout) {
    const Terms *terms = ((const Game *)data)->terms;
    list_clear(&scout->kept);
    list_own(&scout->kept, 0);
    for (Small seat = 0; seat < scout->walker.vm->state.people.seating.size; seat++)
        list_push(&scout->kept, INT(0));
    bool ok = keep_for(scout, terms->everyone);
    VEC_EACH (const Casting, casting, terms->cast)
        ok = ok && keep_for(scout, casting->strategy);
    return ok;
}
