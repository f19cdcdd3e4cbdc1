/* A chunk: a run of units that one thread works out in one go. */
#ifndef QUERY_CHUNK_H
#define QUERY_CHUNK_H

#include "query/doubts.h"
#include "query/leaps/leaper.h"
#include "query/runner.h"
#include "query/sweep.h"
#include "vm/endings/linear_rows.h"

/* A row that was left out, and how many rows of the chunk came before it. */
typedef struct {
    size_t after;
    Fault fault;
} Omission;

typedef struct {
    uint64_t from, count, stride; /* of units */
    Buffer bytes;
    VEC(size_t) ends; /* of each row's bytes */
    VEC(Omission) omissions;
    uint64_t landing; /* the unit that a leap has come to, or 0 */
    bool is_last;     /* the units ran out */
    bool failed;      /* after the rows above */
    Fault fault;
} Chunk;

typedef struct {
    Runner *runner; /* its own, unless the inquiry has one */
    Runner own;
    LinearRowsFinder finder;
    Leaper leaper;
    bool may_leap; /* beyond the end of a chunk */
    const Sink *sink;
    uint64_t wanted; /* rows from each search, or else from the whole sweep */
    Buffer printed;  /* by a row that has yet to pass `where` */
    Progress progress;
    double told_at;
    Doubts doubts;
} Worker;

void worker_init(Worker *worker, const Inquiry *inquiry, const Context *context, const Sink *sink,
                 bool own_guest);
void worker_free(Worker *worker);
void worker_fill(Worker *worker, Chunk *chunk);
void chunk_free(Chunk *chunk);

#endif
