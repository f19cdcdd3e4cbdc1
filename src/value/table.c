/* The rows and entries of tables, and how a family counts its rows and makes each. */
#include "value/table.h"

#include <inttypes.h>

/* The packed list that describes a family. */
enum { AT_KIND, AT_COUNT, AT_ENTRIES };

/* A count that is past any limit. */
#define TOO_MANY UINT64_MAX

static uint64_t times(uint64_t a, uint64_t b) {
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? TOO_MANY : product;
}

/* This gives up early only where the true value is above 2^58. */
static uint64_t choose(uint64_t n, uint64_t k) {
    if (k > n)
        return 0;
    uint64_t ways = 1;
    for (uint64_t i = 0; i < k && i < n - k; i++) {
        if ((ways = times(ways, n - i)) == TOO_MANY)
            return TOO_MANY;
        ways /= i + 1;
    }
    return ways;
}

static uint64_t count_members(FamilyKind kind, uint64_t n, uint64_t k) {
    if (kind == FAMILY_SUBSETS)
        return choose(n, k);
    if (kind == FAMILY_SPLITS)
        return k == 0 ? n == 0 : choose(n + k - 1, n);
    if (kind == FAMILY_TUPLES && n <= 1)
        return n == 1 || k == 0;
    uint64_t count = 1;
    for (uint64_t i = 1; i <= (kind == FAMILY_TUPLES ? k : n) && count != TOO_MANY; i++)
        count = times(count, kind == FAMILY_PERMUTATIONS ? i : kind == FAMILY_TUPLES ? n : 2);
    return count;
}

bool family_make(List **family, FamilyKind kind, const List *entries, const Int *size,
                 const Context *context, Fault *fault) {
    if (int_less(size, INT(0)))
        return fault_error(fault, "a member cannot have %s entries", int_brief(size).text);
    const size_t n = list_count(entries), k = (size_t)(int_is_small(*size) ? *size : COEFF_MAX);
    const uint64_t count =
        count_members(kind, kind == FAMILY_SPLITS ? (uint64_t)entries->items[0] : n, k);
    if (count > context->limits.family_size || count >= COEFF_MAX)
        return fault_limit(fault, control_name(context, CONTROL_MAX_FAMILY),
                           "this family has more than %" PRIu64 " members",
                           context->limits.family_size);
    if (!list_allowed(n, context, fault) || (count > 0 && !list_allowed(k, context, fault)))
        return false;
    SCOPED(List) *parts = NULL;
    SCOPED(Int) description = 0;
    list_push(&parts, INT((Small)kind));
    list_push(&parts, INT((Small)k));
    list_append(&parts, entries);
    packed_set(&description, parts);
    list_set_steps(family, &description, INT((Small)count), INT(0));
    return true;
}

static void push_entry(List **member, const Int *description, size_t index) {
    list_push(member, INT(0));
    packed_get(description, AT_ENTRIES + index, &(*member)->items[(*member)->count - 1]);
}

/* The index, written in the factorial number system, says which of those left comes next. */
static void permutation(const Int *entries, size_t n, uint64_t index, uint64_t all, List **member) {
    for (size_t i = 0; i < n; i++)
        push_entry(member, entries, i);
    for (size_t i = 0; i < n; i++) {
        all /= n - i;
        Int *rest = (*member)->items + i;
        const size_t skipped = (size_t)(index / all);
        const Int next = rest[skipped];
        memmove(rest + 1, rest, skipped * sizeof *rest);
        *rest = next;
        index %= all;
    }
}

/* Counted from the last subset, the index is a sum of binomials, each of which names an entry by
 * how many come after it. */
static void subset(const Int *entries, size_t n, size_t k, uint64_t index, List **member) {
    uint64_t from_last = choose(n, k) - 1 - index;
    for (size_t above = n; k > 0; k--) {
        size_t after = k - 1;
        while (above - after > 1) {
            const size_t middle = after + (above - after) / 2;
            *(choose(middle, k) <= from_last ? &after : &above) = middle;
        }
        from_last -= choose(after, k);
        if (entries)
            push_entry(member, entries, n - 1 - after);
        else
            list_push(member, INT((Small)(n - 1 - after)));
        above = after;
    }
}

