#include "plot/dial.h"

#include "base/numbers.h"
#include "plot/shown.h"

#include <somviz/polar.h>

enum { RADIUS = 240, SHARED_RADIUS = 160, MOST_LINED = 128, VALUE_GAP = 28, TRIED_ANGLES = 120 };

static const sv_point centre = {0, 0};

int32_t sv_dial_of(const sv_panel *panel, double reach, sv_dial *dial) {
    *dial = (sv_dial){.rings = sv_map_rings(panel->map),
                      .radius = (panel->among > 1 ? SHARED_RADIUS : RADIUS) * sv_panel_zoom(panel)};
    sv_arcs *arcs = &dial->arcs;
    SV_TRY(sv_arcs_of(panel->map, panel->scene->pool, arcs));
    for (int64_t arc = 0; arc < arcs->count; arc++) {
        arcs->names[arc] = sv_feature_title(panel->scene, panel->map, arcs->features[arc]);
        sv_note_inverted(panel->page, panel->scene, sv_map_feature_column(panel->map, arcs->features[arc]));
    }
    if (panel->among == 1 && arcs->count <= SV_MOST_ALL_NAMED)
        dial->radius = fmax(dial->radius, sv_radius_for_names(arcs->count));
    dial->ring = dial->radius / reach;
    return panel->scene->pool->status;
}

/* Every how many rings to draw or to label, for them to be `gap` pixels apart. */
static int64_t ring_step(const sv_dial *dial, double gap) {
    static const int64_t steps[] = {1, 2, 5, 10, 20, 50};
    int64_t i = 0;
    while (i + 1 < SV_COUNT(steps) && (double)steps[i] * dial->ring < gap)
        i++;
    return steps[i];
}

static void draw_rim(sv_canvas *canvas, const sv_dial *dial) {
    const sv_arcs *arcs = &dial->arcs;
    sv_canvas_include(canvas, sv_box_around(centre, dial->radius + 3, dial->radius + 3));
    if (arcs->count == 0 || arcs->count > SV_MOST_ALL_NAMED) {
        sv_draw_circle(canvas, centre, dial->radius, SV_NO_COLOUR, SV_MUTED);
        return;
    }
    sv_begin_path(canvas, SV_MUTED, SV_NO_COLOUR, 0);
    for (int64_t arc = 0; arc < arcs->count; arc++) {
        const double gap =
            arcs->count > 1 ? fmin(3 / dial->radius, (arcs->ends[arc] - arcs->starts[arc]) / 8) : 0;
        sv_path_wedge(canvas, centre, dial->radius, dial->radius + 1.6, arcs->starts[arc] + gap,
                      arcs->ends[arc] - gap);
    }
    sv_end_path(canvas);
}

static bool meets_next(const sv_arcs *arcs, int64_t arc) {
    return fabs(remainder(arcs->ends[arc] - arcs->starts[(arc + 1) % arcs->count], 2 * M_PI)) < 1e-6;
}

/* Lines start where they are apart, so the middle does not fill in. */
static void draw_borders(sv_canvas *canvas, const sv_dial *dial, sv_colour colour) {
    const sv_arcs *arcs = &dial->arcs;
    const double apart = arcs->count > 16 ? (double)arcs->count * 5 / (2 * M_PI) : 0;
    const double inner = fmin(ceil(apart / dial->ring) * dial->ring, dial->radius);
    for (int64_t arc = 0; arc < arcs->count; arc++) {
        const double angles[] = {arcs->starts[arc], arcs->ends[arc]};
        const int sides = !meets_next(arcs, arc) ? 2 : arcs->count > 1;
        for (int side = 0; side < sides; side++)
            sv_draw_line(canvas, sv_point_at(centre, inner, angles[side]),
                         sv_point_at(centre, dial->radius, angles[side]), colour, 0.8);
    }
}

void sv_draw_dial(sv_page *page, const sv_dial *dial) {
    sv_canvas *canvas = &page->body;
    page->disc = dial->radius;
    const sv_colour faint = sv_blend(SV_RULE, SV_PAPER, 0.55);
    const int64_t drawn = ring_step(dial, 9), labelled = ring_step(dial, VALUE_GAP);
    for (int64_t ring = dial->rings; ring > 0; ring--) {
        const bool major = (dial->rings - ring) % labelled == 0;
        if (major || (dial->rings - ring) % drawn == 0)
            sv_draw_circle(canvas, centre, (double)ring * dial->ring, SV_NO_COLOUR, major ? SV_RULE : faint);
    }
    if (dial->arcs.count <= MOST_LINED)
        draw_borders(canvas, dial, dial->arcs.count > 32 ? faint : SV_RULE);
    draw_rim(canvas, dial);
}

/* How many rows the ring values would cover at an angle. */
static double rows_covered(const sv_panel *panel, const sv_dial *dial, double angle) {
    const int64_t rows = panel->scene->all_rows, step = sv_divide_up(rows + 1, 3000);
    double covered = 0;
    for (int64_t ring = dial->rings; ring > 0; ring -= ring_step(dial, VALUE_GAP)) {
        const sv_point at = sv_point_at(centre, (double)ring * dial->ring, angle);
        for (int64_t row = 0; row < rows; row += step)
            covered += fabs(panel->x[row] - at.x) < 17 && fabs(panel->y[row] - at.y) < 10;
    }
    return covered;
}

/* A line between arcs is best, unless the values would cover rows there. */
static double clearest_angle(const sv_panel *panel, const sv_dial *dial) {
    const sv_arcs *arcs = &dial->arcs;
    double angle = M_PI / 2, least = INFINITY;
    for (int64_t arc = 0; arc < arcs->count; arc++) {
        const double width = arcs->ends[arc] - arcs->starts[arc];
        const int64_t parts = panel->x ? (int64_t)ceil(TRIED_ANGLES * width / (2 * M_PI) - 1e-9) : 1;
        const int64_t beside = arcs->loads[arc] + arcs->loads[(arc + arcs->count - 1) % arcs->count];
        for (int64_t part = 0; part < parts; part++) {
            const double tried = arcs->starts[arc] + width * (double)part / (double)parts;
            const double covered = panel->x ? rows_covered(panel, dial, tried) : (double)beside;
            const double cost = covered + (part > 0 ? 0.5 : 0) - sin(tried) / 5;
            if (cost < least) {
                least = cost;
                angle = tried;
            }
        }
    }
    return angle;
}

int32_t sv_label_dial(const sv_panel *panel, const sv_dial *dial) {
    SV_TRY(sv_draw_arc_names(panel->page, &dial->arcs, dial->radius, dial->radius < RADIUS));
    const double angle = clearest_angle(panel, dial);
    const double top = sv_map_top(panel->map);
    const sv_lettering style = {
        .size = SV_SMALL_TEXT - 1, .colour = SV_MUTED, .anchor = SV_MIDDLE, .halo = true};
    for (int64_t ring = dial->rings; ring > 0; ring -= ring_step(dial, VALUE_GAP))
        sv_draw_text_if_free(&panel->page->body, sv_point_at(centre, (double)ring * dial->ring, angle),
                             sv_value_text(top * (double)ring / (double)dial->rings, top / 50).text, style,
                             0);
    return SV_OK;
}
