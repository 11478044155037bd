/* Cuts of the tree, the segments, and the groups' names. */
#include "hsom/fitted.h"

#include <string.h>

static const char *name_of(const sv_hsom *hsom, int64_t count, int64_t group) {
    char *name = ARRAY(SV_GROUP_NAME_BYTES, char);
    OK(sv_hsom_group_name(hsom, count, group, name));
    return name;
}

TEST_EACH(every_count_is_a_cut_that_nests_in_the_one_before, 3) {
    const labelled_rows wine = bundled("wine");
    FITTED(result, wine, NULL,
           ((const char *[]){"experiments=5", "experiments=5 clusters=5",
                             "rule=published grid=3x3 experiments=2"})[each]);
    const int64_t leaves = sv_hsom_leaves(result.hsom);
    ck_assert_int_eq(leaves, each == 2 ? 9 : 12);
    int64_t finest[178], coarser[178] = {0}, groups[178], of_leaf[12];
    OK(sv_hsom_cut(result.hsom, &wine.matrix, leaves, finest));
    for (int64_t count = 1; count <= leaves; count++) {
        double shares[12], sizes[12] = {0};
        int64_t parents[12];
        OK(sv_hsom_cut(result.hsom, &wine.matrix, count, groups));
        OK(sv_hsom_tree(result.hsom, count, of_leaf, shares));
        for (int64_t row = 0; row < 178; row++) {
            ck_assert(groups[row] == of_leaf[finest[row]] &&
                      (sizes[groups[row]] == 0 || parents[groups[row]] == coarser[row]));
            parents[groups[row]] = coarser[row];
            sizes[groups[row]] += 1.0 / 178;
        }
        ALL_NEAR(shares, sizes, count, 1e-12);
        for (int64_t group = 1; group < count; group++)
            ck_assert(shares[group] > 0 && shares[group] <= shares[group - 1]);
        ck_assert(count != result.count || !memcmp(groups, result.clusters, sizeof groups));
        ck_assert(count != sv_hsom_segments(result.hsom) || !memcmp(groups, result.segments, sizeof groups));
        ck_assert(count != sv_hsom_subgroups(result.hsom) ||
                  !memcmp(groups, result.subgroups, sizeof groups));
        memcpy(coarser, groups, sizeof groups);
    }
    FAILS(sv_hsom_cut(result.hsom, &wine.matrix, leaves + 1, groups), SV_ERROR_ARGUMENT,
          "can be cut into 1 to");
}

TEST(near_clusters_merge_before_far_ones) {
    const labelled_rows rows = blobs(400, 2, 4, 0, 1);
    for (int64_t row = 0; row < 400; row++)
        rows.values[2 * row] += (double[]){0, 8, 60, 68}[row % 4];
    FITTED(result, rows, NULL, "experiments=5");
    int64_t halves[400];
    OK(sv_hsom_cut(result.hsom, &rows.matrix, 2, halves));
    ck_assert(result.count == 4 && halves[0] == halves[1] && halves[2] == halves[3] &&
              halves[0] != halves[2]);
}

TEST_EACH(clear_clusters_are_the_segments_however_many, 2) {
    const labelled_rows rows = lattice_of_clouds(800, 2, each ? 16 : 4, 10);
    FITTED(result, rows, NULL, "experiments=5");
    NEAR(segment_index(&result, &rows), 1, 0);
}

TEST_EACH(one_cloud_still_has_segments_of_a_useful_size, 2) {
    const labelled_rows rows = blobs(700, 3, 1, 0, 1);
    for (int64_t cell = 0; each && cell < 700 * 3; cell++)
        rows.values[cell] = sinh(rows.values[cell]);
    FITTED(result, rows, NULL, "experiments=5");
    const int64_t segments = sv_hsom_segments(result.hsom);
    ck_assert(result.count == 1 && segments >= 2 && segments <= 12);
    double shares[12];
    OK(sv_hsom_tree(result.hsom, segments, NULL, shares));
    ck_assert_double_ge(shares[segments - 1], 0.02);
}

TEST(a_handful_of_outliers_gets_neither_a_fixed_count_nor_a_segment) {
    const labelled_rows rows = lattice_of_clouds(900, 2, 2, 4);
    for (int64_t row = 0; row < 7; row++)
        rows.values[2 * row + 1] = 40 + rows.values[2 * row + 1] / 3;
    FITTED(fixed, rows, NULL, "experiments=7 clusters=2");
    ck_assert_double_gt(fixed.index, 0.8);
    FITTED(open, rows, NULL, "experiments=7");
    ck_assert(sv_hsom_segments(open.hsom) == 2 && segment_index(&open, &rows) > 0.8);
}

TEST(a_small_group_that_is_clearly_separate_is_a_segment) {
    const labelled_rows rows = lattice_of_clouds(1500, 3, 2, 9);
    for (int64_t row = 0; row < 40; row += 2) {
        rows.values[3 * row + 2] += 15;
        rows.labels[row] = 2;
    }
    FITTED(result, rows, NULL, "experiments=5");
    NEAR(segment_index(&result, &rows), 1, 0);
}

