/* Lists of labels. */
#include "people/roster.h"

#include "language/values.h"

Roster *roster_new(List *labels, bool are_texts, Fault *fault) {
    Roster *roster = mem_alloc(1, sizeof *roster);
    roster->owners = 1;
    list_assign(&roster->labels, labels);
    if (labels->is_range)
        list_own(&roster->labels, 0);
    list_assign(&roster->rising, roster->labels);
    values_sort(label_type(are_texts), &roster->rising);
    const Int *rising = roster->rising->items;
    for (size_t rank = 1; rank < labels->count; rank++) {
        if (int_equal(&rising[rank - 1], &rising[rank])) {
            fault_error(fault, "two people have the label %s",
                        value_brief(label_type(are_texts), &rising[rank]).text);
            fault_help(fault,
                       "seat distinct labels, and deal the values with `each has value = ...`");
            roster_assign(&roster, NULL);
            return NULL;
        }
    }
    roster->seats = mem_alloc(labels->count, sizeof *roster->seats);
    /* Most labels are one rank above the one before. */
    for (size_t seat = 0, rank = 0; seat < labels->count; seat++, rank++) {
        const Int *label = &roster->labels->items[seat];
        if (rank == labels->count || !int_equal(&rising[rank], label))
            rank = values_search(label_type(are_texts), roster->rising, label);
        roster->seats[rank] = seat;
    }
    return roster;
}

void roster_assign(Roster **to, Roster *from) {
    Roster *old = *to;
    if (from)
        from->owners++;
    *to = from;
    if (!old || --old->owners > 0)
        return;
    list_release(&old->labels);
    list_release(&old->rising);
    mem_free(old->seats);
    mem_free(old);
}
