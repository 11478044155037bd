/* Which character divides the cells. Each candidate is judged by the numbers that it lays bare. */
#include "io/table/reader.h"

#include "base/numbers.h"

#include <string.h>

enum { TRIAL_ROWS = 200 };

/* Over the rows of the usual length. */
typedef struct delimiter_trial {
    char delimiter;
    int64_t width, rows, number_bytes, texts;
    bool headed; /* a row of that length without numbers comes before the first with them */
    bool ragged; /* the first row has another length */
} delimiter_trial;

static void count_row(const sv_preview_row *row, delimiter_trial *result) {
    result->headed |= result->number_bytes == 0 && row->numbers == 0;
    result->rows++;
    for (int64_t column = 0; column < row->record.filled; column++) {
        const sv_preview_cell *cell = &row->cells[column];
        result->number_bytes += cell->kind == SV_CELL_NUMBER ? (int64_t)strlen(cell->text) : 0;
        result->texts += cell->kind == SV_CELL_TEXT && row->numbers > 0;
    }
}

/* Under "a,b" or under nothing, 1,5 is two cells, and so is 1 500. Only under a single name is it one number.
 */
static bool has_single_name(const sv_preview *preview) {
    int64_t row = 0;
    while (row < preview->count && preview->rows[row].numbers == 0)
        row++;
    if (row == 0 || row == preview->count || preview->rows[row - 1].comment || preview->rows[row].after_gap)
        return false;
    bool spaced = false;
    for (int64_t below = row; below < preview->count; below++)
        spaced |= preview->rows[below].numbers > 0 && strchr(preview->rows[below].cells[0].text, ' ');
    return !strpbrk(sv_preview_cell_at(&preview->rows[row - 1], 0)->text, spaced ? ",;\t " : ",;\t");
}

static int32_t try_delimiter(const sv_table_reader *reader, char delimiter, delimiter_trial *result) {
    const sv_span text = reader->lines.window;
    *result = (delimiter_trial){.delimiter = delimiter};
    if (delimiter != SV_SPACES && !memchr(text.start, delimiter, text.end - text.start))
        return SV_OK;
    SV_SCOPED_PREVIEW(preview);
    SV_TRY(sv_preview_take(&preview, text, delimiter, &reader->raw.gaps, TRIAL_ROWS));
    if (delimiter == SV_NO_DELIMITER ? !has_single_name(&preview) : preview.width < 2)
        return SV_OK;
    result->width = preview.width;
    result->ragged = preview.count > 0 && preview.rows[0].record.count != preview.width;
    for (int64_t row = 0; row < preview.count; row++)
        if (!preview.rows[row].comment && preview.rows[row].record.count == preview.width)
            count_row(&preview.rows[row], result);
    return SV_OK;
}

static bool fits_better(const delimiter_trial *a, const delimiter_trial *b) {
    if (a->number_bytes == 0 && b->number_bytes == 0)
        return a->rows > b->rows;
    if (a->number_bytes > 0 && b->number_bytes > 0 && a->headed != b->headed && 2 * a->rows > b->rows &&
        2 * b->rows > a->rows)
        return a->headed;
    return a->number_bytes > b->number_bytes;
}

/* Spaces also divide "Store 12", so they win only over decimal commas, or tabs that merely align. */
static bool spaces_fit_better(const delimiter_trial *spaces, const delimiter_trial *other) {
    if (other->number_bytes == 0)
        return spaces->number_bytes > 0 ? !(other->headed && other->rows >= spaces->rows)
                                        : other->rows == 0 && !spaces->ragged;
    if (other->delimiter == '\t' && spaces->rows > other->rows && spaces->number_bytes >= other->number_bytes)
        return true;
    return spaces->number_bytes > other->number_bytes &&
           (spaces->rows > 2 * other->rows ||
            (!other->headed && (other->delimiter == ',' || !spaces->texts)));
}

static int32_t choose_by_trial(sv_table_reader *reader) {
    delimiter_trial best = {.delimiter = SV_NO_DELIMITER}, next;
    for (const char *candidate = "\t;,|\n"; *candidate; candidate++) {
        SV_TRY(try_delimiter(reader, *candidate, &next));
        if (fits_better(&next, &best))
            best = next;
    }
    SV_TRY(try_delimiter(reader, SV_SPACES, &next));
    reader->delimiter = next.rows > 0 && spaces_fit_better(&next, &best) ? SV_SPACES : best.delimiter;
    return SV_OK;
}

static bool can_divide(char c) {
    return c > 0 && c != '"' && c != '\n' && c != '\r';
}

/* Excel's first line "sep=;". Returns its character, or 0. */
static char take_excel_hint(sv_span *text) {
    const char *hint = text->start + (*text->start == '"');
    if (strncmp(hint, "sep=", 4) != 0 || !can_divide(hint[4]) ||
        hint[5 + strspn(hint + 5, "\",;\t ")] != '\n')
        return 0;
    sv_span_take_line(text);
    return hint[4];
}

int32_t sv_find_delimiter(sv_table_reader *reader) {
    reader->delimiter = take_excel_hint(&reader->lines.window);
    const char *stated = sv_option_text(reader->raw.options, "delimiter");
    if (!stated)
        return reader->delimiter ? SV_OK : choose_by_trial(reader);
    if (!strcmp(stated, "tab") || !strcmp(stated, "\\t"))
        reader->delimiter = '\t';
    else if (!strcmp(stated, "space"))
        reader->delimiter = SV_SPACES;
    else if (can_divide(stated[0]) && !stated[1])
        reader->delimiter = stated[0];
    else
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_OPTION("delimiter") " must be one ASCII character, tab or space, not \"%s\"",
                       stated);
    return SV_OK;
}
