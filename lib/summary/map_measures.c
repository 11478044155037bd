/* How good a map is. */
#include "summary/verdicts.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "base/options.h"
#include "base/random.h"
#include "data/gaps.h"
#include "kernel/distance.h"
#include "map/map.h"
#include "metrics/scd.h"

#include <somviz/grid.h>
#include <somviz/metrics.h>

#include <math.h>

enum { NEIGHBOURS = 5, MOST_PAIRS = 1000, MOST_PAIRED_CELLS = 1 << 21 };

#define FITTED_ALLOWANCE 0.1 /* of topographic error */

/* The mean distance between rows that are drawn at random. */
static int32_t typical_distance(const sv_review *review, double *mean) {
    const sv_matrix *data = &review->rows.data;
    const int64_t features = sv_map_features(review->map);
    const int64_t rows = sv_min(data->rows, sv_clamp(MOST_PAIRED_CELLS / features, 2, MOST_PAIRS));
    SV_SCOPED_POOL(pool);
    double *raw = SV_NEW(&pool, rows * data->columns, double),
           *scaled = SV_NEW(&pool, rows * features, double);
    SV_TRY(pool.status);
    sv_random random = sv_random_stream(0, "pairs", 0);
    const sv_shuffle order = sv_shuffle_of(&random, data->rows);
    for (int64_t row = 0; row < rows; row++)
        sv_matrix_read_row(data, sv_shuffle_at(&order, row), raw + row * data->columns);
    const sv_scaler scaler = sv_placing_scaler(review->map);
    for (int64_t row = 0; row < rows; row++)
        sv_scale_row(&scaler, &(sv_matrix)SV_MATRIX_F64(raw, rows, data->columns), row,
                     scaled + row * features);
    double total = 0, pairs = 0;
    for (int64_t row = 0; row < rows; row++) {
        const double distance = sv_row_distance(&review->map->scaler, SV_EUCLIDEAN, scaled + row * features,
                                                scaled + (row + 1) % rows * features);
        total += isfinite(distance) ? distance : 0;
        pairs += isfinite(distance);
    }
    *mean = total / pairs;
    return SV_OK;
}

/* A fitted map's neurons start on the rows, so a close fit is no merit where most rows have their own. They
 * also stand so densely that a row's second nearest is more often a few steps away. */
static int32_t measure_errors(const sv_review *review) {
    double quantization, topographic, between_rows;
    const int32_t status = sv_map_errors(review->map, &review->rows.data, &quantization, &topographic);
    if (status != SV_OK) {
        SV_TRY(sv_judge_outcome(review, "quantization_error", status, &quantization));
        return sv_judge_outcome(review, "topographic_error", status, &topographic);
    }
    const bool is_fitted = sv_option_is(review->map->options, "layout", "fitted");
    SV_TRY(typical_distance(review, &between_rows));
    if (is_fitted && !review->rows_are_new && 2 * sv_map_units(review->map) > review->rows.data.rows)
        sv_remark(review, "quantization_error", quantization,
                  "With so many neurons for the rows, a close fit says little.");
    else
        sv_judge(review, "quantization_error", quantization, quantization / between_rows);
    sv_add_real(review->tree, "row_distance", between_rows);
    sv_judge(review, "topographic_error", topographic, topographic - (is_fitted ? FITTED_ALLOWANCE : 0));
    return SV_OK;
}

static int32_t measure_neighbourhoods(const sv_review *review) {
    const int64_t neighbours = sv_min(NEIGHBOURS, (review->sample - 1) / 2);
    sv_add_real(review->tree, "quality_neighbours", (double)neighbours);
    SV_TRY(review->pool->status); /* before a refusal replaces its message */
    double trustworthiness = NAN, continuity = NAN, torn = NAN;
    const int32_t status = neighbours < 1
                               ? SV_FAIL(SV_ERROR_DATA, "it needs a sample of three rows or more")
                               : sv_neighbour_measures(review->map, &review->rows.data, neighbours,
                                                       review->sample, &trustworthiness, &continuity, &torn);
    SV_TRY(sv_judge_outcome(review, "trustworthiness", status, &trustworthiness));
    SV_TRY(sv_judge_outcome(review, "continuity", status, &continuity));
    return sv_judge_outcome(review, "torn", status, &torn);
}

static int32_t measure_scd(const sv_review *review, const sv_partition *groups) {
    if (groups->count < 2) {
        sv_excuse(review, "scd", "SCD needs at least two classes or clusters");
        return SV_OK;
    }
    const int64_t count = sv_min(groups->count, SV_SCD_MOST_CLASSES), pairs = count * (count - 1) / 2;
    SV_SCOPED_POOL(pool);
    double *intra = SV_NEW(&pool, count, double), *inter = SV_NEW(&pool, pairs, double), scd;
    SV_TRY(pool.status);
    const int32_t status = sv_scd_of_named(review->map, &review->rows.data, review->rows.places.radii,
                                           groups->of_row, groups->names, groups->count, &scd, intra, inter);
    SV_TRY(sv_judge_outcome(review, "scd", status, &scd));
    if (status != SV_OK)
        return SV_OK;
    sv_value *names = sv_add_list(review->tree, "scd_classes");
    for (int64_t group = 0; group < count; group++)
        sv_add_text(names, NULL, sv_group_name(review->pool, groups, group));
    sv_add_array(review->tree, "scd_intra", intra, count);
    sv_add_array(review->tree, "scd_inter", inter, pairs);
    return SV_OK;
}

/* By name, since the map and the rows number their classes apart. */
static int32_t measure_accuracy(const sv_review *review) {
    const sv_partition *known = &review->rows.labels;
    SV_SCOPED_POOL(pool);
    int64_t *predicted = SV_NEW(&pool, review->rows.data.rows, int64_t), judged = 0, right = 0;
    SV_TRY(pool.status);
    SV_TRY(sv_map_classify(review->map, &review->rows.data, predicted));
    for (int64_t row = 0; row < review->rows.data.rows; row++) {
        const int64_t label = known->of_row[row];
        const char *name = sv_map_class_name(review->map, predicted[row]);
        judged += label >= 0;
        right += label >= 0 && name &&
                 (known->names ? !strcmp(known->names[label], name) : label == predicted[row]);
    }
    if (judged > 0)
        sv_judge(review, "accuracy", (double)right / (double)judged, NAN);
    else
        sv_excuse(review, "accuracy", "no row has a label");
    return SV_OK;
}

int32_t sv_measure_map(const sv_review *review) {
    SV_TRY(measure_errors(review));
    SV_TRY(measure_neighbourhoods(review));
    if (sv_map_classes(review->map) > 0 && review->rows.labels.count > 0)
        SV_TRY(measure_accuracy(review));
    const sv_partition *groups = sv_known_groups(review);
    return sv_map_is_polar(review->map) && groups->of_row ? measure_scd(review, groups) : SV_OK;
}