static void tuple(const Int *entries, size_t n, size_t k, uint64_t index, uint64_t all,
                  List **member) {
    for (size_t i = 0; i < k && n > 0; i++) {
        all /= n;
        push_entry(member, entries, (size_t)(index / all));
        index %= all;
    }
}

/* The parts are the gaps between k - 1 bars among the total's units, and the bars are a subset. */
static void split(const Int *description, size_t k, uint64_t index, List **member) {
    Int total = 0;
    packed_get(description, AT_ENTRIES, &total);
    if (k == 0)
        return;
    subset(NULL, (size_t)total + k - 1, k - 1, index, member);
    list_push(member, INT(total + (Small)k - 1));
    for (size_t i = k - 1; i > 0; i--)
        (*member)->items[i] -= (*member)->items[i - 1] + 1;
}

static void family_member(const List *family, size_t index, List **member) {
    const Int *description = &family->items[RANGE_FIRST];
    const size_t n = packed_count(description) - AT_ENTRIES;
    Int kind = 0, count = 0;
    packed_get(description, AT_KIND, &kind);
    packed_get(description, AT_COUNT, &count);
    size_t k = (size_t)count;
    switch ((FamilyKind)kind) {
    case FAMILY_PERMUTATIONS:
        permutation(description, n, index, family->count, member);
        break;
    case FAMILY_ALL_SUBSETS:
        for (k = 0; index >= choose(n, k); k++)
            index -= (size_t)choose(n, k);
        subset(description, n, k, index, member);
        break;
    case FAMILY_SUBSETS:
        subset(description, n, k, index, member);
        break;
    case FAMILY_TUPLES:
        tuple(description, n, k, index, family->count, member);
        break;
    case FAMILY_SPLITS:
        split(description, k, index, member);
    }
}

void table_row(const List *table, size_t index, List **row) {
    list_clear(row);
    if (list_is_family(table)) {
        family_member(table, index, row);
    } else if (!table->is_range) {
        packed_append_to(row, &table->items[index]);
    } else {
        SCOPED(Int) packed = 0;
        list_get(table, index, &packed);
        packed_append_to(row, &packed);
    }
}

static bool has_column(const Int *packed, const Int *row, const Int *column, Fault *fault) {
    return int_counts_to(column, INT((Small)packed_count(packed))) ||
           fault_error(fault, "there is no entry %s in row %s, which has %zu",
                       int_brief(column).text, int_brief(row).text, packed_count(packed));
}

bool table_get(const List *table, const Int *row, const Int *column, Int *result, Fault *fault) {
    SCOPED(Int) made = 0;
    if (!list_has_index(table, row, fault))
        return false;
    if (table->is_range)
        list_get(table, (size_t)*row - 1, &made);
    const Int *packed = table->is_range ? &made : &table->items[*row - 1];
    if (!has_column(packed, row, column, fault))
        return false;
    packed_get(packed, (size_t)*column - 1, result);
    return true;
}

bool table_set(List **table, const Int *row, const Int *column, const Int *value,
               const Context *context, Fault *fault) {
    if (!list_has_index(*table, row, fault) || !list_allowed(list_count(*table), context, fault))
        return false;
    list_own(table, 0);
    if (!has_column(&(*table)->items[*row - 1], row, column, fault))
        return false;
    packed_put(&(*table)->items[*row - 1], (size_t)*column - 1, value);
    return true;
}

bool table_flatten(List **flat, const List *table, const Context *context, Fault *fault) {
    SCOPED(List) *all = NULL, *row = NULL;
    bool ok = list_allowed(list_count(table), context, fault);
    for (size_t i = 0; ok && i < list_count(table); i++) {
        table_row(table, i, &row);
        list_append(&all, row);
        ok = list_allowed(list_count(all), context, fault) && context_go_on(context, fault);
    }
    list_assign(flat, all);
    return ok;
}
