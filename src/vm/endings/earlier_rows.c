/* Finishing the last loop from an earlier row's result.
 *
 * A run notes the head of each pass. When it comes to one whose ending is known, or ends by itself,
 * the survivors and the last to go are traced back through the log, and each head that they pass
 * learns its ending. */
#include "vm/execute.h"

enum { ENDINGS = 1 << 12, MOST_PENDING = 1 << 18 };
/* A row of a sweep leaps only once so many passes have found nothing. */
enum { PASSES_BEFORE_LEAP = 16 };
/* The next rows will look for a run's first heads, so for some runs no later head takes their
 * place. */
enum { FIRST_HEADS = 64, RUNS_GUARDED = 32 };

enum { MOST_GROWTH = 5 };

static Ending *ending_for(const RowCache *row_cache, Small alive, Small key) {
    const uint64_t mask = ((uint64_t)ENDINGS << row_cache->growth) - 1;
    return &row_cache->endings[(uint64_t)(alive + key * 1031) & mask];
}

static size_t first_heads(const RowCache *row_cache) {
    return row_cache->growth ? (size_t)ENDINGS / 4 << row_cache->growth : FIRST_HEADS;
}

/* A sweep that goes down uses up the first heads of a long run, and then has to make another. */
static void grow_if_descending(RowCache *row_cache) {
    const Small began = row_cache->pending.count ? row_cache->pending.items[0].alive : 0;
    if (began < row_cache->began && row_cache->pending.count > 2 * first_heads(row_cache) &&
        row_cache->growth < MOST_GROWTH && !row_cache->found) {
        mem_free(row_cache->endings);
        row_cache->endings = mem_alloc((size_t)ENDINGS << ++row_cache->growth, sizeof(Ending));
    }
    row_cache->began = began;
}

static void check_inputs(RowCache *row_cache, const List *inputs) {
    if (row_cache->era > 0 && list_equal(row_cache->inputs, inputs))
        return;
    row_cache->era++;
    list_clear(&row_cache->inputs);
    list_append(&row_cache->inputs, inputs);
}

static void look_up(Machine *vm, Bearing bearing) {
    RowCache *row_cache = &vm->row_cache;
    People *people = &vm->state.people;
    if (!row_cache->endings)
        row_cache->endings = mem_alloc(ENDINGS, sizeof(Ending));
    people_log(people)->wanted = true;
    const PassHead head = {
        *people_alive(people),
        (bearing == BEARING_ABSOLUTE ? 4 * people_pointer(people)->position : 0) +
            (bearing != BEARING_NONE && people_pointer(people)->down ? 2 : 0) +
            people_are_reversed(people),
        bearing == BEARING_RELATIVE ? people_pointer(people)->position : 0,
        *people_round(people),
        people_log(people)->records.count,
    };
    VEC_PUSH(row_cache->pending, head);
    const Ending *ending = ending_for(row_cache, head.alive, head.key);
    if (ending->era == row_cache->era && ending->alive == head.alive && ending->key == head.key)
        row_cache->found = ending;
}

bool row_cache_try(Machine *vm, const Instruction *op) {
    RowCache *row_cache = &vm->row_cache;
    const People *people = &vm->state.people;
    row_cache->found = NULL;
    if (row_cache->unwanted || !people_are_logged(people) || row_cache->leapt.to)
        return false;
    const bool remembers =
        *people_seated(people) <= COEFF_MAX / 8 && *people_round(people) <= COEFF_MAX / 8;
    if (row_cache->passes == 0)
        check_inputs(row_cache, vm->state.lists[op->a]);
    if (remembers && row_cache->pending.count < MOST_PENDING)
        look_up(vm, op->variant);
    if (!row_cache->found && row_cache->passes++ == (remembers ? PASSES_BEFORE_LEAP : 0))
        leaping_try(vm, NULL);
    return row_cache->found != NULL;
}

void row_cache_leap(Machine *vm, const Instruction *op) {
    RowCache *row_cache = &vm->row_cache;
    row_cache->found = NULL;
    if (row_cache->unwanted || !people_are_logged(&vm->state.people))
        return;
    check_inputs(row_cache, vm->state.lists[op->a]);
    leaping_try(vm, op->opcode == OP_LEAP_TIMES ? &vm->state.ints[op->b] : NULL);
}

static void sort_positions(Int *positions, size_t count) {
    for (size_t i = 1; i < count; i++)
        for (size_t at = i; at > 0 && int_less(&positions[at], &positions[at - 1]); at--)
            fmpz_swap(&positions[at - 1], &positions[at]);
}

/* Ends the run as an earlier one did. */
static void recall(Machine *vm, List **kept) {
    const Ending *ending = vm->row_cache.found;
    People *people = &vm->state.people;
    const Small origin = VEC_LAST(vm->row_cache.pending).origin;
    context_use(vm->context, USED_EARLIER_ROWS);
    for (size_t i = 0; i <= ending->count; i++) {
        const Small position = ending->positions[i] + origin;
        list_push(kept, INT(position < *people_alive(people) ? position
                                                             : position - *people_alive(people)));
    }
    people_skip_passes(people, (Small)ending->count, &ending->rounds, ending->reversed);
}

