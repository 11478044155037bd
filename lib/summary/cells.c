/* One pass over the cells: those that are missing, and those that a model would be misled by. */
#include "summary/summary.h"

#include "base/matrix.h"
#include "map/map.h"
#include "search/outliers.h"

#include <somviz/predict.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>

static const double ROUNDING = 1e-6; /* of a value; float32 rows may meet a model of float64 ones */

typedef struct value_range {
    double low, high;
} value_range;

/* The cells outside an interval, and the first of them. */
typedef struct strays {
    int64_t count, row, column;
} strays;

typedef struct cell_counts {
    value_range *stated, *near, *plain; /* by column; `plain` is within both */
    double *low, *high;                 /* of the training rows */
    int64_t missing_cells, incomplete_rows, empty_rows;
    strays outside, far;
} cell_counts;

static const value_range FINITE = {-DBL_MAX, DBL_MAX};

static bool holds(value_range range, double value) {
    return value >= range.low && value <= range.high;
}

static value_range widened(double low, double high, double margin) {
    margin = fmax(margin, ROUNDING * fmax(fabs(low), fabs(high)));
    return (value_range){fmax(low - margin, -DBL_MAX), fmin(high + margin, DBL_MAX)};
}

static value_range stated_range(const sv_map *map) {
    return map && map->scaler.kind == SV_SCALE_RANGE
               ? widened(map->scaler.stated_low, map->scaler.stated_high, 0)
               : FINITE;
}

/* A stated range is for numbers, and not for those that have a curve. */
static bool is_ranged(const sv_review *review, int64_t column) {
    return review->map && review->rows.schema->fields[column].kind == SV_NUMBER &&
           sv_curve_named(sv_map_column_scale(review->map, column)) == SV_STRAIGHT;
}

static int32_t set_limits(const sv_review *review, sv_pool *pool, cell_counts *found) {
    const int64_t columns = review->rows.data.columns;
    *found = (cell_counts){.stated = SV_NEW(pool, columns, value_range),
                           .near = SV_NEW(pool, columns, value_range),
                           .plain = SV_NEW(pool, columns, value_range),
                           .low = SV_NEW(pool, columns, double),
                           .high = SV_NEW(pool, columns, double)};
    SV_TRY(pool->status);
    const bool compares = review->rows_are_new && (review->map || review->hsom);
    if (compares)
        SV_TRY(review->map ? sv_map_ranges(review->map, found->low, found->high)
                           : sv_hsom_ranges(review->hsom, found->low, found->high));
    const value_range range = stated_range(review->map);
    for (int64_t column = 0; column < columns; column++) {
        const sv_field *field = &review->rows.schema->fields[column];
        const double low = found->low[column], high = found->high[column];
        const bool has_reach =
            compares && (sv_is_measured(field) || sv_is_constant(review, column)) &&
            !sv_is_sparse(&review->rows.data); /* a term that training never met is no sign of a fault */
        const value_range near = has_reach ? widened(low, high, SV_FAR_RANGES * (high - low)) : FINITE;
        const value_range stated = is_ranged(review, column) ? range : FINITE;
        found->near[column] = near;
        found->stated[column] = stated;
        found->plain[column] = (value_range){fmax(near.low, stated.low), fmin(near.high, stated.high)};
    }
    return SV_OK;
}

static void count_stray(strays *some, value_range range, double value, int64_t row, int64_t column) {
    if (!holds(range, value) && some->count++ == 0)
        *some = (strays){1, row, column};
}

static int32_t refuse_infinity(const sv_schema *schema, int64_t row, int64_t column) {
    return SV_FAIL_AT(SV_ERROR_DATA, row, column, "row %" PRId64 " has an infinity for \"%s\"", row + 1,
                      schema->names[column]);
}

