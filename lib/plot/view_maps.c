/* The views of any kind of map: `map`, `hits` and `compare`. */
#include "plot/views.h"

#include "base/numbers.h"

#include <somviz/grid.h>
#include <somviz/metrics.h>

#include <string.h>

enum { MOST_CALLOUTS = 250 };

static int32_t draw_map(sv_panel *panel) {
    SV_TRY(sv_scene_marks(panel->scene, MOST_CALLOUTS / panel->among, &panel->marks));
    return sv_map_is_polar(panel->map) ? sv_draw_polar_map(panel) : sv_draw_grid_map(panel);
}

int32_t sv_view_map(sv_page *page, const sv_scene *scene) {
    sv_key key;
    SV_TRY(sv_scene_key(scene, &key));
    SV_TRY(draw_map(&(sv_panel){.page = page, .scene = scene, .map = scene->map, .key = &key, .among = 1}));
    sv_draw_rows_key(page, scene, &key);
    return SV_OK;
}

int32_t sv_view_hits(sv_page *page, const sv_scene *scene) {
    int64_t *hits = SV_NEW(scene->pool, sv_map_units(scene->map), int64_t);
    SV_TRY(scene->pool->status);
    SV_TRY(sv_map_hits(scene->map, &scene->plot->rows.data, hits));
    sv_panel panel = {.page = page, .scene = scene, .map = scene->map, .among = 1};
    return sv_map_is_polar(scene->map) ? sv_draw_polar_hits(&panel, hits) : sv_draw_grid_hits(&panel, hits);
}

static const char *method_name(const sv_map *map) {
    static const char *const names[] = {"PPoSOM", "PolSOM", "SOM", "ViSOM"};
    const char *algorithm = sv_map_option(map, "algorithm");
    for (int64_t i = 0; i < SV_COUNT(names); i++)
        if (!strcasecmp(algorithm, names[i]))
            return names[i];
    return algorithm;
}

static int32_t draw_heading(sv_canvas *canvas, const sv_scene *scene, int64_t index) {
    const sv_map *map = scene->plot->maps[index];
    char line[128];
    const int length = sv_format(line, sizeof line, "(%c) %s", (char)('a' + index), method_name(map));
    if (!sv_map_is_polar(map))
        sv_format(line + length, sizeof line - length, ", %s × %s", sv_count_text(sv_map_width(map)).text,
                  sv_count_text(sv_map_height(map)).text);
    sv_draw_text(canvas, (sv_xy){0, 0}, line, (sv_lettering){.size = SV_BODY_TEXT + 2, .bold = true});
    if (scene->rows == 0)
        return SV_OK;
    double quantization, topographic;
    SV_TRY(sv_map_errors(map, &scene->plot->rows.data, &quantization, &topographic));
    sv_format(line, sizeof line, "quantization error %s, topographic error %s",
              sv_value_text(quantization, 0).text, sv_value_text(topographic, 0.001).text);
    sv_draw_text(canvas, (sv_xy){0, 18}, line, (sv_lettering){.size = SV_SMALL_TEXT, .colour = SV_MUTED});
    return SV_OK;
}

/* A heading, the map and its colour bars, which are taken off the page again. */
static int32_t draw_panel(sv_panel *panel, int64_t index, sv_canvas *canvas) {
    SV_TRY(draw_heading(canvas, panel->scene, index));
    SV_TRY(draw_map(panel));
    sv_canvas_add_below(canvas, &panel->page->body, 10);
    sv_canvas_add_below(canvas, &panel->page->bars, 10);
    panel->page->disc = 0;
    return SV_OK;
}

int32_t sv_view_compare(sv_page *page, const sv_scene *scene) {
    sv_key key;
    SV_TRY(sv_scene_key(scene, &key));
    const int64_t count = scene->plot->map_count;
    const int64_t across =
        count <= 3 && !page->width ? count : sv_page_tiles_across(page, count, (sv_xy){1, 1});
    SV_SCOPED_CANVAS(sheet);
    SV_SCOPED_CANVAS(row);
    for (int64_t index = 0; index < count; index++) {
        SV_SCOPED_CANVAS(canvas);
        sv_panel panel = {
            .page = page, .scene = scene, .map = scene->plot->maps[index], .key = &key, .among = count};
        SV_TRY(draw_panel(&panel, index, &canvas));
        sv_canvas_add_beside(&row, &canvas, 30);
        if ((index + 1) % across == 0 || index + 1 == count)
            sv_canvas_add_below(&sheet, &row, 30);
    }
    sv_canvas_add_below(&page->body, &sheet, 0);
    sv_draw_rows_key(page, scene, &key);
    return SV_OK;
}
