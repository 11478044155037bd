/* Each column's kind and role, its statistics over all rows, and its curve or its levels. */
#include "plot/report/report.h"

#include "base/numbers.h"
#include "map/map.h"
#include "metrics/profile.h"
#include "plot/leading.h"
#include "summary/tally.h"

#include <string.h>

enum {
    MOST_PAGE_COLUMNS = 1024, /* of attributes, and again of the others */
    MOST_SPARSE_COLUMNS = 200,
    MOST_NAME_BYTES = 400,
    ALL_LEVELS_BYTES = 1000000
};

static sv_moments moments_along(const sv_curve *curve, const double *values, int64_t rows) {
    enum { WAYS = 8 }; /* so that no update waits for the last */
    sv_moments moments = {0}, ways[WAYS] = {0};
    for (int64_t row = 0; row < rows; row++)
        if (!isnan(values[row]))
            sv_moments_add(&ways[row % WAYS], (sv_moments){1, sv_curve_height(curve, values[row]), 0});
    for (int way = 0; way < WAYS; way++)
        sv_moments_add(&moments, ways[way]);
    return moments;
}

static sv_interval write_statistics(const sv_field *field, const double *values, int64_t rows,
                                    sv_buffer *json) {
    const sv_interval range = sv_interval_of(values, rows);
    const sv_moments moments = moments_along(&(sv_curve){.kind = SV_STRAIGHT}, values, rows);
    const sv_curve curve = sv_averaging_curve(field);
    if (curve.kind != SV_STRAIGHT && moments.weight > 0) {
        const sv_moments heights = moments_along(&curve, values, rows);
        sv_json_open(json, "arcsinh", "{");
        sv_json_real(json, "cofactor", curve.cofactor);
        sv_json_real(json, "mean", heights.mean);
        sv_json_rounded(json, "deviation", sv_moments_deviation(heights), 6);
        sv_json_close(json, "}");
    }
    sv_json_real(json, "least", range.low);
    sv_json_real(json, "most", range.high);
    sv_json_real(json, "mean", moments.weight > 0 ? moments.mean : NAN);
    sv_json_rounded(json, "deviation", sv_moments_deviation(moments), 6);
    sv_json_integer(json, "missing", rows - (int64_t)moments.weight);
    return range;
}

/* As [level, name, rows], in the order of their markers. */
static int32_t write_levels(sv_report *report, sv_page_column *column, sv_pool *scratch, sv_buffer *json) {
    sv_classes levels;
    sv_key *key = &column->levels;
    SV_TRY(sv_column_classes(&report->scene, column->index, scratch, &levels));
    SV_TRY(sv_key_of_classes(&levels, report->scene.rows, scratch, key));
    key->classes.of_row = NULL;
    key->entry_of_class = sv_pool_copy(&report->pool, key->entry_of_class, levels.count, 1);
    sv_json_integer(json, "rareLevels", key->rare_classes);
    sv_json_open(json, "levels", "[");
    for (int entry = 0; entry < key->count; entry++) {
        char number[SV_REAL_BYTES];
        sv_json_open(json, NULL, "[");
        sv_json_integer(json, NULL, key->entries[entry].index);
        sv_json_clipped(json, NULL, sv_class_name(&levels, key->entries[entry].index, number),
                        report->name_bytes);
        sv_json_integer(json, NULL, key->entries[entry].rows);
        sv_json_close(json, "]");
    }
    sv_json_close(json, "]");
    return report->pool.status;
}

/* `span` is how far apart, once scaled, the column's least and most are, or any two levels of a category. */
static void write_use(const sv_report *report, int64_t column, sv_interval range, sv_buffer *json) {
    const sv_scaler *scaler = report->scaler;
    const bool is_category = sv_is_category(scaler, column);
    const double low = sv_scale_value(scaler, column, is_category ? 0 : range.low),
                 high = sv_scale_value(scaler, column, is_category ? 1 : range.high);
    const sv_field *field = &scaler->schema->fields[column];
    const sv_map *map = report->scene.map;
    sv_json_flag(json, "isUsed", true);
    if (field->is_target)
        sv_json_flag(json, "isTarget", true);
    if (map && map->hidden && map->hidden[column])
        sv_json_flag(json, "isHidden", true);
    if (field->layer)
        sv_json_clipped(json, "layer", field->layer, MOST_NAME_BYTES);
    if (field->layer_weight != 1)
        sv_json_real(json, "layerWeight", field->layer_weight);
    if (field->weight != 1)
        sv_json_real(json, "weight", field->weight);
    sv_json_flag(json, "isInverted", report->scene.columns[column].inverted);
    sv_json_rounded(json, "span", (is_category ? M_SQRT2 : 1) * fabs(high - low), 6);
}

