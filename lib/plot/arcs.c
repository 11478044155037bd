#include "plot/arcs.h"

#include "base/numbers.h"
#include "plot/axis.h"

#include <somviz/polar.h>

#include <stdlib.h>

#define TURN (2 * M_PI)
/* In radians. A name that moved further would seem to be another arc's. */
#define MOST_SHIFT 0.25
#define MOST_STACKED_SHIFT 0.4

enum { LEAST_TEXT = 8, NAME_GAP = 8, LEADER = 14, MOST_STACKED = 24 };

static const sv_xy centre = {0, 0};

int32_t sv_arcs_of(const sv_map *map, sv_pool *pool, sv_arcs *arcs) {
    const int64_t count = sv_map_arc_count(map);
    *arcs = (sv_arcs){count,
                      SV_NEW(pool, count, double),
                      SV_NEW(pool, count, double),
                      SV_NEW(pool, count, double),
                      SV_NEW(pool, count, int64_t),
                      SV_NEW(pool, count, int64_t),
                      SV_NEW(pool, count, const char *),
                      SV_NEW(pool, count, const char *),
                      SV_NEW(pool, count, int64_t)};
    SV_TRY(pool->status);
    SV_TRY(sv_map_arc_details(map, arcs->middles, arcs->seconds));
    return sv_map_arcs(map, arcs->starts, arcs->ends, arcs->features);
}

/* From one angle anticlockwise to another. */
static double turn_between(double from, double to) {
    return to - from - TURN * floor((to - from) / TURN);
}

void sv_arcs_load(const sv_arcs *arcs, double angle, int64_t rows) {
    if (arcs->count == 0)
        return;
    const double wanted = turn_between(arcs->starts[0], angle);
    int64_t arc = 0;
    for (int64_t end = arcs->count; end - arc > 1;) {
        const int64_t middle = (arc + end) / 2;
        *(turn_between(arcs->starts[0], arcs->starts[middle]) <= wanted ? &arc : &end) = middle;
    }
    if (turn_between(arcs->starts[arc], angle) <= arcs->ends[arc] - arcs->starts[arc])
        arcs->loads[arc] += rows;
}

/* The rim that a line of that size needs along it. */
static double rim_for(double size) {
    return 1.27 * size;
}

double sv_radius_for_names(int64_t count) {
    return (double)count * rim_for(LEAST_TEXT) / TURN;
}

typedef struct naming {
    const sv_arcs *arcs;
    double radius;
    double *angles; /* where each name stands */
    double *pushed; /* room for spread() */
    double shift;   /* the furthest that any has moved */
} naming;

/* Moves the names until they are `spacing` apart, which all of them must have room for. Pushing them only
 * anticlockwise does that, and so does only clockwise, and so does the mean of the two. */
static void spread(naming *names, double spacing) {
    const int64_t count = names->arcs->count;
    double *on = names->angles, *back = names->pushed;
    const double first = names->arcs->middles[0];
    for (int64_t arc = 0; arc < count; arc++)
        on[arc] = back[arc] = first + turn_between(first, names->arcs->middles[arc]);
    for (int64_t step = 1; step < 2 * count; step++) {
        const int64_t arc = step % count, other = count - 1 - arc;
        on[arc] = fmax(on[arc], (arc ? on[arc - 1] : on[count - 1] - TURN) + spacing);
        back[other] = fmin(back[other], (arc ? back[other + 1] : back[0] + TURN) - spacing);
    }
    names->shift = 0;
    for (int64_t arc = 0; arc < count; arc++) {
        names->angles[arc] = (on[arc] + back[arc]) / 2;
        names->shift =
            fmax(names->shift, fabs(remainder(names->angles[arc] - names->arcs->middles[arc], TURN)));
    }
}

/* Draws the line from an arc to its name, if they need one, and returns how far out the name starts. */
static double lead_to_name(sv_canvas *canvas, const naming *names, int64_t arc) {
    if (names->shift < 1e-6)
        return names->radius + NAME_GAP;
    const double from = names->arcs->middles[arc], shift = remainder(names->angles[arc] - from, TURN);
    const int steps = 1 + (int)(fabs(shift) / 0.04); /* it bends with the rim, and so stays outside it */
    sv_begin_path(canvas, SV_NO_COLOUR, SV_MUTED, 0.6);
    sv_path_to(canvas, sv_point_at(centre, names->radius + 2, from), false);
    for (int step = 0; step <= steps; step++)
        sv_path_to(canvas,
                   sv_point_at(centre, names->radius + 5 + (LEADER - 2.0) * step / steps,
                               from + shift * step / steps),
                   true);
    sv_path_to(canvas, sv_point_at(centre, names->radius + LEADER + 6, names->angles[arc]), true);
    sv_end_path(canvas);
    return names->radius + NAME_GAP + LEADER;
}

