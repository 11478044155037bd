#include "plot/bins.h"

#include "base/numbers.h"

#include <math.h>

int32_t sv_bins_of(const int64_t *bin_of_row, int64_t rows, int64_t count, sv_pool *pool, sv_bins *bins) {
    *bins = (sv_bins){.count = count};
    bins->sizes = SV_NEW(pool, count, int64_t);
    bins->first = SV_NEW(pool, count, int64_t);
    bins->next = SV_NEW(pool, rows, int64_t);
    SV_TRY(pool->status);
    for (int64_t bin = 0; bin < count; bin++)
        bins->first[bin] = -1;
    for (int64_t row = rows - 1; row >= 0; row--) {
        const int64_t bin = bin_of_row[row];
        if (bin < 0)
            continue;
        bins->next[row] = bins->first[bin];
        bins->first[bin] = row;
        bins->fullest = sv_max(bins->fullest, ++bins->sizes[bin]);
    }
    return SV_OK;
}

/* `votes` is all zeros before and after. */
static int64_t leader_of(const sv_bins *bins, int64_t bin, const int64_t *class_of_row, int64_t *votes) {
    int64_t leader = -1;
    for (int64_t row = bins->first[bin]; row >= 0; row = bins->next[row]) {
        const int64_t rival = class_of_row[row];
        if (rival < 0)
            continue;
        votes[rival]++;
        if (leader < 0 || votes[rival] > votes[leader] || (votes[rival] == votes[leader] && rival < leader))
            leader = rival;
    }
    for (int64_t row = bins->first[bin]; row >= 0; row = bins->next[row])
        if (class_of_row[row] >= 0)
            votes[class_of_row[row]] = 0;
    return leader;
}

int32_t sv_bins_leaders(const sv_bins *bins, const sv_classes *classes, sv_pool *pool, int64_t **leaders) {
    int64_t *votes = SV_NEW(pool, classes->count, int64_t);
    *leaders = SV_NEW(pool, bins->count, int64_t);
    SV_TRY(pool->status);
    for (int64_t bin = 0; bin < bins->count; bin++)
        (*leaders)[bin] = classes->of_row ? leader_of(bins, bin, classes->of_row, votes) : -1;
    return SV_OK;
}

int64_t sv_bins_full_size(const sv_bins *bins) {
    int64_t rows = 0, occupied = 0;
    for (int64_t bin = 0; bin < bins->count; bin++) {
        rows += bins->sizes[bin];
        occupied += bins->sizes[bin] > 0;
    }
    return sv_min(bins->fullest, sv_divide_up(3 * rows, sv_max(occupied, 1)));
}

double sv_bin_mean(const sv_bins *bins, int64_t bin, const double *values, sv_gauge gauge) {
    const sv_curve *curve = gauge.scaler ? &gauge.scaler->curves[gauge.column] : &(const sv_curve){0};
    double mean = 0, count = 0;
    for (int64_t row = bins->first[bin]; row >= 0; row = bins->next[row])
        if (!isnan(values[row])) {
            count++;
            mean += sv_curve_height(curve, values[row]) / count - mean / count;
        }
    return count > 0 ? sv_curve_value(curve, mean) : NAN;
}
