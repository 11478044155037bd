/* Rounding is not a valley, and a value that many rows share is not a peak: experiments blur both. */
#ifndef SV_HSOM_GRAIN_H
#define SV_HSOM_GRAIN_H

#include "base/pool.h"
#include "base/random.h"
#include "base/sort.h"

/* A common value, and the interval around it over which its rows are spread. */
typedef struct sv_tie {
    double value, below, above;
    double deviation; /* of normal noise besides, where the interval is too narrow for so many rows */
} sv_tie;

/* How one column is blurred. */
typedef struct sv_grain {
    double step; /* for any other value */
    int64_t count;
    sv_tie *ties; /* rising */
} sv_grain;

/* These take a column's distinct values in rising order, each weighted by its rows. */

/* The step to which the values were rounded. `room` holds twice `count` items. */
double sv_rounding_step(const sv_weighted *cells, int64_t count, sv_weighted *room);

/* The values and the step are z-scores. */
int32_t sv_grain_init(sv_grain *grain, sv_pool *pool, const sv_weighted *cells, int64_t count, double step);

void sv_grain_rescale(sv_grain *grain, double factor);
double sv_blur_cell(const sv_grain *grain, double value, sv_random *random);

#endif
