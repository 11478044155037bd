/* A node's posterior, in the data's own units. */
#include "base/numbers.h"
#include "hsom/hsom.h"

#include <inttypes.h>
#include <math.h>

/* A node's covariance between two scaled features. */
static double scaled_covariance(const sv_clustering *found, int64_t subgroup, int64_t a, int64_t b) {
    if (!found->mixture.nodes)
        return a == b ? found->mixture.centres.variance : 0;
    const int width = found->space.width;
    const double *u = found->space.axes + a * width, *v = found->space.axes + b * width;
    const double *covariance = found->mixture.nodes[subgroup].covariance;
    double sum = 0;
    for (int i = 0; i < width; i++)
        sum += u[i] * sv_dot(covariance + i * width, v, i + 1) + v[i] * sv_dot(covariance + i * width, u, i);
    return sum;
}

/* The posterior mean of a node's weight, as a feature, and in `slope` how fast that changes with the weight.
 */
static double feature_mean(const sv_clustering *found, int64_t subgroup, int64_t feature, double *slope) {
    const sv_space *space = &found->space;
    const sv_node *node = found->mixture.nodes ? &found->mixture.nodes[subgroup] : NULL;
    const double *centres = found->posterior.means ? found->posterior.means : found->mixture.centres.values;
    const double scaled = node ? sv_dot(space->axes + feature * space->width, node->mean, space->width)
                               : centres[subgroup * space->columns + feature];
    return sv_space_unscale(space, feature, scaled, slope);
}

static double weight_variance(const sv_clustering *found, int64_t subgroup, int64_t feature, double share) {
    if (found->posterior.variances)
        return found->posterior.variances[subgroup * found->space.columns + feature];
    const double rows =
        found->mixture.nodes ? found->mixture.nodes[subgroup].rows : share * found->space.scaler.rows;
    return scaled_covariance(found, subgroup, feature, feature) / fmax(rows, 1);
}

/* A category has its commonest level. Other discrete columns have the moments of their values. */
static void describe_discrete(const sv_clustering *found, const double *rates, double rows, double *mean,
                              double *error, double *covariance) {
    const sv_discrete *discrete = &found->space.discrete;
    const sv_scaler *scaler = &found->space.scaler;
    for (int64_t i = 0; i < discrete->count; i++) {
        const int64_t column = discrete->columns[i];
        double average = 0, variance = 0;
        int64_t commonest = discrete->first[i];
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++) {
            average += rates[level] * discrete->values[level];
            commonest = rates[level] > rates[commonest] ? level : commonest;
        }
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++)
            variance += rates[level] * sv_square(discrete->values[level] - average);
        variance = sv_is_category(scaler, column) ? NAN : variance;
        if (mean)
            mean[column] = sv_is_category(scaler, column) ? discrete->values[commonest] : average;
        if (error)
            error[column] = sqrt(variance / rows);
        if (covariance)
            covariance[column * scaler->columns + column] = variance;
    }
}

/* The data's units in one unit of a feature. A curve's are taken over `reach` on either side of `at`. */
static double units_in_feature(const sv_scaler *scaler, int64_t column, double at, double reach) {
    if (sv_is_category(scaler, column))
        return NAN;
    if (scaler->curves[column].kind == SV_STRAIGHT || reach == 0)
        return scaler->span[column];
    return (sv_unscale(scaler, column, at + reach) - sv_unscale(scaler, column, at - reach)) / (2 * reach);
}

int32_t sv_hsom_node(const sv_hsom *hsom, int64_t subgroup, double *share, double *mean, double *error,
                     double *covariance) {
    SV_TRY(sv_hsom_require_ready(hsom));
    const sv_clustering *found = &hsom->found;
    const sv_scaler *scaler = &found->space.scaler;
    const int64_t columns = scaler->columns, *first = scaler->first;
    if (subgroup < 0 || subgroup >= found->mixture.subgroups)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there is no subgroup of index %" PRId64 ": there are %" PRId64,
                       subgroup, found->mixture.subgroups);
    SV_SCOPED_POOL(pool);
    double *means = SV_NEW(&pool, scaler->features, double),
           *slopes = SV_NEW(&pool, scaler->features, double);
    double *shares = SV_NEW(&pool, found->mixture.subgroups, double),
           *rates = SV_NEW(&pool, found->space.discrete.levels, double);
    SV_TRY(pool.status);
    sv_subgroup_shares(&found->mixture, shares);
    if (share)
        *share = shares[subgroup];
    for (int64_t feature = 0; feature < scaler->features; feature++)
        means[feature] = feature_mean(found, subgroup, feature, &slopes[feature]);
    for (int64_t column = 0; column < columns; column++) {
        const int64_t i = first[column];
        slopes[i] *= units_in_feature(scaler, column, means[i],
                                      slopes[i] * sqrt(scaled_covariance(found, subgroup, i, i)));
        if (mean)
            mean[column] = sv_decode(scaler, column, means);
        if (error)
            error[column] = slopes[i] * sqrt(weight_variance(found, subgroup, i, shares[subgroup]));
    }
    for (int64_t a = 0; covariance && a < columns; a++)
        for (int64_t b = 0; b <= a; b++)
            covariance[a * columns + b] = covariance[b * columns + a] =
                slopes[first[a]] * slopes[first[b]] * scaled_covariance(found, subgroup, first[a], first[b]);
    if (found->space.discrete.count > 0) {
        sv_discrete_rates(&found->space.discrete,
                          found->mixture.tallies + subgroup * found->space.discrete.levels, rates);
        describe_discrete(found, rates, found->mixture.nodes[subgroup].rows, mean, error, covariance);
    }
    return SV_OK;
}
