/* A row's distance to its winner, over the distance that one new row in a hundred passes. */
#include "search/outliers.h"
#include "base/numbers.h"
#include "map/placing.h"

#include <math.h>
#include <string.h>

#define NEIGHBOURS_ROWS 2.2 /* about what a unit's neighbours weigh in it, besides its own rows */

typedef struct measured {
    int64_t *units; /* by position; -1 for a row that does not count */
    double *distances;
} measured;

static void keep_winners(void *context, sv_matches *matches, double *partial) {
    const measured *out = context;
    (void)partial;
    for (int64_t row = 0; row < matches->rows; row++) {
        out->units[matches->first + row] = matches->winners.best[row];
        out->distances[matches->first + row] = matches->distances[row];
    }
}

/* A row has drawn its winner towards itself, so a new row would be further off: by m / (m - 1) from a mean of
 * m. */
int32_t sv_map_calibrate(sv_map *map, const sv_matrix *data, const double *row_weights) {
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open(&placing, map, data));
    SV_TRY(sv_check_row_weights(row_weights, data->rows));
    const int64_t count = sv_min(data->rows, SV_LIMIT_ROWS);
    measured found = {SV_NEW(&placing.pool, count, int64_t), SV_NEW(&placing.pool, count, double)};
    double *hits = SV_NEW(&placing.pool, map->units, double);
    SV_TRY(placing.pool.status);
    sv_random random = sv_random_stream(map->settings.seed, "limit", 0);
    const sv_shuffle order = sv_shuffle_of(&random, data->rows);
    placing.source.order = &order;
    SV_TRY(sv_search_visit(&placing.search, count, keep_winners, &found, NULL));
    for (int64_t i = 0; i < count; i++) {
        if (row_weights && row_weights[sv_shuffle_at(&order, i)] == 0)
            found.units[i] = -1;
        if (found.units[i] >= 0)
            hits[found.units[i]] += fmax((double)data->rows, map->scaler.rows) / (double)count;
    }
    int64_t kept = 0;
    for (int64_t i = 0; i < count; i++)
        if (found.units[i] >= 0 && !isnan(found.distances[i]))
            found.distances[kept++] = found.distances[i] / (1 - 1 / (hits[found.units[i]] + NEIGHBOURS_ROWS));
    if (kept == 0)
        return SV_FAIL(SV_ERROR_DATA, "there are no rows to measure: every row is empty or has the weight 0");
    map->limit = sv_outlier_limit(found.distances, kept);
    return SV_OK;
}

double sv_map_outlier_limit(const sv_map *map) {
    return map && map->limit > 0 ? map->limit : NAN;
}

int32_t sv_map_distances(const sv_map *map, const sv_matrix *data, double *distances) {
    SV_TRY(sv_require_ready(map));
    SV_REQUIRE(distances);
    if (map->limit == 0)
        return SV_FAIL(SV_ERROR_STATE,
                       "the map has no limit for outliers: calibrate it on its training rows");
    SV_TRY(sv_map_winners(map, data, NULL, distances));
    for (int64_t row = 0; row < data->rows; row++)
        distances[row] /= map->limit;
    return SV_OK;
}

int32_t sv_map_explain(const sv_map *map, const sv_matrix *data, double *shares) {
    SV_TRY(sv_require_ready(map));
    SV_REQUIRE(shares);
    SV_TRY(sv_matrix_check(data, map->schema.columns));
    SV_SCOPED_POOL(pool);
    int64_t *units = SV_NEW(&pool, data->rows, int64_t);
    double *x = SV_NEW(&pool, map->features, double);
    SV_TRY(pool.status);
    SV_TRY(sv_map_winners(map, data, units, NULL));
    for (int64_t row = 0; row < data->rows; row++, shares += data->columns) {
        sv_scale_row(&map->scaler, data, row, x);
        memset(shares, 0, data->columns * sizeof *shares);
        for (int64_t i = 0; units[row] >= 0 && i < map->features; i++)
            if (!isnan(x[i]))
                shares[sv_feature_column(&map->scaler, i)] +=
                    sv_square(x[i] - map->weights[units[row] * map->features + i]);
        sv_make_shares(shares, data->columns, units[row] >= 0);
    }
    return SV_OK;
}
