/* A map's calibrated distances. */
#include "support/maps.h"

/* The first 400 rows train the map. */
TEST_EACH(about_one_new_row_in_a_hundred_is_past_the_limit, 4) {
    double rate = 0;
    for (int64_t seed = 0; seed < 6; seed++) {
        const labelled_rows all = blobs(2400, each % 2 ? 12 : 3, 3, 8, seed);
        const sv_matrix old = rows_between(&all.matrix, 0, 400), fresh = rows_between(&all.matrix, 400, 2400);
        sv_map *map = map_trained_on(&old, each < 2 ? "algorithm=som" : "");
        double distances[2000];
        OK(sv_map_calibrate(map, &old, NULL));
        OK(sv_map_distances(map, &fresh, distances));
        for (int64_t row = 0; row < 2000; row++)
            rate += (distances[row] > 1) / (6 * 2000.0);
    }
    ck_assert(rate > 0.003 && rate < 0.03);
}

TEST(a_model_keeps_the_limit_and_more_training_clears_it) {
    const labelled_rows iris = bundled("iris");
    sv_map *map = map_trained_on(&iris.matrix, "algorithm=som grid=4x4"), *loaded;
    double distances[150];
    FAILS(sv_map_distances(map, &iris.matrix, distances), SV_ERROR_STATE, "calibrate");
    FAILS(sv_map_calibrate(map, &iris.matrix, (double[150]){0}), SV_ERROR_DATA, "weight");
    OK(sv_map_calibrate(map, &iris.matrix, NULL));
    OK(sv_map_save(map, "iris.model"));
    OK(sv_map_load("iris.model", &loaded));
    NEAR(sv_map_outlier_limit(loaded), sv_map_outlier_limit(map), 0);
    OK(sv_train_batch(loaded, &iris.matrix, NULL));
    ck_assert(isnan(sv_map_outlier_limit(loaded)));
    sv_map_destroy(loaded);
}

TEST(columns_share_the_squared_distance) {
    const sv_matrix weights = SV_MATRIX_F64(((double[]){0, 0, 0, 10, 10, 10}), 2, 3);
    const sv_map *map = map_of_weights(&weights, "algorithm=som grid=2x1 scale=none");
    double shares[3];
    OK(sv_map_explain(map, &(sv_matrix)SV_MATRIX_F64(((double[]){1, NAN, 3}), 1, 3), shares));
    ALL_NEAR(shares, ((double[]){0.1, 0, 0.9}), 3, 1e-12);
}
