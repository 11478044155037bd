/* Legends and colour bars. */
#ifndef SV_PLOT_LEGEND_H
#define SV_PLOT_LEGEND_H

#include "plot/key.h"
#include "plot/page.h"

typedef struct sv_legend {
    int count;
    double room; /* the widest that a name may be; 0 for the usual */
    struct sv_legend_line {
        sv_marker marker;
        sv_colour edge;
        const char *name; /* NULL if the name is `number` */
        char number[2 * SV_REAL_BYTES];
        int64_t rows; /* 0 to leave it out */
    } lines[SV_CLASS_STYLES + 3];
} sv_legend;

/* Returns the new line, whose `number` is there to be written to. */
struct sv_legend_line *sv_legend_add(sv_legend *legend, sv_marker marker, const char *name, int64_t rows);

/* Adds the key's classes, and whatever rows have none. */
void sv_legend_add_key(sv_legend *legend, const sv_key *key);

/* Draws into the page's legend, in as many columns as the height of its body needs. `title` may be NULL. */
void sv_draw_legend(sv_page *page, const char *title, const sv_legend *legend);

typedef struct sv_colour_bar {
    const char *title; /* may be NULL */
    sv_colour_scale scale;
    sv_interval range;
    bool counts;      /* ticks are whole numbers */
    bool logarithmic; /* for counts from 1 */
    sv_gauge gauge;
} sv_colour_bar;

enum { SV_BAR_WIDTH = 140 };

/* A value's colour, in few enough steps that cells can share a path. SV_NO_COLOUR for NaN. */
sv_colour sv_bar_colour(const sv_colour_bar *bar, double value);
double sv_bar_fraction(const sv_colour_bar *bar, double value);

/* Draws under whatever the canvas holds. */
void sv_draw_colour_bar(sv_canvas *canvas, const sv_colour_bar *bar, double width);

#endif
