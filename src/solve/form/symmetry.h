/* Which moves are alike. The solvers give one unknown to each class of like moves, so players who
 * are interchangeable play alike, and the work is less.
 *
 * Classes are found by colour refinement (Grohe, Kersting, Mladenov and Selman, 2014). They are
 * numbered by their colours, which do not depend on who is which player or on the order of the
 * options. So two games that mirror each other get solutions that do too. */
#ifndef SOLVE_FORM_SYMMETRY_H
#define SOLVE_FORM_SYMMETRY_H

#include "solve/form/sequence_form.h"

typedef struct {
    uint32_t *class_of; /* by move */
    size_t classes;
    /* By move: how many ranks below the best of its view it stands, against others who move at
     * random. A move that is weakly dominated has more than the one that dominates it. */
    uint32_t *demerits;
} Symmetry;

/* The form must have its steering term. */
Symmetry symmetry_find(const SequenceForm *form);
void Symmetry_release(Symmetry *symmetry);

/* The least class of a view's moves, which is the same for all like views and no others. */
uint32_t symmetry_of_view(const Symmetry *symmetry, const InfoSet *view);

#endif
