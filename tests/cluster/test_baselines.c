#include "support/testing.h"

static double rand_index(const int64_t *first, const int64_t *second, int64_t rows) {
    double index;
    OK(sv_adjusted_rand(first, second, rows, &index));
    return index;
}

TEST(kmeans_matches_a_case_worked_by_hand) {
    const double values[] = {100, 0, 0, 1, 2, 1, 104, NAN, 4, 1, NAN, NAN};
    const sv_matrix data = SV_MATRIX_F64(values, 6, 2);
    int64_t labels[6];
    double centres[4], inertia;
    OK(sv_kmeans(&data, NULL, 2, options_from("standardize=no"), labels, centres, &inertia));
    ck_assert_mem_eq(labels, ((int64_t[]){1, 0, 0, 1, 0, -1}), sizeof labels);
    ALL_NEAR(centres, ((double[]){2, 1, 102, 0}), 4, 1e-4);
    NEAR(inertia, 8 + 4 + 2 * 4, 1e-3); /* half a row's distance counts twice */
}

TEST(kmeans_weighs_a_row_as_its_copies) {
    const sv_matrix data = SV_MATRIX_F64(((double[]){0, 4, 100, 101, 102, 5000}), 6, 1);
    double centres[2], inertia;
    OK(sv_kmeans(&data, (double[]){3, 1, 1, 1, 1, 0}, 2, options_from("standardize=no"), NULL, centres,
                 &inertia));
    ALL_NEAR(centres, ((double[]){1, 101}), 2, 1e-4);
    NEAR(inertia, 3 + 9 + 2, 1e-3);
}

TEST(kmeans_ends_where_each_centre_is_the_mean_of_its_rows) {
    const labelled_rows wine = bundled("wine");
    int64_t *labels = ARRAY(wine.rows, int64_t);
    double centres[3 * 13], means[3 * 13], inertia;
    OK(sv_kmeans(&wine.matrix, NULL, 3, NULL, labels, centres, &inertia));
    OK(sv_profile(&wine.matrix, NULL, labels, 3, NULL, means, NULL, NULL));
    ALL_NEAR(centres, means, 3 * 13, 1e-3);
    NEAR(inertia, 1277.93, 1.0); /* the least known on z-scores */
}

TEST(kmeans_gives_the_same_bytes_at_any_thread_count) {
    const labelled_rows rows = blobs(40000, 3, 5, 40, 2);
    int64_t *labels = ARRAY(rows.rows, int64_t);
    double one[15], three[15];
    OK(sv_kmeans(&rows.matrix, NULL, 5, options_from("threads=1 restarts=1"), labels, one, NULL));
    OK(sv_kmeans(&rows.matrix, NULL, 5, options_from("threads=3 restarts=1"), NULL, three, NULL));
    ck_assert_mem_eq(one, three, sizeof one);
    ck_assert(rand_index(labels, rows.labels, rows.rows) > 0.99);
}

TEST(kmeans_names_what_it_lacks) {
    const sv_matrix data = SV_MATRIX_F64(((double[]){1, 1, 2, 2}), 4, 1);
    FAILS(sv_kmeans(&data, NULL, 3, NULL, NULL, NULL, NULL), SV_ERROR_DATA,
          "distinct rows, and the data has 2");
    FAILS(sv_kmeans(&data, NULL, 5, NULL, NULL, NULL, NULL), SV_ERROR_DATA, "the data has 4");
    FAILS(sv_kmeans(&data, NULL, 0, NULL, NULL, NULL, NULL), SV_ERROR_ARGUMENT, "0 clusters");
    FAILS(sv_kmeans(&data, NULL, 2, options_from("grid=2x2"), NULL, NULL, NULL), SV_ERROR_OPTION, "grid");
}

static double cost_of_merging(const labelled_rows *rows, const int64_t *labels, int64_t a, int64_t b) {
    double sizes[2] = {0}, gap[2] = {0};
    for (int64_t row = 0; row < rows->rows; row++) {
        sizes[0] += labels[row] == a;
        sizes[1] += labels[row] == b;
    }
    if (sizes[0] == 0 || sizes[1] == 0)
        return INFINITY;
    for (int64_t cell = 0; cell < 2 * rows->rows; cell++)
        gap[cell % 2] +=
            rows->values[cell] * ((labels[cell / 2] == a) / sizes[0] - (labels[cell / 2] == b) / sizes[1]);
    return (gap[0] * gap[0] + gap[1] * gap[1]) / (1 / sizes[0] + 1 / sizes[1]);
}

