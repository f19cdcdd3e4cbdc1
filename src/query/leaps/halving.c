/* Where a pass divides the number of people and its map is straight, the sum of the survivors over
 * a run of sizes follows from the sums over a few runs that are shorter by that factor. */
#include "query/leaps/leaper.h"

#include "base/interner.h"

enum { SMALL_SIZE = 64, MOST_STRANDS = 16, MOST_SUMS = 1 << 16, DEEPEST = 1000 };

/* The sizes first, first + stride, ... */
typedef struct {
    Small first, stride, rows;
} Sizes;

typedef struct {
    Jump *jump;
    Interner known;
    List *sums; /* of those */
    int depth;
} Halving;

/* One of so many runs that the sizes are dealt into. */
static Sizes strand_of(Sizes sizes, Small strand, Small strands) {
    return (Sizes){sizes.first + strand * sizes.stride, strands * sizes.stride,
                   (sizes.rows - strand + strands - 1) / strands};
}

/* The map along the sizes, for one x or with `at_end` for the last. `bends` gets the way that each
 * bend goes. */
static const Affine *map_along(Jump *jump, Sizes sizes, Small x, bool at_end, Buffer *bends) {
    const RowLeap *leap = jump->leap;
    const Affine *left = jump_pass(jump, sizes.first, sizes.stride, sizes.rows);
    if (!left || left->slope < 1 || left->start < 3)
        return NULL;
    affine_give(&jump->table, leap->pass.x, at_end ? &left->start : &x,
                at_end ? &left->slope : INT(0), false);
    VEC_EACH (const Term *const, bend, leap->bends)
        buffer_char(bends, jump_holds(jump, *bend) ? 'y' : 'n');
    const Affine *map = affine_evaluate(&jump->table, leap->pass.before);
    return !jump->table.failed && jump->table.reach == sizes.rows - 1 ? map : NULL;
}

/* Whether the map is `base + factor * (x - 1)` for all these sizes. A bend that goes the same way
 * at x = 2 and at the last x does so in between. At x = 1 it may not, and only the value matters.
 */
static bool is_straight(Jump *jump, Sizes sizes, Affine *base, Small *factor, Sizes *later) {
    SCOPED(Buffer) low = {0}, high = {0}, ignored = {0};
    Affine at[3];
    for (Small x = 1; x <= 3; x++) {
        const Affine *map = map_along(jump, sizes, x, false, x == 2 ? &low : &ignored);
        if (!map || !int_is_small(map->start) || !int_is_small(map->slope))
            return false;
        at[x - 1] = *map;
    }
    *base = at[0];
    *factor = at[2].start - at[1].start;
    if (!map_along(jump, sizes, 0, true, &high) ||
        strcmp(buffer_string(&low), buffer_string(&high)) != 0)
        return false;
    const Affine *left = affine_evaluate(&jump->table, jump->leap->pass.to.parts[START_PEOPLE]);
    *later = (Sizes){left->start, left->slope, sizes.rows};
    return at[1].start - at[0].start == *factor && at[1].slope == at[0].slope;
}

static bool add_survivors(Halving *halving, Sizes sizes, Int *total);

static bool add_strands(Halving *halving, Sizes sizes, Int *total) {
    Affine base[MOST_STRANDS];
    Small factors[MOST_STRANDS], strands = 0, straight = -1;
    Sizes later[MOST_STRANDS];
    while (straight < strands && strands < MOST_STRANDS && strands < sizes.rows)
        for (strands++, straight = 0;
             straight < strands &&
             is_straight(halving->jump, strand_of(sizes, straight, strands), &base[straight],
                         &factors[straight], &later[straight]);)
            straight++;
    bool ok = straight == strands;
    for (Small i = 0; ok && i < strands; i++) {
        SCOPED(Int) inner = -later[i].rows;
        ok = later[i].stride < strands * sizes.stride && add_survivors(halving, later[i], &inner);
        affine_add_up(total, &base[i], later[i].rows);
        fmpz_addmul(total, &inner, &factors[i]);
    }
    return ok;
}

static bool add_survivors(Halving *halving, Sizes sizes, Int *total) {
    const uint32_t number = interner_find(&halving->known, (const char *)&sizes, sizeof sizes);
    if (number < list_count(halving->sums)) {
        int_add(total, total, &halving->sums->items[number]);
        return true;
    }
    SCOPED(Int) sum = 0;
    bool ok = list_count(halving->sums) < MOST_SUMS && ++halving->depth < DEEPEST;
    if (ok && sizes.rows == 1)
        ok = jump_run(halving->jump, sizes.first, &sum);
    else if (ok && (sizes.rows <= MOST_STRANDS || sizes.first < SMALL_SIZE))
        ok = add_survivors(halving, (Sizes){sizes.first, 1, 1}, &sum) &&
             add_survivors(halving,
                           (Sizes){sizes.first + sizes.stride, sizes.stride, sizes.rows - 1}, &sum);
    else if (ok)
        ok = add_strands(halving, sizes, &sum);
    halving->depth--;
    interner_add(&halving->known, (const char *)&sizes, sizeof sizes);
    list_push(&halving->sums, &sum);
    int_add(total, total, &sum);
    return ok;
}

/* The part of the column that does not depend on the survivor. */
static bool add_rest(Jump *jump, Sizes sizes, Int *total) {
    const RowLeap *leap = jump->leap;
    AffineTable *table = &jump->table;
    affine_forget(table);
    table->failed = false;
    int_set_si(&table->reach, sizes.rows - 1);
    affine_give(table, leap->pass.from.parts[START_PEOPLE], &sizes.first, &sizes.stride, false);
    if (jump_holds(jump, leap->is_sound))
        affine_add_up(total, affine_evaluate(table, leap->rest), sizes.rows);
    return jump_holds(jump, leap->is_sound) && table->reach == sizes.rows - 1;
}

Small leap_by_halving(Jump *jump, Int *sum) {
    const Sizes sizes = {jump->at + 1, 1, jump->most};
    Halving halving = {jump};
    SCOPED(Int) survivors = 0;
    int_clear(sum);
    const bool ok = add_rest(jump, sizes, sum) && add_survivors(&halving, sizes, &survivors);
    fmpz_addmul(sum, &survivors, &jump->leap->weight->value);
    interner_free(&halving.known);
    list_release(&halving.sums);
    return ok ? sizes.rows : 0;
}
