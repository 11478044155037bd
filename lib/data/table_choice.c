/* What the options and a model make of each column, before any cell is read. */
#include "data/column.h"

#include "base/names.h"
#include "base/text_set.h"
#include "data/joining.h"

/* Takes the next entry of an option's list. */
static int32_t next_column(sv_raw_table *raw, const char **list, const char *option, sv_column **column) {
    const char *entry = *list;
    int64_t index;
    if (sv_names_next(list, raw->table->file_names, raw->width, option, &index) != SV_OK) {
        SV_TRY(sv_table_next_column(raw->table, list, option, &index));
        const char *alias = raw->table->aliases ? raw->table->aliases[index] : NULL;
        if (!alias || strncmp(entry, alias, strlen(alias)) != 0)
            sv_raw_note(raw, "took the column \"%s\" for \"%.*s\" in " SV_OPTION("%s"),
                        sv_raw_name(raw, index).text, (int)strcspn(entry, ","), entry, option);
    }
    *column = &raw->settled[index];
    return SV_OK;
}

static int32_t find_one_column(sv_raw_table *raw, const char *option, int64_t *index) {
    const char *list = sv_option_text(raw->options, option);
    *index = -1;
    if (!list)
        return SV_OK;
    sv_column *column;
    SV_TRY(next_column(raw, &list, option, &column));
    if (*list)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " takes one column, not \"%s\"", option,
                       sv_option_text(raw->options, option));
    column->use = SV_SERVING;
    *index = column->index;
    return SV_OK;
}

static int32_t add_attribute(sv_raw_table *raw, sv_column *column) {
    if (column->use == SV_SERVING)
        return SV_FAIL_AT(SV_ERROR_OPTION, -1, column->index,
                          "the column \"%s\" cannot be both an attribute and the %s", sv_name_of(column).text,
                          column->index == raw->weight  ? "weight"
                          : column->index == raw->label ? "label"
                                                        : "id");
    if (column->use != SV_NAMED)
        raw->order[raw->chosen++] = column->index;
    column->use = SV_NAMED;
    return SV_OK;
}

static void leave_all_out(sv_raw_table *raw) {
    for (int64_t column = 0; column < raw->width; column++)
        if (raw->settled[column].use == SV_FREE)
            raw->settled[column].use = SV_NOT_CHOSEN;
}

void sv_bind_to_model(const sv_raw_table *raw, sv_column *column, int64_t place) {
    column->use = SV_NAMED;
    column->stated = true;
    column->model = raw->model ? &raw->model->fields[place] : NULL;
    const sv_field field = column->model ? *column->model : (sv_field){.kind = SV_NUMBER};
    column->order = field.kind == SV_DATE && column->field.kind == SV_DATE ? column->order : NULL;
    column->field = field;
}

/* Writes the file's column for each of the model's, as far as they are found, and returns how many that is.
 */
static int64_t match_model(const sv_raw_table *raw, sv_text_set *names, int64_t *columns) {
    for (int64_t column = 0; column < raw->width; column++)
        sv_text_set_add(names, raw->settled[column].name);
    int64_t found = 0;
    for (; found < raw->wanted_count; found++) {
        const char *name = sv_unguarded(raw->wanted[found]);
        columns[found] = sv_text_set_find(names, name);
        if (columns[found] < 0 && (columns[found] = sv_table_find_column(raw->table, name)) < 0)
            break;
    }
    return found;
}

