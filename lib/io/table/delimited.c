/* Delimited text. */
#include "io/table/head.h"

#include "base/matrix.h"

#include <math.h>

/* A few numbers past the last name are a long row or a sum at the side, and no attribute. */
static int32_t check_spare_column(const sv_raw_table *raw, int64_t column) {
    const int64_t place = sv_raw_settled_place(raw, column);
    if (place < 0 || raw->wanted || sv_option_given(raw->options, "columns"))
        return SV_OK;
    int64_t numbers = 0;
    for (int64_t row = 0; row < raw->rows; row++)
        numbers += !isnan(sv_matrix_at(sv_raw_settled_numbers(raw), row, place));
    if (numbers == 0 || 2 * numbers > raw->rows)
        return SV_OK;
    return SV_FAIL_AT(SV_ERROR_FORMAT, -1, column,
                      "column %" PRId64 " has no name, and a number in only %" PRId64 " of %" PRId64
                      " rows; correct those rows, or give " SV_BARE_OPTION("ignore") "=%" PRId64,
                      column + 1, numbers, raw->rows, column + 1);
}

#define SKIP_ABOVE SV_OPTION("skip") " for any lines above it"

int32_t sv_read_divided(sv_table_reader *reader) {
    sv_raw_table *raw = &reader->raw;
    reader->by_hand = true;
    SV_TRY(sv_find_header(reader));
    for (int64_t column = reader->needed; raw->headed && column < raw->width; column++)
        raw->columns[column].spare = true;

    /* A word where a number belongs may be a line that is no row at all. */
    raw->hinted_rows = raw->headed ? 1 : SV_MOST_DETAILS;
    raw->first_hint =
        raw->headed
            ? ". If that line is the "
              "header, give " SV_OPTION("skip") "; if it holds units, give " SV_BARE_OPTION("header") "=units"
            : ". If the file has a header, give " SV_BARE_OPTION("header") "=yes, and " SKIP_ABOVE;
    raw->last_hint = ". If that line is no row, give " SV_OPTION("footer");
    SV_TRY(sv_read_rows(reader));
    for (int64_t column = reader->needed; raw->headed && column < raw->width; column++)
        SV_TRY(check_spare_column(raw, column));
    return sv_check_totals(reader);
}

int32_t sv_read_delimited(sv_table_reader *reader) {
    SV_TRY(sv_find_delimiter(reader));
    return sv_read_divided(reader);
}
