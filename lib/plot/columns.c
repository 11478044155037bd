#include "plot/columns.h"

#include "base/matrix.h"
#include "base/names.h"
#include "hsom/hsom.h"
#include "map/map.h"
#include "summary/metaclusters.h"

#include <inttypes.h>

static const sv_field number_field = {.kind = SV_NUMBER, .weight = 1, .layer_weight = 1};

/* A cell is only an index, so with other levels it would be drawn under the wrong name. */
static int32_t check_model(const sv_schema *schema, const sv_schema *model, const char *what) {
    const int64_t column = model && model != schema ? sv_column_with_other_levels(model, schema) : -1;
    if (column < 0)
        return SV_OK;
    return SV_FAIL_AT(
        SV_ERROR_ARGUMENT, -1, column,
        "column %s has other levels in the %s than in the plot: read the rows with the %s's schema",
        schema->names[column], what, what);
}

/* Unnamed columns that are all like `field`. It needs no release, and is NULL if the pool fails. */
static const sv_schema *schema_of_alike(const sv_field *field, int64_t columns, sv_pool *pool) {
    sv_schema *schema = SV_NEW(pool, 1, sv_schema);
    sv_field *fields = SV_NEW(pool, columns, sv_field);
    if (pool->status != SV_OK || sv_names_copy(pool, NULL, columns, "x", 1, &schema->names) != SV_OK)
        return NULL;
    for (int64_t column = 0; column < columns; column++)
        fields[column] = *field;
    schema->fields = fields;
    schema->columns = columns;
    schema->numbered = true;
    return schema;
}

static int32_t choose_schema(sv_scene *scene) {
    const sv_plot *plot = scene->plot;
    const sv_schema *of_hsom = plot->hsom ? sv_hsom_schema(plot->hsom) : NULL;
    scene->schema = plot->schema ? plot->schema : scene->map ? sv_map_schema(scene->map) : of_hsom;
    if (!scene->schema)
        scene->schema = schema_of_alike(&number_field, plot->columns, scene->pool);
    SV_TRY(scene->pool->status);
    for (int64_t index = 0; index < plot->map_count; index++)
        SV_TRY(check_model(scene->schema, sv_map_schema(plot->maps[index]), "map"));
    return check_model(scene->schema, of_hsom, "HSOM");
}

void sv_scene_add_column(sv_scene *scene, const char *name, const sv_field *field, sv_matrix cells,
                         int64_t index) {
    scene->names[scene->column_count] = name;
    scene->columns[scene->column_count++] = (sv_scene_column){field, cells, index, false};
}

int32_t sv_scene_list_columns(sv_scene *scene) {
    const sv_plot *plot = scene->plot;
    const sv_schema *described = plot->description_schema;
    SV_TRY(choose_schema(scene));
    scene->first_extra = plot->columns + (described ? described->columns : 0);
    const int64_t room = scene->first_extra + plot->extra_count + 1;
    scene->columns = SV_NEW(scene->pool, room, sv_scene_column);
    scene->names = SV_NEW(scene->pool, room, const char *);
    SV_TRY(scene->pool->status);
    for (int64_t column = 0; column < plot->columns; column++) {
        sv_scene_add_column(scene, scene->schema->names[column], &scene->schema->fields[column],
                            plot->rows.data, column);
        scene->columns[column].inverted = sv_map_column_is_inverted(scene->map, column);
    }
    for (int64_t column = 0; described && column < described->columns; column++)
        sv_scene_add_column(scene, described->names[column], &described->fields[column], plot->descriptions,
                            column);
    for (int64_t extra = 0; extra < plot->extra_count; extra++)
        sv_scene_add_column(scene, plot->extras[extra].name, &number_field,
                            (sv_matrix)SV_MATRIX_F64(plot->extras[extra].values, scene->rows, 1), 0);
    return SV_OK;
}

double sv_scene_cell(const sv_scene *scene, int64_t row, int64_t column) {
    if (row < scene->rows)
        return sv_matrix_at(&scene->columns[column].cells, row, scene->columns[column].place);
    return column < scene->plot->columns
               ? sv_matrix_at(&scene->plot->new_rows.data, row - scene->rows, column)
               : NAN;
}

bool sv_column_has_cells(const sv_scene *scene, int64_t column) {
    for (int64_t row = 0; row < scene->rows; row++)
        if (!isnan(sv_scene_cell(scene, row, column)))
            return true;
    return false;
}

