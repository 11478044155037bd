/* Where a grid's cells lie. Every view of a grid goes through this, so a unit is in the same place in all of
 * them: row 0 is at the top, column 0 is on the left, and odd hexagonal rows shift to the right. */
#ifndef SV_PLOT_TILING_H
#define SV_PLOT_TILING_H

#include "map/lattice.h"
#include "plot/canvas.h"

#include <somviz/map.h>

/* Its top left corner is the canvas's origin. */
typedef struct sv_tiling {
    sv_lattice units;
    double pitch; /* pixels from a unit to the next in its row */

    /* A cell is one unit, or a square block of them where there are too many to draw. */
    int64_t block, across, down, cells;
} sv_tiling;

/* The tiling whose longer side is `side` pixels, or shorter if that would pass `most_pitch`. */
sv_tiling sv_tiling_of(sv_lattice units, double side, double most_pitch);
sv_tiling sv_map_tiling(const sv_map *map, double side, double most_pitch);

/* The same tiling, with blocks just large enough that there are at most `most_cells`. */
sv_tiling sv_tiling_merged(sv_tiling tiling, int64_t most_cells);

sv_xy sv_tiling_size(const sv_tiling *tiling);
sv_xy sv_cell_centre(const sv_tiling *tiling, int64_t cell);
double sv_cell_radius(const sv_tiling *tiling); /* of the circle that fits in a cell */
int64_t sv_cell_of_unit(const sv_tiling *tiling, int64_t unit);
int64_t sv_nearest_unit(const sv_tiling *tiling, sv_xy at);

/* The cell beyond one side of another. */
typedef struct sv_neighbour {
    int64_t cell;
    sv_xy way; /* in steps across and down */
    bool is_past_seam;
} sv_neighbour;

/* Writes the neighbours to the right and below, which on a torus go round, and returns how many. */
int sv_later_neighbours(const sv_tiling *tiling, int64_t cell, sv_neighbour neighbours[3]);

/* The mean of `values[unit * stride]` over a cell's units. */
double sv_cell_mean(const sv_tiling *tiling, int64_t cell, const double *values, int64_t stride);

int32_t sv_fill_tiling(sv_canvas *canvas, const sv_tiling *tiling, const sv_colour *colours);

/* Draws the sides between cells of different groups, on both edges where a torus joins; with `groups` NULL,
 * all inner sides. */
void sv_draw_sides(sv_canvas *canvas, const sv_tiling *tiling, const int64_t *groups, sv_colour colour,
                   double width);

#endif
