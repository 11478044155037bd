/* The view `units` of sparse rows: each unit's top terms. */
#include "plot/views.h"

#include "base/numbers.h"
#include "plot/grid.h"

#include <somviz/grid.h>

enum { TERMS = 3, MOST_NAMED_CELLS = 625, PITCH = 84, LINE = 13 };

/* A block of units is named by the one nearest its middle. */
static void name_cell(sv_canvas *canvas, const sv_map *map, const sv_tiling *tiling, int64_t cell,
                      const int64_t *terms) {
    const sv_xy centre = sv_cell_centre(tiling, cell);
    terms += TERMS * sv_nearest_unit(tiling, centre);
    for (int term = 0; term < TERMS && terms[term] >= 0; term++)
        sv_draw_text(canvas, (sv_xy){centre.x, centre.y + LINE * (term - (TERMS - 1) / 2.0)},
                     sv_map_feature_name(map, terms[term]),
                     (sv_lettering){.size = SV_SMALL_TEXT,
                                    .colour = term == 0 ? SV_INK : SV_MUTED,
                                    .anchor = SV_MIDDLE,
                                    .room = 1.85 * sv_cell_radius(tiling),
                                    .bold = term == 0});
}

int32_t sv_view_terms(sv_page *page, const sv_scene *scene) {
    const sv_tiling merged = sv_tiling_merged(sv_map_tiling(scene->map, 1, 1), MOST_NAMED_CELLS);
    const double side = PITCH * fmin((double)sv_max(merged.across, merged.down), MOST_NAMED_CELLS / 10.0);
    const sv_tiling tiling = sv_tiling_merged(sv_map_tiling(scene->map, side, PITCH), MOST_NAMED_CELLS);
    int64_t *terms = SV_NEW(scene->pool, TERMS * sv_map_units(scene->map), int64_t);
    SV_TRY(scene->pool->status);
    SV_TRY(sv_map_top_features(scene->map, TERMS, terms));
    SV_TRY(sv_draw_blank_grid(&page->body, &tiling));
    for (int64_t cell = 0; cell < tiling.cells; cell++)
        name_cell(&page->body, scene->map, &tiling, cell, terms);
    sv_say(&page->caption,
           "Each cell is a unit, with the attributes in which it is furthest above the mean of all rows.");
    const sv_panel panel = {.page = page, .scene = scene, .map = scene->map, .among = 1};
    sv_frame_grid(&panel, &tiling);
    return sv_draw_cluster_borders(&panel, &tiling, NULL);
}
