/* The choice of a map's method. */
#include "summaries.h"

static const char *suggested(const sv_matrix *data, const double *weights, const sv_options *options,
                             const char *wanted_advice) {
    const char *algorithm, *advice;
    OK(sv_suggest_algorithm(data, weights, options, &algorithm, &advice));
    if (wanted_advice)
        HOLDS(advice, wanted_advice);
    else
        ck_assert_ptr_null(advice);
    return algorithm;
}

TEST_EACH(a_polar_map_needs_a_second_numeric_column, 6) {
    static const char *const levels[] = {"no", "yes"};
    static const struct {
        const char *kind;
        int64_t levels;
        bool is_numeric;
    } seconds[] = {{"number", 0, true},  {"flag", 0, true},  {"date", 0, true},
                   {"ordinal", 2, true}, {"flag", 2, false}, {"category", 2, false}};
    const double cells[] = {1, 0, 2, 1, 3, 0};
    sv_schema *schema;
    OK(sv_schema_create(&schema));
    OK(sv_schema_add(schema, "a", "number", NULL, 0));
    OK(sv_schema_add(schema, "b", seconds[each].kind, levels, seconds[each].levels));
    sv_options *options = options_from("");
    OK(sv_options_set_schema(options, schema));
    ck_assert_str_eq(suggested(&(sv_matrix)SV_MATRIX_F64(cells, 3, 2), NULL, options,
                               seconds[each].is_numeric ? NULL : "fewer than two"),
                     seconds[each].is_numeric ? "pposom" : "som");
    sv_schema_destroy(schema);
}

TEST(a_column_varies_by_the_cells_that_count) {
    const double cells[] = {1, 0.3, 2, 0.1 + 0.2, 3, NAN, 4, 7}, weights[] = {1, 1, 1, 0};
    const sv_matrix data = SV_MATRIX_F64(cells, 4, 2);
    ck_assert_str_eq(suggested(&data, NULL, NULL, NULL), "pposom");
    ck_assert_str_eq(suggested(&data, weights, NULL, "fewer than two"), "som");
}

TEST(a_stated_method_or_a_polar_option_stands) {
    const labelled_rows one = blobs(10, 1, 1, 0, 1);
    ck_assert_str_eq(suggested(&one.matrix, NULL, options_from("epochs=3 scale=minmax"), "grid map"), "som");
    ck_assert_str_eq(suggested(&one.matrix, NULL, options_from("rings=4"), NULL), "pposom");
    ck_assert_str_eq(suggested(&one.matrix, NULL, options_from("algorithm=pposom"), NULL), "pposom");
    ck_assert_str_eq(suggested(&one.matrix, NULL, options_from("algorithm=visom"), NULL), "visom");
}

TEST(width_matters_past_the_limit_and_to_even_sectors) {
    const labelled_rows widest = blobs(3, 1024, 1, 0, 1), wider = blobs(3, 1025, 1, 0, 1);
    ck_assert_str_eq(suggested(&widest.matrix, NULL, NULL, NULL), "pposom");
    ck_assert_str_eq(suggested(&widest.matrix, NULL, options_from("order=columns"), "thin ring"), "pposom");
    ck_assert_str_eq(suggested(&wider.matrix, NULL, NULL, "more columns"), "som");
}
