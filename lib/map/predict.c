/* Predicting the target of rows. */
#include "base/numbers.h"
#include "linalg/linalg.h"
#include "map/placing.h"

#include <somviz/predict.h>

#include <math.h>

#define DOUBT 0.02 /* of a unit's own shares, so that no class is impossible */

typedef struct predicting {
    const sv_map *map;
    int64_t target, classes, outputs;
    double *centres;
    double *room; /* for each worker: a tile's closeness, and then its scores */
    int64_t room_size;
    double *predicted, *probabilities;
} predicting;

static void score_rows(const predicting *job, sv_matches *matches, double *scores) {
    const sv_map *map = job->map;
    const sv_predictor *own = &map->predictor;
    const int64_t features = map->features, outputs = job->outputs, rows = matches->rows;
    const double *linear = own->coefficients + own->centres * outputs;
    double *x = matches->cursor.scaled, *closeness = scores + rows * outputs;
    for (int64_t row = 0; row < rows; row++) {
        sv_predictor_row(map, own, x + row * features, sv_max(matches->winners.best[row], 0),
                         x + row * features);
        memcpy(scores + row * outputs, linear + features * outputs, outputs * sizeof *scores);
    }
    sv_closeness(own, features, x, rows, job->centres, closeness);
    sv_dgemm(SV_PLAIN, SV_PLAIN, rows, outputs, own->centres, 1, closeness, own->centres, own->coefficients,
             outputs, 1, scores, outputs);
    sv_dgemm(SV_PLAIN, SV_PLAIN, rows, outputs, features, 1, x, features, linear, outputs, 1, scores,
             outputs);
}

/* From a unit's own target or, for no unit, from the training rows' mean. A flag or an ordinal lies between
 * two of its levels. */
static void score_as_unit(const predicting *job, int64_t unit, double *scores) {
    const sv_scaler *scaler = &job->map->scaler;
    const double *w = (unit < 0 ? scaler->centre : job->map->weights + unit * scaler->features) +
                      scaler->first[job->target];
    const double value = sv_unscale(scaler, job->target, *w);
    if (job->classes == 0)
        *scores = sv_score_of_value(job->map, job->map->predictor.link, value);
    for (int64_t i = 0; i < job->classes; i++) {
        const double share = sv_is_category(scaler, job->target) ? sv_unscale(scaler, job->target, w[i])
                                                                 : 1 - fabs(value - (double)i);
        scores[i] = log(fmax(share, 0) + DOUBT / (double)job->classes);
    }
}

static double decide(const predicting *job, double *scores) {
    if (job->classes == 0)
        return sv_value_of_score(job->map, job->map->predictor.link, *scores);
    sv_softmax(scores, job->classes);
    int64_t likeliest = 0;
    for (int64_t i = 1; i < job->classes; i++)
        likeliest = scores[i] > scores[likeliest] ? i : likeliest;
    return (double)likeliest;
}

static void predict_rows(void *context, sv_matches *matches, double *partial) {
    const predicting *job = context;
    double *scores = job->room + matches->worker * job->room_size;
    (void)partial;
    if (job->centres)
        score_rows(job, matches, scores);
    for (int64_t row = 0; row < matches->rows; row++, scores += job->outputs) {
        const int64_t winner = matches->winners.best[row], at = matches->first + row;
        if (!job->centres || winner < 0)
            score_as_unit(job, winner, scores);
        const double predicted = decide(job, scores);
        if (job->predicted)
            job->predicted[at] = predicted;
        for (int64_t i = 0; job->probabilities && i < job->classes; i++)
            job->probabilities[at * job->classes + i] = scores[i];
    }
}

int32_t sv_require_target(const sv_map *map) {
    SV_TRY(sv_require_ready(map));
    return sv_map_target(map) >= 0
               ? SV_OK
               : SV_FAIL(SV_ERROR_STATE, "the map predicts nothing: train it with " SV_OPTION("target"));
}

int32_t sv_map_predict(const sv_map *map, const sv_matrix *data, double *predicted, double *probabilities) {
    SV_TRY(sv_require_target(map));
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open(&placing, map, data));
    const int64_t centres = map->predictor.centres;
    predicting job = {map,
                      sv_map_target(map),
                      sv_map_target_classes(map),
                      sv_predictor_outputs(map),
                      .predicted = predicted,
                      .probabilities = probabilities};
    job.centres = centres > 0 ? SV_NEW(&placing.pool, centres * map->features, double) : NULL;
    job.room_size = placing.search.workers->cursor.tile.capacity * (job.outputs + centres);
    job.room = SV_NEW(&placing.pool, sv_team_size(placing.team) * job.room_size, double);
    SV_TRY(placing.pool.status);
    sv_predictor_centres(map, &map->predictor, job.centres);
    return sv_placing_run(&placing, predict_rows, &job, 0, NULL);
}
