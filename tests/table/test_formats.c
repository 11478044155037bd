/* NumPy, SOM_PAK and ESOM files. */
#include "base/machine.h"
#include "table/reading.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HEADER_BYTES = 128 };

static const double cells[] = {1, 2, 3, 4, 5, NAN, 7, 8};

static void write_npy(const char *type, const char *fortran, const char *shape, const void *values,
                      int64_t size) {
    SV_SCOPED_BUFFER(file);
    sv_buffer_append(&file, "\x93NUMPY\1\0\x76\0", 10);
    sv_buffer_printf(&file, "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }", type, fortran, shape);
    sv_buffer_printf(&file, "%*s\n", (int)(HEADER_BYTES - 1 - file.size), "");
    sv_buffer_append(&file, values, size);
    OK(sv_write_file("a.npy", file.data, file.size));
}

static void npy_reads(const char *options, const char *expected) {
    sv_table *table;
    OK(sv_table_read("a.npy", options_from(options), &table));
    expect_outline(table, expected);
}

#define NPY_REFUSED(options, status, phrase) \
    FAILS(sv_table_read("a.npy", options_from(options), &(sv_table *){NULL}), status, phrase)

TEST(npy_is_read_in_either_order_and_precision) {
    write_npy("<f8", "False", "(2, 4)", cells, sizeof cells);
    npy_reads("", "x1 x2 x3 x4 | 1 2 3 4 | 5 ? 7 8");
    write_npy("<f4", "True", "(2, 3)", (float[]){1, 2, 3, 4, 5, 0.5F}, 6 * sizeof(float));
    npy_reads("", "x1 x2 x3 | 1 3 5 | 2 4 0.5");
    write_npy("<f8", "False", "(2,)", cells, 2 * sizeof(double));
    npy_reads("", "x1 | 1 | 2");
}

TEST(npy_of_integers_or_of_the_other_byte_order_is_converted) {
    write_npy("<i8", "True", "(2, 2)", (int64_t[]){1, -2, 3, 5000000000}, 32);
    npy_reads("", "x1 x2 | 1 3 | -2 5000000000");
    write_npy("|u1", "False", "(1, 3)", "\xFF\x07\x80", 3);
    npy_reads("label=2", "x1 x3 {x2} | 255 128 {7}");
    write_npy(">i2", "False", "(2,)", "\xFF\xFE\x01\x02", 4);
    npy_reads("", "x1 | -2 | 258");
    write_npy(">f4", "False", "(1,)", "\xC0\x20\0\0", 4);
    npy_reads("", "x1 | -2.5");
    write_npy(">f8", "False", "(1,)", "\x3F\xF8\0\0\0\0\0\0", 8);
    npy_reads("", "x1 | 1.5");
}

TEST(columns_of_npy_are_chosen_as_any_others) {
    write_npy("<f8", "False", "(2, 4)", cells, sizeof cells);
    npy_reads("id=1 label=x2", "<x1> x3 x4 {x2} | <1> 3 4 {2} | <5> 7 8 {?}");
    npy_reads("columns=4,2", "x4 x2 | 4 2 | 8 ?");
    npy_reads("weight=3", "x1 x2 x4 | 1 2 4 | 5 ? 8");
    NPY_REFUSED("weight=2", SV_ERROR_DATA, "row 2");
    NPY_REFUSED("ignore=1,2,3,4", SV_ERROR_DATA, "no column");
    NPY_REFUSED("na=0", SV_ERROR_OPTION, "na does not apply to a .npy file");
    sv_table *table;
    OK(sv_table_read_columns("a.npy", (const char *[]){"a", "b", "c"}, 3, options_from("label=4"), &table));
    expect_outline(table, "a b c {x4} | 1 2 3 {4} | 5 ? 7 {8}");
}

