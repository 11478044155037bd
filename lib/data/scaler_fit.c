/* The rounds over the rows that fit a scaler. */
#include "base/numbers.h"
#include "data/sparse.h"

#include <math.h>

enum { CELLS_AT_ONCE = 1 << 16 };

/* A round's totals, as views into one array. */
typedef struct tallies {
    double *rows, *weight, *column_weight, *sum; /* added */
    double *high, *negated_low;                  /* the ranges' maxima */
    double *squares, *level_weight;              /* in their place, the spreads add these */
} tallies;

static tallies tallies_in(double *values, int64_t columns) {
    double *each = values + 2, *third = each + 2 * columns;
    return (tallies){values, values + 1,      each,  each + columns,
                     third,  third + columns, third, third + columns};
}

int32_t sv_scaler_totals(const sv_scaler *scaler, sv_pool *pool, int workers, sv_totals *totals) {
    const int64_t columns = scaler->columns;
    if (scaler->round == SV_SCALER_DRAW)
        return sv_draw_totals(&scaler->draw, pool, totals);
    return scaler->round == SV_SCALER_RANGES
               ? sv_totals_init(totals, pool, 2 + 2 * columns, 2 * columns, workers)
               : sv_totals_init(totals, pool, 2 + 3 * columns + scaler->features, 0, workers);
}

typedef struct scaler_input {
    const sv_scaler *scaler;
    const sv_matrix *data;
    const double *weights;
} scaler_input;

static void tally_range(const double *restrict x, double weight, int64_t columns,
                        double *restrict column_weight, double *restrict sum, double *restrict high,
                        double *restrict negated_low) {
    for (int64_t column = 0; column < columns; column++) {
        const double value = x[column];
        column_weight[column] += isnan(value) ? 0 : weight;
        sum[column] += isnan(value) ? 0 : weight * value;
        high[column] = value > high[column] ? value : high[column];
        negated_low[column] = -value > negated_low[column] ? -value : negated_low[column];
    }
}

/* Heights are taken from a first guess at their mean, in units of their range, so that the squares neither
 * cancel, overflow nor vanish. Until the spans are chosen, `factor` is one over that range. */
static void tally_spread(const sv_scaler *scaler, const double *restrict x, double weight, tallies to) {
    double *restrict column_weight = to.column_weight, *restrict sum = to.sum, *restrict squares = to.squares;
    for (int64_t column = 0; column < scaler->columns; column++) {
        const double offset = (x[column] - scaler->mean[column]) * scaler->factor[column];
        column_weight[column] += isnan(offset) ? 0 : weight;
        sum[column] += isnan(offset) ? 0 : weight * offset;
        squares[column] += isnan(offset) ? 0 : weight * offset * offset;
    }
    for (int64_t column = 0; scaler->features > scaler->columns && column < scaler->columns; column++)
        if (sv_is_category(scaler, column) && !isnan(x[column]))
            to.level_weight[scaler->first[column] + (int64_t)x[column]] += weight;
}

static void tally_row(const sv_scaler *scaler, const double *x, double weight, tallies to) {
    int64_t first_cell = 0;
    while (first_cell < scaler->columns && isnan(x[first_cell]))
        first_cell++;
    if (weight == 0 || first_cell == scaler->columns)
        return;
    if (scaler->round == SV_SCALER_RANGES)
        tally_range(x, weight, scaler->columns, to.column_weight, to.sum, to.high, to.negated_low);
    else
        tally_spread(scaler, x, weight, to);
    *to.rows += 1;
    *to.weight += weight;
}

/* The ranges of sparse rows that miss no cell. A column with fewer entries than rows has a zero too. */
static int32_t tally_entries(const scaler_input *job, int64_t first, int64_t end, tallies to) {
    const sv_matrix *data = job->data;
    SV_SCOPED_POOL(pool);
    double *entries = SV_NEW(&pool, data->columns, double);
    SV_TRY(pool.status);
    for (int64_t row = first; row < end; row++) {
        const double weight = job->weights ? job->weights[row] : 1;
        if (weight == 0)
            continue;
        *to.rows += 1;
        *to.weight += weight;
        SV_EACH_ENTRY (entry, data, row) {
            const int64_t column = sv_csr_column(data, entry);
            const double value = sv_csr_value(data, entry);
            entries[column]++;
            to.sum[column] += weight * value;
            to.high[column] = fmax(to.high[column], value);
            to.negated_low[column] = fmax(to.negated_low[column], -value);
        }
    }
    for (int64_t column = 0; column < data->columns; column++) {
        to.column_weight[column] = *to.weight;
        if (entries[column] < *to.rows) {
            to.high[column] = fmax(to.high[column], 0);
            to.negated_low[column] = fmax(to.negated_low[column], -0.0);
        }
    }
    return SV_OK;
}

