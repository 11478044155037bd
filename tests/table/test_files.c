/* Several files as one table. */
#include "table/cytometer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *saved(const char *path, const void *bytes, int64_t size) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(bytes, 1, size, file) == (size_t)size && fclose(file) == 0);
    return path;
}

static const char *text_file(const char *path, const char *text) {
    return saved(path, text, (int64_t)strlen(text));
}

static int32_t read_two(const char *first, const char *second, const char *options, sv_files **files) {
    const char *paths[] = {text_file("b.csv", first), text_file("a.csv", second)};
    return sv_files_read(paths, 2, options_from(options), files);
}

static sv_files *two(const char *first, const char *second, const char *options) {
    sv_files *files;
    OK(read_two(first, second, options, &files));
    return files;
}

static void joins(const char *first, const char *second, const char *options, const char *expected) {
    sv_files *files = two(first, second, options);
    ck_assert_str_eq(attributes(sv_files_table(files), 9), expected);
    sv_files_destroy(files);
}

#define REFUSES_TWO(first, second, options, status, phrase) \
    FAILS(read_two(first, second, options, &(sv_files *){NULL}), status, phrase)

TEST(columns_go_by_name_and_each_row_has_its_sample) {
    sv_files *files = two("u,v\n1,2\n3,4\n", "V,u,w\n6,5,0\n", "");
    const sv_table *table = sv_files_table(files);
    ck_assert_str_eq(attributes(table, 3), "u v | 1 2 | 3 4 | 5 6");
    ck_assert_str_eq(descriptions(table, 3), "sample(b.csv/a.csv) | 0 | 0 | 1");
    ck_assert(has_note(table, "a.csv: left out \"w\", which b.csv lacks"));
    ck_assert_int_eq(sv_files_rows(files, 0), 2);
    ck_assert_ptr_null(sv_files_sample(files, 2));
    sv_files_destroy(files);
}

TEST(kinds_and_levels_are_settled_over_all_files) {
    joins("n,c\n0,x\n1,x\n", "n,c\n2,w\n7,y\n", "", "n c(w/x/y) | 0 1 | 1 1 | 2 0 | 7 2");
    joins("n,c\n5,1\n6,1\n", "n,c\n2,a\n7,a\n8,b\n", "columns=c", "c(1/a/b) | 0 | 0 | 1 | 1 | 2");
    joins("u;v\n1,5;NA\n2,5;NA\n", "u,v\n3.5,4\n", "", "u v | 1.5 ? | 2.5 ? | 3.5 4");
    joins("u;v\n1,5;2,25\n2,5;?!\n", "u,v\n3.5,4\n", "na=?!", "u v | 1.5 2.25 | 2.5 ? | 3.5 4");
}

TEST_EACH(ids_may_start_again_in_each_file, 3) {
    const char *const texts[] = {repeated("n,u\n", "%d,3.5\n", 12, "13,4\n"),
                                 repeated("n,u\n", "c%d,3.5\n", 12, "d,4\n"),
                                 repeated("user_id,u\n", "%d,3.5\n", 12, "77,4\n")};
    sv_files *files = two(texts[each], texts[each], "");
    ck_assert_str_eq(infos(sv_files_table(files), "role"), "id attribute description");
    sv_files_destroy(files);
}

TEST(positions_are_those_of_the_first_file) {
    sv_files *files = two("k,u,v\nx,1,2\n", "v,u,k\n4,3,y\n", "label=1 columns=3");
    ck_assert_str_eq(outline(sv_files_table(files)), "v {k} | 2 {x} | 4 {y}");
    sv_table *piece;
    OK(sv_files_piece(files, 1, &piece));
    expect_outline(piece, "v {k} | 4 {y}");
    text_file("a.csv", "v,u,k\n4,3,y\n5,6,z\n");
    FAILS(sv_files_piece(files, 1, &piece), SV_ERROR_IO, "has changed");
    sv_files_destroy(files);
}

TEST(the_sample_may_be_the_label_and_gives_way_to_a_column_of_its_name) {
    sv_files *files = two("u\n2\n", "u\n3\n", "label=sample");
    ck_assert_str_eq(outline(sv_files_table(files)), "u {sample} | 2 {b.csv} | 3 {a.csv}");
    sv_files_destroy(files);
    files = two("u,sample\n2,5\n", "u,sample\n3,7\n", "");
    ck_assert_str_eq(infos(sv_files_table(files), "name"), "u sample sample_3");
    sv_files_destroy(files);
}

