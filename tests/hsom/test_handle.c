/* What a handle promises, under both rules. */
#include "base/text.h"
#include "hsom/fitted.h"

#include <string.h>

static const char *const rules[] = {"experiments=6", "rule=published epochs=2 experiments=6"};

TEST_EACH(groups_nest_and_are_numbered_by_falling_size, 2) {
    const labelled_rows glass = bundled("glass");
    FITTED(result, glass, NULL, rules[each]);
    int64_t clusters[214] = {0}, subgroups[214] = {0};
    for (int64_t row = 0; row < glass.rows; row++) {
        ck_assert_int_eq(sv_hsom_subgroup_cluster(result.hsom, result.subgroups[row]), result.clusters[row]);
        ck_assert(result.probabilities[row] > 0 && result.probabilities[row] <= 1);
        clusters[result.clusters[row]]++;
        subgroups[result.subgroups[row]]++;
    }
    for (int64_t i = 0; i < result.count; i++)
        ck_assert(clusters[i] > 0 && clusters[i] >= clusters[i + 1]);
    for (int64_t i = 0; i < sv_hsom_subgroups(result.hsom); i++)
        ck_assert(subgroups[i] > 0 && subgroups[i] >= subgroups[i + 1]);
}

TEST_EACH(the_count_has_the_highest_membership_and_is_the_smaller_on_a_tie, 2) {
    const labelled_rows glass = bundled("glass");
    FITTED(result, glass, NULL, rules[each]);
    const double highest = sv_hsom_membership(result.hsom, result.count);
    double total = 0;
    for (int64_t count = 0; count <= sv_hsom_largest_count(result.hsom) + 1; count++) {
        const double membership = sv_hsom_membership(result.hsom, count);
        ck_assert(count < result.count ? membership < highest : membership <= highest);
        total += membership;
    }
    NEAR(total, 1, 1e-12);
}

TEST(a_node_gives_its_cloud_in_the_datas_units) {
    const labelled_rows rows = blobs(1600, 2, 1, 0, 1);
    for (int64_t row = 0; row < rows.rows; row++) {
        double *x = rows.values + 2 * row;
        x[1] = -5 + 0.3 * x[0] + 0.4 * x[1];
        x[0] = 1000 + 20 * x[0];
    }
    FITTED(result, rows, NULL, "experiments=1");
    double share, mean[2], error[2], covariance[4];
    OK(sv_hsom_node(result.hsom, 0, &share, mean, error, covariance));
    NEAR(share, 1, 0);
    NEAR(mean[0], 1000, 1.5);
    NEAR(mean[1], -5, 0.04);
    NEAR(error[0], 20.0 / 40, 0.03);
    NEAR(covariance[0], 400, 40);
    NEAR(covariance[1], 6, 0.7);
    NEAR(covariance[3], 0.25, 0.025);
    FAILS(sv_hsom_node(result.hsom, 1, NULL, NULL, NULL, NULL), SV_ERROR_ARGUMENT, "no subgroup");
}

TEST_EACH(the_bytes_are_the_same_at_any_thread_count, 2) {
    const labelled_rows rows = blobs(1200, 5, 3, 6, 1);
    rows.values[7] = NAN;
    char settings[2][96];
    sv_format(settings[0], sizeof settings[0], "%s sample=300 threads=1", rules[each]);
    sv_format(settings[1], sizeof settings[1], "%s sample=300 threads=3", rules[each]);
    FITTED(one, rows, NULL, settings[0]);
    FITTED(three, rows, NULL, settings[1]);
    ck_assert(!memcmp(one.probabilities, three.probabilities, rows.rows * sizeof(double)));
    ck_assert(!memcmp(one.subgroups, three.subgroups, rows.rows * sizeof(int64_t)));
}

TEST_EACH(every_kernel_finds_the_same_clusters, 2) {
    const labelled_rows rows = lattice_of_clouds(300, 3, 5, 10);
    FITTED(result, rows, NULL, each ? "experiments=3 kernel=blas" : "experiments=3 kernel=portable");
    NEAR(result.index, 1, 0);
}

