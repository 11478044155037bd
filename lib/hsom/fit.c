/* The course of a fit. */
#include "base/numbers.h"
#include "hsom/hsom.h"
#include "hsom/sampler.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_AUTO_SAMPLE = 20000, PUBLISHED_SAMPLE = 10000, MOST_EXPERIMENTS = 100 };

typedef struct fitting {
    const sv_hsom *hsom;
    const sv_schema *schema;
    sv_pool *scratch;
    sv_population population;
    sv_trial trial;
    int64_t width, height; /* of the map */
    sv_clustering *found;
} fitting;

/* Step 1.1. */
static int32_t standardize(fitting *state, const sv_matrix *data, const double *weights) {
    sv_pool *pool = &state->found->pool;
    sv_scaler *scaler = &state->found->space.scaler;
    bool has_gaps;
    SV_TRY(sv_scaler_init(scaler, pool, state->schema, state->hsom->options, SV_SCALE_ZSCORE));
    scaler->evens_skew = true;
    SV_TRY(sv_scaler_take_lists(scaler, state->hsom->options));
    SV_TRY(sv_scaler_fit(scaler, pool, NULL, data, weights, state->trial.team, &has_gaps));
    bool varies = false;
    for (int64_t feature = 0; feature < scaler->features; feature++)
        varies |= sv_feature_varies(scaler, feature);
    if (!varies)
        return SV_FAIL(SV_ERROR_DATA, "there is nothing to cluster: %s",
                       scaler->rows == 1 ? "there is only one row" : "all rows are the same");
    SV_TRY(sv_start_space(state->found));
    return sv_population_init(&state->population, state->scratch, data, weights, has_gaps);
}

/* A larger map has as many rows for each node as the usual one. */
static int64_t automatic_sample(const fitting *state) {
    const int64_t rows = SV_SAMPLE * state->width * state->height / (SV_MAP_SIDE * SV_MAP_SIDE);
    return state->hsom->published ? PUBLISHED_SAMPLE : sv_clamp(rows, SV_SAMPLE, MOST_AUTO_SAMPLE);
}

static void size_trial(fitting *state) {
    sv_trial *trial = &state->trial;
    trial->nodes = state->width * state->height;
    const int64_t asked = sv_option_integer(state->hsom->options, "sample", automatic_sample(state));
    trial->sample = asked > 0 ? sv_min(asked, state->population.usable) : state->population.usable;
    sv_format(state->found->grid, sizeof state->found->grid, "%" PRId64 "x%" PRId64, state->width,
              state->height);
    sv_format(state->found->sample, sizeof state->found->sample, "%" PRId64, asked > 0 ? asked : 0);
}

/* A small table's answer is the least certain and its experiments the cheapest, so it gets more of them. A
 * row costs what its terms do, or its columns if those are more. */
