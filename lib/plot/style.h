/* The colours and markers that every picture and the report share. */
#ifndef SV_PLOT_STYLE_H
#define SV_PLOT_STYLE_H

#include "base/buffer.h"

#include <stdbool.h>

typedef uint32_t sv_colour; /* 0xRRGGBB, to print with "#%06x" */

enum {
    SV_INK = 0x1f2429,   /* text */
    SV_MUTED = 0x5f6973, /* notes and axis values */
    SV_RULE = 0xd0d5db,  /* rings and grid lines */
    SV_WASH = 0xf4f6f8,  /* alternate sectors and stripes */
    SV_PAPER = 0xffffff,
    SV_NO_COLOUR = 0x1000000,
};

enum {
    SV_CLASS_COLOURS = 10,
    SV_SHAPES = 16,
    SV_CLASS_STYLES = 2 * SV_SHAPES,
    SV_GROUP_COLOURS = 3 * SV_CLASS_COLOURS
};

enum { SV_DISC_SHAPE, SV_TRIANGLE_SHAPE, SV_SQUARE_SHAPE, SV_DIAMOND_SHAPE }; /* the first shapes */

typedef struct sv_marker {
    sv_colour colour;
    int shape;   /* below SV_SHAPES */
    bool hollow; /* stroked in its colour, not filled */
} sv_marker;

/* No two of the SV_CLASS_STYLES markers look alike, even in grey. Any other index, such as -1, gives the grey
 * dot of rows with no class or a rare one. */
sv_marker sv_class_marker(int64_t index);

/* For a fill, which has no shape to tell it by: the markers' colours, then paler, then darker, and then the
 * same SV_GROUP_COLOURS again. Grey for -1. */
sv_colour sv_group_colour(int64_t index);

/* Appends SVG path data for a shape with about the weight of a disc of that radius. */
void sv_shape_path(sv_buffer *path, int shape, double x, double y, double radius);

/* Equal steps along a scale are equal steps of CIELAB lightness. */
typedef enum sv_colour_scale {
    SV_VALUES,    /* dark to bright: an attribute's values */
    SV_AMOUNTS,   /* pale to deep blue: counts and distances */
    SV_BACKDROP,  /* white to mid grey, for markers to stand on */
    SV_DIVERGING, /* blue, white, red: below and above a mean */
} sv_colour_scale;

/* `fraction` is clamped to 0..1. */
sv_colour sv_scale_colour(sv_colour_scale scale, double fraction);

sv_colour sv_blend(sv_colour from, sv_colour to, double fraction);

/* Ink or paper, whichever is easier to read on `background`. */
sv_colour sv_colour_on(sv_colour background);

#endif
