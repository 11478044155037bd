#include "base/text.h"
#include "drawing.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const iris_columns[] = {"sepal_length", "sepal_width", "petal_length", "petal_width"};
static const char *const species[] = {"setosa", "versicolor", "virginica"};

typedef struct fixture {
    labelled_rows rows;
    sv_map *map;
    sv_plot *plot;
} fixture;

static void release(fixture *iris) {
    sv_plot_destroy(iris->plot);
    sv_map_destroy(iris->map);
}

#define IRIS(settings) __attribute__((cleanup(release))) fixture iris = iris_with(settings)

static fixture iris_with(const char *settings) {
    fixture iris = {.rows = bundled("iris")};
    iris.map = map_of(&iris.rows, settings, iris_columns);
    iris.plot = plot_of(iris.map, &iris.rows, NULL);
    OK(sv_plot_set_labels(iris.plot, iris.rows.labels, species, 3, "species"));
    return iris;
}

static const char *views_of(const sv_plot *plot) {
    char *list = ARRAY(256, char), *end = list;
    for (int64_t index = 0; sv_plot_view(plot, index); index++)
        end = stpcpy(stpcpy(end, index ? " " : ""), sv_plot_view(plot, index));
    return list;
}

static int32_t status_of(const sv_plot *plot, const char *settings) {
    return sv_plot_save_svg(plot, options_from(settings), "picture.svg");
}

TEST(a_polar_map_has_sectors_ring_values_and_a_marker_a_row) {
    IRIS("invert=sepal_width layout=even");
    const char *svg = svg_of(iris.plot, "title=<Iris>");
    SHOWS(svg, ">&lt;Iris&gt;</text>");
    SHOWS(svg, ">petal_length</text>");
    SHOWS(svg, ">sepal_width\u00A0↓</text>");
    SHOWS(svg, ">versicolor</text>");
    SHOWS(svg, ">75%</text>");
    ck_assert_int_eq(occurrences(svg, "<path fill=\"#e69f00\""), 50 + 1);
    ck_assert_str_eq(views_of(iris.plot), "map groups profile hits training heatmap");
}

TEST_EACH(a_map_without_rows_is_drawn, 2) {
    IRIS(each ? "algorithm=som" : "");
    sv_plot *plot = plot_of(iris.map, NULL, NULL);
    ck_assert_str_eq(views_of(plot), each ? "map umatrix planes units training stars" : "map training");
    SHOWS(svg_of(plot, ""), each ? "distance to neighbours" : "sepal_width");
    if (each) {
        OK(sv_map_learn_labels(iris.map, &iris.rows.matrix, iris.rows.labels, species, 3));
        SHOWS(svg_of(plot, ""), ">virginica<");
    }
    FAILS(status_of(plot, "view=hits"), SV_ERROR_STATE, "the view hits needs rows");
    sv_plot_destroy(plot);
}

TEST(rows_are_coloured_by_any_column_in_its_own_units) {
    IRIS("scale=minmax");
    double *years = ARRAY(150, double);
    for (int row = 0; row < 150; row++)
        years[row] = row == 7 ? NAN : 1850.0 + row;
    OK(sv_plot_add_column(iris.plot, "year", years));
    const char *svg = svg_of(iris.plot, "colour=year");
    SHOWS(svg, ">1900<");
    SHOWS(svg, ">missing<");
    LACKS(svg, "setosa");
    SHOWS(svg_of(iris.plot, "colour=petal_length"), ">6<");
    LACKS(svg_of(iris.plot, "colour=none"), "species");
    FAILS(status_of(iris.plot, "colour=petal"), SV_ERROR_OPTION, "no column \"petal\"");
    FAILS(status_of(iris.plot, "colour=cluster"), SV_ERROR_OPTION, "no clusters");
}

