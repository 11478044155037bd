/* The views stars, heatmap and samples. */
#include "plot/merged_units.h"
#include "shop.h"
#include "support/maps.h"

#include <stdlib.h>

/* The texts of a picture in the order in which they are drawn, each followed by a bar. */
static const char *texts_of(const char *svg) {
    char *texts = ARRAY((int64_t)strlen(svg), char), *end = texts;
    for (const char *at = svg; (at = strstr(at, "<text"));) {
        at = strchr(at, '>') + 1;
        end = stpcpy(mempcpy(end, at, strcspn(at, "<")), "|");
    }
    return texts;
}

static int32_t status_of(const sv_plot *plot, const char *settings) {
    return draw_once(&(drawing_attempt){plot, options_from(settings)});
}

TEST(empty_units_go_first_and_groups_stay_apart_while_they_can) {
    const double weights[] = {0, 1, 5, 9, 9.5, 20}, sizes[] = {1, 3, 0, 2, 2, 1};
    const int64_t groups[] = {0, 0, 0, 0, 1, 1};
    const sv_map *map =
        map_of_weights(&(sv_matrix)SV_MATRIX_F64(weights, 6, 1), "algorithm=som grid=6x1 scale=none");
    SV_SCOPED_POOL(pool);
    sv_merged_units merged;
    OK(sv_merge_units(map, sizes, groups, 6, &pool, &merged));
    ALL_NEAR(merged.weights, weights, 6, 0);
    OK(sv_merge_units(map, sizes, groups, 4, &pool, &merged));
    ck_assert_int_eq(merged.count, 4);
    ALL_NEAR(merged.weights, ((double[]){0.75, 9, 9.5, 20}), 4, 1e-12);
    OK(sv_merge_units(map, sizes, groups, 2, &pool, &merged));
    ck_assert_mem_eq(merged.of_unit, groups, sizeof groups);
    ALL_NEAR(merged.weights, ((double[]){3.5, 13}), 2, 1e-12);
    ALL_NEAR(merged.sizes, ((double[]){6, 3}), 2, 0);
    ck_assert(!merged.mixes_groups);
    OK(sv_merge_units(map, sizes, groups, 1, &pool, &merged));
    ck_assert(merged.mixes_groups && merged.groups[0] == 0);
}

/* Returns how many discs are outlined before the keys, having checked that none overlap. */
static int count_discs(const char *svg) {
    double discs[1000][3];
    int count = 0;
    for (const char *at = svg;
         (at = strstr(at + 1, "<circle cx=\"")) && !memmem(svg, at - svg, "<text", 5);) {
        if (!memmem(at, strcspn(at, ">"), "stroke", 6))
            continue;
        for (int i = 0; i < 3; i++) {
            char *end;
            discs[count][i] = strtod(strchr(at, '"') + 1, &end);
            at = end + 1;
        }
        for (int other = 0; other < count; other++)
            if (hypot(discs[count][0] - discs[other][0], discs[count][1] - discs[other][1]) <
                discs[count][2] + discs[other][2])
                ck_abort_msg("discs %d and %d overlap", other, count);
        count++;
    }
    return count;
}

