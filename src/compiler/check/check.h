/* The checker: from a rule and a question to a typed tree. It resolves each name to a symbol, gives
 * each expression a type and each node its Effects, and reports all wrong source. What it accepts,
 * the later passes cannot refuse. */
#ifndef COMPILER_CHECK_CHECK_H
#define COMPILER_CHECK_CHECK_H

#include "compiler/syntax/tree.h"
#include "language/settings.h"

/* What is asked of a rule, as it was written. Any node may be NULL. */
typedef struct {
    const Node *columns; /* with none, the swept names and the natural result of the rule */
    const Node *bindings;
    const Node *filters[2]; /* a row must pass both */
    const Node *first;
    const Node *expected;
    bool keeps_tables;  /* otherwise a column that is a table gives all its entries as one list */
    bool gives_margins; /* each column that is estimated from samples is followed by its margins */
    bool spreads;       /* a distribution that is the only column is written a row a line */
    bool traces;        /* tell an observer of each statement that touches the people */
    bool draws;    /* a lone run is to be asked about its people, rather than shown in columns */
    bool is_claim; /* it is to be reasoned about and not run, so any of its ranges may be open */
} Question;

/* The question that a `show` or `expect` line asks. */
Question question_of(const Node *statement);

/* One step of giving the params, helpers and settings their values, before the rule runs. */
typedef struct {
    Symbol *symbol;
    const Node *value;
    Span span;
    bool is_binding; /* it comes from the question, and is no default */
    bool swept;      /* the value is a list, an open range or a family, with a row for each entry */
    bool shown;      /* it is swept, or is a part of what is, and so tells the rows apart */
} Assignment;

typedef struct {
    const char *name;
    const Node *value;
    bool added; /* a swept name that was not asked for */
} CheckedColumn;

/* Statements that run together, with people and rounds of their own. */
typedef struct {
    const Node *statements; /* without the declarations */
    const Node *seating;    /* or NULL */
    Effects effects;
    Type labels;
} Body;

/* A function of the file, checked for arguments of certain types. */
typedef struct Instance {
    const Node *define;
    uint32_t number;  /* among all the instances */
    Node *parameters; /* names, with their symbols and the types that were passed */
    Type result;
    Body body;
    VEC(const Symbol *) params; /* of the file, that it reads directly or through other functions */
    VEC(const struct Instance *) callees;
    const Type *signature; /* the arguments' types, as they were given */
    bool rolls;            /* it has a roll, or calls a function that has */

    bool in_progress, assumed; /* it is being checked; a call has had to assume its result */
} Instance;

/* The run behind a question within a question. The outer run goes through the bindings, and gives
 * the inner one the values of the node's `inputs`. */
typedef struct Inner {
    struct Checked *checked;
    const Node *delegated; /* the binding whose values the inner run sweeps itself, or NULL */
    uint32_t number;       /* among the inner runs of one program */
    bool is_search;        /* the last binding that is swept is open */
    bool is_single;        /* its value is that of one row */
} Inner;

typedef struct {
    Body body;
    RuleKind kind;
    const Source *source;    /* or NULL if it has no statement */
    const Symbol *top_scope; /* the params and the top-level variables */
    const Node *prefer;      /* or NULL */
    Symbol *me;
    Type moves; /* of an entry that can hold the move of any choice */
    bool rolls, hides, stops;
    bool simultaneous; /* it has `each p chooses` */
    bool may_revisit;  /* a choice lies in a loop with no fixed number of passes */
} CheckedRule;

typedef struct {
    VEC(Assignment) assignments; /* in the order in which they are carried out */
    VEC(Setting) settings;
    VEC(CheckedColumn) columns;
    VEC(Symbol *) inputs; /* of an inner question: the outer run fills their registers */
    const Node *filters[2], *first, *expected;
    const Symbol *last_swept; /* or NULL */
    bool open;                /* the last sweep has no end */
    bool has_own_columns, keeps_tables, gives_margins, spreads, draws, traces;
    bool deals;          /* chance gives some player his strategy */
    bool follows_people; /* a trace or a picture will ask who left when */
    Effects effects;     /* of the columns, the filters and what is expected */
} CheckedQuestion;

typedef struct Checked {
    Tree tree; /* owns the typed nodes and the symbols */
    VEC(Symbol *) symbols;
    VEC(Int *) numbers; /* the values in the tree, which may be large */
    VEC(Instance *) instances;
    size_t called; /* the instances after so many were checked only for their mistakes */
    VEC(Inner *) inners;
    Faults warnings;
    const Library *library;
    CheckedRule rule;
    CheckedQuestion question;
} Checked;

/* Returns NULL, having added to `faults`, if there is a mistake. The result points into the sources
 * and the library, which must outlive it. */
Checked *check(const Node *rule, const Question *question, const Library *library,
               const Context *context, Faults *faults);
void checked_free(Checked *checked);

/* Whether a name in the checked node, below it, or in a function that it calls, stands for the
 * symbol. */
bool node_uses(const Node *node, const Symbol *symbol);
/* The same for a whole list. */
bool nodes_use(const Node *first, const Symbol *symbol);
/* The Effects of a whole list. */
Effects nodes_effects(const Node *first);

/* What a checked node stands for if it is a name, and otherwise NULL. */
static inline Symbol *node_symbol(const Node *node) {
    return node->kind == NODE_NAME ? node->name.symbol : NULL;
}

static inline bool node_is_builtin(const Node *node, BuiltinId id) {
    return node->kind == NODE_NAME && node->name.builtin == builtin_info(id);
}

/* Whether it names a list whose index is a label. */
static inline bool node_is_by_label(const Node *node) {
    return node->kind == NODE_NAME &&
           (node->name.symbol ? node->name.symbol->by_label
                              : node->name.builtin && node->name.builtin->by_label);
}

static inline bool node_is_open_range(const Node *node) {
    return node->kind == NODE_RANGE && !node->range.last;
}

#endif
