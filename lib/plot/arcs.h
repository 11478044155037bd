/* The arcs of a polar map's rim, and their names. They may be unequal. */
#ifndef SV_PLOT_ARCS_H
#define SV_PLOT_ARCS_H

#include "base/pool.h"
#include "plot/page.h"

#include <somviz/map.h>

enum { SV_MOST_ALL_NAMED = 320 };

/* As sv_map_arcs() and sv_map_arc_details() give them. */
typedef struct sv_arcs {
    int64_t count;
    double *starts, *ends, *middles;
    int64_t *features, *seconds;
    const char **names, **second_names; /* for the caller to fill in, as are */
    int64_t *loads;                     /* the rows of each */
} sv_arcs;

int32_t sv_arcs_of(const sv_map *map, sv_pool *pool, sv_arcs *arcs);

/* Adds to the load of the arc that holds an angle, if any does. */
void sv_arcs_load(const sv_arcs *arcs, double angle, int64_t rows);

/* The least radius with room for every name. */
double sv_radius_for_names(int64_t count);

/* Each name stands where its rows lie. Those that would collide move along the rim, and a line ties each to
 * its arc. If there is no room for all near their arcs, fuller arcs go first. `small` is for a dial that
 * shares its page. */
int32_t sv_draw_arc_names(sv_page *page, const sv_arcs *arcs, double radius, bool small);

#endif
