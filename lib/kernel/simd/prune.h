/* The pruned searches' tests, a vector of rows or of balls at a time. A NaN proves nothing, and prunes
 * nothing. */
#ifndef SV_KERNEL_SIMD_PRUNE_H
#define SV_KERNEL_SIMD_PRUNE_H

#include "kernel/simd/pairs.h"

/* Rounds a bound outwards. */
#define SHRINK (1 - 0x1p-22F)

/* The bounds that follow a tile's last may be another thread's. */
INLINE vec load_some(const float *from, int64_t count) {
    if (count >= LANES)
        return load(from);
    float some[LANES] = {0};
    for (int64_t lane = 0; lane < count; lane++)
        some[lane] = from[lane];
    return load(some);
}

INLINE void store_some(float *to, vec value, int64_t count) {
    if (count >= LANES) {
        store(to, value);
        return;
    }
    float some[LANES];
    store(some, value);
    for (int64_t lane = 0; lane < count; lane++)
        to[lane] = some[lane];
}

/* `score_pairs` reads a few rows past the end, which must be in the tile. */
INLINE void pad_list(int32_t *list, int64_t count) {
    memset(list + count, 0, LONG_SIDE * sizeof *list);
}

INLINE uint32_t lanes_that_may_win(sv_ruler ruler, vec bound, int64_t row) {
    const vec most = load(ruler.limit + row) * load(ruler.scale + row) + load(ruler.high + row);
    return ~lanes_less(most, ruler.squared ? bound * magnitude(bound) : bound);
}

static int64_t choose_rows(const sv_ruler *given, const float *lower, float drift, int64_t rows,
                           int32_t *chosen) {
    const sv_ruler ruler = *given;
    int64_t count = 0, row = 0;
    for (; row + LANES <= rows; row += LANES)
        count = list_lanes(chosen, count, lanes_that_may_win(ruler, load(lower + row) - drift, row), row);
    if (row < rows) {
        const uint32_t last = lanes_that_may_win(ruler, load_some(lower + row, rows - row) - drift, row);
        count = list_lanes(chosen, count, last & ((1U << (rows - row)) - 1), row);
    }
    pad_list(chosen, count);
    return count;
}

INLINE void renew_some(sv_ruler ruler, float *lower, float drift, int64_t row, int64_t count, float *fresh) {
    const vec score = load(fresh + row), far = splat(SV_FAR);
    const vec power = greater(score * load(ruler.scale + row) + load(ruler.low + row), (vec){0});
    const vec old = load_some(lower + row, count) * SHRINK - drift;
    store_some(lower + row, if_less(score, far, ruler.squared ? root(power) : power, old), count);
    store(fresh + row, far);
}

static void renew_bounds(const sv_ruler *given, float *lower, float drift, int64_t rows, float *fresh) {
    const sv_ruler ruler = *given;
    int64_t row = 0;
    for (; row + LANES <= rows; row += LANES)
        renew_some(ruler, lower, drift, row, LANES, fresh);
    if (row < rows)
        renew_some(ruler, lower, drift, row, rows - row, fresh);
}

/* A bit for each of a panel's balls that could hold the row's winner. */
INLINE uint32_t balls_in_reach(sv_ruler ruler, int64_t row, const float *scores, const float *radii) {
    const float most = ruler.limit[row] * ruler.scale[row] + ruler.high[row];
    const float upper = ruler.squared ? sqrtf(most) : most;
    uint32_t missed = 0;
    UNROLLED (v, PATCH_VECTORS) {
        const vec reach = upper + load(radii + v * LANES);
        const vec power = load(scores + v * LANES) * ruler.scale[row] + ruler.low[row];
        missed |= lanes_less(ruler.squared ? reach * reach : reach, power) << v * LANES;
    }
    return missed ^ ((1U << SV_PATCH) - 1);
}

static void enter_balls(const sv_pairs *scored, const sv_ruler *given, const float *radii, int32_t *lists,
                        int64_t pitch, int32_t *counts) {
    const sv_pairs pairs = *scored;
    const sv_ruler ruler = *given;
    int32_t *marks = lists + SV_PATCH * pitch, *rows = marks + pitch, any = 0;
    int64_t marked = 0;
    for (int64_t i = 0; i < pairs.count; i++) {
        const int32_t balls =
            (int32_t)balls_in_reach(ruler, pairs.chosen[i], pairs.scores + i * SV_PATCH, radii);
        marks[marked] = balls;
        rows[marked] = pairs.chosen[i];
        marked += balls != 0;
        any |= balls;
    }
    memset(marks + marked, 0, LANES * sizeof *marks);
    for (int ball = 0; ball < SV_PATCH; ball++) {
        int32_t *list = lists + ball * pitch;
        int64_t count = 0;
        for (int64_t i = 0; any >> ball & 1 && i < marked; i += LANES) {
            const bits entered = ((bits)load((const float *)marks + i) & (1 << ball)) != 0;
            count = list_lanes(list, count, lanes_less((vec){0}, (vec)(entered & (bits)splat(1))), i);
        }
        for (int64_t i = 0; i < count; i++)
            list[i] = rows[list[i]];
        pad_list(list, count);
        counts[ball] = (int32_t)count;
    }
}

INLINE void measure_rows_by(sv_rows rows, const float *shift, const float *along, bool shifted, float *norms,
                            float *dots) {
    const int64_t last = (rows.columns - 1) / LANES * LANES;
    const vec numbers = numbers_from(last), end = splat((float)rows.columns), none = {0};
    for (int64_t row = 0; row < rows.count; row++) {
        vec squares = none, products = none;
        for (int64_t i = 0; i <= last; i += LANES) {
            vec x = load(rows.x + row * rows.x_row + i) + (shifted ? load(shift + i) : none);
            x = i < last ? x : if_less(numbers, end, x, none);
            squares += x * x;
            products += shifted ? x * load(along + i) : none;
        }
        norms[row] = sum_lanes(squares);
        if (shifted)
            dots[row] = sum_lanes(products);
    }
}

static void measure_rows(const sv_rows *rows, const float *shift, const float *along, float *norms,
                         float *dots) {
    if (shift)
        measure_rows_by(*rows, shift, along, true, norms, dots);
    else
        measure_rows_by(*rows, NULL, NULL, false, norms, NULL);
}

#endif
