/* The syntax tree. It records what was written, and knows nothing of what it means. */
#ifndef SYNTAX_TREE_H
#define SYNTAX_TREE_H

#include "base/arena.h"
#include "base/source.h"

/* Each kind says how it uses a node's fields. Square brackets mark a child that may be NULL, and
 * dots a child that heads a list linked by `next`. */
typedef enum {
    NODE_NUMBER,        /* text */
    NODE_TEXT,          /* "text" */
    NODE_NAME,          /* text */
    NODE_LIST,          /* [a...] */
    NODE_COMPREHENSION, /* a for b in c [if d] */
    NODE_CALL,          /* a(b...) */
    NODE_INDEX,         /* a[b] */
    NODE_NEGATE,        /* -a */
    NODE_ARITHMETIC,    /* a variant b, with an Arithmetic */
    NODE_RANGE,         /* a..[b] */
    NODE_COMPARISON,    /* a b..., each b a NODE_LINK */
    NODE_LINK,          /* variant a, with a Comparison */
    NODE_IN,            /* a in b */
    NODE_NOT,           /* not a */
    NODE_AND,           /* a and b */
    NODE_OR,            /* a or b */
    NODE_CONDITIONAL,   /* if a then b else c */

    NODE_PARAM,         /* param a = b */
    NODE_SET,           /* set a = b */
    NODE_USE,           /* use a */
    NODE_PREFER,        /* prefer a... */
    NODE_SHOW,          /* show a... [b], with b a NODE_CLAUSES */
    NODE_EXPECT,        /* expect a... [b] [is c] */
    NODE_CLAUSES,       /* [for a...] [where b] [first c], each a a NODE_BINDING */
    NODE_BINDING,       /* a = b */
    NODE_LET,           /* let a = b */
    NODE_ASSIGN,        /* a = b */
    NODE_EACH_HAS,      /* each has a = b */
    NODE_SEAT,          /* variant of a, with a Formation */
    NODE_COUNT,         /* count a */
    NODE_COUNT_EVERY,   /* count every a */
    NODE_SKIP,          /* skip a */
    NODE_TURN,          /* turn */
    NODE_REVERSE,       /* reverse */
    NODE_GO_TO_PLACE,   /* go to place a */
    NODE_GO_TO_PERSON,  /* go to person a */
    NODE_REMOVE,        /* remove */
    NODE_REMOVE_ENDS,   /* remove ends */
    NODE_REMOVE_FIRST,  /* remove first [a], or with a `parts` above 0, remove lower ... */
    NODE_REMOVE_LAST,   /* remove last [a], or remove upper ...; variant is the rounding */
    NODE_REMOVE_PLACE,  /* remove place a */
    NODE_REMOVE_PERSON, /* remove person a */
    NODE_REMOVE_EVERY,  /* remove every a [from b] */
    NODE_REMOVE_EACH,   /* remove each a where b */
    NODE_IF,            /* if a { b... } [else { c... }] */
    NODE_REPEAT,        /* repeat variant [a] { b... }, with a Repetition */
    NODE_FOR,           /* for a in c { b... } */
    NODE_BREAK,         /* break */
    NODE_STOP,          /* stop */
    NODE_PRINT,         /* print a... */
    NODE_REQUIRE,       /* require a */
    NODE_ROLL,          /* roll a in b */
    NODE_CHOICE,        /* [player c] chooses a in b [seeing d...], or with no a, { b... } */
    NODE_OPTION,        /* option a [if c] { b... } */
} NodeKind;

typedef enum {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_DIVIDE_DOWN,
    ARITHMETIC_DIVIDE_UP,
    ARITHMETIC_MODULO,
    ARITHMETIC_POWER,
} Arithmetic;

/* Flipping the lowest bit of one gives its opposite. */
typedef enum {
    COMPARE_EQUAL,
    COMPARE_UNEQUAL,
    COMPARE_LESS,
    COMPARE_AT_LEAST,
    COMPARE_GREATER,
    COMPARE_AT_MOST,
} Comparison;

typedef enum { FORMATION_LINE, FORMATION_BOUNCING_LINE, FORMATION_CIRCLE } Formation;

typedef enum {
    REPEAT_FOREVER,
    REPEAT_WHILE,
    REPEAT_UNTIL,
    REPEAT_DOWN_TO,
    REPEAT_TIMES,
} Repetition;

typedef struct Node {
    NodeKind kind;
    int variant;
    int parts;       /* 2 for a half, 3 for a third, 4 for a quarter */
    uint32_t depth;  /* of the tree below, this node included */
    uint32_t number; /* counts the tree's nodes from 0 */
    Span span;
    const char *text;
    struct Node *a, *b, *c, *d;
    struct Node *next;
} Node;

#define NODE_EACH(node, first) for (const Node *node = (first); node; node = node->next)

/* Owns nodes, and the sources that their spans point into. All zeros is an empty tree. */
typedef struct {
    Arena arena;
    VEC(Source *) sources;
    uint32_t node_count;
} Tree;

/* A copy of `model` that the tree owns, with its depth and number filled in. */
Node *tree_add(Tree *tree, Node model);
void tree_free(Tree *tree);

size_t node_count(const Node *first);
/* The first node of a kind in the list or anywhere below it, or NULL. */
const Node *node_find(const Node *first, NodeKind kind);
/* Whether the name is written in the node or anywhere below it. */
bool node_mentions(const Node *node, const char *name);
/* The same for any node of a list. */
bool nodes_mention(const Node *first, const char *name);

/* Whether a statement stands apart from the run. */
static inline bool node_is_declaration(const Node *node) {
    return node->kind >= NODE_PARAM && node->kind <= NODE_EXPECT;
}

#endif
