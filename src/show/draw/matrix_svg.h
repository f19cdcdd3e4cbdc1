/* A payoff matrix as a picture. */
#ifndef SHOW_DRAW_MATRIX_SVG_H
#define SHOW_DRAW_MATRIX_SVG_H

#include "show/report/matrix.h"

void matrix_draw(Matrix *matrix, const char *title, Buffer *out);

#endif
