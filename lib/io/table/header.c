/* Where delimited text has its title, its header and its first row. */
#include "io/table/head.h"

#include "base/matrix.h"
#include "base/numbers.h"

enum { HEAD_ROWS = 500 };

/* How well a row names the numeric columns, or 0 if it cannot be the header. Units and groups repeat. */
static int64_t naming_score(const sv_head *top, int64_t row) {
    const sv_preview_row *cells = &top->preview->rows[row];
    const int64_t shift = sv_head_shift(top, row);
    if (shift == SV_NONE || (cells->record.filled == 1 && top->used - shift > 1))
        return 0;
    const sv_contents found = sv_head_contents(top, row, shift);
    if (found.texts <= found.numbers || 2 * (found.filled + 1) <= top->numeric_count + 1)
        return 0;
    int64_t changes = 0;
    for (int64_t column = 0; column < cells->record.filled; column++)
        changes += *cells->cells[column].text &&
                   (column == 0 || strcmp(cells->cells[column].text, cells->cells[column - 1].text) != 0);
    return 2 * (changes - found.numbers + top->numeric_count) - shift;
}

/* The first row that fills most of the numeric columns with numbers, or with anything if `any_cells`. */
static int64_t first_dense_row(const sv_head *top, bool any_cells) {
    int64_t row = 0;
    for (; row < top->preview->count; row++) {
        const sv_contents found = sv_head_contents(top, row, 0);
        if (!top->preview->rows[row].comment && sv_head_shift(top, row) != SV_NONE &&
            2 * (any_cells ? found.filled : found.numbers) > top->numeric_count)
            break;
    }
    return row;
}

static bool repeats_a_row_above(const sv_head *top, int64_t row) {
    for (int64_t above = 0; above < row; above++)
        if (!strcmp(sv_preview_cell_at(&top->preview->rows[above], 0)->text,
                    top->preview->rows[row].cells[0].text))
            return true;
    return false;
}

/* Details such as "Year,2021" above a narrow table look like its rows, but an empty row and names follow. */
static int64_t first_row_past_details(const sv_head *top) {
    const int64_t dense = first_dense_row(top, false);
    for (int64_t row = dense + 1; row < sv_min(SV_MOST_DETAILS, top->preview->count / 2 + 1); row++)
        if (top->preview->rows[row].after_gap && !top->preview->rows[row - 1].after_gap &&
            !top->preview->rows[row].comment && naming_score(top, row) > 0 && top->used > 1 &&
            !repeats_a_row_above(top, row))
            return row + 1;
    return dense;
}

/* A title can have as many cells as the header by chance: "Leeds, York", "Saved,2021-03-01", "Three towns".
 */
static bool is_title_over(const sv_head *top, int64_t title, int64_t row) {
    const sv_preview_row *above = &top->preview->rows[title], *below = &top->preview->rows[row];
    if (below->after_gap)
        return true;
    if (sv_head_has_unit(top, row) || sv_option_is(top->reader->raw.options, "header", "units"))
        return false;
    const char first = *above->cells[0].text, second = *sv_preview_cell_at(above, 1)->text;
    if (top->reader->delimiter == SV_SPACES)
        return top->numeric_count > 1 && first >= 'A' && first <= 'Z' && second >= 'a' && second <= 'z';
    return (top->reader->delimiter == ',' && sv_has_prose_commas(above, below)) ||
           (above->record.filled == 2 && top->numeric_count == 2 && sv_is_digit(second));
}

/* Of rows that name equally well, the first counts, unless it is a title. */
static int64_t find_row_of_names(const sv_head *top) {
    int64_t header = SV_NONE, best = 0;
    const int64_t data = first_row_past_details(top);
    for (int64_t row = 0; row < data; row++) {
        const int64_t score = top->preview->rows[row].comment ? 0 : naming_score(top, row);
        if (score > best || (score > 0 && score == best && is_title_over(top, header, row))) {
            best = score;
            header = row;
        }
    }
    return header;
}

