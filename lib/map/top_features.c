/* What sets each unit apart: for a map of texts, its top terms. */
#include "map/map.h"

#include <somviz/grid.h>

#include <inttypes.h>
#include <math.h>

/* Keeps `features` in falling order of excess. Of equals, the first comes first. */
static void rank_features(const sv_map *map, const double *w, int64_t count, int64_t *features) {
    const double *centre = map->scaler.centre;
    int64_t found = 0;
    double least = 0;
    for (int64_t feature = 0; feature < map->features; feature++) {
        const double excess = w[feature] - centre[feature];
        if (excess <= least || excess <= 1e-9 * fabs(centre[feature]))
            continue;
        found += found < count;
        int64_t place = found - 1;
        for (; place > 0 && excess > w[features[place - 1]] - centre[features[place - 1]]; place--)
            features[place] = features[place - 1];
        features[place] = feature;
        if (found == count)
            least = w[features[count - 1]] - centre[features[count - 1]];
    }
    while (found < count)
        features[found++] = -1;
}

int32_t sv_map_top_features(const sv_map *map, int64_t count, int64_t *features) {
    SV_TRY(sv_require_grid(map));
    SV_REQUIRE(features);
    if (count < 1 || count > SV_MOST_COLUMNS)
        return SV_FAIL(SV_ERROR_ARGUMENT, "a unit has 1 to %d top features, not %" PRId64, SV_MOST_COLUMNS,
                       count);
    for (int64_t unit = 0; unit < map->units; unit++)
        rank_features(map, map->weights + unit * map->features, count, features + unit * count);
    return SV_OK;
}
