/* Finishing a loop from an earlier row's result.
 *
 * A run notes the head of each pass. When it comes to one whose ending is known, or ends by itself,
 * the survivors are traced back through the log, and each head that they pass learns its ending. */
#include "vm/execute.h"

enum { ENDINGS = 1 << 12, MOST_PENDING = 1 << 18 };

static Ending *ending_for(const Recall *recall, int64_t alive, int64_t key) {
    return &recall->endings[(uint64_t)(alive + key * 1031) % ENDINGS];
}

static void check_params(Recall *recall, const List *params) {
    if (recall->endings && list_equal(recall->params, params))
        return;
    if (!recall->endings)
        recall->endings = mem_alloc(ENDINGS, sizeof(Ending));
    recall->era++;
    list_clear(&recall->params);
    list_append(&recall->params, params);
}

bool recall_try(Machine *vm, const Instruction *op) {
    Recall *recall = &vm->recall;
    People *people = &vm->state.people;
    recall->found = NULL;
    if (recall->unwanted || !people->logged || people->size > COEFF_MAX / 8 ||
        recall->pending.count == MOST_PENDING)
        return false;
    if (recall->pending.count == 0)
        check_params(recall, vm->state.lists[op->a]);
    people->log.wanted = true;
    const PassHead head = {
        people->alive,
        (op->variant == BEARING_ABSOLUTE ? 4 * people->pointer : 0) +
            (op->variant != BEARING_NONE && people->down ? 2 : 0) + people->reversed,
        op->variant == BEARING_RELATIVE ? people->pointer : 0,
        people->log.records.count,
    };
    VEC_PUSH(recall->pending, head);
    const Ending *ending = ending_for(recall, head.alive, head.key);
    if (ending->era == recall->era && ending->alive == head.alive && ending->key == head.key)
        recall->found = ending;
    return recall->found != NULL;
}

static void sort_positions(Int *positions, size_t count) {
    for (size_t i = 1; i < count; i++)
        for (size_t at = i; at > 0 && positions[at - 1] > positions[at]; at--)
            fmpz_swap(&positions[at - 1], &positions[at]);
}

/* The ending of this run, with the survivors at their present positions. */
static Ending present_ending(const Machine *vm) {
    const Recall *recall = &vm->recall;
    const People *people = &vm->state.people;
    if (!recall->found)
        return (Ending){.era = recall->era,
                        .reversed = people->reversed,
                        (uint32_t)people->alive,
                        {0, 1, 2, 3}};
    context_use(vm->context, USED_EARLIER_ROWS);
    Ending ending = *recall->found;
    const int64_t origin = VEC_LAST(recall->pending).origin;
    for (size_t i = 0; i < ending.count; i++)
        ending.survivors[i] +=
            origin - (ending.survivors[i] + origin < people->alive ? 0 : people->alive);
    sort_positions(ending.survivors, ending.count);
    return ending;
}

static bool trace_back(Log *log, Ending *ending, size_t first, size_t end) {
    bool ok = true;
    for (size_t i = 0; ok && first < end && i < ending->count; i++)
        ok = log_undo_part(log, first, end, &ending->survivors[i]);
    return ok;
}

bool recall_store(Machine *vm) {
    Recall *recall = &vm->recall;
    People *people = &vm->state.people;
    Log *log = &people->log;
    if (recall->pending.count == 0 || !people->logged ||
        (!recall->found && people->alive > LOG_MOST_KEPT))
        return true;
    Ending ending = present_ending(vm);
    size_t records = log->records.count;
    for (size_t at = recall->pending.count; at-- > 0; records = recall->pending.items[at].records) {
        const PassHead *head = &recall->pending.items[at];
        if (!trace_back(log, &ending, head->records, records))
            return false;
        Ending *stored = ending_for(recall, head->alive, head->key);
        *stored = ending;
        stored->alive = head->alive;
        stored->key = head->key;
        for (size_t i = 0; head->origin && i < ending.count; i++)
            stored->survivors[i] +=
                (ending.survivors[i] < head->origin ? head->alive : 0) - head->origin;
    }
    if (!trace_back(log, &ending, 0, records))
        return false;
    log->finished = true;
    log->kept_count = ending.count;
    memcpy(log->kept, ending.survivors, sizeof log->kept);
    people->alive = ending.count;
    people->reversed = ending.reversed;
    return true;
}

void recall_free(Recall *recall) {
    mem_free(recall->endings);
    list_release(&recall->params);
    VEC_FREE(recall->pending);
}