/* Without a header, a row that might be data is: a fault in it is then reported, and not passed over. */
static int64_t first_row_of_data(const sv_head *top) {
    int64_t row = 0;
    for (; row < top->preview->count; row++) {
        const sv_preview_row *cells = &top->preview->rows[row];
        const sv_contents found = sv_head_contents(top, row, 0);
        if (!cells->comment &&
            (found.numbers > 0 || found.filled > found.texts ||
             (sv_head_is_full_width(top, row) && cells->record.filled >= sv_min(2, top->used))))
            break;
    }
    return row;
}

static int64_t first_uncommented_row(const sv_head *top, bool full_width) {
    int64_t row = 0;
    while (row < top->preview->count &&
           (full_width ? !sv_head_is_full_width(top, row) : top->preview->rows[row].comment))
        row++;
    return row;
}

/* Where no column has numbers, the header is the first row that is as full as any. A sheet pads its title. */
static int64_t first_row_of_words(const sv_head *top) {
    int64_t best = first_uncommented_row(top, true);
    for (int64_t row = best; row < sv_min(SV_MOST_DETAILS, top->preview->count); row++) {
        const sv_preview_row *cells = &top->preview->rows[row];
        const int64_t filled = top->preview->rows[best].record.filled;
        if (sv_head_is_full_width(top, row) && cells->record.filled > filled &&
            (filled <= 2 || cells->after_gap))
            best = row;
    }
    return best;
}

/* Above rows without a header: NumPy's commented names, a title, or a header that does not fit. */
static int32_t weigh_line_above(sv_head *top) {
    const sv_preview_row *above = &top->preview->rows[top->data - 1], *first = above + 1;
    const int64_t line = above->record.text.line;
    if (above->comment && sv_head_shift(top, top->data - 1) == 0 && naming_score(top, top->data - 1) > 0) {
        top->header = top->data - 1;
        sv_raw_note(&top->reader->raw, "took the column names from the comment on line %" PRId64, line);
    } else if (!above->comment && !first->after_gap && above->record.filled > 1) {
        return SV_FAIL_ON_LINE(
            SV_ERROR_FORMAT, line,
            " has %" PRId64 " cells, and line %" PRId64 " has %" PRId64 "; if the first is a "
            "title, give " SV_BARE_OPTION("skip") "=%" PRId64 ", or else check " SV_OPTION("delimiter"),
            above->record.count, first->record.text.line, first->record.count, line);
    }
    return SV_OK;
}

static int32_t find_header_row(sv_head *top, sv_pool *pool) {
    const sv_options *options = top->reader->raw.options;
    const bool stated = sv_option_given(options, "header");
    top->data = first_row_of_data(top);
    if (sv_option_is(options, "header", "no"))
        return SV_OK;
    const bool placed = stated && sv_option_given(options, "skip");
    SV_TRY(sv_find_stacked_header(top, pool, placed || sv_option_is(options, "header", "units")));
    if (top->header != SV_NONE)
        return SV_OK;
    top->header = placed                    ? first_uncommented_row(top, false)
                  : top->numeric_count == 0 ? first_row_of_words(top)
                                            : find_row_of_names(top);
    if (top->header != SV_NONE)
        return SV_OK;

    const int64_t first = first_dense_row(top, true);
    bool are_names = stated;
    if (!stated && first < sv_min(top->preview->count, top->data + SV_MOST_DETAILS))
        SV_TRY(sv_numbers_are_names(top, first, &are_names));
    if (are_names)
        top->header = first < top->preview->count ? first : first_uncommented_row(top, true);
    return !are_names && top->data > 0 && top->data < top->preview->count ? weigh_line_above(top) : SV_OK;
}

