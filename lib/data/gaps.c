#include "data/gaps.h"

#include <math.h>

double sv_known_share(const sv_scaler *scaler, const double *x) {
    double known = 0, all = 0;
    for (int64_t column = 0; column < scaler->columns; column++) {
        known += isnan(x[scaler->first[column]]) ? 0 : scaler->counts[column];
        all += scaler->counts[column];
    }
    return known / all;
}

double sv_row_distance(const sv_scaler *scaler, sv_metric metric, const double *x, const double *w) {
    const double distance = sv_distance(metric, x, w, scaler->features);
    if (!scaler->counts_differ || metric == SV_COSINE || isnan(distance))
        return distance;
    double known = 0, all = 0, features = 0;
    for (int64_t column = 0; column < scaler->columns; column++) {
        const int64_t *first = scaler->first + column;
        const bool is_known = !isnan(x[*first] + w[*first]);
        all += scaler->counts[column];
        known += is_known ? scaler->counts[column] : 0;
        features += is_known ? (double)(first[1] - first[0]) : 0;
    }
    const double ratio = all * features / (known * (double)scaler->features);
    return distance * (metric == SV_MANHATTAN ? ratio : sqrt(ratio));
}
