/* Files of format version 1, which every release must read to the same results. Never make them again.
 * All but one are models of examples/data/iris.csv, and the values here are what release 1.0.0 gave. */
#include "support/testing.h"

#define SAVED(name) SOURCE_DIR "/tests/io/version-1/" name

/* The first flower of each species. */
static const double flowers[] = {5.1, 3.5, 1.4, 0.2, 7, 3.2, 4.7, 1.4, 6.3, 3.3, 6, 2.5};
static const sv_matrix rows = SV_MATRIX_F64(flowers, 3, 4);

static void check_indices(const int64_t *actual, const int64_t *expected) {
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(actual[i], expected[i]);
}

TEST(a_paused_polar_map) {
    sv_map *map;
    double radius[3], angle[3];
    OK(sv_map_load(SAVED("polar.model"), &map));
    OK(sv_project_polar(map, &rows, radius, angle, NULL, NULL));
    ALL_NEAR(radius, ((double[]){1.048597, 2.521716, 3.154003}), 3, 1e-4);
    ALL_NEAR(angle, ((double[]){1.409556, 5.772576, 3.398531}), 3, 1e-4);
    ck_assert_str_eq(sv_map_column_name(map, 1), "sepal_width");
    ck_assert(sv_map_column_is_inverted(map, 1) && sv_map_epochs(map) == 12);

    const labelled_rows iris = bundled("iris");
    OK(sv_train_batch(map, &iris.matrix, NULL));
    ck_assert(sv_map_is_finished(map) && sv_map_epochs(map) == 20);
    sv_map_destroy(map);
}

TEST(a_labelled_grid_map) {
    sv_map *map;
    int64_t units[3], labels[3];
    OK(sv_map_load(SAVED("grid.model"), &map));
    OK(sv_map_winners(map, &rows, units, NULL));
    OK(sv_map_classify(map, &rows, labels));
    check_indices(units, (int64_t[]){8, 10, 7});
    check_indices(labels, (int64_t[]){0, 1, 2});
    ck_assert_str_eq(sv_map_class_name(map, 2), "virginica");
    sv_map_destroy(map);
}

TEST_EACH(clusters_by_either_rule, 2) {
    static const struct {
        const char *path;
        int64_t clusters[3];
        double probabilities[3];
    } cases[] = {{SAVED("clusters.model"), {1, 2, 0}, {1, 0.99984, 1}},
                 {SAVED("published.model"), {2, 0, 0}, {0.556778, 0.807311, 0.909576}}};
    sv_hsom *hsom;
    int64_t clusters[3];
    double probabilities[3];
    OK(sv_hsom_load(cases[each].path, &hsom));
    OK(sv_hsom_assign(hsom, &rows, clusters, NULL, probabilities));
    check_indices(clusters, cases[each].clusters);
    ALL_NEAR(probabilities, cases[each].probabilities, 3, 1e-5);
    int64_t segments[3];
    double distances[3];
    OK(sv_hsom_score(hsom, &rows, NULL, NULL, NULL, segments, distances));
    check_indices(segments, cases[each].clusters);
    ck_assert(distances[0] < 1 && distances[1] < 1 && distances[2] < 1);
    OK(sv_hsom_cut(hsom, &rows, 2, segments));
    ck_assert(segments[0] != segments[1] && segments[1] == segments[2]);
    double low[4], high[4];
    OK(sv_hsom_ranges(hsom, low, high));
    ck_assert(low[0] == 4.3 && high[3] == 2.5);
    sv_hsom_destroy(hsom);
}

/* Its columns ran over 0..10, 5..5, 0..4 and 0..3. The rows have a gap, a tie, and nothing above the lows. */
TEST(a_polar_map_with_a_constant_column_even_once_saved_again) {
    static const double cells[] = {5, 5, NAN, 3, 10, 5, 4, 0, -1, 5, -1, -1};
    sv_map *map;
    OK(sv_map_load(SAVED("constant.model"), &map));
    for (int saves = 0; saves < 2; saves++) {
        double radius[3];
        int64_t top[3];
        OK(sv_project_polar(map, &(sv_matrix)SV_MATRIX_F64(cells, 3, 4), radius, NULL, NULL, top));
        ALL_NEAR(radius, ((double[]){1.720765, 1.896392, 0.567576}), 3, 1e-4);
        check_indices(top, (int64_t[]){3, 0, 1});
        OK(sv_map_save(map, "again.model"));
        sv_map_destroy(map);
        OK(sv_map_load("again.model", &map));
    }
    sv_map_destroy(map);
}
