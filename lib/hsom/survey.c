#include "hsom/survey.h"

#include "base/matrix.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

enum { SURVEY_ROWS = 2000 };
#define TIE_WIDTH 2.5   /* times its share: a blurred tie is no denser than a normal's peak */
#define WIDEST_STEP 3.0 /* units; a rare flag would otherwise outweigh every measurement */
#define COARSE_STEP 0.3 /* units */
#define MOST_GAIN 2.0
#define DEPENDENCE 4.0 /* how much more often rows may coincide than independent columns would have it */

typedef struct gap_between {
    double size, weight;
} gap_between;

/* One column's known cells, rising. */
typedef struct column_cells {
    double *values;
    gap_between *gaps;
    int64_t count;
} column_cells;

static int64_t run_length(const column_cells *cells, int64_t first) {
    int64_t end = first + 1;
    while (end < cells->count && cells->values[end] == cells->values[first])
        end++;
    return end - first;
}

/* The step to which values were rounded: a low quantile of the gaps between them, each weighted by the rows
 * on its emptier side. The smallest gap would be fooled by one value off the grid, such as a filled-in mean.
 */
static double find_step(const column_cells *cells) {
    int64_t count = 0;
    double total = 0;
    for (int64_t next = run_length(cells, 0), before = next; next < cells->count; next += before) {
        const int64_t after = run_length(cells, next);
        cells->gaps[count] =
            (gap_between){cells->values[next] - cells->values[next - 1], (double)sv_min(before, after)};
        total += cells->gaps[count++].weight;
        before = after;
    }
    qsort(cells->gaps, count, sizeof(gap_between), sv_compare_doubles);
    double passed = 0;
    for (int64_t i = 0; i < count; i++) {
        passed += cells->gaps[i].weight;
        if (passed >= total / 4)
            return cells->gaps[i].size;
    }
    return 0;
}

/* Where the outer hundredth of the cells makes most of the deviation, the rest sets the unit instead. */
static void resist_outliers(const column_cells *cells, double *centre, double *unit) {
    if (cells->count < 10)
        return;
    const int64_t outer = sv_max(1, cells->count / 100);
    const double low = cells->values[outer], high = cells->values[cells->count - 1 - outer];
    if (high > low)
        *unit = fmin(*unit, high / 2 - low / 2);
    *centre = 0;
    for (int64_t i = 0; i < cells->count; i++)
        *centre += fmin(fmax(cells->values[i], low), high) / (double)cells->count;
}

/* Returns the share of the commonest value. */
static double find_ties(const column_cells *cells, sv_grain *grain) {
    int64_t longest = 0;
    for (int64_t first = 0, run; first < cells->count; first += run) {
        run = run_length(cells, first);
        longest = sv_max(longest, run);
        const double share = (double)(run - 1) / (double)cells->count;
        if (share > 1.0 / SV_MOST_TIES && TIE_WIDTH * share > grain->step) {
            grain->tied[grain->ties] = cells->values[first];
            grain->widths[grain->ties++] = TIE_WIDTH * share;
        }
    }
    return (double)longest / (double)cells->count;
}

/* A row so common that its cells are ties is blurred widely, and may stay. */
int32_t sv_drop_copies(const sv_texture *texture, const sv_matrix *data, int64_t *rows, int64_t *count) {
    const int64_t by_chance = 1 + (int64_t)(DEPENDENCE * texture->coincidence * (double)*count);
    return sv_thin_copies(data, (sv_thinning){by_chance, 1.0 / SV_MOST_TIES, texture->coarse}, rows, count);
}

double sv_blur_cell(const sv_grain *grain, double scaled, sv_random *random) {
    double width = grain->step;
    for (int tie = 0; tie < grain->ties; tie++)
        if (fabs(scaled - grain->tied[tie]) < 1e-9)
            width = grain->widths[tie];
    return width > 0 ? scaled + width * (sv_random_uniform(random) - 0.5) : scaled;
}

static void rescale_grain(sv_grain *grain, double factor) {
    grain->step *= factor;
    for (int tie = 0; tie < grain->ties; tie++) {
        grain->tied[tie] *= factor;
        grain->widths[tie] *= factor;
    }
}

/* Kurtosis less squared skewness is 3 for a normal column, and falls towards 1 as it splits in two. A column
 * that is clearly below 3 gains up to twice the weight, so that noise columns do not crowd it out of the
 * components. */
static double gain_of(column_cells *cells, const sv_grain *grain, sv_random *random) {
    const double count = (double)cells->count;
    double mean = 0, variance = 0, third = 0, fourth = 0;
    for (int64_t i = 0; i < cells->count; i++) {
        cells->values[i] = sv_blur_cell(grain, cells->values[i], random);
        mean += cells->values[i] / count;
    }
    for (int64_t i = 0; i < cells->count; i++) {
        const double offset = cells->values[i] - mean;
        variance += offset * offset / count;
        third += offset * offset * offset / count;
        fourth += sv_square(offset * offset) / count;
    }
    const double shape = (fourth - third * third / variance) / (variance * variance);
    const double normal_at_least = 3 - 2 * sqrt(24 / count);
    return shape > 0 ? fmin(fmax(normal_at_least / shape, 1), MOST_GAIN) : 1;
}

