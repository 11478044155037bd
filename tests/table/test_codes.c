/* Numbers that stand for a missing cell. */
#include "base/random.h"
#include "table/typed.h"

#define REST "1|2|3|4|5|1|2|3|4|5"

static int64_t gaps_in(const sv_table *table, int64_t column) {
    int64_t gaps = 0;
    for (int64_t row = 0; row < sv_table_attributes(table)->rows; row++)
        gaps += isnan(sv_matrix_at(sv_table_attributes(table), row, column));
    return gaps;
}

static void expect_gaps(const char *cells, int64_t expected) {
    sv_table *table = table_of(beside_numbers("c", cells, 1), "");
    ck_assert_msg(gaps_in(table, 2) == expected, "%s has %d gaps", cells, (int)gaps_in(table, 2));
    ck_assert(has_note(table, "--missing-codes no") == (expected > 0));
    sv_table_destroy(table);
}

TEST(nines_or_a_repeated_negative_integer_far_from_the_rest_are_missing) {
    expect_gaps("99|" REST, 1);
    expect_gaps("-999|" REST, 1);
    expect_gaps("999.9|" REST, 1);
    expect_gaps("-99.99|-2|" REST, 1);
    expect_gaps("-200|-200.0|" REST, 2);
    expect_gaps("-999|9999|" REST, 2);
    expect_gaps("999|9999|" REST, 2);
    expect_gaps("-999|-999|5000|" REST, 2);
    expect_gaps("-7|-8|-9|-7|-8|-9|" REST, 6);
}

TEST(negative_nines_are_missing_among_amounts_however_wide_their_range) {
    expect_gaps("-999|0|31000|250000|" REST, 1);
    expect_gaps("-99|-99|-999|31000|250000|" REST, 3);
    expect_gaps("-999|-450|31000|250000|" REST, 0);
    expect_gaps("-99.99|31000|250000|" REST, 0);
    expect_gaps("-200|-200|31000|250000|" REST, 0);
}

TEST(one_code_in_iris_leaves_every_other_cell_as_it_was) {
    const labelled_rows iris = bundled("iris");
    SV_SCOPED_BUFFER(text);
    sv_buffer_puts(&text, "sample_id,a,b,c,d");
    for (int cell = 0; cell < 600; cell++) {
        if (cell % 4 == 0)
            sv_buffer_printf(&text, "\n%d", cell / 4 + 1);
        sv_buffer_printf(&text, ",%g", cell == 42 ? 9999 : iris.values[cell]);
    }
    sv_table *table = table_of(text.data, "");
    ck_assert_str_eq(infos(table, "role"), "id attribute attribute attribute attribute");
    for (int cell = 0; cell < 600; cell++) {
        const double value = sv_matrix_at(sv_table_attributes(table), cell / 4, cell % 4);
        ck_assert(cell == 42 ? isnan(value) : value == iris.values[cell]);
    }
    sv_table_destroy(table);
}

TEST(any_other_value_stays) {
    expect_gaps("99|50|" REST, 0);
    expect_gaps("1000|" REST, 0);
    expect_gaps("9.99|" REST, 0);
    expect_gaps("-200|" REST, 0);
    expect_gaps("-200.5|-200.5|" REST, 0);
    expect_gaps("-200|-200|-0.5|" REST, 0);
    expect_gaps("-3|-3|" REST, 0);
    expect_gaps("999|1|2|3", 0);
    expect_gaps("999|1|1|1|1|1|1|1|1|1|1", 0);
    expect_gaps("-1|-1|0|1|0|1|0|1|0|1|0|1", 0);
}

TEST(a_flag_may_be_what_is_left) {
    expect_kind("c", "0|1|0|1|0|99", 2, "flag");
}

/* -200 proves itself only in co: temp has negative values, nox a wide range, and wind holds it as a value. */
static const char *air(void) {
    SV_SCOPED_BUFFER(text);
    sv_random random = sv_random_stream(1, "air", 0);
    sv_buffer_puts(&text, " co,nox,temp,wind\n-200,-200,-200,-200\n-200,900,-2,-300\n");
    for (int row = 0; row < 40; row++)
        sv_buffer_printf(&text, "%d.5,%d,%d,%d\n", row % 4, (int)sv_random_below(&random, 900),
                         (int)sv_random_below(&random, 30), (int)sv_random_below(&random, 300));
    return kept(&text);
}

TEST(a_code_is_then_missing_wherever_it_lies_outside_the_rest) {
    expect_attributes(air(), "", "co nox temp wind | ? ? ? -200 | ? 900 -2 -300");
    reads_noting(air(), "", NULL, "took -200 as missing in 4 cells of \"co\", \"nox\", \"temp\";");
    expect_attributes(air(), "missing_codes=no", "co nox temp wind | -200 -200 -200 -200");
    expect_attributes(air(), "ignore=co keep=co", "nox temp wind | -200 -200 -200");
    expect_descriptions(air(), "ignore=co keep=co", "co | ? | ? | 0.5");
}

TEST(a_model_keeps_the_codes_and_seeks_no_others) {
    sv_table *trained = table_of(air(), ""), *table;
    sv_options *options = options_from("");
    OK(sv_options_set_schema(options, sv_table_schema(trained)));
    const char *text = "co,nox,temp,wind\n9999,-200,1,-200\n";
    OK(sv_table_parse(text, (int64_t)strlen(text), options, &table));
    ck_assert(has_note(table, "took -200 as missing in 1 cell of \"nox\""));
    expect_outline(table, "co nox temp wind | 9999 ? 1 -200");
    sv_table_destroy(trained);
}

TEST(rows_of_nothing_but_the_code_are_rows_without_values) {
    reads_noting(repeated("a,b\n-999,-999\n-999,-999\n", "%d.5,7\n", 12, ""), "", NULL,
                 "line 2 is a row without any value (2 such");
}