TEST_EACH(a_loaded_model_assigns_as_the_saved_one, 2) {
    const labelled_rows wine = bundled("wine");
    wine.values[3] = NAN;
    FITTED(result, wine, NULL, rules[each]);
    sv_hsom *loaded;
    double probabilities[178];
    OK(sv_hsom_save(result.hsom, "wine.model"));
    OK(sv_hsom_load("wine.model", &loaded));
    OK(sv_hsom_assign(loaded, &wine.matrix, NULL, NULL, probabilities));
    ALL_NEAR(probabilities, result.probabilities, 178, 0);
    NEAR(sv_hsom_membership(loaded, result.count), sv_hsom_membership(result.hsom, result.count), 0);
    ck_assert_str_eq(sv_hsom_option(loaded, "grid"), each ? "5x5" : "6x6");
    ck_assert_str_eq(sv_hsom_column_name(loaded, 12), "x13");
    sv_hsom_destroy(loaded);
}

TEST(options_that_do_not_apply_are_refused_by_name) {
    sv_hsom *hsom;
    FAILS(sv_hsom_create(options_from("rings=3"), &hsom), SV_ERROR_OPTION, "rings");
    FAILS(sv_hsom_create(options_from("prior_mean=1"), &hsom), SV_ERROR_OPTION, "default rule");
    FAILS(sv_hsom_create(options_from("rule=published clusters=3"), &hsom), SV_ERROR_OPTION, "clusters");
    FAILS(sv_hsom_create(options_from("grid=51x50"), &hsom), SV_ERROR_LIMIT, "2500");
    OK(sv_hsom_create(NULL, &hsom));
    FAILS(sv_hsom_configure(hsom, options_from("seed=1")), SV_ERROR_OPTION, "seed");
    OK(sv_hsom_configure(hsom, options_from("threads=2")));
    ck_assert_str_eq(sv_hsom_option(hsom, "threads"), "2");
    ck_assert_ptr_null(sv_hsom_option(hsom, "epochs"));
    FAILS(sv_hsom_node(hsom, 0, NULL, NULL, NULL, NULL), SV_ERROR_STATE, "not fitted");
    sv_hsom_destroy(hsom);
}

static int32_t cancel_at_once(void *user, const char *stage, double fraction) {
    *(double *)user = fraction;
    return *stage != 0;
}

TEST(a_cancelled_fit_leaves_the_handle_usable) {
    const labelled_rows iris = bundled("iris");
    sv_options *options = options_from("experiments=3");
    double fraction = -1;
    sv_hsom *hsom;
    OK(sv_options_set_progress(options, cancel_at_once, &fraction));
    OK(sv_hsom_create(options, &hsom));
    FAILS(sv_hsom_fit(hsom, &iris.matrix, NULL), SV_ERROR_CANCELLED, "cancelled");
    ck_assert(fraction >= 0 && !sv_hsom_is_ready(hsom));
    OK(sv_hsom_configure(hsom, NULL));
    OK(sv_hsom_fit(hsom, &iris.matrix, NULL));
    sv_hsom_destroy(hsom);
}

typedef struct attempt {
    labelled_rows rows;
    sv_options *options;
} attempt;

static int32_t fit_and_assign(void *context) {
    const attempt *given = context;
    sv_hsom *hsom;
    SV_TRY(sv_hsom_create(given->options, &hsom));
    int32_t status = sv_hsom_fit(hsom, &given->rows.matrix, NULL);
    if (status == SV_OK)
        status = sv_hsom_cut(hsom, &given->rows.matrix, 2, (int64_t[24]){0});
    if (status == SV_OK)
        status = sv_hsom_group_name(hsom, 2, 1, (char[SV_GROUP_NAME_BYTES]){0});
    sv_hsom_destroy(hsom);
    return status;
}

TEST_EACH(every_failed_allocation_is_a_status, 4) {
    const char *settings[] = {"threads=1 experiments=1 sample=20 clusters=3",
                              "threads=1 experiments=1 clusters=9", "threads=1 experiments=1",
                              "threads=1 experiments=1 grid=2x2 rule=published epochs=1"};
    attempt given = {blobs(24, 6, 2, 9, 1), options_from(settings[each])};
    given.rows.values[0] = NAN;
    fail_each_allocation(fit_and_assign, &given);
}
