/* Solving a game whose states are seldom met twice, by a depth-first search that stores few of
 * them. The game's graph then holds only the nodes that some walker has come to, and grows as they
 * go. A place's outcome is the score of every player at the end that best play leads to. */
#include "solve/game/circuit_search.h"

#include <stdatomic.h>

#include "base/parallel.h"

enum { DEEPEST = 256 };

/* What one thread keeps. */
typedef struct {
    Explorer *explorer;
    Interner stored;  /* keys, each with its outcome attached */
    bool *has_stored; /* by site */
    Bookmark *bookmarks[DEEPEST];
    Small *outcomes; /* one for each depth */
    uint32_t moves;
    bool has_newcomer; /* it has met a player who is not yet listed */
    Small newcomer;
} Searcher;

typedef struct {
    Game *game;
    size_t size;             /* of an outcome: each player's wants in turn */
    CircuitSearch *circuits; /* for as long as they can do the searching */
    Searcher searchers[LIMIT_JOBS];
    atomic_uint_fast64_t moves;
    Buffer place;            /* of the node that is being added, packed */
    VEC(Small) outcomes;     /* of its options */
    VEC(TupleId) appraisals; /* by node: the chooser's score for each option */
} DepthFirst;

static const char *why_not(const Game *game, GraphKind kind) {
    const RuleCode *rule = &game->vm->program->rule;
    const Settings *settings = game->settings;
    const bool applies = kind == GRAPH_TREE_LIKE && game->vm->context->shortcuts && !rule->rolls &&
                         !rule->may_revisit && !rule->symmetric && !game_hides(game) &&
                         !settings->needs_whole_graph && settings->ties != WORD_RANDOM &&
                         settings->roles.count == 0 && !settings->last_want;
    return applies ? NULL : "it needs a tree with no chance, nothing hidden and no strategies";
}

static bool give_up(const Searcher *searcher) {
    return fault_limit(&searcher->explorer->walker.vm->fault, NULL,
                       "this game is too large for a depth-first search");
}

static bool score_end(const DepthFirst *d, const Searcher *searcher, Small *outcome) {
    Machine *vm = searcher->explorer->walker.vm;
    const List *players = d->game->players;
    for (size_t i = 0; i < list_count(players); i++) {
        vm->state.ints[vm->program->rule.me] = players->items[i];
        if (vm_enter(vm, vm->program->rule.prefer) != EVENT_RESULT)
            return false;
        const Int *wants = vm_result(vm)->items;
        for (size_t want = 0; want < d->game->width; want++) {
            if (!int_both_small(&wants[want], &wants[want]))
                return give_up(searcher);
            *outcome++ = wants[want];
        }
    }
    return true;
}

/* Finds where in an outcome the chooser's score begins. */
static bool find_chooser(const DepthFirst *d, Searcher *searcher, size_t *start) {
    const List *players = d->game->players;
    const Small player = walker_player(&searcher->explorer->walker);
    for (size_t i = 0; i < list_count(players); i++) {
        *start = i * d->game->width;
        if (players->items[i] == player)
            return true;
    }
    searcher->has_newcomer = true;
    searcher->newcomer = player;
    return false;
}

