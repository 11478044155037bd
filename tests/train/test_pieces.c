#include "support/maps.h"

/* Two sets of totals, as two machines would hold; one piece is empty. */
static void run_round(sv_map *map, const sv_matrix *data) {
    const int64_t cuts[] = {0, 7, 7, 100, data->rows};
    sv_sums *sums[2];
    OK(sv_sums_create(map, data->columns, &sums[0]));
    OK(sv_sums_create(map, data->columns, &sums[1]));
    for (int i = 0; i < 4; i++) {
        const sv_matrix piece = rows_between(data, cuts[i], cuts[i + 1]);
        OK(sv_sums_add(sums[i % 2], &piece, NULL));
    }
    OK(sv_sums_merge(sums[0], sums[1]));
    OK(sv_sums_apply(sums[0], map));
    FAILS(sv_sums_apply(sums[1], map), SV_ERROR_STATE, "round that has ended");
    sv_sums_destroy(sums[0]);
    sv_sums_destroy(sums[1]);
}

TEST_EACH(pieces_give_the_map_that_the_whole_table_gives, 6) {
    static const char *const settings[] = {"",
                                           "layout=even invert=2 scale=common",
                                           "algorithm=som",
                                           "algorithm=som scale=zscore",
                                           "algorithm=som epochs=3",
                                           "invert=2"};
    const labelled_rows table = blobs(200, each == 4 ? 150 : 6, 4, 6, 1);
    table.values[table.columns * 150] = each % 2 ? NAN : 0;
    sv_map *map = new_map(settings[each]);
    while (!sv_map_is_finished(map))
        run_round(map, &table.matrix);
    const sv_map *whole = map_trained_on(&table.matrix, settings[each]);
    ck_assert_int_eq(sv_map_epochs(map), sv_map_epochs(whole));
    assert_same_weights(map, whole, 1e-5);
}

TEST(online_pieces_equal_one_long_piece) {
    const labelled_rows table = blobs(200, 3, 4, 6, 2);
    const char *settings = "algorithm=som mode=online steps=200";
    sv_map *whole = map_started_on(&table.matrix, settings), *cut = map_started_on(&table.matrix, settings);
    OK(sv_train_online(whole, &table.matrix, NULL));
    for (int64_t first = 0; first < 200; first += 50) {
        const sv_matrix piece = rows_between(&table.matrix, first, first + 50);
        ck_assert(!sv_map_is_finished(cut));
        OK(sv_train_online(cut, &piece, NULL));
    }
    ck_assert(sv_map_is_finished(cut));
    assert_same_weights(cut, whole, 1e-6);
}

TEST(what_pieces_cannot_do_is_refused) {
    const labelled_rows table = blobs(20, 3, 1, 0, 3);
    sv_sums *sums;
    FAILS(sv_sums_create(new_map("scale=rank"), 3, &sums), SV_ERROR_OPTION, "scale=rank");
    FAILS(sv_sums_create(map_started_on(&table.matrix, "algorithm=visom mode=online"), 3, &sums),
          SV_ERROR_STATE, "sv_train_online");
    FAILS(sv_train_online(new_map(""), &table.matrix, NULL), SV_ERROR_OPTION, "mode=online");

    FAILS(sv_train_batch(new_map("mode=online steps=5"), &table.matrix, NULL), SV_ERROR_OPTION,
          "option steps");

    sv_sums *unlike;
    OK(sv_sums_create(new_map("algorithm=som grid=6x4"), 3, &sums));
    OK(sv_sums_create(new_map("algorithm=som grid=4x6"), 3, &unlike));
    FAILS(sv_sums_merge(sums, unlike), SV_ERROR_STATE, "options or weights differ");
    sv_sums_destroy(sums);
    sv_sums_destroy(unlike);

    sv_map *map = new_map("");
    OK(sv_sums_create(map, 4, &sums));
    FAILS(sv_sums_add(sums, &table.matrix, NULL), SV_ERROR_ARGUMENT, "3 columns");
    FAILS(sv_sums_apply(sums, map), SV_ERROR_DATA, "no rows");
    sv_sums_destroy(sums);
    OK(sv_train_batch(map, &table.matrix, NULL));
}

/* Totals that claim a million times the rows stand for a table too large to test on. */
TEST(row_counts_past_32_bits_stay_right) {
    const labelled_rows table = blobs(5000, 2, 4, 6, 4);
    const char *settings = "algorithm=som grid=4x3 epochs=3";
    sv_map *map = new_map(settings);
    while (!sv_map_is_finished(map)) {
        sv_sums *sums;
        double *values;
        int64_t added, maxima;
        OK(sv_sums_create(map, 2, &sums));
        OK(sv_sums_add(sums, &table.matrix, NULL));
        OK(sv_sums_values(sums, &values, &added, &maxima));
        for (int64_t i = 0; i < added; i++)
            values[i] *= 1 << 20;
        OK(sv_sums_apply(sums, map));
        sv_sums_destroy(sums);
    }
    assert_same_weights(map, map_trained_on(&table.matrix, settings), 1e-9);
}

TEST_EACH(a_column_that_was_constant_in_the_first_piece_is_not_lost, 3) {
    static const char *const scales[] = {"minmax", "rank", "zscore invert=2"};
    const double later[] = {0, 100, 0, 900};
    const sv_matrix piece = SV_MATRIX_F64(later, 2, 2);
    sv_map *map = new_map(text_of("algorithm=som mode=online grid=4x1 steps=200 scale=%s", scales[each]));
    double weights[8];
    int64_t winners[2];
    double first[20];
    for (int i = 0; i < 20; i++)
        first[i] = i % 2 ? 500 : i;
    FAILS(sv_train_online(map, &(sv_matrix)SV_MATRIX_F64(first, 2, 2), NULL), SV_ERROR_DATA,
          "at least 10 rows");
    OK(sv_train_online(map, &(sv_matrix)SV_MATRIX_F64(first, 10, 2), NULL));
    while (!sv_map_is_finished(map))
        OK(sv_train_online(map, &piece, NULL));
    OK(sv_map_winners(map, &piece, winners, NULL));
    OK(sv_map_weights(map, weights));
    NEAR(weights[2 * winners[0] + 1], 100, 20);
    NEAR(weights[2 * winners[1] + 1], 900, 20);
}

/* Takes the set-up to the round that gathers the drawn rows, and fails that for want of any. */
static sv_sums *fail_to_draw(sv_map *map, const sv_matrix *data) {
    sv_sums *sums;
    for (int round = 0; round < 2; round++)
        run_round(map, data);
    OK(sv_sums_create(map, data->columns, &sums));
    FAILS(sv_sums_apply(sums, map), SV_ERROR_DATA, "not those of the last round");
    return sums;
}

TEST(sums_from_a_set_up_that_failed_are_refused_by_the_next) {
    const labelled_rows few = blobs(100, 3, 2, 6, 1), many = blobs(200, 3, 2, 6, 1);
    sv_map *map = new_map("");
    sv_sums *stale = fail_to_draw(map, &few.matrix);
    for (int round = 0; round < 2; round++)
        run_round(map, &many.matrix);
    FAILS(sv_sums_add(stale, &many.matrix, NULL), SV_ERROR_STATE, "round that has ended");
    FAILS(sv_sums_apply(stale, map), SV_ERROR_STATE, "round that has ended");
    sv_sums_destroy(stale);
}
