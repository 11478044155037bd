/* Lloyd's algorithm on the maps' winner search. */
#include "base/numbers.h"
#include "base/options.h"
#include "cluster/population.h"
#include "cluster/ranking.h"
#include "cluster/seeding.h"
#include "metrics/standard.h"
#include "search/search.h"

#include <somviz/cluster.h>

#include <math.h>

enum { EPOCHS = 300, SEEDING_ROWS = 20000, SEEDING_ROWS_PER_CLUSTER = 20 };
#define TOLERANCE 1e-4 /* of the rows' deviation from their centres */

typedef struct lloyd {
    sv_pool *pool;
    sv_team *team;
    sv_source source;
    sv_population population;
    sv_search search;
    int64_t clusters, columns;
    double *centres; /* scaled */
    int64_t *labels;
    const double *weights; /* the caller's */
    sv_metric metric;
    double *inverse_norms; /* cosine: by row, and 0 for a row of zeros; else NULL */
    bool is_sparse;
} lloyd;

/* The direction nearest to a cluster's rows is that of their sum once each has length 1. So the search adds
 * them up with their weights over their lengths. */
static int32_t weigh_by_length(lloyd *state) {
    sv_source *source = &state->source;
    double *weights = SV_NEW(state->pool, source->data->rows, double);
    state->inverse_norms = SV_NEW(state->pool, source->data->rows, double);
    sv_sparse_row x;
    SV_TRY(sv_sparse_row_init(&x, state->pool, state->columns));
    for (int64_t row = 0; row < source->data->rows; row++) {
        if (state->is_sparse)
            sv_sparse_row_read(&x, source->scaler, source->data, row);
        else
            sv_scale_row(source->scaler, source->data, row, x.values);
        double squares = 0;
        for (int64_t i = 0; i < (state->is_sparse ? x.count : state->columns); i++)
            squares += isnan(x.values[i]) ? 0 : sv_square(x.values[i]);
        state->inverse_norms[row] = squares > 0 ? 1 / sqrt(squares) : 0;
        weights[row] = state->inverse_norms[row] * (state->weights ? state->weights[row] : 1);
    }
    source->weights = weights;
    return SV_OK;
}

static int32_t prepare(lloyd *state) {
    sv_source *source = &state->source;
    state->columns = source->scaler->features;
    state->centres = SV_NEW(state->pool, state->clusters * state->columns, double);
    state->is_sparse = sv_stays_sparse(source->scaler, source->data, source->has_gaps);
    if (state->metric == SV_COSINE)
        SV_TRY(weigh_by_length(state));
    SV_TRY(sv_source_keep(source, state->pool, state->team));
    SV_TRY(sv_search_init(&state->search, state->pool, source, state->team,
                          (sv_search_plan){state->clusters, state->metric, .winners = true, .sums = true,
                                           .repeats = true, .visits_sum = true}));
    return sv_population_init(&state->population, state->pool, source->data, state->weights,
                              source->has_gaps);
}

/* Under the cosine distance, seeds are spread over the rows' directions. */
static double stretch_of(const lloyd *state, int64_t row) {
    return state->inverse_norms ? state->inverse_norms[row] : 1;
}

static int32_t spread_over_dense(const lloyd *state, const int64_t *rows, const double *weights,
                                 int64_t count, sv_random *random, sv_seeds *seeds) {
    const sv_source *source = &state->source;
    SV_SCOPED_POOL(pool);
    double *values = SV_NEW(&pool, count * state->columns, double);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < count; i++) {
        double *x = values + i * state->columns;
        sv_standard_row(source->scaler, source->data, rows[i], x);
        for (int64_t column = 0; state->inverse_norms && column < state->columns; column++)
            x[column] = (x[column] + source->scaler->centre[column]) * stretch_of(state, rows[i]);
    }
    return sv_spread_seeds(values, weights, count, state->columns, random, seeds);
}

static int32_t spread_over_sparse(const lloyd *state, const int64_t *rows, const double *weights,
                                  int64_t count, sv_random *random, sv_seeds *seeds) {
    SV_SCOPED_POOL(pool);
    sv_sparse_sample sample;
    SV_TRY(sv_sparse_sample_init(&sample, &pool, state->source.scaler, state->source.data, rows, count));
    for (int64_t i = 0; i < count; i++)
        for (int64_t entry = 0; entry < sample.rows[i].count; entry++)
            sample.rows[i].values[entry] *= stretch_of(state, rows[i]);
    return sv_spread_sparse_seeds(&sample, weights, random, seeds);
}

