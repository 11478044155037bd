/* Flags, categories, ordinals and free text, and the roles that they get. */
#include "table/typed.h"

static const char customers[] =
    "age,pay,plan,channel,owner\n64,23000,plus,web,True\n21,58000,basic,web,True\n"
    "44,39000,pro,phone,False\n53,36000,pro,,False\n";

TEST(text_and_true_or_false_are_attributes_where_they_are_half_of_the_columns) {
    sv_table *table = table_of(customers, "");
    ck_assert_str_eq(infos(table, "kind"), "number number category category flag");
    ck_assert_str_eq(attributes(table, 4),
                     "age pay plan(basic/plus/pro) channel(phone/web) owner(False/True)"
                     " | 64 23000 1 1 1 | 21 58000 0 1 1 | 44 39000 2 0 0 | 53 36000 2 ? 0");
    ck_assert(!sv_table_descriptions(table) && !sv_table_description_schema(table));
    ck_assert_str_eq(sv_table_skipped_reason(table, 2), "text");
    int32_t chosen[5];
    OK(sv_table_choose_attributes(table, "owner,2", "invert", chosen));
    ck_assert(!chosen[0] && chosen[1] && !chosen[2] && !chosen[3] && chosen[4]);
    FAILS(sv_table_choose(table, "owner", "invert", chosen), SV_ERROR_OPTION, "not one of numbers");
    ck_assert(!sv_table_column_info(table, 5, "kind") && !sv_table_column_info(table, 0, "size"));
    expect_outline(table, "age pay | 64 23000 | 21 58000 | 44 39000 | 53 36000");
}

TEST(the_options_settle_what_shapes_and_what_describes) {
    REFUSES("a,b\nx,y\nz,w\nx,y\n", "categories=describe", SV_ERROR_DATA, "categories may only describe");
    expect_infos(customers, "ignore=plan", "role", "attribute attribute skipped attribute attribute");
    expect_infos(customers, "ignore=plan,owner", "reason", "- - ignored mostly numbers ignored");
    expect_infos(customers, "label=plan ignore=owner", "role",
                 "attribute attribute label description skipped");
    expect_attributes(customers, "ignore=plan,owner categories=use", "age pay channel(phone/web)");
    expect_descriptions(customers, "categories=describe",
                        "plan(basic/plus/pro) channel(phone/web) owner(False/True) | 1 1 1");
    expect_attributes(customers, "columns=owner,age categories=describe",
                      "owner(False/True) age | 1 64 | 1 21");
    expect_infos(customers, "columns=owner,age", "kind", "number - category category flag");
    expect_descriptions("a,b,c\n1,0,5\n2,1,3\n3,1,4\n", "columns=a", "b | 0 | 1 | 1");
    expect_infos("a,b,c\n1,x,u\n2,x,v\n3,x,u\n", "", "reason", "- constant -");
}

TEST(keep_adds_descriptions_and_changes_no_attribute) {
    const char *options = "ignore=pay,plan,owner keep=plan,nothing,2,age";
    expect_attributes(customers, options, "age channel(phone/web) | 64 1");
    expect_descriptions(customers, options, "pay plan(basic/plus/pro) | 23000 1");
    expect_descriptions(customers, "weight=pay keep=pay", "pay | 23000");
    expect_descriptions("id,a\n7,1.5\n9,2\n", "keep=id", "id | 7 | 9");
}

TEST(numbers_are_one_matrix_and_categories_alone_are_a_table) {
    sv_table *table = table_of("a,b\n1,0\n2.5,1\n", "");
    ck_assert_str_eq(infos(table, "kind"), "number flag");
    ck_assert_ptr_eq(sv_table_matrix(table)->data, sv_table_attributes(table)->data);
    sv_table_destroy(table);
    table = table_of("Sizes sold,\nsize,fit\nM,S\nL,S\n\nM,L\n", "");
    ck_assert_str_eq(attributes(table, 3), "size(L/M) fit(L/S) | 1 1 | 0 1 | 1 0");
    ck_assert(sv_table_matrix(table)->columns == 0 && sv_table_matrix(table)->rows == 3);
    sv_table_destroy(table);
    expect_attributes("town\nNew York\nLos Angeles\n\nNew York\n", "",
                      "town(Los Angeles/New York) | 1 | 0 | 1");
}

