/* One experiment of the default rule. */
#include "hsom/experiment.h"

#include "base/numbers.h"
#include "hsom/join.h"

enum { SCATTER_ROUNDS = 4 };

/* Draws the gaps from one cloud fitted to all rows. A row that started at the mean, or off the cloud, would
 * seed a node whose own draws then keep it alive. */
static void scatter_gaps(sv_sample *sample, sv_random *random) {
    const int width = sample->width;
    const sv_prior flat = {.width = width, .freedom = 1};
    for (int round = 0; round < SCATTER_ROUNDS; round++) {
        double sums[SV_MOST_TERMS] = {0}, terms[SV_MOST_TERMS];
        for (int64_t row = 0; row < sample->rows; row++) {
            sv_terms_of(sample->places + row * width, width, terms);
            sv_add_terms(sums, terms, sv_term_count(width), 1);
        }
        sv_node whole;
        sv_node_posterior(&flat, sums, &whole);
        for (const sv_gap *gap = sample->gaps; gap < sample->gaps + sample->gap_count; gap++) {
            sv_guess guess;
            sv_guess_gap(gap, &whole, width, &guess);
            sv_guess_draw(&guess, random, sample->places + gap->row * width);
        }
    }
}

int32_t sv_blurred_sample(const sv_trial *trial, int worker, int64_t *rows, int64_t count, sv_random *random,
                          sv_pool *pool, sv_sample *sample) {
    const sv_space *space = trial->space;
    const int64_t tile = sv_space_tile_rows(space), columns = space->columns;
    SV_TRY(sv_drop_copies(&trial->texture, trial->population->data, rows, &count));
    double *scaled = SV_NEW(pool, tile * columns, double);
    SV_TRY(sv_sample_init(sample, pool, space, count, trial->population->has_gaps));
    for (int64_t first = 0; first < count; first += tile) {
        SV_TRY(sv_team_poll(trial->team, worker));
        const int64_t taken = sv_min(tile, count - first);
        for (int64_t i = 0; i < taken; i++) {
            double *x = scaled + i * columns;
            sv_space_scale_row(space, trial->population->data, rows[first + i], x);
            sv_discrete_read(&space->discrete, &space->scaler, trial->population->data, rows[first + i],
                             sv_sample_levels(sample, first + i));
            for (int64_t column = 0; column < columns; column++)
                x[column] = sv_blur_cell(&trial->texture.grains[column], x[column], random);
        }
        sv_sample_append(sample, space, scaled, taken);
    }
    if (sample->gap_count > 0)
        scatter_gaps(sample, random);
    return SV_OK;
}

/* One experiment's sample, and what its search found. */
typedef struct search {
    sv_random random;
    sv_sample sample;
    sv_learnt learnt;
} search;

static int32_t run_search(const sv_trial *trial, int64_t index, int worker, sv_pool *pool, search *state) {
    int64_t *rows;
    SV_TRY(sv_draw_rows(trial, sv_random_stream(trial->seed, "sample", index), pool, &rows));
    state->random = sv_random_stream(trial->seed, "experiment", index);
    SV_TRY(
        sv_blurred_sample(trial, worker, rows, sv_trial_rows(trial), &state->random, pool, &state->sample));
    const sv_descent descent = {trial->nodes,  trial->clusters, sv_least_share(sv_max(trial->clusters, 1)),
                                trial->kernel, trial->team,     worker};
    return sv_learn(&state->sample, &descent, &state->random, pool, &state->learnt);
}

int32_t sv_scout(const sv_trial *trial, sv_pool *pool, sv_mixture *mixture) {
    search state;
    SV_TRY(run_search(trial, -1, 0, pool, &state));
    return sv_join(&state.sample, &state.learnt.best, &state.random, pool, mixture);
}

static int32_t run_experiment(const void *context, const sv_trial *trial, int64_t index, int worker,
                              sv_pool *scratch, sv_outcome *outcome) {
    (void)context;
    search state;
    SV_TRY(run_search(trial, index, worker, scratch, &state));
    outcome->crowded = state.learnt.crowded;
    SV_TRY(sv_join(&state.sample, &state.learnt.best, &state.random, scratch, &outcome->mixture));
    SV_TRY(sv_probe_outcome(trial, worker, outcome));
    if (outcome->mixture.clusters > 0 || state.learnt.enough.count == 0)
        return SV_OK;
    SV_TRY(sv_join(&state.sample, &state.learnt.enough, &state.random, scratch, &outcome->mixture));
    return sv_probe_outcome(trial, worker, outcome);
}

const sv_rule sv_default_rule = {run_experiment, NULL};
