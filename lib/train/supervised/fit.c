/* Giving a map its predictor. */
#include "train/supervised/supervised.h"

#include "train/setup.h"

#include <somviz/predict.h>

#include <math.h>

enum { ROWS_PER_FEATURE = 20, CHECKED_ROWS = 200 };

int32_t sv_check_examples(const sv_map *map, const sv_matrix *data, const double *weights) {
    SV_TRY(sv_require_target(map));
    SV_TRY(sv_matrix_check(data, map->schema.columns));
    SV_TRY(sv_check_method_takes(map, data));
    SV_TRY(sv_check_row_weights(weights, data->rows));
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(map->options, sv_work_in_blocks(data->rows), &team));
    return sv_scaler_check(&map->scaler, data, team, &(bool){false});
}

/* With too few examples the map keeps no predictor, and its units' own targets serve. */
static int32_t fit_to_examples(sv_map *map, const sv_matrix *data, const double *weights, int64_t *count) {
    SV_SCOPED_POOL(pool);
    __attribute__((cleanup(sv_predictor_release))) sv_predictor found = {0};
    sv_examples examples;
    SV_TRY(sv_draw_examples(&examples, &pool, map, data, weights));
    *count = examples.rows;
    if (examples.rows >= SV_LEAST_EXAMPLES)
        SV_TRY(sv_search_predictor(&examples, &found));
    const sv_predictor earlier = map->predictor;
    map->predictor = found;
    found = earlier;
    return SV_OK;
}

static int32_t fit_unchecked(sv_map *map, const sv_matrix *data, const double *weights) {
    return fit_to_examples(map, data, weights, &(int64_t){0});
}

/* A row that is left out of the regression has still drawn units towards it, and with many features that
 * gives its class away. So maps that never saw the rows tell how far the probabilities must be softened. */
static int32_t soften(sv_map *map, const sv_matrix *data, const double *weights) {
    const int64_t classes = sv_map_target_classes(map), target = sv_map_target(map);
    SV_SCOPED_POOL(pool);
    double *scores = SV_NEW(&pool, data->rows * classes, double), *cells = SV_NEW(&pool, data->rows, double);
    double *kept_weights = SV_NEW(&pool, data->rows, double), sharpness;
    SV_TRY(pool.status);
    const int32_t status = sv_predict_folds(map, data, weights, CHECKED_ROWS, fit_unchecked, NULL, scores);
    if (status != SV_OK)
        return status == SV_ERROR_DATA ? SV_OK : status; /* too few rows to tell */
    int64_t kept = 0;
    for (int64_t row = 0; row < data->rows; row++) {
        if (isnan(scores[row * classes]))
            continue;
        for (int64_t i = 0; i < classes; i++)
            scores[kept * classes + i] = log(fmax(scores[row * classes + i], 1e-300));
        cells[kept] = sv_matrix_at(data, row, target);
        kept_weights[kept++] = weights ? weights[row] : 1;
    }
    SV_TRY(sv_best_sharpness(scores, cells, kept_weights, kept, classes, &sharpness));
    sv_sharpen(map, &map->predictor, fmin(sharpness, 1));
    return SV_OK;
}

int32_t sv_map_fit_predictor(sv_map *map, const sv_matrix *data, const double *row_weights) {
    int64_t examples;
    SV_TRY(sv_check_examples(map, data, row_weights));
    SV_TRY(fit_to_examples(map, data, row_weights, &examples));
    map->predictor.fingerprint = sv_fingerprint(data);
    const bool is_wide = examples >= SV_LEAST_EXAMPLES && examples < ROWS_PER_FEATURE * map->features;
    return is_wide && sv_map_target_classes(map) > 1 ? soften(map, data, row_weights) : SV_OK;
}
