/* A scene's columns, whatever their kind: their cells, levels, curves and titles. */
#ifndef SV_PLOT_COLUMNS_H
#define SV_PLOT_COLUMNS_H

#include "plot/scene.h"

/* Fills in the scene's `schema`, `columns` and `names`. Fails if a model knows other levels than the rows. */
int32_t sv_scene_list_columns(sv_scene *scene);

/* After that there is room for one more, which is column `index` of `cells`. */
void sv_scene_add_column(sv_scene *scene, const char *name, const sv_field *field, sv_matrix cells,
                         int64_t index);

/* NaN for a new row, in any column but an attribute. */
double sv_scene_cell(const sv_scene *scene, int64_t row, int64_t column);

/* In the plot's own rows. */
bool sv_column_has_cells(const sv_scene *scene, int64_t column);

/* The cells of all the scene's rows. Fails for an infinity. */
int32_t sv_column_values(const sv_scene *scene, int64_t column, sv_pool *pool, double **values);

/* The levels of all the scene's rows, as classes. Those of a flag without words are numbered. */
int32_t sv_column_classes(const sv_scene *scene, int64_t column, sv_pool *pool, sv_classes *classes);

/* That of the map, else of the HSOM, else NULL. */
const sv_scaler *sv_scene_scaler(const sv_scene *scene);

/* With the curve of the map or HSOM, if the column is an attribute and they bend it. */
sv_gauge sv_model_gauge(const sv_scene *scene, int64_t column);

/* With the curve that the default scaling gives `values[count]`. `field` is NULL for plain numbers. */
int32_t sv_fitted_gauge(const sv_field *field, const double *values, int64_t count, sv_pool *pool,
                        sv_gauge *gauge);

/* The first of those two for an attribute of a model, and otherwise the second. `values` are the rows'. */
int32_t sv_column_gauge(const sv_scene *scene, int64_t column, const double *values, sv_pool *pool,
                        sv_gauge *gauge);

/* Three texts as one. NULL if `first` is, or if the pool fails. */
const char *sv_joined(sv_pool *pool, const char *first, const char *joint, const char *second);

/* Such as "contract: One year", or "partner: yes" for a flag; `level` is otherwise -1 for the whole column.
 * This and the next three are NULL if the scene's pool fails. */
const char *sv_level_name(const sv_scene *scene, int64_t column, int64_t level);

/* A title has an arrow after an inverted column. */
const char *sv_level_title(const sv_scene *scene, int64_t column, int64_t level);
const char *sv_feature_title(const sv_scene *scene, const sv_map *map, int64_t feature);
const char *sv_column_title(const sv_scene *scene, int64_t column);

static inline bool sv_has_levels(const sv_field *field) {
    return !sv_is_measured(field);
}

#endif
