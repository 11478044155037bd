/* Reading the tables. */
#include "job.h"

enum { PIECE_CELLS = 1 << 22 };

/* A codebook has no names (x1, x2, ...), or has them with underscores for spaces, so it is matched in order.
 */
static int32_t check_codebook_fits(const job *work, const sv_map *codebook) {
    if (sv_map_columns(codebook) != work->columns)
        return FAIL(SV_ERROR_DATA,
                    "the codebook has %s and the table has %" PRId64 "; choose them with --columns",
                    counted(sv_map_columns(codebook), "attribute"), work->columns);
    for (int64_t column = 0; column < work->columns; column++) {
        const char *ours = column_name(work, column), *theirs = sv_map_column_name(codebook, column);
        const bool is_unnamed = same(theirs, format_text("x%" PRId64, column + 1)) ||
                                same(ours, format_text("x%" PRId64, column + 1));
        if (!is_unnamed && !same(replaced(printable(ours), ' ', '_'), theirs))
            return FAIL(SV_ERROR_DATA,
                        "attribute %" PRId64 " is \"%s\" in the codebook and \"%s\" in the table", column + 1,
                        theirs, ours);
    }
    return SV_OK;
}

/* What in the command has room for numbers only, or NULL. */
static const char *numbers_only(const request *asked) {
    for (const output_file *file = asked->outputs; file < asked->outputs + asked->output_count; file++)
        if (same(file->flag, "export") && is_codebook(file->path))
            return file->path;
    return is_codebook(asked->model_path)       ? asked->model_path
           : flag_value(asked, "start-weights") ? "--start-weights"
                                                : NULL;
}

static int32_t refuse_categories(const job *work, const char *whom) {
    for (int64_t column = 0; column < work->columns; column++)
        if (same(sv_schema_kind(work->schema, column), "category"))
            return FAIL(MISUSE,
                        "%s has one number for each attribute, and \"%s\" is a category; leave it out", whom,
                        column_name(work, column));
    return SV_OK;
}

static void pass_on_notes(const sv_table *table, const char *prefix) {
    for (int64_t index = 0; sv_table_note(table, index); index++)
        note("%s%s", prefix, sv_table_note_with_flags(table, index));
}

/* A column that the result leaves out may still colour its pictures. */
static int32_t keep_colours(const request *asked, sv_options *options) {
    const char *colour = flag_value(asked, "colour"), *kept = flag_value(asked, "keep");
    if (!colour || has_word("auto label cluster none", colour))
        return SV_OK;
    return reported(sv_options_set(options, "keep", kept ? format_text("%s,%s", kept, colour) : colour));
}

static int32_t name_codebook(job *work) {
    TRY(check_codebook_fits(work, work->map));
    const char **names = NEW(work->columns, const char *);
    for (int64_t column = 0; column < work->columns; column++)
        names[column] = column_name(work, column);
    return reported(sv_map_set_column_names(work->map, names, work->columns));
}

int32_t read_table(job *work) {
    const request *asked = work->asked;
    const bool has_codebook = is_codebook(asked->model_path);
    sv_options *options;
    TRY(options_for(asked, "table", &options));
    TRY(keep_colours(asked, options));
    if (!has_codebook)
        CALL(sv_options_set_schema(options, work->schema));
    if ((has_codebook || !work->schema) && numbers_only(asked) && !flag_value(asked, "categories"))
        CALL(sv_options_set(options, "categories", "describe"));
    if (asked->input_count > 1 || flag_value(asked, "draw")) {
        TRY(read_files(work, options));
    } else {
        CALL(sv_table_read(asked->input_path, options, &work->lone_table));
        work->table = work->lone_table;
    }
    pass_on_notes(work->table, "");
    work->data = sv_table_attributes(work->table);
    work->schema = sv_table_schema(work->table);
    work->columns = work->data->columns;
    if (numbers_only(asked))
        TRY(refuse_categories(work, numbers_only(asked)));
    return has_codebook ? name_codebook(work) : SV_OK;
}

/* It is saved as the input is, but need have only the attributes and any --id. */
int32_t read_overlay(job *work) {
    static const char *const inputs_own[] = {"label", "weight", "columns", "ignore",       "kind",
                                             "keep",  "draw",   "layer",   "layer_weight", "column_weight"};
    sv_options *options;
    TRY(options_for(work->asked, "table", &options));
    for (int i = 0; i < COUNT(inputs_own); i++)
        CALL(sv_options_set(options, inputs_own[i], NULL));
    CALL(sv_options_set_schema(options, work->schema));
    CALL(sv_table_read(flag_value(work->asked, "overlay"), options, &work->overlay));
    pass_on_notes(work->overlay, "--overlay: ");
    return SV_OK;
}

