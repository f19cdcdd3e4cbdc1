/* A team's best joint plan, by branch and bound over pure strategies.
 *
 * Views are given their moves from the top of the tree down. For the bound, each view that play is
 * sure to come to takes one move, and below those everybody is let see everything. */
#include "solve/form/solvers.h"

#include <inttypes.h>

/* A search may visit so many nodes of the tree for each state that is allowed. */
enum { VISITS_A_STATE = 100 };

typedef struct {
    const SequenceForm *form;
    const Branch *tree;
    /* By node: */
    uint32_t *ends;             /* the first node that is not below it */
    uint32_t *depths;           /* how many moves lead to it */
    Int *values;                /* at a leaf, its chance times its ranked wants, as one integer */
    bool *is_sure;              /* only chance and the moves that are given lead to it */
    Int *promise;               /* by move: the most that it could bring at those nodes */
    uint32_t *given;            /* by view: its move, or NO_INDEX */
    VEC(uint32_t) open, fronts; /* the nodes that play can come to; the views that are next */
    bool *is_front;             /* by view */
    uint64_t visits;
} Planning;

/* Each want is weighted above all that the later ones could add up to. */
static void weigh_leaves(Planning *p) {
    const SequenceForm *form = p->form;
    const size_t count = form->tree.count, player = form->views.items[0].player;
    SCOPED(Ratios) shares = ratios_of_zeros(form->leaves.count);
    SCOPED(Int) common = 0, room = 0;
    for (size_t term = PAY_WANTS; term < form->terms; term++) {
        fmpz_one(&common);
        fmpz_one(&room);
        for (size_t leaf = 0; leaf < shares.count; leaf++) {
            fmpq_mul(&shares.items[leaf], &form->leaves.items[leaf].chance,
                     &form_payoff(form, leaf, player)[term]);
            fmpz_lcm(&common, &common, &shares.items[leaf].den);
        }
        VEC_EACH (Ratio, share, shares) {
            fmpq_mul_fmpz(share, share, &common);
            fmpz_addmul(&room, &share->num, INT(2 * (Small)fmpq_sgn(share)));
        }
        for (size_t node = 0; node < count; node++) {
            if (p->tree[node].leaf == NO_INDEX)
                continue;
            int_mul(&p->values[node], &p->values[node], &room);
            int_add(&p->values[node], &p->values[node], &shares.items[p->tree[node].leaf].num);
        }
    }
}

/* The view of a node that is no leaf, or NO_INDEX if chance picks there. */
HOT uint32_t view_at(const Planning *p, uint32_t node) {
    const uint32_t move = p->tree[node + 1].move;
    return move == NO_INDEX ? NO_INDEX : p->form->view_of.items[move];
}

static void find_open(Planning *p) {
    p->open.count = 0;
    for (uint32_t node = 0; node < p->form->tree.count;) {
        const Branch *branch = &p->tree[node];
        const uint32_t given =
            branch->move == NO_INDEX ? NO_INDEX : p->given[p->form->view_of.items[branch->move]];
        if (given != NO_INDEX && given != branch->move) {
            node = p->ends[node];
            continue;
        }
        p->is_sure[node] = node == 0 || (p->is_sure[branch->parent] && given == branch->move);
        VEC_PUSH(p->open, node++);
    }
    p->visits += p->open.count;
}

/* What could be had below a node by those who saw everything. */
static void value_freely(Planning *p, uint32_t node) {
    const uint32_t view = view_at(p, node);
    bool is_first = true;
    for (uint32_t child = node + 1; child < p->ends[node]; child = p->ends[child]) {
        if (view != NO_INDEX && p->given[view] != NO_INDEX && p->given[view] != p->tree[child].move)
            continue;
        if (is_first || (view != NO_INDEX && int_less(&p->values[node], &p->values[child])))
            int_set(&p->values[node], &p->values[child]);
        else if (view == NO_INDEX)
            int_add(&p->values[node], &p->values[node], &p->values[child]);
        is_first = false;
    }
}

static uint32_t most_promising(const Planning *p, const InfoSet *view) {
    uint32_t best = view->first;
    EACH_MOVE (move, view)
        best = int_less(&p->promise[best], &p->promise[move]) ? move : best;
    return best;
}

static void add_front(Planning *p, uint32_t node, uint32_t view) {
    if (!p->is_front[view]) {
        VEC_PUSH(p->fronts, view);
        EACH_MOVE (move, &p->form->views.items[view])
            int_clear(&p->promise[move]);
    }
    p->is_front[view] = true;
    for (uint32_t child = node + 1; child < p->ends[node]; child = p->ends[child])
        int_add(&p->promise[p->tree[child].move], &p->promise[p->tree[child].move],
                &p->values[child]);
}

