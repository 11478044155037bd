#include "map/predictor.h"

#include "base/numbers.h"
#include "base/random.h"
#include "linalg/linalg.h"
#include "map/map.h"

#include <somviz/predict.h>

#include <math.h>

#define MOST_EXTRAPOLATION 1.0 /* past the training rows' scores, as a share of their range */

int64_t sv_map_target(const sv_map *map) {
    return map ? sv_schema_target(&map->schema) : -1;
}

int64_t sv_map_target_classes(const sv_map *map) {
    const int64_t target = sv_map_target(map);
    return target < 0                                   ? 0
           : map->schema.fields[target].kind == SV_FLAG ? 2
                                                        : map->schema.fields[target].levels;
}

void sv_predictor_release(sv_predictor *predictor) {
    sv_pool_release(&predictor->pool);
    *predictor = (sv_predictor){0};
}

uint64_t sv_row_key(const sv_matrix *data, int64_t row, int64_t skipped) {
    uint64_t key = 0;
    for (int64_t column = 0; column < data->columns; column++) {
        const float cell = column == skipped ? NAN : (float)sv_matrix_at(data, row, column);
        uint32_t bits = 1;
        if (!isnan(cell))
            memcpy(&bits, &cell, sizeof bits);
        key = sv_mix(key + bits);
    }
    return key;
}

int64_t sv_fingerprint(const sv_matrix *data) {
    uint64_t sum = 0;
    for (int64_t row = 0; row < data->rows; row++)
        sum += sv_row_key(data, row, -1);
    return (int64_t)(sum >> 1);
}

int64_t sv_predictor_outputs(const sv_map *map) {
    return sv_max(sv_map_target_classes(map), 1);
}

void sv_predictor_row(const sv_map *map, const sv_predictor *predictor, const double *scaled, int64_t winner,
                      double *x) {
    const double *w = map->weights + winner * map->features;
    const double *mean = map->scaler.centre;
    for (int64_t i = 0; i < map->features; i++) {
        const double cell = !isnan(scaled[i]) ? scaled[i] : predictor->takes_mean[i] ? mean[i] : w[i];
        x[i] = predictor->relevance[i] * (cell - mean[i]);
    }
}

void sv_predictor_centres(const sv_map *map, const sv_predictor *predictor, double *u) {
    for (int64_t i = 0; i < predictor->centres; i++)
        sv_predictor_row(map, predictor, map->weights + predictor->units[i] * map->features,
                         predictor->units[i], u + i * map->features);
}

void sv_closeness(const sv_predictor *predictor, int64_t features, const double *x, int64_t rows,
                  const double *u, double *closeness) {
    const int64_t centres = predictor->centres;
    double lengths[SV_MOST_CENTRES];
    for (int64_t i = 0; i < centres; i++)
        lengths[i] = sv_dot(u + i * features, u + i * features, features);
    sv_dgemm(SV_PLAIN, SV_TRANSPOSED, rows, centres, features, -2, x, features, u, features, 0, closeness,
             centres);
    for (int64_t row = 0; row < rows; row++, closeness += centres) {
        const double length = sv_dot(x + row * features, x + row * features, features),
                     width = predictor->width;
        for (int64_t i = 0; i < centres; i++)
            closeness[i] = width / (width + fabs(closeness[i] + length + lengths[i]));
    }
}

typedef struct link_range {
    const sv_curve *curve;
    double low, span;
} link_range;

static link_range range_of(const sv_map *map, int64_t link) {
    static const sv_curve straight = {.kind = SV_STRAIGHT}, logarithm = {SV_LOG, .floor = 1e-300};
    const int64_t target = sv_map_target(map);
    const sv_curve *curve = link == SV_AS_VALUE       ? &straight
                            : link == SV_AS_LOGARITHM ? &logarithm
                                                      : &map->scaler.curves[target];
    const double low = sv_curve_height(curve, map->scaler.low[target]);
    return (link_range){curve, low, sv_curve_height(curve, map->scaler.high[target]) - low};
}

double sv_score_of_value(const sv_map *map, int64_t link, double value) {
    const link_range range = range_of(map, link);
    return range.span > 0 ? (sv_curve_height(range.curve, value) - range.low) / range.span : 0;
}

/* An amount that was never below zero is not predicted to be. */
double sv_value_of_score(const sv_map *map, int64_t link, double score) {
    const link_range range = range_of(map, link);
    const int64_t target = sv_map_target(map);
    const double low = map->scaler.low[target], high = map->scaler.high[target];
    const double margin = MOST_EXTRAPOLATION * (high - low);
    const double value = sv_curve_value(range.curve, range.low + score * range.span);
    return fmin(fmax(value, low >= 0 ? fmax(low - margin, 0) : low - margin), high + margin);
}

void sv_softmax(double *scores, int64_t count) {
    double most = -INFINITY, total = 0;
    for (int64_t i = 0; i < count; i++)
        most = fmax(most, scores[i]);
    for (int64_t i = 0; i < count; i++)
        total += scores[i] = exp(scores[i] - most);
    for (int64_t i = 0; i < count; i++)
        scores[i] /= total;
}