/* Seeds the centres from `count` rows, and writes how many distinct ones it found. */
static int32_t seed_among(lloyd *state, int64_t count, sv_random *random, int64_t *found) {
    const sv_source *source = &state->source;
    SV_SCOPED_POOL(pool);
    int64_t *rows = SV_NEW(&pool, count, int64_t);
    double *weights = SV_NEW(&pool, count, double);
    sv_seeds seeds = {state->clusters, SV_NEW(&pool, state->clusters, int64_t),
                      SV_NEW(&pool, count, int32_t)};
    SV_TRY(pool.status);
    sv_population_draw_evenly(&state->population, count, random, rows, weights);
    for (int64_t i = 0; i < count; i++)
        weights[i] *= stretch_of(state, rows[i]) > 0;
    SV_TRY((state->is_sparse ? spread_over_sparse : spread_over_dense)(state, rows, weights, count, random,
                                                                       &seeds));
    for (int64_t seed = 0; seed < seeds.count; seed++) {
        double *centre = state->centres + seed * state->columns;
        sv_standard_row(source->scaler, source->data, rows[seeds.rows[seed]], centre);
        for (int64_t column = 0; column < state->columns; column++)
            centre[column] += source->scaler->centre[column];
    }
    *found = seeds.count;
    return SV_OK;
}

/* A sample will do, unless it has too few distinct rows. */
static int32_t seed_centres(lloyd *state, sv_random *random) {
    const int64_t usable = state->population.usable;
    const int64_t sample = sv_min(usable, sv_max(SEEDING_ROWS, SEEDING_ROWS_PER_CLUSTER * state->clusters));
    int64_t found;
    SV_TRY(seed_among(state, sample, random, &found));
    if (found < state->clusters && sample < usable)
        SV_TRY(seed_among(state, usable, random, &found));
    return sv_check_cluster_count(state->clusters, found, "distinct rows");
}

static sv_unit_sums sums_of(const lloyd *state) {
    return sv_search_sums_in(&state->search, state->search.sums.values);
}

static double inertia_of(const lloyd *state, int64_t row, double distance) {
    const double weight = state->weights ? state->weights[row] : 1;
    return weight * (state->metric == SV_COSINE ? distance : sv_square(distance));
}

static void label_sparse(void *context, sv_matches *matches, double *inertia) {
    const lloyd *state = context;
    for (int64_t row = 0; row < matches->rows; row++) {
        state->labels[matches->first + row] = matches->winners.best[row];
        if (stretch_of(state, matches->first + row) > 0)
            *inertia += inertia_of(state, matches->first + row, matches->distances[row]);
    }
}

/* Labels rows, and adds them up in float64. `squares` gets their inertia. */
static void add_exactly(void *context, sv_matches *matches, double *partial) {
    const lloyd *state = context;
    const sv_unit_sums sums = sv_search_sums_in(&state->search, partial);
    const double *centre = state->source.scaler->centre;
    for (int64_t row = 0; row < matches->rows; row++) {
        const int64_t winner = state->labels[matches->first + row] = matches->winners.best[row];
        const double weight = matches->cursor.tile.weights[row],
                     *x = matches->cursor.scaled + row * state->columns;
        if (weight == 0)
            continue;
        *sums.weight += weight;
        *sums.squares += inertia_of(state, matches->first + row, matches->distances[row]);
        sums.mass[winner] += weight;
        for (int64_t column = 0, cell = winner * state->columns; column < state->columns; column++, cell++)
            sums.pull[cell] += isnan(x[column]) ? 0 : weight * (x[column] - centre[column]);
        for (int64_t column = 0; sums.lost && column < state->columns; column++)
            sums.lost[winner * state->columns + column] += isnan(x[column]) ? weight : 0;
    }
}

static int32_t label_rows(lloyd *state) {
    sv_search_set_units(&state->search, state->centres, INFINITY);
    if (!state->is_sparse)
        return sv_search_visit(&state->search, state->source.data->rows, add_exactly, state,
                               &state->search.sums);

    /* Sparse sums are exact as they are, so nothing is wanted here but the inertia. */
    SV_SCOPED_POOL(pool);
    sv_totals inertia;
    SV_TRY(sv_totals_init(&inertia, &pool, 1, 0, sv_team_size(state->team)));
    SV_TRY(sv_search_visit(&state->search, state->source.data->rows, label_sparse, state, &inertia));
    *sums_of(state).squares = *inertia.values;
    return SV_OK;
}

/* Moves each centre to the mean of its rows; one that has none stays. Returns the longest move, squared. */
static double move_centres(lloyd *state) {
    const sv_unit_sums sums = sums_of(state);
    double longest = 0;
    for (int64_t cluster = 0, cell = 0; cluster < state->clusters; cluster++) {
        double move = 0;
        for (int64_t column = 0; column < state->columns; column++, cell++) {
            const double mass = sums.mass[cluster] - (sums.lost ? sums.lost[cell] : 0);
            if (mass > 1e-12 * sums.mass[cluster]) {
                const double mean = state->source.scaler->centre[column] + sums.pull[cell] / mass;
                move += sv_square(mean - state->centres[cell]);
                state->centres[cell] = mean;
            }
        }
        longest = fmax(longest, move);
    }
    return longest;
}

/* Clusters that are tight for their distance apart are lost in float32, so those epochs are done in float64.
 */
