/* The first file gives the whole its columns, and every file's are matched to those. */
#include "data/column.h"
#include "data/joining.h"

enum { MOST_NEAR_NAMES = 100 }; /* each is sought among all the columns */

/* Rows without a target still serve, so the first file need not have it. NULL if it has, or there is none. */
static const char *absent_target(const sv_raw_table *file) {
    const char *name = sv_option_text(file->options, "target"), *list = name;
    if (file->wanted || !name || !*name || !file->headed || sv_same_words(name, SV_SAMPLE_COLUMN))
        return NULL;
    int64_t column;
    return sv_table_next_column(file->table, &list, "target", &column) == SV_OK ? NULL : name;
}

/* The whole also has the columns of the model that the first file may do without, and does. */
static int32_t name_like(sv_joining *joining, const sv_raw_table *file, const bool *supplied) {
    sv_raw_table *whole = &joining->whole;
    const char **names = SV_NEW(&whole->pool, file->width + file->wanted_count + 2, const char *);
    SV_TRY(whole->pool.status);
    for (int64_t column = 0; column < file->width; column++)
        names[column] = file->columns[column].unnamed ? NULL : file->settled[column].name;
    joining->width = joining->first_width = file->width;
    names[joining->width] = absent_target(file);
    joining->width += names[joining->width] != NULL;
    for (int64_t column = 0; supplied && column < file->wanted_count; column++) {
        const char *name = sv_unguarded(file->wanted[column]);
        if (!supplied[column] && !sv_same_words(name, SV_SAMPLE_COLUMN) &&
            sv_table_find_column(file->table, name) < 0)
            names[joining->width++] = name;
    }
    names[joining->width] = SV_SAMPLE_COLUMN;
    SV_TRY(sv_raw_name_columns(whole, names, joining->width + 1));
    for (int64_t column = 0; file->table->aliases && column < file->width; column++)
        SV_TRY(sv_raw_add_alias(whole, column, file->table->aliases[column]));
    if (strcmp(whole->settled[joining->width].name, SV_SAMPLE_COLUMN) != 0)
        sv_raw_inform(whole,
                      "the files have a column \"" SV_SAMPLE_COLUMN "\", so each row's file is in \"%s\"",
                      whole->settled[joining->width].name);
    return SV_OK;
}

static int32_t declare_samples(sv_joining *joining) {
    sv_raw_table *whole = &joining->whole;
    const char **names = SV_NEW(&whole->pool, joining->count, const char *);
    SV_TRY(whole->pool.status);
    for (int64_t part = 0; part < joining->count; part++)
        names[part] = joining->parts[part].name;
    sv_raw_declare(whole, joining->width, SV_CATEGORY);
    sv_raw_column *samples = &whole->columns[joining->width];
    samples->aside = SV_SAMPLE_COLUMN;
    samples->order = names;
    samples->order_count = joining->count;
    return SV_OK;
}

static int32_t take_after(sv_joining *joining, const sv_raw_table *file, const bool *supplied) {
    sv_raw_table *whole = &joining->whole;
    SV_TRY(name_like(joining, file, supplied));
    joining->columns = SV_NEW(&whole->pool, joining->width, sv_joined_column);
    SV_TRY(whole->pool.status);
    for (int64_t column = 0; column < file->width; column++) {
        whole->columns[column] = file->columns[column]; /* which has no cells yet */
        whole->columns[column].notation = (sv_notation){'.', 0};
    }
    whole->headed = file->headed;
    whole->id = file->id;
    whole->label = file->label;
    whole->leading = file->leading;
    SV_TRY(declare_samples(joining));
    return sv_raw_choose(whole);
}

/* Exact names go first, so that a near one never takes their column. */
static int32_t match_names(sv_joining *joining, sv_raw_table *file, bool *is_matched) {
    SV_SCOPED_POOL(pool);
    sv_text_set names;
    SV_TRY(sv_text_set_make(&names, &pool, file->width));
    for (int64_t column = 0; column < file->width; column++)
        sv_text_set_add(&names, file->settled[column].name);
    for (int turn = 0, sought = 0; turn < 2; turn++)
        for (int64_t column = 0; column < joining->width; column++) {
            const char *name = joining->whole.settled[column].name;
            int64_t *own = &joining->columns[column].own;
            if (turn == 1 && (*own >= 0 || sought++ >= MOST_NEAR_NAMES))
                continue;
            const int64_t found =
                turn == 0 ? sv_text_set_find(&names, name) : sv_table_find_column(file->table, name);
            *own = found >= 0 && !is_matched[found] ? found : -1;
            if (*own >= 0)
                is_matched[found] = true;
        }
    return SV_OK;
}

/* Nothing is lost where a model or a list has chosen the attributes. */
static void note_left_out(const sv_raw_table *raw, int64_t first, int64_t count,
                          const sv_joined_file *lacking) {
    const sv_raw_table *whole = raw->joining ? &raw->joining->whole : raw;
    if (count > 0 && !whole->wanted && !sv_option_text(whole->options, "columns"))
        sv_raw_note(raw, "left out \"%s\"%s, which %s lacks", sv_raw_name(raw, first).text,
                    count > 1 ? " and other columns" : "", lacking->name);
}

