/* A grid's units, merged until they are few enough for a glyph each. */
#ifndef SV_PLOT_MERGED_UNITS_H
#define SV_PLOT_MERGED_UNITS_H

#include "map/map.h"

typedef struct sv_merged_units {
    int64_t count;
    int64_t *of_unit;
    double *sizes;   /* the sum of their units' */
    double *weights; /* by feature: the mean of their units' scaled weights, by size */
    int64_t *groups;
    bool mixes_groups;
} sv_merged_units;

/* A map of up to `most` units keeps them all. In a larger one, units of size 0 join a neighbour, and then
 * neighbours merge by Ward's cost: within one of `groups[N]` for as long as any can. O(NF log N). */
int32_t sv_merge_units(const sv_map *map, const double *sizes, const int64_t *groups, int64_t most,
                       sv_pool *pool, sv_merged_units *merged);

#endif
