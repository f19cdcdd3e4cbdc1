/* One axis of a chart: its range, and round numbers along it. */
#ifndef SHOW_DRAW_AXIS_H
#define SHOW_DRAW_AXIS_H

#include "base/interner.h"
#include "value/ratio.h"

/* All zeros is an axis that has seen no value. */
typedef struct {
    Buffer name;
    Int origin; /* taken off every value, where they are too large for a double to tell apart */
    bool has_values, has_fractions;
    double least, most;
    Interner names; /* of the positions 0, 1, 2 and so on, if the values are no numbers */
} Axis;

/* The value's position on the axis, which grows to hold it. Fails if it is beyond any picture. */
bool axis_take(Axis *axis, const Ratio *value, double *position, Fault *fault);
/* The same for a text or a list, which are laid out in the order in which they first come. */
double axis_take_name(Axis *axis, const char *name);
/* Completes the name, once all the values are in. */
void axis_finish(Axis *axis);
void axis_free(Axis *axis);

/* How far along the axis a position is, from 0 to 1. */
double axis_share(const Axis *axis, double position);

enum { MOST_TICKS = 12 };

typedef struct {
    char text[32];
} Numeral;

typedef struct {
    size_t count;
    double at[MOST_TICKS];
} Ticks;

/* Round numbers within the range, at most `most` of them, which is at least 3. */
Ticks axis_ticks(const Axis *axis, size_t most);
Numeral numeral_of(const Axis *axis, double position);

/* The same, with a fraction cut to three digits. */
Numeral numeral_in_brief(const Axis *axis, double position);

#endif
