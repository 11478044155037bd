/* Files, pipes, gzip and encodings; large tables; limits, and running out of memory. */
#include "table/reading.h"

#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

static const char small[] = "n,a\nZo\u00EB,1\nBo,2\n", small_outline[] = "<n> a | <Zo\u00EB> 1 | <Bo> 2";

static void append_gzip(const char *path, const char *text) {
    gzFile file = gzopen(path, "ab1");
    ck_assert(file && gzputs(file, text) > 0 && gzclose(file) == Z_OK);
}

TEST(a_dash_is_standard_input) {
    int ends[2];
    ck_assert(pipe(ends) == 0 && write(ends[1], small, strlen(small)) > 0 && close(ends[1]) == 0);
    ck_assert(dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    sv_table *table;
    OK(sv_table_read("-", NULL, &table));
    expect_outline(table, small_outline);
}

TEST(a_message_names_the_file) {
    sv_table *table;
    FAILS(sv_table_read("absent.csv", NULL, &table), SV_ERROR_IO, "absent.csv: cannot be read");
    FAILS(sv_table_read(".", NULL, &table), SV_ERROR_IO, "cannot be read");
    OK(sv_write_file("a.csv", "a,b\n1,2\n3\n", 10));
    FAILS(sv_table_read("a.csv", NULL, &table), SV_ERROR_FORMAT, "a.csv: line 3");
}

TEST(gzip_is_read_to_its_last_member_and_must_be_whole) {
    sv_table *table;
    append_gzip("a", "n,a\nZo\u00EB,1\n");
    append_gzip("a", "Bo,2\n");
    OK(sv_table_read("a", NULL, &table));
    expect_outline(table, small_outline);
    ck_assert(truncate("a", 100000) == 0); /* pads it with zeros */
    OK(sv_table_read("a", NULL, &table));
    expect_outline(table, small_outline);
    ck_assert(truncate("a", 25) == 0);
    FAILS(sv_table_read("a", NULL, &table), SV_ERROR_FORMAT, "cut short");
    ck_assert(truncate("a", 200) == 0);
    FAILS(sv_table_read("a", NULL, &table), SV_ERROR_FORMAT, "damaged");
}

TEST(other_encodings_are_read_when_named_and_never_guessed) {
    const char latin[] = "n,a\r\nZo\xEB,1\r\nBo,2\r\n";
    reads(latin, "encoding=latin1", small_outline);
    REFUSES(latin, "", SV_ERROR_FORMAT, "line 2 is not UTF-8; name the file's encoding with --encoding");
    REFUSES("a\n1\n\xC3", "", SV_ERROR_FORMAT, "line 3 is not UTF-8");
    REFUSES(latin, "encoding=ascii", SV_ERROR_FORMAT, "line 2 is not ascii");
    REFUSES(latin, "encoding=klingon", SV_ERROR_OPTION, "klingon");

    const uint16_t wide[] = u"\uFEFFn\ta\r\nZo\u00EB\t1\r\nBo\t2";
    sv_table *table;
    OK(sv_table_parse(wide, sizeof wide - 2, options_from("encoding=UTF-16"), &table));
    expect_outline(table, small_outline);
    FAILS(sv_table_parse(wide, sizeof wide - 3, options_from("encoding=UTF-16"), &table), SV_ERROR_FORMAT,
          "line 3");
    FAILS(sv_table_parse(wide, sizeof wide - 2, NULL, &table), SV_ERROR_FORMAT, "--encoding");
    FAILS(sv_table_parse(wide + 1, 8, NULL, &table), SV_ERROR_FORMAT, "--encoding UTF-16");
}

static void expect_refused(const char *bytes, int64_t size, const char *name, const char *command) {
    FAILS(sv_table_parse(bytes, size, NULL, &(sv_table *){NULL}), SV_ERROR_FORMAT, name);
    ck_assert_msg(strstr(sv_last_error(), command), "%s", sv_last_error());
}

#define REFUSED(literal, name, command) expect_refused(literal, sizeof(literal) - 1, name, command)

TEST(other_formats_are_refused_by_name_with_a_command) {
    REFUSED("\xD0\xCF\x11\xE0\xA1\0", "(.xls)", "soffice --headless --convert-to xlsx FILE");
    REFUSED("PAR1\x15\4", "Parquet", "read_parquet");
    REFUSED("ARROW1\0\0", "Feather", "read_feather");
    REFUSED("$FL2@(#)\2\0", "SPSS", "read_spss");
    REFUSED("<stata_dta><header>\0", "Stata", "read_stata");
    REFUSED("r\2\1\0\4\0", "Stata", "read_stata");
    REFUSED("\0\0\0\0\0\0\0\0\0\0\0\0\xC2\xEA\x81\x60", "SAS", "read_sas");
    REFUSED("X\n\0\0\0\3", "RDS", "readRDS");
    REFUSED("SQLite format 3\0", "SQLite", "sqlite3 -header -csv");
    REFUSED("BZh51AY&SY\0", "bzip2", "bzip2 -dc");
    REFUSED("\3757zXZ\0", "xz", "xz -dc");
    REFUSED("\x28\xB5\x2F\xFD\4", "zstd", "zstd -dc");
    REFUSED("\x80\4\x95", "pickle", "read_pickle");
    REFUSED("\uFEFF[\n  {\"a\": 1}\n]", "JSON", "read_json('FILE')");
    REFUSED("{\"a\": 1}\n{\"a\": 2}\n", "JSON Lines", "lines=True");
    REFUSED("<!DOCTYPE html>", "web page", "read_html");
}

TEST(a_table_may_start_as_they_do) {
    reads("PAR1,FCS\n1,2\n", "", "PAR1 FCS | 1 2");
    reads("[kg],b\n1,2\n", "", "[kg] b | 1 2");
    reads("[[a]],b\n1,2\n", "format=csv", "[[a]] b | 1 2");
}

TEST(a_table_is_found_below_any_comments_up_to_a_limit) {
    reads(repeated("", "# remark %d\n", 100000, small), "", small_outline);
    reads(repeated("", "\n", 2000000, small), "", small_outline);
    REFUSES(repeated("", "#remark\n", 100000, small), "", SV_ERROR_LIMIT, "limit of 20500 lines; --skip");
    reads(repeated("", ",\n", 1000000, small), "", small_outline);
    const char *const heads[] = {"", small, "@relation r\n", "~V\nVERS. 2.0 :\n"};
    for (int64_t i = 0; i < SV_COUNT(heads); i++) {
        ck_assert(truncate("a", 0) == 0 || i == 0);
        append_gzip("a", repeated(heads[i], "\n", 5000000, ""));
        FAILS(sv_table_read("a", NULL, &(sv_table *){NULL}), SV_ERROR_LIMIT, "past the limit of 2097152");
    }
}

/* Rows of 7 bytes put a block's end inside each character, and between \r and \n. */
TEST_EACH(blocks_may_end_anywhere, 2) {
    const char *text = repeated("c,a\r\n", "\u8868,1\r\n", 70000, "x\r\n");
    REFUSES(text, each ? "encoding=UTF-8" : "", SV_ERROR_FORMAT, "line 70002 has 1 cell");
}

enum { MANY = 30000 };

/* Over 6 MB, which is more than the reader holds at once, and mostly inside quotes that span lines. */
static const char *long_table(const char *tail) {
    const char *row = repeated("r%d,1.5,\"", "words, \"\"more\"\" words\n", 10, "\",kind\n");
    return repeated("name,a,text,class\n", row, MANY, tail);
}

TEST(a_long_table_is_read_whole_and_in_order) {
    append_gzip("a.gz", long_table("last,2.5,,other\n\nThe end\n"));
    sv_table *table;
    OK(sv_table_read("a.gz", options_from("label=class"), &table));
    const sv_matrix *data = sv_table_matrix(table);
    ck_assert(data->rows == MANY + 1 && data->columns == 1 && has_note(table, "from line 330004"));
    int64_t right = 0;
    for (int64_t row = 0; row < MANY; row++)
        right +=
            strtol(sv_table_ids(table)[row] + 1, NULL, 10) == row + 1 && sv_matrix_at(data, row, 0) == 1.5;
    ck_assert(right == MANY && sv_matrix_at(data, MANY, 0) == 2.5 && sv_table_labels(table)[MANY] == 1);
    sv_table_destroy(table);
}

TEST(any_number_of_threads_reads_the_same_and_finds_the_first_fault) {
    const char *padded = "r%d,0.25,                                        \n";
    const char *text = repeated("n,a,late\n", padded, 12000, "last,1,7\n");
    sv_table *alone, *together;
    OK(parse(text, "threads=1", &alone));
    OK(parse(text, "threads=3", &together));
    ck_assert(sv_table_matrix(alone)->columns == 2 && !strcmp(outline(alone), outline(together)));
    sv_table_destroy(alone);
    sv_table_destroy(together);
    const char *faulty =
        repeated(text, "r,0.25,1\nr,1,1\nr,1,1\nr,%d!,1\n", 1, repeated("", padded, 6000, "r,oops,1\n"));
    REFUSES(faulty, "threads=3", SV_ERROR_DATA, "line 12006, column 2 (a): \"1!\"");
}

TEST(what_the_first_rows_do_not_show_is_still_checked) {
    sv_table *table;
    OK(parse(repeated("n;a;b\n", "r%d;1;2\n", 6000, repeated("", "r1;2,5;text\n", 700, "")), "", &table));
    ck_assert(!sv_table_ids(table) && sv_table_matrix(table)->columns == 1 && has_note(table, "line 6002"));
    NEAR(sv_matrix_at(sv_table_matrix(table), 6000, 0), 2.5, 0);
    sv_table_destroy(table);
}

TEST(the_limits_are_as_stated) {
    sv_table *table;
    OK(parse(repeated("", "1,", SV_MOST_COLUMNS - 1, "1\n"), "delimiter=,", &table));
    ck_assert_int_eq(sv_table_matrix(table)->columns, SV_MOST_COLUMNS);
    sv_table_destroy(table);
    REFUSES(repeated("", "1,", SV_MOST_COLUMNS, "1\n"), "", SV_ERROR_LIMIT,
            "100001 columns, and the limit is 100000");
    REFUSES(repeated("a,n\n1,x\n2,", "sixteen letters.", 1 << 16, "!\n"), "", SV_ERROR_LIMIT,
            "line 3 has a cell of 1048577 bytes");
}

static int32_t cancel(void *user __attribute__((unused)), const char *stage, double fraction) {
    return !strcmp(stage, "reading") && fraction >= 0 && fraction <= 1;
}

TEST(the_progress_callback_cancels) {
    sv_options *options = options_from("");
    OK(sv_options_set_progress(options, cancel, NULL));
    FAILS(sv_table_parse(small, sizeof small - 1, options, &(sv_table *){NULL}), SV_ERROR_CANCELLED,
          "cancelled");
}

typedef struct attempt {
    const char *path;
    sv_options *options;
} attempt;

static int32_t read_and_destroy(void *context) {
    const attempt *input = context;
    sv_table *table;
    const int32_t status = sv_table_read(input->path, input->options, &table);
    sv_table_destroy(table);
    return status;
}

#define CORPUS SOURCE_DIR "/tests/fuzz/corpus/"

TEST_EACH(every_failed_allocation_is_a_status, 11) {
    const char *const inputs[][2] = {{CORPUS "csv/sheet.csv", "na=x"},
                                     {CORPUS "csv/plain.csv.gz", "label=kind"},
                                     {CORPUS "csv/utf16.csv", "encoding=UTF-16"},
                                     {CORPUS "csv/quotes.csv", "weight=a"},
                                     {CORPUS "npy/float64.npy", "label=3 id=3"},
                                     {CORPUS "sompak/named.dat", ""},
                                     {CORPUS "csv/two_rows.csv", ""},
                                     {CORPUS "xlsx/libreoffice.xlsx", ""},
                                     {CORPUS "arff/dense.arff", ""},
                                     {CORPUS "las/wrapped.las", ""},
                                     {CORPUS "lrn/tabs.lrn", ""}};
    fail_each_allocation(read_and_destroy, &(attempt){inputs[each][0], options_from(inputs[each][1])});
}
