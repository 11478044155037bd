/* The views with two axes: `membership` and `training`. */
#include "plot/views.h"

#include "base/numbers.h"

#include <somviz/hsom.h>

enum { MOST_CURVE_POINTS = 2000, MOST_DOTS = 40 };

/* The plotting area's top left corner is the canvas's origin. */
typedef struct chart_axes {
    sv_xy size;
    sv_interval x, y;
} chart_axes;

static sv_xy place(const chart_axes *chart, double x, double y) {
    return (sv_xy){chart->size.x * sv_fraction(chart->x, x), chart->size.y * (1 - sv_fraction(chart->y, y))};
}

static void draw_axes(sv_canvas *canvas, const chart_axes *chart, const char *x_title, const char *y_title) {
    sv_lettering style = {.size = SV_SMALL_TEXT, .colour = SV_MUTED, .anchor = SV_END};
    const sv_ticks up = sv_round_ticks(chart->y, 7, 0);
    for (int i = 0; i < up.count; i++) {
        const double y = place(chart, 0, up.values[i]).y;
        sv_draw_line(canvas, (sv_xy){0, y}, (sv_xy){chart->size.x, y}, sv_blend(SV_RULE, SV_PAPER, 0.4), 0.8);
        sv_draw_text(canvas, (sv_xy){-7, y}, sv_value_text(up.values[i], up.step).text, style);
    }
    style.anchor = SV_MIDDLE;
    const double each = sv_text_size(sv_count_text((int64_t)chart->x.high).text, style).x + 14;
    const sv_ticks along =
        sv_round_ticks(chart->x, (int)fmax(2, fmin(SV_MOST_TICKS / 2.0, chart->size.x / each)), 1);
    for (int i = 0; i < along.count; i++) {
        const double x = place(chart, along.values[i], 0).x;
        sv_draw_line(canvas, (sv_xy){x, chart->size.y}, (sv_xy){x, chart->size.y + 4}, SV_MUTED, 0.8);
        sv_draw_text(canvas, (sv_xy){x, chart->size.y + 15}, sv_value_text(along.values[i], 1).text, style);
    }
    sv_draw_line(canvas, (sv_xy){0, chart->size.y}, chart->size, SV_MUTED, 0.8);
    const sv_lettering title = {.size = SV_BODY_TEXT, .anchor = SV_MIDDLE};
    sv_draw_text(canvas, (sv_xy){chart->size.x / 2, chart->size.y + 35}, x_title, title);
    sv_draw_text(canvas, (sv_xy){canvas->bounds.left - 12, chart->size.y / 2}, y_title,
                 (sv_lettering){.size = SV_BODY_TEXT, .anchor = SV_MIDDLE, .turn = M_PI / 2});
}

static void draw_verdict(sv_canvas *canvas, const sv_hsom *hsom) {
    const int64_t clusters = sv_hsom_clusters(hsom), segments = sv_hsom_segments(hsom);
    char line[128];
    sv_format(line, sizeof line, "%s cluster%s", sv_count_text(clusters).text,
              clusters == 1 ? ": no separated groups" : "s");
    sv_draw_text(canvas, (sv_xy){0, -50}, line, (sv_lettering){.size = SV_BODY_TEXT + 2, .bold = true});
    sv_format(line, sizeof line, "membership %.2f; %s segment%s", sv_hsom_membership(hsom, clusters),
              sv_count_text(segments).text, segments == 1 ? "" : "s");
    sv_draw_text(canvas, (sv_xy){0, -32}, line, (sv_lettering){.size = SV_SMALL_TEXT, .colour = SV_MUTED});
}

static void draw_count(sv_canvas *canvas, const chart_axes *chart, const sv_hsom *hsom, int64_t count) {
    const double membership = sv_hsom_membership(hsom, count);
    const bool chosen = count == sv_hsom_clusters(hsom);
    if (!(membership > 0) && !chosen)
        return;
    const sv_xy top = place(chart, (double)count, membership);
    const double half = fmax(0.5, fmin(22, 0.38 * chart->size.x / (chart->x.high - chart->x.low)));
    sv_draw_box(canvas, (sv_box){top.x - half, top.y, top.x + half, chart->size.y},
                chosen ? sv_class_marker(0).colour : sv_class_marker(-1).colour);
    const sv_lettering style = {.size = SV_SMALL_TEXT - 1, .anchor = SV_MIDDLE, .bold = chosen, .halo = true};
    const sv_numeral value = sv_value_text(membership, 0.01);
    if (chosen || sv_text_size(value.text, style).x < 2.6 * half)
        sv_draw_text_if_free(canvas, (sv_xy){top.x, top.y - 8}, value.text, style, 0);
}

void sv_draw_membership(sv_page *page, sv_canvas *canvas, const sv_hsom *hsom, sv_xy size) {
    const int64_t chosen = sv_hsom_clusters(hsom),
                  last = sv_max(sv_max(sv_hsom_largest_count(hsom), chosen) + 1, 6);
    const chart_axes chart = {size, {0.4, (double)last + 0.6}, {0, 1}};
    draw_axes(canvas, &chart, "number of clusters", "membership");
    draw_count(canvas, &chart, hsom, chosen);
    for (int64_t count = 1; count < last; count++)
        if (count != chosen)
            draw_count(canvas, &chart, hsom, count);
    draw_verdict(canvas, hsom);
    sv_say(&page->caption, "A count's membership is the share of repeated experiments that found it.");
}

int32_t sv_view_membership(sv_page *page, const sv_scene *scene) {
    sv_draw_membership(page, &page->body, scene->plot->hsom, sv_page_stretch(page, (sv_xy){460, 270}));
    return SV_OK;
}

int32_t sv_view_training(sv_page *page, const sv_scene *scene) {
    const int64_t epochs = sv_map_epochs(scene->map), points = sv_min(epochs, MOST_CURVE_POINTS);
    double *costs = SV_NEW(scene->pool, epochs, double);
    SV_TRY(scene->pool->status);
    SV_TRY(sv_map_costs(scene->map, costs));
    const double highest = fmax(sv_interval_of(costs, epochs).high, 0),
                 inset = fmax(0.5, 0.02 * (double)epochs);
    const chart_axes chart = {sv_page_stretch(page, (sv_xy){520, 290}),
                              {1 - inset, (double)epochs + inset},
                              {0, highest > 0 ? 1.08 * highest : 1}};
    draw_axes(&page->body, &chart, "epoch", "cost per row");

    const sv_marker marker = sv_class_marker(0);
    sv_begin_path(&page->body, SV_NO_COLOUR, marker.colour, 1.8);
    for (int64_t i = 0; i < points; i++) {
        const int64_t epoch = i * (epochs - 1) / sv_max(points - 1, 1);
        sv_path_to(&page->body, place(&chart, (double)epoch + 1, costs[epoch]), i > 0);
    }
    sv_end_path(&page->body);
    for (int64_t epoch = 0; epoch < epochs && epochs <= MOST_DOTS; epoch++)
        sv_draw_marker(&page->body, marker, place(&chart, (double)epoch + 1, costs[epoch]), 3, SV_PAPER);
    sv_say(
        &page->caption,
        "Cost is how far the scaled rows are from the map, as met during each epoch. It went from %s to %s.",
        sv_value_text(costs[0], 0).text, sv_value_text(costs[epochs - 1], 0).text);
    return SV_OK;
}
