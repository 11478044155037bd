#include "search/outliers.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

#define OUTLIER_RATE 0.01
#define LEAST_LIMIT 1e-6 /* rows that sit on their centres are off them by rounding */

/* A new row passes the i-th largest of n with the chance i / (n + 1). Where even the largest is too often
 * passed, the upper quarter is taken for an exponential tail. */
double sv_outlier_limit(double *distances, int64_t count) {
    qsort(distances, count, sizeof *distances, sv_compare_doubles);
    const double rank = OUTLIER_RATE * (double)(count + 1);
    double limit = distances[count - 1];
    if (rank >= 1) {
        const double *above = distances + count - (int64_t)rank;
        limit = *above - (rank - floor(rank)) * (*above - above[-1]);
    } else {
        const int64_t tail = sv_min(count - 1, count / 4 + 1);
        for (int64_t i = count - tail; i < count; i++)
            limit -= log(rank) * (distances[i] - distances[count - tail - 1]) / (double)tail;
    }
    return fmax(limit * (1 + 1e-6), LEAST_LIMIT);
}

void sv_make_shares(double *parts, int64_t columns, bool has_cells) {
    double total = 0;
    for (int64_t column = 0; column < columns; column++)
        total += parts[column];
    for (int64_t column = 0; column < columns; column++)
        parts[column] = !has_cells ? NAN : total > 0 ? parts[column] / total : 0;
}
