/* Cutting a sequence into straight pieces, and finding the laws that they follow. */
#include "theory/guess/pieces.h"

/* Laws are fitted on this many periods at most, the latest. Early ones may be irregular. */
enum { MOST_PERIODS = 24, LEAST_PERIODS = 3 };

/* One piece as it was found. It owns its Ints. */
typedef struct {
    Int corner, slope, height;
} Piece;

typedef VEC(Piece) PieceList;

/* Any two terms lie on a line, so the cutting goes backward, from where the pieces are long. The
 * last piece is unfinished, and is left out. */
static PieceList cut_up(const Sequence *sequence) {
    PieceList found = {0};
    SCOPED(Int) rise = 0;
    for (Small n = sequence_last(sequence), end = n; n > sequence->first; n--) {
        const bool is_last = n == end;
        Piece piece = {0};
        int_sub(&piece.slope, sequence_at(sequence, n), sequence_at(sequence, n - 1));
        do
            int_sub(&rise, sequence_at(sequence, n), sequence_at(sequence, n - 1));
        while (int_equal(&rise, &piece.slope) && --n > sequence->first);
        piece.corner = n;
        int_mul(&piece.height, &piece.slope, &n);
        int_sub(&piece.height, sequence_at(sequence, n), &piece.height);
        if (!is_last) {
            VEC_PUSH(found, piece);
        } else {
            int_clear(&piece.slope);
            int_clear(&piece.height);
        }
    }
    return found;
}

/* Whether period j begins at or before n. */
static bool has_begun(const Pieces *pieces, const Int *j, const Int *n) {
    SCOPED(Int) corner = 0;
    law_value(&pieces->kinds[0].corner, j, &corner);
    return !int_less(n, &corner);
}

/* Finds the period and the kind of the piece that holds n. */
static const Kind *locate(const Pieces *pieces, const Int *n, Int *j) {
    enum { EARLIEST = -8, STEEP_PERIODS = 1 << 10 };
    bool steep = false;
    for (size_t i = 0; i < pieces->count; i++)
        steep |= law_is_steep(&pieces->kinds[i].corner) || law_is_steep(&pieces->kinds[i].height);
    for (*j = 0; *j > EARLIEST && !has_begun(pieces, j, n);)
        --*j;
    Int stride = 1, trial = 0;
    for (bool growing = true; stride != 0;) {
        int_add(&trial, j, &stride);
        if (has_begun(pieces, &trial, n) && !(steep && trial > STEEP_PERIODS) &&
            fmpz_bits(&trial) <= fmpz_bits(n) + STEEP_PERIODS)
            int_set(j, &trial);
        else
            growing = false;
        (growing ? fmpz_mul_2exp : fmpz_fdiv_q_2exp)(&stride, &stride, 1);
    }
    const Kind *found = NULL;
    for (const Kind *kind = pieces->kinds; kind < pieces->kinds + pieces->count; kind++)
        if ((law_value(&kind->corner, j, &trial) || kind->corner.kind == LAW_POWER) &&
            !int_less(n, &trial))
            found = kind;
    int_clear(&trial);
    return found;
}

static Outcome test(const Formula *formula, const Int *n, Oracle *oracle) {
    SCOPED(Int) j = 0, value = 0, term = 0;
    const Kind *kind = locate((const Pieces *)formula, n, &j);
    const bool defined = kind && law_value(&kind->height, &j, &value);
    if (defined)
        fmpz_addmul(&value, &kind->slope, n);
    const Outcome outcome = !oracle->ask(oracle, n, &term)        ? OUTCOME_UNKNOWN
                            : defined && int_equal(&value, &term) ? OUTCOME_HOLDS
                                                                  : OUTCOME_FAILS;
    return outcome;
}

static void find_corner(const Formula *formula, Int *n) {
    SCOPED(Int) j = 0;
    const Kind *kind = locate((const Pieces *)formula, n, &j);
    if (kind)
        law_value(&kind->corner, &j, n);
}

static void destroy(Formula *formula) {
    Pieces *pieces = (Pieces *)formula;
    for (Kind *kind = pieces->kinds; kind < pieces->kinds + MOST_KINDS; kind++) {
        int_clear(&kind->slope);
        law_clear(&kind->corner);
        law_clear(&kind->height);
    }
    mem_free(pieces);
}

static bool fit_kind(Pieces *pieces, size_t index, const PieceList *found, size_t periods) {
    Kind *kind = &pieces->kinds[index];
    Int corners[MOST_PERIODS], heights[MOST_PERIODS];
    for (size_t j = 0; j < periods; j++) {
        const Piece *piece = &found->items[(periods - j) * pieces->count - 1 - index];
        if (j > 0 && !int_equal(&kind->slope, &piece->slope))
            return false;
        int_set(&kind->slope, &piece->slope);
        corners[j] = piece->corner;
        heights[j] = piece->height;
    }
    const Law *lead = &pieces->kinds[0].corner;
    return law_fit(&kind->corner, corners, periods,
                   index > 0 && lead->kind == LAW_POWER ? lead->base : 0) &&
           law_fit(&kind->height, heights, periods, lead->kind == LAW_POWER ? lead->base : 0);
}

static Formula *fit_periods(const PieceList *found, size_t kinds, size_t periods, bool closed) {
    Pieces *pieces = mem_alloc(1, sizeof *pieces);
    *pieces = (Pieces){{test, find_corner, pieces_write, destroy, pieces_express}, kinds};
    for (size_t i = 0; i < kinds; i++) {
        if (!fit_kind(pieces, i, found, periods) || (closed && pieces_have_recurrence(pieces))) {
            destroy(&pieces->formula);
            return NULL;
        }
    }
    pieces_tidy(pieces);
    return &pieces->formula;
}

/* A law of more periods comes first, since it holds from earlier on. */
static Formula *fit_found(const PieceList *found, bool closed) {
    Formula *formula = NULL;
    for (size_t periods = MOST_PERIODS; periods >= LEAST_PERIODS; periods--)
        for (size_t kinds = 1; !formula && kinds <= MOST_KINDS && kinds * periods <= found->count;
             kinds++)
            formula = fit_periods(found, kinds, periods, closed);
    return formula;
}

Formula *fit_pieces(const Sequence *sequence) {
    PieceList found = cut_up(sequence);
    Formula *formula = fit_found(&found, true);
    formula = formula ? formula : fit_found(&found, false);
    VEC_EACH (Piece, piece, found) {
        int_clear(&piece->slope);
        int_clear(&piece->height);
    }
    VEC_FREE(found);
    return formula;
}