static int32_t start_from_codebook(job *work, const sv_map *codebook, sv_options *options) {
    TRY(check_codebook_fits(work, codebook));
    if (!flag_value(work->asked, "grid"))
        CALL(sv_options_set(options, "grid", sv_map_option(codebook, "grid")));
    if (!flag_value(work->asked, "lattice"))
        CALL(sv_options_set(options, "lattice", sv_map_option(codebook, "lattice")));
    const int64_t units = sv_map_units(codebook);
    double *values = NEW(units * work->columns, double);
    CALL(sv_map_weights(codebook, values));
    CALL(sv_map_create(options, &work->map));
    return reported(sv_map_set_start(work->map, &(sv_matrix)SV_MATRIX_F64(values, units, work->columns)));
}

static int32_t start_from_table(job *work, const sv_table *weights, const sv_options *options) {
    pass_on_notes(weights, "--start-weights: ");
    CALL(sv_map_create(options, &work->map));
    return reported(sv_map_set_start(work->map, sv_table_attributes(weights)));
}

/* A unit's weight for a flag or an ordinal is any number. */
static int32_t read_weights(const job *work, const char *path, sv_table **table) {
    sv_options *options = new_options();
    sv_schema *schema;
    CALL(sv_schema_create(&schema));
    int32_t status = SV_OK;
    for (int64_t column = 0; column < work->columns && status == SV_OK; column++)
        status =
            sv_schema_add(schema, column_name(work, column),
                          same(sv_schema_kind(work->schema, column), "date") ? "date" : "number", NULL, 0);
    if (status == SV_OK)
        status = sv_options_set_schema(options, schema);
    if (status == SV_OK)
        status = sv_table_read(path, options, table);
    sv_schema_destroy(schema);
    return reported(status);
}

int32_t create_from_start_weights(job *work, sv_options *options) {
    const char *path = flag_value(work->asked, "start-weights");
    sv_map *codebook = NULL;
    sv_table *table = NULL;
    if (is_codebook(path))
        CALL(sv_map_import(path, NULL, &codebook));
    else
        TRY(read_weights(work, path, &table));
    const int32_t status =
        codebook ? start_from_codebook(work, codebook, options) : start_from_table(work, table, options);
    sv_map_destroy(codebook);
    sv_table_destroy(table);
    return status;
}

const char *input_name(const job *work) {
    if (work->asked->input_count > 1)
        return counted(work->asked->input_count, "file");
    const char *path = work->asked->input_path ? work->asked->input_path : work->asked->model_path;
    return same(path, "-") ? "standard input" : basename(path);
}

int32_t name_attributes(const job *work, const char *flag_name, sv_options *options) {
    const char *list = flag_value(work->asked, flag_name);
    if (!list || !work->table)
        return SV_OK;
    int32_t *chosen = NEW(work->columns, int32_t);
    CALL(sv_table_choose_attributes(work->table, list, flag_name, chosen));
    const char **names = NEW(work->columns, const char *);
    int64_t count = 0;
    for (int64_t column = 0; column < work->columns; column++)
        if (chosen[column])
            names[count++] = column_name(work, column);
    return reported(sv_options_set(options, flag_name, joined(names, count, ",")));
}

int32_t describe_columns(const job *work, sv_options *options) {
    for (const flag *item = all_flags(); item->name; item++)
        if (is_curve_flag(item))
            TRY(name_attributes(work, item->name, options));
        else if (is_layer_flag(item))
            CALL(sv_options_set(options, item->option, NULL));
    return reported(sv_options_set_schema(options, work->schema));
}

sv_matrix piece_of(const job *work, int64_t first) {
    sv_matrix piece = {0};
    sv_matrix_rows(work->data, first,
                   1024 + PIECE_CELLS / (work->data->columns + sv_map_target_classes(work->map) + 32),
                   &piece);
    return piece;
}

/* The table up to the same row fails in the same way, and its message has the table's own row number. */
int32_t reported_from(const job *work, int64_t first, int32_t status) {
    if (status != SV_OK && first > 0 && sv_last_error_row() >= 0) {
        sv_matrix so_far = *work->data;
        so_far.rows = first + sv_last_error_row() + 1;
        CALL(sv_map_winners(work->map, &so_far, NULL, NULL));
    }
    return reported(status);
}
