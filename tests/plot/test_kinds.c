/* Pictures of categories, flags, ordinals, dates and skewed numbers. */
#include "plot/shop.h"

#include "plot/scene.h"

#include <stdlib.h>

static int32_t status_of(const sv_plot *plot, const char *settings) {
    return sv_plot_save_svg(plot, options_from(settings), "picture.svg");
}

/* Every text of a picture in the order of drawing, each followed by a bar. */
static const char *texts_of(const sv_plot *plot, const char *settings) {
    const char *svg = svg_of(plot, settings);
    char *texts = ARRAY(strlen(svg), char), *end = texts;
    for (const char *at = svg; (at = strstr(at, "<text "));) {
        at = strchr(at, '>') + 1;
        end = stpcpy(mempcpy(end, at, strcspn(at, "<")), "|");
    }
    return texts;
}

TEST_EACH(sectors_are_named_by_levels, 2) {
    SHOP("", "layout=even");
    const char *texts = texts_of(mixed.plot, each ? "view=hits" : "mark=none");
    SHOWS(texts, "plan: monthly|");
    SHOWS(texts, "plan: free|");
    SHOWS(texts, "member: yes|");
    SHOWS(texts, "size|");
    LACKS(texts, "region");
}

TEST(levels_colour_rows_with_a_legend_and_dates_with_a_ramp) {
    SHOP("", "");
    SHOWS(texts_of(mixed.plot, "colour=size"), "size|S|(2)|M|(3)|L|(3)|");
    SHOWS(texts_of(mixed.plot, "colour=member"), "member|no|(3)|yes|(5)|");
    SHOWS(texts_of(mixed.plot, "colour=region"), "region|north|(3)|south|(4)|missing|(1)|");
    ck_assert_int_eq(occurrences(svg_of(mixed.plot, "colour=region mark=none"), "<path fill=\"#e69f00\""),
                     4 + 1);
    SHOWS(texts_of(mixed.plot, "colour=joined"), "joined|2020-01-01|2021-06-07|");
}

TEST(groups_have_shares_and_dates_beside_those_of_all_rows) {
    SHOP("", NULL);
    const char *texts = texts_of(mixed.plot, "view=groups show=member,region,joined");
    SHOWS(texts, "25%|75%|25%|2020-01-04|");
    SHOWS(texts, "100%|0%|100%|2021-06-04|");
    SHOWS(texts, "all rows|62%|43%|57%|2020-09-18|member: yes|region: north|region: south|joined|");
    SHOWS(texts_of(mixed.plot, "view=groups colour=region show=spend"), "12.0|");
    LACKS(texts_of(mixed.plot, "view=groups colour=region"), "region: north");
    FAILS(status_of(mixed.plot, "view=groups colour=joined"), SV_ERROR_OPTION,
          "a category, a flag or an ordinal");
}

TEST(groups_weigh_their_rows) {
    SHOP("weight=count", NULL);
    const char *texts = texts_of(mixed.plot, "view=groups show=spend,region");
    SHOWS(texts, "13.0|62%|38%|");
    SHOWS(texts, "32.3|0%|100%|");
}

TEST(a_category_in_show_stands_for_its_levels) {
    SHOP("", "algorithm=som grid=3x2");
    const char *planes = texts_of(mixed.plot, "view=planes show=plan,size");
    ck_assert_int_eq(occurrences(planes, "plan: "), 3);
    SHOWS(planes, "%|plan: monthly|");
    SHOWS(planes, "S|M|L|size|");
    LACKS(planes, "spend");
    SHOWS(texts_of(mixed.plot, "view=units show=member,plan"),
          "member: yes|plan: free|plan: monthly|plan: yearly|");
    SHOWS(texts_of(mixed.plot, "view=shares colour=region"), "north|(3)|south|(4)|");
    FAILS(status_of(mixed.plot, "view=planes show=region"), SV_ERROR_OPTION, "region only describes");
}

TEST(a_rows_profile_is_in_words) {
    SHOP("", NULL);
    const char *texts = texts_of(mixed.plot, "view=profile mark=gus");
    SHOWS(texts, "|yearly|free|member|");
    SHOWS(texts, "|L|M|region|");
    SHOWS(texts, "|south|–|joined|2021-06-05|");
}

TEST(rows_with_other_levels_than_the_maps_are_refused) {
    SHOP("", "");
    sv_schema *other;
    OK(sv_schema_create(&other));
    for (int column = 0; column < 5; column++)
        OK(sv_schema_add(other, (const char *[]){"a", "b", "plan", "d", "e"}[column],
                         column == 2 ? "category" : "number", (const char *[]){"yearly", "monthly", "free"},
                         column == 2 ? 3 : 0));
    OK(sv_plot_set_schema(mixed.plot, other));
    FAILS(status_of(mixed.plot, ""), SV_ERROR_ARGUMENT, "plan has other levels in the map");

    double cells[8 * 5] = {0};
    FAILS(sv_plot_set_descriptions(mixed.plot, other, &(sv_matrix)SV_MATRIX_F64(cells, 7, 5)),
          SV_ERROR_ARGUMENT, "8 x 5");
    cells[7] = 3;
    FAILS(sv_plot_set_descriptions(mixed.plot, other, &(sv_matrix)SV_MATRIX_F64(cells, 8, 5)), SV_ERROR_DATA,
          "row 2");
    FAILS(sv_plot_set_schema(mixed.plot, sv_table_description_schema(mixed.table)), SV_ERROR_ARGUMENT,
          "2 columns");
    sv_schema_destroy(other);
}

