/* One small table as people save it. */
#include "table/reading.h"

static const char clean[] = "<name> a b | <Ada> 1.5 -20 | <Bo> 3.25 4";

TEST(any_delimiter_gives_the_clean_table) {
    reads("name,a,b\nAda,1.5,-20\nBo,3.25,4\n", "", clean);
    reads("name;a;b\nAda;1.5;-20\nBo;3.25;4\n", "", clean);
    reads("name\ta\tb\nAda\t1.5\t-20\nBo\t3.25\t4\n", "", clean);
    reads(" name  a     b\n Ada   1.5 \t-20\n Bo    3.25  4  \n", "", clean);
    reads("name\ta\tb\nAda\t1.5\t-20\nBo\t\t3.25\t4\n", "", clean);
    reads("| name | a | b |\n|---|---|---|\n| Ada | 1.5 | -20 |\n| Bo | 3.25 | 4 |\n", "", clean);
    reads("sep=:\nname:a:b\nAda:1.5:-20\nBo:3.25:4\n", "", clean);
    reads("name~a~b\nAda~1.5~-20\nBo~3.25~4\n", "delimiter=~", clean);
    reads("name\ta\tb\nAda\t1.5\t-20\nBo\t3.25\t4\n", "delimiter=tab", clean);
    REFUSES("a\n1\n", "delimiter=::", SV_ERROR_OPTION, "one ASCII character");
}

TEST(decimal_commas_give_the_clean_table) {
    reads("name;a;b\nAda;1,5;-20\nBo;3,25;4\n", "", clean);
    reads("name\ta\tb\nAda\t1,5\t-20\nBo\t3,25\t4\n", "", clean);
    reads("name a b\nAda 1,5 -20\nBo 3,25 4\n", "", clean);
    reads_noting("name,a,b\nAda,\"1,5\",-20\nBo,\"3,25\",4\n", "", clean, "decimal commas");
    reads("name;a;b\nAda;1,5;-20.0\nBo;3,25;4.0\n", "", clean);
}

TEST(line_ends_marks_and_spaces_give_the_clean_table) {
    reads("name,a,b\r\nAda,1.5,-20\r\nBo,3.25,4", "", clean);
    reads("name,a,b\rAda,1.5,-20\rBo,3.25,4\r", "", clean);
    reads("name,a,b\r\r\nAda,1.5,-20\r\r\nBo,3.25,4\r\r\n\x1A", "", clean);
    reads("\uFEFF\"name\",\"a\",\"b\"\n\"Ada\",\"1.5\",\"-20\"\n\"Bo\", \" 3.25\" ,\"4\"\n", "", clean);
    reads("name , a , b \n\u00A0Ada, 1.5\u00A0, \u221220\nBo,+325e-2,4.\n", "", clean);
}

TEST(empty_rows_and_columns_give_the_clean_table) {
    reads_noting("\nname,a,b\n\nAda,1.5,-20\n  \n,,\nBo,3.25,4\n,,\n\n", "", clean, "line 6 was passed over");
    reads("name,a,b,,\nAda,1.5,-20,,\nBo,3.25,4,,\n", "", clean);
    reads("name,a,b\nAda,1.5,-20,\nBo,3.25,4,\n", "", clean);
    reads("name,a,b,\nAda,1.5,-20\nBo,3.25,4,,\n", "", clean);
    reads(",,,\n,name,a,b\n,Ada,1.5,-20\n,Bo,3.25,4\n", "", clean);
}

TEST(lines_above_the_header_are_passed_over_with_a_note) {
    const char *rows = "name,a,b\nAda,1.5,-20\nBo,3.25,4\n";
    reads_noting(repeated("Survey\n", rows, 1, ""), "", clean, "line 1 as a title: Survey");
    reads_noting(repeated("Survey,,\n,,\n", rows, 1, ""), "", clean, "line 1 as a title");
    reads_noting(repeated("Year,2021,\nSite,North,\n\n", rows, 1, ""), "", clean, "lines 1 to 2");
    reads_noting(repeated("Who,Scores,Scores\n", rows, 1, ""), "", clean, "line 1");
    reads(repeated("\"Best\" survey; of 2021\n", rows, 1, ""), "", clean);
    reads(repeated("", "# remark, \"number, %d\n", 600, rows), "", clean);
    reads(repeated("7,8,9\n", rows, 1, ""), "skip=1", clean);
    reads("Year,2021\n\nname,a\nAda,1\nBo,2\n", "", "<name> a | <Ada> 1 | <Bo> 2");
}

