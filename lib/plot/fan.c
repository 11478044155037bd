#include "plot/fan.h"

#include "base/numbers.h"
#include "map/map.h"
#include "plot/columns.h"

#include <somviz/polar.h>

enum { TICK = 4, TICK_SPACING = 70, LEVEL_ROOM = 110 };

static double rings_per_unit(const sv_map *map) {
    return (double)sv_map_rings(map) / sv_map_top(map);
}

double sv_fan_place(const sv_fan_axis *axis, double value) {
    return rings_per_unit(axis->map) * sv_scale_value(&axis->map->scaler, axis->gauge.column, value);
}

sv_fan_axis sv_fan_axis_of(const sv_map *map, int axis, sv_interval places) {
    const sv_scaler *scaler = &map->scaler;
    const int64_t column = sv_map_feature_column(map, map->arcs[axis].feature);
    const sv_field *field = &scaler->schema->fields[column];
    sv_fan_axis line = {map,
                        {field, scaler->curves[column].kind == SV_STRAIGHT ? NULL : scaler, column},
                        places,
                        {scaler->low[column], scaler->high[column]}};
    sv_interval_include(&line.places, 0);
    sv_interval_include(&line.places, sv_fan_place(&line, line.values.low));
    sv_interval_include(&line.places, sv_fan_place(&line, line.values.high));
    if (scaler->span[column] != 0 && !sv_has_levels(field)) {
        sv_interval_include(&line.values, sv_unscale(scaler, column, line.places.low / rings_per_unit(map)));
        sv_interval_include(&line.values, sv_unscale(scaler, column, line.places.high / rings_per_unit(map)));
    }
    return line;
}

sv_tick_labels sv_fan_ticks(const sv_fan_axis *axis, int most) {
    const sv_field *field = axis->gauge.field;
    if (field->kind != SV_FLAG)
        return sv_gauge_ticks(axis->gauge, axis->values, most);
    sv_tick_labels labels = {0};
    for (int level = 0; level < 2; level++)
        if (level >= axis->values.low && level <= axis->values.high)
            labels.at[labels.count++] = (struct sv_tick_label){
                level, level < field->levels ? field->level_names[level] : NULL, sv_count_text(level)};
    return labels;
}

void sv_draw_fan_axis(sv_page *page, const sv_fan_axis *axis, bool is_upright, const char *name, sv_box box,
                      double ring) {
    sv_canvas *canvas = &page->body;
    const double length = is_upright ? box.bottom - box.top : box.right - box.left;
    const sv_xy corner = {box.left, box.bottom};
    sv_draw_line(canvas, corner, is_upright ? (sv_xy){box.left, box.top} : (sv_xy){box.right, box.bottom},
                 SV_MUTED, 1);
    const sv_tick_labels ticks =
        sv_fan_ticks(axis, (int)sv_clamp(llround(length / TICK_SPACING), 2, SV_MOST_TICKS));
    const sv_lettering style = {.size = SV_SMALL_TEXT,
                                .colour = SV_MUTED,
                                .anchor = is_upright ? SV_END : SV_MIDDLE,
                                .room = LEVEL_ROOM};
    double widest = 0;
    for (const struct sv_tick_label *tick = ticks.at; tick < ticks.at + ticks.count; tick++) {
        const char *text = tick->name ? tick->name : tick->numeral.text;
        const double along = ring * sv_fan_place(axis, tick->value), outwards = is_upright ? M_PI : -M_PI / 2;
        const sv_xy at = is_upright ? (sv_xy){box.left, -along} : (sv_xy){along, box.bottom};
        if (sv_draw_text_if_free(canvas, sv_point_at(at, is_upright ? TICK + 4 : TICK + 10, outwards), text,
                                 style, 2))
            sv_draw_line(canvas, at, sv_point_at(at, TICK, outwards), SV_MUTED, 1);
        widest = fmax(widest, sv_text_size(text, style).x);
    }
    sv_draw_text(canvas,
                 is_upright ? (sv_xy){box.left - widest - 24, (box.top + box.bottom) / 2}
                            : (sv_xy){(box.left + box.right) / 2, box.bottom + 36},
                 name,
                 (sv_lettering){.size = SV_BODY_TEXT + 1,
                                .anchor = SV_MIDDLE,
                                .room = length,
                                .turn = is_upright ? M_PI / 2 : 0});
    if (axis->gauge.scaler)
        sv_say(&page->notes, "An axis follows its column’s scale, so its steps may be uneven.");
}
