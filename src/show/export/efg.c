/* A game's tree in Gambit's EFG format.
 *
 * The tree is gone through three times: for its players and information sets, for the range of each
 * player's wants, and to write it. */
#include "show/export/export.h"

#include <inttypes.h>

#include "show/export/payoffs.h"
#include "show/report/phrases.h"
#include "show/rows/escape.h"
#include "solve/equilibrium/recall.h"

/* A player's latest choice on the way to a node: an information set and an option, or all zeros. */
typedef struct {
    size_t set, option;
} Memory;

/* A node on the way to the one being visited. */
typedef struct {
    Small player;
    size_t set;    /* its number among all the sets, from 1; 0 for a roll */
    size_t option; /* that is being followed */
    Int odds;      /* against reaching its children, by chance alone */
    Stories stories;
    bool is_deal;
} Ancestor;

typedef struct {
    Memory memory;
    size_t number; /* among its player's sets, from 1; 0 until it is written */
} InformationSet;

typedef struct {
    const Solver *solver;
    Stream *out;
    List *players;    /* their numbers, rising */
    VEC(Brief) names; /* in the order in which they were met */
    List *met;
    Recall recall;
    VEC(uint32_t) set_of; /* by node at which a player chooses, in turn */
    Interner outcomes;
    VEC(InformationSet) sets;
    VEC(Ancestor) ancestors;
    Int grain;          /* every chance of reaching a node is a multiple of its inverse */
    Scale *scales;      /* by player */
    size_t *set_counts; /* by player */
    size_t rolls, choices;
    Buffer text, scratch;
} Efg;

static Memory latest_choice(const Efg *file, Small player) {
    for (size_t i = file->ancestors.count; i-- > 0;)
        if (file->ancestors.items[i].set && file->ancestors.items[i].player == player)
            return (Memory){file->ancestors.items[i].set, file->ancestors.items[i].option};
    return (Memory){0};
}

/* Finds the node's information set. Recall is perfect if each set is only ever reached by one
 * earlier choice of its player, which may fail where he knows no more than he is `seeing`. */
static bool find_set(Efg *file, const Walker *walker, Ancestor *node) {
    const Settings *settings = &file->solver->settings;
    const Memory memory = latest_choice(file, node->player);
    const bool forgets =
        walker_has_view(walker, settings) && !file->solver->game.model->perfect_recall;
    const uint32_t set = recall_set(&file->recall, walker, settings, node->stories,
                                    forgets ? 0 : (uint64_t)memory.set << 32 | memory.option);
    VEC_PUSH(file->set_of, set);
    node->set = set + 1;
    if (set == file->sets.count) {
        VEC_PUSH(file->sets, (InformationSet){memory});
        return true;
    }
    const Memory *known = &file->sets.items[set].memory;
    if (known->set == memory.set && known->option == memory.option)
        return true;
    fault_set(&walker->vm->fault, STATUS_ERROR, walker_site(walker)->span,
              "player %s forgets here what he knew or did before, and Gambit refuses such games",
              vm_player_name(walker->vm, walker_player(walker)).text);
    return fault_help(&walker->vm->fault,
                      "list it after `seeing`, or export with method=equilibrium or sees=all");
}

static void find_denominator(const Walker *walker, Int *common) {
    Ratio *odds = odds_at(walker);
    int_set_si(common, odds ? 1 : (Small)walker_options(walker)->count);
    for (size_t i = 0; odds && i < walker_options(walker)->count; i++)
        fmpz_lcm(common, common, &odds[i].den);
    odds_free(odds);
}

static bool exploration_node(void *data, const Visit *at) {
    Efg *file = data;
    const Walker *walker = &at->explorer->walker;
    while (file->ancestors.count > at->depth)
        int_clear(&file->ancestors.items[--file->ancestors.count].odds);
    if (at->depth > 0)
        VEC_LAST(file->ancestors).option = at->option;
    if (walker->event != EVENT_CHOICE)
        return true;
    const bool rolls = walker_site(walker)->is_roll;
    Ancestor node = {walker_player(walker), .odds = 1, .is_deal = walker_site(walker)->is_deal};
    if (rolls)
        find_denominator(walker, &node.odds);
    if (at->depth > 0) {
        const Ancestor *parent = &VEC_LAST(file->ancestors);
        node.stories =
            recall_step(&file->recall, parent->stories, parent->is_deal, at->option, walker);
        int_mul(&node.odds, &node.odds, &parent->odds);
    }
    const bool ok = rolls || find_set(file, walker, &node);
    fmpz_lcm(&file->grain, &file->grain, &node.odds);
    VEC_PUSH(file->ancestors, node);
    if (!rolls && !list_contains(file->met, &node.player)) {
        list_push(&file->met, &node.player);
        VEC_PUSH(file->names, vm_player_name(walker->vm, node.player));
    }
    return ok;
}

static bool score_of(const Visit *at, Small player, const Tuple **score) {
    Machine *vm = at->explorer->walker.vm;
    TupleId id = 0;
    if (game_is_scripted(at->game, &at->explorer->walker, player))
        return fault_set(&vm->fault, STATUS_WRONG, NOWHERE,
                         "player %s follows a script, and has no payoffs to export",
                         vm_player_name(vm, player).text);
    const bool ok = game_judge_freely(at->game, at->explorer, player, &id);
    *score = tuples_get(at->game->tuples, id);
    return ok;
}

static bool measure_node(void *data, const Visit *at) {
    const Efg *file = data;
    for (size_t i = 0; at->explorer->walker.event != EVENT_CHOICE && i < list_count(file->players);
         i++) {
        const Tuple *score = NULL;
        if (!score_of(at, file->players->items[i], &score))
            return false;
        scale_see(&file->scales[i], score, at->game->width);
    }
    return true;
}

