/* Words for the parts of a play. */
#include "show/report/phrases.h"

#include <ctype.h>

#include "language/recipe.h"
#include "language/values.h"
#include "value/rough.h"

enum { MOST_PARTS = 12 };

void phrase_option(const Walker *walker, size_t index, Buffer *out) {
    const Site *site = walker_site(walker);
    SCOPED(Int) move = 0;
    list_get(walker_options(walker), index, &move);
    if (site->is_deal)
        word_write_visibly(walker->vm->program->library, &move, out);
    else if (site->type != TYPE_INT)
        value_write(site->type, &move, out);
    else
        buffer_visible_text(out, site->texts ? site->texts[move - 1] : int_brief(&move).text);
}

void phrase_move(const Walker *walker, size_t index, Buffer *out) {
    if (walker_site(walker)->is_deal) {
        buffer_text(out, "the strategy of ");
        phrase_player(walker->vm, walker->vm->state.ints[walker_site(walker)->player], out);
        buffer_text(out, " = ");
    } else if (walker_site(walker)->target) {
        buffer_visible_text(out, walker_site(walker)->target);
        buffer_text(out, " = ");
    }
    phrase_option(walker, index, out);
}

void phrase_moves(const Walker *walker, const List *moves, Buffer *out) {
    if (!walker_site(walker)->texts) {
        values_write_runs(walker_site(walker)->type, moves, ", ", MOST_PARTS, out);
        return;
    }
    for (size_t i = 0; i < list_count(moves); i++) {
        buffer_text(out, i ? ", " : "");
        phrase_option(walker, list_search(walker_options(walker), &moves->items[i]), out);
    }
}

/* A fraction that is too long to read is given to six digits. A question has it whole. */
static void phrase_number(const Ratio *x, bool rough, Buffer *out) {
    enum { READABLE_BITS = 40 };
    const bool is_long = fmpz_bits(&x->den) > READABLE_BITS;
    buffer_text(out, is_long && !rough ? "about " : "");
    (rough || is_long ? rough_write : ratio_write)(out, x);
}

void phrase_picks(const Walker *walker, const Picks *picks, bool rough, Buffer *out) {
    for (size_t i = 0; i < picks->count; i++) {
        const Ratio share = picks_share(picks, i);
        buffer_text(out, i ? ", " : "");
        phrase_option(walker, picks_at(picks, i), out);
        if (picks->count == 1)
            break;
        buffer_text(out, " (");
        phrase_number(&share, rough, out);
        buffer_char(out, ')');
    }
}

void phrase_view(const Walker *walker, const Settings *settings, Buffer *out) {
    if (!walker_has_view(walker, settings)) {
        buffer_text(out, walker_site(walker)->secret != NO_REGISTER ? "all that came before"
                         : walker_is_in_the_dark(walker, settings)  ? "every move"
                                                                    : "everything");
        return;
    }
    buffer_text(out, walker_site(walker)->seen_count ? "" : "nothing");
    const Site *site = walker_site(walker);
    const Int *next = site->seen_count ? walker->vm->state.lists[site->view]->items : NULL;
    for (const Seen *seen = site->seen; seen < site->seen + site->seen_count; seen++) {
        buffer_printf(out, "%s%s", seen > site->seen ? ", " : "", seen->name);
        if (seen->kind == SEEN_ENTRY)
            buffer_printf(
                out, "[%s]",
                value_brief(label_type(seen->by_label && program_has_names(walker->vm->program)),
                            next++)
                    .text);
        const Small count = seen->kind == SEEN_LIST ? *next++ : 1;
        buffer_text(out, seen->kind == SEEN_LIST ? " = [" : " = ");
        for (Small i = 0; i < count; i++)
            buffer_printf(out, "%s%s", i ? " " : "", value_brief(seen->type, next++).text);
        buffer_text(out, seen->kind == SEEN_LIST ? "]" : "");
    }
}

void phrase_value(const Machine *vm, Value value, Buffer *out) {
    if (!type_is_list(value.type)) {
        buffer_text(out, value_brief(type_of_entry(value.type), &vm->state.ints[value.at]).text);
        return;
    }
    buffer_char(out, '[');
    values_write_runs(type_of_entry(value.type), vm->state.lists[value.at],
                      type_has_text(value.type) ? ", " : " ", MOST_PARTS, out);
    buffer_char(out, ']');
}

void phrase_variables(const Machine *vm, const Symbol *scope, Buffer *out) {
    FREED VEC(const Symbol *) symbols = {0};
    for (const Symbol *symbol = scope; symbol; symbol = symbol->outer)
        if (symbol_belongs_to_run(symbol) && symbols.count < MOST_PARTS * (size_t)MOST_PARTS)
            VEC_PUSH(symbols, symbol);
    for (size_t i = symbols.count; i-- > 0;) {
        buffer_printf(out, "%s%s = ", i + 1 < symbols.count ? ", " : "", symbols.items[i]->name);
        phrase_value(vm, symbols.items[i]->value, out);
    }
}

void phrase_strategy(const Walker *walker, const Settings *settings, Buffer *out) {
    word_write_visibly(walker->vm->program->library,
                       &walker_role(walker, settings, walker_player(walker))->word, out);
}

void phrase_player(const Machine *vm, Small player, Buffer *out) {
    buffer_printf(out, "%s%s", program_has_names(vm->program) ? "" : "player ",
                  vm_player_name(vm, player).text);
}

void phrase_player_first(const Machine *vm, Small player, Buffer *out) {
    const size_t start = out->count;
    phrase_player(vm, player, out);
    if (!program_has_names(vm->program))
        capitalise(out, start);
}

void phrase_list(const List *list, Type type, const char *conjunction, Buffer *out) {
    enum { MOST_SPELLED = 6 };
    const size_t count = list_count(list);
    if (count > MOST_SPELLED) {
        values_write_runs(type, list, ", ", MOST_PARTS, out);
        return;
    }
    SCOPED(Int) entry = 0;
    for (size_t i = 0; i < count; i++) {
        list_get(list, i, &entry);
        if (i > 0)
            buffer_printf(out, i + 1 < count ? ", " : " %s ", conjunction);
        buffer_text(out,
                    (type == TYPE_TEXT ? text_bare_brief(&entry) : value_brief(type, &entry)).text);
    }
}

void phrase_survivors(const List *survivors, bool are_texts, Buffer *out) {
    const size_t count = list_count(survivors);
    buffer_text(out, count == 0 ? "nobody" : are_texts ? "" : count == 1 ? "player " : "players ");
    phrase_list(survivors, label_type(are_texts), "and", out);
    buffer_text(out, count > 1 ? " live" : " lives");
}

bool phrase_columns(Runner *runner, Buffer *out) {
    Machine *vm = runner->vm;
    VEC_EACH (const Column, column, vm->program->question.columns) {
        if (column->added)
            continue;
        if (!list_allowed(row_count(&runner->row, column->value), vm->context, &vm->fault))
            return false;
        buffer_visible_text(out, column->name);
        buffer_text(out, ": ");
        row_write(&runner->row, column->value, ' ', out);
        buffer_char(out, '\n');
    }
    return true;
}

void phrase_score(const Ratio *terms, size_t count, size_t width, bool rough, Buffer *out) {
    for (size_t i = 0; i < width || i == 0; i++) {
        buffer_text(out, i ? ", " : "");
        phrase_number(i < count ? &terms[i] : &RATIO_ZERO, rough, out);
    }
}

void capitalise(Buffer *out, size_t start) {
    if (start < out->count)
        out->items[start] = (char)toupper((uint8_t)out->items[start]);
}
