/* The views `map`, `umatrix` and `hits` of a grid map. */
#include "plot/views.h"

#include "base/numbers.h"
#include "plot/callouts.h"
#include "plot/grid.h"

#include <somviz/grid.h>

#define GOLDEN_ANGLE 2.399963229728653

static int32_t draw_umatrix(const sv_panel *panel, const sv_tiling *tiling, sv_colour_scale scale) {
    double *heights = SV_NEW(panel->scene->pool, sv_map_units(panel->map), double);
    SV_TRY(panel->scene->pool->status);
    SV_TRY(sv_map_umatrix(panel->map, heights));
    /* Without a least span, an even map such as ViSOM's would show ridges that are not there. */
    const double least_top = 1.5 * sv_interval_of(heights, sv_map_units(panel->map)).low;
    sv_colour_bar bar = {.title = "distance to neighbours", .scale = scale, .range = {least_top, least_top}};
    SV_TRY(sv_draw_field(&panel->page->body, tiling, heights, 1, &bar));
    sv_draw_colour_bar(&panel->page->bars, &bar, SV_BAR_WIDTH);
    sv_say(&panel->page->caption, "Each cell is a unit, darker the farther it is from its neighbours in the "
                                  "scaled data, so dark ridges divide groups.");
    sv_frame_grid(panel, tiling);
    return SV_OK;
}

int32_t sv_view_umatrix(sv_page *page, const sv_scene *scene) {
    const sv_panel panel = {.page = page, .scene = scene, .map = scene->map, .among = 1};
    const sv_tiling tiling = sv_panel_tiling(&panel, SV_MOST_CELLS);
    SV_TRY(draw_umatrix(&panel, &tiling, SV_AMOUNTS));
    return sv_draw_cluster_borders(&panel, &tiling, NULL);
}

/* How many rows share a row's cell, on average. */
static double crowding_of(const sv_bins *bins) {
    double rows = 0, pairs = 0;
    for (int64_t bin = 0; bin < bins->count; bin++) {
        rows += (double)bins->sizes[bin];
        pairs += sv_square((double)bins->sizes[bin]);
    }
    return rows > 0 ? pairs / rows : 1;
}

/* A cell's rows go on a sunflower spiral, which is even at any count. A lone row is at the centre. */
static void spread_rows(const sv_panel *panel, const sv_tiling *tiling, const sv_bins *bins) {
    const double room = fmax(0, 0.94 * sv_cell_radius(tiling) - panel->marker);
    const double widest = 1.5 * panel->marker * sv_panel_zoom(panel);
    for (int64_t bin = 0; bin < bins->count; bin++) {
        const double rows = (double)bins->sizes[bin],
                     spacing = rows > 1 ? fmin(widest, room / sqrt(rows - 0.5)) : 0;
        double place = 0;
        for (int64_t row = bins->first[bin]; row >= 0; row = bins->next[row], place++) {
            const sv_xy spot = rows > 5
                                   ? sv_point_at(sv_cell_centre(tiling, bin), spacing * sqrt(place + 0.5),
                                                 GOLDEN_ANGLE * place)
                                   : sv_point_at(sv_cell_centre(tiling, bin), spacing * sqrt(0.34 * rows),
                                                 M_PI * (2 * place / rows + 1));
            panel->x[row] = spot.x;
            panel->y[row] = spot.y;
        }
    }
}

static int32_t draw_density(const sv_panel *panel, const sv_tiling *tiling, const int64_t *winners) {
    SV_SCOPED_POOL(pool);
    const sv_key *key = panel->key;
    const sv_tiling coarse = sv_tiling_merged(*tiling, SV_MOST_OVERLAID_CELLS / panel->among);
    sv_bins bins;
    int64_t *leaders;
    SV_TRY(sv_bin_winners(&coarse, winners, panel->scene->rows, &pool, &bins));
    SV_TRY(sv_bins_leaders(&bins, &key->classes, &pool, &leaders));
    const double largest = 0.8 * sv_cell_radius(&coarse);
    const int64_t full = sv_bins_full_size(&bins);
    for (int64_t bin = 0; bin < bins.count; bin++)
        if (bins.sizes[bin] > 0)
            sv_draw_marker(&panel->page->body, sv_bin_marker(key, &bins, bin, leaders[bin]),
                           sv_cell_centre(&coarse, bin),
                           fmax(0.8, largest * sqrt(fmin(1, (double)bins.sizes[bin] / (double)full))),
                           SV_NO_COLOUR);
    sv_say(&panel->page->notes,
           "%s rows are drawn as density: a marker for each %s%s, with an area that grows with its rows.",
           sv_count_text(panel->scene->rows).text, coarse.block > 1 ? "block of units" : "unit",
           key->values           ? ", coloured by their mean"
           : key->classes.of_row ? ", showing its commonest class"
                                 : "");
    if (panel->among == 1)
        sv_say(&panel->page->notes, "The largest stand for %s or more.", sv_count_text(full).text);
    return SV_OK;
}

