/* How many rows are outliers, which are furthest, and the columns that make them so. */
#include "summary/summary.h"

#include "base/matrix.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_ROWS = 5, MOST_COLUMNS = 3 };
#define LEAST_SHARE 0.15 /* of a row's distance, for a column after the first */

/* Keeps the furthest outliers in falling order, and returns how many outliers there are. */
static int64_t find_furthest(const sv_given_rows *rows, int64_t furthest[MOST_ROWS]) {
    int64_t count = 0;
    for (int64_t row = 0; row < rows->data.rows; row++) {
        if (!(rows->distances[row] > 1))
            continue;
        int64_t place = sv_min(count++, MOST_ROWS);
        for (; place > 0 && rows->distances[row] > rows->distances[furthest[place - 1]]; place--)
            if (place < MOST_ROWS)
                furthest[place] = furthest[place - 1];
        if (place < MOST_ROWS)
            furthest[place] = row;
    }
    return count;
}

static int32_t describe_row(const sv_review *review, int64_t row, double *shares, sv_value *entry) {
    const sv_given_rows *rows = &review->rows;
    const sv_matrix one = sv_some_rows(&rows->data, row, 1);
    SV_TRY(review->hsom ? sv_hsom_explain(review->hsom, &one, shares)
                        : sv_map_explain(review->map, &one, shares));
    sv_add_real(entry, "row", (double)row);
    sv_add_text(entry, "name", rows->ids ? rows->ids[row] : sv_words(review->pool, "row %" PRId64, row + 1));
    sv_add_real(entry, "distance", rows->distances[row]);
    sv_value *columns = sv_add_list(entry, "columns");
    const char *words[MOST_COLUMNS];
    int64_t listed = 0;
    while (listed < MOST_COLUMNS) {
        int64_t most = 0;
        for (int64_t column = 1; column < one.columns; column++)
            most = shares[column] > shares[most] ? column : most;
        if (!(shares[most] > (listed > 0 ? LEAST_SHARE : 0)))
            break;
        const char *value =
            sv_cell_words(review->pool, &rows->schema->fields[most], sv_matrix_at(&one, 0, most));
        sv_value *cause = sv_add_object(columns, NULL);
        sv_add_text(cause, "column", rows->schema->names[most]);
        sv_add_text(cause, "value_shown", value);
        sv_add_real(cause, "share", shares[most]);
        words[listed++] = sv_words(review->pool, "%s is %s", rows->schema->names[most], value);
        shares[most] = 0;
    }
    sv_add_text(entry, "words", sv_list_words(review->pool, words, listed, MOST_COLUMNS));
    return SV_OK;
}

int32_t sv_review_outliers(const sv_review *review) {
    int64_t furthest[MOST_ROWS];
    const int64_t count = find_furthest(&review->rows, furthest);
    sv_add_real(review->tree, "outliers", (double)count);
    sv_value *list = sv_add_list(review->tree, "furthest");
    SV_SCOPED_POOL(pool);
    double *shares = SV_NEW(&pool, review->rows.data.columns, double);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < sv_min(count, MOST_ROWS); i++)
        SV_TRY(describe_row(review, furthest[i], shares, sv_add_object(list, NULL)));
    return SV_OK;
}
