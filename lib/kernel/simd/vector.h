/* What every instruction set shares. The including file has defined LANES, VECTORS, `vec`, and
 * lesser, greater, if_less, lanes_less, least_lane, least_of_four, sum_lanes, root and reciprocal. */
#ifndef SV_KERNEL_SIMD_VECTOR_H
#define SV_KERNEL_SIMD_VECTOR_H

#include "base/numbers.h"
#include "kernel/routines.h"

#include <math.h>
#include <string.h>

/* Register tiles are arrays with constant bounds, which must be unrolled to stay in registers. */
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, count) _Pragma("GCC unroll 8") for (int(i) = 0; (i) < (count); (i)++)

/* A function with many hot loops makes the compiler spill registers in some, so each loop has its own. */
#define APART static __attribute__((noinline))

typedef int32_t bits __attribute__((vector_size(sizeof(vec))));

INLINE vec load(const float *from) {
    vec value;
    memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(float *to, vec value) {
    memcpy(to, &value, sizeof value);
}

INLINE vec splat(float value) {
    return value - (vec){0};
}

INLINE vec magnitude(vec value) {
    return (vec)((bits)value & INT32_MAX);
}

/* Unit numbers travel as floats, which are exact up to 2^24. */
INLINE vec numbers_from(int64_t first) {
    static const float lanes[SV_PAD] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(lanes) + (float)first;
}

/* The lowest number among the lanes that hold the least score. */
INLINE float number_of_least(vec scores, vec numbers) {
    return least_lane(if_less(splat(least_lane(scores)), scores, splat(SV_FAR), numbers));
}

/* Adds `first` plus the number of each lane whose bit is set to a list of `count`, with no branch. Returns
 * the new count, and may write 4 entries past it. */
INLINE int64_t list_lanes(int32_t *list, int64_t count, uint32_t lanes, int64_t first) {
    typedef int32_t four __attribute__((vector_size(16)));
    static const four set[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                 {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t sizes[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    UNROLLED (part, LANES / 4) {
        const uint32_t nibble = lanes >> 4 * part & 15;
        const four numbers = set[nibble] + ((int32_t)first + 4 * part);
        memcpy(list + count, &numbers, sizeof numbers);
        count += sizes[nibble];
    }
    return count;
}

INLINE float squared_norm(const float *x, int64_t count) {
    vec sums = {0};
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES)
        sums += load(x + i) * load(x + i);
    float sum = sum_lanes(sums);
    for (; i < count; i++)
        sum += x[i] * x[i];
    return sum;
}

#endif