TEST(a_flag_is_two_words_of_one_language_in_any_case) {
    const char *const flags[] = {"0|1|",         "yes|NO|Y",    "t|f",  "WAHR|FALSCH",
                                 "VRAI|FAUX|NA", "ИСТИНА|ЛОЖЬ", "sí|no"};
    const char *const others[] = {"t|n", "m|f", "f|n|y", "yes|no|maybe", "yes|", "n|s"};
    for (int64_t i = 0; i < SV_COUNT(flags); i++)
        expect_kind("c", flags[i], 3, "flag");
    for (int64_t i = 0; i < SV_COUNT(others); i++)
        expect_kind("c", others[i], 3, "category");
    expect_kind("c", "0|0", 2, "number");
    expect_kind("c", "0|1|0.5", 2, "number");
    expect_descriptions(beside_numbers("c", "yes|No|Yes|Yes", 1), "", "c(No/Yes) | 1 | 0 | 1 | 1");
}

TEST(levels_are_in_natural_order_whatever_the_order_of_rows) {
    const char *expected = "c(2/10/a2/A10/b/None/none)";
    expect_descriptions(beside_numbers("c", "b|A10|none|10|a2|None|2", 2), "", expected);
    expect_descriptions(beside_numbers("c", "None|2|a2|b|10|none|A10", 2), "", expected);
}

TEST(levels_that_differ_only_in_case_or_spacing_get_a_note) {
    reads_noting(beside_numbers("c", "cash|Credit card|credit\u00A0card.", 2), "", NULL,
                 "both \"Credit card\" and");
    sv_table *table = table_of(beside_numbers("c", "AA|Aa|aa|v1.5|v15", 2), "");
    ck_assert(!sv_table_note(table, 0));
    sv_table_destroy(table);
}

TEST(missing_marks_are_levels_only_among_their_like) {
    expect_descriptions(beside_numbers("c", "red|NA|-|blue", 2), "", "c(blue/red) | 1 | ? | ? | 0");
    expect_descriptions(beside_numbers("c", "EU|NA|?", 2), "", "c(EU/NA) | 0 | 1 | ?");
    expect_descriptions(beside_numbers("c", "EU|NA|AS", 2), "na=NA", "c(AS/EU) | 1 | ? | 0");
    expect_descriptions(beside_numbers("c", "+|-", 2), "", "c(+/-) | 0 | 1");
}

TEST(text_that_seldom_repeats_is_free_text) {
    expect_kind("c", "a|b|c|d|e|f|a|b|c|d|e|f", 1, "category");
    expect_kind("c", "a|b|c|d|e|f|a|b|c|d|e", 1, "text");
    expect_kind("c", "a|b|c|d|e|a", 1, "category");
    expect_kind("c", "a|b|c", 1, "id");
    expect_infos("a,remark\n1,\n5,late\n2,\n3,broken\n", "", "reason", "- no level repeats");
}

TEST(text_that_looks_like_numbers_is_a_category_only_with_few_levels) {
    expect_kind("c", "1|2|3+", 3, "category");
    expect_kind("c", "1 kg|2 kg|3 kg|4 kg|5 kg|6 kg|7 kg|8 kg|9 kg|10 kg|11 kg|12 kg|13 kg", 3, "text");
    reads_noting(beside_numbers("c", "1|2|3+", 3), "", NULL, "\"3+\" is not a number");
    const char *text = beside_numbers("c", "1|2|3|1|2|3|1|2|3|4+", 1);
    REFUSES(text, "", SV_ERROR_DATA, "--kind \"c=category\"");
    ck_assert(sv_last_error_row() == 10 && sv_last_error_column() == 2);
    expect_descriptions(text, "kind=c=category", "c(1/2/3/4+) | 0 | 1");
}

TEST_EACH(a_kind_does_not_depend_on_where_the_text_starts, 2) {
    const char *numbers = repeated("", "%d.5,3.25,7,12\n", 6000, ""),
               *words = repeated("", "1,%d.5,x,03\n", 6000, "");
    SV_SCOPED_BUFFER(text);
    sv_buffer_printf(&text, "a,b,c,d\n%s%s", each ? numbers : words, each ? words : numbers);
    sv_table *table = table_of(text.data, "");
    ck_assert_str_eq(attributes(table, 0), "a b c(7/x) d(03/12)");
    NEAR(sv_matrix_at(sv_table_attributes(table), 11999, 2), each, 0);
    NEAR(sv_matrix_at(sv_table_attributes(table), 11999, 1), each ? 6000.5 : 3.25, 0);
    sv_table_destroy(table);
}

