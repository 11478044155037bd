/* An .xlsx workbook (ECMA-376). A sheet is turned into its CSV, and read as that is. */
#ifndef SV_IO_TABLE_XLSX_WORKBOOK_H
#define SV_IO_TABLE_XLSX_WORKBOOK_H

#include "io/table/xlsx/package.h"

/* What a number format makes of a number. Rounding, currencies and thousands are only for show. */
typedef struct sv_style {
    enum __attribute__((packed)) { SV_AS_NUMBER, SV_AS_PERCENT, SV_AS_PADDED, SV_AS_DATE, SV_AS_TIME } as;
    uint8_t digits; /* to which it is padded */
} sv_style;

typedef struct sv_tab {
    const char *name;
    int64_t part, size; /* -1 and 0 for a chart */
    bool hidden;
} sv_tab;

typedef struct sv_workbook {
    sv_package package;
    sv_tab *tabs;
    int64_t tab_count;
    sv_buffer styles;        /* sv_style */
    sv_buffer strings, ends; /* the shared strings as cells of CSV, and where each ends, as int64_t */
    bool from_1904;
    bool uncalculated; /* it asks to be calculated when it is opened */
    char mark;         /* the decimal mark to write */
} sv_workbook;

/* Reads all but the sheets from an open package. */
int32_t sv_workbook_load(sv_workbook *book);
void sv_workbook_close(sv_workbook *book);

int32_t sv_load_styles(sv_workbook *book, int64_t part);
int32_t sv_load_strings(sv_workbook *book, int64_t part);

/* A string as it is gathered from its runs, without those that only tell how it is spoken. */
typedef struct sv_rich_text {
    sv_buffer text;
    bool phonetic;
} sv_rich_text;

void sv_rich_text_open(sv_rich_text *rich, sv_package *package, const char *element);
void sv_rich_text_close(sv_rich_text *rich, const char *element);

/* Each appends a cell of CSV, or nothing for an empty one, and may change `text`. A line end inside a cell
 * becomes \r, so that lines count the sheet's rows. The second returns whether it wrote a fraction. */
void sv_append_string_cell(sv_buffer *csv, sv_buffer *text);
bool sv_append_number_cell(sv_buffer *csv, sv_buffer *text, sv_style style, const sv_workbook *book);

typedef struct sv_sheet {
    const sv_tab *tab;
    sv_buffer csv, widths; /* each line as far as its last cell, and how many cells that is, as int32_t */
    int64_t rows, width, filled_rows;
    int64_t cells, table_cells; /* the second without texts that stand alone in their rows */
    bool has_fractions;
    int64_t formulas, unsaved, zeros; /* all, those without a result, and those whose result is 0 */
    char merged[24];                  /* the lowest range that joins rows */
    int64_t merged_row;
} sv_sheet;

/* Starts from a zeroed sheet. Release it even after a failure. */
int32_t sv_sheet_read(sv_sheet *sheet, sv_workbook *book, const sv_tab *tab);
void sv_sheet_release(sv_sheet *sheet);

/* Gives every line the sheet's width. */
int32_t sv_sheet_pad(sv_sheet *sheet, const sv_workbook *book);

#endif
