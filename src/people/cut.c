/* The arithmetic of cuts. */
#include "people/cut.h"

Pattern pattern_of_step(const Int *step) {
    static const Small first[] = {0};
    return (Pattern){*step, first, 1};
}

/* How many indexes i have offsets[i] - slope * i below `bound`. A large Int is above them all. */
static size_t search(const Pattern *pattern, Small slope, Int bound) {
    size_t low = 0, high = pattern->size;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (pattern->offsets[middle] - slope * (Small)middle < bound)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t pattern_rank(const Pattern *pattern, const Int *offset) {
    return search(pattern, 0, *offset);
}

size_t pattern_rank_spared(const Pattern *pattern, const Int *spared) {
    return search(pattern, 1, int_is_small(*spared) ? *spared + 1 : *spared);
}

void cut_position(const Cut *cut, const Int *index, Int *position) {
    const Int size = (Small)cut->pattern.size;
    Int within = 0;
    int_mod(&within, index, &size);
    int_div(position, index, &size);
    int_mul(position, position, &cut->pattern.period);
    int_add(position, position, &cut->pattern.offsets[within]);
    int_add(position, position, &cut->start);
    if (cut->down)
        int_mirror(position, &cut->alive);
}

bool cut_apply(const Cut *cut, Int *position, Int *index) {
    const Pattern *pattern = &cut->pattern;
    SCOPED(Int) along = int_copy(position), within = 0;
    if (cut->down)
        int_mirror(&along, &cut->alive);
    int_sub(&along, &along, &cut->start);
    int_set_si(index, 0);
    bool goes = false;
    if (!int_less(&along, INT(0))) {
        int_mod(&within, &along, &pattern->period);
        const size_t rank = pattern_rank(pattern, &within);
        int_div(index, &along, &pattern->period);
        int_mul(index, index, INT((Small)pattern->size));
        int_add(index, index, INT((Small)rank));
        goes = rank < pattern->size && pattern->offsets[rank] == within &&
               int_less(index, &cut->count);
        int_cap(index, &cut->count);
    }
    if (cut->down) {
        int_sub(position, position, &cut->count);
        int_add(position, position, index);
        int_add(position, position, INT(goes));
    } else {
        int_sub(position, position, index);
    }
    return !goes;
}

/* How many go before the cut reaches the person who is spared after `spared` others. */
static void gone_before(const Cut *cut, const Int *spared, Int *gone) {
    const Pattern *pattern = &cut->pattern;
    const Int size = (Small)pattern->size;
    if (pattern->period == size) {
        int_set(gone, &cut->count);
        return;
    }
    SCOPED(Int) each = 0, within = 0;
    int_sub(&each, &pattern->period, &size);
    int_mod(&within, spared, &each);
    int_div(gone, spared, &each);
    int_mul(gone, gone, &size);
    int_add(gone, gone, INT((Small)pattern_rank_spared(pattern, &within)));
    int_cap(gone, &cut->count);
}

void cut_undo(const Cut *cut, Int *position) {
    SCOPED(Int) spared = 0, gone = 0;
    if (cut->down) {
        int_add(position, position, &cut->count);
        int_mirror(position, &cut->alive);
    }
    int_sub(&spared, position, &cut->start);
    if (!int_less(&spared, INT(0)))
        gone_before(cut, &spared, &gone);
    int_add(position, position, &gone);
    if (cut->down)
        int_mirror(position, &cut->alive);
}
