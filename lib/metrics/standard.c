#include "metrics/standard.h"

#include "base/options.h"

#include <math.h>

sv_metric sv_standard_metric(const sv_options *options) {
    return (sv_metric)sv_option_choice(options, "distance", SV_EUCLIDEAN);
}

static int32_t choose_kind(const sv_matrix *data, const sv_options *options, sv_scale_kind *kind) {
    const bool is_raw = sv_option_is(options, "standardize", "no");
    if (sv_is_sparse(data)) {
        const bool is_asked = !is_raw && sv_option_given(options, "standardize");
        *kind = is_asked ? SV_SCALE_ZSCORE : SV_SCALE_NONE;
    } else {
        /* One common scale keeps raw distances in proportion, and within float32's range. Its shift would
         * change angles. */
        *kind = !is_raw                                    ? SV_SCALE_ZSCORE
                : sv_standard_metric(options) == SV_COSINE ? SV_SCALE_NONE
                                                           : SV_SCALE_COMMON;
        SV_TRY(sv_check_standard_scale(options, "distances between z-scores"));
    }
    return is_raw ? sv_options_refuse(options, SV_SCALING_OPTIONS, SV_BARE_OPTION("standardize") "=no")
                  : SV_OK;
}

int32_t sv_standard_scaler(sv_scaler *scaler, sv_pool *pool, sv_schema *schema, const sv_matrix *data,
                           const double *weights, const sv_options *options, sv_team *team, bool *has_gaps) {
    sv_scale_kind kind;
    SV_TRY(choose_kind(data, options, &kind));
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
