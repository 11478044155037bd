#include "plot/report/report.h"

#include "base/numbers.h"
#include "base/options.h"
#include "base/text.h"
#include "hsom/hsom.h"
#include "map/map.h"
#include "plot/segments.h"
#include "plot/target.h"

#include <math.h>

enum {
    MOST_PLANE_COLUMNS = 2, /* so few are drawn as they are */
    MEASURED_SAMPLE = 2000
};

/* The seed and the threads are those of the caller's own map or HSOM. */
static const char *inherited(const sv_plot *plot, const char *name) {
    return plot->map_count > 0 ? sv_map_option(plot->maps[0], name) : sv_hsom_option(plot->hsom, name);
}

static int32_t inherit_options(const sv_plot *plot, const sv_options *given, sv_options **options) {
    SV_TRY(sv_options_create(options));
    SV_TRY(sv_options_set(*options, "seed", inherited(plot, "seed")));
    SV_TRY(sv_options_set(*options, "threads", inherited(plot, "threads")));
    return given ? sv_options_set_progress(*options, given->progress, given->user) : SV_OK;
}

/* So are the columns, and the curves that were asked for them. */
static int32_t search_options(const sv_report *report, const sv_plot *given, sv_options **options) {
    static const char *const curves[] = {"log", "arcsinh", "robust", "cofactor"};
    const sv_schema *of_model =
        given->map_count > 0 ? sv_map_schema(given->maps[0]) : sv_hsom_schema(given->hsom);
    const char *scale = inherited(given, "scale");
    SV_TRY(sv_options_copy(report->options, options));
    for (int64_t i = 0; i < SV_COUNT(curves); i++)
        if (inherited(given, curves[i]) && *inherited(given, curves[i]))
            SV_TRY(sv_options_set(*options, curves[i], inherited(given, curves[i])));
    if (scale && sv_word_index("log arcsinh", ' ', scale) >= 0)
        SV_TRY(sv_options_set(*options, "scale", scale));
    return sv_options_set_schema(*options, of_model ? of_model : report->scene.schema);
}

static const char *reason_not_to_search(const sv_report *report) {
    const sv_scene *scene = &report->scene;
    if (sv_schema_target(report->search->schema) >= 0)
        return "no clusters were sought, since the target would shape them";
    for (int64_t column = 0; scene->map && column < scene->plot->columns; column++)
        if (scene->map->hidden || !sv_column_has_cells(scene, column))
            return "no clusters were sought, since the rows are placed without some of the map's columns";
    return NULL;
}

static int32_t find_clusters(sv_report *report) {
    report->no_clusters = reason_not_to_search(report);
    if (report->no_clusters)
        return SV_OK;
    SV_TRY(sv_hsom_create(report->search, &report->own_hsom));
    const int32_t status = sv_hsom_fit(report->own_hsom, &report->plot.rows.data, report->plot.weights);
    if (status == SV_ERROR_DATA || status == SV_ERROR_LIMIT) {
        report->no_clusters = sv_pool_text(&report->pool, sv_last_error());
        return report->pool.status;
    }
    report->plot.hsom = report->own_hsom;
    return status;
}

/* The page's own axes are even, which would crush an arcsinh column against one edge. */
static bool fits_plane(const sv_scene *scene) {
    for (int64_t column = 0; column < scene->plot->columns; column++)
        if (scene->columns[column].field->levels > 0 || scene->columns[column].field->curve == SV_ARCSINH ||
            sv_gauge_curve(sv_model_gauge(scene, column)) == SV_ARCSINH)
            return false;
    return scene->plot->columns <= MOST_PLANE_COLUMNS;
}

static int32_t train_map(sv_report *report) {
    const char *algorithm, *advice;
    SV_TRY(sv_suggest_algorithm(&report->plot.rows.data, report->plot.weights, report->search, &algorithm,
                                &advice));
    if (!strcmp(algorithm, "som")) {
        SV_TRY(sv_options_set(report->search, "algorithm", "som"));
        SV_TRY(sv_options_set(report->search, "grid", "16x12"));
    }
    SV_TRY(sv_map_create(report->search, &report->own_map));
    SV_TRY(sv_train_batch(report->own_map, &report->plot.rows.data, report->plot.weights));
    return sv_plot_add_map(&report->plot, report->own_map);
}

