/* Curves, and the default scaling's choice among them. */
#include "support/maps.h"

#include "base/random.h"

#include <stdlib.h>

static sv_map *started(const sv_matrix *data, const char *settings) {
    return map_started_on(data, text_of("algorithm=som grid=2x2 %s", settings));
}

static double scaled_value(const sv_map *map, double value) {
    return scaled_rows_of(map, &(sv_matrix)SV_MATRIX_F64(&value, 1, 1))[0];
}

static labelled_rows lognormal(int64_t rows, double sigma) {
    const labelled_rows table = blobs(rows, 1, 1, 0, 3);
    for (int64_t row = 0; row < rows; row++)
        table.values[row] = exp(sigma * table.values[row]);
    return table;
}

static double quartile_gap(double *values, int64_t count) {
    qsort(values, count, sizeof *values, sv_compare_doubles);
    return values[3 * count / 4] - values[count / 4];
}

TEST(ordinary_columns_stay_linear) {
    const labelled_rows normal = blobs(5000, 20, 1, 0, 1), iris = bundled("iris");
    const sv_map *map = started(&normal.matrix, "");
    for (int column = 0; column < 20; column++)
        ck_assert_str_eq(sv_map_column_scale(map, column), "linear");
    assert_same_weights(map_trained_on(&iris.matrix, "algorithm=som"),
                        map_trained_on(&iris.matrix, "algorithm=som scale=minmax"), 0);
}

TEST(a_sparse_column_and_a_rare_flag_stay_linear) {
    double cells[400][2] = {{0}};
    for (int row = 0; row < 20; row++)
        cells[row][0] = 10 * row + 5;
    cells[7][1] = 1;
    const sv_map *map = started(&(sv_matrix)SV_MATRIX_F64(cells, 400, 2), "");
    ck_assert_str_eq(sv_map_column_scale(map, 0), "linear");
    ck_assert_str_eq(sv_map_column_scale(map, 1), "linear");
}

TEST_EACH(a_wild_cell_leaves_the_others_as_they_were, 4) {
    static const double wild[] = {500, -500, 1e30, -1e140};
    double cells[101];
    for (int row = 0; row <= 100; row++)
        cells[row] = row < 100 ? 4 + row / 99.0 : wild[each];
    const sv_map *map = started(&(sv_matrix)SV_MATRIX_F64(cells, 101, 1), "");
    ck_assert_str_eq(sv_map_column_scale(map, 0), "clipped");
    NEAR(scaled_value(map, 4.25), 0.25, 1e-12);
    NEAR(scaled_value(map, 5.1), 1.1, 1e-12);
    const double from_middle = fabs(scaled_value(map, wild[each]) - 0.5);
    NEAR(from_middle, 0.6 + 0.01 * log(100 * (fabs(wild[each] - 4.5) - 0.6) + 1), 1e-9);
}

TEST(a_wild_cell_that_the_sample_misses_is_still_found) {
    const labelled_rows table = blobs(60000, 1, 1, 0, 2);
    table.values[31234] = 1e6;
    const sv_map *map = started(&table.matrix, "");
    ck_assert_double_gt(quartile_gap(scaled_rows_of(map, &table.matrix), table.rows), 0.15);
}

TEST_EACH(a_heavy_tail_flattens_nothing, 2) {
    const labelled_rows table = lognormal(each ? 30000 : 300, 2);
    const sv_map *map = started(&table.matrix, "");
    ck_assert_str_eq(sv_map_column_scale(map, 0), "robust");
    ck_assert_double_gt(quartile_gap(scaled_rows_of(map, &table.matrix), table.rows), 0.24);
}

TEST(values_over_many_powers_of_ten_are_not_flattened) {
    double cells[180];
    for (int row = 0; row < 180; row++)
        cells[row] = pow(10, row / 30.0);
    ck_assert_str_eq(sv_map_column_scale(started(&(sv_matrix)SV_MATRIX_F64(cells, 180, 1), ""), 0), "robust");
}

/* The central 99% of the squares of 0..200 runs from 1 to 199 squared. */
TEST(robust_is_halfway_between_rank_and_place) {
    double cells[201];
    for (int row = 0; row <= 200; row++)
        cells[row] = row * row;
    const sv_map *map = started(&(sv_matrix)SV_MATRIX_F64(cells, 201, 1), "scale=robust");
    NEAR(scaled_value(map, 0), 0, 1e-12);
    NEAR(scaled_value(map, 2500), (0.25 + 2499.0 / 39600) / 2, 1e-12);
    NEAR(scaled_value(map, 40000), 1, 1e-12);
    NEAR(scaled_value(map, 60000), 1.5, 1e-12);
}

TEST(logarithms_and_arcsinh_by_hand) {
    const double cells[][3] = {{1, 0, -20}, {10, 9, 0}, {1000, 99, 20}};
    const sv_matrix data = SV_MATRIX_F64(cells, 3, 3);
    const sv_map *map = started(&data, "log=1,x2 arcsinh=3 cofactor=10");
    ALL_NEAR(scaled_rows_of(map, &data), ((double[]){0, 0, 0, 1.0 / 3, 0.5, 0.5, 1, 1, 1}), 9, 1e-12);
    const double fresh[] = {0, -5, 10}, *scaled = scaled_rows_of(map, &(sv_matrix)SV_MATRIX_F64(fresh, 1, 3));
    ck_assert(isfinite(scaled[0]) && scaled[0] < 0 && isfinite(scaled[1]) && scaled[1] < 0);
    NEAR(scaled[2], 0.5 + asinh(1) / asinh(2) / 2, 1e-12);
    FAILS(sv_train_batch(new_map("cofactor=5 log=1"), &data, NULL), SV_ERROR_OPTION, "only to an arcsinh");
    FAILS(sv_train_batch(new_map("scale=log"), &data, NULL), SV_ERROR_DATA, "column 3 has values below zero");
    ck_assert_int_eq(sv_last_error_column(), 2);
    ck_assert_str_eq(sv_last_error_option(), "arcsinh");
    FAILS(sv_train_batch(new_map("log=1,1 robust=2,x1"), &data, NULL), SV_ERROR_OPTION,
          "option log and option robust both name \"x1\"");
}

