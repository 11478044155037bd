/* The ground that the rows stand on: sectors, or units, or plain axes; and the density of a large table. */
#include "plot/report/report.h"

#include "base/numbers.h"
#include "map/map.h"
#include "plot/arcs.h"
#include "plot/fan.h"
#include "plot/rings.h"

#include <somviz/grid.h>
#include <somviz/polar.h>

#include <math.h>
#include <string.h>

enum { MOST_DRAWN_UNITS = 100000, MOST_MARKERS = 4000, DENSITY_SIDE = 160, MOST_NAME_BYTES = 200 };

static const char *const scale_names[] = {[SV_SCALE_MINMAX] = "minmax",
                                          [SV_SCALE_COMMON] = "common",
                                          [SV_SCALE_RANGE] = "range",
                                          [SV_SCALE_ZSCORE] = "zscore",
                                          [SV_SCALE_NONE] = "none"};

/* As whole percentages of the largest. Only 0 becomes 0. */
static void write_shades(sv_buffer *json, const char *key, const double *amounts, int64_t count) {
    const double most = sv_interval_of(amounts, count).high;
    sv_json_open(json, key, "[");
    for (int64_t i = 0; i < count; i++)
        sv_json_integer(json, NULL, amounts[i] > 0 ? (int64_t)ceil(100 * (amounts[i] / most)) : 0);
    sv_json_close(json, "]");
}

/* As [name, whether it is inverted]. */
static void write_feature(const sv_scene *scene, int64_t feature, sv_buffer *json) {
    const int64_t column = sv_map_feature_column(scene->map, feature);
    sv_json_open(json, NULL, "[");
    sv_json_clipped(json, NULL, sv_level_name(scene, column, sv_map_feature_level(scene->map, feature)),
                    MOST_NAME_BYTES);
    sv_json_flag(json, NULL, scene->columns[column].inverted);
    sv_json_close(json, "]");
}

/* Each is [start, end, middle, feature], with a second feature if it has one. */
static int32_t write_arcs(const sv_scene *scene, sv_buffer *json) {
    sv_arcs arcs;
    SV_TRY(sv_arcs_of(scene->map, scene->pool, &arcs));
    sv_json_open(json, "arcs", "[");
    for (int64_t arc = 0; arc < arcs.count; arc++) {
        sv_json_open(json, NULL, "[");
        sv_json_rounded(json, NULL, arcs.starts[arc], 9);
        sv_json_rounded(json, NULL, arcs.ends[arc], 9);
        sv_json_rounded(json, NULL, arcs.middles[arc], 9);
        write_feature(scene, arcs.features[arc], json);
        if (arcs.seconds[arc] >= 0)
            write_feature(scene, arcs.seconds[arc], json);
        sv_json_close(json, "]");
    }
    sv_json_close(json, "]");
    return scene->pool->status;
}

/* Each is [radius, value]. */
static void write_rings(const sv_report *report, sv_buffer *json) {
    double reach = (double)sv_map_rings(report->scene.map);
    for (int64_t row = 0; row < report->scene.all_rows; row++)
        reach = fmax(reach, hypot(report->x[row], report->y[row]));
    const sv_rings rings = sv_rings_of(report->scene.map, reach);
    sv_json_text(json, "ringMeaning", rings.meaning);
    sv_json_open(json, "ringValues", "[");
    for (int ring = 0; ring < rings.count; ring++) {
        sv_json_open(json, NULL, "[");
        sv_json_rounded(json, NULL, rings.at[ring].radius, 6);
        sv_json_text(json, NULL, rings.at[ring].value.text);
        sv_json_close(json, "]");
    }
    sv_json_close(json, "]");
}

/* The values `least` and `most` lie at the places `from` and `to`. */
static void write_axes(const sv_report *report, sv_buffer *json) {
    const sv_map *map = report->scene.map;
    sv_json_open(json, "axes", "[");
    for (int index = 0; index < sv_map_arc_count(map); index++) {
        const sv_fan_axis axis =
            sv_fan_axis_of(map, index, sv_interval_of(index ? report->y : report->x, report->scene.all_rows));
        sv_json_open(json, NULL, "{");
        sv_json_integer(json, "column", axis.gauge.column);
        sv_json_real(json, "least", axis.values.low);
        sv_json_real(json, "most", axis.values.high);
        sv_json_real(json, "from", sv_fan_place(&axis, axis.values.low));
        sv_json_real(json, "to", sv_fan_place(&axis, axis.values.high));
        sv_report_curve(report, axis.gauge, axis.values, json);
        sv_json_close(json, "}");
    }
    sv_json_close(json, "]");
}

