#include "plot/plot.h"

#include "base/matrix.h"
#include "base/pool.h"
#include "data/scaler.h"

#include <somviz/hsom.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

int32_t sv_plot_create(sv_plot **plot) {
    SV_REQUIRE(plot);
    *plot = NULL;
    SV_TRY(sv_resize(plot, 1, sizeof **plot));
    **plot = (sv_plot){0};
    return SV_OK;
}

void sv_plot_destroy(sv_plot *plot) {
    if (plot)
        free(plot->extras);
    free(plot);
}

static int32_t take_width(sv_plot *plot, const char *what, int64_t columns) {
    if (plot->columns > 0 && columns != plot->columns)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the %s has %" PRId64 " columns, and the plot has %" PRId64, what,
                       columns, plot->columns);
    plot->columns = columns;
    return SV_OK;
}

static int32_t take_model(sv_plot *plot, const char *what, bool ready, int64_t columns) {
    return ready ? take_width(plot, what, columns)
                 : SV_FAIL(SV_ERROR_STATE, "the %s has not been trained", what);
}

int32_t sv_plot_set_schema(sv_plot *plot, const sv_schema *schema) {
    SV_REQUIRE(plot);
    SV_REQUIRE(schema);
    if (schema->columns == 0)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the schema has no columns");
    SV_TRY(take_width(plot, "schema", schema->columns));
    plot->schema = schema;
    return SV_OK;
}

int32_t sv_plot_add_map(sv_plot *plot, const sv_map *map) {
    SV_REQUIRE(plot);
    SV_REQUIRE(map);
    if (plot->map_count == SV_MOST_PLOT_MAPS)
        return SV_FAIL(SV_ERROR_LIMIT, "a plot takes at most %d maps", SV_MOST_PLOT_MAPS);
    SV_TRY(take_model(plot, "map", sv_map_is_ready(map), sv_map_columns(map)));
    plot->maps[plot->map_count++] = map;
    return SV_OK;
}

int32_t sv_plot_set_hsom(sv_plot *plot, const sv_hsom *hsom) {
    SV_REQUIRE(plot);
    SV_REQUIRE(hsom);
    SV_TRY(take_model(plot, "HSOM", sv_hsom_is_ready(hsom), sv_hsom_columns(hsom)));
    plot->hsom = hsom;
    return SV_OK;
}

static int32_t check_names(const char *const *names, int64_t count, const char *what) {
    for (int64_t i = 0; names && i < count; i++)
        if (!names[i])
            return SV_FAIL(SV_ERROR_ARGUMENT, "%s %" PRId64 " is NULL", what, i + 1);
    return SV_OK;
}

static int32_t take_rows(sv_plot *plot, const sv_matrix *data, const char *const *ids, sv_plot_rows *rows) {
    SV_TRY(sv_matrix_check(data, plot->columns));
    SV_TRY(check_names(ids, data->rows, "id"));
    *rows = (sv_plot_rows){*data, ids};
    plot->columns = data->columns;
    return SV_OK;
}

int32_t sv_plot_set_rows(sv_plot *plot, const sv_matrix *data, const char *const *ids) {
    SV_REQUIRE(plot);
    SV_TRY(take_rows(plot, data, ids, &plot->rows));
    plot->labels = plot->clusters = (sv_classes){0};
    plot->table = NULL;
    plot->weights = NULL;
    plot->description_schema = NULL;
    plot->descriptions = (sv_matrix){0};
    plot->extra_count = 0;
    return SV_OK;
}

int32_t sv_plot_set_new_rows(sv_plot *plot, const sv_matrix *data, const char *const *ids) {
    SV_REQUIRE(plot);
    return take_rows(plot, data, ids, &plot->new_rows);
}

static int32_t check_has_rows(const sv_plot *plot) {
    SV_REQUIRE(plot);
    return plot->rows.data.rows ? SV_OK : SV_FAIL(SV_ERROR_STATE, "the plot has no rows yet");
}

int32_t sv_plot_set_labels(sv_plot *plot, const int64_t *labels, const char *const *names, int64_t classes,
                           const char *title) {
    SV_TRY(check_has_rows(plot));
    SV_TRY(sv_check_labels(labels, plot->rows.data.rows, classes));
    SV_TRY(check_names(names, classes, "name"));
    plot->labels = (sv_classes){labels, names, classes, 0, title ? title : "label"};
    return SV_OK;
}

int32_t sv_plot_set_clusters(sv_plot *plot, const int64_t *clusters, int64_t count) {
    SV_TRY(check_has_rows(plot));
    SV_TRY(sv_check_labels(clusters, plot->rows.data.rows, count));
    plot->clusters = (sv_classes){clusters, NULL, count, 1, "cluster"};
    return SV_OK;
}