static void note_extra_columns(const sv_joining *joining, const sv_raw_table *file, const bool *is_matched) {
    int64_t count = 0, first = 0;
    for (int64_t column = file->width - 1; column >= 0; column--)
        if (!is_matched[column] && !file->columns[column].spare) {
            first = column;
            count++;
        }
    note_left_out(file, first, count, joining->parts);
}

static bool is_target(const sv_raw_table *whole, int64_t column) {
    return column == whole->target || whole->settled[column].field.is_target;
}

/* By an option or a model, and not only by default. */
static bool is_asked_for(const sv_raw_table *whole, int64_t column) {
    return whole->settled[column].use == SV_NAMED || whole->layering[column].is_named ||
           column == whole->weight || (column == whole->id && sv_option_text(whole->options, "id")) ||
           (column == whole->label && sv_option_text(whole->options, "label"));
}

static bool is_in_absent_layer(const sv_raw_table *whole, int64_t column, const bool *supplied) {
    if (!supplied || !whole->settled[column].model)
        return false;
    const int64_t place = whole->settled[column].model - whole->model->fields;
    return !supplied[whole->places ? whole->places[place] : place];
}

static int32_t pass_on_choice(sv_joining *joining, sv_raw_table *file, int64_t column, const bool *supplied) {
    const sv_raw_table *whole = &joining->whole;
    const sv_column *chosen = &whole->settled[column];
    sv_joined_column *joined = &joining->columns[column];
    if (joined->own < 0) {
        joined->lacking = joined->lacking ? joined->lacking : &joining->parts[joining->done];
        if (is_asked_for(whole, column) && !is_target(whole, column) &&
            !is_in_absent_layer(whole, column, supplied))
            return SV_FAIL(SV_ERROR_DATA, "it has no column \"%s\"", sv_name_of(chosen).text);
        return SV_OK;
    }
    sv_column *own = &file->settled[joined->own];
    own->raw->need = chosen->raw->need;
    own->stated = chosen->stated;
    own->field.kind = chosen->field.kind;
    file->id = column == whole->id ? joined->own : file->id;
    file->label = column == whole->label ? joined->own : file->label;
    return SV_OK;
}

int32_t sv_join_columns(sv_raw_table *file) {
    sv_joining *joining = file->joining;
    if (joining->is_sparse)
        return SV_FAIL(SV_ERROR_DATA, "its rows are not sparse, and those of %s are", joining->parts[0].name);
    bool *supplied = NULL; /* by column of a model */
    if (file->model && file->headed) {
        supplied = SV_NEW(&file->pool, file->model->columns, bool);
        SV_TRY(file->pool.status);
        SV_TRY(sv_find_present_layers(file, supplied));
    }
    if (joining->done == 0)
        SV_TRY(take_after(joining, file, supplied));
    if (!file->headed && file->width != joining->width)
        return SV_FAIL(SV_ERROR_DATA, "it has %" PRId64 " columns without names, and %s has %" PRId64,
                       file->width, joining->parts[0].name, joining->width);
    bool *is_matched = SV_NEW(&file->pool, file->width, bool);
    SV_TRY(file->pool.status);
    SV_TRY(match_names(joining, file, is_matched));
    note_extra_columns(joining, file, is_matched);
    file->id = file->label = -1;
    for (int64_t column = 0; column < joining->width; column++)
        SV_TRY(pass_on_choice(joining, file, column, supplied));
    return SV_OK;
}

static void leave_out(sv_raw_table *whole, int64_t column) {
    whole->settled[column].use = SV_IGNORED;
    whole->settled[column].kept = false;
    whole->columns[column].need = SV_NO_CELLS;
    whole->id = whole->id == column ? -1 : whole->id;
    whole->label = whole->label == column ? -1 : whole->label;
}

int32_t sv_keep_common_columns(sv_joining *joining) {
    sv_raw_table *whole = &joining->whole;
    int64_t count = 0, first = 0;
    bool has_common = false;
    for (int64_t column = joining->width - 1; column >= 0; column--) {
        const sv_column *settled = &whole->settled[column];
        const sv_joined_file *lacking = joining->columns[column].lacking;
        if (!lacking || settled->model) {
            has_common |= settled->use <= SV_NAMED;
        } else if (is_target(whole, column)) {
            sv_raw_note(whole, "%s has no column \"%s\", so those cells are missing", lacking->name,
                        sv_name_of(settled).text);
        } else {
            if (settled->use != SV_IGNORED && !settled->raw->spare) {
                first = column;
                count++;
            }
            leave_out(whole, column);
        }
    }
    if (count > 0 && !has_common)
        return SV_FAIL(SV_ERROR_DATA, "the files share no attribute: %s has no column \"%s\", which %s has",
                       joining->columns[first].lacking->name, sv_raw_name(whole, first).text,
                       joining->parts[0].name);
    note_left_out(whole, first, count, joining->columns[first].lacking);
    return SV_OK;
}
