/* Working out a leap, one straight stretch of passes at a time. */
#ifndef VM_ENDINGS_STRETCH_H
#define VM_ENDINGS_STRETCH_H

#include "compiler/algebra/leap.h"

/* A leap takes `from` people down to `to`. */
typedef struct {
    const Leap *leap;
    const Int *inputs;
    const Int *from;
    Small to;
    Small gone; /* in each pass */
} Bounds;

/* Sets `gone`, and `to` to a small number, if every pass down to it is sure to run whole and a
 * trial shows that the stretches are long. `times` is NULL, or the passes that a counted loop has
 * left. */
bool leap_find_landing(Bounds *bounds, const Int *times, const Context *context);
/* Turns a position after the leap into one before it; both count from 1. It fails only if the work
 * is called off. */
bool leap_undo(const Bounds *bounds, Int *position, const Context *context, Fault *fault);

#endif
