#include "plot/dial.h"

#include "base/numbers.h"
#include "plot/shown.h"

#include <somviz/polar.h>

enum { RADIUS = 240, SHARED_RADIUS = 160, MARGIN = 7, MOST_LINED = 128, SQUARE = 2, TRIED_ANGLES = 180 };

#define LEAST_SIDE 0.3 /* of a fan's longer one */

static const sv_xy centre = {0, 0};
static const sv_lettering value_style = {
    .size = SV_SMALL_TEXT, .colour = SV_MUTED, .anchor = SV_MIDDLE, .halo = true};

static int32_t name_arcs(const sv_panel *panel, sv_arcs *arcs) {
    SV_TRY(sv_arcs_of(panel->map, panel->scene->pool, arcs));
    for (int64_t arc = 0; arc < arcs->count; arc++) {
        const int64_t features[] = {arcs->features[arc], arcs->seconds[arc]};
        const char **names[] = {&arcs->names[arc], &arcs->second_names[arc]};
        for (int i = 0; i < 2 && features[i] >= 0; i++) {
            *names[i] = sv_feature_title(panel->scene, panel->map, features[i]);
            sv_note_inverted(panel->page, panel->scene, sv_map_feature_column(panel->map, features[i]));
        }
    }
    return panel->scene->pool->status;
}

/* Two columns fill a box, which is only part of the quarter disc. The rest is cut away. */
static void fit_fan(const sv_map *map, sv_reach reach, sv_dial *dial) {
    dial->axis_count = (int)dial->arcs.count;
    sv_interval places[] = {reach.across, reach.up};
    sv_interval_include(&places[1], 0);
    for (int axis = 0; axis < dial->axis_count; axis++) {
        dial->axes[axis] = sv_fan_axis_of(map, axis, places[axis]);
        places[axis] = dial->axes[axis].places;
    }
    const double longest = fmax(fmax(places[0].high - places[0].low, places[1].high - places[1].low), 1);
    for (int axis = 0; axis < dial->axis_count; axis++)
        places[axis].high = fmax(places[axis].high, places[axis].low + LEAST_SIDE * longest);
    dial->ring = 2 * (dial->radius - MARGIN) / longest;
    dial->box = sv_box_grown((sv_box){dial->ring * places[0].low, -dial->ring * places[1].high,
                                      dial->ring * places[0].high, -dial->ring * places[1].low},
                             MARGIN);
    if (dial->axis_count == 1)
        dial->rings.count = 0;
}

static int64_t square_at(double from, double to) {
    return (int64_t)floor((to - from) / SQUARE);
}

static int64_t squares_across(const sv_dial *dial) {
    return square_at(dial->box.left, dial->box.right) + 1;
}

static int64_t squares_down(const sv_dial *dial) {
    return square_at(dial->box.top, dial->box.bottom) + 1;
}

int32_t sv_dial_of(const sv_panel *panel, double rim, sv_reach reach, sv_dial *dial) {
    *dial = (sv_dial){.rings = sv_rings_of(panel->map, reach.radius),
                      .radius = (panel->among > 1 ? SHARED_RADIUS : RADIUS) * sv_panel_zoom(panel)};
    SV_TRY(name_arcs(panel, &dial->arcs));
    if (panel->among == 1 && dial->arcs.count <= SV_MOST_ALL_NAMED)
        dial->radius = fmax(dial->radius, sv_radius_for_names(dial->arcs.count));
    dial->ring = (dial->radius - MARGIN) / reach.radius;
    dial->rim = rim * dial->ring + MARGIN;
    dial->box = sv_box_around(centre, dial->radius, dial->radius);
    if (sv_map_is_fan(panel->map))
        fit_fan(panel->map, reach, dial);
    dial->covered = SV_NEW(panel->scene->pool, squares_across(dial) * squares_down(dial), bool);
    return panel->scene->pool->status;
}

static void draw_rim(sv_canvas *canvas, const sv_dial *dial) {
    const sv_arcs *arcs = &dial->arcs;
    if (arcs->count == 0 || arcs->count > SV_MOST_ALL_NAMED) {
        sv_draw_circle(canvas, centre, dial->rim, SV_NO_COLOUR, SV_MUTED);
        return;
    }
    sv_begin_path(canvas, SV_MUTED, SV_NO_COLOUR, 0);
    for (int64_t arc = 0; arc < arcs->count; arc++) {
        const double gap =
            arcs->count > 1 ? fmin(3 / dial->rim, (arcs->ends[arc] - arcs->starts[arc]) / 8) : 0;
        sv_path_wedge(canvas, centre, dial->rim, dial->rim + 1.6, arcs->starts[arc] + gap,
                      arcs->ends[arc] - gap);
    }
    sv_end_path(canvas);
}

