/* What the files of the checker share. It carries on after a mistake, so as to find the others. */
#ifndef COMPILER_CHECK_CHECKER_H
#define COMPILER_CHECK_CHECKER_H

#include "base/interner.h"
#include "base/suggest.h"
#include "compiler/check/check.h"

/* When the code that is being checked will run, which decides the names that it may use. */
typedef enum {
    PHASE_BINDING, /* before the run */
    PHASE_RULE,
    PHASE_PREFER,
    PHASE_QUESTION,
    PHASE_MEASURE, /* inside `plays`, `chance` or `mean` */
} Phase;

typedef struct {
    Symbol *symbol;
    const Node *node;
    bool bound; /* by the bindings that have been checked so far */
} Param;

/* Where the checker is. A block or a measure saves this, and puts it back when it ends. */
typedef struct {
    Phase phase;
    const Symbol *scope;
    const Symbol *block; /* the scope at the start of this block */
    unsigned depth;      /* of blocks */
    bool in_loop;
    bool in_open_loop; /* some loop round this has no fixed number of passes */
    bool in_print;
    bool exact; /* a bare `/` gives a fraction */
} Position;

/* Some types show only further on: that of `[]`, of the labels after `line of 0`, and of a function
 * that calls itself. They are noted by place, and the checking is then done again. */
typedef struct {
    Interner places;
    VEC(Type) types;
    bool learnt;   /* something new, in this pass */
    bool waiting;  /* a function's result is still not known */
    bool guessing; /* nothing more can be learnt, so such a function never returns */
} Hints;

/* A value that an outer run gives to an inner one. */
typedef struct {
    const char *name;
    Span span;
    Type type;
    bool binds; /* it is a binding, and not just a name that the question can see */
    bool swept;
    uint32_t dealt;
    bool is_word; /* the name that it binds takes a word */
} Input;

typedef VEC(Input) Inputs;

typedef struct {
    Checked *checked;
    const Context *context;
    Faults *faults;
    bool has_moves; /* a choice has been checked, so that the type of the moves has begun */
    Fault latest;   /* the last mistake found, if any, whether or not the list had it already */

    const Node *rule; /* as it was written */
    const Question *question;
    VEC(Param) params;
    const Symbol *bindings; /* a second scope, which a question sees behind the rule's */
    Hints *hints;
    const Inputs *inputs; /* or NULL, unless this is an inner question */
    uint32_t nesting;     /* of the functions and inner questions that are being checked */

    Body *body;
    bool checks_uncalled;
    Instance *function; /* whose body that is, or NULL */
    Position at;
    const Node *column; /* the part of the question that is being checked */
} Checker;

/* check.c */
/* One pass over a rule and a question. The result is the checker's `checked`. */
void check_pass(Checker *c);
/* Adds to the nesting, and reports it if that is too much. */
bool may_nest(Checker *c, Span span, uint32_t depth);
Fault *mistake(Checker *c, Span span, const char *format, ...) PRINTF_LIKE(3);
/* The text of a span on one line, which lasts as long as the result. */
const char *quoted(Checker *c, Span span);
Node *new_node(Checker *c, Node model);
/* A checked number that was not written in the source. */
Node *new_number(Checker *c, Span span, int64_t value);

/* idioms.c: may replace an expression, which has just been given its type, with one that is
 * quicker. */
void rewrite_idiom(Checker *c, Node *node);

/* effects.c: gives each node of a checked list the Effects of all that is below it. */
Effects gather_effects(Node *first);

/* scope.c */
Symbol *declare(Checker *c, Node *name, SymbolKind kind, Type type);
/* Declares a variable of the current block. */
Symbol *declare_variable(Checker *c, Node *name, Type type);
Symbol *look_up(const Checker *c, const char *name);
/* The top-level `let` or `each has` of this name, and with `params` the `param`; or NULL. */
const Node *find_declaration(const Checker *c, const char *name, bool params);
Type check_name(Checker *c, Node *name);
/* Whether a name of this spelling is written in the list or below it, whatever it stands for. */
bool is_written_in(const Node *first, const char *name);

