/* What the files of the code generator share. */
#ifndef COMPILER_CODEGEN_GENERATOR_H
#define COMPILER_CODEGEN_GENERATOR_H

#include "base/interner.h"
#include "compiler/codegen/codegen.h"
#include "value/ratio.h"

/* The jumps that wait for one landing, chained through their targets. Zero is none. */
typedef struct {
    int32_t latest; /* an instruction plus 1 */
} Jumps;

typedef struct Loop {
    struct Loop *outer;
    Jumps exit;
    bool is_repeat;
    bool has_floor; /* `repeat down to` */
    bool is_last;   /* the plan's last loop, which must be left by its exit */
    Register floor;
} Loop;

/* A call whose value a loop keeps. */
typedef struct {
    const Node *call;
    Value value; /* for a running fold, its bag */
    /* It holds 0 until the value is known. Then it holds 1, and for a running fold that plus how
     * many had left. It is NO_REGISTER if the value was worked out before the first pass. */
    Register is_known;
} Hoisted;

typedef struct {
    Program *program;
    const Checked *checked;
    const Plan *plan;
    const Context *context;

    Interner constants;
    Extent top;          /* the registers in use; they are taken and given back like a stack */
    size_t last_landing; /* the latest instruction that a jump lands on */
    VEC(Hoisted) hoisted;

    const Body *body;
    Extent base;              /* the first registers of that body */
    const Instance *function; /* whose body that is, or NULL */
    Loop *loop;
    Register turn;   /* the labels below this are interchangeable here; or NO_REGISTER */
    bool traces;     /* an observer is to hear of each statement */
    bool recording;  /* this copy of a steady loop's body only notes what it would do */
    bool run_ended;  /* this code comes after the run, which a `stop` may have cut short */
    bool run_due;    /* this is a question's code, and the rule may not have been run yet */
    bool in_measure; /* this code may be run on a play that never ends */
    struct {
        const Node *measure;
        Register places, factor;
    } rounded; /* as in `decimal(factor * measure, places)` */
} Generator;

/* emit.c */
uint32_t emit_here(const Generator *g);
void emit(Generator *g, Span span, Opcode opcode, int32_t a, int32_t b, int32_t c);
/* Sets the variant of the instruction just emitted. */
void emit_variant(Generator *g, int variant);
/* Gives back the registers above `mark`, then emits an instruction whose result takes a new one. */
Value emit_result(Generator *g, Span span, Extent mark, Type type, Opcode opcode, int32_t b,
                  int32_t c);
void emit_jump(Generator *g, Span span, Opcode opcode, int32_t a, int32_t b, Jumps *jumps);
/* Lands the jumps on the next instruction, and returns that. */
int32_t emit_landing(Generator *g, Jumps *jumps);
/* Copies a value of the same type. A temporary at or above `mark` may be given up. */
void emit_move(Generator *g, Span span, Value to, Value from, Extent mark);
/* Gives back the registers above `mark`, then holds the value in a new one. */
Value emit_held(Generator *g, Span span, Extent mark, Value value);
Value new_register(Generator *g, Type type);
Register constant(Generator *g, const Int *value);

/* expression.c */
Value generate_expression(Generator *g, const Node *node);
Value emit_conversion(Generator *g, Span span, Value value, Conversion conversion);
/* The expression, with any fractions in it required to be whole. */
Value generate_whole(Generator *g, const Node *node);
/* Converts between integers and fractions, and between lists and rows. It makes one value a list of
 * one, and a table a flat list, if need be. */
Value convert(Generator *g, Span span, Value value, Type type);
/* The expression, converted to the type. */
Register generate_as(Generator *g, const Node *node, Type type);
/* The same for an integer. */
Register generate_int(Generator *g, const Node *node);
/* Makes sure that a question has the finished run. */
void need_run(Generator *g, Span span);

/* Whether people may join, so that a list from `each has` grows, and is not in the order of labels.
 */
static inline bool has_newcomers(const Generator *g) {
    return g->body->effects.writes & ASPECT_NEWCOMERS;
}

/* arithmetic.c */
Value generate_arithmetic(Generator *g, Span span, Extent mark, Arithmetic operation, Value a,
                          Value b, Type type);

/* lists.c */
/* Adds a value to a list, or all its entries if it has any. */
void generate_joined(Generator *g, Value list, const Node *node);
/* Joins the expressions from `first` on into a new list of the type. */
Value generate_join(Generator *g, Span span, const Node *first, Type type);
/* Gathers a comprehension's values into a new list. With a fold, that list stays short, and only
 * folds to the same. */
Value generate_comprehension(Generator *g, const Node *node, const Builtin *fold);
/* The part of that for the clauses from this one on. */
void generate_clauses(Generator *g, const Node *node, const Node *clause, Value list,
                      const Builtin *fold);
Value generate_entry(Generator *g, const Node *node);
Value generate_range(Generator *g, const Node *node);
/* The indexes that an entry such as `xs[2..]` takes of a list in a register. */
Value generate_indexes(Generator *g, const Node *entry, Value list);

