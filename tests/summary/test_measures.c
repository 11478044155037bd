/* Measures, verdicts, reasons, and the handle itself. */
#include "summaries.h"

static sv_summary *scored_line(const int64_t *labels, int64_t classes) {
    static const double line[] = {0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 9, 9};
    static const int64_t clusters[] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1};
    sv_summary *summary = summary_of(&(sv_matrix)SV_MATRIX_F64(line, 12, 1), NULL, NULL);
    OK(sv_summary_set_clusters(summary, clusters, 2, NULL));
    OK(sv_summary_set_labels(summary, labels, NULL, classes, "kind"));
    OK(sv_summary_measure(summary, 500, NULL));
    return summary;
}

/* Of 66 pairs, 30 share a cluster, 31 a class and 25 both. */
TEST(scores_have_grades_and_verdicts) {
    sv_summary *summary = scored_line((const int64_t[]){0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1}, 2);
    const double by_chance = 30.0 * 31 / 66;
    NEAR(sv_summary_real(summary, "adjusted_rand"), (25 - by_chance) / (30.5 - by_chance), 1e-12);
    ck_assert_str_eq(sv_summary_text(summary, "measures/adjusted_rand/shown"), "0.66");
    ck_assert_str_eq(sv_summary_text(summary, "measures/adjusted_rand/grade"), "fair");
    HOLDS(sv_summary_verdict(summary, "adjusted_rand"), "partly match");
    ck_assert_ptr_null(sv_summary_reason(summary, "adjusted_rand"));
    NEAR(sv_summary_real(summary, "silhouette"), 1, 1e-12);
    ck_assert_str_eq(sv_summary_text(summary, "measures/silhouette/grade"), "good");
    NEAR(sv_summary_real(summary, "ccvp"), 1, 1e-12);
    NEAR(sv_summary_real(summary, "quality_sample"), 12, 0);
    sv_summary_destroy(summary);
}

static const struct {
    int64_t labels[12];
    const char *reason;
} unscored[] = {{{0, -1, -1, -1, -1, -1, 1, -1, -1, -1, -1, -1}, "10 labelled rows, and has 2"},
                {{0}, "of one class"},
                {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, "no two rows"}};

TEST_EACH(labels_that_can_show_no_agreement_give_no_score, SV_COUNT(unscored)) {
    sv_summary *summary = scored_line(unscored[each].labels, 12);
    ck_assert(isnan(sv_summary_real(summary, "adjusted_rand")));
    HOLDS(sv_summary_reason(summary, "adjusted_rand"), unscored[each].reason);
    ck_assert_ptr_null(sv_summary_verdict(summary, "adjusted_rand"));
    sv_summary_destroy(summary);
}

TEST(a_maps_measures_are_those_of_the_metrics) {
    const labelled_rows iris = bundled("iris");
    sv_map *map = map_trained_on(&iris.matrix, "");
    sv_summary *summary = summary_of(&iris.matrix, NULL, NULL);
    OK(sv_summary_set_map(summary, map));
    OK(sv_summary_set_labels(summary, iris.labels, NULL, 3, NULL));
    OK(sv_summary_check(summary));
    ck_assert_int_eq(sv_summary_count(summary, "measures"), 0);
    OK(sv_summary_measure(summary, 100, NULL));
    double first, second, intra[3];
    OK(sv_map_errors(map, &iris.matrix, &first, &second));
    NEAR(sv_summary_real(summary, "quantization_error"), first, 0);
    NEAR(sv_summary_real(summary, "topographic_error"), second, 0);
    OK(sv_neighbour_measures(map, &iris.matrix, 5, 100, NULL, NULL, &first));
    NEAR(sv_summary_real(summary, "torn"), first, 0);
    HOLDS(sv_summary_verdict(summary, "torn"), "drawn far away");
    HOLDS(sv_summary_verdict(summary, "quantization_error"), "says little");
    OK(sv_trustworthiness(map, &iris.matrix, 5, 100, &first, &second));
    NEAR(sv_summary_real(summary, "trustworthiness"), first, 0);
    NEAR(sv_summary_real(summary, "continuity"), second, 0);
    OK(sv_scd(map, &iris.matrix, iris.labels, 3, &first, intra, NULL));
    NEAR(sv_summary_real(summary, "scd"), first, 0);
    ALL_NEAR(sv_summary_array(summary, "scd_intra"), intra, 3, 0);
    ck_assert_int_eq(sv_summary_count(summary, "measures"), 6);
    for (int64_t index = 0; index < 5; index++)
        ck_assert_ptr_nonnull(sv_summary_verdict(summary, sv_summary_name(summary, "measures", index)));
    double radius[150], total = 0;
    OK(sv_project_polar(map, &iris.matrix, radius, NULL, NULL, NULL));
    for (int row = 0; row < 50; row++)
        total += radius[row];
    NEAR(sv_summary_real(summary, "places/1/radius"), total / 50, 1e-6);
    sv_summary_destroy(summary);
}

TEST(the_reason_for_no_scd_names_the_class) {
    const labelled_rows iris = bundled("iris");
    iris.labels[0] = 3;
    sv_summary *summary = summary_of(&iris.matrix, NULL, NULL);
    OK(sv_summary_set_map(summary, map_trained_on(&iris.matrix, "epochs=2")));
    OK(sv_summary_set_labels(summary, iris.labels, (const char *[]){"a", "b", "c", "class 1"}, 4, NULL));
    OK(sv_summary_measure(summary, 0, NULL));
    HOLDS(sv_summary_reason(summary, "scd"), "class \"class 1\" has a single radius");
    HOLDS(sv_summary_reason(summary, "trustworthiness"), "sample");
    sv_summary_destroy(summary);
}

