/* The search for a predictor. Each trial is a ridge regression on the rows' closeness to the units, and the
 * one with the least error on rows left out is kept. */
#include "train/supervised/supervised.h"

#include "base/numbers.h"
#include "linalg/linalg.h"
#include "linalg/ridge.h"

#include <somviz/predict.h>

#include <math.h>

enum { SEARCH_ROWS = 2000, SLOPE_ROWS = 300, RELEVANCE_ROUNDS = 2, BLOCK_ROWS = 128, USUAL_TRIALS = 10 };

#define JITTER 1e-6          /* keeps units that nearly coincide from being told apart by rounding */
#define LEAST_RELEVANCE 1e-3 /* of the mean, squared */
#define LEAST_GAIN 0.01      /* the share by which a change must lower the error */

typedef struct predictor_trial {
    sv_predictor predictor; /* its units are the search's, and its pool holds all else here */
    double slope;           /* the size of the linear terms, against 1 for those of the units */
    int64_t rows;
    double *weights, *left_out;
    double error;
} predictor_trial;

#define SCOPED_TRIAL(name) __attribute__((cleanup(release_trial))) predictor_trial name = {0}

static void release_trial(predictor_trial *own) {
    sv_predictor_release(&own->predictor);
}

typedef struct predictor_search {
    const sv_map *map;
    sv_team *team;
    sv_examples examples;
    int64_t features, classes, outputs;
    int64_t base_link; /* in which errors are measured */
    double *variances; /* by feature */
    double *axes;
    int64_t axis_count, trials;
    predictor_trial best;
} predictor_search;

/* Writes x for some examples. */
static void weigh_rows(const predictor_search *job, const sv_predictor *predictor, int64_t first,
                       int64_t count, double *x) {
    for (int64_t at = first * job->features; at < (first + count) * job->features;)
        for (int64_t i = 0; i < job->features; i++, at++)
            *x++ = job->examples.is_gap[at] && predictor->takes_mean[i]
                       ? 0
                       : job->examples.x[at] * predictor->relevance[i];
}

/* Writes the inverse root of the units' closeness to each other. A ridge on closeness times this penalises a
 * rough function, and not a large coefficient (Nystrom's form of kernel regression). */
static int32_t whiten(const predictor_search *job, const sv_predictor *predictor, const double *u,
                      double *whitening) {
    const int64_t centres = predictor->centres;
    SV_SCOPED_POOL(pool);
    double *closeness = SV_NEW(&pool, centres * centres, double), *values = SV_NEW(&pool, centres, double);
    SV_TRY(pool.status);
    sv_closeness(predictor, job->features, u, centres, u, closeness);
    SV_TRY(sv_all_eigenpairs(closeness, centres, values, whitening));
    for (int64_t i = 0; i < centres * centres; i++)
        whitening[i] /= sqrt(fmax(values[i / centres], 0) + JITTER);
    return SV_OK;
}

/* Scales the units' terms to a total variance of 1, so that a penalty means the same at any width. */
static void even_out(const sv_ridge *ridge, int64_t centres, double *whitening) {
    double means[SV_MOST_CENTRES] = {0}, variance = 0;
    for (int64_t row = 0; row < ridge->rows; row++)
        for (int64_t i = 0; i < centres; i++)
            means[i] += ridge->design[row * ridge->terms + i] / (double)ridge->rows;
    for (int64_t row = 0; row < ridge->rows; row++)
        for (int64_t i = 0; i < centres; i++)
            variance += sv_square(ridge->design[row * ridge->terms + i] - means[i]) / (double)ridge->rows;
    const double factor = variance > 1e-12 ? 1 / sqrt(variance) : 0;
    for (int64_t row = 0; row < ridge->rows; row++)
        for (int64_t i = 0; i < centres; i++)
            ridge->design[row * ridge->terms + i] *= factor;
    for (int64_t i = 0; i < centres * centres; i++)
        whitening[i] *= factor;
}

static int32_t fill_design(const predictor_search *job, const predictor_trial *own, const sv_ridge *ridge,
                           double *whitening) {
    const sv_predictor *predictor = &own->predictor;
    const int64_t centres = predictor->centres, features = job->features;
    SV_SCOPED_POOL(pool);
    double *u = SV_NEW(&pool, centres * features, double), *x = SV_NEW(&pool, BLOCK_ROWS * features, double);
    double *closeness = SV_NEW(&pool, BLOCK_ROWS * centres, double);
    SV_TRY(pool.status);
    sv_predictor_centres(job->map, predictor, u);
    SV_TRY(whiten(job, predictor, u, whitening));
    for (int64_t first = 0; first < own->rows; first += BLOCK_ROWS) {
        const int64_t count = sv_min(BLOCK_ROWS, own->rows - first);
        double *terms = ridge->design + first * ridge->terms;
        SV_TRY(sv_team_poll(job->team, 0));
        weigh_rows(job, predictor, first, count, x);
        sv_closeness(predictor, features, x, count, u, closeness);
        sv_dgemm(SV_PLAIN, SV_TRANSPOSED, count, centres, centres, 1, closeness, centres, whitening, centres,
                 0, terms, ridge->terms);
        sv_dgemm(SV_PLAIN, SV_TRANSPOSED, count, job->axis_count, features, own->slope, x, features,
                 job->axes, features, 0, terms + centres, ridge->terms);
    }
    even_out(ridge, centres, whitening);
    return SV_OK;
}

