#include "prediction.h"

static bool has_target_column(const sv_table *table) {
    for (int64_t column = 0; column < sv_table_width(table); column++)
        if (same(sv_table_column_info(table, column, "role"), "target"))
            return !same(sv_table_column_info(table, column, "kind"), "empty");
    return false;
}

static double span_of(const sv_map *map, int64_t column) {
    double *low = NEW(sv_map_columns(map), double), *high = NEW(sv_map_columns(map), double);
    sv_map_ranges(map, low, high); /* a trained map has them */
    return high[column] - low[column];
}

predictions *new_predictions(const job *work, int64_t rows) {
    const int64_t column = sv_map_target(work->map), classes = sv_map_target_classes(work->map);
    if (column < 0)
        return NULL;
    const bool is_label = same(sv_table_label_name(whole_table(work)), column_name(work, column));
    predictions *room = NEW(1, predictions);
    *room = (predictions){work->map,
                          column,
                          classes,
                          has_target_column(whole_table(work)) && !is_label,
                          span_of(work->map, column),
                          NEW(rows, double),
                          NEW(rows * classes, double)};
    return room;
}

static const char *probability_heading(const predictions *room, int64_t class_index) {
    const char *name = sv_schema_level(sv_map_schema(room->map), room->target, class_index);
    return name ? format_text("probability_%s", name) : format_text("probability_%" PRId64, class_index);
}

bool is_prediction_heading(const predictions *room, const char *name) {
    bool is_taken = room && same(name, "predicted");
    for (int64_t i = 0; room && i < room->classes; i++)
        is_taken |= same(name, probability_heading(room, i));
    return is_taken;
}

void print_prediction_headings(csv *out, const predictions *room, const char *target_heading) {
    if (room->repeats_target)
        csv_text(out, target_heading);
    csv_text(out, "predicted");
    for (int64_t i = 0; i < room->classes; i++)
        csv_text(out, probability_heading(room, i));
}

void print_prediction(csv *out, const predictions *room, const sv_matrix *rows, int64_t row) {
    const sv_schema *schema = sv_map_schema(room->map);
    const char *cell = (const char *)rows->data + row * rows->row_stride + room->target * rows->column_stride;
    if (room->repeats_target)
        csv_cell(out, schema, room->target,
                 rows->type == SV_FLOAT32 ? *(const float *)cell : *(const double *)cell, rows->type);
    if (same(sv_schema_kind(schema, room->target), "number"))
        csv_amount(out, room->predicted[row], room->span);
    else
        csv_cell(out, schema, room->target, room->predicted[row], SV_FLOAT64);
    for (int64_t i = 0; i < room->classes; i++)
        csv_rounded(out, room->probabilities[row * room->classes + i]);
}
