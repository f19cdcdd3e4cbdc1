/* Decides how people are kept. A rule whose course depends only on counts needs only a log of its
 * removals. Any other stores every person, and as much of their history as is ever read. */
#include "compiler/optimize/optimizer.h"

static const Effects only_counts = {ASPECT_COUNT | ASPECT_DEPARTED | ASPECT_PLACES |
                                        ASPECT_POINTER | ASPECT_FACING | ASPECT_ROUND |
                                        ASPECT_VARIABLES,
                                    ASPECTS_OF_LEAVING | ASPECT_PLACES | ASPECT_ROUND |
                                        ASPECT_VARIABLES | ASPECT_CONTROL | ASPECT_OUTPUT};

/* What a `return` reads is asked once the course is over, so a log can answer it. */
static const Node *find_cause(const Node *first) {
    NODE_EACH (node, first) {
        if (node->kind == NODE_RETURN && !(node->effects.writes & ASPECT_CHOICE))
            continue;
        const Node *cause = effects_within(node->own, only_counts) ? NULL : node;
        const Children children = node_children(node);
        for (size_t i = 0; !cause && i < MOST_CHILDREN; i++)
            cause = find_cause(children.lists[i]);
        if (cause)
            return cause;
    }
    return NULL;
}

static bool changes_seats(const Node *node, const void *unused) {
    (void)unused;
    return node->own.writes & ASPECT_SEATING;
}

Eligibility plan_storage(Storage *storage, const Body *body, unsigned asked, bool shortcuts) {
    const unsigned reads = body->effects.reads | asked;
    const Node *mover = nodes_search(body->statements, changes_seats, NULL);
    const Node *cause = mover ? mover : find_cause(body->statements);
    storage->keeping = (Keeping){reads & ASPECT_PAST_ROUNDS ? REMEMBER_ROUNDS
                                 : reads & ASPECT_HISTORY   ? REMEMBER_ORDER
                                                            : REMEMBER_LAST,
                                 shortcuts && !cause, mover != NULL, body->labels == TYPE_TEXT};
    if (cause) {
        storage->dense_because = node_heading(cause);
        return refused("needs every person stored", cause);
    }
    return body->seating ? ALLOWED : refused("nobody is seated", NULL);
}
