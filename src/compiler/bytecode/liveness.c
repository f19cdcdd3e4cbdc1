/* Backward data flow over the bytecode, with a set kept only where a jump lands. */
#include "compiler/bytecode/liveness.h"

/* A set is the parts of the people in its first word, then three bits for each register: for the
 * integer, the list, and the list's size. */
typedef enum { BANK_INT, BANK_LIST, BANK_SIZE, BANKS } Bank;
typedef struct {
    const Program *program;
    const Demand *demand;
    size_t words;
    uint64_t **at_landing; /* by instruction; NULL where nothing lands */
    uint64_t *set;         /* before the instruction last visited */
} Analysis;

static size_t bit_of(Bank list, Register at) {
    return WORD_BITS + BANKS * (size_t)at + list;
}

static bool holds(const Analysis *analysis, Bank list, Register at) {
    return analysis->set[bit_of(list, at) / WORD_BITS] >> bit_of(list, at) % WORD_BITS & 1;
}

static void put(const Analysis *analysis, Bank list, Register at, bool live) {
    if (at < 0 || at == NO_REGISTER)
        return;
    uint64_t *word = &analysis->set[bit_of(list, at) / WORD_BITS];
    const uint64_t bit = UINT64_C(1) << bit_of(list, at) % WORD_BITS;
    *word = live ? *word | bit : *word & ~bit;
}

static bool unite(const Analysis *analysis, uint64_t *to, const uint64_t *from) {
    uint64_t added = 0;
    for (size_t i = 0; i < analysis->words; i++) {
        added |= from[i] & ~to[i];
        to[i] |= from[i];
    }
    return added != 0;
}

static void add_read_symbols(const Analysis *analysis, const Symbol *scope) {
    for (; scope && analysis->demand->read; scope = scope->outer) {
        if (!analysis->demand->read[scope->number])
            continue;
        put(analysis, type_is_list(scope->value.type), scope->value.at, true);
        if (scope->after_stop)
            put(analysis, false, analysis->program->rule.stopped_at, true);
    }
}

/* Makes the set what is live after the instruction. */
static void join_successors(const Analysis *analysis, const Instruction *instruction, Flow flow) {
    if (flow == FLOW_JUMP || flow == FLOW_END)
        memset(analysis->set, 0, analysis->words * sizeof *analysis->set);
    if (flow == FLOW_JUMP || flow == FLOW_BRANCH)
        unite(analysis, analysis->set, analysis->at_landing[instruction->c]);
    if (instruction->opcode != OP_END)
        return;
    const Demand *demand = analysis->demand;
    for (size_t i = 0; i < COUNT_OF(demand->entries); i++)
        if (demand->entries[i] != NO_ENTRY)
            unite(analysis, analysis->set, analysis->at_landing[demand->entries[i]]);
    analysis->set[0] |= demand->parts;
    put(analysis, true, analysis->program->rule.dealt, true);
    add_read_symbols(analysis, analysis->program->rule.top_scope);
}

/* Adds the registers that an instruction reads through a table. */
static void add_hidden_operands(const Analysis *analysis, const Instruction *instruction) {
    if (instruction->opcode == OP_CHOOSE) {
        const Site *site = &analysis->program->rule.sites.items[instruction->c];
        put(analysis, false, site->player, true);
        put(analysis, true, site->view, true);
        put(analysis, true, site->weights, true);
        put(analysis, true, analysis->program->rule.dealt, true);
        add_read_symbols(analysis, site->scope);
        if (analysis->demand->at_choices)
            unite(analysis, analysis->set, analysis->at_landing[analysis->demand->entries[0]]);
    } else if (OPCODE_CALLS(instruction->opcode)) {
        const Call *call = &analysis->program->calls.items[instruction->c];
        for (size_t i = 0; i < call->count; i++)
            put(analysis, type_is_list(call->arguments[i].type), call->arguments[i].at, true);
    }
}

static bool may_fail(const Program *program, const Instruction *op) {
    const bool divides =
        op->opcode == OP_DIVIDE || op->opcode == OP_DIVIDE_UP || op->opcode == OP_MODULO;
    return opcode_info(op->opcode)->flow == FLOW_TRY &&
           !(divides && op->c < 0 && program->constants.items[-1 - op->c] != 0);
}

/* Adds what decides whether an instruction fails. It returns false if that may be all it reads. */
static bool add_cause_of_failure(const Analysis *analysis, const Instruction *op) {
    const bool divides =
        op->opcode == OP_DIVIDE || op->opcode == OP_DIVIDE_UP || op->opcode == OP_MODULO;
    if (divides || op->opcode == OP_ITEM)
        put(analysis, BANK_INT, op->c, true);
    if (op->opcode == OP_ITEM)
        put(analysis, BANK_SIZE, op->b, true);
    if (op->opcode == OP_SET_ITEM) {
        put(analysis, BANK_SIZE, op->a, true);
        put(analysis, BANK_INT, op->b, true);
    }
    return divides || op->opcode == OP_ITEM || op->opcode == OP_SET_ITEM;
}