static void merge_cheapest_pair(const labelled_rows *rows, int64_t *labels) {
    double least = INFINITY;
    int64_t keep = 0, drop = 0;
    for (int64_t a = 0; a < rows->rows; a++) {
        for (int64_t b = 0; b < a; b++) {
            const double cost = cost_of_merging(rows, labels, a, b);
            if (cost < least) {
                least = cost;
                keep = a;
                drop = b;
            }
        }
    }
    for (int64_t row = 0; row < rows->rows; row++)
        labels[row] = labels[row] == drop ? keep : labels[row];
}

TEST(ward_matches_the_plain_algorithm_at_every_cut) {
    enum { ROWS = 40 };
    const labelled_rows rows = blobs(ROWS, 2, 3, 4, 3);
    int64_t plain[ROWS], labels[ROWS];
    for (int64_t row = 0; row < ROWS; row++)
        plain[row] = row;
    for (int64_t clusters = ROWS; clusters >= 1; clusters--) {
        OK(sv_ward(&rows.matrix, clusters, options_from("standardize=no"), labels));
        NEAR(rand_index(labels, plain, ROWS), 1, 0);
        merge_cheapest_pair(&rows, plain);
    }
}

TEST(ward_takes_ties_and_empty_rows) {
    const sv_matrix data = SV_MATRIX_F64(((double[]){9, 1, NAN, 1, 1, 9}), 6, 1);
    int64_t labels[6];
    OK(sv_ward(&data, 2, NULL, labels));
    ck_assert_mem_eq(labels, ((int64_t[]){1, 0, -1, 0, 0, 1}), sizeof labels);
    FAILS(sv_ward(&data, 6, NULL, labels), SV_ERROR_DATA, "the data has 5");
}

TEST(ward_refuses_rows_past_its_limit) {
    const labelled_rows rows = blobs(SV_WARD_MOST_ROWS + 1, 1, 2, 4, 1);
    FAILS(sv_ward(&rows.matrix, 2, NULL, rows.labels), SV_ERROR_LIMIT, "20000");
}

TEST(occupied_units_are_the_winners_numbered_by_size) {
    const labelled_rows iris = bundled("iris");
    int64_t winners[150], labels[150], sizes[150] = {0}, clusters;
    sv_map *map;
    OK(sv_map_create(options_from("algorithm=som grid=8x8"), &map));
    OK(sv_train_batch(map, &iris.matrix, NULL));
    OK(sv_map_winners(map, &iris.matrix, winners, NULL));
    OK(sv_map_occupied_units(map, &iris.matrix, labels, &clusters));
    sv_map_destroy(map);
    NEAR(rand_index(labels, winners, 150), 1, 0);
    OK(sv_profile(&iris.matrix, NULL, labels, clusters, sizes, NULL, NULL, NULL));
    for (int64_t cluster = 0; cluster < clusters; cluster++)
        ck_assert(sizes[cluster] > 0 && sizes[cluster] >= sizes[cluster + 1]);
}

typedef struct attempt {
    labelled_rows rows;
    sv_options *options;
} attempt;

static int32_t cluster_both_ways(void *context) {
    const attempt *given = context;
    SV_TRY(sv_kmeans(&given->rows.matrix, NULL, 2, given->options, NULL, NULL, NULL));
    return sv_ward(&given->rows.matrix, 2, NULL, given->rows.labels);
}

TEST(every_failed_allocation_is_a_status) {
    attempt given = {blobs(12, 2, 2, 8, 1), options_from("restarts=1")};
    given.rows.values[0] = NAN;
    fail_each_allocation(cluster_both_ways, &given);
}

TEST(kmeans_tells_tight_clusters_apart_beside_a_far_one) {
    const labelled_rows rows = blobs(300, 1, 3, 0, 1);
    for (int64_t row = 0; row < 300; row++)
        rows.values[row] = 0.05 * rows.values[row] + (double[]){0, 1, 1e6}[row % 3];
    int64_t labels[300];
    double centres[3];
    OK(sv_kmeans(&rows.matrix, NULL, 3, NULL, labels, centres, NULL));
    NEAR(centres[labels[0]], 0, 0.02);
    NEAR(centres[labels[1]], 1, 0.02);
}
