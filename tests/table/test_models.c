/* New rows, read with the schema of the table that a model was trained on. */
#include "table/typed.h"

static int32_t parse_after(const char *trained_on, const char *trained_with, const char *text,
                           const char *settings, sv_table **table) {
    sv_table *trained = table_of(trained_on, trained_with);
    sv_options *options = options_from(settings);
    OK(sv_options_set_schema(options, sv_table_schema(trained)));
    const int32_t status = sv_table_parse(text, (int64_t)strlen(text), options, table);
    sv_table_destroy(trained);
    return status;
}

static void expect_after(const char *trained_on, const char *trained_with, const char *text,
                         const char *settings, const char *expected) {
    sv_table *table;
    OK(parse_after(trained_on, trained_with, text, settings, &table));
    ck_assert_str_eq(strchr(attributes(table, 9), '|'), expected);
    sv_table_destroy(table);
}

static const char people[] = "age,region,paid,car,ward\n30,EU,yes,0,01\n40,NA,no,1,02\n50,EU,no,1,02\n";

TEST(one_row_gets_the_models_kinds_and_levels) {
    expect_after(people, "", "ward,car,paid,region,age\n02,1,yes,NA,7\n", "", "| 7 1 1 1 1");
    expect_after(people, "", "age,region,paid,car,ward\n1,EU,FALSE,Y,1\n,EU,1,no,2.0\n", "",
                 "| 1 0 0 1 0 | ? 0 1 0 1");
    expect_after(people, "", "7,NA,no,0,01\n", "", "| 7 1 0 0 0");
    expect_after(people, "", "Ann,7,EU,no,0,01\nBob,8,EU,no,1,01\n", "", "| 7 0 0 0 0 | 8 0 0 1 0");
    expect_after("size,fit\nM,S\nL,S\nM,L\n", "", "size,fit\nM,S\n", "", "| 1 1");
}

TEST(an_unseen_level_is_missing_and_other_columns_still_describe) {
    sv_table *table;
    OK(parse_after(people, "", "user_id,age,region,paid,car,ward,sex\n8,1,AS,no,1,01,f\n5,2,AS,no,1,01,f\n",
                   "", &table));
    ck_assert_str_eq(attributes(table, 1), "age region(EU/NA) paid(no/yes) car ward(01/02) | 1 ? 0 1 0");
    ck_assert(has_note(table, "level \"AS\" of \"region\", on line 2, so it is missing (2 such cells)"));
    ck_assert_str_eq(descriptions(table, 1), "sex(f) | 0");
    ck_assert_str_eq(sv_table_ids(table)[1], "5");
    sv_table_destroy(table);
    FAILS(parse_after(people, "", "age,region,paid,car,ward\nold,EU,no,1,01\n", "", &table), SV_ERROR_DATA,
          "\"old\" is not a number");
}

TEST(a_kind_that_the_model_overrules_gets_a_note) {
    sv_table *table;
    OK(parse_after(people, "", people, "kind=ward=number,age=number", &table));
    ck_assert(has_note(table, "the model has \"ward\" as the kind category"));
    ck_assert(!has_note(table, "\"age\""));
    sv_table_destroy(table);
}

TEST(a_models_numbers_are_never_ids_or_codes) {
    expect_after("a,b\n1,5\n7,3\n", "", repeated("a,b\n", "%d,07\n", 12, ""), "footer=3",
                 "| 1 7 | 2 7 | 3 7 | 4 7 | 5 7 | 6 7 | 7 7 | 8 7 | 9 7");
    expect_after("a,c\n1,0\n2,0\n", "", "a,c\n1,99999\n", "", "| 1 99999");
}

TEST(a_model_keeps_the_order_of_its_dates) {
    const char *dates = "day,a\n04/14/2021,1\n04/15/2021,2\n", *text = "day,a\n04/03/2021,1\n";
    expect_after(dates, "columns=day", text, "", "| 18720");
    expect_after(dates, "columns=day", text, "kind=day=date:dmy", "| 18690");
    expect_after(dates, "columns=day", "day\n2021-03-04\n", "", "| 18690");
}

TEST(a_models_decimal_mark_settles_only_what_the_file_leaves_open) {
    const char *stated = "umsatz;alter\n950;28\n8.320;30\n", *shown = "umsatz;alter\n950,5;28\n8.320;30\n";
    const char *text = "umsatz;alter\n8.320;30\n";
    expect_after(stated, "decimal=comma", text, "", "| 8320 30");
    expect_after(shown, "", text, "", "| 8320 30");
    expect_after(shown, "", text, "decimal=point", "| 8.32 30");
    expect_after(shown, "", "umsatz;alter\n8.320;30.5\n", "", "| 8.32 30.5");
    expect_after(shown, "", "umsatz,alter\n8.325,30\n", "", "| 8.325 30");
    expect_after("a,b\n\"1,5\",2\n3,4\n", "", "a,b\n\"1,234\",2\n", "", "| 1.234 2");
}

TEST(a_models_missing_marks_are_added_to_those_given) {
    expect_after("a,b\n1,2\n3,4\n", "na=-1,none", "a,b\n-1,none\n5,gone\n", "na=gone", "| ? ? | 5 ?");
}

TEST(text_that_was_guarded_against_spreadsheets_is_found_again) {
    const char *plain = "id,-log10p,sign\n-a,1.5,+\nb,2,-\nc,3,=x\nd,4,+\n";
    const char *written = "id,'-log10p,sign\n'-a,1.5,'+\nb,2,'-\nc,3,'=x\n'd,4,'+\n";
    expect_after(plain, "", written, "", "| 1.5 0 | 2 1 | 3 2 | 4 0");
    reads(written, "label=sign", "<id> -log10p {sign} | <-a> 1.5 {+} | <b> 2 {-} | <c> 3 {=x} | <'d> 4 {+}");
}
