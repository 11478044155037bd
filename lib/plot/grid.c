#include "plot/grid.h"

#include "base/numbers.h"

#include <somviz/grid.h>

#include <string.h>

enum { MOST_PARTED_CELLS = 1500 };

sv_tiling sv_panel_tiling(const sv_panel *panel, int64_t most_cells) {
    const double width = (double)sv_map_width(panel->map), height = (double)sv_map_height(panel->map);
    const double shared = fmin(330 * sqrt(fmax(width / height, 1)), 480);
    const double side =
        (panel->among > 1 ? shared : fmax(600, fmin(14 * fmax(width, height), 900))) * sv_panel_zoom(panel);
    return sv_tiling_merged(sv_map_tiling(panel->map, side, 88 * sv_panel_zoom(panel)),
                            most_cells / panel->among);
}

int32_t sv_fill_grid(sv_canvas *canvas, const sv_tiling *tiling, const sv_colour *colours) {
    SV_TRY(sv_fill_tiling(canvas, tiling, colours));
    if (sv_cell_radius(tiling) >= 7 && tiling->cells <= MOST_PARTED_CELLS)
        sv_draw_sides(canvas, tiling, NULL, SV_PAPER, 0.8);
    return SV_OK;
}

int32_t sv_draw_field(sv_canvas *canvas, const sv_tiling *tiling, const double *values, int64_t stride,
                      sv_colour_bar *bar) {
    SV_SCOPED_POOL(pool);
    double *means = SV_NEW(&pool, tiling->cells, double);
    sv_colour *colours = SV_NEW(&pool, tiling->cells, sv_colour);
    SV_TRY(pool.status);
    for (int64_t cell = 0; cell < tiling->cells; cell++)
        means[cell] = sv_cell_mean(tiling, cell, values, stride);
    for (int64_t cell = 0; cell < tiling->cells; cell++)
        sv_interval_include(&bar->range, means[cell]);
    /* A spread this small is rounding, and would be drawn as a pattern. */
    if (bar->range.high - bar->range.low < 1e-13 * fabs(bar->range.high))
        bar->range.low = bar->range.high;
    bar->range = sv_gauge_range(bar->gauge, bar->range);
    for (int64_t cell = 0; cell < tiling->cells; cell++)
        colours[cell] = isnan(means[cell]) ? SV_WASH : sv_bar_colour(bar, means[cell]);
    return sv_fill_grid(canvas, tiling, colours);
}

int32_t sv_draw_blank_grid(sv_canvas *canvas, const sv_tiling *tiling) {
    SV_SCOPED_POOL(pool);
    sv_colour *colours = SV_NEW(&pool, tiling->cells, sv_colour);
    SV_TRY(pool.status);
    for (int64_t cell = 0; cell < tiling->cells; cell++)
        colours[cell] = sv_blend(SV_WASH, SV_RULE, 0.2);
    return sv_fill_grid(canvas, tiling, colours);
}

int32_t sv_panel_winners(const sv_panel *panel, int64_t **winners) {
    const sv_scene *scene = panel->scene;
    *winners = SV_NEW(scene->pool, scene->all_rows, int64_t);
    SV_TRY(scene->pool->status);
    if (scene->rows > 0)
        SV_TRY(sv_map_winners(panel->map, &scene->plot->rows.data, *winners, NULL));
    if (scene->all_rows > scene->rows)
        SV_TRY(sv_map_winners(panel->map, &scene->plot->new_rows.data, *winners + scene->rows, NULL));
    return SV_OK;
}

int32_t sv_bin_winners(const sv_tiling *tiling, const int64_t *winners, int64_t rows, sv_pool *pool,
                       sv_bins *bins) {
    SV_SCOPED_POOL(scratch);
    int64_t *cells = SV_NEW(&scratch, rows, int64_t);
    SV_TRY(scratch.status);
    for (int64_t row = 0; row < rows; row++)
        cells[row] = sv_cell_of_unit(tiling, winners[row]);
    return sv_bins_of(cells, rows, tiling->cells, pool, bins);
}

