/* Which units share a panel. Near ones should, so that most panels are far from any one row. */
#ifndef SV_SEARCH_PATCHES_H
#define SV_SEARCH_PATCHES_H

#include "kernel/winners.h"

/* Writes the unit in each slot of the book's panels. Each panel, and each aligned run of SV_MOST_SPAN^k
 * panels, is a compact part of the lattice of that `width`, or of the space of `weights` if the width is 0.
 * `keys` is room for a value for each unit. */
void sv_arrange_patches(const sv_codebook *book, int64_t width, const double *weights, int32_t *slots,
                        float *keys);

#endif