/* Lines start where they are apart, so the middle does not fill in. */
static void draw_borders(sv_canvas *canvas, const sv_dial *dial) {
    const sv_arcs *arcs = &dial->arcs;
    const double inner = fmax((double)arcs->count * 5 / (2 * M_PI), dial->rim / 12);
    for (int64_t arc = 0; arcs->count > 1 && arcs->count <= MOST_LINED && arc < arcs->count; arc++)
        sv_draw_line(canvas, sv_point_at(centre, inner, arcs->starts[arc]),
                     sv_point_at(centre, dial->radius, arcs->starts[arc]), sv_blend(SV_RULE, SV_PAPER, 0.25),
                     0.8);
}

static bool holds(sv_box box, sv_xy at) {
    return at.x >= box.left && at.x <= box.right && at.y >= box.top && at.y <= box.bottom;
}

static void draw_fan_ring(sv_canvas *canvas, const sv_dial *dial, double radius, sv_colour colour) {
    enum { DEGREES = 360 };
    sv_begin_path(canvas, SV_NO_COLOUR, colour, 0.8);
    bool was_inside = false;
    for (int degree = 0; degree <= DEGREES; degree++) {
        const sv_xy at = sv_point_at(centre, radius, 2 * M_PI * degree / DEGREES);
        if (holds(dial->box, at))
            sv_path_to(canvas, at, was_inside);
        was_inside = holds(dial->box, at);
    }
    sv_end_path(canvas);
}

static void draw_rings(sv_canvas *canvas, const sv_dial *dial, sv_colour colour) {
    for (int ring = dial->rings.count - 1; ring >= 0; ring--) {
        const double radius = dial->rings.at[ring].radius * dial->ring;
        if (dial->axis_count > 0)
            draw_fan_ring(canvas, dial, radius, colour);
        else
            sv_draw_circle(canvas, centre, radius, SV_NO_COLOUR, colour);
    }
}

void sv_redraw_rings(sv_page *page, const sv_dial *dial) {
    sv_buffer_puts(&page->body.svg, "<g opacity=\".18\">\n");
    draw_rings(&page->body, dial, SV_INK);
    sv_buffer_puts(&page->body.svg, "</g>\n");
}

void sv_draw_dial(sv_page *page, const sv_dial *dial) {
    sv_canvas *canvas = &page->body;
    sv_canvas_include(canvas, sv_box_grown(dial->box, 3));
    draw_rings(canvas, dial, SV_RULE);
    if (dial->axis_count > 0)
        return;
    page->disc = dial->radius;
    draw_borders(canvas, dial);
    draw_rim(canvas, dial);
}

/* Whether any square under a box was covered. With `covers`, all of them then are. */
static bool visit_squares(const sv_dial *dial, sv_box box, bool covers) {
    const int64_t across = squares_across(dial),
                  right = sv_min(square_at(dial->box.left, box.right), across - 1),
                  bottom = sv_min(square_at(dial->box.top, box.bottom), squares_down(dial) - 1);
    bool any = false;
    for (int64_t y = sv_max(square_at(dial->box.top, box.top), 0); y <= bottom; y++)
        for (int64_t x = sv_max(square_at(dial->box.left, box.left), 0); x <= right; x++) {
            any |= dial->covered[y * across + x];
            dial->covered[y * across + x] |= covers;
        }
    return any;
}

void sv_dial_cover(const sv_dial *dial, sv_xy at, double radius) {
    visit_squares(dial, sv_box_around(at, radius, radius), true);
}

/* A value at the rim steps inside it. */
static sv_box value_box(const sv_dial *dial, int ring, int step) {
    const sv_xy size = sv_text_size(dial->rings.at[ring].value.text, value_style);
    const double angle = 2 * M_PI * step / TRIED_ANGLES,
                 depth = (fabs(cos(angle)) * size.x + fabs(sin(angle)) * size.y) / 2;
    double radius = dial->rings.at[ring].radius * dial->ring;
    if (dial->axis_count == 0 && radius <= dial->rim)
        radius = fmin(radius, dial->rim - depth);
    return sv_box_around(sv_point_at(centre, radius, angle), size.x / 2, size.y / 2);
}

