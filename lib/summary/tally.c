#include "summary/tally.h"

#include "base/matrix.h"
#include "base/numbers.h"

#include <math.h>

enum { BLOCK_CELLS = 4096, MOST_BLOCK_ROWS = 128 };

static int64_t levels_of(const sv_field *field) {
    return field->kind == SV_FLAG ? 2 : field->levels;
}

sv_curve sv_averaging_curve(const sv_field *field) {
    const bool is_channel = field->curve == SV_ARCSINH && field->cofactor > 0;
    return (sv_curve){is_channel ? SV_ARCSINH : SV_STRAIGHT, .cofactor = field->cofactor};
}

static void add_columns(sv_group_tally *tally, sv_pool *pool, const sv_matrix *data,
                        const sv_schema *schema) {
    for (int64_t column = 0; column < data->columns; column++) {
        const int64_t levels = levels_of(&schema->fields[column]);
        tally->of[tally->columns++] =
            (sv_column_tally){.name = schema->names[column],
                              .field = &schema->fields[column],
                              .data = data,
                              .column = column,
                              .curve = sv_averaging_curve(&schema->fields[column]),
                              .levels = levels,
                              .weights = levels > 0 ? SV_NEW(pool, levels, double) : NULL,
                              .seen = levels > 0 ? SV_NEW(pool, levels, int64_t) : NULL};
    }
}

int32_t sv_tally_init(sv_group_tally *tally, sv_pool *pool, const sv_given_rows *rows) {
    *tally = (sv_group_tally){
        .row_weights = rows->weights,
        .of = SV_NEW(pool, rows->data.columns + rows->descriptions.columns, sv_column_tally)};
    SV_TRY(pool->status);
    const int64_t widest =
        sv_max(sv_is_sparse(&rows->data) ? 1 : rows->data.columns, rows->descriptions.columns);
    tally->block_rows = sv_clamp(BLOCK_CELLS / widest, 4, MOST_BLOCK_ROWS);
    tally->cells = SV_NEW(pool, tally->block_rows * widest, double);
    tally->sums = SV_NEW(pool, 3 * widest, double);
    add_columns(tally, pool, &rows->data, rows->schema);
    add_columns(tally, pool, &rows->descriptions, rows->description_schema);
    return pool->status;
}

void sv_tally_clear(sv_column_tally *column) {
    column->moments = (sv_moments){0};
    column->stored = 0;
    while (column->seen_count > 0)
        column->weights[column->seen[--column->seen_count]] = 0;
}

static void add_cell(sv_column_tally *column, double cell, double weight) {
    if (column->levels > 0) {
        if (!(cell >= 0 && cell < (double)column->levels) || cell != floor(cell))
            return;
        const int64_t level = (int64_t)cell;
        if (column->weights[level] == 0)
            column->seen[column->seen_count++] = level;
        column->weights[level] += weight;
    }
    if (!isnan(cell))
        sv_moments_add(&column->moments, (sv_moments){weight, cell, 0});
}

static void add_entries(sv_group_tally *tally, int64_t row, double weight) {
    const sv_matrix *data = tally->of->data;
    SV_EACH_ENTRY (entry, data, row) {
        sv_column_tally *column = &tally->of[sv_csr_column(data, entry)];
        add_cell(column, sv_curve_height(&column->curve, sv_csr_value(data, entry)), weight);
        column->stored += weight;
    }
}

/* Rows of positive weight. */
typedef struct block {
    int64_t count, rows[MOST_BLOCK_ROWS];
    double weights[MOST_BLOCK_ROWS], weight;
} block;

/* Two passes with no division, which run along the rows. The first measures from a cell of the column, so
 * that an offset loses nothing. */
