/* Where things lie, read back from the SVG itself. */
#include "base/text.h"
#include "drawing.h"
#include "plot/canvas.h"

enum { WIDTH = 3, HEIGHT = 5, UNITS = WIDTH * HEIGHT, OUTLIER_COLUMN = 2, OUTLIER_ROW = 1 };

static sv_xy point_after(const char *svg, const char *start, const char *before_x) {
    const char *element = strstr(svg, start);
    ck_assert_msg(element, "the picture lacks %s", start);
    char *end;
    const double x = sv_strtod(strstr(element, before_x) + strlen(before_x), &end);
    return (sv_xy){x, sv_strtod(end + strcspn(end, "-0123456789"), NULL)};
}

/* The first cell of a colour is the outlier's. Cells are written in halves of a column and sixths of a row.
 */
static void check_cell(const char *svg, const char *start, bool hexagonal) {
    const sv_xy corner = point_after(strstr(svg, "scale("), start, " d=\"M");
    NEAR(corner.x / 2, OUTLIER_COLUMN + 0.5 * hexagonal, 0);
    NEAR(floor(corner.y / 6), OUTLIER_ROW, 0);
}

/* `at` is the centre of the outlier's cell, give or take `slack` pixels. */
static void check_centre(const char *svg, sv_xy at, bool hexagonal, double slack) {
    const sv_xy scale = point_after(svg, "scale(", "(");
    NEAR(at.x, scale.x * (2 * OUTLIER_COLUMN + 1 + hexagonal), slack);
    NEAR(at.y, scale.y * (6 * OUTLIER_ROW + 3 + hexagonal), slack);
}

static const char *path_of(sv_colour_scale scale, double fraction) {
    char *start = ARRAY(32, char);
    sv_format(start, 32, "<path fill=\"#%06x\"", sv_scale_colour(scale, fraction));
    return start;
}