static int compare_scores(const Small *a, const Small *b, size_t width) {
    for (size_t i = 0; i < width; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

static bool take(DepthFirst *d, Searcher *searcher, size_t option) {
    Machine *vm = searcher->explorer->walker.vm;
    if (++searcher->moves % MOVES_A_CHECK == 0) {
        if (atomic_fetch_add(&d->moves, MOVES_A_CHECK) / MOVES_A_STATE > vm->context->limits.states)
            return give_up(searcher);
        if (!context_go_on(vm->context, &vm->fault))
            return false;
    }
    return walker_take(&searcher->explorer->walker, option);
}

static const Buffer *key_of(const DepthFirst *d, Explorer *explorer) {
    explorer->key.count = 0;
    key_write(&d->game->keying, &explorer->walker.vm->state, false, NULL, &explorer->ranking,
              &explorer->key);
    return &explorer->key;
}

/* Leaves the outcome of the walker's place at `depth` among the searcher's outcomes, and adds to
 * `*work` the moves that it would take to find it again. */
static bool search(DepthFirst *d, Searcher *searcher, size_t depth, size_t *work) {
    Walker *walker = &searcher->explorer->walker;
    Small *outcome = &searcher->outcomes[depth * d->size], *next = outcome + d->size;
    const size_t bytes = d->size * sizeof *outcome;
    if (walker->event != EVENT_CHOICE)
        return score_end(d, searcher, outcome);
    bool *has_stored =
        &searcher->has_stored[walker_site(walker) - walker->vm->program->rule.sites.items];
    const Buffer *key = *has_stored ? key_of(d, searcher->explorer) : NULL;
    const uint32_t known =
        key ? interner_find(&searcher->stored, key->items, key->count) : NOT_INTERNED;
    if (known != NOT_INTERNED) {
        memcpy(outcome, interner_payload(&searcher->stored, known), bytes);
        return true;
    }
    size_t chooser = 0;
    if (depth + 1 == DEEPEST || !find_chooser(d, searcher, &chooser))
        return give_up(searcher);
    if (!searcher->bookmarks[depth])
        bookmark_init(searcher->bookmarks[depth] = mem_alloc(1, sizeof(Bookmark)), walker->vm);
    walker_mark(walker, searcher->bookmarks[depth]);
    const int enough = d->game->ties_go_last ? 0 : 1;
    const size_t count = list_count(walker_options(walker));
    size_t done = count;
    for (size_t option = 0; option < count; option++) {
        if (option > 0)
            walker_return(walker, searcher->bookmarks[depth]);
        if (!take(d, searcher, option) || !search(d, searcher, depth + 1, &done))
            return false;
        if (option == 0 ||
            compare_scores(next + chooser, outcome + chooser, d->game->width) >= enough)
            memcpy(outcome, next, bytes);
    }
    if (done < WORTH_STORING) {
        *work += done;
        return true;
    }
    walker_return(walker, searcher->bookmarks[depth]);
    key = key_of(d, searcher->explorer);
    interner_add(&searcher->stored, key->items, key->count);
    interner_attach(&searcher->stored, (const char *)outcome, bytes);
    return *has_stored = true;
}

static bool search_option(void *shared, unsigned thread, size_t option) {
    DepthFirst *d = shared;
    Searcher *searcher = &d->searchers[thread];
    size_t work = 0;
    walker_unpack(&searcher->explorer->walker, d->place.items);
    if (!take(d, searcher, option) || !search(d, searcher, 0, &work))
        return false;
    memcpy(&d->outcomes.items[option * d->size], searcher->outcomes, d->size * sizeof(Small));
    return true;
}

static unsigned muster_searchers(DepthFirst *d) {
    const unsigned threads = graph_muster(&d->game->graph, SIZE_MAX);
    for (unsigned thread = 0; thread < threads; thread++)
        if (!d->searchers[thread].explorer)
            d->searchers[thread] = (Searcher){
                graph_explorer(&d->game->graph, thread),
                .has_stored = mem_alloc(d->game->vm->program->rule.sites.count, sizeof(bool)),
                .outcomes = mem_alloc((DEEPEST + 1) * d->size, sizeof(Small))};
    return threads;
}

/* Adds the node whose options have just been searched. */
static void add_node(DepthFirst *d, const Small *outcomes, size_t count, size_t chooser) {
    Game *game = d->game;
    Paths *paths = &game->graph.paths;
    FREED VEC(Ratio) best = {0}, scores = {0};
    const Small *top = NULL;
    for (size_t option = 0; option < count; option++) {
        const Small *score = &outcomes[option * d->size + chooser];
        const int order = top ? compare_scores(score, top, game->width) : 1;
        if (order > 0) {
            top = score;
            best.count = 0;
        }
        if (order >= 0)
            VEC_PUSH(best, (Ratio){(Small)option, 1});
        for (size_t want = 0; want < game->width; want++)
            VEC_PUSH(scores, (Ratio){score[want], 1});
        VEC_PUSH(paths->edges, EDGE_UNGROWN);
    }
    VEC_PUSH(paths->nodes, (Branching){(uint32_t)paths->edge_total});
    VEC_PUSH(game->graph.rolls, false);
    paths->edge_total += count;
    game->best = mem_resize(game->best, paths->nodes.count, sizeof *game->best);
    game->best[paths->nodes.count - 1] = tuples_of_ratios(game->tuples, best.items, best.count);
    VEC_PUSH(d->appraisals, tuples_of_ratios(game->tuples, scores.items, scores.count));
}

/* Gives the outcomes of the walker's options, or NULL with its fault. */
static const Small *search_by_vm(DepthFirst *d, Walker *walker) {
    const unsigned threads = muster_searchers(d);
    const size_t count = list_count(walker_options(walker));
    unsigned failed = 0;
    d->place.count = 0;
    walker_pack(walker, &d->place);
    walker_unpack(&d->searchers[0].explorer->walker, d->place.items);
    VEC_RESERVE(d->outcomes, count * d->size);
    atomic_store(&d->moves, 0);
    if (find_chooser(d, &d->searchers[0], &(size_t){0}) &&
        parallel_for(threads, count, search_option, d, &failed))
        return d->outcomes.items;
    walker->vm->fault = d->searchers[failed].explorer->walker.vm->fault;
    return NULL;
}

static bool grow(void *data, Walker *walker, size_t edge) {
    DepthFirst *d = data;
    Paths *paths = &d->game->graph.paths;
    if (walker->event != EVENT_CHOICE) {
        walker->at = paths->edges.items[edge] = EDGE_UNSCORED;
        return true;
    }
    const Small *outcomes = d->circuits ? circuit_search_node(d->circuits, (uint32_t)edge) : NULL;
    d->size = list_count(d->game->players) * d->game->width;
    if (!outcomes) {
        circuit_search_free(d->circuits);
        d->circuits = NULL;
        if (!(outcomes = search_by_vm(d, walker)))
            return false;
    }
    size_t chooser = 0;
    while (d->game->players->items[chooser] != walker_player(walker))
        chooser++;
    add_node(d, outcomes, list_count(walker_options(walker)), chooser * d->game->width);
    paths->nodes.items[paths->nodes.count - 1].via = (uint32_t)edge;
    walker->at = paths->edges.items[edge] = (Edge)paths->nodes.count - 1;
    return true;
}

static void dismiss_searchers(DepthFirst *d) {
    for (Searcher *searcher = d->searchers;
         searcher < d->searchers + LIMIT_JOBS && searcher->explorer; searcher++) {
        for (size_t depth = 0; depth < DEEPEST && searcher->bookmarks[depth]; depth++) {
            state_free(&searcher->bookmarks[depth]->state, d->game->vm->program);
            mem_free(searcher->bookmarks[depth]);
        }
        interner_free(&searcher->stored);
        mem_free(searcher->has_stored);
        mem_free(searcher->outcomes);
        *searcher = (Searcher){0};
    }
}

static bool admit_newcomers(DepthFirst *d) {
    const size_t known = list_count(d->game->players);
    for (const Searcher *searcher = d->searchers; searcher < d->searchers + LIMIT_JOBS; searcher++)
        if (searcher->has_newcomer && !list_contains(d->game->players, &searcher->newcomer))
            list_push(&d->game->players, &searcher->newcomer);
    dismiss_searchers(d);
    return list_count(d->game->players) > known;
}

static Attempt solve(Game *game) {
    enum { MOST_PLAYERS = 16 };
    DepthFirst *d = game->solution = mem_alloc(1, sizeof *d);
    d->game = game;
    graph_free(&game->graph);
    game->graph = (Graph){.exploration.keying = &game->keying,
                          .vm = game->vm,
                          .paths = {.edge_total = 1, .grow = grow, .data = d}};
    VEC_PUSH(game->graph.paths.edges, EDGE_UNGROWN);
    d->circuits = circuit_search_new(game);
    Walker walker = {.vm = vm_clone(game->vm, false)};
    bool ok = walker_start(&walker);
    while (ok && !grow(d, &walker, 0))
        ok = admit_newcomers(d) && list_count(game->players) <= MOST_PLAYERS;
    context_use(game->vm->context, ok ? USED_DESCENT : 0);
    vm_free(walker.vm);
    /* Backward induction may never judge what was judged here, and says where a mistake lies. */
    return ok                                                   ? ATTEMPT_SOLVED
           : context_go_on(game->vm->context, &game->vm->fault) ? ATTEMPT_DECLINED
                                                                : ATTEMPT_FAILED;
}

static bool appraise(Game *game, uint32_t node, Ratio *value) {
    const DepthFirst *d = game->solution;
    const Tuple *scores = tuples_get(game->tuples, d->appraisals.items[node]);
    for (size_t i = 0; i < scores->count; i++)
        fmpq_set(&value[i], &scores->terms[i]);
    return true;
}

static bool ties_are_idle(const Game *game) {
    const DepthFirst *d = game->solution;
    return d->circuits && circuit_search_is_sure(d->circuits);
}

static void release(void *solution) {
    DepthFirst *d = solution;
    dismiss_searchers(d);
    circuit_search_free(d->circuits);
    VEC_FREE(d->place);
    VEC_FREE(d->outcomes);
    VEC_FREE(d->appraisals);
    mem_free(d);
}

const Method method_depth_first = {.next = &method_policy_iteration,
                                   .why_not = why_not,
                                   .solve = solve,
                                   .picks = game_picks_by_ties,
                                   .appraise = appraise,
                                   .describe = game_describe_beliefs,
                                   .ties_are_idle = ties_are_idle,
                                   .free = release};
