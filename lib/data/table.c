#include "data/table.h"

#include "base/names.h"
#include "base/numbers.h"
#include "base/text.h"
#include "data/cell.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void sv_table_destroy(sv_table *table) {
    if (!table)
        return;
    if (table->mapping)
        munmap(table->mapping, table->mapping_size);
    free(table->values);
    sv_schema_release(&table->schema);
    sv_schema_release(&table->description_schema);
    sv_buffer_release(&table->stored);
    sv_buffer_release(&table->id_text);
    sv_buffer_release(&table->notes);
    sv_pool_release(&table->pool);
    free(table);
}

static int64_t find_among(const char *const *names, int64_t count, const char *name) {
    int64_t found = -1, alike = 0;
    for (int64_t column = 0; column < count; column++) {
        if (!strcmp(names[column], name))
            return column;
        if (sv_same_words(names[column], name)) {
            found = column;
            alike++;
        }
    }
    return alike == 1 ? found : -1;
}

int64_t sv_table_find_column(const sv_table *table, const char *name) {
    const int64_t column = find_among(table->file_names, table->width, name);
    return column >= 0 || !table->aliases ? column : find_among(table->aliases, table->width, name);
}

int32_t sv_table_next_column(const sv_table *table, const char **list, const char *option, int64_t *column) {
    const int32_t status = sv_names_next(list, table->file_names, table->width, option, column);
    if (status == SV_OK)
        return SV_OK;
    char entry[SV_MESSAGE_BYTES];
    const size_t length = strcspn(*list, ",");
    sv_format(entry, sizeof entry, "%.*s", (int)length, *list);
    *column = sv_table_find_column(table, sv_trim(entry, (int64_t)strlen(entry)));
    *list += length + ((*list)[length] == ',');
    return *column < 0 ? status : SV_OK;
}

static int32_t choose(const sv_table *table, bool numbers_only, const char *list, const char *option,
                      int32_t *chosen) {
    SV_REQUIRE(table);
    SV_REQUIRE(list);
    SV_REQUIRE(option);
    SV_REQUIRE(chosen);
    memset(chosen, 0, (numbers_only ? table->matrix : table->attributes).columns * sizeof *chosen);
    while (*list) {
        int64_t column;
        SV_TRY(sv_table_next_column(table, &list, option, &column));
        const sv_column_info *info = &table->columns[column];
        const int64_t place = numbers_only ? info->number : info->attribute;
        if (place < 0)
            return SV_FAIL_AT(SV_ERROR_OPTION, -1, column,
                              SV_BARE_OPTION("%s") ": the column \"%s\" is not %s", option,
                              sv_excerpt_of(table->file_names[column]).text,
                              info->attribute < 0 ? "an attribute" : "one of numbers");
        chosen[place] = 1;
    }
    return SV_OK;
}

int32_t sv_table_choose(const sv_table *table, const char *list, const char *option, int32_t *chosen) {
    return choose(table, true, list, option, chosen);
}

int32_t sv_table_choose_attributes(const sv_table *table, const char *list, const char *option,
                                   int32_t *chosen) {
    return choose(table, false, list, option, chosen);
}

const sv_schema *sv_table_schema(const sv_table *table) {
    return table ? &table->schema : NULL;
}

const sv_matrix *sv_table_attributes(const sv_table *table) {
    return table ? &table->attributes : NULL;
}

const sv_schema *sv_table_description_schema(const sv_table *table) {
    return sv_table_descriptions(table) ? &table->description_schema : NULL;
}

const sv_matrix *sv_table_descriptions(const sv_table *table) {
    return table && table->descriptions.columns > 0 ? &table->descriptions : NULL;
}

int64_t sv_table_width(const sv_table *table) {
    return table ? table->width : 0;
}

const char *sv_table_column_info(const sv_table *table, int64_t column, const char *field) {
    if (column < 0 || column >= sv_table_width(table) || !field)
        return NULL;
    const sv_column_info *info = &table->columns[column];
    const char *name = table->file_names[column], *alias = table->aliases ? table->aliases[column] : name;
    const char *const values[] = {name, info->kind, info->role, info->reason,
                                  strcmp(alias, name) != 0 ? alias : NULL};
    const int place = sv_word_index("name kind role reason alias", ' ', field);
    return place < 0 ? NULL : values[place];
}

const sv_matrix *sv_table_matrix(const sv_table *table) {
    return table ? &table->matrix : NULL;
}

const char *const *sv_table_column_names(const sv_table *table) {
    return table ? table->names : NULL;
}

const char *sv_table_id_name(const sv_table *table) {
    return table ? table->id_name : NULL;
}

const char *const *sv_table_ids(const sv_table *table) {
    return table ? table->ids : NULL;
}

const char *sv_table_label_name(const sv_table *table) {
    return table ? table->label_name : NULL;
}

const int64_t *sv_table_labels(const sv_table *table) {
    return table ? table->labels : NULL;
}

const char *const *sv_table_label_texts(const sv_table *table) {
    return table ? table->label_texts : NULL;
}

int64_t sv_table_classes(const sv_table *table) {
    return table ? table->classes : 0;
}

const char *const *sv_table_class_names(const sv_table *table) {
    return table ? table->class_names : NULL;
}

const double *sv_table_row_weights(const sv_table *table) {
    return table ? table->row_weights : NULL;
}

const char *sv_table_skipped_name(const sv_table *table, int64_t index) {
    return table && index >= 0 && index < table->skipped_count ? table->skipped[index].name : NULL;
}

const char *sv_table_skipped_reason(const sv_table *table, int64_t index) {
    return table && index >= 0 && index < table->skipped_count ? table->skipped[index].reason : NULL;
}

sv_table_remark sv_table_remark_at(const sv_table *table, int64_t index) {
    sv_table_remark note = {0};
    if (table && index >= 0 && index < table->notes.size / (int64_t)sizeof note)
        memcpy(&note, table->notes.data + index * sizeof note, sizeof note);
    return note;
}

const char *sv_table_note(const sv_table *table, int64_t index) {
    return sv_table_remark_at(table, index).plain;
}

const char *sv_table_note_level(const sv_table *table, int64_t index) {
    return sv_table_remark_at(table, index).level;
}

const char *sv_table_note_with_flags(const sv_table *table, int64_t index) {
    return sv_table_remark_at(table, index).with_flags;
}
