/* SOM_PAK's and ESOM's files, against text written out by hand. */
#include "io/models.h"

/* A 3x2 grid. */
static const double weights[] = {0, 0.5, 1, 0.5, 2, 0.5, 0, -1.25, 1, -1.25, 2, -1.25};
static const char codebook[] = "2 hexa 3 2 bubble\n#n wing_span mass\n"
                               "0 0.5 small_bird\n1 0.5\n2 0.5\n0 -1.25\n1 -1.25\n2 -1.25 big\n";

static sv_map *small_map(void) {
    sv_map *map;
    const sv_matrix units = SV_MATRIX_F64(weights, 6, 2);
    OK(sv_map_from_weights(options_from("algorithm=som grid=3x2 neighbourhood=bubble scale=none"), &units,
                           &map));
    OK(sv_map_set_column_names(map, (const char *[]){"wing span", "mass"}, 2));
    OK(sv_map_learn_labels(map, &units, (int64_t[]){0, -1, -1, -1, -1, 1},
                           (const char *[]){"small\nbird", "big"}, 2));
    return map;
}

static const char *text_of(const sv_map *map, const char *format, const sv_matrix *data) {
    return (const char *)exported(map, format, data).data;
}

static int32_t import(const char *text, const char *settings, sv_map **map) {
    OK(sv_write_file("map.cod", text, (int64_t)strlen(text)));
    return sv_map_import("map.cod", options_from(settings), map);
}

TEST(weights_and_matches_are_written_as_the_other_tools_write_them) {
    sv_map *map = small_map();
    const double rows[] = {2.1, 0.4, NAN, NAN, 0.9, -1};
    ck_assert_str_eq(text_of(map, "cod", NULL), codebook);
    ck_assert_str_eq(text_of(map, "wts", NULL), "%2 3\n%2\n0 0.5\n1 0.5\n2 0.5\n0 -1.25\n1 -1.25\n2 -1.25\n");
    ck_assert_str_eq(text_of(map, "bm", &(sv_matrix)SV_MATRIX_F64(rows, 3, 2)), "%2 3\n%2\n0 0 2\n2 1 1\n");
    sv_map_destroy(map);
}

static sv_map *two_units_of(double *values, int64_t columns) {
    sv_map *map;
    OK(sv_map_from_weights(options_from("algorithm=som grid=2x1 scale=none"),
                           &(sv_matrix)SV_MATRIX_F64(values, 2, columns), &map));
    return map;
}

TEST(a_codebook_has_the_digits_of_float32_and_weights_those_of_float64) {
    sv_map *map = two_units_of((double[]){0.1, 1.0 / 3, 100, 16777217, -1.00000012, 0.5}, 3);
    ck_assert_ptr_nonnull(
        strstr(text_of(map, "cod", NULL), "\n0.1 0.33333334 100\n16777216 -1.0000001 0.5\n"));
    ck_assert_ptr_nonnull(strstr(text_of(map, "wts", NULL), "\n0.1 0.3333333333333333 100\n16777217 "));
    sv_map_destroy(map);
}

/* 0.33333334 and a space are 11 characters, or 10 without the zero. */
TEST_EACH(no_line_is_longer_than_sompak_reads, 3) {
    const int64_t columns = (int64_t[]){784, 1000, 1001}[each];
    double *values = ARRAY(2 * columns, double);
    const char **names = ARRAY(columns, const char *);
    for (int64_t i = 0; i < columns; i++) {
        char *name = ARRAY(16, char);
        snprintf(name, 16, "reading_%03d", (int)i);
        names[i] = name;
        values[i] = 1.0 / 3;
    }
    sv_map *map = two_units_of(values, columns), *back;
    OK(sv_map_set_column_names(map, names, columns));
    if (columns == 1001) {
        FAILS(sv_map_export(map, "cod", NULL, &(sv_buffer *){NULL}), SV_ERROR_DATA, "10009 characters");
    } else {
        const char *text = text_of(map, "cod", NULL);
        for (const char *line = text; *line; line = strchr(line, '\n') + 1)
            ck_assert_int_lt(strcspn(line, "\n"), 10000);
        OK(import(text, "", &back));
        OK(sv_map_weights(back, values));
        NEAR(values[columns - 1], 0.33333334, 1e-15);
        ck_assert_str_eq(sv_map_column_name(back, 0), columns == 784 ? "reading_000" : "x1");
        sv_map_destroy(back);
    }
    sv_map_destroy(map);
}

