#include "plot/style.h"

#include "base/numbers.h"

#include <math.h>

/* Six of Okabe and Ito's colours, then four that stay apart from them in each kind of colour blindness. */
static const sv_colour class_colours[SV_CLASS_COLOURS] = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9,
                                                          0xd55e00, 0x332288, 0x222222, 0xd9d06a, 0x882255};

sv_marker sv_class_marker(int64_t index) {
    if (index < 0 || index >= SV_CLASS_STYLES)
        return (sv_marker){.colour = 0xb4bac1};
    const bool hollow = index >= SV_SHAPES; /* a thin line needs a darker colour */
    return (sv_marker){sv_blend(class_colours[index % SV_CLASS_COLOURS], SV_INK, hollow ? 0.18 : 0),
                       (int)(index % SV_SHAPES), hollow};
}

sv_colour sv_group_colour(int64_t index) {
    if (index < 0)
        return sv_class_marker(index).colour;
    const int64_t round = index % SV_GROUP_COLOURS / SV_CLASS_COLOURS;
    return sv_blend(class_colours[index % SV_CLASS_COLOURS], round == 1 ? SV_PAPER : SV_MUTED,
                    round ? 0.5 : 0);
}

/* Corners in hundredths of the radius, with y down.  */
static const struct {
    int corners;
    int16_t xy[24];
} shapes[SV_SHAPES] = {
    {0, {0}},
    {3, {0, -135, 125, 85, -125, 85}},
    {4, {-87, -87, 87, -87, 87, 87, -87, 87}},
    {4, {0, -128, 118, 0, 0, 128, -118, 0}},
    {3, {0, 135, -125, -85, 125, -85}},
    {12, {-42, -120, 42,  -120, 42,  -42, 120,  -42, 120,  42,  42,  42,
          42,  120,  -42, 120,  -42, 42,  -120, 42,  -120, -42, -42, -42}},
    {10, {0, -142, 38, -52, 135, -44, 62, 20, 83, 115, 0, 65, -83, 115, -62, 20, -135, -44, -38, -52}},
    {12, {0, -55, 57,  -112, 112,  -57, 55,  0, 112,  57,  57,  112,
          0, 55,  -57, 112,  -112, 57,  -55, 0, -112, -57, -57, -112}},
    {3, {135, 0, -85, 125, -85, -125}},
    {3, {-135, 0, 85, -125, 85, 125}},
    {6, {-105, -105, 105, -105, 25, 0, 105, 105, -105, 105, -25, 0}},
    {4, {-130, -52, 130, -52, 130, 52, -130, 52}},
    {8, {0, -145, 45, -45, 145, 0, 45, 45, 0, 145, -45, 45, -145, 0, -45, -45}},
    {6, {-105, -105, 0, -25, 105, -105, 105, 105, 0, 25, -105, 105}},
    {4, {-52, -130, 52, -130, 52, 130, -52, 130}},
    {6, {0, -120, 120, 10, 120, 115, 0, 10, -120, 115, -120, 10}},
};

void sv_shape_path(sv_buffer *path, int shape, double x, double y, double radius) {
    if (shape == SV_DISC_SHAPE) {
        sv_buffer_printf(path, "M%.1f %.1fa%.1f %.1f 0 1 0 .1 0z", x, y - radius, radius, radius);
        return;
    }
    /* Relative steps, so that rounding gives every copy of a shape the same outline. */
    const int16_t *xy = shapes[shape].xy;
    const double unit = radius / 100;
    sv_buffer_printf(path, "M%.1f %.1fl", x + unit * xy[0], y + unit * xy[1]);
    for (int i = 2; i < 2 * shapes[shape].corners; i++)
        sv_buffer_printf(path, i > 2 ? " %.3g" : "%.3g",
                         (round(10 * unit * xy[i]) - round(10 * unit * xy[i - 2])) / 10);
    sv_buffer_puts(path, "z");
}

enum { STOPS = 9 };

/* The first is viridis, by Smith and van der Walt (CC0). */
static const sv_colour scales[][STOPS] = {
    [SV_VALUES] = {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725},
    [SV_AMOUNTS] = {0xdef5f6, 0xb4dde6, 0x8dc4d8, 0x69abca, 0x4792bb, 0x2979a9, 0x096094, 0x00487d, 0x003163},
    [SV_BACKDROP] = {0xf8f9fb, 0xe5e8ec, 0xd3d8dd, 0xc1c7ce, 0xafb7c0, 0x9ea7b1, 0x8d97a3, 0x7c8795,
                     0x6b7888},
    [SV_DIVERGING] = {0x0062a3, 0x5286b7, 0x89abcc, 0xbed0e1, 0xf6f6f6, 0xe5c9b7, 0xd29b7e, 0xbd6d4b,
                      0xa53b1f},
};

sv_colour sv_scale_colour(sv_colour_scale scale, double fraction) {
    const double at = fmin(fmax(fraction, 0), 1) * (STOPS - 1);
    const int64_t below = sv_min((int64_t)at, STOPS - 2);
    return sv_blend(scales[scale][below], scales[scale][below + 1], at - (double)below);
}

static double channel(sv_colour colour, int shift) {
    return colour >> shift & 0xff;
}

sv_colour sv_blend(sv_colour from, sv_colour to, double fraction) {
    sv_colour blended = 0;
    for (int shift = 0; shift < 24; shift += 8)
        blended |= (sv_colour)lround(channel(from, shift) * (1 - fraction) + channel(to, shift) * fraction)
                   << shift;
    return blended;
}

sv_colour sv_colour_on(sv_colour background) {
    const double luma =
        0.3 * channel(background, 16) + 0.59 * channel(background, 8) + 0.11 * channel(background, 0);
    return luma > 130 ? SV_INK : SV_PAPER;
}
