/* Writing a term in the rule language. */
#include "compiler/algebra/term.h"

#include <inttypes.h>

/* How tightly each form binds. */
enum {
    BINDS_IF,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_POWER,
    BINDS_WHOLE
};

typedef struct {
    const uint32_t *names; /* by term: the number of the variable or function that has it, or 0 */
    const bool *may_fail;  /* by term; one that may is a function, so that it keeps its guard */
    const char *function, *arguments; /* that are being defined */
    Buffer *out;
} Writer;

static int binding_of(const Term *term) {
    static const int bindings[] = {
        [TERM_NUMBER] = BINDS_WHOLE,     [TERM_UNKNOWN] = BINDS_WHOLE,
        [TERM_ADD] = BINDS_SUM,          [TERM_SUBTRACT] = BINDS_SUM,
        [TERM_MULTIPLY] = BINDS_PRODUCT, [TERM_DIVIDE] = BINDS_PRODUCT,
        [TERM_MODULO] = BINDS_PRODUCT,   [TERM_POWER] = BINDS_POWER,
        [TERM_ILOG] = BINDS_WHOLE,       [TERM_IF] = BINDS_IF,
        [TERM_TRUTH] = BINDS_WHOLE,      [TERM_AT_MOST] = BINDS_COMPARISON,
        [TERM_EQUAL] = BINDS_COMPARISON, [TERM_NOT] = BINDS_NOT,
        [TERM_AND] = BINDS_AND};
    return fmpz_sgn(&term->value) < 0 ? BINDS_SUM : bindings[term->kind];
}

static void write_form(const Writer *writer, const Term *term);

static void write_part(const Writer *writer, const char *before, const Term *term, int least) {
    buffer_text(writer->out, before);
    if (writer->names[term->number] && writer->may_fail && writer->may_fail[term->number]) {
        buffer_printf(writer->out, "%s_%" PRIu32 "(%s)", writer->function,
                      writer->names[term->number], writer->arguments);
        return;
    }
    if (writer->names[term->number]) {
        buffer_printf(writer->out, "t%" PRIu32, writer->names[term->number]);
        return;
    }
    buffer_text(writer->out, binding_of(term) < least ? "(" : "");
    write_form(writer, term);
    buffer_text(writer->out, binding_of(term) < least ? ")" : "");
}

static void write_form(const Writer *writer, const Term *term) {
    static const char *const signs[] = {
        [TERM_ADD] = " + ",      [TERM_SUBTRACT] = " - ", [TERM_MULTIPLY] = " * ",
        [TERM_DIVIDE] = " / ",   [TERM_MODULO] = " % ",   [TERM_POWER] = "^",
        [TERM_AT_MOST] = " <= ", [TERM_EQUAL] = " == ",   [TERM_AND] = " and "};
    const Term *a = term->operands[0], *b = term->operands[1];
    const int binds = binding_of(term);
    if (term_is_constant(term)) {
        int_write(writer->out, &term->value);
    } else if (term->kind == TERM_UNKNOWN) {
        buffer_text(writer->out, term->name);
    } else if (term->kind == TERM_IF) {
        write_part(writer, "if ", a, BINDS_AND);
        write_part(writer, " then ", b, BINDS_AND);
        write_part(writer, " else ", term->operands[2], BINDS_IF);
    } else if (term->kind == TERM_ILOG) {
        write_part(writer, "ilog(", b, BINDS_IF);
        write_part(writer, ", ", a, BINDS_IF);
        buffer_char(writer->out, ')');
    } else if (term->kind == TERM_NOT && binding_of(a) == BINDS_COMPARISON) {
        write_part(writer, "", a->operands[a->kind == TERM_AT_MOST], BINDS_SUM);
        write_part(writer,
                   a->kind == TERM_AT_MOST ? " < " : " != ", a->operands[a->kind == TERM_EQUAL],
                   BINDS_SUM);
    } else if (term->kind == TERM_NOT) {
        write_part(writer, "not ", a, BINDS_WHOLE);
    } else if (term->kind == TERM_ADD && fmpz_sgn(&b->value) < 0) {
        SCOPED(Int) size = 0;
        fmpz_neg(&size, &b->value);
        write_part(writer, "", a, binds);
        buffer_text(writer->out, " - ");
        int_write(writer->out, &size);
    } else {
        write_part(writer, "", a, binds + (binds == BINDS_COMPARISON || binds == BINDS_POWER));
        write_part(writer, signs[term->kind], b, binds + 1);
    }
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

void term_write_function(const Algebra *algebra, const char *name, const char *arguments,
                         const Term *term, Buffer *out) {
    uint32_t *uses = term_uses(term), *names = mem_alloc(term->number + 1, sizeof *names),
             functions = 0, variables = 0;
    bool *may_fail = find_failures(algebra, term);
    const Writer writer = {names, may_fail, name, arguments, out};
    for (uint32_t i = 0; i < term->number; i++) {
        if (uses[i] < 2 || !may_fail[i] || !deserves_a_name(algebra->terms.items[i]))
            continue;
        buffer_printf(out, "define %s_%" PRIu32 "(%s) = ", name, functions + 1, arguments);
        write_form(&writer, algebra->terms.items[i]);
        buffer_char(out, '\n');
        names[i] = ++functions;
    }
    buffer_printf(out, "define %s(%s)", name, arguments);
    for (uint32_t i = 0; i < term->number; i++) {
        if (uses[i] < 2 || may_fail[i] || !deserves_a_name(algebra->terms.items[i]))
            continue;
        buffer_printf(out, "%s\n    let t%" PRIu32 " = ", variables ? "" : " {", variables + 1);
        write_form(&writer, algebra->terms.items[i]);
        names[i] = ++variables;
    }
    write_part(&writer, variables ? "\n    return " : " = ", term, BINDS_IF);
    buffer_text(out, variables ? "\n}\n" : "\n");
    mem_free(uses);
    mem_free(names);
    mem_free(may_fail);
}

void term_write(const Term *term, Buffer *out) {
    FREED uint32_t *names = mem_alloc(term->number + 1, sizeof *names);
    write_form(&(Writer){names, .out = out}, term);
}
