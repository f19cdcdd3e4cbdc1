/* What the parts of the compiler share. It makes one pass, checking names and types as it emits,
 * and carries on after a mistake so as to find the others. */
#ifndef COMPILE_COMPILER_H
#define COMPILE_COMPILER_H

#include "base/interner.h"
#include "base/suggest.h"
#include "compile/compile.h"
#include "value/maths.h"

/* When the code being compiled runs, which decides the names that it may use. */
typedef enum {
    PHASE_BINDING, /* before the run */
    PHASE_RULE,
    PHASE_PREFER,
    PHASE_QUESTION,
    PHASE_MEASURE, /* inside `plays`, `chance` or `mean` */
} Phase;

/* The jumps that wait for one landing, chained through their targets. Zero is none. */
typedef struct {
    int32_t latest; /* an instruction plus 1 */
} Jumps;

typedef struct Loop {
    struct Loop *outer;
    Jumps exit;
    bool is_repeat;
    bool is_open;   /* it has no fixed number of passes */
    bool has_floor; /* `repeat down to` */
    Register floor;
} Loop;

typedef struct {
    const Node *node;
    const Symbol *symbol;
    bool bound; /* by the bindings compiled so far */
} Param;

/* A call that was worked out once, before the loop in which it stands. */
typedef struct {
    const Node *call;
    Value value;
} Hoisted;

typedef struct {
    Program *program;
    const Context *context;
    Faults *faults;
    Fault latest; /* the last mistake found, if any, whether or not the list had it already */
    const Node *rule;
    const Question *question;

    Interner constants;
    Extent top;          /* the registers in use; they are taken and given back like a stack */
    Extent variables;    /* the next top-level variable's */
    size_t last_landing; /* the latest instruction that a jump lands on */

    const Symbol *scope;
    const Symbol *block;     /* the scope at the start of this block */
    const Symbol **meanings; /* by node number: the symbol that a name stands for, if any */
    VEC(Param) params;
    VEC(Hoisted) hoisted;

    Phase phase;
    unsigned depth; /* of blocks */
    Loop *loop;
    const Node *seating;   /* once compiled */
    bool labels_are_ranks; /* the labels are 1..n */
    bool stopped;          /* a `stop` has been compiled */
    bool rehearsing;
    bool exact;        /* a bare `/` gives a fraction */
    bool has_run;      /* the row's code so far has surely run the rule */
    const Node *turns; /* the loop in which interchangeable players move, if any */
} Compiler;

#define UNKNOWN ((Value){TYPE_UNKNOWN, 0})

/* emit.c */
Fault *mistake(Compiler *c, Span span, const char *format, ...) PRINTF_LIKE(3);
uint32_t emit_here(const Compiler *c);
void emit(Compiler *c, Span span, Opcode opcode, int32_t a, int32_t b, int32_t operand_c);
/* Sets the variant of the instruction just emitted. */
void emit_variant(Compiler *c, int variant);
/* Gives back the registers above `mark`, then emits an instruction whose result takes a new one. */
Value emit_result(Compiler *c, Span span, Extent mark, Type type, Opcode opcode, int32_t b,
                  int32_t operand_c);
void emit_jump(Compiler *c, Span span, Opcode opcode, int32_t a, int32_t b, Jumps *jumps);
/* Lands the jumps on the next instruction, and returns that. */
int32_t emit_landing(Compiler *c, Jumps *jumps);
/* Copies a value of the same type. A temporary at or above `mark` may be given up. */
void emit_move(Compiler *c, Span span, Value to, Value from, Extent mark);
/* Gives back the registers above `mark`, then holds the value in a new one. */
Value emit_held(Compiler *c, Span span, Extent mark, Value value);
Value new_register(Compiler *c, Type type);
Register constant(Compiler *c, const Int *value);
/* The text of a span on one line, owned by the program. */
const char *quoted(Compiler *c, Span span);

/* names.c */
typedef struct {
    const char *name;
    Type type;
    Opcode opcode, indexed; /* `indexed` gives one entry of a list, or is OP_DONE */
    bool reads_labels, by_label;
    Remember remember;
} Builtin;

Symbol *declare(Compiler *c, const Node *name, SymbolKind kind, Value value);
/* Declares a variable of the current block, in a register that outlasts the statement. */
Symbol *declare_variable(Compiler *c, const Node *name, Value value);
Value variable_register(Compiler *c, Type type);
/* The symbol that a name stands for, or NULL. */
const Symbol *resolve(Compiler *c, const Node *name);
/* The value built into the language that an expression names, or NULL. */
const Builtin *resolve_builtin(Compiler *c, const Node *node);
/* Checks that a built-in value may be used here, and prepares for it. */
bool use_builtin(Compiler *c, const Node *name, const Builtin *builtin);
/* The same for anything else that needs people. */
bool use_people(Compiler *c, Span span, bool reads_labels);
/* The same for what only a solver can answer. */
bool use_solver(Compiler *c, const Node *name, bool allowed, const char *rule_kind);
/* Makes sure that a question has the finished run. */
void need_run(Compiler *c, Span span);
bool mentions_people(const Node *node);
Value compile_name(Compiler *c, const Node *name);
void unknown_name(Compiler *c, const Node *name, bool called);

