/* What a format's reader delivers: named columns of numbers or of texts. The reader infers nothing.
 * sv_raw_settle() gives each column its kind, levels and role, in the same way for every format.
 *
 *     sv_raw_table raw;
 *     int32_t status = sv_raw_open(&raw, options, NULL, 0);
 *     if (status == SV_OK)
 *         status = deliver(&raw);
 *     return sv_raw_close(&raw, status, table);
 *
 * where deliver() takes these steps:
 *
 *  1. sv_raw_name_columns(), then sv_raw_declare() for each column whose kind the format states.
 *  2. sv_raw_choose(), which applies the options and sets each column's `need`.
 *  3. For each column that is needed, either sv_raw_take_numbers() or sv_raw_take_texts().
 *  4. For each batch of rows, sv_raw_add_rows(). Write the numbers where it says, and call sv_raw_add_text()
 *     once for each row of each column of texts.
 *  5. sv_raw_settle().
 *
 * | In the source      | Declare                  | Deliver                                   |
 * |--------------------|--------------------------|-------------------------------------------|
 * | numbers            | nothing                  | numbers                                   |
 * | strings            | nothing                  | texts, which may still be numbers or dates |
 * | booleans           | SV_FLAG                  | the texts "false" and "true"              |
 * | dictionary         | SV_CATEGORY              | each row's text                           |
 * | ordered dictionary | SV_ORDINAL, with `order` | each row's text                           |
 * | dates, timestamps  | SV_DATE                  | numbers: days since 1970-01-01            |
 * | anything else      | SV_FREE_TEXT             | nothing                                   |
 *
 * A missing cell is NaN, or the empty text. The option `kind` and a model's schema overrule a declaration. */
#ifndef SV_DATA_RAW_TABLE_H
#define SV_DATA_RAW_TABLE_H

#include "base/buffer.h"
#include "data/cell.h"
#include "data/schema.h"

#include <somviz/table.h>

typedef enum sv_need {
    SV_NO_CELLS,
    SV_TELLING_CELLS, /* left out: needed unless it is plainly a measurement, and no flag, code or id */
    SV_CELLS,
    SV_TYPED_CELLS, /* as texts where the format has them; numbers are spelled */
} sv_need;

typedef struct sv_raw_column {
    /* The format may set these before sv_raw_choose(). */
    bool declared;
    sv_kind kind;
    bool ignored;      /* unless an option names it */
    bool spare;        /* it lies past the last name, so it is listed only if it holds something */
    bool has_no_codes; /* an instrument wrote its numbers, so none is a code for a missing cell */
    const char
        *aside;      /* why it only describes unless an option names it, or NULL; it must outlast the table */
    double cofactor; /* of the arcsinh that its numbers ask for, or 0 */
    double most_cofactor; /* up to which their noise may raise it */

    /* An ordinal's levels, rising, or a category's. They may be set until sv_raw_settle(), and must last
     * through it. */
    const char *const *order;
    int64_t order_count;

    bool unnamed;
    sv_need need;

    int64_t slot; /* its place in a row of numbers, or -1 */
    bool has_texts;
    sv_buffer text;       /* cells, each with its terminator: every row's, or those of `text_rows` */
    sv_buffer text_rows;  /* int64_t */
    sv_notation notation; /* how its texts write numbers; a unit of -1 is left to sv_raw_settle() */
    bool grouped;         /* a number had thousands separators */

    /* What holds in each of several files, though not in the whole. */
    bool counts_rows, is_distinct;
    int counter_decimals;
} sv_raw_column;

typedef struct sv_raw_table {
    const sv_options *options;
    const sv_schema *model;    /* that of the options, or NULL */
    const char *const *wanted; /* a model's names, or NULL */
    int64_t wanted_count;
    sv_missing_marks gaps;
    sv_pool pool; /* until sv_raw_close(); the reader may use it */
    sv_table *table;
    struct sv_joining *joining; /* if this is one of several files; else NULL */
    bool has_no_descriptions;   /* what is left out is not read at all */

    sv_raw_column *columns;
    int64_t width, rows, slots;
    bool headed;

    /* The format may set these before sv_raw_choose(). Each is a column, or -1. */
    int64_t id, label; /* its own, which serve unless the options name others */
    int64_t leading;   /* the first, which is the id if it is called so or has no name */

    /* The numbers. A format that has them as one array may set this and `rows` in place of step 4; the array
     * must then last as long as the table. */
    sv_matrix array;
    bool may_be_vast; /* the format is one that can be mapped */

    const char *compensate; /* an FCS file's, for the schema */

    /* A text format's. */
    const char *decimal, *delimiter; /* for the schema */
    sv_buffer lines;
    const char *first_hint, *last_hint; /* end the message about a word among numbers in the first rows or */
    int64_t hinted_rows;                /* the last */

    /* The settling's own. */
    const char *na;
    int64_t capacity, weight, *order, chosen;
    struct sv_column *settled;
    bool by_order; /* a model's columns could not be matched by name */
    const char *near_miss;
    int64_t target;               /* a column, or -1 */
    struct sv_layering *layering; /* by column */
    const sv_schema *whole_model; /* if `model` is only the layers that the file has; else NULL */
    int64_t *places;              /* of those columns in the whole */
} sv_raw_table;

