/* Words for the end of a play. */
#include "show/report/scores.h"

#include "language/values.h"
#include "show/rows/grid.h"
#include "value/text.h"

enum { MOST_NAMED = 6, MOST_SCORED = 20, LONGEST_NAME = 40 };

static const char *name_of_want(const Program *program, const Role *role, size_t want) {
    if (role && !role_has_script(role))
        return want < program->rule.wants ? program->rule.want_names[want] : "";
    const char *name = role && role->wants ? role->wants : "";
    for (; want > 0 && *name; want--)
        name = strchr(name, '\n') + 1;
    return name;
}

void phrase_want(const Program *program, const Role *role, size_t want, Buffer *out) {
    const char *whole = name_of_want(program, role, want);
    const size_t length = strcspn(whole, "\n");
    SCOPED(Buffer) name = {0};
    if (length == 0)
        buffer_printf(&name, "want %zu", want + 1);
    else
        buffer_add(&name, whole, text_cut(whole, length, LONGEST_NAME));
    buffer_text(&name, name.count < length ? "..." : "");
    buffer_visible_text(out, buffer_string(&name));
}

size_t scores_shown(const Game *game, const Ratio *scores, size_t count) {
    size_t shown = settings_use_lua(game->settings) ? 1 : game->vm->program->rule.wants;
    for (size_t i = 0; i < count * game->width; i++)
        if (scores[i].num != 0 && i % game->width >= shown)
            shown = i % game->width + 1;
    return shown;
}

/* The file's first want, for each player whose strategy does not replace it. */
static bool find_winnings(Game *game, Walker *walker, List **players, Ratios *winnings) {
    Machine *vm = walker->vm;
    game_list_players(game);
    for (size_t i = 0; i < list_count(game->players); i++) {
        const Role *role = walker_role(walker, game->settings, game->players->items[i]);
        if (role_has_script(role) && !role_wants_nothing(role))
            continue;
        vm->state.ints[vm->program->rule.me] = game->players->items[i];
        if (vm_enter(vm, vm->program->rule.prefer) != EVENT_RESULT) {
            if (role_wants_nothing(role))
                continue;
            return false;
        }
        list_push(players, &game->players->items[i]);
        ratios_push(winnings, &RATIO_ZERO);
        value_as_ratio(vm->program->rule.wanted, vm_result(vm)->items, &VEC_LAST(*winnings));
    }
    return true;
}

static void add_separator(size_t index, size_t count, Buffer *out) {
    buffer_text(out, index == 0 ? "" : index + 1 < count ? ", " : ", and ");
}

static void add_winnings(const Machine *vm, const List *players, const Ratios *winnings,
                         Buffer *out) {
    SCOPED(Ratio) total = RATIO_ZERO, size = RATIO_ZERO;
    bool are_equal = winnings->count > 1;
    VEC_EACH (const Ratio, won, *winnings) {
        fmpq_add(&total, &total, won);
        are_equal &= fmpq_equal(won, winnings->items);
    }
    for (size_t i = 0; i < (are_equal ? 1 : winnings->count) && i < MOST_NAMED; i++) {
        const int sign = total.num == 0 ? fmpq_sgn(&winnings->items[i]) : 0;
        add_separator(i, winnings->count, out);
        if (are_equal)
            buffer_text(out, "each player");
        else
            phrase_player(vm, players->items[i], out);
        buffer_text(out, sign > 0 ? " wins " : sign < 0 ? " loses " : " gets ");
        fmpq_mul_si(&size, &winnings->items[i], sign < 0 ? -1 : 1);
        ratio_write(out, &size);
    }
    buffer_text(out, !are_equal && winnings->count > MOST_NAMED ? ", and so on" : "");
}

bool phrase_outcome(Game *game, Walker *walker, bool is_brief, Buffer *out) {
    Machine *vm = walker->vm;
    SCOPED(List) *people = NULL;
    SCOPED(Ratios) winnings = {0};
    if (vm->program->rule.removes) {
        const bool ok = people_survivors(&vm->state.people, &people);
        phrase_survivors(people, program_has_names(vm->program), out);
        return ok;
    }
    if (!find_winnings(game, walker, &people, &winnings))
        return false;
    if (winnings.count == 0) {
        buffer_text(out, "it ends with ");
        phrase_variables(vm, vm->program->rule.top_scope, out);
    } else if (is_brief) {
        buffer_text(out, winnings.count > 1 ? "payoffs " : "payoff ");
        phrase_score(winnings.items, winnings.count, winnings.count, false, out);
    } else {
        add_winnings(vm, people, &winnings, out);
    }
    return true;
}

