/* One experiment of the default rule. */
#include "hsom/experiment.h"

#include "base/numbers.h"
#include "hsom/join.h"

#include <math.h>

/* Draws the gaps from one cloud fitted to all rows, and again while that tightens the cloud. A row that
 * started at the mean, or off the cloud, would seed a node whose own draws then keep it alive. */
static void scatter_gaps(sv_embedding *sample, sv_random *random) {
    const int width = sample->width;
    const sv_prior flat = {.width = width, .freedom = 1};
    for (double height = -INFINITY;;) {
        double sums[SV_MOST_TERMS] = {0}, terms[SV_MOST_TERMS];
        for (int64_t row = 0; row < sample->rows; row++) {
            sv_terms_of(sample->places + row * width, width, terms);
            sv_add_terms(sums, terms, sv_term_count(width), 1);
        }
        sv_node whole;
        sv_node_posterior(&flat, sums, &whole);
        if (whole.height <= height)
            return;
        height = whole.height;
        for (const sv_gap *gap = sample->gaps; gap < sample->gaps + sample->gap_count; gap++) {
            sv_imputation imputation;
            sv_impute(gap, &whole, width, &imputation);
            sv_imputation_draw(&imputation, random, sample->places + gap->row * width);
        }
    }
}

int32_t sv_blurred_sample(const sv_trial *trial, int worker, int64_t *rows, int64_t count, sv_random *random,
                          sv_pool *pool, sv_embedding *sample) {
    const sv_space *space = trial->space;
    const int64_t tile = sv_space_tile_rows(space), columns = space->columns;
    SV_TRY(sv_drop_copies(&trial->texture, trial->population->data, rows, &count));
    double *scaled = SV_NEW(pool, tile * columns, double);
    SV_TRY(sv_embedding_init(sample, pool, space, count, trial->population->has_gaps));
    for (int64_t first = 0; first < count; first += tile) {
        SV_TRY(sv_team_poll(trial->team, worker));
        const int64_t taken = sv_min(tile, count - first);
        for (int64_t i = 0; i < taken; i++) {
            double *x = scaled + i * columns;
            sv_space_scale_row(space, trial->population->data, rows[first + i], x);
            sv_discrete_read(&space->discrete, &space->scaler, trial->population->data, rows[first + i],
                             sv_embedding_levels(sample, first + i));
            for (int64_t column = 0; column < columns; column++)
                x[column] = sv_blur_cell(&trial->texture.grains[column], x[column], random);
        }
        sv_embedding_append(sample, space, scaled, taken);
    }
    if (sample->gap_count > 0)
        scatter_gaps(sample, random);
    return SV_OK;
}

int32_t sv_find_clusters(const sv_trial *trial, int64_t index, int worker, sv_pool *pool,
                         sv_outcome *outcome) {
    int64_t *rows;
    sv_embedding sample;
    sv_subgroups best;
    sv_random random = sv_random_stream(trial->seed, "experiment", index);
    SV_TRY(sv_draw_rows(trial, sv_random_stream(trial->seed, "sample", index), pool, &rows));
    SV_TRY(sv_blurred_sample(trial, worker, rows, sv_trial_rows(trial), &random, pool, &sample));
    SV_TRY(sv_learn(&sample, &(sv_learn_plan){trial->nodes, trial->kernel, trial->team, worker}, &random,
                    pool, &best));
    outcome->crowded = best.crowded;
    return sv_join(&sample, &best, &random, pool, &outcome->mixture);
}

static int32_t run_experiment(const void *context, const sv_trial *trial, int64_t index, int worker,
                              sv_pool *scratch, sv_outcome *outcome) {
    (void)context;
    SV_TRY(sv_find_clusters(trial, index, worker, scratch, outcome));
    return sv_probe_outcome(trial, index, worker, outcome);
}

const sv_rule sv_default_rule = {run_experiment, NULL};
