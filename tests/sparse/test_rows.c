/* Sparse rows against the same rows dense. */
#include "sparse/sparse.h"

#include "kernel/distance.h"

static const char *const metrics[] = {"euclidean", "cosine", "manhattan"};

static void assert_same_places(const sv_map *map, const sv_matrix *dense, const sv_matrix *sparse) {
    const int64_t rows = dense->rows;
    int64_t *units = ARRAY(2 * rows, int64_t);
    double *distances = ARRAY(2 * rows, double), errors[4];
    OK(sv_map_winners(map, dense, units, distances));
    OK(sv_map_winners(map, sparse, units + rows, distances + rows));
    ck_assert_mem_eq(units, units + rows, rows * sizeof *units);
    ALL_NEAR(distances + rows, distances, rows, 1e-9);
    OK(sv_map_errors(map, dense, errors, errors + 1));
    OK(sv_map_errors(map, sparse, errors + 2, errors + 3));
    NEAR(errors[2], errors[0], 1e-9);
    NEAR(errors[3], errors[1], 0.01);
}

TEST_EACH(every_layout_reads_as_the_dense_rows_do, 8) {
    const labelled_rows table = texts(200, 40, 4);
    const sv_matrix sparse = sparse_of(&table, each);
    const sv_map *map = map_trained_on(&table.matrix, "algorithm=som scale=none grid=5x4");
    ALL_NEAR(scaled_rows_of(map, &sparse), table.values, 200 * 40, 0);
    sv_matrix some, dense;
    OK(sv_matrix_rows(&sparse, 100, 1000, &some));
    OK(sv_matrix_rows(&some, 50, 30, &some));
    OK(sv_matrix_rows(&table.matrix, 150, 30, &dense));
    ALL_NEAR(scaled_rows_of(map, &some), table.values + 150 * 40, 30 * 40, 0);
    assert_same_places(map, &dense, &some);
    FAILS(sv_matrix_rows(&sparse, 201, 1, &some), SV_ERROR_ARGUMENT, "no 1 rows");
}

TEST(faulty_rows_are_named) {
    int32_t indices[] = {0, 2, 1, 2}, starts[] = {0, 2, 4};
    double values[] = {1, 2, 3, 4};
    sv_csr csr = {values, indices, starts, 4, SV_FLOAT64, SV_INT32, SV_INT32};
    const sv_matrix rows = SV_MATRIX_CSR(&csr, 2, 3);
    sv_map *map = new_map("algorithm=som");
    static const struct {
        int32_t index;
        const char *phrase;
    } faults[] = {{1, "row 2 has the index 1 twice"},
                  {0, "sort each row"},
                  {3, "there are 3 columns"},
                  {-1, "index -1"}};
    for (int64_t i = 0; i < SV_COUNT(faults); i++) {
        indices[3] = faults[i].index;
        FAILS(sv_train_batch(map, &rows, NULL), SV_ERROR_ARGUMENT, faults[i].phrase);
    }
    indices[3] = 2;
    starts[2] = 5;
    FAILS(sv_train_batch(map, &rows, NULL), SV_ERROR_ARGUMENT, "from entry 2 to 5, of 4");
    starts[2] = 4;
    csr.index_type = SV_FLOAT32;
    FAILS(sv_train_batch(map, &rows, NULL), SV_ERROR_ARGUMENT, "indices have the type 1");
    csr.index_type = SV_INT32;
    values[2] = INFINITY;
    FAILS(sv_train_batch(map, &rows, NULL), SV_ERROR_DATA, "row 2, column 2 is inf");
    values[2] = 3;
    OK(sv_train_batch(map, &rows, NULL));
    ck_assert_str_eq(sv_map_option(map, "scale"), "none");
}

TEST(what_would_fill_the_zeros_is_refused) {
    const labelled_rows table = texts(100, 12, 3);
    table.values[5] = -1;
    const sv_matrix sparse = sparse_of(&table, 0);
    static const char *const settings[] = {"scale=zscore", "scale=rank", "scale=robust", "log=1", "invert=2"};
    for (int64_t i = 0; i < SV_COUNT(settings); i++)
        FAILS(sv_train_batch(new_map(text_of("algorithm=som %s", settings[i])), &sparse, NULL),
              SV_ERROR_OPTION, "must stay zeros");
    FAILS(sv_train_batch(new_map("algorithm=som scale=minmax"), &sparse, NULL), SV_ERROR_DATA,
          "column 6 would be shifted");
    FAILS(sv_train_batch(new_map(""), &sparse, NULL), SV_ERROR_DATA, "a polar map does not take sparse rows");
    int64_t labels[100];
    FAILS(sv_ward(&sparse, 3, NULL, labels), SV_ERROR_DATA, "sparse rows");
    FAILS(sv_kmeans(&sparse, NULL, 3, options_from("standardize=yes"), labels, NULL, NULL), SV_ERROR_OPTION,
          "must stay zeros");
    sv_hsom *hsom;
    OK(sv_hsom_create(NULL, &hsom));
    FAILS(sv_hsom_fit(hsom, &sparse, NULL), SV_ERROR_DATA, "HSOM does not take sparse rows");
    sv_hsom_destroy(hsom);
}

