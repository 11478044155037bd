#include "train/start.h"

#include "base/numbers.h"

#include <stdlib.h>

typedef struct keyed_feature {
    double key;
    int64_t feature;
} keyed_feature;

/* The tour starts at the first feature and breaks ties by their order, so that must come from the data. */
static int32_t sort_by_covariance(sv_map *map, const double *covariance) {
    const int64_t count = map->lattice.width, features = map->features;
    SV_SCOPED_POOL(pool);
    keyed_feature *keys = SV_NEW(&pool, count, keyed_feature);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < count; i++) {
        keys[i].feature = map->sectors[i];
        for (int64_t other = 0; other < features; other++)
            keys[i].key -= covariance[map->sectors[i] * features + other];
    }
    qsort(keys, count, sizeof *keys, sv_compare_doubles);
    for (int64_t i = 0; i < count; i++)
        map->sectors[i] = keys[i].feature;
    return SV_OK;
}

static int32_t order_by_similarity(sv_map *map, const sv_survey *survey) {
    const int64_t count = map->lattice.width;
    SV_TRY(sort_by_covariance(map, survey->covariance));
    SV_SCOPED_POOL(pool);
    double *covariance = SV_NEW(&pool, count * count, double);
    int64_t *order = SV_NEW(&pool, count, int64_t);
    const int64_t *features = sv_pool_copy(&pool, map->sectors, count, sizeof *features);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < count * count; i++)
        covariance[i] = survey->covariance[features[i / count] * map->features + features[i % count]];
    SV_TRY(sv_order_sectors(covariance, count, order));
    for (int64_t sector = 0; sector < count; sector++)
        map->sectors[sector] = features[order[sector]];
    return SV_OK;
}

int32_t sv_choose_sectors(sv_map *map, const sv_survey *survey) {
    map->sectors = SV_NEW(&map->fit, map->features, int64_t);
    SV_TRY(map->fit.status);
    bool any_varies = false;
    for (int64_t feature = 0; feature < map->features; feature++)
        any_varies |= sv_feature_varies(&map->scaler, feature);
    map->lattice.width = 0;
    for (int64_t feature = 0; feature < map->features; feature++)
        if (survey->is_partial || !any_varies || sv_feature_varies(&map->scaler, feature))
            map->sectors[map->lattice.width++] = feature;
    return sv_option_is(map->options, "order", "similar") ? order_by_similarity(map, survey) : SV_OK;
}

int32_t sv_start_evenly(sv_map *map, const sv_survey *survey) {
    map->top = survey->top;
    SV_TRY(sv_map_shape(map));
    memcpy(map->weights, map->homes, map->units * map->features * sizeof *map->weights);
    return SV_OK;
}
