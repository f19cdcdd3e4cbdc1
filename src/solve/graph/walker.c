/* Stepping through a play. */
#include "solve/graph/walker.h"

#include <inttypes.h>

#include "base/random.h"
#include "language/values.h"

static void forget_moves(Walker *walker, size_t kept) {
    for (; walker->moves.count > kept; walker->moves.count--)
        list_release(&VEC_LAST(walker->moves).options);
}

bool walker_start(Walker *walker) {
    forget_moves(walker, 0);
    walker->made = 0;
    walker->at = walker->guide ? walker->guide->edges.items[0] : EDGE_NOWHERE;
    walker->event = vm_enter(walker->vm, walker->vm->program->rule.entry);
    return walker->event != EVENT_FAULT;
}

bool walker_start_call(Walker *walker, const FunctionCode *function) {
    people_keep(&walker->vm->state.people, function->storage.keeping);
    walker->event = vm_enter(walker->vm, function->entry);
    return walker->event != EVENT_FAULT;
}

bool walker_take(Walker *walker, size_t index) {
    assert(walker->event == EVENT_CHOICE && index < list_count(walker_options(walker)));
    if (!walker_site(walker)->is_roll) {
        walker->made++;
        if (walker->remembers) {
            VEC_PUSH(walker->moves,
                     (Move){walker_player(walker), index, NULL, walker_site(walker), walker->at});
            list_assign(&VEC_LAST(walker->moves).options, walker_options(walker));
        }
    }
    const Paths *guide = walker->guide;
    walker->event = vm_choose(walker->vm, index);
    if (!guide || walker->event == EVENT_FAULT)
        return walker->event != EVENT_FAULT;
    const size_t edge = guide->nodes.items[walker->at].first_edge + index;
    walker->at = guide->edges.items[edge];
    return walker->at != EDGE_UNGROWN || guide->grow(guide->data, walker, edge);
}

bool walker_may_go_on(const Walker *walker, uint64_t steps) {
    Machine *vm = walker->vm;
    return steps < vm->context->limits.states
               ? context_go_on(vm->context, &vm->fault)
               : fault_limit(&vm->fault, control_name(vm->context, CONTROL_MAX_STATES),
                             "a sampled play has not ended in %" PRIu64 " steps", steps);
}

size_t walker_draw(const Walker *walker, uint64_t *random) {
    const size_t count = list_count(walker_options(walker));
    const Register at = walker_site(walker)->weights;
    if (count <= 1)
        return 0;
    if (at == NO_REGISTER)
        return random_below(random, count);
    const Int *weights = walker->vm->state.lists[at]->items;
    SCOPED(Int) total = 0;
    for (size_t i = 0; i < count; i++)
        int_add(&total, &total, &weights[i]);
    double left = random_share(random);
    size_t index = 0;
    for (; index + 1 < count; index++) {
        const Ratio share = {weights[index], total};
        if ((left -= int_is_small(total) ? (double)share.num / (double)total : fmpq_get_d(&share)) <
            0)
            break;
    }
    return index;
}

void walker_free(Walker *walker) {
    forget_moves(walker, 0);
    VEC_FREE(walker->moves);
}

void move_as_shown(const Program *program, const Site *site, Int *move) {
    value_promote(site->type, program->rule.moves, move);
}

size_t walker_find_option(const Walker *walker, const Int *value) {
    return values_search(walker_site(walker)->type, walker_options(walker), value);
}

void walker_list_moves(const Walker *walker, List **moves) {
    SCOPED(Int) value = 0;
    list_clear(moves);
    VEC_EACH (const Move, move, walker->moves) {
        list_get(move->options, move->index, &value);
        move_as_shown(walker->vm->program, move->site, &value);
        list_push(moves, &value);
    }
}

List *walker_moves_at(const Walker *walker, const Tuple *indexes) {
    List *moves = NULL;
    SCOPED(Int) move = 0;
    for (size_t i = 0; i < indexes->count; i++) {
        list_get(walker_options(walker), (size_t)indexes->terms[i].num, &move);
        list_push(&moves, &move);
    }
    return moves;
}

size_t walker_forced(const Walker *walker, const Settings *settings) {
    if (walker->made >= list_count(settings->after) || walker_site(walker)->is_roll)
        return NOT_FORCED;
    SCOPED(Int) move = 0;
    list_get(settings->after, walker->made, &move);
    const Program *program = walker->vm->program;
    const Site *site = walker_site(walker);
    if (site->type == program->rule.moves)
        return walker_find_option(walker, &move);
    if (site->type == TYPE_INT && program->rule.moves == TYPE_TEXT)
        return text_to_number(&move, &move) ? walker_find_option(walker, &move) : NOT_LEGAL;
    SCOPED(Int) option = 0;
    for (size_t i = 0; i < list_count(walker_options(walker)); i++) {
        list_get(walker_options(walker), i, &option);
        move_as_shown(program, site, &option);
        if (int_equal(&option, &move))
            return i;
    }
    return NOT_LEGAL;
}

bool walker_refuse_forced(const Walker *walker, const Settings *settings) {
    enum { MOST_SHOWN = 12 };
    Fault *fault = &walker->vm->fault;
    if (walker->event != EVENT_CHOICE)
        return fault_set(fault, STATUS_ERROR, settings->after_span,
                         "`after` has %zu moves, and the play ends after %zu",
                         list_count(settings->after), walker->made);
    SCOPED(Int) move = 0;
    list_get(settings->after, walker->made, &move);
    fault_set(fault, STATUS_ERROR, settings->after_span,
              "move %zu of `after` is %s, which is not legal", walker->made + 1,
              value_brief(walker->vm->program->rule.moves, &move).text);
    SCOPED(Buffer) options = {0};
    values_write_runs(walker_site(walker)->type, walker_options(walker), ", ", MOST_SHOWN,
                      &options);
    fault_help(fault, "the options there are %s", buffer_string(&options));
    return false;
}

void bookmark_init(Bookmark *bookmark, Machine *vm) {
    state_init(&bookmark->state, vm->program, vm->context, &vm->fault);
}

void walker_mark(Walker *walker, Bookmark *bookmark) {
    state_copy(&bookmark->state, &walker->vm->state, walker->vm->program);
    bookmark->at = walker->at;
    bookmark->made = walker->made;
}

void walker_return(Walker *walker, Bookmark *bookmark) {
    state_copy(&walker->vm->state, &bookmark->state, walker->vm->program);
    walker->event = EVENT_CHOICE;
    walker->at = bookmark->at;
    walker->made = bookmark->made;
    forget_moves(walker, walker->made);
}

void walker_pack(Walker *walker, Buffer *out) {
    buffer_pack(out, walker->made);
    buffer_pack(out, walker->guide ? walker->at : 0);
    state_pack(&walker->vm->state, walker->vm->program, out);
}

void walker_unpack(Walker *walker, const char *packed) {
    forget_moves(walker, 0);
    walker->event = EVENT_CHOICE;
    walker->made = (size_t)buffer_unpack(&packed);
    walker->at = (Edge)buffer_unpack(&packed);
    state_unpack(&walker->vm->state, walker->vm->program, &packed);
}
