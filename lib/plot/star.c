#include "plot/star.h"

#include "base/numbers.h"
#include "plot/lettering.h"
#include "plot/slices.h"

#include <math.h>

enum { MOST_ROUND_PETALS = 15, MOST_LEVEL_TITLES = 8, TITLE_ROOM = 170, TITLE_PITCH = 15 };

/* Colours go once round the wheel, so that a petal's colour and its direction say the same. Of many petals,
 * every other one is darker. */
static sv_colour petal_colour(int64_t petal, int64_t petals) {
    static const sv_colour wheel[] = {0x2448b5, 0x1c9be0, 0x0a9a62, 0xa3b80f, 0xf29100, 0xd9301f, 0xa8329b};
    const double at = (double)(petal * SV_COUNT(wheel)) / (double)sv_max(petals, SV_COUNT(wheel));
    const int64_t below = petals < SV_COUNT(wheel) ? petal * SV_COUNT(wheel) / petals : (int64_t)at;
    const sv_colour colour = sv_blend(wheel[below], wheel[(below + 1) % SV_COUNT(wheel)], at - floor(at));
    return petals > MOST_LEVEL_TITLES && petal % 2 ? sv_blend(colour, SV_INK, 0.3) : colour;
}

static double direction(double petal, int64_t petals) {
    return M_PI / 2 - 2 * M_PI * petal / (double)petals;
}

/* A narrow petal looks the same with a straight tip, which takes half the bytes. */
static void path_petal(sv_canvas *canvas, sv_xy centre, double length, int64_t petal, int64_t petals) {
    if (petals <= MOST_ROUND_PETALS) {
        sv_path_slice(canvas, centre, length, (double)petal / (double)petals,
                      (double)(petal + 1) / (double)petals);
        return;
    }
    const sv_xy from = sv_point_at((sv_xy){0, 0}, length, direction((double)petal, petals)),
                to = sv_point_at((sv_xy){0, 0}, length, direction((double)petal + 1, petals));
    sv_path_to(canvas, centre, false);
    sv_buffer_printf(&canvas->svg, "l%.1f %.1f %.1f %.1fz", from.x, from.y, to.x - from.x, to.y - from.y);
}

void sv_draw_petals(sv_canvas *canvas, const sv_stars *stars) {
    for (int64_t petal = 0; petal < stars->petals; petal++) {
        sv_begin_path(canvas, petal_colour(petal, stars->petals), SV_NO_COLOUR, 0);
        for (int64_t star = 0; star < stars->count; star++) {
            const double length = stars->radii[star] * stars->heights[star * stars->petals + petal];
            if (length > 0.5)
                path_petal(canvas, stars->centres[star], length, petal, stars->petals);
        }
        sv_end_path(canvas);
    }
}

/* A few titles stand level. More run outwards, and none is upside down. */
static void write_title(sv_canvas *canvas, const char *title, double radius, double angle, bool level) {
    const double across = cos(angle);
    sv_lettering style = {
        .size = SV_SMALL_TEXT, .room = TITLE_ROOM, .anchor = across < 0 ? SV_END : SV_START};
    if (!level)
        style.turn = across < 0 ? angle + M_PI : angle;
    else if (fabs(across) < 0.01)
        style.anchor = SV_MIDDLE;
    sv_draw_text(canvas, sv_point_at((sv_xy){0, 0}, radius + (level ? 5 + 6 * fabs(sin(angle)) : 5), angle),
                 title, style);
}

void sv_draw_star_key(sv_canvas *canvas, const char *const *titles, int64_t petals) {
    const double radius = fmax(42, TITLE_PITCH * (double)petals / (2 * M_PI));
    SV_SCOPED_CANVAS(key);
    for (int64_t petal = 0; petal < petals; petal++) {
        sv_begin_path(&key, petal_colour(petal, petals), SV_PAPER, 0.8);
        path_petal(&key, (sv_xy){0, 0}, radius, petal, petals);
        sv_end_path(&key);
        write_title(&key, titles[petal], radius, direction((double)petal + 0.5, petals),
                    petals <= MOST_LEVEL_TITLES);
    }
    sv_canvas_include(&key, sv_box_around((sv_xy){0, 0}, radius, radius));
    sv_canvas_add_below(canvas, &key, 16);
}
