/* Making and searching the syntax tree. */
#include "syntax/tree.h"

#define CHILDREN(node) \
    { (node)->a, (node)->b, (node)->c, (node)->d }

Node *tree_add(Tree *tree, Node model) {
    const Node *const children[] = CHILDREN(&model);
    model.depth = 1;
    for (size_t i = 0; i < COUNT_OF(children); i++)
        NODE_EACH (child, children[i])
            if (child->depth >= model.depth)
                model.depth = child->depth + 1;
    model.number = tree->node_count++;
    Node *node = arena_alloc(&tree->arena, sizeof *node);
    *node = model;
    return node;
}

void tree_free(Tree *tree) {
    VEC_EACH (Source *, source, tree->sources)
        source_free(*source);
    VEC_FREE(tree->sources);
    arena_free(&tree->arena);
}

size_t node_count(const Node *first) {
    size_t count = 0;
    NODE_EACH (node, first)
        count++;
    return count;
}

const Node *node_find(const Node *first, NodeKind kind) {
    NODE_EACH (node, first) {
        const Node *const children[] = CHILDREN(node);
        const Node *found = node->kind == kind ? node : NULL;
        for (size_t i = 0; !found && i < COUNT_OF(children); i++)
            found = node_find(children[i], kind);
        if (found)
            return found;
    }
    return NULL;
}

bool node_mentions(const Node *node, const char *name) {
    if (node->kind == NODE_NAME)
        return strcmp(node->text, name) == 0;
    const Node *const children[] = CHILDREN(node);
    for (size_t i = 0; i < COUNT_OF(children); i++)
        if (nodes_mention(children[i], name))
            return true;
    return false;
}

bool nodes_mention(const Node *first, const char *name) {
    NODE_EACH (node, first)
        if (node_mentions(node, name))
            return true;
    return false;
}
