/* The axes of a polar map that is the scatter of one or two columns. Places are in the map's rings. */
#ifndef SV_PLOT_FAN_H
#define SV_PLOT_FAN_H

#include "plot/gauge.h"
#include "plot/page.h"

#include <somviz/map.h>

typedef struct sv_fan_axis {
    const sv_map *map;
    sv_gauge gauge;
    sv_interval places; /* of the training rows, and of any others that it was opened for */
    sv_interval values; /* in the data's units, between those places */
} sv_fan_axis;

/* Axis 0 runs across, and axis 1 up. It reaches from 0 over the training rows and `places`. */
sv_fan_axis sv_fan_axis_of(const sv_map *map, int axis, sv_interval places);

double sv_fan_place(const sv_fan_axis *axis, double value);

/* As sv_gauge_ticks(), but a flag has its two levels. */
sv_tick_labels sv_fan_ticks(const sv_fan_axis *axis, int most);

/* Along the bottom of a box, or up its left side. `ring` is the pixels that a ring takes. */
void sv_draw_fan_axis(sv_page *page, const sv_fan_axis *axis, bool is_upright, const char *name, sv_box box,
                      double ring);

#endif
