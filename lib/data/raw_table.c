#include "data/column.h"

#include "base/text.h"
#include "base/text_set.h"

int32_t sv_raw_add_gaps(sv_raw_table *raw, const char *more) {
    if (!more || !*more)
        return SV_OK;
    SV_SCOPED_BUFFER(list);
    sv_buffer_printf(&list, "%s%s%s", raw->na ? raw->na : "", raw->na ? "," : "", more);
    SV_TRY(list.status);
    raw->na = sv_pool_text(&raw->pool, list.data);
    SV_TRY(raw->pool.status);
    raw->gaps = (sv_missing_marks){0};
    return sv_gaps_make(&raw->gaps, &raw->pool, raw->na);
}

int32_t sv_raw_open(sv_raw_table *raw, const sv_options *options, const char *const *names, int64_t count) {
    const sv_schema *model = options ? options->schema : NULL;
    *raw = (sv_raw_table){.options = options,
                          .model = model,
                          .wanted = model ? model->names : names,
                          .wanted_count = model ? model->columns : count,
                          .id = -1,
                          .label = -1,
                          .weight = -1,
                          .target = -1};
    SV_TRY(sv_options_allow_topic(options, "table", "reading a table"));
    SV_TRY(sv_options_refuse(options, "draw", "one table; it is for a list of files"));
    SV_TRY(sv_resize(&raw->table, 1, sizeof *raw->table));
    *raw->table = (sv_table){0};
    SV_TRY(sv_raw_add_gaps(raw, sv_option_text(options, "na")));
    return sv_raw_add_gaps(raw, model ? model->na : NULL);
}

int32_t sv_raw_close(sv_raw_table *raw, int32_t status, sv_table **table) {
    if (status == SV_OK)
        status = raw->table->pool.status != SV_OK ? raw->table->pool.status : raw->table->notes.status;
    for (int64_t column = 0; column < raw->width; column++)
        sv_column_release(&raw->settled[column]);
    sv_buffer_release(&raw->lines);
    sv_pool_release(&raw->pool);
    if (status != SV_OK)
        sv_table_destroy(raw->table);
    *table = status == SV_OK ? raw->table : NULL;
    return status;
}

