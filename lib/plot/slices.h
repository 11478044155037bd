/* Slices of a circle, for petals and pies. */
#ifndef SV_PLOT_SLICES_H
#define SV_PLOT_SLICES_H

#include "plot/bins.h"
#include "plot/canvas.h"
#include "plot/key.h"

/* From one share of the circle to another, clockwise from the top. */
void sv_path_slice(sv_canvas *canvas, sv_xy centre, double radius, double from, double to);

/* Divides a disc by the classes of a bin's rows, round any hub with the marker of `leader`, the commonest. */
void sv_draw_pie(sv_canvas *canvas, const sv_key *key, const sv_bins *bins, int64_t bin, int64_t leader,
                 sv_xy centre, double radius, double hub);

#endif
