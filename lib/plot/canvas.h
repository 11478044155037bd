/* Part of a picture: SVG elements, and the box that holds them. Pictures are put together from canvases by
 * those boxes, so nothing is cut off. Lengths are pixels at the natural size, with y down. */
#ifndef SV_PLOT_CANVAS_H
#define SV_PLOT_CANVAS_H

#include "plot/style.h"

typedef struct sv_xy {
    double x, y;
} sv_xy;

typedef struct sv_box {
    double left, top, right, bottom;
} sv_box;

/* Zero is an empty canvas. As with a buffer, a failure is kept in `svg.status`. */
typedef struct sv_canvas {
    sv_buffer svg;
    sv_buffer lettered; /* an sv_box for each text */
    sv_box bounds;      /* always holds the origin */
} sv_canvas;

#define SV_SCOPED_CANVAS(name) __attribute__((cleanup(sv_canvas_release))) sv_canvas name = {0}

void sv_canvas_release(sv_canvas *canvas);
void sv_canvas_include(sv_canvas *canvas, sv_box box);
double sv_canvas_width(const sv_canvas *canvas);
double sv_canvas_height(const sv_canvas *canvas);

/* Keeps later text that asks sv_canvas_is_free() out of a box. */
void sv_canvas_reserve(sv_canvas *canvas, sv_box box);
bool sv_canvas_is_free(const sv_canvas *canvas, sv_box box);

/* Each moves `part` onto the canvas and empties it: with its origin at a point, with its top left corner at a
 * point, or under or beside all that is there. */
void sv_canvas_insert(sv_canvas *canvas, sv_canvas *part, sv_xy origin);
void sv_canvas_place(sv_canvas *canvas, sv_canvas *part, sv_xy corner);
void sv_canvas_add_below(sv_canvas *canvas, sv_canvas *part, double gap);
void sv_canvas_add_beside(sv_canvas *canvas, sv_canvas *part, double gap);

sv_box sv_box_around(sv_xy centre, double half_width, double half_height);
sv_box sv_box_grown(sv_box box, double margin);
bool sv_boxes_meet(sv_box a, sv_box b);

/* `angle` runs anticlockwise from the x axis, as it is seen. */
sv_xy sv_point_at(sv_xy centre, double radius, double angle);

void sv_draw_box(sv_canvas *canvas, sv_box box, sv_colour fill);
void sv_draw_line(sv_canvas *canvas, sv_xy from, sv_xy to, sv_colour stroke, double width);
void sv_draw_circle(sv_canvas *canvas, sv_xy centre, double radius, sv_colour fill, sv_colour stroke);

/* `edge` outlines a solid marker. */
void sv_draw_marker(sv_canvas *canvas, sv_marker marker, sv_xy at, double radius, sv_colour edge);

/* A path is drawn between these two. Its extent is not added to the canvas's bounds. */
void sv_begin_path(sv_canvas *canvas, sv_colour fill, sv_colour stroke, double width);
void sv_end_path(sv_canvas *canvas);
void sv_path_to(sv_canvas *canvas, sv_xy to, bool pen_down);

/* The part of a ring from angle `from` anticlockwise to `to`. */
void sv_path_wedge(sv_canvas *canvas, sv_xy centre, double inner, double outer, double from, double to);

#endif
