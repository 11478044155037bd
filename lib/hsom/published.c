#include "hsom/published.h"

#include "base/numbers.h"
#include "base/options.h"
#include "kernel/distance.h"

#include <math.h>
#include <string.h>

typedef struct published_fit {
    const sv_trial *trial;
    sv_published *posterior;
    double data_variance;
    int64_t *rows;
    double *x, *means_before, *drawn;
} published_fit;

void sv_update_weight(double *mean, double *variance, double x, double data_variance) {
    *mean = (data_variance * *mean + *variance * x) / (data_variance + *variance);
    *variance = data_variance * *variance / (data_variance + *variance);
}

/* Step 2.1. A constant column takes no part. */
static void draw_weights(const published_fit *state, sv_random *random, double *drawn) {
    const sv_trial *trial = state->trial;
    const sv_published *posterior = state->posterior;
    const int64_t columns = trial->space->columns;
    for (int64_t node = 0, cell = 0; node < trial->nodes; node++)
        for (int64_t column = 0; column < columns; column++, cell++)
            if (trial->space->gain[column] > 0)
                drawn[cell] =
                    posterior->means[cell] + sqrt(posterior->variances[cell]) * sv_random_normal(random);
}

/* Steps 2 and 3 for one row. */
static void learn_row(const published_fit *state, int64_t row, sv_random *random) {
    const sv_trial *trial = state->trial;
    const sv_published *posterior = state->posterior;
    const int64_t columns = trial->space->columns;
    int32_t winner, second;
    sv_space_scale_row(trial->space, trial->population->data, row, state->x);
    draw_weights(state, random, state->drawn);
    sv_nearest_two(SV_EUCLIDEAN, state->x, state->drawn, trial->nodes, columns, &winner, &second);
    for (int64_t column = 0, cell = winner * columns; column < columns; column++, cell++)
        if (!isnan(state->x[column]))
            sv_update_weight(&posterior->means[cell], &posterior->variances[cell], state->x[column],
                             state->data_variance);
}

/* Writes how far the pass moved the mean that moved most. */
static int32_t run_pass(const published_fit *state, int64_t pass, double *moved) {
    const sv_trial *trial = state->trial;
    const int64_t cells = trial->nodes * trial->space->columns;
    sv_random random = sv_random_stream(trial->seed, "pass", pass);
    sv_population_draw(trial->population, trial->sample, &random, state->rows);
    const sv_shuffle order = sv_shuffle_of(&random, trial->sample);
    for (int64_t cell = 0; cell < cells; cell++)
        state->means_before[cell] = state->posterior->means[cell];
    for (int64_t i = 0; i < trial->sample; i++) {
        SV_TRY(sv_team_poll(trial->team, 0));
        learn_row(state, state->rows[sv_shuffle_at(&order, i)], &random);
    }
    *moved = 0;
    for (int64_t cell = 0; cell < cells; cell++)
        *moved = fmax(*moved, fabs(state->posterior->means[cell] - state->means_before[cell]));
    return SV_OK;
}

static int32_t run_experiment(const void *context, const sv_trial *trial, int64_t index, int worker,
                              sv_pool *scratch, sv_outcome *outcome) {
    const published_fit *state = context;
    double *drawn = SV_NEW(scratch, trial->nodes * trial->space->columns, double);
    SV_TRY(sv_mixture_of_centres(&outcome->mixture, scratch, drawn, trial->nodes, state->data_variance));
    sv_random random = sv_random_stream(trial->seed, "experiment", index);
    draw_weights(state, &random, drawn);
    return sv_probe_outcome(trial, index, worker, outcome);
}

int32_t sv_vote_as_published(const sv_trial *trial, const sv_options *options, sv_pool *pool, sv_vote *vote,
                             sv_published *posterior) {
    const int64_t cells = trial->nodes * trial->space->columns,
                  passes = sv_option_integer(options, "epochs", 0);
    *posterior = (sv_published){SV_NEW(pool, cells, double), SV_NEW(pool, cells, double)};
    const published_fit state = {trial,
                                 posterior,
                                 sv_option_real(options, "data_variance", 0),
                                 SV_NEW(pool, trial->sample, int64_t),
                                 SV_NEW(pool, trial->space->columns, double),
                                 SV_NEW(pool, cells, double),
                                 SV_NEW(pool, cells, double)};
    SV_TRY(pool->status);
    const double mean = sv_option_real(options, "prior_mean", 0),
                 variance = sv_option_real(options, "prior_variance", 0);
    for (int64_t cell = 0; cell < cells; cell++) { /* Eq. 5 */
        posterior->means[cell] = mean;
        posterior->variances[cell] = variance;
    }
    double moved = INFINITY;
    for (int64_t pass = 0; pass < passes && moved >= sv_option_real(options, "tolerance", 0); pass++) {
        sv_team_stage(trial->team, "training", (double)pass / (double)passes,
                      (double)(pass + 1) / (double)passes);
        SV_TRY(run_pass(&state, pass, &moved));
    }
    return sv_hold_vote(trial, (sv_rule){run_experiment, &state}, pool, vote);
}

int32_t sv_published_keep(sv_published *posterior, sv_pool *pool, const sv_mixture *mixture,
                          int64_t features) {
    const sv_published kept = {SV_NEW(pool, mixture->subgroups * features, double),
                               SV_NEW(pool, mixture->subgroups * features, double)};
    SV_TRY(pool->status);
    for (int64_t node = 0; node < mixture->subgroups; node++) {
        const int64_t from = mixture->centres.origins[node] * features;
        memcpy(kept.means + node * features, posterior->means + from, features * sizeof(double));
        memcpy(kept.variances + node * features, posterior->variances + from, features * sizeof(double));
    }
    *posterior = kept;
    return SV_OK;
}
