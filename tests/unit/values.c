/* Integers and lists. */
#include "unit.h"

#include <inttypes.h>
#include <stdio.h>

#include "value/list.h"

static void assert_writes_as_printf(int64_t value) {
    char ours[INT_SMALL_TEXT], theirs[INT_SMALL_TEXT];
    *int_write_small(ours, value) = '\0';
    snprintf(theirs, sizeof theirs, "%" PRId64, value);
    assert_string_equal(ours, theirs);
}

static void writes_integers_as_printf_does(void **state) {
    (void)state;
    for (int64_t value = 0; value < 20000; value++) {
        assert_writes_as_printf(value);
        assert_writes_as_printf(value * 10000 + 9999);
    }
    for (int64_t power = 1; power <= COEFF_MAX / 10; power *= 10) {
        assert_writes_as_printf(power * 10);
        assert_writes_as_printf(1 - power * 10);
    }
    assert_writes_as_printf(COEFF_MIN);
}

static void packs_integers_of_any_size(void **state) {
    (void)state;
    Int value = 1, back = 0;
    Buffer packed = {0};
    for (int i = 0; i < 200; i++) {
        int_mul(&value, &value, INT(-2));
        packed.count = 0;
        int_pack(&packed, &value);
        const char *at = packed.items;
        int_unpack(&at, &back);
        assert_true(fmpz_equal(&value, &back));
        assert_ptr_equal(at, packed.items + packed.count);
    }
    int_clear(&value);
    int_clear(&back);
    VEC_FREE(packed);
}

static void a_range_packs_like_its_entries(void **state) {
    (void)state;
    List *range = NULL, *array = NULL;
    list_set_range(&range, INT(-1), INT(3));
    list_append(&array, range);
    Buffer a = {0}, b = {0};
    list_pack(&a, range);
    list_pack(&b, array);
    assert_false(array->is_range);
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.items, b.items, a.count);
    list_release(&range);
    list_release(&array);
    VEC_FREE(a);
    VEC_FREE(b);
}

static void a_write_leaves_other_owners_alone(void **state) {
    (void)state;
    List *first = NULL, *second = NULL;
    list_push(&first, INT(7));
    list_assign(&second, first);
    Fault fault;
    assert_true(list_set_item(&second, INT(1), INT(8), &DEFAULT_CONTEXT, &fault));
    assert_int_equal(first->items[0], 7);
    assert_int_equal(second->items[0], 8);
    list_release(&first);
    list_release(&second);
}

int test_values(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_integers_as_printf_does),
        cmocka_unit_test(packs_integers_of_any_size),
        cmocka_unit_test(a_range_packs_like_its_entries),
        cmocka_unit_test(a_write_leaves_other_owners_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