TEST_EACH(a_map_learns_what_it_does_from_dense_rows, 3 * KERNEL_COUNT) {
    if (!kernel_setting(each / 3))
        return;
    const labelled_rows table = texts(300, 150, 5);
    const sv_matrix sparse = sparse_of(&table, each % 8);
    double *weights = ARRAY(300, double);
    for (int64_t row = 0; row < 300; row++)
        weights[row] = (double)(row % 4);
    const char *settings = text_of("algorithm=som grid=9x5 epochs=3 scale=%s distance=%s %s",
                                   each % 2 ? "minmax" : "none", metrics[each % 3], kernel_setting(each / 3));
    sv_map *from_dense = new_map(settings), *from_sparse = new_map(settings);
    OK(sv_train_batch(from_dense, &table.matrix, weights));
    OK(sv_train_batch(from_sparse, &sparse, weights));
    assert_same_weights(from_dense, from_sparse, 1e-6);
    double costs[6];
    OK(sv_map_costs(from_dense, costs));
    OK(sv_map_costs(from_sparse, costs + 3));
    ALL_NEAR(costs + 3, costs, 3, 1e-4);
    assert_same_places(from_sparse, &table.matrix, &sparse);
}

TEST_EACH(other_ways_of_training_agree_too, 5) {
    static const char *const settings[] = {"algorithm=som mode=online epochs=2", "algorithm=visom epochs=2",
                                           "algorithm=som start=sample epochs=1",
                                           "algorithm=som sample=100 stop_after=2", "algorithm=som epochs=2"};
    labelled_rows table = texts(300, 30, 3);
    if (each == 4)
        table = with_gaps(table, 0.05);
    const sv_matrix sparse = sparse_of(&table, 0);
    const char *all = text_of("%s grid=6x5 scale=none", settings[each]);
    assert_same_weights(map_trained_on(&table.matrix, all), map_trained_on(&sparse, all), 1e-5);
}

TEST_EACH(any_map_of_dense_rows_places_sparse_ones, METHOD_COUNT) {
    const labelled_rows table = texts(120, 8, 2);
    const sv_matrix sparse = sparse_of(&table, 0);
    assert_same_places(map_trained_on(&table.matrix, text_of("%s epochs=2 invert=1", every_method[each])),
                       &table.matrix, &sparse);
}

TEST(rows_of_weight_zero_do_not_move_the_limit_for_outliers) {
    labelled_rows table = texts(120, 30, 3);
    sv_map *map = map_trained_on(&table.matrix, "algorithm=som grid=4x3 epochs=2 scale=none");
    double weights[120];
    for (int64_t row = 0; row < 120; row++)
        weights[row] = (double)(row % 4);
    OK(sv_map_calibrate(map, &table.matrix, weights));
    const double limit = sv_map_outlier_limit(map);
    for (int64_t row = 0; row < 120; row += 4)
        table.values[row * 30] = 1000;
    const sv_matrix sparse = sparse_of(&table, 0);
    OK(sv_map_calibrate(map, &sparse, weights));
    NEAR(sv_map_outlier_limit(map), limit, 1e-9);
}

/* A far-off column leaves float32 nothing to tell the units apart by. */
TEST_EACH(winners_are_exact_where_float32_fails, 3) {
    const labelled_rows table = texts(200, 20, 1);
    for (int64_t row = 0; row < 200; row++)
        table.values[row * 20 + 3] += row % 2 ? 1e5 : 2e5;
    const sv_matrix sparse = sparse_of(&table, 0), units = rows_between(&table.matrix, 0, 40);
    const char *settings =
        text_of("algorithm=som scale=none grid=8x5 epochs=1 sigma=0.01 distance=%s", metrics[each]);
    sv_map *map = new_map(settings);
    OK(sv_map_set_start(map, &units));
    OK(sv_train_batch(map, &sparse, NULL));
    double *sums = ARRAY(40 * 20, double), counts[40] = {0};
    for (int64_t row = 0; row < 200; row++) {
        int32_t best, second;
        sv_nearest_two((sv_metric)each, table.values + row * 20, table.values, 40, 20, &best, &second);
        counts[best]++;
        for (int64_t column = 0; column < 20; column++)
            sums[best * 20 + column] += table.values[row * 20 + column];
    }
    for (int64_t i = 0; i < 40 * 20; i++)
        sums[i] /= counts[i / 20];
    ALL_NEAR(scaled_weights_of(map), sums, 40 * 20, 1e-7);
}

