/* A whole picture: a title over the body, keys beside it, and a caption under it. */
#ifndef SV_PLOT_PAGE_H
#define SV_PLOT_PAGE_H

#include "plot/lettering.h"

#include <somviz/options.h>

typedef struct sv_page {
    sv_canvas body, legend, bars;
    double disc;           /* the radius of the body if it is a dial about its origin, else 0 */
    sv_buffer caption;     /* how to read the picture; the option `caption` can leave it out */
    sv_buffer notes;       /* what the picture leaves out or sums up; always drawn */
    int64_t width, height; /* as asked for, or 0 */
} sv_page;

#define SV_SCOPED_PAGE(name) __attribute__((cleanup(sv_page_release))) sv_page name = {0}

int32_t sv_page_open(sv_page *page, const sv_options *options);
void sv_page_release(sv_page *page);

/* Adds a sentence to `caption` or `notes`, unless it is there already. */
__attribute__((format(printf, 2, 3))) void sv_say(sv_buffer *paragraph, const char *format, ...);

/* How many of `count` tiles of a size to put in a row, for the page to come out near its shape. */
int64_t sv_page_tiles_across(const sv_page *page, int64_t count, sv_xy tile);

/* A chart's size, widened or heightened to the shape asked for. */
sv_xy sv_page_stretch(const sv_page *page, sv_xy size);

/* `name` is the document's title for screen readers, if the options give none. */
int32_t sv_page_write(sv_page *page, const sv_options *options, const char *name, sv_buffer *svg);

#endif
