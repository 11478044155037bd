/* Weka's ARFF. */
#include "table/typed.h"

#define HEAD "% note\n@RELATION 'a b'\n\n@attribute size NUMERIC\n@Attribute 'the kind' {'y z',x,3}\n@data\n"

TEST(rows_are_dense) {
    expect_attributes(HEAD "1.5,x\n?, \"y z\" % why\n% more\n2e1\t3,\n007 ?\n", "",
                      "size the kind(3/x/y z) | 1.5 1 | ? 2 | 20 0 | 7 ?");
}

TEST(a_sparse_row_leaves_out_zeros_and_first_levels) {
    expect_attributes(HEAD "{0 1.5, 1 x}\n{}\n{1 ?}\n2,x\n", "",
                      "size the kind(x/y z) | 1.5 0 | 0 1 | 0 ? | 2 0");
    reads_noting(HEAD "{0 1}, {5}\n2,x,{0.5}\n", "", "size | 1 | 2", "weights in braces (2 in all)");
}

TEST(kinds_are_as_declared) {
    const char *text = "@relation r\n@attribute id integer\n@attribute a real\n@attribute b {1,2}\n"
                       "@attribute c date\n@attribute d string\n@attribute e{yes,no}\n@data\n"
                       "4,0,1,2021-03-14T20:30:00,'it\\'s, 5%',yes\n9,1,2,?,'it\\'s, 5%',no\n";
    expect_infos(text, "", "kind", "id number category date category flag");
    expect_descriptions(text, "", "c d(it's, 5%) | 18700.8541667 0 | ? 0");
    expect_infos(text, "kind=b=number", "kind", "id number number date category flag");
    reads(text, "label=b", "<id> a {b} | <4> 0 {1} | <9> 1 {2}");
}

TEST(a_date_follows_its_pattern) {
    const char *const cases[][2] = {{"MM/dd/yy", "03/04/21"},
                                    {"'dd.MM.yyyy HH:mm'", "'4.3.2021 00:00'"},
                                    {"yyyyMMdd", "20210304"},
                                    {"'dd MMM yyyy'", "'04 Mar 2021'"}};
    for (int64_t i = 0; i < SV_COUNT(cases); i++) {
        SV_SCOPED_BUFFER(text);
        sv_buffer_printf(&text, "@relation r\n@attribute a real\n@attribute d date %s\n@data\n1,%s\n",
                         cases[i][0], cases[i][1]);
        expect_descriptions(text.data, "", "d | 18690");
    }
    REFUSES("@relation r\n@attribute d date yyyyMMdd\n@data\n20210230\n", "", SV_ERROR_DATA,
            "line 4, column 1 (d): \"20210230\" is not a date of the pattern yyyyMMdd");
}

TEST(faults_name_their_line) {
    REFUSES(HEAD "1,x\n2\n", "", SV_ERROR_FORMAT, "line 8 lacks a value");
    REFUSES(HEAD "1,,x\n", "", SV_ERROR_FORMAT, "line 7 lacks a value");
    REFUSES(HEAD "1,x,2\n", "", SV_ERROR_FORMAT, "line 7 has more than 2 values");
    REFUSES(HEAD "1,'x\n", "", SV_ERROR_FORMAT, "closing quote");
    REFUSES(HEAD "1,X\n", "", SV_ERROR_DATA, "\"X\" is not among the declared levels");
    REFUSES(HEAD "1,x\n\nmany,x\n", "", SV_ERROR_DATA, "line 9, column 1 (size): \"many\" is not a number");
    REFUSES(HEAD "{1 x, 0 1}\n", "", SV_ERROR_FORMAT, "indices must rise, from 0 to 1");
    REFUSES(HEAD "{2 1}\n", "", SV_ERROR_FORMAT, "index \"2\"");
    REFUSES("@relation r\n@attribute bag relational\n", "", SV_ERROR_FORMAT, "\"relational\" is not read");
    REFUSES("@relation r\n@attribute a real\n", "", SV_ERROR_FORMAT, "@data");
}

TEST(a_long_file_is_read_whole) {
    sv_table *table = table_of(repeated(HEAD, "%d.5,'y z' % and a remark\n", 100000, ""), "");
    ck_assert(sv_table_matrix(table)->rows == 100000 &&
              sv_matrix_at(sv_table_matrix(table), 99999, 0) == 100000.5);
    sv_table_destroy(table);
}
