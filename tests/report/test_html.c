/* The report's text. What it does in a browser is tested in test_browser.py. */
#include "plot/shop.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* With its clusters given, a plot needs no HSOM, and so is quick. */
static sv_plot *clustered_plot(const labelled_rows *rows, const char *const *ids) {
    sv_plot *plot = plot_of(NULL, rows, ids);
    OK(sv_plot_set_clusters(plot, rows->labels, rows->classes));
    return plot;
}

/* Destroys the plot. */
static const char *page_of(sv_plot *plot, const char *settings) {
    sv_buffer *html;
    OK(sv_plot_html(plot, options_from(settings), &html));
    char *page = memcpy(ARRAY(sv_buffer_size(html) + 1, char), sv_buffer_data(html), sv_buffer_size(html));
    sv_buffer_destroy(html);
    sv_plot_destroy(plot);
    return page;
}

#define HOLDS(page, part) ck_assert_msg(strstr((page), (part)), "the page lacks %s", (part))

static int64_t rows_in(const char *page) {
    return occurrences(strstr(page, "\"rows\":[["), "]],[") + 1;
}

static const char *const *numbered_ids(int64_t count, int width) {
    const char **ids = ARRAY(count, const char *);
    for (int64_t row = 0; row < count; row++) {
        char *id = ARRAY(width + 1, char);
        sv_format(id, width + 1, "%0*d", width, (int)row);
        ids[row] = id;
    }
    return ids;
}

TEST(rows_and_traits_are_those_worked_by_hand) {
    float cells[] = {0.1F, 5, 0.1F, NAN, 2.1F, 5, 2.1F, 5};
    int64_t clusters[] = {0, 0, 1, 1};
    const labelled_rows rows = {.matrix = SV_MATRIX_F32(cells, 4, 2), .labels = clusters, .classes = 2};
    sv_plot *plot = clustered_plot(&rows, (const char *[]){"a", "b", "c", "d"});
    const double rank[] = {4, 3, 2, 1.0 / 3};
    OK(sv_plot_add_column(plot, "rank", rank));
    const char *page = page_of(plot, "");
    HOLDS(page, "[1,\"b\",null,null,null,\"1\",null,null,null,null,[0.1,null,3]]");
    HOLDS(page, ",null,\"2\",null,null,null,null,[2.1,5,0.3333333333333333]]");
    HOLDS(page, "{\"name\":\"1\",\"size\":2,\"traits\":[[\"x1\",\"low\",\"0.100\",\"1.100\",-1]]}");
    HOLDS(page, "\"least\":5,\"most\":5,\"mean\":5,\"deviation\":0,\"missing\":1");
    ck_assert_int_eq(rows_in(page), 4);
}

TEST(clusters_and_a_layout_are_found_where_the_plot_has_none) {
    const labelled_rows rows = blobs(90, 3, 3, 60, 1);
    sv_plot *plot = plot_of(NULL, &rows, NULL);
    OK(sv_plot_set_labels(plot, rows.labels, NULL, 3, "cloud"));
    const char *page = page_of(plot, "");
    HOLDS(page, "\"cluster\":{\"title\":\"cluster\",\"count\":3,");
    HOLDS(page, "The clusters closely match the classes.");
    HOLDS(page, "\"isOwn\":true,\"kind\":\"polar\"");
    HOLDS(page, "How sure the number of clusters is");
}

TEST_EACH(an_hsom_speaks_only_for_its_own_clusters, 2) {
    const labelled_rows rows = blobs(40, 2, 2, 60, 1);
    int64_t *clusters = ARRAY(rows.rows, int64_t);
    sv_hsom *hsom;
    OK(sv_hsom_create(options_from("experiments=2 clusters=2"), &hsom));
    OK(sv_hsom_fit(hsom, &rows.matrix, NULL));
    OK(sv_hsom_assign(hsom, &rows.matrix, clusters, NULL, NULL));
    clusters[0] ^= each;
    sv_plot *plot = plot_of(NULL, &rows, NULL);
    OK(sv_plot_set_hsom(plot, hsom));
    OK(sv_plot_set_clusters(plot, clusters, 2));
    ck_assert_int_eq(occurrences(page_of(plot, ""), "\"membership\":["), !each);
    sv_hsom_destroy(hsom);
}

TEST_EACH(the_layout_suits_the_width, 4) {
    const int64_t columns[] = {1, 2, 101, 1025};
    const char *kinds[] = {"\"kind\":\"plane\"", "\"kind\":\"plane\"", "\"kind\":\"polar\"",
                           "\"kind\":\"grid\""};
    const labelled_rows rows = blobs(12, columns[each], 2, 10, 1);
    HOLDS(page_of(clustered_plot(&rows, NULL), ""), kinds[each]);
}

