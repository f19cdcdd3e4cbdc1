/* The verb `play`: a person takes one seat of a game. */
#include "api/verbs/session.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "language/values.h"
#include "show/report/phrases.h"
#include "show/report/scores.h"

typedef struct {
    const Console *console;
    Solver *solver;
    Walker walker;
    Small me;
    bool sees_all; /* he may watch the others' moves as they are made */
    Document page; /* waiting to be written */
    uint64_t hand; /* from 1 */
    Buffer story;  /* every step, for the end */
    Buffer line;   /* that he has typed */
} Table;

typedef enum { ENTRY_MOVE, ENTRY_AGAIN, ENTRY_LEAVE, ENTRY_FAULT } Entry;

static void describe_turn(Table *table) {
    const Walker *walker = &table->walker;
    const Site *site = walker_site(walker);
    Buffer *text = &table->page.text;
    buffer_text(text, "\nYou see ");
    const size_t start = text->count;
    if (walker_has_view(walker, &table->solver->settings))
        phrase_view(walker, &table->solver->settings, text);
    else
        phrase_variables(walker->vm, site->scope, text);
    buffer_text(text, text->count > start ? ".\n" : "all that has happened.\n");
    const List *options = walker_options(walker);
    for (size_t i = 0; site->texts && !table->page.is_data && i < options->count; i++) {
        buffer_printf(text, "  %" PRI_SMALL "  ", options->items[i]);
        phrase_option(walker, i, text);
        buffer_char(text, '\n');
    }
}

/* An option is named by its text or its numbers, such as `3`, `0.5` or `[1, 2]`. */
static size_t find_option(const Walker *walker, const char *entry) {
    const Site *site = walker_site(walker);
    const List *options = walker_options(walker);
    for (size_t i = 0; site->texts && i < options->count; i++)
        if (strcasecmp(site->texts[options->items[i] - 1], entry) == 0)
            return i;
    SCOPED(Int) move = 0;
    return value_read(site->type, entry, &move) ? walker_find_option(walker, &move) : SIZE_MAX;
}

static const char *read_entry(Table *table) {
    table->line.count = 0;
    if (!console_read_line(table->console, &table->line))
        return NULL;
    const size_t indent = strspn(buffer_string(&table->line), " \t");
    char *entry = table->line.items + indent;
    for (size_t length = strlen(entry); length > 0 && (uint8_t)entry[length - 1] <= ' '; length--)
        entry[length - 1] = '\0';
    if (!table->console->input_is_seen && !table->page.is_data) {
        buffer_visible_text(&table->page.text, entry);
        buffer_char(&table->page.text, '\n');
    }
    return entry;
}

/* As data, they are all the options in brief, and then each in turn if they are few. */
static void offer_options(Table *table) {
    enum { MOST_RUNS = 12, MOST_LISTED = 30 };
    const Walker *walker = &table->walker;
    const List *options = walker_options(walker);
    Buffer *text = &table->page.text;
    const size_t start = text->count;
    buffer_text(text, table->page.is_data ? "" : "Your move (");
    values_write_runs(walker_site(walker)->type, options, ", ", MOST_RUNS, text);
    buffer_text(text, table->page.is_data ? "\n" : "): ");
    for (size_t i = 0; table->page.is_data && options->count <= MOST_LISTED && i < options->count;
         i++) {
        phrase_option(walker, i, text);
        buffer_char(text, '\n');
    }
    document_mark(&table->page, SECTION_OPTIONS, start);
}

static bool flush(Table *table) {
    return document_drain(&table->page, table->console->out, &table->walker.vm->fault);
}

static Entry ask(Table *table, size_t *index) {
    const Walker *walker = &table->walker;
    Machine *vm = walker->vm;
    Buffer *text = &table->page.text;
    offer_options(table);
    if (!flush(table))
        return ENTRY_FAULT;
    const char *entry = read_entry(table);
    if (!context_go_on(vm->context, &vm->fault))
        return ENTRY_FAULT;
    if (entry && (*index = find_option(walker, entry)) != SIZE_MAX)
        return ENTRY_MOVE;
    if (!entry || strcasecmp(entry, "quit") == 0)
        return ENTRY_LEAVE;
    if (strcasecmp(entry, "hint") != 0 && strcmp(entry, "?") != 0) {
        buffer_text(text, "That is not one of your options.");
        buffer_text(text, table->page.is_data ? "\n" : " Type one of them, `hint` or `quit`.\n");
        return ENTRY_AGAIN;
    }
    const Picks picks = game_picks(&table->solver->game, walker->at);
    if (solver_turn(table->solver, walker).is_mixed) {
        buffer_text(text, "The solver would mix ");
        phrase_picks(walker, &picks, solver_is_rough(table->solver), text);
        buffer_text(text, ".\n");
        return ENTRY_AGAIN;
    }
    SCOPED(List) *best = NULL;
    solver_best(table->solver, walker, &best);
    buffer_text(text, list_count(best) > 1 ? "These are equally good: " : "The solver would play ");
    phrase_moves(walker, best, text);
    buffer_text(text, ".\n");
    return ENTRY_AGAIN;
}

