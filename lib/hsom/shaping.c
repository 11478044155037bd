#include "hsom/shaping.h"

#include "base/numbers.h"
#include "hsom/mixture.h"
#include "hsom/sampler.h"

#include <math.h>

#define KNEE 3.0         /* deviations, past which values grow as their logarithm */
#define CLEARLY 2.0      /* standard errors */
#define DEPENDENCE 4.0   /* how much more often rows may coincide than independent columns would have it */
enum { FEW_VALUES = 3 }; /* a number with no more has no shape that a normal distribution could follow */

typedef struct shaper {
    sv_space *space;
    sv_texture *texture;
    sv_pool *scratch; /* for the texture */
    const sv_matrix *data;
    sv_random random;
    int64_t count, *rows;
    double *table;        /* the rows' features */
    const double *shares; /* by column */

    sv_weighted *cells, *room; /* the distinct values of one column or feature */
    int64_t distinct;
} shaper;

static void tally_values(shaper *state, const sv_matrix *from, const int64_t *rows, int64_t count,
                         int64_t column) {
    int64_t known = 0;
    for (int64_t i = 0; i < count; i++) {
        const double value = sv_matrix_at(from, rows ? rows[i] : i, column);
        if (!isnan(value))
            state->cells[known++] = (sv_weighted){value, 1};
    }
    state->distinct = known > 0 ? sv_sort_and_merge(state->cells, known, state->room) : 0;
}

/* A row with enough copies for a segment is a fact about the data, and no accident. */
int32_t sv_drop_copies(const sv_texture *texture, const sv_matrix *data, int64_t *rows, int64_t *count) {
    const int64_t by_chance = 1 + (int64_t)(DEPENDENCE * texture->coincidence * (double)*count);
    return sv_thin_copies(data, (sv_thinning){by_chance, sv_max(by_chance, SV_FEWEST_ROWS), SV_LEAST_SHARE},
                          rows, count);
}

/* Sets the coincidence from the distinct rows, which copies and weights cannot sway. `are_points` tells
 * whether the table is only a few common rows, with no sign of having been rounded to them: they are not
 * counts or ratings, and they do not fill the grid of their values. */
static int32_t study_copies(shaper *state, bool *are_points) {
    SV_SCOPED_POOL(pool);
    int64_t *rows = sv_pool_copy(&pool, state->rows, state->count, sizeof *rows), common = state->count;
    SV_TRY(pool.status);
    SV_TRY(sv_thin_copies(state->data, (sv_thinning){0, common, SV_LEAST_SHARE}, rows, &common));
    *are_points = common == state->count;
    int64_t distinct = state->count;
    memcpy(rows, state->rows, distinct * sizeof *rows);
    SV_TRY(sv_thin_copies(state->data, (sv_thinning){1, 1, SV_LEAST_SHARE}, rows, &distinct));

    double grid = 1;
    state->texture->coincidence = 1;
    for (int64_t column = 0; column < state->data->columns; column++) {
        tally_values(state, state->data, rows, distinct, column);
        if (state->distinct < 2)
            continue;
        double most = 0;
        for (int64_t i = 0; i < state->distinct; i++)
            most = fmax(most, state->cells[i].weight);
        state->texture->coincidence *= most / (double)distinct;
        grid *= (double)state->distinct;
        *are_points &=
            state->cells[state->distinct - 1].value - state->cells[0].value != (double)state->distinct - 1;
    }
    *are_points &= grid > (double)distinct;
    return SV_OK;
}

/* Appends the column's levels, if it is discrete. A number is if the sample has its few values, ends and all.
 */
