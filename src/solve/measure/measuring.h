/* What the files of this folder share. */
#ifndef SOLVE_MEASURE_MEASURING_H
#define SOLVE_MEASURE_MEASURING_H

#include "solve/chance/flow.h"
#include "solve/measure/measure.h"

/* One measure, as it is asked for. */
typedef struct {
    Machine *vm;
    const Measure *measure;
    const Settings *settings;
    const Game *game;
    Field field;
} Query;

typedef struct Finding {
    enum { FINDING_NONE, FINDING_MADE, FINDING_DECLINED } status;
    Distribution distribution;
    size_t roundings; /* about how many lie behind each chance, if they are doubles */
} Finding;

/* A measure and the graph of its states. */
typedef struct Measuring {
    Chain chain; /* first, so that the chain is its measuring */
    Query query;
    Tuples tuples; /* each end has the list that the measure's entry gave */
    Keying keying;
    Graph graph;
    bool judges_traps;   /* the keys hold what the measure reads, wherever the play is */
    uint32_t *guided;    /* by node: the game's node */
    Number *visits;      /* by node, or NULL */
    Number *ahead;       /* by node, or NULL: the chance that the `given` will hold */
    Ratio *rewards;      /* by edge, or NULL */
    bool *rises, *falls; /* by tally: whether any edge does that to it */
} Measuring;

/* states.c. These fail with the fault of the query's machine. */
Measuring *measuring_new(const Query *query);
void measuring_free(Measuring *m);
/* Finds the graph, and opens the chain on it. */
bool measuring_explore(Measuring *m);
/* Judges each end again, by the registers of the question as they are now. */
bool measuring_judge_ends(Measuring *m);
/* Puts an explorer at the far end of an edge, or fails with the explorer's fault. */
bool measuring_take_edge(Measuring *m, Explorer *explorer, uint32_t index);
/* What the measure's entry gives for the walker's play. It fails with the walker's fault. */
bool measure_judge(const Measure *measure, const Walker *walker, const List **result);

/* tallies.c */
/* Finds the rewards, and which tallies rise and fall. */
bool tallies_follow(Measuring *m);
void tallies_forget(Measuring *m);
/* The total of the ends and the rewards, by the values of the chain; the same for their sizes; and
 * the chance of the `given`. */
bool tallies_total(Measuring *m, Ratio *total, Ratio *size, Ratio *chance);

/* endless.c: adds the plays that never end, once the visits are known. */
bool endless_gather(Measuring *m, Distribution *found);
bool endless_refuse(const Query *query);

/* places.c: the distribution of the survivor, which it declines for most rules. */
bool places_find(const Query *query, Finding *survivors);
/* The measure's own distribution, from that. */
bool places_judge(const Query *query, const Distribution *survivors, Distribution *found);

/* measure.c: whether a chance is above 0, as the query's game is played. */
bool measure_has_chance(const Query *query, bool *holds);
/* possible.c: whether it can be, in some way of breaking the ties of a finite game. */
bool possible_by_ties(const Query *query, bool *holds);

/* sample.c: how many of the sampled plays give each value. */
bool sample_plays(const Query *query, Distribution *found);
/* The 95% margins of a chance and of a mean that have been estimated from those. */
double sample_margin_of_chance(const Distribution *found, const Ratio *chance);
double sample_margin_of_mean(const Distribution *found, const Ratio *mean);

#endif