static int32_t write_column(sv_report *report, sv_page_column *column, sv_buffer *json) {
    const sv_scene *scene = &report->scene;
    const sv_field *field = scene->columns[column->index].field;
    SV_SCOPED_POOL(pool);
    double *values;
    SV_TRY(sv_column_values(scene, column->index, &pool, &values));
    sv_json_open(json, NULL, "{");
    sv_json_text(json, "name", scene->names[column->index]);
    sv_json_text(json, "kind", sv_kind_name(field->kind));
    const sv_interval range = write_statistics(field, values, scene->rows, json);
    if (column->index < scene->plot->columns)
        write_use(report, column->index, range, json);
    else
        sv_json_flag(json, "describes", column->index < scene->first_extra);
    if (sv_has_levels(field)) {
        SV_TRY(write_levels(report, column, &pool, json));
    } else {
        sv_gauge gauge;
        SV_TRY(sv_column_gauge(scene, column->index, values, &pool, &gauge));
        if (gauge.scaler)
            sv_json_text(json, "scale", sv_curve_name(sv_gauge_curve(gauge)));
        sv_report_curve(report, gauge, range, json);
    }
    sv_json_close(json, "}");
    return SV_OK;
}

/* The table's columns that are no attributes, as [name, kind, role, reason]. */
static void write_other_roles(const sv_table *table, sv_buffer *json) {
    static const char *const fields[] = {"name", "kind", "role", "reason"};
    sv_json_open(json, "otherRoles", "[");
    for (int64_t column = 0, count = 0; column < sv_table_width(table) && count < MOST_PAGE_COLUMNS;
         column++) {
        if (sv_word_index("attribute target", ' ', sv_table_column_info(table, column, "role")) >= 0)
            continue;
        count++;
        sv_json_open(json, NULL, "[");
        for (int64_t field = 0; field < SV_COUNT(fields); field++)
            sv_json_clipped(json, NULL, sv_table_column_info(table, column, fields[field]), MOST_NAME_BYTES);
        sv_json_close(json, "]");
    }
    sv_json_close(json, "]");
}

/* For sparse rows; and the column that colours them must be among these. */
static int32_t choose_leading(const sv_scene *scene, sv_choice *leading) {
    sv_key key;
    SV_TRY(sv_scene_key(scene, &key));
    SV_TRY(sv_leading_columns(scene, MOST_SPARSE_COLUMNS, leading));
    for (int64_t i = 0; i < leading->count; i++)
        if (scene->names[leading->items[i]] == key.title)
            return SV_OK;
    for (int64_t column = 0; column < scene->plot->columns; column++)
        if (scene->names[column] == key.title)
            leading->items[leading->count - 1] = column;
    return SV_OK;
}

int32_t sv_report_columns(sv_report *report, sv_buffer *json) {
    const sv_scene *scene = &report->scene;
    sv_choice leading = {0};
    if (sv_scene_wants_leading(scene) && scene->plot->columns > MOST_SPARSE_COLUMNS)
        SV_TRY(choose_leading(scene, &leading));
    const int64_t attributes =
        leading.items ? leading.count : sv_min(scene->plot->columns, MOST_PAGE_COLUMNS);
    report->column_count = attributes + sv_min(scene->column_count - scene->plot->columns, MOST_PAGE_COLUMNS);
    report->columns = SV_NEW(&report->pool, report->column_count, sv_page_column);
    report->name_bytes = sv_min(ALL_LEVELS_BYTES / SV_CLASS_STYLES / report->column_count, MOST_NAME_BYTES);
    SV_TRY(report->pool.status);
    sv_json_integer(json, "attributeCount", scene->plot->columns);
    sv_json_integer(json, "columnCount", scene->column_count);
    sv_json_flag(json, "isWeighted", scene->plot->weights != NULL);
    sv_json_open(json, "columns", "[");
    for (int64_t i = 0; i < report->column_count; i++) {
        report->columns[i].index = i >= attributes ? i - attributes + scene->plot->columns
                                   : leading.items ? leading.items[i]
                                                   : i;
        SV_TRY(write_column(report, &report->columns[i], json));
    }
    sv_json_close(json, "]");
    write_other_roles(scene->plot->table, json);
    return SV_OK;
}
