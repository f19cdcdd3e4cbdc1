/* The methods that go by information sets. */
#include "solve/equilibrium/equilibrium.h"

static Picks picks_of(const Chain *chain, uint32_t node) {
    return game_picks(((const Equilibrium *)chain)->game, node);
}

static void add_worth(const Chain *chain, uint32_t index, const Number *share, Number *total) {
    const Tuple *worth = game_edge_worth(((const Equilibrium *)chain)->game, index);
    for (size_t i = 0; i < worth->count; i++)
        ratio_add_product(&total[i].exact, &share->exact, &worth->terms[i]);
}

static bool select_listed(Game *game, size_t index) {
    Equilibrium *e = game->solution;
    equilibrium_take(e, index);
    return equilibrium_audit(e);
}

static bool has_constant_sum(const Game *game) {
    SCOPED(Ratio) total = RATIO_ZERO, first = RATIO_ZERO;
    bool holds = list_count(game->players) == 2 && game->forever == EMPTY_TUPLE,
         has_first = game->rewards != NULL;
    for (size_t edge = 1; holds && edge < game->graph.paths.edges.count; edge++) {
        const Tuple *worth = game_edge_worth(game, edge);
        if (worth->count == 0)
            continue;
        fmpq_add(&total, &worth->terms[0], &worth->terms[game->width]);
        if (!has_first)
            fmpq_set(&first, &total);
        has_first = true;
        holds = fmpq_equal(&total, &first);
        for (size_t i = 0; i < worth->count; i++)
            holds &= i % game->width == 0 || worth->terms[i].num == 0;
    }
    return holds;
}

static Attempt solve_as(Game *game, bool is_team) {
    Equilibrium *e = game->solution = mem_alloc(1, sizeof *e);
    const Tuple *forever = tuples_get(game->tuples, game->forever);

    *e = (Equilibrium){{&game->graph, FIELD_EXACT, list_count(game->players) * game->width,
                        .picks = picks_of, add_worth, !game->rewards, game->rewards != NULL},
                       game,
                       is_team};
    if (!game->players)
        return ATTEMPT_SOLVED;
    e->has_constant_sum = has_constant_sum(game);
    e->chain.forever = e->forever =
        forever->count ? mem_alloc(forever->count, sizeof(Number)) : NULL;
    for (size_t i = 0; i < forever->count; i++)
        e->forever[i] = number_of(FIELD_EXACT, &forever->terms[i]);
    chain_open(&e->chain);
    if (equilibrium_find_sets(e) && equilibrium_solve_subgames(e) && select_listed(game, 0))
        return ATTEMPT_SOLVED;
    return game->vm->fault.status == STATUS_STOPPED ? ATTEMPT_FAILED : ATTEMPT_PASSED_ON;
}

static Attempt iterate_policies(Game *game) {
    game->method = &method_policy_iteration;
    return game->method->solve(game);
}

/* Where all is seen, pure strategies nearly always do, and can be found in far larger loops. */
static Attempt solve_mixing(Game *game) {
    if (!game_score_ends(game))
        return ATTEMPT_FAILED;
    const bool is_large_loop = game->kind == GRAPH_CYCLIC && !game_hides(game) &&
                               game->graph.paths.edges.count > LIMIT_PATH_MOVES;
    return is_large_loop ? iterate_policies(game) : solve_as(game, false);
}

static bool agree_on(const Game *game, const Tuple *scores, const bool *is_free, size_t first) {
    bool agree = true;
    for (size_t player = first + 1; scores->count > 0 && player < list_count(game->players);
         player++)
        agree &= !is_free[player] ||
                 scores_compare(&scores->terms[player * game->width],
                                &scores->terms[first * game->width], game->width) == 0;
    return agree;
}

/* Why those who choose freely make no team, or NULL; and how many they are. */
static const char *why_no_team(const Game *game, size_t *members) {
    FREED bool *is_free = mem_alloc(list_count(game->players), sizeof *is_free);
    size_t first = SIZE_MAX;
    bool has_chance_moves = false;
    for (uint32_t node = 0; node < game->graph.paths.nodes.count; node++) {
        const size_t chooser = game_chooser(game, node);
        has_chance_moves |= game->mixes[node] != EMPTY_TUPLE && game_picks(game, node).count > 1;
        if (chooser == SIZE_MAX)
            continue;
        if (settings_role(game->settings, game->strategies[node])->slip.num != 0)
            return "one of them errs";
        *members += !is_free[chooser];
        is_free[chooser] = true;
        first = chooser < first ? chooser : first;
    }
    if (has_chance_moves && game->kind == GRAPH_CYCLIC && game_hides(game))
        return "in a loop, somebody else mixes his moves unseen";
    bool agree =
        *members == 0 || agree_on(game, tuples_get(game->tuples, game->forever), is_free, first);
    for (size_t edge = 0; agree && *members > 1 && edge < game->graph.paths.edges.count; edge++)
        agree = agree_on(game, game_edge_worth(game, edge), is_free, first);
    return agree ? NULL : "they do not all want the same";
}

