/* What the default rule finds. */
#include "base/text.h"
#include "hsom/fitted.h"

TEST_EACH(iris_and_wine_have_three_clusters_on_nine_seeds_of_ten, 2) {
    const labelled_rows rows = bundled(each ? "wine" : "iris");
    int good = 0;
    for (int seed = 0; seed < 10; seed++) {
        char settings[32];
        sv_format(settings, sizeof settings, "seed=%d", seed);
        FITTED(result, rows, NULL, settings);
        good += result.count == 3 && result.index >= 0.87;
    }
    ck_assert_int_ge(good, 9);
}

static double normal_cell(double x) {
    return x;
}

static double uniform_cell(double x) {
    return erf(x / M_SQRT2);
}

static double heavy_cell(double x) {
    return sinh(x);
}

static double flag_cell(double x) {
    return x > 1;
}

static double (*const shapes[])(double) = {normal_cell, uniform_cell, exp, heavy_cell, round, flag_cell};

TEST_EACH(one_cloud_of_any_shape_is_one_cluster, SV_COUNT(shapes)) {
    const labelled_rows rows = blobs(800, 3, 1, 0, each);
    for (int64_t cell = 0; cell < 800 * 3; cell++)
        rows.values[cell] = shapes[each](rows.values[cell]);
    FITTED(result, rows, NULL, "experiments=9");
    ck_assert_int_eq(result.count, 1);
    ck_assert(result.probabilities[0] == 1 || result.distances[0] > 1);
}

static labelled_rows two_rings(void) {
    const labelled_rows rows = blobs(900, 2, 2, 0, 1);
    for (int64_t row = 0; row < rows.rows; row++) {
        double *x = rows.values + 2 * row;
        const double length = hypot(x[0], x[1]), radius = 1 + (double)rows.labels[row] + 0.1 * length;
        x[0] *= radius / length;
        x[1] *= radius / length;
    }
    return rows;
}

TEST(two_rings_are_two_clusters_of_many_subgroups) {
    const labelled_rows rows = two_rings();
    FITTED(result, rows, NULL, "experiments=9");
    NEAR(result.index, 1, 0);
    ck_assert_int_gt(sv_hsom_subgroups(result.hsom), 10);
}

TEST(two_squares_with_a_narrow_gap_are_two_clusters) {
    const labelled_rows rows = blobs(1600, 2, 2, 0, 1);
    for (int64_t cell = 0; cell < 1600 * 2; cell++)
        rows.values[cell] = uniform_cell(rows.values[cell]);
    for (int64_t row = 0; row < rows.rows; row++)
        rows.values[2 * row] += 2.3 * (double)rows.labels[row];
    FITTED(result, rows, NULL, "experiments=5");
    ck_assert(result.count == 2 && result.index > 0.95);
}

TEST(the_map_grows_for_more_clusters_than_it_has_nodes) {
    const labelled_rows rows = lattice_of_clouds(900, 2, 25, 10);
    FITTED(result, rows, NULL, "grid=4x4 experiments=5");
    ck_assert_int_eq(result.count, 25);
    ck_assert_str_ne(sv_hsom_option(result.hsom, "grid"), "4x4");
}

TEST_EACH(hundreds_of_clusters_in_a_plane_are_not_taken_for_one_cloud, 2) {
    const int64_t count = each ? 289 : 100;
    const labelled_rows rows = lattice_of_clouds(30 * count, 2, count, 10);
    FITTED(result, rows, NULL, "experiments=1");
    ck_assert_int_eq(result.count, count);
}

TEST(a_group_too_rare_for_a_sample_is_found) {
    const labelled_rows rows = lattice_of_clouds(30000, 3, 2, 9);
    for (int64_t row = 0; row < 20; row++) {
        rows.values[3 * row + 2] += 14;
        rows.values[3 * row] -= 9 * (double)rows.labels[row];
    }
    FITTED(result, rows, NULL, "experiments=5 sample=500");
    ck_assert_int_eq(result.count, 3);
    for (int64_t row = 0; row < 100; row++)
        ck_assert_int_eq(result.clusters[row] == 2, row < 20);
}

TEST(a_remote_group_with_fewer_rows_than_columns_is_found) {
    const labelled_rows rows = blobs(400, 15, 1, 0, 1);
    for (int64_t cell = 0; cell < 8 * 15; cell++) {
        rows.values[cell] += 4;
        rows.labels[cell / 15] = 1;
    }
    FITTED(result, rows, NULL, "experiments=5");
    NEAR(result.index, 1, 0);
}

TEST(noise_columns_do_not_hide_the_clusters) {
    const labelled_rows rows = lattice_of_clouds(400, 40, 4, 8);
    FITTED(result, rows, NULL, "experiments=5");
    ck_assert(result.count == 4 && result.index > 0.97);
}

TEST(a_mistyped_cell_does_not_flatten_its_column) {
    const labelled_rows rows = lattice_of_clouds(300, 2, 4, 8);
    rows.values[0] = 1e9;
    FITTED(result, rows, NULL, "experiments=9");
    ck_assert(result.count == 4 && result.index > 0.97);
}