TEST(the_umatrix_has_a_line_for_each_row_of_the_grid) {
    sv_map *map;
    OK(import("1 rect 3 2 gaussian\n0\n0\n15\n0\n0\n0\n", "", &map));
    ck_assert_str_eq(text_of(map, "umx", NULL), "%2 3\n0 3 15\n0 3 5\n");
    sv_map_destroy(map);
}

TEST(a_codebook_is_read_with_its_shape_names_and_labels) {
    sv_map *map;
    OK(import("# by vsom\r\n2  hexa 3 2 bubble \r\n#n wing_span mass\r\n0 .5 small_bird \r\n1 5e-1\r\n"
              "2 0.5\r\n# the second row\r\n0 -1.25\r\n1 -1.25\r\n2 -1.25 big",
              "", &map));
    ck_assert(sv_map_is_finished(map));
    ck_assert_str_eq(sv_map_option(map, "scale"), "none");
    ck_assert_str_eq(text_of(map, "cod", NULL), codebook);
    sv_map_destroy(map);
}

TEST(esom_weights_are_read_as_somoclu_writes_them) {
    sv_map *map;
    OK(import("%2 3\n%2\n0.0000000000 0.5000000000 \n1 0.5 \n2 0.5 \n0 -1.25 \n1 -1.25 \n2 -1.25 \n", "",
              &map));
    ck_assert_str_eq(text_of(map, "cod", NULL),
                     "2 rect 3 2 gaussian\n#n x1 x2\n0 0.5\n1 0.5\n2 0.5\n0 -1.25\n1 -1.25\n2 -1.25\n");
    sv_map_destroy(map);
    OK(import("# by ESOM Tools\n% 2 1\n% 2\n% 1\t1\n1\t5\n2\t7\n", "lattice=hex", &map));
    ck_assert_str_eq(text_of(map, "cod", NULL), "2 hexa 1 2 gaussian\n#n x1 x2\n1 5\n2 7\n");
    sv_map_destroy(map);
}

TEST(faults_are_named) {
    sv_map *map;
    FAILS(import("2\n1 2\n", "", &map), SV_ERROR_FORMAT, "a codebook starts with");
    FAILS(import("", "", &map), SV_ERROR_FORMAT, "a codebook starts with");
    FAILS(import("1 rect 0 2 bubble\n1\n", "", &map), SV_ERROR_FORMAT, "a codebook starts with");
    FAILS(import("1 rect 2 2 bubble\n1\n2\n3\n", "", &map), SV_ERROR_FORMAT, "the grid is 2x2, but 3 units");
    FAILS(import("2 rect 2 1 bubble\n1 2\n3\n", "", &map), SV_ERROR_FORMAT, "line 3");
    FAILS(import("2 rect 2 1 bubble\n1 2\n3 x\n", "", &map), SV_ERROR_DATA, "row 2, column 2");
    FAILS(import(codebook, "lattice=rect", &map), SV_ERROR_OPTION, "lattice");
    FAILS(sv_map_import("absent.cod", NULL, &map), SV_ERROR_IO, "absent.cod");

    const labelled_rows rows = blobs(10, 2, 2, 5, 1);
    sv_buffer *text;
    map = map_of("epochs=1", &rows);
    FAILS(sv_map_export(map, "cod", NULL, &text), SV_ERROR_STATE, "grid map");
    sv_map_destroy(map);
    map = small_map();
    FAILS(sv_map_export(map, "xml", NULL, &text), SV_ERROR_ARGUMENT, "cod, wts, umx or bm");
    FAILS(sv_map_export(map, "bm", NULL, &text), SV_ERROR_ARGUMENT, "NULL");
    sv_map_destroy(map);
}

static int32_t import_and_export(void *format) {
    sv_map *map;
    sv_buffer *text;
    SV_TRY(sv_map_import("map.cod", NULL, &map));
    const int32_t status = sv_map_export(map, format, &(sv_matrix)SV_MATRIX_F64(weights, 6, 2), &text);
    sv_buffer_destroy(text);
    sv_map_destroy(map);
    return status;
}

TEST_EACH(every_allocation_may_fail, 3) {
    OK(sv_write_file("map.cod", codebook, sizeof codebook - 1));
    fail_each_allocation(import_and_export, (char *[]){"cod", "umx", "bm"}[each]);
}
