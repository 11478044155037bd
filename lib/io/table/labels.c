/* Row ids and classes, from the cells that were kept as text. */
#include "io/table/reader.h"

#include "base/text_set.h"

#include <stdlib.h>
#include <string.h>

static const char *next_cell(const char *cell) {
    return cell + strlen(cell) + 1;
}

static int32_t all_differ(const sv_reader *reader, int64_t column, bool *differ) {
    SV_SCOPED_POOL(pool);
    sv_text_set seen;
    SV_TRY(sv_text_set_make(&seen, &pool, reader->rows));
    const char *cell = reader->columns[column].text.data;
    *differ = true;
    for (int64_t row = 0; *differ && row < reader->rows; row++, cell = next_cell(cell))
        *differ = *cell && sv_text_set_is_new(&seen, cell);
    return SV_OK;
}

static int32_t find_id_column(sv_reader *reader) {
    for (int64_t column = 0; reader->id < 0 && column < reader->table->width; column++) {
        bool differ = false;
        if (reader->columns[column].may_be_id)
            SV_TRY(all_differ(reader, column, &differ));
        if (differ) {
            reader->id = column;
            reader->columns[column].use = SV_SERVING;
        }
    }
    return SV_OK;
}

int32_t sv_set_ids(sv_reader *reader) {
    SV_TRY(find_id_column(reader));
    if (reader->id < 0)
        return SV_OK;
    sv_table *table = reader->table;
    table->ids = SV_NEW(&table->pool, reader->rows, const char *);
    SV_TRY(table->pool.status);
    table->id_name = table->file_names[reader->id];
    table->id_text = reader->columns[reader->id].text;
    reader->columns[reader->id].text = (sv_buffer){0};
    const char *cell = table->id_text.data;
    for (int64_t row = 0; row < reader->rows; row++, cell = next_cell(cell))
        table->ids[row] = cell;
    return SV_OK;
}

typedef struct label_class {
    const char *name;
    int64_t appearance;
    double value;
    sv_cell_kind kind;
} label_class;

static int compare_classes(const void *a, const void *b) {
    const label_class *x = a, *y = b;
    if (x->value != y->value)
        return x->value < y->value ? -1 : 1;
    return (x->appearance > y->appearance) - (x->appearance < y->appearance);
}

static bool is_two_capitals(const char *text) {
    return strlen(text) == 2 && strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 2;
}

/* Among EU and AS, NA is North America; beside +, a dash is its opposite. */
static bool belongs_among(const char *mark, const label_class *classes, int64_t count) {
    int64_t others = 0, codes = 0, pluses = 0;
    for (int64_t i = 0; i < count; i++) {
        others += classes[i].kind != SV_CELL_MISSING;
        codes += classes[i].kind != SV_CELL_MISSING && is_two_capitals(classes[i].name);
        pluses += !strcmp(classes[i].name, "+");
    }
    return !strcmp(mark, "NA") ? codes > 0 && codes == others : pluses > 0;
}

static void settle_mark(const sv_reader *reader, label_class *mark, const label_class *classes,
                        int64_t count) {
    if ((strcmp(mark->name, "NA") != 0 && strcmp(mark->name, "-") != 0) ||
        sv_is_stated_gap(&reader->gaps, mark->name) || !belongs_among(mark->name, classes, count))
        return;
    mark->kind = SV_CELL_TEXT;
    sv_table_add_note(reader->table, "the label \"%s\" is a class; if it means missing, give --na %s",
                      mark->name, mark->name);
}

/* Moves the classes that are not missing to the front, in their order, and returns how many they are. */
static int64_t order_classes(const sv_reader *reader, label_class *classes, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        settle_mark(reader, &classes[i], classes, count);
    int64_t kept = 0, numbers = 0;
    for (int64_t i = 0; i < count; i++) {
        numbers += classes[i].kind == SV_CELL_NUMBER;
        if (classes[i].kind != SV_CELL_MISSING)
            classes[kept++] = classes[i];
    }
    if (numbers == kept)
        qsort(classes, kept, sizeof *classes, compare_classes);
    return kept;
}

/* The table's labels come in as places in `names`, and leave as classes. */
static int32_t number_classes(sv_reader *reader, const sv_text_set *names, sv_pool *pool) {
    sv_table *table = reader->table;
    label_class *classes = SV_NEW(pool, names->count, label_class);
    int64_t *code_of = SV_NEW(pool, names->count, int64_t);
    table->class_names = SV_NEW(&table->pool, names->count, const char *);
    SV_TRY(pool->status);
    SV_TRY(table->pool.status);
    for (int64_t i = 0; i < names->count; i++) {
        sv_number number;
        const sv_cell_kind kind = sv_cell_read(names->texts[i], &reader->gaps, NULL, &number);
        classes[i] = (label_class){names->texts[i], i, number.value, kind};
        code_of[i] = -1;
    }
    table->classes = order_classes(reader, classes, names->count);
    for (int64_t code = 0; code < table->classes; code++) {
        code_of[classes[code].appearance] = code;
        table->class_names[code] = classes[code].name;
    }
    for (int64_t row = 0; row < reader->rows; row++)
        table->labels[row] = code_of[table->labels[row]];
    return SV_OK;
}

int32_t sv_set_labels(sv_reader *reader) {
    if (reader->label < 0)
        return SV_OK;
    const sv_buffer *text = &reader->columns[reader->label].text;
    if (text->size == reader->rows && !sv_option_given(reader->options, "label"))
        return SV_OK; /* the format has a place for labels, and this file has none */
    sv_table *table = reader->table;
    table->label_name = table->file_names[reader->label];
    table->labels = SV_NEW(&table->pool, reader->rows, int64_t);
    table->label_texts = SV_NEW(&table->pool, reader->rows, const char *);
    SV_TRY(table->pool.status);
    SV_SCOPED_POOL(pool);
    sv_text_set names;
    SV_TRY(sv_text_set_make(&names, &pool, reader->rows));
    const char *cell = text->data;
    for (int64_t row = 0; row < reader->rows; row++, cell = next_cell(cell)) {
        int64_t place = sv_text_set_find(&names, cell);
        if (place < 0) {
            const char *copy = sv_pool_text(&table->pool, cell);
            SV_TRY(table->pool.status);
            place = sv_text_set_add(&names, copy);
        }
        table->labels[row] = place;
        table->label_texts[row] = names.texts[place];
    }
    return number_classes(reader, &names, &pool);
}
