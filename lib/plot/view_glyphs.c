/* The views that put a small chart in each cell of a grid: `units` and `shares`. */
#include "plot/views.h"

#include "base/numbers.h"
#include "plot/grid.h"
#include "plot/leading.h"
#include "plot/slices.h"

#include <string.h>

enum { MOST_PETALS = 20, MOST_GLYPHS = 1300, MOST_PETALS_DRAWN = 26000, MOST_BARS_DRAWN = 250000 };

typedef struct profiles {
    const sv_scene *scene;
    sv_choice features;
    const char **titles;
    sv_tiling tiling;
    double *heights; /* by cell and shown feature: 0 for its lowest unit, and 1 for its highest */
} profiles;

static int32_t measure(profiles *units) {
    const sv_scene *scene = units->scene;
    const int64_t stride = sv_map_features(scene->map), shown = units->features.count;
    double *weights = SV_NEW(scene->pool, sv_map_units(scene->map) * stride, double);
    units->heights = SV_NEW(scene->pool, units->tiling.cells * shown, double);
    SV_TRY(scene->pool->status);
    SV_TRY(sv_map_feature_weights(scene->map, weights));
    for (int64_t i = 0; i < shown; i++) {
        const int64_t feature = units->features.items[i], column = sv_map_feature_column(scene->map, feature);
        const sv_gauge gauge = sv_model_gauge(scene, column);
        double *heights = units->heights + i;
        sv_interval range = SV_EMPTY_INTERVAL;
        for (int64_t cell = 0; cell < units->tiling.cells; cell++) {
            heights[cell * shown] = sv_cell_mean(&units->tiling, cell, weights + feature, stride);
            sv_interval_include(&range, heights[cell * shown]);
        }
        for (int64_t cell = 0; cell < units->tiling.cells; cell++) {
            const double height = sv_gauge_fraction(gauge, range, heights[cell * shown]);
            heights[cell * shown] = sv_map_column_is_constant(scene->map, column) ? 0
                                    : scene->columns[column].inverted             ? 1 - height
                                                                                  : height;
        }
    }
    return SV_OK;
}

static void draw_roses(sv_page *page, const profiles *units) {
    const int64_t count = units->features.count;
    const double radius = 0.92 * sv_cell_radius(&units->tiling), share = 1 / (double)count;
    sv_legend legend = {0};
    for (int64_t petal = 0; petal < count; petal++) {
        sv_legend_add(&legend, (sv_marker){sv_group_colour(petal), SV_SQUARE_SHAPE, false},
                      units->titles[petal], 0);
        sv_begin_path(&page->body, sv_group_colour(petal), SV_PAPER, 0.3);
        for (int64_t cell = 0; cell < units->tiling.cells; cell++)
            sv_path_slice(&page->body, sv_cell_centre(&units->tiling, cell),
                          radius * (0.08 + 0.92 * units->heights[cell * count + petal]),
                          share * (double)petal, share * (double)(petal + 1));
        sv_end_path(&page->body);
    }
    sv_draw_legend(page, "clockwise from the top", &legend);
    sv_say(&page->caption,
           "Each cell is a unit, with a petal for each attribute. A petal is "
           "longest in the unit where its attribute is highest, and shortest where it is lowest.");
}

/* How much of a name goes in the caption. */
static int quoted_bytes(const char *name) {
    return (int)sv_utf8_prefix(name, (int64_t)strnlen(name, 160));
}

static void draw_bars(sv_page *page, const profiles *units) {
    const int64_t count = units->features.count;
    const double radius = sv_cell_radius(&units->tiling);
    for (int64_t cell = 0; cell < units->tiling.cells; cell++) {
        const sv_box box = sv_box_around(sv_cell_centre(&units->tiling, cell), 0.86 * radius, 0.52 * radius);
        sv_begin_path(&page->body, sv_class_marker(0).colour, SV_NO_COLOUR, 0);
        sv_path_to(&page->body, (sv_xy){box.left, box.bottom + 0.5}, false);
        for (int64_t i = 0; i < count; i++)
            sv_buffer_printf(&page->body.svg, "V%.1fH%.2f",
                             box.bottom - (box.bottom - box.top) * units->heights[cell * count + i],
                             box.left + (box.right - box.left) * (double)(i + 1) / (double)count);
        sv_buffer_printf(&page->body.svg, "V%.1f", box.bottom + 0.5);
        sv_end_path(&page->body);
    }
    const char *first = units->titles[0], *last = units->titles[count - 1];
    sv_say(&page->caption,
           "Each cell is a unit, with a bar for each attribute, from %.*s on the left to %.*s on the right. "
           "A bar is tallest in the unit where its attribute is highest.",
           quoted_bytes(first), first, quoted_bytes(last), last);
}