TEST(a_row_of_units_is_passed_over_with_a_note) {
    reads_noting("name,a,b\n,cm,kg\nAda,1.5,-20\nBo,3.25,4\n", "", clean, "line 2");
    reads_noting("name,a,b\n,-,$\nAda,1.5,-20\nBo,3.25,4\n", "", clean, "line 2");
    reads("a,b\n-,-\n1,-\n2,3\n", "", "a b | ? ? | 1 ? | 2 3");
}

TEST(a_first_row_of_faults_is_not_taken_for_units) {
    REFUSES(repeated("n,a,b\nAda,n/d,none\n", "x,%d,2\n", 9, ""), "", SV_ERROR_DATA, "line 2, column 2");
    const char *text = repeated("a,b\nerror,error\n", "%d,2\n", 9, "");
    REFUSES(text, "", SV_ERROR_DATA, "--header units");
    reads_noting(text, "header=units", NULL, "line 2 as a second line");
    reads("a,b\n-,-\n1,5\n", "", "a b | ? ? | 1 5");
}

TEST(a_spreadsheets_errors_are_missing_cells) {
    reads_noting("a,b\n#DIV/0!,2\n1,#VALUE!\n", "", "a b | ? 2 | 1 ?", "(2 in all, the first on line 2)");
}

TEST(a_title_with_as_many_cells_as_the_header_is_a_title) {
    reads("Leeds, York, Hull\nname,a,b\nAda,1.5,-20\nBo,3.25,4\n", "", clean);
    reads("Our two towns\nname a b\nAda 1.5 -20\nBo 3.25 4\n", "", clean);
    reads("Saved,2021-03-01\na,b\n1,5\n", "", "a b | 1 5");
    reads("Time speed\ns m/s\n1 5\n", "", "Time speed | 1 5");
    reads("Salts\nname,Na\nAda,1\nBo,5\n", "", "<name> Na | <Ada> 1 | <Bo> 5");
}

TEST(an_ordinary_last_row_is_kept) {
    reads("n,a\nUp,1\n\nAlien: Covenant,2\n", "", "<n> a | <Up> 1 | <Alien: Covenant> 2");
    reads("n,a\n\nx,1\n\ny,2\n\nz,\n", "", "<n> a | <x> 1 | <y> 2 | <z> ?");
    reads("n,a\nx,1\n\nSource: ours, 2021\n", "", "<n> a | <x> 1");
    reads_noting("n,a,b\nBP,1,9\nShell,9,1\nTotal,8,3\n", "",
                 "<n> a b | <BP> 1 9 | <Shell> 9 1 | <Total> 8 3", "kept line 4");
    reads("a,b\n0,1\n1,0\n0,0\n1,1\n0,0\n2,2\n", "", NULL);
    reads("a,b\n1,2\n1,2\n2,4\n4,8\n8,16\n16,32\n", "", NULL);
}

TEST(remarks_among_and_below_the_rows_are_passed_over_with_a_note) {
    reads_noting("name,a,b\nAda,1.5,-20\n# checked\nBo,3.25,4\n", "", clean, "line 3");
    reads_noting("name,a,b\nAda,1.5,-20\nBo,3.25,4\n\nOur own count\nof 2021\n", "", clean, "from line 5");
    reads_noting("name,a,b\nAda,1.5,-20\nBo,3.25,4\nSource: ours,,\n", "", clean, "from line 4");
    reads("```csv\nname,a,b\nAda,1.5,-20\nBo,3.25,4\n```\n", "", clean);
    reads("name,a,b\nAda,1.5,-20\nBo,3.25,4\nMean,2,-8\n,,\n", "footer=1", clean);
    reads("#made 2021\n1 5 2\n4 6 5\n", "", "x1 x2 x3 | 1 5 2 | 4 6 5");
    reads("colour,a\n#ff0000,1\n#00ff00,2\n", "", "<colour> a | <#ff0000> 1 | <#00ff00> 2");
    REFUSES("a\n1\n", "footer=2", SV_ERROR_OPTION, "footer");
}