TEST(npy_is_copied_only_where_a_guess_changes_its_cells) {
    float values[12][3];
    for (int row = 0; row < 12; row++)
        memcpy(values[row], (float[]){0.1F * (float)row, (float)(row % 5), (float)(row % 3)}, sizeof *values);
    for (int coded = 0; coded < 2; coded++) {
        values[0][2] = coded ? 999.9F : 0;
        write_npy("<f4", "False", "(12, 3)", values, sizeof values);
        sv_table *table;
        OK(sv_table_read("a.npy", NULL, &table));
        ck_assert_str_eq(sv_table_ids(table)[3], "0.3");
        ck_assert_int_eq(sv_table_matrix(table)->type, coded ? SV_FLOAT64 : SV_FLOAT32);
        ck_assert(coded == !!isnan(sv_matrix_at(sv_table_matrix(table), 0, 1)));
        sv_table_destroy(table);
    }
}

TEST_EACH(npy_follows_its_file_only_if_mapping_was_asked_for, 3) {
    write_npy("<f8", "False", "(2, 4)", cells, sizeof cells);
    sv_table *table;
    OK(sv_table_read("a.npy", options_from((char *[]){"memory_map=yes", "memory_map=no", ""}[each]), &table));
    const int file = open("a.npy", O_WRONLY);
    ck_assert(pwrite(file, &(double){9}, sizeof(double), HEADER_BYTES) == sizeof(double));
    ck_assert((each == 0 || ftruncate(file, 0) == 0) && close(file) == 0);
    expect_outline(table, each == 0 ? "x1 x2 x3 x4 | 9 2 3 4 | 5 ? 7 8" : "x1 x2 x3 x4 | 1 2 3 4 | 5 ? 7 8");
}

TEST(npy_of_many_gigabytes_takes_no_memory) {
    const int64_t rows = sv_max(INT64_C(1) << 30, (int64_t)sv_usable_memory() / 16);
    char shape[32];
    snprintf(shape, sizeof shape, "(%lld, 4)", (long long)rows);
    const float last = 2.5F;
    write_npy("<f4", "False", shape, cells, 0);
    const int file = open("a.npy", O_WRONLY);
    ck_assert(pwrite(file, &last, sizeof last, HEADER_BYTES + 16 * rows - 4) == 4 && close(file) == 0);
    sv_table *table;
    OK(sv_table_read("a.npy", options_from("ignore=1"), &table));
    ck_assert_int_eq(sv_table_matrix(table)->rows, rows);
    NEAR(sv_matrix_at(sv_table_matrix(table), rows - 1, 2), last, 0);
    ck_assert(has_note(table, "too large to copy"));
    struct rusage usage;
    ck_assert(getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss < 500000);
    sv_table_destroy(table);
}

TEST(npy_that_is_no_table_is_refused_with_the_cause) {
    write_npy("<c8", "False", "(2, 4)", cells, sizeof cells);
    NPY_REFUSED("", SV_ERROR_FORMAT, "'<c8', not float32, float64 or an integer");
    write_npy("<f8", "False", "(2, 2, 2)", cells, sizeof cells);
    NPY_REFUSED("", SV_ERROR_FORMAT, "3 dimensions");
    write_npy("<f8", "False", "(2, 4)", cells, sizeof cells - 1);
    NPY_REFUSED("", SV_ERROR_FORMAT, "cut short");
    write_npy("<f8", "False", "(4611686018427387904, 4)", cells, sizeof cells);
    NPY_REFUSED("", SV_ERROR_FORMAT, "cut short");
    write_npy("<f8", "False", "(0, 4)", cells, 0);
    NPY_REFUSED("", SV_ERROR_DATA, "no rows");
    REFUSES("a,b\n1,2\n3,4\n5,6\n", "format=npy", SV_ERROR_FORMAT, ".npy header");
}

