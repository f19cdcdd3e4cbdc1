/* A cache of strategies' preferences, keyed on what each call read.
 *
 * A pure function that has learnt the same things so far asks the same thing next. The calls made
 * so far therefore form a decision tree, and walking it answers a new view without Lua. */
#ifndef SOLVE_LUA_ANSWERS_H
#define SOLVE_LUA_ANSWERS_H

#include "solve/game/strategy.h"

typedef struct {
    Fact fact;
    Learning learning;
    int64_t value;
} Lesson;

/* What one call has learnt, in order. Past the most, no more is noted. */
typedef VEC(Lesson) Consultation;
enum { MOST_LESSONS = 1 << 16 };

typedef struct {
    int64_t wants[MOST_WANTS];
    size_t count;
} Wants;

typedef struct {
    /* How it is reached: */
    uint32_t parent, tag;
    int64_t value;
    uint32_t latest; /* the child that was last walked to, or 0 */
    /* Either it has an answer, an index plus 1, or it asks for a fact. */
    uint32_t answer;
    Fact fact;
} Decision;

/* All zeros is an empty cache. It starts afresh when it is full. */
typedef struct {
    VEC(Decision) decisions;
    VEC(Wants) wants;
    uint32_t *slots; /* open addressing on parent, tag and value */
} Answers;

/* `strategy` is the host's number for the view's. */
const Wants *answers_find(Answers *answers, uint32_t strategy, const StrategyView *view);
void answers_add(Answers *answers, uint32_t strategy, const StrategyView *view,
                 const Consultation *learnt, const Wants *wants);
void answers_free(Answers *answers);

#endif
