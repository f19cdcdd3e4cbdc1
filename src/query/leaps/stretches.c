/* Where each pass removes g people, the rows that are g apart form a chain. Along a straight
 * stretch of it, the survivor moves by a constant from row to row. */
#include "query/leaps/leaper.h"

enum { MOST_GONE = 64, MOST_STRETCHES = 1 << 22, FREE_STRETCHES = 64, LEAST_MEAN_LENGTH = 8 };

/* How many of the next rows of a chain lie on one line, and are left out or are added to the sum.
 * The survivor goes on to that of the last. */
static Small take_stretch(Jump *jump, Small size, Small gone, Small rows, Int *survivor, Int *sum) {
    const RowLeap *leap = jump->leap;
    AffineTable *table = &jump->table;
    SCOPED(Int) rise = 0;
    const Affine *moved = NULL;
    /* The first look finds how far the survivor moves, and the second for how long he does. */
    for (int look = 0; look < 2; look++) {
        const Affine *left = jump_pass(jump, size + gone, gone, rows);
        if (!left || left->start != size || left->slope != gone)
            return 0;
        affine_give(table, leap->pass.x, survivor, &rise, false);
        moved = affine_evaluate(table, leap->pass.before);
        int_sub(&rise, &moved->start, survivor);
    }
    if (!int_equal(&moved->slope, &rise))
        int_clear(&table->reach);
    affine_give(table, leap->y, &moved->start, &rise, false);
    const Affine *value =
        jump_holds(jump, leap->is_sound) ? affine_evaluate(table, leap->value) : NULL;
    if (!value || table->failed || (!sum && !value->start))
        return 0;
    const Small length = table->reach + 1;
    if (sum)
        affine_add_up(sum, value, length);
    fmpz_addmul(survivor, &rise, &length);
    return length;
}

/* Follows the chain of a row for at most so many more, and returns how many it did. It gives up
 * where the stretches are short. */
static Small follow_chain(Jump *jump, Small size, Small gone, Small rows, Int *sum) {
    SCOPED(Int) survivor = 0;
    Small done = 0;
    if (!jump_run(jump, size, &survivor))
        return 0;
    for (Small stretches = 0; done < rows && stretches < MOST_STRETCHES &&
                              (stretches - FREE_STRETCHES) * LEAST_MEAN_LENGTH < done;
         stretches++) {
        const Small length =
            take_stretch(jump, size + done * gone, gone, rows - done, &survivor, sum);
        if (length == 0 || !context_go_on(jump->runner->vm->context, &(Fault){0}))
            break;
        done += length;
    }
    return done;
}

Small leap_by_stretches(Jump *jump, Int *sum) {
    const Small at = jump->at;
    const Affine *left = jump_pass(jump, at, 0, 1);
    const Small gone = left ? at - left->start : 0;
    if (gone < 1 || gone > MOST_GONE)
        return 0;
    /* All the chains are taken equally far. */
    Small rows = jump->most / gone;
    SCOPED(Int) spare = 0;
    for (Small chain = 0; chain < gone && rows > 0; chain++)
        rows = follow_chain(jump, at - chain, gone, rows, sum ? &spare : NULL);
    for (Small chain = 0; sum && chain < gone && rows > 0; chain++)
        rows = follow_chain(jump, at - chain, gone, rows, sum) == rows ? rows : 0;
    return rows * gone;
}