TEST_EACH(an_outlier_lies_in_the_same_place_in_every_view, 2) {
    const bool hexagonal = each;
    double weights[UNITS];
    for (int unit = 0; unit < UNITS; unit++)
        weights[unit] = unit == OUTLIER_ROW * WIDTH + OUTLIER_COLUMN ? 100 : 0.1 * unit;
    sv_map *map;
    OK(sv_map_from_weights(
        options_from(hexagonal ? "algorithm=som grid=3x5" : "algorithm=som grid=3x5 lattice=rect"),
        &(sv_matrix)SV_MATRIX_F64(weights, UNITS, 1), &map));
    const labelled_rows outlier = {.matrix = SV_MATRIX_F64(((double[]){99}), 1, 1)};
    const int64_t label = 1;
    sv_plot *plot = plot_of(map, &outlier, NULL);
    OK(sv_plot_set_labels(plot, &label, NULL, 2, NULL));
    const double top = 1 - 0.5 / 48;

    check_cell(svg_of(plot, "view=umatrix"), path_of(SV_AMOUNTS, top), hexagonal);
    check_cell(svg_of(plot, "view=planes"), path_of(SV_VALUES, top), hexagonal);
    check_cell(svg_of(plot, "view=hits"), path_of(SV_AMOUNTS, top), hexagonal);
    const char *svg = svg_of(plot, "colour=none");
    check_cell(svg, path_of(SV_BACKDROP, top), hexagonal);
    check_centre(svg, point_after(svg, "<path fill=\"#0072b2\"", " d=\"M"), hexagonal, 5.1);
    svg = svg_of(plot, "view=shares");
    check_centre(svg, point_after(svg, "<circle", "cx=\""), hexagonal, 0.1);

    /* The longest petal starts at the top of its cell. */
    svg = svg_of(plot, "view=units");
    const char *petal = strstr(svg, "<path fill=\"#0072b2\"");
    for (int unit = 0; unit <= OUTLIER_ROW * WIDTH + OUTLIER_COLUMN; unit++)
        petal = strchr(petal + 1, 'M');
    sv_xy tip = point_after(petal, "M", "M");
    tip.y += 0.92 * point_after(svg, "scale(", "(").x;
    check_centre(svg, tip, hexagonal, 0.1);
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

TEST(a_polar_row_is_drawn_at_its_radius_and_angle) {
    const labelled_rows iris = bundled("iris");
    sv_map *map = map_of(&iris, "", NULL);
    for (int64_t row = 0; row < iris.rows; row += 35) {
        const labelled_rows one = {.matrix = SV_MATRIX_F64(iris.values + 4 * row, 1, 4)};
        double radius, angle;
        OK(sv_project_polar(map, &one.matrix, &radius, &angle, NULL, NULL));
        sv_plot *plot = plot_of(map, &one, NULL);
        const char *svg = svg_of(plot, "");
        const double ring = point_after(svg, "<circle", " r=\"").x / sv_map_radius_of(map, 0.75);
        const sv_xy top = point_after(svg, "<path fill=\"#0072b2\"", " d=\"M");
        NEAR(top.x, ring * radius * cos(angle), 0.2);
        NEAR(top.y + point_after(strstr(svg, "<path fill=\"#0072b2\""), " d=\"M", "a").x,
             -ring * radius * sin(angle), 0.2);
        sv_plot_destroy(plot);
    }
    sv_map_destroy(map);
}

TEST(borders_run_between_clusters_and_through_empty_units) {
    static const double weights[] = {0, 1, 2, 3, 4, 5}, ends[] = {0, 5};
    sv_map *map;
    OK(sv_map_from_weights(options_from("algorithm=som grid=6x1 lattice=rect"),
                           &(sv_matrix)SV_MATRIX_F64(weights, 6, 1), &map));
    sv_plot *plot = plot_of(map, &(labelled_rows){.matrix = SV_MATRIX_F64(ends, 2, 1)}, NULL);
    static const int64_t clusters[] = {0, 1};
    OK(sv_plot_set_clusters(plot, clusters, 2));
    SHOWS(svg_of(plot, "view=umatrix"), "stroke-width=\"2\" d=\"M264.0 88.0L264.0 0.0\"");
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

/* Two clusters side by side on a ring of units also meet where its ends join. */
TEST_EACH(borders_follow_the_seam_of_a_torus, 2) {
    static const double weights[] = {0, 1, 2, 3, 0.1, 1.1, 2.1, 3.1};
    static const int64_t clusters[] = {0, 0, 1, 1, 0, 0, 1, 1};
    const labelled_rows rows = {.matrix = SV_MATRIX_F64(weights, 8, 1)};
    sv_map *map;
    OK(sv_map_from_weights(options_from(each ? "algorithm=som grid=4x2 topology=toroidal lattice=rect"
                                             : "algorithm=som grid=4x2 topology=toroidal"),
                           &rows.matrix, &map));
    sv_plot *plot = plot_of(map, &rows, NULL);
    OK(sv_plot_set_clusters(plot, clusters, 2));
    const char *border = strstr(svg_of(plot, "view=umatrix"), "stroke-width=\"2\" d=");
    int sides = 0;
    for (const char *at = border; *at != '>'; at++)
        sides += *at == 'M';
    /* Squares: 2 in the middle, and 2 on each edge. Hexagons: 3 in the middle, and 5 twice on the edges. */
    ck_assert_int_eq(sides, each ? 6 : 13);
    if (each) {
        SHOWS(border, "M0.0 0.0L0.0 88.0");
        SHOWS(border, "M352.0 88.0L352.0 0.0");
    }
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

TEST(an_even_map_shows_no_ridges) {
    static const double weights[] = {0, 1, 2.01, 3.01};
    sv_map *map;
    OK(sv_map_from_weights(options_from("algorithm=som grid=4x1"), &(sv_matrix)SV_MATRIX_F64(weights, 4, 1),
                           &map));
    sv_plot *plot = plot_of(map, NULL, NULL);
    LACKS(svg_of(plot, ""), path_of(SV_AMOUNTS, 1 - 0.5 / 48));
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

/* Noise is the worst case: no two neighbours share a colour. */
TEST_EACH(huge_grids_and_hundreds_of_planes_stay_small, 2) {
    const labelled_rows noise = each ? blobs(30 * 30, 400, 1, 1, 0) : blobs(400 * 300, 1, 1, 1, 0);
    sv_map *map;
    OK(sv_map_from_weights(options_from(each ? "algorithm=som grid=30x30" : "algorithm=som grid=400x300"),
                           &noise.matrix, &map));
    sv_plot *plot = plot_of(map, NULL, NULL);
    const char *svg = svg_of(plot, each ? "view=planes" : "");
    ck_assert_uint_lt(strlen(svg), 5000000);
    SHOWS(svg, "blocks of 2 × 2 units");
    ck_assert_int_eq(occurrences(svg, "first 320 of 400 attributes"), each);
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

/* Just within every limit at once: cells, markers, borders, new rows and names. */
TEST_EACH(the_fullest_maps_stay_small, 2) {
    const int64_t panels = each ? 12 : 1, side = each ? 64 : 223;
    const labelled_rows noise = blobs(side * side, 2, 1, 1, 0), rows = blobs(10000 / panels, 2, 32, 1, 1);
    const labelled_rows fresh = blobs(3000 / panels, 2, 1, 1, 2);
    sv_map *map;
    OK(sv_map_from_weights(options_from(each ? "algorithm=som grid=64x64" : "algorithm=som grid=223x223"),
                           &noise.matrix, &map));
    sv_plot *plot = plot_of(NULL, &rows, NULL);
    for (int64_t panel = 0; panel < panels; panel++)
        OK(sv_plot_add_map(plot, map));
    OK(sv_plot_set_clusters(plot, rows.labels, rows.classes));
    OK(sv_plot_set_new_rows(plot, &fresh.matrix, NULL));
    const char *svg = svg_of(plot, each ? "mark=all view=compare" : "mark=all");
    LACKS(svg, "density");
    ck_assert_uint_lt(strlen(svg), 5000000);
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}