static void fill_targets(const predictor_search *job, const predictor_trial *own, double *targets) {
    double total = 0;
    for (int64_t row = 0; row < own->rows; row++)
        total += job->examples.weights[row];
    for (int64_t row = 0; row < own->rows; row++) {
        const double cell = job->examples.cells[row];
        own->weights[row] = fmax(job->examples.weights[row] / total * (double)own->rows, 1e-100);
        if (job->classes > 0)
            targets[row * job->classes + sv_class_of(cell, job->classes)] = 1;
        else
            targets[row] = sv_score_of_value(job->map, own->predictor.link, cell);
    }
}

/* Links are compared in the target's own units. */
static double error_of_values(const predictor_search *job, const predictor_trial *own) {
    double error = 0;
    for (int64_t row = 0; row < own->rows; row++) {
        const double value = sv_value_of_score(job->map, own->predictor.link, own->left_out[row]);
        error += own->weights[row] *
                 sv_square(sv_score_of_value(job->map, job->base_link, value) -
                           sv_score_of_value(job->map, job->base_link, job->examples.cells[row]));
    }
    return error;
}

/* Fits a trial whose width, link, slope, rows and relevance are set. */
static int32_t run_trial(predictor_search *job, predictor_trial *own) {
    sv_predictor *predictor = &own->predictor;
    const int64_t centres = predictor->centres, features = job->features, outputs = job->outputs;
    SV_SCOPED_POOL(pool);
    sv_ridge ridge = {.rows = own->rows, .terms = centres + job->axis_count, .outputs = outputs};
    double *targets = SV_NEW(&pool, own->rows * outputs, double),
           *whitening = SV_NEW(&pool, centres * centres, double);
    ridge.design = SV_NEW(&pool, own->rows * ridge.terms, double);
    ridge.coefficients = SV_NEW(&pool, (ridge.terms + 1) * outputs, double);
    ridge.targets = targets;
    ridge.weights = own->weights = SV_NEW(&predictor->pool, own->rows, double);
    ridge.left_out = own->left_out = SV_NEW(&predictor->pool, own->rows * outputs, double);
    double *kept = predictor->coefficients =
        SV_NEW(&predictor->pool, (centres + features + 1) * outputs, double);
    SV_TRY(pool.status);
    SV_TRY(predictor->pool.status);
    const double done = fmin((double)job->trials++ / USUAL_TRIALS, 1);
    sv_team_stage(job->team, "fitting the predictor", done, done);
    fill_targets(job, own, targets);
    SV_TRY(fill_design(job, own, &ridge, whitening));
    SV_TRY(sv_ridge_fit(&ridge));

    sv_dgemm(SV_TRANSPOSED, SV_PLAIN, centres, outputs, centres, 1, whitening, centres, ridge.coefficients,
             outputs, 0, kept, outputs);
    sv_dgemm(SV_TRANSPOSED, SV_PLAIN, features, outputs, job->axis_count, own->slope, job->axes, features,
             ridge.coefficients + centres * outputs, outputs, 0, kept + centres * outputs, outputs);
    memcpy(kept + (centres + features) * outputs, ridge.coefficients + ridge.terms * outputs,
           outputs * sizeof *kept);
    own->error = ridge.handicap * (job->classes > 0 ? ridge.error : error_of_values(job, own));
    return SV_OK;
}

/* Tries `settings`, a changed copy of the best trial, which it replaces if it does better or has more rows.
 */
static int32_t challenge(predictor_search *job, predictor_trial settings, bool *wins) {
    SCOPED_TRIAL(own);
    own = settings;
    own.predictor.pool = (sv_pool){0};
    own.predictor.relevance =
        sv_pool_copy(&own.predictor.pool, settings.predictor.relevance, job->features, sizeof(double));
    own.predictor.takes_mean =
        sv_pool_copy(&own.predictor.pool, settings.predictor.takes_mean, job->features, sizeof(bool));
    SV_TRY(own.predictor.pool.status);
    SV_TRY(run_trial(job, &own));
    *wins = own.rows > job->best.rows || own.error < (1 - LEAST_GAIN) * job->best.error;
    if (*wins) {
        const predictor_trial beaten = job->best;
        job->best = own;
        own = beaten;
    }
    return SV_OK;
}

