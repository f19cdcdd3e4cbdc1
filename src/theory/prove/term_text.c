/* Each form of term, in each notation. */
#include "theory/prove/term_text.h"

#include <inttypes.h>

/* How tightly each form binds. */
enum { IF, OR, AND, NOT, COMPARISON, SUM, PRODUCT, POWER, WHOLE };

typedef enum {
    FORM_ADD,
    FORM_SUBTRACT,
    FORM_NEGATE,
    FORM_MULTIPLY,
    FORM_SCALE,
    FORM_DIVIDE,
    FORM_MODULO,
    FORM_DIVIDE_BY_ANY,
    FORM_MODULO_BY_ANY,
    FORM_POWER,
    FORM_ILOG,
    FORM_IF,
    FORM_AT_MOST,
    FORM_LESS,
    FORM_AT_LEAST,
    FORM_GREATER,
    FORM_EQUAL,
    FORM_UNEQUAL,
    FORM_IFF,
    FORM_NOT,
    FORM_AND,
    FORM_OR,
} Form;

/* In a text, $0 is an operand that must bind as tightly as `least` says, and #0 one that may be
 * anything. A text that is NULL is that of the rule language. */
/* clang-format off */
static const struct {
    int binds, least[TERM_OPERANDS];
    const char *texts[NOTATION_LATEX + 1];
} FORMS[] = {
    [FORM_ADD] = {SUM, {SUM, PRODUCT}, {"$0 + $1"}},
    [FORM_SUBTRACT] = {SUM, {SUM, PRODUCT}, {"$0 - $1"}},
    [FORM_NEGATE] = {SUM, {0, POWER}, {"-$1"}},
    [FORM_MULTIPLY] = {PRODUCT, {PRODUCT, POWER}, {"$0 * $1", 0, 0, "$0·$1", "$0 \\cdot $1"}},
    [FORM_SCALE] = {PRODUCT, {PRODUCT, POWER}, {"$0 * $1", 0, 0, "$0$1", "$0$1"}},
    [FORM_DIVIDE] = {PRODUCT, {PRODUCT, POWER},
        {"$0 / $1", "$0 \\ $1", "$0 // $1", "⌊$0/$1⌋", "\\left\\lfloor\\frac{#0}{#1}\\right\\rfloor "}},
    [FORM_MODULO] = {PRODUCT, {PRODUCT, POWER}, {"$0 % $1", 0, 0, "($0 mod $1)", "($0 \\bmod $1)"}},
    [FORM_DIVIDE_BY_ANY] = {PRODUCT, {PRODUCT, POWER}, {0, "floor($0 / $1)"}},
    [FORM_MODULO_BY_ANY] = {PRODUCT, {PRODUCT, POWER}, {0, "wrap(#0, #1)"}},
    [FORM_POWER] = {POWER, {WHOLE, WHOLE}, {"$0^$1", 0, "$0**$1", 0, "$0^{#1}"}},
    [FORM_ILOG] = {WHOLE, {0, WHOLE},
        {"ilog(#1, #0)", "logint(#1, #0)", 0, "⌊log#0 $1⌋", "\\lfloor\\log_{#0} $1\\rfloor "}},
    [FORM_IF] = {IF, {OR, OR, IF},
        {"if $0 then $1 else $2", "if(#0, #1, #2)", "$1 if $0 else $2", 0,
         "\\begin{cases}#1 & \\text{if } #0 \\\\ {#2} & \\text{otherwise}\\end{cases}"}},
    [FORM_AT_MOST] = {COMPARISON, {SUM, SUM}, {"$0 <= $1", 0, 0, "$0 ≤ $1", "$0 \\le $1"}},
    [FORM_LESS] = {COMPARISON, {SUM, SUM}, {"$1 < $0"}},
    [FORM_AT_LEAST] = {COMPARISON, {SUM, SUM}, {"$1 >= $0", 0, 0, "$1 ≥ $0", "$1 \\ge $0"}},
    [FORM_GREATER] = {COMPARISON, {SUM, SUM}, {"$0 > $1"}},
    [FORM_EQUAL] = {COMPARISON, {SUM, SUM}, {"$0 == $1", 0, 0, "$0 = $1", "$0 = $1"}},
    [FORM_UNEQUAL] = {COMPARISON, {SUM, SUM}, {"$0 != $1", 0, 0, "$0 ≠ $1", "$0 \\ne $1"}},
    [FORM_IFF] = {OR, {AND, AND}, {0, 0, 0, "$0 just when $1", "$0 \\iff $1"}},
    [FORM_NOT] = {NOT, {WHOLE}, {"not $0", "!$0", 0, 0, "\\lnot $0"}},
    [FORM_AND] = {AND, {AND, AND}, {"$0 and $1", "$0 && $1", 0, 0, "$0 \\text{ and } $1"}},
    [FORM_OR] = {OR, {OR, OR}, {"$0 or $1", "$0 || $1", 0, 0, "$0 \\text{ or } $1"}},
};
/* clang-format on */