TEST_EACH(a_column_that_either_file_lacks_is_left_out, 8) {
    const char *const wider[] = {"u,v\n5,2\n", "v,u\nx,5\n", "id,u\nx,5\n", "u,v\n5,2020-01-02\n"};
    const char *wide = wider[each / 2], *narrow = "u\n5\n";
    sv_files *files = each % 2 ? two(wide, narrow, "") : two(narrow, wide, "");
    const sv_table *table = sv_files_table(files);
    ck_assert_str_eq(outline(table), "u | 5 | 5");
    ck_assert_str_eq(descriptions(table, 0), "sample(b.csv/a.csv)");
    ck_assert(has_note(table, each % 2 ? "which a.csv lacks" : "which b.csv lacks"));
    ck_assert_str_eq(sv_table_note_level(table, 0), "warning");
    for (int file = 0; file < 2; file++) {
        sv_table *piece;
        OK(sv_files_piece(files, file, &piece));
        ck_assert_str_eq(attributes(piece, 1), "u | 5");
        sv_table_destroy(piece);
    }
    sv_files_destroy(files);
}

TEST(faults_name_their_file) {
    REFUSES_TWO("v\n2\n4\n", "u\n5\n", "", SV_ERROR_DATA, "a.csv has no column \"v\", which b.csv has");
    REFUSES_TWO("u,v\n1,2\n", "u\n5\n", "label=v", SV_ERROR_DATA, "a.csv: it has no column \"v\"");
    REFUSES_TWO("u,v\n1,2\n", "u\n5\n", "columns=v", SV_ERROR_DATA, "a.csv: it has no column \"v\"");
    REFUSES_TWO("1,2\n", "3,4,5\n", "", SV_ERROR_DATA, "3 columns without names");
    REFUSES_TWO("u\n2\n", "u\n3\n\nx\n4\n", "kind=u=number", SV_ERROR_DATA, "line 4 of a.csv");
    REFUSES_TWO("u;v\n2;3\n", "u;v\n1,234;5\n", "", SV_ERROR_FORMAT, "decimals or thousands");
    REFUSES_TWO("u,v\n1,2\n", "1 1:2\n", "", SV_ERROR_DATA, "sparse");
    joins("u,v\n1,2\n", "u\n5\n", "ignore=v", "u | 1 | 5");
    REFUSES("u\n2\n", "draw=5", SV_ERROR_OPTION, "list of files");
}

TEST(samples_have_distinct_names_and_no_file_counts_twice) {
    ck_assert(mkdir("day1", 0700) == 0 && mkdir("day2", 0700) == 0 && symlink("day1/x.csv", "link.csv") == 0);
    const char *paths[] = {text_file("./day1/x.csv", "u\n2\n"), text_file("./day2/x.csv", "u\n3\n"),
                           text_file("\xFF", "u\n4\n"), text_file("\xFE", "u\n5\n"), "link.csv"};
    sv_files *files;
    OK(sv_files_read(paths, 4, NULL, &files));
    ck_assert_str_eq(descriptions(sv_files_table(files), 0), "sample(day1/x.csv/day2/x.csv/?/?_4)");
    sv_files_destroy(files);
    FAILS(sv_files_read(paths, 5, NULL, &files), SV_ERROR_ARGUMENT, "and link.csv are the same file");
}

TEST(each_fcs_file_has_its_own_matrix) {
    const fcs_file first = fcs_of("Time,a,b=CD4", "SPILL/2,a,b,1,0.5,0.25,1/", FLOATS(1, 110, 90)),
                   second = fcs_of("b=CD4,a,Time", "SPILL/2,a,b,1,0.25,0,1/", FLOATS(7, 8, 2));
    const char *paths[] = {saved("1.fcs", first.bytes, first.size),
                           saved("2.fcs", second.bytes, second.size)};
    sv_files *files;
    OK(sv_files_read(paths, 2, NULL, &files));
    const sv_table *table = sv_files_table(files);
    ck_assert_str_eq(attributes(table, 2), "a CD4 | 100 40 | 8 5");
    ck_assert_str_eq(descriptions(table, 2), "Time sample(1.fcs/2.fcs) | 1 0 | 2 1");
    ck_assert_str_eq(sv_schema_scale(sv_table_schema(table), 1), "arcsinh");
    ck_assert(has_note(table, "each file: compensated 2 channels"));
    ck_assert_str_eq(sv_table_note_level(table, 0), "info");
    ck_assert_ptr_null(sv_table_note_level(table, 1));
    sv_files_destroy(files);
}

TEST(sparse_rows_go_end_to_end) {
    sv_files *files = two("1 1:2\n", "7 0:5 2:3\n1 1:4\n", "");
    ck_assert_str_eq(outline(sv_files_table(files)), "x0 x1 x2 {label} | 0 2 0 {1} | 5 0 3 {7} | 0 4 0 {1}");
    ck_assert_str_eq(descriptions(sv_files_table(files), 3), "sample(b.csv/a.csv) | 0 | 1 | 1");
    sv_table *piece;
    OK(sv_files_piece(files, 0, &piece));
    expect_outline(piece, "x0 x1 x2 {label} | 0 2 0 {1}");
    sv_files_destroy(files);
}

