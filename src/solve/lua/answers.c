/* The decision tree of answers. Decision 0 is its root, whose children are by strategy
 * and player. */
#include "solve/lua/answers.h"

/* Small enough to stay in the processor's cache; neighbouring plays are the ones that agree. */
enum { MOST_DECISIONS = 1 << 14, SLOT_COUNT = 2 * MOST_DECISIONS };

static bool is_child(const Decision *decision, uint32_t parent, uint32_t tag, int64_t value) {
    return decision->value == value && decision->parent == parent && decision->tag == tag;
}

static uint32_t *slot_for(const Answers *answers, uint32_t parent, uint32_t tag, int64_t value) {
    const uint64_t hash = (((uint64_t)value + tag) * UINT64_C(0x9e3779b97f4a7c15) + parent) *
                          UINT64_C(0xbf58476d1ce4e5b9);
    for (uint64_t at = hash >> 40;; at++) {
        uint32_t *slot = &answers->slots[at % SLOT_COUNT];
        if (*slot == 0 || is_child(&answers->decisions.items[*slot], parent, tag, value))
            return slot;
    }
}

HOT uint32_t walk_to_child(Answers *answers, uint32_t parent, uint32_t tag, int64_t value) {
    uint32_t *latest = &answers->decisions.items[parent].latest;
    if (*latest == 0 || !is_child(&answers->decisions.items[*latest], parent, tag, value))
        *latest = *slot_for(answers, parent, tag, value);
    return *latest;
}

const Wants *answers_find(Answers *answers, uint32_t strategy, const StrategyView *view) {
    if (answers->decisions.count == 0)
        return NULL;
    for (uint32_t at = walk_to_child(answers, 0, strategy, view->me); at != 0;) {
        const Decision *decision = &answers->decisions.items[at];
        if (decision->answer)
            return &answers->wants.items[decision->answer - 1];
        int64_t value = 0;
        const Learning learning = view_learn(view, &decision->fact, &value);
        at = walk_to_child(answers, at, learning, value);
    }
    return NULL;
}

static void start_afresh(Answers *answers) {
    answers->decisions.count = answers->wants.count = 0;
    VEC_PUSH(answers->decisions, (Decision){0});
    answers->slots = mem_resize(answers->slots, SLOT_COUNT, sizeof *answers->slots);
    memset(answers->slots, 0, SLOT_COUNT * sizeof *answers->slots);
}

static uint32_t make_child(Answers *answers, uint32_t parent, uint32_t tag, int64_t value) {
    uint32_t *slot = slot_for(answers, parent, tag, value);
    if (*slot == 0) {
        *slot = (uint32_t)answers->decisions.count;
        VEC_PUSH(answers->decisions, (Decision){parent, tag, value});
    }
    return *slot;
}

void answers_add(Answers *answers, uint32_t strategy, const StrategyView *view,
                 const Consultation *learnt, const Wants *wants) {
    if (learnt->count >= MOST_DECISIONS / 4)
        return;
    if (answers->decisions.count == 0 || answers->decisions.count + learnt->count >= MOST_DECISIONS)
        start_afresh(answers);
    uint32_t at = make_child(answers, 0, strategy, view->me);
    VEC_EACH (const Lesson, lesson, *learnt) {
        answers->decisions.items[at].fact = lesson->fact;
        at = make_child(answers, at, lesson->learning, lesson->value);
    }
    VEC_PUSH(answers->wants, *wants);
    answers->decisions.items[at].answer = (uint32_t)answers->wants.count;
}

void answers_free(Answers *answers) {
    VEC_FREE(answers->decisions);
    VEC_FREE(answers->wants);
    mem_free(answers->slots);
    answers->slots = NULL;
}
