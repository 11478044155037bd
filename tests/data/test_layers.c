/* Layers and weights, in the schema and in the scaling. */
#include "support/maps.h"

#include <string.h>

static double variance_of(const double *cells, int64_t rows, int64_t stride) {
    double sum = 0, squares = 0;
    for (int64_t row = 0; row < rows; row++) {
        sum += cells[row * stride] / (double)rows;
        squares += sv_square(cells[row * stride]) / (double)rows;
    }
    return squares - sum * sum;
}

static double *scaled_variances(const sv_map *map, const sv_matrix *data) {
    const int64_t features = sv_map_features(map);
    double *encoded = ARRAY(data->rows * features, double), *variances = ARRAY(data->columns, double);
    OK(sv_map_encode(map, data, encoded));
    for (int64_t i = 0; i < features; i++)
        variances[sv_map_feature_column(map, i)] += variance_of(encoded + i, data->rows, features);
    return variances;
}

static const char *const scalings[] = {"algorithm=som scale=minmax", "algorithm=som scale=common",
                                       "algorithm=som scale=zscore", "algorithm=som scale=none",
                                       "algorithm=som range=0,2000", "algorithm=visom scale=robust",
                                       "algorithm=polsom scale=log", "algorithm=pposom"};

TEST_EACH(layers_vary_as_their_weights_under_any_scale, SV_COUNT(scalings)) {
    const labelled_rows wine = bundled("wine");
    const sv_map *map = map_started_on(
        &wine.matrix, text_of("%s layer=one=1,three=x2:x3,5 layer_weight=three=3", scalings[each]));
    const double *v = scaled_variances(map, &wine.matrix);
    double rest = v[3];
    for (int64_t column = 5; column < 13; column++)
        rest += v[column];
    NEAR(rest / v[0], 1, 1e-6);
    NEAR((v[1] + v[2] + v[4]) / v[0], 3, 1e-6);
}

TEST(a_column_weight_multiplies_its_variance) {
    const labelled_rows iris = bundled("iris");
    const sv_map *map = map_started_on(&iris.matrix, "algorithm=som scale=zscore column_weight=1-2=4,x4=0.5");
    ALL_NEAR(scaled_variances(map, &iris.matrix), ((double[]){4, 4, 1, 0.5}), 4, 1e-9);
}

TEST(a_layer_of_a_category_and_a_constant_counts_as_much_as_any) {
    labelled_rows rows = blobs(90, 4, 3, 5, 1);
    for (int64_t row = 0; row < 90; row++) {
        rows.values[4 * row] = row < 3;
        rows.values[4 * row + 1] = 7;
    }
    sv_schema *schema;
    sv_map *map;
    sv_options *options = options_from("algorithm=som");
    OK(sv_schema_create(&schema));
    OK(sv_schema_add(schema, "kind", "category", (const char *[]){"usual", "rare"}, 2));
    for (int column = 1; column < 4; column++)
        OK(sv_schema_add(schema, text_of("n%d", column), "number", NULL, 0));
    OK(sv_schema_set_layer(schema, 0, "facts"));
    OK(sv_schema_set_layer_weight(schema, "facts", 2));
    OK(sv_schema_set_layer(schema, 1, "facts"));
    FAILS(sv_schema_set_layer_weight(schema, "other", 2), SV_ERROR_ARGUMENT, "other");
    OK(sv_options_set_schema(options, schema));
    OK(sv_map_create(options, &map));
    OK(sv_train_batch(map, &rows.matrix, NULL));
    const double *v = scaled_variances(map, &rows.matrix);
    NEAR(v[0] / (v[2] + v[3]), 2, 1e-9);
    sv_map_destroy(map);
    sv_schema_destroy(schema);
}

TEST(a_copy_of_a_schema_has_its_scales_and_layers_and_goes_its_own_way) {
    sv_schema *schema, *copy;
    OK(sv_schema_create(&schema));
    OK(sv_schema_add(schema, "mass", "number", NULL, 0));
    OK(sv_schema_add(schema, "sex", "flag", NULL, 0));
    OK(sv_schema_set_scale(schema, 0, "log"));
    OK(sv_schema_set_target(schema, 1));
    OK(sv_schema_set_layer_weight(schema, "sex", 3));
    FAILS(sv_schema_set_scale(schema, 0, "cubic"), SV_ERROR_ARGUMENT, "cubic");
    FAILS(sv_schema_set_scale(schema, 1, "log"), SV_ERROR_ARGUMENT, "flag");
    FAILS(sv_schema_set_layer(schema, 0, "sex"), SV_ERROR_ARGUMENT, "to itself");
    OK(sv_schema_copy(schema, &copy));
    OK(sv_schema_set_scale(schema, 0, NULL));
    ck_assert_ptr_null(sv_schema_scale(schema, 0));
    sv_schema_destroy(schema);
    ck_assert_str_eq(sv_schema_scale(copy, 0), "log");
    ck_assert_int_eq(sv_schema_target(copy), 1);
    NEAR(sv_schema_layer_weight(copy, "sex"), 3, 0);
    NEAR(sv_schema_layer_weight(copy, NULL), 1, 0);
    sv_schema_destroy(copy);
}