TEST(a_year_and_a_mostly_zero_column_make_no_clusters) {
    const labelled_rows rows = lattice_of_clouds(600, 4, 3, 8);
    for (int64_t row = 0; row < rows.rows; row++) {
        rows.values[4 * row + 2] = row == 0 ? 2008.03 : 2007 + floor((double)row / 200);
        rows.values[4 * row + 3] = fmax(rows.values[4 * row + 3] - 0.5, 0);
    }
    FITTED(result, rows, NULL, "experiments=9");
    ck_assert(result.count == 3 && result.index > 0.97);
}

TEST_EACH(copies_of_rows_make_no_clusters, 2) {
    const labelled_rows rows = lattice_of_clouds(600, 6, 3, 8);
    for (int64_t cell = 0; each && cell < 120 * 6; cell++)
        rows.values[cell] = round(rows.values[cell]);
    for (int64_t cell = 120 * 6; cell < 600 * 6; cell++)
        rows.values[cell] = rows.values[cell - 120 * 6];
    FITTED(result, rows, NULL, "experiments=9");
    NEAR(result.index, 1, 0);
    ck_assert_int_eq(sv_hsom_subgroups(result.hsom), 3);
}

TEST_EACH(a_fixed_count_is_met_and_leaves_the_memberships, 7) {
    const labelled_rows rows = lattice_of_clouds(240, 2, 4, 10);
    char settings[48];
    sv_format(settings, sizeof settings, "experiments=5 clusters=%d", each + 1);
    FITTED(result, rows, NULL, settings);
    ck_assert_int_eq(result.count, each + 1);
    NEAR(sv_hsom_membership(result.hsom, 4), 1, 0);
    for (int64_t row = 4; each < 4 && row < rows.rows; row++) /* fewer clusters leave each cloud whole */
        ck_assert_int_eq(result.clusters[row], result.clusters[row % 4]);
}

TEST_EACH(a_chance_gap_does_not_cut_a_thin_curve, 6) {
    const labelled_rows rows = blobs(500, 2, 2, 0, each);
    sv_random random = sv_random_stream(each, "moons", 0);
    for (int64_t row = 0; row < rows.rows; row++) {
        const double angle = M_PI * sv_random_uniform(&random), lower = (double)rows.labels[row];
        double *x = rows.values + 2 * row;
        x[0] = 0.07 * x[0] + lower + (1 - 2 * lower) * cos(angle);
        x[1] = 0.07 * x[1] + lower / 2 + (1 - 2 * lower) * sin(angle);
    }
    FITTED(result, rows, NULL, "experiments=9");
    NEAR(result.index, 1, 0.01);
}

TEST_EACH(a_cube_is_not_cut_at_its_emptiest_slice, 6) {
    const labelled_rows rows = blobs(800, 6, 1, 0, each);
    for (int64_t cell = 0; cell < 800 * 6; cell++)
        rows.values[cell] = uniform_cell(rows.values[cell]);
    FITTED(result, rows, NULL, "experiments=7");
    ck_assert_int_eq(result.count, 1);
}

/* The tree can only cut the cloud through its middle, and a third of the rows would be on the wrong side. */
TEST(a_fixed_count_moves_the_borders_that_lie_in_no_valley) {
    const labelled_rows rows = blobs(600, 1, 6, 0, 1);
    for (int64_t row = 0; row < rows.rows; row++) {
        rows.labels[row] = row % 6 == 0;
        rows.values[row] += 2.5 * (double)rows.labels[row];
    }
    FITTED(result, rows, NULL, "experiments=7 clusters=2");
    ck_assert(sv_hsom_membership(result.hsom, 1) > 0.5 && result.index > 0.45);
}

TEST(a_fixed_count_that_divides_one_ring_leaves_the_other_whole) {
    const labelled_rows rows = two_rings();
    FITTED(result, rows, NULL, "experiments=5 clusters=3");
    int64_t of_ring[3][2] = {{0}};
    for (int64_t row = 0; row < rows.rows; row++)
        of_ring[result.clusters[row]][rows.labels[row]]++;
    ck_assert(result.count == 3 && sv_max(of_ring[0][0], of_ring[0][1]) >= 440);
}

/* Twelve clouds are equally far from each other, so each sample divides them its own way; or half of them lie
 * further off, and all samples agree. */
TEST_EACH(a_disputed_fixed_count_gives_each_group_one_node, 2) {
    const labelled_rows rows = blobs(3600, 13, 12, 0, 1);
    for (int64_t row = 0; row < rows.rows; row++) {
        rows.values[13 * row + rows.labels[row]] += 12;
        rows.values[13 * row + 12] += each && rows.labels[row] < 6 ? 40 : 0;
    }
    FITTED(result, rows, NULL, "experiments=7 sample=600 clusters=2");
    ck_assert(result.count == 2 && sv_hsom_membership(result.hsom, 12) > 0.5);
    ck_assert_int_eq(sv_hsom_subgroups(result.hsom), each ? 12 : 2);
    int64_t strayed = 0;
    for (int64_t row = 0; row < rows.rows; row++)
        strayed += result.clusters[row] != result.clusters[row % 12];
    ck_assert_int_le(strayed, each ? 0 : 36);
}
