/* How far a row is from its subgroup, and which columns make it so. docs/maths.md gives the terms. */
#include "base/numbers.h"
#include "hsom/judge.h"
#include "search/outliers.h"

#include <string.h>

#define MOST_LEVERAGE \
    0.75 /* of a row on what it is measured from; at 1 it would be infinitely far without itself */

static const double *point_of(const sv_judge *judge, int64_t index) {
    return judge->points + index * sv_coordinates(judge->space);
}

static void add_to_column(const sv_judge *judge, int64_t feature, double squares, double *columns) {
    if (columns)
        columns[sv_feature_column(&judge->space->scaler, feature)] += squares;
}

/* Here and below, `columns` is NULL or gets each column's part added. A missing cell counts as a usual one.
 */
static double from_centre(const sv_judge *judge, int64_t index, double *columns) {
    const sv_centres *centres = &judge->mixture->centres;
    const int64_t features = judge->space->columns;
    const double *x = judge->scaled + index * features,
                 *centre = centres->values + judge->verdicts[index].subgroup * features;
    double sum = 0;
    for (int64_t i = 0; i < features; i++) {
        const double squares = isnan(x[i]) ? 1 : sv_square(x[i] - centre[i]) / centres->variance;
        sum += squares;
        add_to_column(judge, i, isnan(x[i]) ? 0 : squares, columns);
    }
    return sum;
}

/* A known cell less its part in the components, over its variance; 0 where none was left out. */
static double residual_slope(const sv_judge *judge, int64_t index, int64_t feature) {
    const sv_space *space = judge->space;
    if (space->residuals[feature] == 0)
        return 0;
    const double inside = sv_dot(space->axes + feature * space->width, point_of(judge, index), space->width);
    return (judge->scaled[index * space->columns + feature] - inside) / space->residuals[feature];
}

/* `weight` is that of the row in each column's variance, which is taken out. */
static double off_components(const sv_judge *judge, int64_t index, double weight) {
    double sum = 0;
    for (int64_t i = 0; i < judge->space->columns; i++) {
        const double slope = residual_slope(judge, index, i);
        const double squares = isnan(slope) ? 1 : slope * slope * judge->space->residuals[i];
        sum += squares / (1 - fmin(weight * squares, MOST_LEVERAGE));
    }
    return sum;
}

/* Tempering crowds far values together, so in the data's own units their density is lower by its slope. */
static double of_tempering(const sv_judge *judge, int64_t index, double *columns) {
    const sv_space *space = judge->space;
    double sum = 0;
    for (int64_t i = 0; i < space->columns; i++) {
        const double excess = fabs(judge->scaled[index * space->columns + i]) - space->knee * space->gain[i];
        if (excess > 0) {
            sum += 2 * excess / space->gain[i];
            add_to_column(judge, i, 2 * excess / space->gain[i], columns);
        }
    }
    return sum;
}

/* A logarithm and tempering both draw far values in, and a number of few values is read as the nearest. So
 * what lies outside a column's training range also counts in the column's own units, and against the limit,
 * which many columns would otherwise raise past the reach of any one cell. */
static double outside_ranges(const sv_judge *judge, int64_t index, double *columns) {
    const sv_scaler *scaler = &judge->space->scaler;
    double sum = 0;
    for (int64_t column = 0; column < scaler->columns; column++) {
        const double value = sv_matrix_at(judge->data, judge->rows[index], column);
        const double low = scaler->low[column], high = scaler->high[column];
        if (!(value < low || value > high) || low == high || scaler->schema->fields[column].levels > 0)
            continue;
        const double reach = fmax(low - value, value - high) / (SV_FAR_RANGES * (high - low));
        const double squares = sv_square(judge->mixture->limit * fmin(reach, judge->space->farthest));
        sum += squares;
        if (columns)
            columns[column] += squares;
    }
    return sum;
}

/* The deviance of the row's levels from the subgroup's commonest. */
static double of_levels(const sv_judge *judge, int64_t index, double seen, double *columns) {
    const sv_discrete *discrete = &judge->space->discrete;
    const int64_t first = judge->verdicts[index].subgroup * discrete->levels;
    double sum = 0;
    for (int64_t i = 0; i < discrete->count; i++) {
        const int32_t own = sv_embedding_levels(&judge->embedding, index)[i];
        if (own == discrete->levels)
            continue;
        const double *rates = judge->rates + first, tally = judge->mixture->tallies[first + own];
        const double rate = rates[own] * (1 - seen * fmin(tally, 1) / (tally + discrete->priors[own]));
        double most = 0;
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++)
            most = fmax(most, rates[level]);
        const double squares = 2 * discrete->weights[i] * log(most / rate);
        sum += squares;
        if (columns)
            columns[discrete->columns[i]] += squares;
    }
    return sum;
}

