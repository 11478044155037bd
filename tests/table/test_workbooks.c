/* .xlsx, from XML as various programs write it. */
#include "table/typed.h"
#include "table/zipped.h"

#define N(number) "<c><v>" number "</v></c>"
#define T(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define AT(place, number) "<c r='" place "'><v>" number "</v></c>"
#define STYLED(style, number) "<c s='" #style "'><v>" number "</v></c>"
#define ROW(cells) "<row>" cells "</row>"
#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"
#define BOOK(...) ((const char *[BOOK_PARTS]){__VA_ARGS__})
#define SMALL SHEET(ROW(T("a") T("b")) ROW(N("1") N("2.5")) ROW(N("3") N("4")))

static int32_t parse_book(const char *const *parts, const char *options, sv_table **table) {
    SV_SCOPED_BUFFER(zip);
    put_workbook(&zip, parts);
    return sv_table_parse(zip.data, zip.size, options_from(options), table);
}

static void book_reads(const char *const *parts, const char *options, const char *expected,
                       const char *note) {
    sv_table *table;
    OK(parse_book(parts, options, &table));
    ck_assert_msg(!note || has_note(table, note), "no note has %s", note);
    expect_outline(table, expected);
}

#define BOOK_FAILS(parts, options, status, phrase) \
    FAILS(parse_book(parts, options, &(sv_table *){NULL}), status, phrase)

TEST(strings_are_shared_inline_or_rich) {
    book_reads(BOOK(SHEET(ROW("<c t='s'><v>2</v></c><c t='s'><v>1</v></c>") ROW(
                        "<c t='s'><v>3</v></c>" N("1")) ROW(T("_x005F_x000D_ &amp; _x00E9__x8868_") N("2"))
                              ROW("<c t='str'><f>A1</f><v>say \"hi\", _x12_</v></c>" T("4"))),
                    "<sst><si/><si><r><t>ma</t></r><r><rPr><b/></rPr><t>ss</t></r></si>"
                    "<si><t>name</t><rPh><t>NAMAE</t></rPh></si><si><t> two_x000D_\nlines </t></si></sst>"),
               "", "<name> mass | <two\nlines> 1 | <_x000D_ & é表> 2 | <say \"hi\", _x12_> 4", NULL);
}

TEST(cells_and_rows_may_be_left_out_or_lack_their_place) {
    book_reads(
        BOOK(SHEET("<row r='3'><c r='B3' t='str'><v>a</v></c>" T("b") T("c") "</row>" ROW(
            AT("B4", "1") "<c s='0'/>" N("3")) "<row r='7'>" AT("C7", "5") "<c r='Z7'/></row><row r='99'/>")),
        "", "a b c | 1 ? 3 | ? 5 ?", "line 5 was passed over");
}

TEST(any_namespace_prefix_will_do) {
    book_reads(
        BOOK("<x:worksheet xmlns:x='urn:x'><x:row><x:c t='inlineStr'><x:is><x:t>a</x:t></x:is></x:c></x:row>"
             "<x:row>\n  <x:c>\n    <x:v> 1.5 </x:v>\n  </x:c>\n</x:row></x:worksheet>"),
        "", "a | 1.5", NULL);
}

/* The text that a number becomes in a format, which is its id, or a code. */
static void expect_shown(const char *format, const char *number, bool from_1904, const char *expected) {
    SV_SCOPED_BUFFER(sheet);
    SV_SCOPED_BUFFER(styles);
    const bool built_in = strspn(format, "123456789") > 0;
    sv_buffer_printf(&sheet, SHEET(ROW(T("n") T("a")) ROW(STYLED(1, "%s") N("1"))), number);
    sv_buffer_printf(&styles,
                     "<s><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts>"
                     "<cellStyleXfs><xf/><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf "
                     "numFmtId='%s'/></cellXfs></s>",
                     format, built_in ? format : "164");
    sv_table *table;
    OK(parse_book(BOOK(sheet.data, [STYLES] = styles.data,
                       [WORKBOOK] = from_1904
                                        ? "<w><workbookPr date1904='true'/><sheet name='A' r:id='a'/></w>"
                                        : NULL),
                  "id=n", &table));
    ck_assert_msg(!strcmp(sv_table_ids(table)[0], expected), "%s in %s is %s", number, format,
                  sv_table_ids(table)[0]);
    sv_table_destroy(table);
}

