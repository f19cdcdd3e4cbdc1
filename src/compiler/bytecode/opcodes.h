/* The instruction set, declared once for the enum, the analyses and the disassembler. */
#ifndef COMPILER_BYTECODE_OPCODES_H
#define COMPILER_BYTECODE_OPCODES_H

#include "language/symbol.h"
#include "people/people.h"

/* What an operand is. Integers and lists have registers of their own, and an integer register below
 * 0 holds a constant. Only operand c is ever a jump. */
typedef enum {
    ROLE_NO,
    ROLE_IN, /* an integer register that is read */
    ROLE_OUT,
    ROLE_BOTH,
    ROLE_LIN, /* a list register that is read */
    ROLE_LOUT,
    ROLE_LBOTH,
    ROLE_TO,  /* an instruction */
    ROLE_NUM, /* an index into one of the program's tables */
} OperandRole;

typedef enum {
    FLOW_NEXT,   /* matters only through what it writes */
    FLOW_TRY,    /* the same, but it may be an error */
    FLOW_KEEP,   /* always matters */
    FLOW_BRANCH, /* goes on, or to c */
    FLOW_JUMP,   /* goes to c */
    FLOW_END,    /* goes nowhere */
} Flow;

/* The parts of the people that instructions read and write. */
#define P_WHO PART_WHO
#define P_HERE (PART_WHO | PART_POINTER)
#define P_ORDER (PART_WHO | PART_ORDER)
#define P_GOES (PART_ALL & ~PART_ROUND)