static int32_t write_polar(const sv_report *report, sv_buffer *json) {
    const sv_map *map = report->scene.map;
    sv_json_text(json, "kind", sv_map_is_fan(map) ? "fan" : "polar");
    sv_json_integer(json, "rings", sv_map_rings(map));
    write_rings(report, json);
    if (sv_map_is_fan(map))
        write_axes(report, json);
    return write_arcs(&report->scene, json);
}

/* Robust is named where it is every column's scale, and not the curve of a few. */
static const char *scale_of(const sv_report *report) {
    const char *asked = sv_map_option(report->scene.map, "scale");
    return asked && !strcmp(asked, "robust") && sv_map_is_polar(report->scene.map)
               ? asked
               : scale_names[report->scaler->kind];
}

static int32_t write_units(const sv_report *report, sv_buffer *json) {
    const sv_scene *scene = &report->scene;
    const int64_t units = sv_map_units(scene->map);
    double *amounts = SV_NEW(scene->pool, units, double);
    double *hits = SV_NEW(scene->pool, units, double);
    SV_TRY(scene->pool->status);
    SV_TRY(sv_map_umatrix(scene->map, amounts));
    write_shades(json, "heights", amounts, units);
    const int64_t *winners;
    SV_TRY(sv_scene_winners(scene, &winners));
    for (int64_t row = 0; row < scene->rows; row++)
        if (winners[row] >= 0)
            hits[winners[row]]++;
    write_shades(json, "hits", hits, units);
    sv_json_real(json, "mostHits", sv_interval_of(hits, units).high);
    return SV_OK;
}

static void write_grid(const sv_map *map, sv_buffer *json) {
    sv_json_text(json, "kind", "grid");
    sv_json_integer(json, "width", sv_map_width(map));
    sv_json_integer(json, "height", sv_map_height(map));
    sv_json_text(json, "lattice", sv_map_option(map, "lattice"));
    sv_json_text(json, "topology", sv_map_option(map, "topology"));
}

/* Never of zero length, even where the rows coincide or none is placed. */
static sv_interval extent_of(const double *places, int64_t count) {
    const sv_interval range = sv_interval_of(places, count);
    if (range.high > range.low)
        return range;
    const double middle = isfinite(range.low) ? range.low : 0, half = fmax(1, fabs(middle) / 8);
    return (sv_interval){middle - half, middle + half};
}

static int64_t density_cell(sv_interval extent, double place) {
    return sv_clamp((int64_t)(sv_fraction(extent, place) * DENSITY_SIDE), 0, DENSITY_SIDE - 1);
}

/* On a logarithmic scale, so that thin tails show beside a crowded core. */
static int32_t write_density(const sv_report *report, sv_interval across, sv_interval up, sv_buffer *json) {
    const int64_t cells = DENSITY_SIDE * DENSITY_SIDE;
    double *counts = SV_NEW(report->scene.pool, cells, double);
    SV_TRY(report->scene.pool->status);
    for (int64_t row = 0; row < report->scene.rows; row++)
        if (!isnan(report->x[row]))
            counts[density_cell(up, report->y[row]) * DENSITY_SIDE + density_cell(across, report->x[row])]++;
    for (int64_t cell = 0; cell < cells; cell++)
        counts[cell] = log1p(counts[cell]);
    write_shades(json, "density", counts, cells);
    return SV_OK;
}

static int32_t write_spread(const sv_report *report, bool has_units, sv_buffer *json) {
    const sv_interval across = extent_of(report->x, report->scene.all_rows);
    const sv_interval up = extent_of(report->y, report->scene.all_rows);
    sv_json_open(json, "extent", "{");
    sv_json_real(json, "left", across.low);
    sv_json_real(json, "right", across.high);
    sv_json_real(json, "low", up.low);
    sv_json_real(json, "high", up.high);
    sv_json_close(json, "}");
    sv_json_integer(json, "mostMarkers", MOST_MARKERS);
    return report->scene.rows > MOST_MARKERS && !has_units ? write_density(report, across, up, json) : SV_OK;
}

int32_t sv_report_layout(const sv_report *report, sv_buffer *json) {
    const sv_map *map = report->scene.map;
    const bool has_units = map && sv_map_width(map) > 0 && sv_map_units(map) <= MOST_DRAWN_UNITS;
    sv_json_open(json, "layout", "{");
    sv_json_text(json, "scale", scale_of(report));
    sv_json_text(json, "algorithm", sv_map_option(map, "algorithm"));
    sv_json_integer(json, "units", sv_map_units(map));
    sv_json_integer(json, "epochs", sv_map_epochs(map));
    sv_json_flag(json, "isOwn", map == report->own_map);
    if (!map)
        sv_json_text(json, "kind", "plane");
    else if (sv_map_is_polar(map))
        SV_TRY(write_polar(report, json));
    else
        write_grid(map, json);
    if (has_units)
        SV_TRY(write_units(report, json));
    SV_TRY(write_spread(report, has_units, json));
    sv_json_close(json, "}");
    return SV_OK;
}
