/* One play in progress: a machine, the moves that brought it here, and its place in a graph. */
#ifndef SOLVE_GRAPH_WALKER_H
#define SOLVE_GRAPH_WALKER_H

#include "language/values.h"
#include "solve/graph/paths.h"
#include "solve/graph/settings.h"
#include "solve/graph/tuples.h"

typedef struct {
    Small player; /* 0 in a puzzle */
    size_t index;
    List *options;
    const Site *site;
    Edge at; /* in the guide */
} Move;

typedef struct Walker {
    Machine *vm;
    Event event;        /* the last that the machine yielded */
    const Paths *guide; /* or NULL */
    Edge at;            /* in the guide */
    size_t made;        /* moves, not counting rolls */
    bool remembers;     /* `moves` is kept, from the start of the play */
    VEC(Move) moves;
} Walker;

/* A walker's place, to go back to. */
typedef struct {
    State state;
    Edge at;
    size_t made;
} Bookmark;

/* These return false with the machine's fault set. */
bool walker_start(Walker *walker);
/* The machine holds the arguments of a function that rolls, and has run nothing. */
bool walker_start_call(Walker *walker, const FunctionCode *function);
bool walker_take(Walker *walker, size_t index);
/* For a sampled play that has taken so many steps. */
bool walker_may_go_on(const Walker *walker, uint64_t steps);
/* The index of an option, drawn by the chances of the roll at which it is. */
size_t walker_draw(const Walker *walker, uint64_t *random);
/* Forgets the moves, and leaves the machine to its owner. */
void walker_free(Walker *walker);

HOT const Site *walker_site(const Walker *walker) {
    return state_site(&walker->vm->state, walker->vm->program);
}

HOT List *walker_options(const Walker *walker) {
    return state_options(&walker->vm->state, walker->vm->program);
}

HOT Small walker_player(const Walker *walker) {
    const Register player = walker_site(walker)->player;
    return player == NO_REGISTER || walker_site(walker)->is_roll ? 0
                                                                 : walker->vm->state.ints[player];
}

HOT int walker_strategy(const Walker *walker, const Settings *settings, Small player) {
    return settings_strategy(settings, walker->vm, player);
}

HOT const Role *walker_role(const Walker *walker, const Settings *settings, Small player) {
    return settings_role(settings, walker_strategy(walker, settings, player));
}

/* Whether the chooser is held to what he is `seeing`. */
HOT bool walker_has_view(const Walker *walker, const Settings *settings) {
    return walker_site(walker)->view != NO_REGISTER && !settings->sees_all;
}

/* How many others have just moved at the same time as he does. */
HOT size_t walker_secrets(const Walker *walker) {
    const Register secret = walker_site(walker)->secret;
    return secret == NO_REGISTER ? 0 : list_count(walker->vm->state.lists[secret]);
}

/* Whether there may be anything that he does not know. */
HOT bool walker_is_in_the_dark(const Walker *walker, const Settings *settings) {
    return walker_has_view(walker, settings) || walker_secrets(walker) > 0 ||
           walker->vm->program->rule.dealt != NO_REGISTER;
}

/* Turns an option into the move as a question has it: in the type that holds all the rule's moves.
 */
void move_as_shown(const Program *program, const Site *site, Int *move);
/* The index of a value among the options, or SIZE_MAX. */
size_t walker_find_option(const Walker *walker, const Int *value);
/* The moves that it remembers, as they are shown. */
void walker_list_moves(const Walker *walker, List **moves);
/* A new list of the options that have these indexes. */
List *walker_moves_at(const Walker *walker, const Tuple *indexes);

/* The move that `after` forces now, as an index: NOT_FORCED, or NOT_LEGAL if it is no option. */
#define NOT_FORCED (SIZE_MAX - 1)
#define NOT_LEGAL SIZE_MAX
size_t walker_forced(const Walker *walker, const Settings *settings);
/* The fault for a forced move that is not legal, or that the run has ended without. */
bool walker_refuse_forced(const Walker *walker, const Settings *settings);

void bookmark_init(Bookmark *bookmark, Machine *vm);
void walker_mark(Walker *walker, Bookmark *bookmark);
void walker_return(Walker *walker, Bookmark *bookmark);
/* A packed place has no moves, so a walker that unpacks one must not be remembering them. */
void walker_pack(Walker *walker, Buffer *out);
void walker_unpack(Walker *walker, const char *packed);

#endif
