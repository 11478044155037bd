#include "base/numbers.h"
#include "base/random.h"
#include "train/fitted/fitted.h"

#include <math.h>
#include <stdlib.h>

typedef struct keyed_row {
    uint64_t key;
    int64_t index;
} keyed_row;

static int by_key(const void *a, const void *b) {
    const keyed_row *x = a, *y = b;
    return x->key != y->key ? (x->key > y->key) - (x->key < y->key)
                            : (x->index > y->index) - (x->index < y->index);
}

static uint64_t hash_cell(double value) {
    const float narrow = (float)value;
    uint32_t bits = 1;
    if (!isnan(narrow))
        memcpy(&bits, &narrow, sizeof bits);
    return sv_mix(bits + UINT64_C(1));
}

/* A feature's key comes from its cells and the rows that they stand in, and a row's from its cells and their
 * features' keys. Sums make neither depend on an order. */
static void make_keys(const double *scaled, int64_t width, keyed_row *rows, int64_t row_count,
                      keyed_row *features, int64_t count) {
    for (int64_t row = 0; row < row_count; row++) {
        uint64_t cells = 0;
        for (int64_t i = 0; i < count; i++)
            cells += hash_cell(scaled[row * width + features[i].index]);
        for (int64_t i = 0; i < count; i++)
            features[i].key += sv_mix(cells ^ 3 * hash_cell(scaled[row * width + features[i].index]));
    }
    for (int64_t row = 0; row < row_count; row++) {
        rows[row].index = row;
        for (int64_t i = 0; i < count; i++)
            rows[row].key += sv_mix(features[i].key ^ hash_cell(scaled[row * width + features[i].index]));
    }
    qsort(features, count, sizeof *features, by_key);
    qsort(rows, row_count, sizeof *rows, by_key);
}

static void measure_features(sv_sketch *sketch, double *counts) {
    const int64_t features = sketch->features;
    for (const double *x = sketch->values; x < sketch->values + sketch->rows * features; x += features) {
        for (int64_t i = 0; i < features; i++) {
            if (isnan(x[i]))
                continue;
            const double offset = x[i] - sketch->means[i];
            sketch->means[i] += offset / ++counts[i];
            sketch->deviations[i] += offset * (x[i] - sketch->means[i]);
        }
    }
    for (int64_t i = 0; i < features; i++)
        sketch->deviations[i] = sqrt(sketch->deviations[i] / fmax(counts[i], 1));
}

int32_t sv_sketch_make(sv_sketch *sketch, sv_pool *pool, const sv_map *map, int64_t **drawn) {
    const sv_scaler *scaler = &map->scaler;
    const int64_t rows = scaler->draw.rows.rows, width = map->features;
    SV_SCOPED_POOL(scratch);
    double *scaled = SV_NEW(&scratch, rows * width, double), *counts = SV_NEW(&scratch, width, double);
    keyed_row *row_keys = SV_NEW(&scratch, rows, keyed_row),
              *feature_keys = SV_NEW(&scratch, width, keyed_row);
    *drawn = SV_NEW(pool, rows, int64_t);
    SV_TRY(scratch.status);
    SV_TRY(pool->status);
    int64_t count = 0;
    for (int64_t feature = 0; feature < width; feature++)
        if (sv_feature_varies(scaler, feature))
            feature_keys[count++].index = feature;
    for (int64_t row = 0; row < rows; row++)
        (*drawn)[row] = row;
    sv_scale_rows(scaler, &scaler->draw.rows, *drawn, rows, scaled);
    const double step = ldexp(1, ilogb(1.1 * map->top) - 14);
    for (int64_t cell = 0; cell < rows * width; cell++)
        scaled[cell] = sv_coarsen(scaled[cell], step);
    make_keys(scaled, width, row_keys, rows, feature_keys, count);

    *sketch = (sv_sketch){rows,
                          count,
                          SV_NEW(pool, count, int64_t),
                          SV_NEW(pool, count, bool),
                          step,
                          SV_NEW(pool, rows * count, double),
                          SV_NEW(pool, rows, double),
                          SV_NEW(pool, count, double),
                          SV_NEW(pool, count, double),
                          SV_NEW(pool, rows, double),
                          SV_NEW(pool, rows, double),
                          .dimension = 2};
    SV_TRY(pool->status);
    for (int64_t i = 0; i < count; i++) {
        sketch->feature_of[i] = feature_keys[i].index;
        sketch->is_size[i] = !sv_is_category(scaler, sv_feature_column(scaler, feature_keys[i].index));
    }
    for (int64_t row = 0; row < rows; row++) {
        const int64_t from = (*drawn)[row] = row_keys[row].index;
        sketch->weights[row] = scaler->draw.weights[from];
        for (int64_t i = 0; i < count; i++)
            sketch->values[row * count + i] = scaled[from * width + sketch->feature_of[i]];
    }
    measure_features(sketch, counts);
    return SV_OK;
}