/* unknown.c: the messages for a name that stands for nothing here. */
void refuse_unknown_name(Checker *c, const Node *name);
void refuse_unknown_function(Checker *c, const Node *name);
bool refuse_before_run(Checker *c, Span span);

/* builtin.c: these report what is wrong, and return whether the thing may be used here. */
bool may_use_people(Checker *c, Span span);
bool may_use_builtin(Checker *c, Span span, const Builtin *builtin);

/* hints.c */
/* What was learnt about a place in the present function, or TYPE_UNKNOWN. */
Type hint_at(const Checker *c, Span place);
void learn(Checker *c, Span place, Type type);
/* A type, with its cells made what was learnt about the place: filled in if they are open, or
 * fractions. */
Type hinted(const Checker *c, Span place, Type type);
/* Learns the entries of what was declared at a place from a value that it takes. */
void learn_entries(Checker *c, Span place, Type declared, Type given);

/* types.c */
/* Whether a checked node can be converted to the type. A call of Lua takes the type that is wanted.
 */
bool fits_type(Node *node, Type wanted);
/* Reports a checked node that cannot be converted to the type, and returns whether it can. */
bool require_type(Checker *c, Node *node, Type wanted);
/* Checks the node, and then requires the type. */
bool check_as(Checker *c, Node *node, Type wanted);
/* The type that both values can be given, which is the second's mistake if there is none. */
Type common_type(Checker *c, Type first, Node *second);
/* Checks a value that a name is to hold, and returns the type that it is held in. */
Type check_kept(Checker *c, Node *node);

/* expression.c */
Type check_expression(Checker *c, Node *node);

/* fractions.c */
/* Makes each bare `/` exact, as far as an amount reaches, in a node that is yet to be checked. */
void mark_amount(Node *node);
/* Gives a number its value. A quotient of two written integers that is not whole becomes one. */
Type check_number(Checker *c, Node *node);
bool fold_quotient(Checker *c, Node *node);
/* Whether a call of `number` is to give a fraction. */
bool reads_fraction(const Checker *c, const Node *call);
/* A call of `number` that stands beside a fraction gives one too. */
void read_fraction_beside(Node *node, const Node *other);
/* Whether a checked value, or an entry of it, is written as a fraction that is not whole. */
bool is_written_fraction(const Node *node);

/* lists.c */
/* The type of a checked node that must be a list or a table, or TYPE_UNKNOWN if it is neither. */
Type require_series(Checker *c, Node *node);
/* `lists(...)`, which becomes a list or a comprehension whose type is a table. */
Type check_table(Checker *c, Node *call);
/* The type of the list that the expressions from `first` on make when they are joined. */
Type check_joined(Checker *c, Node *first);
/* The same for the list after `is`, which may mix numbers and text. */
Type check_mixed(Checker *c, Node *first);
/* Checks the list of a `for` or a generator, and declares its name. */
void check_loop_heading(Checker *c, Node *loop);
/* It leaves the comprehension's names in scope. */
void check_clauses(Checker *c, const Node *node);
Type check_comprehension(Checker *c, Node *node);
/* A range, which may be open. */
Type check_range(Checker *c, Node *node);
Type check_entry(Checker *c, Node *node);

/* function.c */
/* The `define` of this name, or NULL. */
const Node *find_function(const Checker *c, const char *name);
/* The first roll, or call of a function that rolls, among statements as they were written; or NULL.
 */
const Node *find_roll(const Checker *c, const Node *first);
Type check_function_call(Checker *c, Node *call, const Node *define);
void check_return(Checker *c, Node *node);
/* Reports a statement that cannot stand in a function, and returns whether it is in one. */
bool refuse_in_function(Checker *c, const Node *node, const char *word);
/* Notes that the present function, if any, reads a symbol. */
void note_read(const Checker *c, const Symbol *symbol);
/* Looks for mistakes in the functions that nothing calls. */
void check_uncalled(Checker *c);