TEST(a_row_of_totals_is_neither_kept_nor_dropped_unasked) {
    const char *totals = "name,a,b\nAda,1.5,-20\nBo,3.25,4\nTotal,4.75,-16\n";
    REFUSES(totals, "", SV_ERROR_FORMAT,
            "line 4 looks like the totals of the rows above it; give --footer 1");
    reads(totals, "footer=1", clean);
    reads(totals, "footer=0", "<name> a b | <Ada> 1.5 -20 | <Bo> 3.25 4 | <Total> 4.75 -16");
    REFUSES(repeated("n,a,b\n", "x,%d,2\n", 6, "Summe,21,12\n\nQuelle\n"), "", SV_ERROR_FORMAT, "--footer 2");
    reads(repeated("n,a,b\n", "x,%d,2\n", 6, "x,21,3\n"), "columns=b", "b | 2 | 2 | 2 | 2 | 2 | 2 | 3");
    REFUSES("n,a\nx,1\ny,3\nSum,4\nMean,2\n", "", SV_ERROR_FORMAT,
            "line 4 looks like the totals of the rows above it; give --footer 2");
    REFUSES(repeated("a,b\n", "2,%d\n", 6, ",21\n"), "", SV_ERROR_FORMAT, "line 8 looks like the totals");
    REFUSES("n,a\nx,1\ny,4\nAverage,2.5\n", "", SV_ERROR_FORMAT, "line 4 looks like the totals");
    reads("kind,a\ntotal,1\nmen,2\ntotal,3\n", "", "a | 1 | 2 | 3");
}

TEST(quotes_protect_delimiters_and_line_ends) {
    reads("n,a\n\"x, \"\"y\"\"\",1\n\"two\r\nlines\",2\n", "", "<n> a | <x, \"y\"> 1 | <two\nlines> 2");
    reads("n,a\n5\" disk,1\n\"Big\" Joe,2\n\"x\",3\n", "", "<n> a | <5\" disk> 1 | <\"Big\" Joe> 2 | <x> 3");
    reads("n a\n\"New York\"  1\nOslo 2\n", "", "<n> a | <New York> 1 | <Oslo> 2");
    reads("\"body\nmass\",b\n1,2\n", "", "body mass b | 1 2");
}

TEST(an_open_quote_never_swallows_rows) {
    REFUSES("n,a\nx,0\n\"Ada,1\n\"Bo\",2\n", "", SV_ERROR_FORMAT, "line 3 opens a quote");
    REFUSES("n,a\nAda,1\n\"Bo,2\nCy,3\n", "", SV_ERROR_FORMAT, "line 3 opens a quote");
}

TEST(a_short_or_long_row_is_named) {
    REFUSES("a,b\n1,2\n3,4,5\n", "", SV_ERROR_FORMAT, "line 3 has 3 cells");
    REFUSES("a,b,c\n1,2\n3,4,5\n", "", SV_ERROR_FORMAT, "line 2 has 2 cells");
    REFUSES("1,2\n3,4,5\n6,7,9\n", "", SV_ERROR_FORMAT, "line 1 has 2 cells");
    REFUSES("n,a\n\"x\ny\",1\nz,2\nAd", "", SV_ERROR_FORMAT, "line 5 has 1 cell");
    REFUSES("a,b,c,\n1,2,3,\n1,2,\n4,5,6,\n", "", SV_ERROR_FORMAT, "line 3");
    REFUSES("a,b,\n1,2,\n1,2,3\n4,5,\n", "", SV_ERROR_FORMAT, "column 3 has no name");
    REFUSES("a,b\n1,5,3\n4,5,6\n", "", SV_ERROR_FORMAT, "line 1 has 2 cells, and line 2 has 3");
}

TEST(spaces_inside_cells_do_not_divide_them) {
    reads("shop name,a\nShop 1,2\nShop 2,5\n", "", "<shop name> a | <Shop 1> 2 | <Shop 2> 5");
    reads("Shop 1\t2\t9\nShop 2\t5\t3\n", "", "<x1> x2 x3 | <Shop 1> 2 9 | <Shop 2> 5 3");
    reads("1, 2, 9\n4, 5, 3\n", "", "x1 x2 x3 | 1 2 9 | 4 5 3");
}

TEST(two_columns_are_not_one_with_thousands) {
    reads("a b\n4 100\n5 250\n", "", "a b | 4 100 | 5 250");
    reads("4 53\n5 100\n7 250\n", "", "x1 x2 | 4 53 | 5 100 | 7 250");
    reads("price\n4 100\n5 250\n", "", "price | 4100 | 5250");
}

