/* Following a run one statement at a time, for a trace or for a page that plays it. */
#ifndef SHOW_REPORT_STEPS_H
#define SHOW_REPORT_STEPS_H

#include "query/sweep.h"
#include "show/report/label_runs.h"

/* What a statement has just done. */
typedef struct {
    Machine *vm;
    uint64_t number; /* from 1 in each row */
    uint32_t line;
    Buffer statement; /* on one line, and shortened */
    Buffer choice;    /* the option's text or the value that was picked, if any */
    const Int *move;  /* or NULL */
    Type move_type;
    LabelRuns out;
    bool has_pointer;
    Int pointer; /* its label */
    bool facing_up;
} Step;

/* Each function fails with the machine's fault. */
typedef struct Follower Follower;
struct Follower {
    bool (*step)(Follower *follower, const Step *step);
    /* After the steps of a row that is shown. */
    bool (*finish)(Follower *follower, Runner *runner);
    Audience listener; /* only its `line` is used */
    size_t most_runs;  /* of those who go out in one step */
    Small few;         /* while more than this many are in, a lap is one step */
};

/* The question must have been compiled with `traces`. */
bool steps_follow(Inquiry *inquiry, Follower *follower);

#endif
