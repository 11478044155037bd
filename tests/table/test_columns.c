/* Which column is what. */
#include "table/reading.h"

static const char animals[] =
    "kind,name,mass,year,legs,blank\ncat,Tom,4,2020,4,\nhen,Pip,2,2021,2,\ncat,Sox,5,2020,3,\n";

TEST(the_numeric_columns_are_the_attributes_and_the_rest_are_listed) {
    sv_table *table;
    OK(parse(animals, "ignore=4", &table));
    const char *const skipped[][2] = {{"kind", "text"}, {"year", "ignored"}, {"blank", "empty"}};
    for (int64_t i = 0; i < SV_COUNT(skipped); i++) {
        ck_assert_str_eq(sv_table_skipped_name(table, i), skipped[i][0]);
        ck_assert_str_eq(sv_table_skipped_reason(table, i), skipped[i][1]);
    }
    ck_assert(!sv_table_skipped_name(table, 3) && !sv_table_skipped_reason(table, -1) &&
              !sv_table_note(table, 0));
    expect_outline(table, "<name> mass legs | <Tom> 4 4 | <Pip> 2 2 | <Sox> 5 3");
}

TEST(options_choose_by_name_or_position) {
    reads(animals, "columns=legs,3,legs label=1 id=year",
          "<year> legs mass {kind} | <2020> 4 4 {cat} | <2021> 2 2 {hen} | <2020> 3 5 {cat}");
    reads(animals, "columns=mass,legs ignore=legs,name", "mass | 4 | 2 | 5");
    reads_noting("Body Mass,b\n1,2\n", "columns=body_mass", "Body Mass | 1", "for \"body_mass\"");
    reads("\"a,b\",c\n1,2\n", "ignore=a,b", "c | 2");
    REFUSES(animals, "label=colour", SV_ERROR_OPTION, "no column \"colour\"");
    REFUSES(animals, "ignore=7", SV_ERROR_OPTION, "no column \"7\"");
    REFUSES(animals, "label=kind,name", SV_ERROR_OPTION, "one column");
    REFUSES(animals, "label=legs columns=legs", SV_ERROR_OPTION, "both an attribute and the label");
    REFUSES(animals, "ignore=1,3,4,5", SV_ERROR_DATA, "no column of numbers");
    REFUSES(animals, "rings=3", SV_ERROR_OPTION, "rings does not apply");
}

TEST(names_are_made_distinct) {
    reads("a,a,,x3,b,c\n1,2,3,4,5,7\n", "", "a a_2 x3_3 x3 b c | 1 2 3 4 5 7");
}

TEST(a_leading_index_is_the_id_and_never_an_attribute) {
    reads("ID,a\n01,5\n1,6\n", "", "<ID> a | <01> 5 | <1> 6");
    reads(",n,a\n0,x,5\n1,y,6\n", "", "<x1> a | <0> 5 | <1> 6");
    reads("Unnamed: 0,n,a\n0,x,5\n1,y,6\n", "id=n", "<n> a | <x> 5 | <y> 6");
    reads("id,a\n1,5\n2,6\n", "columns=id,a", "id a | 1 5 | 2 6");
    reads("id,a\n1,5\n2,6\n", "ignore=id", "a | 5 | 6");
    reads("a,id\n1,5\n2,7\n", "", "<id> a | <5> 1 | <7> 2");
}

TEST(the_id_is_else_the_first_text_column_whose_values_all_differ) {
    reads("n,m,a\nx,NA,1\ny,q,2\nx,r,3\n", "", "<m> a | <NA> 1 | <q> 2 | <r> 3");
    reads("n,a\nx,1\ny,2\nx,3\n", "", "a | 1 | 2 | 3");
    reads("b,n,a\n1,x,1\n2,y,2\noops,z,3\n", "", "<n> a | <x> 1 | <y> 2 | <z> 3");
}

static void expect_classes(const char *text, const char *first, const char *last, const int64_t labels[4]) {
    sv_table *table;
    OK(parse(text, "label=c", &table));
    ck_assert_str_eq(sv_table_class_names(table)[0], first);
    ck_assert_str_eq(sv_table_class_names(table)[sv_table_classes(table) - 1], last);
    for (int row = 0; row < 4; row++)
        ck_assert_int_eq(sv_table_labels(table)[row], labels[row]);
    sv_table_destroy(table);
}

TEST(classes_are_in_numeric_order_or_as_they_appear) {
    expect_classes("a,c\n1,10\n1,9\n1,01\n1,1\n", "01", "10", (int64_t[]){3, 2, 0, 1});
    expect_classes("a,c\n1,10\n1,b\n1,\n1,10\n", "10", "b", (int64_t[]){0, 1, -1, 0});
    expect_classes("a,c\n1,2\n1,NA\n1,-1\n1,?\n", "-1", "2", (int64_t[]){1, -1, 0, -1});
}

