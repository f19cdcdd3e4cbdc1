/* The flow goes through the components from the first to the last. Within one it is found by
 * elimination, unless that fills the equations in. Doubles are then iterated, and fractions go to
 * FLINT's dense solver. */
#include "solve/chance/flow.h"

#include <flint/fmpq_mat.h>

/* A component, whose nodes hold what flows into them from outside, and are to hold their visits. */
typedef struct {
    Chain *chain;
    Component component;
    uint32_t size;
    const uint32_t *nodes;
    Number *visits;
} Pool;

HOT Number *visits_of(const Pool *pool, uint32_t own) {
    return &pool->visits[pool->nodes[own]];
}

/* The index of an edge's node within the pool, or the pool's size. */
HOT uint32_t index_in(const Pool *pool, Edge edge) {
    const Components *components = &pool->chain->components;
    return component_holds(components, pool->component, edge)
               ? components->position[edge] - pool->component.start
               : pool->size;
}

bool flow_is_trap(const Chain *chain, Component component) {
    const Paths *paths = &chain->graph->paths;
    bool goes_on = false;
    for (uint32_t at = component.start; at < component.end; at++) {
        const uint32_t node = chain->components.order[at];
        const Edge *edges = paths_edges(paths, node);
        for (uint32_t i = 0; i < paths_count(paths, node); i++) {
            if (edges[i] != EDGE_NOWHERE &&
                !component_holds(&chain->components, component, edges[i]))
                return false;
            goes_on |= edges[i] != EDGE_NOWHERE;
        }
    }
    return goes_on;
}

/* Runs the steps of the elimination in reverse, each transposed. */
static void follow_equations(const Pool *pool) {
    const Chain *chain = pool->chain;
    const Field field = chain->field;
    for (size_t own = 0, i = 0; own < pool->size; own++)
        for (; i < chain->hop_ends.items[own]; i++)
            number_add_product(field, visits_of(pool, chain->hops.items[i].to),
                               visits_of(pool, (uint32_t)own), &chain->hops.items[i].share);
    for (uint32_t own = pool->size; own-- > 0;) {
        number_divide(field, visits_of(pool, own), &chain->leavings.items[own]);
        for (size_t i = own ? chain->back_ends.items[own - 1] : 0; i < chain->back_ends.items[own];
             i++)
            number_add_product(field, visits_of(pool, chain->backs.items[i].to),
                               visits_of(pool, own), &chain->backs.items[i].share);
    }
}

static void solve_densely(const Pool *pool) {
    fmpq_mat_t equations, inflow, visits;
    fmpq_mat_init(equations, (slong)pool->size, (slong)pool->size);
    fmpq_mat_init(inflow, (slong)pool->size, 1);
    fmpq_mat_init(visits, (slong)pool->size, 1);
    fmpq_mat_one(equations);
    /* The solver clears the denominators of each equation, so the long ones are taken out first. */
    SCOPED(Int) common = 1;
    for (uint32_t own = 0; own < pool->size; own++)
        fmpz_lcm(&common, &common, &visits_of(pool, own)->exact.den);
    for (uint32_t own = 0; own < pool->size; own++) {
        fmpq_mul_fmpz(fmpq_mat_entry(inflow, (slong)own, 0), &visits_of(pool, own)->exact, &common);
        for (Ways ways = ways_from(pool->chain, pool->nodes[own]); ways_next(pool->chain, &ways);) {
            if (index_in(pool, ways.edge) == pool->size)
                continue;
            Ratio *term = fmpq_mat_entry(equations, (slong)index_in(pool, ways.edge), (slong)own);
            fmpq_sub(term, term, &ways.share.exact);
        }
    }
    const bool is_regular = fmpq_mat_solve_dixon(visits, equations, inflow);
    assert(is_regular);
    for (uint32_t own = 0; is_regular && own < pool->size; own++)
        fmpq_div_fmpz(&visits_of(pool, own)->exact, fmpq_mat_entry(visits, (slong)own, 0), &common);
    fmpq_mat_clear(equations);
    fmpq_mat_clear(inflow);
    fmpq_mat_clear(visits);
}

/* The edges within a pool, and what is still to be passed on from each node. */
typedef struct {
    VEC(Hop) hops;
    VEC(size_t) ends;
    Rough *waiting, *passed;
} Spread;

/* Passes on what waits at each node. It returns whether all of that was too little to matter. */
static bool sweep(const Pool *pool, const Spread *spread, Rough *moved) {
    enum { GOOD_BITS = 60 };
    bool is_settled = true;
    *moved = (Rough){0};
    for (uint32_t own = pool->size; own-- > 0;) {
        const Rough amount = spread->waiting[own];
        if (amount.scaled == 0)
            continue;
        spread->waiting[own] = (Rough){0};
        spread->passed[own] = rough_add(spread->passed[own], amount);
        *moved = rough_add(*moved, amount);
        is_settled = is_settled && rough_log2(amount) < rough_log2(spread->passed[own]) - GOOD_BITS;
        for (size_t i = own ? spread->ends.items[own - 1] : 0; i < spread->ends.items[own]; i++) {
            Rough *to = &spread->waiting[spread->hops.items[i].to];
            *to = rough_add_product(*to, amount, spread->hops.items[i].share.rough);
        }
    }
    return is_settled;
}

