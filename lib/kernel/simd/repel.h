/* t-SNE's repulsion between all pairs of points in a plane. */
#ifndef SV_KERNEL_SIMD_REPEL_H
#define SV_KERNEL_SIMD_REPEL_H

#include "kernel/simd/vector.h"

#ifdef __clang__
#define UNFUSED
#else
#define UNFUSED __attribute__((optimize("fp-contract=off")))
#endif

/* A layout amplifies rounding, so every instruction set must give the same bits. Each lane is one point,
 * which sums over the others in their order, and no multiplication is fused with an addition. */
UNFUSED static void repel(const float *x, const float *y, int64_t count, int64_t first, int64_t end,
                          float *push_x, float *push_y, float *nearness) {
#ifdef __clang__
#pragma clang fp contract(off)
#endif
    for (int64_t i = first; i < end; i += LANES) {
        const vec own_x = load(x + i), own_y = load(y + i);
        vec sum = {0}, sum_x = {0}, sum_y = {0};
        for (int64_t other = 0; other < count; other++) {
            const vec across = own_x - x[other], up = own_y - y[other];
            const vec w = 1 / (1 + across * across + up * up), w2 = w * w;
            sum += w;
            sum_x += w2 * across;
            sum_y += w2 * up;
        }
        store(nearness + i, sum - 1);
        store(push_x + i, sum_x);
        store(push_y + i, sum_y);
    }
}

#endif
