/* Tables in and out of short texts, so that a case fits on a line. */
#ifndef TESTS_TABLE_READING_H
#define TESTS_TABLE_READING_H

#include "base/buffer.h"
#include "base/matrix.h"
#include "support/testing.h"

/* "<id> a b {label} | <r1> 1 2 {x} | ...", with ? for what is missing. Lasts until the test ends. */
static inline const char *outline(const sv_table *table) {
    SV_SCOPED_BUFFER(text);
    const sv_matrix *data = sv_table_matrix(table);
    const int64_t *labels = sv_table_labels(table);
    for (int64_t row = -1; row < data->rows; row++) {
        sv_buffer_puts(&text, row < 0 ? "" : " |");
        if (sv_table_ids(table))
            sv_buffer_printf(&text, " <%s>", row < 0 ? sv_table_id_name(table) : sv_table_ids(table)[row]);
        for (int64_t column = 0; column < data->columns; column++)
            if (row < 0 || isnan(sv_matrix_at(data, row, column)))
                sv_buffer_printf(&text, " %s", row < 0 ? sv_table_column_names(table)[column] : "?");
            else
                sv_buffer_printf(&text, " %.15g", sv_matrix_at(data, row, column));
        if (labels)
            sv_buffer_printf(&text, " {%s}",
                             row < 0           ? sv_table_label_name(table)
                             : labels[row] < 0 ? "?"
                                               : sv_table_class_names(table)[labels[row]]);
    }
    return memcpy(ARRAY(text.size, char), text.data + 1, text.size);
}

static inline bool has_note(const sv_table *table, const char *phrase) {
    for (int64_t i = 0; sv_table_note(table, i); i++)
        if (strstr((strstr(phrase, "--") ? sv_table_note_with_flags : sv_table_note)(table, i), phrase))
            return true;
    return false;
}

static inline int32_t parse(const char *text, const char *options, sv_table **table) {
    return sv_table_parse(text, (int64_t)strlen(text), options_from(options), table);
}

/* Destroys the table. */
static inline void expect_outline(sv_table *table, const char *expected) {
    ck_assert_str_eq(outline(table), expected);
    sv_table_destroy(table);
}

/* `note` is a phrase in one of the notes, or NULL. */
static inline void reads_noting(const char *text, const char *options, const char *expected,
                                const char *note) {
    sv_table *table;
    ck_assert_msg(parse(text, options, &table) == SV_OK, "%.200s\n%s", text, sv_last_error());
    ck_assert_msg(!note || has_note(table, note), "%.200s\nhas no note with %s", text, note);
    ck_assert_msg(!expected || !strcmp(outline(table), expected), "%.200s\nwas read as %.200s", text,
                  outline(table));
    sv_table_destroy(table);
}

static inline void reads(const char *text, const char *options, const char *expected) {
    reads_noting(text, options, expected, NULL);
}

#define REFUSES(text, options, status, phrase) \
    FAILS(parse((text), (options), &(sv_table *){NULL}), status, phrase)

/* `head`, then `row` so many times with %d as its number, then `tail`. Lasts until the test ends. */
static inline const char *repeated(const char *head, const char *row, int count, const char *tail) {
    SV_SCOPED_BUFFER(text);
    const char *number = strstr(row, "%d");
    sv_buffer_puts(&text, head);
    for (int i = 1; i <= count; i++)
        if (number)
            sv_buffer_printf(&text, "%.*s%d%s", (int)(number - row), row, i, number + 2);
        else
            sv_buffer_puts(&text, row);
    sv_buffer_puts(&text, tail);
    return memcpy(ARRAY(text.size + 1, char), text.data, text.size);
}

#endif