typedef struct {
    Notation notation;
    Buffer *out;
    const uint32_t
        *names; /* by term: the number of the variable or function that has it, or 0; or NULL */
    const bool *may_fail; /* by term; one that may is a function, so that it keeps its guard */
    const char *function, *arguments; /* that are being defined */
    Namer *namer;
    const void *data;
} Writer;

/* A term as it is written. An operand that was made for that is held here. */
typedef struct {
    Form form;
    const Term *operands[TERM_OPERANDS];
    Term made[2];
} Shape;

static bool is_truth_as_number(const Term *term) {
    return term->kind == TERM_IF && term_is(term->operands[1], 1) && term_is(term->operands[2], 0);
}

static const Term *opposite(const Term *term, Term *made) {
    *made = (Term){TERM_NOT, .operands = {term}};
    return term->kind == TERM_NOT ? term->operands[0] : made;
}

static void shape_negation(const Term *a, Shape *shape) {
    const bool is_comparison = a->kind == TERM_AT_MOST || a->kind == TERM_EQUAL;
    shape->form = a->kind == TERM_AND                ? FORM_OR
                  : !is_comparison                   ? FORM_NOT
                  : a->kind == TERM_EQUAL            ? FORM_UNEQUAL
                  : term_is_constant(a->operands[0]) ? FORM_LESS
                                                     : FORM_GREATER;
    for (size_t i = 0; i < 2 && shape->form != FORM_NOT; i++)
        shape->operands[i] =
            is_comparison ? a->operands[i] : opposite(a->operands[i], &shape->made[i]);
}

static void find_shape(const Writer *writer, const Term *term, Shape *shape) {
    static const Form plain[] = {[TERM_ADD] = FORM_ADD,           [TERM_SUBTRACT] = FORM_SUBTRACT,
                                 [TERM_MULTIPLY] = FORM_MULTIPLY, [TERM_DIVIDE] = FORM_DIVIDE,
                                 [TERM_MODULO] = FORM_MODULO,     [TERM_POWER] = FORM_POWER,
                                 [TERM_ILOG] = FORM_ILOG,         [TERM_IF] = FORM_IF,
                                 [TERM_AT_MOST] = FORM_AT_MOST,   [TERM_EQUAL] = FORM_EQUAL,
                                 [TERM_NOT] = FORM_NOT,           [TERM_AND] = FORM_AND};
    const Term *a = term->operands[0], *b = term->operands[1];
    const TermKind kind = term->kind;
    *shape = (Shape){plain[kind], {a, b, term->operands[2]}};
    if (kind == TERM_NOT) {
        shape_negation(a, shape);
    } else if (kind == TERM_ADD && fmpz_sgn(&b->value) < 0 && int_is_small(b->value)) {
        *shape = (Shape){FORM_SUBTRACT, {a, shape->made}, {{TERM_NUMBER, .value = -b->value}}};
    } else if (kind == TERM_SUBTRACT && term_is(a, 0)) {
        shape->form = FORM_NEGATE;
    } else if (kind == TERM_MULTIPLY && term_is_constant(a) && b->kind != TERM_POWER) {
        shape->form = FORM_SCALE;
    } else if (kind == TERM_AT_MOST && term_is_constant(a)) {
        shape->form = FORM_AT_LEAST;
    } else if (kind == TERM_EQUAL && writer->notation >= NOTATION_TEXT && is_truth_as_number(a) &&
               is_truth_as_number(b)) {
        *shape = (Shape){FORM_IFF, {a->operands[0], b->operands[0]}};
    } else if (kind == TERM_EQUAL && term_is_constant(a)) {
        *shape = (Shape){FORM_EQUAL, {b, a}};
    } else if ((kind == TERM_DIVIDE || kind == TERM_MODULO) && writer->notation == NOTATION_PARI &&
               fmpz_sgn(&b->value) <= 0 && strcmp(b->name, "m") != 0) {
        /* PARI/GP's own operators round the other way if the divisor is negative. */
        shape->form = kind == TERM_DIVIDE ? FORM_DIVIDE_BY_ANY : FORM_MODULO_BY_ANY;
    }
}

static void write_part(const Writer *writer, const Term *term, int least);

static void write_unknown(const Writer *writer, const Term *term) {
    if (!writer->namer)
        buffer_text(writer->out, term->name);
    if (!writer->namer || !writer->namer(writer->data, term, writer->out) || !term->operands[0])
        return;
    for (size_t i = 0; i < TERM_OPERANDS && term->operands[i]; i++) {
        buffer_text(writer->out, i ? ", " : "(");
        write_part(writer, term->operands[i], IF);
    }
    buffer_char(writer->out, ')');
}