/* Gauss-Seidel. It gives up, with the pool as it was, unless what moves keeps on halving. */
static bool iterate(const Pool *pool, bool *is_settled) {
    enum { SWEEPS_TO_HALVE = 64 };
    Machine *vm = pool->chain->graph->vm;
    FREED Rough *amounts = mem_alloc(2 * (size_t)pool->size, sizeof *amounts);
    Spread spread = {.waiting = amounts, amounts + pool->size};
    for (uint32_t own = 0; own < pool->size; own++) {
        spread.waiting[own] = visits_of(pool, own)->rough;
        for (Ways ways = ways_from(pool->chain, pool->nodes[own]); ways_next(pool->chain, &ways);)
            if (index_in(pool, ways.edge) < pool->size)
                VEC_PUSH(spread.hops, (Hop){index_in(pool, ways.edge), ways.share});
        VEC_PUSH(spread.ends, spread.hops.count);
    }
    bool ok = true;
    int64_t least = INT64_MAX;
    for (size_t idle = 0; ok && !*is_settled && idle < SWEEPS_TO_HALVE; idle++) {
        Rough moved;
        *is_settled = sweep(pool, &spread, &moved);
        idle = rough_log2(moved) < least ? 0 : idle;
        least = rough_log2(moved) < least ? rough_log2(moved) : least;
        ok = context_go_on(vm->context, &vm->fault);
    }
    for (uint32_t own = 0; *is_settled && own < pool->size; own++)
        visits_of(pool, own)->rough = spread.passed[own];
    VEC_FREE(spread.hops);
    VEC_FREE(spread.ends);
    return ok;
}

static bool circulate(const Pool *pool) {
    enum {
        SMALL_POOL = 16,
        PRODUCTS_A_NODE = 8,
        ROUGH_PRODUCTS_A_NODE = 200,
        LARGEST_DENSE = 2500
    };
    Chain *chain = pool->chain;
    const bool is_exact = chain->field == FIELD_EXACT,
               has_other_way = chain->graph->vm->context->shortcuts && pool->size > SMALL_POOL &&
                               (!is_exact || pool->size <= LARGEST_DENSE);
    const size_t budget = (size_t)pool->size * (is_exact ? PRODUCTS_A_NODE : ROUGH_PRODUCTS_A_NODE);
    if (!chain_eliminate(chain, pool->component, has_other_way ? budget : SIZE_MAX))
        return false;
    if (chain->hop_ends.count < pool->size) {
        bool is_settled = is_exact;
        if (is_exact)
            solve_densely(pool);
        else if (!iterate(pool, &is_settled))
            return false;
        if (is_settled || !chain_eliminate(chain, pool->component, SIZE_MAX))
            return is_settled;
    }
    follow_equations(pool);
    return true;
}

bool flow_comes_round(const Chain *chain, Component component) {
    const Paths *paths = &chain->graph->paths;
    const uint32_t node = chain->components.order[component.start];
    bool found = component.end - component.start > 1;
    for (uint32_t i = 0; !found && chain->components.has_cycle && i < paths_count(paths, node); i++)
        found = paths_edges(paths, node)[i] == node;
    return found;
}

bool flow_find(Chain *chain, Number *visits) {
    Machine *vm = chain->graph->vm;
    const Components *components = &chain->components;
    assert(chain->width == 0 && !chain->sums);
    if (components->ends.count > 0)
        visits[0] = number_of(chain->field, &(Ratio){1, 1});
    for (size_t i = components->ends.count; i-- > 0;) {
        const Component component = component_at(components, i);
        const Pool pool = {chain, component, component.end - component.start,
                           components->order + component.start, visits};
        const bool cycles = flow_comes_round(chain, component);
        if (cycles && flow_is_trap(chain, component))
            continue;
        if (!context_go_on(vm->context, &vm->fault) || (cycles && !circulate(&pool)))
            return false;
        for (uint32_t own = 0; own < pool.size; own++)
            for (Ways ways = ways_from(chain, pool.nodes[own]); ways_next(chain, &ways);)
                if (edge_is_node(ways.edge) && index_in(&pool, ways.edge) == pool.size)
                    number_add_product(chain->field, &visits[ways.edge], visits_of(&pool, own),
                                       &ways.share);
    }
    return true;
}

bool flow_has_trap(const Chain *chain) {
    bool found = false;
    for (size_t i = 0; chain->components.has_cycle && !found && i < chain->components.ends.count;
         i++)
        found = flow_is_trap(chain, component_at(&chain->components, i));
    return found;
}

static void add_end(const Tuples *tuples, Edge end, const Number *visits, const Number *share,
                    Distribution *found) {
    const Tuple *tuple = tuples_get(tuples, end & ~EDGE_END);
    if (tuple->count > 0)
        number_add_product(found->field, distribution_add(found, &tuple->terms[0].num), visits,
                           share);
}

void flow_gather_ends(const Chain *chain, const Number *visits, const Tuples *tuples,
                      Distribution *found) {
    const Paths *paths = &chain->graph->paths;
    const Number one = number_of(chain->field, &(Ratio){1, 1});
    if (!edge_is_node(paths->edges.items[0]) && paths->edges.items[0] != EDGE_NOWHERE)
        add_end(tuples, paths->edges.items[0], &one, &one, found);
    for (uint32_t node = 0; node < paths->nodes.count; node++)
        for (Ways ways = ways_from(chain, node); ways_next(chain, &ways);)
            if (!edge_is_node(ways.edge))
                add_end(tuples, ways.edge, &visits[node], &ways.share, found);
}
