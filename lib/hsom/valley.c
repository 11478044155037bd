#include "hsom/valley.h"

#include "base/numbers.h"

#include <math.h>

#define BANDWIDTH 0.4  /* of the nodes' deviation along the line */
#define SAG_WEIGHT 0.6 /* in the depth, between nodes of one size */
#define STRAYS 0.03    /* of the rows of a block */

enum { BLOCK_POWER = 6 }; /* of the generalised normal that stands for a block; even */

enum {
    STEPS = 4,         /* grid points in a bandwidth */
    REACH = 4 * STEPS, /* of the kernel, in grid points */
    MOST_POINTS = 96   /* enough for any separation below SV_WIDE_APART */
};

/* A normal kernel's estimate in rows, from half a deviation outside one mean to the same outside the other.
 * Returns the number of points. */
static int estimate_density(const sv_fisher_places *line, const double *along, int64_t count,
                            double *density) {
    const double step = BANDWIDTH / STEPS * hypot(line->deviations[0], line->deviations[1]) / M_SQRT2;
    const double from = line->means[0] - line->deviations[0] / 2,
                 to = line->means[1] + line->deviations[1] / 2;
    const int points = (int)fmin((to - from) / step + 2, MOST_POINTS);
    double bins[MOST_POINTS + 2 * REACH + 1] = {0};
    for (int64_t row = 0; row < count; row++) {
        const double at = (along[row] - from) / step + REACH;
        if (at >= 0 && at < points + 2 * REACH) {
            const int bin = (int)at;
            bins[bin] += bin + 1 - at;
            bins[bin + 1] += at - bin;
        }
    }
    for (int point = 0; point < points; point++)
        density[point] = 1e-9;
    for (int offset = -REACH; offset <= REACH; offset++) {
        const double weight = exp(-sv_square((double)offset / STEPS) / 2);
        for (int point = 0; point < points; point++)
            density[point] += weight * bins[point + REACH + offset];
    }
    return points;
}

/* The level to which water would fill the valleys. */
static void fill_valleys(const double *density, int points, double *level) {
    double peak = 0;
    for (int point = 0; point < points; point++)
        level[point] = peak = fmax(peak, density[point]);
    peak = 0;
    for (int point = points - 1; point >= 0; point--) {
        peak = fmax(peak, density[point]);
        level[point] = fmin(level[point], peak);
    }
}

/* The upper convex hull of the log density. */
static void fill_sags(const double *density, int points, double *level) {
    double logs[MOST_POINTS];
    int corners[MOST_POINTS], count = 0;
    for (int point = 0; point < points; point++) {
        logs[point] = log(density[point]);
        level[point] = density[point];
        for (; count > 1; count--) {
            const int a = corners[count - 2], b = corners[count - 1];
            if ((logs[b] - logs[a]) * (point - a) > (logs[point] - logs[a]) * (b - a))
                break;
        }
        corners[count++] = point;
    }
    for (int corner = 1; corner < count; corner++) {
        const int a = corners[corner - 1], b = corners[corner];
        for (int point = a + 1; point < b; point++)
            level[point] = exp(logs[a] + (logs[b] - logs[a]) * (point - a) / (b - a));
    }
}

/* A kernel sum of mean f has the variance f / sqrt(2), so its root has 1 / (4 sqrt(2)) whatever f is. */
static double deepest_dip(const double *density, const double *level, int points) {
    double bottom = 1, top = 1;
    for (int point = 0; point < points; point++) {
        if (density[point] / level[point] < bottom / top) {
            bottom = density[point];
            top = level[point];
        }
    }
    return (sqrt(top) - sqrt(bottom)) * sqrt(2 * M_SQRT2);
}

/* A sag is a valley on a slope, as between a tight group and a wide one. A heavy tail sags too, so it counts
 * for less the more uneven the two nodes are. */
sv_valley sv_valley_of(const sv_fisher_places *line, const double *along, int64_t first, int64_t count) {
    double density[MOST_POINTS], water[MOST_POINTS], hull[MOST_POINTS];
    const int points = estimate_density(line, along, count, density);
    fill_valleys(density, points, water);
    fill_sags(density, points, hull);
    const double valley = deepest_dip(density, water, points), sag = deepest_dip(density, hull, points);
    const double evenness = 2 * sqrt((double)(first * (count - first))) / (double)sv_max(count, 1);
    return (sv_valley){valley + SAG_WEIGHT * evenness * (sag - valley),
                       sv_blockiness(along, first) + sv_blockiness(along + first, count - first)};
}

/* A few rows of a block may come from the bell all the same, so that one stray cannot decide. */
double sv_blockiness(const double *along, int64_t count) {
    const double half_width =
        sqrt(tgamma(1.0 / BLOCK_POWER) / tgamma(3.0 / BLOCK_POWER)); /* for a variance of 1 */
    const double height_over_bell = sqrt(M_PI / 2) / (half_width * tgamma(1 + 1.0 / BLOCK_POWER));
    double mean = 0, variance = 1e-300, odds = 0;
    for (int64_t row = 0; row < count; row++)
        mean += along[row] / (double)count;
    for (int64_t row = 0; row < count; row++)
        variance += sv_square(along[row] - mean) / (double)count;
    for (int64_t row = 0; row < count; row++) {
        const double square = sv_square(along[row] - mean) / variance;
        double edge = 1;
        for (int power = 0; power < BLOCK_POWER; power += 2)
            edge *= square / sv_square(half_width);
        odds += log(STRAYS + (1 - STRAYS) * height_over_bell * exp(square / 2 - edge));
    }
    return odds;
}
