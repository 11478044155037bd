/* The course of a fit. */
#include "base/numbers.h"
#include "cluster/ranking.h"
#include "hsom/experiment.h"
#include "hsom/hsom.h"
#include "hsom/sampler.h"

#include <inttypes.h>
#include <math.h>

enum { SAMPLE = 2000, ROWS_PER_NODE = 50, MOST_AUTO_SAMPLE = 20000, PUBLISHED_SAMPLE = 10000 };
enum { FEWEST_EXPERIMENTS = 20, MOST_EXPERIMENTS = 100, WIDE_COLUMNS = 500 };
enum { SCOUTED_WIDTH = 4, SCOUTED_ROWS_PER_NODE = 7, FEW_SUBGROUPS = 8 };

typedef struct fitting {
    const sv_hsom *hsom;
    sv_pool *scratch;
    sv_population population;
    sv_trial trial;
    int64_t width, height; /* of the map */
    sv_clustering *found;
} fitting;

/* Step 1.1. */
static int32_t standardize(fitting *state, const sv_schema *schema, const sv_matrix *data,
                           const double *weights) {
    sv_pool *pool = &state->found->pool;
    sv_space *space = &state->found->space;
    const sv_scaler *scaler = &space->scaler;
    bool has_gaps, varies = false;
    SV_TRY(sv_fit_scaler(&space->scaler, pool, schema, state->hsom->options, SV_SCALE_ZSCORE, data, weights,
                         state->trial.team, &has_gaps));
    sv_space_set_constants(space);
    space->columns = scaler->features;
    space->centre = sv_pool_copy(pool, scaler->centre, space->columns, sizeof(double));
    space->unit = SV_NEW(pool, space->columns, double);
    space->gain = SV_NEW(pool, space->columns, double);
    SV_TRY(pool->status);
    for (int64_t feature = 0; feature < space->columns; feature++) {
        space->gain[feature] = sv_feature_varies(scaler, feature);
        space->unit[feature] = 1;
        varies |= space->gain[feature] > 0;
    }
    if (!varies)
        return SV_FAIL(SV_ERROR_DATA, "there is nothing to cluster: %s",
                       scaler->rows == 1 ? "there is only one row" : "all rows are the same");
    return sv_population_init(&state->population, state->scratch, data, weights, has_gaps);
}

/* A larger map needs a larger sample to fill it. */
static void size_trial(fitting *state) {
    sv_trial *trial = &state->trial;
    trial->nodes = state->width * state->height;
    const int64_t automatic = state->hsom->published
                                  ? PUBLISHED_SAMPLE
                                  : sv_clamp(ROWS_PER_NODE * trial->nodes, SAMPLE, MOST_AUTO_SAMPLE);
    const int64_t asked = sv_option_integer(state->hsom->options, "sample", automatic);
    trial->sample = asked > 0 ? sv_min(asked, state->population.usable) : state->population.usable;
    sv_format(state->found->grid, sizeof state->found->grid, "%" PRId64 "x%" PRId64, state->width,
              state->height);
    sv_format(state->found->sample, sizeof state->found->sample, "%" PRId64, asked > 0 ? asked : 0);
}

/* A small table's answer is the least certain and its experiments the cheapest, so it gets more of them. */
static void plan_experiments(fitting *state) {
    const int64_t cost = state->population.usable * sv_divide_up(state->found->space.columns, WIDE_COLUMNS);
    const int64_t affordable = sv_clamp(SAMPLE / cost, 1, MOST_EXPERIMENTS / FEWEST_EXPERIMENTS);
    state->trial.experiments =
        sv_option_integer(state->hsom->options, "experiments", affordable * FEWEST_EXPERIMENTS);
    sv_format(state->found->experiments, sizeof state->found->experiments, "%" PRId64,
              state->trial.experiments);
}

/* Doubles the map, unless that would pass the limit. */
static bool grow(fitting *state) {
    const int64_t width = (int64_t)ceil(M_SQRT2 * (double)state->width);
    const int64_t height = (int64_t)ceil(M_SQRT2 * (double)state->height);
    if (width * height > SV_MOST_NODES)
        return false;
    state->width = width;
    state->height = height;
    size_trial(state);
    return true;
}