/* expression.c */
Value compile_expression(Compiler *c, const Node *node);
/* Converts a value to the type, or reports that it cannot be. */
Value convert(Compiler *c, Span span, Value value, Type type);
Register compile_int(Compiler *c, const Node *node);
Register compile_list(Compiler *c, const Node *node);
/* Any value as a list or a list of fractions. */
Value as_list(Compiler *c, Span span, Value value, Type type);
/* Joins the expressions from `first` on into a new list. */
Value compile_join(Compiler *c, Span span, const Node *first);
/* Streams a comprehension's values through the instruction, into a new list. */
Value compile_comprehension(Compiler *c, const Node *node, Opcode opcode, int variant);
/* The index into a variable's list, which for a list indexed by label is a rank. */
Register compile_index(Compiler *c, const Symbol *list, const Node *index);

/* arithmetic.c */
Value compile_number(Compiler *c, const Node *node);
Value compile_arithmetic(Compiler *c, Span span, Extent mark, Arithmetic operation, Value a,
                         Value b);

/* condition.c: adds a jump that is taken if the truth of the node is `when`. */
void compile_branch(Compiler *c, const Node *node, bool when, Jumps *jumps);

/* call.c */
Value compile_call(Compiler *c, const Node *node);
/* Works out now the `min` and `max` of personal lists in an expression that is about to be compiled
 * for each person in turn, under `name`. Someone must be seated. */
void hoist_extremes(Compiler *c, const Node *node, const Node *name);
bool find_function(const char *name, Function *function);
bool is_measure(const char *name);

/* statement.c */
void compile_statement(Compiler *c, const Node *node);
void compile_block(Compiler *c, const Node *first);
/* Stores a value in a variable or a list entry. */
void compile_store(Compiler *c, const Node *target, Span span, Value value, Extent mark);

/* people.c */
void compile_people_statement(Compiler *c, const Node *node);
void compile_count_and_remove(Compiler *c, const Node *node);
void emit_trace(Compiler *c, Span span);

/* loop.c */
typedef struct {
    Extent mark;
    const Symbol *scope;
    Register counter, last;
    int32_t head;
    Jumps done;
} Iteration;

/* Between these two goes the code to run with `name` bound to each entry of `list`. */
Iteration iteration_begin(Compiler *c, const Node *name, const Node *list);
/* The same for the label of each person still in; the counter is then the place. */
Iteration iteration_begin_people(Compiler *c, const Node *name, const Node *test);
void iteration_end(Compiler *c, Span span, Iteration *iteration);
void compile_for(Compiler *c, const Node *node);
/* A `repeat`, or a `count every` that brings its own. */
void compile_repeat(Compiler *c, const Node *node);
Register current_floor(Compiler *c);
/* Leaves the `repeat down to` that the last removal may have ended. */
void emit_floor_check(Compiler *c, Span span);

/* laps.c */
bool body_is_steady(const Node *first);
/* Runs a steady loop a lap at a time, as far as is safe, and leaves the rest to the plain loop
 * that follows. `times` is the counter of a loop that has one, or NO_REGISTER. */
void compile_laps(Compiler *c, const Node *loop, Register times, bool are_rounds);
void compile_loop_body(Compiler *c, const Node *loop);

/* recall.c: whether rows of a sweep may take this loop's ending from earlier rows. If so, gives the
 * list of params that the ending depends on, and how the pointer bears on it. */
bool compile_recall_key(Compiler *c, const Node *loop, Register *params, Bearing *bearing);

/* stretch.c: once the question is compiled. */
void find_stretches(Compiler *c);

/* choice.c */
void compile_choice(Compiler *c, const Node *node);
void compile_prefer(Compiler *c, const Node *node);

/* binding.c */
void compile_params(Compiler *c);
/* Ends in the midst of the row's entry, with every param and setting given its value. */
void compile_bindings(Compiler *c);

/* setting.c */
bool find_setting(const Compiler *c, const char *name, Setting *setting);
void offer_settings(const Compiler *c, Suggestion *suggestion);
/* The type of one value of a setting. */
Type setting_type(SettingKind kind);
/* A setting's value, or a list of them to sweep. */
Value compile_setting_value(Compiler *c, SettingKind kind, const Node *node);
void list_words(Compiler *c);

/* question.c */
void compile_question(Compiler *c);
/* Its `first`, which is worked out before the rule runs. */
void compile_first(Compiler *c);
/* Whether the name is written anywhere in it but the bindings. */
bool question_mentions(const Question *question, const char *name);

/* symmetry.c */
void find_symmetry(Compiler *c);
/* Whether an expression over the finished run treats the players alike. */
bool is_symmetric(const Compiler *c, const Node *node, const Symbol *me);

#endif
