/* Numbers, missing cells and strays. */
#include "base/random.h"
#include "base/text.h"
#include "data/number.h"
#include "table/reading.h"

#include <inttypes.h>

static void expect_as_strtod(const char *text) {
    const double expected = sv_strtod(text, NULL);
    sv_number number;
    double plain;
    if (!sv_number_read(text, &number) || number.value != expected ||
        (sv_number_read_plain(text, '.', &plain) && plain != expected))
        ck_abort_msg("%s is not read as %a", text, expected);
}

TEST(hard_numbers_are_correctly_rounded) {
    const char *const hard[] = {"9007199254740993",
                                "9007199254740993.001",
                                "4503599627370497.5",
                                "4503599627370498.5",
                                "1e23",
                                "18446744073709551616",
                                "0.000000000000000000000000001",
                                "4.9e-324",
                                "2.2250738585072011e-308",
                                "1.7976931348623157e308",
                                "1e-99999999999999999999",
                                "1.00000000000000011102230246251565404236316680908203125",
                                "1.00000000000000011102230246251565404236316680908203126"};
    for (int64_t i = 0; i < SV_COUNT(hard); i++)
        expect_as_strtod(hard[i]);
}

TEST(random_numbers_are_correctly_rounded) {
    sv_random random = sv_random_stream(1, "numbers", 0);
    for (int i = 0; i < 50000; i++) {
        char digits[24], text[64];
        const int length = sv_format(digits, sizeof digits, "%" PRIu64,
                                     sv_random_bits(&random) >> sv_random_below(&random, 24));
        const int point = (int)sv_random_below(&random, length);
        sv_format(text, sizeof text, "%.*s.%s", point, digits, digits + point);
        expect_as_strtod(text);
        sv_format(text, sizeof text, "-%se%d", digits, (int)sv_random_below(&random, 70) - 40);
        expect_as_strtod(text);
    }
}

TEST(lookalikes_are_not_numbers) {
    const char *const texts[] = {"",      ".",          "-",          "+",        "e5",    "1e",   "0x1F",
                                 "1.2.3", "12.03.2021", "2021-03-12", "1,23,456", "5,",    "1 23", "10:30",
                                 "1/2",   "--1",        "$5%",        "1.234.5",  "0 123", "1_000"};
    for (int64_t i = 0; i < SV_COUNT(texts); i++)
        ck_assert_msg(!sv_number_read(texts[i], &(sv_number){0}), "%s is read as a number", texts[i]);
}

TEST(every_mark_of_a_missing_cell_is_missing_in_any_case) {
    reads("a,b\n1,1\n,2\nNA,3\nn/a,4\nNAN,5\nNull,6\n?,7\n-,8\n#N/A,9\n", "columns=a",
          "a | 1 | ? | ? | ? | ? | ? | ? | ? | ?");
    reads("a,b\n-999,1\n-999.0,None\n2,3\n", "na=-999,none", "a b | ? 1 | ? ? | 2 3");
    reads_noting("a,b\n1,2\nNA,NA\n", "", "a b | 1 2 | ? ?", "line 3 is a row without any value");
}

TEST(thousands_are_read_where_the_file_shows_them) {
    reads_noting("a,b\n\"1,234.5\",\"2,000\"\n7,8\n", "", "a b | 1234.5 2000 | 7 8", "thousands");
    reads("a;b\n1.234,5;2.000\n7;8\n", "", "a b | 1234.5 2000 | 7 8");
    reads("a;b\n1\u202F234,5;2 000\n7;8\n", "", "a b | 1234.5 2000 | 7 8");
    reads("a;b\n1'234.5;2.125\n7;8\n", "", "a b | 1234.5 2.125 | 7 8");
    reads("a\tb\n1,234,567\t1,001\n7\t8\n", "", "a b | 1234567 1001 | 7 8");
    reads("a;b\n1,234;0,125\n", "", "a b | 1.234 0.125");
    reads_noting("a\tb\n1.234\t2\n", "", "a b | 1.234 2", "three decimals");
    reads("a\tb\n1.234\t2.5\n7\t8\n", "", "a b | 1.234 2.5 | 7 8");
}

