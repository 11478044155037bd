#include "hsom/grain.h"

#include "base/numbers.h"

#include <math.h>
#include <stdbool.h>

#define TIE_SHARE 0.01 /* of the rows: a rarer value makes no peak that a valley could be seen beside */

static double gap_after(const sv_weighted *cells, int64_t count, int64_t i) {
    return i >= 0 && i + 1 < count ? cells[i + 1].value - cells[i].value : 0;
}

/* The median of the gaps, each weighted by the rows on its emptier side. The smallest gap would be
 * fooled by one value off the grid, such as a filled-in mean. */
double sv_rounding_step(const sv_weighted *cells, int64_t count, sv_weighted *room) {
    double total = 0, passed = 0;
    for (int64_t i = 0; i + 1 < count; i++) {
        room[i] = (sv_weighted){gap_after(cells, count, i), fmin(cells[i].weight, cells[i + 1].weight)};
        total += room[i].weight;
    }
    const int64_t sizes = count > 1 ? sv_sort_and_merge(room, count - 1, room + count) : 0;
    for (int64_t i = 0; i < sizes; i++)
        if ((passed += room[i].weight) >= total / 2)
            return room[i].value;
    return 0;
}

/* How much of a gap is rounding: all of it, unless it is wider than both gaps beside it. The outermost may
 * exceed the next as it does among the roots of counts. */
static double rounded_part(const sv_weighted *cells, int64_t count, int64_t i, double step) {
    i = i < 0 ? 0 : i > count - 2 ? count - 2 : i;
    const double beside = fmax(gap_after(cells, count, i - 1), gap_after(cells, count, i + 1));
    const bool is_outermost = i == 0 || i == count - 2;
    return fmax(step, fmin(gap_after(cells, count, i), is_outermost ? beside / (M_SQRT2 - 1) : beside));
}

int32_t sv_grain_init(sv_grain *grain, sv_pool *pool, const sv_weighted *cells, int64_t count, double step) {
    double rows = 0;
    int64_t ties = 0;
    for (int64_t i = 0; i < count; i++)
        rows += cells[i].weight;
    for (int64_t i = 0; i < count; i++)
        ties += cells[i].weight - 1 > TIE_SHARE * rows;
    *grain = (sv_grain){step, 0, SV_NEW(pool, ties, sv_tie)};
    SV_TRY(pool->status);
    for (int64_t i = 0; i < count; i++) {
        if (cells[i].weight - 1 <= TIE_SHARE * rows)
            continue;
        const double below = rounded_part(cells, count, i - 1, step) / 2,
                     above = rounded_part(cells, count, i, step) / 2;
        /* Spread so far, the tie is no denser than the peak of a standard normal. */
        const double variance =
            sv_square((cells[i].weight - 1) / rows) - sv_square(below + above) / (2 * M_PI);
        grain->ties[grain->count++] = (sv_tie){cells[i].value, below, above, sqrt(fmax(variance, 0))};
    }
    return SV_OK;
}

void sv_grain_rescale(sv_grain *grain, double factor) {
    grain->step *= factor;
    for (int64_t i = 0; i < grain->count; i++) {
        const sv_tie tie = grain->ties[i];
        grain->ties[i] =
            (sv_tie){tie.value * factor, tie.below * factor, tie.above * factor, tie.deviation * factor};
    }
}

double sv_blur_cell(const sv_grain *grain, double value, sv_random *random) {
    const double rounding = 1e-9;
    const sv_tie *tie = grain->ties;
    for (int64_t left = grain->count; left > 1; left -= left / 2)
        tie += tie[left / 2].value <= value + rounding ? left / 2 : 0;
    if (grain->count > 0 && fabs(tie->value - value) < rounding)
        return value - tie->below + (tie->below + tie->above) * sv_random_uniform(random) +
               (tie->deviation > 0 ? tie->deviation * sv_random_normal(random) : 0);
    return grain->step > 0 ? value + grain->step * (sv_random_uniform(random) - 0.5) : value;
}