TEST(na_and_a_dash_are_classes_only_among_their_like) {
    reads("a,c\n1,NA\n2,male\n3,-\n", "label=c", "a {c} | 1 {?} | 2 {male} | 3 {?}");
    reads_noting("a,c\n1,EU\nNA,NA\n", "label=c", "a {c} | 1 {EU} | ? {NA}", "--na NA");
    reads_noting("a,c\n1,EU\nNA,NA\n", "label=c", NULL, "give na=NA");
    reads("a,c\n1,+\n?,-\n", "label=c", "a {c} | 1 {+} | ? {-}");
    reads("a,c\n1,EU\n2,NA\n", "label=c na=NA", "a {c} | 1 {EU} | 2 {?}");
}

TEST(a_missing_label_stays_as_typed) {
    sv_table *table;
    OK(parse("a,c\n1,n/a\n2,01\n3,\n4,n/a\n", "label=c", &table));
    const char *const typed[] = {"n/a", "01", "", "n/a"};
    for (int64_t row = 0; row < SV_COUNT(typed); row++)
        ck_assert_str_eq(sv_table_label_texts(table)[row], typed[row]);
    expect_outline(table, "a {c} | 1 {?} | 2 {01} | 3 {?} | 4 {?}");
}

TEST(a_column_can_weigh_the_rows) {
    sv_table *table;
    OK(parse("n,a,junk,b\n2,1,1,5\n0.5,3,x,6\n0,4,x,7\n", "weight=n", &table));
    ALL_NEAR(sv_table_row_weights(table), ((double[]){2, 0.5, 0}), 3, 0);
    expect_outline(table, "a b | 1 5 | 3 6 | 4 7");
    REFUSES("n,a\n2,1\n-1,3\n", "weight=n", SV_ERROR_DATA, "line 3");
    REFUSES("n,a\n2,1\n1e200,3\n", "weight=n", SV_ERROR_DATA, "line 3");
    REFUSES("n,a\n2,1\n,3\n", "weight=n", SV_ERROR_DATA, "line 3");
}

TEST(a_list_counts_positions_in_the_file) {
    sv_table *table;
    int32_t chosen[3] = {1, 1, 1};
    OK(parse(animals, "", &table));
    OK(sv_table_choose(table, "3, legs", "invert", chosen));
    ck_assert(chosen[0] && !chosen[1] && chosen[2]);
    FAILS(sv_table_choose(table, "1", "invert", chosen), SV_ERROR_OPTION,
          "invert: the column \"kind\" is not");
    FAILS(sv_table_choose(table, "tail", "invert", chosen), SV_ERROR_OPTION, "invert: there is no column");
    sv_table_destroy(table);
}

static int32_t parse_for(const char *first, const char *second, const char *text, const char *options,
                         sv_table **table) {
    return sv_table_parse_columns(text, (int64_t)strlen(text), (const char *[]){first, second}, 2,
                                  options_from(options), table);
}

TEST(a_models_columns_are_matched_by_name) {
    sv_table *table;
    OK(parse_for("a, b", "c", "c,n,\"a, b\",d\n1,x,2,inf\n3,y,,4\n", "", &table));
    expect_outline(table, "<n> a, b c | <x> 2 1 | <y> ? 3");
    OK(parse_for("id", "a", "A,id\n,2\n", "", &table));
    ck_assert(has_note(table, "\"A\" for the model's \"a\""));
    expect_outline(table, "id a | 2 ?");
    OK(parse_for("10", "5", "5,10\n6,7\n", "", &table));
    expect_outline(table, "10 5 | 7 6");
    FAILS(parse_for("a", "b", "a,c\n1,2\n", "", &table), SV_ERROR_DATA, "no column \"b\"");
    FAILS(parse_for("a", "A", "a,c\n1,2\n", "", &table), SV_ERROR_DATA, "no column \"A\"");
}

TEST(without_a_header_a_models_columns_are_matched_by_position) {
    sv_table *table;
    OK(parse_for("x3", "x1", "1,5,3\n", "", &table));
    expect_outline(table, "x3 x1 | 3 1");
    OK(parse_for("a", "b", "1,x,5\n2,x,3\n", "", &table));
    ck_assert(has_note(table, "in the model's order"));
    expect_outline(table, "a b | 1 5 | 2 3");
    OK(parse_for("a", "b", "1,5,3\n", "columns=3,2", &table));
    expect_outline(table, "a b | 3 5");
    FAILS(parse_for("a", "b", "1,5,3\n", "", &table), SV_ERROR_DATA,
          "3 attributes cannot be matched to the model's 2");
}

TEST(null_arguments_are_refused) {
    sv_table *table;
    FAILS(sv_table_read(NULL, NULL, &table), SV_ERROR_ARGUMENT, "path");
    FAILS(sv_table_parse("1", 1, NULL, NULL), SV_ERROR_ARGUMENT, "table");
    FAILS(sv_table_parse("1", -1, NULL, &table), SV_ERROR_ARGUMENT, "negative");
    FAILS(sv_table_read_columns("a", NULL, 1, NULL, &table), SV_ERROR_ARGUMENT, "names");
    FAILS(parse_for("a", NULL, "1", "", &table), SV_ERROR_ARGUMENT, "NULL");
    ck_assert(!sv_table_matrix(NULL) && !sv_table_ids(NULL) && !sv_table_note(NULL, 0) &&
              !sv_table_classes(NULL));
    sv_table_destroy(NULL);
}