TEST(dates_are_known_by_their_format_in_both_epochs) {
    const char *const formats[] = {"14",
                                   "17",
                                   "22",
                                   "31",
                                   "57",
                                   "yyyy\\-mm\\-dd",
                                   "[$-F800]dddd\\,\\ mmmm\\ dd",
                                   "MMM",
                                   "DD.MM.YY;@",
                                   "yyyy\"年\"m\"月\"",
                                   "d/m/y h:mm:ss.000"};
    for (int64_t i = 0; i < SV_COUNT(formats); i++)
        expect_shown(formats[i], "35981", false, "1998-07-05");
    expect_shown("14", "34519", true, "1998-07-05");
    expect_shown("22", "44269.854166666664", false, "2021-03-14 20:30:00");
    expect_shown("h:mm", "44269.5", false, "2021-03-14 12:00:00");
    expect_shown("14", "59", false, "1900-02-28");
    expect_shown("14", "61", false, "1900-03-01");
    expect_shown("14", "1e9", false, "1000000000");
}

TEST(other_formats_are_no_dates) {
    const char *const formats[] = {
        "General",         "2",    "44",       "0.0\" days\"",    "#,##0 USD",
        "[Red]0.00",       "0\\%", "0.00E+00", "[$¥-411]General", "_(* #,##0_);_(* \"-\"_)",
        "\"yes\";;\"no\"", "@"};
    for (int64_t i = 0; i < SV_COUNT(formats); i++)
        expect_shown(formats[i], "35981.25", false, "35981.25");
    expect_shown("9", "0.07", false, "7%");
    expect_shown("0.0%", "0.1234", false, "12.34%");
    expect_shown("00000", "2134", false, "02134");
    expect_shown("21", "0.4375", false, "10:30:00");
    expect_shown("[h]:mm", "1.5", true, "36:00:00");
}

TEST(numbers_are_spelled_as_they_were_typed) {
    expect_shown("General", "5.0999999999999996", false, "5.1");
    expect_shown("General", "7.0", false, "7");
    expect_shown("General", "1.23456789E8", false, "123456789");
    expect_shown("General", "0.30000000000000004", false, "0.30000000000000004");
}

TEST(a_stored_number_never_has_thousands) {
    const char *sheet = SHEET(ROW(T("a") T("b")) ROW(N("1.234") T("1,5")) ROW(N("2.345") T("2,25")));
    book_reads(BOOK(sheet), "decimal=comma", "a b | 1.234 1.5 | 2.345 2.25", NULL);
    book_reads(BOOK(sheet), "", "<b> a | <1,5> 1.234 | <2,25> 2.345", "--decimal comma");
}

TEST(booleans_are_flags) {
    sv_table *table;
    OK(parse_book(BOOK(SHEET(ROW(T("ok")) ROW("<c t='b'><v>1</v></c>") ROW("<c t='b'><v>0</v></c>"))), "",
                  &table));
    ck_assert_str_eq(attributes(table, 2), "ok(FALSE/TRUE) | 1 | 0");
    sv_table_destroy(table);
}

TEST(formulas_give_their_saved_results_and_errors_are_missing) {
    const char *sheet = SHEET(ROW(T("a") T("b")) ROW(N("1") "<c><f>A2*2</f><v>2</v></c>") ROW(
        N("3") "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>") ROW(N("4") "<c><f>A4</f><v/></c>"));
    book_reads(BOOK(sheet), "", "a b | 1 2 | 3 ? | 4 ?", "are missing cells (1 in all, the first on line 3)");
    book_reads(BOOK(sheet), "", "a b | 1 2 | 3 ? | 4 ?", "without a saved result are missing (1 in all)");
    book_reads(BOOK(SHEET(ROW(T("a")) ROW("<c><f>7</f><v>0</v></c>")),
                    [WORKBOOK] = "<w><sheet name='A' r:id='a'/><calcPr fullCalcOnLoad='1'/></w>"),
               "", "a | 0", "as if none was calculated");
}

TEST(a_line_in_a_message_is_the_sheets_row) {
    BOOK_FAILS(BOOK(SHEET(ROW(T("a\nb")) ROW(N("1")) "<row r='5'>" T("x") "</row>" ROW(N("1")))),
               "kind=1=number", SV_ERROR_DATA, "sheet \"One\": line 5, column 1 (a b): \"x\"");
}

TEST(cells_merged_across_rows_get_a_note) {
    book_reads(
        BOOK("<w>" ROW(T("a") T("b")) ROW(N("1") N("2")) ROW(AT("B3", "5")) "<mergeCell ref='A2:A3'/></w>"),
        "", "a b | 1 2 | ? 5", "such as A2:A3");
}

