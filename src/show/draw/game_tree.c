/* Following a solution down the tree, and folding what is too wide or too deep for a picture. */
#include "show/draw/game_tree.h"

#include "show/report/phrases.h"
#include "show/report/scores.h"

/* `ROOM` is how many nodes are opened, shared out among the branches at each fork. */
enum { ROOM = 96, DEEPEST = 24, MOST_TAKEN = 6, MOST_ALTERNATIVES = 4 };

typedef struct {
    GameTree *tree;
    Solver *solver;
    Walker walker;
    uint32_t path[DEEPEST]; /* the nodes above */
} Grower;

/* A node whose options are being added. */
typedef struct {
    size_t twig, count;
    Bookmark bookmark;
    Ratio *scores; /* by option; NULL for a roll or a script */
    bool *listed;  /* by option: it has a twig */
} Bough;

static Twig *add_twig(const Grower *g, const Bough *bough, bool taken) {
    const size_t depth = g->tree->items[bough->twig].depth + 1;
    VEC_PUSH(*g->tree, (Twig){bough->twig, depth, taken, .kind = TWIG_CUT});
    return &VEC_LAST(*g->tree);
}

static size_t score_width(const Grower *g) {
    return game_wants_compared(&g->solver->game);
}

static const Ratio *score_of(const Grower *g, const Bough *bough, size_t option) {
    return &bough->scores[option * g->solver->game.width];
}

static void add_score(const Grower *g, const Bough *bough, size_t option, const char *lead,
                      Buffer *out) {
    if (!bough->scores)
        return;
    size_t width = score_width(g);
    while (width > g->solver->vm->program->rule.wants &&
           score_of(g, bough, option)[width - 1].num == 0)
        width--;
    buffer_text(out, lead);
    phrase_score(score_of(g, bough, option), width, width, solver_is_rough(g->solver), out);
}

/* Adds one twig for the best options that have none, or with `all` for all of those. */
static void add_alternatives(const Grower *g, const Bough *bough, bool all) {
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < bough->count; i++)
        if (!bough->listed[i] &&
            (best == SIZE_MAX ||
             (bough->scores &&
              scores_compare(score_of(g, bough, i), score_of(g, bough, best), score_width(g)) > 0)))
            best = i;
    if (best == SIZE_MAX)
        return;
    SCOPED(List) *moves = NULL;
    SCOPED(Int) move = 0;
    list_own(&moves, 1);
    for (size_t i = 0; i < bough->count; i++) {
        if (bough->listed[i] ||
            (!all && bough->scores &&
             scores_compare(score_of(g, bough, i), score_of(g, bough, best), score_width(g)) != 0))
            continue;
        bough->listed[i] = true;
        list_get(walker_options(&g->walker), i, &move);
        list_push(&moves, &move);
    }
    Buffer *text = &add_twig(g, bough, false)->move;
    phrase_moves(&g->walker, moves, text);
    add_score(g, bough, best, all && moves->count > 1 ? ", worth at most " : ", worth ", text);
}

static bool grow(Grower *g, size_t twig, size_t room);

static bool add_picks(Grower *g, Bough *bough, const Picks *picks, size_t room) {
    const size_t shown = picks->count < MOST_TAKEN ? picks->count : MOST_TAKEN;
    for (size_t i = 0; i < picks->count; i++)
        bough->listed[picks_at(picks, i)] = true;
    for (size_t i = 0; i < shown; i++) {
        const Ratio share = picks_share(picks, i);
        Buffer *text = &add_twig(g, bough, true)->move;
        phrase_move(&g->walker, picks_at(picks, i), text);
        if (picks->count > 1) {
            buffer_text(text, " with chance ");
            phrase_score(&share, 1, 1, solver_is_rough(g->solver), text);
        }
        add_score(g, bough, picks_at(picks, i), ", worth ", text);
        if (!walker_take(&g->walker, picks_at(picks, i)) ||
            !grow(g, g->tree->count - 1, room / shown))
            return false;
        walker_return(&g->walker, &bough->bookmark);
    }
    if (shown < picks->count)
        buffer_printf(&add_twig(g, bough, true)->move, "and %zu more", picks->count - shown);
    return true;
}

