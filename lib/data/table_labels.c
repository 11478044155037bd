/* The rows' classes, weights and ids. */
#include "data/column.h"

#include "base/names.h"
#include "base/text.h"

#include <stdlib.h>

typedef struct label_class {
    int64_t entry;
    double value;
} label_class;

static int compare_classes(const void *a, const void *b) {
    const label_class *x = a, *y = b;
    if (x->value != y->value)
        return x->value < y->value ? -1 : 1;
    return (x->entry > y->entry) - (x->entry < y->entry);
}

/* Writes the entries that are not missing, in their order as classes, and returns how many they are. */
static int64_t order_classes(const sv_entries *entries, label_class *classes) {
    int64_t count = 0, numbers = 0;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        numbers += entries->kinds[entry] == SV_CELL_NUMBER;
        if (sv_is_filled(entries, entry))
            classes[count++] = (label_class){entry, entries->values[entry]};
    }
    if (numbers == count)
        qsort(classes, count, sizeof *classes, compare_classes);
    return count;
}

int32_t sv_set_labels(sv_raw_table *raw) {
    if (raw->label < 0)
        return SV_OK;
    sv_table *table = raw->table;
    sv_column *column = &raw->settled[raw->label];
    const sv_entries *entries = &column->entries;
    SV_TRY(sv_list_entries(raw, column));
    if (entries->count == 1 && !*entries->texts[0] && !sv_option_given(raw->options, "label"))
        return SV_OK; /* the format has a place for labels, and this file has none */
    sv_settle_marks(raw, column, "class");

    SV_SCOPED_POOL(pool);
    const char **texts;
    label_class *classes = SV_NEW(&pool, entries->count, label_class);
    int64_t *class_of = SV_NEW(&pool, entries->count, int64_t); /* plus 1 */
    table->labels = SV_NEW(&table->pool, raw->rows, int64_t);
    table->label_texts = SV_NEW(&table->pool, raw->rows, const char *);
    table->class_names = SV_NEW(&table->pool, entries->count, const char *);
    SV_TRY(pool.status);
    SV_TRY(sv_names_copy(&table->pool, entries->texts, entries->count, "", 0, &texts));
    table->label_name = column->name;
    table->classes = order_classes(entries, classes);
    for (int64_t code = 0; code < table->classes; code++) {
        class_of[classes[code].entry] = code + 1;
        table->class_names[code] = texts[classes[code].entry];
    }
    for (int64_t row = 0; row < raw->rows; row++) {
        table->labels[row] = class_of[entries->of_row[row]] - 1;
        table->label_texts[row] = texts[entries->of_row[row]];
    }
    return SV_OK;
}

int32_t sv_set_weights(sv_raw_table *raw) {
    if (raw->weight < 0)
        return SV_OK;
    const sv_column *column = &raw->settled[raw->weight];
    double *weights = raw->table->row_weights = SV_NEW(&raw->table->pool, raw->rows, double);
    SV_TRY(raw->table->pool.status);
    for (int64_t row = 0; row < raw->rows; row++) {
        char digits[SV_REAL_BYTES];
        weights[row] = sv_number_at(column, row);
        if (!(weights[row] >= 0 && weights[row] <= SV_MOST_ROW_WEIGHT))
            return sv_fail_at_cell(raw, SV_ERROR_DATA, column, row,
                                   isnan(weights[row]) ? "" : sv_format_real(digits, weights[row]),
                                   "is no weight: a weight is a number from 0 to %g", SV_MOST_ROW_WEIGHT);
    }
    return SV_OK;
}

/* How good a claim a column has to name the rows, from the worst. */
enum { NO_CLAIM, AS_NUMBERS, AS_NAMED_NUMBERS, AS_TEXT, AS_STATED };

static bool is_named_as_id(const sv_column *column) {
    return column->field.kind == SV_ID && sv_judge_name(column->name) != SV_OTHER_NAME;
}

static int32_t weigh_claim(const sv_raw_table *raw, sv_column *column, int *claim) {
    const sv_kind kind = column->field.kind;
    *claim = NO_CLAIM;
    if (!column->read || column->empty || (column->use != SV_FREE && column->use != SV_NOT_CHOSEN) ||
        (kind != SV_ID && kind != SV_DATE))
        return SV_OK;
    const bool numeric = kind == SV_ID && column->tally.strays == 0 && column->tally.padded == 0;
    if (kind == SV_ID && column->stated) {
        *claim = AS_STATED;
    } else if (numeric) {
        *claim = column->range.count < raw->rows ? NO_CLAIM
                 : is_named_as_id(column)        ? AS_NAMED_NUMBERS
                                                 : AS_NUMBERS;
    } else {
        SV_TRY(sv_list_entries(raw, column));
        *claim = sv_names_each_row(raw, column) ? AS_TEXT : NO_CLAIM;
    }
    return SV_OK;
}

/* Dates count as text, but give way to a column that is named as an id. */
static int32_t find_id_column(sv_raw_table *raw) {
    int *claims = SV_NEW(&raw->pool, raw->width, int), best = NO_CLAIM;
    SV_TRY(raw->pool.status);
    bool has_named = false;
    for (int64_t column = 0; column < raw->width; column++) {
        SV_TRY(weigh_claim(raw, &raw->settled[column], &claims[column]));
        has_named |= claims[column] != NO_CLAIM && is_named_as_id(&raw->settled[column]);
    }
    for (int64_t column = 0; column < raw->width; column++)
        if (claims[column] > best && !(has_named && raw->settled[column].field.kind == SV_DATE)) {
            raw->id = column;
            best = claims[column];
        }
    return SV_OK;
}

/* The table takes over the column's text. */
int32_t sv_set_ids(sv_raw_table *raw) {
    if (raw->id < 0)
        SV_TRY(find_id_column(raw));
    if (raw->id < 0)
        return SV_OK;
    sv_table *table = raw->table;
    sv_column *column = &raw->settled[raw->id];
    SV_TRY(sv_spell_column(raw, column));
    table->ids = SV_NEW(&table->pool, raw->rows, const char *);
    SV_TRY(table->pool.status);
    table->id_name = column->name;
    sv_buffer *text = column->raw->has_texts ? &column->raw->text : &column->spelled;
    table->id_text = *text;
    *text = (sv_buffer){0};
    const char *cell = column->cells;
    for (int64_t row = 0; row < raw->rows; row++, cell += strlen(cell) + 1)
        table->ids[row] = sv_unguarded(cell);
    return SV_OK;
}