int32_t sv_plot_set_row_weights(sv_plot *plot, const double *weights) {
    SV_TRY(check_has_rows(plot));
    SV_REQUIRE(weights);
    SV_TRY(sv_check_row_weights(weights, plot->rows.data.rows));
    plot->weights = weights;
    return SV_OK;
}

int32_t sv_check_drawable(const sv_schema *schema, const sv_matrix *cells) {
    SV_SCOPED_TEAM(team);
    bool has_gaps;
    SV_TRY(sv_team_start(NULL, 0, &team));
    return sv_check_cells(cells, schema, team, &has_gaps);
}

int32_t sv_plot_set_descriptions(sv_plot *plot, const sv_schema *schema, const sv_matrix *cells) {
    SV_TRY(check_has_rows(plot));
    SV_REQUIRE(schema);
    SV_TRY(sv_matrix_check(cells, 0));
    if (cells->rows != plot->rows.data.rows || cells->columns != schema->columns)
        return SV_FAIL(SV_ERROR_ARGUMENT,
                       "the descriptions are %" PRId64 " x %" PRId64 ", and the plot's rows and their schema "
                       "call for %" PRId64 " x %" PRId64,
                       cells->rows, cells->columns, plot->rows.data.rows, schema->columns);
    SV_TRY(sv_check_drawable(schema, cells));
    plot->description_schema = schema;
    plot->descriptions = *cells;
    return SV_OK;
}

int32_t sv_plot_set_table(sv_plot *plot, const sv_table *table) {
    SV_REQUIRE(plot);
    SV_REQUIRE(table);
    sv_plot filled = *plot;
    SV_TRY(sv_plot_set_schema(&filled, sv_table_schema(table)));
    SV_TRY(sv_plot_set_rows(&filled, sv_table_attributes(table), sv_table_ids(table)));
    if (sv_table_classes(table) > 0)
        SV_TRY(sv_plot_set_labels(&filled, sv_table_labels(table), sv_table_class_names(table),
                                  sv_table_classes(table), sv_table_label_name(table)));
    if (sv_table_descriptions(table))
        SV_TRY(sv_plot_set_descriptions(&filled, sv_table_description_schema(table),
                                        sv_table_descriptions(table)));
    filled.weights = sv_table_row_weights(table);
    filled.table = table;
    *plot = filled;
    return SV_OK;
}

int32_t sv_plot_add_column(sv_plot *plot, const char *name, const double *values) {
    SV_TRY(check_has_rows(plot));
    SV_REQUIRE(name);
    SV_REQUIRE(values);
    for (int64_t row = 0; row < plot->rows.data.rows; row++)
        if (isinf(values[row]))
            return SV_FAIL(SV_ERROR_DATA, "row %" PRId64 " of column %s is infinite", row + 1, name);
    SV_TRY(sv_resize(&plot->extras, plot->extra_count + 1, sizeof *plot->extras));
    plot->extras[plot->extra_count++] = (sv_extra_column){name, values};
    return SV_OK;
}

int32_t sv_plot_set_shares(sv_plot *plot, const double *counts, const char *const *sample_names,
                           int64_t samples, int64_t groups) {
    SV_REQUIRE(plot);
    SV_REQUIRE(counts);
    if (samples < 1 || groups < 1 || samples > INT64_MAX / groups)
        return SV_FAIL(SV_ERROR_ARGUMENT,
                       "there cannot be shares of %" PRId64 " groups in %" PRId64 " samples", groups,
                       samples);
    SV_TRY(check_names(sample_names, samples, "name"));
    for (int64_t i = 0; i < samples * groups; i++)
        if (!(counts[i] >= 0 && counts[i] <= SV_MOST_ROW_WEIGHT))
            return SV_FAIL(SV_ERROR_DATA,
                           "the count of group %" PRId64 " in sample %" PRId64
                           " must be from 0 to %g, not %g",
                           i % groups + 1, i / groups + 1, SV_MOST_ROW_WEIGHT, counts[i]);
    plot->shares = (sv_sample_counts){counts, {NULL, sample_names, samples, 1, "sample"}, groups};
    return SV_OK;
}

static const char *name_or_number(const char *const *names, int64_t index, int64_t first, char *number) {
    if (names)
        return names[index];
    sv_format(number, SV_REAL_BYTES, "%" PRId64, index + first);
    return number;
}

const char *sv_row_id(const sv_plot_rows *rows, int64_t row, char number[SV_REAL_BYTES]) {
    return name_or_number(rows->ids, row, 1, number);
}

const char *sv_class_name(const sv_classes *classes, int64_t index, char number[SV_REAL_BYTES]) {
    return name_or_number(classes->names, index, classes->first, number);
}