static void add_numbers(const sv_group_tally *tally, const block *rows, sv_column_tally *first,
                        int64_t columns) {
    double *restrict known = tally->sums, *restrict means = known + columns, *restrict sums = means + columns;
    for (int64_t column = 0; column < columns; column++) {
        int64_t row = 0;
        while (row + 1 < rows->count && isnan(tally->cells[row * columns + column]))
            row++;
        means[column] = tally->cells[row * columns + column];
        known[column] = sums[column] = 0;
    }
    for (int64_t row = 0; row < rows->count; row++) {
        const double *cells = tally->cells + row * columns, weight = rows->weights[row],
                     share = weight / rows->weight;
        for (int64_t column = 0; column < columns; column++) {
            const double gap = cells[column] - means[column];
            known[column] += isnan(gap) ? 0 : weight;
            sums[column] += isnan(gap) ? 0 : share * gap;
        }
    }
    for (int64_t column = 0; column < columns; column++) {
        means[column] += sums[column] * (rows->weight / known[column]);
        sums[column] = 0;
    }
    for (int64_t row = 0; row < rows->count; row++) {
        const double *cells = tally->cells + row * columns, weight = rows->weights[row];
        for (int64_t column = 0; column < columns; column++) {
            const double gap = cells[column] - means[column];
            sums[column] += isnan(gap) ? 0 : weight * gap * gap;
        }
    }
    for (int64_t column = 0; column < columns; column++)
        if (first[column].levels == 0)
            sv_moments_add(&first[column].moments, (sv_moments){known[column], means[column], sums[column]});
}

/* `first` is the first column of a dense matrix. */
static void add_block(const sv_group_tally *tally, const block *rows, sv_column_tally *first) {
    const int64_t columns = first->data->columns;
    for (int64_t row = 0; row < rows->count; row++)
        sv_matrix_read_row(first->data, rows->rows[row], tally->cells + row * columns);
    for (int64_t column = 0; column < columns; column++)
        if (first[column].curve.kind != SV_STRAIGHT)
            sv_curve_apply(&first[column].curve, tally->cells + column, rows->count, columns);
    add_numbers(tally, rows, first, columns);
    for (int64_t column = 0; column < columns; column++)
        for (int64_t row = 0; first[column].levels > 0 && row < rows->count; row++)
            add_cell(&first[column], tally->cells[row * columns + column], rows->weights[row]);
}

void sv_tally_rows(sv_group_tally *tally, const int64_t *members, int64_t count) {
    sv_column_tally *const end = tally->of + tally->columns;
    for (sv_column_tally *column = tally->of; column < end; column++)
        sv_tally_clear(column);
    const int64_t sparse = sv_is_sparse(tally->of->data) ? tally->of->data->columns : 0;
    tally->rows = count;
    tally->weight = 0;
    for (int64_t index = 0; index < count;) {
        block rows = {0};
        for (; index < count && rows.count < tally->block_rows; index++) {
            const int64_t row = rows.rows[rows.count] = members ? members[index] : index;
            const double weight = rows.weights[rows.count] = tally->row_weights ? tally->row_weights[row] : 1;
            tally->weight += weight;
            rows.weight += weight;
            rows.count += weight > 0;
            if (sparse > 0 && weight > 0)
                add_entries(tally, row, weight);
        }
        for (sv_column_tally *first = tally->of + sparse; rows.count > 0 && first < end;
             first += first->data->columns)
            add_block(tally, &rows, first);
    }
    for (sv_column_tally *column = tally->of; column < tally->of + sparse; column++)
        if (column->stored < tally->weight)
            add_cell(column, 0, tally->weight - column->stored);
}

int32_t sv_sort_members(const sv_partition *groups, int64_t rows, sv_pool *pool, sv_members *sorted) {
    int64_t *starts = SV_NEW(pool, groups->count + 2, int64_t);
    *sorted = (sv_members){starts, SV_NEW(pool, rows, int64_t)};
    SV_TRY(pool->status);
    for (int64_t row = 0; row < rows; row++)
        if (groups->of_row[row] >= 0)
            starts[groups->of_row[row] + 2]++;
    for (int64_t group = 0; group < groups->count; group++)
        starts[group + 2] += starts[group + 1];
    for (int64_t row = 0; row < rows; row++)
        if (groups->of_row[row] >= 0)
            sorted->rows[starts[groups->of_row[row] + 1]++] = row;
    return SV_OK;
}

void sv_tally_group(sv_group_tally *tally, const sv_members *sorted, int64_t group) {
    sv_tally_rows(tally, sv_members_of(sorted, group), sorted->starts[group + 1] - sorted->starts[group]);
}
