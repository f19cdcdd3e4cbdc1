/* Reading a payoff matrix off a solved game, and writing it as text. */
#include "show/report/matrix.h"

#include "show/report/scores.h"
#include "show/rows/grid.h"

/* With the walker at that side's choice. */
static void name_side(Matrix *matrix, const Solver *solver, const Walker *walker, int side) {
    const Picks picks = game_picks(&solver->game, walker->at);
    phrase_player(walker->vm, walker_player(walker), &matrix->players[side]);
    for (size_t i = 0; i < matrix->counts[side]; i++)
        phrase_option(walker, i, &matrix->moves[side][i]);
    for (size_t i = 0; i < picks.count; i++) {
        const Ratio share = picks_share(&picks, i);
        phrase_score(&share, 1, 1, solver_is_rough(solver),
                     &matrix->chances[side][picks_at(&picks, i)]);
    }
}

static void fill_cells(Matrix *matrix, const Solver *solver, const Ratio *payoffs,
                       const size_t players[2]) {
    const Game *game = &solver->game;
    const size_t size = list_count(game->players) * game->width, columns = matrix->counts[1],
                 cells = matrix->counts[0] * columns,
                 shown = scores_shown(game, payoffs, cells * list_count(game->players));
    for (size_t at = 0; at < cells; at++) {
        MatrixCell *cell = &matrix->cells[at / columns][at % columns];
        for (int side = 0; side < 2; side++) {
            const Ratio *own = payoffs + players[side] * game->width;
            cell->is_best[side] = true;
            for (size_t i = 0; i < matrix->counts[side]; i++) {
                const size_t other = side ? at - at % columns + i : i * columns + at % columns;
                cell->is_best[side] &=
                    scores_compare(&own[at * size], &own[other * size], game->width) >= 0;
            }
            buffer_text(&cell->scores[side], shown > 1 ? "(" : "");
            phrase_score(&own[at * size], shown, shown, solver_is_rough(solver),
                         &cell->scores[side]);
            buffer_text(&cell->scores[side], shown > 1 ? ")" : "");
        }
    }
}

static bool is_small_secret(const Walker *walker, size_t secrets) {
    return walker->event == EVENT_CHOICE && !walker_site(walker)->is_roll &&
           walker_site(walker)->secret != NO_REGISTER && walker_secrets(walker) == secrets &&
           list_count(walker_options(walker)) <= MOST_MATRIX_OPTIONS;
}

static bool read_round(Matrix *matrix, Solver *solver, Walker *walker) {
    const Game *game = &solver->game;
    const Paths *paths = &game->graph.paths;
    if (!game_account(game).recalls)
        return true;
    if (!walker_start(walker) || !is_small_secret(walker, 0) ||
        *people_alive(&walker->vm->state.people) != 2)
        return walker->event != EVENT_FAULT;
    const uint32_t first = walker->at;
    size_t players[2] = {list_search(game->players, INT(walker_player(walker)))};
    matrix->counts[0] = paths_count(paths, first);
    name_side(matrix, solver, walker, 0);
    if (!walker_take(walker, 0) || !is_small_secret(walker, 1))
        return walker->event != EVENT_FAULT;
    players[1] = list_search(game->players, INT(walker_player(walker)));
    matrix->counts[1] = paths_count(paths, walker->at);
    name_side(matrix, solver, walker, 1);
    const size_t size = list_count(game->players) * game->width;
    SCOPED(Ratios) payoffs = ratios_of_zeros(matrix->counts[0] * matrix->counts[1] * size);
    for (uint32_t row = 0; row < matrix->counts[0]; row++) {
        const uint32_t second = paths_edges(paths, first)[row];
        for (uint32_t column = 0; column < matrix->counts[1]; column++) {
            game_add_payoffs(game, second, column,
                             &payoffs.items[(row * matrix->counts[1] + column) * size]);
            matrix->goes_on |= edge_is_node(paths_edges(paths, second)[column]);
        }
    }
    fill_cells(matrix, solver, payoffs.items, players);
    return true;
}

bool matrix_find(Matrix *matrix, Solver *solver) {
    Walker walker = solver_new_walker(solver);
    return solver_drop_walker(solver, &walker, read_round(matrix, solver, &walker));
}

void matrix_print(Matrix *matrix, Document *page) {
    Buffer *out = &page->text;
    Grid grid = {0};
    Buffer *rows = &grid.rows;
    buffer_printf(rows, "%s \\ %s", buffer_string(&matrix->players[0]),
                  buffer_string(&matrix->players[1]));
    for (size_t column = 0; column < matrix->counts[1]; column++)
        buffer_printf(rows, "\t%s", buffer_string(&matrix->moves[1][column]));
    for (size_t row = 0; row < matrix->counts[0]; row++) {
        buffer_printf(rows, "\n%s", buffer_string(&matrix->moves[0][row]));
        for (MatrixCell *cell = matrix->cells[row]; cell < matrix->cells[row] + matrix->counts[1];
             cell++)
            buffer_printf(rows, "\t%s%s, %s%s", buffer_string(&cell->scores[0]),
                          cell->is_best[0] ? "*" : "", buffer_string(&cell->scores[1]),
                          cell->is_best[1] ? "*" : "");
    }
    buffer_char(rows, '\n');
    document_add_grid(page, SECTION_MATRIX, &grid);
    buffer_printf(out, "A cell has what %s and %s %s. A star marks a best reply.\n",
                  matrix->players[0].items, matrix->players[1].items,
                  matrix->goes_on ? "can expect from there" : "get");
}

void matrix_free(Matrix *matrix) {
    for (int side = 0; side < 2; side++) {
        VEC_FREE(matrix->players[side]);
        for (size_t i = 0; i < MOST_MATRIX_OPTIONS; i++) {
            VEC_FREE(matrix->moves[side][i]);
            VEC_FREE(matrix->chances[side][i]);
            for (size_t j = 0; j < MOST_MATRIX_OPTIONS; j++)
                VEC_FREE(matrix->cells[i][j].scores[side]);
        }
    }
}
