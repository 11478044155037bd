/* The neighbourhood function h of two units. No units x units matrix is ever stored: a Gaussian is
 * the product of a part across and a part down, and a bubble is a run of units in each row. */
#ifndef SV_MAP_NEIGHBOURHOOD_H
#define SV_MAP_NEIGHBOURHOOD_H

#include "map/gaussian.h"
#include "map/map.h"

typedef struct sv_neighbourhood {
    const sv_lattice *lattice;
    int64_t units;
    const int64_t *points; /* each unit's, where only some of the lattice's points have one; else NULL */
    const sv_routines *routines;
    bool bubble;
    double sigma;
    double *across,
        *down;      /* by half steps and by rows: a Gaussian's two parts, or a bubble's squared distances */
    double *totals; /* polar, else NULL: each unit's sum of h, which Eq. 9 divides by */

    float *line; /* `across` for offsets from -width on: whole steps, then half steps */

    /* Room for smoothing. */
    double *slices, *between, *tap_weights, *column;
    int32_t *taps;
    sv_gaussian gaussian;
} sv_neighbourhood;

/* Starts at the map's `sigma`. */
int32_t sv_neighbourhood_init(sv_neighbourhood *near, sv_pool *pool, const sv_map *map);
void sv_neighbourhood_set(sv_neighbourhood *near, double sigma);

/* Writes `rate * h` around a unit, for the units from `*first` up to `*end`; h is negligible elsewhere.
 * The range is widened with zeros to multiples of SV_PAD. */
void sv_neighbourhood_around(const sv_neighbourhood *near, int64_t unit, float rate, float *h, int64_t *first,
                             int64_t *end);

/* Replaces each row of `values` (units x columns) by the sum of all rows, weighted by h. */
void sv_smooth(sv_neighbourhood *near, double *values, int64_t columns);

/* The same, with the columns of a wide table shared among threads. */
int32_t sv_smooth_in_team(sv_neighbourhood *near, double *values, int64_t columns, sv_team *team);

/* sv_smooth with Eq. 9's H, whose rows sum to 1, and with its transpose. Polar maps only. */
void sv_apply_h(sv_neighbourhood *near, double *values, int64_t columns);
void sv_apply_h_transposed(sv_neighbourhood *near, double *values, int64_t columns);

#endif