/* `names` are a model's columns, or NULL. Close the table even after a failure. */
int32_t sv_raw_open(sv_raw_table *raw, const sv_options *options, const char *const *names, int64_t count);

/* Returns `status`. If that is SV_OK, `*table` is the settled table, and else NULL. */
int32_t sv_raw_close(sv_raw_table *raw, int32_t status, sv_table **table);

/* More marks of a missing cell, as in the option `na`. A model keeps them. */
int32_t sv_raw_add_gaps(sv_raw_table *raw, const char *more);

/* Copies UTF-8 `names`: NULL, or `width` entries, which are NULL or empty for an unnamed column. */
int32_t sv_raw_name_columns(sv_raw_table *raw, const char *const *names, int64_t width);

/* Copies a second name by which options and models may ask for a column. An empty one is none. */
int32_t sv_raw_add_alias(sv_raw_table *raw, int64_t column, const char *alias);

static inline void sv_raw_declare(sv_raw_table *raw, int64_t column, sv_kind kind) {
    raw->columns[column].declared = true;
    raw->columns[column].kind = kind;
}

int32_t sv_raw_choose(sv_raw_table *raw);

/* Whether the options or the model say that a column is a number. Booleans are then delivered as 0 and 1. */
bool sv_raw_is_number(const sv_raw_table *raw, int64_t column);

static inline void sv_raw_take_numbers(sv_raw_table *raw, int64_t column) {
    raw->columns[column].slot = raw->slots++;
}

static inline void sv_raw_take_texts(sv_raw_table *raw, int64_t column) {
    raw->columns[column].has_texts = true;
}

/* Adds to `rows`. Until the next call, new row i has a column's number at (*numbers)[i * slots + slot]. */
int32_t sv_raw_add_rows(sv_raw_table *raw, int64_t count, double **numbers);

/* A number as it is to be delivered: NaN if the option `na` names it. */
double sv_raw_number(const sv_raw_table *raw, double value);

/* The next cell of a column of texts. It needs no terminator. Fails unless it is UTF-8. */
int32_t sv_raw_add_text(sv_raw_table *raw, int64_t column, const char *text, int64_t size);

/* In a column of numbers, the text of a cell that its number does not give back: a word, 007, or an integer
 * past 2^53. A column's rows must rise from call to call. */
int32_t sv_raw_add_odd_text(sv_raw_table *raw, int64_t column, int64_t row, const char *text);

/* For messages: this row is on this line, and each later row on the next, until the next call. */
int32_t sv_raw_set_line(sv_raw_table *raw, int64_t row, int64_t line);

int32_t sv_raw_settle(sv_raw_table *raw);

/* For a format's checks after that: the columns of numbers, and a column's place among them or -1. */
const sv_matrix *sv_raw_settled_numbers(const sv_raw_table *raw);
int64_t sv_raw_settled_place(const sv_raw_table *raw, int64_t column);

/* Leaves a note for the user, and returns it with its marks. A failure is kept for sv_raw_close(). */
__attribute__((format(printf, 3, 4))) const char *sv_raw_remark(const sv_raw_table *raw, const char *level,
                                                                const char *format, ...);

/* The first tells of a guess or a loss, and the second of what was done as expected. */
#define sv_raw_note(raw, ...) sv_raw_remark(raw, "warning", __VA_ARGS__)
#define sv_raw_inform(raw, ...) sv_raw_remark(raw, "info", __VA_ARGS__)

/* A column's name, for a message. */
sv_excerpt sv_raw_name(const sv_raw_table *raw, int64_t column);

#endif
