#include "io/table/preview.h"

#include "base/matrix.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ENOUGH_CELLS = 1 << 17, ENOUGH_ROWS = 8, MOST_COMMENTS = 20000, LAST_ROWS = 200 };

static int32_t keep_cells(sv_pool *pool, const sv_splitter *splitter, const sv_missing_marks *gaps,
                          sv_preview_row *row) {
    const sv_record *record = &splitter->record;
    const char *bytes = sv_pool_copy(pool, splitter->bytes, splitter->next - splitter->bytes, 1);
    sv_preview_cell *cells = SV_NEW(pool, record->filled, sv_preview_cell);
    SV_TRY(pool->status);
    row->record = *record;
    row->record.cells = NULL;
    row->cells = cells;
    row->numbers = 0;
    for (int64_t column = 0; column < record->filled; column++) {
        sv_preview_cell *cell = &cells[column];
        cell->text = bytes + (record->cells[column] - splitter->bytes);
        cell->kind = sv_cell_read(cell->text, gaps, NULL, &cell->number);
        if (cell->kind == SV_CELL_INFINITE)
            cell->kind = SV_CELL_NUMBER;
        row->numbers += cell->kind == SV_CELL_NUMBER;
    }
    return SV_OK;
}

/* "#" alone is a column's name, as is "# of rooms"; "#ff8800" starts a row of data. */
static bool is_comment(const sv_preview_row *row, char delimiter) {
    const char *text = row->record.text.start;
    if (text[0] != '#' || (text[1] == delimiter && delimiter != SV_SPACES) || !strncmp(text, "# of ", 5))
        return false;
    return text[1] == ' ' || text[1] == '#' || row->numbers == 0;
}

static int32_t keep_row(sv_pool *pool, sv_splitter *splitter, char delimiter, const sv_missing_marks *gaps,
                        sv_preview_row *row) {
    SV_TRY(keep_cells(pool, splitter, gaps, row));
    row->comment = is_comment(row, delimiter);
    if (!row->comment)
        return SV_OK;
    const sv_span whole = row->record.text;
    sv_span remark = {whole.start + strspn(whole.start, "#"), whole.end, whole.line};
    SV_TRY(sv_split_next(splitter, &remark, delimiter));
    SV_TRY(keep_cells(pool, splitter, gaps, row));
    row->record.text = whole;
    return SV_OK;
}

static int compare_lengths(const void *a, const void *b) {
    const int64_t x = ((const sv_preview_row *)a)->record.count,
                  y = ((const sv_preview_row *)b)->record.count;
    return (x > y) - (x < y);
}

/* A length that some row of numbers has beats any that none has, since titles can outweigh a short table. */
static int32_t find_width(sv_preview *preview) {
    sv_preview_row *rows = sv_pool_copy(&preview->pool, preview->rows, preview->count, sizeof *rows);
    SV_TRY(preview->pool.status);
    qsort(rows, preview->count, sizeof *rows, compare_lengths);
    int64_t best = 0;
    for (int64_t i = 0; i < preview->count;) {
        const int64_t length = rows[i].record.count;
        int64_t cells = 0, numbers = 0;
        for (; i < preview->count && rows[i].record.count == length; i++) {
            cells += rows[i].comment ? 0 : length;
            numbers += rows[i].comment ? 0 : rows[i].numbers;
        }
        const int64_t votes = cells + (numbers > 0 ? INT64_MAX / 2 : 0);
        if (votes > best) {
            best = votes;
            preview->width = length;
        }
    }
    return SV_OK;
}

static int32_t take_rows(sv_preview *preview, sv_span text, char delimiter, const sv_missing_marks *gaps,
                         int64_t most, int64_t enough_cells) {
    const int64_t room = sv_min(most + MOST_COMMENTS, sv_count_lines(text.start, text.end));
    preview->rows = SV_NEW(&preview->pool, room, sv_preview_row);
    SV_TRY(preview->pool.status);
    SV_SCOPED_SPLITTER(splitter);
    for (int64_t rows = 0, cells = 0; text.start < text.end && preview->count < room && rows < most &&
                                      (cells < enough_cells || preview->count < ENOUGH_ROWS);) {
        sv_preview_row *row = &preview->rows[preview->count];
        SV_TRY(sv_split_next(&splitter, &text, delimiter));
        if (splitter.record.filled == 0) {
            row->after_gap = true;
            continue;
        }
        SV_TRY(keep_row(&preview->pool, &splitter, delimiter, gaps, row));
        preview->count++;
        rows += !row->comment;
        cells += row->record.filled;
    }
    preview->end = text.start;
    return SV_OK;
}

int32_t sv_preview_take(sv_preview *preview, sv_span text, char delimiter, const sv_missing_marks *gaps,
                        int64_t most) {
    SV_TRY(take_rows(preview, text, delimiter, gaps, most, ENOUGH_CELLS));
    return find_width(preview);
}

int32_t sv_preview_take_last(sv_preview *preview, sv_span text, char delimiter,
                             const sv_missing_marks *gaps) {
    SV_SCOPED_SPLITTER(splitter);
    sv_span latest[LAST_ROWS];
    int64_t rows = 0;
    for (sv_span rest = text; rest.start < rest.end;) {
        SV_TRY(sv_split_next(&splitter, &rest, delimiter));
        if (splitter.record.filled > 0)
            latest[rows++ % LAST_ROWS] = splitter.record.text;
    }
    if (rows > LAST_ROWS)
        sv_span_take(&text, latest[rows % LAST_ROWS].start);
    return take_rows(preview, text, delimiter, gaps, LAST_ROWS, INT64_MAX);
}

void sv_preview_release(sv_preview *preview) {
    sv_pool_release(&preview->pool);
}

static bool has_spaced_comma(sv_span text) {
    return !memchr(text.start, '"', text.end - text.start) &&
           memmem(text.start, text.end - text.start, ", ", 2);
}

bool sv_has_prose_commas(const sv_preview_row *row, const sv_preview_row *usual) {
    return has_spaced_comma(row->record.text) && !has_spaced_comma(usual->record.text);
}

const sv_preview_cell *sv_preview_cell_at(const sv_preview_row *row, int64_t column) {
    static const sv_preview_cell empty = {"", SV_CELL_MISSING, {.value = NAN}};
    return column < row->record.filled ? &row->cells[column] : &empty;
}
