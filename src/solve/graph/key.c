/* Writing keys, and sorting the people who are interchangeable. */
#include "solve/graph/key.h"

static void keep_live(void *data, const Instruction *instruction, Live live) {
    const Keying *keying = data;
    const Site *site = &keying->program->rule.sites.items[instruction->c];
    SiteKey *key = &keying->sites[instruction->c];
    key->live.parts = live.parts;
    VEC_EACH (const Register, at, live.ints)
        if (*at < site->top.ints)
            VEC_PUSH(key->live.ints, *at);
    VEC_EACH (const Register, at, live.lists) {
        bool personal = false;
        for (const Symbol *symbol = site->scope; symbol && site->turn != NO_REGISTER;
             symbol = symbol->outer)
            personal |= symbol->by_label && symbol->value.at == *at;
        if (personal)
            VEC_PUSH(key->personal, *at);
        else if (*at < site->top.lists)
            VEC_PUSH(key->live.lists, *at);
    }
    VEC_EACH (const Register, at, live.sizes)
        if (*at < site->top.lists)
            VEC_PUSH(key->live.sizes, *at);
    live_free(&live);
}

void keying_init(Keying *keying, const Program *program, const Demand *demand) {
    *keying = (Keying){program, mem_alloc(program->rule.sites.count, sizeof(SiteKey))};
    liveness_find(program, demand, OP_CHOOSE, keep_live, keying);
}

void keying_free(Keying *keying) {
    for (size_t i = 0; keying->sites && i < keying->program->rule.sites.count; i++) {
        live_free(&keying->sites[i].live);
        VEC_FREE(keying->sites[i].personal);
        VEC_FREE(keying->sites[i].tallies);
    }
    mem_free(keying->sites);
    keying->sites = NULL;
    int_clear(&keying->least);
    int_clear(&keying->most);
}

/* Returns whether the tally was live. */
static bool drop_tally(Live *live, Register tally) {
    const size_t count = live->ints.count;
    const unsigned parts = live->parts;
    live->parts &= tally == ROUND_TALLY ? ~(unsigned)PART_ROUND : ~0U;
    live->ints.count = 0;
    for (size_t i = 0; i < count; i++)
        if (live->ints.items[i] != tally)
            live->ints.items[live->ints.count++] = live->ints.items[i];
    return live->ints.count < count || live->parts != parts;
}

void keying_set_tallies_apart(Keying *keying) {
    const RuleCode *rule = &keying->program->rule;
    for (SiteKey *key = keying->sites; key < keying->sites + rule->sites.count; key++)
        for (size_t i = 0; i < rule->tallies.count; i++)
            if (drop_tally(&key->live, rule->tallies.items[i]))
                VEC_PUSH(key->tallies, (Register)i);
}

static void write_tallies(const Keying *keying, const SiteKey *key, State *state, Buffer *out) {
    VEC_EACH (const Register, index, key->tallies) {
        const Int *value = state_tally(state, keying->program->rule.tallies.items[*index]);
        const bool is_past = keying->falls[*index] ? int_less(value, &keying->least)
                                                   : int_less(&keying->most, value);
        buffer_pack(out, is_past);
        if (!is_past)
            int_pack(out, value);
    }
}

/* How many of the first seats are interchangeable. */
static uint32_t interchangeable(const Site *site, const State *state) {
    if (site->turn == NO_REGISTER || int_less(&state->ints[site->turn], INT(1)))
        return 0;
    const Int *turn = &state->ints[site->turn];
    return (uint32_t)(int_less(people_seated(&state->people), turn) ? *people_seated(&state->people)
                                                                    : *turn - 1);
}

/* Orders two seats by all that is known of the people in them. */
HOT int compare_people(const SiteKey *key, State *state, const List *kept, Seat a, Seat b) {
    if (kept && !int_equal(&kept->items[a], &kept->items[b]))
        return int_less(&kept->items[a], &kept->items[b]) ? -1 : 1;
    VEC_EACH (const Register, at, key->personal) {
        const List *list = state->lists[*at];
        if (list->is_range)
            return (a > b) - (a < b);
        if (!int_equal(&list->items[a], &list->items[b]))
            return int_less(&list->items[a], &list->items[b]) ? -1 : 1;
    }
    if (*people_alive(&state->people) == *people_seated(&state->people))
        return 0;
    return people_holds_seat(&state->people, a) - people_holds_seat(&state->people, b);
}

