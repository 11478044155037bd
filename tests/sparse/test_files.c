/* LIBSVM and Matrix Market files. */
#include "sparse/sparse.h"

#include "base/matrix.h"

#include <stdio.h>

#define BANNER "%%MatrixMarket matrix coordinate "

static sv_table *table;

static int32_t parse(const char *text, const sv_options *options) {
    sv_table_destroy(table);
    return sv_table_parse(text, (int64_t)strlen(text), options, &table);
}

static void assert_cells(const double *expected, int64_t rows, int64_t columns) {
    const sv_matrix *data = sv_table_attributes(table);
    ck_assert(data->type == SV_SPARSE && data->rows == rows && data->columns == columns);
    OK(sv_matrix_check(data, 0));
    for (int64_t cell = 0; cell < rows * columns; cell++)
        NEAR(sv_matrix_at(data, cell / columns, cell % columns), expected[cell], 0);
}

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(libsvm_has_labels_and_counts_from_one) {
    OK(parse("# a comment\n+1 1:0.5 3:2e-1 # another\n-1 qid:7\t2:-4\r\n\n-1\n 3:1\n", NULL));
    assert_cells((double[]){0.5, 0, 0.2, 0, -4, 0, 0, 0, 0, 0, 0, 1}, 4, 3);
    ck_assert_mem_eq(sv_table_labels(table), ((int64_t[]){1, 0, 0, -1}), 4 * sizeof(int64_t));
    ck_assert_str_eq(sv_table_class_names(table)[1], "+1");
    ck_assert_str_eq(sv_table_column_names(table)[0], "x1");
    ck_assert_str_eq(sv_table_column_info(table, 3, "role"), "label");
}

TEST(a_model_keeps_its_width_and_its_first_index) {
    sv_table *first;
    OK(sv_table_parse("1 0:1 2:3\n", 10, NULL, &first));
    sv_options *options = options_from("");
    OK(sv_options_set_schema(options, sv_table_schema(first)));
    OK(parse("1 1:5\n2 2:6 900000:7\n", options));
    assert_cells((double[]){0, 5, 0, 0, 0, 6}, 2, 3);
    ck_assert_ptr_nonnull(strstr(sv_table_note(table, 0), "1 of the 3 entries"));
    FAILS(parse(BANNER "real general\n1 4 0\n", options), SV_ERROR_DATA, "4 columns, and the model has 3");
    OK(parse("1 1:5\n", options_from("first_index=0")));
    assert_cells((double[]){0, 5}, 1, 2);
    sv_table_destroy(first);
}

TEST(a_saved_model_with_a_vocabulary_keeps_its_first_index) {
    write_text("terms", "ant\nbee\ncow\n");
    OK(parse("1 0:1 2:3\n2 1:4\n", options_from("vocabulary=terms")));
    sv_options *training = options_from("algorithm=som grid=2x1"), *reading = options_from("");
    sv_map *map, *loaded;
    OK(sv_options_set_schema(training, sv_table_schema(table)));
    OK(sv_map_create(training, &map));
    OK(sv_train_batch(map, sv_table_matrix(table), NULL));
    OK(sv_map_save(map, "model"));
    OK(sv_map_load("model", &loaded));
    OK(sv_options_set_schema(reading, sv_map_schema(loaded)));
    OK(parse("1 1:5\n", reading));
    assert_cells((double[]){0, 5, 0}, 1, 3);
    sv_map_destroy(map);
    sv_map_destroy(loaded);
}

