/* Supervised maps. */
#include "support/maps.h"

#include <string.h>

/* A map whose last column is its target: a category of so many classes, or with none a number. */
static sv_map *supervised(int64_t columns, int64_t classes, const char *settings) {
    static const char *const levels[] = {"a", "b", "c"};
    sv_options *options = options_from(text_of("target=y %s", settings));
    sv_schema *schema;
    sv_map *map;
    OK(sv_schema_create(&schema));
    for (int column = 1; column < columns; column++)
        OK(sv_schema_add(schema, text_of("x%d", column), "number", NULL, 0));
    OK(sv_schema_add(schema, "y", classes > 0 ? "category" : "number", levels, classes));
    OK(sv_options_set_schema(options, schema));
    OK(sv_map_create(options, &map));
    sv_schema_destroy(schema);
    return map;
}

static double *target_of(labelled_rows rows, int64_t row) {
    return &rows.values[(row + 1) * rows.columns - 1];
}

/* The class is whether the first two columns have one sign, and the third is noise. */
static labelled_rows quadrants(int64_t count) {
    const labelled_rows rows = blobs(count, 4, 1, 0, 1);
    for (int64_t row = 0; row < count; row++)
        *target_of(rows, row) = rows.values[4 * row] * rows.values[4 * row + 1] > 0;
    return rows;
}

static double accuracy_on(const sv_map *map, labelled_rows rows, int64_t first) {
    double *predicted = ARRAY(rows.rows, double), right = 0;
    OK(sv_map_predict(map, &rows.matrix, predicted, NULL));
    for (int64_t row = first; row < rows.rows; row++)
        right += predicted[row] == *target_of(rows, row);
    return right / (double)(rows.rows - first);
}

TEST_EACH(classes_that_no_line_divides_are_learnt, 3) {
    const labelled_rows rows = quadrants(800);
    const sv_matrix old = rows_between(&rows.matrix, 0, 300);
    sv_map *map = supervised(4, 2, (const char *[]){"", "mode=online", "algorithm=visom"}[each]);
    OK(sv_train_batch(map, &old, NULL));
    ck_assert(!sv_map_is_polar(map) && sv_map_target(map) == 3 && sv_map_target_classes(map) == 2);
    ck_assert_double_gt(accuracy_on(map, rows, 300), 0.92);
    sv_map_destroy(map);
}

TEST(the_target_never_changes_a_rows_place_or_prediction) {
    labelled_rows rows = quadrants(100);
    sv_map *map = supervised(4, 2, "");
    OK(sv_train_batch(map, &rows.matrix, NULL));
    OK(sv_map_calibrate(map, &rows.matrix, NULL));
    double results[3][803];
    for (int turn = 0; turn < 3; turn++) {
        double *out = results[turn];
        OK(sv_map_predict(map, &rows.matrix, NULL, out));
        OK(sv_map_distances(map, &rows.matrix, out + 200));
        OK(sv_project(map, &rows.matrix, out + 300, out + 300));
        OK(sv_map_explain(map, &rows.matrix, out + 400));
        OK(sv_map_errors(map, &rows.matrix, out + 800, NULL));
        OK(sv_trustworthiness(map, &rows.matrix, 5, 0, out + 801, out + 802));
        ALL_NEAR(out, results[0], 803, 0);
        for (int64_t row = 0; row < 100; row++)
            *target_of(rows, row) = turn == 0 ? 1 - *target_of(rows, row) : NAN;
    }
    sv_map_destroy(map);
}

TEST(a_line_is_followed_past_the_units_and_into_missing_targets) {
    labelled_rows rows = blobs(60, 3, 1, 0, 2);
    for (int64_t row = 0; row < 60; row++)
        *target_of(rows, row) =
            row < 40 ? 1e6 + 300 * rows.values[3 * row] - 100 * rows.values[3 * row + 1] : NAN;
    sv_map *map = supervised(3, 0, "grid=2x2");
    OK(sv_train_batch(map, &rows.matrix, NULL));
    double filled[180];
    OK(sv_map_fill(map, &rows.matrix, filled));
    for (int64_t row = 0; row < 60; row++)
        NEAR(filled[3 * row + 2], 1e6 + 300 * rows.values[3 * row] - 100 * rows.values[3 * row + 1], 1);
    sv_map_destroy(map);
}

