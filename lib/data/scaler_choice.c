/* What a scaler makes of its totals: each column's curve, and then its offset and span. */
#include "base/numbers.h"
#include "data/scaler.h"

#include <float.h>
#include <math.h>

#define LEAST_SPAN 1e-290       /* the inverse of a narrower one would overflow */
#define LEAST_SCALED_SPAN 1e-12 /* squares of scaled differences must not vanish in float32 */

/* A difference of nearly equal numbers: tiny, and with only a few of its bits set. */
static bool is_residue(double value) {
    int exponent;
    const double bits = ldexp(frexp(value, &exponent), 8);
    return value == 0 || (fabs(value) < 1e-10 && fabs(value) > 1e-20 && bits == floor(bits));
}

/* Float32's rounding counts only for small numbers, since times and positions vary as little for their size.
 */
bool sv_is_rounding(double low, double high) {
    const double size = fmax(fabs(low), fabs(high)), range = high - low;
    return range <= LEAST_SPAN || (range <= 64 * DBL_EPSILON * size && range < 1) ||
           (size <= 128 && range <= 4 * FLT_EPSILON * size) || (is_residue(low) && is_residue(high));
}

/* The column's distinct values in rising order, with its true ends. `cells` has room for twice the rows
 * and 4. */
static int64_t tally(const sv_scaler *scaler, const sv_matrix *rows, const double *weights, int64_t column,
                     sv_weighted *cells) {
    int64_t count = 0;
    double lightest = INFINITY;
    bool has_low = false, has_high = false;
    for (int64_t row = 0; row < rows->rows; row++) {
        const sv_weighted cell = {sv_matrix_at(rows, row, column), weights ? weights[row] : 1};
        if (!(cell.value >= scaler->low[column] && cell.value <= scaler->high[column] && cell.weight > 0))
            continue;
        cells[count++] = cell;
        lightest = cell.weight < lightest ? cell.weight : lightest;
        has_low |= cell.value == scaler->low[column];
        has_high |= cell.value == scaler->high[column];
    }
    const double slight = count > 0 ? lightest / 2 : 1;
    if (!has_low)
        cells[count++] = (sv_weighted){scaler->low[column], slight};
    if (!has_high)
        cells[count++] = (sv_weighted){scaler->high[column], slight};
    return sv_sort_and_merge(cells, count, cells + count);
}

/* A column with zeros gets log(1 + x), or a smaller shift if its other values go below 1. */
static int32_t fit_logarithm(sv_scaler *scaler, int64_t column, double least_positive) {
    sv_curve *curve = &scaler->curves[column];
    if (scaler->low[column] < 0)
        return sv_refuse_cell(
            scaler->schema, -1, column,
            "has values below zero, which have no logarithm: give it " SV_OPTION("arcsinh"));
    curve->shift = scaler->low[column] > 0 ? 0 : fmax(fmin(1, least_positive), LEAST_SPAN);
    curve->floor = SV_LOG_FLOOR * fmax(scaler->low[column] + curve->shift, LEAST_SPAN);
    return SV_OK;
}

int32_t sv_choose_curves(sv_scaler *scaler, sv_pool *pool, const sv_matrix *rows, const double *weights) {
    SV_SCOPED_POOL(scratch);
    sv_weighted *cells = SV_NEW(&scratch, 2 * rows->rows + 4, sv_weighted);
    SV_TRY(scratch.status);
    for (int64_t column = 0; column < scaler->columns; column++) {
        sv_curve *curve = &scaler->curves[column];
        const bool is_open = curve->kind == SV_STRAIGHT && scaler->automatic &&
                             sv_is_measured(&scaler->schema->fields[column]);
        if (scaler->low[column] == scaler->high[column]) {
            curve->kind = SV_STRAIGHT;
        } else if (is_open || curve->kind == SV_LOG || sv_has_knots(curve)) {
            const int64_t count = tally(scaler, rows, weights, column, cells);
            if (is_open && scaler->evens_skew && sv_curve_even_skew(curve, cells, count))
                continue;
            if (is_open)
                sv_curve_choose(curve, cells, count, scaler->kind == SV_SCALE_ZSCORE);
            if (curve->kind == SV_LOG)
                SV_TRY(fit_logarithm(scaler, column, cells[1].value));
            if (sv_has_knots(curve))
                SV_TRY(sv_curve_fit(curve, pool, cells, count, scaler->kind == SV_SCALE_ZSCORE));
        }
    }
    return SV_OK;
}

double sv_height_range(const sv_scaler *scaler, int64_t column, double *low, double *high) {
    const sv_curve *curve = &scaler->curves[column];
    *low = sv_has_knots(curve) ? 0 : sv_curve_height(curve, scaler->low[column]);
    *high = sv_has_knots(curve) ? 1 : sv_curve_height(curve, scaler->high[column]);
    return *high - *low > LEAST_SPAN ? *high - *low : 0;
}

static void scale_between(sv_scaler *scaler, int64_t column, double low, double high) {
    const double span = high - low > LEAST_SPAN ? high - low : 0;
    scaler->offset[column] = scaler->inverted[column] ? high : low;
    scaler->span[column] = scaler->inverted[column] ? -span : span;
}

/* Whether a common or a stated range can be meant for the column. */
static bool is_plain_number(const sv_scaler *scaler, int64_t column) {
    const sv_field *field = &scaler->schema->fields[column];
    return scaler->curves[column].kind == SV_STRAIGHT && field->kind != SV_DATE && field->levels == 0 &&
           !field->is_target;
}

