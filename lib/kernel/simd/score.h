/* The scores of a few rows against a few vectors of units, in registers. The plain search and the pruned ones
 * share this loop, which is why they choose the same winners. */
#ifndef SV_KERNEL_SIMD_SCORE_H
#define SV_KERNEL_SIMD_SCORE_H

#include "kernel/simd/product.h"

/* Rows with fewer gaps than their neighbours add the plane of zeros. */
INLINE void add_gaps(register_tile sums, int height, int vectors, const sv_rows *tile, const int64_t *rows,
                     const float *const *planes, int64_t panel) {
    int64_t most = 0;
    UNROLLED (r, height)
        most = sv_max(most, tile->gap_counts[rows[r]]);
    for (int64_t gap = 0; gap < most; gap++) {
        UNROLLED (r, height) {
            const float *plane =
                planes[r] + (tile->columns + tile->gaps[rows[r] * tile->gap_row + gap]) * panel;
            UNROLLED (v, vectors)
                sums[r][v] += load(plane + v * LANES);
        }
    }
}

/* Row `rows[r]` meets `planes[r]`. Where those are all one, the compiler loads them once. */
INLINE void add_terms(register_tile sums, int height, int vectors, const sv_rows *tile, const int64_t *rows,
                      const float *const *planes, int64_t panel, sv_terms terms) {
    const float *x[LONG_SIDE];
    UNROLLED (r, height)
        x[r] = tile->x + rows[r] * tile->x_row;
    int64_t column = 0;
    do {
        UNROLLED (r, height) {
            const vec cell = splat(x[r][column]);
            UNROLLED (v, vectors) {
                const vec w = load(planes[r] + column * panel + v * LANES);
                if (terms == SV_PRODUCTS)
                    sums[r][v] += cell * w;
                else if (terms == SV_MAXIMA)
                    sums[r][v] += greater(w, cell);
                else
                    sums[r][v] += (cell - w) * (cell - w);
            }
        }
    } while (++column < tile->columns);
    if (tile->gaps)
        add_gaps(sums, height, vectors, tile, rows, planes, panel);
}

#endif