static void write_form(const Writer *writer, const Term *term, int least) {
    Buffer *out = writer->out;
    if (term->kind == TERM_UNKNOWN) {
        write_unknown(writer, term);
        return;
    }
    if (term_is_constant(term)) {
        const bool is_loose = fmpz_sgn(&term->value) < 0 && least > SUM;
        buffer_text(out, is_loose ? "(" : "");
        int_write(out, &term->value);
        buffer_text(out, is_loose ? ")" : "");
        return;
    }
    Shape shape;
    find_shape(writer, term, &shape);
    const char *const *texts = FORMS[shape.form].texts, *text = texts[writer->notation]
                                                                    ? texts[writer->notation]
                                                                    : texts[NOTATION_RULE];
    const bool is_loose =
        FORMS[shape.form].binds < least && (text[0] == '$' || text[strlen(text) - 2] == '$');
    buffer_text(out, is_loose ? "(" : "");
    for (; *text; text++) {
        if (*text != '$' && *text != '#') {
            buffer_char(out, *text);
            continue;
        }
        const int operand = text[1] - '0';
        write_part(writer, shape.operands[operand],
                   *text++ == '$' ? FORMS[shape.form].least[operand] : IF);
    }
    buffer_text(out, is_loose ? ")" : "");
}

static void write_part(const Writer *writer, const Term *term, int least) {
    const uint32_t name = writer->names && term->number ? writer->names[term->number] : 0;
    if (!name)
        write_form(writer, term, least);
    else if (writer->may_fail[term->number])
        buffer_printf(writer->out, "%s_%" PRIu32 "(%s)", writer->function, name, writer->arguments);
    else
        buffer_printf(writer->out, "t%" PRIu32, name);
}

/* Something like `m - 1` is clearer where it is used. */
static bool deserves_a_name(const Term *term) {
    return term->operands[0] && (term->operands[0]->operands[0] ||
                                 (term->operands[1] && term->operands[1]->operands[0]));
}

/* By term, whether working it out can be an error. */
static bool *find_failures(const Algebra *algebra, const Term *root) {
    bool *may_fail = mem_alloc(root->number + 1, sizeof *may_fail);
    for (uint32_t i = 0; i <= root->number; i++) {
        const Term *term = algebra->terms.items[i];
        const bool divides = term->kind == TERM_DIVIDE || term->kind == TERM_MODULO;
        may_fail[i] = term->kind == TERM_POWER || term->kind == TERM_ILOG ||
                      (divides && term->operands[1]->value == 0);
        for (size_t j = 0; j < TERM_OPERANDS && term->operands[j]; j++)
            may_fail[i] |= may_fail[term->operands[j]->number];
    }
    return may_fail;
}

void term_write_function(const Algebra *algebra, Notation notation, const char *name,
                         const char *arguments, const Term *term, Buffer *out) {
    /* The parts of a function that is one expression, and then of one that has variables. */
    static const struct {
        const char *define, *equals, *end, *open, *let, *after_let, *give, *close;
    } layouts[] = {
        [NOTATION_RULE] = {"define ", " = ", "\n", " {", "\n    let ", "", "\n    return ",
                           "\n}\n"},
        [NOTATION_PARI] = {"", " = ", ";\n", " = {", "\n    my(", ");", "\n    ", ";\n}\n"},
        [NOTATION_PYTHON] = {"def ", ":\n    return ", "\n", ":", "\n    ", "", "\n    return ",
                             "\n"},
    };
    FREED uint32_t *uses = term_uses(term), *names = mem_alloc(term->number + 1, sizeof *names);
    FREED bool *may_fail = find_failures(algebra, term);
    uint32_t functions = 0, variables = 0;
    const Writer writer = {notation, out, names, may_fail, name, arguments};
    for (uint32_t i = 0; i < term->number; i++) {
        if (uses[i] < 2 || !may_fail[i] || !deserves_a_name(algebra->terms.items[i]))
            continue;
        buffer_printf(out, "%s%s_%" PRIu32 "(%s)%s", layouts[notation].define, name, functions + 1,
                      arguments, layouts[notation].equals);
        write_form(&writer, algebra->terms.items[i], IF);
        buffer_text(out, layouts[notation].end);
        names[i] = ++functions;
    }
    buffer_printf(out, "%s%s(%s)", layouts[notation].define, name, arguments);
    for (uint32_t i = 0; i < term->number; i++) {
        if (uses[i] < 2 || may_fail[i] || !deserves_a_name(algebra->terms.items[i]))
            continue;
        buffer_printf(out, "%s%st%" PRIu32 " = ", variables ? "" : layouts[notation].open,
                      layouts[notation].let, variables + 1);
        write_form(&writer, algebra->terms.items[i], IF);
        buffer_text(out, layouts[notation].after_let);
        names[i] = ++variables;
    }
    buffer_text(out, variables ? layouts[notation].give : layouts[notation].equals);
    write_part(&writer, term, IF);
    buffer_text(out, variables ? layouts[notation].close : layouts[notation].end);
}

void term_write(const Term *term, Notation notation, Namer *namer, const void *data, Buffer *out) {
    write_form(&(Writer){notation, out, .namer = namer, .data = data}, term, IF);
}