/* `stretch` is what the column's weight has multiplied its z-scores by. */
static void survey_column(column_cells *cells, int64_t column, double stretch, sv_random *random,
                          sv_space *space, sv_texture *texture) {
    sv_grain *grain = &texture->grains[column];
    space->unit[column] = stretch;
    qsort(cells->values, cells->count, sizeof(double), sv_compare_doubles);
    resist_outliers(cells, &space->centre[column], &space->unit[column]);
    const double step = find_step(cells);
    space->unit[column] = fmax(space->unit[column], step / WIDEST_STEP);
    grain->step = step / space->unit[column];
    for (int64_t i = 0; i < cells->count; i++)
        cells->values[i] = sv_space_scale(space, column, cells->values[i]);
    texture->coincidence *= find_ties(cells, grain);
    space->gain[column] = stretch * gain_of(cells, grain, random);
    rescale_grain(grain, space->gain[column]);
}

/* Two levels differ in two features. Blurring each by two steps fills the gap between them evenly, so that
 * a category alone makes no valley. */
static void survey_level(int64_t feature, int64_t column, double stretch, sv_space *space,
                         sv_texture *texture) {
    const sv_scaler *scaler = &space->scaler;
    const double step = scaler->factor[column];
    space->unit[feature] = fmax(stretch, M_SQRT2 * step / WIDEST_STEP);
    space->gain[feature] = stretch;
    texture->grains[feature].step = 2 * stretch * step / space->unit[feature];
    if (sv_decode(scaler, column, scaler->centre) == (double)(feature - scaler->first[column]))
        texture->coincidence *= scaler->shares[feature];
}

/* Where the columns have only a few levels, rows are bound to coincide, and the blur alone sets them apart.
 */
static bool is_coarse(const sv_space *space, const sv_grain *grains) {
    double excess = 0;
    for (int64_t column = 0; column < space->columns; column++)
        if (space->gain[column] > 0)
            excess += log(grains[column].step / space->gain[column] / COARSE_STEP);
    return excess > 0;
}

int32_t sv_shape_space(const sv_population *population, int64_t seed, sv_team *team, sv_pool *pool,
                       sv_space *space, sv_texture *texture) {
    const int64_t count = sv_min(SURVEY_ROWS, population->usable), columns = space->columns;
    SV_SCOPED_POOL(scratch);
    int64_t *rows = SV_NEW(&scratch, count, int64_t);
    double *table = SV_NEW(&scratch, count * columns, double);
    column_cells cells = {SV_NEW(&scratch, count, double), SV_NEW(&scratch, count, gap_between), 0};
    double *shares = SV_NEW(&scratch, space->scaler.columns, double);
    SV_TRY(scratch.status);
    SV_TRY(sv_schema_shares(space->scaler.schema, shares));
    sv_random random = sv_random_stream(seed, "survey", 0);
    sv_population_draw(population, count, &random, rows);
    for (int64_t i = 0; i < count; i++)
        sv_scale_row(&space->scaler, population->data, rows[i], table + i * columns);

    space->width = SV_MOST_COMPONENTS;
    texture->coincidence = 1;
    for (int64_t column = 0; column < columns; column++) {
        sv_team_stage(team, "surveying", 0.5 * (double)column / (double)columns, 0.5);
        SV_TRY(sv_team_poll(team, 0));
        cells.count = 0;
        for (int64_t i = 0; i < count; i++)
            if (!isnan(table[i * columns + column]))
                cells.values[cells.count++] = table[i * columns + column];
        const int64_t source = sv_feature_column(&space->scaler, column);
        if (cells.count == 0 || space->gain[column] == 0)
            continue;
        if (sv_is_category(&space->scaler, source))
            survey_level(column, source, sqrt(shares[source]), space, texture);
        else
            survey_column(&cells, column, sqrt(shares[source]), &random, space, texture);
    }
    for (int64_t cell = 0; cell < count * columns; cell++)
        table[cell] = isnan(table[cell]) ? 0 : sv_space_scale(space, cell % columns, table[cell]);

    texture->coarse = is_coarse(space, texture->grains);
    int64_t distinct = count;
    SV_TRY(sv_drop_copies(texture, population->data, rows, &distinct));
    space->width = (int)sv_clamp((int64_t)sqrt((double)distinct), 2, SV_MOST_COMPONENTS);
    double rescaled;
    sv_team_stage(team, "surveying", 0.5, 1);
    SV_TRY(sv_find_components(table, count, team, pool, space, &rescaled));
    for (int64_t column = 0; column < columns; column++)
        rescale_grain(&texture->grains[column], rescaled);
    return SV_OK;
}