TEST(a_mark_that_could_be_either_needs_the_option) {
    const char *text = "a;b\n1.234;5\n987;6\n";
    REFUSES(text, "", SV_ERROR_FORMAT,
            "line 2, column 1 (a): \"1.234\" could have decimals or thousands; give --decimal");
    reads(text, "decimal=point", "a b | 1.234 5 | 987 6");
    reads(text, "decimal=comma", "a b | 1234 5 | 987 6");
    REFUSES("a\tb\n1,234\t5\n987\t6\n", "", SV_ERROR_FORMAT, "--decimal");
    REFUSES("a\tb\n950\t5\n12.500\t6\n", "", SV_ERROR_FORMAT, "--decimal");
    REFUSES("a b\n950 5\n12.500 6\n", "", SV_ERROR_FORMAT, "--decimal");
    REFUSES(repeated("a;b\n", "%d,5;1\n", 20, "2.5;1\n"), "", SV_ERROR_DATA,
            "\"2.5\" has another decimal mark");
    reads_noting(repeated("a;b\n", "%d,125;1\n", 8, ""), "columns=a",
                 "a | 1.125 | 2.125 | 3.125 | 4.125 | 5.125 | 6.125 | 7.125 | 8.125", "three decimals");
}

TEST(a_sign_is_dropped_only_if_the_whole_column_has_it) {
    reads_noting("a,b\n5%,-$3\n7.5 %,$4.50\n0,$-1\n", "", "a b | 5 -3 | 7.5 4.5 | 0 -1",
                 "without its % signs");
    reads_noting("a\n$1\n$2\n$3\n$4\n$5\n$6\n$7\n$8\n$9\n$10\n-999\n", "",
                 "a | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | ?", "-999");
    REFUSES(repeated("a\n", "%d%\n", 20, "$99\n"), "", SV_ERROR_DATA, "\"$99\" is not in the same unit");
    REFUSES(repeated("a\n", "%d%\n", 20, "0.5\n"), "", SV_ERROR_DATA, "\"0.5\" is not in the same unit");
    reads_noting("n,a,b\nx,5 kg,1\ny,(7),2\n", "", "<n> b | <x> 1 | <y> 2",
                 "on line 2, \"5 kg\" is not a number");
}

TEST_EACH(a_letter_of_any_script_makes_a_code_no_number, 3) {
    const char *rows[] = {"Ö%d,1\n", "区%d,1\n", "≤%d,1\n"};
    sv_table *table;
    OK(parse(repeated("a,b\n", rows[each], 4, ""), "", &table));
    ck_assert(has_note(table, "looks like numbers") == (each == 2));
    sv_table_destroy(table);
}

TEST(nine_numbers_in_ten_make_a_stray_an_error) {
    REFUSES(repeated("a,b\n", "1,%d\n", 9, "2,oops\n3,\n"), "", SV_ERROR_DATA,
            "line 11, column 2 (b): \"oops\" is not a number");
    REFUSES(repeated("a,b\n2,oops\n", "1,%d\n", 9, ""), "", SV_ERROR_DATA, "line 2, column 2 (b)");
    reads_noting(repeated("a,b\n", "1,%d\n", 8, "2,oops\n"), "", "a | 1 | 1 | 1 | 1 | 1 | 1 | 1 | 1 | 2",
                 "on line 10, \"oops\"");
    REFUSES("a,b\n1,x\n2,3\n", "columns=a,b", SV_ERROR_DATA, "line 2, column 2 (b)");
}

TEST(an_infinity_is_an_error) {
    REFUSES("a,b\n1,2\n3,-Inf\n", "", SV_ERROR_DATA, "line 3, column 2 (b): \"-Inf\" is infinite");
    REFUSES("a,b\n1e999,2\n", "", SV_ERROR_DATA, "infinite");
    reads("a,b\n1,2\n3,inf\n", "na=inf", "a b | 1 2 | 3 ?");
}

TEST(columns_left_out_are_never_checked) {
    const char *text = repeated("a,b\n1,inf\n", "1,%d\n", 20, "1,oops\n");
    reads(text, "ignore=b", NULL);
    reads(text, "columns=a", NULL);
}
