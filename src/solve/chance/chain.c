/* Sparse Gaussian elimination, one component at a time. It follows Grassmann, Taksar and Heyman in
 * never subtracting: the chance of not staying at a node is the sum of the ways to leave it. So
 * doubles lose little, and a node that cannot be left is known for certain. */
#include "solve/chance/chain.h"

enum { BITS = 64 };

Picks chain_picks_by_chance(const Chain *chain, uint32_t node) {
    return graph_options(chain->graph, node);
}

void chain_open(Chain *chain) {
    components_find(&chain->components, &chain->graph->paths);
    chain->values = numbers_new(chain->field, chain->graph->paths.nodes.count * chain->width);
}

static void forget_equations(Chain *chain) {
    VEC_EACH (Hop, hop, chain->hops)
        number_clear(chain->field, &hop->share);
    VEC_EACH (Number, escape, chain->escapes)
        number_clear(chain->field, escape);
    VEC_EACH (Hop, back, chain->backs)
        number_clear(chain->field, &back->share);
    VEC_EACH (Number, leaving, chain->leavings)
        number_clear(chain->field, leaving);
    chain->hops.count = chain->hop_ends.count = chain->escapes.count = 0;
    chain->backs.count = chain->back_ends.count = chain->leavings.count = 0;
}

void chain_close(Chain *chain) {
    if (!chain->values)
        return;
    forget_equations(chain);
    numbers_free(chain->field, chain->values, chain->graph->paths.nodes.count * chain->width);
    components_free(&chain->components);
    VEC_FREE(chain->hops);
    VEC_FREE(chain->hop_ends);
    VEC_FREE(chain->backs);
    VEC_FREE(chain->back_ends);
    VEC_FREE(chain->leavings);
    VEC_FREE(chain->escapes);
    VEC_FREE(chain->row);
    VEC_FREE(chain->filled);
    chain->values = NULL;
}

HOT void add_values(const Chain *chain, Number *total, const Number *share, const Number *value) {
    for (size_t i = 0; i < chain->width; i++)
        number_add_product(chain->field, &total[i], share, &value[i]);
}

HOT Number *entry_for(Chain *chain, uint32_t to) {
    chain->filled.items[to / BITS] |= UINT64_C(1) << to % BITS;
    return &chain->row.items[to];
}

/* Writes a node's equation: its constant into its value, and the rest into the row. */
static void begin_equation(Chain *chain, Component component, uint32_t node, Number *escape) {
    Number *value = chain_value(chain, node);
    for (size_t i = 0; i < chain->width; i++)
        number_clear(chain->field, &value[i]);
    for (Ways ways = ways_from(chain, node); ways_next(chain, &ways);) {
        const Edge edge = ways.edge;
        if (chain->width > 0 && (!edge_is_node(edge) || !chain->ends_only))
            chain->add_worth(chain, ways.index, &ways.share, value);
        if (component_holds(&chain->components, component, edge)) {
            number_add(chain->field,
                       entry_for(chain, chain->components.position[edge] - component.start),
                       &ways.share);
            continue;
        }
        number_add(chain->field, escape, &ways.share);
        if (edge_is_node(edge))
            add_values(chain, value, &ways.share, chain_value(chain, edge));
    }
}

/* Replaces the term of an earlier node with that node's equation, and returns the number of
 * products. */
static size_t substitute(Chain *chain, Component component, uint32_t earlier, Number *value,
                         Number *escape) {
    Number *share = &chain->row.items[earlier];
    const size_t first = earlier ? chain->hop_ends.items[earlier - 1] : 0;
    for (size_t i = first; i < chain->hop_ends.items[earlier]; i++)
        number_add_product(chain->field, entry_for(chain, chain->hops.items[i].to), share,
                           &chain->hops.items[i].share);
    number_add_product(chain->field, escape, share, &chain->escapes.items[earlier]);
    add_values(chain, value, share,
               chain_value(chain, chain->components.order[component.start + earlier]));
    if (chain->width == 0)
        VEC_PUSH(chain->backs, (Hop){earlier, *share});
    else
        number_clear(chain->field, share);
    *share = number_zero(chain->field);
    return 1 + chain->hop_ends.items[earlier] - first;
}