static int32_t score_rows(sv_report *report, const sv_matrix *data, int64_t first) {
    return sv_hsom_label(report->plot.hsom, (sv_labelling){data, .clusters = report->clusters + first,
                                                           .subgroups = report->subgroups + first,
                                                           .count = sv_hsom_leaves(report->plot.hsom),
                                                           .groups = report->leaves + first,
                                                           .probabilities = report->probabilities + first,
                                                           .distances = report->distances + first});
}

static void take_given_labels(sv_report *report) {
    for (int64_t row = 0; row < report->scene.rows; row++) {
        const int64_t label = sv_max(report->plot.clusters.of_row[row], -1);
        report->probabilities[row] = label == report->clusters[row] ? report->probabilities[row] : NAN;
        report->clusters[row] = report->subgroups[row] = report->leaves[row] = label;
    }
}

static int32_t assign_clusters(sv_report *report) {
    sv_plot *plot = &report->plot;
    const int64_t rows = report->scene.rows, all_rows = report->scene.all_rows;
    int64_t **groups[] = {&report->clusters, &report->subgroups, &report->segments, &report->leaves};
    for (int64_t i = 0; i < SV_COUNT(groups); i++)
        *groups[i] = SV_NEW(&report->pool, all_rows, int64_t);
    report->probabilities = SV_NEW(&report->pool, all_rows, double);
    report->distances = SV_NEW(&report->pool, all_rows, double);
    SV_TRY(report->pool.status);
    SV_TRY(score_rows(report, &plot->rows.data, 0));
    if (all_rows > rows)
        SV_TRY(score_rows(report, &plot->new_rows.data, rows));
    if (sv_keeps_given_clusters(plot, report->clusters))
        take_given_labels(report);
    SV_TRY(sv_segments_of_leaves(plot->hsom, report->leaves, all_rows, report->segments));
    if (!plot->clusters.of_row || !memcmp(plot->clusters.of_row, report->clusters, rows * sizeof(int64_t)))
        return sv_plot_set_clusters(plot, report->clusters, sv_hsom_clusters(plot->hsom));

    /* The caller gave other clusters, and what the HSOM says is not true of those. */
    plot->hsom = NULL;
    report->clusters = report->subgroups = report->segments = report->leaves = NULL;
    report->probabilities = report->distances = NULL;
    return SV_OK;
}

static void place_on_plane(sv_report *report) {
    const sv_scene *scene = &report->scene;
    for (int64_t row = 0; row < scene->all_rows; row++) {
        const double x = sv_scene_cell(scene, row, 0);
        const double y = report->plot.columns > 1 ? sv_scene_cell(scene, row, 1) : (double)row + 1;
        report->x[row] = isnan(y) ? NAN : x;
        report->y[row] = isnan(x) ? NAN : y;
    }
}

static int32_t place_on_disc(sv_report *report) {
    sv_polar_places *places = &report->places;
    SV_TRY(sv_find_polar_places(report->scene.map, &report->plot.rows.data, &report->pool, places));
    for (int64_t row = 0; row < report->scene.rows; row++) {
        report->x[row] = places->radii[row] * cos(places->angles[row]);
        report->y[row] = places->radii[row] * sin(places->angles[row]);
    }
    return SV_OK;
}

static int32_t place_on_grid(sv_report *report) {
    const int64_t *winners;
    SV_TRY(sv_scene_winners(&report->scene, &winners));
    for (int64_t row = 0; row < report->scene.rows; row++) {
        report->x[row] = report->y[row] = NAN;
        if (winners[row] >= 0)
            sv_lattice_position(&report->scene.map->lattice, winners[row], &report->x[row], &report->y[row]);
    }
    return SV_OK;
}