/* 600 rows and 300, each with its number in `u`. One row of each has a level of its own. */
static sv_files *drawn(const char *options) {
    return two(repeated("u,c\n", "%d,x\n", 599, "600,rare\n"), repeated("u,c\n", "%d,y\n", 299, "300,odd\n"),
               options);
}

TEST(a_draw_is_seeded_in_proportion_and_holds_every_level) {
    sv_files *files = drawn("columns=u,c draw=90"), *same = drawn("columns=u,c draw=90"),
             *other = drawn("columns=u,c draw=90 seed=1");
    const sv_table *table = sv_files_table(files);
    ck_assert_str_eq(attributes(table, 0), "u c(odd/rare/x/y)");
    ck_assert(sv_files_drawn_rows(files, 0) == 60 && sv_files_drawn_rows(files, 1) == 30);
    ck_assert(has_note(table, "drew 90 of the 900 rows"));
    ck_assert_str_eq(attributes(table, 90), attributes(sv_files_table(same), 90));
    ck_assert_str_ne(attributes(table, 90), attributes(sv_files_table(other), 90));
    const sv_matrix *rows = sv_table_attributes(table);
    double sum = 0;
    for (int64_t row = 1; row < 60; row++) {
        ck_assert(sv_matrix_at(rows, row, 0) > sv_matrix_at(rows, row - 1, 0));
        NEAR(strtod(sv_table_ids(table)[row] + strlen("b.csv:"), NULL), sv_matrix_at(rows, row, 0), 0);
        sum += sv_matrix_at(rows, row, 0);
    }
    NEAR(sum / 59, 300, 70);
    sv_files_destroy(files);
    sv_files_destroy(same);
    sv_files_destroy(other);
}

TEST_EACH(every_row_is_counted_whether_drawn_or_not, 2) {
    sv_files *files = two(repeated("u,w\n", "0.%d,1\n", 30, repeated("", "50.%d,2\n", 10, "NA,9\n")),
                          repeated("w,u\n", "1,50.%d\n", 25, ""), each ? "weight=w draw=20" : "weight=w");
    const sv_table *table = sv_files_table(files);
    const sv_matrix *rows = sv_table_attributes(table);
    int64_t *labels = ARRAY(rows->rows, int64_t);
    for (int64_t row = 0; row < rows->rows; row++)
        labels[row] = isnan(sv_matrix_at(rows, row, 0)) ? -1 : sv_matrix_at(rows, row, 0) < 25;
    sv_hsom *hsom;
    sv_map *map;
    OK(sv_hsom_from_labels(rows, NULL, labels, 2, NULL, &hsom));
    OK(sv_map_create(options_from("algorithm=som grid=3x2"), &map));
    OK(sv_train_batch(map, rows, NULL));
    double counts[2 * 6], total = 0;
    for (int by_map = 0; by_map < 2; by_map++) {
        OK(sv_files_count_groups(files, by_map ? map : NULL, hsom, counts));
        ALL_NEAR(counts, ((double[]){20, 30, 25, 0}), 4, 0);
    }
    const double cells[] = {0.1, 50, 50, 0.2, 50};
    OK(sv_count_groups(map, hsom, &(sv_matrix)SV_MATRIX_F64(cells, 5, 1), NULL, (int64_t[]){1, 0, 0, -1, 1},
                       2, counts));
    ALL_NEAR(counts, ((double[]){2, 0, 1, 1}), 4, 0);
    ck_assert_int_eq(sv_counted_groups(map, NULL), 6);
    OK(sv_files_count_groups(files, map, NULL, counts));
    for (int unit = 0; unit < 6; unit++)
        total += counts[unit];
    NEAR(total, 50, 0);
    FAILS(sv_files_count_groups(files, NULL, NULL, counts), SV_ERROR_ARGUMENT, "no groups");
    sv_map_destroy(map);
    sv_hsom_destroy(hsom);
    sv_files_destroy(files);
}

static int32_t read_saved_files(void *options) {
    sv_files *files;
    const int32_t status = sv_files_read((const char *[]){"b.csv", "a.csv"}, 2, options, &files);
    sv_files_destroy(files);
    return status;
}

TEST(any_allocation_may_fail_and_the_caller_may_cancel) {
    sv_options *options = options_from("draw=3");
    text_file("b.csv", "u;c\n1,5;x\n2;y\n3;x\n");
    text_file("a.csv", "c,u,w\nx,4,1\nz,5,1\n");
    fail_each_allocation(read_saved_files, options);
    OK(sv_options_set_progress(options, always_cancel, NULL));
    FAILS(read_saved_files(options), SV_ERROR_CANCELLED, "cancelled");
}
