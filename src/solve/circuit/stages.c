/* Finding the stages of a game, and building their circuits. */
#include "solve/circuit/stages.h"

enum { MOST_STAGES = 256, MOST_WIRES = 4096 };

static bool build(Stages *stages, Stage *stage, Unrolling *u, Strand strand);

/* A register that no longer matters is given 0, so that it does not tell stages apart. */
static void forget_dead(const Stages *stages, const Unrolling *u, Strand *strand,
                        const Site *site) {
    const Program *program = stages->vm->program;
    const SiteKey *key = &stages->keying->sites[site - program->rule.sites.items];
    const Strand old = strand_copy(u, strand);
    for (Register at = program->rule_start.ints; at < program->registers.ints; at++)
        *strand_int(u, strand, at) = WIRE_ZERO;
    for (Register at = program->rule_start.lists; at < program->registers.lists; at++) {
        const Wire size = strand_list(strand, at)->size;
        *strand_list(strand, at) =
            (WiredList){at < site->top.lists && size != WIRE_RANGE ? size : WIRE_ZERO};
    }
    VEC_EACH (const Register, at, key->live.ints)
        *strand_int(u, strand, *at) = *strand_int(u, &old, *at);
    VEC_EACH (const Register, at, key->live.lists)
        *strand_list(strand, *at) = *strand_list(&old, *at);
    VEC_EACH (const Register, at, key->personal)
        *strand_list(strand, *at) = *strand_list(&old, *at);
    VEC_EACH (const Register, at, key->live.sizes)
        if (strand_list(&old, *at)->size == WIRE_RANGE)
            *strand_list(strand, *at) = *strand_list(&old, *at);
    if (!(key->live.parts & PART_ROUND))
        strand_people(strand)->round = WIRE_ZERO;
    mem_free(old.wires);
}

static bool varies(const Unrolling *u, Wire wire) {
    return wire < WIRE_RANGE && !circuit_is_constant(u->circuit, wire);
}

static bool is_spelled_out(const Strand *strand, Register list) {
    return list == NO_REGISTER || strand_list(strand, list)->size < WIRE_RANGE;
}

/* Objects to a chooser who has no seat. */
static bool check_chooser(const Stages *stages, Unrolling *u, const Strand *strand,
                          const Site *site) {
    if (site->is_roll)
        return stages->measure && site->player == NO_REGISTER;
    const Wire player = unrolling_read(u, strand, site->player);
    if (player == WIRE_FOREIGN || (!stages->measure && varies(u, player)))
        return false;
    if (!site->seats)
        return true;
    const Wire is_stranger =
        circuit_gate(u->circuit, GATE_OR, circuit_gate(u->circuit, GATE_LESS, player, WIRE_ONE),
                     circuit_gate(u->circuit, GATE_LESS, strand_people(strand)->seated, player));
    unrolling_object(u, strand, is_stranger);
    return is_stranger != WIRE_ONE;
}

/* Objects to options that the VM would refuse, or would sort. */
static bool check_options(Unrolling *u, const Strand *strand, const Site *site,
                          const WiredList *options) {
    Circuit *circuit = u->circuit;
    if (site->type != TYPE_INT || site->secret != NO_REGISTER || options->size == WIRE_FOREIGN ||
        options->size == WIRE_ZERO || !is_spelled_out(strand, site->view) ||
        !is_spelled_out(strand, site->weights))
        return false;
    if (options->size == WIRE_RANGE) {
        const Wire span =
            unrolling_gate(u, strand, GATE_SUBTRACT, options->entries[1], options->entries[0]);
        unrolling_object(u, strand, circuit_gate(circuit, GATE_LESS, span, WIRE_ZERO));
        unrolling_object(
            u, strand,
            circuit_gate(circuit, GATE_LESS, circuit_constant(circuit, LIMIT_OPTIONS - 1), span));
        return true;
    }
    const Wire *entries = options->entries;
    for (int32_t i = 1; !site->is_roll && i < circuit_value(circuit, options->size); i++)
        unrolling_object(
            u, strand,
            circuit_not(circuit, circuit_gate(circuit, GATE_LESS, entries[i - 1], entries[i])));
    return true;
}

