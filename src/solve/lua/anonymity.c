/* Making sure that a strategy treats the players alike, so that the solver may merge states which
 * differ only in who has what.
 *
 * A call is a pure function of the facts that it reads, so one call stands for every state with
 * those facts. Take such a call, and make it again with two neighbouring players trading places. If
 * the answer is the same, and the second call reads nothing about the real players that the first
 * did not, then the trade changes nothing in any of those states. Trades of neighbours make up
 * every permutation, so it is enough to do the same for each new call that turns up. */
#include "solve/lua/host.h"

/* Past this many facts read in one game, it is cheaper to keep the players apart. */
enum { MOST_WORK = 1 << 22 };

typedef struct {
    Host *host;
    StrategyView view;
    Small me;          /* his real label */
    size_t size;       /* of a table of stand-ins, whose entry 0 is not used */
    VEC(Small) tables; /* of the calls that are yet to be tried with each trade */
    Interner read;     /* the facts of the real players that the present one reads */
    Buffer key;
} Closure;

static void pack_fact(Buffer *key, const Fact *fact, int64_t i) {
    buffer_pack(key, 2 * (uint64_t)fact->kind + fact->of_text);
    buffer_pack(key, (uint64_t)fact->name);
    buffer_pack(key, (uint64_t)i);
}

/* Notes the latest call, and returns whether it is of a new kind. */
static bool is_new_call(Closure *c) {
    Host *host = c->host;
    c->key.count = 0;
    buffer_pack(&c->key, host->strategy);
    buffer_pack(&c->key, (uint64_t)c->view.me);
    VEC_EACH (const Lesson, lesson, host->learnt) {
        buffer_pack(&c->key, lesson->learning);
        buffer_pack(&c->key, (uint64_t)lesson->value);
    }
    const size_t known = host->anonymous.starts.count;
    return interner_add(&host->anonymous, c->key.items, c->key.count) == known;
}

/* Adds the personal facts of the latest call to `read`, and returns whether all were there. Facts
 * that are nobody's own go in too, except those that only tell whose move is whose. */
static bool add_reads(Closure *c) {
    const size_t known = c->read.starts.count;
    VEC_EACH (const Lesson, lesson, c->host->learnt) {
        const Fact *fact = &lesson->fact;
        if (fact->kind == FACT_EARLIER_PLAYER || fact->kind == FACT_KEY)
            continue;
        c->key.count = 0;
        pack_fact(&c->key, fact,
                  view_fact_is_personal(&c->view, fact) ? c->view.stand_ins[fact->i] : fact->i);
        interner_add(&c->read, c->key.items, c->key.count);
    }
    return c->read.starts.count == known;
}

static bool answers_alike(Closure *c, const Small *stand_ins, const Wants *wants) {
    c->view.stand_ins = stand_ins;
    for (size_t label = 1; label < c->size; label++)
        c->view.me = stand_ins[label] == c->me ? (Small)label : c->view.me;
    Wants other;
    const bool ok = consult_prefer(c->host, &c->view, &other);
    c->host->anonymity_work += c->host->learnt.count + c->size;
    return ok && c->host->anonymity_work < MOST_WORK && c->host->learnt.count < MOST_LESSONS &&
           other.count == wants->count &&
           memcmp(other.wants, wants->wants, sizeof other.wants) == 0;
}

static void trade(Small *stand_ins, size_t label) {
    const Small first = stand_ins[label];
    stand_ins[label] = stand_ins[label + 1];
    stand_ins[label + 1] = first;
}

static bool bears_each_trade(Closure *c, Small *stand_ins, const Wants *wants) {
    interner_clear(&c->read);
    bool bears = answers_alike(c, stand_ins, wants);
    add_reads(c);
    for (size_t label = 1; bears && label + 1 < c->size; label++) {
        trade(stand_ins, label);
        bears = answers_alike(c, stand_ins, wants) && add_reads(c);
        for (size_t i = 0, count = bears && is_new_call(c) ? c->size : 0; i < count; i++)
            VEC_PUSH(c->tables, stand_ins[i]);
        trade(stand_ins, label);
    }
    return bears;
}

static bool tell_apart(const StrategyView *view) {
    view->wanted->identities[view->strategy] = true;
    return fault_error(&view->walker->vm->fault,
                       "a strategy must give the same answer whenever it is shown the same");
}

bool prefer_is_anonymous(Host *host, const StrategyView *view, const Wants *wants) {
    if (view->alike_below <= 2)
        return true;
    Closure c = {host, *view, view->me, (size_t)view->alike_below};
    if (!is_new_call(&c)) {
        VEC_FREE(c.key);
        return true;
    }
    Consultation learnt = {0};
    VEC_COPY(learnt, host->learnt);
    Small *stand_ins = mem_alloc(c.size, sizeof *stand_ins);
    for (size_t label = 0; label < c.size; label++)
        VEC_PUSH(c.tables, (Small)label);
    bool is_anonymous = true;
    while (is_anonymous && c.tables.count > 0) {
        c.tables.count -= c.size;
        memcpy(stand_ins, c.tables.items + c.tables.count, c.size * sizeof *stand_ins);
        is_anonymous = bears_each_trade(&c, stand_ins, wants);
    }
    VEC_FREE(host->learnt);
    host->learnt = learnt;
    mem_free(stand_ins);
    VEC_FREE(c.tables);
    VEC_FREE(c.key);
    interner_free(&c.read);
    return is_anonymous || tell_apart(view);
}

/* A script's answers are not kept, so it passes only if it reads nothing of the others. */
bool play_is_anonymous(const Host *host, const StrategyView *view) {
    bool reads_another = view->alike_below > 2 && host->learnt.count == MOST_LESSONS;
    VEC_EACH (const Lesson, lesson, host->learnt)
        reads_another |= view->alike_below > 2 && view_fact_is_personal(view, &lesson->fact);
    return !reads_another || tell_apart(view);
}