TEST(sompak_has_names_gaps_and_labels) {
    const char *text = "# remark\n2\n#n a b\n1 x red\n#1 2\n3\t4 dark red fixed=1,1\n\n5 6\n";
    const char *expected = "a b {label} | 1 ? {red} | 3 4 {dark red} | 5 6 {?}";
    reads(text, "", expected);
    reads(text, "format=sompak", expected);
    reads(text, "id=label columns=b", "<label> b | <red> ? | <dark red> 4 | <> 6");
    reads("2\n #n\u00A0a b\n1 2\n", "", "a b | 1 2");
    reads("2\n\x1B[32m#n a b\n1 2\n", "", "a b | 1 2");
    REFUSES("2\n1 2 7\n3 4 8\n", "", SV_ERROR_FORMAT, "--format sompak");
    reads("2\n1 2\n3 4\n", "", "x1 x2 | 1 2 | 3 4");
    reads("2\n1 2 7\n3 4 8\n", "format=sompak", "x1 x2 {label} | 1 2 {7} | 3 4 {8}");
}

TEST(sompak_weights_count_when_asked_for) {
    sv_table *table;
    OK(parse("2\n1 2 weight=3 red\n3 4 red\n", "weight=weight", &table));
    ALL_NEAR(sv_table_row_weights(table), ((double[]){3, 1}), 2, 0);
    expect_outline(table, "x1 x2 {label} | 1 2 {red} | 3 4 {red}");
}

TEST(damaged_sompak_names_the_place) {
    REFUSES("2\n1 2\n3\n", "", SV_ERROR_FORMAT, "line 3 has 1 cell");
    REFUSES("2\n1 2\n3 red\n", "", SV_ERROR_DATA, "line 3, column 2");
    REFUSES("2\n#n a\n1 2\n", "", SV_ERROR_FORMAT, "1 names for 2");
    REFUSES("a b\n1 2\n", "format=sompak", SV_ERROR_FORMAT, "starts with the number");
    REFUSES("99999999999999999999\n1 2\n", "format=sompak", SV_ERROR_LIMIT, "limit");
    REFUSES("2\n1 2\n", "format=sompak header=no", SV_ERROR_OPTION, "does not apply");
}

TEST(lrn_follows_its_codes_and_not_its_count_of_columns) {
    const char *text = "# remark\n% 2\n%\t3\n% 9\t1\t0\t1\t3\t\n% Key\tbody mass\tjunk\tb\tkind\t\n"
                       "7\t1.5\tinf\t2\t1\n8\tNaN\ty\t4\t2\n";
    reads(text, "", "<Key> body mass b {kind} | <7> 1.5 2 {1} | <8> ? 4 {2}");
    reads(text, "format=lrn label=b ignore=Key", "body mass {b} | 1.5 {2} | ? {4}");
    reads_noting("%3\n%2\n%1 1\n%a b\n1 2\n", "", "a b | 1 2", "states 3 rows, but the file has 1");
}

TEST(damaged_lrn_names_the_place) {
    REFUSES("%1\n%2\n%1 5\n%a b\n1 2\n", "", SV_ERROR_FORMAT, "line 3: column 2 has the code \"5\"");
    REFUSES("%1\n%2\n%1 1\n%a\n1 2\n", "", SV_ERROR_FORMAT, "line 4");
    REFUSES("%1\n%2\n%1 1\n%a b\n1 2 3\n", "", SV_ERROR_FORMAT, "line 5 has 3 cells");
    REFUSES("1 2\n", "format=lrn", SV_ERROR_FORMAT, "three % lines");
}

TEST(any_white_space_divides_an_lrn_row) {
    reads("% 2\n% 3\n% 9 1 1\n% Key\ta b\n1\t0.5\t2\n2\t1.5 3\n", "", "<Key> a b | <1> 0.5 2 | <2> 1.5 3");
    reads("% 2\n% 3\n% 9 1 1\n% Key\ta b\tc\nx y\t\t2\nz\t1\t3\n", "", "<Key> a b c | <x y> ? 2 | <z> 1 3");
}
