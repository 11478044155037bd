/* The schema, and categories in every model. */
#include "io/models.h"
#include "support/maps.h"

#include "base/random.h"

#include <stdlib.h>

enum { ROWS = 600, COLUMNS = 4, LEVELS = 40, FEATURES = 1 + 3 + 3 + LEVELS };

static sv_schema *schema;

static void destroy_schema(void) {
    sv_schema_destroy(schema);
}

/* A number and two categories tell three groups apart, and a category of many levels is noise. */
static labelled_rows mixed_rows(void) {
    const labelled_rows table = blobs(ROWS, COLUMNS, 3, 0, 1);
    const char *shops[LEVELS];
    for (int level = 0; level < LEVELS; level++)
        shops[level] = text_of("shop %d", level);
    OK(sv_schema_create(&schema));
    atexit(destroy_schema);
    OK(sv_schema_add(schema, "spend", "number", NULL, 0));
    OK(sv_schema_add(schema, "plan", "category", (const char *[]){"basic", "plus", "pro"}, 3));
    OK(sv_schema_add(schema, "channel", "category", (const char *[]){"web", "shop", "phone"}, 3));
    OK(sv_schema_add(schema, "shop", "category", shops, LEVELS));
    sv_random random = sv_random_stream(1, "shops", 0);
    for (int row = 0; row < ROWS; row++) {
        double *cells = table.values + row * COLUMNS;
        cells[0] += 10 * (row % 3);
        cells[1] = row % 3;
        cells[2] = (row + 1) % 3;
        cells[3] = (double)sv_random_below(&random, LEVELS);
    }
    return table;
}

static sv_options *typed(const char *settings) {
    sv_options *options = options_from(settings);
    OK(sv_options_set_schema(options, schema));
    return options;
}

static sv_map *typed_map(const sv_matrix *data, const char *settings) {
    sv_map *map;
    OK(sv_map_create(typed(settings), &map));
    OK(sv_train_batch(map, data, NULL));
    return map;
}

/* Adds each feature's variance to its column's. */
static void column_variances(const sv_matrix *data, const char *settings, double *variances) {
    sv_map *map = typed_map(data, text_of("algorithm=som grid=2x2 epochs=1 %s", settings));
    double *encoded = ARRAY(ROWS * FEATURES, double);
    ck_assert_int_eq(sv_map_features(map), FEATURES);
    OK(sv_map_encode(map, data, encoded));
    for (int feature = 0; feature < FEATURES; feature++) {
        double mean = 0, square = 0;
        for (int row = 0; row < ROWS; row++) {
            mean += encoded[row * FEATURES + feature] / ROWS;
            square += sv_square(encoded[row * FEATURES + feature]) / ROWS;
        }
        variances[sv_map_feature_column(map, feature)] += square - mean * mean;
    }
    sv_map_destroy(map);
}

TEST_EACH(a_category_weighs_as_much_as_one_number, 3) {
    const labelled_rows table = mixed_rows();
    double variances[COLUMNS] = {0};
    column_variances(&table.matrix, (const char *[]){"", "scale=zscore", "scale=robust"}[each], variances);
    for (int column = 1; column < COLUMNS; column++)
        NEAR(variances[column], variances[0], 1e-9);
}

/* The layers' weights are 4 and 2, so each is brought to 3. */
TEST(weights_and_layers_set_each_columns_share) {
    const labelled_rows table = mixed_rows();
    OK(sv_schema_set_weight(schema, 0, 3));
    OK(sv_schema_set_layer(schema, 2, "place"));
    OK(sv_schema_set_layer(schema, 3, "place"));
    double variances[COLUMNS] = {0};
    column_variances(&table.matrix, "scale=zscore", variances);
    ALL_NEAR(variances, ((double[]){2.25, 0.75, 1.5, 1.5}), COLUMNS, 1e-9);
}

