/* The view `planes`: a small map for each attribute, or for each of its levels. */
#include "plot/views.h"

#include "base/numbers.h"
#include "plot/grid.h"

enum { GAP = 20, MOST_CELLS = SV_MOST_CELLS * 4 / 5, MOST_INSET_CELLS = 8000 };

int32_t sv_view_planes(sv_page *page, const sv_scene *scene) {
    sv_choice features;
    const char **titles;
    SV_TRY(sv_shown_features(page, scene, SV_MOST_SHOWN, &features, &titles));
    const int64_t stride = sv_map_features(scene->map);
    double *weights = SV_NEW(scene->pool, sv_map_units(scene->map) * stride, double);
    SV_TRY(scene->pool->status);
    SV_TRY(sv_map_feature_weights(scene->map, weights));

    const double side = features.count == 1    ? 480
                        : features.count <= 6  ? 250
                        : features.count <= 30 ? 170
                                               : 112;
    const sv_tiling tiling =
        sv_tiling_merged(sv_map_tiling(scene->map, side, 60),
                         (scene->is_inset ? MOST_INSET_CELLS : MOST_CELLS) / features.count);
    const sv_xy size = sv_tiling_size(&tiling);
    const double width = fmax(size.x, 112);
    const sv_lettering style = {
        .size = features.count > 30 ? SV_SMALL_TEXT : SV_BODY_TEXT, .room = width + GAP / 2.0, .lines = 2};
    double heading = 0;
    for (int64_t i = 0; i < features.count; i++)
        heading = fmax(heading, sv_text_size(titles[i], style).y);
    const sv_xy tile = {ceil(width + GAP), ceil(heading + size.y + 36 + GAP)};
    const int64_t across = sv_page_tiles_across(page, features.count, tile);

    bool has_shares = false;
    for (int64_t i = 0; i < features.count; i++) {
        const char *title = titles[i];
        const int64_t row = i / across;
        SV_SCOPED_CANVAS(plane);
        const sv_gauge gauge = sv_model_gauge(scene, sv_map_feature_column(scene->map, features.items[i]));
        sv_colour_bar bar = {.scale = SV_VALUES, .range = SV_EMPTY_INTERVAL, .gauge = gauge};
        has_shares |= gauge.field->kind == SV_CATEGORY || gauge.field->kind == SV_FLAG;
        SV_TRY(sv_draw_field(&plane, &tiling, weights + features.items[i], stride, &bar));
        sv_draw_colour_bar(&plane, &bar, width);
        sv_draw_text(&plane, (sv_xy){0, -4 - sv_text_size(title, style).y / 2}, title, style);
        sv_canvas_insert(&page->body, &plane, (sv_xy){tile.x * (double)(i % across), tile.y * (double)row});
    }
    sv_explain_grid(page, &tiling);
    sv_say(&page->caption,
           "Each plane is the same map, coloured by the units' value of one attribute, in the data's "
           "own units. Attributes whose planes look alike rise and fall together.");
    if (has_shares)
        sv_say(&page->caption, "A percentage is the share of the rows near a unit that have the level.");
    return SV_OK;
}
