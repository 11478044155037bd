/* The table's schemas and matrices, from its settled columns. */
#include "data/column.h"

#include "base/names.h"

typedef struct column_list {
    const sv_column **columns;
    int64_t count;
} column_list;

static double cell_at(const sv_column *column, int64_t row) {
    if (column->by_entries)
        return column->entries.values[column->entries.of_row[row]];
    const double value = sv_number_at(column, row);
    return column->has_codes && sv_is_among_codes(value, column->field.codes, column->field.code_count)
               ? NAN
               : value;
}

static void read_row(column_list list, int64_t row, double *cells) {
    for (int64_t i = 0; i < list.count; i++)
        cells[i] = cell_at(list.columns[i], row);
}

static int32_t copy_columns(const sv_raw_table *raw, column_list list, sv_matrix *matrix) {
    SV_TRY(sv_check_memory(8.0 * (double)raw->rows * (double)list.count, "a copy of the chosen columns"));
    double *cells = SV_NEW(&raw->table->pool, raw->rows * list.count, double);
    SV_TRY(raw->table->pool.status);
    for (int64_t row = 0; list.count > 0 && row < raw->rows; row++)
        read_row(list, row, cells + row * list.count);
    *matrix = (sv_matrix)SV_MATRIX_F64(cells, raw->rows, list.count);
    return SV_OK;
}

/* The even step between the columns' slots, if their cells are right as they lie; else 0. */
static int64_t step_of(column_list list) {
    const int64_t first = list.columns[0]->raw->slot;
    const int64_t step = list.count > 1 ? list.columns[1]->raw->slot - first : 1;
    for (int64_t i = 0; i < list.count; i++) {
        const sv_column *column = list.columns[i];
        if (column->raw->slot < 0 || column->raw->slot != first + i * step || column->by_entries ||
            column->has_codes)
            return 0;
    }
    return step;
}

/* The attributes take the place of the delivered numbers. Rows that grow are moved last first. */
static int32_t pack_in_place(sv_raw_table *raw, column_list list) {
    sv_table *table = raw->table;
    const bool grows = list.count > raw->slots, moves = list.count != raw->slots || step_of(list) != 1;
    double *cells = SV_NEW(&raw->pool, list.count, double);
    SV_TRY(raw->pool.status);
    if (grows)
        SV_TRY(sv_resize(&table->values, raw->rows * list.count, sizeof(double)));
    for (sv_column *column = raw->settled; column < raw->settled + raw->width; column++)
        if (column->raw->slot >= 0)
            column->numbers.data = table->values + column->raw->slot;
    for (int64_t i = 0; moves && i < raw->rows; i++) {
        const int64_t row = grows ? raw->rows - 1 - i : i;
        read_row(list, row, cells);
        memcpy(table->values + row * list.count, cells, list.count * sizeof *cells);
    }
    SV_TRY(sv_resize(&table->values, raw->rows * list.count, sizeof(double)));
    table->attributes = (sv_matrix)SV_MATRIX_F64(table->values, raw->rows, list.count);
    return SV_OK;
}

/* Strides can pick evenly spaced columns from a format's own array. */
static int32_t place_attributes(sv_raw_table *raw, column_list list) {
    sv_matrix *attributes = &raw->table->attributes;
    if (raw->table->values)
        return pack_in_place(raw, list);
    if (step_of(list) == 0)
        return copy_columns(raw, list, attributes);
    *attributes = list.columns[0]->numbers;
    attributes->columns = list.count;
    attributes->column_stride *= step_of(list);
    return SV_OK;
}

static int32_t list_attributes(sv_raw_table *raw, column_list *all, column_list *numbers) {
    sv_table *table = raw->table;
    sv_schema *schema = &table->schema;
    for (; all->count < raw->chosen; all->count++) {
        const sv_column *column = all->columns[all->count] = &raw->settled[raw->order[all->count]];
        sv_column_info *info = &table->columns[column->index];
        SV_TRY(
            sv_schema_append(schema, raw->wanted ? raw->wanted[all->count] : column->name, &column->field));
        info->attribute = all->count;
        if (!sv_holds_numbers(column))
            continue;
        info->number = numbers->count;
        table->names[numbers->count] = schema->names[all->count];
        numbers->columns[numbers->count++] = column;
    }
    schema->numbered = raw->model && raw->model->numbered;
    schema->decimal = sv_pool_text(&schema->pool, raw->decimal);
    schema->delimiter = sv_pool_text(&schema->pool, raw->delimiter);
    schema->compensate = sv_pool_text(&schema->pool, raw->compensate);
    schema->na = sv_pool_text(&schema->pool, raw->na);
    return schema->pool.status;
}

static int32_t list_descriptions(sv_raw_table *raw, column_list *list) {
    for (const sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        if (!column->describes)
            continue;
        list->columns[list->count++] = column;
        SV_TRY(
            sv_schema_append(&raw->table->description_schema, column->name,
                             column->field.kind == SV_ID ? &(sv_field){.kind = SV_NUMBER} : &column->field));
    }
    return SV_OK;
}

int32_t sv_gather_columns(sv_raw_table *raw) {
    sv_table *table = raw->table;
    column_list all = {SV_NEW(&raw->pool, raw->width, const sv_column *), 0};
    column_list numbers = {SV_NEW(&raw->pool, raw->width, const sv_column *), 0};
    column_list descriptions = {SV_NEW(&raw->pool, raw->width, const sv_column *), 0};
    table->names = SV_NEW(&table->pool, raw->chosen, const char *);
    SV_TRY(raw->pool.status);
    SV_TRY(table->pool.status);
    SV_TRY(list_attributes(raw, &all, &numbers));
    SV_TRY(list_descriptions(raw, &descriptions));
    for (int64_t column = 0; column < raw->width; column++)
        sv_buffer_release(&raw->columns[column].text); /* the schemas have their own levels by now */
    SV_TRY(copy_columns(raw, descriptions, &table->descriptions));
    if (numbers.count < all.count)
        SV_TRY(copy_columns(raw, numbers, &table->matrix));
    SV_TRY(place_attributes(raw, all));
    if (numbers.count == all.count)
        table->matrix = table->attributes;
    return SV_OK;
}
