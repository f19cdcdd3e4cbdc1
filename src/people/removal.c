/* Who goes out. */
#include "people/moving.h"

/* Whether the log has become a list of single removals that a bitset would hold in less room. */
static bool log_is_bloated(const People *people) {
    enum { FEW_RECORDS = 256, MANY_RECORDS = 1 << 18, FEW_A_RECORD = 16, SEATS_A_BYTE = 4 };
    const Small records = (Small)people->log.records.count;
    return !people->log.has_gap && records > (people->log.wanted ? MANY_RECORDS : FEW_RECORDS) &&
           people->seating.size <= LIMIT_DENSE_PEOPLE &&
           records * FEW_A_RECORD > people->seating.size - people->alive &&
           records * (Small)sizeof(Record) > people->seating.size / SEATS_A_BYTE;
}

void people_cut(People *people, const Cut *cut) {
    assert(people->kind != PEOPLE_MOVING && !int_less(&people->alive, &cut->count));
    if (people->kind == PEOPLE_LOGGED)
        log_cut(&people->log, cut);
    else
        dense_cut(&people->dense, cut);
    int_sub(&people->alive, &people->alive, &cut->count);
    if (people->kind == PEOPLE_LOGGED && log_is_bloated(people))
        people_make_dense(people);
}

static void remove_run_from_ring(People *people, bool down, Small start, Small count, Small step) {
    Ring *ring = &people->moving.ring;
    Person person = ring_at(ring, down ? people->alive - 1 - start : start);
    while (count-- > 0) {
        const Person next = count ? ring_step(ring, person, down ? -step : step) : NOBODY;
        moving_remove(people, person);
        person = next;
    }
}

/* Removes `count` people, `step` apart, from `start` people in at the low or the high end. */
static void remove_run(People *people, bool down, const Int *start, const Int *count,
                       const Int *step) {
    if (!int_less(INT(0), count))
        return;
    if (people->kind == PEOPLE_MOVING) {
        remove_run_from_ring(people, down, *start, *count, *step);
        return;
    }
    Cut cut = {int_copy(&people->alive),
               *start,
               *count,
               pattern_of_step(step),
               people->round,
               down,
               false};
    SCOPED(Int) pointer = int_copy(&people->pointer.position), index = 0;
    const bool stays = cut_apply(&cut, &pointer, &index);
    people_cut(people, &cut);
    if (stays)
        int_set(&people->pointer.position, &pointer);
    else
        people_leave_gap(people, &pointer);
    int_clear(&cut.alive);
}

HOT void remove_position(People *people, const Int *position) {
    if (people->kind == PEOPLE_LOGGED || people->kind == PEOPLE_MOVING) {
        remove_run(people, false, position, INT(1), INT(1));
        return;
    }
    const Int at = *position;
    dense_remove(&people->dense, (uint32_t)at, people->round);
    people->alive--;
    if (at != people->pointer.position)
        people->pointer.position -= at < people->pointer.position;
    else if (people->pointer.down || at == people->alive)
        people_leave_gap(people, &at);
}

bool people_remove_current(People *people) {
    if (people->alive == 0)
        return fault_error(people->fault, "nobody is left to remove");
    if (people->kind == PEOPLE_MOVING)
        moving_remove(people, people->moving.pointer);
    else
        remove_position(people, &people->pointer.position);
    return true;
}

bool people_remove_place(People *people, const Int *place) {
    SCOPED(Int) position = 0;
    const bool ok = people_position(people, place, &position);
    if (ok)
        remove_position(people, &position);
    return ok;
}

bool people_remove_person(People *people, const Int *label) {
    if (people->kind == PEOPLE_MOVING) {
        Person person = NOBODY;
        const bool is_in = moving_find(people, label, &person);
        if (is_in)
            moving_remove(people, person);
        return is_in;
    }
    SCOPED(Int) position = 0;
    bool is_in = false;
    const bool ok = people_find(people, label, &position, &is_in) &&
                    (is_in || people_refuse_absent(people, label));
    if (ok)
        remove_position(people, &position);
    return ok;
}

/* Adds the label of one who is named, and must be in. */
static bool name_leaver(People *people, Mention who, size_t index, List **labels) {
    Int value = 0, found = 0;
    list_get(who.list, index, &value);
    bool ok = true;
    if (who.phrase == PHRASE_PEOPLE) {
        ok = people_survives(people, &value, &found) &&
             (found || people_place_of(people, &value, &found));
    } else if ((ok = people_position(people, &value, &found))) {
        people_flip(people, &found);
        ok = people_label_at(people, INT(found + 1), &value);
    }
    list_push(labels, &value);
    int_clear(&value);
    return ok;
}

