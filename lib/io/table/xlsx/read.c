/* Which sheet is read, and what the user should know of it. */
#include "io/table/reader.h"
#include "io/table/xlsx/workbook.h"

#include "base/numbers.h"
#include "base/text.h"

#include <stdlib.h>

enum { LEAST_CELL_BYTES = sizeof "<c><v>1</v></c>" - 1, MOST_LISTED = 8 };

static void list_tabs(sv_buffer *list, const sv_workbook *book, const sv_tab *except) {
    int listed = 0;
    for (const sv_tab *tab = book->tabs; listed <= MOST_LISTED && tab < book->tabs + book->tab_count; tab++) {
        if (tab == except || tab->part < 0)
            continue;
        if (listed++ == MOST_LISTED)
            sv_buffer_puts(list, ", ...");
        else
            sv_buffer_printf(list, "%s\"%s\"", listed > 1 ? ", " : "", sv_excerpt_of(tab->name).text);
    }
}

/* Names come first, as with columns. */
static const sv_tab *find_tab(const sv_workbook *book, const char *wanted) {
    for (int exactly = 1; exactly >= 0; exactly--)
        for (const sv_tab *tab = book->tabs; tab < book->tabs + book->tab_count; tab++)
            if (exactly ? !strcmp(tab->name, wanted) : sv_same_words(tab->name, wanted))
                return tab;
    int64_t position;
    return sv_parse_integer(wanted, &position) && position >= 1 && position <= book->tab_count
               ? &book->tabs[position - 1]
               : NULL;
}

static int32_t read_named_sheet(sv_workbook *book, const char *wanted, sv_sheet *sheet) {
    const sv_tab *tab = find_tab(book, wanted);
    if (tab && tab->part >= 0)
        return sv_sheet_read(sheet, book, tab);
    SV_SCOPED_BUFFER(list);
    list_tabs(&list, book, NULL);
    return SV_FAIL(SV_ERROR_OPTION,
                   SV_BARE_OPTION("sheet") ": there is no sheet of cells \"%s\"; there are %s",
                   sv_excerpt_of(wanted).text, sv_buffer_data(&list));
}

/* Visible sheets first, and then the longest XML. */
static int compare_promise(const void *a, const void *b) {
    const sv_tab *x = *(const sv_tab *const *)a, *y = *(const sv_tab *const *)b;
    return x->hidden != y->hidden ? x->hidden - y->hidden : (x->size < y->size) - (x->size > y->size);
}

static bool is_larger(const sv_sheet *a, const sv_sheet *b) {
    if (a->table_cells != b->table_cells)
        return a->table_cells > b->table_cells;
    return a->cells != b->cells ? a->cells > b->cells : !b->tab || a->tab < b->tab;
}

static int32_t read_largest_sheet(sv_workbook *book, sv_sheet *best) {
    const sv_tab **tabs = SV_NEW(&book->package.pool, book->tab_count, const sv_tab *);
    SV_TRY(book->package.pool.status);
    for (int64_t i = 0; i < book->tab_count; i++)
        tabs[i] = &book->tabs[i];
    qsort(tabs, book->tab_count, sizeof(const sv_tab *), compare_promise);
    for (int64_t i = 0; i < book->tab_count; i++) {
        if (tabs[i]->part < 0 || tabs[i]->size / LEAST_CELL_BYTES < best->table_cells ||
            (tabs[i]->hidden && best->table_cells > 0 && !best->tab->hidden))
            continue;
        sv_sheet next = {0}, beaten = *best;
        const int32_t status = sv_sheet_read(&next, book, tabs[i]);
        const bool wins = status != SV_OK || is_larger(&next, best);
        *best = wins ? next : beaten;
        sv_sheet_release(wins ? &beaten : &next);
        SV_TRY(status);
    }
    return best->tab ? SV_OK : SV_FAIL(SV_ERROR_DATA, "the workbook has only charts");
}

static int32_t note_choice(const sv_raw_table *raw, const sv_workbook *book, const sv_tab *tab) {
    SV_SCOPED_BUFFER(others);
    list_tabs(&others, book, tab);
    if (others.size > 0)
        sv_raw_note(
            raw,
            "read the sheet \"%s\", which has the largest table; " SV_OPTION("sheet") " chooses another: %s",
            sv_excerpt_of(tab->name).text, others.data);
    return others.status;
}

/* A program that cannot calculate leaves each formula's result empty, or 0. */
static void note_formulas(const sv_raw_table *raw, const sv_workbook *book, const sv_sheet *sheet) {
    const char *remedy = "open the workbook in a spreadsheet, and save it";
    if (sheet->unsaved > 0)
        sv_raw_note(raw, "formulas without a saved result are missing (%" PRId64 " in all); %s",
                    sheet->unsaved, remedy);
    else if (book->uncalculated && sheet->formulas > 0 && sheet->zeros == sheet->formulas)
        sv_raw_note(raw, "every formula's saved result is 0, as if none was calculated; %s", remedy);
}

static int32_t load_sheet(sv_table_reader *reader, sv_workbook *book, sv_sheet *sheet) {
    const sv_raw_table *raw = &reader->raw;
    const char *wanted = sv_option_text(raw->options, "sheet");
    SV_TRY(sv_package_open(&book->package, &reader->input, raw->options));
    SV_TRY(sv_workbook_load(book));
    SV_TRY(wanted ? read_named_sheet(book, wanted, sheet) : read_largest_sheet(book, sheet));
    if (sheet->cells == 0)
        return SV_FAIL(SV_ERROR_DATA, "there are no rows: no cell has a value");
    if (!wanted)
        SV_TRY(note_choice(raw, book, sheet->tab));
    note_formulas(raw, book, sheet);
    return sv_sheet_pad(sheet, book);
}

static int32_t read_csv(sv_table_reader *reader, sv_sheet *sheet) {
    sv_lines_adopt(&reader->lines, &sheet->csv);
    sv_span *text = &reader->lines.window;
    for (const int64_t skip = sv_option_integer(reader->raw.options, "skip", 0);
         text->line <= skip && text->start < text->end;)
        sv_span_take_line(text);
    reader->delimiter = ',';
    reader->shows_points = sheet->has_fractions;
    SV_TRY(sv_read_divided(reader));
    if (sheet->merged_row >= reader->first_line && sheet->merged_row <= reader->last_line)
        sv_raw_note(&reader->raw, "merged cells such as %s have a value only in their first row",
                    sheet->merged);
    return SV_OK;
}

int32_t sv_read_xlsx(sv_table_reader *reader) {
    sv_workbook book = {.mark = sv_option_is(reader->raw.options, "decimal", "comma") ? ',' : '.'};
    sv_sheet sheet = {0};
    int32_t status = load_sheet(reader, &book, &sheet);
    char context[sizeof(sv_excerpt) + 16] = "";
    if (sheet.tab)
        sv_format(context, sizeof context, "sheet \"%s\"", sv_excerpt_of(sheet.tab->name).text);
    sv_workbook_close(&book);
    if (status == SV_OK)
        status = read_csv(reader, &sheet);
    sv_sheet_release(&sheet);
    return status != SV_OK && *context ? sv_fail_within(status, context) : status;
}
