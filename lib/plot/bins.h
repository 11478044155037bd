/* Rows gathered by the cell of a picture that they fall in. */
#ifndef SV_PLOT_BINS_H
#define SV_PLOT_BINS_H

#include "base/pool.h"
#include "plot/gauge.h"
#include "plot/plot.h"

typedef struct sv_bins {
    int64_t count, fullest; /* how many bins there are, and the most rows in one */
    int64_t *sizes;
    int64_t *first, *next; /* a list of each bin's rows, in order, that ends with -1 */
} sv_bins;

/* A row whose bin is negative is left out. */
int32_t sv_bins_of(const int64_t *bin_of_row, int64_t rows, int64_t count, sv_pool *pool, sv_bins *bins);

/* Each bin's most common class, the lower on a tie; -1 if none of its rows has one. */
int32_t sv_bins_leaders(const sv_bins *bins, const sv_classes *classes, sv_pool *pool, int64_t **leaders);

/* The rows that get a marker of full size: the fullest bin's, unless that would shrink the rest to specks. */
int64_t sv_bins_full_size(const sv_bins *bins);

/* Along the gauge's curve, so that a few far rows do not set a colour. NaN if none of the bin's rows has a
 * value. */
double sv_bin_mean(const sv_bins *bins, int64_t bin, const double *values, sv_gauge gauge);

#endif