TEST_EACH(a_map_fills_a_category_and_survives_a_file, METHOD_COUNT) {
    const labelled_rows table = mixed_rows();
    sv_map *map = typed_map(&table.matrix, every_method[each]), *loaded;
    const bytes file = bytes_of(map);
    OK(sv_map_from_bytes(file.data, file.size, &loaded));
    ck_assert(same_bytes(bytes_of(loaded), file));
    ck_assert_str_eq(sv_map_feature_name(loaded, 3), "plan: pro");
    ck_assert_int_eq(sv_map_feature_level(loaded, 3), 2);

    const double gaps[][COLUMNS] = {{0, NAN, 1, 5}, {20, NAN, 0, 5}};
    double filled[2][COLUMNS];
    OK(sv_map_fill(loaded, &(sv_matrix)SV_MATRIX_F64(gaps, 2, COLUMNS), filled[0]));
    ck_assert(filled[0][1] == 0 && filled[1][1] == 2);
    FAILS(sv_map_scale(map, &table.matrix, filled[0]), SV_ERROR_STATE, "sv_map_encode");
    sv_map_destroy(map);
    sv_map_destroy(loaded);
}

TEST_EACH(a_missing_category_is_one_missing_cell, 2) {
    const labelled_rows table = mixed_rows();
    sv_map *map = typed_map(&table.matrix, each ? "algorithm=som grid=3x3 distance=manhattan" : "");
    const sv_matrix row = SV_MATRIX_F64(((double[]){3, 0, 2, NAN}), 1, COLUMNS);
    double x[FEATURES], *weights = ARRAY(sv_map_units(map) * FEATURES, double), distance, sum = 0;
    int64_t unit;
    OK(sv_map_encode(map, &row, x));
    OK(sv_map_encoded_weights(map, weights));
    OK(sv_map_winners(map, &row, &unit, &distance));
    for (int feature = 0; feature < FEATURES - LEVELS; feature++)
        sum += pow(fabs(x[feature] - weights[unit * FEATURES + feature]), each ? 1 : 2);
    NEAR(each ? distance : distance * distance, sum * 4 / 3, 1e-12);
    sv_map_destroy(map);
}

/* The largest row has all its cells but that of the widest category. */
TEST(a_row_without_one_category_still_sets_the_rim) {
    const labelled_rows table = mixed_rows();
    table.values[0] = 30;
    table.values[3] = NAN;
    sv_map *map = typed_map(&table.matrix, "");
    double radius[ROWS];
    OK(sv_project_polar(map, &table.matrix, radius, NULL, NULL, NULL));
    NEAR(radius[0], (double)sv_map_rings(map), 1e-9);
    sv_map_destroy(map);
}

TEST_EACH(every_method_finds_the_groups, 3) {
    const labelled_rows table = mixed_rows();
    int64_t labels[ROWS];
    double index, centres[3 * COLUMNS];
    if (each == 0) {
        OK(sv_kmeans(&table.matrix, NULL, 3, typed(""), labels, centres, NULL));
        NEAR(centres[COLUMNS * labels[2] + 1], 2, 0);
    } else if (each == 1) {
        OK(sv_ward(&table.matrix, 3, typed(""), labels));
    } else {
        sv_hsom *hsom;
        OK(sv_hsom_create(typed(""), &hsom));
        OK(sv_hsom_fit(hsom, &table.matrix, NULL));
        OK(sv_hsom_assign(hsom, &table.matrix, labels, NULL, NULL));
        sv_hsom_destroy(hsom);
    }
    OK(sv_adjusted_rand(labels, table.labels, ROWS, &index));
    ck_assert_double_gt(index, 0.97);
}

TEST(categories_that_go_with_nothing_make_no_clusters) {
    const labelled_rows table = mixed_rows(), cloud = blobs(ROWS, 1, 1, 0, 5);
    sv_random random = sv_random_stream(2, "levels", 0);
    for (int row = 0; row < ROWS; row++) {
        table.values[row * COLUMNS] = cloud.values[row];
        table.values[row * COLUMNS + 2] = (double)sv_random_below(&random, 2);
    }
    sv_hsom *hsom;
    OK(sv_hsom_create(typed(""), &hsom));
    OK(sv_hsom_fit(hsom, &table.matrix, NULL));
    ck_assert_int_eq(sv_hsom_clusters(hsom), 1);
    sv_hsom_destroy(hsom);
}