/* In a loop a team is like one player who makes all its moves. */
static Attempt solve_team(Game *game) {
    if (!game_score_ends(game))
        return ATTEMPT_FAILED;
    size_t members = 0;
    const char *reason = why_no_team(game, &members);
    if (reason || (members < 2 && game->model->otherwise)) {
        fault_set(&game->vm->fault, STATUS_ERROR,
                  game->vm->program->spans.items[game->vm->program->rule.prefer],
                  "the players have no joint plan, since %s", reason ? reason : "only one chooses");
        fault_help(&game->vm->fault, "use `method = equilibrium`");
        return ATTEMPT_PASSED_ON;
    }
    const Attempt outcome =
        game->kind == GRAPH_CYCLIC ? iterate_policies(game) : solve_as(game, true);
    return outcome == ATTEMPT_SOLVED ? outcome : ATTEMPT_FAILED;
}

/* A second player whom the samples have missed is looked for, if that is cheap. */
static bool may_be_team(const Game *game) {
    enum { SMALL_TREE = 200000 };
    return !game->survey.wants_differ &&
           (game->survey.players > 1 || game->survey.tree < SMALL_TREE);
}

static const char *why_not(const Game *game, GraphKind kind) {
    const RuleCode *rule = &game->vm->program->rule;
    return kind != GRAPH_CYCLIC ? kind == GRAPH_ACYCLIC ? NULL : "it needs every state"
           : rule->dealt != NO_REGISTER || (rule->hides && !game->settings->sees_all)
               ? "a game that cycles can have no `seeing` and no deal"
           : game_reads_moves(game) ? "in a game that cycles, a strategy cannot read the moves"
                                    : NULL;
}

/* The tallies that the game begins with are no part of any node's value. */
static void add_payoffs(const Game *game, uint32_t node, uint32_t option, Ratio *payoffs) {
    tuple_add_to(payoffs, game_edge_worth(game, 0), &(Ratio){1, 1});
    for (size_t player = 0; player < list_count(game->players); player++)
        equilibrium_add_option(game->solution, node, option, player, &(Ratio){1, 1},
                               &payoffs[player * game->width]);
}

#define CHECKED_REMARK "No player can gain by changing his own strategy.\n"
#define RECALL_REMARK \
    "It is assumed that each knows the others' strategies, and remembers all that he saw and did."

static Account describe(const Game *game) {
    const Equilibrium *e = game->solution;
    const bool is_plan = e->is_team && e->selected == 0;
    return (Account){
        .scores_are =
            is_plan ? "A score is what he can expect from all that he knows, under the plan."
                    : "A score is what he can expect from all that he knows, in the equilibrium.",
        .remark = is_plan ? "No plan does better.\nIt is assumed that the players agree on it "
                            "beforehand, and remember all that they saw and did."
                  : game->kind == GRAPH_CYCLIC ? CHECKED_REMARK
                      "It is assumed that each knows the others' strategies, and that those depend "
                      "only on the state."
                  : e->strays ? CHECKED_REMARK
                      "Some moves that play never comes to may not be best replies.\n" RECALL_REMARK
                              : CHECKED_REMARK RECALL_REMARK,
        .title = is_plan ? "The best joint plan" : "An equilibrium",
        .mixes = true,
        .recalls = true,
        .views = e->leaders.items,
        .view_count = e->leaders.count,
        .view_of = e->set_of,
        .values = tuples_get(game->tuples, e->values),
        .values_are_unique = e->has_constant_sum,
        .others = e->listed.count ? e->listed.count - 1 : 0,
        .has_unlisted = e->has_unlisted,
        .may_be_more = !is_plan && (e->leaders.count != 2 || !e->is_round),
        .digits = e->digits};
}

static void release(void *solution) {
    Equilibrium *e = solution;
    chain_close(&e->chain);
    VEC_EACH (Profile, profile, e->listed)
        Profile_release(profile);
    form_free(&e->form);
    void *const arrays[] = {e->set_of,        e->parents, e->begins,
                            e->leaders.items, e->meant,   e->slips,
                            e->listed.items,  e->forever, e};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        mem_free(arrays[i]);
}

#define BY_SETS                                                                                \
    .perfect_recall = true, .is_checked = true, .why_not = why_not, .picks = game_picks_taken, \
    .appraise = equilibrium_appraise, .best = equilibrium_best, .add_payoffs = add_payoffs,    \
    .describe = describe, .select = select_listed, .free = release

const Method method_mixing = {
    .otherwise = &method_revision, .variety = VARIES_BY_LIST, .solve = solve_mixing, BY_SETS};
const Method method_team = {.variety = VARIES_BY_PLANS, .solve = solve_team, BY_SETS};
const Method method_team_if_agreed = {.otherwise = &method_rational_if_checked,
                                      .variety = VARIES_BY_PLANS,
                                      .fits = may_be_team,
                                      .solve = solve_team,
                                      BY_SETS};
