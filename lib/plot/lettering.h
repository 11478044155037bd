/* Text that is measured, wrapped and shortened to fit. The viewer chooses the font, so widths are those of
 * the widest common sans. */
#ifndef SV_PLOT_LETTERING_H
#define SV_PLOT_LETTERING_H

#include "plot/canvas.h"

enum { SV_SMALL_TEXT = 11, SV_BODY_TEXT = 12, SV_TITLE_TEXT = 17 };

typedef enum sv_anchor { SV_START, SV_MIDDLE, SV_END } sv_anchor;

typedef struct sv_lettering {
    double size;
    sv_colour colour; /* 0 is SV_INK */
    sv_anchor anchor;
    double room; /* the widest that a line may be; 0 for no limit */
    int lines;   /* the most to wrap to, after which the middle of the last is left out; 0 is 1 */
    double turn; /* radians anticlockwise */
    bool bold;
    bool halo; /* a rim of paper, for text that stands on marks */
} sv_lettering;

/* The width and height of the text, before it is turned. */
sv_xy sv_text_size(const char *text, sv_lettering style);

/* `at` is level with the middle of the text's lines. */
void sv_draw_text(sv_canvas *canvas, sv_xy at, const char *text, sv_lettering style);

/* Whether the text would keep `margin` from all text on the canvas. The second then draws it. */
bool sv_text_is_free(const sv_canvas *canvas, sv_xy at, const char *text, sv_lettering style, double margin);
bool sv_draw_text_if_free(sv_canvas *canvas, sv_xy at, const char *text, sv_lettering style, double margin);

#endif
