/* A tile: a few rows, scaled, centred and narrowed to float32. */
#ifndef SV_KERNEL_TILE_H
#define SV_KERNEL_TILE_H

#include "base/pool.h"
#include "kernel/kernel.h"

/* Row r is `columns` values from `x + r * stride`. Where cells may be missing, as many flags follow: 1 where
 * the cell is missing, and its value is then 0. So a distance over the observed cells is still one product.
 */
typedef struct sv_tile {
    float *x;
    double *weights; /* 0 for a row with no cells */
    int64_t rows, capacity, columns, stride;
    bool has_gaps;              /* among the rows now held */
    int32_t *gaps, *gap_counts; /* the flags again, as in sv_rows */
    const sv_routines *routines;
} sv_tile;

/* A `tall` tile is for a pruned search, in which each panel meets only a few of the rows. */
int32_t sv_tile_init(sv_tile *tile, sv_pool *pool, sv_kernel kernel, int64_t columns, bool may_have_gaps,
                     bool tall);

/* Turns the NaNs of newly written rows into flags. */
void sv_tile_flag_gaps(sv_tile *tile);

/* For a row whose missing cells have been given values. */
void sv_tile_close_gaps(sv_tile *tile, int64_t row);

static inline float *sv_tile_row(const sv_tile *tile, int64_t row) {
    return tile->x + row * tile->stride;
}

sv_rows sv_tile_rows(const sv_tile *tile);

/* The length of the products over a row. */
static inline int64_t sv_tile_depth(const sv_tile *tile) {
    return tile->has_gaps ? 2 * tile->columns : tile->columns;
}

/* What an epoch adds up, as views into one array. */
typedef struct sv_unit_sums {
    double *weight;  /* one value: of all rows */
    double *squares; /* one value: the squared norms of what `pull` adds */
    double *mass;    /* units */
    double *pull;    /* units x columns: centred rows, or PPoSOM's residuals */
    double *lost;    /* units x columns: the mass of missing cells; NULL where none can be */
} sv_unit_sums;

int64_t sv_unit_sums_size(int64_t units, int64_t columns, bool may_have_gaps);
sv_unit_sums sv_unit_sums_in(double *values, int64_t units, int64_t columns, bool may_have_gaps);

/* Half the rows' mean squared distance to their winners, from sums by winner. */
double sv_unit_sums_cost(sv_unit_sums sums, const double *weights, const double *centre, int64_t units,
                         int64_t columns);

#endif
