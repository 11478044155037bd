/* Gaps, weights, and tables at the edge of what can be clustered. */
#include "hsom/fitted.h"

static void remove_cells(const labelled_rows *rows, double share) {
    sv_random random = sv_random_stream(1, "gaps", 0);
    for (int64_t cell = 0; cell < rows->rows * rows->columns; cell++)
        if (sv_random_uniform(&random) < share)
            rows->values[cell] = NAN;
}

TEST_EACH(missing_cells_keep_the_clusters, 2) {
    const labelled_rows rows =
        each ? blobs(150, 30, 3, 5, 1) : bundled("wine"); /* with and without components */
    remove_cells(&rows, 0.15);
    FITTED(result, rows, NULL, "experiments=7");
    ck_assert(result.count == 3 && result.index > 0.8);
}

TEST(missing_cells_seed_no_subgroups_off_a_slanted_cloud) {
    const labelled_rows rows = blobs(400, 5, 1, 0, 1);
    for (int64_t cell = 0; cell < 400 * 5; cell++)
        if (cell % 5 > 0)
            rows.values[cell] = rows.values[cell - cell % 5] + 0.1 * rows.values[cell];
    remove_cells(&rows, 0.2);
    FITTED(result, rows, NULL, "experiments=5");
    ck_assert_int_eq(sv_hsom_subgroups(result.hsom), 1);
}

TEST(missing_cells_make_no_clusters) {
    const labelled_rows rows = blobs(500, 3, 1, 0, 1);
    remove_cells(&rows, 0.3);
    FITTED(result, rows, NULL, "experiments=5");
    ck_assert_int_eq(result.count, 1);
}

TEST(a_new_row_is_judged_on_the_cells_that_it_has) {
    const labelled_rows rows = lattice_of_clouds(800, 2, 4, 10);
    FITTED(result, rows, NULL, "experiments=3");
    const sv_matrix fresh = SV_MATRIX_F64(((double[]){10, 0, 10, NAN, NAN, NAN, 1e140, 10}), 4, 2);
    int64_t clusters[4], subgroups[4];
    double probabilities[4];
    OK(sv_hsom_assign(result.hsom, &fresh, clusters, subgroups, probabilities));
    ck_assert_int_eq(clusters[0], result.clusters[1]);
    NEAR(probabilities[0], 1, 1e-9);
    ck_assert(clusters[1] == result.clusters[1] || clusters[1] == result.clusters[3]);
    NEAR(probabilities[1], 0.5, 0.05);
    ck_assert(clusters[2] == -1 && subgroups[2] == -1 && isnan(probabilities[2]));
    ck_assert(clusters[3] >= 0 && probabilities[3] <= 1);
}

TEST(weights_choose_the_rows_and_order_the_clusters) {
    const labelled_rows rows = lattice_of_clouds(600, 2, 3, 10);
    double weights[600], share;
    for (int64_t row = 0; row < 600; row++)
        weights[row] = (double[]){1, 0, 3}[row % 3];
    FITTED(result, rows, weights, "experiments=5");
    ck_assert(result.count == 2 && result.clusters[2] == 0 && result.clusters[0] == 1);
    OK(sv_hsom_node(result.hsom, 0, &share, NULL, NULL, NULL));
    NEAR(share, 0.75, 1e-12);
}

TEST(equal_weights_change_nothing) {
    const labelled_rows iris = bundled("iris");
    double weights[150];
    for (int64_t row = 0; row < 150; row++)
        weights[row] = 0.25;
    FITTED(plain, iris, NULL, "experiments=3");
    FITTED(weighted, iris, weights, "experiments=3");
    ALL_NEAR(weighted.probabilities, plain.probabilities, 150, 1e-9);
}

TEST(six_rows_give_a_count_and_five_are_refused) {
    const labelled_rows rows = lattice_of_clouds(6, 1, 2, 50);
    FITTED(result, rows, NULL, "");
    NEAR(result.index, 1, 0);
    FAILS(sv_hsom_fit(result.hsom, &(sv_matrix)SV_MATRIX_F64(rows.values, 5, 1), NULL), SV_ERROR_DATA,
          "too few rows to count clusters: 5, and it takes 6");
    FAILS(sv_hsom_fit(result.hsom, &rows.matrix, (double[]){1, 1, 0, 1, 0, 1}), SV_ERROR_DATA,
          "too few rows to count clusters: 4");
}

TEST_EACH(remote_groups_of_three_or_four_rows_are_counted, 3) {
    const int64_t groups[] = {3, 6, 30}, rows_each[] = {4, 3, 3};
    const labelled_rows rows = blobs(groups[each] * rows_each[each], 5, groups[each], 200, 1);
    FITTED(result, rows, NULL, "experiments=5");
    NEAR(result.index, 1, 0);
}

TEST(five_rows_fill_a_fixed_count_or_say_why_not) {
    const labelled_rows rows = lattice_of_clouds(5, 1, 2, 50);
    FITTED(result, rows, NULL, "clusters=2");
    NEAR(result.index, 1, 0);
    sv_hsom *hsom;
    OK(sv_hsom_create(options_from("clusters=6"), &hsom));
    FAILS(sv_hsom_fit(hsom, &rows.matrix, NULL), SV_ERROR_DATA, "6 clusters need as many rows");
    sv_hsom_destroy(hsom);
}

