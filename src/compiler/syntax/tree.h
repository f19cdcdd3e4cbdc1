/* The compiler turns a rule and a question into bytecode, and each stage of that has a folder. The
 * parser makes this tree, `check` gives it types, `optimize` plans its shortcuts with the help of
 * `algebra`, and `codegen` writes the `bytecode`.
 *
 * The parser records only what was written: `count every k` is an action whose operand is a name.
 * The checker works on a copy, and fills in the fields that are marked "checked", such as the
 * symbol that `k` stands for. */
#ifndef COMPILER_SYNTAX_TREE_H
#define COMPILER_SYNTAX_TREE_H

#include "base/arena.h"
#include "language/builtins.h"
#include "language/statements.h"
#include "language/symbol.h"

/* The comment on each kind names the member of `Node` that it uses. */
typedef enum {
    NODE_NUMBER,        /* number */
    NODE_TEXT,          /* text */
    NODE_NAME,          /* name */
    NODE_LIST,          /* items */
    NODE_COMPREHENSION, /* comprehension */
    NODE_CALL,          /* call */
    NODE_ENTRY,         /* entry */
    NODE_NEGATE,        /* operand */
    NODE_ARITHMETIC,    /* arithmetic */
    NODE_RANGE,         /* range */
    NODE_COMPARISON,    /* comparison */
    NODE_IN,            /* membership */
    NODE_NOT,           /* operand */
    NODE_AND,           /* logic */
    NODE_OR,            /* logic */
    NODE_CONDITIONAL,   /* branch */

    NODE_INQUIRY, /* inquiry: a question within a question */
    NODE_DATA,    /* data: values that come from a file or a command line */
    NODE_PART,    /* part: one entry of a list that several names share out */

    NODE_LINK,      /* link: one comparison of a chain */
    NODE_GENERATOR, /* loop, with no body: the `for x in LIST` of a comprehension */
    NODE_FILTER,    /* operand: the `if C` of a comprehension */
    NODE_BINDING,   /* definition: the `NAME = E` of a question */
    NODE_OPTION,    /* option */

    NODE_PARAM,       /* definition */
    NODE_SET,         /* definition */
    NODE_USE,         /* operand */
    NODE_PREFER,      /* prefer */
    NODE_SHOW,        /* question */
    NODE_EXPECT,      /* question */
    NODE_PROVE,       /* question */
    NODE_DEFINE,      /* define */
    NODE_RETURN,      /* operand */
    NODE_LET,         /* definition */
    NODE_EACH_HAS,    /* definition */
    NODE_ASSIGN,      /* assignment */
    NODE_SEAT,        /* operand */
    NODE_ACTION,      /* action */
    NODE_REMOVE_EACH, /* removal */
    NODE_IF,          /* branch */
    NODE_REPEAT,      /* repeat */
    NODE_FOR,         /* loop */
    NODE_BREAK,
    NODE_STOP,
    NODE_PRINT,   /* items */
    NODE_REQUIRE, /* operand */
    NODE_CHOICE,  /* choice: `choose`, `player ... chooses` or `roll` */
} NodeKind;

/* A switch over the kinds has no `default`, so that the C compiler names each one that lacks a new
 * kind. These are the labels for the kinds that a switch never meets. */
/* clang-format off */
#define EXPRESSION_KINDS                                                                           \
    NODE_NUMBER: case NODE_TEXT: case NODE_NAME: case NODE_LIST: case NODE_COMPREHENSION:          \
    case NODE_CALL: case NODE_ENTRY: case NODE_NEGATE: case NODE_ARITHMETIC: case NODE_RANGE:      \
    case NODE_COMPARISON: case NODE_IN: case NODE_NOT: case NODE_AND: case NODE_OR:                \
    case NODE_CONDITIONAL: case NODE_INQUIRY: case NODE_DATA: case NODE_PART
#define PART_KINDS                                                                                 \
    NODE_LINK: case NODE_GENERATOR: case NODE_FILTER: case NODE_BINDING: case NODE_OPTION
#define DECLARATION_KINDS                                                                          \
    NODE_PARAM: case NODE_SET: case NODE_USE: case NODE_PREFER: case NODE_SHOW:                \
    case NODE_EXPECT: case NODE_PROVE: case NODE_DEFINE
