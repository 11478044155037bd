#include "kernel/tile.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

/* A tile stays in the second-level cache. OpenBLAS repacks the weights for each tile, so it gets more rows.
 */
enum { TILE_CELLS = 96 * 1024, FUSED_ROWS = 192, BLAS_ROWS = 384, TALLER = 3 };

static int64_t gap_row(const sv_tile *tile) {
    return tile->columns + 4;
}

int32_t sv_tile_init(sv_tile *tile, sv_pool *pool, sv_kernel kernel, int64_t columns, bool may_have_gaps,
                     bool tall) {
    const int64_t rows = kernel.blas ? sv_min(BLAS_ROWS, 4 * TILE_CELLS / columns)
                                     : (tall ? TALLER : 1) * sv_min(FUSED_ROWS, TILE_CELLS / columns);
    *tile = (sv_tile){.capacity = sv_round_up(sv_max(rows, 1), SV_ROW_PAD),
                      .columns = columns,
                      .stride = sv_round_up(may_have_gaps ? 2 * columns : columns, SV_PAD),
                      .routines = kernel.routines};
    tile->x = SV_NEW(pool, tile->capacity * tile->stride, float);
    tile->weights = SV_NEW(pool, tile->capacity, double);
    const int64_t listed = may_have_gaps ? tile->capacity * gap_row(tile) : 0;
    tile->gaps = SV_NEW(pool, listed, int32_t);
    tile->gap_counts = SV_NEW(pool, tile->capacity, int32_t);
    SV_TRY(pool->status);
    for (int64_t i = 0; i < listed; i++)
        tile->gaps[i] = (int32_t)columns;
    return SV_OK;
}

void sv_tile_flag_gaps(sv_tile *tile) {
    const int32_t columns = (int32_t)tile->columns, filler[4] = {columns, columns, columns, columns};
    tile->has_gaps = false;
    for (int64_t row = 0; row < tile->rows; row++) {
        int32_t *gaps = tile->gaps + row * gap_row(tile);
        const int64_t missing = tile->routines->flag_gaps(sv_tile_row(tile, row), columns, gaps);
        memcpy(gaps + missing, filler, sizeof filler);
        for (int64_t stale = missing + 4; stale < tile->gap_counts[row]; stale += 4)
            memcpy(gaps + stale, filler, sizeof filler);
        tile->gap_counts[row] = (int32_t)missing;
        if (missing == columns)
            tile->weights[row] = 0;
        tile->has_gaps |= missing > 0;
    }
}

void sv_tile_close_gaps(sv_tile *tile, int64_t row) {
    int32_t *gaps = tile->gaps + row * gap_row(tile);
    for (int32_t gap = 0; gap < tile->gap_counts[row]; gap++) {
        sv_tile_row(tile, row)[tile->columns + gaps[gap]] = 0;
        gaps[gap] = (int32_t)tile->columns;
    }
    tile->gap_counts[row] = 0;
}

sv_rows sv_tile_rows(const sv_tile *tile) {
    return (sv_rows){.x = tile->x,
                     .x_row = tile->stride,
                     .count = tile->rows,
                     .columns = tile->columns,
                     .gaps = tile->has_gaps ? tile->gaps : NULL,
                     .gap_counts = tile->gap_counts,
                     .gap_row = gap_row(tile)};
}

int64_t sv_unit_sums_size(int64_t units, int64_t columns, bool may_have_gaps) {
    return units * columns * (may_have_gaps ? 2 : 1) + units + 2;
}

/* `pull` comes first, where it is aligned, and `lost` last, so that sums without it are a prefix. */
sv_unit_sums sv_unit_sums_in(double *values, int64_t units, int64_t columns, bool may_have_gaps) {
    double *mass = values + units * columns;
    return (sv_unit_sums){.pull = values,
                          .mass = mass,
                          .weight = mass + units,
                          .squares = mass + units + 1,
                          .lost = may_have_gaps ? mass + units + 2 : NULL};
}

/* The sum of |x - w|^2 over each unit's rows is that of |x|^2, less 2 w . pull, plus mass |w|^2. */
double sv_unit_sums_cost(sv_unit_sums sums, const double *weights, const double *centre, int64_t units,
                         int64_t columns) {
    enum { WAYS = 8 }; /* sums at once, so that the additions need not wait for each other */
    double error = *sums.squares;
    for (int64_t unit = 0, i = 0; unit < units; unit++) {
        double own = 0, ways[WAYS] = {0};
        int64_t column = 0;
        for (; !sums.lost && column + WAYS <= columns; column += WAYS, i += WAYS) {
            for (int way = 0; way < WAYS; way++) {
                const double w = weights[i + way] - centre[column + way];
                ways[way] += w * (w * sums.mass[unit] - 2 * sums.pull[i + way]);
            }
        }
        for (int way = 0; way < WAYS; way++)
            own += ways[way];
        for (; column < columns; column++, i++) {
            const double w = weights[i] - centre[column];
            own +=
                w * (w * (sums.lost ? sums.mass[unit] - sums.lost[i] : sums.mass[unit]) - 2 * sums.pull[i]);
        }
        error += own;
    }
    return fmax(error, 0) / *sums.weight / 2;
}