static int32_t choose_for_model(sv_raw_table *raw) {
    sv_text_set names;
    int64_t *columns = SV_NEW(&raw->pool, raw->wanted_count, int64_t);
    SV_TRY(sv_text_set_make(&names, &raw->pool, raw->width));
    int64_t found = match_model(raw, &names, columns);
    raw->by_order = found < raw->wanted_count && !raw->headed;
    if (raw->by_order)
        return SV_OK;
    leave_all_out(raw);
    for (int64_t i = 0; i < found; i++) {
        sv_column *column = &raw->settled[columns[i]];
        SV_TRY(add_attribute(raw, column));
        if (strcmp(column->name, sv_unguarded(raw->wanted[i])) != 0)
            sv_raw_note(raw, "took the column \"%s\" for the model's \"%s\"", sv_name_of(column).text,
                        sv_excerpt_of(raw->wanted[i]).text);
        found = raw->chosen == i ? i : found; /* one column cannot stand for two */
    }
    if (found < raw->wanted_count)
        return SV_FAIL(SV_ERROR_DATA, "there is no column \"%s\", which the model needs",
                       sv_excerpt_of(raw->wanted[found]).text);
    return SV_OK;
}

static int32_t choose_from_list(sv_raw_table *raw, const char *list, const bool *ignored) {
    leave_all_out(raw);
    while (*list) {
        sv_column *column;
        SV_TRY(next_column(raw, &list, "columns", &column));
        if (!ignored[column->index])
            SV_TRY(add_attribute(raw, column));
    }
    return SV_OK;
}

static int32_t mark_ignored(sv_raw_table *raw, bool *ignored) {
    for (const char *list = sv_option_text(raw->options, "ignore"); list && *list;) {
        sv_column *column;
        SV_TRY(next_column(raw, &list, "ignore", &column));
        ignored[column->index] = true;
        if (column->use != SV_SERVING)
            column->use = SV_IGNORED;
    }
    return SV_OK;
}

static void mark_kept(sv_raw_table *raw) {
    for (const char *list = sv_option_text(raw->options, "keep"); list && *list;) {
        int64_t column;
        if (sv_table_next_column(raw->table, &list, "keep", &column) == SV_OK)
            raw->settled[column].kept = true;
    }
}

/* pandas calls a nameless index "Unnamed: 0". */
static int64_t own_id_column(const sv_raw_table *raw) {
    if (raw->id >= 0 || !raw->headed || raw->leading < 0)
        return raw->id;
    const sv_column *first = &raw->settled[raw->leading];
    const bool called_so =
        first->raw->unnamed || sv_same_words(first->name, "id") || !strcmp(first->name, "Unnamed: 0");
    return called_so && !first->stated ? first->index : -1;
}

/* A format's own id or label column serves unless the options gave it another use. */
static void offer(sv_raw_table *raw, int64_t *role, int64_t column, sv_use otherwise) {
    if (column < 0 || raw->settled[column].use != SV_INDEX)
        return;
    raw->settled[column].use = *role < 0 ? SV_SERVING : otherwise;
    *role = *role < 0 ? column : *role;
}

/* The target gives the labels by itself, so it may be named as the label too. */
static int32_t find_target(sv_raw_table *raw) {
    const int64_t of_model = sv_schema_target(raw->model);
    const char *given = raw->wanted ? NULL : sv_option_text(raw->options, "target"), *list = given;
    int64_t found =
        !raw->model || of_model < 0 ? -1 : sv_table_find_column(raw->table, raw->model->names[of_model]);
    if (list) {
        sv_column *column;
        SV_TRY(next_column(raw, &list, "target", &column));
        if (*list)
            return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("target") " takes one column, not \"%s\"", given);
        found = raw->target = column->index;
    }
    if (found >= 0 && (found == raw->label || raw->settled[found].use == SV_INDEX)) {
        raw->label = found == raw->label ? -1 : raw->label;
        raw->settled[found].use = SV_FREE;
    }
    return SV_OK;
}

/* It is an attribute whatever else is chosen. A free column is in the order already. */
static int32_t choose_target(sv_raw_table *raw) {
    if (raw->target < 0)
        return SV_OK;
    sv_column *column = &raw->settled[raw->target];
    if (column->use == SV_FREE && !column->raw->aside)
        column->use = SV_NAMED;
    return add_attribute(raw, column);
}

