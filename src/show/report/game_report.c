/* The report on a game: each move, who lives, and how far the play is to be trusted. */
#include "show/report/report.h"

#include <inttypes.h>

#include "language/values.h"
#include "show/report/phrases.h"
#include "show/report/scores.h"
#include "show/rows/grid.h"
#include "solve/game/deviation.h"

/* A long play shows this many steps at each end. */
enum { STEPS_AN_END = 25 };

typedef struct {
    Solver *solver;
    Walker walker;
    Grid grid;
    List *tied; /* the moves that a tie decided */
    bool rolled;
} Review;

static bool add_move(Review *review, Turn turn, size_t index) {
    Solver *solver = review->solver;
    const Walker *walker = &review->walker;
    Buffer *row = &review->grid.rows;

    buffer_printf(row, "%zu\t%s\t", turn.number, vm_player_name(walker->vm, turn.player).text);
    phrase_strategy(walker, &solver->settings, row);
    buffer_char(row, '\t');
    phrase_view(walker, &solver->settings, row);
    buffer_char(row, '\t');
    phrase_option(walker, index, row);
    buffer_text(row, turn.is_forced ? " (forced)\t" : "\t");
    SCOPED(List) *best = NULL;
    const bool ok = solver_best(solver, walker, &best);
    phrase_moves(walker, best, row);
    buffer_char(row, '\n');
    return ok;
}

static bool add_steps(Review *review) {
    const Solver *solver = review->solver;
    const size_t count = solver->course.count;
    Buffer *row = &review->grid.rows;
    buffer_text(&review->grid.aligns, "rr");
    buffer_text(row, count ? "move\tplayer\tstrategy\tsaw\tchose\tbest\n" : "");
    bool ok = walker_start(&review->walker);
    for (size_t step = 0; ok && step < count; step++) {
        const size_t index = solver->course.items[step];
        const bool shown = step < STEPS_AN_END || step + STEPS_AN_END >= count;
        if (step == STEPS_AN_END && !shown)
            buffer_text(row, "...\n");
        const Turn turn = solver_turn(solver, &review->walker);
        if (turn.is_tie)
            list_push(&review->tied, INT((Small)turn.number));
        if (shown && !turn.is_roll) {
            ok = add_move(review, turn, index);
        } else if (shown) {
            buffer_text(row, "\t\tchance\t\t");
            phrase_move(&review->walker, index, row);
            buffer_char(row, '\n');
        }
        review->rolled |= turn.is_roll || turn.is_mixed;
        ok = ok && walker_take(&review->walker, index);
    }
    return ok;
}

static void add_caveats(const Review *review, Buffer *out) {
    const Settings *settings = &review->solver->settings;
    if (review->tied) {
        buffer_text(out, review->tied->count > 1 ? "Ties decided moves " : "A tie decided move ");
        phrase_list(review->tied, TYPE_INT, "and", out);
        buffer_printf(out, " (ties = %s).\n",
                      word_name(review->solver->vm->program->library, (size_t)(settings->ties)));
    }
    if (review->rolled || (review->tied && settings->ties == WORD_RANDOM))
        buffer_printf(out,
                      "This play was sampled (seed = %" PRIu64
                      "); `chance` and `mean` weigh them all.\n",
                      settings->seed);
}

static void add_gain(const Machine *vm, const Deviation *gain, bool exact, Buffer *out) {
    const RuleCode *rule = &vm->program->rule;
    buffer_text(out, "  ");
    phrase_player_first(vm, gain->player, out);
    buffer_text(out, " would do better with ");
    if (gain->site->texts) {
        const char *text = gain->site->texts[gain->better->items[0] - 1];
        buffer_char(out, '"');
        buffer_visible_text(out, text);
        buffer_char(out, '"');
    } else {
        phrase_list(gain->better, gain->site->type, "or", out);
    }
    buffer_printf(out, " at move %zu: ", gain->move);
    if (exact) {
        enum { MOST_SHOWN = 20 };
        buffer_text(out, "the play becomes ");
        values_write_runs(rule->moves, gain->moves, " ", MOST_SHOWN, out);
        buffer_text(out, rule->seats ? ", and " : "");
        if (rule->seats)
            phrase_survivors(gain->survivors, program_has_names(vm->program), out);
    } else {
        const size_t width =
            gain->now->count > gain->then->count ? gain->now->count : gain->then->count;
        buffer_text(out, "he can expect ");
        phrase_score(gain->then->terms, gain->then->count, width, false, out);
        buffer_text(out, " rather than ");
        phrase_score(gain->now->terms, gain->now->count, width, false, out);
    }
    buffer_text(out, ".\n");
}

static bool add_verdict(Solver *solver, Buffer *out) {
    if (!verdict_applies(&solver->game))
        return true;
    Verdict verdict;
    const bool ok = verdict_find(&verdict, &solver->game);
    const size_t start = out->count;
    buffer_text(out, list_count(solver->settings.after) ? "with no move forced, " : "");
    if (verdict.gains.count > 0)
        buffer_text(out, "this is no equilibrium. Against the others' actual strategies:\n");
    else if (verdict.exact)
        buffer_text(out,
                    "no player would gain by deviating against the others' actual strategies.\n");
    else
        buffer_text(
            out,
            "no player was found to gain by deviating against the others' actual strategies.\n");
    capitalise(out, start);
    VEC_EACH (const Deviation, gain, verdict.gains)
        add_gain(solver->vm, gain, verdict.exact, out);
    verdict_free(&verdict);
    return ok;
}

bool tell_game(Runner *runner, const void *options, Document *page) {
    Buffer *out = &page->text;
    Solver *solver = &runner->solver;
    Review review = {solver, solver_new_walker(solver)};
    bool ok = add_steps(&review);
    document_add_grid(page, SECTION_TABLE, &review.grid);
    buffer_text(out, solver->course.count ? "\n" : "Nobody has a move.\n");
    ok = solver_drop_walker(solver, &review.walker,
                            ok && phrase_ending(&solver->game, &review.walker, out));
    add_caveats(&review, out);
    list_release(&review.tied);
    ok = ok && phrase_scores(solver, page) && tell_strategies(solver, *(const bool *)options, page);
    const Account account = game_account(&solver->game);
    buffer_text(out, account.view_count == 0 && solver->course.count > 0 ? "\n" : "");
    ok = ok && add_verdict(solver, out);
    if (account.remark && solver->course.count > 0)
        buffer_printf(out, "%s\n", account.remark);
    return ok;
}
