/* Every kernel that the processor has, against a plain search. */
#include "data/source.h"
#include "kernel/winners.h"
#include "support/maps.h"

#include <string.h>

static double plain_distance(sv_metric metric, const double *x, const double *w, int64_t columns) {
    double squares = 0, absolutes = 0, xw = 0, xx = 0, ww = 0, observed = 0;
    for (int64_t i = 0; i < columns; i++) {
        if (isnan(x[i]))
            continue;
        squares += sv_square(x[i] - w[i]);
        absolutes += fabs(x[i] - w[i]);
        xw += x[i] * w[i];
        xx += x[i] * x[i];
        ww += w[i] * w[i];
        observed++;
    }
    const double scale = (double)columns / observed;
    return metric == SV_EUCLIDEAN   ? sqrt(squares * scale)
           : metric == SV_MANHATTAN ? absolutes * scale
                                    : 1 - xw / sqrt(xx * ww);
}

static void check_two_best(const sv_codebook *book, const double *x, int32_t best, int32_t second) {
    double nearest = INFINITY, next = INFINITY;
    for (int64_t unit = 0; unit < book->units; unit++) {
        const double distance =
            plain_distance(book->metric, x, book->weights + unit * book->columns, book->columns);
        next = fmin(next, fmax(nearest, distance));
        nearest = fmin(nearest, distance);
    }
    if (isinf(nearest))
        return;
    NEAR(plain_distance(book->metric, x, book->weights + best * book->columns, book->columns), nearest, 1e-3);
    if (book->units > 1) {
        NEAR(best == second, 0, 0);
        NEAR(plain_distance(book->metric, x, book->weights + second * book->columns, book->columns), next,
             1e-3);
    }
}

static void check_search(const char *kernel, sv_metric metric, int64_t units, int64_t columns, double gaps) {
    enum { ROWS = 103 };
    const labelled_rows rows = with_gaps(blobs(ROWS, columns, 3, 4, 1), gaps),
                        weights = blobs(units, columns, 3, 4, 2);
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_SCOPED_SCHEMA(schema);
    sv_scaler scaler;
    sv_source source = {.scaler = &scaler, .data = &rows.matrix};
    sv_cursor cursor;
    sv_codebook book;
    sv_winners winners;
    OK(sv_team_start(NULL, 0, &team));
    OK(sv_kernel_choose(kernel, columns, &source.kernel));
    OK(sv_schema_of_call(&schema, NULL, columns));
    OK(sv_fit_scaler(&scaler, &pool, &schema, NULL, SV_SCALE_NONE, &rows.matrix, NULL, team,
                     &source.has_gaps));
    OK(sv_cursor_init(&cursor, &pool, &source, false));
    OK(sv_codebook_init(&book, &pool, source.kernel, metric, units, columns, source.has_gaps));
    OK(sv_winners_init(&winners, &pool, &book, &cursor.tile));
    sv_codebook_set(&book, weights.values, scaler.centre);

    int32_t alone[ROWS];
    for (int64_t first = 0; first < ROWS; first += cursor.tile.rows) {
        sv_read_tile(&source, first, ROWS, &cursor);
        sv_find_winners(&book, &cursor.tile, false, &winners);
        memcpy(alone, winners.best, cursor.tile.rows * sizeof *alone);
        sv_find_winners(&book, &cursor.tile, true, &winners);
        for (int64_t row = 0; row < cursor.tile.rows; row++) {
            NEAR(alone[row], winners.best[row], 0);
            check_two_best(&book, rows.values + (first + row) * columns, winners.best[row],
                           winners.second[row]);
        }
    }
}

TEST_EACH(the_two_best_units_are_those_of_a_plain_search, 3 * KERNEL_COUNT) {
    static const int64_t shapes[][2] = {{1, 3},   {2, 1},   {17, 5},  {50, 33},
                                        {64, 16}, {100, 7}, {530, 4}, {20, 400}};
    const char *setting = kernel_setting(each / 3);
    for (int64_t shape = 0; setting && shape < SV_COUNT(shapes); shape++) {
        check_search(strchr(setting, '=') + 1, (sv_metric)(each % 3), shapes[shape][0], shapes[shape][1], 0);
        check_search(strchr(setting, '=') + 1, (sv_metric)(each % 3), shapes[shape][0], shapes[shape][1],
                     0.2);
    }
}

TEST_EACH(a_cell_counts_again_once_its_gap_is_closed, KERNEL_COUNT) {
    const char *setting = kernel_setting(each);
    const double weights[] = {0, 0, 1, 5}, centre[2] = {0};
    SV_SCOPED_POOL(pool);
    sv_kernel kernel;
    sv_tile tile;
    sv_codebook book;
    sv_winners winners;
    OK(sv_kernel_choose(setting ? strchr(setting, '=') + 1 : NULL, 2, &kernel));
    OK(sv_tile_init(&tile, &pool, kernel, 2, true, false));
    OK(sv_codebook_init(&book, &pool, kernel, SV_EUCLIDEAN, 2, 2, true));
    OK(sv_winners_init(&winners, &pool, &book, &tile));
    sv_codebook_set(&book, weights, centre);
    tile.rows = 2;
    for (int row = 0; row < 2; row++)
        memcpy(sv_tile_row(&tile, row), (float[]){1, NAN}, 2 * sizeof(float));
    sv_tile_flag_gaps(&tile);
    sv_tile_row(&tile, 0)[1] = 1;
    sv_tile_close_gaps(&tile, 0);
    sv_find_winners(&book, &tile, false, &winners);
    NEAR(winners.best[0], 0, 0);
    NEAR(winners.best[1], 1, 0);
}

TEST_EACH(ties_go_to_the_lower_unit, KERNEL_COUNT) {
    enum { UNITS = 100 };
    double weights[UNITS], rows[] = {0, 1, 2, 0.5};
    for (int unit = 0; unit < UNITS; unit++)
        weights[unit] = unit < 13 ? 9 : unit % 3;
    if (!kernel_setting(each))
        return;
    const sv_map *map =
        map_of_weights(&(sv_matrix)SV_MATRIX_F64(weights, UNITS, 1),
                       text_of("algorithm=som grid=10x10 scale=none %s", kernel_setting(each)));
    int64_t units[4];
    OK(sv_map_winners(map, &(sv_matrix)SV_MATRIX_F64(rows, 4, 1), units, NULL));
    ck_assert(!memcmp(units, (int64_t[]){15, 13, 14, 13}, sizeof units));
}

/* With an offset, or with an outlier that drags the centre away, float32 cannot tell the units apart. */
TEST_EACH(winners_are_exact_where_float32_is_not, 2) {
    const labelled_rows table = blobs(200, 5, 1, 0, 3);
    for (int64_t i = 0; i < table.rows * table.columns; i++)
        table.values[i] += each == 0 || i < table.columns ? 1e9 : 0;
    const sv_map *map = map_of_weights(&table.matrix, "algorithm=som grid=20x10 scale=none");
    int64_t units[200];
    OK(sv_map_winners(map, &table.matrix, units, NULL));
    for (int64_t row = 0; row < table.rows; row++)
        NEAR(units[row], row, 0);
}
