#include "data/sparse_table.h"

#include "base/names.h"
#include "base/text.h"
#include "base/text_set.h"
#include "data/column.h"
#include "data/joining.h"

#include <stdlib.h>

void sv_raw_entries_release(sv_raw_entries *entries) {
    sv_buffer_release(&entries->list);
    sv_buffer_release(&entries->vocabulary);
}

int32_t sv_raw_expect_labels(sv_raw_table *raw) {
    SV_TRY(sv_raw_name_columns(raw, (const char *[]){"label"}, 1));
    sv_raw_take_texts(raw, 0);
    raw->label = 0;
    return SV_OK;
}

static int32_t settle_labels(sv_raw_table *raw) {
    SV_TRY(sv_set_labels(raw));
    if (raw->label >= 0)
        sv_column_release(raw->settled);
    raw->width = 0;
    return SV_OK;
}

static int32_t check_width(const sv_raw_table *raw, const sv_raw_entries *entries) {
    const int64_t known = entries->terms > 0 ? entries->terms
                          : raw->wanted      ? raw->wanted_count
                                             : entries->width;
    if (entries->may_be_wider ? entries->width <= known || entries->terms == 0 : entries->width == known)
        return SV_OK;
    return SV_FAIL(SV_ERROR_DATA, "there are %" PRId64 " columns, and the %s has %" PRId64, entries->width,
                   entries->terms > 0 ? "vocabulary" : "model", known);
}

/* Leaves the names of the file's columns as the table's `file_names`. */
static int32_t name_columns(sv_raw_table *raw, const sv_raw_entries *entries) {
    const char **names;
    if (entries->terms == 0 && raw->wanted)
        return sv_raw_name_columns(raw, raw->wanted, raw->wanted_count);
    if (entries->terms == 0) {
        SV_TRY(sv_names_copy(&raw->pool, NULL, sv_min(entries->width, SV_MOST_COLUMNS), "x",
                             entries->first_index, &names));
        return sv_raw_name_columns(raw, names, entries->width);
    }
    names = SV_NEW(&raw->pool, entries->terms, const char *);
    SV_TRY(raw->pool.status);
    const char *name = entries->vocabulary.data;
    for (int64_t term = 0; term < entries->terms; term++, name += strlen(name) + 1)
        names[term] = name;
    return sv_raw_name_columns(raw, names, entries->terms);
}

/* Each of the file's columns as one of the table's, or -1. */
static int32_t place_columns(sv_raw_table *raw, bool by_name, int64_t **places) {
    sv_text_set wanted;
    *places = SV_NEW(&raw->pool, raw->width, int64_t);
    int64_t *columns = SV_NEW(&raw->pool, raw->wanted_count, int64_t), matched = 0;
    SV_TRY(sv_text_set_make(&wanted, &raw->pool, raw->wanted_count));
    for (int64_t column = 0; by_name && column < raw->wanted_count; column++)
        columns[sv_text_set_add(&wanted, raw->wanted[column])] = column;
    for (int64_t column = 0; column < raw->width; column++) {
        const int64_t found = by_name ? sv_text_set_find(&wanted, raw->table->file_names[column]) : -1;
        (*places)[column] = !by_name ? column : found < 0 ? -1 : columns[found];
        matched += (*places)[column] >= 0;
    }
    return matched > 0 ? SV_OK
                       : SV_FAIL(SV_ERROR_DATA, "no name in the vocabulary is one of the model's columns");
}

/* Brings the entries to the table's columns, and returns how many are left. */
static int64_t move_entries(const sv_raw_table *raw, sv_raw_entries *entries, const int64_t *places) {
    sv_raw_entry *list = (sv_raw_entry *)entries->list.data;
    const int64_t count = entries->list.size / (int64_t)sizeof *list;
    int64_t kept = 0;
    for (int64_t i = 0; i < count; i++) {
        const int64_t column = list[i].column - entries->first_index;
        if (column < raw->width && places[column] >= 0)
            list[kept++] = (sv_raw_entry){list[i].row, (int32_t)places[column], list[i].value};
    }
    if (kept < count)
        sv_raw_note(raw,
                    "left out the columns that the model lacks, with %" PRId64 " of the %" PRId64 " entries",
                    count - kept, count);
    return kept;
}

/* By value too, so that the entries of one cell add up in a fixed order. */
static int compare_entries(const void *first, const void *second) {
    const sv_raw_entry *a = first, *b = second;
    if (a->row != b->row)
        return a->row < b->row ? -1 : 1;
    if (a->column != b->column)
        return a->column < b->column ? -1 : 1;
    return sv_compare_doubles(&a->value, &b->value);
}