/* Where each wire of a state goes in the next stage: its cell plus 1, or 0 if it is constant. */
typedef struct {
    uint32_t *cell_of;
    Wires cells;
    uint32_t alike, cells_each;
    int64_t limit; /* on the cells */
} Layout;

/* What the interchangeable players have must be in cells, so that it can be sorted. */
static void list_columns(const Stages *stages, const Unrolling *u, const Strand *strand,
                         const Site *site, uint32_t alike, Wires *columns) {
    const SiteKey *key = &stages->keying->sites[site - stages->vm->program->rule.sites.items];
    for (size_t i = 0; i < 2 + key->personal.count; i++) {
        const Wire *column = i == 0   ? strand_people(strand)->is_in
                             : i == 1 ? strand_people(strand)->kept
                                      : strand_list(strand, key->personal.items[i - 2])->entries;
        bool differs = false;
        for (uint32_t seat = 0; seat < alike; seat++)
            differs |= column[seat] != column[0] || varies(u, column[seat]);
        if (differs)
            VEC_PUSH(*columns, (Wire)(column - strand->wires));
    }
}

static bool lay_out(const Stages *stages, Unrolling *u, const Strand *strand, const Site *site,
                    Layout *layout) {
    const Wire turn = stages->sorts && site->turn != NO_REGISTER
                          ? unrolling_read(u, strand, site->turn)
                          : WIRE_ONE;
    if (turn == WIRE_FOREIGN || varies(u, turn) || circuit_value(u->circuit, turn) < 1 ||
        circuit_value(u->circuit, turn) >
            circuit_value(u->circuit, strand_people(strand)->seated) + 1)
        return false;
    FREED Wires columns = {0};
    layout->alike = (uint32_t)circuit_value(u->circuit, turn) - 1;
    list_columns(stages, u, strand, site, layout->alike, &columns);
    layout->cells_each = (uint32_t)columns.count;
    VEC_EACH (const Wire, column, columns)
        for (uint32_t seat = 0; seat < layout->alike; seat++)
            layout->cell_of[*column + seat] = UINT32_MAX;
    for (size_t i = 0; i < wires_in_state(stages->vm->program); i++) {
        if (layout->cell_of[i] || !varies(u, strand->wires[i]))
            continue;
        while (layout->cell_of[i] < layout->cells.count &&
               layout->cells.items[layout->cell_of[i]] != strand->wires[i])
            layout->cell_of[i]++;
        if (layout->cell_of[i]++ == layout->cells.count)
            VEC_PUSH(layout->cells, strand->wires[i]);
    }
    for (uint32_t seat = 0; seat < layout->alike; seat++) {
        VEC_EACH (const Wire, column, columns) {
            VEC_PUSH(layout->cells, strand->wires[*column + seat]);
            layout->cell_of[*column + seat] = (uint32_t)layout->cells.count;
        }
    }
    return layout->cells.count <= MOST_CELLS;
}

/* Keeping a cell within its limit takes several gates, so a new stage allows for some growth. */
static int64_t find_limit(const Unrolling *u, const Wires *cells) {
    enum { MOST_GROWTH = 16 };
    int64_t limit = INPUT_LIMIT;
    VEC_EACH (const Wire, cell, *cells) {
        const int64_t reach = circuit_reach(u->circuit, *cell);
        limit = reach > limit && reach / MOST_GROWTH < INPUT_LIMIT ? reach : limit;
    }
    return limit;
}

static Stage *add_stage(Stages *stages, const Site *site, const Layout *layout) {
    const uint32_t cell_count = (uint32_t)layout->cells.count;
    Stage *stage = mem_alloc(1, sizeof *stage);
    *stage = (Stage){.site = site,
                     .cell_count = cell_count,
                     .alike = layout->alike,
                     .cells_each = layout->cells_each};
    VEC_PUSH(stages->stages, stage);
    circuit_open(&stage->circuit);
    for (uint32_t i = 0; i < cell_count + 2; i++)
        circuit_input(&stage->circuit, i, i < cell_count ? layout->limit : INPUT_LIMIT);
    return stage;
}