TEST(many_classes_keep_the_largest_and_many_numbers_become_a_scale) {
    IRIS("");
    const char **names = ARRAY(100, const char *);
    for (int row = 0; row < 150; row++)
        iris.rows.labels[row] = row < 100 ? row : 99;
    OK(sv_plot_set_labels(iris.plot, iris.rows.labels, NULL, 100, NULL));
    const char *svg = svg_of(iris.plot, "");
    SHOWS(svg, ">84 others<");
    ck_assert_int_eq(occurrences(svg, "<path fill=\"#0072b2\""), 51 + 1 + 1 + 1);
    for (int label = 0; label < 100; label++)
        names[label] = sv_format_real(ARRAY(SV_REAL_BYTES, char), 1000 * label);
    OK(sv_plot_set_labels(iris.plot, iris.rows.labels, names, 100, "income"));
    SHOWS(svg_of(iris.plot, ""), ">50,000<");
}

TEST(rows_are_marked_by_id_and_never_by_position) {
    const labelled_rows rows = blobs(4, 3, 2, 5, 1);
    static const char *const ids[] = {"Korea", "Korea, South", "Peru", "17"};
    sv_map *map = map_of(&rows, "", NULL);
    sv_plot *plot = plot_of(map, &rows, ids);
    SHOWS(svg_of(plot, ""), ">Peru<");
    LACKS(svg_of(plot, "mark=none"), ">Peru<");
    sv_options *options = options_from("");
    OK(sv_options_set(options, "mark", "Korea, South, 17"));
    const char *svg = svg_with(plot, options);
    SHOWS(svg, ">Korea, South<");
    SHOWS(svg, ">17<");
    LACKS(svg, ">Korea<");
    FAILS(status_of(plot, "mark=Peru,2"), SV_ERROR_OPTION, "no row has the id \"2\"");
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

TEST_EACH(new_rows_go_over_the_others_however_far_out, 2) {
    IRIS(each ? "algorithm=som" : "");
    static const double values[] = {5, 3, 4, 1, 500, 300, 400, 100, NAN, NAN, NAN, NAN};
    static const char *const ids[] = {"near", "far", "blank"};
    OK(sv_plot_set_new_rows(iris.plot, &(sv_matrix)SV_MATRIX_F64(values, 3, 4), ids));
    const char *svg = svg_of(iris.plot, "");
    SHOWS(svg, ">near<");
    SHOWS(svg, ">far<");
    SHOWS(svg, ">new rows<");
    SHOWS(svg, "no values are not drawn (1)");
    LACKS(svg, "room to name");
    ck_assert_int_eq(occurrences(svg, "drawn at its edge (1)"), !each);
}

TEST(profiles_are_in_the_datas_units) {
    IRIS("algorithm=som");
    const char *groups = svg_of(iris.plot, "view=groups show=petal_length");
    SHOWS(groups, ">1.46<");
    SHOWS(groups, ">4.26<");
    SHOWS(groups, ">5.55<");
    LACKS(groups, "sepal");
    const char *row = svg_of(iris.plot, "view=profile mark=51 show=petal_length");
    SHOWS(row, ">4.7<");
    SHOWS(row, ">6.9<");
    SHOWS(svg_of(iris.plot, "view=planes show=sepal_length"), ">7.0<");
}

TEST(a_small_value_of_a_skewed_column_keeps_its_figures) {
    const double values[] = {0.32, 0.34, 9834, 24363496863};
    sv_plot *plot;
    OK(sv_plot_create(&plot));
    OK(sv_plot_set_rows(plot, &(sv_matrix)SV_MATRIX_F64(values, 4, 1), NULL));
    const int64_t labels[] = {0, 0, 1, 1};
    OK(sv_plot_set_labels(plot, labels, NULL, 2, NULL));
    const char *row = svg_of(plot, "view=profile mark=2");
    SHOWS(row, ">0.34<");
    SHOWS(row, ">2.436e+10<");
    SHOWS(svg_of(plot, "view=groups"), ">0.33<");
    sv_plot_destroy(plot);
}

TEST(an_hsom_shows_its_count_and_profiles) {
    const labelled_rows rows = blobs(120, 3, 2, 60, 4);
    sv_hsom *hsom;
    OK(sv_hsom_create(NULL, &hsom));
    sv_plot *plot = plot_of(NULL, NULL, NULL);
    FAILS(sv_plot_set_hsom(plot, hsom), SV_ERROR_STATE, "not been trained");
    OK(sv_hsom_fit(hsom, &rows.matrix, NULL));
    OK(sv_plot_set_hsom(plot, hsom));
    ck_assert_str_eq(views_of(plot), "membership tree");
    const char *tree = svg_of(plot, "view=tree");
    SHOWS(tree, ">clusters and segments<");
    ck_assert_int_eq(occurrences(tree, "%<"), sv_hsom_leaves(hsom));
    OK(sv_plot_set_rows(plot, &rows.matrix, NULL));
    const char *svg = svg_of(plot, "");
    SHOWS(svg, ">2 clusters<");
    SHOWS(svg, ">cluster 2<");
    ck_assert_int_eq(occurrences(svg, ">n = 60<"), 2);
    sv_plot_destroy(plot);
    sv_hsom_destroy(hsom);
}

TEST(size_and_caption_are_obeyed_and_a_file_is_the_buffer) {
    IRIS("");
    const char *svg = svg_of(iris.plot, "size=1200x300 caption=no");
    SHOWS(svg, "width=\"1200\" height=\"300\"");
    LACKS(svg, "Direction");
    OK(status_of(iris.plot, "size=1200x300 caption=no"));
    char *saved = ARRAY(strlen(svg) + 2, char);
    FILE *file = fopen("picture.svg", "r");
    ck_assert(file && fread(saved, 1, strlen(svg) + 1, file) > 0);
    fclose(file);
    ck_assert(!strcmp(saved, svg));
}

TEST(what_cannot_be_drawn_is_refused_by_name) {
    IRIS("");
    FAILS(status_of(iris.plot, "view=planes"), SV_ERROR_STATE, "needs a grid map");
    FAILS(status_of(iris.plot, "view=training colour=none"), SV_ERROR_OPTION,
          "colour does not apply to the view training");
    FAILS(status_of(iris.plot, "rings=3"), SV_ERROR_OPTION, "rings");
    FAILS(status_of(iris.plot, "size=5x5"), SV_ERROR_OPTION, "size");
    FAILS(sv_plot_save_svg(iris.plot, NULL, "absent/picture.svg"), SV_ERROR_IO, "absent");
    const labelled_rows narrow = blobs(5, 2, 1, 1, 0);
    FAILS(sv_plot_set_rows(iris.plot, &narrow.matrix, NULL), SV_ERROR_ARGUMENT, "2 columns");
    FAILS(sv_plot_set_labels(iris.plot, iris.rows.labels, NULL, 2, NULL), SV_ERROR_ARGUMENT, "2 classes");
    SHOWS(svg_of(iris.plot, ""), "setosa");
    iris.rows.values[5] = INFINITY;
    for (int64_t index = 0; index < 4; index++) {
        sv_options *options = options_from("");
        OK(sv_options_set(options, "view", sv_plot_view(iris.plot, index)));
        FAILS(sv_plot_save_svg(iris.plot, options, "picture.svg"), SV_ERROR_DATA, "row 2");
    }
    sv_plot *empty = plot_of(NULL, NULL, NULL);
    FAILS(status_of(empty, ""), SV_ERROR_STATE, "nothing to draw");
    FAILS(sv_plot_set_clusters(empty, iris.rows.labels, 3), SV_ERROR_STATE, "no rows");
    FAILS(status_of(NULL, ""), SV_ERROR_ARGUMENT, "plot is NULL");
    sv_plot_destroy(empty);
}

TEST_EACH(every_failed_allocation_is_a_status, 2) {
    const labelled_rows rows = blobs(6, 2, 2, 9, 2);
    sv_map *maps[] = {map_of(&rows, "rings=2 epochs=2", NULL),
                      map_of(&rows, "algorithm=som grid=2x2 epochs=2", NULL)};
    sv_options *options = options_from("caption=no");
    sv_plot *plot = plot_of(maps[each], &rows, (const char *[]){"a", "b", "c", "d", "e", "f"});
    OK(sv_plot_add_map(plot, maps[!each]));
    OK(sv_plot_set_clusters(plot, rows.labels, 2));
    for (int64_t index = 0; sv_plot_view(plot, index); index++) {
        OK(sv_options_set(options, "view", sv_plot_view(plot, index)));
        fail_each_allocation(draw_once, &(drawing_attempt){plot, options});
    }
    sv_plot_destroy(plot);
    sv_map_destroy(maps[0]);
    sv_map_destroy(maps[1]);
}
