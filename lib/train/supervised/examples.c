/* The rows that a predictor learns from, and what it takes from them before any fit. */
#include "train/supervised/supervised.h"

#include "base/numbers.h"
#include "linalg/linalg.h"
#include "map/placing.h"

#include <somviz/predict.h>

#include <math.h>

enum { MOST_EXAMPLES = 20000, MOST_CELLS = 1 << 24, LEAST_EXAMPLES = 500, MOST_AXES = 100, AXIS_ROWS = 400 };

static bool is_example(const sv_map *map, const sv_matrix *data, const double *weights, int64_t target,
                       int64_t row) {
    if (isnan(sv_matrix_at(data, row, target)) || (weights && weights[row] == 0))
        return false;
    int64_t column = 0;
    while (column < map->schema.columns && (column == target || isnan(sv_matrix_at(data, row, column))))
        column++;
    return column < map->schema.columns;
}

int32_t sv_list_examples(sv_example_list *list, sv_pool *pool, const sv_map *map, const sv_matrix *data,
                         const double *weights, const char *stream, int64_t most) {
    *list = (sv_example_list){0, SV_NEW(pool, most, int64_t), SV_NEW(pool, most, int64_t)};
    SV_TRY(pool->status);
    const int64_t target = sv_map_target(map);
    sv_random random = sv_random_stream(map->settings.seed, stream, 0);
    const sv_shuffle order = sv_shuffle_of(&random, data->rows);
    for (int64_t position = 0; position < data->rows && list->count < most; position++) {
        const int64_t row = sv_shuffle_at(&order, position);
        if (is_example(map, data, weights, target, row))
            list->rows[list->count++] = row;
    }
    return sv_find_originals(data, target, list->rows, list->count, list->originals);
}

/* Copies the rows' cells, and sets the count, the weights and the targets. */
static int32_t draw_rows(sv_examples *examples, const sv_matrix *data, const double *weights, int64_t most,
                         double *raw) {
    const int64_t target = sv_map_target(examples->map);
    SV_SCOPED_POOL(pool);
    sv_example_list list;
    int64_t *places = SV_NEW(&pool, most, int64_t);
    SV_TRY(sv_list_examples(&list, &pool, examples->map, data, weights, "examples", most));
    for (int64_t i = 0; i < list.count; i++) {
        const int64_t row = list.rows[i];
        places[i] = list.originals[i] == i ? examples->rows++ : places[list.originals[i]];
        sv_matrix_read_row(data, row, raw + places[i] * data->columns);
        examples->cells[places[i]] = sv_matrix_at(data, row, target);
        examples->weights[places[i]] += weights ? weights[row] : 1;
    }
    return SV_OK;
}

int32_t sv_draw_examples(sv_examples *examples, sv_pool *pool, const sv_map *map, const sv_matrix *data,
                         const double *weights) {
    const int64_t features = map->features;
    const int64_t most = sv_min(data->rows, sv_clamp(MOST_CELLS / features, LEAST_EXAMPLES, MOST_EXAMPLES));
    *examples = (sv_examples){map,
                              .x = SV_NEW(pool, most * features, double),
                              .is_gap = SV_NEW(pool, most * features, bool),
                              .cells = SV_NEW(pool, most, double),
                              .weights = SV_NEW(pool, most, double),
                              .winners = SV_NEW(pool, most, int64_t)};
    SV_SCOPED_POOL(scratch);
    double *raw = SV_NEW(&scratch, most * data->columns, double);
    const sv_predictor plain = {.relevance = SV_NEW(&scratch, features, double),
                                .takes_mean = SV_NEW(&scratch, features, bool)};
    SV_TRY(pool->status);
    SV_TRY(scratch.status);
    SV_TRY(draw_rows(examples, data, weights, most, raw));
    if (examples->rows == 0)
        return SV_OK;

    const sv_matrix drawn = SV_MATRIX_F64(raw, examples->rows, data->columns);
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open_hiding(&placing, map, &drawn, map->hidden_target));
    SV_TRY(sv_search_winners(&placing.search, drawn.rows, examples->winners, NULL));
    for (int64_t feature = 0; feature < features; feature++)
        plain.relevance[feature] = !map->hidden_target[sv_feature_column(&map->scaler, feature)];
    for (int64_t row = 0; row < examples->rows; row++) {
        double *x = examples->x + row * features;
        sv_scale_row(&placing.scaler, &drawn, row, x);
        for (int64_t feature = 0; feature < features; feature++)
            examples->is_gap[row * features + feature] = isnan(x[feature]) && plain.relevance[feature] > 0;
        sv_predictor_row(map, &plain, x, examples->winners[row], x);
    }
    return SV_OK;
}

int32_t sv_choose_centres(const sv_examples *examples, sv_predictor *predictor) {
    const int64_t units = examples->map->units;
    SV_SCOPED_POOL(pool);
    bool *is_taken = SV_NEW(&pool, units, bool);
    predictor->units = SV_NEW(&predictor->pool, sv_min(units, SV_MOST_CENTRES), int64_t);
    SV_TRY(pool.status);
    SV_TRY(predictor->pool.status);
    const bool takes_all = units <= SV_MOST_CENTRES;
    for (int64_t i = 0; i < (takes_all ? units : examples->rows) && predictor->centres < SV_MOST_CENTRES;
         i++) {
        const int64_t unit = takes_all ? i : examples->winners[i];
        if (!is_taken[unit])
            predictor->units[predictor->centres++] = unit;
        is_taken[unit] = true;
    }
    return SV_OK;
}

/* From the rows' products with each other, which are fewer than the features'. */
static int32_t find_principal_axes(const sv_examples *examples, double *axes, int64_t count) {
    const int64_t features = examples->map->features, rows = sv_min(examples->rows, AXIS_ROWS);
    SV_SCOPED_POOL(pool);
    double *gram = SV_NEW(&pool, rows * rows, double), *vectors = SV_NEW(&pool, rows * rows, double);
    double *values = SV_NEW(&pool, rows, double);
    SV_TRY(pool.status);
    sv_dgemm(SV_PLAIN, SV_TRANSPOSED, rows, rows, features, 1, examples->x, features, examples->x, features,
             0, gram, rows);
    SV_TRY(sv_all_eigenpairs(gram, rows, values, vectors));
    for (int64_t i = 0; i < count * rows; i++)
        vectors[i] = values[i / rows] > 1e-12 * values[0] ? vectors[i] / sqrt(values[i / rows]) : 0;
    sv_dgemm(SV_PLAIN, SV_PLAIN, count, features, rows, 1, vectors, rows, examples->x, features, 0, axes,
             features);
    return SV_OK;
}

int32_t sv_linear_axes(const sv_examples *examples, sv_pool *pool, double **axes, int64_t *count) {
    const sv_map *map = examples->map;
    const int64_t *target = map->scaler.first + sv_map_target(map), width = target[1] - target[0];
    const bool is_wide = map->features - width > MOST_AXES;
    *count = is_wide ? sv_min(examples->rows, MOST_AXES) : map->features - width;
    *axes = SV_NEW(pool, *count * map->features, double);
    SV_TRY(pool->status);
    for (int64_t axis = 0; !is_wide && axis < *count; axis++)
        (*axes)[axis * map->features + (axis < *target ? axis : axis + width)] = 1;
    return is_wide ? find_principal_axes(examples, *axes, *count) : SV_OK;
}