static bool add_options(Grower *g, size_t twig, size_t room) {
    Walker *walker = &g->walker;
    Game *game = &g->solver->game;
    const size_t forced = walker_forced(walker, game->settings),
                 count = list_count(walker_options(walker));
    const bool weighs =
        !walker_site(walker)->is_roll && !game_is_scripted(game, walker, walker_player(walker));
    const Picks picks = forced < NOT_FORCED ? (Picks){1, forced} : game_picks(game, walker->at);
    Bough bough = {twig, count, .scores = weighs ? ratios_new(count * game->width) : NULL,
                   mem_alloc(count, sizeof(bool))};
    bookmark_init(&bough.bookmark, walker->vm);
    walker_mark(walker, &bough.bookmark);
    bool ok = forced != NOT_LEGAL || walker_refuse_forced(walker, game->settings);
    if (ok && weighs && !(ok = game_appraise(game, walker->at, bough.scores)))
        walker->vm->fault = game->vm->fault;
    ok = ok && add_picks(g, &bough, &picks, room);
    for (size_t i = 1; ok && i <= MOST_ALTERNATIVES; i++)
        add_alternatives(g, &bough, i == MOST_ALTERNATIVES);
    size_t last = g->tree->count - 1;
    while (ok && g->tree->items[last].parent != twig)
        last--;
    g->tree->items[last].is_last = true;
    state_free(&bough.bookmark.state, walker->vm->program);
    ratios_free(bough.scores, count * game->width);
    mem_free(bough.listed);
    return ok;
}

/* Where only the moves of one round are hidden, the twig that began it tells the views apart. */
static size_t view_at(const Grower *g, size_t twig) {
    const Walker *walker = &g->walker;
    const uint32_t *view_of = game_account(&g->solver->game).view_of;
    if (walker_has_view(walker, &g->solver->settings) ||
        walker->vm->program->rule.dealt != NO_REGISTER)
        return view_of ? 1 + view_of[walker->at] : 0;
    for (size_t i = 0; i < walker_secrets(walker); i++)
        twig = g->tree->items[twig].parent;
    return SIZE_MAX - twig * DEEPEST - walker_secrets(walker);
}

static bool grow(Grower *g, size_t twig, size_t room) {
    Walker *walker = &g->walker;
    const Settings *settings = &g->solver->settings;
    Twig *at = &g->tree->items[twig];
    if (walker->event != EVENT_CHOICE) {
        at->kind = TWIG_END;
        return phrase_outcome(&g->solver->game, walker, true, &at->sequel);
    }
    bool is_repeat = false;
    for (size_t i = 0; i < at->depth && i < DEEPEST; i++)
        is_repeat |= g->path[i] == walker->at;
    if (is_repeat || room == 0 || at->depth == DEEPEST) {
        buffer_text(&at->sequel, is_repeat ? "back to a state above" : "and so on");
        return true;
    }
    g->path[at->depth] = walker->at;
    at->kind = walker_site(walker)->is_roll ? TWIG_ROLL : TWIG_CHOICE;
    if (at->kind == TWIG_ROLL) {
        buffer_text(&at->sequel, "chance");
    } else {
        phrase_player(walker->vm, walker_player(walker), &at->sequel);
        at->hidden = walker_is_in_the_dark(walker, settings);
        at->view = at->hidden ? view_at(g, twig) : 0;
    }
    if (at->hidden && walker_has_view(walker, settings)) {
        buffer_text(&at->sequel,
                    walker_site(walker)->seen_count ? ", who sees only " : ", who sees ");
        phrase_view(walker, settings, &at->sequel);
    } else if (at->hidden) {
        buffer_text(&at->sequel,
                    walker_secrets(walker) ? ", at the same time" : ", unsure of the others");
    }
    return add_options(g, twig, room - 1);
}

/* Numbers the views in the order in which they come, leaving out those that come only once. */
static void number_views(GameTree *tree) {
    FREED size_t *numbers = mem_alloc(tree->count, sizeof *numbers);
    size_t views = 0;
    for (size_t i = 0; i < tree->count; i++) {
        for (size_t j = i + 1; tree->items[i].view && j < tree->count; j++) {
            if (tree->items[j].view != tree->items[i].view)
                continue;
            numbers[i] = numbers[i] ? numbers[i] : ++views;
            numbers[j] = numbers[i];
        }
        tree->items[i].view = numbers[i];
    }
}

bool game_tree_grow(GameTree *tree, Runner *runner) {
    if (!solver_solve(&runner->solver))
        return false;
    Grower g = {tree, &runner->solver, solver_new_walker(&runner->solver)};
    VEC_PUSH(*tree, (Twig){SIZE_MAX, .taken = true, .is_last = true, .kind = TWIG_CUT});
    const bool ok = walker_start(&g.walker) && grow(&g, 0, ROOM);
    number_views(tree);
    return solver_drop_walker(g.solver, &g.walker, ok);
}

void game_tree_free(GameTree *tree) {
    VEC_EACH (Twig, twig, *tree) {
        VEC_FREE(twig->move);
        VEC_FREE(twig->sequel);
    }
    VEC_FREE(*tree);
}
