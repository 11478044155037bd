/* Typed columns as short texts. Each lasts until the test ends. */
#ifndef TESTS_TABLE_TYPED_H
#define TESTS_TABLE_TYPED_H

#include "table/reading.h"

static inline const char *kept(const sv_buffer *text) {
    return text->size ? memcpy(ARRAY(text->size, char), text->data + 1, text->size - 1) : "";
}

/* One field of every column, with - for NULL. */
static inline const char *infos(const sv_table *table, const char *field) {
    SV_SCOPED_BUFFER(text);
    for (int64_t column = 0; column < sv_table_width(table); column++) {
        const char *value = sv_table_column_info(table, column, field);
        sv_buffer_printf(&text, " %s", value ? value : "-");
    }
    return kept(&text);
}

/* "size(S/M) mass | 1 2.5 | ? 3": the names with their levels, then the first `rows` rows. */
static inline const char *typed(const sv_schema *schema, const sv_matrix *data, int64_t rows) {
    SV_SCOPED_BUFFER(text);
    for (int64_t column = 0; column < sv_schema_columns(schema); column++) {
        sv_buffer_printf(&text, " %s", sv_schema_name(schema, column));
        for (int64_t level = 0; level < sv_schema_levels(schema, column); level++)
            sv_buffer_printf(&text, "%s%s", level ? "/" : "(", sv_schema_level(schema, column, level));
        sv_buffer_puts(&text, sv_schema_levels(schema, column) ? ")" : "");
    }
    for (int64_t row = 0; data && row < sv_min(rows, data->rows); row++)
        for (int64_t column = 0; column < data->columns; column++) {
            const double cell = sv_matrix_at(data, row, column);
            sv_buffer_puts(&text, column ? " " : " | ");
            if (isnan(cell))
                sv_buffer_puts(&text, "?");
            else
                sv_buffer_printf(&text, "%.12g", cell);
        }
    return kept(&text);
}

static inline const char *attributes(const sv_table *table, int64_t rows) {
    return typed(sv_table_schema(table), sv_table_attributes(table), rows);
}

static inline const char *descriptions(const sv_table *table, int64_t rows) {
    return typed(sv_table_description_schema(table), sv_table_descriptions(table), rows);
}

static inline sv_table *table_of(const char *text, const char *options) {
    sv_table *table;
    ck_assert_msg(parse(text, options, &table) == SV_OK, "%.200s\n%s", text, sv_last_error());
    return table;
}

static inline void expect_infos(const char *text, const char *options, const char *field,
                                const char *expected) {
    sv_table *table = table_of(text, options);
    ck_assert_msg(!strcmp(infos(table, field), expected), "%.200s\nhas %s, not %s", text, infos(table, field),
                  expected);
    sv_table_destroy(table);
}

static inline void expect_attributes(const char *text, const char *options, const char *expected) {
    sv_table *table = table_of(text, options);
    ck_assert_str_eq(attributes(table, occurrences(expected, "|")), expected);
    sv_table_destroy(table);
}

static inline void expect_descriptions(const char *text, const char *options, const char *expected) {
    sv_table *table = table_of(text, options);
    ck_assert_str_eq(descriptions(table, occurrences(expected, "|")), expected);
    sv_table_destroy(table);
}

/* A column of `cells`, which bars divide, `times` over, beside the measurements u and v. */
static inline const char *beside_numbers(const char *name, const char *cells, int times) {
    SV_SCOPED_BUFFER(text);
    sv_buffer_printf(&text, " u,v,\"%s\"\n", name);
    for (int turn = 0, row = 0; turn < times; turn++)
        for (const char *cell = cells; cell; cell = strchr(cell, '|') ? strchr(cell, '|') + 1 : NULL, row++)
            sv_buffer_printf(&text, "%d.5,%d.25,\"%.*s\"\n", row * row % 7, row * 3 % 5,
                             (int)strcspn(cell, "|"), cell);
    return kept(&text);
}

static inline void expect_kind(const char *name, const char *cells, int times, const char *kind) {
    sv_table *table = table_of(beside_numbers(name, cells, times), "");
    const char *found = sv_table_column_info(table, 2, "kind");
    ck_assert_msg(!strcmp(found, kind), "%s of %s is %s, not %s", name, cells, found, kind);
    sv_table_destroy(table);
}

#endif