TEST(stars_are_units_or_merged_units_with_named_metaclusters) {
    static const char *const markers[] = {"CD3", "CD4", "CD8"};
    const labelled_rows rows = blobs(600, 3, 3, 30, 4);
    sv_map *map = map_of(&rows, "algorithm=som grid=16x15 epochs=8", markers);
    sv_hsom *hsom;
    OK(sv_hsom_from_labels(&rows.matrix, NULL, rows.labels, 3, NULL, &hsom));
    OK(sv_hsom_set_group_name(hsom, 3, 1, "B <cells>"));
    sv_plot *plot = plot_of(map, &rows, NULL);
    OK(sv_plot_set_hsom(plot, hsom));
    const char *svg = svg_of(plot, "view=stars stars=40");
    ck_assert_int_eq(count_discs(svg), 40);
    ck_assert_str_eq(svg, svg_of(plot, "view=stars stars=40"));
    SHOWS(texts_of(svg), "CD3|CD4|CD8|metacluster|");
    SHOWS(texts_of(svg), "|2: B &lt;cells&gt;|(200)|");
    SHOWS(svg, "The 240 units are drawn as 40 discs");
    svg = svg_of(plot, "view=stars stars=240 show=CD8,CD3");
    ck_assert_int_eq(count_discs(svg), 240);
    SHOWS(texts_of(svg), "CD8|CD3|metacluster|");
    SHOWS(svg, "ring is a unit");
    SHOWS(texts_of(svg_of(plot, "view=heatmap")), "|2: B &lt;cells&gt;|200|33.3%|");
    SHOWS(texts_of(svg_of(plot, "view=shares colour=metacluster")), "|B &lt;cells&gt;|(200)|");
    sv_plot_destroy(plot);
    sv_hsom_destroy(hsom);
    sv_map_destroy(map);
}

/* The middle unit is halfway in the first attribute, and highest in the second. */
TEST(a_petal_is_as_long_as_its_value_is_high) {
    const double weights[] = {0, 0, 5, 8, 10, 0};
    sv_plot *plot = plot_of(
        map_of_weights(&(sv_matrix)SV_MATRIX_F64(weights, 3, 2), "algorithm=som grid=3x1"), NULL, NULL);
    const char *svg = svg_of(plot, "view=stars");
    ck_assert_int_eq(occurrences(svg, "r=\"28.8\""), 3);
    ck_assert_int_eq(occurrences(svg, "A28.8 "), 2 * 2); /* half a circle takes two arcs */
    ck_assert_int_eq(occurrences(svg, "A14.4 "), 2);
    sv_plot_destroy(plot);
}

TEST(stars_take_the_colours_of_classes_or_of_a_column) {
    SHOP("", "algorithm=som grid=3x2");
    SHOWS(texts_of(svg_of(mixed.plot, "view=stars")), "plan: yearly|");
    SHOWS(texts_of(svg_of(mixed.plot, "view=stars colour=label")), "group|a|(4)|b|(4)|");
    SHOWS(texts_of(svg_of(mixed.plot, "view=stars colour=joined")), "joined|2020-01-");
    FAILS(status_of(mixed.plot, "view=stars colour=metacluster"), SV_ERROR_OPTION, "no metaclusters");
}

/* Each column reads: group a, group b, all rows, the two ends of its colours, and its heading. */
TEST(a_heat_map_has_means_and_rates_with_each_groups_own_together) {
    SHOP("", NULL);
    const char *svg = svg_of(mixed.plot, "view=heatmap"), *texts = texts_of(svg);
    SHOWS(texts, "13.0|33.0|23.0|36.0|10.0|spend|");
    SHOWS(texts, "25%|100%|62%|100%|0%|member: yes|");
    ck_assert(!strncmp(texts, "75%|0%|38%|100%|0%|plan: monthly|", 33));
    ck_assert(strstr(texts, "|size: S|") < strstr(texts, "|spend|"));
    SHOWS(texts, "|a|4|50.0%|b|4|50.0%|all rows|8|100.0%|");
    LACKS(texts, "region");
    SHOWS(svg_of(mixed.plot, "view=heatmap show=member"),
          "<path fill=\"#3b528b\""); /* a quarter along viridis */
    SHOWS(texts_of(svg_of(mixed.plot, "view=heatmap colour=region show=spend")), "12.0|28.5|23.0|");
}

