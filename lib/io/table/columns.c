/* The file's columns: their names, and what the options make of each. */
#include "io/table/reader.h"

#include "base/matrix.h"
#include "base/names.h"
#include "base/text.h"
#include "base/text_set.h"

/* A name that was wrapped inside its cell goes on one line. */
static const char *copy_name(sv_pool *pool, const char *name) {
    char *copy = sv_pool_text(pool, name);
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
static int32_t name_columns(sv_reader *reader, const char *const *names) {
    sv_table *table = reader->table;
    SV_SCOPED_POOL(pool);
    sv_text_set taken;
    bool *settled = SV_NEW(&pool, table->width, bool);
    SV_TRY(sv_text_set_make(&taken, &pool, table->width));
    for (int64_t column = 0; column < table->width; column++) {
        reader->columns[column].unnamed = !names || !names[column] || !*names[column];
        if (reader->columns[column].unnamed)
            continue;
        table->file_names[column] = copy_name(&table->pool, names[column]);
        SV_TRY(table->pool.status);
        settled[column] = sv_text_set_is_new(&taken, table->file_names[column]);
    }
    for (int64_t column = 0; column < table->width; column++)
        if (!settled[column])
            SV_TRY(make_up_name(table, &taken, table->file_names[column], column));
    return SV_OK;
}

int32_t sv_make_columns(sv_reader *reader, const char *const *names, int64_t width) {
    if (width > SV_MOST_COLUMNS)
        return SV_FAIL(SV_ERROR_LIMIT, "there are %" PRId64 " columns, and the limit is %d", width,
                       SV_MOST_COLUMNS);
    sv_table *table = reader->table;
    table->file_names = SV_NEW(&table->pool, width, const char *);
    reader->columns = SV_NEW(&reader->pool, width, sv_column);
    reader->order = SV_NEW(&reader->pool, width, int64_t);
    SV_TRY(table->pool.status);
    SV_TRY(reader->pool.status);
    table->width = width;
    reader->headed = names != NULL;
    return name_columns(reader, names);
}

/* Takes the next entry of an option's list. */
static int32_t next_column(sv_reader *reader, const char **list, const char *option, int64_t *column) {
    const char *entry = *list;
    if (sv_names_next(list, reader->table->file_names, reader->table->width, option, column) == SV_OK)
        return SV_OK;
    SV_TRY(sv_table_next_column(reader->table, list, option, column));
    sv_table_add_note(reader->table, "took the column \"%s\" for \"%.*s\" in --%s",
                      sv_column_name(reader, *column).text, (int)strcspn(entry, ","), entry, option);
    return SV_OK;
}

static int32_t find_one_column(sv_reader *reader, const char *option, int64_t *column) {
    const char *list = sv_option_text(reader->options, option);
    if (!list)
        return SV_OK;
    SV_TRY(next_column(reader, &list, option, column));
    if (*list)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " takes one column, not \"%s\"", option,
                       sv_option_text(reader->options, option));
    reader->columns[*column].use = SV_SERVING;
    return SV_OK;
}

static int32_t add_attribute(sv_reader *reader, int64_t column) {
    sv_column_use *use = &reader->columns[column].use;
    if (*use == SV_SERVING)
        return SV_FAIL(SV_ERROR_OPTION, "the column \"%s\" cannot be both an attribute and the %s",
                       sv_column_name(reader, column).text,
                       column == reader->weight  ? "weight"
                       : column == reader->label ? "label"
                                                 : "id");
    if (*use != SV_ATTRIBUTE)
        reader->order[reader->chosen++] = column;
    *use = SV_ATTRIBUTE;
    return SV_OK;
}

static void leave_all_out(sv_reader *reader) {
    for (int64_t column = 0; column < reader->table->width; column++)
        if (reader->columns[column].use <= SV_ATTRIBUTE)
            reader->columns[column].use = SV_NOT_CHOSEN;
}

/* Writes the file's column for each of the model's, as far as they are found, and returns how many that is.
 */
static int64_t match_model(const sv_reader *reader, sv_text_set *names, int64_t *columns) {
    for (int64_t column = 0; column < reader->table->width; column++)
        sv_text_set_add(names, reader->table->file_names[column]);
    int64_t found = 0;
    for (; found < reader->wanted_count; found++) {
        columns[found] = sv_text_set_find(names, reader->wanted[found]);
        if (columns[found] < 0 &&
            (columns[found] = sv_table_find_column(reader->table, reader->wanted[found])) < 0)
            break;
    }
    return found;
}

static int32_t choose_for_model(sv_reader *reader) {
    sv_text_set names;
    int64_t *columns = SV_NEW(&reader->pool, reader->wanted_count, int64_t);
    SV_TRY(sv_text_set_make(&names, &reader->pool, reader->table->width));
    int64_t found = match_model(reader, &names, columns);
    reader->by_order = found < reader->wanted_count && !reader->headed;
    if (reader->by_order)
        return SV_OK;
    leave_all_out(reader);
    for (int64_t i = 0; i < found; i++) {
        SV_TRY(add_attribute(reader, columns[i]));
        if (strcmp(reader->table->file_names[columns[i]], reader->wanted[i]) != 0)
            sv_table_add_note(reader->table, "took the column \"%s\" for the model's \"%s\"",
                              sv_column_name(reader, columns[i]).text, sv_excerpt_of(reader->wanted[i]).text);
        found = reader->chosen == i ? i : found; /* one column cannot stand for two */
    }
    if (found < reader->wanted_count)
        return SV_FAIL(SV_ERROR_DATA, "there is no column \"%s\", which the model needs",
                       sv_excerpt_of(reader->wanted[found]).text);
    return SV_OK;
}