bool phrase_result(Game *game, Walker *walker, Small player, Buffer *out) {
    SCOPED(List) *players = NULL;
    SCOPED(Ratios) winnings = {0};
    if (walker->vm->program->rule.removes) {
        SCOPED(Int) label = 0;
        vm_player_label(walker->vm, player, &label);
        const bool ok = people_survivors(&walker->vm->state.people, &players);
        buffer_printf(out, "lives\t%d\n", list_contains(players, &label));
        return ok;
    }
    if (!find_winnings(game, walker, &players, &winnings))
        return false;
    if (list_contains(players, &player)) {
        buffer_text(out, "wins\t");
        ratio_write(out, &winnings.items[list_search(players, &player)]);
        buffer_char(out, '\n');
    }
    return true;
}

/* A name is left as it is. */
bool phrase_ending(Game *game, Walker *walker, Buffer *out) {
    const size_t start = out->count;
    const bool ok = phrase_outcome(game, walker, false, out);
    const char *text = buffer_string(out) + start;
    if (!program_has_names(walker->vm->program) || strcmp(text, "nobody lives") == 0 ||
        strncmp(text, "each player ", strlen("each player ")) == 0)
        capitalise(out, start);
    buffer_text(out, ".\n");
    return ok;
}

/* Plays the course again, so that a strategy can read all of it. */
static bool judge_course(Solver *solver, Explorer *explorer, List **players, Ratios *scores) {
    Game *game = &solver->game;
    Walker *walker = &explorer->walker;
    walker->remembers = true;
    bool ok = walker_start(walker);
    for (size_t step = 0; ok && step < solver->course.count; step++) {
        if (!walker_site(walker)->is_roll &&
            !role_wants_nothing(walker_role(walker, game->settings, walker_player(walker))))
            list_push(players, INT(walker_player(walker)));
        ok = walker_take(walker, solver->course.items[step]);
    }
    list_make_set(players);
    *scores = ratios_of_zeros(list_count(*players) * game->width);
    for (size_t i = 0; ok && i < list_count(*players) && i < MOST_SCORED; i++) {
        TupleId score = EMPTY_TUPLE;
        ok = game_judge_freely(game, explorer, (*players)->items[i], &score);
        tuple_add_to(&scores->items[i * game->width], tuples_get(game->tuples, score),
                     &(Ratio){1, 1});
    }
    return ok;
}

static void add_scores(const Game *game, const Walker *walker, Small player, const Ratio *scores,
                       Buffer *row) {
    const Role *role = walker_role(walker, game->settings, player);
    size_t shown = scores_shown(game, scores, 1);
    while (shown < game->width && *name_of_want(game->vm->program, role, shown))
        shown++;
    buffer_text(row, vm_player_name(walker->vm, player).text);
    for (size_t want = 0; want < shown; want++) {
        buffer_text(row, want == 0 ? "\t" : "; then ");
        phrase_want(game->vm->program, role, want, row);
        buffer_text(row, ": ");
        ratio_write(row, &scores[want]);
    }
    buffer_char(row, '\n');
}

bool phrase_scores(Solver *solver, Document *page) {
    Buffer *out = &page->text;
    Game *game = &solver->game;
    Explorer *explorer = graph_explorer(&game->graph, 0);
    SCOPED(List) *players = NULL;
    SCOPED(Ratios) scores = {0};
    if (!judge_course(solver, explorer, &players, &scores)) {
        solver->vm->fault = explorer->walker.vm->fault;
        return false;
    }
    if (list_count(players) == 0)
        return true;
    Grid grid = {0};
    buffer_char(&grid.aligns, 'r');
    buffer_text(&grid.rows, "player\twhat he wants, and his score\n");
    for (size_t i = 0; i < players->count && i < MOST_SCORED; i++)
        add_scores(game, &explorer->walker, players->items[i], &scores.items[i * game->width],
                   &grid.rows);
    buffer_char(out, '\n');
    document_add_grid(page, SECTION_TABLE, &grid);
    if (players->count > MOST_SCORED)
        buffer_printf(out, "and %zu more\n", players->count - MOST_SCORED);
    return true;
}
