/* Smoothing by a Gaussian, a few columns and a strip of the lattice at a time: along each row, and then down.
 * Only the units that hold something are read, so a large map with few rows costs little more than its size.
 */
#ifndef SV_MAP_GAUSSIAN_H
#define SV_MAP_GAUSSIAN_H

#include "base/pool.h"
#include "kernel/routines.h"
#include "map/lattice.h"

/* A row of the lattice that holds something. Its taps have its values as their weights, and lead into a line
 * of h. Where the row wraps they are listed twice, so that any stretch of it is one run. */
typedef struct sv_held_row {
    int64_t row, first_tap;
    int32_t *before; /* for each point, and for the end, the taps before it */
} sv_held_row;

typedef struct sv_gaussian {
    const sv_lattice *lattice;
    int64_t *units; /* at each point, or -1; NULL if every point has its own */
    double *lines;  /* h by steps across, for readers half a step to the left, in line, and to the right */
    sv_held_row *held;
    int32_t *held_before; /* for each row, and for the end */
    int32_t *taps_before;
    int64_t *across_at, *down_at;
    double *across_weights, *down_weights;
    double *spread; /* the strip of each held row, after smoothing across */
} sv_gaussian;

/* `points` is each unit's, or NULL. */
int32_t sv_gaussian_init(sv_gaussian *room, sv_pool *pool, const sv_lattice *lattice, const int64_t *points,
                         int64_t units);

/* `across` is h by half steps and `down` by rows; each is 0 where h is negligible. `values` has
 * `columns` for each unit, of which the first `count` are smoothed. */
void sv_gaussian_smooth(sv_gaussian *room, const sv_routines *routines, const double *across,
                        const double *down, double *values, int64_t columns, int64_t count);

#endif
