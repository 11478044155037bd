#include "plot/lettering.h"

#include "base/text.h"
#include "plot/escape.h"

#include <math.h>
#include <string.h>

#define LINE_HEIGHT 1.25
#define BOLD_WIDENING 1.15

/* Hundredths of the size, from the space on: the widest of DejaVu Sans, Liberation Sans (Arial) and Lato. */
static const uint8_t ascii_widths[] = {
    32, 41, 46, 84, 64, 96, 78, 28,  40,  40, 50, 84, 32, 38, 32, 46, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 56,  102, 69, 69, 73, 78, 67, 62, 78, 77, 30, 50, 67, 56, 93, 77, 81,
    67, 81, 73, 67, 62, 74, 69, 104, 69,  67, 69, 40, 46, 40, 84, 56, 50, 62, 64, 55, 64, 62, 36, 64,
    64, 28, 28, 58, 28, 98, 64, 62,  64,  64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 34, 64, 84};

static const struct {
    uint32_t below;
    double width;
} script_widths[] = {
    {0xE0, 0.8},     {0x100, 0.64},  {0x300, 0.74}, /* Latin */
    {0x370, 0.05},                                  /* combining accents */
    {0x3AC, 0.8},    {0x400, 0.68},                 /* Greek */
    {0x430, 0.86},   {0x460, 0.72},                 /* Cyrillic */
    {0x1E00, 0.95},  {0x2000, 0.76},                /* other alphabets; Vietnamese */
    {0x2600, 1.0},   {0x2C00, 1.3},                 /* punctuation; symbols */
    {0x1F000, 1.02},                                /* Chinese, Japanese and Korean */
};

/* Steps past a character, and returns its width in units of the size. */
static double advance(const char **text) {
    const uint32_t character = sv_next_character(text);
    if (character < 0x7F)
        return character < ' ' ? 1 : ascii_widths[character - ' '] / 100.0;
    for (size_t i = 0; i < sizeof script_widths / sizeof *script_widths; i++)
        if (character < script_widths[i].below)
            return script_widths[i].width;
    return 1.3;
}

static double width_between(const char *text, const char *end) {
    double width = 0;
    while (text < end)
        width += advance(&text);
    return width;
}

/* The end of the longest start of `text` that fits; never less than one character. */
static const char *end_within(const char *text, double room) {
    const char *end = text;
    for (const char *next = text; *next && ((room -= advance(&next)) >= 0 || end == text);)
        end = next;
    return end;
}

/* What is drawn of a line: `start` to `end`, then an ellipsis and `tail` if that is not NULL. */
typedef struct line {
    const char *start, *end, *tail;
    double width;
} line;

/* Names often differ only at their ends, so it is the middle that goes. */
static line shortened(const char *text, double room) {
    const char *end = end_within(text, 0.62 * (room - 1)), *tail = end;
    const double head = width_between(text, end) + 1;
    double rest = width_between(tail, tail + strlen(tail));
    while (*tail && head + rest > room)
        rest -= advance(&tail);
    return (line){text, end, tail, head + rest};
}

static line next_line(const char **text, double room, bool last) {
    const char *start = *text, *end = end_within(start, room);
    if (*end && last) {
        *text = "";
        return shortened(start, room);
    }
    for (const char *at = end; *end && at > start + (end - start) / 3; at--)
        if (*at == ' ' || strchr("_-/", at[-1])) {
            end = at;
            break;
        }
    *text = end + strspn(end, " ");
    return (line){start, end, NULL, width_between(start, end)};
}

static double em(sv_lettering style) {
    return style.size * (style.bold ? BOLD_WIDENING : 1);
}

/* `number` counts from 1. */
static line line_of(const char **text, sv_lettering style, int number) {
    return next_line(text, style.room > 0 ? style.room / em(style) : INFINITY, number >= style.lines);
}

sv_xy sv_text_size(const char *text, sv_lettering style) {
    double width = 0;
    int lines = 0;
    do
        width = fmax(width, line_of(&text, style, ++lines).width);
    while (*text);
    return (sv_xy){width * em(style), lines * LINE_HEIGHT * style.size};
}

static sv_box text_box(sv_xy at, const char *text, sv_lettering style) {
    const sv_xy size = sv_text_size(text, style);
    const double across = fabs(cos(style.turn)), up = fabs(sin(style.turn));
    const sv_xy centre = sv_point_at(at, size.x * (1 - (int)style.anchor) / 2, style.turn);
    return sv_box_around(centre, (size.x * across + size.y * up) / 2, (size.x * up + size.y * across) / 2);
}

static void append_attributes(sv_buffer *svg, sv_xy at, sv_lettering style, bool rim) {
    if (style.size != SV_BODY_TEXT)
        sv_buffer_printf(svg, " font-size=\"%.3g\"", style.size);
    if (style.anchor != SV_START)
        sv_buffer_printf(svg, " text-anchor=\"%s\"", style.anchor == SV_END ? "end" : "middle");
    if (style.bold)
        sv_buffer_puts(svg, " font-weight=\"bold\"");
    if (style.turn != 0)
        sv_buffer_printf(svg, " transform=\"rotate(%.2f %.1f %.1f)\"", -style.turn * 180 / M_PI, at.x, at.y);
    if (rim)
        sv_buffer_puts(svg,
                       " stroke=\"#fff\" stroke-width=\"3\" stroke-opacity=\".85\" aria-hidden=\"true\"");
    else
        sv_buffer_printf(svg, " fill=\"#%06x\"", style.colour ? style.colour : SV_INK);
}

/* The baseline is placed by hand: not every viewer knows dominant-baseline. */
static void append_lines(sv_buffer *svg, sv_xy at, const char *text, sv_lettering style, bool rim) {
    const double top = at.y - sv_text_size(text, style).y / 2;
    for (int number = 1; *text; number++) {
        const line part = line_of(&text, style, number);
        sv_buffer_printf(svg, "<text x=\"%.1f\" y=\"%.1f\"", at.x,
                         top + style.size * ((number - 0.5) * LINE_HEIGHT + 0.35));
        append_attributes(svg, at, style, rim);
        sv_buffer_puts(svg, ">");
        sv_append_escaped_part(svg, part.start, part.end);
        if (part.tail) {
            sv_buffer_puts(svg, "…");
            sv_append_escaped(svg, part.tail);
        }
        sv_buffer_puts(svg, "</text>\n");
    }
}

void sv_draw_text(sv_canvas *canvas, sv_xy at, const char *text, sv_lettering style) {
    if (style.halo)
        append_lines(&canvas->svg, at, text, style, true);
    append_lines(&canvas->svg, at, text, style, false);
    sv_canvas_reserve(canvas, text_box(at, text, style));
}

bool sv_text_is_free(const sv_canvas *canvas, sv_xy at, const char *text, sv_lettering style, double margin) {
    return sv_canvas_is_free(canvas, sv_box_grown(text_box(at, text, style), margin));
}

bool sv_draw_text_if_free(sv_canvas *canvas, sv_xy at, const char *text, sv_lettering style, double margin) {
    if (!sv_text_is_free(canvas, at, text, style, margin))
        return false;
    sv_draw_text(canvas, at, text, style);
    return true;
}
