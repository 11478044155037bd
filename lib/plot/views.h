/* The views. Each draws on an empty page; render.c has checked that the scene has what it needs. */
#ifndef SV_PLOT_VIEWS_H
#define SV_PLOT_VIEWS_H

#include "plot/panel.h"
#include "plot/shown.h"

#define SV_SAMPLE_COLUMN "sample" /* names each row's file in a table of several */

int32_t sv_view_map(sv_page *page, const sv_scene *scene);
int32_t sv_view_compare(sv_page *page, const sv_scene *scene);
int32_t sv_view_hits(sv_page *page, const sv_scene *scene);
int32_t sv_view_umatrix(sv_page *page, const sv_scene *scene);
int32_t sv_view_planes(sv_page *page, const sv_scene *scene);
int32_t sv_view_units(sv_page *page, const sv_scene *scene);
int32_t sv_view_terms(sv_page *page, const sv_scene *scene);
int32_t sv_view_shares(sv_page *page, const sv_scene *scene);
int32_t sv_view_profile(sv_page *page, const sv_scene *scene);
int32_t sv_view_groups(sv_page *page, const sv_scene *scene);
int32_t sv_view_clusters(sv_page *page, const sv_scene *scene);
int32_t sv_view_membership(sv_page *page, const sv_scene *scene);
int32_t sv_view_tree(sv_page *page, const sv_scene *scene);
int32_t sv_view_training(sv_page *page, const sv_scene *scene);
int32_t sv_view_stars(sv_page *page, const sv_scene *scene);
int32_t sv_view_heatmap(sv_page *page, const sv_scene *scene);
int32_t sv_view_samples(sv_page *page, const sv_scene *scene);

/* render.c: draws the view that the scene's options ask for. */
int32_t sv_render_scene(const sv_scene *scene, sv_buffer *svg);

/* What the views `map` and `hits` draw, by the kind of map. */
int32_t sv_draw_polar_map(sv_panel *panel);
int32_t sv_draw_grid_map(sv_panel *panel);
int32_t sv_draw_polar_hits(sv_panel *panel, const int64_t *hits);
int32_t sv_draw_grid_hits(sv_panel *panel, const int64_t *hits);

/* The chart of the view `membership`, on any canvas. */
void sv_draw_membership(sv_page *page, sv_canvas *canvas, const struct sv_hsom *hsom, sv_xy size);

#endif