TEST(threads_change_no_bit) {
    const labelled_rows table = texts(20000, 140, 7);
    const sv_matrix sparse = sparse_of(&table, 7);
    assert_same_weights(map_trained_on(&sparse, "algorithm=som grid=8x6 epochs=3 threads=1"),
                        map_trained_on(&sparse, "algorithm=som grid=8x6 epochs=3 threads=5"), 0);
}

TEST_EACH(kmeans_and_its_measures_agree, 2) {
    const labelled_rows table = texts(400, 200, 4);
    const sv_matrix both[] = {table.matrix, sparse_of(&table, 3)};
    const sv_options *options = options_from(text_of("standardize=no distance=%s", metrics[each]));
    int64_t labels[2][400];
    double centres[2][800], profiles[2][1600], scores[2][3], agreement;
    for (int i = 0; i < 2; i++) {
        OK(sv_kmeans(&both[i], NULL, 4, options, labels[i], centres[i], scores[i]));
        OK(sv_silhouette(&both[i], labels[i], 4, options, scores[i] + 1));
        OK(sv_ccvp(&both[i], labels[i], 4, scores[i] + 2, NULL, NULL));
        OK(sv_profile(&both[i], NULL, labels[i], 4, NULL, profiles[i], profiles[i] + 800, NULL));
    }
    ck_assert_mem_eq(labels[0], labels[1], sizeof labels[0]);
    ALL_NEAR(centres[1], centres[0], 800, 1e-6);
    ALL_NEAR(scores[1], scores[0], 3, 1e-6);
    ALL_NEAR(profiles[1], profiles[0], 1600, 1e-12);
    OK(sv_adjusted_rand(labels[1], table.labels, 400, &agreement));
    NEAR(agreement, 1, 1e-12);
}

TEST(cosine_kmeans_groups_by_direction) {
    const double values[] = {3, 4, 400, 300, -1, 0, -100, 0, 0, 0};
    const sv_matrix rows = SV_MATRIX_F64(values, 5, 2);
    int64_t labels[5];
    double centres[4], inertia;
    OK(sv_kmeans(&rows, NULL, 2, options_from("standardize=no distance=cosine"), labels, centres, &inertia));
    ck_assert(labels[0] == labels[1] && labels[2] == labels[3] && labels[0] != labels[2]);
    NEAR(centres[2 * labels[0]], 1.4 / (0.2 + 0.002), 1e-4);
    NEAR(centres[2 * labels[0] + 1], 1.4 / (0.2 + 0.002), 1e-4);
    NEAR(inertia, 2 * (1 - 1.4 / sqrt(2)), 1e-9);
    FAILS(sv_kmeans(&rows, NULL, 2, options_from("distance=manhattan"), labels, NULL, NULL), SV_ERROR_OPTION,
          "euclidean or cosine");
}

TEST_EACH(trustworthiness_agrees, 3) {
    const labelled_rows table = texts(300, 60, 3);
    const sv_matrix sparse = sparse_of(&table, 0);
    const sv_map *map = map_trained_on(&sparse, text_of("algorithm=som grid=6x6 distance=%s", metrics[each]));
    double of_dense[2], of_sparse[2];
    OK(sv_trustworthiness(map, &table.matrix, 5, 200, of_dense, of_dense + 1));
    OK(sv_trustworthiness(map, &sparse, 5, 200, of_sparse, of_sparse + 1));
    ALL_NEAR(of_sparse, of_dense, 2, 1e-9);
}

TEST(top_features_are_those_furthest_above_the_mean) {
    const double weights[] = {9, 4, 0, 6, 9, 0, 3, 0, 9, 2, 0, 0}; /* the means are 9, 2, 1 and 2 */
    const sv_map *map =
        map_of_weights(&(sv_matrix)SV_MATRIX_F64(weights, 3, 4), "algorithm=som grid=3x1 scale=none");
    int64_t features[6];
    OK(sv_map_top_features(map, 2, features));
    ck_assert_mem_eq(features, ((int64_t[]){3, 1, 2, -1, -1, -1}), sizeof features);
    OK(sv_map_top_features(map, 1, features));
    ck_assert_mem_eq(features, ((int64_t[]){3, 2, -1}), 3 * sizeof *features);
    FAILS(sv_map_top_features(map, 0, features), SV_ERROR_ARGUMENT, "top features");
}

static int32_t fit_and_measure(void *context) {
    const sv_matrix *sparse = context;
    int64_t labels[40];
    double score;
    int32_t status = sv_kmeans(sparse, NULL, 2, NULL, labels, NULL, NULL);
    return status == SV_OK ? sv_silhouette(sparse, labels, 2, NULL, &score) : status;
}

TEST(any_allocation_may_fail) {
    const labelled_rows table = texts(40, 20, 2);
    sv_matrix sparse = sparse_of(&table, 0);
    fail_each_allocation(fit_and_measure, &sparse);
}
