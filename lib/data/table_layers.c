/* Layers while a table is read: those that the options state, and those of a model that the file lacks. */
#include "data/column.h"

#include "base/text_set.h"

int32_t sv_state_layers(sv_raw_table *raw) {
    raw->layering = SV_NEW(&raw->pool, raw->width, sv_layering);
    SV_TRY(raw->pool.status);
    if (raw->wanted)
        return sv_options_refuse(raw->options, SV_LAYER_OPTIONS,
                                 "a table for a model, which has its own layers");
    SV_TRY(sv_options_refuse(raw->options, "use_layers", "a table that is not for a model"));
    return sv_read_layering(raw->options, raw->table->file_names, raw->width, raw->table, &raw->pool,
                            raw->layering);
}

/* Counts each layer's columns that the file has. Without a header, only the target can be told to be absent.
 */
static int32_t count_present(const sv_raw_table *raw, const sv_layers *layers, int64_t *present) {
    const sv_schema *model = raw->model;
    SV_SCOPED_POOL(pool);
    sv_text_set names;
    SV_TRY(sv_text_set_make(&names, &pool, raw->width));
    for (int64_t column = 0; column < raw->width; column++)
        sv_text_set_add(&names, raw->settled[column].name);
    for (int64_t column = 0; column < model->columns; column++) {
        const char *name = sv_unguarded(model->names[column]);
        int64_t *count = &present[layers->of_column[column]];
        *count += raw->headed ? *count > 0 || sv_text_set_find(&names, name) >= 0 ||
                                    sv_table_find_column(raw->table, name) >= 0
                              : !model->fields[column].is_target || raw->width >= model->columns;
    }
    return SV_OK;
}

static void note_absent(const sv_raw_table *raw, const sv_layers *layers, const int64_t *present,
                        const bool *used) {
    for (int64_t column = 0, layer = 0; column < raw->model->columns; column++) {
        if (layers->of_column[column] != layer)
            continue;
        if (present[layer] == 0 && used[column] && layer != layers->target)
            sv_raw_note(raw, "there is no column of the layer \"%s\", so rows are placed without it",
                        sv_excerpt_of(layers->names[layer]).text);
        layer++;
    }
}

static int32_t keep_columns(sv_raw_table *raw, const bool *kept) {
    const sv_schema *whole = raw->model;
    sv_schema *part = sv_pool_copy(&raw->pool, whole, 1, sizeof *part);
    const char **names = SV_NEW(&raw->pool, whole->columns, const char *);
    sv_field *fields = SV_NEW(&raw->pool, whole->columns, sv_field);
    raw->places = SV_NEW(&raw->pool, whole->columns, int64_t);
    SV_TRY(raw->pool.status);
    part->columns = 0;
    for (int64_t column = 0; column < whole->columns; column++) {
        names[part->columns] = whole->names[column];
        fields[part->columns] = whole->fields[column];
        raw->places[part->columns] = column;
        part->columns += kept[column];
    }
    raw->wanted = part->names = names;
    raw->wanted_count = part->columns;
    part->fields = fields;
    raw->model = part;
    raw->whole_model = whole;
    return SV_OK;
}

/* A file with none of the layers that place rows is left to fail for its first missing column. */
int32_t sv_find_present_layers(const sv_raw_table *raw, bool *kept) {
    const sv_schema *model = raw->model;
    SV_SCOPED_POOL(pool);
    sv_layers layers;
    bool *used = SV_NEW(&pool, model->columns, bool);
    int64_t *present = SV_NEW(&pool, model->columns, int64_t);
    SV_TRY(sv_list_layers(model, &pool, &layers));
    SV_TRY(sv_used_columns(model, raw->options, used));
    SV_TRY(count_present(raw, &layers, present));
    bool can_place = false;
    for (int64_t column = 0; column < model->columns; column++)
        can_place |=
            used[column] && present[layers.of_column[column]] > 0 && !model->fields[column].is_target;
    for (int64_t column = 0; column < model->columns; column++) {
        const bool is_present = present[layers.of_column[column]] > 0;
        kept[column] =
            model->fields[column].is_target ? is_present : used[column] && (is_present || !can_place);
    }
    if (can_place)
        note_absent(raw, &layers, present, used);
    return SV_OK;
}

int32_t sv_drop_absent_layers(sv_raw_table *raw) {
    if (!raw->model)
        return SV_OK;
    bool *kept = SV_NEW(&raw->pool, raw->model->columns, bool);
    SV_TRY(raw->pool.status);
    SV_TRY(sv_find_present_layers(raw, kept));
    if (!memchr(kept, false, raw->model->columns))
        return SV_OK;
    if (!raw->headed && sv_option_given(raw->options, "use_layers"))
        return sv_options_refuse(raw->options, "use_layers", "a table without a header");
    return keep_columns(raw, kept);
}

/* Gives the attributes all the model's columns, with those that were dropped missing. */
static int32_t restore_absent_layers(sv_raw_table *raw) {
    sv_table *table = raw->table;
    const int64_t columns = raw->whole_model->columns;
    SV_TRY(sv_check_memory(8.0 * (double)raw->rows * (double)columns, "a table with the model's columns"));
    double *cells = SV_NEW(&table->pool, raw->rows * columns, double);
    SV_TRY(table->pool.status);
    for (int64_t row = 0; row < raw->rows; row++) {
        for (int64_t column = 0; column < columns; column++)
            cells[row * columns + column] = NAN;
        for (int64_t i = 0; i < raw->chosen; i++)
            cells[row * columns + raw->places[i]] = sv_matrix_at(&table->attributes, row, i);
    }
    for (int64_t i = 0; i < raw->chosen; i++)
        table->columns[raw->order[i]].attribute = raw->places[i];
    table->attributes = (sv_matrix)SV_MATRIX_F64(cells, raw->rows, columns);
    sv_pool_adopt(&table->pool, &table->schema.pool); /* which holds the names of the matrix */
    return sv_schema_replace(&table->schema, raw->whole_model, NULL, columns);
}

static int32_t apply_stated_layers(sv_raw_table *raw) {
    sv_table *table = raw->table;
    sv_layering *stated = SV_NEW(&raw->pool, raw->chosen, sv_layering);
    SV_TRY(raw->pool.status);
    for (int64_t column = 0; column < raw->width; column++) {
        const sv_layering *own = &raw->layering[column];
        if (table->columns[column].attribute >= 0)
            stated[table->columns[column].attribute] = *own;
        else if (own->is_named)
            return SV_FAIL_AT(SV_ERROR_OPTION, -1, column,
                              SV_BARE_OPTION("%s") ": the column \"%s\" is not an attribute",
                              own->layer ? "layer" : "column_weight", sv_raw_name(raw, column).text);
    }
    return sv_apply_layering(&table->schema, raw->options, stated,
                             raw->target < 0 ? -1 : table->columns[raw->target].attribute);
}

int32_t sv_settle_layers(sv_raw_table *raw) {
    return raw->whole_model ? restore_absent_layers(raw) : raw->wanted ? SV_OK : apply_stated_layers(raw);
}