/* Finds the bound, and returns the topmost view that needs a move, or NO_INDEX if none does. */
static uint32_t find_bound(Planning *p, Int *bound) {
    uint32_t topmost = NO_INDEX;
    find_open(p);
    int_clear(bound);
    p->fronts.count = 0;
    for (size_t i = p->open.count; i-- > 0;) {
        const uint32_t node = p->open.items[i];
        if (p->tree[node].leaf != NO_INDEX) {
            int_add(bound, bound, p->is_sure[node] ? &p->values[node] : INT(0));
        } else if (!p->is_sure[node]) {
            value_freely(p, node);
        } else if (view_at(p, node) != NO_INDEX && p->given[view_at(p, node)] == NO_INDEX) {
            add_front(p, node, view_at(p, node));
            topmost = topmost == NO_INDEX || p->depths[node] <= p->depths[topmost] ? node : topmost;
        }
    }
    VEC_EACH (const uint32_t, view, p->fronts) {
        int_add(bound, bound, &p->promise[most_promising(p, &p->form->views.items[*view])]);
        p->is_front[*view] = false;
    }
    return topmost == NO_INDEX ? NO_INDEX : view_at(p, topmost);
}

/* A view's moves are tried from the most promising on, going round. */
typedef struct {
    uint32_t view, first;
} Trial;

static bool search(Planning *p, uint32_t *best) {
    const SequenceForm *form = p->form;
    const uint64_t limit = form->context->limits.states;
    FREED VEC(Trial) trials = {0};
    SCOPED(Int) bound = 0, record = 0;
    for (bool has_record = false; p->visits / VISITS_A_STATE < limit;) {
        const uint32_t view = find_bound(p, &bound);
        const bool is_better = !has_record || int_less(&record, &bound);
        if (is_better && view != NO_INDEX) {
            p->given[view] = most_promising(p, &form->views.items[view]);
            VEC_PUSH(trials, (Trial){view, p->given[view]});
            continue;
        }
        if (is_better) {
            int_set(&record, &bound);
            memcpy(best, p->given, form->views.count * sizeof *best);
            has_record = true;
        }
        for (; trials.count > 0; p->given[trials.items[--trials.count].view] = NO_INDEX) {
            const InfoSet *latest = &form->views.items[VEC_LAST(trials).view];
            uint32_t *move = &p->given[VEC_LAST(trials).view];
            *move = latest->first + (*move + 1 - latest->first) % latest->count;
            if (*move != VEC_LAST(trials).first)
                break;
        }
        if (trials.count == 0 || !context_go_on(form->context, form->fault))
            return trials.count == 0;
    }
    return fault_limit(form->fault, control_name(form->context, CONTROL_MAX_STATES),
                       "the search for the best joint plan of %zu views has passed %" PRIu64
                       " steps",
                       form->views.count, limit * VISITS_A_STATE);
}

/* Where the plan never leads, he does as well as he can against a team that may slip. */
static void fill_gaps(const SequenceForm *form, const uint32_t *plan, Profile *profile) {
    for (int pass = 0; pass < 2; pass++) {
        SCOPED(Appraisal) appraisal;
        form_appraise(form, profile->odds.items, form_wants(form), NO_FURTHER, &appraisal);
        for (size_t i = form->views.count; i-- > 0;) {
            const InfoSet *view = &form->views.items[i];
            uint32_t best = plan[i] == NO_INDEX ? view->first : plan[i];
            EACH_MOVE (move, view)
                if (plan[i] == NO_INDEX && appraisal_compare(form, &appraisal, move, best) > 0)
                    best = move;
            EACH_MOVE (move, view)
                if (appraisal.reach.items[move].num != 0)
                    fmpq_set_si(&profile->odds.items[move], move == best, 1);
            appraisal_pass_up(form, view, profile->odds.items, form_wants(form), &appraisal);
        }
    }
    profile_slip_evenly(profile);
}

bool joint_plan_find(const SequenceForm *form, Profile *profile) {
    const size_t nodes = form->tree.count, moves = form->view_of.count, views = form->views.count;
    FREED uint32_t *numbers = mem_alloc(2 * (nodes + views), sizeof *numbers);
    FREED bool *flags = mem_alloc(nodes + views, sizeof *flags);
    FREED Int *values = mem_alloc(nodes + moves, sizeof *values);
    Planning p = {form,
                  form->tree.items,
                  numbers,
                  numbers + nodes,
                  values,
                  flags,
                  values + nodes,
                  numbers + 2 * nodes,
                  .is_front = flags + nodes};
    memset(p.given, UINT8_MAX, views * sizeof *p.given);
    for (uint32_t node = 1; node < nodes; node++)
        p.depths[node] = p.depths[p.tree[node].parent] + (p.tree[node].move != NO_INDEX);
    for (uint32_t node = (uint32_t)nodes; node-- > 0;) {
        p.ends[node] = p.ends[node] ? p.ends[node] : node + 1;
        if (node > 0 && !p.ends[p.tree[node].parent])
            p.ends[p.tree[node].parent] = p.ends[node];
    }
    weigh_leaves(&p);
    const bool ok = search(&p, p.given + views);
    if (ok)
        fill_gaps(form, p.given + views, profile);
    for (size_t i = 0; i < nodes + moves; i++)
        int_clear(&values[i]);
    VEC_FREE(p.open);
    VEC_FREE(p.fronts);
    return ok;
}