static int32_t gather_block(void *context, int64_t first, int64_t end, int worker, double *partial) {
    const scaler_input *job = context;
    const sv_scaler *scaler = job->scaler;
    const int64_t columns = scaler->columns;
    const int64_t step = scaler->round == SV_SCALER_RANGES ? 1 : sv_clamp(CELLS_AT_ONCE / columns, 1, 256);
    (void)worker;
    if (scaler->round == SV_SCALER_RANGES && sv_is_sparse(job->data) &&
        !sv_csr_has_gaps(job->data, first, end))
        return tally_entries(job, first, end, tallies_in(partial, columns));
    SV_SCOPED_POOL(pool);
    double *x = SV_NEW(&pool, step * columns, double);
    SV_TRY(pool.status);
    for (; first < end; first += step) {
        const int64_t rows = sv_min(step, end - first);
        for (int64_t i = 0; i < rows; i++)
            sv_matrix_read_row(job->data, first + i, x + i * columns);
        for (int64_t column = 0; scaler->round == SV_SCALER_SPREADS && column < columns; column++)
            sv_curve_apply(&scaler->curves[column], x + column, rows, columns);
        for (int64_t i = 0; i < rows; i++)
            tally_row(scaler, x + i * columns, job->weights ? job->weights[first + i] : 1,
                      tallies_in(partial, columns));
    }
    return SV_OK;
}

int32_t sv_scaler_gather(const sv_scaler *scaler, const sv_matrix *data, const double *weights, sv_team *team,
                         sv_totals *totals) {
    if (sv_is_sparse(data))
        SV_TRY(sv_check_sparse_scaling(scaler));
    sv_team_stage(team, "scaling", 0, 1);
    if (scaler->round == SV_SCALER_DRAW)
        return sv_draw_gather(&scaler->draw, data, weights, team, totals);
    return sv_for_blocks(team, data->rows, sv_row_work(data, 100), gather_block,
                         &(scaler_input){scaler, data, weights}, totals);
}

static int32_t keep_ranges(sv_scaler *scaler, tallies from) {
    if (*from.rows == 0)
        return SV_FAIL(SV_ERROR_DATA,
                       "there are no rows to train on: every row is empty or has the weight 0");
    scaler->rows = *from.rows;
    scaler->weight = *from.weight;
    for (int64_t column = 0; column < scaler->columns; column++) {
        if (from.column_weight[column] == 0)
            return sv_refuse_cell(scaler->schema, -1, column, "has no values: leave it out");
        double low = -from.negated_low[column], high = from.high[column];
        if (sv_is_rounding(low, high))
            low = high = low <= 0 && high >= 0 ? 0 : low / 2 + high / 2;
        scaler->low[column] = low;
        scaler->high[column] = high;
        scaler->mean[column] = fmin(fmax(from.sum[column] / from.column_weight[column], low), high);
    }
    return SV_OK;
}

static bool has_curve(const sv_scaler *scaler, sv_curve_kind kind) {
    int64_t column = 0;
    while (column < scaler->columns && scaler->curves[column].kind != kind)
        column++;
    return column < scaler->columns;
}

/* Goes on to the spreads if anything depends on them, and else finishes. */
static int32_t settle_curves(sv_scaler *scaler, sv_pool *pool, const sv_matrix *rows, const double *weights) {
    SV_TRY(sv_choose_curves(scaler, pool, rows, weights));
    bool needs_spreads = scaler->kind == SV_SCALE_ZSCORE || scaler->is_weighted;
    for (int64_t column = 0; column < scaler->columns; column++) {
        double low, high;
        const double range = sv_height_range(scaler, column, &low, &high);
        scaler->factor[column] = range > 0 ? 1 / range : 0;
        scaler->mean[column] = sv_curve_height(&scaler->curves[column], scaler->mean[column]);
        needs_spreads |= scaler->curves[column].kind != SV_STRAIGHT || sv_is_category(scaler, column);
    }
    scaler->round = SV_SCALER_SPREADS;
    return needs_spreads ? SV_OK : sv_choose_spans(scaler, NULL);
}

