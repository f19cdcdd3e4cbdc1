/* Valuing a policy through the heads, and improving it. As in chance/chain.c nothing is subtracted
 * on the way to a chance, so doubles lose little. */
#include "solve/dice/component.h"

#include <math.h>

enum { MOST_HEADS = 60, MOST_POLICIES = 50 };

/* As parts of the largest want: options that are nearer than the first are equal, and those further
 * apart than the second are not. */
#define EQUAL_WITHIN 0x1p-44
#define CLEAR_BEYOND 0x1p-34
/* A chance falls below this many steps before it is too small for a double. */
#define SMALLEST_CHANCE 0x1p-400

/* A form has the terms that a state gets from outside the component, the chance that it leaves
 * before it comes to a head, and the chance that each head is the first that it comes to. */
enum { ESCAPE = TERMS, FIRST_HEAD, QUAD = 4 };

typedef struct {
    Unsolved *unsolved;
    Worth *worths;
    const uint32_t *order; /* each state comes after all that it leads to, except the heads */
    uint32_t first, size, head_count;
    size_t width; /* of a form, in whole quads */
} Component;

HOT OpenState *state_at(const Component *c, uint32_t index) {
    return &c->unsolved->open.items[c->order[index]];
}

HOT Link *links_of(const Component *c, const OpenState *state) {
    return &c->unsolved->links.items[state->first_link];
}

/* The form that a link to a state stands for. For a head that is just the head itself. */
HOT double *form_of_state(const Component *c, uint32_t number) {
    return &c->unsolved->forms.items[(number - c->first) * c->width];
}

/* What a head comes to after one way round. */
HOT double *form_of_head(const Component *c, uint32_t head) {
    return form_of_state(c, c->first + c->size + head);
}

/* Lists the heads, and returns false if they are too many. */
static bool find_heads(Component *c) {
    Unsolved *unsolved = c->unsolved;
    unsolved->heads.count = 0;
    for (uint32_t i = 0; i < c->size; i++)
        if (state_at(c, i)->is_head)
            VEC_PUSH(unsolved->heads, state_at(c, i)->entry);
    c->head_count = (uint32_t)unsolved->heads.count;
    c->width = FIRST_HEAD + (c->head_count + QUAD - 1) / QUAD * QUAD;
    return c->head_count <= MOST_HEADS;
}

HOT bool escapes(const Component *c, const Link *link) {
    return link->number == OUTSIDE || c->unsolved->open.items[link->number].escapes;
}

/* Whether play may leave the component from every state, whatever the players do. */
static bool is_sure_to_be_left(const Component *c) {
    for (uint32_t found = 0, before = 1; found < c->size && found != before;) {
        before = found;
        for (uint32_t i = 0; i < c->size; i++) {
            OpenState *state = state_at(c, i);
            uint32_t ways = 0;
            for (uint32_t j = 0; !state->escapes && j < state->link_count; j++)
                ways += escapes(c, &links_of(c, state)[j]);
            if (ways > (state->mover == CHANCE_MOVES ? 0 : state->link_count - 1)) {
                state->escapes = true;
                found++;
            }
        }
        if (found == c->size)
            return true;
    }
    return false;
}

HOT void add_quad(double *restrict total, double share, const double *restrict quad) {
#pragma GCC unroll 4
    for (size_t i = 0; i < QUAD; i++)
        total[i] += share * quad[i];
}

/* The mean of the forms that some links lead to. One link alone is taken for certain. */
HOT void mix_forms(const Component *c, const Link *links, uint32_t count, double *form) {
    for (size_t at = 0; at < c->width; at += QUAD) {
        double total[QUAD] = {0};
        for (const Link *link = links; link < links + count; link++) {
            const double share = count == 1 ? 1 : link->share, *terms = c->worths[link->to].terms;
            if (link->number != OUTSIDE)
                add_quad(total, share, form_of_state(c, link->number) + at);
            else if (at == 0)
                add_quad(total, share, (const double[]){terms[0], terms[1], terms[MEASURED], 1});
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < QUAD; i++)
            form[at + i] = total[i];
    }
}

static void find_forms(const Component *c) {
    VEC_RESERVE(c->unsolved->forms, (c->size + c->head_count) * c->width);
    for (uint32_t i = 0, head = 0; head < c->head_count; i++) {
        if (!state_at(c, i)->is_head)
            continue;
        memset(form_of_state(c, c->order[i]), 0, c->width * sizeof(double));
        form_of_state(c, c->order[i])[FIRST_HEAD + head++] = 1;
    }
    for (uint32_t i = 0, head = 0; i < c->size; i++) {
        const OpenState *state = state_at(c, i);
        double *form = state->is_head ? form_of_head(c, head++) : form_of_state(c, c->order[i]);
        if (state->mover == CHANCE_MOVES)
            mix_forms(c, links_of(c, state), state->link_count, form);
        else
            mix_forms(c, links_of(c, state) + state->pick, 1, form);
    }
}