static const char *towns(int levels) {
    const char *rows = repeated("", "town %d,5\n", levels, "");
    return repeated(repeated("town,a\nx,6\nx,7\n", rows, 1, ""), rows, 1, "");
}

TEST(many_levels_only_describe_and_too_many_are_refused) {
    expect_infos(towns(49), "", "role", "attribute attribute");
    expect_infos(towns(50), "", "reason", "many levels -");
    reads_noting(towns(50), "", NULL, "since it has 51 levels; --categories use");
    expect_infos(towns(SV_MOST_LEVELS - 1), "categories=use", "role", "attribute attribute");
    REFUSES(towns(SV_MOST_LEVELS), "categories=use", SV_ERROR_LIMIT, "\"town\" has 1001 levels");
    const char *text = towns(100000);
    REFUSES(text, "columns=town", SV_ERROR_LIMIT, "leave it out of --columns");
    sv_table *table = table_of(text, "");
    ck_assert_str_eq(sv_schema_level(sv_table_description_schema(table), 0, 99999), "town 100000");
    sv_table_destroy(table);
}

TEST(a_stated_kind_overrules_any_guess) {
    expect_infos(customers, "kind=1=category,pay=id,Plan=text", "kind", "category id text category flag");
    expect_attributes("id,z\n1,01\n2,02\n", "kind=id=number,z=number", "id z | 1 1 | 2 2");
    expect_attributes("a,z\n1,01\n2,02\n", "kind=*=number,a=ordinal", "a(1/2) z | 0 1 | 1 2");
    expect_attributes("s,t\nm,2\nf,1\n", "kind=s=flag,t=flag", "s(f/m) t(1/2) | 1 1 | 0 0");
    expect_attributes("\"a,b=c\",d\n1,2\n3,4\n", "kind=a,b=c=category", "a,b=c(1/3) d");
    REFUSES(customers, "kind=plan=flag", SV_ERROR_DATA, "\"plus\" is neither true nor false");
    REFUSES(customers, "kind=plan=number", SV_ERROR_DATA, "line 2, column 3 (plan)");
    REFUSES(customers, "kind=plan=id columns=plan", SV_ERROR_OPTION, "is an id");
    const char *const wrong[] = {"kind=plan", "kind=plan=word", "kind=tail=id", "kind=age,pay=id",
                                 "kind=age=flag:a"};
    for (int64_t i = 0; i < SV_COUNT(wrong); i++) {
        REFUSES(customers, wrong[i], SV_ERROR_OPTION, "kind");
        ck_assert_str_eq(sv_last_error_option(), "kind");
    }
}

TEST(an_ordinal_has_its_stated_order) {
    const char *text = "size,pay,n,u,v,w\nM,\"1,000+\",10,1,2,3\nS,low,9,4,5,7\n,low,10,3,1,2\n";
    expect_attributes(text, "kind=size=ordinal:S,M,L,pay=ordinal:low,1,000+,3=ordinal",
                      "size(S/M/L) pay(low/1,000+) n(9/10) u v w | 1 1 1 1 2 3 | 0 0 0 4 5 7 | ? 0 1 3 1 2");
    expect_attributes(text, "kind=size=ordinal:S,M", "size(S/M) n u v w");
    expect_attributes(text, "kind=size=ordinal:S,M categories=describe", "n u v w");
    REFUSES(text, "kind=size=ordinal:M,L", SV_ERROR_OPTION,
            "line 3, column 1 (size): \"S\" is not in the order");
    REFUSES(text, "kind=size=ordinal:S,M,S", SV_ERROR_OPTION, "twice the level \"S\"");
    REFUSES(text, "kind=size=ordinal", SV_ERROR_OPTION, "need their order");
}

static int32_t read_every_kind(void *text) {
    sv_table *table;
    const int32_t status = sv_table_parse(text, (int64_t)strlen(text), NULL, &table);
    sv_table_destroy(table);
    return status;
}

TEST(any_allocation_may_fail) {
    const char *text = repeated("n,a,plan,paid,day,zip\n0,-999,x,no,2021-03-04,02\n",
                                "%d,1.5,y,yes,2021-03-05,01\n", 12, "13,2,y,no,,01\n");
    expect_infos(text, "", "kind", "id number category flag date category");
    fail_each_allocation(read_every_kind, (void *)text);
}