static void grow_to(fitting *state, int64_t nodes) {
    while (state->trial.nodes < nodes && grow(state))
        continue;
}

static int32_t impose_count(fitting *state, int64_t clusters) {
    sv_vote vote = {0};
    grow_to(state, 2 * clusters);
    state->trial.clusters = clusters;
    if (SV_FEWEST_ROWS * clusters <= state->trial.sample)
        SV_TRY(sv_hold_vote(&state->trial, sv_default_experiment, state->scratch, &vote));
    state->found->mixture = vote.chosen;
    return vote.chosen.clusters == clusters
               ? SV_OK
               : sv_split_by_kmeans(&state->trial, state->scratch, &state->found->mixture);
}

static int32_t take_vote(fitting *state, sv_experiment_fn experiment) {
    sv_vote vote;
    state->trial.clusters = 0;
    do
        SV_TRY(sv_hold_vote(&state->trial, experiment, state->scratch, &vote));
    while (vote.crowded && grow(state));
    sv_clustering *found = state->found;
    found->mixture = vote.chosen;
    found->largest_count = vote.largest_count;
    found->memberships = sv_pool_copy(&found->pool, vote.memberships, vote.largest_count, sizeof(double));
    SV_TRY(found->pool.status);
    const int64_t imposed = sv_option_integer(state->hsom->options, "clusters", vote.chosen.clusters);
    return imposed == vote.chosen.clusters ? SV_OK : impose_count(state, imposed);
}

/* Votes, and then numbers the subgroups and clusters by their sizes in the whole table. */
static int32_t vote_and_rank(fitting *state, sv_experiment_fn experiment, bool *strays) {
    sv_clustering *found = state->found;
    SV_TRY(take_vote(state, experiment));
    double *sizes = found->shares = SV_NEW(&found->pool, found->mixture.subgroups, double);
    SV_TRY(found->pool.status);
    const sv_population *rows = &state->population;
    const sv_labelling job = {rows->data, rows->weights, rows->has_gaps, .strays = strays, .sizes = sizes};
    SV_TRY(sv_label_rows(&found->space, &found->mixture, state->trial.team, &job));
    SV_TRY(sv_mixture_rank(&found->mixture, &found->pool, found->space.columns, sizes, NULL));
    if (state->trial.clusters > 0) /* rows with gaps may have left a node with none */
        SV_TRY(sv_check_cluster_count(state->trial.clusters, found->mixture.clusters, "distinct rows"));
    double total = 0;
    for (int64_t subgroup = 0; subgroup < found->mixture.subgroups; subgroup++)
        total += sizes[subgroup];
    for (int64_t subgroup = 0; subgroup < found->mixture.subgroups; subgroup++)
        sizes[subgroup] /= total;
    return SV_OK;
}

/* In few dimensions, far more clusters than nodes look like one even cloud, and the map never seems crowded.
 * One experiment on a larger map finds out; and another on a larger still, unless that sees only a few
 * separate groups. */
static int32_t scout(fitting *state) {
    static const int64_t reaches[] = {150, 600}; /* in nodes */
    const int64_t nodes = state->trial.nodes, width = state->width, height = state->height;
    int64_t seen = 0;
    bool in_doubt = true;
    for (int i = 0; i < SV_COUNT(reaches) && seen < nodes && in_doubt; i++) {
        if (state->trial.space->width > SCOUTED_WIDTH || state->trial.nodes >= reaches[i] ||
            state->population.usable < SCOUTED_ROWS_PER_NODE * reaches[i])
            continue;
        grow_to(state, reaches[i]);
        SV_SCOPED_POOL(pool);
        sv_outcome outcome = {0};
        SV_TRY(sv_default_experiment(&state->trial, -1, 0, &pool, &outcome));
        seen = outcome.mixture.clusters;
        in_doubt = seen == 1 || outcome.mixture.subgroups > FEW_SUBGROUPS;
    }
    if (seen < nodes) {
        state->width = width;
        state->height = height;
        size_trial(state);
    }
    return SV_OK;
}