/* Takes each head in turn out of all the heads' forms, which leaves their worths. */
static bool solve_heads(const Component *c) {
    for (uint32_t head = 0; head < c->head_count; head++) {
        double *own = form_of_head(c, head), leaving = 0;
        own[FIRST_HEAD + head] = 0;
        for (size_t i = ESCAPE; i < c->width; i++)
            leaving += own[i];
        if (leaving < SMALLEST_CHANCE)
            return false;
        for (size_t i = 0; i < c->width; i++)
            own[i] /= leaving;
        for (uint32_t other = 0; other < c->head_count; other++) {
            double *form = form_of_head(c, other);
            const double share = form[FIRST_HEAD + head];
            form[FIRST_HEAD + head] = 0;
            for (size_t at = 0; other != head && at < c->width; at += QUAD)
                add_quad(form + at, share, own + at);
        }
    }
    for (uint32_t head = 0; head < c->head_count; head++)
        memcpy(c->worths[c->unsolved->heads.items[head]].terms, form_of_head(c, head),
               sizeof(Worth));
    return true;
}

/* What a pass over the states has come upon. */
typedef struct {
    bool has_changed; /* the policy */
    bool has_doubt;   /* a tie that matters, or a chance that doubles may lose */
    double closest;
} Review;

static bool are_alike(const Worth *a, const Worth *b, double slack) {
    return fabs(a->terms[0] - b->terms[0]) <= slack && fabs(a->terms[1] - b->terms[1]) <= slack &&
           fabs(a->terms[MEASURED] - b->terms[MEASURED]) <= a->terms[MEASURED] * EQUAL_WITHIN;
}

HOT Worth choose(const Component *c, OpenState *state, Review *review) {
    const Link *links = links_of(c, state);
    const double slack = c->unsolved->largest * EQUAL_WITHIN;
    const Worth *best = &c->worths[links[state->pick].to];
    for (uint32_t i = 0; i < state->link_count; i++) {
        const Worth *worth = &c->worths[links[i].to];
        if (worth->terms[state->mover] > best->terms[state->mover] + slack) {
            best = worth;
            state->pick = i;
            review->has_changed = true;
        }
    }
    for (uint32_t i = 0; i < state->link_count; i++) {
        const Worth *worth = &c->worths[links[i].to];
        const double gap = best->terms[state->mover] - worth->terms[state->mover];
        if (gap > slack)
            review->closest = gap < review->closest ? gap : review->closest;
        else if (worth != best)
            review->has_doubt |= !are_alike(best, worth, slack);
    }
    return *best;
}

HOT Worth roll(const Component *c, const OpenState *state) {
    const Link *links = links_of(c, state);
    Worth mean = {0};
    for (uint32_t i = 0; i < state->link_count; i++) {
        const double *terms = c->worths[links[i].to].terms;
        mean.terms[0] += links[i].share * terms[0];
        mean.terms[1] += links[i].share * terms[1];
        mean.terms[MEASURED] += links[i].share * terms[MEASURED];
    }
    return mean;
}

/* Works out every state from the heads, and lets each player take what is best. */
static Review improve(const Component *c) {
    Review review = {.closest = INFINITY};
    for (uint32_t i = 0; i < c->size; i++) {
        OpenState *state = state_at(c, i);
        const Worth worth =
            state->mover == CHANCE_MOVES ? roll(c, state) : choose(c, state, &review);
        c->worths[state->entry] = worth;
        review.has_doubt |= worth.terms[MEASURED] > 0 && worth.terms[MEASURED] < SMALLEST_CHANCE;
    }
    return review;
}

static bool find_policy(const Component *c) {
    for (uint32_t head = 0; head < c->head_count; head++)
        c->worths[c->unsolved->heads.items[head]] = (Worth){0};
    Review review = improve(c);
    for (int tries = 0; c->head_count > 0 && (tries == 0 || review.has_changed); tries++) {
        find_forms(c);
        if (tries == MOST_POLICIES || !solve_heads(c))
            return false;
        review = improve(c);
    }

    c->unsolved->closest = fmin(c->unsolved->closest, review.closest);
    return !review.has_doubt;
}

bool unsolved_settle(Unsolved *unsolved, uint32_t first) {
    const uint32_t size = (uint32_t)unsolved->open.count - first;
    Component c = {unsolved, unsolved->ledger.worths.items,
                   unsolved->left.items + unsolved->left.count - size, first, size};
    assert(c.order[size - 1] == first);
    const bool ok = find_heads(&c) && is_sure_to_be_left(&c) && find_policy(&c);
    unsolved->links.count = unsolved->open.items[first].first_link;
    unsolved->open.count = first;
    unsolved->left.count -= size;
    return ok;
}

bool unsolved_is_clear(const Unsolved *unsolved) {
    return unsolved->closest > unsolved->largest * CLEAR_BEYOND;
}

void unsolved_free(Unsolved *unsolved) {
    ledger_free(&unsolved->ledger);
    VEC_FREE(unsolved->open);
    VEC_FREE(unsolved->links);
    VEC_FREE(unsolved->left);
    VEC_FREE(unsolved->forms);
    VEC_FREE(unsolved->heads);
}
