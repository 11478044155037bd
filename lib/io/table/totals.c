/* A last row of totals would be an outlier that flattens the map, but only the user may drop a row. */
#include "io/table/reader.h"

#include "base/matrix.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum { LEAST_ADDENDS = 5 };
#define ROUNDING_OF_SUMS 1e-3 /* of the sum */
#define ROUNDING_OF_MEANS 0.1 /* of the column's range */

static const char *first_word(const sv_preview_row *row) {
    int64_t column = 0;
    while (column < row->record.filled && !*row->cells[column].text)
        column++;
    return sv_preview_cell_at(row, column)->text;
}

static bool is_called_total(const sv_preview_row *row) {
    static const char *const words[] = {"total", "totals", "total:", "grand total", "sum", "mean", "average"};
    for (int64_t i = 0; i < SV_COUNT(words); i++)
        if (!row->comment && sv_same_words(first_word(row), words[i]))
            return true;
    return false;
}

/* The word is a class like any other where it also stands further up. */
void sv_find_called_totals(sv_table_reader *reader, const sv_preview *tail, int64_t count) {
    int64_t first = 0;
    while (first < count && !is_called_total(&tail->rows[first]))
        first++;
    for (int64_t row = first + 1; row < count; row++)
        if (!is_called_total(&tail->rows[row]) ||
            !strcmp(first_word(&tail->rows[row]), first_word(&tail->rows[row - 1])))
            return;
    if (first > 0 && first < count)
        reader->called_totals = (sv_sightings){count - first, tail->rows[first].record.text.line};
}

/* Whether a cell stands apart from the column above it, or at its mean. */
static bool could_sum_up(const sv_matrix *data, int64_t last, int64_t column) {
    double sum = 0, count = 0, least = INFINITY, most = -INFINITY;
    for (int64_t row = 0; row < last; row++) {
        const double value = sv_matrix_at(data, row, column);
        sum += isnan(value) ? 0 : value;
        count += !isnan(value);
        least = fmin(least, value);
        most = fmax(most, value);
    }
    const double own = sv_matrix_at(data, last, column);
    return own < least || own > most || fabs(own - sum / count) <= ROUNDING_OF_MEANS * (most - least) ||
           fabs(own - sum) < ROUNDING_OF_SUMS * fabs(own);
}

/* A sum of several rows: not merely equal to one of them, nor the end of a series that doubles. */
static bool is_sum(const sv_matrix *data, int64_t last, int64_t column) {
    const double own = sv_matrix_at(data, last, column);
    double sum = 0;
    int64_t addends = 0;
    for (int64_t row = 0; row < last; row++) {
        const double value = sv_matrix_at(data, row, column);
        if (fabs(value) >= fabs(own) || (row == last - 1 && 2 * value == own))
            return false;
        sum += isnan(value) ? 0 : value;
        addends += fabs(value) > 0;
    }
    return addends >= LEAST_ADDENDS && fabs(sum - own) < ROUNDING_OF_SUMS * fabs(own);
}

/* A row's name lowers the proof that is needed. Without one, arithmetic serves for any language. */
static bool holds_totals(const sv_matrix *data, int64_t row, bool called_so) {
    int64_t filled = 0, alike = 0;
    for (int64_t column = 0; column < data->columns; column++)
        if (!isnan(sv_matrix_at(data, row, column))) {
            filled++;
            alike += called_so ? could_sum_up(data, row, column) : is_sum(data, row, column);
        }
    return data->columns > 0 && 2 * alike >= filled &&
           (called_so || alike >= 2 || (filled == 1 && data->columns > 1));
}

#define FOOTER SV_BARE_OPTION("footer") "=%" PRId64

int32_t sv_check_totals(const sv_table_reader *reader) {
    const sv_matrix *data = sv_raw_settled_numbers(&reader->raw);
    const bool called_so = reader->called_totals.count > 0;
    const sv_sightings rows = called_so ? reader->called_totals : (sv_sightings){1, reader->last_line};
    if (!sv_footer_is_automatic(reader) || data->rows <= rows.count)
        return SV_OK;
    if (holds_totals(data, data->rows - rows.count, called_so))
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, rows.line,
                               " looks like the totals of the rows above it; give " FOOTER
                               " to leave it out, or " FOOTER " to keep it",
                               reader->footer_rows + rows.count, reader->footer_rows);
    if (called_so)
        sv_raw_note(&reader->raw,
                    "kept line %" PRId64 " as a row, since it holds neither sums nor means; " FOOTER
                    " leaves it out",
                    rows.line, reader->footer_rows + rows.count);
    return SV_OK;
}