TEST(a_vocabulary_names_columns_and_matches_them_to_a_model) {
    write_text("terms", "ant\t12\nlabel\ncow\n");
    OK(parse("1 1:1 2:2\n", options_from("vocabulary=terms")));
    assert_cells((double[]){1, 2, 0}, 1, 3);
    ck_assert_str_eq(sv_table_column_names(table)[0], "ant");
    ck_assert_str_eq(sv_table_label_name(table), "label_2");
    sv_table_destroy(table);
    OK(sv_table_parse_columns("1 1:1 2:2 3:3", 13, (const char *[]){"cow", "dog", "ant"}, 3,
                              options_from("vocabulary=terms"), &table));
    assert_cells((double[]){3, 0, 1}, 1, 3);
    FAILS(parse("1 4:1\n", options_from("vocabulary=terms")), SV_ERROR_DATA, "the vocabulary has 3");
    FAILS(parse("1 4:1\n", options_from("vocabulary=absent")), SV_ERROR_IO, "absent");
    FAILS(parse("a,b\n1,2\n", options_from("vocabulary=terms")), SV_ERROR_OPTION, "not sparse");
}

TEST(matrix_market_entries_come_in_any_order) {
    OK(parse(BANNER "real general\n% note\n\n3 2 4\n3 1 0.5\n1 2 -1e3\n1 1 2\n1 2 1\n", NULL));
    assert_cells((double[]){2, -999, 0, 0, 0.5, 0}, 3, 2);
    ck_assert_ptr_null(sv_table_labels(table));
    OK(parse(BANNER "Pattern Symmetric\n2 2 2\n2 1\n2 2\n", NULL));
    assert_cells((double[]){0, 1, 1, 1}, 2, 2);
    OK(parse(BANNER "integer skew-symmetric\n2 2 1\n2 1 3\n", NULL));
    assert_cells((double[]){0, -3, 3, 0}, 2, 2);
}

TEST(faults_are_named) {
    static const char *const faults[][3] = {
        {"libsvm", "1 2:1\n1 3:1 2:1\n", "line 2: the index 2 follows 3"},
        {"libsvm", "1 2:1 7\n", "\"7\" is not INDEX:VALUE"},
        {"libsvm", "1 -2:1\n", "the index \"-2\" is not"},
        {"libsvm", "1 99999999999999999999:1\n", "is not a whole number"},
        {"libsvm", "1 2:1e999\n", "not a finite number"},
        {"auto", "1 1:2 2:-NaN\n", "\"-NaN\" is not a finite number"},
        {"mtx", "1 1 1\n", "begins with %%MatrixMarket"},
        {"auto", "%%MatrixMarket matrix array real general\n1 1\n1\n", "only coordinate"},
        {"auto", BANNER "complex general\n", "\"complex\""},
        {"auto", BANNER "real general\n2 2 2\n1 1 1\n", "after 1 of its 2 entries"},
        {"auto", BANNER "real general\n2 2 1\n1 1 1\n2 2 1\n", "line 4 is past"},
        {"auto", BANNER "real general\n2 2 1\n3 1 1\n", "the row \"3\""},
        {"auto", BANNER "real general\n2 2 1\n1 1\n", "line 3 lacks its value"},
        {"auto", BANNER "real symmetric\n2 3 0\n", "square"}};
    for (int64_t i = 0; i < SV_COUNT(faults); i++)
        FAILS(parse(faults[i][1], options_from(text_of("format=%s", faults[i][0]))), SV_ERROR_FORMAT,
              faults[i][2]);
    FAILS(parse("1 100001:1\n", NULL), SV_ERROR_LIMIT, "limit is 100000");
    FAILS(parse(BANNER "real general\n2000000000 2 0\n", NULL), SV_ERROR_LIMIT, "have no entry");
    FAILS(parse("1 1:1\n", options_from("label=1")), SV_ERROR_OPTION, "a LIBSVM file");
}

TEST(times_of_day_are_not_entries) {
    OK(parse("1.5 10:30\n2.5 11:05\n4.5 12:15\n", NULL));
    ck_assert_int_eq(sv_table_attributes(table)->type, SV_FLOAT64);
}

static int32_t read_with_vocabulary(void *options) {
    return parse("1 1:1 2:2\n2 1:3\n", options);
}

TEST(any_allocation_may_fail) {
    write_text("terms", "a\nb\n");
    fail_each_allocation(read_with_vocabulary, options_from("vocabulary=terms"));
}
