/* Filling missing cells from the map. */
#include "kernel/distance.h"
#include "map/placing.h"

#include <somviz/predict.h>

#include <math.h>

typedef struct filling {
    sv_placing *placing;
    float *estimates; /* polar: H times each neuron's estimate of its rows, centred and padded */
    double *filled;
} filling;

/* A polar map's winner is a poor guess: the neuron that best fits a row without some attribute is often the
 * one that stands for it. So a row takes the mean under Eq. 7's p. At rest, the anchor holds a neuron back
 * from its rows by anchor (w - home), and that is given back. */
static int32_t estimate_from_neurons(filling *job) {
    sv_placing *placing = job->placing;
    const sv_map *map = placing->map;
    const int64_t columns = map->features, width = placing->search.neurons.width;
    const double anchor = sv_option_applies(map->method, map->options, "anchor") ? map->settings.anchor : 0;
    double *estimates = SV_NEW(&placing->pool, map->units * columns, double);
    job->estimates = SV_NEW(&placing->pool, map->units * width, float);
    SV_TRY(placing->pool.status);
    for (int64_t i = 0; i < map->units * columns; i++) {
        const double w = map->weights[i], home = map->homes[i];
        estimates[i] = w + anchor * (w - home) - map->scaler.centre[i % columns];
    }
    sv_apply_h(&placing->blur.near, estimates, columns);
    for (int64_t i = 0; i < map->units * columns; i++)
        job->estimates[i / columns * width + i % columns] = (float)estimates[i];
    return SV_OK;
}

/* Writes the features that the map expects of a row. */
static void expect_row(const filling *job, const sv_matches *matches, int64_t row, double *expected) {
    const sv_map *map = job->placing->map;
    const int64_t winner = matches->winners.best[row], width = job->placing->search.neurons.width;
    const bool is_soft = winner >= 0 && job->estimates;
    memcpy(expected, winner >= 0 && !is_soft ? map->weights + winner * map->features : map->scaler.centre,
           map->features * sizeof *expected);
    for (int64_t feature = 0; is_soft && feature < map->features; feature++)
        expected[feature] += matches->soft.expected[row * width + feature] / matches->soft.totals[row];
}

static double impute(const sv_scaler *scaler, int64_t column, const double *expected) {
    const sv_kind kind = scaler->schema->fields[column].kind;
    const double value =
        fmin(fmax(sv_decode(scaler, column, expected), scaler->low[column]), scaler->high[column]);
    return kind == SV_FLAG || kind == SV_ORDINAL ? round(value) : value;
}

static void fill_rows(void *context, sv_matches *matches, double *partial) {
    const filling *job = context;
    const sv_map *map = job->placing->map;
    const sv_matrix *data = job->placing->source.data;
    const sv_blurred *neurons = &job->placing->search.neurons;
    (void)partial;
    if (job->estimates && matches->cursor.tile.has_gaps) {
        sv_assign_softly(neurons, &matches->cursor.tile, &matches->soft);
        sv_soft_expect(neurons, &matches->soft, matches->rows, job->estimates, neurons->width);
    }
    for (int64_t row = 0; row < matches->rows; row++) {
        double *cells = job->filled + (matches->first + row) * data->columns;
        sv_matrix_read_row(data, matches->first + row, cells);
        for (int64_t column = 0; map->hidden && column < data->columns; column++)
            if (map->hidden[column] && !map->schema.fields[column].is_target)
                cells[column] = NAN;
        if (sv_observed_cells(cells, data->columns) == data->columns)
            continue;
        double *expected = matches->cursor.scaled + row * map->features;
        expect_row(job, matches, row, expected);
        for (int64_t column = 0; column < data->columns; column++)
            cells[column] = isnan(cells[column]) ? impute(&map->scaler, column, expected) : cells[column];
    }
}

static int32_t fill_targets(const sv_map *map, const sv_matrix *data, double *filled) {
    const int64_t target = sv_map_target(map);
    SV_SCOPED_POOL(pool);
    double *predicted = SV_NEW(&pool, data->rows, double);
    SV_TRY(pool.status);
    SV_TRY(sv_map_predict(map, data, predicted, NULL));
    for (int64_t row = 0; row < data->rows; row++)
        if (isnan(sv_matrix_at(data, row, target)))
            filled[row * data->columns + target] = predicted[row];
    return SV_OK;
}

int32_t sv_map_fill(const sv_map *map, const sv_matrix *data, double *filled) {
    SV_REQUIRE(filled);
    SV_SCOPED_PLACING(placing);
    filling job = {.placing = &placing, .filled = filled};
    if (sv_map_is_polar(map)) {
        SV_TRY(sv_placing_open_softly(&placing, map, data));
        SV_TRY(estimate_from_neurons(&job));
    } else {
        SV_TRY(sv_placing_open(&placing, map, data));
    }
    SV_TRY(sv_placing_run(&placing, fill_rows, &job, 0, NULL));
    return sv_map_target(map) >= 0 ? fill_targets(map, data, filled) : SV_OK;
}