static const char *const curved[] = {"", "scale=robust", "scale=log", "scale=arcsinh"};

TEST_EACH(weights_come_back_in_the_datas_units, SV_COUNT(curved)) {
    const labelled_rows table = lognormal(400, 2);
    const sv_map *map = map_of_weights(&table.matrix, text_of("algorithm=som grid=20x20 %s", curved[each]));
    double weights[400];
    OK(sv_map_weights(map, weights));
    for (int row = 0; row < 400; row++)
        NEAR(weights[row] / table.values[row], 1, 1e-9);
}

TEST_EACH(pieces_in_any_order_give_the_same_curves, SV_COUNT(curved)) {
    const labelled_rows table = lognormal(9000, 2);
    sv_map *map = new_map(text_of("algorithm=som grid=2x2 %s", curved[each]));
    while (!sv_map_is_ready(map)) {
        sv_sums *sums[2];
        for (int half = 0; half < 2; half++) {
            const sv_matrix piece = rows_between(&table.matrix, half ? 0 : 2500, half ? 2500 : 9000);
            OK(sv_sums_create(map, 1, &sums[half]));
            OK(sv_sums_add(sums[half], &piece, NULL));
        }
        OK(sv_sums_merge(sums[0], sums[1]));
        OK(sv_sums_apply(sums[0], map));
        sv_sums_destroy(sums[0]);
        sv_sums_destroy(sums[1]);
    }
    sv_map *whole = new_map(text_of("algorithm=som grid=2x2 %s", curved[each]));
    OK(sv_train_batch(whole, &table.matrix, NULL));
    ALL_NEAR(scaled_rows_of(map, &table.matrix), scaled_rows_of(whole, &table.matrix), table.rows, 1e-12);
}

TEST(a_column_that_varies_by_rounding_is_constant) {
    const double cells[][5] = {{1, 0.99999994F, 0, 1.7e9, 1e-19},
                               {1 + 0x1p-52, 1, 0x1p-53, 1.7e9 + 1, 3e-19},
                               {1 - 0x1p-53, 1.0000001F, -0x1p-52, 1.7e9 + 2, 2e-19}};
    const sv_map *map = map_trained_on(&(sv_matrix)SV_MATRIX_F64(cells, 3, 5), "");
    for (int column = 0; column < 5; column++)
        ck_assert_int_eq(sv_map_column_is_constant(map, column), column < 3);
}

TEST_EACH(a_constant_column_has_no_sector, METHOD_COUNT) {
    const labelled_rows table = blobs(200, 6, 3, 5, 1);
    for (int row = 0; row < 200; row++)
        table.values[6 * row] = table.values[6 * row + 4] = 11;
    const sv_map *map = map_trained_on(&table.matrix, every_method[each]);
    double weights[6];
    const double gaps[6] = {NAN, 1, 1, 1, NAN, 1};
    OK(sv_map_fill(map, &(sv_matrix)SV_MATRIX_F64(gaps, 1, 6), weights));
    ck_assert(weights[0] == 11 && weights[4] == 11);
    if (!sv_map_is_polar(map))
        return;
    int64_t sectors[200], tops[200], directions[6];
    OK(sv_project_polar(map, &table.matrix, NULL, NULL, sectors, tops));
    OK(sv_map_sectors(map, directions));
    for (int row = 0; row < 200; row++)
        ck_assert(sectors[row] % 4 != 0 && tops[row] % 4 != 0 && directions[row % 6] % 4 != 0);
}

TEST(k_means_finds_near_groups_beside_a_far_one) {
    sv_random random = sv_random_stream(1, "far", 0);
    double cells[300], means[3] = {0}, centres[3];
    for (int row = 0; row < 300; row++) {
        cells[row] = (row % 3 == 2 ? 1e5 : row % 3) + 0.05 * sv_random_normal(&random);
        means[row % 3] += cells[row] / 100;
    }
    OK(sv_kmeans(&(sv_matrix)SV_MATRIX_F64(cells, 300, 1), NULL, 3, NULL, NULL, centres, NULL));
    qsort(centres, 3, sizeof *centres, sv_compare_doubles);
    ALL_NEAR(centres, means, 3, 1e-8);
}

TEST_EACH(a_wild_cell_does_not_hide_groups, 2) {
    const labelled_rows iris = bundled("iris"), wild = bundled("iris");
    wild.values[7 * 4 + 2] = 5100;
    int64_t labels[2][150];
    for (int i = 0; i < 2; i++) {
        const sv_matrix *data = i ? &wild.matrix : &iris.matrix;
        OK(each ? sv_kmeans(data, NULL, 2, NULL, labels[i], NULL, NULL) : sv_ward(data, 2, NULL, labels[i]));
    }
    double index;
    OK(sv_adjusted_rand(labels[0], labels[1], 150, &index));
    ck_assert_double_gt(index, 0.9);
}
