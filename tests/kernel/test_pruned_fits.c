/* Whole fits and placings that are large enough to be pruned. */
#include "base/pool.h"
#include "kernel/distance.h"
#include "support/maps.h"

#include <string.h>

static const char *const whole_maps[] = {"grid=15x14 epochs=7",
                                         "grid=20x20 sample=1100",
                                         "grid=18x16 topology=toroidal epochs=7",
                                         "grid=50x45 epochs=7",
                                         "grid=20x15 distance=cosine epochs=7",
                                         "grid=20x15 distance=manhattan epochs=7",
                                         "grid=20x15 start=sample epochs=7"};

/* With the narrowest neighbourhood, an epoch moves each unit to the weighted mean of its own rows. */
TEST(a_large_map_sums_each_row_once) {
    enum { ROWS = 3000, COLUMNS = 30, UNITS = 50 * 45 };
    const labelled_rows table = with_gaps(blobs(ROWS, COLUMNS, 6, 8, 3), 0.05);
    const labelled_rows start = blobs(UNITS, COLUMNS, 6, 8, 2);
    sv_map *map =
        map_of_weights(&start.matrix, "algorithm=som grid=50x45 epochs=1 sigma=0.01 scale=none threads=3");
    SV_SCOPED_POOL(pool);
    int64_t winners[ROWS];
    double weights[ROWS], *sums = SV_NEW(&pool, UNITS * COLUMNS, double),
                          *masses = SV_NEW(&pool, UNITS * COLUMNS, double);
    const double *rows = scaled_rows_of(map, &table.matrix);
    OK(sv_map_winners(map, &table.matrix, winners, NULL));
    for (int64_t cell = 0; cell < ROWS * COLUMNS; cell++) {
        const int64_t row = cell / COLUMNS, own = winners[row] * COLUMNS + cell % COLUMNS;
        weights[row] = (double)(1 + row % 3);
        sums[own] += isnan(rows[cell]) ? 0 : weights[row] * rows[cell];
        masses[own] += isnan(rows[cell]) ? 0 : weights[row];
    }
    const double *before = scaled_weights_of(map);
    OK(sv_train_batch(map, &table.matrix, weights));
    const double *after = scaled_weights_of(map);
    double worst = 0;
    for (int64_t cell = 0; cell < UNITS * COLUMNS; cell++)
        worst =
            fmax(worst, fabs(after[cell] - (masses[cell] > 0 ? sums[cell] / masses[cell] : before[cell])));
    NEAR(worst, 0, 1e-5);
}

/* A map that pauses loses its bounds, and makes other choices of strategy. */
TEST_EACH(pauses_and_threads_change_no_bit, 2 * SV_COUNT(whole_maps)) {
    const labelled_rows table = with_gaps(blobs(2500, 30, 6, 8, 2), each % 2 ? 0.01 : 0);
    const char *settings = text_of("algorithm=som %s", whole_maps[each / 2]);
    sv_map *stepwise = new_map(text_of("%s stop_after=1 threads=1", settings));
    while (!sv_map_is_finished(stepwise))
        OK(sv_train_batch(stepwise, &table.matrix, NULL));
    assert_same_weights(map_trained_on(&table.matrix, text_of("%s threads=3", settings)), stepwise, 0);
}

/* Pieces this small are searched plainly. */
TEST_EACH(a_map_is_that_of_the_plain_search, 2) {
    const labelled_rows table = blobs(2400, 30, 6, 8, 3);
    const char *settings = text_of("algorithm=som epochs=4 grid=%s", each ? "50x45" : "18x16");
    sv_map *pieces = new_map(settings);
    while (!sv_map_is_finished(pieces)) {
        sv_sums *sums;
        OK(sv_sums_create(pieces, table.columns, &sums));
        for (int64_t first = 0; first < table.rows; first += 800) {
            const sv_matrix piece = rows_between(&table.matrix, first, first + 800);
            OK(sv_sums_add(sums, &piece, NULL));
        }
        OK(sv_sums_apply(sums, pieces));
        sv_sums_destroy(sums);
    }
    assert_same_weights(map_trained_on(&table.matrix, settings), pieces, 1e-6);
}

/* The two halves are too small to be pruned. Topographic error tells of the second best. */
TEST_EACH(placed_rows_get_the_plain_two_best, 3) {
    enum { ROWS = 4400 };
    const labelled_rows table = with_gaps(blobs(ROWS, each ? 6 : 80, 6, 8, 5), each == 2 ? 0.02 : 0);
    const sv_matrix halves[] = {rows_between(&table.matrix, 0, ROWS / 2),
                                rows_between(&table.matrix, ROWS / 2, ROWS)};
    const sv_map *map = map_trained_on(
        halves, text_of("algorithm=som epochs=3 final_sigma=2 grid=%s", each ? "70x64" : "30x24"));
    int64_t pruned[ROWS], plain[ROWS];
    double error, half_errors[2];
    OK(sv_map_winners(map, &table.matrix, pruned, NULL));
    OK(sv_map_errors(map, &table.matrix, NULL, &error));
    for (int half = 0; half < 2; half++) {
        OK(sv_map_winners(map, &halves[half], plain + half * ROWS / 2, NULL));
        OK(sv_map_errors(map, &halves[half], NULL, &half_errors[half]));
    }
    ck_assert(!memcmp(pruned, plain, sizeof plain));
    NEAR(error, (half_errors[0] + half_errors[1]) / 2, 1e-12);
}

TEST_EACH(k_means_gives_each_row_its_nearest_centre, 2) {
    enum { ROWS = 2200, COLUMNS = 64 };
    const int64_t clusters = each ? 1030 : 260;
    const labelled_rows table = blobs(ROWS, COLUMNS, 9, 10, 4);
    for (int64_t column = 0; column < COLUMNS;
         column++) { /* equal spreads, so that scaling changes no winner */
        double sum = 0, squares = 0;
        for (int64_t cell = column; cell < ROWS * COLUMNS; cell += COLUMNS) {
            sum += table.values[cell];
            squares += sv_square(table.values[cell]);
        }
        for (int64_t cell = column; cell < ROWS * COLUMNS; cell += COLUMNS)
            table.values[cell] /= sqrt(squares / ROWS - sv_square(sum / ROWS));
    }
    SV_SCOPED_POOL(pool);
    int64_t labels[ROWS];
    double *centres = SV_NEW(&pool, clusters * COLUMNS, double);
    OK(sv_kmeans(&table.matrix, NULL, clusters, options_from("restarts=2 scale=zscore"), labels, centres,
                 NULL));
    for (int64_t row = 0; row < ROWS; row++) {
        int32_t best, second;
        sv_nearest_two(SV_EUCLIDEAN, table.values + row * COLUMNS, centres, clusters, COLUMNS, &best,
                       &second);
        NEAR(labels[row], best, 0);
    }
}