/* Steps of 4 in whichever direction does better, for as long as it does. */
static int32_t tune_width(predictor_search *job, int steps) {
    bool wins = false;
    for (int wider = 0; wider < 2 && !wins; wider++) {
        bool goes_on = true;
        for (int step = 0; step < steps && goes_on; step++) {
            predictor_trial settings = job->best;
            settings.predictor.width *= wider ? 4 : 0.25;
            SV_TRY(challenge(job, settings, &goes_on));
            wins |= goes_on;
        }
    }
    return SV_OK;
}

/* To a total variance of 1, which is what widths are measured in. */
static void normalise(const predictor_search *job, double *relevance) {
    double variance = 0;
    for (int64_t i = 0; i < job->features; i++)
        variance += job->variances[i] * sv_square(relevance[i]);
    for (int64_t i = 0; variance > 1e-200 && i < job->features; i++)
        relevance[i] /= sqrt(variance);
}

/* Adds up the squared slopes of the best trial's scores along each feature, at some of the rows. */
static int32_t sum_squared_slopes(const predictor_search *job, double *sums) {
    const sv_predictor *own = &job->best.predictor;
    const int64_t rows = sv_min(job->best.rows, SLOPE_ROWS), centres = own->centres, features = job->features;
    SV_SCOPED_POOL(pool);
    double *u = SV_NEW(&pool, centres * features, double), *x = SV_NEW(&pool, rows * features, double);
    double *closeness = SV_NEW(&pool, rows * centres, double), *pulls = SV_NEW(&pool, rows * centres, double);
    double *slopes = SV_NEW(&pool, rows * features, double);
    SV_TRY(pool.status);
    sv_predictor_centres(job->map, own, u);
    weigh_rows(job, own, 0, rows, x);
    sv_closeness(own, features, x, rows, u, closeness);
    for (int64_t output = 0; output < job->outputs; output++) {
        const double *a = own->coefficients + output, *b = a + centres * job->outputs;
        SV_TRY(sv_team_poll(job->team, 0));
        for (int64_t row = 0; row < rows; row++) {
            double total = 0;
            for (int64_t i = 0; i < centres; i++)
                total += pulls[row * centres + i] =
                    2 / own->width * a[i * job->outputs] * sv_square(closeness[row * centres + i]);
            for (int64_t i = 0; i < features; i++)
                slopes[row * features + i] = b[i * job->outputs] - total * x[row * features + i];
        }
        sv_dgemm(SV_PLAIN, SV_PLAIN, rows, features, centres, 1, pulls, centres, u, features, 1, slopes,
                 features);
        for (int64_t i = 0; i < rows * features; i++)
            sums[i % features] += sv_square(slopes[i] * own->relevance[i % features]);
    }
    return SV_OK;
}

/* A feature counts as much as the scores slope along it. */
static int32_t tune_relevance(predictor_search *job, bool *wins) {
    SV_SCOPED_POOL(pool);
    double *relevance = SV_NEW(&pool, job->features, double), mean = 0;
    SV_TRY(pool.status);
    SV_TRY(sum_squared_slopes(job, relevance));
    for (int64_t i = 0; i < job->features; i++)
        mean += relevance[i] / (double)job->features;
    *wins = false;
    if (!(mean > 0))
        return SV_OK;
    for (int64_t i = 0; i < job->features; i++)
        relevance[i] = job->variances[i] > 0 ? sqrt(relevance[i] / mean + LEAST_RELEVANCE) : 0;
    normalise(job, relevance);
    predictor_trial settings = job->best;
    settings.predictor.relevance = relevance;
    return challenge(job, settings, wins);
}

static int32_t tune_link(predictor_search *job) {
    const int64_t target = sv_map_target(job->map);
    const bool applies[] = {[SV_AS_LOGARITHM] = job->map->scaler.low[target] > 0,
                            [SV_AS_HEIGHT] = job->map->scaler.curves[target].kind != SV_STRAIGHT};
    for (int64_t link = job->base_link + 1; job->classes == 0 && link <= SV_AS_HEIGHT; link++) {
        predictor_trial settings = job->best;
        settings.predictor.link = link;
        if (applies[link])
            SV_TRY(challenge(job, settings, &(bool){false}));
    }
    return SV_OK;
}

/* A cell that is missing for a reason tells of the target, and a guess from the winner would hide that. */
static int32_t tune_gaps(predictor_search *job) {
    SV_SCOPED_POOL(pool);
    predictor_trial settings = job->best;
    bool *has_gaps = settings.predictor.takes_mean = SV_NEW(&pool, job->features, bool);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < job->examples.rows * job->features; i++)
        has_gaps[i % job->features] |= job->examples.is_gap[i];
    return memchr(has_gaps, true, job->features) ? challenge(job, settings, &(bool){false}) : SV_OK;
}