static bool rises_by_ones(const Unrolling *u, const WiredList *list) {
    bool rises = true;
    for (int32_t i = 0; list->size != WIRE_RANGE && i < circuit_value(u->circuit, list->size); i++)
        rises = rises && !varies(u, list->entries[i]) &&
                circuit_value(u->circuit, list->entries[i]) ==
                    circuit_value(u->circuit, list->entries[0]) + i;
    return rises;
}

/* Leaves the strand just after its choice. */
static void make_move(const Stages *stages, Stage *stage, Unrolling *u, Strand *strand) {
    const Instruction *op = &stages->vm->program->code.items[strand->pc++];
    const Wire index = stage_input(stage->cell_count);
    if (!stage->site->is_roll)
        stage->chooser = unrolling_read(u, strand, stage->site->player);
    stage->player = varies(u, stage->chooser) ? 0 : circuit_value(u->circuit, stage->chooser);
    stage->options = *strand_list(strand, op->b);
    if (stage->site->view != NO_REGISTER)
        stage->view = *strand_list(strand, stage->site->view);
    if (stage->site->weights != NO_REGISTER)
        stage->weights = *strand_list(strand, stage->site->weights);
    *strand_int(u, strand, op->a) =
        rises_by_ones(u, &stage->options)
            ? unrolling_gate(u, strand, GATE_ADD, stage->options.entries[0], index)
            : unrolling_pick(u, stage->options.entries,
                             (size_t)circuit_value(u->circuit, stage->options.size),
                             circuit_gate(u->circuit, GATE_ADD, index, WIRE_ONE));
    if (stages->kept_base > 0) {
        Wire *kept = &strand_people(strand)->kept[stage->player - 1];
        *kept = unrolling_gate(u, strand, GATE_MULTIPLY, *kept,
                               circuit_constant(u->circuit, stages->kept_base));
        *kept = unrolling_gate(u, strand, GATE_ADD, *kept, stage_input(stage->cell_count + 1));
    }
}

/* Builds the stage that a strand of an earlier circuit has come to. */
static bool open_stage(Stages *stages, const Unrolling *before, const Strand *arrival,
                       const Site *site, const Layout *layout) {
    Stage *stage = add_stage(stages, site, layout);
    Unrolling u = {stages->vm, &stage->circuit, before->loops};
    Strand strand = strand_copy(before, arrival);
    strand.when = WIRE_ONE;
    for (size_t i = 0; i < wires_in_state(stages->vm->program); i++) {
        Wire *wire = &strand.wires[i];
        if (layout->cell_of[i])
            *wire = stage_input(layout->cell_of[i] - 1);
        else if (*wire > WIRE_ONE && *wire < WIRE_RANGE)
            *wire = circuit_constant(u.circuit, circuit_value(before->circuit, *wire));
    }
    /* A truth that has passed through a cell is known for one again. */
    for (size_t seat = 0; seat < MOST_SEATS; seat++)
        strand_people(&strand)->is_in[seat] =
            circuit_gate(u.circuit, GATE_LESS, WIRE_ZERO, strand_people(&strand)->is_in[seat]);
    make_move(stages, stage, &u, &strand);
    return build(stages, stage, &u, strand);
}