/* inquiry.c */
Type check_inquiry(Checker *c, Node *node);

/* call.c */
Type check_call(Checker *c, Node *call);
/* What a built-in gives here, given the types of the labels and the moves. */
Type builtin_result(const Checker *c, const Builtin *builtin);
/* The index of a function in the Lua library, or -1. */
int find_lua_function(const Checker *c, const char *name);
/* The built-in that a call means, or NULL. */
const Builtin *find_called_builtin(const Checker *c, const Node *call);

/* Whether the call has as many arguments as the built-in takes. */
bool check_count(Checker *c, const Node *call, const Builtin *builtin);

/* statement.c: checks a list of statements, and returns it without its declarations. */
Node *check_statements(Checker *c, Node *first);
void check_block(Checker *c, Node **first);
/* Checks the variable or entry that is to receive a checked value. */
void check_target(Checker *c, Node *target, Node *value);

/* people.c */
void check_seating(Checker *c, Node *node);
/* Reports a checked node that is not a label, or with `many` a list of them. */
bool require_label(Checker *c, Node *node, bool many);
void check_action(Checker *c, Node *node);
void check_remove_each(Checker *c, Node *node);

/* choice.c */
void check_rule_kind(Checker *c);
/* Checks an amount that is a list of weights, or one chance. */
void check_weights(Checker *c, Node *weights, Type type);
/* Notes that a choice or a roll lies here, and so whether a run may come back to it. */
void note_yield(const Checker *c);
void check_choice(Checker *c, Node *node);
void check_preference(Checker *c);

/* binding.c */
void check_params(Checker *c);
void check_bindings(Checker *c);
/* A checked list of bindings has none of several names: this writes each as several of one. */
Node *spread_bindings(Checker *c, Node *first);
/* Checks a binding's value, says whether it is `swept`, and returns the type that its name takes.
 */
Type check_bound_value(Checker *c, Node *binding);
/* Reports a binding that is neither of a param nor of a setting, and that nothing uses. */
void check_helper(Checker *c, const Node *binding, const Question *question);
/* Reports a binding that comes after another of the same name, or sweeps after an open range. */
void check_binding_order(Checker *c, const Node *first, const Node *binding);
/* The scope of the params. */
const Symbol *params_scope(const Checker *c);

/* strategy.c */
/* Whether the value of a helper, not yet checked, is a strategy or a list of them. */
bool is_strategy(const Checker *c, const Node *node);
/* Checks one or a list. `seat` is the unchecked s of `player[s]`, or NULL. */
void check_strategies(Checker *c, Node *node, const Node *seat);

/* setting.c */
/* The word of this name that a setting can take, or -1. */
Small find_word(const Checker *c, SettingKind kind, const char *name);
/* Turns a name into such a word. */
void check_word(Checker *c, SettingKind kind, Node *node);
bool find_setting(const Checker *c, const char *name, Setting *setting);
void offer_settings(const Checker *c, Suggestion *suggestion);
/* Checks the value of a setting, or a list of them to sweep. Words become numbers. */
void check_setting_value(Checker *c, SettingKind kind, Node *definition);
/* Whether a definition may be of this setting. The newer ones are known by their values too. */
bool may_be_setting(const Checker *c, SettingKind kind, const Node *definition);
/* The type of a setting that is given a value of this type. */
Type setting_type(const Checker *c, SettingKind kind, const Node *definition);
Symbol *declare_setting(Checker *c, Node *definition, Setting setting);
void check_set_lines(Checker *c);
void refuse_stray_weights(Checker *c, const Node *definition);
/* Once the rule is checked: whether `after` has the type of its moves. */
void check_forced_moves(Checker *c);

/* question.c */
/* Its `first`, which is worked out before the rule runs. */
void check_first(Checker *c);
void check_question(Checker *c);
/* Whether the name is written anywhere in the question but its bindings. */
bool is_written_in_question(const Question *question, const char *name);

#endif