TEST(equal_rows_get_a_page_that_says_why_there_are_no_clusters) {
    const double cells[] = {1, 2, 1, 2, 1, 2};
    const labelled_rows rows = {.matrix = SV_MATRIX_F64(cells, 3, 2)};
    const char *page = page_of(plot_of(NULL, &rows, NULL), "");
    HOLDS(page, "\"groupings\":{},\"noClusters\":\"");
    ck_assert_int_eq(rows_in(page), 3);
}

TEST(text_cannot_leave_its_element) {
    const labelled_rows rows = blobs(4, 2, 2, 10, 1);
    const char *ids[] = {"</script>", "<!--", "\"\\\n", "{{data}}\xff"};
    const char *page = page_of(clustered_plot(&rows, ids), "title=</title>{{data}}");
    ck_assert_int_eq(occurrences(page, "</script>"), 2);
    ck_assert_int_eq(occurrences(page, "<!--"), 0);
    HOLDS(page, "<title>&lt;/title&gt;{{data}}</title>");
    HOLDS(page, "\"\\u0022\\u005c\\u000a\"");
    HOLDS(page, "\"{{data}}\\ufffd\"");
}

TEST(a_large_table_is_sampled_evenly_and_keeps_marked_rows) {
    const labelled_rows rows = blobs(4200, 1, 1, 10, 1);
    const char *const *ids = numbered_ids(rows.rows, 3000);
    sv_options *options = options_from("");
    OK(sv_options_set(options, "mark", ids[4199]));
    sv_plot *plot = clustered_plot(&rows, ids);
    sv_buffer *html;
    OK(sv_plot_html(plot, options, &html));
    const char *page = sv_buffer_data(html);
    ck_assert_int_lt(sv_buffer_size(html), 5000000);
    ck_assert_int_gt(sv_buffer_size(html), 4990000);
    HOLDS(page, "\"rows\":[[4199,");
    HOLDS(page, "\"size\":4200,");
    HOLDS(page, "\"density\":[");
    NEAR((double)occurrences(page, "]],[3") / (double)rows_in(page), 1111.0 / 4200, 0.03);
    sv_buffer_destroy(html);
    sv_plot_destroy(plot);
}

TEST(a_wide_table_keeps_its_first_columns) {
    const labelled_rows rows = blobs(4, 1030, 2, 10, 1);
    sv_map *map = map_of(&rows, "algorithm=som grid=2x2 start=sample epochs=1", NULL);
    sv_plot *plot = clustered_plot(&rows, NULL);
    OK(sv_plot_add_map(plot, map));
    const char *page = page_of(plot, "");
    HOLDS(page, "\"attributeCount\":1030,");
    ck_assert_int_eq(occurrences(page, "\"isUsed\":true"), 1024);
    sv_map_destroy(map);
}

TEST(a_tables_kinds_roles_and_weighted_traits_are_in_the_page) {
    SHOP("weight=count", "layout=even");
    const char *page = page_of(mixed.plot, "");
    mixed.plot = NULL;
    HOLDS(page, "\"levels\":[[0,\"S\",2],[1,\"M\",3],[2,\"L\",3]]");
    HOLDS(page, "[\"count\",\"number\",\"weight\",null]");
    HOLDS(page, "[\"plan: monthly\",false]");
    HOLDS(page, "[\"spend\",\"high\",\"32.33\",\"21.29\",");
    HOLDS(page, "[\"region: south\",\"mostly\",\"100%\",\"62%\",");
    HOLDS(page, "[\"joined\",\"late\",\"2021-06-03\",");
}

/* The rows of weight 0 are a second cloud. */
TEST(the_reports_own_search_weighs_the_rows) {
    const labelled_rows rows = blobs(200, 2, 2, 60, 1);
    double *weights = ARRAY(rows.rows, double);
    for (int64_t row = 0; row < rows.rows; row += 2)
        weights[row] = 1;
    sv_plot *plot = plot_of(NULL, &rows, NULL);
    OK(sv_plot_set_row_weights(plot, weights));
    HOLDS(page_of(plot, ""), "form one cloud");
    HOLDS(page_of(plot_of(NULL, &rows, NULL), ""), "fall into 2 clusters");
}

TEST_EACH(a_host_of_levels_or_long_ones_leave_room_for_rows, 2) {
    const labelled_rows rows = blobs(each ? 200 : 100000, 1, 2, 10, 1);
    double *cells = ARRAY(rows.rows, double);
    for (int64_t row = 0; row < rows.rows; row++)
        cells[row] = (double)row;
    sv_schema *schema;
    OK(sv_schema_create(&schema));
    OK(sv_schema_add(schema, "remark", "category", numbered_ids(rows.rows, each ? 200000 : 100), rows.rows));
    sv_plot *plot = clustered_plot(&rows, NULL);
    OK(sv_plot_set_descriptions(plot, schema, &(sv_matrix)SV_MATRIX_F64(cells, rows.rows, 1)));
    const char *page = page_of(plot, "colour=remark");
    ck_assert_int_lt(strlen(page), 5000000);
    ck_assert_int_gt(occurrences(page, "\"]]]"), each ? 20 : 23000);
    HOLDS(page, each ? "\"rareLevels\":184," : "\"rareLevels\":99984,");
    sv_schema_destroy(schema);
}

