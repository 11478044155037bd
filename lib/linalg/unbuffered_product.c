#include "base/numbers.h"
#include "linalg/unbuffered.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* A block of each operand is packed on the stack, and a tile of their product is summed in registers. */
enum { BLOCK = 48, DEPTH = 64, TILE_ROWS = 6, TILE_COLUMNS = 8 };

typedef double packed[DEPTH][BLOCK];
typedef double half_row __attribute__((vector_size(TILE_COLUMNS / 2 * sizeof(double))));

INLINE double cell_at(const void *cells, bool is_float, int64_t at) {
    return is_float ? ((const float *)cells)[at] : ((const double *)cells)[at];
}

/* `count` columns of `steps` rows, from a corner, and zeros after them. */
INLINE void pack(packed block, sv_operand from, bool is_float, int64_t row, int64_t column, int64_t steps,
                 int64_t count) {
    for (int64_t step = 0; step < steps; step++) {
        const int64_t first = (row + step) * from.row_step + column * from.column_step;
        for (int64_t i = 0; i < count; i++)
            block[step][i] = cell_at(from.cells, is_float, first + i * from.column_step);
        memset(block[step] + count, 0, sv_min(BLOCK - count, TILE_COLUMNS) * sizeof(double));
    }
}

INLINE void sum_tile(const double *a, const double *b, int64_t steps, double tile[TILE_ROWS][TILE_COLUMNS]) {
    half_row sums[TILE_ROWS][2] = {0};
    for (int64_t at = 0; at < steps * BLOCK; at += BLOCK) {
        half_row left, right;
        memcpy(&left, b + at, sizeof left);
        memcpy(&right, b + at + TILE_COLUMNS / 2, sizeof right);
#pragma GCC unroll 8
        for (int row = 0; row < TILE_ROWS; row++) {
            sums[row][0] += a[at + row] * left;
            sums[row][1] += a[at + row] * right;
        }
    }
    memcpy(tile, sums, sizeof sums);
}

/* As in BLAS, a cell that is not kept may hold anything. */
INLINE void add_to_row(const sv_gemm *p, bool is_float, int64_t first, int64_t count, double kept,
                       const double *sums) {
    for (int64_t i = 0; i < count; i++) {
        const double value = p->alpha * sums[i] + (kept == 0 ? 0 : kept * cell_at(p->c, is_float, first + i));
        if (is_float)
            ((float *)p->c)[first + i] = (float)value;
        else
            ((double *)p->c)[first + i] = value;
    }
}

INLINE void multiply_blocks(const sv_gemm p, bool is_float) {
    const sv_operand a_transposed = {p.a.cells, p.a.column_step, p.a.row_step};
    packed a, b;
    double tile[TILE_ROWS][TILE_COLUMNS];
    for (int64_t step = 0; step == 0 || step < p.k; step += DEPTH) {
        const int64_t steps = sv_min(DEPTH, p.k - step);
        for (int64_t top = 0; top < p.m; top += BLOCK) {
            const int64_t rows = sv_min(BLOCK, p.m - top);
            pack(a, a_transposed, is_float, step, top, steps, rows);
            for (int64_t left = 0; left < p.n; left += BLOCK) {
                const int64_t columns = sv_min(BLOCK, p.n - left);
                pack(b, p.b, is_float, step, left, steps, columns);
                for (int64_t i = 0; i < rows; i += TILE_ROWS) {
                    for (int64_t j = 0; j < columns; j += TILE_COLUMNS) {
                        sum_tile(a[0] + i, b[0] + j, steps, tile);
                        for (int64_t row = 0; row < sv_min(TILE_ROWS, rows - i); row++)
                            add_to_row(&p, is_float, (top + i + row) * p.c_stride + left + j,
                                       sv_min(TILE_COLUMNS, columns - j), step == 0 ? p.beta : 1, tile[row]);
                    }
                }
            }
        }
    }
}

#ifdef __x86_64__
__attribute__((target("avx2,fma"))) static void multiply_doubles_with_avx2(const sv_gemm *product) {
    multiply_blocks(*product, false);
}
#endif

void sv_multiply_unbuffered(const sv_gemm *product) {
#ifdef __x86_64__
    if (!product->is_float && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        multiply_doubles_with_avx2(product);
        return;
    }
#endif
    multiply_blocks(*product, product->is_float);
}
