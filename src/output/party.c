/* Finding and writing runs of labels. */
#include "output/party.h"

typedef bool Lookup(People *people, const Int *index, Int *label);

typedef struct {
    People *people;
    Lookup *lookup;
    Int index, label; /* of the run's first */
    Int last_index;   /* of the party */
    bool ok;
} Scan;

/* Whether the one who comes `offset` after the run's first has a label as far from his. */
static bool keeps_pace(Scan *scan, const Int *offset, Int *label) {
    Int index = 0, distance = 0;
    int_add(&index, &scan->index, offset);
    const bool exists = scan->ok && !int_less(&scan->last_index, &index) &&
                        (scan->ok = scan->lookup(scan->people, &index, label));
    int_sub(&distance, label, &scan->label);
    const bool keeps = exists && fmpz_cmpabs(&distance, offset) == 0;
    int_clear(&index);
    int_clear(&distance);
    return keeps;
}

/* Labels that were seated as a range only rise or only fall, so the stride can double and then
 * halve. Any others are walked one by one. */
static void find_run(Scan *scan, Int *length, Int *last) {
    const bool gallops = !scan->people->roster;
    Int stride = 1, trial = 0, label = 0;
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

/* The party's count is set, and its people are those after the first `before`. */
static bool gather(Party *party, People *people, Lookup *lookup, const Int *before, size_t most) {
    Scan scan = {people, lookup, .ok = true};
    Int length = 0, last = 0;
    int_add(&scan.index, before, INT(1));
    int_add(&scan.last_index, before, &party->count);
    list_clear(&party->ends);
    while ((party->cut = !int_less(&scan.last_index, &scan.index)) &&
           list_count(party->ends) < 2 * most && scan.ok &&
           (scan.ok = lookup(people, &scan.index, &scan.label))) {
        find_run(&scan, &length, &last);
        list_push(&party->ends, &scan.label);
        list_push(&party->ends, &last);
        int_add(&scan.index, &scan.index, &length);
    }
    const bool ok = scan.ok && (!party->cut || lookup(people, &scan.last_index, &party->last));
    Int *const owned[] = {&scan.index, &scan.label, &scan.last_index, &length, &last};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        int_clear(owned[i]);
    return ok;
}

bool party_of_survivors(Party *party, People *people, size_t most) {
    int_set(&party->count, &people->alive);
    return gather(party, people, people_label_at, INT(0), most);
}

bool party_of_leavers(Party *party, People *people, const Int *before, size_t most) {
    int_sub(&party->count, &people->size, &people->alive);
    int_sub(&party->count, &party->count, before);
    return gather(party, people, people_order_at, before, most);
}

void party_write(const Party *party, Buffer *out) {
    Int gap = 0;
    for (size_t i = 0; i < list_count(party->ends); i += 2) {
        const Int *run = &party->ends->items[i];
        int_sub(&gap, &run[1], &run[0]);
        buffer_text(out, i ? " " : "");
        int_write(out, &run[0]);
        if (gap != 0) {
            buffer_text(out, gap == 1 || gap == -1 ? " " : "..");
            int_write(out, &run[1]);
        }
    }
    int_clear(&gap);
    if (party->cut) {
        buffer_text(out, " ... ");
        int_write(out, &party->last);
    }
}

void party_free(Party *party) {
    int_clear(&party->count);
    int_clear(&party->last);
    list_release(&party->ends);
}
