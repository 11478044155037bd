/* Loading a model, and checking the command line against it. */
#include "job.h"

bool is_codebook(const char *path) {
    return path && has_word("cod wts", extension_of(path));
}

static int32_t open_model(job *work) {
    const char *path = work->asked->model_path;
    if (is_codebook(path))
        return reported(sv_map_import(path, NULL, &work->map));
    if (same(path, "-"))
        path = "/dev/stdin";
    CALL(sv_model_load(path, &work->map, &work->hsom));
    if (work->asked->action->id == MAP && !work->map)
        return FAIL(SV_ERROR_FORMAT, "--resume needs a map, and %s holds clusters", path);
    return SV_OK;
}

const char *model_option(const job *work, const flag *item) {
    if (!is_model_flag(item))
        return NULL;
    if (same(item->name, "target"))
        return sv_map_column_name(work->map, sv_map_target(work->map));
    const bool is_the_maps = work->map && has_word(item->topics, "map");
    const char *value =
        is_the_maps ? sv_map_option(work->map, item->option) : sv_hsom_option(work->hsom, item->option);
    return value && *value ? value : NULL;
}

/* The flags that made a model may be given again, but cannot change it. Beside --resume, those of clusters
 * are for a new search. Lists of attributes are compared once the table tells what their positions mean. */
static int32_t check_same_options(const job *work) {
    for (const flag *item = all_flags(); item->name; item++) {
        const char *value = flag_value(work->asked, item->name), *saved = model_option(work, item);
        const bool is_compared = is_model_flag(item) && !same(item->name, "invert") && !is_curve_flag(item) &&
                                 (work->asked->action->id != MAP || has_word(item->topics, "map"));
        if (value && is_layer_flag(item) && !same(item->name, "target"))
            return FAIL(MISUSE, "--%s is for a new model: a saved one keeps its own layers and weights",
                        item->name);
        if (value && is_compared && !same(value, saved))
            return FAIL(MISUSE, "--%s cannot be changed: the model has %s", item->name,
                        saved ? saved : "none");
    }
    return SV_OK;
}

static int32_t check_outputs(const job *work) {
    static const char *const map_flags[] = {"fill", "export", "classify"};
    for (int i = 0; i < COUNT(map_flags); i++)
        if (!work->map && flag_value(work->asked, map_flags[i]))
            return FAIL(MISUSE, "--%s needs a map, and %s holds clusters", map_flags[i],
                        work->asked->model_path);
    if (work->asked->action->id == PROJECT && flag_value(work->asked, "classify") &&
        sv_map_classes(work->map) == 0)
        return FAIL(MISUSE, "--classify needs a grid map that was trained with --label, and %s is not one",
                    work->asked->model_path);
    return SV_OK;
}

int32_t load_model(job *work) {
    TRY(open_model(work));
    work->schema = work->map ? sv_map_schema(work->map) : sv_hsom_schema(work->hsom);
    work->columns = sv_schema_columns(work->schema);
    TRY(check_same_options(work));
    TRY(check_outputs(work));
    sv_options *options;
    TRY(run_options(work->asked, &options));
    if (work->map)
        CALL(sv_map_configure(work->map, options));
    return work->hsom ? reported(sv_hsom_configure(work->hsom, options)) : SV_OK;
}

static int32_t check_inversion(const job *work) {
    const char *list = flag_value(work->asked, "invert");
    if (!list)
        return SV_OK;
    int32_t *chosen = NEW(work->columns, int32_t);
    CALL(sv_table_choose_attributes(work->table, list, "invert", chosen));
    for (int64_t column = 0; work->map && column < work->columns; column++)
        if (chosen[column] != sv_map_column_is_inverted(work->map, column))
            return FAIL(MISUSE, "--invert cannot be changed: the model differs in \"%s\"",
                        column_name(work, column));
    if (!work->map && work->asked->action->id != MAP)
        note("--invert changes nothing here: rows cluster alike whichever way a column runs");
    return SV_OK;
}

static int32_t check_curve(const job *work, const char *curve) {
    int32_t *chosen = NEW(work->columns, int32_t);
    CALL(sv_table_choose_attributes(work->table, flag_value(work->asked, curve), curve, chosen));
    for (int64_t column = 0; work->asked->model_path && column < work->columns; column++) {
        const char *saved =
            work->map ? sv_map_column_scale(work->map, column) : sv_hsom_column_scale(work->hsom, column);
        if (chosen[column] && !same(saved, curve))
            return FAIL(MISUSE, "--%s cannot be changed: the model scales \"%s\" as %s", curve,
                        column_name(work, column), saved);
    }
    return SV_OK;
}

int32_t check_attribute_lists(const job *work) {
    for (const flag *item = all_flags(); item->name; item++)
        if (is_curve_flag(item) && flag_value(work->asked, item->name))
            TRY(check_curve(work, item->name));
    return check_inversion(work);
}
