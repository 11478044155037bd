/* The pictures' colours and markers, so that the page's match them, and what colours the rows at first. */
#include "plot/report/report.h"

#include "base/options.h"

#include <inttypes.h>

enum { SCALE_STEPS = 32, MARKER_PATH_RADIUS = 10 };

static void write_colour(sv_buffer *json, const char *key, sv_colour colour) {
    char text[sizeof "#rrggbb"];
    sv_format(text, sizeof text, "#%06" PRIx32, colour);
    sv_json_text(json, key, text);
}

static void write_scale(sv_buffer *json, const char *key, sv_colour_scale scale) {
    sv_json_open(json, key, "[");
    for (int step = 0; step <= SCALE_STEPS; step++)
        write_colour(json, NULL, sv_scale_colour(scale, (double)step / SCALE_STEPS));
    sv_json_close(json, "]");
}

static int32_t write_marker(sv_buffer *json, sv_marker marker) {
    SV_SCOPED_BUFFER(path);
    sv_shape_path(&path, marker.shape, 0, 0, MARKER_PATH_RADIUS);
    SV_TRY(path.status);
    sv_json_open(json, NULL, "{");
    sv_json_text(json, "path", path.data);
    write_colour(json, "colour", marker.colour);
    sv_json_flag(json, "hollow", marker.hollow);
    sv_json_close(json, "}");
    return SV_OK;
}

static int32_t write_colouring(const sv_report *report, sv_buffer *json) {
    sv_key key;
    SV_TRY(sv_scene_key(&report->scene, &key));
    sv_json_open(json, "colouring", "{");
    const sv_plot *plot = &report->plot;
    if (key.classes.of_row && key.classes.of_row == plot->labels.of_row)
        sv_json_text(json, "grouping", "label");
    else if (key.classes.of_row && key.classes.of_row == plot->clusters.of_row)
        sv_json_text(json, "grouping", "cluster");
    else if (key.classes.of_row &&
             key.classes.first == 1) /* the page has no metaclusters, which are much the same */
        sv_json_text(json, "grouping", "segment");
    else
        sv_json_text(json, "column", key.title);
    sv_json_flag(json, "isAsked", sv_option_text(report->scene.options, "colour") != NULL);
    sv_json_close(json, "}");
    return SV_OK;
}

int32_t sv_report_style(const sv_report *report, sv_buffer *json) {
    sv_json_open(json, "theme", "{");
    write_colour(json, "ink", SV_INK);
    write_colour(json, "muted", SV_MUTED);
    write_colour(json, "rule", SV_RULE);
    write_colour(json, "wash", SV_WASH);
    write_colour(json, "paper", SV_PAPER);
    sv_json_close(json, "}");

    sv_json_open(json, "scales", "{");
    write_scale(json, "values", SV_VALUES);
    write_scale(json, "backdrop", SV_BACKDROP);
    write_scale(json, "diverging", SV_DIVERGING);
    sv_json_close(json, "}");

    sv_json_open(json, "markers", "[");
    for (int index = 0; index <= SV_CLASS_STYLES; index++) /* the last is the grey one */
        SV_TRY(write_marker(json, sv_class_marker(index)));
    sv_json_close(json, "]");
    return write_colouring(report, json);
}