/* A name, with any second under it. */
typedef struct label {
    const char *name, *second;
    sv_lettering style, second_style;
} label;

static label label_of(const sv_arcs *arcs, int64_t arc, sv_lettering style) {
    label text = {arcs->names[arc], arcs->second_names[arc], style, style};
    text.second_style.colour = SV_MUTED;
    text.second_style.size = fmin(style.size, SV_SMALL_TEXT);
    return text;
}

static double second_height(const label *text) {
    return text->second ? sv_text_size(text->second, text->second_style).y : 0;
}

static double height_of(const label *text) {
    return sv_text_size(text->name, text->style).y + second_height(text);
}

/* `at` is level with the middle of both. False if it would stand within `margin` of other text. */
static bool draw_label(sv_canvas *canvas, sv_xy at, const label *text, double margin) {
    const double upwards = text->style.turn + M_PI / 2;
    const sv_xy first = sv_point_at(at, second_height(text) / 2, upwards),
                second = sv_point_at(first, -height_of(text) / 2, upwards);
    const bool is_free =
        sv_text_is_free(canvas, first, text->name, text->style, margin) &&
        (!text->second || sv_text_is_free(canvas, second, text->second, text->second_style, margin));
    sv_draw_text(canvas, first, text->name, text->style);
    if (text->second)
        sv_draw_text(canvas, second, text->second, text->second_style);
    return is_free;
}

static label upright_label(const sv_arcs *arcs, int64_t arc, bool small, sv_anchor anchor) {
    return label_of(arcs, arc,
                    (sv_lettering){.size = small ? SV_SMALL_TEXT : SV_BODY_TEXT + (arcs->count <= 14),
                                   .anchor = anchor,
                                   .room = small ? 124 : 200,
                                   .lines = 3});
}

/* Each beside its own rows. Like the next, it fails, having drawn only some, if they do not all fit. */
static bool draw_upright_names(sv_canvas *canvas, const naming *names, bool small) {
    for (int64_t arc = 0; arc < names->arcs->count; arc++) {
        const double angle = names->arcs->middles[arc];
        const label text = upright_label(names->arcs, arc, small,
                                         cos(angle) > 0.1    ? SV_START
                                         : cos(angle) < -0.1 ? SV_END
                                                             : SV_MIDDLE);
        sv_xy at = sv_point_at(centre, names->radius + NAME_GAP + 3, angle);
        at.y -= sin(angle) * height_of(&text) / 2;
        if (!draw_label(canvas, at, &text, 2))
            return false;
    }
    return true;
}

typedef struct stacked {
    double down, height; /* where it would like to be, until stack() moves it */
    double angle;
    label text;
} stacked;

/* As spread(), down the page. */
static void stack(stacked *items, int count) {
    double on[MOST_STACKED], back[MOST_STACKED];
    qsort(items, count, sizeof *items, sv_compare_doubles);
    for (int i = 0, j = count - 1; i < count; i++, j--) {
        on[i] = fmax(items[i].down, i ? on[i - 1] + (items[i - 1].height + items[i].height) / 2 : -INFINITY);
        back[j] =
            fmin(items[j].down, i ? back[j + 1] - (items[j + 1].height + items[j].height) / 2 : INFINITY);
    }
    for (int i = 0; i < count; i++)
        items[i].down = (on[i] + back[i]) / 2;
}

/* `side` is 1 for the right and -1 for the left. */
static bool draw_stack(sv_canvas *canvas, const naming *names, bool small, int side) {
    const double reach = names->radius + LEADER + 2;
    stacked items[MOST_STACKED];
    int count = 0;
    for (int64_t arc = 0; arc < names->arcs->count; arc++) {
        const double angle = names->arcs->middles[arc];
        const label text = upright_label(names->arcs, arc, small, side > 0 ? SV_START : SV_END);
        if ((cos(angle) < 0) == (side < 0))
            items[count++] =
                (stacked){-sin(angle) * (reach + height_of(&text) / 4), height_of(&text) + 3, angle, text};
    }
    stack(items, count);
    for (const stacked *item = items; item < items + count; item++) {
        const double nearest = fmax(fabs(item->down) - item->height / 2, 0),
                     clear_of_rim = sqrt(fmax(sv_square(reach - 6) - sv_square(nearest), 0)),
                     beside_arc = fabs(item->down) > reach * fabs(sin(item->angle))
                                      ? reach * fabs(cos(item->angle))
                                      : 0;
        const sv_xy tip = {side * fmax(clear_of_rim, beside_arc), item->down};
        sv_draw_line(canvas, sv_point_at(centre, names->radius + 2, item->angle), tip, SV_MUTED, 0.6);
        if (fabs(remainder(atan2(-tip.y, tip.x) - item->angle, TURN)) > MOST_STACKED_SHIFT ||
            !draw_label(canvas, (sv_xy){tip.x + 3 * side, tip.y}, &item->text, 0))
            return false;
    }
    return true;
}