static void note_title(const sv_head *top, int64_t end) {
    int64_t first = SV_NONE, last = SV_NONE;
    for (int64_t row = 0; row < end; row++)
        if (!top->preview->rows[row].comment) {
            first = first == SV_NONE ? row : first;
            last = row;
        }
    if (first == SV_NONE)
        return;
    const sv_span *from = &top->preview->rows[first].record.text, *to = &top->preview->rows[last].record.text;
    if (first == last)
        sv_raw_note(&top->reader->raw, "passed over line %" PRId64 " as a title: %s", from->line,
                    sv_excerpt_of_line(from->start).text);
    else
        sv_raw_note(&top->reader->raw, "passed over lines %" PRId64 " to %" PRId64 " as a title: %s",
                    from->line, to->line, sv_excerpt_of_line(from->start).text);
}

static int32_t take_joined_names(const sv_head *top) {
    int64_t named = top->preview->width;
    while (!*top->names[named - 1])
        named--;
    top->reader->needed = named;
    return sv_raw_name_columns(&top->reader->raw, top->names, top->preview->width);
}

static int32_t name_columns(sv_head *top, sv_pool *pool) {
    const sv_preview_row *header = &top->preview->rows[top->header];
    SV_TRY(sv_record_check(&header->record));
    if (top->names)
        return take_joined_names(top);
    const int64_t shift = sv_head_shift(top, top->header) == 1;
    const int64_t width =
        sv_head_shift(top, top->header) == SV_NONE ? header->record.count : top->preview->width;
    const char **names = SV_NEW(pool, width, const char *);
    SV_TRY(pool->status);
    for (int64_t column = shift; column < width; column++)
        names[column] = sv_preview_cell_at(header, column - shift)->text;
    if (shift)
        sv_raw_note(&top->reader->raw, "the header is one cell short, so the first column names the rows");
    top->reader->needed = header->record.filled + shift;
    if (!top->stacked) {
        top->data = top->header + 1;
        sv_pass_over_units(top);
    }
    return sv_raw_name_columns(&top->reader->raw, names, width);
}

static int32_t no_rows(const sv_lines *lines, const sv_preview *preview) {
    const sv_span *text = &lines->window;
    const char *seen = preview->end;
    if (lines->ended && seen == text->end)
        return SV_FAIL(SV_ERROR_DATA, "there are no rows: the input is empty, or holds only comments");
    return SV_FAIL(SV_ERROR_LIMIT,
                   "there is no row within the limit of %" PRId64
                   " lines; " SV_OPTION("skip") " passes over more",
                   text->line - 1 + sv_count_lines(text->start, seen));
}

int32_t sv_find_header(sv_table_reader *reader) {
    SV_SCOPED_PREVIEW(preview);
    sv_span *text = &reader->lines.window;
    SV_TRY(sv_preview_take(&preview, *text, reader->delimiter, &reader->raw.gaps, HEAD_ROWS));
    if (preview.width == 0)
        return no_rows(&reader->lines, &preview);
    sv_head top = {.reader = reader, .preview = &preview, .header = SV_NONE};
    if (preview.width > SV_MOST_COLUMNS)
        return sv_record_check(&preview.rows[first_uncommented_row(&top, true)].record);
    SV_TRY(sv_head_profile(&top, &preview.pool));
    SV_TRY(find_header_row(&top, &preview.pool));

    note_title(&top, top.header == SV_NONE ? top.data : top.header);
    reader->needed = top.used;
    SV_TRY(top.header == SV_NONE ? sv_raw_name_columns(&reader->raw, NULL, preview.width)
                                 : name_columns(&top, &preview.pool));
    if (!reader->raw.headed && !reader->raw.wanted && !sv_option_given(reader->raw.options, "header"))
        sv_raw_note(&reader->raw, "found no header, so the columns are x1, x2, ...; if the first row "
                                  "names them, give " SV_BARE_OPTION("header") "=yes");
    if (top.data > 0)
        sv_span_take(text, preview.rows[top.data - 1].record.text.end);
    return SV_OK;
}
