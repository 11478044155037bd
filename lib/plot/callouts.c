#include "plot/callouts.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { MOST_BYSTANDERS = 1500, DIRECTIONS = 24, OVERHANG = 60 };

/* Costs are in pixels of leader line. */
enum { COVERS_ROW = 14, GRAZES_MARK = 25, PASSES_RIM = 35, CROSSES_LEADER = 40, CROSSES_NAME = 300 };

static const double gaps[] = {3, 12, 22, 34, 48, 66, 88, 115, 150};

typedef struct callout {
    int64_t row;
    double crowding;
    sv_xy spot, tip; /* the leader runs from the row to the tip, on the edge of the name */
    sv_box box;
    sv_anchor anchor;
    bool placed;
} callout;

typedef struct callout_layout {
    const sv_panel *panel;
    callout *callouts;
    int64_t count;
    sv_box room;
    double clearance; /* around a marked row */
} callout_layout;

static sv_lettering name_style(sv_anchor anchor) {
    return (sv_lettering){.size = SV_SMALL_TEXT, .anchor = anchor, .room = 170, .halo = true};
}

static double turn_of(sv_xy a, sv_xy b, sv_xy c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool lines_cross(sv_xy a, sv_xy b, sv_xy c, sv_xy d) {
    return turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0;
}

static bool line_crosses_box(sv_xy a, sv_xy b, sv_box box) {
    return lines_cross(a, b, (sv_xy){box.left, box.top}, (sv_xy){box.right, box.bottom}) ||
           lines_cross(a, b, (sv_xy){box.left, box.bottom}, (sv_xy){box.right, box.top});
}

static bool holds(sv_box box, sv_xy point) {
    return point.x >= box.left && point.x <= box.right && point.y >= box.top && point.y <= box.bottom;
}

/* The name hangs from the tip by the end that faces the row, so a narrower font leaves no gap there. */
static callout moved(callout name, sv_xy size, double reach, double angle) {
    name.tip = sv_point_at(name.spot, reach, angle);
    name.anchor = cos(angle) > 0.2 ? SV_START : cos(angle) < -0.2 ? SV_END : SV_MIDDLE;
    const double lift = fmax(-1, fmin(1, 1.1 * sin(angle)));
    const sv_xy centre = {name.tip.x + (size.x / 2 + 1) * (1 - (int)name.anchor),
                          name.tip.y - lift * size.y / 2};
    name.box = sv_box_around(centre, size.x / 2, size.y / 2);
    return name;
}

static double cost_among_callouts(const callout_layout *names, const callout *name) {
    double cost = 0;
    for (const callout *other = names->callouts; other < names->callouts + names->count; other++) {
        if (other->row == name->row)
            continue;
        const sv_box mark = sv_box_around(other->spot, names->clearance, names->clearance);
        if (sv_boxes_meet(name->box, mark) ||
            (other->placed && sv_boxes_meet(sv_box_grown(name->box, 0.5), other->box)))
            return INFINITY;
        cost += GRAZES_MARK * line_crosses_box(name->spot, name->tip, mark);
        if (other->placed)
            cost += CROSSES_LEADER * lines_cross(name->spot, name->tip, other->spot, other->tip) +
                    CROSSES_NAME * (line_crosses_box(name->spot, name->tip, other->box) +
                                    line_crosses_box(other->spot, other->tip, name->box));
    }
    return cost;
}

static double cost_of_covering(const sv_panel *panel, sv_box box) {
    const int64_t rows = panel->scene->all_rows, step = sv_divide_up(rows, MOST_BYSTANDERS);
    const sv_box reach = sv_box_grown(box, panel->marker);
    double covered = 0;
    for (int64_t row = 0; row < rows; row += step)
        covered += holds(reach, sv_panel_spot(panel, row));
    return COVERS_ROW * sqrt(covered);
}

/* Outside a dial, a row's name could be taken for a sector's. */
static double cost_of_straying(const sv_page *page, sv_box box) {
    const double farthest = hypot(fmax(-box.left, box.right), fmax(-box.top, box.bottom));
    return page->disc > 0 && farthest > page->disc ? PASSES_RIM : 0;
}

static bool has_room(const callout_layout *names, sv_box box) {
    return holds(names->room, (sv_xy){box.left, box.top}) &&
           holds(names->room, (sv_xy){box.right, box.bottom}) &&
           sv_canvas_is_free(&names->panel->page->body, sv_box_grown(box, 2));
}

static void place(const callout_layout *names, callout *name) {
    char number[SV_REAL_BYTES];
    const sv_xy size =
        sv_text_size(sv_scene_id(names->panel->scene, name->row, number), name_style(SV_START));
    double least = 2 * CROSSES_NAME;
    for (int64_t gap = 0; gap < SV_COUNT(gaps) && gaps[gap] < least; gap++)
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            const double angle = 2 * M_PI * direction / DIRECTIONS;
            const callout tried = moved(*name, size, names->clearance + gaps[gap], angle);
            double cost = gaps[gap] + 4 * fabs(sin(angle)) + cost_among_callouts(names, &tried);
            if (cost >= least || !has_room(names, tried.box))
                continue;
            cost +=
                cost_of_covering(names->panel, tried.box) + cost_of_straying(names->panel->page, tried.box);
            if (cost < least) {
                least = cost;
                *name = tried;
                name->placed = true;
            }
        }
}