static int32_t keep_spreads(sv_scaler *scaler, tallies from) {
    SV_SCOPED_POOL(pool);
    double *variances = SV_NEW(&pool, scaler->columns, double);
    SV_TRY(pool.status);
    for (int64_t column = 0; column < scaler->columns; column++) {
        const double weight = from.column_weight[column], shift = from.sum[column] / weight;
        if (weight == 0)
            return sv_refuse_cell(scaler->schema, -1, column, "has no values in this round");
        variances[column] = fmax(from.squares[column] / weight - shift * shift, 0);
        if (scaler->curves[column].kind != SV_STRAIGHT && scaler->factor[column] > 0)
            scaler->mean[column] += shift / scaler->factor[column];
        for (int64_t i = scaler->first[column];
             sv_is_category(scaler, column) && i < scaler->first[column + 1]; i++)
            scaler->shares[i] =
                scaler->features > scaler->columns ? fmin(from.level_weight[i] / weight, 1) : 1;
    }
    return sv_choose_spans(scaler, variances);
}

/* `data` is NULL for pieces. Otherwise it has all the rows, and ranks are exact. */
static int32_t end_draw(sv_scaler *scaler, sv_pool *pool, const sv_matrix *data, const double *weights) {
    if (!has_curve(scaler, SV_RANK))
        return settle_curves(scaler, pool, &scaler->draw.rows, scaler->draw.weights);
    return data ? settle_curves(scaler, pool, data, weights)
                : SV_FAIL(SV_ERROR_OPTION,
                          SV_BARE_OPTION("scale") "=rank needs all the rows at once, not pieces");
}

static int32_t end_round(sv_scaler *scaler, sv_pool *pool, sv_pool *draws, const double *totals,
                         const sv_matrix *data, const double *weights) {
    sv_draw *draw = &scaler->draw;
    if (scaler->round == SV_SCALER_SPREADS)
        return keep_spreads(scaler, tallies_in((double *)totals, scaler->columns));
    if (scaler->round == SV_SCALER_RANGES) {
        SV_TRY(keep_ranges(scaler, tallies_in((double *)totals, scaler->columns)));
        if (scaler->keeps_draw || scaler->automatic || has_curve(scaler, SV_ROBUST) ||
            has_curve(scaler, SV_LOG)) {
            scaler->round = SV_SCALER_DRAW;
            return sv_draw_begin(draw, draws, scaler->columns, scaler->low, scaler->high, scaler->mean);
        }
    } else {
        SV_TRY(sv_draw_end_round(draw, draws, totals));
        if (!sv_draw_is_done(draw))
            return SV_OK;
    }
    return end_draw(scaler, pool, data, weights);
}

int32_t sv_scaler_end_round(sv_scaler *scaler, sv_pool *pool, sv_pool *draws, const double *totals) {
    return end_round(scaler, pool, draws, totals, NULL, NULL);
}

/* Rows that did not set the ranges, and a scale that the data did not set, can leave values out of bounds. */
static bool may_be_out_of_bounds(const sv_scaler *scaler, const double *weights) {
    bool beyond = weights != NULL;
    for (int64_t column = 0; column < scaler->columns; column++)
        beyond |= scaler->low[column] < scaler->least[column] || scaler->high[column] > scaler->most[column];
    return beyond;
}

int32_t sv_scaler_fit(sv_scaler *scaler, sv_pool *pool, sv_pool *draws, const sv_matrix *data,
                      const double *weights, sv_team *team, bool *has_gaps) {
    SV_SCOPED_POOL(own_draws);
    draws = scaler->keeps_draw ? draws : &own_draws;
    SV_TRY(sv_scaler_check(scaler, data, team, has_gaps));
    while (scaler->round != SV_SCALER_FITTED) {
        SV_SCOPED_POOL(scratch);
        sv_totals totals;
        if (scaler->round == SV_SCALER_DRAW) {
            SV_TRY(sv_draw_from(&scaler->draw, draws, data, weights, team));
            SV_TRY(end_draw(scaler, pool, data, weights));
        } else {
            SV_TRY(sv_scaler_totals(scaler, &scratch, sv_team_size(team), &totals));
            SV_TRY(sv_scaler_gather(scaler, data, weights, team, &totals));
            SV_TRY(end_round(scaler, pool, draws, totals.values, data, weights));
        }
    }
    if (sv_is_sparse(data))
        SV_TRY(sv_check_zeros_kept(scaler));
    return may_be_out_of_bounds(scaler, weights) ? sv_scaler_check(scaler, data, team, has_gaps) : SV_OK;
}

int32_t sv_fit_scaler(sv_scaler *scaler, sv_pool *pool, const sv_schema *schema, const sv_options *options,
                      sv_scale_kind usual, const sv_matrix *data, const double *weights, sv_team *team,
                      bool *has_gaps) {
    SV_TRY(sv_scaler_init(scaler, pool, schema, options, usual));
    SV_TRY(sv_scaler_take_lists(scaler, options));
    return sv_scaler_fit(scaler, pool, NULL, data, weights, team, has_gaps);
}
