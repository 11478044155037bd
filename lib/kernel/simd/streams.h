/* Plain loops that the compiler widens for each instruction set. */
#ifndef SV_KERNEL_SIMD_STREAMS_H
#define SV_KERNEL_SIMD_STREAMS_H

#include "kernel/simd/vector.h"

typedef double unaligned_double __attribute__((aligned(1)));
typedef float unaligned_float __attribute__((aligned(1)));

static void centre_f64(float *restrict x, const void *cells, const double *mean, const double *factor,
                       int64_t columns) {
    const unaligned_double *values = cells;
    for (int64_t i = 0; i < columns; i++)
        x[i] = (float)((values[i] - mean[i]) * factor[i]);
}

static void centre_f32(float *restrict x, const void *cells, const double *mean, const double *factor,
                       int64_t columns) {
    const unaligned_float *values = cells;
    for (int64_t i = 0; i < columns; i++)
        x[i] = (float)((values[i] - mean[i]) * factor[i]);
}

static bool within_f64(const void *cells, const double *least, const double *most, int64_t columns) {
    const unaligned_double *values = cells;
    int64_t outside = 0;
    for (int64_t i = 0; i < columns; i++)
        outside |= !(values[i] >= least[i]) | !(values[i] <= most[i]);
    return !outside;
}

static bool within_f32(const void *cells, const double *least, const double *most, int64_t columns) {
    const unaligned_float *values = cells;
    int64_t outside = 0;
    for (int64_t i = 0; i < columns; i++)
        outside |= !(values[i] >= least[i]) | !(values[i] <= most[i]);
    return !outside;
}

static inline void add_rows(double *restrict sums, const float *x, int64_t x_row, int64_t rows,
                            int64_t columns, double weight) {
    for (int64_t row = 0; row < rows; row++, sums += columns, x += x_row)
        for (int64_t i = 0; i < columns; i++)
            sums[i] += weight * x[i];
}

static double add_scaled(double *sum, const float *x, double weight, int64_t count) {
    add_rows(sum, x, 0, 1, count, weight);
    return squared_norm(x, count);
}

static int64_t flag_gaps(float *x, int64_t columns, int32_t *gaps) {
    int64_t count = 0, column = 0;
    for (; column + LANES <= columns; column += LANES) {
        const vec size = magnitude(load(x + column)), none = {0}, endless = splat(INFINITY);
        count = list_lanes(gaps, count, ~lanes_less(size, endless), column);
        store(x + columns + column, if_less(size, endless, none, splat(1)));
        store(x + column, if_less(size, endless, load(x + column), none));
    }
    for (; column < columns; column++) {
        const bool gap = isnan(x[column]);
        x[column] = gap ? 0 : x[column];
        x[columns + column] = gap;
        gaps[count] = (int32_t)column;
        count += gap;
    }
    return count;
}

#endif
