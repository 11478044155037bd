/* The face of a polar map: rings with their values, and arcs with their names. Its centre is the canvas's
 * origin, and angles run anticlockwise from the right. */
#ifndef SV_PLOT_DIAL_H
#define SV_PLOT_DIAL_H

#include "plot/arcs.h"
#include "plot/panel.h"

typedef struct sv_dial {
    sv_arcs arcs;
    int64_t rings;
    double radius; /* of the rim */
    double ring;   /* pixels from one ring to the next */
} sv_dial;

/* `reach` is the rim's radius in rings. */
int32_t sv_dial_of(const sv_panel *panel, double reach, sv_dial *dial);

void sv_draw_dial(sv_page *page, const sv_dial *dial);

/* Names the arcs, once they have their loads, and writes the rings' values where they cover fewest rows. */
int32_t sv_label_dial(const sv_panel *panel, const sv_dial *dial);

#endif
