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

typedef struct member {
    int64_t label, row;
} member;

/* The sampled rows, in order of label. */
typedef struct sample {
    member *members;
    double *values, *scores;
    int64_t rows, columns;
} sample;

static int by_label(const void *first, const void *second) {
    const member *a = first, *b = second;
    return a->label != b->label ? (a->label > b->label) - (a->label < b->label)
                                : (a->row > b->row) - (a->row < b->row);
}

static void draw_sample(sample *drawn, const sv_scaler *scaler, const sv_matrix *data, const int64_t *labels,
                        int64_t most, int64_t seed) {
    sv_random random = sv_random_stream(seed, "silhouette", 0);
    const sv_shuffle order = sv_shuffle_of(&random, data->rows);
    for (int64_t i = 0; i < data->rows && drawn->rows < most; i++) {
        const int64_t row = sv_shuffle_at(&order, i);
        if (labels[row] >= 0 && sv_standard_row(scaler, data, row, drawn->values))
            drawn->members[drawn->rows++] = (member){labels[row], row};
    }
    qsort(drawn->members, drawn->rows, sizeof(member), by_label);
    for (int64_t i = 0; i < drawn->rows; i++)
        sv_standard_row(scaler, data, drawn->members[i].row, drawn->values + i * drawn->columns);
}

/* (b - a) / max(a, b), for the mean distances to the row's own cluster and to the nearest other. */
static double score_of(const sample *drawn, int64_t row) {
    const double *x = drawn->values + row * drawn->columns;
    double own = 0, nearest = INFINITY;
    for (int64_t first = 0, end = 0; first < drawn->rows; first = end) {
        const int64_t label = drawn->members[first].label;
        double total = 0;
        for (; end < drawn->rows && drawn->members[end].label == label; end++)
            total += sv_distance(SV_EUCLIDEAN, x, drawn->values + end * drawn->columns, drawn->columns);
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
    (void)worker;
    for (int64_t row = task * ROWS_PER_TASK; row < sv_min((task + 1) * ROWS_PER_TASK, drawn->rows); row++)
        drawn->scores[row] = score_of(drawn, row);
    return SV_OK;
}

int32_t sv_silhouette(const sv_matrix *data, const int64_t *labels, int64_t classes,
                      const sv_options *options, double *silhouette) {
    SV_REQUIRE(silhouette);
    SV_TRY(sv_matrix_check(data, 0));
    SV_TRY(sv_check_labels(labels, data->rows, classes));
    SV_TRY(sv_options_allow(options, SV_STANDARD_OPTIONS " seed threads sample", "the silhouette"));
    const int64_t asked = sv_option_integer(options, "sample", SAMPLE);
    const int64_t most = asked > 0 ? sv_min(asked, data->rows) : data->rows;
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(options, (double)most * (double)most * (double)data->columns, &team));
    SV_SCOPED_SCHEMA(schema);
    sv_scaler scaler;
    bool has_gaps;
    SV_TRY(sv_standard_scaler(&scaler, &pool, &schema, data, NULL, options, team, &has_gaps));
    sample drawn = {SV_NEW(&pool, most, member), SV_NEW(&pool, most * scaler.features, double),
                    SV_NEW(&pool, most, double), 0, scaler.features};
    SV_TRY(pool.status);
    draw_sample(&drawn, &scaler, data, labels, most, sv_option_integer(options, "seed", 0));
    if (drawn.rows == 0 || drawn.members[0].label == drawn.members[drawn.rows - 1].label)
        return SV_FAIL(SV_ERROR_DATA,
                       "the silhouette needs two clusters or more among the %" PRId64 " rows used",
                       drawn.rows);

    sv_team_stage(team, "measuring silhouettes", 0, 1);
    SV_TRY(sv_team_run(team, sv_divide_up(drawn.rows, ROWS_PER_TASK), score_rows, NULL, &drawn));
    *silhouette = 0;
    for (int64_t row = 0; row < drawn.rows; row++)
        *silhouette += drawn.scores[row] / (double)drawn.rows;
    return SV_OK;
}
