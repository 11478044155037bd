/* A raw column while it is settled, and the steps of that in the order that they run. */
#ifndef SV_DATA_COLUMN_H
#define SV_DATA_COLUMN_H

#include "base/matrix.h"
#include "base/numbers.h"
#include "base/options.h"
#include "data/codes.h"
#include "data/layers.h"
#include "data/raw_table.h"
#include "data/table.h"

#include <inttypes.h>
#include <math.h>

/* Columns are scanned a block of rows at a time, so that each row is fetched from memory once. */
enum { SV_BLOCK_ROWS = 128 };

/* What the options make of a column. */
typedef enum sv_use {
    SV_FREE,    /* its kind decides */
    SV_NAMED,   /* an attribute, by `columns` or for a model */
    SV_SERVING, /* as the id, the label or the weight */
    SV_INDEX,   /* the file's own id, where an option names another */
    SV_NOT_CHOSEN,
    SV_IGNORED,
} sv_use;

/* A column's distinct texts, in order of first appearance. */
typedef struct sv_entries {
    int64_t count;
    const char **texts;
    uint8_t *kinds; /* each an sv_cell_kind */
    double *values; /* as a number, or NaN; at last, what the table holds for it */
    int64_t *sizes; /* how many rows have it */
    int32_t *of_row;
} sv_entries;

/* Of the cells that are numbers. */
typedef struct sv_range {
    double least, most;
    int64_t count;
    bool has_fractions;
} sv_range;

/* Of the cells that came as text. A stray is one that is neither missing nor a number. */
typedef struct sv_text_counts {
    int64_t strays, words, resembling;
    int64_t faulty_numbers; /* strays that still count towards a numeric column */
    int64_t stray_row;
    const char *stray; /* the first */
    sv_cell_kind stray_kind;
    int64_t padded;
    const char *shortest_padded;
} sv_text_counts;

typedef struct sv_column {
    sv_raw_column *raw;
    const char *name;
    int64_t index;
    sv_pool pool;

    sv_use use;
    bool kept;             /* the option `keep` names it */
    bool stated;           /* its kind is not inferred: the options, the model or the format state it */
    bool by_format;        /* only the format states it */
    bool by_wildcard;      /* only the * of the option `kind` does */
    const char *order;     /* what follows the colon in the option `kind`, or NULL */
    const sv_field *model; /* the model's own, or NULL */

    bool read;
    sv_matrix numbers; /* one column; without data if every cell is text */
    sv_range range;
    sv_text_counts tally;
    const char *cells; /* each row's text, with its terminator: as delivered, or in `spelled` */
    sv_buffer spelled;
    sv_entries entries;

    sv_field field;
    bool empty;
    int decimals;    /* with which a column that counts the rows is spelled, or 0 */
    bool by_entries; /* the table takes its cells from `entries`, and not from `numbers` */
    bool has_codes;  /* some of those numbers are missing codes */

    bool shapes, describes;
    const char *reason;
} sv_column;

/* Reads the option `kind`. */
int32_t sv_state_kinds(sv_raw_table *raw);

/* Reads the options of layers, and narrows a model to the layers that the file has. */
int32_t sv_state_layers(sv_raw_table *raw);
int32_t sv_drop_absent_layers(sv_raw_table *raw);

/* Marks the model's columns that the table must supply, and notes the layers that it lacks. */
int32_t sv_find_present_layers(const sv_raw_table *raw, bool *kept);

/* Makes a column stand for the model's column at this place. */
void sv_bind_to_model(const sv_raw_table *raw, sv_column *column, int64_t place);

/* Fills in `numbers`, `range` and `tally` of the columns that are read. */
int32_t sv_tally_columns(sv_raw_table *raw);

int32_t sv_infer_kinds(sv_raw_table *raw);
int32_t sv_infer_missing_codes(sv_raw_table *raw);
int32_t sv_widen_cofactors(sv_raw_table *raw);

/* Gives a column that is no number its levels and its cells. */
int32_t sv_set_levels(sv_raw_table *raw, sv_column *column);

/* Makes a category of a target whose numbers are classes. */
int32_t sv_settle_target(sv_raw_table *raw);

/* Sets `shapes`, `describes` and `reason`, and leaves the attributes in `order`. */
int32_t sv_assign_roles(sv_raw_table *raw);
int32_t sv_set_dates(sv_raw_table *raw, sv_column *column);

