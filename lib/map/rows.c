/* What any map tells about rows. */
#include "map/placing.h"

#include <somviz/polar.h>

#include <math.h>

int32_t sv_map_winners(const sv_map *map, const sv_matrix *data, int64_t *units, double *distances) {
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open(&placing, map, data));
    return sv_search_winners(&placing.search, data->rows, units, distances);
}

static void count_hits(void *context, sv_matches *matches, double *hits) {
    (void)context;
    for (int64_t row = 0; row < matches->rows; row++)
        if (matches->winners.best[row] >= 0)
            hits[matches->winners.best[row]]++;
}

int32_t sv_map_hits(const sv_map *map, const sv_matrix *data, int64_t *hits) {
    SV_REQUIRE(hits);
    SV_SCOPED_PLACING(placing);
    const double *totals;
    SV_TRY(sv_placing_open(&placing, map, data));
    SV_TRY(sv_placing_run(&placing, count_hits, NULL, map->units, &totals));
    for (int64_t unit = 0; unit < map->units; unit++)
        hits[unit] = (int64_t)totals[unit];
    return SV_OK;
}

typedef struct positions {
    const sv_map *map;
    double *x, *y;
} positions;

static void place_on_grid(void *context, sv_matches *matches, double *partial) {
    const positions *out = context;
    (void)partial;
    for (int64_t row = 0; row < matches->rows; row++) {
        double *x = &out->x[matches->first + row], *y = &out->y[matches->first + row];
        *x = *y = NAN;
        if (matches->winners.best[row] >= 0)
            sv_lattice_position(&out->map->lattice, matches->winners.best[row], x, y);
    }
}

int32_t sv_project(const sv_map *map, const sv_matrix *data, double *x, double *y) {
    SV_REQUIRE(x);
    SV_REQUIRE(y);
    if (sv_map_is_polar(map)) {
        SV_TRY(sv_project_polar(map, data, x, y, NULL, NULL));
        for (int64_t row = 0; row < data->rows; row++) {
            const double radius = x[row], angle = y[row];
            x[row] = radius * cos(angle);
            y[row] = radius * sin(angle);
        }
        return SV_OK;
    }
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open(&placing, map, data));
    return sv_placing_run(&placing, place_on_grid, &(positions){map, x, y}, 0, NULL);
}
