/* What the optimizer found out about a rule, as far as the VM and the reports need to know. */
#ifndef COMPILER_OPTIMIZE_SHORTCUTS_H
#define COMPILER_OPTIMIZE_SHORTCUTS_H

#include "base/source.h"
#include "people/people.h"

typedef enum {
    SHORTCUT_LOG,
    SHORTCUT_LAPS,
    SHORTCUT_ROW_CACHE,
    SHORTCUT_LEAP,
    SHORTCUT_LINEAR_ROWS,
    SHORTCUT_SYMMETRY,
    SHORTCUTS_END,
} Shortcut;

/* Whether a shortcut is allowed. If the reason has a place, it is a sentence about the text there
 * that lacks its subject, as in "varies from pass to pass". */
typedef struct {
    const char *why_not; /* NULL if it is allowed */
    Span span;
} Eligibility;

/* How a measure uses the tallies: not at all, in a sum of constant multiples, only compared with
 * constants, or in some other way. */
typedef enum { TALLIES_UNUSED, TALLIES_SUMMED, TALLIES_COMPARED, TALLIES_TANGLED } TallyUse;

/* How people are to be kept. */
typedef struct {
    Span dense_because; /* the first thing that needs every person stored, if any */
    Keeping keeping;
} Storage;

/* How the course of a loop depends on the pointer: not at all, only as an origin, or fully. */
typedef enum { BEARING_NONE, BEARING_RELATIVE, BEARING_ABSOLUTE } Bearing;

/* Why one row of a sweep may give the next ones: the rule only counts round a circle, or only takes
 * people off the ends. */
typedef enum { LINEAR_NONE, LINEAR_CIRCLING, LINEAR_TRIMMING } LinearKind;

#endif