TEST(new_rows_are_counted_on_from_the_others) {
    const labelled_rows rows = blobs(4, 2, 2, 10, 1);
    const double cells[] = {7, 8};
    sv_plot *plot = clustered_plot(&rows, NULL);
    OK(sv_plot_set_new_rows(plot, &(sv_matrix)SV_MATRIX_F64(cells, 1, 2), (const char *[]){"fresh"}));
    HOLDS(page_of(plot, ""), "[4,\"fresh\",7,8,null,null,null,null,null,null,[7,8]]");
}

TEST(the_page_is_the_same_at_any_thread_count) {
    const labelled_rows rows = blobs(40, 3, 2, 30, 1);
    const char *pages[2];
    for (int run = 0; run < 2; run++) {
        sv_map *map = map_of(&rows, run ? "epochs=3 seed=7 threads=3" : "epochs=3 seed=7 threads=1", NULL);
        sv_plot *plot = plot_of(NULL, &rows, NULL);
        OK(sv_plot_add_map(plot, map));
        pages[run] = page_of(plot, "");
        sv_map_destroy(map);
    }
    HOLDS(pages[0], "\"seed\":\"7\"");
    ck_assert(!strcmp(pages[0], pages[1]));
}

TEST(a_refused_report_names_the_cause_and_writes_nothing) {
    const labelled_rows rows = blobs(30, 2, 2, 10, 1);
    sv_plot *plot;
    OK(sv_plot_create(&plot));
    FAILS(sv_plot_save_html(plot, NULL, "report.html"), SV_ERROR_STATE, "needs rows");
    OK(sv_plot_set_rows(plot, &rows.matrix, NULL));
    sv_options *cancelling = options_from("");
    OK(sv_options_set_progress(cancelling, always_cancel, NULL));
    FAILS(sv_plot_save_html(plot, cancelling, "report.html"), SV_ERROR_CANCELLED, "");
    OK(sv_plot_set_clusters(plot, rows.labels, 2));
    FAILS(sv_plot_save_html(plot, options_from("size=800x600"), "report.html"), SV_ERROR_OPTION, "size");
    FAILS(sv_plot_save_html(plot, options_from("colour=x9"), "report.html"), SV_ERROR_OPTION, "x9");
    FAILS(sv_plot_save_html(plot, options_from("mark=31"), "report.html"), SV_ERROR_OPTION, "31");
    ck_assert_int_ne(access("report.html", F_OK), 0);
    OK(sv_plot_save_html(plot, NULL, "report.html"));
    ck_assert_int_eq(access("report.html", F_OK), 0);
    sv_plot_destroy(plot);
}

static int32_t make_page(void *plot) {
    sv_buffer *html = NULL;
    const int32_t status = sv_plot_html(plot, NULL, &html);
    sv_buffer_destroy(html);
    return status;
}

/* One row, so that the search for clusters ends early. */
TEST(allocations_may_fail_while_the_report_makes_its_own_models) {
    const labelled_rows rows = blobs(1, 3, 1, 10, 1);
    sv_plot *plot = plot_of(NULL, &rows, NULL);
    fail_each_allocation(make_page, plot);
    sv_plot_destroy(plot);
}

TEST(allocations_may_fail_while_a_given_map_is_described) {
    const labelled_rows rows = blobs(12, 3, 2, 10, 1);
    sv_map *map = map_of(&rows, "algorithm=som grid=2x2 epochs=1", NULL);
    sv_plot *plot = clustered_plot(&rows, NULL);
    OK(sv_plot_add_map(plot, map));
    OK(sv_plot_set_labels(plot, rows.labels, NULL, 2, NULL));
    fail_each_allocation(make_page, plot);
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

TEST(allocations_may_fail_while_levels_are_described) {
    SHOP("", "rings=2");
    OK(sv_plot_set_clusters(mixed.plot, sv_table_labels(mixed.table), 2));
    fail_each_allocation(make_page, mixed.plot);
}

TEST(a_target_makes_no_clusters_and_no_rows_alike) {
    shop mixed = open_shop("", "algorithm=som grid=3x2 target=plan");
    const char *page = page_of(mixed.plot, "");
    mixed.plot = NULL;
    close_shop(&mixed);
    HOLDS(page, "\"noClusters\":\"no clusters were sought, since the target would shape them\"");
    ck_assert_int_eq(occurrences(page, "\"isTarget\":true,\"isHidden\":true"), 1);
    HOLDS(page, "{\"name\":\"predicted\",\"kind\":\"category\"");
}
