/* A sheet's cells as lines of CSV. The stated dimension is often wrong, so only the cells count. */
#include "io/table/xlsx/workbook.h"

#include "base/numbers.h"
#include "base/text.h"
#include "data/cell.h"

#include <inttypes.h>

enum { MOST_ROWS = 1 << 20, MOST_COLUMNS = 1 << 14 };

/* From 1. */
typedef struct cell_address {
    int64_t row, column;
} cell_address;

typedef enum cell_type { NUMBER, SHARED, BOOLEAN, STRING } cell_type;

typedef struct reading {
    sv_sheet *sheet;
    sv_workbook *book;
    cell_address at, written; /* the current cell, and the last with a value */
    int64_t row_cells;
    bool starts_with_text, in_cell, has_formula;
    cell_type type;
    sv_style style;
    sv_rich_text value;
    sv_buffer cell;
} reading;

/* Stops growing once it is past every limit. */
static int64_t take_number(const char **at) {
    int64_t number = 0;
    for (; sv_is_digit(**at); ++*at)
        number = sv_min(10 * number + (**at - '0'), INT32_MAX);
    return number;
}

/* "B7". Either part may be absent, and is then as in `usual`. */
static cell_address take_address(const char **at, cell_address usual) {
    int64_t column = 0;
    for (; sv_is_letter(**at); ++*at)
        column = sv_min(26 * column + (sv_lower(**at) - 'a' + 1), INT32_MAX);
    const int64_t row = take_number(at);
    return (cell_address){row ? row : usual.row, column ? column : usual.column};
}

static cell_type type_named(const char *name) {
    return !*name || *name == 'n' ? NUMBER : *name == 'b' ? BOOLEAN : !strcmp(name, "s") ? SHARED : STRING;
}

static void open_cell(reading *job, const char **attributes) {
    const sv_buffer *styles = &job->book->styles;
    int64_t style = 0;
    job->at.column++;
    job->type = NUMBER;
    for (; *attributes; attributes += 2) {
        const char *value = attributes[1], name = attributes[0][1] ? 0 : attributes[0][0];
        if (name == 'r')
            job->at = take_address(&value, job->at);
        else if (name == 's')
            style = take_number(&value);
        else if (name == 't')
            job->type = type_named(value);
    }
    job->style = style < styles->size / (int64_t)sizeof(sv_style) ? ((const sv_style *)styles->data)[style]
                                                                  : (sv_style){0};
    job->in_cell = true;
    job->has_formula = job->value.phonetic = false;
    job->value.text.size = 0;
}

static void note_merge(sv_sheet *sheet, const char *range) {
    const char *at = range;
    const cell_address first = take_address(&at, (cell_address){0});
    at += *at == ':';
    if (take_address(&at, first).row == first.row || first.row <= sheet->merged_row ||
        first.row > sheet->rows)
        return;
    sheet->merged_row = first.row;
    sv_format(sheet->merged, sizeof sheet->merged, "%.*s", (int)(at - range), range);
}

static void end_line(reading *job) {
    sv_sheet *sheet = job->sheet;
    sv_buffer_append(&sheet->csv, "\n", 1);
    sv_buffer_append(&sheet->widths, &(int32_t){(int32_t)job->written.column}, sizeof(int32_t));
    sheet->width = sv_max(sheet->width, job->written.column);
    sheet->filled_rows += job->row_cells > 0;
    sheet->cells += job->row_cells;
    sheet->table_cells += job->row_cells == 1 && job->starts_with_text ? 0 : job->row_cells;
    job->written = (cell_address){job->written.row + 1, 1};
    job->row_cells = 0;
}

static int32_t write_cell(reading *job, const char *cell, int64_t size) {
    sv_sheet *sheet = job->sheet;
    const cell_address at = job->at;
    if (at.row > MOST_ROWS || at.column > MOST_COLUMNS)
        return SV_FAIL(SV_ERROR_LIMIT, "a cell lies past a sheet's limit of %d rows and %d columns",
                       MOST_ROWS, MOST_COLUMNS);
    if (at.row < job->written.row ||
        (at.row == job->written.row && job->row_cells > 0 && at.column <= job->written.column))
        return SV_FAIL_DAMAGED("the cells of row %" PRId64 " are out of order", at.row);
    while (job->written.row < at.row)
        end_line(job);
    for (; job->written.column < at.column; job->written.column++)
        sv_buffer_append(&sheet->csv, ",", 1);
    sv_buffer_append(&sheet->csv, cell, size);
    sheet->rows = at.row;
    if (job->row_cells++ == 0)
        job->starts_with_text = job->type != NUMBER;
    SV_TRY(sheet->csv.status);
    return sv_package_check_size(&job->book->package, (double)sheet->csv.size, "the cells take over");
}