int32_t sv_set_labels(sv_raw_table *raw);
int32_t sv_label_by_target(sv_raw_table *raw); /* if it has classes, and there are no labels */
int32_t sv_set_weights(sv_raw_table *raw);
int32_t sv_set_ids(sv_raw_table *raw);

/* Builds the table's schemas and matrices. */
int32_t sv_gather_columns(sv_raw_table *raw);

/* Gives the table's schema its layers, and its attributes the columns of those that are absent. */
int32_t sv_settle_layers(sv_raw_table *raw);

/* Points `numbers` at the delivered ones, if there are any. */
void sv_view_numbers(const sv_raw_table *raw, sv_column *column);

/* As a cell would have it; `text` has room for SV_REAL_BYTES. */
const char *sv_spell_number(double value, bool is_days, char *text);

/* Each does nothing the second time. */
int32_t sv_spell_column(const sv_raw_table *raw, sv_column *column);
int32_t sv_list_entries(const sv_raw_table *raw, sv_column *column);

void sv_column_release(sv_column *column);

/* Makes NA or a dash a level where it belongs among the others. `noun` is "class" or "level". */
void sv_settle_marks(const sv_raw_table *raw, sv_column *column, const char *noun);

/* Whether every entry that is not missing is a word for true or false, in one language, and both are there.
 */
bool sv_holds_flag_words(const sv_entries *entries);

/* How many entries are dates in the order that fits most of them. */
int64_t sv_count_dates(const sv_entries *entries);

typedef enum sv_id_name { SV_OTHER_NAME, SV_KEY_NAME, SV_ID_NAME } sv_id_name;
sv_id_name sv_judge_name(const char *name);

/* Whether the listed entries are all filled, and differ from row to row. */
bool sv_names_each_row(const sv_raw_table *raw, const sv_column *column);

enum { SV_LEAST_COUNTED = 10 }; /* rows that can show a column to count them */

/* Whether a column's numbers run in even steps, as far as their `decimals` show. */
bool sv_counts_rows(const sv_column *column, int *decimals);

/* Where a row stood, from 0. */
typedef struct sv_origin {
    int64_t index;
    bool is_line;
    const char *file; /* NULL unless there are several */
} sv_origin;

/* As sv_raw_set_line(). */
int32_t sv_raw_set_origin(sv_raw_table *raw, int64_t row, sv_origin origin);
sv_origin sv_origin_of(const sv_raw_table *raw, int64_t row);

/* "line 7", "row 6" or "line 7 of b.csv", and that number less 1. */
typedef struct sv_row_location {
    char text[32 + sizeof(sv_excerpt)];
    int64_t index;
} sv_row_location;

sv_row_location sv_place_of(const sv_raw_table *raw, int64_t row);

/* Fails with `line 7, column 2 (mass): "CELL" ` and the rest. */
__attribute__((format(printf, 6, 7))) int32_t sv_fail_at_cell(const sv_raw_table *raw, int32_t status,
                                                              const sv_column *column, int64_t row,
                                                              const char *cell, const char *format, ...);
int32_t sv_fail_at_stray(const sv_raw_table *raw, const sv_column *column);

int64_t sv_first_row_of(const sv_entries *entries, int64_t entry);

static inline sv_excerpt sv_name_of(const sv_column *column) {
    return sv_excerpt_of(column->name);
}

static inline bool sv_is_filled(const sv_entries *entries, int64_t entry) {
    return entries->kinds[entry] != SV_CELL_MISSING;
}

static inline int64_t sv_filled_cells(const sv_column *column) {
    return column->range.count + column->tally.strays;
}

static inline double sv_number_at(const sv_column *column, int64_t row) {
    return sv_matrix_at(&column->numbers, row, 0);
}

static inline bool sv_is_binary(const sv_column *column) {
    const sv_range *range = &column->range;
    return range->least == 0 && range->most == 1 && !range->has_fractions && column->tally.strays == 0;
}

/* Numbers, or a flag that was written as 0 and 1. */
static inline bool sv_holds_numbers(const sv_column *column) {
    return column->read &&
           (column->field.kind == SV_NUMBER || (column->field.kind == SV_FLAG && column->field.levels == 0));
}

/* Whether the format delivered a date as a number of days. */
static inline bool sv_holds_days(const sv_column *column) {
    return column->raw->declared && column->raw->kind == SV_DATE && column->raw->slot >= 0;
}

#endif
