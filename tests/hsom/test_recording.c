/* The count does not depend on how a table was recorded. */
#include "hsom/fitted.h"

#include <string.h>

static double as_it_is(double value) {
    return value;
}

static double (*const curves[])(double) = {as_it_is, log1p, sqrt};

static double poisson(double mean, sv_random *random) {
    int count = 0;
    for (double left = sv_random_uniform(random); left > exp(-mean); count++)
        left *= sv_random_uniform(random);
    return count;
}

TEST_EACH(counts_their_logarithms_and_their_roots_are_one_cluster, SV_COUNT(curves)) {
    const labelled_rows rows = blobs(1000, 3, 1, 0, 1);
    sv_random random = sv_random_stream(1, "counts", 0);
    for (int64_t cell = 0; cell < 1000 * 3; cell++)
        rows.values[cell] = curves[each](poisson(1.5, &random));
    FITTED(result, rows, NULL, "experiments=7");
    ck_assert_int_eq(result.count, 1);
}

TEST_EACH(money_clusters_as_its_logarithm_does, 2) {
    const labelled_rows rows = blobs(440, 6, 2, 0, 1);
    for (int64_t cell = 0; cell < 440 * 6; cell++) {
        const int64_t label = rows.labels[cell / 6];
        const double logarithm = 7 + rows.values[cell] + (cell % 2 ? -2 : 2) * (double)label;
        rows.values[cell] = each ? round(exp(logarithm)) : logarithm;
    }
    FITTED(result, rows, NULL, "experiments=7");
    ck_assert(result.count == 2 && result.index > 0.9);
    ck_assert_str_eq(sv_hsom_column_scale(result.hsom, 0), each ? "log" : "linear");
    FITTED(stated, rows, NULL, "experiments=1 scale=zscore");
    ck_assert_str_eq(sv_hsom_column_scale(stated.hsom, 0), "linear");
}

TEST_EACH(uneven_weights_make_no_clusters_and_hide_none, 2) {
    const labelled_rows rows = lattice_of_clouds(1000, 4, each ? 3 : 1, 9), draws = blobs(1000, 1, 1, 0, 2);
    for (int64_t row = 0; row < 1000; row++)
        draws.values[row] = exp(2 * draws.values[row]);
    FITTED(result, rows, draws.values, "experiments=7");
    ck_assert_int_eq(result.count, rows.classes);
}

TEST(three_points_that_are_repeated_are_three_clusters) {
    const labelled_rows rows = blobs(600, 2, 3, 0, 1);
    for (int64_t cell = 0; cell < 600 * 2; cell++)
        rows.values[cell] = (double[]){1, 2, 1, 9, 8, 9}[cell % 6];
    FITTED(result, rows, NULL, "experiments=5");
    NEAR(result.index, 1, 0);
    ck_assert_int_eq(sv_hsom_leaves(result.hsom), 3);
}

TEST_EACH(a_row_with_hundreds_of_copies_is_a_cluster_only_if_it_is_remote, 2) {
    const labelled_rows rows = lattice_of_clouds(600, 5, 3, 9);
    rows.values[2] += 15 * each;
    for (int64_t row = 300; row < 600; row++) {
        memcpy(rows.values + 5 * row, rows.values + 5 * (row % 2), 5 * sizeof(double));
        rows.labels[row] = rows.labels[row % 2];
    }
    FITTED(result, rows, NULL, "experiments=7");
    ck_assert_int_eq(result.count, 3 + each);
}

TEST(smooth_waves_are_one_cluster) {
    const labelled_rows rows = blobs(800, 4, 1, 0, 1);
    for (int64_t cell = 0; cell < 800 * 4; cell++) {
        const int64_t row = cell / 4;
        rows.values[cell] = 0.15 * rows.values[cell] + sin((double)row / (double[]){7, 11, 17, 5}[cell % 4]) +
                            sin((double)row / (double[]){2.3, 3.1, 1.9, 2.9}[cell % 4]);
    }
    FITTED(result, rows, NULL, "experiments=5");
    ck_assert_int_eq(result.count, 1);
}
