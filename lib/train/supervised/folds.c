/* Cross-validation: a new map for each fold, whose rows get the weight 0. */
#include "train/supervised/supervised.h"

#include "base/numbers.h"
#include "base/text.h"
#include "train/setup.h"

#include <somviz/predict.h>

#include <math.h>
#include <stdlib.h>

enum { FOLDS = 5, ENOUGH_ROWS = 2000 };

typedef struct ranked {
    double target;
    int64_t position, row;
    int fold;
} ranked;

static int compare_ranked(const void *a, const void *b) {
    const ranked *x = a, *y = b;
    return x->target != y->target ? sv_compare_doubles(&x->target, &y->target)
                                  : sv_compare_integers(&x->position, &y->position);
}

typedef struct folding {
    const sv_map *map;
    const sv_matrix *data;
    const double *weights;
    ranked *examples; /* shuffled, and then by class. They are dealt to the folds in turn */
    int64_t count;
    sv_fit_fn fit;
    double *predicted, *probabilities;
} folding;

/* Copies of a row take one place in the deal, and so share a fold. */
static int32_t deal(folding *job) {
    const int64_t target = sv_map_target(job->map);
    const bool has_classes = sv_map_target_classes(job->map) > 0;
    SV_SCOPED_POOL(pool);
    sv_example_list list;
    SV_TRY(sv_list_examples(&list, &pool, job->map, job->data, job->weights, "folds", job->data->rows));
    job->count = list.count;
    for (int64_t i = 0; i < list.count; i++)
        job->examples[i] = (ranked){has_classes ? sv_matrix_at(job->data, list.rows[i], target) : 0,
                                    list.originals[i], list.rows[i], .fold = 0};
    qsort(job->examples, job->count, sizeof *job->examples, compare_ranked);
    for (ranked *own = job->examples + 1; own < job->examples + job->count; own++)
        own->fold = (own[-1].fold + (own->position != own[-1].position)) % FOLDS;
    return SV_OK;
}

/* The options are those in use, so the size is the same. The schema already has what those of layers say, and
 * to invert a column changes no distance. */
static int32_t make_twin(const sv_map *map, sv_options **options, sv_map **twin) {
    SV_TRY(sv_options_create(options));
    for (int64_t index = 0; index < sv_option_count(); index++) {
        const char *name = sv_option_info(index, "name");
        if (sv_word_index(SV_LAYER_OPTIONS " target invert stop_after steps use_layers", ' ', name) < 0 &&
            sv_map_option(map, name) && sv_option_given(map->options, name))
            SV_TRY(sv_options_set(*options, name, sv_option_text(map->options, name)));
    }
    SV_TRY(sv_options_set_progress(*options, map->options->progress, map->options->user));
    SV_TRY(sv_options_set_schema(*options, &map->schema));
    return sv_map_create(*options, twin);
}

static int32_t predict_fold(const folding *job, int fold, sv_map *twin) {
    const sv_matrix *data = job->data;
    const int64_t classes = sv_map_target_classes(job->map);
    SV_SCOPED_POOL(pool);
    int64_t *members = SV_NEW(&pool, job->count, int64_t), rows = 0;
    SV_TRY(pool.status);
    for (int64_t i = 0; i < job->count; i++)
        if (job->examples[i].fold == fold)
            members[rows++] = job->examples[i].row;
    double *weights = SV_NEW(&pool, data->rows, double), *held = SV_NEW(&pool, rows * data->columns, double);
    double *predicted = SV_NEW(&pool, rows, double), *probabilities = SV_NEW(&pool, rows * classes, double);
    SV_TRY(pool.status);
    for (int64_t row = 0; row < data->rows; row++)
        weights[row] = job->weights ? job->weights[row] : 1;
    for (int64_t i = 0; i < rows; i++) {
        weights[members[i]] = 0;
        sv_matrix_read_row(data, members[i], held + i * data->columns);
    }
    SV_TRY(sv_run_epochs(twin, data, weights));
    SV_TRY(job->fit(twin, data, weights));
    SV_TRY(
        sv_map_predict(twin, &(sv_matrix)SV_MATRIX_F64(held, rows, data->columns), predicted, probabilities));
    for (int64_t i = 0; i < rows; i++) {
        const int64_t row = members[i];
        if (job->predicted)
            job->predicted[row] = predicted[i];
        if (job->probabilities)
            memcpy(job->probabilities + row * classes, probabilities + i * classes,
                   classes * sizeof *probabilities);
    }
    return SV_OK;
}

static int32_t run_fold(const folding *job, int fold) {
    sv_options *options = NULL;
    sv_map *twin = NULL;
    int32_t status = make_twin(job->map, &options, &twin);
    status = status == SV_OK ? predict_fold(job, fold, twin) : status;
    sv_map_destroy(twin);
    sv_options_destroy(options);
    return status;
}

/* A fold can take all the values of a column that has very few. Its rows are then not predicted. */
int32_t sv_predict_folds(const sv_map *map, const sv_matrix *data, const double *weights, int64_t enough,
                         sv_fit_fn fit, double *predicted, double *probabilities) {
    SV_SCOPED_POOL(pool);
    folding job = {map, data, weights, SV_NEW(&pool, data->rows, ranked), 0, fit, predicted, probabilities};
    SV_TRY(pool.status);
    SV_TRY(deal(&job));
    if (job.count < FOLDS)
        return SV_FAIL(SV_ERROR_DATA, "it needs %d rows that have a target", FOLDS);
    for (int64_t row = 0; predicted && row < data->rows; row++)
        predicted[row] = NAN;
    for (int64_t i = 0; probabilities && i < data->rows * sv_map_target_classes(map); i++)
        probabilities[i] = NAN;
    int32_t status = SV_OK;
    int64_t done = 0;
    for (int fold = 0; fold < FOLDS && done * job.count < enough * FOLDS; fold++) {
        status = run_fold(&job, fold);
        if (status != SV_ERROR_DATA)
            SV_TRY(status);
        done += status == SV_OK;
    }
    return done > 0 ? SV_OK : status;
}

int32_t sv_map_cross_predict(const sv_map *map, const sv_matrix *data, const double *row_weights,
                             double *predicted, double *probabilities) {
    SV_TRY(sv_check_examples(map, data, row_weights));
    return sv_predict_folds(map, data, row_weights, ENOUGH_ROWS, sv_map_fit_predictor, predicted,
                            probabilities);
}
