/* Folding the survivors without listing them each time. The history says who has left, so it is
 * made to remember the order while this needs it. People whose state is copied must not use this.
 */
#include "people/people.h"

static void heap_push(Heap *heap, Small value) {
    size_t at = heap->count;
    VEC_PUSH(*heap, value);
    for (; at > 0 && heap->items[(at - 1) / 2] > value; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = value;
}

static void heap_pop(Heap *heap) {
    const Small value = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && heap->items[child + 1] < heap->items[child];
        if (heap->items[child] >= value)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = value;
}

void people_drop_folds(People *people) {
    RunningFolds *folds = people->folds;
    Leavings *history = people_history(people);
    history->remember = people->keeping.remember;
    history->order.count = history->remember == REMEMBER_LAST ? 0 : history->order.count;
    int_clear(&folds->sum);
    int_clear(&folds->bits);
    VEC_FREE(folds->joined);
    VEC_FREE(folds->heaps[0]);
    VEC_FREE(folds->heaps[1]);
    mem_free(folds);
    people->folds = NULL;
}

/* It returns false for a label that is too large for a heap. */
static bool take_in(RunningFolds *folds, const Int *label, bool is_in) {
    (is_in ? int_add : int_sub)(&folds->sum, &folds->sum, label);
    fmpz_xor(&folds->bits, &folds->bits, label);
    for (int side = 0; is_in && int_is_small(*label) && side < 2; side++)
        if (folds->heaps[side].count > 0)
            heap_push(&folds->heaps[side], side ? -*label : *label);
    return int_is_small(*label);
}

static bool begin_keeping(People *people, const List *labels) {
    Leavings *history = people_history(people);
    SCOPED(Int) label = 0;
    bool ok = people->folds->is_kept = true;
    for (size_t i = 0; ok && i < list_count(labels); i++) {
        list_get(labels, i, &label);
        ok = take_in(people->folds, &label, true);
    }
    history->remember = history->remember == REMEMBER_LAST ? REMEMBER_ORDER : history->remember;
    people->folds->leavings = history->order.count;
    return ok;
}

static bool catch_up(People *people) {
    RunningFolds *folds = people->folds;
    Leavings *history = people_history(people);
    SCOPED(Int) label = 0;
    bool ok = true;
    VEC_EACH (const uint32_t, person, folds->joined) {
        people_label_of_leaver(people, *person, &label);
        ok &= take_in(folds, &label, true);
    }
    for (size_t i = folds->leavings; i < history->order.count; i++) {
        people_label_of_leaver(people, history->order.items[i], &label);
        take_in(folds, &label, false);
    }
    folds->joined.count = 0;
    folds->leavings = history->order.count =
        people->keeping.remember == REMEMBER_LAST ? 0 : history->order.count;
    return ok;
}

/* Somebody is in. */
static bool find_extreme(People *people, bool is_greatest, Int *result) {
    Heap *heap = &people->folds->heaps[is_greatest];
    const Small sign = is_greatest ? -1 : 1;
    SCOPED(List) *labels = NULL;
    if (heap->count == 0 && !people_survivors(people, &labels))
        return false;
    for (size_t i = 0; i < list_count(labels); i++) {
        list_get(labels, i, result);
        heap_push(heap, sign * *result);
    }
    for (Int is_in = 0; people_survives(people, INT(sign * heap->items[0]), &is_in) && !is_in;)
        heap_pop(heap);
    int_set_si(result, sign * heap->items[0]);
    return true;
}

bool people_fold(People *people, Fold fold, Int *result) {
    enum { FEW = 16 };
    assert(fold_can_run(fold));
    if (people->folds && people->folds->is_kept && (people->alive == 0 || !catch_up(people)))
        people_drop_folds(people);
    const RunningFolds *folds = people->folds;
    if (folds && folds->is_kept && (fold == FOLD_MIN || fold == FOLD_MAX))
        return find_extreme(people, fold == FOLD_MAX, result);
    if (folds && folds->is_kept) {
        int_set(result, fold == FOLD_SUM ? &folds->sum : &folds->bits);
        return maths_fits(result, people->context, people->fault);
    }
    SCOPED(List) *labels = NULL;
    if (!people_survivors(people, &labels))
        return false;
    const bool is_worth_keeping =
        people->kind != PEOPLE_LOGGED && list_count(labels) > FEW && !labels->is_range;
    if (is_worth_keeping && !folds)
        people->folds = mem_alloc(1, sizeof *people->folds);
    else if (is_worth_keeping && !begin_keeping(people, labels))
        people_drop_folds(people);
    return maths_fold(fold, result, labels, people->context, people->fault);
}
