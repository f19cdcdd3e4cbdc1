/* Every limit of the product. Unless it says otherwise, passing one ends a run
 * with STATUS_LIMIT. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

#include <stdint.h>

enum {
    /* Bytes of a rule file or a Lua file: some twenty thousand lines. */
    LIMIT_SOURCE_BYTES = 1 << 20,
    /* Bytes of a b-file, or of a file of rows or values. The largest in the OEIS hold tens of
       megabytes. */
    LIMIT_BFILE_BYTES = 1 << 28,
    /* Depth of the syntax tree, which the compiler walks by recursion. */
    LIMIT_NESTING = 1000,
    /* People stored one by one. The counted tree compares signed 32-bit counts, and a count
     * must fit in a small integer, which on a 32-bit machine has 30 bits. */
    LIMIT_DENSE_PEOPLE = sizeof(long) >= 8 ? 2000000000 : 1000000000,
    /* Options of one choice or roll. */
    LIMIT_OPTIONS = 10000000,
    /* States that are searched for an error which cannot change the answer, in a rule whose play
       has no bound. It ends nothing. */
    LIMIT_SEARCH_FOR_FAULTS = 200000,
    /* Moves and rolls of one play, among those in which an `expect` must hold. */
    LIMIT_EXPECTED_PLAY = 5000,
    /* Entries of the table in which an equilibrium is found. */
    LIMIT_TABLEAU_CELLS = 40000000,
    /* Unlike moves in one subgame, unless it has two players and no loop. */
    LIMIT_PATH_MOVES = 600,
    /* For an equilibrium or a joint plan: the nodes of a tree with hidden moves, and the ways in
       which one round of moves at once can go. */
    LIMIT_TREE_NODES = 3000000,
    /* The K of level(K). */
    LIMIT_LEVEL = 100,
    /* The greatest i of prime(i). The table up to it takes about a gigabyte. */
    LIMIT_PRIME_INDEX = 50000000,
    /* Solutions that are listed in full. */
    LIMIT_LISTED_SOLUTIONS = 100000,
    /* Nodes of a tree exported for Gambit, and for Graphviz. */
    LIMIT_EFG_NODES = 1000000,
    LIMIT_DOT_NODES = 5000,
    /* People who are drawn one by one. A picture of more is a sample, and a page is refused. */
    LIMIT_DRAWN_PEOPLE = 400,
    /* Steps of a run that a page holds. */
    LIMIT_PAGE_STEPS = 20000,
    /* Rows of a plot, beyond which it is a sample; its points; and the cells of a heat map. */
    LIMIT_PLOTTED_ROWS = 20000,
    LIMIT_DRAWN_POINTS = 1000000,
    LIMIT_DRAWN_CELLS = 90000,
    /* Cells of a two-way table, which is held until it is whole. */
    LIMIT_TABLE_CELLS = 1000000,
    /* Terms that `guess` looks at. It ignores any more. */
    LIMIT_GUESSED_TERMS = 100000,
    /* The most digits that a user may allow. GMP aborts not far beyond. */
    LIMIT_DIGITS = 2000000000,
    /* Threads. */
    LIMIT_JOBS = 256,
    /* Mistakes reported for one file. */
    LIMIT_FAULTS = 20,

    /* The defaults of the limits that a control raises. */
    DEFAULT_DIGITS = 10000000,
    DEFAULT_LIST_LENGTH = 200000000,
    DEFAULT_STATES = 20000000,
    DEFAULT_CALL_DEPTH = 5000000,
    DEFAULT_FAMILY_SIZE = 1000000000,
    DEFAULT_MOVING_PEOPLE = 100000000,
    DEFAULT_LUA_STEPS = 200000000,
    DEFAULT_LUA_BYTES = 1 << 28,
    /* Each thread after the first needs this many bytes of the limit on memory, or is left out. */
    MEMORY_A_THREAD = 256 << 20,
    /* The share of the machine's memory, or of a container's cap, that a run may take. */
    DEFAULT_MEMORY_PERCENT = 75,
};

typedef struct {
    uint64_t digits;      /* of one integer */
    uint64_t list_length; /* of a list that is built or written out */
    uint64_t states;      /* that a solver stores */
    uint64_t lua_steps;   /* in one call of Lua */
    uint64_t lua_bytes;   /* held by one Lua state */
    int32_t seated;       /* people who are stored from the start; it can only be lowered */
    uint64_t call_depth;  /* of a rule's own functions */
    uint64_t family_size; /* members of a family */
    uint64_t moving;      /* people who are ever seated, in a rule that moves or adds any */
} Limits;

#define DEFAULT_LIMITS                                                                             \
    {                                                                                              \
        DEFAULT_DIGITS, DEFAULT_LIST_LENGTH, DEFAULT_STATES, DEFAULT_LUA_STEPS, DEFAULT_LUA_BYTES, \
            LIMIT_DENSE_PEOPLE, DEFAULT_CALL_DEPTH, DEFAULT_FAMILY_SIZE, DEFAULT_MOVING_PEOPLE     \
    }

#endif