TEST(an_arcsinh_column_has_medians_and_powers_of_ten) {
    const double cells[] = {-200, 10, 40, 90000, 3000, 5000, 7000, 100000},
                 weights[] = {1, 1, 1, 1, 5, 1, 1, 1};
    const int64_t labels[] = {0, 0, 0, 0, 1, 1, 1, 1};
    const labelled_rows rows = {.matrix = SV_MATRIX_F64(cells, 8, 1)};
    sv_plot *plot = plot_of(map_trained_on(&rows.matrix, "algorithm=som grid=2x2 scale=arcsinh cofactor=150"),
                            &rows, NULL);
    OK(sv_plot_set_labels(plot, labels, NULL, 2, NULL));
    SHOWS(texts_of(svg_of(plot, "view=heatmap")), "25|6000|4000|100,000|−200|");
    OK(sv_plot_set_row_weights(plot, weights));
    SHOWS(texts_of(svg_of(plot, "view=heatmap")), "25|3000|3000|");
    SHOWS(texts_of(svg_of(plot, "colour=1")), "|0|10³|10⁴|10⁵|");
    sv_plot_destroy(plot);
}

TEST(given_counts_become_shares_and_need_no_rows) {
    static const char *const names[] = {"<a>", "empty", "b"};
    double counts[] = {600, 0, 399, 1, 0, 0, 0, 0, 20, 0, 80, 0};
    sv_plot *plot = plot_of(NULL, NULL, NULL);
    OK(sv_plot_set_shares(plot, counts, names, 3, 4));
    ck_assert_str_eq(sv_plot_view(plot, 0), "samples");
    const char *texts = texts_of(svg_of(plot, ""));
    SHOWS(texts, "60%|40%|&lt;a&gt;|1000|empty|0|20%|80%|b|100|");
    SHOWS(texts, "0.1%|0|40.0%|60.0%|0.050%|median|group|group 1|group 3|group 4|");
    FAILS(sv_plot_set_shares(plot, counts, names, 0, 4), SV_ERROR_ARGUMENT, "0 samples");
    counts[6] = NAN;
    FAILS(sv_plot_set_shares(plot, counts, names, 3, 4), SV_ERROR_DATA, "group 3 in sample 2");
    sv_plot_destroy(plot);
}

TEST(any_category_can_stand_for_the_samples) {
    SHOP("weight=count", NULL);
    SHOWS(texts_of(svg_of(mixed.plot, "view=samples by=region")), "100%|north|5|38%|62%|south|8|");
    FAILS(status_of(mixed.plot, "view=samples"), SV_ERROR_STATE, "needs rows of several samples");
    FAILS(status_of(mixed.plot, "view=samples by=spend"), SV_ERROR_OPTION, "takes one category");
}

TEST(many_samples_and_groups_are_cut_with_a_note) {
    enum { SAMPLES = 1001, GROUPS = 33 };
    double *counts = ARRAY(SAMPLES * GROUPS, double);
    for (int cell = 0; cell < SAMPLES * GROUPS; cell++)
        counts[cell] = cell % GROUPS < 3 ? 1 : 2;
    sv_plot *plot = plot_of(NULL, NULL, NULL);
    OK(sv_plot_set_shares(plot, counts, NULL, SAMPLES, GROUPS));
    const char *svg = svg_of(plot, "");
    SHOWS(svg, "The first 1000 of 1001 samples are drawn. The 3 smallest groups are drawn as one.");
    SHOWS(svg, ">group 33<");
    LACKS(svg, ">group 3<");
    ck_assert_uint_lt(strlen(svg), 5000000);
    sv_plot_destroy(plot);
}

TEST_EACH(a_failed_allocation_is_an_error, 4) {
    static const char *const settings[] = {"view=stars stars=3", "view=stars colour=label", "view=heatmap",
                                           "view=samples by=plan"};
    SHOP("", "algorithm=som grid=3x2");
    sv_hsom *hsom;
    sv_options *options = options_from("");
    OK(sv_options_set_schema(options, sv_table_schema(mixed.table)));
    OK(sv_hsom_from_labels(sv_table_attributes(mixed.table), NULL, sv_table_labels(mixed.table), 2, options,
                           &hsom));
    OK(sv_plot_set_hsom(mixed.plot, hsom));
    fail_each_allocation(draw_once, &(drawing_attempt){mixed.plot, options_from(settings[each])});
    sv_hsom_destroy(hsom);
}