TEST(one_column_is_a_table) {
    reads("body mass\n1.5\n2\n", "", "body mass | 1.5 | 2");
    reads("a\n1,5\n2,5\n", "", "a | 1.5 | 2.5");
    reads("Survey\n\na\n1\nNA\n", "", "a | 1 | ?");
    reads("7\n8\n", "", "x1 | 7 | 8");
    reads("Na\n7\n8\n", "", "Na | 7 | 8");
}

TEST(a_file_without_a_header_keeps_its_first_row) {
    reads_noting("5.1,3.5,x\n4.9,3,x\n", "", "x1 x2 | 5.1 3.5 | 4.9 3", "no header");
    reads("1,2,3\n4,6,5\n", "", "x1 x2 x3 | 1 2 3 | 4 6 5");
    reads("?,NA\n1,4\n", "", "x1 x2 | ? ? | 1 4");
    reads("Ada,1.5\nBo,2\n", "", "<x1> x2 | <Ada> 1.5 | <Bo> 2");
    reads("Survey,,\n1,5,2\n4,6,5\n", "", "x1 x2 x3 | 1 5 2 | 4 6 5");
}

TEST(headers_of_r_numpy_and_pandas_are_understood) {
    reads_noting("\"a\" \"b\"\n\"7\" 1.5 2\n\"9\" 3 4\n", "", "<x1> a b | <7> 1.5 2 | <9> 3 4",
                 "one cell short");
    reads("a\tb\nr1\t1\t2\nr2\t3\t5\n", "", "<x1> a b | <r1> 1 2 | <r2> 3 5");
    reads_noting("# made today by us\n# a b\n1 2\n3 5\n", "", "a b | 1 2 | 3 5", "comment on line 2");
    reads("     a  b\n0  1.5  2\n1  3.5  4\n", "", "<x1> a b | <0> 1.5 2 | <1> 3.5 4");
    reads("#,a\n1,2\n2,5\n", "", "<#> a | <1> 2 | <2> 5");
}

TEST(numbers_can_be_names) {
    reads_noting("land,2019,2020\nA,1,7\nB,3,4\n", "", "<land> 2019 2020 | <A> 1 7 | <B> 3 4", "--header no");
    reads("\"Source\",\"Ours\",\n\n\"land\",\"1960\",\"1961\",\"1962\",\nA,,7,8,\nB,,4,,\n", "",
          "<land> 1961 1962 | <A> 7 8 | <B> 4 ?");
    reads(",0,1\n0,1.5,2\n1,3,4\n", "", "<x1> 0 1 | <0> 1.5 2 | <1> 3 4");
    reads("0,1,2\n.5,.1,.7\n.3,.9,.2\n", "", "0 1 2 | 0.5 0.1 0.7 | 0.3 0.9 0.2");
    reads("2019,2020\n1,7\n3,4\n", "header=no", "x1 x2 | 2019 2020 | 1 7 | 3 4");
    reads_noting(repeated("400,410,420,430,440\n", "%d,.5,.2,.7,.1\n", 3, ""), "columns=410",
                 "410 | 0.5 | 0.5 | 0.5", "--header no");
    REFUSES("450,520,660\n.5,.2,.7\n.1,.4,.3\n", "", SV_ERROR_FORMAT, "--header yes or --header no");
    reads("id,3,1\nA,2,7\nB,4,0\n", "", "<id> 3 1 | <A> 2 7 | <B> 4 0");
    reads("3,1,kind\n2,7,x\n4,0,y\n", "label=kind", "3 1 {kind} | 2 7 {x} | 4 0 {y}");
    const char *doses = "n,10,20,50\nA,.5,.7,.1\nB,.6,.9,.2\n";
    REFUSES(doses, "", SV_ERROR_FORMAT, "line 1 could be column names or a row");
    reads(doses, "header=yes", "<n> 10 20 50 | <A> 0.5 0.7 0.1 | <B> 0.6 0.9 0.2");
}

TEST(a_file_without_rows_or_numbers_says_so) {
    REFUSES("", "", SV_ERROR_DATA, "empty");
    REFUSES("\n# remark\n", "", SV_ERROR_DATA, "no rows");
    REFUSES("a,b\n", "", SV_ERROR_DATA, "no rows");
    REFUSES("a,b\nx,y\nz,w\n", "", SV_ERROR_DATA, "no column of numbers");
}