/* A name that was wrapped inside its cell goes on one line. */
static const char *copy_name(sv_pool *pool, const char *name) {
    char *copy = sv_pool_text(pool, sv_unguarded(name));
    for (char *at = copy; at && (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return copy;
}

static int32_t make_up_name(sv_table *table, sv_text_set *taken, const char *repeated, int64_t column) {
    SV_SCOPED_BUFFER(name);
    sv_buffer_printf(&name, "%s%s%" PRId64, repeated ? repeated : "x", repeated ? "_" : "", column + 1);
    while (name.status == SV_OK && sv_text_set_find(taken, name.data) >= 0)
        sv_buffer_printf(&name, "_%" PRId64, column + 1);
    SV_TRY(name.status);
    table->file_names[column] = sv_pool_text(&table->pool, name.data);
    SV_TRY(table->pool.status);
    sv_text_set_add(taken, table->file_names[column]);
    return SV_OK;
}

/* Typed names go first, so that a made-up one never displaces them. */
static int32_t give_names(sv_raw_table *raw, const char *const *names) {
    sv_table *table = raw->table;
    SV_SCOPED_POOL(pool);
    sv_text_set taken;
    bool *named = SV_NEW(&pool, raw->width, bool);
    SV_TRY(sv_text_set_make(&taken, &pool, raw->width));
    for (int64_t column = 0; column < raw->width; column++) {
        raw->columns[column].unnamed = !names || !names[column] || !*names[column];
        if (raw->columns[column].unnamed)
            continue;
        table->file_names[column] = copy_name(&table->pool, names[column]);
        SV_TRY(table->pool.status);
        named[column] = sv_text_set_is_new(&taken, table->file_names[column]);
    }
    for (int64_t column = 0; column < raw->width; column++) {
        if (!named[column])
            SV_TRY(make_up_name(table, &taken, table->file_names[column], column));
        raw->settled[column].name = table->file_names[column];
    }
    return SV_OK;
}

int32_t sv_raw_name_columns(sv_raw_table *raw, const char *const *names, int64_t width) {
    if (width > SV_MOST_COLUMNS)
        return SV_FAIL(SV_ERROR_LIMIT, "there are %" PRId64 " columns, and the limit is %d", width,
                       SV_MOST_COLUMNS);
    if (width < 1)
        return SV_FAIL(SV_ERROR_DATA, "there are no columns");
    sv_table *table = raw->table;
    table->file_names = SV_NEW(&table->pool, width, const char *);
    raw->columns = SV_NEW(&raw->pool, width, sv_raw_column);
    raw->settled = SV_NEW(&raw->pool, width, sv_column);
    raw->order = SV_NEW(&raw->pool, width, int64_t);
    SV_TRY(table->pool.status);
    SV_TRY(raw->pool.status);
    raw->width = table->width = width;
    raw->headed = names != NULL;
    const char mark = sv_option_is(raw->options, "decimal", "comma") ? ',' : '.';
    for (int64_t column = 0; column < width; column++) {
        raw->columns[column] = (sv_raw_column){.slot = -1, .notation = {mark, -1}};
        raw->settled[column] = (sv_column){.raw = &raw->columns[column], .index = column};
    }
    return give_names(raw, names);
}

int32_t sv_raw_add_alias(sv_raw_table *raw, int64_t column, const char *alias) {
    sv_table *table = raw->table;
    if (!table->aliases)
        table->aliases = sv_pool_copy(&table->pool, table->file_names, raw->width, sizeof *table->aliases);
    if (table->aliases && *alias)
        table->aliases[column] = copy_name(&table->pool, alias);
    return table->pool.status;
}

bool sv_raw_is_number(const sv_raw_table *raw, int64_t column) {
    return raw->settled[column].stated && raw->settled[column].field.kind == SV_NUMBER;
}

int32_t sv_raw_add_rows(sv_raw_table *raw, int64_t count, double **numbers) {
    const int64_t rows = raw->rows + count;
    if (rows > raw->capacity || !raw->table->values) {
        raw->capacity = rows + rows / 4;
        SV_TRY(sv_resize(&raw->table->values, raw->capacity * raw->slots, sizeof(double)));
    }
    *numbers = raw->table->values + raw->rows * raw->slots;
    raw->rows = rows;
    return SV_OK;
}

double sv_raw_number(const sv_raw_table *raw, double value) {
    return sv_is_among_codes(value, raw->gaps.values, raw->gaps.count) ? NAN : value;
}

int32_t sv_raw_add_text(sv_raw_table *raw, int64_t column, const char *text, int64_t size) {
    sv_buffer *cells = &raw->columns[column].text;
    if (size > 0 && (sv_utf8_prefix(text, size) < size || memchr(text, '\0', size)))
        return SV_FAIL_AT(SV_ERROR_FORMAT, -1, column, "the column \"%s\" holds text that is not UTF-8",
                          sv_raw_name(raw, column).text);
    sv_buffer_append(cells, text, size);
    sv_buffer_append(cells, "", 1);
    SV_TRY(cells->status);
    char *cell = cells->data + cells->size - size - 1;
    const char *trimmed = sv_trim(cell, size);
    const int64_t length = (int64_t)strlen(trimmed);
    memmove(cell, trimmed, length + 1);
    cells->size -= size - length;
    return SV_OK;
}

int32_t sv_raw_add_odd_text(sv_raw_table *raw, int64_t column, int64_t row, const char *text) {
    sv_raw_column *own = &raw->columns[column];
    sv_buffer_append(&own->text, text, (int64_t)strlen(text) + 1);
    sv_buffer_append(&own->text_rows, &row, sizeof row);
    SV_TRY(own->text.status);
    return own->text_rows.status;
}

const sv_matrix *sv_raw_settled_numbers(const sv_raw_table *raw) {
    return raw->joining ? &raw->array : &raw->table->matrix;
}

int64_t sv_raw_settled_place(const sv_raw_table *raw, int64_t column) {
    return raw->joining ? raw->columns[column].slot : raw->table->columns[column].number;
}

typedef struct row_mark {
    int64_t row;
    sv_origin origin;
} row_mark;

int32_t sv_raw_set_origin(sv_raw_table *raw, int64_t row, sv_origin origin) {
    sv_buffer_append(&raw->lines, &(row_mark){row, origin}, sizeof(row_mark));
    return raw->lines.status;
}

int32_t sv_raw_set_line(sv_raw_table *raw, int64_t row, int64_t line) {
    return sv_raw_set_origin(raw, row, (sv_origin){line - 1, true, NULL});
}

sv_origin sv_origin_of(const sv_raw_table *raw, int64_t row) {
    const row_mark *marks = (const row_mark *)raw->lines.data;
    if (!marks)
        return (sv_origin){row, false, NULL};
    int64_t before = 0;
    for (int64_t end = raw->lines.size / (int64_t)sizeof *marks; before + 1 < end;) {
        const int64_t middle = (before + end) / 2;
        *(marks[middle].row <= row ? &before : &end) = middle;
    }
    sv_origin origin = marks[before].origin;
    origin.index += row - marks[before].row;
    return origin;
}

sv_row_location sv_place_of(const sv_raw_table *raw, int64_t row) {
    const sv_origin origin = sv_origin_of(raw, row);
    sv_row_location place = {.index = origin.index};
    sv_format(place.text, sizeof place.text, "%s %" PRId64 "%s%s", origin.is_line ? "line" : "row",
              origin.index + 1, origin.file ? " of " : "",
              origin.file ? sv_excerpt_of(origin.file).text : "");
    return place;
}

int32_t sv_fail_at_cell(const sv_raw_table *raw, int32_t status, const sv_column *column, int64_t row,
                        const char *cell, const char *format, ...) {
    char fault[SV_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    sv_vformat(fault, sizeof fault, format, arguments);
    va_end(arguments);
    const sv_row_location place = sv_place_of(raw, row);
    return SV_FAIL_AT(status, place.index, column->index, "%s, column %" PRId64 " (%s): \"%s\" %s",
                      place.text, column->index + 1, sv_name_of(column).text, sv_excerpt_of(cell).text,
                      fault);
}

const char *sv_raw_remark(const sv_raw_table *raw, const char *level, const char *format, ...) {
    char text[SV_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    sv_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    char plain[SV_MESSAGE_BYTES], with_flags[SV_MESSAGE_BYTES];
    sv_spell_out(text, plain, with_flags);
    sv_pool *pool = &raw->table->pool;
    const sv_table_remark note = {sv_pool_text(pool, text), sv_pool_text(pool, plain),
                                  sv_pool_text(pool, with_flags), level};
    sv_buffer_append(&raw->table->notes, &note, sizeof note);
    return note.marked;
}

sv_excerpt sv_raw_name(const sv_raw_table *raw, int64_t column) {
    return sv_name_of(&raw->settled[column]);
}
