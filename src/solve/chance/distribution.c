/* Gathering a distribution, and reading it. */
#include "solve/chance/distribution.h"

Distribution distribution_new(Field field, Type type) {
    return (Distribution){field, type, .total = number_zero(field)};
}

void distribution_free(Distribution *distribution) {
    numbers_free(distribution->field, distribution->parts.items, distribution->parts.count);
    number_clear(distribution->field, &distribution->total);
    list_release(&distribution->values);
    interner_free(&distribution->index);
    VEC_FREE(distribution->key);
    *distribution = (Distribution){0};
}

static uint32_t number_of_value(Distribution *distribution, const Int *value) {
    distribution->key.count = 0;
    int_pack(&distribution->key, value);
    return interner_add(&distribution->index, distribution->key.items, distribution->key.count);
}

Number *distribution_add(Distribution *distribution, const Int *value) {
    const uint32_t number = number_of_value(distribution, value);
    if (number == distribution->parts.count) {
        list_push(&distribution->values, value);
        VEC_PUSH(distribution->parts, number_zero(distribution->field));
    }
    return &distribution->parts.items[number];
}

void distribution_finish(Distribution *distribution) {
    const size_t count = distribution->parts.count;
    FREED Number *sorted = mem_alloc(count, sizeof *sorted);
    values_sort(distribution->type, &distribution->values);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = distribution->parts
                        .items[number_of_value(distribution, &distribution->values->items[i])];
        number_add(distribution->field, &distribution->total, &sorted[i]);
    }
    for (size_t i = 0; i < count; i++)
        distribution->parts.items[i] = sorted[i];
    interner_free(&distribution->index);
    distribution->index = (Interner){0};
}

static void share_of_total(const Distribution *distribution, const Number *part, Ratio *share) {
    assert(!number_is_zero(distribution->field, &distribution->total));
    if (distribution->field == FIELD_EXACT)
        fmpq_div(share, &part->exact, &distribution->total.exact);
    else
        rough_to_ratio(rough_divide(part->rough, distribution->total.rough), share);
}

void distribution_chance(const Distribution *distribution, size_t index, Ratio *chance) {
    share_of_total(distribution, &distribution->parts.items[index], chance);
}

void distribution_mean(const Distribution *distribution, Ratio *mean, Ratio *size) {
    const Field field = distribution->field;
    Number sums[] = {number_zero(field), number_zero(field)};
    SCOPED(Ratio) value = RATIO_ZERO;
    for (size_t i = 0; i < distribution->parts.count; i++) {
        value_as_ratio(distribution->type, &distribution->values->items[i], &value);
        for (size_t sum = 0; sum < COUNT_OF(sums); sum++, fmpq_abs(&value, &value)) {
            const Number amount = number_of(field, &value);
            number_add_product(field, &sums[sum], &distribution->parts.items[i], &amount);
        }
    }
    share_of_total(distribution, &sums[0], mean);
    share_of_total(distribution, &sums[1], size);
    number_clear(field, &sums[0]);
    number_clear(field, &sums[1]);
}

void distribution_weights(const Distribution *distribution, List **weights) {
    SCOPED(Ratio) part = RATIO_ZERO;
    SCOPED(Int) common = 1;
    list_clear(weights);
    VEC_EACH (const Number, each, distribution->parts) {
        number_to_ratio(distribution->field, each, &part);
        fmpz_lcm(&common, &common, &part.den);
    }
    VEC_EACH (const Number, each, distribution->parts) {
        number_to_ratio(distribution->field, each, &part);
        fmpq_mul_fmpz(&part, &part, &common);
        list_push(weights, &part.num);
    }
}