/* The most rows that fall in any one of 8 equal parts of the colour bar. */
static int64_t fullest_colour(const sv_plot *plot, const char *settings) {
    SV_SCOPED_POOL(pool);
    sv_scene scene;
    sv_key key;
    OK(sv_scene_open(plot, options_from(settings), &pool, &scene));
    OK(sv_scene_key(&scene, &key));
    int64_t counts[9] = {0}, fullest = 0;
    for (int64_t row = 0; row < scene.rows; row++)
        fullest =
            sv_max(fullest, ++counts[(int)(8 * sv_gauge_fraction(key.gauge, key.range, key.values[row]))]);
    return fullest;
}

TEST(colours_follow_the_columns_scaling) {
    const labelled_rows rows = blobs(200, 2, 1, 0, 1);
    double *powers = ARRAY(200, double);
    for (int64_t row = 0; row < 200; row++)
        rows.values[2 * row] = powers[row] = pow(10, (double)row / 25);
    static const char *const settings[] = {"", "scale=minmax", "log=x1"};
    static const int64_t least[] = {25, 170, 24}, most[] = {70, 200, 26};
    for (int i = 0; i < 3; i++) {
        sv_map *map = map_of(&rows, settings[i], NULL);
        sv_plot *plot = plot_of(map, &rows, NULL);
        OK(sv_plot_add_column(plot, "added", powers));
        ck_assert_int_ge(fullest_colour(plot, "colour=x1"), least[i]);
        ck_assert_int_le(fullest_colour(plot, "colour=x1"), most[i]);
        ck_assert_int_le(fullest_colour(plot, "colour=added"), most[0]);
        if (i == 2)
            SHOWS(texts_of(plot, "colour=x1"), "|10,000|"); /* halfway along */
        sv_plot_destroy(plot);
        sv_map_destroy(map);
    }
}

TEST(a_wild_new_row_does_not_flatten_a_profile) {
    const labelled_rows rows = blobs(100, 1, 1, 0, 1);
    sv_map *map = map_of(&rows, "", NULL);
    sv_plot *plot = plot_of(map, &rows, NULL);
    const double wild = 1e6;
    OK(sv_plot_set_new_rows(plot, &(sv_matrix)SV_MATRIX_F64(&wild, 1, 1), NULL));
    const char *bar = strstr(svg_of(plot, "view=profile"), "<path fill=\"#dce0e4\" d=\"M");
    ck_assert_ptr_nonnull(bar);
    ck_assert_double_gt(strtod(strchr(bar, 'H') + 1, NULL) - strtod(strchr(bar, 'M') + 1, NULL), 20);
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

TEST(the_roundest_value_has_fewest_figures) {
    static const double cases[][3] = {
        {-3, 7, 0}, {870, 1300, 1000}, {0.31, 0.37, 0.35}, {-48, -41, -45}, {12.5, 12.5, 12.5}};
    for (int64_t i = 0; i < SV_COUNT(cases); i++) {
        double step;
        NEAR(sv_roundest((sv_interval){cases[i][0], cases[i][1]}, &step), cases[i][2], 1e-12);
    }
}

TEST_EACH(every_failed_allocation_is_a_status, 5) {
    static const char *const views[] = {"colour=joined", "colour=plan", "view=groups", "view=profile",
                                        "view=planes"};
    SHOP("", each < 4 ? "rings=2 invert=member" : "algorithm=som grid=2x2");
    fail_each_allocation(draw_once, &(drawing_attempt){mixed.plot, options_from(views[each])});
}

TEST(a_supervised_map_colours_by_its_target_or_else_by_its_prediction) {
    labelled_rows rows = blobs(40, 3, 2, 20, 1);
    sv_map *map = map_of(&rows, "algorithm=som grid=3x3 target=price", (const char *[]){"a", "b", "price"});
    sv_plot *plot = plot_of(map, &rows, NULL);
    SHOWS(svg_of(plot, ""), ">price<");
    SHOWS(svg_of(plot, "view=umatrix"), "The target shaped this map");
    const char *asked = svg_of(plot, "colour=predicted");
    SHOWS(asked, ">predicted<");
    for (int64_t row = 0; row < rows.rows; row++)
        rows.values[3 * row + 2] = NAN;
    ck_assert_str_eq(svg_of(plot, ""), asked);
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}