static bool is_clear(const sv_canvas *canvas, const sv_dial *dial, sv_box box) {
    return holds(dial->box, (sv_xy){box.left, box.top}) && holds(dial->box, (sv_xy){box.right, box.bottom}) &&
           !visit_squares(dial, box, false) && sv_canvas_is_free(canvas, box);
}

/* Half a turn or more if none is clear. */
static int turn_to_clear(const bool clear[TRIED_ANGLES], int from) {
    int turn = 0;
    while (turn < TRIED_ANGLES / 2 && !clear[(from + turn + TRIED_ANGLES) % TRIED_ANGLES])
        turn = turn > 0 ? -turn : 1 - turn;
    return turn;
}

/* The direction that the values have least far to stray from, towards the top on a tie. */
static int clearest_step(const sv_canvas *canvas, const sv_dial *dial, bool clear[][TRIED_ANGLES]) {
    for (int ring = 0; ring < dial->rings.count; ring++)
        for (int step = 0; step < TRIED_ANGLES; step++)
            clear[ring][step] = is_clear(canvas, dial, value_box(dial, ring, step));
    int best = 0;
    double least = INFINITY;
    for (int step = 0; step < TRIED_ANGLES; step++) {
        double cost = -sin(2 * M_PI * step / TRIED_ANGLES);
        for (int ring = 0; ring < dial->rings.count; ring++)
            cost += 2 * fabs((double)turn_to_clear(clear[ring], step));
        if (cost < least) {
            least = cost;
            best = step;
        }
    }
    return best;
}

static void list_values(sv_page *page, const sv_rings *rings) {
    char list[SV_MOST_RINGS * (SV_REAL_BYTES + 8)] = "", *end = list;
    for (int ring = 0; ring < rings->count; ring++)
        end = stpcpy(stpcpy(end, ring == 0                 ? ""
                                 : ring + 1 < rings->count ? ", "
                                                           : " and "),
                     rings->at[ring].value.text);
    sv_say(&page->notes, "From the centre out, the rings are %s.", list);
}

/* No value stands on a mark. If rows crowd one out, all are listed under the picture too. */
static void write_values(sv_page *page, const sv_dial *dial) {
    bool clear[SV_MOST_RINGS][TRIED_ANGLES], has_all = true;
    const int step = clearest_step(&page->body, dial, clear);
    for (int ring = 0; ring < dial->rings.count; ring++) {
        for (int other = 0; other < TRIED_ANGLES; other++)
            clear[ring][other] &=
                sv_canvas_is_free(&page->body, sv_box_grown(value_box(dial, ring, other), 2));
        const int turn = turn_to_clear(clear[ring], step);
        const sv_box box = value_box(dial, ring, step + turn);
        has_all &= turn < TRIED_ANGLES / 2;
        if (turn < TRIED_ANGLES / 2)
            sv_draw_text(&page->body, (sv_xy){(box.left + box.right) / 2, (box.top + box.bottom) / 2},
                         dial->rings.at[ring].value.text, value_style);
    }
    if (!has_all && dial->axis_count == 0)
        list_values(page, &dial->rings);
}

static void explain(sv_page *page, const sv_dial *dial) {
    if (dial->axis_count > 0)
        sv_say(&page->caption, dial->axis_count > 1 ? "With two columns, the map is their scatter."
                                                    : "With one column, the map is a line.");
    if (dial->axis_count != 1)
        sv_say(&page->caption, "%s", dial->rings.meaning);
    if (dial->axis_count > 0)
        return;
    sv_say(&page->caption,
           "Direction is what a row leans to: a name says what stands out in the rows there.");
    for (int64_t arc = 0; arc < dial->arcs.count; arc++)
        if (dial->arcs.second_names[arc])
            sv_say(&page->caption, "A name in grey is nearly as strong.");
    if (dial->rim < dial->radius - 1)
        sv_say(&page->caption, "A row outside the rim is larger than any that the map was trained on.");
}

int32_t sv_label_dial(sv_page *page, const sv_dial *dial) {
    for (int axis = 0; axis < dial->axis_count; axis++)
        sv_draw_fan_axis(page, &dial->axes[axis], axis > 0, dial->arcs.names[axis], dial->box, dial->ring);
    if (dial->axis_count == 0)
        SV_TRY(sv_draw_arc_names(page, &dial->arcs, dial->radius, dial->radius < RADIUS));
    write_values(page, dial);
    explain(page, dial);
    return SV_OK;
}
