/* What a row with missing cells tells of its place among the components. */
#ifndef SV_HSOM_GAP_H
#define SV_HSOM_GAP_H

#include "hsom/node.h"

/* The row lies at `place` plus an unknown standard normal step along each of `rank` directions. Where a cell
 * is wholly unknown, its direction is very long. Direction i starts with i zeros or more. */
typedef struct sv_gap {
    int64_t row;
    int rank;
    double place[SV_MOST_COMPONENTS], directions[SV_SQUARE];
} sv_gap;

/* What one node makes of a gap. The steps are normal, with precision L L' and mean -L'^-1 pull. */
typedef struct sv_imputation {
    const sv_gap *gap;
    int width;
    double score; /* the node's log density over the known cells, up to a constant of the row */
    double root[SV_SQUARE], pull[SV_MOST_COMPONENTS];
} sv_imputation;

void sv_impute(const sv_gap *gap, const sv_node *node, int width, sv_imputation *imputation);

/* Draws the row's place, or without `random` writes its mean. */
void sv_imputation_draw(const sv_imputation *imputation, sv_random *random, double *place);

#endif