static int32_t choose_from_list(sv_reader *reader, const char *list, const bool *ignored) {
    leave_all_out(reader);
    while (*list) {
        int64_t column;
        SV_TRY(next_column(reader, &list, "columns", &column));
        if (!ignored[column])
            SV_TRY(add_attribute(reader, column));
    }
    return SV_OK;
}

static int32_t mark_ignored(sv_reader *reader, bool *ignored) {
    for (const char *list = sv_option_text(reader->options, "ignore"); list && *list;) {
        int64_t column;
        SV_TRY(next_column(reader, &list, "ignore", &column));
        ignored[column] = true;
        if (reader->columns[column].use != SV_SERVING)
            reader->columns[column].use = SV_IGNORED;
    }
    return SV_OK;
}

/* A format's own id or label column serves unless the options gave it another use. */
static void offer(sv_reader *reader, int64_t *role, int64_t column) {
    if (*role < 0 && column >= 0 && reader->columns[column].use == SV_INDEX) {
        *role = column;
        reader->columns[column].use = SV_SERVING;
    }
}

int32_t sv_choose_columns(sv_reader *reader) {
    const int64_t own_id = reader->id, own_label = reader->label, width = reader->table->width;
    reader->id = reader->label = -1;
    bool *ignored = SV_NEW(&reader->pool, width, bool);
    SV_TRY(reader->pool.status);
    SV_TRY(find_one_column(reader, "id", &reader->id));
    SV_TRY(find_one_column(reader, "label", &reader->label));
    SV_TRY(find_one_column(reader, "weight", &reader->weight));
    SV_TRY(mark_ignored(reader, ignored));

    const char *list = sv_option_text(reader->options, "columns");
    if (reader->wanted)
        SV_TRY(choose_for_model(reader));
    if (list && reader->chosen == 0)
        SV_TRY(choose_from_list(reader, list, ignored));
    offer(reader, &reader->id, own_id);
    offer(reader, &reader->label, own_label);
    if (own_label >= 0 && reader->columns[own_label].use == SV_INDEX)
        reader->columns[own_label].use = SV_NOT_CHOSEN;

    const bool listed = reader->chosen > 0;
    for (int64_t column = 0; !listed && column < width; column++) {
        if (reader->columns[column].use <= SV_ATTRIBUTE)
            reader->order[reader->chosen++] = column;
        if (reader->columns[column].use == SV_IF_NUMERIC && reader->by_order && width == reader->wanted_count)
            reader->columns[column].use = SV_ATTRIBUTE;
    }
    return SV_OK;
}

static int32_t check_attribute_count(const sv_reader *reader) {
    if (reader->chosen == 0)
        return SV_FAIL(
            SV_ERROR_DATA, "no column of numbers is there to be an attribute: %s",
            reader->near_miss
                ? reader->near_miss
                : "each is text, empty or left out; if the cells are not divided rightly, give --delimiter");
    if (reader->by_order && reader->chosen != reader->wanted_count)
        return SV_FAIL(SV_ERROR_DATA,
                       "there is no column \"%s\": without a header, the file's %" PRId64
                       " attributes cannot be matched to the model's %" PRId64 "; choose them with --columns",
                       sv_excerpt_of(reader->wanted[0]).text, reader->chosen, reader->wanted_count);
    return SV_OK;
}

static void list_skipped(sv_reader *reader) {
    static const char *const reasons[] = {[SV_INDEX] = "index",
                                          [SV_IGNORED] = "ignored",
                                          [SV_NOT_CHOSEN] = "not chosen",
                                          [SV_TEXT] = "text",
                                          [SV_EMPTY] = "empty"};
    sv_table *table = reader->table;
    for (int64_t column = 0; column < table->width; column++) {
        const sv_column *own = &reader->columns[column];
        const bool padding =
            own->unnamed && (own->use == SV_EMPTY || column >= reader->needed) && own->use != SV_TEXT;
        if (reasons[own->use] && !padding)
            table->skipped[table->skipped_count++] =
                (sv_skipped){table->file_names[column], reasons[own->use]};
    }
}

int32_t sv_list_columns(sv_reader *reader) {
    sv_table *table = reader->table;
    SV_TRY(check_attribute_count(reader));
    table->names = SV_NEW(&table->pool, reader->chosen, const char *);
    table->attribute_of = SV_NEW(&table->pool, table->width, int64_t);
    table->skipped = SV_NEW(&table->pool, table->width, sv_skipped);
    SV_TRY(table->pool.status);
    for (int64_t column = 0; column < table->width; column++)
        table->attribute_of[column] = -1;
    for (int64_t i = 0; i < reader->chosen; i++) {
        table->attribute_of[reader->order[i]] = i;
        table->names[i] = table->file_names[reader->order[i]];
    }
    list_skipped(reader);
    if (reader->by_order)
        sv_table_add_note(table, "there is no header, so the attributes are taken in the model's order");
    return reader->wanted ? sv_names_copy(&table->pool, reader->wanted, reader->chosen, "", 0, &table->names)
                          : SV_OK;
}