/* The list that a name stands for, in the order in which it is kept. */
Value generate_stored(Generator *g, const Node *node);
/* The index into the list that an entry names. For a list indexed by label it is a rank. */
Register generate_index(Generator *g, const Node *entry);

/* condition.c: adds a jump that is taken if the truth of the node is `when`. */
void generate_branch(Generator *g, const Node *node, bool when, Jumps *jumps);

/* call.c */
/* The same with the arguments of a call, in the types that they are passed in. */
int32_t add_arguments(Generator *g, const Node *call, uint32_t callee, Type result);
Value generate_call(Generator *g, const Node *node);

/* measure.c */
/* Whether it is a call of `chance`, `mean` or `distribution`. */
bool node_is_estimate(const Node *node, const void *unused);
/* Before a call of `decimal`: tells a measure within it how much of it is shown, so that doubles
 * may do. */
void note_rounding(Generator *g, const Node *call);
Value generate_measure(Generator *g, const Node *call);
/* Adds to the program's table of calls, and returns the index. */
int32_t add_call(Generator *g, uint32_t callee, const Value *arguments, size_t count, Type result);
/* A built-in that is one instruction, or with `entry` one entry of it. */
Opcode opcode_of_builtin(const Builtin *builtin, bool entry);
/* Runs the rule first, if a question's built-in needs that. */
void prepare_builtin(Generator *g, const Node *node);

/* hoisting.c. These two begin what a loop keeps: for the calls that are sure, or for the others.
 * They return how many were kept before, which the count goes back to after the loop. */
size_t hoist_sure_calls(Generator *g, const Node *loop);
size_t hoist_other_calls(Generator *g, const Node *loop);
/* A call, which may be one of those. */
Value generate_kept_call(Generator *g, const Node *node);

/* splice.c: generates `xs = [..., xs, ...]` or `xs = [..., xs[a..b], ...]` to work in place. It
 * returns false, having done nothing, for any other assignment. */
bool generate_splice(Generator *g, const Node *assignment);
/* Whether a variable is a list that is searched with `in`, and is only ever added to at its end. */
bool wants_index(const Generator *g, const Symbol *list);

/* function.c */
void generate_functions(Generator *g);
void generate_return(Generator *g, const Node *node);

/* inquiry.c. With a fold, the list of values stays short, and only folds to the same. */
Value generate_inquiry(Generator *g, const Node *node, const Builtin *fold);

/* statement.c */
void generate_statement(Generator *g, const Node *node);
void generate_block(Generator *g, const Node *first);
/* Stores a value in a variable or a list entry. */
void generate_store(Generator *g, const Node *target, Span span, Value value, Extent mark);
/* Gives a variable its registers. */
void reserve_variable(Generator *g, Symbol *symbol);
/* Empties the hash table of a variable that has just been given a new list, if it has one. */
void forget_index(Generator *g, const Symbol *symbol);
/* Gives a new variable its register, unless it is a top-level one, which has one already. */
Value variable_register(Generator *g, Symbol *symbol);

/* people.c */
void generate_seating(Generator *g, const Node *node);
void generate_action(Generator *g, const Node *node);
void generate_remove_each(Generator *g, const Node *node);
void emit_trace(Generator *g, Span span);

/* loop.c */
typedef struct {
    Extent mark;
    Register counter, last;
    int32_t head;
    Jumps done;
} Iteration;

/* Between these goes the code to run for each entry of a `for` or a generator. */
Iteration iteration_begin(Generator *g, const Node *loop);
/* The same for a list or a table that has been worked out. */
Iteration iteration_over(Generator *g, Span span, Extent mark, Value series, Value *entry);
void iteration_end(Generator *g, Span span, Iteration *iteration);
/* Begins an iteration that counts from 1 to what the instruction gives for its operand. */
Iteration iteration_count(Generator *g, Span span, Extent mark, Opcode size, Register of);
void generate_for(Generator *g, const Node *node);
void generate_repeat(Generator *g, const Node *node);
Register current_floor(Generator *g);
/* Leaves the `repeat down to` that the last removal may have ended. */
void emit_stop(Generator *g, Span span);
void emit_floor_check(Generator *g, Span span);

/* laps.c: runs a steady loop a lap at a time, as far as is safe, and leaves the rest to the plain
 * loop that follows. `times` is the counter of a loop that has one, or NO_REGISTER. */
void generate_laps(Generator *g, const Node *loop, const Node *body, Register times,
                   bool are_rounds);

/* choice.c */
void generate_choice(Generator *g, const Node *node);
/* A call of a function that rolls, which is one roll among what it can return. */
Value generate_rolling_call(Generator *g, const Node *node);
/* A strategy that has no name. */
Value generate_recipe(Generator *g, const Node *node);

void generate_prefer(Generator *g, const Node *node);

/* question.c */
/* Ends in the midst of the row's entry, with every param and setting given its value. */
void generate_bindings(Generator *g);
/* The entry for `first`, which is worked out before the rule runs. */
void generate_first(Generator *g);
/* The rest of the row's entry, and the other entries that follow the run. */
void generate_question(Generator *g);

#endif
