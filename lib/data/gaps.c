#include "data/gaps.h"

#include <math.h>

int64_t sv_known_cells(const sv_scaler *scaler, const double *x) {
    int64_t known = 0;
    for (int64_t column = 0; column < scaler->columns; column++)
        known += !isnan(x[scaler->first[column]]);
    return known;
}

double sv_row_distance(const sv_scaler *scaler, sv_metric metric, const double *x, const double *w) {
    const double distance = sv_distance(metric, x, w, scaler->features);
    if (scaler->features == scaler->columns || metric == SV_COSINE || isnan(distance))
        return distance;
    int64_t columns = 0, features = 0;
    for (const int64_t *first = scaler->first; first < scaler->first + scaler->columns; first++) {
        const bool is_known = !isnan(x[*first] + w[*first]);
        columns += is_known;
        features += is_known ? first[1] - first[0] : 0;
    }
    const double ratio = (double)(scaler->columns * features) / (double)(columns * scaler->features);
    return distance * (metric == SV_MANHATTAN ? ratio : sqrt(ratio));
}
