/* Small matrix products straight from cache, with no packing. */
#ifndef SV_KERNEL_SIMD_PRODUCT_H
#define SV_KERNEL_SIMD_PRODUCT_H

#include "kernel/simd/vector.h"

/* A tile needs eight sums or more to keep the multipliers busy, so a narrow one is taller and a flat one
 * wider.
 */
enum { TILE_ROWS = 6, LONG_SIDE = 8, STEPS_AT_ONCE = 384 };

typedef vec register_tile[LONG_SIDE][LONG_SIDE];

INLINE void add_step(register_tile sums, int rows, int vectors, const float *const *a, int64_t at,
                     const float *b) {
    vec across[LONG_SIDE];
    UNROLLED (v, vectors)
        across[v] = load(b + v * LANES);
    UNROLLED (r, rows) {
        const vec down = splat(a[r][at]);
        UNROLLED (v, vectors)
            sums[r][v] += down * across[v];
    }
}

/* One tile of C. There is at least one step. */
INLINE void multiply_tile(const sv_product *p, int rows, int vectors, int64_t row, int64_t start_row) {
    register_tile sums;
    const float *a[LONG_SIDE];
    UNROLLED (r, rows) {
        a[r] = p->a + (row + r) * p->a_row;
        UNROLLED (v, vectors)
            sums[r][v] = load(p->start + (row + r) * start_row + v * LANES);
    }
    const float *b = p->b, *end = b + p->k * p->b_row;
    int64_t at = 0;
    do {
        add_step(sums, rows, vectors, a, at, b);
        at += p->a_step;
        b += p->b_row;
    } while (b != end);
    UNROLLED (r, rows) {
        UNROLLED (v, vectors)
            store(p->c + (row + r) * p->c_row + v * LANES, sums[r][v]);
    }
}

/* `p` is a copy, which the stores cannot be taken to change. Its start has rows `start_row` apart. */
INLINE void multiply_rows(sv_product p, int rows, int vectors, int64_t start_row) {
    int64_t row = 0;
    for (; row + rows <= p.m; row += rows)
        multiply_tile(&p, rows, vectors, row, start_row);
    for (; rows > 1 && row < p.m; row++)
        multiply_tile(&p, 1, vectors, row, start_row);
}

/* Each layout of A is compiled with its stride of 1 as a constant. */
INLINE void multiply_strip(sv_product p, int rows, int vectors, int64_t start_row) {
    if (p.a_step == 1) {
        p.a_step = 1;
        multiply_rows(p, rows, vectors, start_row);
    } else {
        p.a_row = 1;
        multiply_rows(p, rows, vectors, start_row);
    }
}

APART void multiply_flat_strip(const sv_product *p, int64_t start_row) {
    multiply_rows(*p, 1, LONG_SIDE, start_row);
}

APART void multiply_full_strip(const sv_product *p, int64_t start_row) {
    multiply_strip(*p, TILE_ROWS, VECTORS, start_row);
}

APART void multiply_double_strip(const sv_product *p, int64_t start_row) {
    multiply_strip(*p, LONG_SIDE, 2, start_row);
}

APART void multiply_single_strip(const sv_product *p, int64_t start_row) {
    multiply_strip(*p, LONG_SIDE, 1, start_row);
}

/* Takes the widest strip that `strip->n` has room for, and returns its width. */
INLINE int64_t multiply_first_strip(const sv_product *strip, int64_t start_row) {
    if (strip->m == 1 && strip->n >= LONG_SIDE * LANES) {
        multiply_flat_strip(strip, start_row);
        return LONG_SIDE * LANES;
    }
    if (VECTORS * LANES <= SV_PAD || strip->n >= VECTORS * LANES) {
        multiply_full_strip(strip, start_row);
        return VECTORS * LANES;
    }
    if (strip->n >= 2 * LANES) {
        multiply_double_strip(strip, start_row);
        return 2 * LANES;
    }
    multiply_single_strip(strip, start_row);
    return LANES;
}

static void multiply(const sv_product *p) {
    static const float zeros[LONG_SIDE * LANES];
    sv_product strip = *p;
    for (int64_t step = 0; step < p->k; step += STEPS_AT_ONCE) {
        strip.k = sv_min(STEPS_AT_ONCE, p->k - step);
        strip.a = p->a + step * p->a_step;
        for (int64_t column = 0; column < p->n;) {
            strip.n = p->n - column;
            strip.b = p->b + step * p->b_row + column;
            strip.c = p->c + column;
            strip.start = step > 0 ? strip.c : p->start ? p->start + column : zeros;
            column += multiply_first_strip(&strip, step > 0 ? p->c_row : 0);
        }
    }
}

#endif
