/* Stars: discs with a petal for each attribute, and their key. */
#ifndef SV_PLOT_STAR_H
#define SV_PLOT_STAR_H

#include "plot/canvas.h"

typedef struct sv_stars {
    int64_t count, petals;
    const sv_xy *centres;
    const double *radii;
    const double *heights; /* stars by petals, from 0 to 1; NaN for no petal */
} sv_stars;

void sv_draw_petals(sv_canvas *canvas, const sv_stars *stars);

/* One large star with a title at each petal, under whatever the canvas holds. */
void sv_draw_star_key(sv_canvas *canvas, const char *const *titles, int64_t petals);

#endif
