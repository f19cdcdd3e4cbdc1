/* The language as data: its types, and its tables of statements, built-ins and settings. Every
 * later stage reads these, so that each fact about the language is stated once.
 *
 * Every expression has one type, which is known before the rule runs. `[0.5, 2]` is a list whose
 * entries are fractions. Each type is one struct in a fixed table, and a `Type` is its index, so
 * equal types are equal numbers and a zeroed one is TYPE_INT.
 *
 * The VM has only integers and lists of integers. Any other single value is packed into an integer,
 * as value/text.h and value/ratio.h describe, so one list serves for every kind of entry. A table
 * is a list whose entries are rows, which are packed too. */
#ifndef LANGUAGE_TYPES_H
#define LANGUAGE_TYPES_H

#include <stdbool.h>

/* clang-format off */
#define SINGLE_TYPES(X)                                                                            \
    X(INT, "a number", "numbers")                                                                  \
    X(WORD, "a setting", "numbers")   /* such as `largest`, as an index into the words */          \
    X(TEXT, "text", "text")                                                                        \
    X(RATIO, "a number", "numbers")   /* a fraction */                                             \
    X(DECIMAL, "a number", "numbers") /* the same, over the power of ten that it is shown with */  \
    X(OPEN, "a number", "numbers")    /* an entry of `[]`, which fits a number or a text */        \
    X(UNKNOWN, "a number", "numbers") /* of a mistake; it fits anywhere, so causes no others */    \
    /* These occur only in the table of built-ins. */                                              \
    X(ANY, "a number", "numbers")     /* a number or a text, the same throughout one call */       \
    X(OTHER, "a number", "numbers")   /* the same, whatever the other arguments are */             \
    X(LABEL, "a number", "numbers")   /* whichever of the two the labels are */                    \
    X(MOVE, "a number", "numbers")    /* whichever of the two the moves are */
/* clang-format on */

/* The first two lie in integer registers. A user never meets a row, which is a list to him. */
typedef enum { ONE_VALUE, A_ROW, A_LIST, A_TABLE, TYPE_SHAPES } TypeShape;

#define AS_TYPE(name, ...) TYPE_##name,

typedef enum {
    SINGLE_TYPES(AS_TYPE) ENTRY_TYPES,
#define SHAPED(shape, entry) ((int)(shape) * (int)ENTRY_TYPES + (int)(entry))
    TYPE_LIST = SHAPED(A_LIST, TYPE_INT),
    TYPE_TEXTS = SHAPED(A_LIST, TYPE_TEXT),
    TYPE_RATIOS = SHAPED(A_LIST, TYPE_RATIO),
} Type;

#define LIST_OF(entry) ((Type)SHAPED(A_LIST, entry))
#define ROW_OF(cell) ((Type)SHAPED(A_ROW, cell))
#define TABLE_OF(cell) ((Type)SHAPED(A_TABLE, cell))

typedef struct {
    TypeShape shape;
    Type entry;               /* of a list or a table; anything else is its own */
    Type cell;                /* the single values that it comes down to */
    const char *noun, *exact; /* for a message: what it is, and that with what its cells are */
} TypeInfo;

extern const TypeInfo type_table[TYPE_SHAPES * ENTRY_TYPES];

static inline Type type_of_entry(Type type) {
    return type_table[type].entry;
}

static inline Type type_of_cell(Type type) {
    return type_table[type].cell;
}

/* The same shape, with other cells. */
static inline Type type_with_cell(Type type, Type cell) {
    return (Type)SHAPED(type_table[type].shape, cell);
}

/* Whether it is a row or a table. */
static inline bool type_has_rows(Type type) {
    return type_table[type].shape == A_ROW || type_table[type].shape == A_TABLE;
}

/* The type of a list of such values. A list type stays as it is. */
static inline Type type_of_list(Type type) {
    return type == TYPE_UNKNOWN
               ? type
               : (Type)SHAPED(type_has_rows(type) ? A_TABLE : A_LIST, type_of_cell(type));
}

/* One entry as a user sees it, so that a row is a list. */
static inline Type type_of_item(Type type) {
    return type_has_rows(type) ? LIST_OF(type_of_cell(type)) : type_of_cell(type);
}

/* Whether it is a list or a table, and so is held in a list register. */
static inline bool type_is_list(Type type) {
    return type >= LIST_OF(0);
}

static inline bool type_is_table(Type type) {
    return type >= TABLE_OF(0);
}

static inline bool type_has_text(Type type) {
    return type_of_entry(type) == TYPE_TEXT;
}

static inline bool type_has_fractions(Type type) {
    return type_of_entry(type) == TYPE_RATIO || type_of_entry(type) == TYPE_DECIMAL;
}

static inline bool type_has_numbers(Type type) {
    return type_of_entry(type) == TYPE_INT || type_has_fractions(type);
}

static inline bool type_has_fraction_cells(Type type) {
    return type_has_fractions(type_of_cell(type));
}

/* The same type with integers in place of fractions. */
static inline Type type_made_whole(Type type) {
    return type_has_fraction_cells(type) ? type_with_cell(type, TYPE_INT) : type;
}

/* The type in which a name holds such a value: a decimal becomes a plain fraction. */
static inline Type type_as_kept(Type type) {
    return type_has_fraction_cells(type) ? type_with_cell(type, TYPE_RATIO) : type;
}

/* The type as a program has it, in which an empty list counts as one of integers. */
static inline Type type_closed(Type type) {
    return type_of_cell(type) == TYPE_OPEN ? type_with_cell(type, TYPE_INT) : type;
}

#endif
