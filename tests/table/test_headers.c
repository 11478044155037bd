/* Headers of several rows. */
#include "table/typed.h"

#define ROWS "a,1.5,2,3.5,4\nb,5.5,6,7.5,9\n"

static void expect_names(const char *text, const char *options, const char *names) {
    expect_infos(text, options, "name", names);
    sv_table *table = table_of(text, options);
    ck_assert_int_eq(sv_table_matrix(table)->rows, 2);
    sv_table_destroy(table);
}

TEST(a_group_is_joined_to_names_that_repeat) {
    const char *text = "School,Teaching,,Research,\n,SCORE,RANK,SCORE,RANK\n" ROWS;
    reads_noting(text, "id=School",
                 "<School> Teaching SCORE Teaching RANK Research SCORE Research RANK | <a> 1.5 2 3.5 4 | <b> "
                 "5.5 6 7.5 9",
                 "joined lines 1 and 2");
    expect_names(text, "skip=1", "x1 SCORE RANK SCORE_4 RANK_5");
    expect_names("Title,,,,\n,,,,\n,A,,B,\nn,x,y,x,y\n,cm,kg,cm,kg\n" ROWS, "", "n A x A y B x B y");
    expect_names("A,,B,,\nx,y,x,y,z\n1,2,3,4,5\n7,1,2,9,3\n", "", "A x A y B x B y z");
}

TEST(a_few_names_below_the_header_are_joined_to_it) {
    expect_names("n,Age,Mass,Score,\n,,,pre,post\n" ROWS, "", "n Age Mass Score pre Score post");
}

TEST(a_first_row_of_data_is_not_joined) {
    expect_names("n,p,p,q,q\nz,NA,?,NA,?\nb,1,2,3,4\n", "", "n p p_3 q q_5");
    expect_names("n,p,p,q,q\nz,2001,2002,2001,2002\nb,1999,2003,2000,2004\n", "", "n p p_3 q q_5");
}

TEST(either_row_may_hold_years) {
    expect_names("n,Sales,,Cost,\n,2020,2021,2020,2021\n" ROWS, "",
                 "n Sales 2020 Sales 2021 Cost 2020 Cost 2021");
    expect_names(",2020,2020,2021,2021\nn,x,y,x,y\n" ROWS, "", "n 2020 x 2020 y 2021 x 2021 y");
}

TEST(pandas_names_its_index_in_a_third_row) {
    expect_names(",A,A,B,B\n,mean,std,mean,std\nn,,,,\n" ROWS, "", "n A mean A std B mean B std");
}

TEST(names_that_differ_stay_as_they_are) {
    expect_names(",A,,B,\nn,p,q,r,s\n" ROWS, "", "n p q r s");
    expect_names("n,A,,B,\n,p,q,r,s\n" ROWS, "", "n p q r s");
    expect_names("Title,,,,\n,p,q,r,s\n" ROWS, "", "x1 p q r s");
    expect_names("Saved:,today,,,\n,p,q,r,s\n" ROWS, "", "x1 p q r s");
    expect_names("n,p,q,r,s\n,cm,kg,cm,kg\n" ROWS, "", "n p q r s");
    expect_names("p,p,q,q\n1,2,1,2\n3,4,5,7\n", "", "p p_2 q q_4");
}

#define QUESTIONS "Response ID,How useful was it?,\"How easy,\nall in all?\"\n"
#define IMPORT_IDS \
    "\"{\"\"ImportId\"\":\"\"_id\"\",\"\"zone\"\":\"\"Z\"\"}\",{'ImportId': 'QID1'},{'ImportId': 'QID2'}\n"

TEST(a_survey_is_named_by_its_first_row) {
    const char *expected = "<R> Q1 Q2 | <a> 1 2 | <b> 4 3";
    reads_noting("R,Q1,Q2\n" QUESTIONS IMPORT_IDS "a,1,2\nb,4,3\n", "", expected, "survey's two rows");
    reads("R,Q1,Q2\n" QUESTIONS IMPORT_IDS "a,1,2\nb,4,3\n", "header=units", expected);
    reads("R,Q1,Q2\n\n" QUESTIONS "\n" IMPORT_IDS "a,1,2\nb,4,3\n", "", expected);
    reads("R,Q1,Q2\n" QUESTIONS "a,1,2\nb,4,3\n", "", expected);
    reads("R,Q1,Q2\n" IMPORT_IDS "a,1,2\nb,4,3\n", "", expected);
    expect_attributes("R,Q1,Q2\n" QUESTIONS IMPORT_IDS "a,Yes,No\nb,No,Yes\n", "",
                      "Q1(No/Yes) Q2(No/Yes) | 1 0 | 0 1");
}