static void step_back(const Analysis *analysis, const Instruction *instruction) {
    const OpcodeInfo *info = opcode_info(instruction->opcode);
    join_successors(analysis, instruction, info->flow);

    /* Only operand a is ever written. */
    const OperandRole role = info->roles[0];
    const Bank bank = role >= ROLE_LIN ? BANK_LIST : BANK_INT;
    const bool replaces = role == ROLE_OUT || role == ROLE_LOUT;
    const bool writes = replaces || role == ROLE_BOTH || role == ROLE_LBOTH;
    const bool resizes = writes && bank == BANK_LIST && instruction->opcode != OP_SET_ITEM;
    const bool is_risky = analysis->demand->faults && may_fail(analysis->program, instruction);
    const bool is_needed = (info->flow != FLOW_NEXT && info->flow != FLOW_TRY) ||
                           analysis->set[0] & info->writes ||
                           (writes && holds(analysis, bank, instruction->a)) ||
                           (resizes && holds(analysis, BANK_SIZE, instruction->a));
    if (!is_needed && (!is_risky || add_cause_of_failure(analysis, instruction)))
        return;

    if (replaces)
        put(analysis, bank, instruction->a, false);
    if (replaces && resizes)
        put(analysis, BANK_SIZE, instruction->a, false);
    const int32_t operands[] = {instruction->a, instruction->b, instruction->c};
    for (size_t i = replaces; i < COUNT_OF(operands); i++)
        if (info->roles[i] != ROLE_NO && info->roles[i] < ROLE_TO)
            put(analysis, info->roles[i] >= ROLE_LIN, operands[i], true);
    /* On a line, how far a count may go depends on where it begins. */
    const bool walks = instruction->opcode == OP_COUNT || instruction->opcode == OP_SKIP;
    analysis->set[0] |= info->reads | (is_risky && walks ? PART_POINTER : 0U);
    add_hidden_operands(analysis, instruction);
}

static Live live_now(const Analysis *analysis) {
    const Program *program = analysis->program;
    Live live = {.parts = (unsigned)analysis->set[0]};
    for (Register at = program->rule_start.ints; at < program->registers.ints; at++)
        if (holds(analysis, false, at))
            VEC_PUSH(live.ints, at);
    for (Register at = program->rule_start.lists; at < program->registers.lists; at++)
        if (holds(analysis, true, at))
            VEC_PUSH(live.lists, at);
        else if (holds(analysis, BANK_SIZE, at))
            VEC_PUSH(live.sizes, at);
    return live;
}

static void expect_landing(const Analysis *analysis, uint32_t pc) {
    if (pc != NO_ENTRY && !analysis->at_landing[pc])
        analysis->at_landing[pc] = mem_alloc(analysis->words, sizeof(uint64_t));
}

void liveness_find(const Program *program, const Demand *demand, Opcode opcode,
                   void (*found)(void *data, const Instruction *instruction, Live live),
                   void *data) {
    const size_t count = program->code.count;
    const Extent registers = program->registers;
    const Register most = registers.ints > registers.lists ? registers.ints : registers.lists;
    const size_t words = bit_of(BANK_SIZE, most) / WORD_BITS + 1;
    const Analysis analysis = {program, demand, words, mem_alloc(count, sizeof(uint64_t *)),
                               mem_alloc(words, sizeof(uint64_t))};
    for (size_t i = 0; i < COUNT_OF(demand->entries); i++)
        expect_landing(&analysis, demand->entries[i]);
    VEC_EACH (const Instruction, instruction, program->code)
        if (opcode_info(instruction->opcode)->roles[2] == ROLE_TO)
            expect_landing(&analysis, (uint32_t)instruction->c);

    for (bool changed = true, settled = false; !settled;) {
        settled = !changed;
        changed = false;
        for (size_t pc = count; pc-- > 0;) {
            const Instruction *instruction = &program->code.items[pc];
            step_back(&analysis, instruction);
            if (analysis.at_landing[pc])
                changed |= unite(&analysis, analysis.at_landing[pc], analysis.set);
            if (settled && instruction->opcode == opcode)
                found(data, instruction, live_now(&analysis));
        }
    }
    for (size_t pc = 0; pc < count; pc++)
        mem_free(analysis.at_landing[pc]);
    mem_free(analysis.at_landing);
    mem_free(analysis.set);
}

void live_free(Live *live) {
    VEC_FREE(live->ints);
    VEC_FREE(live->lists);
    VEC_FREE(live->sizes);
}
