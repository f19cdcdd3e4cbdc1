/* A formula in m for each of n = b m, n = b m + 1, and so on. */
#include "theory/guess/formula.h"

enum { MOST_MODULUS = 12, MOST_FOR_PIECES = 6 };

typedef struct {
    Formula formula;
    Small modulus;
    Formula *cases[MOST_MODULUS];
} Remainders;

/* The terms of one remainder. */
typedef struct {
    Oracle oracle;
    Oracle *whole;
    Small modulus, remainder;
} Part;

static bool ask(Oracle *oracle, const Int *m, Int *term) {
    const Part *part = (const Part *)oracle;
    int_mul(term, m, &part->modulus);
    int_add(term, term, &part->remainder);
    return part->whole->ask(part->whole, term, term);
}

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    const Remainders *all = (const Remainders *)formula;
    Part part = {{ask}, oracle, all->modulus, (Small)fmpz_fdiv_ui(n, (ulong)all->modulus)};
    const Formula *own = all->cases[part.remainder];
    SCOPED(Int) m = 0;
    int_div(&m, n, &all->modulus);
    return own->test(own, &m, &part.oracle);
}

static void find_corner(const Formula *formula, Int *n) {
    const Remainders *all = (const Remainders *)formula;
    int_div(n, n, &all->modulus);
    if (all->cases[0]->find_corner)
        all->cases[0]->find_corner(all->cases[0], n);
    int_mul(n, n, &all->modulus);
}

static void write(const Formula *formula, const char *index, Buffer *out) {
    const Remainders *all = (const Remainders *)formula;
    const char *m = strcmp(index, "m") ? "m" : "q";
    SCOPED(Buffer) lines = {0};
    for (int r = 0; r < all->modulus; r++) {
        lines.count = 0;
        all->cases[r]->write(all->cases[r], m, &lines);
        for (const char *line = buffer_string(&lines); *line; line = strchr(line, '\n') + 1) {
            if (line[0] == 'a') {
                buffer_printf(out, r ? "a(%d*%s+%d" : "a(%d*%s", (int)all->modulus, m, r);
                line = strchr(line, ')');
            }
            buffer_add(out, line, strcspn(line, "\n") + 1);
        }
    }
}

static bool express(const Formula *formula, const char *index, Buffer *out) {
    const Remainders *all = (const Remainders *)formula;
    const int modulus = (int)all->modulus;
    SCOPED(Buffer) m = {0};
    buffer_printf(&m, "(%s / %d)", index, modulus);
    buffer_char(out, '(');
    for (int r = 0; r < modulus; r++) {
        if (r + 1 < modulus)
            buffer_printf(out, "if %s %% %d == %d then ", index, modulus, r);
        if (!all->cases[r]->express(all->cases[r], buffer_string(&m), out))
            return false;
        buffer_text(out, r + 1 < modulus ? " else " : ")");
    }
    return true;
}

static void destroy(Formula *formula) {
    Remainders *all = (Remainders *)formula;
    for (Small r = 0; r < all->modulus && all->cases[r]; r++)
        all->cases[r]->destroy(all->cases[r]);
    mem_free(all);
}

static Formula *fit(const Sequence *sequence, Small modulus, bool takes_pieces) {
    Remainders *all = mem_alloc(1, sizeof *all);
    *all = (Remainders){{test, find_corner, write, destroy, express}, modulus};
    FREED Int *terms = mem_alloc(sequence->count, sizeof *terms);
    for (Small r = 0; r < modulus; r++) {
        const Small first = sequence->first + ((r - sequence->first) % modulus + modulus) % modulus;
        size_t count = 0;
        for (Small n = first; n <= sequence_last(sequence); n += modulus)
            terms[count++] = *sequence_at(sequence, n);
        const Sequence part = sequence_of((first - r) / modulus, terms, count);
        all->cases[r] = fit_polynomial(&part);
        if (!all->cases[r] && !(takes_pieces && (all->cases[r] = fit_pieces(&part)))) {
            destroy(&all->formula);
            return NULL;
        }
    }
    return &all->formula;
}

static Formula *fit_least(const Sequence *sequence, Small most, bool takes_pieces) {
    Formula *formula = NULL;
    for (Small modulus = 2; !formula && modulus <= most; modulus++)
        formula = fit(sequence, modulus, takes_pieces);
    return formula;
}

Formula *fit_polynomials(const Sequence *sequence) {
    return fit_least(sequence, MOST_MODULUS, false);
}

Formula *fit_remainders(const Sequence *sequence) {
    return fit_least(sequence, MOST_FOR_PIECES, true);
}