static void sort_entries(sv_raw_entry *list, int64_t count) {
    int64_t sorted = 1;
    while (sorted < count && compare_entries(list + sorted - 1, list + sorted) <= 0)
        sorted++;
    if (sorted < count)
        qsort(list, count, sizeof *list, compare_entries);
}

static int32_t compress(sv_raw_table *raw, sv_raw_entry *list, int64_t count) {
    sv_table *table = raw->table;
    sv_csr *csr = SV_NEW(&table->pool, 1, sv_csr);
    double *values = SV_NEW(&table->pool, count, double);
    int32_t *indices = SV_NEW(&table->pool, count, int32_t);
    int64_t *starts = SV_NEW(&table->pool, raw->rows + 1, int64_t), stored = 0;
    SV_TRY(table->pool.status);
    sort_entries(list, count);
    for (int64_t i = 0; i < count; i++) {
        if (i == 0 || list[i].row != list[i - 1].row || list[i].column != list[i - 1].column) {
            indices[stored++] = list[i].column;
            starts[list[i].row + 1]++;
        }
        if (isinf(values[stored - 1] += list[i].value))
            return SV_FAIL(SV_ERROR_DATA, "the entries of a cell in row %d add up to an infinity",
                           list[i].row + 1);
    }
    for (int64_t row = 0; row < raw->rows; row++)
        starts[row + 1] += starts[row];
    *csr = (sv_csr){values, indices, starts, stored, SV_FLOAT64, SV_INT32, SV_INT64};
    table->matrix = table->attributes = (sv_matrix)SV_MATRIX_CSR(csr, raw->rows, table->schema.columns);
    return SV_OK;
}

/* The attributes, and then the label, under a name that no attribute has. */
static int32_t describe_columns(sv_table *table) {
    const int64_t columns = table->schema.columns;
    table->width = columns + (table->labels != NULL);
    table->names = table->file_names = SV_NEW(&table->pool, columns + 1, const char *);
    table->columns = SV_NEW(&table->pool, columns + 1, sv_column_info);
    SV_SCOPED_POOL(pool);
    sv_text_set taken;
    SV_TRY(table->pool.status);
    SV_TRY(sv_text_set_make(&taken, &pool, columns));
    for (int64_t column = 0; column < columns; column++) {
        sv_text_set_add(&taken, table->names[column] = table->schema.names[column]);
        table->columns[column] = (sv_column_info){sv_kind_name(table->schema.fields[column].kind),
                                                  "attribute", NULL, column, column};
    }
    if (!table->labels)
        return SV_OK;
    char name[SV_REAL_BYTES] = "label";
    for (int64_t number = 2; sv_text_set_find(&taken, name) >= 0; number++)
        sv_format(name, sizeof name, "label_%" PRId64, number);
    table->label_name = table->file_names[columns] = sv_pool_text(&table->pool, name);
    table->columns[columns] = (sv_column_info){sv_kind_name(SV_CATEGORY), "label", NULL, -1, -1};
    return table->pool.status;
}

int32_t sv_raw_settle_sparse(sv_raw_table *raw, sv_raw_entries *entries) {
    sv_table *table = raw->table;
    int64_t *places;
    if (raw->rows == 0)
        return SV_FAIL(SV_ERROR_DATA, "there are no rows of data");
    SV_TRY(entries->list.status);
    SV_TRY(sv_options_refuse(raw->options, "target use_layers", "sparse rows"));
    if (raw->joining)
        return sv_join_entries(raw, entries);
    SV_TRY(settle_labels(raw));
    SV_TRY(check_width(raw, entries));
    SV_TRY(name_columns(raw, entries));
    SV_TRY(place_columns(raw, raw->wanted && entries->terms > 0, &places));
    SV_TRY(raw->wanted ? sv_schema_replace(&table->schema, raw->model, raw->wanted, raw->wanted_count)
                       : sv_schema_replace(&table->schema, NULL, table->file_names, raw->width));
    if (!raw->wanted)
        SV_TRY(sv_schema_take_layers(&table->schema, raw->options));
    table->schema.first_index = entries->first_index ? "1" : "0";
    SV_TRY(compress(raw, (sv_raw_entry *)entries->list.data, move_entries(raw, entries, places)));
    return describe_columns(table);
}