int32_t sv_column_values(const sv_scene *scene, int64_t column, sv_pool *pool, double **values) {
    *values = SV_NEW(pool, scene->all_rows, double);
    SV_TRY(pool->status);
    for (int64_t row = 0; row < scene->all_rows; row++) {
        (*values)[row] = sv_scene_cell(scene, row, column);
        if (isinf((*values)[row]))
            return SV_FAIL_AT(SV_ERROR_DATA, row, column, "row %" PRId64 " is infinite in column %s", row + 1,
                              scene->names[column]);
    }
    return SV_OK;
}

int32_t sv_column_classes(const sv_scene *scene, int64_t column, sv_pool *pool, sv_classes *classes) {
    sv_field field = *scene->columns[column].field;
    const char *const *names = field.levels ? field.level_names : NULL;
    if (field.kind == SV_FLAG)
        field.levels = 2;
    int64_t *levels = SV_NEW(pool, scene->all_rows, int64_t);
    SV_TRY(pool->status);
    for (int64_t row = 0; row < scene->all_rows; row++)
        levels[row] = sv_level_of(&field, sv_scene_cell(scene, row, column));
    *classes = (sv_classes){levels, names, field.levels, 0, scene->names[column]};
    return SV_OK;
}

static sv_gauge gauge_of(const sv_field *field, const sv_scaler *scaler, int64_t column) {
    const bool bends = scaler && sv_is_measured(field) && scaler->curves[column].kind != SV_STRAIGHT;
    return (sv_gauge){field, bends ? scaler : NULL, column};
}

const sv_scaler *sv_scene_scaler(const sv_scene *scene) {
    return scene->map          ? &scene->map->scaler
           : scene->plot->hsom ? &scene->plot->hsom->found.space.scaler
                               : NULL;
}

static const sv_scaler *scaler_of(const sv_scene *scene, int64_t column) {
    return column < scene->plot->columns ? sv_scene_scaler(scene) : NULL;
}

sv_gauge sv_model_gauge(const sv_scene *scene, int64_t column) {
    return gauge_of(scene->columns[column].field, scaler_of(scene, column), column);
}

int32_t sv_fitted_gauge(const sv_field *field, const double *values, int64_t count, sv_pool *pool,
                        sv_gauge *gauge) {
    const sv_schema *schema = schema_of_alike(field ? field : &number_field, 1, pool);
    sv_scaler *scaler = SV_NEW(pool, 1, sv_scaler);
    SV_TRY(pool->status);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(NULL, 0, &team));
    bool has_gaps;
    const int32_t status = sv_fit_scaler(scaler, pool, schema, NULL, SV_SCALE_MINMAX,
                                         &(sv_matrix)SV_MATRIX_F64(values, count, 1), NULL, team, &has_gaps);
    /* A column that no model could take, being empty or vast, can still be drawn. */
    *gauge = gauge_of(schema->fields, status == SV_OK ? scaler : NULL, 0);
    return status == SV_ERROR_DATA ? SV_OK : status;
}

int32_t sv_column_gauge(const sv_scene *scene, int64_t column, const double *values, sv_pool *pool,
                        sv_gauge *gauge) {
    *gauge = sv_model_gauge(scene, column);
    return scaler_of(scene, column) ? SV_OK : sv_fitted_gauge(gauge->field, values, scene->rows, pool, gauge);
}

const char *sv_joined(sv_pool *pool, const char *first, const char *joint, const char *second) {
    char *text =
        first ? SV_NEW(pool, (int64_t)(strlen(first) + strlen(joint) + strlen(second) + 1), char) : NULL;
    if (text)
        stpcpy(stpcpy(stpcpy(text, first), joint), second);
    return text;
}

static const char *with_arrow(const sv_scene *scene, int64_t column, const char *name) {
    return scene->columns[column].inverted ? sv_joined(scene->pool, name, "\u00A0", "↓") : name;
}

const char *sv_column_title(const sv_scene *scene, int64_t column) {
    return with_arrow(scene, column, scene->names[column]);
}

const char *sv_level_name(const sv_scene *scene, int64_t column, int64_t level) {
    const sv_field *field = scene->columns[column].field;
    if (field->kind == SV_FLAG)
        level = field->levels - 1;
    return level < 0 ? scene->names[column]
                     : sv_joined(scene->pool, scene->names[column], ": ", field->level_names[level]);
}

const char *sv_level_title(const sv_scene *scene, int64_t column, int64_t level) {
    return with_arrow(scene, column, sv_level_name(scene, column, level));
}

const char *sv_feature_title(const sv_scene *scene, const sv_map *map, int64_t feature) {
    return sv_level_title(scene, sv_map_feature_column(map, feature), sv_map_feature_level(map, feature));
}
