/* What the solver asks of Lua strategies, and what it lets them see. */
#ifndef SOLVE_GAME_STRATEGY_H
#define SOLVE_GAME_STRATEGY_H

#include "solve/graph/walker.h"

enum { MOST_WANTS = 8 };

/* What strategies have been seen to read. The solver begins by assuming that they read nothing,
 * and starts again whenever one reads something that its keys leave out. */
typedef struct {
    bool *symbols;    /* by number */
    bool *moves;      /* by strategy */
    bool *identities; /* by strategy: it tells apart players whom a sorted key takes as alike */
} Reading;

/* A finished run, or a chooser's view, as a strategy meets it. */
typedef struct {
    const Walker *walker;
    int strategy;
    const Role *role; /* of that */
    Small me;
    const Site *site; /* where he is choosing, or NULL at the end */
    bool hidden;      /* he sees only what the site lists */
    bool keeps;       /* the keys hold what he keeps of the moves before his own */
    /* The players below this label are taken as alike, and the answer must not change when they
     * trade places; or 0. */
    Small alike_below;
    /* By the label that he is shown, from 1, the player whose things he gets; NULL for their own.
     */
    const Small *stand_ins;
    const Reading *allowed;
    Reading *wanted; /* gets what he read and was not allowed; the read then fails */
} StrategyView;

/* One thing that a strategy can learn, as a number. */
typedef struct {
    enum {
        FACT_ALIVE,
        FACT_SURVIVES, /* label i */
        FACT_ME,
        FACT_VALUE,          /* of the integer `name` */
        FACT_SIZE,           /* of the list `name` */
        FACT_ENTRY,          /* i of the list `name` */
        FACT_KEY,            /* the index of its i-th entry, which may be a label */
        FACT_EARLIER,        /* how many moves came before his first */
        FACT_EARLIER_PLAYER, /* of the i-th of those */
        FACT_KEPT,           /* what he keeps of it */
        FACT_MOVES,          /* how many were made */
        FACT_PLAYER,         /* of move i */
        FACT_MOVE,           /* i */
        FACT_OPTIONS,        /* how many move i had */
        FACT_OPTION,         /* `name` of move i */
    } kind;
    int64_t name, i;
    bool of_text; /* i is the number of a text, which is a label */
} Fact;

/* With LEARNT_TEXT the value is the number of a text. With LEARNT_PACKED it is that of a fraction
 * or a row, which `view_unpack` gives. */
typedef enum { LEARNT, LEARNT_TEXT, LEARNT_PACKED, ABSENT, TOO_LARGE, NOT_ALLOWED } Learning;

/* The number by which facts know a text, and the text of a number, which lasts until the next. */
int64_t view_number_text(const StrategyView *view, const char *text);
const char *view_text(const StrategyView *view, int64_t number);

Type view_unpack(const StrategyView *view, int64_t number, Int *value);

typedef enum { NAME_NONE, NAME_INT, NAME_LIST } NameKind;

/* Looks a name up among those that the view shows, giving the number that facts know it by. */
NameKind view_find(const StrategyView *view, const char *name, int64_t *number);
/* The names that the view shows, for each `index` from 0 until NULL. */
const char *view_name(const StrategyView *view, size_t index);
Learning view_learn(const StrategyView *view, const Fact *fact, int64_t *value);
/* Whether the fact is one player's own, so that its `i` is his label. */
bool view_fact_is_personal(const StrategyView *view, const Fact *fact);

/* The first two fail with the fault of the view's machine. */
typedef struct StrategyCalls {
    bool (*prefer)(Guest *guest, const StrategyView *view, int64_t wants[MOST_WANTS],
                   size_t *count);
    /* It gives an index; or if he mixes, a weight for each option. */
    bool (*play)(Guest *guest, const StrategyView *view, const List *options, size_t *index,
                 Ratios *weights);
    /* Whether a strategy keeps the fact of a move. It fails with the walker's fault. */
    bool (*keeps)(Guest *guest, const Walker *walker, const Role *role, const Move *move,
                  bool *kept);
    /* Drops what was cached about an earlier game, whose names had other numbers. */
    void (*forget)(Guest *guest);
} StrategyCalls;

/* script.c: the move of a player who wants nothing. It gives an index; or if he mixes or errs, the
 * chance of each option. It fails with the fault of the view's machine. */
bool view_play(const StrategyView *view, size_t *index, Ratios *odds);
/* Makes room in the chances of a chooser's options for his slips. */
void odds_add_slips(Ratios *odds, const Ratio *slip);

#endif