TEST_EACH(a_fixed_count_may_reach_the_distinct_rows, 3) {
    const labelled_rows iris = bundled("iris"); /* two of its rows are the same */
    double weights[150];
    for (int64_t row = 0; row < 150; row++)
        weights[row] = (double)(1 + row % 7);
    FITTED(result, iris, each == 2 ? weights : NULL,
           each ? "experiments=2 clusters=149" : "experiments=2 clusters=60");
    ck_assert_int_eq(result.count, each ? 149 : 60);
}

TEST_EACH(one_column_and_more_columns_than_rows_both_work, 2) {
    const labelled_rows rows = each ? blobs(40, 300, 2, 3, 1) : lattice_of_clouds(200, 1, 2, 10);
    FITTED(result, rows, NULL, "experiments=5");
    NEAR(result.index, 1, 0);
}

TEST_EACH(components_of_several_bands_keep_the_clusters, 2) {
    const labelled_rows rows = each ? blobs(140, 300, 3, 0, 1) : blobs(300, 140, 3, 0, 1);
    for (int64_t row = 0; row < rows.rows; row++)
        for (int64_t column = rows.columns - 12; column < rows.columns; column++)
            rows.values[row * rows.columns + column] += 8 * (column % 3 == rows.labels[row]);
    FITTED(result, rows, NULL, "experiments=3");
    NEAR(result.index, 1, 0);
}

TEST(a_constant_column_plays_no_part) {
    const labelled_rows rows = lattice_of_clouds(200, 3, 2, 10);
    for (int64_t row = 0; row < 200; row++)
        rows.values[3 * row + 1] = row % 7 ? 42 : NAN;
    FITTED(result, rows, NULL, "experiments=5");
    double mean[3], error[3];
    OK(sv_hsom_node(result.hsom, 0, NULL, mean, error, NULL));
    ck_assert(result.index == 1 && mean[1] == 42 && error[1] == 0);
    ck_assert(sv_hsom_column_is_constant(result.hsom, 1) && !sv_hsom_column_is_constant(result.hsom, 2));
}

TEST(a_refused_table_is_named_and_leaves_the_result) {
    const labelled_rows rows = lattice_of_clouds(100, 2, 2, 10);
    FITTED(result, rows, NULL, "experiments=3");
    OK(sv_hsom_set_column_names(result.hsom, (const char *[]){"height", "mass"}, 2));
    const double same[] = {1, 2, 1, 2}, infinite[] = {1, 2, 3, INFINITY}, empty[] = {1, NAN, 2, NAN};
    sv_hsom *hsom = result.hsom;
    FAILS(sv_hsom_fit(hsom, &(sv_matrix)SV_MATRIX_F64(same, 2, 2), NULL), SV_ERROR_DATA,
          "all rows are the same");
    FAILS(sv_hsom_fit(hsom, &(sv_matrix)SV_MATRIX_F64(same, 1, 2), NULL), SV_ERROR_DATA, "only one row");
    FAILS(sv_hsom_fit(hsom, &(sv_matrix)SV_MATRIX_F64(empty, 2, 2), NULL), SV_ERROR_DATA,
          "(mass) has no values");
    FAILS(sv_hsom_fit(hsom, &(sv_matrix)SV_MATRIX_F64(same, 2, 2), (double[]){1, -1}), SV_ERROR_DATA,
          "row 2");
    FAILS(sv_hsom_fit(hsom, &(sv_matrix)SV_MATRIX_F64(same, 4, 1), NULL), SV_ERROR_ARGUMENT, "1 columns");
    FAILS(sv_hsom_assign(hsom, &(sv_matrix)SV_MATRIX_F64(infinite, 2, 2), NULL, NULL, NULL), SV_ERROR_DATA,
          "row 2, column 2 (mass)");
    ck_assert_int_eq(sv_hsom_clusters(hsom), 2);
}

/* A row that has only its constant cell is equally near every centre. */
TEST_EACH(ties_and_gaps_leave_no_cluster_empty_or_out_of_order, 2) {
    for (int draw = 0; draw < 60; draw++) {
        const labelled_rows rows = blobs(40, 4, 1, 0, draw);
        remove_cells(&rows, 0.5);
        for (int64_t row = 0; row < rows.rows; row++)
            rows.values[4 * row] = 1;
        FITTED(result, rows, NULL,
               each ? "rule=published experiments=1 epochs=1" : "clusters=14 experiments=1");
        int64_t sizes[25] = {0};
        for (int64_t row = 0; row < rows.rows; row++)
            sizes[result.clusters[row]]++;
        ck_assert(each || result.count == 14);
        for (int64_t cluster = 1; cluster < result.count; cluster++)
            ck_assert(sizes[cluster] > 0 && sizes[cluster] <= sizes[cluster - 1]);
    }
}