/* A row that has no target lacks nothing that would place it. */
static int32_t count_cells(const sv_given_rows *rows, int64_t target, cell_counts *found) {
    const sv_matrix data = rows->data;
    bool by_entries = sv_is_sparse(&data);
    for (int64_t column = 0; column < data.columns; column++)
        by_entries &= holds(found->plain[column], 0);
    for (int64_t row = 0; row < data.rows; row++) {
        int64_t missing = 0;
        const int64_t end = by_entries ? sv_csr_start(&data, row + 1) : data.columns;
        for (int64_t at = by_entries ? sv_csr_start(&data, row) : 0; at < end; at++) {
            const int64_t column = by_entries ? sv_csr_column(&data, at) : at;
            const double value = by_entries ? sv_csr_value(&data, at) : sv_matrix_at(&data, row, column);
            if (holds(found->plain[column], value))
                continue;
            if (isinf(value))
                return refuse_infinity(rows->schema, row, column);
            if (isnan(value)) {
                missing += column != target;
                continue;
            }
            count_stray(&found->outside, found->stated[column], value, row, column);
            count_stray(&found->far, found->near[column], value, row, column);
        }
        found->missing_cells += missing;
        found->incomplete_rows += missing > 0;
        found->empty_rows += missing == data.columns - (target >= 0);
        for (int64_t column = 0; column < rows->descriptions.columns; column++)
            if (isinf(sv_matrix_at(&rows->descriptions, row, column)))
                return refuse_infinity(rows->description_schema, row, column);
    }
    return SV_OK;
}

static void add_missing(const sv_review *review, const cell_counts *found) {
    sv_pool *pool = review->pool;
    sv_add_real(review->tree, "missing_cells", (double)found->missing_cells);
    sv_add_real(review->tree, "incomplete_rows", (double)found->incomplete_rows);
    sv_add_real(review->tree, "empty_rows", (double)found->empty_rows);
    if (found->missing_cells == 0)
        return;
    const char *outcome = found->empty_rows == 0 ? "a row is placed by the cells that it has"
                                                 : sv_words(pool, "%s with no value cannot be placed",
                                                            sv_count_words(pool, found->empty_rows, "row"));
    const char *words = sv_words(pool, "%s in %s; %s", sv_count_words(pool, found->missing_cells, "cell"),
                                 sv_count_words(pool, found->incomplete_rows, "row"), outcome);
    sv_add_text(review->tree, "missing_words", words);
    sv_add_note(review, "missing", "info", sv_words(pool, "missing: %s", words));
}

/* `3 cells lie WHERE: row 7 has 120 for "score"`. */
static const char *stray_words(const sv_review *review, const strays *some, const char *where) {
    const sv_given_rows *rows = &review->rows;
    sv_pool *pool = review->pool;
    const char *id = rows->ids && rows->ids[some->row] ? rows->ids[some->row] : "";
    const double value = sv_matrix_at(&rows->data, some->row, some->column);
    return sv_words(
        pool, "%s lie%s %s: row %" PRId64 "%s has %s for \"%s\"", sv_count_words(pool, some->count, "cell"),
        some->count == 1 ? "s" : "", where, some->row + 1, *id ? sv_words(pool, " (%s)", id) : "",
        sv_cell_words(pool, &rows->schema->fields[some->column], value), rows->schema->names[some->column]);
}

/* Such a cell is more often a code for missing, or in another unit, than a measurement. */
static void note_far(const sv_review *review, const cell_counts *found) {
    sv_pool *pool = review->pool;
    const int64_t column = found->far.column;
    const sv_field *field = &review->rows.schema->fields[column];
    const char *low = sv_cell_words(pool, field, found->low[column]);
    const char *seen =
        sv_is_constant(review, column)
            ? sv_words(pool, "was always %s and so is not used", low)
            : sv_words(pool, "ran from %s to %s", low, sv_cell_words(pool, field, found->high[column]));
    sv_add_note(review, "far_cells", "warning",
                sv_words(pool,
                         "%s, which %s; check the units, and give " SV_OPTION("na") " any code that "
                                                                                    "means missing",
                         stray_words(review, &found->far, "far outside the model's training rows"), seen));
}

int32_t sv_review_cells(const sv_review *review) {
    SV_SCOPED_POOL(pool);
    cell_counts found;
    SV_TRY(set_limits(review, &pool, &found));
    SV_TRY(count_cells(&review->rows, sv_map_target(review->map), &found));
    add_missing(review, &found);
    if (found.outside.count > 0) {
        const char *where = sv_words(review->pool, "outside " SV_BARE_OPTION("range") "=%s",
                                     sv_map_option(review->map, "range"));
        sv_add_note(review, "outside_range", "warning", stray_words(review, &found.outside, where));
    }
    if (found.far.count > 0)
        note_far(review, &found);
    return SV_OK;
}
