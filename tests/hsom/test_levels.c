/* Nodes that model categories and flags. */
#include "base/text.h"
#include "hsom/fitted.h"

enum { ROWS = 600 };

static void destroy_schema(sv_schema **schema) {
    sv_schema_destroy(*schema);
}

/* The first `numbers` columns stay, and the others are categories of three levels. */
static fitted fit_with_levels(const labelled_rows *rows, int64_t numbers, double weight_of_last) {
    __attribute__((cleanup(destroy_schema))) sv_schema *schema;
    OK(sv_schema_create(&schema));
    for (int64_t column = 0; column < rows->columns; column++) {
        char name[16];
        sv_format(name, sizeof name, "c%d", (int)column);
        OK(column < numbers ? sv_schema_add(schema, name, "number", NULL, 0)
                            : sv_schema_add(schema, name, "category", (const char *[]){"a", "b", "c"}, 3));
    }
    OK(sv_schema_set_weight(schema, rows->columns - 1, weight_of_last));
    sv_options *options = options_from("experiments=7");
    OK(sv_options_set_schema(options, schema));
    return fit_rows(rows, NULL, options);
}

#define FITTED_WITH_LEVELS(name, ...) \
    __attribute__((cleanup(release_fit))) fitted name = fit_with_levels(__VA_ARGS__)

/* Each column from `first` on tells the row's class, but for a share of cells that are drawn by chance. */
static void tell_classes(const labelled_rows *rows, int64_t first, int64_t end, double noise) {
    sv_random random = sv_random_stream(first, "levels", 0);
    for (int64_t row = 0; row < rows->rows; row++)
        for (int64_t column = first; column < end; column++)
            rows->values[row * rows->columns + column] =
                (double)(sv_random_uniform(&random) < noise ? sv_random_below(&random, 3)
                                                            : rows->labels[row]);
}

TEST_EACH(categories_alone_give_their_classes_with_or_without_missing_cells, 2) {
    const labelled_rows rows = blobs(ROWS, 12, 3, 0, 1);
    tell_classes(&rows, 0, 12, 0.3);
    for (int64_t cell = 0; each && cell < ROWS * 12; cell += 7)
        rows.values[cell] = NAN;
    FITTED_WITH_LEVELS(result, &rows, 0, 1);
    ck_assert(result.count == 3 && result.index > 0.95);

    double mean[12], error[12];
    OK(sv_hsom_node(result.hsom, result.subgroups[1], NULL, mean, error, NULL));
    ck_assert(mean[5] == 1 && isnan(error[5]));
}

TEST_EACH(one_category_does_not_split_a_cluster_nor_does_a_copy_of_it, 2) {
    const labelled_rows rows = blobs(ROWS, 3 + each, 2, 0, 1);
    tell_classes(&rows, 2, rows.columns, 0);
    for (int64_t row = 0; row < ROWS && !each; row++) /* too near for a valley, as the sexes' sizes are */
        rows.values[row * rows.columns] += 1.5 * (double)rows.labels[row];
    FITTED_WITH_LEVELS(result, &rows, 2, 1);
    ck_assert_int_eq(result.count, 1);
}

TEST(seven_columns_that_share_a_level_give_one_cluster_for_it) {
    const labelled_rows rows = blobs(ROWS, 9, 2, 0, 1);
    sv_random random = sv_random_stream(1, "services", 0);
    for (int64_t cell = 0; cell < ROWS * 9; cell++)
        if (cell % 9 >= 2)
            rows.values[cell] = rows.labels[cell / 9] ? 2 : (double)sv_random_below(&random, 2);
    FITTED_WITH_LEVELS(result, &rows, 2, 1);
    NEAR(result.index, 1, 0);
}

TEST(a_heavy_category_decides_the_segments) {
    const labelled_rows rows = blobs(ROWS, 7, 3, 0, 1);
    tell_classes(&rows, 6, 7, 0);
    FITTED_WITH_LEVELS(heavy, &rows, 6, 20);
    FITTED_WITH_LEVELS(light, &rows, 6, 0.05);
    ck_assert_double_gt(segment_index(&heavy, &rows), 0.95);
    ck_assert_double_lt(segment_index(&light, &rows), 0.1);
}

TEST(a_number_of_two_values_is_a_flag_that_still_sees_a_wild_value) {
    const labelled_rows rows = lattice_of_clouds(ROWS, 3, 2, 9);
    for (int64_t row = 0; row < ROWS; row++)
        rows.values[3 * row + 2] = row % 5 == 0 ? 2008 : 1999;
    FITTED(result, rows, NULL, "experiments=5");
    NEAR(result.index, 1, 0);
    double mean[3], distances[2];
    OK(sv_hsom_node(result.hsom, 0, NULL, mean, NULL, NULL));
    NEAR(mean[2], 1999 + 9 / 5.0, 0.05);
    OK(sv_hsom_score(result.hsom, &(sv_matrix)SV_MATRIX_F64(((double[]){0, 0, 2008, 0, 0, 99999}), 2, 3),
                     NULL, NULL, NULL, NULL, distances));
    ck_assert(distances[0] < 1 && distances[1] > 1);
}

/* Each of 16 answers follows a row's leaning. Few rows are between the two camps, and most in one cloud. */
TEST_EACH(a_few_moderates_do_not_join_two_camps_and_one_trait_makes_none, 2) {
    const labelled_rows rows = blobs(ROWS, 16, 2, 0, 1), trait = blobs(ROWS, 1, 1, 0, 2);
    for (int64_t cell = 0; cell < ROWS * 16; cell++) {
        const int64_t row = cell / 16;
        const double camp = row % 7 == 0 ? 0.6 * trait.values[row] : 1.3 * (2 * (double)rows.labels[row] - 1);
        rows.values[cell] = rows.values[cell] > (each ? 0.8 * trait.values[row] : camp);
    }
    FITTED(result, rows, NULL, "experiments=7");
    ck_assert_int_eq(result.count, 2 - each);
}
