/* Making, copying and searching the syntax tree. */
#include "compiler/syntax/tree.h"

/* Where a node keeps its children. The unused slots are NULL. */
typedef struct {
    Node **slots[MOST_CHILDREN];
} Slots;

#define SLOTS(...) ((Slots){{__VA_ARGS__}})

static Slots slots_of(Node *node) {
    switch (node->kind) {
    case NODE_NUMBER:
    case NODE_TEXT:
    case NODE_NAME:
    case NODE_BREAK:
    case NODE_STOP:
    case NODE_DEFINE:
        break;
    case NODE_INQUIRY:
        return SLOTS(&node->inquiry.value, &node->inquiry.bindings, &node->inquiry.where,
                     &node->inquiry.first, &node->inquiry.inputs);
    case NODE_DATA:
        return SLOTS(&node->data.index);
    case NODE_PART:
        return SLOTS(&node->part.list);
    case NODE_NEGATE:
    case NODE_NOT:
    case NODE_FILTER:
    case NODE_USE:
    case NODE_SEAT:
    case NODE_REQUIRE:
    case NODE_RETURN:
        return SLOTS(&node->operand);
    case NODE_LIST:
    case NODE_PRINT:
        return SLOTS(&node->items);
    case NODE_PREFER:
        return SLOTS(&node->prefer.wants, &node->prefer.forever);
    case NODE_COMPREHENSION:
        return SLOTS(&node->comprehension.value, &node->comprehension.clauses);
    case NODE_CALL:
        return SLOTS(&node->call.arguments);
    case NODE_ENTRY:
        return SLOTS(&node->entry.list, &node->entry.index);
    case NODE_ARITHMETIC:
        return SLOTS(&node->arithmetic.left, &node->arithmetic.right);
    case NODE_RANGE:
        return SLOTS(&node->range.first, &node->range.last, &node->range.step);
    case NODE_COMPARISON:
        return SLOTS(&node->comparison.first, &node->comparison.links);
    case NODE_LINK:
        return SLOTS(&node->link.right);
    case NODE_IN:
        return SLOTS(&node->membership.item, &node->membership.list);
    case NODE_AND:
    case NODE_OR:
        return SLOTS(&node->logic.left, &node->logic.right);
    case NODE_CONDITIONAL:
    case NODE_IF:
        return SLOTS(&node->branch.condition, &node->branch.then, &node->branch.otherwise);
    case NODE_BINDING:
    case NODE_PARAM:
    case NODE_SET:
    case NODE_LET:
    case NODE_EACH_HAS:
        return SLOTS(&node->definition.name, &node->definition.value, &node->definition.weights,
                     &node->definition.seat);
    case NODE_SHOW:
    case NODE_EXPECT:
    case NODE_PROVE:
        return SLOTS(&node->question.columns, &node->question.bindings, &node->question.where,
                     &node->question.first, &node->question.expected);
    case NODE_ASSIGN:
        return SLOTS(&node->assignment.target, &node->assignment.value);
    case NODE_ACTION:
        return SLOTS(&node->action.operands[0], &node->action.operands[1]);
    case NODE_REMOVE_EACH:
        return SLOTS(&node->removal.name, &node->removal.condition);
    case NODE_REPEAT:
        return SLOTS(&node->repeat.limit, &node->repeat.body);
    case NODE_GENERATOR:
    case NODE_FOR:
        return SLOTS(&node->loop.name, &node->loop.list, &node->loop.body);
    case NODE_CHOICE:
        return SLOTS(&node->choice.player, &node->choice.target, &node->choice.list,
                     &node->choice.seen, &node->choice.options, &node->choice.weights);
    case NODE_OPTION:
        return SLOTS(&node->option.guard, &node->option.body);
    }
    return SLOTS(NULL);
}

Children node_children(const Node *node) {
    const Slots slots = slots_of((Node *)node);
    Children children = {0};
    for (size_t i = 0; i < MOST_CHILDREN && slots.slots[i]; i++)
        children.lists[i] = *slots.slots[i];
    return children;
}

Node *tree_add(Tree *tree, Node model) {
    const Children children = node_children(&model);
    model.depth = 1;
    for (size_t i = 0; i < MOST_CHILDREN; i++)
        NODE_EACH (child, children.lists[i])
            if (child->depth >= model.depth)
                model.depth = child->depth + 1;
    model.id = tree->node_count++;
    Node *node = arena_alloc(&tree->arena, sizeof *node);
    *node = model;
    return node;
}

Node *tree_copy(Tree *tree, const Node *node) {
    if (!node)
        return NULL;
    Node model = *node;
    const Slots slots = slots_of(&model);
    for (size_t i = 0; i < MOST_CHILDREN && slots.slots[i]; i++)
        *slots.slots[i] = tree_copy_all(tree, *slots.slots[i]);
    model.next = NULL;
    return tree_add(tree, model);
}

Node *tree_copy_all(Tree *tree, const Node *first) {
    Node *copy = NULL, **end = &copy;
    NODE_EACH (node, first) {
        *end = tree_copy(tree, node);
        end = &(*end)->next;
    }
    return copy;
}

List **tree_new_cells(Tree *tree, size_t count) {
    const Cells cells = {arena_alloc(&tree->arena, count * sizeof(List *)), count};
    VEC_PUSH(tree->cells, cells);
    return cells.items;
}

void tree_free(Tree *tree) {
    VEC_EACH (const Cells, cells, tree->cells)
        for (size_t i = 0; i < cells->count; i++)
            list_release(&cells->items[i]);
    VEC_FREE(tree->cells);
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

const Node *node_search(const Node *node, NodeTest *test, const void *data) {
    if (!node || test(node, data))
        return node;
    const Children children = node_children(node);
    const Node *found = NULL;
    for (size_t i = 0; !found && i < MOST_CHILDREN; i++)
        found = nodes_search(children.lists[i], test, data);
    return found;
}

const Node *nodes_search(const Node *first, NodeTest *test, const void *data) {
    const Node *found = NULL;
    for (const Node *node = first; node && !found; node = node->next)
        found = node_search(node, test, data);
    return found;
}

static bool has_kind(const Node *node, const void *kind) {
    return node->kind == *(const NodeKind *)kind;
}

const Node *node_find(const Node *first, NodeKind kind) {
    return nodes_search(first, has_kind, &kind);
}

bool node_is_declaration(const Node *node) {
    switch (node->kind) {
    case DECLARATION_KINDS:
        return true;
    case EXPRESSION_KINDS:
    case PART_KINDS:
    case RUNNING_KINDS:
        break;
    }
    return false;
}

Span node_heading(const Node *node) {
    Span span = node->span;
    if (node->kind == NODE_REPEAT) {
        const Node *limit = node->repeat.limit;
        span.end = limit ? limit->span.end : span.start + (uint32_t)strlen("repeat");
    } else if (node->kind == NODE_FOR) {
        span.end = node->loop.name->span.end;
    } else if (node->kind == NODE_CHOICE && !node->choice.target) {
        span.end = span.start + (uint32_t)strcspn(span.source->text + span.start, "{\n");
        while (span.end > span.start && span.source->text[span.end - 1] == ' ')
            span.end--;
    }
    return span;
}

Node *bindings_with_value(Tree *tree, const Node *bindings, const char *name, Node *value) {
    Node *copy = tree_copy_all(tree, bindings);
    NODE_EDIT_EACH (binding, copy)
        if (strcmp(binding->definition.name->name.text, name) == 0)
            binding->definition.value = value;
    return copy;
}
