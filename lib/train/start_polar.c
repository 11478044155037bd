#include "train/start.h"

static int32_t order_by_similarity(sv_map *map, const sv_survey *survey) {
    const int64_t count = map->lattice.width;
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

int32_t sv_start_polar(sv_map *map, const sv_survey *survey) {
    SV_TRY(sv_map_shape(map));
    map->top = survey->top;
    for (int64_t i = 0; i < map->units * map->features; i++)
        map->weights[i] = sv_polar_home(map, i / map->features, i % map->features);
    return SV_OK;
}