static void span_numbers(sv_scaler *scaler, const double *variances) {
    double lowest = INFINITY, highest = -INFINITY;
    for (int64_t column = 0; column < scaler->columns; column++) {
        lowest = is_plain_number(scaler, column) ? fmin(lowest, scaler->low[column]) : lowest;
        highest = is_plain_number(scaler, column) ? fmax(highest, scaler->high[column]) : highest;
    }
    scaler->common_span = highest > lowest ? highest - lowest : 1;
    for (int64_t column = 0; column < scaler->columns; column++) {
        double low, high;
        sv_height_range(scaler, column, &low, &high);
        if (scaler->kind == SV_SCALE_COMMON && is_plain_number(scaler, column)) {
            scale_between(scaler, column, lowest, highest);
        } else if (scaler->kind == SV_SCALE_RANGE && is_plain_number(scaler, column)) {
            scale_between(scaler, column, scaler->stated_low, scaler->stated_high);
        } else if (scaler->kind == SV_SCALE_NONE) { /* inverted, it is mirrored within its own range */
            scaler->offset[column] = scaler->inverted[column] ? low + high : 0;
            scaler->span[column] = scaler->inverted[column] ? -1 : 1;
        } else {
            scale_between(scaler, column, low, high);
        }
        if (scaler->kind == SV_SCALE_ZSCORE) {
            scaler->offset[column] = scaler->mean[column];
            scaler->span[column] *= sqrt(variances[column]);
        }
    }
}

static double impurity_of(const sv_scaler *scaler, int64_t column) {
    double impurity = 0;
    for (int64_t i = scaler->first[column]; i < scaler->first[column + 1]; i++)
        impurity += scaler->shares[i] * (1 - scaler->shares[i]);
    return impurity;
}

/* Of all a column's features together. */
static double scaled_variance(const sv_scaler *scaler, const double *variances, int64_t column) {
    double low, high;
    if (scaler->span[column] == 0)
        return 0;
    return sv_is_category(scaler, column)
               ? impurity_of(scaler, column) / sv_square(scaler->span[column])
               : variances[column] *
                     sv_square(sv_height_range(scaler, column, &low, &high) / scaler->span[column]);
}

/* The mean variance, once scaled, of the columns that vary and are neither categories nor the target. */
static double usual_variance(const sv_scaler *scaler, const double *variances) {
    double sum = 0, count = 0;
    for (int64_t column = 0; column < scaler->columns; column++) {
        if (!sv_is_category(scaler, column) && !scaler->schema->fields[column].is_target &&
            scaler->span[column] != 0 && variances[column] > 0) {
            sum += scaled_variance(scaler, variances, column);
            count++;
        }
    }
    return count > 0 ? sum / count : scaler->kind == SV_SCALE_ZSCORE ? 1 : 0.25;
}

/* A category's features have a total variance of (1 - sum of squared shares) / span^2. On a scale from 0 to
 * 1, two levels are never further apart than 1, however rare one is. */
static void span_categories(sv_scaler *scaler, const double *variances) {
    const double usual = usual_variance(scaler, variances);
    const bool is_bounded = scaler->kind != SV_SCALE_ZSCORE && scaler->kind != SV_SCALE_NONE;
    for (int64_t column = 0; column < scaler->columns; column++) {
        if (!sv_is_category(scaler, column))
            continue;
        const double impurity = impurity_of(scaler, column);
        const double span = impurity > 1e-12 ? sqrt(impurity / usual) : M_SQRT2;
        scaler->offset[column] = 0;
        scaler->span[column] = is_bounded ? fmax(span, M_SQRT2) : span;
    }
}

static int32_t check_scaled_spans(const sv_scaler *scaler) {
    double widest = 0, low, high;
    for (int64_t column = 0; column < scaler->columns; column++)
        if (scaler->span[column] != 0)
            widest = fmax(widest, sv_height_range(scaler, column, &low, &high) / fabs(scaler->span[column]));
    if (widest > 0 && widest < LEAST_SCALED_SPAN)
        return SV_FAIL(SV_ERROR_DATA, "no column spans more than %g once scaled: choose another scale",
                       widest);
    return SV_OK;
}

static int32_t weigh_layers(sv_scaler *scaler, const double *variances) {
    SV_SCOPED_POOL(pool);
    double *scaled = SV_NEW(&pool, scaler->columns, double);
    SV_TRY(pool.status);
    for (int64_t column = 0; column < scaler->columns; column++)
        scaled[column] = scaled_variance(scaler, variances, column);
    SV_TRY(sv_layer_factors(scaler->schema, scaled, scaler->emphasis));
    for (int64_t column = 0; column < scaler->columns; column++)
        scaler->span[column] /= sqrt(scaler->emphasis[column]);
    return SV_OK;
}

int32_t sv_choose_spans(sv_scaler *scaler, const double *variances) {
    span_numbers(scaler, variances);
    if (variances)
        span_categories(scaler, variances);
    if (variances && scaler->is_weighted)
        SV_TRY(weigh_layers(scaler, variances));
    SV_TRY(check_scaled_spans(scaler));
    return sv_scaler_finish(scaler);
}

bool sv_scaler_admit(sv_scaler *scaler, const sv_matrix *data, const double *weights, int64_t column) {
    double low = scaler->low[column], high = scaler->high[column];
    for (int64_t row = 0; scaler->span[column] == 0 && row < data->rows; row++) {
        const double value = weights && weights[row] == 0 ? NAN : sv_matrix_at(data, row, column);
        low = fmin(low, value);
        high = fmax(high, value);
    }
    if (scaler->span[column] != 0 || sv_is_rounding(low, high))
        return false;
    scaler->curves[column] = (sv_curve){.kind = SV_STRAIGHT};
    scaler->mean[column] = scaler->low[column];
    scaler->low[column] = low;
    scaler->high[column] = high;
    scale_between(scaler, column, low, high);
    scaler->span[column] /= sqrt(scaler->emphasis[column]);
    return true;
}