static int32_t place_rows(sv_report *report) {
    const sv_scene *scene = &report->scene;
    report->x = SV_NEW(&report->pool, scene->all_rows, double);
    report->y = SV_NEW(&report->pool, scene->all_rows, double);
    SV_TRY(report->pool.status);
    if (!scene->map) {
        place_on_plane(report);
        return SV_OK;
    }
    if (scene->all_rows > scene->rows)
        SV_TRY(sv_project(scene->map, &report->plot.new_rows.data, report->x + scene->rows,
                          report->y + scene->rows));
    return sv_map_is_polar(scene->map) ? place_on_disc(report) : place_on_grid(report);
}

static int32_t find_scaler(sv_report *report) {
    report->scaler = sv_scene_scaler(&report->scene);
    if (report->scaler)
        return SV_OK;
    sv_scaler *scaler = SV_NEW(&report->pool, 1, sv_scaler);
    SV_TRY(report->pool.status);
    report->scaler = scaler;
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(NULL, 0, &team));
    bool has_gaps;
    return sv_fit_scaler(scaler, &report->pool, report->scene.schema, NULL, SV_SCALE_ZSCORE,
                         &report->plot.rows.data, report->plot.weights, team, &has_gaps);
}

static int32_t summarise(sv_report *report) {
    const sv_plot *plot = &report->plot;
    SV_TRY(sv_summary_create(&report->summary));
    sv_summary *summary = report->summary;
    SV_TRY(
        sv_summary_set_rows(summary, &plot->rows.data, report->scene.schema, plot->weights, plot->rows.ids));
    summary->rows.table = plot->table;
    summary->rows.places = report->places;
    if (plot->labels.of_row)
        SV_TRY(sv_summary_set_labels(summary, plot->labels.of_row, plot->labels.names, plot->labels.count,
                                     plot->labels.title));
    if (plot->description_schema)
        SV_TRY(sv_summary_set_descriptions(summary, &plot->descriptions, plot->description_schema));
    if (plot->clusters.of_row)
        SV_TRY(
            sv_summary_set_clusters(summary, plot->clusters.of_row, plot->clusters.count, report->subgroups));
    SV_TRY(sv_summary_set_scores(summary, report->segments, report->distances));
    SV_TRY(sv_summary_set_map(summary, report->scene.map));
    SV_TRY(sv_summary_set_hsom(summary, plot->hsom));
    return sv_summary_measure(summary, MEASURED_SAMPLE, report->options);
}

int32_t sv_report_open(const sv_plot *plot, const sv_options *options, sv_report *report) {
    if (plot->rows.data.rows == 0)
        return SV_FAIL(SV_ERROR_STATE, "the report needs rows, and the plot has none");
    report->plot = *plot;
    SV_TRY(sv_scene_open(&report->plot, options, &report->pool, &report->scene));

    SV_TRY(inherit_options(plot, options, &report->options));
    SV_TRY(search_options(report, plot, &report->search));
    if (!plot->hsom && !plot->clusters.of_row)
        SV_TRY(find_clusters(report));
    if (report->plot.hsom)
        SV_TRY(assign_clusters(report));
    if (plot->map_count == 0 && !fits_plane(&report->scene))
        SV_TRY(train_map(report));

    report->scene.map = report->plot.maps[0];
    report->scene.map_only_places = report->own_map != NULL;
    report->scene.clusters = report->plot.clusters;
    report->scene.known->segments = report->segments;
    SV_TRY(sv_scene_take_target(&report->scene, true));
    SV_TRY(place_rows(report));
    SV_TRY(find_scaler(report));
    return summarise(report);
}

void sv_report_release(sv_report *report) {
    sv_options_destroy(report->options);
    sv_options_destroy(report->search);
    sv_summary_destroy(report->summary);
    sv_map_destroy(report->own_map);
    sv_hsom_destroy(report->own_hsom);
    sv_pool_release(&report->pool);
}
