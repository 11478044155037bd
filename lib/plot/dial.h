/* The face of a polar map: rings with their values, and arcs with their names or else a fan's axes. Its
 * centre is the canvas's origin, and angles run anticlockwise from the right. */
#ifndef SV_PLOT_DIAL_H
#define SV_PLOT_DIAL_H

#include "plot/arcs.h"
#include "plot/fan.h"
#include "plot/panel.h"
#include "plot/rings.h"

/* What a dial must have room for, in the map's rings. */
typedef struct sv_reach {
    double radius;
    sv_interval across, up;
} sv_reach;

typedef struct sv_dial {
    sv_arcs arcs;
    sv_rings rings;
    double ring;    /* the pixels that one of the map's own rings takes */
    double rim;     /* just past the largest training row */
    double radius;  /* past every row: names stand outside it */
    sv_box box;     /* round all that */
    int axis_count; /* 0 unless it is a fan */
    sv_fan_axis axes[2];
    bool *covered; /* by small square of the box */
} sv_dial;

/* `rim` is in the map's rings. */
int32_t sv_dial_of(const sv_panel *panel, double rim, sv_reach reach, sv_dial *dial);

void sv_draw_dial(sv_page *page, const sv_dial *dial);

/* Faintly, over a crowd that would hide them. */
void sv_redraw_rings(sv_page *page, const sv_dial *dial);

/* Keeps the rings' values off a mark. */
void sv_dial_cover(const sv_dial *dial, sv_xy at, double radius);

/* Once the arcs have their loads and the marks are covered: the names, the rings' values and the caption. */
int32_t sv_label_dial(sv_page *page, const sv_dial *dial);

#endif
