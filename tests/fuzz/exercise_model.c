#include "fuzz/checks.h"

#include "base/pool.h"

#include <math.h>

enum { ROWS = 4 };

/* Ordinary rows, one of them with a missing cell. */
static sv_matrix some_rows(sv_pool *pool, const sv_schema *schema, int64_t columns) {
    double *values = SV_NEW(pool, ROWS * columns, double);
    EXPECT(values);
    for (int64_t i = 0; i < ROWS * columns; i++) {
        const int64_t levels = sv_schema_levels(schema, i % columns);
        values[i] = i == 1 && columns > 1 ? NAN : (double)(i * i % (levels > 0 ? levels : 7));
    }
    return (sv_matrix)SV_MATRIX_F64(values, ROWS, columns);
}

/* One view, by turns. Then destroys the plot. */
static void draw(sv_plot *plot, const sv_matrix *rows, int64_t turn) {
    sv_options *options;
    sv_buffer *svg;
    int64_t views = 0;
    EXPECT(sv_options_create(&options) == SV_OK && sv_plot_set_rows(plot, rows, NULL) == SV_OK);
    while (sv_plot_view(plot, views))
        views++;
    EXPECT(views > 0 && sv_options_set(options, "view", sv_plot_view(plot, turn % views)) == SV_OK);
    if (accepted(sv_plot_svg(plot, options, &svg))) {
        expect_text(sv_buffer_data(svg));
        sv_buffer_destroy(svg);
    }
    sv_options_destroy(options);
    sv_plot_destroy(plot);
}

static void place_rows(const sv_map *map, const sv_matrix *rows, sv_pool *pool) {
    int64_t found[ROWS];
    double x[ROWS], y[ROWS], *filled = SV_NEW(pool, ROWS * rows->columns, double);
    double *heights = SV_NEW(pool, sv_map_units(map), double);
    if (accepted(sv_map_winners(map, rows, found, x)))
        for (int row = 0; row < ROWS; row++)
            EXPECT((found[row] >= 0 || sv_map_target(map) >= 0) && found[row] < sv_map_units(map));
    accepted(sv_project(map, rows, x, y));
    accepted(sv_map_fill(map, rows, filled));
    if (accepted(sv_map_predict(map, rows, x, NULL)))
        for (int row = 0; row < ROWS; row++)
            EXPECT(sv_map_target_classes(map) == 0 ||
                   (x[row] >= 0 && x[row] < (double)sv_map_target_classes(map)));
    accepted(sv_map_distances(map, rows, x));
    accepted(sv_map_umatrix(map, heights));
    if (accepted(sv_map_classify(map, rows, found)))
        for (int row = 0; row < ROWS; row++)
            expect_text(found[row] < 0 ? "" : sv_map_class_name(map, found[row]));
}

static void train_one_epoch(sv_map *map, const sv_matrix *rows) {
    sv_options *options;
    EXPECT(sv_options_create(&options) == SV_OK && sv_options_set(options, "stop_after", "1") == SV_OK);
    if (accepted(sv_map_configure(map, options)))
        accepted(sv_train_batch(map, rows, NULL));
    sv_options_destroy(options);
}

void exercise_map(sv_map *map) {
    SV_SCOPED_POOL(pool);
    const sv_matrix rows = some_rows(&pool, sv_map_schema(map), sv_map_columns(map));
    for (int64_t column = 0; column < rows.columns; column++)
        expect_text(sv_map_column_name(map, column));
    place_rows(map, &rows, &pool);

    sv_buffer *bytes;
    sv_map *again;
    sv_plot *plot;
    EXPECT(sv_map_to_bytes(map, &bytes) == SV_OK);
    EXPECT(sv_map_from_bytes(sv_buffer_data(bytes), sv_buffer_size(bytes), &again) == SV_OK);
    EXPECT(sv_plot_create(&plot) == SV_OK && sv_plot_add_map(plot, map) == SV_OK);
    draw(plot, &rows, sum_of(sv_buffer_data(bytes), sv_buffer_size(bytes)));
    train_one_epoch(again, &rows);
    sv_buffer_destroy(bytes);
    sv_map_destroy(again);
    sv_map_destroy(map);
}

void exercise_hsom(sv_hsom *hsom) {
    SV_SCOPED_POOL(pool);
    const sv_matrix rows = some_rows(&pool, sv_hsom_schema(hsom), sv_hsom_columns(hsom));
    int64_t clusters[ROWS], subgroups[ROWS];
    int64_t segments[ROWS];
    double probabilities[ROWS], distances[ROWS];
    if (accepted(sv_hsom_score(hsom, &rows, clusters, subgroups, probabilities, segments, distances)))
        for (int row = 0; row < ROWS; row++)
            EXPECT(clusters[row] < sv_hsom_clusters(hsom) && subgroups[row] < sv_hsom_subgroups(hsom) &&
                   segments[row] < sv_hsom_segments(hsom));
    char name[SV_GROUP_NAME_BYTES];
    for (int64_t segment = 0; segment < sv_hsom_segments(hsom); segment++)
        EXPECT(sv_hsom_group_name(hsom, sv_hsom_segments(hsom), segment, name) == SV_OK);

    sv_buffer *bytes;
    sv_hsom *again;
    sv_plot *plot;
    EXPECT(sv_hsom_to_bytes(hsom, &bytes) == SV_OK);
    EXPECT(sv_hsom_from_bytes(sv_buffer_data(bytes), sv_buffer_size(bytes), &again) == SV_OK);
    EXPECT(sv_plot_create(&plot) == SV_OK && sv_plot_set_hsom(plot, hsom) == SV_OK);
    draw(plot, &rows, sum_of(sv_buffer_data(bytes), sv_buffer_size(bytes)));
    sv_buffer_destroy(bytes);
    sv_hsom_destroy(again);
    sv_hsom_destroy(hsom);
}
