/* Smoothing by a Gaussian, a few columns at a time: along each row of the lattice, and then down. Only the
 * units that hold something are read, so a large map with few rows costs little more than its size. */
#ifndef SV_MAP_GAUSSIAN_H
#define SV_MAP_GAUSSIAN_H

#include "base/pool.h"
#include "kernel/routines.h"
#include "map/lattice.h"

/* Taps from places along a row, or down the rows. */
typedef struct sv_sources {
    int64_t *places; /* rising */
    int64_t *before; /* for each place, the sources before it */
    int64_t count;
} sv_sources;

typedef struct sv_gaussian {
    const sv_lattice *lattice;
    int64_t *units; /* at each point, or -1; NULL if every point has its own */
    int64_t pitch;  /* the width, padded */
    double *lines;  /* h by steps across, for readers on the same half step, one to the left and one to the
                       right */
    double *spread; /* the rows after smoothing across: height x parities x SV_OUTPUTS x pitch */
    double *made;   /* SV_OUTPUTS of those rows, after smoothing down */
    sv_sources cells, rows;
    int64_t *at;
    double *weights;
} sv_gaussian;

/* `points` is each unit's, or NULL. */
int32_t sv_gaussian_init(sv_gaussian *room, sv_pool *pool, const sv_lattice *lattice, const int64_t *points,
                         int64_t units);

/* `across` is h by half steps and `down` by rows; each ends in zeros where h is negligible. */
void sv_gaussian_smooth(sv_gaussian *room, const sv_routines *routines, const double *across,
                        const double *down, double *values, int64_t columns);

#endif