/* Each row's own unit gives its class away, so the training rows are all classified rightly. */
TEST(noise_earns_neither_accuracy_nor_confidence) {
    const labelled_rows rows = blobs(360, 61, 1, 0, 3);
    for (int64_t row = 0; row < 360; row++)
        *target_of(rows, row) = (double)(row % 2);
    const sv_matrix old = rows_between(&rows.matrix, 0, 60);
    sv_map *map = supervised(61, 2, "");
    OK(sv_train_batch(map, &old, NULL));
    double crossed[60], probabilities[720], right = 0, loss = 0;
    OK(sv_map_cross_predict(map, &old, NULL, crossed, NULL));
    OK(sv_map_predict(map, &rows.matrix, NULL, probabilities));
    for (int64_t row = 0; row < 360; row++) {
        NEAR(probabilities[2 * row] + probabilities[2 * row + 1], 1, 1e-12);
        right += row < 60 && crossed[row] == (double)(row % 2);
        loss -= row < 60 ? 0 : log(probabilities[2 * row + row % 2]) / 300;
    }
    ck_assert_double_lt(right, 42);
    ck_assert_double_lt(loss, 0.8);
    sv_map_destroy(map);
}

TEST(a_map_trained_in_pieces_predicts_by_its_units_until_it_gets_a_predictor) {
    const labelled_rows rows = quadrants(400);
    sv_map *map = supervised(4, 2, "mode=online steps=4000");
    for (int pass = 0; pass < 10; pass++)
        OK(sv_train_online(map, &rows.matrix, NULL));
    const double by_units = accuracy_on(map, rows, 0);
    OK(sv_map_fit_predictor(map, &rows.matrix, NULL));
    ck_assert(by_units > 0.8 && accuracy_on(map, rows, 0) > by_units);
    sv_map_destroy(map);
}

TEST(a_row_with_no_cells_gets_the_classes_shares) {
    labelled_rows rows = quadrants(40);
    for (int64_t row = 0; row < 40; row++)
        *target_of(rows, row) = row < 30;
    sv_map *map = supervised(4, 2, "");
    OK(sv_train_batch(map, &rows.matrix, NULL));
    double predicted, probabilities[2];
    OK(sv_map_predict(map, &(sv_matrix)SV_MATRIX_F64(((double[]){NAN, NAN, NAN, 0}), 1, 4), &predicted,
                      probabilities));
    NEAR(predicted, 1, 0);
    NEAR(probabilities[1], 0.75, 0.01);
    sv_map_destroy(map);
}

TEST(the_model_is_the_same_at_any_thread_count_and_once_loaded) {
    const labelled_rows rows = with_gaps(quadrants(600), 0.1);
    sv_map *one = supervised(4, 2, "grid=5x5 threads=1"), *several = supervised(4, 2, "grid=5x5 threads=3"),
           *loaded;
    double first[1200], second[1200];
    OK(sv_train_batch(one, &rows.matrix, NULL));
    OK(sv_train_batch(several, &rows.matrix, NULL));
    OK(sv_map_save(several, "supervised.model"));
    OK(sv_map_load("supervised.model", &loaded));
    OK(sv_map_predict(one, &rows.matrix, NULL, first));
    OK(sv_map_predict(loaded, &rows.matrix, NULL, second));
    ALL_NEAR(first, second, 1200, 0);
    sv_map_destroy(one);
    sv_map_destroy(several);
    sv_map_destroy(loaded);
}

TEST(only_a_grid_map_with_a_target_predicts) {
    const labelled_rows rows = quadrants(20);
    sv_map *map;
    FAILS(sv_map_create(options_from("algorithm=pposom target=4"), &map), SV_ERROR_OPTION, "target");
    FAILS(sv_map_predict(map_trained_on(&rows.matrix, "grid=2x2"), &rows.matrix, NULL, NULL), SV_ERROR_STATE,
          "target");
}

static int32_t train_and_predict(void *context) {
    const sv_matrix *data = context;
    sv_options *options = NULL;
    sv_map *map = NULL;
    double predicted[12];
    int32_t status = sv_options_create(&options);
    const char *const settings[][2] = {{"target", "4"}, {"layer", "a=1"}, {"grid", "2x1"}, {"epochs", "1"}};
    for (int i = 0; i < 4 && status == SV_OK; i++)
        status = sv_options_set(options, settings[i][0], settings[i][1]);
    status = status == SV_OK ? sv_map_create(options, &map) : status;
    status = status == SV_OK ? sv_train_batch(map, data, NULL) : status;
    status = status == SV_OK ? sv_map_calibrate(map, data, NULL) : status;
    status = status == SV_OK ? sv_map_predict(map, data, predicted, NULL) : status;
    sv_map_destroy(map);
    sv_options_destroy(options);
    return status;
}

TEST(any_allocation_may_fail) {
    labelled_rows rows = quadrants(12);
    fail_each_allocation(train_and_predict, &rows.matrix);
}
