/* One formula in m for n = 2m, and another for n = 2m + 1. */
#include "theory/guess/formula.h"

typedef struct {
    Formula formula;
    Formula *halves[2];
} Parity;

/* The terms of one parity. */
typedef struct {
    Oracle oracle;
    Oracle *whole;
    Small remainder;
} Half;

static void spread(Int *n, const Int *m, Small remainder) {
    int_add(n, m, m);
    int_add(n, n, &remainder);
}

static bool ask(Oracle *oracle, const Int *m, Int *term) {
    const Half *half = (const Half *)oracle;
    spread(term, m, half->remainder);
    return half->whole->ask(half->whole, term, term);
}

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    Half half = {{ask}, oracle, fmpz_is_odd(n)};
    const Formula *own = ((const Parity *)formula)->halves[half.remainder];
    SCOPED(Int) m = 0;
    int_div(&m, n, INT(2));
    const Outcome outcome = own->test(own, &m, &half.oracle);
    return outcome;
}

static void find_corner(const Formula *formula, Int *n) {
    const Formula *even = ((const Parity *)formula)->halves[0];
    int_div(n, n, INT(2));
    even->find_corner(even, n);
    spread(n, n, 0);
}

static void write(const Formula *formula, const char *index, Buffer *out) {
    const char *m = strcmp(index, "m") ? "m" : "q";
    SCOPED(Buffer) lines = {0};
    for (size_t r = 0; r < 2; r++) {
        const Formula *half = ((const Parity *)formula)->halves[r];
        lines.count = 0;
        half->write(half, m, &lines);
        for (const char *line = buffer_string(&lines); *line; line = strchr(line, '\n') + 1) {
            if (line[0] == 'a') {
                buffer_printf(out, r ? "a(2*%s+1" : "a(2*%s", m);
                line = strchr(line, ')');
            }
            buffer_add(out, line, strcspn(line, "\n") + 1);
        }
    }
}

static bool express(const Formula *formula, const char *index, Buffer *out) {
    Formula *const *halves = ((const Parity *)formula)->halves;
    SCOPED(Buffer) m = {0};
    buffer_printf(&m, "(%s / 2)", index);
    buffer_printf(out, "(if %s %% 2 == 0 then ", index);
    bool ok = halves[0]->express(halves[0], buffer_string(&m), out);
    buffer_text(out, " else ");
    ok = ok && halves[1]->express(halves[1], m.items, out);
    buffer_char(out, ')');
    return ok;
}

static void destroy(Formula *formula) {
    Parity *parity = (Parity *)formula;
    for (size_t r = 0; r < 2 && parity->halves[r]; r++)
        parity->halves[r]->destroy(parity->halves[r]);
    mem_free(parity);
}

Formula *fit_parity(const Sequence *sequence) {
    Parity *parity = mem_alloc(1, sizeof *parity);
    parity->formula = (Formula){test, find_corner, write, destroy, express};
    FREED Int *terms = mem_alloc(sequence->count, sizeof *terms);
    for (Small r = 0; r < 2 && (r == 0 || parity->halves[0]); r++) {
        const Small first = sequence->first + ((sequence->first ^ r) & 1);
        size_t count = 0;
        for (Small n = first; n <= sequence_last(sequence); n += 2)
            terms[count++] = *sequence_at(sequence, n);
        const Sequence half = sequence_of((first - r) / 2, terms, count);
        parity->halves[r] = fit_pieces(&half);
    }
    if (parity->halves[1])
        return &parity->formula;
    destroy(&parity->formula);
    return NULL;
}