TEST(one_file_holds_a_map_and_its_clusters) {
    const labelled_rows table = mixed_rows();
    sv_map *map = typed_map(&table.matrix, "epochs=2"), *loaded_map;
    sv_hsom *hsom, *loaded;
    sv_buffer *buffer;
    OK(sv_hsom_create(typed("experiments=3"), &hsom));
    OK(sv_hsom_fit(hsom, &table.matrix, NULL));
    OK(sv_model_to_bytes(map, hsom, &buffer));
    const bytes file = kept(buffer);
    OK(sv_model_from_bytes(file.data, file.size, &loaded_map, &loaded));
    ck_assert(same_bytes(bytes_of(loaded_map), bytes_of(map)));
    double chances[2][ROWS];
    OK(sv_hsom_assign(hsom, &table.matrix, NULL, NULL, chances[0]));
    sv_hsom_destroy(loaded);
    OK(sv_hsom_from_bytes(file.data, file.size, &loaded));
    OK(sv_hsom_assign(loaded, &table.matrix, NULL, NULL, chances[1]));
    ALL_NEAR(chances[0], chances[1], ROWS, 0);
    ck_assert_str_eq(sv_schema_level(sv_hsom_schema(loaded), 2, 2), "phone");
    sv_map_destroy(map);
    sv_map_destroy(loaded_map);
    sv_hsom_destroy(hsom);
    sv_hsom_destroy(loaded);
}

TEST(a_cell_that_is_no_level_is_refused_with_its_place) {
    const labelled_rows table = mixed_rows();
    table.values[7 * COLUMNS + 1] = 1.5;
    FAILS(sv_kmeans(&table.matrix, NULL, 3, typed(""), NULL, NULL, NULL), SV_ERROR_DATA,
          "row 8, column 2 (plan) is 1.5");
    ck_assert(sv_last_error_row() == 7 && sv_last_error_column() == 1 && !sv_last_error_option());
    FAILS(sv_kmeans(&table.matrix, NULL, 3, typed("log=plan"), NULL, NULL, NULL), SV_ERROR_OPTION,
          "option log does not apply to the category");
    ck_assert_str_eq(sv_last_error_with_flags(), "--log does not apply to the category \"plan\"");
}

TEST(too_many_levels_are_refused) {
    const char *levels[SV_MOST_LEVELS + 1];
    for (int level = 0; level <= SV_MOST_LEVELS; level++)
        levels[level] = text_of("%d", level);
    OK(sv_schema_create(&schema));
    FAILS(sv_schema_add(schema, "zip", "category", NULL, 0), SV_ERROR_ARGUMENT, "cannot have 0 levels");
    OK(sv_schema_add(schema, "zip", "category", levels, SV_MOST_LEVELS + 1));
    const double cells[] = {0, 1, 2};
    FAILS(sv_kmeans(&(sv_matrix)SV_MATRIX_F64(cells, 3, 1), NULL, 2, typed(""), NULL, NULL, NULL),
          SV_ERROR_LIMIT, "\"zip\" has 1001 levels");
    destroy_schema();
}

typedef struct attempt {
    const sv_options *options;
    sv_matrix data;
} attempt;

static int32_t fit_and_save(void *context) {
    const attempt *job = context;
    sv_map *map = NULL, *loaded = NULL;
    sv_buffer *file = NULL;
    int32_t status = sv_map_create(job->options, &map);
    status = status ? status : sv_train_batch(map, &job->data, NULL);
    status = status ? status : sv_map_to_bytes(map, &file);
    status = status ? status : sv_map_from_bytes(sv_buffer_data(file), sv_buffer_size(file), &loaded);
    sv_map_destroy(map);
    sv_map_destroy(loaded);
    sv_buffer_destroy(file);
    return status;
}

TEST(any_allocation_may_fail) {
    const labelled_rows table = mixed_rows();
    fail_each_allocation(fit_and_save,
                         &(attempt){typed("algorithm=som grid=2x2 epochs=1 scale=robust"), table.matrix});
}