static bool add_exit(Stages *stages, Stage *stage, Unrolling *u, Strand *strand) {
    const Program *program = stages->vm->program;
    const Instruction *op = &program->code.items[strand->pc];
    const Site *site = &program->rule.sites.items[op->c];
    FREED uint32_t *cell_of = mem_alloc(wires_in_state(program), sizeof *cell_of);
    Layout layout = {cell_of};
    forget_dead(stages, u, strand, site);
    const bool is_laid = check_chooser(stages, u, strand, site) &&
                         check_options(u, strand, site, strand_list(strand, op->b)) &&
                         lay_out(stages, u, strand, site, &layout);
    VEC_PUSH(stage->exits, (Exit){strand->when, .cells = layout.cells});
    if (!is_laid)
        return false;
    SCOPED(Buffer) name = {0};
    buffer_pack(&name, strand->pc);
    for (size_t i = 0; i < wires_in_state(program); i++) {
        const Wire wire = strand->wires[i];
        buffer_pack(&name, cell_of[i] ? 3 * (uint64_t)cell_of[i] + 1
                           : wire >= WIRE_RANGE
                               ? 3 * (uint64_t)wire + 2
                               : 3 * (uint64_t)(uint32_t)circuit_value(u->circuit, wire));
    }
    const uint32_t next = VEC_LAST(stage->exits).stage =
        1 + interner_add(&stages->known, name.items, name.count);
    const Stage *known = next < stages->stages.count ? stages->stages.items[next] : NULL;
    layout.limit = stages->measure ? INPUT_LIMIT
                   : known         ? circuit_reach(&known->circuit, stage_input(0))
                                   : find_limit(u, &layout.cells);
    for (size_t i = 0; !stages->measure && i < layout.cells.count; i++)
        layout.cells.items[i] = unrolling_narrow(u, strand, layout.cells.items[i], layout.limit);
    return known ? stages->measure || known->is_finished
                 : next < MOST_STAGES && open_stage(stages, u, strand, site, &layout);
}

/* It takes the strand over. */
static bool build(Stages *stages, Stage *stage, Unrolling *u, Strand strand) {
    FREED Strands stops = {0};
    FREED Wires outputs = {0};
    bool ok = unrolling_run(u, strand, &stops);
    VEC_EACH (Strand, stop, stops) {
        const bool is_end = stages->vm->program->code.items[stop->pc].opcode == OP_END;
        ok = ok &&
             (is_end ? stage_add_end(stages, stage, u, stop) : add_exit(stages, stage, u, stop));
        mem_free(stop->wires);
    }
    VEC_COPY(outputs, stage->ending);
    VEC_PUSH(outputs, stage->ends);
    VEC_PUSH(outputs, stage->trouble = u->trouble);
    VEC_EACH (const Exit, exit, stage->exits) {
        VEC_PUSH(outputs, exit->when);
        VEC_EACH (const Wire, cell, exit->cells)
            VEC_PUSH(outputs, *cell);
    }
    circuit_finish(&stage->circuit, outputs.items, outputs.count);
    return stage->is_finished = ok && stage->trouble != WIRE_ONE;
}

static void drop_stages(Stages *stages) {
    VEC_EACH (Stage *const, stage, stages->stages) {
        VEC_EACH (Exit, exit, (*stage)->exits)
            VEC_FREE(exit->cells);
        VEC_FREE((*stage)->exits);
        VEC_FREE((*stage)->ending);
        circuit_free(&(*stage)->circuit);
        mem_free(*stage);
    }
    VEC_FREE(stages->stages);
    interner_free(&stages->known);
}

static bool build_all(Stages *stages) {
    drop_stages(stages);
    stages->wants_at = 1 + (stages->kept_base > 0 ? list_count(stages->players) : 0);
    Stage *start = add_stage(stages, NULL, &(Layout){0});
    start->options.size = WIRE_ONE;
    Unrolling u = {stages->vm, &start->circuit, stages->measure != NULL};
    return build(stages, start, &u, unrolling_start(&u));
}

/* Building the stages with no players shows who they are. */
static bool find_players(Stages *stages) {
    if (stages->measure) {
        list_push(&stages->players, INT(1));
        list_push(&stages->players, INT(2));
        return true;
    }
    if (!build_all(stages))
        return false;
    for (size_t i = 1; i < stages->stages.count; i++)
        if (!list_contains(stages->players, &stages->stages.items[i]->player))
            list_push(&stages->players, &stages->stages.items[i]->player);
    list_sort(&stages->players);
    return true;
}

bool stages_find(Stages *stages) {
    const Program *program = stages->vm->program;
    return program->rule.kind == KIND_GAME && program->rule.wanted == TYPE_INT &&
           program->rule.dealt == NO_REGISTER && !program_has_names(program) &&
           wires_in_state(program) <= MOST_WIRES && find_players(stages) && build_all(stages) &&
           stages->stages.items[0]->ends == WIRE_ZERO;
}

void stages_free(Stages *stages) {
    drop_stages(stages);
    list_release(&stages->players);
}