static bool are_distinct(const People *people, List *labels) {
    SCOPED(List) *rising = NULL;
    list_assign(&rising, labels);
    list_sort(&rising);
    bool ok = true;
    for (size_t i = 1; ok && i < list_count(rising); i++)
        ok = !int_equal(&rising->items[i - 1], &rising->items[i]) ||
             fault_error(people->fault, "person %s is named twice",
                         people_brief(people, &rising->items[i]).text);
    return ok;
}

bool people_remove_some(People *people, Mention who, const Int *floor) {
    SCOPED(List) *labels = NULL;
    bool ok = true;
    /* One more than are in is sure to hold a repeat. */
    for (size_t i = 0; ok && i < list_count(who.list) && i <= (size_t)people->alive; i++)
        ok = name_leaver(people, who, i, &labels);
    ok = ok && are_distinct(people, labels);
    for (size_t i = 0; ok && i < list_count(labels) && int_less(floor, &people->alive); i++)
        ok = people_remove_person(people, &labels->items[i]);
    return ok;
}

/* Removes up to `*count` people, `step` places apart, after the first `start` places. */
static void remove_places(People *people, const Int *start, Int *count, const Int *step,
                          const Int *floor) {
    SCOPED(Int) spare = 0;
    int_sub(&spare, &people->alive, floor);
    int_cap(count, &spare);
    remove_run(people, people->reversed, start, count, step);
}

void people_remove_ends(People *people, const Int *floor) {
    SCOPED(Int) count = int_less(INT(1), &people->alive) ? 2 : people->alive, step = 1;
    if (count == 2)
        int_sub(&step, &people->alive, INT(1));
    remove_places(people, INT(0), &count, &step, floor);
}

bool people_remove_end(People *people, bool last, const Int *count, const Int *floor) {
    if (int_less(count, INT(0)))
        return fault_error(people->fault, "cannot remove %s people", int_brief(count).text);
    SCOPED(Int) going = int_copy(count), start = 0;
    int_cap(&going, &people->alive);
    if (last)
        int_sub(&start, &people->alive, &going);
    remove_places(people, &start, &going, INT(1), floor);
    return true;
}

bool people_remove_every(People *people, const Int *step, const Int *from, const Int *floor) {
    if (int_less(step, INT(1)))
        return fault_error(people->fault, "cannot remove every %s: the step must be 1 or more",
                           int_brief(step).text);
    if (int_less(from, INT(1)))
        return fault_error(people->fault, "cannot start from place %s: the first is 1",
                           int_brief(from).text);
    if (int_less(&people->alive, from))
        return true;
    SCOPED(Int) start = 0, count = 0, stride = int_copy(step);
    int_cap(&stride, &people->alive);
    int_sub(&start, from, INT(1));
    int_sub(&count, &people->alive, &start);
    int_div_up(&count, &count, &stride);
    remove_places(people, &start, &count, &stride, floor);
    return true;
}

/* Where all are in and nobody will ask who went when, the marks are the very bits to clear. */
static bool remove_marked_at_once(People *people, uint64_t marks, const Int *floor) {
    Dense *dense = &people->dense;
    const Small left = people->alive - __builtin_popcountll(marks);
    if (!dense->batches || dense->history.remember != REMEMBER_LAST ||
        !people_are_one_word(people) || people->alive != people->seating.size ||
        people->pointer.down || people->pointer.position != 0 || *floor > 0)
        return false;
    dense->word ^= marks;
    dense->history.last = (Seat)(WORD_BITS - 1 - __builtin_clzll(marks));
    people->alive = left;
    return true;
}

void people_remove_marked(People *people, const uint64_t *marks, size_t words, const Int *floor) {
    if (words == 1 && remove_marked_at_once(people, marks[0], floor))
        return;
    Small gone = 0;
    for (size_t i = 0; i < words; i++) {
        for (uint64_t rest = marks[i]; rest && int_less(floor, &people->alive); rest &= rest - 1) {
            Int position = (Small)i * WORD_BITS + __builtin_ctzll(rest) - gone++;
            people_flip(people, &position);
            remove_position(people, &position);
        }
    }
}
