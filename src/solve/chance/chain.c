/* Sparse Gaussian elimination, one component at a time. It follows Grassmann, Taksar and Heyman in
 * never subtracting: the chance of not staying at a node is the sum of the ways to leave it. So
 * doubles lose little, and a node that cannot be left is known for certain. */
#include "solve/chance/chain.h"

enum { BITS = 64 };

void chain_open(Chain *chain) {
    chain->has_trap = false;
    components_find(&chain->components, &chain->graph->paths);
    chain->values = numbers_new(chain->field, chain->graph->paths.nodes.count * chain->width);
}

static void forget_equations(Chain *chain) {
    VEC_EACH (Hop, hop, chain->hops)
        number_clear(chain->field, &hop->share);
    VEC_EACH (Number, escape, chain->escapes)
        number_clear(chain->field, escape);
    chain->hops.count = chain->hop_ends.count = chain->escapes.count = 0;
}

void chain_close(Chain *chain) {
    if (!chain->values)
        return;
    forget_equations(chain);
    numbers_free(chain->field, chain->values, chain->graph->paths.nodes.count * chain->width);
    components_free(&chain->components);
    VEC_FREE(chain->hops);
    VEC_FREE(chain->hop_ends);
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
    const Paths *paths = &chain->graph->paths;
    const uint32_t first = paths->nodes.items[node].first_edge;
    const Picks picks = chain->picks(chain, node);
    Number *value = chain_value(chain, node);
    for (size_t i = 0; i < chain->width; i++)
        number_clear(chain->field, &value[i]);
    Small followed = 0;
    for (size_t i = 0; i < picks.count; i++)
        followed += paths->edges.items[first + picks_at(&picks, i)] != EDGE_NOWHERE;
    for (size_t i = 0; i < picks.count; i++) {
        const uint32_t index = first + picks_at(&picks, i);
        const Edge edge = paths->edges.items[index];
        if (edge == EDGE_NOWHERE)
            continue;
        const Ratio odds = picks.odds && followed > 1 && !chain->sums
                               ? picks_share(&picks, i)
                               : (Ratio){1, chain->sums ? 1 : followed};
        const Number share = number_of(chain->field, &odds);
        if (!edge_is_node(edge) || !chain->ends_only)
            chain->add_worth(chain, index, &share, value);
        if (component_holds(&chain->components, component, edge)) {
            number_add(chain->field,
                       entry_for(chain, chain->components.position[edge] - component.start),
                       &share);
            continue;
        }
        number_add(chain->field, escape, &share);
        if (edge_is_node(edge))
            add_values(chain, value, &share, chain_value(chain, edge));
    }
}

/* Replaces the term of an earlier node with that node's equation. */
static void substitute(Chain *chain, Component component, uint32_t earlier, Number *value,
                       Number *escape) {
    Number *share = &chain->row.items[earlier];
    for (size_t i = earlier ? chain->hop_ends.items[earlier - 1] : 0;
         i < chain->hop_ends.items[earlier]; i++)
        number_add_product(chain->field, entry_for(chain, chain->hops.items[i].to), share,
                           &chain->hops.items[i].share);
    number_add_product(chain->field, escape, share, &chain->escapes.items[earlier]);
    add_values(chain, value, share,
               chain_value(chain, chain->components.order[component.start + earlier]));
    number_clear(chain->field, share);
}

static void eliminate(Chain *chain, Component component, uint32_t own) {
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
                substitute(chain, component, to, value, &escape);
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
    chain->has_trap |= is_trapped;
    for (size_t i = 0; i < chain->width && !chain->sums; i++) {
        if (is_trapped)
            number_clear(field, &value[i]);
        else
            number_divide(field, &value[i], &leaving);
        if (is_trapped && chain->forever)
            number_add(field, &value[i], &chain->forever[i]);
    }
    for (size_t i = first_hop; i < chain->hops.count; i++)
        number_divide(field, &chain->hops.items[i].share, &leaving);
    if (is_trapped)
        escape = number_of(field, &(Ratio){1, 1});
    else
        number_divide(field, &escape, &leaving);
    VEC_PUSH(chain->escapes, escape);
    VEC_PUSH(chain->hop_ends, chain->hops.count);
    number_clear(field, &leaving);
}

bool chain_solve(Chain *chain, Component component) {
    Machine *vm = chain->graph->vm;
    const uint32_t size = component.end - component.start,
                   *nodes = chain->components.order + component.start;
    forget_equations(chain);
    while (chain->row.count < size)
        VEC_PUSH(chain->row, number_zero(chain->field));
    while (chain->filled.count * BITS < size)
        VEC_PUSH(chain->filled, 0);
    for (uint32_t own = 0; own < size; own++) {
        if (!context_go_on(vm->context, &vm->fault))
            return false;
        eliminate(chain, component, own);
    }
    for (uint32_t own = size; own-- > 0;)
        for (size_t i = own ? chain->hop_ends.items[own - 1] : 0; i < chain->hop_ends.items[own];
             i++)
            add_values(chain, chain_value(chain, nodes[own]), &chain->hops.items[i].share,
                       chain_value(chain, nodes[chain->hops.items[i].to]));
    return true;
}