#define RUNNING_KINDS                                                                              \
    NODE_LET: case NODE_EACH_HAS: case NODE_ASSIGN: case NODE_SEAT: case NODE_ACTION:              \
    case NODE_REMOVE_EACH: case NODE_IF: case NODE_REPEAT: case NODE_FOR: case NODE_BREAK:         \
    case NODE_STOP: case NODE_PRINT: case NODE_REQUIRE: case NODE_CHOICE: case NODE_RETURN
/* clang-format on */

typedef enum {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_DIVIDE_DOWN,
    ARITHMETIC_DIVIDE_UP,
    ARITHMETIC_DIVIDE_EXACTLY,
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

static inline Comparison comparison_opposite(Comparison comparison) {
    return (Comparison)(comparison ^ 1);
}

static inline bool comparison_is_equality(Comparison comparison) {
    return comparison == COMPARE_EQUAL || comparison == COMPARE_UNEQUAL;
}

/* A child with a plural name, and any block, heads a list that is linked by `next`. */
typedef struct Node Node;
struct Node {
    NodeKind kind;
    Statement statement; /* its row in the table of statements */
    Span span;
    uint32_t depth; /* of the tree below, this node included */
    uint32_t id;    /* counts the nodes of one tree from 0 */
    Node *next;

    Type type;        /* checked: of an expression */
    bool are_weights; /* checked: a list of fractions that is used as whole numbers in proportion */
    Effects own;      /* checked: of this node alone */
    Effects effects;  /* checked: of this node and all below it */

    union {
        Node *operand;
        Node *items;
        const char *text;
        struct {
            const char *digits;
            Int value; /* checked: packed, if it is no integer */
        } number;
        struct {
            const char *text;
            Symbol *symbol;         /* checked: what it stands for, or else */
            const Builtin *builtin; /* checked; if it is set before, nothing can hide it */
        } name;
        struct {
            Node *value, *clauses; /* the clauses are generators and filters */
        } comprehension;
        struct {
            const Node *callee; /* a name, which is not a child */
            Node *arguments;
            const Builtin *builtin;          /* checked: what is called, or else */
            const struct Instance *instance; /* checked: a function of the file, or else */
            uint32_t lua_function;           /* checked: its index in the library */
            Type any;      /* checked: what TYPE_ANY stands for in a built-in's row */
            bool is_given; /* `f(A given B)`, whose second argument is B */
        } call;
        struct {
            Node *list, *index;
        } entry;
        struct {
            Node *left, *right;
            Arithmetic operation;
        } arithmetic;
        struct {
            Node *first, *last; /* an open range has no last */
            Node *step;         /* or NULL */
        } range;
        struct {
            Node *first, *links;
        } comparison;
        struct {
            Node *right;
            Comparison comparison;
        } link;
        struct {
            Node *item, *list;
        } membership;
        struct {
            Node *left, *right;
        } logic;
        struct {
            Node *condition, *then, *otherwise;
        } branch;
        struct {
            Node *name, *value;
            Node *weights;  /* with which a setting's strategies are dealt, or NULL */
            Node *seat;     /* the s of `player[s]`, which is then the whole name; or NULL */
            uint32_t dealt; /* checked: how many are dealt. The value then ends with the weights */
            bool is_word;   /* checked: a binding whose values are strategies */
            bool spreads;   /* a binding of several names, which `name` heads the list of */
            bool hidden;    /* a binding that nobody wrote, whose parts later ones take */
            bool swept;     /* checked: a binding of an inner question that has many values */
        } definition;
        struct {
            /* None of these is a child: each call is checked on a copy of its own. */
            const Node *name, *parameters, *body;
        } define;
        struct {
            /* The value and the filter belong to the inner run. Checking hands them over to it, and
             * lists in `inputs` the names of this run that the inner one is given. */
            Node *value, *bindings, *where, *first, *inputs;
            const struct Inner *inner; /* checked */
        } inquiry;
        struct {
            Node *index;        /* of the cell, from 0; NULL for the only one */
            List *const *cells; /* one value is held as a list of one */
            Type type;
        } data;
        struct {
            Node *list;
            uint32_t index, count; /* from 1; how many entries the list must have */
        } part;
        struct {
            Node *columns, *bindings, *where, *first, *expected; /* all but the columns optional */
        } question;
        struct {
            Node *target, *value; /* the target is a name or an entry */
        } assignment;
        struct {

            Node *operands[MOST_OPERANDS]; /* NULL where left out */
            int parts;                     /* of a share: 2 for a half, 3 for a third */
            Arithmetic rounding;
            Phrase phrases[MOST_OPERANDS]; /* that the operands stand in, if any */
            const Symbol *scope;           /* checked: the names that are known here */
        } action;
        struct {
            Node *wants, *forever;
        } prefer;
        struct {
            Node *name, *condition;
        } removal;
        struct {
            Node *limit; /* the condition, the floor or the number of times, if any */
            Node *body;
        } repeat;
        struct {
            Node *name, *list, *body;
        } loop;
        struct {
            Node *player;        /* or NULL; in `each p chooses`, the name that it declares */
            Node *target, *list; /* for `x in LIST`, or else */
            Node *options;
            Node *seen, *weights;
            const Symbol *scope; /* checked: the names that are known at the choice */
            bool hides;          /* checked: it has `seeing`, even if that is `nothing` */
            bool declares;       /* checked: the target is a new variable */
        } choice;
        struct {
            const char *text;
            Span label; /* where the text is written */
            Node *guard, *body;
        } option;
    };
};

#define NODE_EACH(node, first) for (const Node *node = (first); node; node = node->next)
/* The same, for those who fill the nodes in. */
#define NODE_EDIT_EACH(node, first) for (Node *node = (first); node; node = node->next)

typedef struct {
    List **items;
    size_t count;
} Cells;

/* Owns nodes, and the sources that their spans point into. All zeros is an empty tree. */
typedef struct {
    Arena arena;
    VEC(Source *) sources;
    VEC(Cells) cells; /* of its NODE_DATA */
    uint32_t node_count;
} Tree;

/* A copy of `model` that the tree owns, with its depth and id filled in. */
Node *tree_add(Tree *tree, Node model);
/* A copy of a node and all below it, without its `next`. NULL stays NULL. */
Node *tree_copy(Tree *tree, const Node *node);
/* The same for a whole list. */
Node *tree_copy_all(Tree *tree, const Node *first);

/* A copy of some bindings, in which a name has another value. */
Node *bindings_with_value(Tree *tree, const Node *bindings, const char *name, Node *value);
void tree_free(Tree *tree);
/* Room for the cells of a NODE_DATA, all empty. */
List **tree_new_cells(Tree *tree, size_t count);

enum { MOST_CHILDREN = 6 };

/* A node's children in the order in which they are written. Each is NULL or heads a list. */
typedef struct {
    Node *lists[MOST_CHILDREN];
} Children;

Children node_children(const Node *node);

size_t node_count(const Node *first);

typedef bool NodeTest(const Node *node, const void *data);
/* The first node that passes the test, among `node` and all below it; or NULL. */
const Node *node_search(const Node *node, NodeTest *test, const void *data);
/* The same for a whole list. */
const Node *nodes_search(const Node *first, NodeTest *test, const void *data);
/* The first node of a kind in the list or anywhere below it, or NULL. */
const Node *node_find(const Node *first, NodeKind kind);

/* Whether a statement stands apart from the run. */
bool node_is_declaration(const Node *node);
/* The variable that a target such as `x`, `xs[i]` or `t[i][j]` changes. */
static inline Node *node_target_name(const Node *target) {
    return target->kind == NODE_ENTRY ? node_target_name(target->entry.list) : (Node *)target;
}

static inline bool node_is_roll(const Node *node) {
    return node->statement == STATEMENT_ROLL || node->statement == STATEMENT_WITH_CHANCE;
}

/* A loop or a choice without its block, or the whole of any other node. */
Span node_heading(const Node *node);

/* The primitives that a statement comes to, as bits. It has none unless it is an action. */
static inline unsigned node_primitives(const Node *node) {
    unsigned bits = 0;
    for (const Primitive *step = statement_info(node->statement)->primitives; *step; step++)
        bits |= 1U << *step;
    return bits;
}

static inline bool node_does(const Node *node, Primitive primitive) {
    return node_primitives(node) >> primitive & 1;
}

/* Whether the node is an action that is made only of the primitives with these bits. */
static inline bool node_does_only(const Node *node, unsigned bits) {
    return node->kind == NODE_ACTION && statement_info(node->statement)->effects.declared &&
           !(node_primitives(node) & ~bits);
}

#endif
