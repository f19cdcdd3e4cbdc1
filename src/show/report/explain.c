/* Why each player moves as he does: his options, what follows from each, and how he ranks them. */
#include "show/report/report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "show/report/phrases.h"
#include "show/report/scores.h"
#include "show/report/sequel.h"
#include "show/rows/grid.h"

enum { MOST_MOVES_SHOWN = 8 };

typedef struct {
    Solver *solver;
    Walker walker;
    Bookmark bookmark;
    size_t width;  /* of the scores that matter here */
    Ratio *value;  /* by option, the game's width each; NULL for a player who follows a script */
    size_t *ranks; /* by option, from 1 */
    Sequels sequels;
} Explanation;

typedef struct {
    const Ratio *score;
    size_t width, option;
} Ranked;

static int compare_ranked(const void *a, const void *b) {
    const Ranked *x = a, *y = b;
    return scores_compare(y->score, x->score, x->width);
}

static void rank_options(Explanation *explanation, size_t count) {
    const Game *game = &explanation->solver->game;
    FREED Ranked *ranked = mem_alloc(count, sizeof *ranked);
    explanation->width = game->sums_plays ? 1 : scores_shown(game, explanation->value, count);
    for (size_t i = 0; i < count; i++)
        ranked[i] = (Ranked){&explanation->value[i * game->width], game_wants_compared(game), i};
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    for (size_t i = 0, rank = 0; i < count; i++) {
        rank += i == 0 || compare_ranked(&ranked[i - 1], &ranked[i]) != 0;
        explanation->ranks[ranked[i].option] = rank;
    }
}

/* Plays on from an option, adding the later moves to `moves` and how it ends to `outcome`. */
static bool follow(Explanation *explanation, size_t option, Buffer *moves, Buffer *outcome) {
    Walker *walker = &explanation->walker;
    walker_return(walker, &explanation->bookmark);
    bool ok = walker_take(walker, option);
    size_t step = 0;
    for (; ok && walker->event == EVENT_CHOICE && step <= MOST_MOVES_SHOWN; step++) {
        const Picks picks = game_picks(&explanation->solver->game, walker->at);
        if (picks.count > 1)
            break;
        buffer_text(moves, step == 0 ? "" : walker_site(walker)->texts ? ", " : " ");
        if (step < MOST_MOVES_SHOWN)
            phrase_option(walker, picks_at(&picks, 0), moves);
        buffer_text(moves, step == MOST_MOVES_SHOWN ? "..." : "");
        ok = walker_take(walker, picks_at(&picks, 0));
    }
    return ok && sequels_tell(&explanation->sequels, walker, step, outcome);
}

/* A run of options that the chooser ranks alike and that end alike. */
typedef struct {
    size_t first, last;
    Buffer moves, outcome;
    bool moves_differ;
} Run;

static bool same_text(const Buffer *a, const Buffer *b) {
    return a->count == b->count && (a->count == 0 || memcmp(a->items, b->items, a->count) == 0);
}

static bool extends(const Explanation *explanation, const Run *run, const Run *next) {
    const bool has_people = explanation->solver->vm->program->rule.removes;
    const bool alike =
        explanation->value && !has_people ? true : same_text(&run->outcome, &next->outcome);
    return alike && explanation->ranks[run->first] == explanation->ranks[next->first];
}

static void add_run(Explanation *explanation, const Run *run, size_t taken, Buffer *row) {
    Walker *walker = &explanation->walker;
    walker_return(walker, &explanation->bookmark);
    SCOPED(List) *moves = NULL;
    SCOPED(Int) move = 0;
    for (size_t i = run->first; i <= run->last; i++) {
        list_get(walker_options(walker), i, &move);
        list_push(&moves, &move);
    }
    buffer_text(row, taken >= run->first && taken <= run->last ? "*\t" : " \t");
    phrase_moves(walker, moves, row);
    buffer_char(row, '\t');
    if (explanation->value) {
        buffer_printf(row, "%zu\t", explanation->ranks[run->first]);
        const Ratio *scores = &explanation->value[run->first * explanation->solver->game.width];
        for (size_t want = 0; want < explanation->width; want++) {
            phrase_score(&scores[want], 1, 1, solver_is_rough(explanation->solver), row);
            buffer_char(row, '\t');
        }
    }
    buffer_add(row, run->outcome.items, run->outcome.count);
    buffer_char(row, '\t');
    if (run->moves_differ) {
        buffer_text(row, "after ");
        phrase_option(walker, run->first, row);
        buffer_text(row, run->moves.count ? ": " : "");
    }
    buffer_add(row, run->moves.items, run->moves.count);
    buffer_char(row, '\n');
}

static bool add_runs(Explanation *explanation, size_t count, size_t taken, Buffer *rows) {
    Run run = {0}, next = {0};
    bool ok = follow(explanation, 0, &run.moves, &run.outcome);
    for (size_t option = 1; ok && option < count; option++) {
        next.moves.count = next.outcome.count = 0;
        next = (Run){option, option, next.moves, next.outcome};
        ok = follow(explanation, option, &next.moves, &next.outcome);
        if (extends(explanation, &run, &next)) {
            run.last = option;
            run.moves_differ |=
                !same_text(&run.moves, &next.moves) || !same_text(&run.outcome, &next.outcome);
            continue;
        }
        add_run(explanation, &run, taken, rows);
        const Run done = run;
        run = next;
        next = done;
    }
    add_run(explanation, &run, taken, rows);
    Buffer *const buffers[] = {&run.moves, &run.outcome, &next.moves, &next.outcome};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        VEC_FREE(*buffers[i]);
    return ok;
}