static int32_t write_shared_string(reading *job, const char *index) {
    const sv_workbook *book = job->book;
    const int64_t *ends = (const int64_t *)book->ends.data;
    const int64_t number = take_number(&index);
    if (*index || number >= book->ends.size / (int64_t)sizeof *ends)
        return SV_FAIL_DAMAGED("row %" PRId64 " refers to a string that is not there", job->at.row);
    const int64_t start = number > 0 ? ends[number - 1] : 0;
    return ends[number] > start ? write_cell(job, book->strings.data + start, ends[number] - start) : SV_OK;
}

static int32_t close_cell(reading *job) {
    sv_sheet *sheet = job->sheet;
    sv_buffer *value = &job->value.text;
    job->in_cell = false;
    sheet->formulas += job->has_formula;
    sheet->unsaved += job->has_formula && value->size == 0 && job->type != STRING;
    if (value->size == 0)
        return SV_OK;
    sheet->zeros += job->has_formula && !strcmp(value->data, "0");
    if (job->type == SHARED)
        return write_shared_string(job, sv_trim(value->data, value->size));
    job->cell.size = 0;
    if (job->type == NUMBER)
        sheet->has_fractions |= sv_append_number_cell(&job->cell, value, job->style, job->book);
    else if (job->type == BOOLEAN)
        sv_buffer_puts(&job->cell, strpbrk(value->data, "1tT") ? "TRUE" : "FALSE");
    else
        sv_append_string_cell(&job->cell, value);
    SV_TRY(job->cell.status);
    return job->cell.size > 0 ? write_cell(job, job->cell.data, job->cell.size) : SV_OK;
}

static bool is_letter(const char *name, char letter) {
    return name[0] == letter && !name[1];
}

static int32_t open_element(void *context, const char *name, const char **attributes) {
    reading *job = context;
    if (is_letter(name, 'c')) {
        open_cell(job, attributes);
    } else if (job->in_cell && is_letter(name, 'v')) {
        job->book->package.collect = &job->value.text;
    } else if (job->in_cell) {
        job->has_formula |= is_letter(name, 'f');
        if (!strcmp(name, "is")) {
            job->type = STRING;
            job->value.text.size = 0;
        }
        sv_rich_text_open(&job->value, &job->book->package, name);
    } else if (!strcmp(name, "row")) {
        job->at = take_address(&(const char *){sv_xml_attribute(attributes, "r")},
                               (cell_address){job->at.row + 1, 0});
    } else if (!strcmp(name, "mergeCell")) {
        note_merge(job->sheet, sv_xml_attribute(attributes, "ref"));
    }
    return SV_OK;
}

static int32_t close_element(void *context, const char *name) {
    reading *job = context;
    sv_rich_text_close(&job->value, name);
    return job->in_cell && is_letter(name, 'c') ? close_cell(job) : SV_OK;
}

int32_t sv_sheet_read(sv_sheet *sheet, sv_workbook *book, const sv_tab *tab) {
    reading job = {.sheet = sheet, .book = book, .written = {1, 1}};
    sheet->tab = tab;
    const int32_t status =
        sv_package_parse(&book->package, tab->part, (sv_xml_handler){open_element, close_element}, &job);
    if (status == SV_OK && job.row_cells > 0)
        end_line(&job);
    sv_buffer_release(&job.value.text);
    sv_buffer_release(&job.cell);
    SV_TRY(status);
    SV_TRY(sheet->csv.status);

    /* Else many sheets, each within the limit, could take without end. */
    book->package.unpacked += (double)sheet->csv.size;
    return sheet->widths.status;
}

void sv_sheet_release(sv_sheet *sheet) {
    sv_buffer_release(&sheet->csv);
    sv_buffer_release(&sheet->widths);
}

/* In place, from the last line up. */
int32_t sv_sheet_pad(sv_sheet *sheet, const sv_workbook *book) {
    const int32_t *widths = (const int32_t *)sheet->widths.data;
    sv_buffer *csv = &sheet->csv;
    int64_t commas = 0;
    for (int64_t row = 0; row < sheet->rows; row++)
        commas += sheet->width - widths[row];
    char what[128];
    sv_format(what, sizeof what, "the cells reach row %" PRId64 " and column %" PRId64 ", which takes",
              sheet->rows, sheet->width);
    SV_TRY(sv_package_check_size(&book->package, (double)(commas + 8 * sheet->filled_rows * sheet->width),
                                 what));
    SV_TRY(sv_resize(&csv->data, csv->size + commas + 1, 1));
    char *from = csv->data + csv->size, *to = from + commas;
    csv->size += commas;
    csv->capacity = csv->size + 1;
    *to = '\0';
    for (int64_t row = sheet->rows - 1; to > from; row--) {
        char *before = memrchr(csv->data, '\n', --from - csv->data), *start = before ? before + 1 : csv->data;
        *--to = '\n';
        to = memset(to - (sheet->width - widths[row]), ',', sheet->width - widths[row]);
        to = memmove(to - (from - start), start, from - start);
        from = start;
    }
    return SV_OK;
}
