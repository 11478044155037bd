/* The line that best separates two nodes: Fisher's, over numbers and levels together. docs/maths.md derives
 * it. */
#ifndef SV_HSOM_FISHER_H
#define SV_HSOM_FISHER_H

#include "hsom/discrete.h"
#include "hsom/node.h"
#include "hsom/valley.h"

typedef struct sv_fisher {
    int width;
    const sv_discrete *discrete;
    const sv_node *nodes;
    double *rates; /* nodes by levels */

    /* Of the last pair. */
    int64_t pair[2];
    sv_fisher_places line;
    double direction[SV_MOST_COMPONENTS];
    double *slopes;   /* by level, and 0 for a missing cell */
    double blur;      /* the width of the noise that hides the steps between levels */
    double shifts[2]; /* what undoes the fit of the line to each node's own rows */
} sv_fisher;

int32_t sv_fisher_init(sv_fisher *fisher, sv_pool *pool, int width, const sv_discrete *discrete,
                       const sv_node *nodes, const double *tallies, int64_t count);

/* Sets the line from node `a` to node `b`, and returns their separation. */
double sv_fisher_aim(sv_fisher *fisher, int64_t a, int64_t b);

#endif