static void rank_people(const SiteKey *key, State *state, const List *kept, uint32_t sorted,
                        Ranking *ranking) {
    const uint32_t size = (uint32_t)*people_seated(&state->people);
    VEC_RESERVE(*ranking, size);
    for (Seat seat = 0; seat < size; seat++) {
        uint32_t at = seat;
        for (; seat < sorted && at > 0 &&
               compare_people(key, state, kept, ranking->items[at - 1], seat) > 0;
             at--)
            ranking->items[at] = ranking->items[at - 1];
        ranking->items[at] = seat;
    }
    ranking->count = size;
}

static void write_people(const SiteKey *key, State *state, const Ranking *ranking, Buffer *out) {
    const bool everybody_in = *people_alive(&state->people) == *people_seated(&state->people);
    SCOPED(Int) entry = 0;
    buffer_pack(out, 2 * ranking->count + everybody_in);
    VEC_EACH (const Seat, seat, *ranking) {
        if (!everybody_in)
            buffer_pack(out, people_holds_seat(&state->people, *seat));
        VEC_EACH (const Register, at, key->personal) {
            list_get(state->lists[*at], *seat, &entry);
            int_pack(out, &entry);
        }
    }
}

void key_write(const Keying *keying, State *state, bool sorted, const List *kept, Ranking *ranking,
               Buffer *out) {
    const Program *program = keying->program;
    const Site *site = state_site(state, program);
    const SiteKey *key = &keying->sites[site - program->rule.sites.items];
    buffer_pack(out, 2 * (uint64_t)state->pc + sorted);
    VEC_EACH (const Register, at, key->live.ints)
        int_pack(out, &state->ints[*at]);
    VEC_EACH (const Register, at, key->live.lists)
        list_pack(out, state->lists[*at]);
    VEC_EACH (const Register, at, key->live.sizes)
        buffer_pack(out, list_count(state->lists[*at]));
    if (keying->caps)
        write_tallies(keying, key, state, out);
    if (keying->counts_only)
        int_pack(out, people_alive(&state->people));
    unsigned parts =
        site->seats && !keying->counts_only ? key->live.parts : key->live.parts & PART_ROUND;
    if (parts & PART_ROUND && program->rule.round_period) {
        buffer_pack(out,
                    fmpz_fdiv_ui(people_round(&state->people), (ulong)program->rule.round_period));
        parts &= ~(unsigned)PART_ROUND;
    }
    if (site->turn == NO_REGISTER) {
        people_pack(&state->people, parts, out);
        return;
    }
    rank_people(key, state, kept, sorted ? interchangeable(site, state) : 0, ranking);
    write_people(key, state, ranking, out);
    for (size_t i = 0; kept && i < ranking->count; i++)
        int_pack(out, &kept->items[ranking->items[i]]);
    /* Where people are interchangeable, nothing looks at the pointer or at the order of places. */
    if (!sorted)
        buffer_pack(out, people_are_reversed(&state->people));
    people_pack(&state->people, sorted ? parts & PART_ROUND : parts & ~(unsigned)PART_WHO, out);
}

int64_t key_seat(const Keying *keying, State *state, Small player) {
    const Site *site = state_site(state, keying->program);
    const SiteKey *key = &keying->sites[site - keying->program->rule.sites.items];
    const uint32_t sorted = interchangeable(site, state);
    if (player < 1 || player > (Small)sorted)
        return player;
    Small seat = 1;
    for (Seat other = 0; other < sorted; other++)
        seat += (Small)other + 1 != player &&
                compare_people(key, state, NULL, other, (Seat)player - 1) < 0;
    return seat;
}

static void write_deal(const Program *program, const State *state, Buffer *out) {
    SCOPED(Int) word = 0;
    state_dealt(state, program, state->ints[state_site(state, program)->player], &word);
    int_pack(out, &word);
}

void key_write_open_view(const Keying *keying, State *state, Ranking *ranking, Buffer *out) {
    const Site *site = state_site(state, keying->program);
    const Register secrets[] = {site->secret, keying->program->rule.dealt};
    List *held[COUNT_OF(secrets)] = {0};
    buffer_pack(out, UINT32_MAX);
    write_deal(keying->program, state, out);
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        if (secrets[i] != NO_REGISTER) {
            held[i] = state->lists[secrets[i]];
            state->lists[secrets[i]] = NULL;
        }
    }
    key_write(keying, state, false, NULL, ranking, out);
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        if (secrets[i] != NO_REGISTER)
            state->lists[secrets[i]] = held[i];
}

void key_write_view(const Program *program, const State *state, Buffer *out) {
    const Site *site = state_site(state, program);
    buffer_pack(out, state->pc);
    int_pack(out, &state->ints[site->player]);
    list_pack(out, state_options(state, program));
    list_pack(out, site->view == NO_REGISTER ? NULL : state->lists[site->view]);
    write_deal(program, state, out);
}
