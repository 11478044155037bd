/* A map's weights and rows, as features and as the input's columns. */
#include "map/map.h"

#include <math.h>

int64_t sv_map_features(const sv_map *map) {
    return sv_map_is_ready(map) ? map->features : 0;
}

const char *sv_map_feature_name(const sv_map *map, int64_t feature) {
    return feature >= 0 && feature < sv_map_features(map) ? map->feature_names[feature] : NULL;
}

int64_t sv_map_feature_column(const sv_map *map, int64_t feature) {
    return sv_map_feature_name(map, feature) ? sv_feature_column(&map->scaler, feature) : -1;
}

int64_t sv_map_feature_level(const sv_map *map, int64_t feature) {
    const int64_t column = sv_map_feature_column(map, feature);
    return column >= 0 && sv_is_category(&map->scaler, column) ? feature - map->scaler.first[column] : -1;
}

int32_t sv_map_encoded_weights(const sv_map *map, double *weights) {
    SV_TRY(sv_require_ready(map));
    SV_REQUIRE(weights);
    memcpy(weights, map->weights, map->units * map->features * sizeof *weights);
    return SV_OK;
}

int32_t sv_map_feature_weights(const sv_map *map, double *weights) {
    SV_TRY(sv_map_encoded_weights(map, weights));
    for (int64_t feature = 0; feature < map->features; feature++) {
        const int64_t column = sv_feature_column(&map->scaler, feature);
        for (double *w = weights + feature; w < weights + map->units * map->features; w += map->features) {
            *w = sv_unscale(&map->scaler, column, *w);
            *w = sv_is_category(&map->scaler, column) ? fmin(fmax(*w, 0), 1) : *w;
        }
    }
    return SV_OK;
}

int32_t sv_map_weights(const sv_map *map, double *weights) {
    SV_TRY(sv_require_ready(map));
    SV_REQUIRE(weights);
    for (int64_t unit = 0; unit < map->units; unit++)
        for (int64_t column = 0; column < map->schema.columns; column++)
            *weights++ = sv_decode(&map->scaler, column, map->weights + unit * map->features);
    return SV_OK;
}

int32_t sv_map_encode(const sv_map *map, const sv_matrix *data, double *encoded) {
    SV_TRY(sv_require_ready(map));
    SV_TRY(sv_matrix_check(data, map->schema.columns));
    SV_REQUIRE(encoded);
    SV_SCOPED_TEAM(team);
    bool has_gaps;
    SV_TRY(sv_team_start(map->options, 0, &team));
    SV_TRY(sv_scaler_check(&map->scaler, data, team, &has_gaps));
    for (int64_t row = 0; row < data->rows; row++)
        sv_scale_row(&map->scaler, data, row, encoded + row * map->features);
    return SV_OK;
}

/* For a call whose output has one value to a column. */
static int32_t require_one_feature_each(const sv_map *map, const char *other_call) {
    SV_TRY(sv_require_ready(map));
    return map->features == map->schema.columns
               ? SV_OK
               : SV_FAIL(SV_ERROR_STATE,
                         "the map has categories, which scale to a value for each level: call %s",
                         other_call);
}

int32_t sv_map_scale(const sv_map *map, const sv_matrix *data, double *scaled) {
    SV_TRY(require_one_feature_each(map, "sv_map_encode"));
    return sv_map_encode(map, data, scaled);
}

int32_t sv_map_scaled_weights(const sv_map *map, double *weights) {
    SV_TRY(require_one_feature_each(map, "sv_map_encoded_weights"));
    return sv_map_encoded_weights(map, weights);
}
