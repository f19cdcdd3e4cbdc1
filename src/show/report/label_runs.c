/* Finding and writing runs of labels. */
#include "show/report/label_runs.h"

#include "value/text.h"

typedef bool Lookup(People *people, const Int *index, Int *label);

typedef struct {
    People *people;
    Lookup *lookup;
    Int index, label; /* of the run's first */
    Int last_index;   /* of them all */
    bool ok;
} Scan;

/* Whether the one who comes `offset` after the run's first has a label as far from his. */
static bool keeps_pace(Scan *scan, const Int *offset, Int *label) {
    SCOPED(Int) index = 0, distance = 0;
    int_add(&index, &scan->index, offset);
    const bool exists = scan->ok && !int_less(&scan->last_index, &index) &&
                        (scan->ok = scan->lookup(scan->people, &index, label));
    int_sub(&distance, label, &scan->label);
    return exists && fmpz_cmpabs(&distance, offset) == 0;
}

/* Labels that were seated as a range only rise or only fall, so the stride can double and then
 * halve. Any others are walked one by one. */
static void find_run(Scan *scan, Int *length, Int *last) {
    const bool gallops = people_began_as_range(scan->people) && !people_are_moving(scan->people);
    Int stride = !people_have_names(scan->people), trial = 0, label = 0;
    int_set_si(length, 0);
    int_set(last, &scan->label);
    for (bool growing = gallops; stride != 0;) {
        int_add(&trial, length, &stride);
        if (keeps_pace(scan, &trial, &label) &&
            (*length == 0 || int_less(last, &label) == int_less(&scan->label, last))) {
            int_set(length, &trial);
            int_set(last, &label);
        } else {
            growing = false;
            stride = gallops ? stride : 0;
        }
        if (growing)
            int_add(&stride, &stride, &stride);
        else if (gallops)
            int_div(&stride, &stride, INT(2));
    }
    int_add(length, length, INT(1));
    int_clear(&trial);
    int_clear(&label);
}

/* The count is set, and the people are those after the first `before`. */
static bool gather(LabelRuns *runs, People *people, Lookup *lookup, const Int *before,
                   size_t most) {
    Scan scan = {people, lookup, .ok = true};
    Int length = 0, last = 0;
    int_add(&scan.index, before, INT(1));
    int_add(&scan.last_index, before, &runs->count);
    list_clear(&runs->ends);
    runs->are_texts = people_have_names(people);
    while ((runs->cut = !int_less(&scan.last_index, &scan.index)) &&
           list_count(runs->ends) < 2 * most && scan.ok &&
           (scan.ok = lookup(people, &scan.index, &scan.label))) {
        find_run(&scan, &length, &last);
        list_push(&runs->ends, &scan.label);
        list_push(&runs->ends, &last);
        int_add(&scan.index, &scan.index, &length);
    }
    const bool ok = scan.ok && (!runs->cut || lookup(people, &scan.last_index, &runs->last));
    Int *const owned[] = {&scan.index, &scan.label, &scan.last_index, &length, &last};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        int_clear(owned[i]);
    return ok;
}

bool label_runs_of_survivors(LabelRuns *runs, People *people, size_t most) {
    int_set(&runs->count, people_alive(people));
    return gather(runs, people, people_label_at, INT(0), most);
}

bool label_runs_of_leavers(LabelRuns *runs, People *people, const Int *before, size_t most) {
    people_removed(people, &runs->count);
    int_sub(&runs->count, &runs->count, before);
    return gather(runs, people, people_order_at, before, most);
}

void label_runs_write(const LabelRuns *runs, Buffer *out) {
    void (*const write)(Buffer *, const Int *) = runs->are_texts ? text_write_visible : int_write;
    SCOPED(Int) gap = 0;
    for (size_t i = 0; i < list_count(runs->ends); i += 2) {
        const Int *run = &runs->ends->items[i];
        int_sub(&gap, &run[1], &run[0]);
        buffer_text(out, i == 0 ? "" : runs->are_texts ? ", " : " ");
        write(out, &run[0]);
        if (gap != 0) {
            buffer_text(out, gap == 1 || gap == -1 ? " " : "..");
            int_write(out, &run[1]);
        }
    }
    if (runs->cut) {
        buffer_text(out, " ... ");
        write(out, &runs->last);
    }
}

void label_runs_free(LabelRuns *runs) {
    int_clear(&runs->count);
    int_clear(&runs->last);
    list_release(&runs->ends);
}
