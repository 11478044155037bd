/* The fitted polar layout: a sample of rows finds its own angles, and the neurons and the sectors follow it.
 * docs/maths.md has the method. */
#ifndef SV_TRAIN_FITTED_FITTED_H
#define SV_TRAIN_FITTED_FITTED_H

#include "map/map.h"

#include <math.h>

/* The drawn rows, scaled. Laying them out amplifies any difference in rounding, so the values are coarsened,
 * and the rows and features are put in an order that those decide. They are then the same to the bit however
 * the table was ordered. */
typedef struct sv_sketch {
    int64_t rows, features;
    int64_t *feature_of; /* the map's feature for each of these, which are those that vary */
    bool *is_size;       /* by feature: whether it adds to the radius */
    double step;         /* that the values are multiples of */
    double *values;      /* rows x features, with NaN for a missing cell */
    double *weights;
    double *means, *deviations; /* by feature, of the distinct rows */
    double *radii, *angles;     /* as shares of the rim's, and in radians */
    double dimension;           /* how many directions the rows spread in near each other */
} sv_sketch;

/* To a multiple of `step`. The borders are off any simple fraction, where many values would lie. */
static inline double sv_coarsen(double value, double step) {
    return step * floor(value / step + 1 / M_E);
}

/* All but the radii and the angles. `drawn` receives each row's place in the map's draw. The map's `top`
 * must be set. */
int32_t sv_sketch_make(sv_sketch *sketch, sv_pool *pool, const sv_map *map, int64_t **drawn);

/* A pull between a row and another, which is slack while they lie nearer than the root of `rest`. */
typedef struct sv_row_link {
    int32_t to;
    float weight, rest;
} sv_row_link;

enum { SV_NEIGHBOUR_LINKS = 15, SV_TETHERS = 25, SV_LINKS = SV_NEIGHBOUR_LINKS + SV_TETHERS };

/* Writes SV_LINKS links for each row, its neighbours first. Sets the dimension, and starts the angles on the
 * principal plane. */
int32_t sv_link_rows(sv_sketch *sketch, sv_team *team, sv_row_link *links);

/* Moves the angles to where the links and the repulsion balance. */
int32_t sv_settle_angles(sv_sketch *sketch, const sv_row_link *links, const sv_routines *routines,
                         sv_team *team);

/* Cuts the rim into the map's arcs. */
int32_t sv_name_arcs(const sv_sketch *sketch, sv_map *map);

#endif