/* Down either side of the dial, with a line from each to its rows. */
static bool draw_stacked_names(sv_canvas *canvas, const naming *names, bool small) {
    return names->arcs->count <= MOST_STACKED && draw_stack(canvas, names, small, 1) &&
           draw_stack(canvas, names, small, -1);
}

/* A second name takes the second line, if there is one. */
static void draw_radial_name(sv_canvas *canvas, const naming *names, int64_t arc, double size, int lines) {
    const double angle = names->angles[arc];
    const bool left = cos(angle) < -1e-9;
    label text = label_of(names->arcs, arc,
                          (sv_lettering){.size = size,
                                         .room = (lines > 1 ? 14 : 18) * size,
                                         .lines = names->arcs->second_names[arc] ? 1 : lines,
                                         .anchor = left ? SV_END : SV_START,
                                         .turn = left ? angle - M_PI : angle});
    text.second = lines > 1 ? text.second : NULL;
    draw_label(canvas, sv_point_at(centre, lead_to_name(canvas, names, arc), angle), &text, 0);
}

/* Each stays at the middle of its arc, and shuts out those beside it. */
static int32_t draw_fullest_names(sv_page *page, naming *names, sv_pool *pool) {
    const sv_arcs *arcs = names->arcs;
    const double size = LEAST_TEXT + 2, spacing = rim_for(size) / (names->radius + NAME_GAP);
    bool *closed = SV_NEW(pool, arcs->count, bool);
    SV_TRY(pool->status);
    spread(names, 0);
    int64_t named = 0;
    for (;; named++) {
        int64_t busiest = -1;
        for (int64_t arc = 0; arc < arcs->count; arc++)
            if (!closed[arc] && (busiest < 0 || arcs->loads[arc] > arcs->loads[busiest]))
                busiest = arc;
        if (busiest < 0)
            break;
        draw_radial_name(&page->body, names, busiest, size, 1);
        for (int64_t arc = 0; arc < arcs->count; arc++)
            closed[arc] |= fabs(remainder(names->angles[arc] - names->angles[busiest], TURN)) < spacing;
    }
    sv_say(&page->notes, "There is room to name %s of the %s sectors; fuller ones go first.",
           sv_count_text(named).text, sv_count_text(arcs->count).text);
    return SV_OK;
}

int32_t sv_draw_arc_names(sv_page *page, const sv_arcs *arcs, double radius, bool small) {
    if (arcs->count == 0)
        return SV_OK;
    SV_SCOPED_POOL(pool);
    naming names = {arcs, radius, SV_NEW(&pool, arcs->count, double), SV_NEW(&pool, arcs->count, double), 0};
    SV_TRY(pool.status);
    bool (*const ways[])(sv_canvas *, const naming *, bool) = {draw_upright_names, draw_stacked_names};
    for (int64_t way = 0; way < SV_COUNT(ways); way++) {
        SV_SCOPED_CANVAS(trial);
        const bool fits = ways[way](&trial, &names, small);
        SV_TRY(trial.svg.status);
        if (fits) {
            ways[way](&page->body, &names, small);
            return SV_OK;
        }
    }
    static const int styles[][2] = {{SV_SMALL_TEXT, 2}, {SV_SMALL_TEXT, 1}, {10, 1}, {9, 1}, {LEAST_TEXT, 1}};
    for (int64_t i = 0; i < SV_COUNT(styles); i++) {
        const int size = styles[i][0], lines = styles[i][1];
        const double spacing = (lines * rim_for(size) + 2 * (lines - 1)) / (radius + NAME_GAP);
        if (spacing * (double)arcs->count > TURN)
            continue;
        spread(&names, spacing);
        if (names.shift > MOST_SHIFT)
            continue;
        for (int64_t arc = 0; arc < arcs->count; arc++)
            draw_radial_name(&page->body, &names, arc, size, lines);
        return SV_OK;
    }
    return draw_fullest_names(page, &names, &pool);
}