TEST(values_are_found_by_path_and_written_as_json) {
    sv_schema *schema;
    OK(sv_schema_create(&schema));
    OK(sv_schema_add(schema, "m/s </script>", "number", NULL, 0));
    sv_summary *summary = summary_of(&(sv_matrix)SV_MATRIX_F64(((double[]){1, NAN}), 2, 1), schema, NULL);
    sv_buffer *json;
    FAILS(sv_summary_json(summary, &json), SV_ERROR_STATE, "not been checked");
    OK(sv_summary_check(summary));
    OK(sv_summary_add_real(summary, "seconds", 1.5));
    FAILS(sv_summary_add_real(summary, "rows", 1), SV_ERROR_ARGUMENT, "already has");
    ck_assert_str_eq(sv_summary_text(summary, "kinds/m/s </script>"), "number");
    ck_assert_str_eq(sv_summary_name(summary, "", 0), "rows");
    static const char *const nowhere[] = {"none",   "columns/1", "columns/-1", "columns/x",
                                          "rows/0", "/",         NULL};
    for (int64_t index = 0; index < SV_COUNT(nowhere); index++)
        ck_assert(isnan(sv_summary_real(summary, nowhere[index])) &&
                  !sv_summary_text(summary, nowhere[index]));
    OK(sv_summary_json(summary, &json));
    HOLDS(sv_buffer_data(json), "\n  \"kinds\":{\"m/s \\u003c/script>\":\"number\"},\n");
    HOLDS(sv_buffer_data(json), "\n  \"seconds\":1.5\n}\n");
    sv_buffer_destroy(json);
    sv_summary_destroy(summary);
    sv_schema_destroy(schema);
}

TEST(wrong_inputs_are_refused) {
    const labelled_rows iris = bundled("iris");
    sv_summary *summary;
    OK(sv_summary_create(&summary));
    FAILS(sv_summary_check(summary), SV_ERROR_STATE, "rows or a model");
    FAILS(sv_summary_set_clusters(summary, iris.labels, 3, NULL), SV_ERROR_STATE, "no rows");
    FAILS(sv_summary_set_map(summary, new_map("")), SV_ERROR_STATE, "trained");
    OK(sv_summary_set_rows(summary, &iris.matrix, NULL, NULL, NULL));
    FAILS(sv_summary_set_labels(summary, iris.labels, NULL, 2, NULL), SV_ERROR_ARGUMENT, "");
    OK(sv_summary_set_clusters(summary, iris.labels, 3, iris.labels));
    FAILS(sv_summary_measure(summary, 0, NULL), SV_ERROR_ARGUMENT, "subgroups need");
    iris.values[6] = INFINITY;
    FAILS(sv_summary_check(summary), SV_ERROR_DATA, "row 2 has an infinity");
    ck_assert_int_eq(sv_last_error_column(), 2);
    ck_assert_int_eq(sv_summary_count(summary, ""), 0);
    const labelled_rows wine = bundled("wine");
    OK(sv_summary_set_map(summary, map_trained_on(&wine.matrix, "epochs=1")));
    FAILS(sv_summary_check(summary), SV_ERROR_ARGUMENT, "13");
    sv_summary_destroy(summary);
}

static int32_t measure_and_write(void *summary) {
    sv_buffer *json = NULL;
    int32_t status = sv_summary_measure(summary, 20, NULL);
    if (status == SV_OK)
        status = sv_summary_json(summary, &json);
    sv_buffer_destroy(json);
    return status;
}

TEST(any_allocation_may_fail) {
    const labelled_rows rows = with_gaps(blobs(30, 2, 2, 10, 1), 0.1);
    sv_summary *summary = summary_of(&rows.matrix, NULL, NULL);
    OK(sv_summary_set_map(summary, map_trained_on(&rows.matrix, "epochs=2 threads=1")));
    OK(sv_summary_set_labels(summary, rows.labels, NULL, 2, "cloud"));
    OK(sv_summary_set_clusters(summary, rows.labels, 2, NULL));
    fail_each_allocation(measure_and_write, summary);
    NEAR(sv_summary_real(summary, "adjusted_rand"), 1, 0);
    sv_summary_destroy(summary);
}

TEST(a_model_that_was_renamed_keeps_its_lists_of_curves) {
    static const char *const names[] = {"a", "x1", "", "d"};
    const labelled_rows iris = bundled("iris");
    sv_map *map = map_trained_on(&iris.matrix, "algorithm=som grid=3x3 log=x1,x3 robust=x2");
    sv_hsom *hsom;
    OK(sv_hsom_create(options_from("experiments=2 arcsinh=x4"), &hsom));
    OK(sv_hsom_fit(hsom, &iris.matrix, NULL));
    OK(sv_map_set_column_names(map, names, 4));
    OK(sv_hsom_set_column_names(hsom, names, 4));
    ck_assert_str_eq(sv_map_option(map, "log"), "a,3");
    ck_assert_str_eq(sv_map_option(map, "robust"), "x1");
    ck_assert_str_eq(sv_hsom_option(hsom, "arcsinh"), "d");
    sv_summary *summary = summary_of(&iris.matrix, NULL, NULL);
    OK(sv_summary_set_map(summary, map));
    OK(sv_summary_set_hsom(summary, hsom));
    OK(sv_summary_measure(summary, 50, NULL));
    ck_assert_ptr_null(note_of(summary, "curve", "text"));
    sv_summary_destroy(summary);
    sv_hsom_destroy(hsom);
}