static int most_crowded_first(const void *a, const void *b) {
    const callout *x = a, *y = b;
    const int order = sv_compare_doubles(&y->crowding, &x->crowding);
    return order ? order : (x->row > y->row) - (x->row < y->row);
}

/* Greedy, and then again with each name knowing where all the others went. */
static void place_all(callout_layout *names) {
    callout *const end = names->callouts + names->count;
    for (callout *name = names->callouts; name < end; name++)
        for (const callout *other = names->callouts; other < end; other++)
            name->crowding += 1 / (10 + hypot(name->spot.x - other->spot.x, name->spot.y - other->spot.y));
    qsort(names->callouts, names->count, sizeof *names->callouts, most_crowded_first);
    for (int round = 0; round < 3; round++)
        for (callout *name = names->callouts; name < end; name++)
            place(names, name);
}

static int64_t draw_all(const callout_layout *names) {
    sv_canvas *canvas = &names->panel->page->body;
    const callout *const end = names->callouts + names->count;
    for (const callout *name = names->callouts; name < end; name++)
        if (name->placed)
            sv_draw_line(canvas, name->spot, name->tip, SV_MUTED, 0.6);
    for (const callout *name = names->callouts; name < end; name++)
        sv_draw_marked_row(names->panel, name->row);
    int64_t named = 0;
    for (const callout *name = names->callouts; name < end; name++) {
        if (!name->placed)
            continue;
        char number[SV_REAL_BYTES];
        const sv_box box = name->box;
        const sv_xy at = {box.left + (box.right - box.left) * name->anchor / 2, (box.top + box.bottom) / 2};
        sv_draw_text(canvas, at, sv_scene_id(names->panel->scene, name->row, number),
                     name_style(name->anchor));
        named++;
    }
    return named;
}

int32_t sv_draw_callouts(const sv_panel *panel) {
    const sv_choice marks = panel->marks;
    callout_layout names = {.panel = panel,
                            .callouts = SV_NEW(panel->scene->pool, marks.count, callout),
                            .room = sv_box_grown(panel->page->body.bounds, OVERHANG),
                            .clearance = fmax(panel->marker, 3.5) + 1};
    SV_TRY(panel->scene->pool->status);
    for (int64_t i = 0; i < marks.count; i++)
        if (!isnan(panel->x[marks.items[i]]))
            names.callouts[names.count++] =
                (callout){.row = marks.items[i], .spot = sv_panel_spot(panel, marks.items[i])};
    place_all(&names);
    const int64_t named = draw_all(&names);
    const int64_t wanted = marks.wanted - (marks.count - names.count); /* but for rows with no place */
    if (named < wanted)
        sv_say(&panel->page->notes, "There is room to name %s of the %s marked rows.",
               sv_count_text(named).text, sv_count_text(wanted).text);
    return SV_OK;
}
