/* Rousseeuw's silhouette. */
#include "base/numbers.h"
#include "base/options.h"
#include "base/random.h"
#include "kernel/distance.h"
#include "metrics/standard.h"

#include <somviz/cluster.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SAMPLE = 5000, ROWS_PER_TASK = 32 };

typedef struct labelled_row {
    int64_t label, row;
} labelled_row;

/* The sampled rows, in order of label. */
typedef struct sample {
    labelled_row *members;
    double *values, *scores;
    int64_t rows, columns;
    sv_metric metric;
    sv_sparse_sample sparse; /* in place of `values`, for rows that stay sparse */
} sample;

static int by_label(const void *first, const void *second) {
    const labelled_row *a = first, *b = second;
    return a->label != b->label ? (a->label > b->label) - (a->label < b->label)
                                : (a->row > b->row) - (a->row < b->row);
}

static int32_t copy_sparse_rows(sample *drawn, sv_pool *pool, const sv_scaler *scaler,
                                const sv_matrix *data) {
    int64_t *rows = SV_NEW(pool, drawn->rows, int64_t);
    SV_TRY(pool->status);
    for (int64_t i = 0; i < drawn->rows; i++)
        rows[i] = drawn->members[i].row;
    return sv_sparse_sample_init(&drawn->sparse, pool, scaler, data, rows, drawn->rows);
}

static void copy_rows(sample *drawn, const sv_scaler *scaler, const sv_matrix *data) {
    for (int64_t i = 0; i < drawn->rows; i++) {
        double *x = drawn->values + i * drawn->columns;
        sv_standard_row(scaler, data, drawn->members[i].row, x);
        for (int64_t column = 0; drawn->metric == SV_COSINE && column < drawn->columns; column++)
            x[column] += scaler->centre[column];
    }
}

static void draw_members(sample *drawn, const sv_scaler *scaler, const sv_matrix *data, const int64_t *labels,
                         int64_t most, int64_t seed) {
    sv_random random = sv_random_stream(seed, "silhouette", 0);
    const sv_shuffle order = sv_shuffle_of(&random, data->rows);
    for (int64_t i = 0; i < data->rows && drawn->rows < most; i++) {
        const int64_t row = sv_shuffle_at(&order, i);
        if (labels[row] >= 0 && (!drawn->values || sv_standard_row(scaler, data, row, drawn->values)))
            drawn->members[drawn->rows++] = (labelled_row){labels[row], row};
    }
    qsort(drawn->members, drawn->rows, sizeof(labelled_row), by_label);
}

/* (b - a) / max(a, b), for the mean distances to the row's own cluster and to the nearest other. */
static double score_of(const sample *drawn, int64_t row, const double *distances) {
    double own = 0, nearest = INFINITY;
    for (int64_t first = 0, end = 0; first < drawn->rows; first = end) {
        const int64_t label = drawn->members[first].label;
        double total = 0;
        for (; end < drawn->rows && drawn->members[end].label == label; end++)
            total += distances[end];
        if (label != drawn->members[row].label)
            nearest = fmin(nearest, total / (double)(end - first));
        else if (end - first == 1)
            return 0;
        else
            own = total / (double)(end - first - 1);
    }
    return nearest == own ? 0 : (nearest - own) / fmax(nearest, own);
}

static int32_t score_rows(void *context, int64_t task, int worker) {
    const sample *drawn = context;
    const int64_t columns = drawn->columns;
    (void)worker;
    SV_SCOPED_POOL(pool);
    double *distances = SV_NEW(&pool, drawn->rows, double),
           *zeros = SV_NEW(&pool, drawn->sparse.columns, double);
    SV_TRY(pool.status);
    for (int64_t row = task * ROWS_PER_TASK; row < sv_min((task + 1) * ROWS_PER_TASK, drawn->rows); row++) {
        if (!drawn->values)
            sv_sparse_distances(&drawn->sparse, drawn->metric, row, zeros, distances);
        for (int64_t other = 0; drawn->values && other < drawn->rows; other++)
            distances[other] = sv_distance(drawn->metric, drawn->values + row * columns,
                                           drawn->values + other * columns, columns);
        distances[row] = 0;
        drawn->scores[row] = score_of(drawn, row, distances);
    }
    return SV_OK;
}

int32_t sv_silhouette(const sv_matrix *data, const int64_t *labels, int64_t classes,
                      const sv_options *options, double *silhouette) {
    SV_REQUIRE(silhouette);
    SV_TRY(sv_matrix_check(data, 0));
    SV_TRY(sv_check_labels(labels, data->rows, classes));
    SV_TRY(sv_options_allow(options, SV_STANDARD_OPTIONS " distance seed threads sample", "the silhouette"));
    const int64_t asked = sv_option_integer(options, "sample", SAMPLE);
    const int64_t most = asked > 0 ? sv_min(asked, data->rows) : data->rows;
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(options, (double)most * (double)most * (double)data->columns, &team));
    SV_SCOPED_SCHEMA(schema);
    sv_scaler scaler;
    bool has_gaps;
    SV_TRY(sv_standard_scaler(&scaler, &pool, &schema, data, NULL, options, team, &has_gaps));
    const bool is_sparse = sv_stays_sparse(&scaler, data, has_gaps);
    sample drawn = {.members = SV_NEW(&pool, most, labelled_row),
                    .values = is_sparse ? NULL : SV_NEW(&pool, most * scaler.features, double),
                    .scores = SV_NEW(&pool, most, double),
                    .columns = scaler.features,
                    .metric = sv_standard_metric(options)};
    SV_TRY(pool.status);
    draw_members(&drawn, &scaler, data, labels, most, sv_option_integer(options, "seed", 0));
    if (drawn.rows == 0 || drawn.members[0].label == drawn.members[drawn.rows - 1].label)
        return SV_FAIL(SV_ERROR_DATA,
                       "the silhouette needs two clusters or more among the %" PRId64 " rows used",
                       drawn.rows);
    if (is_sparse)
        SV_TRY(copy_sparse_rows(&drawn, &pool, &scaler, data));
    else
        copy_rows(&drawn, &scaler, data);

    sv_team_stage(team, "measuring silhouettes", 0, 1);
    SV_TRY(sv_team_run(team, sv_divide_up(drawn.rows, ROWS_PER_TASK), score_rows, NULL, &drawn));
    *silhouette = 0;
    for (int64_t row = 0; row < drawn.rows; row++)
        *silhouette += drawn.scores[row] / (double)drawn.rows;
    return SV_OK;
}