static sv_tiling glyph_tiling(const sv_map *map, int64_t most_cells, double pitch) {
    const sv_tiling whole = sv_map_tiling(map, 1, 1);
    const sv_tiling merged = sv_tiling_merged(whole, most_cells);
    const double side = fmax(600, fmin(pitch * (double)sv_max(merged.across, merged.down), 1400));
    return sv_tiling_merged(sv_map_tiling(map, side, 88), most_cells);
}

int32_t sv_view_units(sv_page *page, const sv_scene *scene) {
    if (sv_scene_wants_leading(scene))
        return sv_view_terms(page, scene);
    profiles units = {.scene = scene};
    SV_TRY(sv_shown_features(page, scene, SV_MOST_SHOWN, &units.features, &units.titles));
    const bool roses = units.features.count <= MOST_PETALS;
    const int64_t most = (roses ? MOST_PETALS_DRAWN : MOST_BARS_DRAWN) / units.features.count;
    units.tiling = glyph_tiling(scene->map, sv_min(most, MOST_GLYPHS), roses ? 34 : 56);
    SV_TRY(measure(&units));
    SV_TRY(sv_draw_blank_grid(&page->body, &units.tiling));
    (roses ? draw_roses : draw_bars)(page, &units);
    const sv_panel panel = {.page = page, .scene = scene, .map = scene->map, .among = 1};
    sv_frame_grid(&panel, &units.tiling);
    return sv_draw_cluster_borders(&panel, &units.tiling, NULL);
}

int32_t sv_view_shares(sv_page *page, const sv_scene *scene) {
    sv_key key;
    SV_TRY(sv_scene_class_key(scene, &key));
    const sv_panel panel = {.page = page, .scene = scene, .map = scene->map, .among = 1};
    const sv_tiling tiling =
        glyph_tiling(scene->map, sv_min(MOST_PETALS_DRAWN / (key.count + 1), MOST_GLYPHS), 30);
    int64_t *winners, *leaders;
    sv_bins bins;
    SV_TRY(sv_panel_winners(&panel, &winners));
    SV_TRY(sv_bin_winners(&tiling, winners, scene->rows, scene->pool, &bins));
    SV_TRY(sv_bins_leaders(&bins, &key.classes, scene->pool, &leaders));
    SV_TRY(sv_draw_blank_grid(&page->body, &tiling));
    const double room = 0.92 * sv_cell_radius(&tiling), hub = fmin(0.4 * room, 7);
    const int64_t full = sv_bins_full_size(&bins);
    for (int64_t bin = 0; bin < bins.count; bin++) {
        if (bins.sizes[bin] == 0)
            continue;
        const sv_xy centre = sv_cell_centre(&tiling, bin);
        const double share = fmin(1, (double)bins.sizes[bin] / (double)full);
        sv_draw_pie(&page->body, &key, &bins, bin, leaders[bin], centre,
                    sqrt(hub * hub + (room * room - hub * hub) * share), hub);
    }
    sv_frame_grid(&panel, &tiling);
    sv_legend legend = {0};
    sv_legend_add_key(&legend, &key);
    sv_draw_legend(page, key.title, &legend);
    sv_say(&page->caption,
           "Each ring divides a unit's rows by class, around the marker of the commonest. Its area is "
           "their number: the largest have %s rows%s.",
           sv_count_text(full).text, full < bins.fullest ? " or more" : "");
    return sv_draw_cluster_borders(&panel, &tiling, winners);
}
