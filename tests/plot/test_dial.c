/* What the face of a polar map says, read back from the SVG and set against rows of known values. */
#include "base/text.h"
#include "drawing.h"
#include "plot/canvas.h"
#include "support/maps.h"

#include <somviz/polar.h>

static const char *const names[] = {"north", "east", "south", "west"};

static double number_after(const char *text, const char *before) {
    const char *found = strstr(text, before);
    ck_assert_msg(found, "the picture lacks %s", before);
    return sv_strtod(found + strlen(before), NULL);
}

/* The anchor of the first such text, at the height of its middle. */
static sv_xy place_of_text(const char *svg, const char *text) {
    const char *at = strstr(svg, text_of(">%s</text>", text));
    ck_assert_msg(at, "the picture lacks %s", text);
    while (*at != '<')
        at--;
    return (sv_xy){number_after(at, "x=\""), number_after(at, "y=\"") - 0.35 * 11};
}

/* A disc is drawn from its top. */
static sv_xy place_of_marker(const char *marker) {
    char *end;
    const double x = sv_strtod(strstr(marker, "d=\"M") + 4, &end), y = sv_strtod(end, &end);
    return (sv_xy){x, y + sv_strtod(end + 1, NULL)};
}

#define MARKER "<path fill=\"#0072b2\""

static const char *picture_of(const sv_map *map, const sv_matrix *rows, const char *settings) {
    sv_plot *plot = plot_of(map, rows ? &(labelled_rows){.matrix = *rows} : NULL, NULL);
    const char *svg = svg_of(plot, settings);
    sv_plot_destroy(plot);
    return svg;
}

/* Every column runs from 100 to 300, and the rows from all low to all high. */
static labelled_rows scores(int64_t rows, int64_t columns) {
    labelled_rows table = blobs(rows, columns, 1, 0, 3);
    for (int64_t cell = 0; cell < rows * columns; cell++)
        table.values[cell] = cell < columns       ? 100
                             : cell < 2 * columns ? 300
                                                  : 200 + 99 * sin(9 * table.values[cell]);
    return table;
}

TEST_EACH(a_row_of_equal_values_lies_on_the_ring_of_that_value, 5) {
    static const struct {
        const char *settings, *ring;
    } cases[] = {{"scale=minmax", "50%"},
                 {"range=0,400", "200"},
                 {"scale=common", "200"},
                 {"scale=none", "200"},
                 {"range=0,400 invert=1", "50%"}};
    const labelled_rows table = scores(200, 4);
    sv_map *map = map_of(&table, cases[each].settings, names);
    const char *svg = picture_of(map, &(sv_matrix)SV_MATRIX_F64(((double[]){200, 200, 200, 200}), 1, 4), "");
    const sv_xy row = place_of_marker(strstr(svg, MARKER)), value = place_of_text(svg, cases[each].ring);
    NEAR(hypot(row.x, row.y), hypot(value.x, value.y), 0.3);
    int rings_through = 0;
    for (const char *at = svg; (at = strstr(at + 1, "<circle"));)
        rings_through += fabs(number_after(at, " r=\"") - hypot(row.x, row.y)) < 0.3;
    ck_assert_int_eq(rings_through, 1);
    sv_map_destroy(map);
}

TEST_EACH(no_value_stands_on_a_row_and_none_is_lost, 2) {
    const labelled_rows table = scores(each ? 9000 : 300, 4);
    sv_map *map = map_of(&table, "scale=minmax", names);
    const char *svg = picture_of(map, &table.matrix, "");
    ck_assert_int_eq(occurrences(svg, "From the centre out, the rings are "), each);
    ck_assert_int_eq(occurrences(svg, "<g fill-opacity="), each);
    for (int share = 25; share <= 100; share += 25) {
        if (each && !strstr(svg, text_of(">%d%%<", share)))
            continue;
        const sv_xy value = place_of_text(svg, text_of("%d%%", share));
        for (const char *at = svg; (at = strstr(at + 1, MARKER));) {
            const sv_xy row = place_of_marker(at);
            ck_assert(fabs(row.x - value.x) > 12 || fabs(row.y - value.y) > 7);
        }
    }
    sv_map_destroy(map);
}

