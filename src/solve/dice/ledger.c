/* Finding a state's page, and its place on that. */
#include "solve/dice/ledger.h"

enum { PAGE_ENTRIES = 16, RECENT_BITS = 16 };

/* A recent page has its number plus 1, and then its key: a stage and the cells of its first state.
 */
enum { RECENT_PAGE, RECENT_STAGE, RECENT_CELLS };

static size_t key_size(size_t cell_count) {
    return (1 + cell_count) * sizeof(int32_t);
}

void ledger_open(Ledger *ledger, const Stages *stages) {
    size_t most = TERMS;
    VEC_EACH (Stage *const, stage, stages->stages)
        most = (*stage)->cell_count > most ? (*stage)->cell_count : most;
    *ledger = (Ledger){.stride = RECENT_CELLS + most};
    ledger->recent = mem_alloc(ledger->stride << RECENT_BITS, sizeof *ledger->recent);
}

static bool fetch_page(Ledger *ledger, int32_t *recent, uint32_t stage, const int32_t *cells,
                       size_t count) {
    recent[RECENT_STAGE] = (int32_t)stage;
    for (size_t i = 0; i < count; i++) {
        if (cells[i] < -INPUT_LIMIT || cells[i] >= INPUT_LIMIT)
            return false;
        recent[RECENT_CELLS + i] = cells[i];
    }
    const uint32_t page =
        interner_add(&ledger->pages, (const char *)&recent[RECENT_STAGE], key_size(count));
    recent[RECENT_PAGE] = (int32_t)page + 1;
    while (ledger->worths.count < ((size_t)page + 1) * PAGE_ENTRIES)
        VEC_PUSH(ledger->worths, (Worth){.terms[MEASURED] = -1});
    return page < INT32_MAX / PAGE_ENTRIES;
}

bool ledger_find(Ledger *ledger, uint32_t stage, const Wire *wires, size_t count, Lanes *board,
                 uint32_t lane, Entry *entry) {
    int32_t cells[MOST_CELLS];
    const int32_t offset = count ? board[wires[count - 1]][lane] & (PAGE_ENTRIES - 1) : 0;
    uint32_t hash = stage, near = 0;
    for (size_t i = 0; i < count; i++) {
        cells[i] = board[wires[i]][lane] - (i + 1 == count ? offset : 0);
        near = i + 2 == count ? (uint32_t)cells[i] : near;
        hash = (hash + (i + 2 == count ? 0 : (uint32_t)cells[i])) * UINT32_C(0x9e3779b1);
    }
    /* Neighbours in the last cell but one are neighbours here, as they tend to be sought in turn.
     */
    const size_t slot = ((hash >> (32 - RECENT_BITS)) + near) % (1 << RECENT_BITS);
    int32_t *recent = &ledger->recent[slot * ledger->stride];
    int32_t differs = (recent[RECENT_PAGE] == 0) | (recent[RECENT_STAGE] ^ (int32_t)stage);
    for (size_t i = 0; i < count; i++)
        differs |= recent[RECENT_CELLS + i] ^ cells[i];
    if (differs && !fetch_page(ledger, recent, stage, cells, count))
        return false;
    *entry = (Entry)((recent[RECENT_PAGE] - 1) * PAGE_ENTRIES + offset);
    return true;
}

void ledger_read_place(const Ledger *ledger, const Stages *stages, Entry entry, Place *place) {
    const char *key = interner_key(&ledger->pages, entry / PAGE_ENTRIES);
    memcpy(&place->stage, key, sizeof place->stage);
    const uint32_t cell_count = stages->stages.items[place->stage]->cell_count;
    memcpy(place, key, key_size(cell_count));
    if (cell_count > 0)
        place->cells[cell_count - 1] += (int32_t)(entry % PAGE_ENTRIES);
}

void ledger_free(Ledger *ledger) {
    interner_free(&ledger->pages);
    VEC_FREE(ledger->worths);
    mem_free(ledger->recent);
}
