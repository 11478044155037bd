#include "plot/arcs.h"

#include "base/numbers.h"
#include "plot/axis.h"

#include <somviz/polar.h>

#define TURN (2 * M_PI)
/* In radians. A name that moved further would seem to be another arc's. */
#define UPRIGHT_SPACING 0.3
#define MOST_SHIFT 0.25

enum { LEAST_TEXT = 8, NAME_GAP = 8, LEADER = 14, MOST_UPRIGHT_SPREAD = 16 };

static const sv_point centre = {0, 0};

int32_t sv_arcs_of(const sv_map *map, sv_pool *pool, sv_arcs *arcs) {
    const int64_t count = sv_map_arc_count(map);
    *arcs = (sv_arcs){count,
                      SV_NEW(pool, count, double),
                      SV_NEW(pool, count, double),
                      SV_NEW(pool, count, int64_t),
                      SV_NEW(pool, count, const char *),
                      SV_NEW(pool, count, int64_t)};
    SV_TRY(pool->status);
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

static double middle_of(const sv_arcs *arcs, int64_t arc) {
    return (arcs->starts[arc] + arcs->ends[arc]) / 2;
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
    const double first = middle_of(names->arcs, 0);
    for (int64_t arc = 0; arc < count; arc++)
        on[arc] = back[arc] = first + turn_between(first, middle_of(names->arcs, arc));
    for (int64_t step = 1; step < 2 * count; step++) {
        const int64_t arc = step % count, other = count - 1 - arc;
        on[arc] = fmax(on[arc], (arc ? on[arc - 1] : on[count - 1] - TURN) + spacing);
        back[other] = fmin(back[other], (arc ? back[other + 1] : back[0] + TURN) - spacing);
    }
    names->shift = 0;
    for (int64_t arc = 0; arc < count; arc++) {
        names->angles[arc] = (on[arc] + back[arc]) / 2;
        names->shift =
            fmax(names->shift, fabs(remainder(names->angles[arc] - middle_of(names->arcs, arc), TURN)));
    }
}

/* Draws the line from an arc to its name, if they need one, and returns how far out the name starts. */
static double lead_to_name(sv_canvas *canvas, const naming *names, int64_t arc) {
    if (names->shift < 1e-6)
        return names->radius + NAME_GAP;
    const double from = middle_of(names->arcs, arc), shift = remainder(names->angles[arc] - from, TURN);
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

/* Fails, having drawn only some, if they do not all fit upright. */
static bool draw_upright_names(sv_canvas *canvas, const naming *names, bool small) {
    sv_lettering style = {
        .size = small ? SV_SMALL_TEXT : SV_BODY_TEXT + 1, .room = small ? 112 : 168, .lines = 3};
    for (int64_t arc = 0; arc < names->arcs->count; arc++) {
        const double angle = names->angles[arc];
        const char *name = names->arcs->names[arc];
        style.anchor = cos(angle) > 0.1 ? SV_START : cos(angle) < -0.1 ? SV_END : SV_MIDDLE;
        sv_point at = sv_point_at(centre, lead_to_name(canvas, names, arc) + 3, angle);
        at.y -= sin(angle) * sv_text_size(name, style).y / 2;
        if (!sv_draw_text_if_free(canvas, at, name, style, 2))
            return false;
    }
    return true;
}

static void draw_radial_name(sv_canvas *canvas, const naming *names, int64_t arc, double size, int lines) {
    const double angle = names->angles[arc];
    const bool left = cos(angle) < -1e-9;
    sv_draw_text(canvas, sv_point_at(centre, lead_to_name(canvas, names, arc), angle),
                 names->arcs->names[arc],
                 (sv_lettering){.size = size,
                                .room = (lines > 1 ? 14 : 18) * size,
                                .lines = lines,
                                .anchor = left ? SV_END : SV_START,
                                .turn = left ? angle - M_PI : angle});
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
    for (int attempt = 0; attempt <= (arcs->count <= MOST_UPRIGHT_SPREAD); attempt++) {
        SV_SCOPED_CANVAS(trial);
        spread(&names, attempt * UPRIGHT_SPACING);
        const bool fits = names.shift <= MOST_SHIFT && draw_upright_names(&trial, &names, small);
        SV_TRY(trial.svg.status);
        if (fits) {
            draw_upright_names(&page->body, &names, small);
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