/* So far the value is what one time round the loop is worth. */
static void value_trap(const Chain *chain, Number *value, size_t term) {
    enum { ENDLESS_DIGITS = 30 };
    const int sign = chain->has_endless_gains ? fmpq_sgn(&value->exact) : 0;
    number_clear(chain->field, value);
    if (sign != 0) {
        fmpz_pow_ui(&value->exact.num, INT(10), ENDLESS_DIGITS);
        int_mul(&value->exact.num, &value->exact.num, INT(sign));
    } else if (chain->forever) {
        number_add(chain->field, value, &chain->forever[term]);
    }
}

static size_t eliminate(Chain *chain, Component component, uint32_t own) {
    size_t products = 0;
    const Field field = chain->field;
    const uint32_t node = chain->components.order[component.start + own];
    const size_t first_hop = chain->hops.count;
    Number *value = chain_value(chain, node), escape = number_zero(field),
           leaving = number_zero(field);
    begin_equation(chain, component, node, &escape);
    for (size_t word = 0; word * BITS < component.end - component.start; word++) {
        for (uint64_t *bits = &chain->filled.items[word]; *bits;) {
            const uint32_t to = (uint32_t)(word * BITS) + (uint32_t)__builtin_ctzll(*bits);
            *bits &= *bits - 1;
            if (to < own) {
                products += substitute(chain, component, to, value, &escape);
            } else if (to == own) {
                number_clear(field, &chain->row.items[to]);
            } else {
                number_add(field, &leaving, &chain->row.items[to]);
                VEC_PUSH(chain->hops, (Hop){to, chain->row.items[to]});
                chain->row.items[to] = number_zero(field);
            }
        }
    }
    number_add(field, &leaving, &escape);
    assert(field != FIELD_ROUGH || leaving.rough.scaled >= 0);
    const bool is_trapped = number_is_zero(field, &leaving);

    for (size_t i = 0; i < chain->width && !chain->sums; i++) {
        if (is_trapped)
            value_trap(chain, &value[i], i);
        else
            number_divide(field, &value[i], &leaving);
    }
    for (size_t i = first_hop; i < chain->hops.count; i++)
        number_divide(field, &chain->hops.items[i].share, &leaving);
    if (is_trapped)
        escape = number_of(field, &(Ratio){1, 1});
    else
        number_divide(field, &escape, &leaving);
    VEC_PUSH(chain->escapes, escape);
    VEC_PUSH(chain->hop_ends, chain->hops.count);
    VEC_PUSH(chain->back_ends, chain->backs.count);
    VEC_PUSH(chain->leavings, leaving);
    return products;
}

bool chain_eliminate(Chain *chain, Component component, size_t budget) {
    Machine *vm = chain->graph->vm;
    const uint32_t size = component.end - component.start;
    size_t products = 0;
    forget_equations(chain);
    while (chain->row.count < size)
        VEC_PUSH(chain->row, number_zero(chain->field));
    while (chain->filled.count * BITS < size)
        VEC_PUSH(chain->filled, 0);
    for (uint32_t own = 0; own < size && products < budget; own++) {
        if (!context_go_on(vm->context, &vm->fault))
            return false;
        products += eliminate(chain, component, own);
    }
    return true;
}

bool chain_solve(Chain *chain, Component component) {
    const uint32_t *nodes = chain->components.order + component.start;
    if (!chain_eliminate(chain, component, SIZE_MAX))
        return false;
    for (uint32_t own = component.end - component.start; own-- > 0;)
        for (size_t i = own ? chain->hop_ends.items[own - 1] : 0; i < chain->hop_ends.items[own];
             i++)
            add_values(chain, chain_value(chain, nodes[own]), &chain->hops.items[i].share,
                       chain_value(chain, nodes[chain->hops.items[i].to]));
    return true;
}