static int32_t first_trial(predictor_search *job) {
    const sv_examples *examples = &job->examples;
    sv_predictor *own = &job->best.predictor;
    own->relevance = SV_NEW(&own->pool, job->features, double);
    own->takes_mean = SV_NEW(&own->pool, job->features, bool);
    SV_TRY(own->pool.status);
    for (int64_t i = 0; i < examples->rows * job->features; i++)
        job->variances[i % job->features] += sv_square(examples->x[i]) / (double)examples->rows;
    for (int64_t i = 0; i < job->features; i++)
        own->relevance[i] = job->variances[i] > 0;
    normalise(job, own->relevance);
    own->width = 2;
    own->link = job->base_link;
    job->best.slope = 0.3;
    job->best.rows = sv_min(examples->rows, SEARCH_ROWS);
    return run_trial(job, &job->best);
}

static int32_t find_best(predictor_search *job) {
    SV_TRY(first_trial(job));
    SV_TRY(tune_gaps(job));
    SV_TRY(tune_link(job));
    SV_TRY(tune_width(job, 2));
    bool wins = true, has_changed = false;
    predictor_trial settings = job->best;
    settings.slope *= 30; /* for a target that is nearly linear in the features */
    SV_TRY(challenge(job, settings, &(bool){false}));
    for (int round = 0; round < RELEVANCE_ROUNDS && wins; round++) {
        SV_TRY(tune_relevance(job, &wins));
        has_changed |= wins;
    }
    if (has_changed)
        SV_TRY(tune_width(job, 2));
    settings = job->best;
    settings.rows = job->examples.rows;
    return settings.rows > job->best.rows ? challenge(job, settings, &wins) : SV_OK;
}

/* A mean of logarithms is too low a mean of values. The rows left out tell by what factor. */
static void unbias_logarithm(predictor_search *job) {
    const sv_map *map = job->map;
    predictor_trial *best = &job->best;
    double known = 0, predicted = 0;
    for (int64_t row = 0; row < best->rows; row++) {
        known += best->weights[row] * job->examples.cells[row];
        predicted += best->weights[row] * sv_value_of_score(map, SV_AS_LOGARITHM, best->left_out[row]);
    }
    if (known > 0 && predicted > 0)
        best->predictor.coefficients[best->predictor.centres + job->features] +=
            sv_score_of_value(map, SV_AS_LOGARITHM, known) -
            sv_score_of_value(map, SV_AS_LOGARITHM, predicted);
}

static int32_t keep_best(predictor_search *job, sv_predictor *kept) {
    const sv_predictor *best = &job->best.predictor;
    if (job->classes > 0) {
        double sharpness;
        SV_TRY(sv_best_sharpness(job->best.left_out, job->examples.cells, job->best.weights, job->best.rows,
                                 job->classes, &sharpness));
        sv_sharpen(job->map, &job->best.predictor, sharpness);
    } else if (best->link == SV_AS_LOGARITHM) {
        unbias_logarithm(job);
    }
    kept->width = best->width;
    kept->link = best->link;
    kept->relevance = sv_pool_copy(&kept->pool, best->relevance, job->features, sizeof(double));
    kept->takes_mean = sv_pool_copy(&kept->pool, best->takes_mean, job->features, sizeof(bool));
    kept->coefficients = sv_pool_copy(&kept->pool, best->coefficients,
                                      (best->centres + job->features + 1) * job->outputs, sizeof(double));
    return kept->pool.status;
}

static void release_search(predictor_search *job) {
    release_trial(&job->best);
    sv_team_stop(&job->team);
}

/* Wild values, which the curve draws in, would decide any comparison of the values themselves. */
static int64_t base_link_of(const sv_map *map) {
    return map->scaler.curves[sv_map_target(map)].kind == SV_CLIPPED ? SV_AS_HEIGHT : SV_AS_VALUE;
}

int32_t sv_search_predictor(const sv_examples *examples, sv_predictor *predictor) {
    const sv_map *map = examples->map;
    SV_SCOPED_POOL(pool);
    __attribute__((cleanup(release_search)))
    predictor_search job = {map,
                            .examples = *examples,
                            .features = map->features,
                            .classes = sv_map_target_classes(map),
                            .outputs = sv_predictor_outputs(map),
                            .base_link = base_link_of(map),
                            .variances = SV_NEW(&pool, map->features, double)};
    SV_TRY(sv_linear_axes(examples, &pool, &job.axes, &job.axis_count));
    SV_TRY(sv_team_start(map->options, 0, &job.team));
    SV_TRY(sv_choose_centres(examples, predictor));
    job.best.predictor = (sv_predictor){.centres = predictor->centres, .units = predictor->units};
    SV_TRY(find_best(&job));
    return keep_best(&job, predictor);
}