TEST(groups_are_named_by_what_sets_them_apart) {
    const labelled_rows rows = lattice_of_clouds(400, 3, 4, 10);
    FITTED(result, rows, NULL, "experiments=3");
    OK(sv_hsom_set_column_names(result.hsom, (const char *[]){"income", "spending", "age"}, 3));
    ck_assert_str_eq(name_of(result.hsom, 4, result.clusters[1]), "high income, low spending");
    ck_assert_str_eq(name_of(result.hsom, 1, 0), "all rows");
    for (int64_t group = 1; group < 12; group++)
        for (int64_t other = 0; other < group; other++)
            ck_assert_str_ne(name_of(result.hsom, 12, group), name_of(result.hsom, 12, other));
}

TEST(a_model_keeps_its_names_and_its_choice_of_segments) {
    const labelled_rows rows = lattice_of_clouds(300, 2, 3, 10);
    FITTED(result, rows, NULL, "experiments=3");
    const char *made = name_of(result.hsom, 3, 0);
    for (int64_t group = 0; group < 3; group++)
        OK(sv_hsom_set_group_name(result.hsom, 3, group, group ? "Fid\xC3\xA8les" : "brief"));
    OK(sv_hsom_set_group_name(result.hsom, 3, 0, NULL));
    OK(sv_hsom_set_segments(result.hsom, 7));
    sv_hsom *loaded;
    OK(sv_hsom_save(result.hsom, "named.model"));
    OK(sv_hsom_load("named.model", &loaded));
    ck_assert_str_eq(name_of(loaded, 3, 0), made);
    ck_assert_str_eq(name_of(loaded, 3, 2), "Fid\xC3\xA8les");
    int64_t segments[300], cut[300];
    double distances[300];
    OK(sv_hsom_score(loaded, &rows.matrix, NULL, NULL, NULL, segments, distances));
    OK(sv_hsom_cut(result.hsom, &rows.matrix, 7, cut));
    ck_assert_mem_eq(segments, cut, sizeof cut);
    ALL_NEAR(distances, result.distances, 300, 0);
    FAILS(sv_hsom_set_group_name(loaded, 3, 0, "\xFF"), SV_ERROR_ARGUMENT, "UTF-8");
    FAILS(sv_hsom_set_group_name(loaded, 3, 3, "x"), SV_ERROR_ARGUMENT, "no group");
    sv_hsom_destroy(loaded);
}

TEST_EACH(a_model_of_k_means_gives_its_labels_to_the_same_rows, 2) {
    const labelled_rows wine = bundled("wine");
    const sv_options *options = options_from(each ? "standardize=no" : "");
    int64_t labels[178], again[178];
    double centres[4 * 13], mean[13], distance;
    OK(sv_kmeans(&wine.matrix, NULL, 4, options, labels, centres, NULL));
    sv_hsom *hsom, *loaded;
    OK(sv_hsom_from_labels(&wine.matrix, NULL, labels, 4, options, &hsom));
    OK(sv_hsom_save(hsom, "kmeans.model"));
    OK(sv_hsom_load("kmeans.model", &loaded));
    OK(sv_hsom_assign(loaded, &wine.matrix, again, NULL, NULL));
    ck_assert_mem_eq(again, labels, sizeof labels);
    OK(sv_hsom_node(loaded, 2, NULL, mean, NULL, NULL));
    ALL_NEAR(mean, centres + 2 * 13, 13, 1e-3);
    ck_assert(sv_hsom_largest_count(loaded) == 0 && sv_hsom_segments(loaded) == 4 &&
              !sv_hsom_option(loaded, "grid"));
    mean[12] = 9000;
    OK(sv_hsom_score(loaded, &(sv_matrix)SV_MATRIX_F64(mean, 1, 13), NULL, NULL, NULL, NULL, &distance));
    ck_assert_double_gt(distance, 1);
    sv_hsom_destroy(hsom);
    sv_hsom_destroy(loaded);
    FAILS(sv_hsom_from_labels(&wine.matrix, NULL, labels, 3, options, &hsom), SV_ERROR_ARGUMENT,
          "has the label 3");
}

TEST_EACH(a_fixed_count_divides_one_cloud_before_it_takes_its_outliers, 4) {
    const labelled_rows rows = blobs(900, 2, 1, 0, 1);
    for (int64_t row = 0; row < (each % 2 ? 7 : 3); row++)
        rows.values[2 * row + 1] = 40 + rows.values[2 * row + 1] / 3;
    FITTED(result, rows, NULL, each < 2 ? "experiments=7 clusters=2" : "experiments=7 clusters=4");
    double shares[4];
    OK(sv_hsom_tree(result.hsom, result.count, NULL, shares));
    ck_assert_int_eq(result.count, each < 2 ? 2 : 4);
    ck_assert_double_gt(shares[result.count - 1], 0.02);
}

TEST_EACH(a_small_cloud_has_no_segment_of_a_row_or_two, 6) {
    const labelled_rows rows = blobs(20 + 6 * each, 1 + each % 2, 1, 0, each);
    FITTED(result, rows, NULL, "experiments=9");
    int64_t sizes[12] = {0};
    for (int64_t row = 0; row < rows.rows; row++)
        sizes[result.segments[row]]++;
    ck_assert_int_ge(sv_hsom_segments(result.hsom), 2);
    for (int64_t segment = 0; segment < sv_hsom_segments(result.hsom); segment++)
        ck_assert_int_ge(sizes[segment], 5);
}
