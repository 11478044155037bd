/* Remarks below a table. */
#include "io/table/reader.h"

#include <string.h>

static bool is_prose(const sv_table_reader *reader, const sv_preview *tail, const sv_preview_row *row) {
    if (row->comment || row->cells[0].kind != SV_CELL_TEXT)
        return row->comment;
    if (!sv_row_fits(reader, &row->record))
        return 2 * row->numbers < row->record.filled;
    const bool titled = strstr(row->cells[0].text, ": ") != NULL;
    if (row->numbers > 0)
        return titled && reader->delimiter == ',' && sv_has_prose_commas(row, tail->rows);
    const bool double_spaced = tail->count > 2 && tail->rows[1].after_gap && tail->rows[2].after_gap;
    const bool like_rows = reader->needed == 1 && tail->rows[0].numbers == 0;
    return titled || (row->record.filled == 1 && !double_spaced && !like_rows);
}

static bool opens_remark(const sv_preview_row *row) {
    const char *text = sv_preview_cell_at(row, 0)->text;
    return row->after_gap || *text == '`' || *text == '*' || (row->record.filled == 1 && strstr(text, ": "));
}

/* Prose that is set apart, or marked as a remark. Any other could as well be a row that was cut short. */
static int64_t first_remark(const sv_table_reader *reader, const sv_preview *tail) {
    int64_t first = tail->count;
    for (int64_t row = tail->count - 1; row > 0 && is_prose(reader, tail, &tail->rows[row]); row--)
        if (opens_remark(&tail->rows[row]))
            first = row;
    return first;
}

bool sv_footer_is_automatic(const sv_table_reader *reader) {
    return reader->by_hand && !sv_option_given(reader->raw.options, "footer");
}

int32_t sv_trim_footer(sv_table_reader *reader, sv_span *tail) {
    SV_SCOPED_PREVIEW(last);
    SV_TRY(sv_preview_take_last(&last, *tail, reader->delimiter, &reader->raw.gaps));
    const int64_t kept = sv_footer_is_automatic(reader)
                             ? first_remark(reader, &last)
                             : last.count - sv_option_integer(reader->raw.options, "footer", 0);
    if (kept < 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("footer") " reaches past the last %" PRId64 " rows",
                       last.count);
    reader->footer_rows = last.count - kept;
    sv_find_called_totals(reader, &last, kept);
    if (kept == last.count)
        return SV_OK;
    const sv_span *footer = &last.rows[kept].record.text;
    tail->end = footer->start;
    sv_raw_note(&reader->raw, "passed over the footer, from line %" PRId64 ": %s", footer->line,
                sv_excerpt_of_line(footer->start).text);
    return SV_OK;
}