static int32_t draw_rows(sv_panel *panel, const sv_tiling *tiling) {
    const sv_scene *scene = panel->scene;
    int64_t *winners;
    sv_bins bins;
    SV_TRY(sv_panel_winners(panel, &winners));
    SV_TRY(sv_panel_make_spots(panel));
    SV_TRY(sv_bin_winners(tiling, winners, scene->all_rows, scene->pool, &bins));
    const double crowding = crowding_of(&bins),
                 fitting = sv_cell_radius(tiling) / (1 + 1.25 * sqrt(crowding));
    panel->marker = fmax(2.3, fmin(5, fitting));
    spread_rows(panel, tiling, &bins);
    sv_note_empty_rows(panel);

    SV_TRY(sv_draw_cluster_borders(panel, tiling, winners));
    sv_begin_old_rows(panel);
    if (sv_panel_is_crowded(panel) || (scene->rows > 0 && crowding > 6 && fitting < 1.6)) {
        SV_TRY(draw_density(panel, tiling, winners));
    } else {
        sv_draw_old_rows(panel);
        sv_say(&panel->page->caption, "Rows are spread over their nearest unit.");
    }
    sv_end_old_rows(panel);
    sv_draw_new_rows(panel);
    return SV_OK;
}

/* A saved map may still know which class each unit stands for. */
static int32_t draw_unit_labels(const sv_panel *panel, const sv_tiling *tiling) {
    sv_pool *pool = panel->scene->pool;
    const int64_t units = sv_map_units(panel->map), count = sv_map_classes(panel->map);
    int64_t *labels = SV_NEW(pool, units, int64_t);
    const char **names = SV_NEW(pool, count, const char *);
    SV_TRY(pool->status);
    SV_TRY(sv_map_unit_labels(panel->map, labels));
    for (int64_t label = 0; label < count; label++)
        names[label] = sv_map_class_name(panel->map, label);
    sv_key key;
    SV_TRY(sv_key_of_classes(&(sv_classes){labels, names, count, 0, "units by label"}, units, pool, &key));
    for (int64_t unit = 0; unit < units; unit++)
        if (labels[unit] >= 0)
            sv_draw_marker(&panel->page->body, sv_row_marker(&key, unit), sv_cell_centre(tiling, unit),
                           fmin(7, 0.5 * sv_cell_radius(tiling)), SV_PAPER);
    key.classless_rows = 0;
    sv_draw_rows_key(panel->page, panel->scene, &key);
    return SV_OK;
}

int32_t sv_draw_grid_map(sv_panel *panel) {
    const sv_tiling tiling = sv_panel_tiling(panel, SV_MOST_CELLS / 2);
    const bool has_rows = panel->scene->all_rows > 0;
    const bool has_labels = sv_map_classes(panel->map) > 0 && panel->among == 1 &&
                            sv_map_units(panel->map) <= SV_MOST_OVERLAID_CELLS;
    SV_TRY(draw_umatrix(panel, &tiling, has_rows || has_labels ? SV_BACKDROP : SV_AMOUNTS));
    if (has_rows)
        SV_TRY(draw_rows(panel, &tiling));
    else if (has_labels)
        SV_TRY(draw_unit_labels(panel, &tiling));
    return sv_draw_callouts(panel);
}

static void write_counts(sv_canvas *canvas, const sv_tiling *tiling, const double *counts,
                         const sv_colour_bar *bar) {
    sv_lettering style = {.size = fmin(SV_BODY_TEXT, floor(sv_cell_radius(tiling))), .anchor = SV_MIDDLE};
    if (style.size < 8 ||
        sv_text_size(sv_count_text((int64_t)bar->range.high).text, style).x > 1.8 * sv_cell_radius(tiling))
        return;
    for (int64_t cell = 0; cell < tiling->cells; cell++)
        if (counts[cell] > 0) {
            style.colour = sv_colour_on(sv_bar_colour(bar, counts[cell]));
            sv_draw_text(canvas, sv_cell_centre(tiling, cell), sv_count_text((int64_t)counts[cell]).text,
                         style);
        }
}

int32_t sv_draw_grid_hits(sv_panel *panel, const int64_t *hits) {
    sv_pool *pool = panel->scene->pool;
    const sv_tiling tiling = sv_panel_tiling(panel, SV_MOST_CELLS);
    double *counts = SV_NEW(pool, tiling.cells, double);
    sv_colour *colours = SV_NEW(pool, tiling.cells, sv_colour);
    SV_TRY(pool->status);
    for (int64_t unit = 0; unit < sv_map_units(panel->map); unit++)
        counts[sv_cell_of_unit(&tiling, unit)] += (double)hits[unit];
    const sv_colour_bar bar = {.title = "rows won",
                               .scale = SV_AMOUNTS,
                               .range = {0, sv_interval_of(counts, tiling.cells).high},
                               .counts = true};
    for (int64_t cell = 0; cell < tiling.cells; cell++)
        colours[cell] = counts[cell] > 0 ? sv_bar_colour(&bar, counts[cell]) : SV_WASH;
    SV_TRY(sv_fill_grid(&panel->page->body, &tiling, colours));
    sv_frame_grid(panel, &tiling);
    write_counts(&panel->page->body, &tiling, counts, &bar);
    sv_draw_colour_bar(&panel->page->bars, &bar, SV_BAR_WIDTH);
    sv_say(&panel->page->caption,
           "Each cell is a unit, shaded by how many rows it is nearest to; a grey one wins none.");
    return sv_draw_cluster_borders(panel, &tiling, NULL);
}
