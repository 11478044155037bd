/* The rings that a polar map is drawn with: where a row lies if all its values are at one round level. */
#ifndef SV_PLOT_RINGS_H
#define SV_PLOT_RINGS_H

#include "plot/axis.h"

#include <somviz/map.h>

enum { SV_MOST_RINGS = 5 };

typedef struct sv_rings {
    int count;
    struct sv_ring {
        double radius; /* in the map's own rings, rising */
        sv_numeral value;
    } at[SV_MOST_RINGS];
    const char *meaning; /* a sentence on how to read a radius */
} sv_rings;

/* Those out to a radius of `reach`. */
sv_rings sv_rings_of(const sv_map *map, double reach);

#endif