static void add_heading(const Explanation *explanation, size_t taken, Document *page) {
    Buffer *out = &page->text;
    const size_t start = out->count;
    const Walker *walker = &explanation->walker;
    const Solver *solver = explanation->solver;

    const Turn turn = solver_turn(solver, walker);
    buffer_printf(out, "Move %zu: ", turn.number);
    phrase_player(walker->vm, turn.player, out);
    buffer_text(out, " (");
    phrase_strategy(walker, &solver->settings, out);
    buffer_text(out, ") sees ");
    phrase_view(walker, &solver->settings, out);
    buffer_text(out, turn.is_forced ? " and is made to choose " : " and chooses ");
    phrase_move(walker, taken, out);
    buffer_text(out, ".\n");
    document_mark(page, SECTION_HEADING, start);
    const Account account = game_account(&solver->game);
    const Picks picks = game_picks(&solver->game, walker->at);
    if (turn.is_mixed) {
        buffer_text(out, "He mixes ");
        phrase_picks(walker, &picks, solver_is_rough(solver), out);
        buffer_text(out, ".\n");
    }
    if (!explanation->value)
        buffer_text(out, walker_role(walker, &solver->settings, turn.player)->level > 0
                             ? "He plays as he would if the others were of the level below his.\n"
                             : "He follows a script, and ranks nothing.\n");
    else if (account.scores_are)
        buffer_printf(out, "%s\n", account.scores_are);
    else if (walker_is_in_the_dark(walker, &solver->settings))
        buffer_text(
            out,
            "A score is the mean over all that fits what he sees; the outcome is the real one.\n");
}

static bool explain_move(Explanation *explanation, size_t taken, Document *page) {
    Walker *walker = &explanation->walker;
    Game *game = &explanation->solver->game;
    const size_t count = list_count(walker_options(walker));
    explanation->value = game_is_scripted(game, walker, walker_player(walker))
                             ? NULL
                             : ratios_new(count * game->width);
    explanation->ranks = mem_alloc(count, sizeof(size_t));
    bool ok = !explanation->value || game_appraise(game, walker->at, explanation->value);
    if (!ok)
        walker->vm->fault = game->vm->fault;
    else if (explanation->value)
        rank_options(explanation, count);
    add_heading(explanation, taken, page);
    walker_mark(walker, &explanation->bookmark);
    Grid grid = {0};
    buffer_text(&grid.aligns, explanation->value ? "llr" : "");
    buffer_text(&grid.rows, explanation->value ? " \toptions\trank\t" : " \toptions\t");
    for (size_t want = 0; explanation->value && want < explanation->width; want++) {
        phrase_want(walker->vm->program, walker_role(walker, game->settings, walker_player(walker)),
                    want, &grid.rows);
        buffer_char(&grid.rows, '\t');
    }
    buffer_text(&grid.rows, "outcome\tlater moves\n");
    ok = ok && add_runs(explanation, count, taken, &grid.rows);
    document_add_grid(page, SECTION_TABLE, &grid);
    walker_return(walker, &explanation->bookmark);
    ratios_free(explanation->value, count * game->width);
    mem_free(explanation->ranks);
    return ok;
}

static bool explain_play(Explanation *explanation, uint64_t only, Document *page) {
    Buffer *out = &page->text;
    Walker *walker = &explanation->walker;
    const size_t start = out->count;
    bool ok = walker_start(walker);
    for (size_t step = 0; ok && step < explanation->solver->course.count; step++) {
        const size_t taken = explanation->solver->course.items[step];
        const bool rolls = walker_site(walker)->is_roll;
        if (only == 0 || (!rolls && walker->made + 1 == only)) {
            buffer_text(out, out->count > start ? "\n" : "");
            if (rolls) {
                buffer_text(out, "Chance picks ");
                phrase_move(walker, taken, out);
                buffer_text(out, ".\n");
            }
            ok = rolls || explain_move(explanation, taken, page);
        }
        ok = ok && context_go_on(walker->vm->context, &walker->vm->fault) &&
             walker_take(walker, taken);
    }
    if (ok && only > walker->made)
        return fault_set(&walker->vm->fault, STATUS_WRONG, NOWHERE,
                         "there is no move %" PRIu64 " in a play of %zu", only, walker->made);
    buffer_text(out, only == 0 ? "\n" : "");
    return ok && (only != 0 || phrase_ending(&explanation->solver->game, walker, out));
}

bool tell_reasons(Runner *runner, const void *options, Document *page) {
    Buffer *out = &page->text;
    const Reasons *reasons = options;
    Solver *solver = &runner->solver;
    Explanation explanation = {solver, solver_new_walker(solver)};
    bookmark_init(&explanation.bookmark, explanation.walker.vm);
    sequels_open(&explanation.sequels, &solver->game);
    const bool ok = explain_play(&explanation, reasons->move, page);
    sequels_free(&explanation.sequels);
    state_free(&explanation.bookmark.state, runner->vm->program);
    return solver_drop_walker(solver, &explanation.walker, ok) &&
           (!reasons->shows_columns || phrase_columns(runner, out));
}