static const char *const faults[][2] = {{"layer=1,2", "takes a name"},
                                        {"layer=a=1-2,b=2", "both"},
                                        {"layer=a=1-9", "no column \"1-9\""},
                                        {"layer=a=1 layer_weight=b=2", "there are a, rest"},
                                        {"layer=a=1 layer_weight=a=0", "weights run from"},
                                        {"column_weight=1", "NAME=WEIGHT"},
                                        {"layer=a=1 use_layers=b", "no layer \"b\""},
                                        {"target=1,2", "one column"},
                                        {"target=1 use_layers=x1", "is the target"}};

TEST_EACH(a_fault_in_the_options_is_named, SV_COUNT(faults)) {
    const labelled_rows iris = bundled("iris");
    FAILS(sv_train_batch(new_map(faults[each][0]), &iris.matrix, NULL), SV_ERROR_OPTION, faults[each][1]);
}

/* One column has two groups, and the other twenty have two others, more weakly. */
TEST_EACH(a_heavy_narrow_layer_decides_the_clusters, 3) {
    labelled_rows rows = blobs(200, 21, 1, 0, 2);
    int64_t narrow[200], found[200];
    for (int64_t row = 0; row < 200; row++) {
        rows.values[21 * row] += 8 * (double)(narrow[row] = row % 2);
        for (int64_t column = 1; column < 21; column++)
            rows.values[21 * row + column] += row < 100 ? 1.5 : 0;
    }
    for (int is_layered = 0; is_layered < 2; is_layered++) {
        sv_options *options = options_from(is_layered ? "layer=a=1 layer_weight=a=4" : "");
        sv_hsom *hsom = NULL;
        if (each == 0) {
            OK(sv_kmeans(&rows.matrix, NULL, 2, options, found, NULL, NULL));
        } else if (each == 1) {
            OK(sv_ward(&rows.matrix, 2, options, found));
        } else {
            OK(sv_options_set(options, "clusters", "2"));
            OK(sv_hsom_create(options, &hsom));
            OK(sv_hsom_fit(hsom, &rows.matrix, NULL));
            OK(sv_hsom_assign(hsom, &rows.matrix, found, NULL, NULL));
        }
        sv_hsom_destroy(hsom);
        double index;
        OK(sv_adjusted_rand(narrow, found, 200, &index));
        ck_assert(is_layered ? index > 0.95 : each == 2 || index < 0.1);
    }
}

TEST_EACH(rows_placed_from_one_layer_are_outliers_as_rarely_as_whole_ones, 3) {
    const labelled_rows all = blobs(3000, 14, 3, 8, 3);
    const sv_matrix old = rows_between(&all.matrix, 0, 1000), fresh = rows_between(&all.matrix, 1000, 3000);
    sv_map *map = map_trained_on(&old, "algorithm=som epochs=10 layer=wide=1-10,pair=11-12"), *loaded;
    OK(sv_map_calibrate(map, &old, NULL));
    OK(sv_map_save(map, "layers.model"));
    OK(sv_map_load("layers.model", &loaded));
    OK(sv_map_configure(loaded, options_from((const char *[]){"use_layers=wide", "use_layers=pair",
                                                              "use_layers=pair,rest"}[each])));
    double distances[2000], rate = 0;
    OK(sv_map_distances(loaded, &fresh, distances));
    for (int64_t row = 0; row < 2000; row++)
        rate += (distances[row] > 1) / 2000.0;
    ck_assert_msg(rate > 0.002 && rate < 0.03, "%g", rate);
    sv_map_destroy(loaded);
}

TEST(sums_of_maps_with_other_columns_do_not_merge) {
    sv_map *maps[] = {new_map(""), new_map("")};
    sv_sums *sums[2];
    for (int i = 0; i < 2; i++) {
        OK(sv_map_set_column_names(maps[i], (const char *[]){"a", "b", "a"} + i, 2));
        OK(sv_sums_create(maps[i], 2, &sums[i]));
    }
    FAILS(sv_sums_merge(sums[0], sums[1]), SV_ERROR_STATE, "columns");
    sv_sums_destroy(sums[0]);
    sv_sums_destroy(sums[1]);
}

TEST(weights_change_neither_a_rows_top_attribute_nor_what_a_ring_means) {
    const labelled_rows iris = bundled("iris");
    int64_t tops[2][150];
    sv_map *weighted = map_trained_on(&iris.matrix, "scale=minmax layer=a=1 layer_weight=a=9"), *loaded;
    OK(sv_map_save(weighted, "weighted.model"));
    OK(sv_map_load("weighted.model", &loaded));
    OK(sv_project_polar(map_trained_on(&iris.matrix, "scale=minmax"), &iris.matrix, NULL, NULL, NULL,
                        tops[0]));
    OK(sv_project_polar(loaded, &iris.matrix, NULL, NULL, NULL, tops[1]));
    int64_t same = 0;
    for (int64_t row = 0; row < 150; row++)
        same += tops[0][row] == tops[1][row];
    ck_assert_int_ge(same, 147); /* rounding decides a tie */
    double low[4], high[4], radius;
    OK(sv_map_ranges(loaded, low, high));
    OK(sv_project_polar(loaded, &(sv_matrix)SV_MATRIX_F64(high, 1, 4), &radius, NULL, NULL, NULL));
    NEAR(radius, sv_map_radius_of(loaded, 1), 1e-9);
    sv_map_destroy(loaded);
}