static void add_if_discrete(shaper *state, int64_t column) {
    const sv_scaler *scaler = &state->space->scaler;
    sv_discrete *discrete = &state->space->discrete;
    const int64_t stated = scaler->schema->fields[column].levels;
    if (scaler->low[column] == scaler->high[column])
        return;
    if (stated == 0) {
        tally_values(state, state->data, state->rows, state->count, column);
        if (state->distinct < 2 || state->distinct > FEW_VALUES ||
            state->cells[0].value != scaler->low[column] ||
            state->cells[state->distinct - 1].value != scaler->high[column])
            return;
    }
    for (int64_t level = 0; level < (stated > 0 ? stated : state->distinct); level++)
        discrete->values[discrete->levels++] = stated > 0 ? (double)level : state->cells[level].value;
    discrete->weights[discrete->count] = state->shares[column];
    discrete->columns[discrete->count++] = column;
    discrete->first[discrete->count] = discrete->levels;
}

/* Each prior is worth one row. It is centred on the rates of all rows, which have Jeffreys's prior. */
static int32_t set_priors(const shaper *state, sv_pool *pool) {
    sv_discrete *discrete = &state->space->discrete;
    SV_SCOPED_POOL(scratch);
    int32_t *levels = SV_NEW(&scratch, discrete->count, int32_t);
    double *tallies = SV_NEW(&scratch, discrete->levels + 1, double);
    discrete->priors = SV_NEW(pool, discrete->levels, double);
    SV_TRY(scratch.status);
    SV_TRY(pool->status);
    for (int64_t row = 0; row < state->count; row++) {
        sv_discrete_read(discrete, &state->space->scaler, state->data, state->rows[row], levels);
        for (int64_t i = 0; i < discrete->count; i++)
            tallies[levels[i]]++;
    }
    for (int64_t level = 0; level < discrete->levels; level++)
        discrete->priors[level] = 0.5;
    sv_discrete_rates(discrete, tallies, discrete->priors);
    return SV_OK;
}

static int32_t find_discrete(shaper *state, bool wanted, sv_pool *pool) {
    sv_space *space = state->space;
    sv_discrete *discrete = &space->discrete;
    int64_t most_levels = 0;
    for (int64_t column = 0; column < space->scaler.columns; column++)
        most_levels += sv_max(space->scaler.schema->fields[column].levels, FEW_VALUES);
    *discrete = (sv_discrete){.columns = SV_NEW(pool, space->scaler.columns, int64_t),
                              .first = SV_NEW(pool, space->scaler.columns + 1, int64_t),
                              .weights = SV_NEW(pool, space->scaler.columns, double),
                              .values = SV_NEW(pool, most_levels, double)};
    SV_TRY(pool->status);
    for (int64_t column = 0; wanted && column < space->scaler.columns; column++)
        add_if_discrete(state, column);
    /* More such columns than a node has terms sum to something normal, and go into the components. */
    if (discrete->count > SV_MOST_TERMS)
        discrete->count = discrete->levels = 0;
    for (const int64_t *column = discrete->columns; column < discrete->columns + discrete->count; column++)
        for (int64_t i = space->scaler.first[*column]; i < space->scaler.first[*column + 1]; i++)
            space->gain[i] = 0;
    return set_priors(state, pool);
}

/* Kurtosis less squared skewness is 3 for a normal column, and falls towards 1 as it splits in two. A column
 * that is clearly below 3 gains weight, so that noise columns do not crowd it out of the
 * components. */
static double gain_of(shaper *state, const sv_grain *grain) {
    double count = 0, mean = 0, variance = 0, third = 0, fourth = 0;
    sv_weighted *blurred = state->room;
    for (const sv_weighted *cell = state->cells; cell < state->cells + state->distinct; cell++)
        for (int64_t copy = 0; copy < (int64_t)cell->weight; copy++, count++)
            mean += (blurred++)->value = sv_blur_cell(grain, cell->value, &state->random);
    for (const sv_weighted *cell = state->room; cell < blurred; cell++) {
        const double offset = cell->value - mean / count;
        variance += offset * offset / count;
        third += offset * offset * offset / count;
        fourth += sv_square(offset * offset) / count;
    }
    const double shape = (fourth - third * third / variance) / (variance * variance);
    const double normal_at_least = 3 - CLEARLY * sqrt(24 / count);
    return shape >= 1 ? fmax(normal_at_least / shape, 1) : 1;
}