/* Two groups, each high in a pair of columns. */
TEST(an_arc_is_named_where_its_rows_lie_with_its_second) {
    const labelled_rows table = blobs(100, 4, 1, 0, 1);
    for (int64_t cell = 0; cell < 400; cell++)
        table.values[cell] += cell / 4 % 2 == cell % 2 ? 20 : 0;
    sv_map *map = map_of(&table, "scale=minmax", names);
    const int64_t count = sv_map_arc_count(map);
    double *middles = ARRAY(count, double);
    int64_t *features = ARRAY(count, int64_t), *seconds = ARRAY(count, int64_t), pairs = 0;
    OK(sv_map_arcs(map, NULL, NULL, features));
    OK(sv_map_arc_details(map, middles, seconds));
    const char *svg = picture_of(map, NULL, "");
    for (int64_t arc = 0; arc < count; arc++) {
        svg = strstr(svg, text_of("#1f2429\">%s<", names[features[arc]])) - 70;
        const sv_xy name = place_of_text(svg, names[features[arc]]);
        NEAR(remainder(atan2(-name.y, name.x) - middles[arc], 2 * M_PI), 0, 0.06);
        if (seconds[arc] >= 0)
            NEAR(place_of_text(svg, names[seconds[arc]]).y - name.y, 15, 2);
        pairs += seconds[arc] >= 0;
    }
    ck_assert_int_gt(pairs, 0);
    sv_map_destroy(map);
}

TEST(a_larger_new_row_lies_outside_the_rim) {
    const labelled_rows table = scores(200, 4);
    sv_map *map = map_of(&table, "", names);
    const char *svg = picture_of(map, &(sv_matrix)SV_MATRIX_F64(((double[]){340, 340, 340, 340}), 1, 4), "");
    const sv_xy row = place_of_marker(strstr(svg, MARKER));
    ck_assert_double_gt(hypot(row.x, row.y), number_after(strstr(svg, "<path fill=\"#5f6973\""), "A") + 20);
    SHOWS(svg, "outside");
    LACKS(picture_of(map, &table.matrix, ""), "outside");
    sv_map_destroy(map);
}

/* The second column is a tenth of its score, so no tick is on both axes. */
TEST_EACH(a_fans_ticks_give_a_rows_own_values, 4) {
    static const char *const settings[] = {"scale=minmax", "scale=minmax invert=1,2", "scale=log",
                                           "scale=robust"};
    const labelled_rows table = scores(200, 2);
    for (int64_t row = 0; row < table.rows; row++)
        table.values[2 * row + 1] /= 10;
    sv_map *map = map_of(&table, settings[each], names);
    int64_t features[2];
    OK(sv_map_arcs(map, NULL, NULL, features));
    const char *svg = picture_of(map, &(sv_matrix)SV_MATRIX_F64(((double[]){100, 30}), 1, 2), "");
    const sv_xy row = place_of_marker(strstr(svg, MARKER));
    NEAR(row.x, place_of_text(svg, features[0] ? "30" : "100").x, 0.3);
    NEAR(row.y, place_of_text(svg, features[0] ? "100" : "30").y, 0.3);
    const sv_xy low = place_of_text(svg, features[0] ? "10" : "100"),
                high = place_of_text(svg, features[0] ? "30" : "300");
    ck_assert_double_gt(fabs(high.x - low.x), 450);
    SHOWS(svg, ">north");
    SHOWS(svg, ">east");
    sv_map_destroy(map);
}

TEST(a_constant_column_moves_no_row_of_a_fan) {
    const labelled_rows table = scores(50, 3);
    for (int64_t row = 0; row < table.rows; row++)
        table.values[3 * row + 2] = 390;
    sv_map *map = map_of(&table, "range=0,400", names);
    const char *svg = picture_of(map, &(sv_matrix)SV_MATRIX_F64(((double[]){200, 200, 390}), 1, 3), "");
    NEAR(place_of_marker(strstr(svg, MARKER)).x, place_of_text(svg, "200").x, 0.3);
    sv_map_destroy(map);
}
