/* From a person's label to his seat and his index, and back. */
#include "people/people.h"

#include "language/values.h"

void people_headcount(const People *people, Int *count) {
    if (people->kind == PEOPLE_MOVING)
        int_set_si(count, (Small)directory_size(&people->moving.directory));
    else
        int_set(count, &people->seating.size);
}

static bool labels_fall(const People *people) {
    return int_less(&people->seating.step, INT(0));
}

static bool seat_in_range(const Seating *seating, const Int *label, Int *seat) {
    int_sub(seat, label, &seating->first);
    if (seating->step != 1) {
        if (seating->step == 0 || !fmpz_divisible(seat, &seating->step))
            return false;
        int_div(seat, seat, &seating->step);
    }
    return !int_less(seat, INT(0)) && int_less(seat, &seating->size);
}

bool people_index_of(const People *people, const Int *label, Int *index) {
    if (people->kind == PEOPLE_MOVING) {
        const Person person = directory_find(&people->moving.directory, label);
        int_set_si(index, person);
        return person != NOBODY;
    }
    if (people->seating.roster) {
        const size_t rank = values_search(label_type(people->keeping.is_text),
                                          people->seating.roster->rising, label);
        int_set_si(index, rank == SIZE_MAX ? -1 : (Small)rank);
        return rank != SIZE_MAX;
    }
    const bool known = seat_in_range(&people->seating, label, index);
    if (labels_fall(people))
        int_mirror(index, &people->seating.size);
    return known;
}

size_t people_seat_of_index(const People *people, size_t index) {
    const Seating *seating = &people->seating;
    if (!int_less(INT((Small)index), &seating->size))
        return index;
    return seating->roster       ? seating->roster->seats[index]
           : labels_fall(people) ? (size_t)seating->size - 1 - index
                                 : index;
}

bool people_seat_of(const People *people, const Int *label, Int *seat) {
    if (!people->seating.roster && people->kind != PEOPLE_MOVING)
        return seat_in_range(&people->seating, label, seat);
    const bool known = people_index_of(people, label, seat);
    if (known)
        *seat = (Small)people_seat_of_index(people, (size_t)*seat);
    return known;
}

void people_label_of_seat(const People *people, const Int *seat, Int *label) {
    const Seating *seating = &people->seating;
    if (people->kind == PEOPLE_MOVING && *seat >= seating->size) {
        directory_label(&people->moving.directory, (Person)*seat, label);
    } else if (seating->roster) {
        list_get(seating->roster->labels, (size_t)*seat, label);
    } else {
        int_mul(label, seat, &seating->step);
        int_add(label, label, &seating->first);
    }
}

void people_label_of_index(const People *people, size_t index, Int *label) {
    people_label_of_seat(people, INT((Small)people_seat_of_index(people, index)), label);
}

size_t people_index_of_rank(People *people, size_t rank) {
    return people->kind == PEOPLE_MOVING
               ? directory_by_rank(&people->moving.directory, rank, people->keeping.is_text)
               : rank;
}

Brief people_brief(const People *people, const Int *label) {
    return value_brief(label_type(people->keeping.is_text), label);
}

bool people_refuse_stranger(const People *people, const Int *label) {
    return fault_error(people->fault, "nobody has the label %s", people_brief(people, label).text);
}

bool people_refuse_absent(const People *people, const Int *label) {
    return fault_error(people->fault, "person %s is already out", people_brief(people, label).text);
}

void people_label_bound(People *people, bool greatest, Int *label) {
    const Seating *seating = &people->seating;
    people_headcount(people, label);
    if (*label == 0) {
        int_set_si(label, !greatest);
    } else if (seating->roster || people->kind == PEOPLE_MOVING) {
        people_label_of_index(
            people, people_index_of_rank(people, greatest ? (size_t)*label - 1 : 0), label);
    } else {
        int_sub(label, greatest == int_less(INT(0), &seating->step) ? &seating->size : INT(1),
                INT(1));
        people_label_of_seat(people, label, label);
    }
}