static void describe_step(const Table *table, size_t index, Buffer *out) {
    const Walker *walker = &table->walker;
    if (walker_site(walker)->is_roll) {
        buffer_text(out, "Chance picks ");
    } else if (walker_player(walker) == table->me) {
        buffer_text(out, "You choose ");
    } else {
        phrase_player_first(walker->vm, walker_player(walker), out);
        buffer_text(out, " chooses ");
    }
    phrase_move(walker, index, out);
    buffer_text(out, ".\n");
}

/* Where he has a view, even the fact that someone else has moved is not his to know. */
static Entry take_step(Table *table, uint64_t *random) {
    Walker *walker = &table->walker;
    const Turn turn = solver_turn(table->solver, walker);
    const bool mine = !turn.is_roll && !turn.is_forced && turn.player == table->me;
    size_t index = 0;
    Entry entry = mine                                                 ? ENTRY_AGAIN
                  : solver_pick(table->solver, walker, random, &index) ? ENTRY_MOVE
                                                                       : ENTRY_FAULT;
    if (mine)
        describe_turn(table);
    while (entry == ENTRY_AGAIN)
        entry = ask(table, &index);
    if (entry != ENTRY_MOVE)
        return entry;
    describe_step(table, index, &table->story);
    if (walker_site(walker)->is_deal
            ? walker->vm->state.ints[walker_site(walker)->player] == table->me
        : mine ? table->page.is_data
               : table->sees_all)
        describe_step(table, index, &table->page.text);
    return walker_take(walker, index) ? ENTRY_MOVE : ENTRY_FAULT;
}

static bool play_through(Table *table) {
    Walker *walker = &table->walker;
    Buffer *text = &table->page.text;
    uint64_t random = table->solver->settings.seed + ((table->hand - 1) << 32);
    Entry entry = walker_start(walker) ? ENTRY_MOVE : ENTRY_FAULT;
    buffer_text(text, "You are ");
    phrase_player(walker->vm, table->me, text);
    buffer_text(text, table->page.is_data ? ".\n" : ". Type a move, `hint` or `quit`.\n");
    while (entry == ENTRY_MOVE && walker->event == EVENT_CHOICE)
        entry = take_step(table, &random);
    if (entry == ENTRY_FAULT)
        return false;
    if (entry == ENTRY_LEAVE) {
        buffer_text(text, table->page.is_data ? "" : "\nYou leave the game unfinished.\n");
        return flush(table);
    }
    size_t start = text->count;
    buffer_text(text, "\nThe game is over.\n");
    document_mark(&table->page, SECTION_HEADING, start);
    if (!table->sees_all || walker->vm->program->rule.dealt != NO_REGISTER)
        buffer_add(text, table->story.items, table->story.count);
    bool ok = phrase_ending(&table->solver->game, walker, text);
    start = text->count;
    ok = ok &&
         (!table->page.is_data || phrase_result(&table->solver->game, walker, table->me, text));
    document_mark(&table->page, SECTION_RESULT, start);
    return ok && flush(table);
}

/* The number of the player who has this name in the play that is shown, if there is one. */
static bool find_named(Runner *runner, const char *name, Small *player) {
    Int label = 0, seat = 0;
    text_set(&label, name, strlen(name));
    const bool found = program_has_names(runner->vm->program) && runner_finish_run(runner) &&
                       people_seat_of(&runner->vm->state.people, &label, &seat);
    *player = found ? seat + 1 : *player;
    int_clear(&label);
    return found;
}

static bool take_seat(void *data, Runner *runner) {
    const Session *session = data;
    Solver *solver = &runner->solver;
    Fault *fault = &runner->vm->fault;
    const char *seat = session->request->given[CONTROL_AS];
    char *rest = NULL;
    Table table = {session->console, solver, .me = seat ? strtol(seat, &rest, 10) : 0,
                   .page.is_data = session->gives_data, .hand = 1};
    if (!seat || (!find_named(runner, seat, &table.me) && (!*seat || *rest))) {
        fault_set(fault, STATUS_WRONG, NOWHERE,
                  "`play` needs the label of the player whose seat you take");
        return fault_help(fault, "add %s 1", session_control(session, CONTROL_AS));
    }
    if (!request_count(session->request, CONTROL_HAND, UINT32_MAX, &table.hand, fault) ||
        !solver_solve(solver))
        return false;
    bool moves = false;
    if (!game_find_player(&solver->game, table.me, &moves, &table.sees_all))
        return false;
    if (!moves)
        return fault_set(fault, STATUS_WRONG, NOWHERE,
                         "player %" PRI_SMALL " never has a move in this game", table.me);
    table.walker = solver_new_walker(solver);
    const bool ok = solver_drop_walker(solver, &table.walker, play_through(&table));
    Document_release(&table.page);
    VEC_FREE(table.story);
    VEC_FREE(table.line);
    return ok;
}

static bool play_game(Session *session, const Question *question, Inquiry *inquiry,
                      const void *data) {
    (void)question;
    (void)data;
    return session_with_game(session, inquiry, take_seat);
}

Status verb_play(Session *session) {
    const Status status = session_read_form(session);
    return status == STATUS_DONE ? session_answer_given(session, play_game, NULL) : status;
}