TEST(the_largest_visible_table_is_read_unless_a_sheet_is_named) {
    const char *notes = repeated("<w>", ROW(T("A remark, %d")), 20, ROW(N("7")) "</w>");
    const char *other = SHEET(ROW(T("c")) ROW(N("7")));
    book_reads(BOOK(notes, [SECOND_SHEET] = SMALL), "", "a b | 1 2.5 | 3 4",
               "read the sheet \"Two\", which has the largest table; --sheet chooses another: \"One\"");
    book_reads(BOOK(SMALL, [SECOND_SHEET] = other), "sheet=two", "c | 7", NULL);
    book_reads(BOOK(SMALL, [SECOND_SHEET] = other), "sheet=2", "c | 7", NULL);
    const char *tabs = "<w><sheet name='2' state='hidden' r:id='a'/><sheet name='B' r:id='b'/></w>";
    book_reads(BOOK(SMALL, [SECOND_SHEET] = other, [WORKBOOK] = tabs), "", "c | 7", NULL);
    book_reads(BOOK(SMALL, [SECOND_SHEET] = other, [WORKBOOK] = tabs), "sheet=2", "a b | 1 2.5 | 3 4", NULL);
    BOOK_FAILS(BOOK(SMALL), "sheet=3", SV_ERROR_OPTION, "there are \"One\", \"Two\"");
    BOOK_FAILS(BOOK(SMALL), "sheet=2", SV_ERROR_DATA, "sheet \"Two\": there are no rows");
    BOOK_FAILS(BOOK(SMALL), "delimiter=;", SV_ERROR_OPTION, "a workbook");
    REFUSES("a\n1\n", "sheet=1", SV_ERROR_OPTION, "delimited text");
}

TEST(what_promises_a_huge_table_is_refused) {
    BOOK_FAILS(BOOK(SHEET(ROW(N("1")) ROW(AT("XFD1048576", "2")))), "", SV_ERROR_LIMIT,
               "row 1048576 and column 16384, which takes 16383 MiB, and the limit is 64 MiB plus 100 times");
    BOOK_FAILS(BOOK(SHEET(ROW(AT("A99999999999999999999", "2")))), "", SV_ERROR_LIMIT,
               "limit of 1048576 rows");
    BOOK_FAILS(BOOK(repeated("<w>", ROW("<c t='s'><v>0</v></c>"), 2000, "</w>"),
                    repeated("<sst><si><t>", "sixteen letters.", 1 << 12, "</t></si></sst>")),
               "", SV_ERROR_LIMIT, "the cells take over");
    BOOK_FAILS(BOOK(repeated("", "<a>", 200, "")), "", SV_ERROR_LIMIT, "nests past");
    BOOK_FAILS(BOOK(repeated("<a b='", "sixteen letters.", 1 << 18, "'/>")), "", SV_ERROR_LIMIT,
               "a tag past");
    BOOK_FAILS(BOOK("<!DOCTYPE w [<!ENTITY a 'b'>]><w/>"), "", SV_ERROR_FORMAT, "document type");
    book_reads(BOOK("<w><dimension ref='A1:XFD1048576'/>" ROW(T("a")) ROW(N("1")) "</w>"), "", "a | 1", NULL);
}

TEST(damage_is_named) {
    BOOK_FAILS(BOOK("<w><row>"), "", SV_ERROR_FORMAT, "damaged: xl/sheets/1.xml");
    BOOK_FAILS(BOOK(SHEET(ROW("<c t='s'><v>0</v></c>"))), "", SV_ERROR_FORMAT, "a string that is not there");
    BOOK_FAILS(BOOK(SHEET(ROW(AT("B1", "1") AT("A1", "2")))), "", SV_ERROR_FORMAT, "out of order");
    SV_SCOPED_BUFFER(zip);
    put_workbook(&zip, BOOK(SMALL));
    sv_table *table;
    FAILS(sv_table_parse(zip.data, zip.size - 30, NULL, &table), SV_ERROR_FORMAT, "cut short");
    *(char *)memmem(zip.data, zip.size, "2.5", 3) = '7';
    FAILS(sv_table_parse(zip.data, zip.size, NULL, &table), SV_ERROR_FORMAT, "wrong checksum");
}

TEST(other_archives_are_refused_by_name) {
    const char *const cases[][2] = {{"content.xml", "(.ods), which is not read; convert it with: soffice"},
                                    {"xl/workbook.bin", "(.xlsb)"},
                                    {"arr_0.npy", "(.npz)"},
                                    {"table.csv", "unzip FILE"}};
    for (int64_t i = 0; i < SV_COUNT(cases); i++) {
        SV_SCOPED_BUFFER(zip);
        put_zip(&zip, &(zip_part){cases[i][0], "x", 1}, 1);
        FAILS(sv_table_parse(zip.data, zip.size, NULL, &(sv_table *){NULL}), SV_ERROR_FORMAT, cases[i][1]);
    }
}