static int32_t descend(lloyd *state, int64_t epochs, double tolerance) {
    sv_search *search = &state->search;
    bool is_exact = false;
    for (int64_t epoch = 0; epoch < epochs; epoch++) {
        double cost = 0;
        if (!is_exact) {
            sv_search_set_units(search, state->centres, INFINITY);
            SV_TRY(sv_search_sum(search, state->source.data->rows));
            cost = sv_unit_sums_cost(sums_of(state), state->centres, state->source.scaler->centre,
                                     state->clusters, state->columns);
            is_exact = sv_search_is_coarse(search, cost);
        }
        if (is_exact) {
            SV_TRY(label_rows(state));
            cost = *sums_of(state).squares / *sums_of(state).weight / 2;
        }
        if (move_centres(state) <= sv_square(tolerance) * 2 * cost)
            break;
    }
    return label_rows(state);
}

/* Leaves the best start's centres and labels. */
static int32_t run_starts(lloyd *state, const sv_options *options, double *inertia) {
    const int64_t starts = sv_option_integer(options, "restarts", 0),
                  cells = state->clusters * state->columns;
    const int64_t epochs = sv_option_integer(options, "epochs", EPOCHS);
    const double tolerance = sv_option_real(options, "tolerance", TOLERANCE);
    double *best = SV_NEW(state->pool, cells, double);
    SV_TRY(state->pool->status);
    *inertia = INFINITY;
    for (int64_t start = 0; start < starts; start++) {
        sv_team_stage(state->team, "k-means", (double)start / (double)starts, (double)start / (double)starts);
        sv_random random = sv_random_stream(sv_option_integer(options, "seed", 0), "k-means", start);
        SV_TRY(seed_centres(state, &random));
        SV_TRY(descend(state, epochs, tolerance));
        if (*sums_of(state).squares < *inertia) {
            *inertia = *sums_of(state).squares;
            memcpy(best, state->centres, cells * sizeof *best);
        }
    }
    state->centres = best;
    return label_rows(state);
}

/* Undoing a curve would not give the mean of a cluster's values, which is what a centre stands for. */
static int32_t average_column(const lloyd *state, int64_t column, double *centres) {
    const sv_matrix *data = state->source.data;
    SV_SCOPED_POOL(pool);
    double *totals = SV_NEW(&pool, state->clusters, double);
    SV_TRY(pool.status);
    for (int64_t row = 0; row < data->rows; row++) {
        const double value = sv_matrix_at(data, row, column),
                     weight = state->weights ? state->weights[row] : 1;
        if (isnan(value) || weight == 0)
            continue;
        double *mean = &centres[state->labels[row] * data->columns + column];
        totals[state->labels[row]] += weight;
        *mean += (value - *mean) * (weight / totals[state->labels[row]]);
    }
    return SV_OK;
}

static int32_t write_result(const lloyd *state, double *centres) {
    const sv_scaler *scaler = state->source.scaler;
    int64_t *ranks = SV_NEW(state->pool, state->clusters, int64_t), occupied;
    SV_TRY(state->pool->status);
    SV_TRY(sv_relabel_by_size(state->labels, state->weights, state->source.data->rows, state->clusters, ranks,
                              &occupied));
    for (int64_t column = 0; centres && column < scaler->columns; column++) {
        for (int64_t cluster = 0; cluster < state->clusters; cluster++)
            centres[ranks[cluster] * scaler->columns + column] =
                sv_decode(scaler, column, state->centres + cluster * state->columns);
        if (scaler->curves[column].kind != SV_STRAIGHT)
            SV_TRY(average_column(state, column, centres));
    }
    return SV_OK;
}

int32_t sv_kmeans(const sv_matrix *data, const double *row_weights, int64_t clusters,
                  const sv_options *options, int64_t *labels, double *centres, double *inertia) {
    SV_TRY(sv_matrix_check(data, 0));
    SV_TRY(sv_check_row_weights(row_weights, data->rows));
    SV_TRY(sv_options_allow(
        options, SV_STANDARD_OPTIONS " distance restarts epochs tolerance seed threads kernel", "k-means"));
    if (sv_standard_metric(options) == SV_MANHATTAN)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("distance") ": k-means takes euclidean or cosine");
    SV_TRY(sv_check_cluster_count(clusters, data->rows, "rows"));
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(options, sv_work_in_blocks(data->rows), &team));
    SV_SCOPED_SCHEMA(schema);
    sv_scaler scaler;
    lloyd state = {.pool = &pool,
                   .team = team,
                   .source = {.scaler = &scaler, .data = data, .weights = row_weights},
                   .clusters = clusters,
                   .weights = row_weights,
                   .metric = sv_standard_metric(options)};
    state.labels = labels ? labels : SV_NEW(&pool, data->rows, int64_t);
    SV_TRY(sv_standard_scaler(&scaler, &pool, &schema, data, row_weights, options, team,
                              &state.source.has_gaps));
    SV_TRY(sv_kernel_choose(sv_option_text(options, "kernel"), scaler.features, &state.source.kernel));
    SV_TRY(prepare(&state));
    double scaled_inertia;
    SV_TRY(run_starts(&state, options, &scaled_inertia));
    if (inertia)
        *inertia =
            scaled_inertia * (sv_option_is(options, "standardize", "no") && scaler.kind == SV_SCALE_COMMON
                                  ? sv_square(scaler.common_span)
                                  : 1);
    return write_result(&state, centres);
}