/* Equal payoffs share an outcome, as Gambit's time to load a file is quadratic in their number. */
static bool write_end(Efg *file, const Visit *at) {
    Buffer *payoffs = &file->scratch;
    payoffs->count = 0;
    SCOPED(Ratio) payoff = RATIO_ZERO;
    const Tuple *score = NULL;
    bool ok = true;
    for (size_t i = 0;
         i < list_count(file->players) && (ok = score_of(at, file->players->items[i], &score));
         i++) {
        scale_payoff(&file->scales[i], score, &file->grain, &payoff);
        buffer_char(payoffs, ' ');
        ratio_write(payoffs, &payoff);
    }
    const uint32_t outcome = 1 + interner_add(&file->outcomes, payoffs->items, payoffs->count);
    buffer_printf(&file->text, "t \"\" %" PRIu32 " \"outcome %" PRIu32 "\" {%s }\n", outcome,
                  outcome, buffer_string(payoffs));
    return ok;
}

/* Gambit wants the labels of one node to differ, so any that might not are numbered. */
static void write_options(Efg *file, const Walker *walker) {
    const Site *site = walker_site(walker);
    const size_t count = walker_options(walker)->count;
    Ratio *odds = odds_at(walker);
    buffer_text(&file->text, " \"\" {");
    for (size_t i = 0; i < count; i++) {
        file->scratch.count = 0;
        if (site->texts || site->type != TYPE_INT ||
            (site->is_roll && !walker_options(walker)->is_range))
            buffer_printf(&file->scratch, "%zu: ", i + 1);
        phrase_option(walker, i, &file->scratch);
        buffer_char(&file->text, ' ');
        escape_efg(&file->text, buffer_string(&file->scratch));
        if (site->is_roll) {
            const Ratio share = picks_share(&(Picks){count, .odds = odds}, i);
            buffer_char(&file->text, ' ');
            ratio_write(&file->text, &share);
        }
    }
    odds_free(odds);
    buffer_text(&file->text, " } 0\n");
}

static bool write_node(void *data, const Visit *at) {
    Efg *file = data;
    const Walker *walker = &at->explorer->walker;
    if (!stream_spill(file->out, &file->text, &walker->vm->fault))
        return false;
    if (walker->event != EVENT_CHOICE)
        return write_end(file, at);
    if (walker_site(walker)->is_roll) {
        buffer_printf(&file->text, "c \"\" %zu", ++file->rolls);
    } else {
        const size_t player = list_search(file->players, INT(walker_player(walker)));
        InformationSet *set = &file->sets.items[file->set_of.items[file->choices++]];
        set->number = set->number ? set->number : ++file->set_counts[player];
        buffer_printf(&file->text, "p \"\" %zu %zu", player + 1, set->number);
    }
    write_options(file, walker);
    return true;
}

static void write_preamble(Efg *file, const char *title, Buffer *remark) {
    Buffer *text = &file->text;
    bool ranked = false;
    buffer_text(text, "EFG 2 R ");
    escape_efg(text, title);
    buffer_text(text, " {");
    for (size_t i = 0; i < list_count(file->players); i++) {
        Int met = 0;
        list_position(file->met, &file->players->items[i], &met);
        file->scratch.count = 0;
        buffer_printf(&file->scratch, "%s%s",
                      program_has_names(file->solver->vm->program) ? "" : "Player ",
                      file->names.items[met - 1].text);
        if (strspn(buffer_string(&file->scratch), " ") == file->scratch.count)
            buffer_printf(&file->scratch, "Seat %zu", i + 1);
        buffer_char(text, ' ');
        escape_efg(text, buffer_string(&file->scratch));
        ranked |= scale_varying(&file->scales[i]) > 1;
    }
    if (ranked)
        buffer_text(
            remark,
            "ranked wants are folded into one payoff that keeps their order for pure strategies; "
            "once players mix, it is not the same game");
    if (list_count(file->solver->settings.after) > 0)
        buffer_printf(remark, "%sthis is the whole tree, with no move forced",
                      remark->count ? "; " : "");
    buffer_text(text, " }\n");
    escape_efg(text, buffer_string(remark));
    buffer_text(text, "\n\n");
}

bool export_efg(Runner *runner, const char *title, Stream *out, Buffer *remark) {
    Efg file = {&runner->solver, out, .grain = 1};
    bool ok = unfold_prepare(runner, LIMIT_EFG_NODES, "Gambit") &&
              unfold(runner, exploration_node, &file) &&
              (file.met || fault_error(&runner->vm->fault, "nobody has a move in this game"));
    const size_t players = list_count(file.met);
    list_append(&file.players, file.met);
    list_sort(&file.players);
    file.scales = mem_alloc(players, sizeof(Scale));
    file.set_counts = mem_alloc(players, sizeof(size_t));
    ok = ok && unfold(runner, measure_node, &file);
    if (ok)
        write_preamble(&file, title, remark);
    ok = ok && unfold(runner, write_node, &file) &&
         stream_drain(out, &file.text, &runner->vm->fault);

    for (size_t i = 0; i < players; i++)
        scale_free(&file.scales[i]);
    VEC_EACH (Ancestor, ancestor, file.ancestors)
        int_clear(&ancestor->odds);
    mem_free(file.scales);
    mem_free(file.set_counts);
    list_release(&file.players);
    list_release(&file.met);
    VEC_FREE(file.names);
    recall_free(&file.recall);
    VEC_FREE(file.set_of);
    interner_free(&file.outcomes);
    int_clear(&file.grain);
    VEC_FREE(file.sets);
    VEC_FREE(file.ancestors);
    VEC_FREE(file.text);
    VEC_FREE(file.scratch);
    return ok;
}