static void plan_experiments(fitting *state) {
    const int64_t cost = state->population.usable * sv_divide_up(state->found->space.columns, SV_MOST_TERMS);
    const int64_t affordable = sv_clamp(SV_SAMPLE / cost, 1, MOST_EXPERIMENTS / SV_EXPERIMENTS);
    state->trial.experiments =
        sv_option_integer(state->hsom->options, "experiments", affordable * SV_EXPERIMENTS);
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

static int32_t draw_probe(fitting *state) {
    return sv_draw_rows(&state->trial, sv_random_stream(state->trial.seed, "probe", 0), state->scratch,
                        &state->trial.probe);
}

static int32_t keep_vote(sv_clustering *found, const sv_vote *vote) {
    found->mixture = vote->chosen;
    found->largest_count = vote->largest_count;
    found->memberships = sv_pool_copy(&found->pool, vote->memberships, vote->largest_count, sizeof(double));
    return found->pool.status;
}

static int32_t take_vote(fitting *state) {
    sv_clustering *found = state->found;
    sv_vote vote;
    do {
        SV_TRY(draw_probe(state));
        SV_TRY(sv_hold_vote(&state->trial, sv_default_rule, &found->pool, &vote));
    } while (vote.crowded && grow(state));
    SV_TRY(keep_vote(found, &vote));
    return state->trial.clusters > 0 ? sv_impose_count(&state->trial, &vote, &found->pool, &found->mixture)
                                     : SV_OK;
}

static bool can_scout_wider(fitting *wider) {
    return sv_coordinates(wider->trial.space) < SV_FEWEST_ROWS &&
           automatic_sample(wider) < MOST_AUTO_SAMPLE && grow(wider) && grow(wider) &&
           SV_FEWEST_ROWS * wider->trial.nodes <= wider->trial.sample;
}

/* In so few dimensions that the smallest nodes can live, far more clusters than nodes look like one even
 * cloud, and the map never seems crowded. Single experiments on maps twice as wide find out. They end once
 * one sees clusters in no more subgroups than a row of the first map holds, or many and with room to spare.
 */
static int32_t scout(fitting *state) {
    const fitting first = *state;
    for (fitting wider = first; can_scout_wider(&wider);) {
        SV_SCOPED_POOL(pool);
        sv_outcome seen;
        SV_TRY(sv_find_clusters(&wider.trial, -1, 0, &pool, &seen));
        const bool are_many = seen.mixture.clusters >= first.trial.nodes;
        if (are_many)
            *state = wider;
        if (are_many ? !seen.crowded : seen.mixture.clusters > 1 && seen.mixture.subgroups <= first.width)
            break;
    }
    size_trial(state);
    return SV_OK;
}

/* With too few rows for two nodes, every experiment would answer 1, and the count would look certain. */
static int32_t check_enough_rows(const fitting *state) {
    if (state->trial.sample >= 2 * SV_FEWEST_SCARCE_ROWS || state->trial.clusters > 0)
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
    bool *strays = SV_NEW(state->scratch, state->population.data->rows, bool);
    SV_TRY(state->scratch->status);
    SV_TRY(sv_shape_space(&state->population, trial->seed, trial->team, &state->found->pool,
                          &state->found->space, state->scratch, &trial->texture));
    SV_TRY(scout(state));
    grow_to(state, 2 * trial->clusters);
    SV_TRY(take_vote(state));
    sv_clustering *found = state->found;
    if (found->mixture.clusters > 0) {
        SV_TRY(sv_size_groups(found, trial, strays));
        if (trial->sample < state->population.usable)
            SV_TRY(sv_find_rare_groups(trial, state->scratch, &found->mixture, strays));
        if (trial->rare_count == 0)
            return SV_OK;
        SV_TRY(take_vote(state));
    }
    return found->mixture.clusters > 0 ? sv_size_groups(found, trial, NULL)
                                       : sv_fit_kmeans(state->hsom->options, state->schema, trial, found);
}

static int32_t fit_as_published(fitting *state) {
    sv_clustering *found = state->found;
    sv_vote vote;
    SV_TRY(draw_probe(state));
    SV_TRY(
        sv_vote_as_published(&state->trial, state->hsom->options, state->scratch, &vote, &found->posterior));
    SV_TRY(keep_vote(found, &vote));
    SV_TRY(sv_size_groups(found, &state->trial, NULL));
    return sv_published_keep(&found->posterior, &found->pool, &found->mixture, found->space.columns);
}

static int32_t fit_table(const sv_hsom *hsom, const sv_schema *schema, const sv_matrix *data,
                         const double *weights, sv_clustering *found) {
    SV_SCOPED_POOL(scratch);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(hsom->options,
                         fmax(MOST_EXPERIMENTS * SV_WORK_PER_THREAD, sv_work_in_blocks(data->rows)), &team));
    fitting state = {.hsom = hsom, .schema = schema, .scratch = &scratch, .found = found};
    state.trial = (sv_trial){.population = &state.population,
                             .space = &found->space,
                             .team = team,
                             .seed = sv_option_integer(hsom->options, "seed", 0),
                             .clusters = sv_option_integer(hsom->options, "clusters", 0)};
    SV_TRY(sv_hsom_kernel(hsom, &state.trial.kernel));
    SV_TRY(sv_hsom_grid(hsom, &state.width, &state.height));
    SV_TRY(standardize(&state, data, weights));
    size_trial(&state);
    plan_experiments(&state);
    SV_TRY(hsom->published ? fit_as_published(&state) : fit_by_default(&state));
    return sv_calibrate(found, &state.trial);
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
    SV_TRY(sv_schema_take_layers(is_named ? &hsom->schema : &numbers, hsom->options));

    sv_clustering found = {0};
    const int32_t status = fit_table(hsom, is_named ? &hsom->schema : &numbers, data, row_weights, &found);
    sv_pool_release(status == SV_OK ? &hsom->found.pool : &found.pool);
    SV_TRY(status);
    if (!is_named)
        sv_schema_move(&hsom->schema, &numbers);
    hsom->found = found;
    hsom->found.space.scaler.schema = &hsom->schema;
    hsom->ready = true;
    return SV_OK;
}