static int32_t shape_feature(shaper *state, int64_t feature, bool is_blurred) {
    sv_space *space = state->space;
    sv_grain *grain = &state->texture->grains[feature];
    const double stretch = sqrt(state->shares[sv_feature_column(&space->scaler, feature)]);
    tally_values(state, &(sv_matrix)SV_MATRIX_F64(state->table, state->count, space->columns), NULL,
                 state->count, feature);
    if (state->distinct == 0)
        return SV_OK;
    double *unit = &space->unit[feature];
    const double step = sv_rounding_step(state->cells, state->distinct, state->room);
    *unit = fmax(stretch, step / KNEE); /* a rare value would otherwise outweigh every measurement */
    for (int64_t i = 0; i < state->distinct; i++)
        state->cells[i].value = sv_space_scale(space, feature, state->cells[i].value);
    if (is_blurred)
        SV_TRY(sv_grain_init(grain, state->scratch, state->cells, state->distinct, step / *unit));
    space->gain[feature] = stretch * gain_of(state, grain);
    sv_grain_rescale(grain, space->gain[feature]);
    return SV_OK;
}

static int32_t shape_features(shaper *state, bool is_blurred, sv_team *team) {
    sv_space *space = state->space;
    const int64_t columns = space->columns;
    for (int64_t i = 0; i < state->count; i++)
        sv_scale_row(&space->scaler, state->data, state->rows[i], state->table + i * columns);
    space->knee = KNEE;
    for (int64_t feature = 0; feature < columns; feature++) {
        sv_team_stage(team, "shaping", 0.5 * (double)feature / (double)columns, 0.5);
        SV_TRY(sv_team_poll(team, 0));
        if (space->gain[feature] > 0)
            SV_TRY(shape_feature(state, feature, is_blurred));
    }
    for (int64_t cell = 0; cell < state->count * columns; cell++)
        state->table[cell] =
            isnan(state->table[cell]) ? 0 : sv_space_scale(space, cell % columns, state->table[cell]);
    return SV_OK;
}

int32_t sv_shape_space(const sv_population *population, int64_t seed, sv_team *team, sv_pool *pool,
                       sv_space *space, sv_pool *scratch, sv_texture *texture) {
    const int64_t count = sv_min(SV_SAMPLE, population->usable);
    SV_SCOPED_POOL(own);
    shaper state = {space,
                    texture,
                    scratch,
                    population->data,
                    sv_random_stream(seed, "shaping", 0),
                    count,
                    .rows = SV_NEW(&own, count, int64_t),
                    .table = SV_NEW(&own, count * space->columns, double),
                    .shares = space->scaler.emphasis,
                    .cells = SV_NEW(&own, count, sv_weighted),
                    .room = SV_NEW(&own, 2 * count, sv_weighted)};
    texture->grains = SV_NEW(scratch, space->columns, sv_grain);
    SV_TRY(own.status);
    SV_TRY(scratch->status);
    sv_population_draw(population, count, &state.random, state.rows);
    bool are_points;
    SV_TRY(study_copies(&state, &are_points));
    SV_TRY(sv_drop_copies(texture, population->data, state.rows, &state.count));
    SV_TRY(find_discrete(&state, !are_points, pool));
    SV_TRY(shape_features(&state, !are_points, team));

    space->width = (int)sv_clamp((int64_t)sqrt((double)state.count), 2, SV_MOST_COMPONENTS);
    double rescaled;
    sv_team_stage(team, "shaping", 0.5, 1);
    SV_TRY(sv_find_components(state.table, state.count, team, pool, space, &rescaled));
    for (int64_t feature = 0; feature < space->columns; feature++)
        sv_grain_rescale(&texture->grains[feature], rescaled);
    return SV_OK;
}
