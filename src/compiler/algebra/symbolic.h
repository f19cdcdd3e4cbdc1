/* Working out the checked tree with terms in place of numbers. */
#ifndef COMPILER_ALGEBRA_SYMBOLIC_H
#define COMPILER_ALGEBRA_SYMBOLIC_H

#include "compiler/algebra/term.h"
#include "compiler/check/check.h"

enum { MOST_ENTRIES = 8 };

/* A number, or a short list. All zeros is a value that is not known. */
typedef struct {
    const Term *size; /* of a list, at most `count`; NULL for a number, which is the first entry */
    size_t count;
    const Term *entries[MOST_ENTRIES];
} Symbolic;

/* In the order in which a proof that is written out prefers to use them. */
typedef enum {
    BY_INVERSE,
    BY_LEMMA,
    BY_HYPOTHESIS,
    BY_RECURRENCE,
    BY_LAP,
    BY_WALK,
    BY_DEFINITION
} Ground;

/* Where the condition holds, an unknown has a value. With no unknown, the value is a truth. */
typedef struct {
    Ground ground;
    const Term *condition, *unknown, *value;
} Equation;

/* A call of a function that goes on from a start until a bound is passed. */
typedef struct {
    const Node *define;
    const Term *start, *bound;
} Walk;

/* What comes up while a claim is stated. */
typedef struct {
    const Term *facts;            /* true things, all in one term */
    VEC(Equation) equations;      /* some of them again, for writing a proof out */
    VEC(const Term *) recursions; /* the first arguments with which functions call themselves */
    VEC(Walk) walks;
} Assumptions;

static inline void assume(Algebra *algebra, Assumptions *assumed, const Term *condition,
                          const Term *fact) {
    assumed->facts = term_and(algebra, assumed->facts, term_implies(algebra, condition, fact));
}

typedef struct Executor Executor;
struct Executor {
    Algebra *algebra;
    const Checked *checked;
    Fault
        *obstacle; /* the first thing that could not be followed; all results are then worthless */
    Symbolic *values;           /* by symbol */
    const Term *guard;          /* when the present code is reached */
    const Term *needs;          /* true just when nothing so far was an error */
    const Term *alive, *seated; /* or NULL where there is no saying */
    const Term *here, *facing; /* the pointer's place, and 1 or -1; NULL unless they are followed */
    const Symbolic *survivors; /* after the run, or NULL */
    const Term *rounds;        /* the same */
    bool keeps_params;         /* those that are no constants may be used in a pass, as they are */
    Small round;               /* in a pass of the loop, from 1; otherwise 0 */
    Small period;              /* of all the remainders of `round` that were taken */
    Assumptions *assumed;      /* in a claim; otherwise NULL */
    const struct Expansion *expansion; /* the call whose body this is, or NULL */
    /* Works out a question within the question, or is NULL. */
    Symbolic (*inquire)(Executor *exec, const Node *node);
    /* After a run, gives `last_out`, or the entry of `order` or `when` at an index; or is NULL. */
    const Term *(*look_back)(Executor *exec, const Node *name, const Term *index);
    void *data;
};

static inline Symbolic symbolic_number(const Term *term) {
    return (Symbolic){NULL, 1, {term}};
}

static inline bool symbolic_is_constant(const Symbolic *value) {
    return value->count == 1 && !value->size && term_is_constant(value->entries[0]);
}

/* A constant, or a list of them. */
static inline bool symbolic_is_fixed(const Symbolic *value) {
    bool is_fixed = value->size ? term_is(value->size, (Small)value->count) : value->count == 1;
    for (size_t i = 0; i < value->count; i++)
        is_fixed &= term_is_constant(value->entries[i]);
    return is_fixed;
}

static inline bool exec_is_blocked(const Executor *exec) {
    return exec->obstacle->status != STATUS_DONE;
}

/* Its `values` must be freed. */
Executor exec_open(Algebra *algebra, const Checked *checked, Fault *obstacle);
/* So must those of a copy. It shares the obstacle. */
Executor exec_copy(const Executor *exec);
/* Notes an obstacle, and returns a stand-in. */
const Term *exec_refuse(Executor *exec, Span span, const char *reason);
/* Notes that there is an error here unless the condition holds. */
void exec_need(Executor *exec, const Term *condition);

Symbolic exec_value(Executor *exec, const Node *node);
const Term *exec_number(Executor *exec, const Node *node);
const Term *exec_truth(Executor *exec, const Node *node);
/* A quotient, rounded up or down. */
const Term *exec_divide(Executor *exec, const Term *a, const Term *b, bool rounds_up);

/* One of two numbers, or of two lists. The node is blamed if they are one of each. */
Symbolic exec_either(Executor *exec, const Node *node, const Term *condition, const Symbolic *then,
                     const Symbolic *otherwise);
/* Notes the conditions under which a `print` is no error. */
void exec_print(Executor *exec, const Node *statement);
/* Follows a `let` or an assignment. */
void exec_store(Executor *exec, const Node *statement);

/* That two numbers, or two lists, are the same. */
const Term *symbolic_equal(Algebra *algebra, const Symbolic *a, const Symbolic *b);

const Term *symbolic_compare(Algebra *algebra, Comparison kind, const Symbolic *a,
                             const Symbolic *b);

/* symbolic_names.c */
Symbolic exec_name(Executor *exec, const Node *node);
Symbolic exec_call(Executor *exec, const Node *node);
const Term *exec_has(Executor *exec, const Symbolic *list, const Term *entry);
const Term *exec_entry(Executor *exec, const Symbolic *list, const Term *index);

/* symbolic_functions.c */
Symbolic exec_call_function(Executor *exec, const Node *call);
/* Follows statements that leave the people alone. `*result` gets what they return, and the guard
 * then says when their end is reached with no `return`. */
void exec_follow(Executor *exec, const Node *first, Symbolic *result);

/* A function that calls itself, for unknown arguments. */
typedef struct {
    const Node *define;
    const Term *arguments[2];
    const Term *call, *defined; /* the unknown that stands for it, and that it has a value */
    const Term *body, *needs;
} Definition;

/* walk.c: assumes what is true of a call, if the function goes on until a bound is passed. `again`
 * is the one call within the body. */
void walk_assume(Executor *exec, const Definition *general, const Definition *again,
                 const Term *const arguments[2]);
/* That the definition holds for these arguments. */
const Term *definition_holds(Algebra *algebra, const Definition *definition);

#endif