/* Gives each empty cell the group of the nearest cell that has one, a step at a time. */
static int32_t spread_groups(const sv_tiling *tiling, int64_t *groups, sv_pool *pool) {
    int64_t *before = SV_NEW(pool, tiling->cells, int64_t);
    SV_TRY(pool->status);
    do {
        memcpy(before, groups, tiling->cells * sizeof *groups);
        for (int64_t cell = 0; cell < tiling->cells; cell++) {
            sv_neighbour neighbours[3];
            const int count = sv_later_neighbours(tiling, cell, neighbours);
            for (int i = 0; i < count; i++) {
                if (groups[cell] < 0)
                    groups[cell] = before[neighbours[i].cell];
                if (groups[neighbours[i].cell] < 0)
                    groups[neighbours[i].cell] = before[cell];
            }
        }
    } while (memcmp(before, groups, tiling->cells * sizeof *groups) != 0);
    return SV_OK;
}

int32_t sv_draw_cluster_borders(const sv_panel *panel, const sv_tiling *tiling, const int64_t *winners) {
    const sv_scene *scene = panel->scene;
    if (!scene->clusters.of_row || scene->clusters.count < 2)
        return SV_OK;
    int64_t *found, *groups;
    if (!winners) {
        SV_TRY(sv_panel_winners(panel, &found));
        winners = found;
    }
    SV_SCOPED_POOL(pool);
    const sv_tiling coarse = sv_tiling_merged(*tiling, SV_MOST_OVERLAID_CELLS / panel->among);
    sv_bins bins;
    SV_TRY(sv_bin_winners(&coarse, winners, scene->rows, &pool, &bins));
    SV_TRY(sv_bins_leaders(&bins, &scene->clusters, &pool, &groups));
    SV_TRY(spread_groups(&coarse, groups, &pool));
    sv_draw_sides(&panel->page->body, &coarse, groups, SV_INK, sv_cell_radius(&coarse) > 8 ? 2 : 1.2);
    sv_say(&panel->page->caption, "Black lines are the borders between clusters.");
    return SV_OK;
}

void sv_explain_grid(sv_page *page, const sv_tiling *tiling) {
    if (tiling->units.wraps_across)
        sv_say(&page->notes, "The grid is a torus: opposite edges join.");
    if (tiling->block > 1)
        sv_say(&page->notes, "The %s × %s grid is drawn in blocks of %s × %s units.",
               sv_count_text(tiling->units.width).text, sv_count_text(tiling->units.height).text,
               sv_count_text(sv_min(tiling->block, tiling->units.width)).text,
               sv_count_text(sv_min(tiling->block, tiling->units.height)).text);
}

static void number_side(sv_canvas *canvas, const sv_tiling *units, bool rows) {
    const int64_t count = rows ? units->down : units->across;
    const int most = (int)fmax(2, fmin(SV_MOST_TICKS, (double)count * units->pitch / 34));
    const sv_ticks ticks = sv_round_ticks((sv_interval){0, (double)count - 1}, most, 1);
    const sv_lettering style = {
        .size = SV_SMALL_TEXT - 1, .colour = SV_MUTED, .anchor = rows ? SV_END : SV_MIDDLE};
    for (int i = 0; i < ticks.count; i++) {
        const int64_t index = llround(ticks.values[i]);
        const sv_xy centre = sv_cell_centre(units, rows ? index * units->across : index);
        sv_draw_text_if_free(canvas, rows ? (sv_xy){-6, centre.y} : (sv_xy){centre.x, -10},
                             sv_count_text(index).text, style, 1);
    }
}

void sv_frame_grid(const sv_panel *panel, const sv_tiling *tiling) {
    const sv_tiling units = sv_tiling_of(tiling->units, INFINITY, tiling->pitch);
    number_side(&panel->page->body, &units, false);
    number_side(&panel->page->body, &units, true);
    sv_explain_grid(panel->page, tiling);
}
