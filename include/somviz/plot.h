/** @file
 * Pictures: SVG for a paper, and an HTML report to explore.
 *
 * Tell a plot what there is to draw, then render as many views of it as you like. A plot borrows maps,
 * tables, schemas, cells, labels, ids and names: they must stay alive and unchanged until it is last
 * rendered. It copies only the sv_matrix views themselves. Text is UTF-8; a byte that is not is drawn as
 * U+FFFD. */
#ifndef SOMVIZ_PLOT_H
#define SOMVIZ_PLOT_H

#include <somviz/map.h>
#include <somviz/output.h>
#include <somviz/schema.h>
#include <somviz/table.h>

SV_BEGIN_DECLS

/** What there is to draw. */
typedef struct sv_plot sv_plot;

struct sv_hsom;

/** Makes an empty plot. */
SV_API int32_t sv_plot_create(sv_plot **plot);

/** Frees a plot, and nothing that it borrowed. NULL is allowed. */
SV_API void sv_plot_destroy(sv_plot *plot);

/** Adds a trained map. Views draw the first; the view `compare` draws them all, side by side.
 * Fails with SV_ERROR_STATE for a map that is not set up, SV_ERROR_ARGUMENT if its width is not that of what
 * the plot already has, and SV_ERROR_LIMIT past 12 maps. */
SV_API int32_t sv_plot_add_map(sv_plot *plot, const sv_map *map);

/** Sets a fitted HSOM. Its clusters are drawn unless sv_plot_set_clusters() gives others.
 * Fails as sv_plot_add_map() does. */
SV_API int32_t sv_plot_set_hsom(sv_plot *plot, const struct sv_hsom *hsom);

/** Sets a table's attributes as the rows, with their schema, ids, labels, weights and descriptions. A report
 * also shows the table's notes, and what became of its other columns. Fails as the calls below do. */
SV_API int32_t sv_plot_set_table(sv_plot *plot, const sv_table *table);

/** Says what the columns of the rows are. Without this, they are those of the first map, else of the HSOM,
 * else numbers. Fails with SV_ERROR_ARGUMENT for a wrong width; so does drawing, if a model has other levels.
 */
SV_API int32_t sv_plot_set_schema(sv_plot *plot, const sv_schema *schema);

/** Sets the M raw rows to draw, and forgets the labels, clusters, weights and added columns of any earlier
 * rows. `ids[M]` name them; with NULL they are numbered from 1. Fails with SV_ERROR_ARGUMENT for no rows or a
 * wrong width. */
SV_API int32_t sv_plot_set_rows(sv_plot *plot, const sv_matrix *data, const char *const *ids);

/** Gives the rows classes. Fails with SV_ERROR_STATE before sv_plot_set_rows(), as the next four calls do.
 *
 * @param plot a plot with rows
 * @param labels M labels from 0 to `classes - 1`, or negative for none
 * @param names the classes' names, or NULL to use their numbers
 * @param classes how many labels there are
 * @param title the legend's heading, such as the label column's name, or NULL */
SV_API int32_t sv_plot_set_labels(sv_plot *plot, const int64_t *labels, const char *const *names,
                                  int64_t classes, const char *title);

/** Gives the rows clusters: `clusters[M]` run from 0 to `count - 1`, or are negative for none. Pictures
 * number them from 1, and draw their borders on a grid map. */
SV_API int32_t sv_plot_set_clusters(sv_plot *plot, const int64_t *clusters, int64_t count);

/** Gives the rows `weights[M]`, each 0 or more. Groups' profiles use them, and so do the measures of a report
 * and any map or clusters that it finds. A marker is one row, whatever that weighs. */
SV_API int32_t sv_plot_set_row_weights(sv_plot *plot, const double *weights);

/** Gives the rows columns that only describe them: they colour pictures and profile groups. `cells` has M
 * rows and the schema's columns; otherwise the call fails with SV_ERROR_ARGUMENT. It fails with SV_ERROR_DATA
 * for an infinity, or a cell that is no level of its column. */
SV_API int32_t sv_plot_set_descriptions(sv_plot *plot, const sv_schema *schema, const sv_matrix *cells);

/** Adds `values[M]` that the map was not trained on, such as a rank, for the option `colour` to name.
 * NaN is missing. Fails with SV_ERROR_DATA for an infinity. */
SV_API int32_t sv_plot_add_column(sv_plot *plot, const char *name, const double *values);

/** Sets rows to draw over the others, which fade. `ids` and the failures are as for sv_plot_set_rows(). */
SV_API int32_t sv_plot_set_new_rows(sv_plot *plot, const sv_matrix *data, const char *const *ids);

/** Sets how many rows of each sample fall in each group, for the view `samples` and the report. The plot
 * borrows both arrays, and needs no rows. If its HSOM has `groups` segments, they name the groups. Without
 * this call, or under the option `by` or `colour`, the plot's rows are counted instead.
 *
 * Fails with SV_ERROR_ARGUMENT for no samples or groups, and with SV_ERROR_DATA for a count that is negative
 * or not finite.
 *
 * @param plot a plot
 * @param counts `samples * groups` counts or weights, a sample at a time
 * @param sample_names a name for each sample, or NULL to number them from 1
 * @param samples how many samples there are
 * @param groups how many groups there are */
SV_API int32_t sv_plot_set_shares(sv_plot *plot, const double *counts, const char *const *sample_names,
                                  int64_t samples, int64_t groups);

/** The name of view `index` among those that the plot has enough for, as the option `view` takes it.
 * View 0 is the default. NULL past the last. */
SV_API const char *sv_plot_view(const sv_plot *plot, int64_t index);

/** 1 if the view takes the option, else 0. */
SV_API int32_t sv_view_accepts(const char *view, const char *option);

/** Draws one view as a whole SVG document of under 5 MB, in O(MNd). It has no ids, styles or links, so any
 * number of them can share a web page.
 *
 * Fails with SV_ERROR_STATE if the plot lacks what the view needs, and with SV_ERROR_OPTION for an option
 * that the view does not take, or that names a column or a row that is not there. */
SV_API int32_t sv_plot_svg(const sv_plot *plot, const sv_options *options, sv_buffer **svg);

/** As sv_plot_svg(), to a file that is written whole or not at all. */
SV_API int32_t sv_plot_save_svg(const sv_plot *plot, const sv_options *options, const char *path);

/** Makes the interactive report: one HTML document of under 5 MB that works offline, in O(MNd). It takes the
 * options `title`, `colour` and `mark`, and a progress callback. If the plot has no clusters or no map, the
 * report finds its own by the defaults, with the rows' schema and weights, and the seed, threads and stated
 * curves of the map or HSOM that the plot does have. It seeks no clusters for a map with a target.
 *
 * Fails with SV_ERROR_STATE for a plot with no rows, with SV_ERROR_OPTION as sv_plot_svg() does, and with
 * SV_ERROR_LIMIT if names or levels are so long that no row fits. */
SV_API int32_t sv_plot_html(const sv_plot *plot, const sv_options *options, sv_buffer **html);

/** As sv_plot_html(), to a file that is written whole or not at all. */
SV_API int32_t sv_plot_save_html(const sv_plot *plot, const sv_options *options, const char *path);

SV_END_DECLS

#endif