/* clang-format off */
/*    name            a      b    c    flow    reads       writes */
#define OPCODES(X)                                                                                 \
    X(NONE,           NO,    NO,  NO,  END,    0,          0)      /* never emitted */             \
    X(MOVE,           OUT,   IN,  NO,  NEXT,   0,          0)      /* a = b */                     \
    X(ADD,            OUT,   IN,  IN,  NEXT,   0,          0)      /* a = b + c */                 \
    X(SUBTRACT,       OUT,   IN,  IN,  NEXT,   0,          0)                                      \
    X(MULTIPLY,       OUT,   IN,  IN,  NEXT,   0,          0)                                      \
    X(DIVIDE,         OUT,   IN,  IN,  TRY,    0,          0)      /* rounds down */               \
    X(DIVIDE_UP,      OUT,   IN,  IN,  TRY,    0,          0)                                      \
    X(MODULO,         OUT,   IN,  IN,  TRY,    0,          0)                                      \
    X(POWER,          OUT,   IN,  IN,  TRY,    0,          0)                                      \
    X(APPLY,          OUT,   NO,  NUM, TRY,    0,          0)      /* a = calls[c], a built-in */  \
    X(APPLY_LIST,     LOUT,  NO,  NUM, TRY,    0,          0)                                      \
    X(CALL_LUA,       OUT,   NO,  NUM, TRY,    0,          0)      /* a = calls[c] */              \
    X(CALL,           OUT,   NO,  NUM, TRY,    0,          0)      /* a function of the file */    \
    X(CALL_LIST,      LOUT,  NO,  NUM, TRY,    0,          0)                                      \
    X(DISTRIBUTE,     LOUT,  NO,  NUM, TRY,    0,          0)      /* one that rolls; see below */ \
    X(OUTCOME,        IN,    NO,  NO,  END,    0,          0)      /* its `return` */              \
    X(RETURN,         IN,    NO,  NO,  END,    0,          0)                                      \
    X(RETURN_LIST,    LIN,   NO,  NO,  END,    0,          0)                                      \
    X(NO_RETURN,      NO,    NO,  NO,  END,    0,          0)      /* the end of a body */         \
                                                                                                   \
    X(JUMP,           NO,    NO,  TO,  JUMP,   0,          0)                                      \
    X(IF_EQUAL,       IN,    IN,  TO,  BRANCH, 0,          0)      /* to c if a == b */            \
    X(IF_UNEQUAL,     IN,    IN,  TO,  BRANCH, 0,          0)                                      \
    X(IF_LESS,        IN,    IN,  TO,  BRANCH, 0,          0)                                      \
    X(IF_AT_LEAST,    IN,    IN,  TO,  BRANCH, 0,          0)                                      \
    X(IF_DOWN_TO,     IN,    NO,  TO,  BRANCH, P_WHO,      0)      /* to c if alive <= a */        \
    X(STEP,           BOTH,  IN,  TO,  BRANCH, 0,          0)      /* if a < b: a++, to c */       \
    X(AGAIN,          NUM,   NO,  TO,  JUMP,   0,          0)      /* to c, under watches[a] */    \
    X(NEXT_ROUND,     NO,    NO,  NO,  NEXT,   0,          PART_ROUND)                             \
                                                                                                   \
    X(LIST_MOVE,      LOUT,  LIN, NO,  NEXT,   0,          0)                                      \
    X(CLEAR,          LOUT,  NO,  NO,  NEXT,   0,          0)                                      \
    X(PUSH,           LBOTH, IN,  NO,  NEXT,   0,          0)                                      \
    X(APPEND,         LBOTH, LIN, NO,  NEXT,   0,          0)                                      \
    X(PREPEND,        LBOTH, LIN, NO,  NEXT,   0,          0)                                      \
    X(SLICE,          LBOTH, LIN, NO,  TRY,    0,          0)      /* a = a[b] */                  \
    X(RANGE,          LOUT,  IN,  IN,  NEXT,   0,          0)      /* a = b..c */                  \
    X(STEPS,          LOUT,  NO,  NUM, TRY,    0,          0)      /* variant is a RangeKind */    \
    X(SELECT,         LOUT,  LIN, LIN, TRY,    0,          0)      /* a = b[c] */                  \
    X(MEMBER,         LOUT,  LIN, IN,  TRY,    0,          0)      /* row c of table b */          \
    X(CELL,           OUT,   NO,  NUM, TRY,    0,          0)      /* t[i][j], from calls[c] */    \
    X(SET_CELL,       LBOTH, NO,  NUM, TRY,    0,          0)      /* a[i][j] = x, likewise */     \
    X(PACK,           OUT,   LIN, NO,  NEXT,   0,          0)      /* a list as a row */           \
    X(UNPACK,         LOUT,  IN,  NO,  NEXT,   0,          0)                                      \
    X(FLATTEN,        LOUT,  LIN, NO,  NEXT,   0,          0)                                      \
    X(SEEN,           OUT,   NO,  NUM, KEEP,   0,          0)      /* the arguments of calls[c] */ \
    X(DATA,           LOUT,  IN,  NUM, NEXT,   0,          0)      /* a = data[c][b] */            \
    X(NEED_SIZE,      LIN,   NO,  NUM, KEEP,   0,          0)      /* a has c entries */           \
    X(LENGTH,         OUT,   IN,  NO,  NEXT,   0,          0)      /* of a text */                 \
    X(ITEM,           OUT,   LIN, IN,  TRY,    0,          0)      /* a = b[c] */                  \
    X(SET_ITEM,       LBOTH, IN,  IN,  TRY,    0,          0)      /* a[b] = c */                  \
    X(CONTAINS,       OUT,   LIN, IN,  NEXT,   0,          0)      /* c in b; variant: indexed */  \
    X(SAME,           OUT,   LIN, LIN, NEXT,   0,          0)      /* a = b == c */                \
    X(FOLD,           OUT,   LIN, NO,  TRY,    0,          0)      /* a = variant(b) */            \
    X(GATHER,         LBOTH, IN,  NO,  NEXT,   0,          0)      /* folds b into a */            \
    X(BAG,            LBOTH, LIN, NO,  NEXT,   0,          0)      /* puts b in, or takes it */    \
    X(FOLD_BAG,       OUT,   LIN, NO,  TRY,    0,          0)      /* both have a Fold variant */  \
    X(SIZE,           OUT,   LIN, NO,  NEXT,   0,          0)                                      \
                                                                                                   \
    X(CONVERT,        OUT,   IN,  NO,  TRY,    0,          0)      /* variant is a Conversion */   \
    X(CONVERT_LIST,   LOUT,  LIN, NO,  TRY,    0,          0)                                      \
    X(RATIO_OPERATE,  OUT,   IN,  IN,  TRY,    0,          0)      /* a = b variant c */           \
    X(RATIO_FOLD,     OUT,   LIN, NO,  TRY,    0,          0)      /* a = variant(b) */            \
                                                                                                   \
    X(SEAT,           IN,    NO,  NO,  TRY,    0,          P_HERE) /* 1..a; variant is a Shape */  \
    X(SEAT_LIST,      LIN,   NO,  NO,  TRY,    0,          P_HERE)                                 \
    X(COUNT,          IN,    NO,  NO,  TRY,    P_WHO,      PART_POINTER)                           \
    X(SKIP,           IN,    NO,  NO,  TRY,    P_WHO,      PART_POINTER)                           \
    X(TURN,           NO,    NO,  NO,  NEXT,   0,          PART_POINTER)                           \
    X(GO_TO_PLACE,    IN,    NO,  NO,  TRY,    P_WHO,      PART_POINTER)                           \
    X(GO_TO_PERSON,   IN,    NO,  NO,  TRY,    P_WHO,      PART_POINTER)                           \
    X(REVERSE,        NO,    NO,  NO,  NEXT,   0,          P_HERE)                                 \
    X(REMOVE,         NO,    NO,  NO,  TRY,    P_HERE,     P_GOES)                                 \
    X(REMOVE_PLACE,   IN,    NO,  NO,  TRY,    P_WHO,      P_GOES)                                 \
    X(REMOVE_PERSON,  IN,    NO,  NO,  TRY,    P_WHO,      P_GOES)                                 \
    X(REMOVE_ENDS,    NO,    NO,  IN,  NEXT,   P_WHO,      P_GOES) /* c is the floor */            \
    X(REMOVE_END,     IN,    NO,  IN,  TRY,    P_WHO,      P_GOES) /* a; the last if variant */    \
    X(REMOVE_EVERY,   IN,    IN,  IN,  TRY,    P_WHO,      P_GOES) /* every a from b */            \
    X(MARK,           IN,    NO,  NO,  NEXT,   0,          P_GOES) /* place a is to go */          \
    X(REMOVE_MARKED,  NO,    NO,  IN,  NEXT,   P_WHO,      P_GOES)                                 \
    X(REMOVE_LIST,    LIN,   NO,  IN,  TRY,    P_WHO,      P_GOES) /* variant is a Phrase */       \
    X(RESEAT,         IN,    IN,  NO,  TRY,    P_WHO,      P_HERE) /* variant holds two Phrases */ \
    X(RESEAT_LIST,    LIN,   IN,  NO,  TRY,    P_WHO,      P_HERE)                                 \
    X(JOIN,           IN,    IN,  NO,  TRY,    P_WHO,      P_GOES)                                 \
    X(JOIN_LIST,      LIN,   IN,  NO,  TRY,    P_WHO,      P_GOES)                                 \
    X(SWAP,           IN,    IN,  NO,  TRY,    P_WHO,      P_HERE)                                 \
    X(EXTEND,         LBOTH, IN,  NO,  NEXT,   P_WHO,      0)      /* b for each newcomer */       \
    X(BY_LABEL,       LOUT,  LIN, NO,  NEXT,   P_WHO,      0)      /* from by index */             \
    X(FILL,           LOUT,  IN,  NO,  NEXT,   P_WHO,      0)      /* b for everybody */           \
    X(DEAL,           LOUT,  LIN, NO,  TRY,    P_WHO,      0)      /* b by seat if variant */      \
                                                                                                   \
    X(ALIVE,          OUT,   NO,  NO,  NEXT,   P_WHO,      0)                                      \
    X(REMOVED,        OUT,   NO,  NO,  NEXT,   P_WHO | PART_ARRIVALS, 0)                           \
    X(ROUND,          OUT,   NO,  NO,  NEXT,   PART_ROUND, 0)                                      \
    X(HERE,           OUT,   NO,  NO,  TRY,    P_HERE,     0)                                      \
    X(CURRENT,        OUT,   NO,  NO,  TRY,    P_HERE,     0)                                      \
    X(LAST_OUT,       OUT,   NO,  NO,  TRY,    P_WHO | PART_LAST, 0)                               \
    X(SURVIVOR,       OUT,   NO,  NO,  TRY,    P_WHO,      0)                                      \
    X(SURVIVES,       OUT,   IN,  NO,  NEXT,   P_WHO,      0)                                      \
    X(RANK,           OUT,   IN,  NO,  TRY,    P_WHO,      0)      /* label b as an index */       \
    X(LABEL_BOUND,    OUT,   NO,  NO,  NEXT,   P_WHO,      0)      /* the greatest if variant */   \
    X(PLAYER_NUMBER,  OUT,   IN,  NO,  TRY,    P_WHO,      0)      /* of the name b */             \
    X(PLAYER_NAME,    OUT,   IN,  NO,  NEXT,   P_WHO,      0)      /* and back */                  \
    X(PLACE_OF,       OUT,   IN,  NO,  TRY,    P_WHO,      0)                                      \
    X(NEXT,           OUT,   IN,  IN,  TRY,    P_WHO,      0)      /* c on; back if variant */     \
    X(NEXT_LIST,      LOUT,  IN,  LIN, TRY,    P_WHO,      0)                                      \
    X(SURVIVORS,      LOUT,  NO,  NO,  NEXT,   P_WHO,      0)                                      \
    X(SURVIVORS_AT,   OUT,   IN,  NO,  TRY,    P_WHO,      0)                                      \
    X(FOLD_SURVIVORS, OUT,   NO,  NO,  TRY,    P_WHO,      0)      /* variant is a Fold */         \
    X(ORDER,          LOUT,  NO,  NO,  NEXT,   P_ORDER,    0)                                      \
    X(ORDER_AT,       OUT,   IN,  NO,  TRY,    P_ORDER,    0)                                      \
    X(WHEN,           LOUT,  NO,  NO,  NEXT,   P_ORDER,    0)                                      \
    X(WHEN_AT,        OUT,   IN,  NO,  TRY,    P_ORDER,    0)                                      \
    X(ROUND_OUT,      LOUT,  NO,  NO,  NEXT,   P_ORDER | PART_ROUND, 0)                            \
    X(ROUND_OUT_AT,   OUT,   IN,  NO,  TRY,    P_ORDER | PART_ROUND, 0)                            \
                                                                                                   \
    /* A steady loop body is run once, to record its pattern; any trouble leads to c. */       \
    X(RECORD_LAP,     NO,    NO,  TO,  BRANCH, 0,          0)                                      \
    X(NOTE_SKIP,      IN,    NO,  NO,  TRY,    0,          P_GOES) /* a less variant people */     \
    X(NOTE_REMOVE,    NO,    NO,  NO,  TRY,    P_HERE,     P_GOES)                                 \
    X(LAPS,           IN,    NO,  IN,  TRY,    P_HERE,     PART_ALL) /* while alive > a */         \
    X(LAPS_TIMES,     BOTH,  NO,  IN,  TRY,    P_HERE,     PART_ALL) /* taking them from a */      \
                                                                                                   \
    /* The last loop of a swept rule looks up how it ends, given the params in a, and goes to c. */ \
    X(FIND_ENDING,    LIN,   NO,  TO,  BRANCH, 0,          0)      /* variant is a Bearing */      \
    X(KEEP_ENDING,    NO,    NO,  NO,  KEEP,   0,          0)      /* at c, and at its end */      \
    X(LEAP,           LIN,   NO,  NO,  KEEP,   0,          0)      /* before the first pass */     \
    X(LEAP_TIMES,     LIN,   BOTH, NO, KEEP,   0,          0)      /* b counts the passes down */  \
                                                                                                   \
    X(IF_UNSHOWN,     NO,    NO,  TO,  BRANCH, 0,          0)      /* unless this play prints */   \
    X(PRINT_TEXT,     NUM,   NO,  NO,  NEXT,   0,          0)      /* see PRINT_ENDS_LINE */       \
    X(PRINT,          LIN,   NO,  NO,  NEXT,   0,          0)                                      \
    X(TRACE,          NO,    NO,  NO,  NEXT,   0,          0)      /* tells the observer */        \
                                                                                                   \
    X(BEGIN,          NO,    NO,  NO,  NEXT,   0,          0)      /* of a run of the rule */      \
    X(CHOOSE,         OUT,   LIN, NUM, KEEP,   0,          0)      /* a from b, at sites[c] */     \
    /* Goes to c unless player b is due a deal. If he is, a gets the strategies, and then weights. */ \
    X(DEAL_DUE,       LOUT,  IN,  TO,  BRANCH, 0,          0)                                      \
    X(DEAD_END,       NO,    NO,  NO,  END,    0,          0)      /* a `require` failed */        \
    X(END,            NO,    NO,  NO,  END,    0,          0)      /* of a run of the rule */      \
                                                                                                   \
    X(BOUND,          NO,    NO,  TO,  JUMP,   0,          0)      /* every param has its value */ \
    X(NEED_RUN,       NO,    NO,  NO,  KEEP,   0,          0)      /* runs the rule, once a row */ \
    X(NEED_VALUE,     IN,    IN,  NO,  TRY,    0,          0)      /* stop a came after let b */   \
    X(NEED_BEFORE,    IN,    IN,  NO,  TRY,    0,          0)      /* a is 0, or is above b */     \
    X(MOVES,          LOUT,  NO,  NO,  KEEP,   0,          0)      /* the solver answers these */  \
    X(BEST,           LOUT,  IN,  NO,  KEEP,   0,          0)                                      \
    X(SOLUTIONS,      OUT,   NO,  NO,  KEEP,   0,          0)                                      \
    X(MEASURE,        OUT,   NO,  NUM, KEEP,   0,          0)      /* measures[c], a fraction */   \
    X(DISTRIBUTION,   LOUT,  NO,  NUM, KEEP,   0,          0)      /* measures[c], a table */      \
    X(MARGINS,        LOUT,  NO,  NO,  KEEP,   0,          0)      /* since the last of these */   \
    /* Adds the rows of calls[c], an inner question, to a, and takes their number from b. */       \
    X(INQUIRE,        LBOTH, IN,  NUM, KEEP,   0,          0)      /* variant: 1 + a Fold, or 0 */ \
    X(NEED_ROW,       IN,    NO,  NO,  KEEP,   0,          0)      /* no row is still wanted */    \
    X(RESULT,         LIN,   NO,  NO,  END,    0,          0)      /* of `prefer` or a measure */  \
    X(REJECT,         NO,    NO,  NO,  END,    0,          0)      /* the row fails `where` */     \
    X(DONE,           NO,    NO,  NO,  END,    0,          0)
