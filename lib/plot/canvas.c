#include "plot/canvas.h"

#include <math.h>

void sv_canvas_release(sv_canvas *canvas) {
    sv_buffer_release(&canvas->svg);
    sv_buffer_release(&canvas->lettered);
    canvas->bounds = (sv_box){0};
}

void sv_canvas_include(sv_canvas *canvas, sv_box box) {
    const sv_box old = canvas->bounds;
    canvas->bounds = (sv_box){fmin(old.left, box.left), fmin(old.top, box.top), fmax(old.right, box.right),
                              fmax(old.bottom, box.bottom)};
}

double sv_canvas_width(const sv_canvas *canvas) {
    return canvas->bounds.right - canvas->bounds.left;
}

double sv_canvas_height(const sv_canvas *canvas) {
    return canvas->bounds.bottom - canvas->bounds.top;
}

static void keep_failure(sv_canvas *canvas, int32_t status) {
    if (canvas->svg.status == SV_OK)
        canvas->svg.status = status;
}

void sv_canvas_reserve(sv_canvas *canvas, sv_box box) {
    sv_canvas_include(canvas, box);
    sv_buffer_append(&canvas->lettered, &box, sizeof box);
    keep_failure(canvas, canvas->lettered.status);
}

bool sv_canvas_is_free(const sv_canvas *canvas, sv_box box) {
    const sv_box *taken = (const sv_box *)canvas->lettered.data;
    for (int64_t i = canvas->lettered.size / (int64_t)sizeof box - 1; i >= 0; i--)
        if (sv_boxes_meet(box, taken[i]))
            return false;
    return true;
}

void sv_canvas_insert(sv_canvas *canvas, sv_canvas *part, sv_xy origin) {
    keep_failure(canvas, part->svg.status);
    if (part->svg.size > 0) {
        const double x = round(origin.x), y = round(origin.y);
        const sv_box box = part->bounds;
        sv_buffer_printf(&canvas->svg, "<g transform=\"translate(%.0f %.0f)\">\n", x, y);
        sv_buffer_append(&canvas->svg, part->svg.data, part->svg.size);
        sv_buffer_puts(&canvas->svg, "</g>\n");
        sv_canvas_include(canvas, (sv_box){box.left + x, box.top + y, box.right + x, box.bottom + y});
    }
    sv_canvas_release(part);
}

void sv_canvas_place(sv_canvas *canvas, sv_canvas *part, sv_xy corner) {
    sv_canvas_insert(canvas, part, (sv_xy){corner.x - part->bounds.left, corner.y - part->bounds.top});
}

void sv_canvas_add_below(sv_canvas *canvas, sv_canvas *part, double gap) {
    sv_canvas_place(canvas, part,
                    (sv_xy){canvas->bounds.left, canvas->bounds.bottom + (canvas->svg.size ? gap : 0)});
}

void sv_canvas_add_beside(sv_canvas *canvas, sv_canvas *part, double gap) {
    sv_canvas_place(canvas, part,
                    (sv_xy){canvas->bounds.right + (canvas->svg.size ? gap : 0), canvas->bounds.top});
}

sv_box sv_box_around(sv_xy centre, double half_width, double half_height) {
    return (sv_box){centre.x - half_width, centre.y - half_height, centre.x + half_width,
                    centre.y + half_height};
}

sv_box sv_box_grown(sv_box box, double margin) {
    return (sv_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

bool sv_boxes_meet(sv_box a, sv_box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

sv_xy sv_point_at(sv_xy centre, double radius, double angle) {
    return (sv_xy){centre.x + radius * cos(angle), centre.y - radius * sin(angle)};
}

static void append_paint(sv_buffer *svg, sv_colour fill, sv_colour stroke, double width) {
    if (fill != SV_NO_COLOUR)
        sv_buffer_printf(svg, " fill=\"#%06x\"", fill);
    if (stroke != SV_NO_COLOUR)
        sv_buffer_printf(svg, " stroke=\"#%06x\" stroke-width=\"%.2g\"", stroke, width);
}

void sv_begin_path(sv_canvas *canvas, sv_colour fill, sv_colour stroke, double width) {
    sv_buffer_puts(&canvas->svg, "<path");
    append_paint(&canvas->svg, fill, stroke, width);
    sv_buffer_puts(&canvas->svg, " d=\"");
}

void sv_end_path(sv_canvas *canvas) {
    sv_buffer_puts(&canvas->svg, "\"/>\n");
}

void sv_path_to(sv_canvas *canvas, sv_xy to, bool pen_down) {
    sv_buffer_printf(&canvas->svg, "%c%.1f %.1f", pen_down ? 'L' : 'M', to.x, to.y);
}

/* In two halves, because one arc cannot close a circle. */
static void path_arc(sv_canvas *canvas, sv_xy centre, double radius, double from, double to) {
    const int parts = fabs(to - from) > 3 ? 2 : 1;
    for (int part = 1; part <= parts; part++) {
        const sv_xy end = sv_point_at(centre, radius, from + (to - from) * part / parts);
        sv_buffer_printf(&canvas->svg, "A%.1f %.1f 0 0 %d %.1f %.1f", radius, radius, to < from, end.x,
                         end.y);
    }
}

void sv_path_wedge(sv_canvas *canvas, sv_xy centre, double inner, double outer, double from, double to) {
    sv_path_to(canvas, sv_point_at(centre, outer, from), false);
    path_arc(canvas, centre, outer, from, to);
    sv_path_to(canvas, sv_point_at(centre, inner, to), true);
    if (inner > 0)
        path_arc(canvas, centre, inner, to, from);
    sv_buffer_puts(&canvas->svg, "z");
}

void sv_draw_box(sv_canvas *canvas, sv_box box, sv_colour fill) {
    sv_buffer_printf(&canvas->svg, "<path fill=\"#%06x\" d=\"M%.1f %.1fH%.1fV%.1fH%.1fz\"/>\n", fill,
                     box.left, box.top, box.right, box.bottom, box.left);
    sv_canvas_include(canvas, box);
}

void sv_draw_line(sv_canvas *canvas, sv_xy from, sv_xy to, sv_colour stroke, double width) {
    sv_begin_path(canvas, SV_NO_COLOUR, stroke, width);
    sv_path_to(canvas, from, false);
    sv_path_to(canvas, to, true);
    sv_end_path(canvas);
    sv_canvas_include(canvas, sv_box_around(from, 0, 0));
    sv_canvas_include(canvas, sv_box_around(to, 0, 0));
}

void sv_draw_circle(sv_canvas *canvas, sv_xy centre, double radius, sv_colour fill, sv_colour stroke) {
    sv_buffer_printf(&canvas->svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"", centre.x, centre.y, radius);
    append_paint(&canvas->svg, fill, stroke, 0.8);
    sv_buffer_puts(&canvas->svg, "/>\n");
    sv_canvas_include(canvas, sv_box_around(centre, radius, radius));
}

void sv_draw_marker(sv_canvas *canvas, sv_marker marker, sv_xy at, double radius, sv_colour edge) {
    if (marker.hollow)
        sv_begin_path(canvas, SV_PAPER, marker.colour, 0.36 * radius);
    else
        sv_begin_path(canvas, marker.colour, edge, fmin(0.16 * radius, 1));
    sv_shape_path(&canvas->svg, marker.shape, at.x, at.y, marker.hollow ? 0.85 * radius : radius);
    sv_end_path(canvas);
    sv_canvas_include(canvas, sv_box_around(at, 1.5 * radius, 1.5 * radius));
}
