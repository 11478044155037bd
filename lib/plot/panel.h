/* One map being drawn on a page, and the rows on it. */
#ifndef SV_PLOT_PANEL_H
#define SV_PLOT_PANEL_H

#include "plot/bins.h"
#include "plot/legend.h"
#include "plot/scene.h"

typedef struct sv_panel {
    sv_page *page;
    const sv_scene *scene;
    const sv_map *map;
    const sv_key *key;
    int64_t among; /* how many panels share the page, and so its 5 MB */

    sv_choice marks;  /* the rows to name */
    double *x, *y;    /* where each of the scene's rows is drawn; NaN for one with no cells */
    double marker;    /* their radius */
    double sheerness; /* from 0 to 1: how much shows through a marker, so that a crowd looks darker */
} sv_panel;

/* How much larger than usual to draw the map, for the names of its marked rows to fit. */
double sv_panel_zoom(const sv_panel *panel);

/* Whether there are too many rows for a marker each. */
bool sv_panel_is_crowded(const sv_panel *panel);

/* Makes `x` and `y`, all NaN. Once they are set, the second notes the rows that still have no place. */
int32_t sv_panel_make_spots(sv_panel *panel);
void sv_note_empty_rows(const sv_panel *panel);

sv_xy sv_panel_spot(const sv_panel *panel, int64_t row);

/* The marker that stands for a bin's rows; `leader` is from sv_bins_leaders(). */
sv_marker sv_bin_marker(const sv_key *key, const sv_bins *bins, int64_t bin, int64_t leader);

/* What is drawn between these two fades if there are new rows to go over it. */
void sv_begin_old_rows(const sv_panel *panel);
void sv_end_old_rows(const sv_panel *panel);

/* A marker for each of the plot's rows, or each of its new rows. */
void sv_draw_old_rows(const sv_panel *panel);
void sv_draw_new_rows(const sv_panel *panel);

/* Draws a row again, to stand out. */
void sv_draw_marked_row(const sv_panel *panel, int64_t row);

/* The legend or colour bar of the rows' markers. */
void sv_draw_rows_key(sv_page *page, const sv_scene *scene, const sv_key *key);

#endif