/* clang-format on */

/* A function that rolls is never entered by its caller. DISTRIBUTE leaves the values that it can
 * return in list a and their weights in list a + 1, and the caller then rolls among those. */

/* Whether an instruction's operand c is an index into the program's calls. */
#define OPCODE_CALLS(opcode)                                                        \
    (((opcode) >= OP_APPLY && (opcode) <= OP_DISTRIBUTE) || (opcode) == OP_STEPS || \
     (opcode) == OP_CELL || (opcode) == OP_SET_CELL || (opcode) == OP_SEEN ||       \
     (opcode) == OP_INQUIRE)

#define AS_OPCODE(name, ...) OP_##name,
typedef enum { OPCODES(AS_OPCODE) } Opcode;

typedef struct {
    const char *name;
    OperandRole roles[3];
    Flow flow;
    unsigned reads, writes;
} OpcodeInfo;

const OpcodeInfo *opcode_info(Opcode opcode);

/* The variant of one of these is the next opcode, if that is ADD or MODULO and takes the result as
 * its operand b. The VM then passes it straight on. */
static inline bool opcode_passes_on(Opcode opcode) {
    return opcode == OP_ADD || opcode == OP_SUBTRACT || opcode == OP_MULTIPLY ||
           opcode == OP_DIVIDE || opcode == OP_MODULO;
}

/* The variant of a MULTIPLY that begins `(b * c + d) % m`, which the VM can do in one go. */
enum { BEGINS_CONGRUENCE = OP_MULTIPLY };

/* The arguments of STEPS are the first entry and the step; then the last, or for an index the
 * least and the greatest that there are. */
typedef enum { RANGE_ENDLESS, RANGE_CLOSED, RANGE_OF_INDEXES, RANGE_OF_FRACTIONS } RangeKind;

/* The variant of the instructions that print: twice the type of an entry, plus this. */
enum { PRINT_ENDS_LINE = 1 };

/* The second of two Phrases in a variant is shifted by this. */
enum { PHRASE_BITS = 4 };

/* The variant of the two LAPS instructions. */
enum { LAPS_ARE_ROUNDS = 1, LAPS_ONE_AT_A_TIME = 2 };

typedef struct {
    uint16_t opcode, variant;
    int32_t a, b, c;
} Instruction;

#endif
