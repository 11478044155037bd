/* Numbers that name the rows, and codes that stay text. */
#include "table/typed.h"

static const char *steps(double first, double step, int count, int decimals) {
    SV_SCOPED_BUFFER(cells);
    for (int i = 0; i < count; i++)
        sv_buffer_printf(&cells, "|%.*f", decimals, first + i * step);
    return kept(&cells);
}

static void expect_ids(const char *text, const char *options, const char *name, const char *first) {
    sv_table *table = table_of(text, options);
    ck_assert_pstr_eq(sv_table_id_name(table), name);
    ck_assert_pstr_eq(name ? sv_table_ids(table)[0] : NULL, first);
    sv_table_destroy(table);
}

TEST(a_column_that_counts_the_rows_is_an_id_wherever_it_stands) {
    expect_kind("n", steps(1, 1, 10, 0), 1, "id");
    expect_kind("n", steps(500, -5, 10, 0), 1, "id");
    expect_kind("depth", steps(100, 0.1524, 20, 2), 1, "id");
    expect_kind("depth", steps(100, 0.1524, 800, 1), 1, "id");
    expect_ids(beside_numbers("depth", steps(100, 0.1, 20, 1), 1), "", "depth", "100.0");
    expect_ids(beside_numbers("t", steps(-0.05, 0.01, 20, 2), 1), "columns=u", "t", "-0.05");
    expect_ids(beside_numbers("n", steps(1, 1, 20, 0), 1), "columns=u,n", NULL, NULL);
}

TEST(other_sorted_numbers_are_attributes) {
    expect_kind("n", steps(1, 1, 9, 0), 1, "number");
    expect_kind("n", steps(1, 1, 10, 0), 2, "number");
    expect_kind("n", "1|2|3|4|5|6|7|8|9|11", 1, "number");
    expect_kind("n", "1|2|3|4|5||7|8|9|10|11", 1, "number");
    expect_infos(repeated("a,b\n", "%d,5\n", 20, ""), "", "kind", "number number");
}

TEST(distinct_integers_are_an_id_by_their_name) {
    const char *const ids[] = {"CustomerID", "sample_id", "id_user", "customerId",    "USERID",
                               "uuid",       "Zip code",  "key",     "Invoice No.",   "Nr",
                               "index",      "#",         "Order #", "Sample Number", "IDNumber"};
    const char *const amounts[] = {
        "acid",  "PAID",          "lipid",        "width",   "idle", "number of visits", "body mass index",
        "piano", "atomic number", "mid id range", "visits #"};
    for (int64_t i = 0; i < SV_COUNT(ids); i++)
        expect_kind(ids[i], "17|4|230", 1, "id");
    for (int64_t i = 0; i < SV_COUNT(amounts); i++)
        expect_kind(amounts[i], "17|4|230", 1, "number");
    expect_kind("pipe ID", "1.5|4|2.25", 1, "number");
    expect_attributes(beside_numbers("user_id", "17|4|230", 1), "columns=user_id", "user_id | 17");
}

TEST(repeated_integers_are_a_category_only_if_called_an_id) {
    expect_kind("store_id", "17|4|230", 2, "category");
    expect_kind("store_id", "1|2|3|4|5|6|7|1", 1, "text");
    expect_kind("zip", "10001|94107|60614", 2, "category");
    expect_kind("Postal Code", "10001|94107|60614", 2, "category");
    expect_kind("lines of code", "10001|94107|60614", 2, "number");
    expect_kind("key", "17|4|230", 2, "number");
    expect_kind("has_id", "0|1", 2, "flag");
}

TEST(codes_stay_as_typed) {
    const char *regions =
        "CODE;NOM;T\n01;Ain;9.0\n02;Aisne;9.6\n03;Allier;8\n10;Aube;7\n11;Aude;6\n12;Aveyron;7\n"
        "13;Rhone;9\n14;Calvados;8\n15;Cantal;5\n2A;Corse;7\n";
    expect_infos(regions, "", "kind", "id id number");
    expect_ids(regions, "", "CODE", "01");
    expect_kind("shop code", "1|2|3|4|5|6|7|8|9|2A", 1, "id");
    expect_descriptions(beside_numbers("zip", "10001|02134", 2), "", "zip(02134/10001) | 1 | 0");
    expect_attributes(beside_numbers("zip", "10001|02134", 2), "columns=zip", "zip | 10001 | 2134");
    expect_attributes(beside_numbers("dept", "01|2A", 2), "columns=dept", "dept(01/2A) | 0 | 1");
    expect_kind("n", "3|7|05|4|12", 2, "number");
    expect_ids(beside_numbers("tweet_id", "9007199254740993|9007199254740992", 1), "", "tweet_id",
               "9007199254740993");
}

TEST(a_stated_id_comes_before_text_and_text_before_numbers) {
    const char *text = "a,user_id,name,n\n1.5,7,x,3\n2,9,y,3\n";
    expect_ids(text, "", "name", "x");
    expect_infos(text, "", "reason", "- id - -");
    expect_ids(text, "ignore=name", "user_id", "7");
    expect_ids(text, "kind=n=id", "n", "3");
    expect_ids("a,user_id\n1.5,7\n2,\n3,8\n", "", NULL, NULL);
}

TEST(a_name_like_an_id_beats_a_date) {
    reads("day,customer_id,a\n2021-03-01,17,1\n2021-03-02,4,2\n", "", "<customer_id> a | <17> 1 | <4> 2");
    reads("day,order no,a\n2021-03-01,A7,1\n2021-03-02,B4,2\n", "", "<order no> a | <A7> 1 | <B4> 2");
    reads("day,a\n2021-03-01,1\n2021-03-02,2\n", "", "<day> a | <2021-03-01> 1 | <2021-03-02> 2");
}
