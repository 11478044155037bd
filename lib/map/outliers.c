/* A row's distance to its winner, over the distance that one new row in a hundred passes. */
#include "search/outliers.h"
#include "base/numbers.h"
#include "map/placing.h"

#include <math.h>
#include <string.h>

#define NEIGHBOURS_ROWS 2.2 /* about what a unit's neighbours weigh in it, besides its own rows */

typedef struct measured {
    int64_t count;
    int64_t *units; /* by position; -1 for a row that does not count */
    double *distances;
} measured;

/* Places the same sample of the rows at each call. */
static int32_t measure(const sv_map *map, const sv_matrix *data, const double *row_weights,
                       const bool *hidden, sv_pool *pool, measured *found) {
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open_hiding(&placing, map, data, hidden));
    SV_TRY(sv_check_row_weights(row_weights, data->rows));
    const int64_t count = sv_min(data->rows, SV_LIMIT_ROWS);
    *found = (measured){count, SV_NEW(pool, count, int64_t), SV_NEW(pool, count, double)};
    SV_TRY(pool->status);
    sv_random random = sv_random_stream(map->settings.seed, "limit", 0);
    const sv_shuffle order = sv_shuffle_of(&random, data->rows);
    placing.source.order = &order;
    SV_TRY(sv_search_winners(&placing.search, count, found->units, found->distances));
    for (int64_t i = 0; row_weights && i < count; i++)
        if (row_weights[sv_shuffle_at(&order, i)] == 0)
            found->units[i] = -1;
    return SV_OK;
}

typedef struct calibration {
    const sv_map *map;
    const sv_matrix *data;
    const double *row_weights;
    measured whole; /* with all their cells, as in training */
    double *hits;
} calibration;

/* A row has drawn its winner in training towards itself, so a new row would be further from that unit: by
 * m / (m - 1) from a mean of m. The limit is 0 if no row can be placed. */
static int32_t find_limit(const calibration *job, const bool *hidden, double *limit) {
    SV_SCOPED_POOL(pool);
    measured found = job->whole;
    double *distances = SV_NEW(&pool, found.count, double);
    SV_TRY(pool.status);
    if (hidden)
        SV_TRY(measure(job->map, job->data, job->row_weights, hidden, &pool, &found));
    int64_t kept = 0;
    for (int64_t i = 0; i < found.count; i++) {
        const int64_t unit = found.units[i];
        if (unit >= 0 && !isnan(found.distances[i]))
            distances[kept++] =
                found.distances[i] /
                (unit == job->whole.units[i] ? 1 - 1 / (job->hits[unit] + NEIGHBOURS_ROWS) : 1);
    }
    *limit = kept > 0 ? sv_outlier_limit(distances, kept) : 0;
    return SV_OK;
}

/* A layer that no row has takes the limit of all. */
static int32_t limit_layers(sv_map *map, const calibration *job, double of_all) {
    const sv_matrix *data = job->data;
    SV_SCOPED_POOL(pool);
    sv_layers layers;
    bool *hidden = SV_NEW(&pool, data->columns, bool);
    double limits[SV_MOST_LIMITED_LAYERS] = {0};
    SV_TRY(sv_list_layers(&map->schema, &pool, &layers));
    if (layers.count - (layers.target >= 0) < 2 || layers.count > SV_MOST_LIMITED_LAYERS)
        return SV_OK;
    for (int64_t layer = 0; layer < layers.count; layer++) {
        for (int64_t column = 0; column < data->columns; column++)
            hidden[column] = layers.of_column[column] != layer;
        if (layer != layers.target)
            SV_TRY(find_limit(job, hidden, &limits[layer]));
        limits[layer] = limits[layer] > 0 ? limits[layer] : of_all;
    }
    memcpy(map->layer_limits, limits, sizeof limits);
    map->limited_layers = layers.count;
    return SV_OK;
}

int32_t sv_map_calibrate(sv_map *map, const sv_matrix *data, const double *row_weights) {
    double limit;
    SV_TRY(sv_require_ready(map));
    SV_SCOPED_POOL(pool);
    calibration job = {map, data, row_weights, .hits = SV_NEW(&pool, map->units, double)};
    SV_TRY(pool.status);
    SV_TRY(measure(map, data, row_weights, NULL, &pool, &job.whole));
    for (int64_t i = 0; i < job.whole.count; i++)
        if (job.whole.units[i] >= 0)
            job.hits[job.whole.units[i]] +=
                fmax((double)data->rows, map->scaler.rows) / (double)job.whole.count;
    SV_TRY(find_limit(&job, map->hidden_target, &limit));
    if (limit == 0)
        return SV_FAIL(SV_ERROR_DATA, "there are no rows to measure: every row is empty or has the weight 0");
    SV_TRY(limit_layers(map, &job, limit));
    map->limit = limit;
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
    if (map->limited_layers > 0)
        return sv_divide_by_limits(map, data, distances);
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
    const sv_scaler scaler = sv_placing_scaler(map);
    for (int64_t row = 0; row < data->rows; row++, shares += data->columns) {
        sv_scale_row(&scaler, data, row, x);
        memset(shares, 0, data->columns * sizeof *shares);
        for (int64_t i = 0; units[row] >= 0 && i < map->features; i++)
            if (!isnan(x[i]))
                shares[sv_feature_column(&map->scaler, i)] +=
                    sv_square(x[i] - map->weights[units[row] * map->features + i]);
        sv_make_shares(shares, data->columns, units[row] >= 0);
    }
    return SV_OK;
}
