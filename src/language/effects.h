/* Effects: what a piece of a rule reads and writes. Shortcuts are allowed or refused by these
 * alone, so that a new statement cannot be taken for harmless by accident. */
#ifndef LANGUAGE_EFFECTS_H
#define LANGUAGE_EFFECTS_H

#include <stdbool.h>

/* The things that can be read or written, as bits. */
typedef enum {
    ASPECT_COUNT = 1 << 0,       /* how many are in */
    ASPECT_DEPARTED = 1 << 1,    /* how many have gone */
    ASPECT_LABELS = 1 << 2,      /* which person is which */
    ASPECT_PLACES = 1 << 3,      /* where the places begin and end, even on a circle */
    ASPECT_POINTER = 1 << 4,     /* where the pointer rests */
    ASPECT_FACING = 1 << 5,      /* which way it faces */
    ASPECT_ROUND = 1 << 6,       /* the present round */
    ASPECT_LAST_OUT = 1 << 7,    /* who went last */
    ASPECT_HISTORY = 1 << 8,     /* the whole order of leaving */
    ASPECT_PAST_ROUNDS = 1 << 9, /* the round in which each person left */
    ASPECT_SEATING = 1 << 10, /* who sits next to whom; written by changing seats, or by joining */
    ASPECT_VARIABLES = 1 << 11,  /* which ones is told by the symbols of the names in the tree */
    ASPECT_CHOICE = 1 << 12,     /* written by a choice or a roll, and read by `moves` */
    ASPECT_CONTROL = 1 << 13,    /* written by leaving a loop or ending the run */
    ASPECT_OUTPUT = 1 << 14,     /* written by `print` */
    ASPECT_OTHER_RUNS = 1 << 15, /* runs other than the one that is shown */
    ASPECT_NEWCOMERS = 1 << 16,  /* written by seating someone after the start */
    ASPECT_SEEN = 1 << 17,       /* what `seen` has been given */
    ASPECT_ALL = (1 << 18) - 1,
} Aspect;

/* What every removal writes. */
#define ASPECTS_OF_LEAVING                                                               \
    (ASPECT_COUNT | ASPECT_DEPARTED | ASPECT_POINTER | ASPECT_FACING | ASPECT_LAST_OUT | \
     ASPECT_HISTORY | ASPECT_PAST_ROUNDS)
/* All that has no meaning unless people are seated. */
#define ASPECTS_OF_PEOPLE (ASPECTS_OF_LEAVING | ASPECT_LABELS | ASPECT_PLACES | ASPECT_SEATING)

typedef struct {
    unsigned reads, writes;
} Effects;

/* The Effects in a row of the tables of statements and built-ins. A row that leaves them out is all
 * zeros here, and is then taken to do anything. */
typedef struct {
    bool declared;
    Effects effects;
} DeclaredEffects;

#define EFFECTS(reads, writes) .effects = {true, {reads, writes}}
#define READS(aspects) EFFECTS(aspects, 0)
#define WRITES(aspects) EFFECTS(0, aspects)
#define NO_EFFECTS EFFECTS(0, 0)

static inline Effects effects_of(DeclaredEffects row) {
    return row.declared ? row.effects : (Effects){ASPECT_ALL, ASPECT_ALL};
}

static inline Effects effects_union(Effects a, Effects b) {
    return (Effects){a.reads | b.reads, a.writes | b.writes};
}

/* Whether nothing is read or written beyond what is allowed. A shortcut lists what it can bear,
 * and not what it cannot, so that a new aspect rules it out. */
static inline bool effects_within(Effects effects, Effects allowed) {
    return !(effects.reads & ~allowed.reads) && !(effects.writes & ~allowed.writes);
}

#endif
