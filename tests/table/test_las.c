/* LAS well logs. */
#include "table/typed.h"

#define HEAD(wrap)                                                                     \
    "# note\n~Version\n VERS.  2.0 : CWLS\n WRAP. " wrap                               \
    " : x\n~Well\nSTRT.M 1.0 :\nNULL . -999.2500:Null: x\n"                            \
    "~Curve\n#MNEM.UNIT\nDEPT.M : 1\nGR  .GAPI  45 310 : 2\nGR.API :\nRHOB.G/C3 : 4\n" \
    "~Parameter\nNULL. 7 :\n~Other\nFree text. More\n~A  DEPT GR\n"

static const char expected[] = "<DEPT> GR GR_3 RHOB | <10.0> 7 ? 2.5 | <12.5> 8 3 ?";

TEST(curves_are_named_and_the_first_is_the_index) {
    const char *text = HEAD("NO") " 10.0  7 -999.25 2.5\r\n12.5\t8 3 -9.9925E2\r\n\x1A";
    reads(text, "", expected);
    reads(text, "columns=DEPT,RHOB", "DEPT RHOB | 10 2.5 | 12.5 ?");
}

TEST(steps_may_be_wrapped) {
    reads(HEAD("YES") "10.0\n7 -999.25\n2.5\n12.5\n8 3 -999.25\n", "", expected);
    reads(HEAD("YES") "10.0 7 -999.25\n2.5\n12.5 8\n3 -999.25\n", "", expected);
}

TEST(a_lost_value_shifts_nothing) {
    REFUSES(HEAD("NO") "1 2 3\n4\n", "", SV_ERROR_FORMAT,
            "line 19 starts a step of 3 values, and there are 4");
    REFUSES(HEAD("YES") "1\n2 3\n5\n6 7 8\n9\n1 2 3\n", "", SV_ERROR_FORMAT, "line 22 starts a step of 3");
    REFUSES(HEAD("YES") "1\n2 3 4\n5\n6\n", "", SV_ERROR_FORMAT, "line 21 starts a step of 2");
}

TEST(a_model_keeps_the_null_value) {
    sv_table *log = table_of(HEAD("NO") "1 2 3 4\n2 5 6 8\n", ""), *table;
    sv_options *options = options_from("");
    OK(sv_options_set_schema(options, sv_table_schema(log)));
    const char *text = "GR,GR_3,RHOB\n1,-999.25,2\n";
    OK(sv_table_parse(text, (int64_t)strlen(text), options, &table));
    expect_outline(table, "GR GR_3 RHOB | 1 ? 2");
    sv_table_destroy(log);
}

TEST(what_is_no_log_of_version_2_is_refused) {
    REFUSES("~V\nVERS. 3.0 :\n", "", SV_ERROR_FORMAT, "LAS 3.0");
    REFUSES("~V\nVERS. 2.0 :\n~A\n1\n", "", SV_ERROR_FORMAT, "~C");
    REFUSES("~V\nVERS. 2.0 :\n~C\nDEPT.M :\n", "", SV_ERROR_FORMAT, "~A");
    reads("~v,b\n1,2\n", "", "~v b | 1 2");
}
