/* What the report works out from a plot, and the parts of the JSON that page/data.js reads. */
#ifndef SV_PLOT_REPORT_REPORT_H
#define SV_PLOT_REPORT_REPORT_H

#include "base/json.h"
#include "plot/columns.h"
#include "summary/summary.h"

/* One of the scene's columns that the page holds. */
typedef struct sv_page_column {
    int64_t index;
    sv_key levels; /* those that the page lists; without `classes.of_row`, which would be large */
} sv_page_column;

typedef struct sv_report {
    sv_pool pool;
    sv_plot plot; /* the caller's, with whichever of the next two it lacked */
    sv_map *own_map;
    sv_hsom *own_hsom;
    const char *no_clusters; /* the reason, if there are none */
    sv_scene scene;          /* its map is NULL if the columns themselves are the axes */
    sv_options *options;     /* the seed, threads and progress callback of the report's own work */
    sv_options *search;      /* the same with the columns and their curves, for its own map and HSOM */

    /* Of all the scene's rows. All but the first two are NULL unless the clusters are an HSOM's. */
    double *x, *y, *probabilities, *distances;
    int64_t *clusters, *subgroups, *segments, *leaves;

    sv_polar_places places; /* of the plot's rows, on a polar map */

    const sv_scaler *scaler; /* that of the scene, or else one fitted here */
    sv_summary *summary;

    /* Set by sv_report_columns(). */
    sv_page_column *columns;
    int64_t column_count;
    int64_t name_bytes; /* the most that the page lists of a level's name */
} sv_report;

/* Finds clusters and a layout where the plot has none, places every row, and measures them. Starts from a
 * zeroed report, which needs releasing even after a failure. */
int32_t sv_report_open(const sv_plot *plot, const sv_options *options, sv_report *report);
void sv_report_release(sv_report *report);

/* Each adds members to the open top-level object. The rows go last: as many as keep it within `most_bytes`.
 */
int32_t sv_report_style(const sv_report *report, sv_buffer *json);
int32_t sv_report_columns(sv_report *report, sv_buffer *json);
int32_t sv_report_layout(const sv_report *report, sv_buffer *json);
int32_t sv_report_groups(const sv_report *report, sv_buffer *json);
void sv_report_findings(const sv_report *report, sv_buffer *json);
int32_t sv_report_rows(const sv_report *report, int64_t most_bytes, sv_buffer *json);

/* Adds the member `curve`, if the gauge bends: a broken line through pairs of a value and its fraction. An
 * arcsinh also gets `ticks`. */
void sv_report_curve(const sv_report *report, sv_gauge gauge, sv_interval range, sv_buffer *json);

#endif