/* Lists the survivors and the last to go, at their positions before the last record. */
static bool take_stock(People *people, List **kept) {
    Log *log = people_log(people);
    const size_t last = log->records.count - 1;
    bool ok = true;
    for (Small i = 0; ok && i <= *people_alive(people); i++) {
        list_push(kept, &i);
        Int *position = &(*kept)->items[i];
        ok = i < *people_alive(people) ? log_undo_part(log, last, last + 1, position)
                                       : log_leaver_of(log, last, people_alive(people), position);
    }
    return ok;
}

static bool trace_back(Log *log, size_t first, size_t *end) {
    bool ok = true;
    for (size_t i = 0; ok && first < *end && i < log->kept->count; i++)
        ok = log_undo_part(log, first, *end, &log->kept->items[i]);
    *end = first;
    return ok;
}

static void remember(Machine *vm, const PassHead *head) {
    const RowCache *row_cache = &vm->row_cache;
    People *people = &vm->state.people;
    const List *kept = people_log(people)->kept;
    const bool is_early = head < row_cache->pending.items + first_heads(row_cache);
    Ending *ending = ending_for(row_cache, head->alive, head->key);
    if (!is_early && ending->run && ending->run + RUNS_GUARDED > row_cache->runs)
        return;
    *ending = (Ending){head->alive,
                       head->key,
                       row_cache->era,
                       *people_round(people) - head->round,
                       is_early ? row_cache->runs : 0,
                       people_are_reversed(people),
                       (uint32_t)*people_alive(people)};
    for (size_t i = 0; i < kept->count; i++)
        ending->positions[i] =
            kept->items[i] - head->origin + (kept->items[i] < head->origin ? head->alive : 0);
}

/* A long run trades its log for a bitset. Its first heads learn their endings by following the
 * survivors forward through the records that it had by then. */
static bool remember_from_seats(Machine *vm) {
    const RowCache *row_cache = &vm->row_cache;
    People *people = &vm->state.people;
    Log *log = people_log(people);
    list_clear(&log->kept);
    for (Small i = 0; i <= *people_alive(people); i++)
        list_push(&log->kept,
                  INT((Small)(i < *people_alive(people) ? people_number_at(people, i)
                                                        : people_history(people)->last)));
    bool stays = true;
    for (size_t at = 0, done = 0; at < first_heads(row_cache) && at < row_cache->pending.count;
         at++) {
        const PassHead *head = &row_cache->pending.items[at];
        for (size_t i = 0; stays && i < log->kept->count; i++)
            if (!log_apply_part(log, done, head->records, &log->kept->items[i], &stays))
                return false;
        if (stays)
            remember(vm, head);
        done = head->records;
    }
    return true;
}

bool row_cache_store(Machine *vm) {
    RowCache *row_cache = &vm->row_cache;
    People *people = &vm->state.people;
    Log *log = people_log(people);
    const Leapt *leapt = &row_cache->leapt;
    size_t records = log->records.count;
    if (!row_cache->found && !leapt->to &&
        (row_cache->pending.count == 0 || *people_alive(people) > ENDING_MOST_SURVIVORS ||
         *people_alive(people) == row_cache->pending.items[0].alive))
        return true;
    row_cache->runs++;
    grow_if_descending(row_cache);
    if (!people_are_logged(people))
        return remember_from_seats(vm);
    list_clear(&log->kept);
    bool ok = true;
    if (row_cache->found) {
        recall(vm, &log->kept);
    } else {
        ok = take_stock(people, &log->kept);
        records--;
    }
    ok = ok && (!leapt->to || trace_back(log, leapt->records, &records));
    for (size_t i = 0; ok && leapt->to && i < log->kept->count; i++)
        ok = leaping_undo(vm, &log->kept->items[i]);
    /* A head after the last removal has nobody to be the last to go, and learns nothing. */
    for (size_t at = *people_alive(people) <= ENDING_MOST_SURVIVORS ? row_cache->pending.count : 0;
         ok && at-- > 0;) {
        const PassHead *head = &row_cache->pending.items[at];
        if (head->records <= records && (ok = trace_back(log, head->records, &records)))
            remember(vm, head);
    }
    log->finished = ok = ok && trace_back(log, 0, &records);
    sort_positions(log->kept->items, log->kept->count - 1);
    return ok;
}

void row_cache_free(RowCache *row_cache) {
    mem_free(row_cache->endings);
    list_release(&row_cache->inputs);
    VEC_FREE(row_cache->pending);
    int_clear(&row_cache->leapt.from);
    int_clear(&row_cache->leapt.pointer.position);
}