static int32_t assign_uses(sv_raw_table *raw) {
    const int64_t own_id = own_id_column(raw), own_label = raw->label;
    bool *ignored = SV_NEW(&raw->pool, raw->width, bool);
    SV_TRY(raw->pool.status);
    for (int64_t column = 0; column < raw->width; column++)
        raw->settled[column].use = column == own_id || column == own_label ? SV_INDEX
                                   : raw->columns[column].ignored          ? SV_IGNORED
                                                                           : SV_FREE;
    SV_TRY(find_one_column(raw, "id", &raw->id));
    SV_TRY(find_one_column(raw, "label", &raw->label));
    SV_TRY(find_one_column(raw, "weight", &raw->weight));
    SV_TRY(find_target(raw));
    SV_TRY(mark_ignored(raw, ignored));
    mark_kept(raw);

    const char *list = sv_option_text(raw->options, "columns");
    if (raw->wanted)
        SV_TRY(choose_for_model(raw));
    if (list && raw->chosen == 0)
        SV_TRY(choose_from_list(raw, list, ignored));
    offer(raw, &raw->id, own_id, SV_INDEX);
    offer(raw, &raw->label, own_label, SV_NOT_CHOSEN);
    const bool listed = raw->chosen > 0;
    for (int64_t column = 0; !listed && column < raw->width; column++)
        if (raw->settled[column].use == SV_FREE && !raw->columns[column].aside)
            raw->order[raw->chosen++] = column;
    return choose_target(raw);
}

static sv_need need_of(const sv_raw_table *raw, const sv_column *column) {
    if (column->index == raw->id || column->index == raw->label)
        return SV_TYPED_CELLS;
    if (raw->has_no_descriptions && column->use == SV_NOT_CHOSEN)
        return SV_NO_CELLS;
    if ((column->use == SV_IGNORED || column->use == SV_INDEX) && !column->kept)
        return SV_NO_CELLS;
    if (column->stated && column->field.kind != SV_NUMBER && column->field.kind != SV_FLAG)
        return SV_TYPED_CELLS;
    if (column->use != SV_NOT_CHOSEN || column->kept)
        return SV_CELLS;
    if (column->stated)
        return column->field.kind == SV_NUMBER ? SV_NO_CELLS : SV_CELLS;
    return sv_judge_name(column->name) == SV_OTHER_NAME ? SV_TELLING_CELLS : SV_CELLS;
}

static void note_overruled_kind(sv_raw_table *raw, const sv_column *column, int64_t place) {
    const sv_kind kind = raw->model ? raw->model->fields[place].kind : SV_NUMBER;
    if (column->stated && !column->by_wildcard && column->field.kind != kind)
        sv_raw_note(raw, "the model has \"%s\" as the kind %s, which " SV_OPTION("kind") " cannot change",
                    sv_name_of(column).text, sv_kind_name(kind));
}

int32_t sv_raw_choose(sv_raw_table *raw) {
    if (raw->joining)
        return sv_join_columns(raw);
    SV_TRY(sv_state_kinds(raw));
    SV_TRY(sv_state_layers(raw));
    SV_TRY(sv_drop_absent_layers(raw));
    SV_TRY(assign_uses(raw));
    for (int64_t i = 0; raw->wanted && raw->chosen == raw->wanted_count && i < raw->chosen; i++) {
        note_overruled_kind(raw, &raw->settled[raw->order[i]], i);
        sv_bind_to_model(raw, &raw->settled[raw->order[i]], i);
    }
    for (sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        if (column->index == raw->weight || (!column->stated && column->raw->declared)) {
            column->by_format = column->index != raw->weight;
            column->field.kind = column->index == raw->weight ? SV_NUMBER : column->raw->kind;
            column->stated = true;
        }
        column->kept |= column->raw->aside && (column->use == SV_FREE || column->use == SV_NOT_CHOSEN);
        if (column->raw->cofactor > 0 && !column->model && column->field.kind == SV_NUMBER) {
            column->field.curve = SV_ARCSINH;
            column->field.cofactor = column->raw->cofactor;
        }
        column->raw->need = need_of(raw, column);
    }
    return SV_OK;
}
