/* One thread's means of going through a question's bindings and working out its rows.
 *
 * The bindings are numbered in units. A unit is one combination of the swept names, except that an
 * open range under other sweeps stays whole: there each unit is a search. */
#ifndef QUERY_RUNNER_H
#define QUERY_RUNNER_H

#include "query/row.h"
#include "solve/solver.h"

/* A sweep that is longer than this has no end, as far as anyone can tell. */
#define MOST_UNITS ((UINT64_C(1) << 62) - 1)

typedef struct {
    Machine *vm;
    Solver solver;
    Row row;
    size_t levels;            /* the sweeps that make up a unit */
    uint64_t *indexes;        /* by sweep */
    uint64_t *counts;         /* by sweep: how many values it has, up to MOST_UNITS */
    struct InnerRun **inners; /* by the number of an inner question; NULL until it is first asked */
    uint64_t unit; /* where the bindings stand; once they have ended, how many units there are */
    bool begun, ended;
} Runner;

typedef enum { ROW_SHOWN, ROW_REJECTED, ROW_FAULT } RowResult;

/* Every function that fails leaves its fault in the machine, with the bindings in its note. */
void runner_init(Runner *runner, const Program *program, const Context *context, Guest *guest,
                 bool own_guest);
void runner_free(Runner *runner);

/* Goes back to before the first unit, with new values for the inputs of an inner question. They are
 * read from the registers of the outer machine, which with `shares` belongs to the same thread. */
void runner_restart(Runner *runner, const Machine *outer, const Value *inputs, bool shares);

/* Moves on to a unit, or sets `ended` if there is none. It never goes back. */
bool runner_seek(Runner *runner, uint64_t unit);
/* Whether each unit is a search. */
bool runner_searches(const Runner *runner);
/* Gives the open name of a search the value at `index`; index 0 must come first. */
bool runner_try(Runner *runner, uint64_t index);

RowResult runner_row(Runner *runner);
/* The same with the params and settings as they were, so that nothing is solved anew. */
RowResult runner_row_again(Runner *runner);
/* Runs the rule, if the row has had no need to. */
bool runner_finish_run(Runner *runner);
/* Gives every param its value for the row, and then runs an entry of the question, if
 * not NO_ENTRY. */
bool runner_evaluate(Runner *runner, uint32_t entry);
/* Runs the question's probe, with the swept names as they stand. */
bool runner_probe(Runner *runner);
/* Notes the bindings in the machine's fault, and returns false. */
bool runner_fail(Runner *runner);

#endif
