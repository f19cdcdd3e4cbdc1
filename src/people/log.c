/* The log of cuts. */
#include "people/log.h"

void log_reset(Log *log) {
    VEC_EACH (Record, record, log->records) {
        Cut *cut = &record->cut;
        Int *const owned[] = {&cut->alive,          &cut->start, &cut->count,
                              &cut->pattern.period, &cut->round, &record->end};
        for (size_t i = 0; i < COUNT_OF(owned); i++)
            int_clear(owned[i]);
    }
    log->records.count = 0;
    log->work = 0;
    log->wanted = log->has_gap = log->finished = false;
    /* A lone pattern stays, so that the next row can be known to use the same. */
    if (log->patterns.count <= 1)
        return;
    for (; log->patterns.count > 0; log->patterns.count--)
        mem_free((void *)VEC_LAST(log->patterns).offsets);
    undoing_clear(&log->last_undoing);
}

void log_free(Log *log) {
    log_reset(log);
    if (log->patterns.count)
        mem_free((void *)log->patterns.items[0].offsets);
    VEC_FREE(log->patterns);
    VEC_FREE(log->records);
    list_release(&log->kept);
    undoing_clear(&log->last_undoing);
}

static bool same_pattern(const Pattern *a, const Pattern *b) {
    bool same = a->period == b->period && a->size == b->size;
    for (size_t i = 0; same && i < a->size; i++)
        same = a->offsets[i] == b->offsets[i];
    return same;
}

Pattern log_keep_pattern(Log *log, const Pattern *pattern) {
    if (log->patterns.count == 0 || !same_pattern(&VEC_LAST(log->patterns), pattern)) {
        const Small *offsets = mem_duplicate(pattern->offsets, pattern->size * sizeof *offsets);
        VEC_PUSH(log->patterns, (Pattern){pattern->period, offsets, pattern->size});
    }
    return VEC_LAST(log->patterns);
}

void log_cut(Log *log, const Cut *cut) {
    const Pattern pattern = {int_copy(&cut->pattern.period), cut->pattern.offsets,
                             cut->pattern.size};
    const Cut copy = {int_copy(&cut->alive), int_copy(&cut->start),
                      int_copy(&cut->count), pattern,
                      int_copy(&cut->round), cut->down,
                      cut->rounds_rise};
    VEC_PUSH(log->records, (Record){copy, false, 0});
}

static Cycle cycle_of(Log *log, const Record *record) {
    return (Cycle){&record->cut, &record->end, &log->last_undoing, log->context, log->fault};
}

bool log_cycle(Log *log, const Cut *cut, Int *end) {
    log_cut(log, cut);
    Record *record = &VEC_LAST(log->records);
    record->is_cycle = true;
    const Cycle cycle = cycle_of(log, record);
    const bool ok = cycle_end(&cycle, end);
    int_set(&record->end, end);
    return ok;
}

bool log_undo_part(Log *log, size_t first, size_t end, Int *position) {
    for (size_t i = end; i-- > first;) {
        const Record *record = &log->records.items[i];
        const Cycle cycle = cycle_of(log, record);
        if (!record->is_cycle)
            cut_undo(&record->cut, position);
        else if (!cycle_undo(&cycle, position))
            return false;
    }
    return true;
}

/* If he goes, `index` gets how many of the record go before him. */
static bool apply_record(Log *log, const Record *record, Int *position, Int *index, bool *stays) {
    const Cycle cycle = cycle_of(log, record);
    if (record->is_cycle)
        return cycle_apply(&cycle, position, index, stays);
    *stays = cut_apply(&record->cut, position, index);
    return true;
}

bool log_apply_part(Log *log, size_t first, size_t end, Int *position, bool *stays) {
    SCOPED(Int) index = 0;
    bool ok = true;
    for (size_t i = first; ok && *stays && i < end; i++)
        ok = apply_record(log, &log->records.items[i], position, &index, stays);
    return ok;
}

bool log_undo(Log *log, Int *position) {
    if (log->finished)
        int_set(position, &log->kept->items[*position]);
    return log->finished || log_undo_part(log, 0, log->records.count, position);
}

bool log_leaver_of(Log *log, size_t at, const Int *alive, Int *position) {
    const Record *record = &log->records.items[at];
    const Cycle cycle = cycle_of(log, record);
    SCOPED(Int) index = int_copy(alive);
    int_mirror(&index, &record->cut.alive);
    bool ok = true;
    if (record->is_cycle)
        ok = cycle_position(&cycle, &index, position);
    else
        cut_position(&record->cut, &index, position);
    return ok;
}

bool log_leaver(Log *log, const Int *alive, Int *seat) {
    if (log->finished) {
        list_last(log->kept, seat);
        return true;
    }
    size_t at = log->records.count - 1;
    while (!int_less(alive, &log->records.items[at].cut.alive))
        at--;
    return log_leaver_of(log, at, alive, seat) && log_undo_part(log, 0, at, seat);
}

/* Fills in the fate of the one who went after `index` others of this record. */
static void meet_fate(const Log *log, const Cut *cut, const Int *index, Fate *fate) {
    int_div(&fate->round, cut->rounds_rise ? index : INT(0), INT((Small)cut->pattern.size));
    int_add(&fate->round, &fate->round, &cut->round);
    int_sub(&fate->index, &log->records.items[0].cut.alive, &cut->alive);
    int_add(&fate->index, &fate->index, index);
}

bool log_fate(Log *log, const Int *seat, Fate *fate) {
    *fate = (Fate){true, int_copy(seat), 0};
    if (log->finished) {
        fate->stays = false;
        for (size_t i = 0; i + 1 < log->kept->count; i++)
            fate->stays |= int_equal(&log->kept->items[i], seat);
        return true;
    }
    SCOPED(Int) index = 0;
    bool ok = true;
    for (size_t i = 0; ok && fate->stays && i < log->records.count; i++) {
        const Record *record = &log->records.items[i];
        ok = apply_record(log, record, &fate->index, &index, &fate->stays);
        if (!fate->stays)
            meet_fate(log, &record->cut, &index, fate);
    }
    return ok;
}

void fate_clear(Fate *fate) {
    int_clear(&fate->index);
    int_clear(&fate->round);
}

double log_cost(const Log *log) {
    double cost = 1;
    VEC_EACH (const Record, record, log->records)
        cost += record->is_cycle ? cycle_cost(&record->cut) : 1;
    return cost;
}