static double within_components(const sv_judge *judge, int64_t index) {
    const sv_node *node = &judge->mixture->nodes[judge->verdicts[index].subgroup];
    return sv_square(sv_node_distance(node, judge->space->width, point_of(judge, index)));
}

double sv_judge_distance(const sv_judge *judge, int64_t index, double seen, double learnt_rows) {
    const double outside = outside_ranges(judge, index, NULL);
    if (!judge->mixture->nodes)
        return sqrt(from_centre(judge, index, NULL) + outside);
    const sv_node *node = &judge->mixture->nodes[judge->verdicts[index].subgroup];
    double within = within_components(judge, index),
           off = off_components(judge, index, seen > 0 ? seen / learnt_rows : 0);
    if (seen >
        0) { /* Sherman and Morrison's formula takes the row out of the covariance and the components */
        const double pull =
            sv_square(1 + 1 / node->rows) / (1 - fmin(within * node->leverage, MOST_LEVERAGE));
        off /= sv_square(1 - seen * fmin((within + 1) / learnt_rows, MOST_LEVERAGE));
        within *= 1 + seen * (pull - 1);
    }
    return sqrt(within + off + of_tempering(judge, index, NULL) + of_levels(judge, index, seen, NULL) +
                2 * (judge->peak - node->height) + outside);
}

bool sv_judge_is_stray(const sv_judge *judge, int64_t index) {
    return !judge->has_gap[index] &&
           within_components(judge, index) > sv_square(sv_stray_distance(judge->space->width));
}

/* A cell moves the row's place among the components, and so every column's residual. With A the axes and V
 * the residuals' variances, writes A' V^-1 e and the lower triangle of A' V^-1 A. */
static void project_residuals(const sv_judge *judge, int64_t index, double *slopes, double *curvatures) {
    const sv_space *space = judge->space;
    const int width = space->width;
    for (int64_t feature = 0; feature < space->columns; feature++) {
        const double *axis = space->axes + feature * width, slope = residual_slope(judge, index, feature);
        if (space->residuals[feature] == 0 || isnan(slope))
            continue;
        sv_add_terms(slopes, axis, width, slope);
        for (int k = 0; k < width; k++)
            sv_add_terms(curvatures + k * width, axis, k + 1, axis[k] / space->residuals[feature]);
    }
}

/* How much of the squared distance would go, were one cell the likeliest given the others: the square of the
 * slope along its feature, over the curvature. */
static void explain_numbers(const sv_judge *judge, int64_t index, double *columns) {
    const sv_space *space = judge->space;
    const sv_node *node = &judge->mixture->nodes[judge->verdicts[index].subgroup];
    const int width = space->width;
    double white[SV_MOST_COMPONENTS], slopes[SV_MOST_COMPONENTS] = {0}, curvatures[SV_SQUARE] = {0};
    project_residuals(judge, index, slopes, curvatures);
    sv_node_whiten(node, width, point_of(judge, index), white);
    for (int64_t i = 0; i < space->columns; i++) {
        const double *axis = space->axes + i * width;
        double slope = residual_slope(judge, index, i) - sv_dot(axis, slopes, width);
        double curvature =
            space->residuals[i] > 0 ? (1 - 2 * sv_dot(axis, axis, width)) / space->residuals[i] : 0;
        for (int k = 0; k < width; k++) {
            const double step = sv_dot(node->whitener + k * width, axis, k + 1);
            slope += step * white[k];
            const double *row = curvatures + k * width;
            curvature += step * step + axis[k] * (2 * sv_dot(row, axis, k) + row[k] * axis[k]);
        }
        if (curvature > 0 && !isnan(judge->scaled[index * space->columns + i]))
            add_to_column(judge, i, slope * slope / curvature, columns);
    }
}

void sv_judge_explain(const sv_judge *judge, int64_t index, double *shares) {
    const int64_t columns = judge->space->scaler.columns;
    memset(shares, 0, columns * sizeof *shares);
    const bool has_cells = judge->verdicts[index].leaf >= 0;
    if (has_cells && judge->mixture->nodes) {
        explain_numbers(judge, index, shares);
        of_tempering(judge, index, shares);
        of_levels(judge, index, 0, shares);
    } else if (has_cells) {
        from_centre(judge, index, shares);
    }
    outside_ranges(judge, index, shares);
    sv_make_shares(shares, columns, has_cells);
}