/* With too few rows for two nodes, every experiment would answer 1, and the count would look certain. */
static int32_t check_enough_rows(const fitting *state) {
    if (state->trial.sample >= 2 * SV_FEWEST_SCARCE_ROWS ||
        sv_option_integer(state->hsom->options, "clusters", 0) > 0)
        return SV_OK;
    if (state->trial.sample < state->population.usable)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("sample") " must be at least %d to count clusters",
                       2 * SV_FEWEST_SCARCE_ROWS);
    return SV_FAIL(SV_ERROR_DATA, "there are too few rows to count clusters: %" PRId64 ", and it takes %d",
                   state->trial.sample, 2 * SV_FEWEST_SCARCE_ROWS);
}

static int32_t fit_by_default(fitting *state) {
    sv_trial *trial = &state->trial;
    SV_TRY(check_enough_rows(state));
    trial->texture.grains = SV_NEW(state->scratch, trial->space->columns, sv_grain);
    bool *strays = SV_NEW(state->scratch, state->population.data->rows, bool);
    SV_TRY(state->scratch->status);
    SV_TRY(sv_shape_space(&state->population, trial->seed, trial->team, &state->found->pool,
                          &state->found->space, &trial->texture));
    SV_TRY(scout(state));
    SV_TRY(vote_and_rank(state, sv_default_experiment, strays));
    if (trial->sample == state->population.usable)
        return SV_OK;
    SV_TRY(sv_find_rare_groups(trial, state->scratch, &state->found->mixture, strays));
    return trial->rare_count > 0 ? vote_and_rank(state, sv_default_experiment, NULL) : SV_OK;
}

static int32_t find_clusters(const sv_hsom *hsom, const sv_schema *schema, const sv_matrix *data,
                             const double *weights, sv_clustering *found) {
    SV_SCOPED_POOL(scratch);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(hsom->options,
                         fmax(MOST_EXPERIMENTS * SV_WORK_PER_THREAD, sv_work_in_blocks(data->rows)), &team));
    fitting state = {.hsom = hsom, .scratch = &scratch, .found = found};
    state.trial = (sv_trial){.population = &state.population,
                             .space = &found->space,
                             .team = team,
                             .seed = sv_option_integer(hsom->options, "seed", 0)};
    SV_TRY(sv_hsom_kernel(hsom, &state.trial.kernel));
    SV_TRY(sv_hsom_grid(hsom, &state.width, &state.height));
    SV_TRY(standardize(&state, schema, data, weights));
    size_trial(&state);
    plan_experiments(&state);
    if (!hsom->published)
        return fit_by_default(&state);
    SV_TRY(sv_train_as_published(&state.trial, &scratch, hsom->options));
    return vote_and_rank(&state, sv_published_experiment, NULL);
}

int32_t sv_hsom_fit(sv_hsom *hsom, const sv_matrix *data, const double *row_weights) {
    SV_REQUIRE(hsom);
    const bool is_named = hsom->schema.columns > 0 && !hsom->schema.numbered;
    SV_TRY(sv_matrix_check(data, is_named ? hsom->schema.columns : 0));
    SV_TRY(sv_refuse_sparse(data, "HSOM", "k-means, or a SOM"));
    SV_TRY(sv_check_row_weights(row_weights, data->rows));
    SV_SCOPED_SCHEMA(numbers);
    if (!is_named)
        SV_TRY(sv_schema_replace(&numbers, NULL, NULL, data->columns));

    sv_clustering found = {0};
    const int32_t status =
        find_clusters(hsom, is_named ? &hsom->schema : &numbers, data, row_weights, &found);
    sv_pool_release(status == SV_OK ? &hsom->found.pool : &found.pool);
    SV_TRY(status);
    if (!is_named)
        sv_schema_move(&hsom->schema, &numbers);
    hsom->found = found;
    hsom->found.space.scaler.schema = &hsom->schema;
    hsom->ready = true;
    return SV_OK;
}
