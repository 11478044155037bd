/* Rows as the calls of cluster.h measure them: centred, and in z-scores unless `standardize` is `no` or
 * they are sparse. */
#ifndef SV_METRICS_STANDARD_H
#define SV_METRICS_STANDARD_H

#include "data/sparse.h"

#define SV_STANDARD_OPTIONS "standardize " SV_SCALING_OPTIONS

/* Fits a scaler to rows whose view and weights have been checked. `schema` receives the call's columns. */
int32_t sv_standard_scaler(sv_scaler *scaler, sv_pool *pool, sv_schema *schema, const sv_matrix *data,
                           const double *weights, const sv_options *options, sv_team *team, bool *has_gaps);

/* The option `distance`. */
sv_metric sv_standard_metric(const sv_options *options);

/* One row, less the mean, so that a missing cell is 0. False if it has no cell. */
bool sv_standard_row(const sv_scaler *scaler, const sv_matrix *data, int64_t row, double *x);

#endif
