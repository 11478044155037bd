#include "metrics/standard.h"

#include "base/options.h"

#include <math.h>

int32_t sv_standard_scaler(sv_scaler *scaler, sv_pool *pool, sv_schema *schema, const sv_matrix *data,
                           const double *weights, const sv_options *options, sv_team *team, bool *has_gaps) {
    /* One common scale keeps raw distances in proportion, and within float32's range. */
    const sv_scale_kind kind = sv_option_is(options, "standardize", "no") ? SV_SCALE_COMMON : SV_SCALE_ZSCORE;
    SV_TRY(sv_check_standard_scale(options, "distances between z-scores"));
    if (kind == SV_SCALE_COMMON)
        SV_TRY(sv_options_refuse(options, SV_SCALING_OPTIONS, SV_BARE_OPTION("standardize") "=no"));
    SV_TRY(sv_schema_of_call(schema, options, data->columns));
    return sv_fit_scaler(scaler, pool, schema, options, kind, data, weights, team, has_gaps);
}

bool sv_standard_row(const sv_scaler *scaler, const sv_matrix *data, int64_t row, double *x) {
    bool has_cell = false;
    sv_scale_row(scaler, data, row, x);
    for (int64_t column = 0; column < scaler->features; column++) {
        has_cell |= !isnan(x[column]);
        x[column] = isnan(x[column]) ? 0 : x[column] - scaler->centre[column];
    }
    return has_cell;
}
