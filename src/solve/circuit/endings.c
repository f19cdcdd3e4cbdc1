/* What a stage gives where a run ends: who is in, the wants, and any measure. */
#include "solve/circuit/stages.h"

/* Puts a wire in the ending, for where a strand is run. */
static void put_in_ending(Stage *stage, Unrolling *u, const Strand *strand, size_t at, Wire wire) {
    assert(at <= stage->ending.count);
    if (at == stage->ending.count)
        VEC_PUSH(stage->ending, wire);
    else
        stage->ending.items[at] =
            circuit_select(u->circuit, strand->when, wire, stage->ending.items[at]);
}

/* Takes over a strand at an entry that gives a list, and puts that list in the ending. */
static bool add_result(Stage *stage, Unrolling *u, Strand strand, size_t at, size_t count) {
    FREED Strands results = {0};
    bool ok = unrolling_run(u, strand, &results) && results.count > 0;
    VEC_EACH (const Strand, result, results) {
        const WiredList *list = strand_list(result, u->vm->program->code.items[result->pc].a);
        ok = ok && list->size == circuit_constant(u->circuit, (int64_t)count);
        for (size_t i = 0; ok && i < count; i++)
            put_in_ending(stage, u, result, at + i, list->entries[i]);
        mem_free(result->wires);
    }
    return ok;
}

static bool add_wants(Stage *stage, Unrolling *u, const Strand *end, Small player, size_t at) {
    const RuleCode *rule = &u->vm->program->rule;
    Strand strand = strand_copy(u, end);
    strand.pc = rule->prefer;
    *strand_int(u, &strand, rule->me) = circuit_constant(u->circuit, player);
    return add_result(stage, u, strand, at, rule->wants);
}

static bool add_measure(const Stages *stages, Stage *stage, Unrolling *u, const Strand *end) {
    const size_t wants = list_count(stages->players) * u->vm->program->rule.wants;
    Strand strand = strand_copy(u, end);
    strand.pc = stages->measure->entry;
    unrolling_import_question(u, &strand);
    return add_result(stage, u, strand, stages->wants_at + wants, 1);
}

bool stage_add_end(const Stages *stages, Stage *stage, Unrolling *u, const Strand *end) {
    const RuleCode *rule = &stages->vm->program->rule;
    const WiredPeople *people = strand_people(end);
    Circuit *circuit = u->circuit;
    Wire bits = WIRE_ZERO;
    for (size_t seat = 0; stages->tells_who && seat < MOST_SEATS; seat++)
        bits = circuit_gate(circuit, GATE_ADD, bits,
                            circuit_select(circuit, people->is_in[seat],
                                           circuit_constant(circuit, 1 << seat), WIRE_ZERO));
    put_in_ending(stage, u, end, 0, bits);
    for (size_t i = 1; i < stages->wants_at; i++)
        put_in_ending(stage, u, end, i, people->kept[stages->players->items[i - 1] - 1]);
    stage->ends = circuit_gate(circuit, GATE_OR, stage->ends, end->when);
    bool ok = true;
    for (size_t i = 0; ok && rule->prefer != NO_ENTRY && i < list_count(stages->players); i++)
        ok =
            add_wants(stage, u, end, stages->players->items[i], stages->wants_at + i * rule->wants);
    return ok && (!stages->measure || add_measure(stages, stage, u, end));
}
