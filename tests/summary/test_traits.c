/* What sets groups apart, against values worked by hand. */
#include "summaries.h"

#include <stdio.h>

static const char *const contracts[] = {"monthly", "yearly", "none"}, *const answers[] = {"no", "yes"};
static const int64_t halves[] = {0, 0, 0, 0, 1, 1, 1, 1};

static sv_schema *schema_of(const char *name, const char *kind, const char *const *levels, int64_t count) {
    sv_schema *schema;
    OK(sv_schema_create(&schema));
    OK(sv_schema_add(schema, name, kind, levels, count));
    return schema;
}

/* The attribute `age` has the mean 30 and the deviation 10. */
static sv_summary *described_halves(const double *cells, sv_schema *schema, const double *weights) {
    static const double ages[] = {20, 20, 20, 40, 20, 40, 40, 40};
    sv_schema *attributes = schema_of("age", "number", NULL, 0);
    sv_summary *summary = summary_of(&(sv_matrix)SV_MATRIX_F64(ages, 8, 1), attributes, weights);
    OK(sv_summary_set_descriptions(summary, &(sv_matrix)SV_MATRIX_F64(cells, 8, sv_schema_columns(schema)),
                                   schema));
    OK(sv_summary_set_clusters(summary, halves, 2, NULL));
    OK(sv_summary_measure(summary, 0, NULL));
    sv_schema_destroy(attributes);
    sv_schema_destroy(schema);
    return summary;
}

TEST(a_level_and_a_mean_rank_together) {
    const double cells[] = {0, 0, 0, 0, 1, 1, 1, 2};
    sv_summary *summary = described_halves(cells, schema_of("contract", "category", contracts, 3), NULL);
    ck_assert_str_eq(sv_summary_trait(summary, "cluster", 0, 0), "contract: monthly, 100% against 50%");
    ck_assert_str_eq(sv_summary_trait(summary, "cluster", 0, 1), "age: low, 25.0 against 30.0");
    ck_assert_ptr_null(sv_summary_trait(summary, "cluster", 0, 2));
    ck_assert_str_eq(sv_summary_trait(summary, "cluster", 1, 0), "contract: yearly, 75% against 38%");
    ck_assert_ptr_null(sv_summary_trait(summary, "cluster", 1, 2));
    NEAR(sv_summary_real(summary, "cluster_profiles/0/traits/0/contrast"), 1, 1e-12);
    NEAR(sv_summary_real(summary, "cluster_profiles/0/traits/1/contrast"), -0.5, 1e-12);
    ck_assert_int_eq(sv_summary_count(summary, "cluster_profiles/1/means"), 1);
    NEAR(sv_summary_array(summary, "cluster_profiles/1/means")[0], 35, 1e-12);
    ck_assert_str_eq(sv_summary_text(summary, "roles/contract"), "description");
    sv_summary_destroy(summary);
}

TEST(shares_and_means_follow_the_weights_and_skip_gaps) {
    const double cells[] = {1, 1, 0, NAN, 0, 0, 0, 1}, weights[] = {3, 1, 1, 1, 2, 2, 1, 0};
    sv_summary *summary = described_halves(cells, schema_of("owner", "flag", answers, 2), weights);
    ck_assert_str_eq(sv_summary_trait(summary, "cluster", 0, 0), "owner: yes, 80% against 40%");
    ck_assert_str_eq(sv_summary_trait(summary, "cluster", 1, 0), "owner: no, 100% against 60%");
    NEAR(sv_summary_array(summary, "cluster_profiles/0/means")[0], 140.0 / 6, 1e-12);
    NEAR(sv_summary_real(summary, "cluster_profiles/0/share"), 6.0 / 11, 1e-12);
    NEAR(sv_summary_real(summary, "cluster_profiles/1/rows"), 4, 0);
    sv_summary_destroy(summary);
}

TEST(a_date_is_shown_as_one) {
    const double days[] = {10, 20, 30, 40, 360, 370, 380, 390};
    sv_summary *summary = described_halves(days, schema_of("joined", "date", NULL, 0), NULL);
    ck_assert_str_eq(sv_summary_trait(summary, "cluster", 0, 0),
                     "joined: early, 1970-01-26 against 1970-07-20");
    ck_assert_str_eq(sv_summary_trait(summary, "cluster", 1, 0),
                     "joined: late, 1971-01-11 against 1970-07-20");
    sv_summary_destroy(summary);
}

TEST(columns_that_say_the_same_share_a_line) {
    const double cells[] = {2, 2, 2, 2, 2, 2, 2, 2, 0, 1, 0, 1, 0, 1, 1, 1};
    sv_schema *schema = schema_of("tv", "category", contracts, 3);
    OK(sv_schema_add(schema, "films", "ordinal", contracts, 3));
    sv_summary *summary = described_halves(cells, schema, NULL);
    ck_assert_str_eq(sv_summary_trait(summary, "cluster", 0, 0), "tv and 1 more: none, 100% against 50%");
    ck_assert_str_eq(sv_summary_text(summary, "cluster_profiles/0/traits/0/alike/0"), "films");
    HOLDS(sv_summary_trait(summary, "cluster", 0, 1), "age");
    sv_summary_destroy(summary);
}

/* A table of groups by levels would take 800 MB. */
TEST(many_groups_of_many_levels_cost_only_their_rows) {
    enum { LEVELS = 100000, GROUPS = 1000 };
    const char **names = ARRAY(LEVELS, const char *);
    char *text = ARRAY(8 * LEVELS, char);
    double *cells = ARRAY(2 * LEVELS, double);
    int64_t *labels = ARRAY(LEVELS, int64_t);
    for (int64_t row = 0; row < LEVELS; row++) {
        names[row] = text + 8 * row;
        snprintf(text + 8 * row, 8, "v%d", (int)row);
        labels[row] = row % GROUPS;
        cells[row] = row < LEVELS / 2 ? (double)labels[row] : (double)row;
    }
    sv_schema *schema = schema_of("code", "category", names, LEVELS);
    sv_summary *summary = summary_of(&(sv_matrix)SV_MATRIX_F64(cells + LEVELS, LEVELS, 1), NULL, NULL);
    OK(sv_summary_set_descriptions(summary, &(sv_matrix)SV_MATRIX_F64(cells, LEVELS, 1), schema));
    OK(sv_summary_set_labels(summary, labels, NULL, GROUPS, NULL));
    OK(sv_summary_measure(summary, 0, NULL));
    ck_assert_str_eq(sv_summary_trait(summary, "class", 999, 0), "code: v999, 50% against 0.1%");
    NEAR(sv_summary_real(summary, "class_profiles/999/traits/0/contrast"), M_PI / 2 - 2 * asin(sqrt(0.0005)),
         1e-9);
    sv_summary_destroy(summary);
    sv_schema_destroy(schema);
}

TEST(profiles_of_an_hsom_agree_with_sv_profile) {
    const labelled_rows iris = bundled("iris");
    sv_hsom *hsom;
    OK(sv_hsom_create(options_from("experiments=5 clusters=2"), &hsom));
    OK(sv_hsom_fit(hsom, &iris.matrix, NULL));
    sv_summary *summary = summary_of(&iris.matrix, NULL, NULL);
    OK(sv_summary_set_hsom(summary, hsom));
    OK(sv_summary_set_labels(summary, iris.labels, NULL, 3, "species"));
    OK(sv_summary_measure(summary, 100, NULL));
    const int64_t count = sv_hsom_subgroups(hsom);
    int64_t *parts = ARRAY(150, int64_t);
    double *means = ARRAY(4 * count, double), *contrasts = ARRAY(4 * count, double);
    OK(sv_hsom_assign(hsom, &iris.matrix, NULL, parts, NULL));
    OK(sv_profile(&iris.matrix, NULL, parts, count, NULL, means, NULL, contrasts));
    for (int part = 0; part < count; part++) {
        ALL_NEAR(sv_summary_array(summary, text_of("subgroup_profiles/%d/means", part)), means + 4 * part, 4,
                 1e-12);
        ALL_NEAR(sv_summary_array(summary, text_of("subgroup_profiles/%d/contrasts", part)),
                 contrasts + 4 * part, 4, 1e-12);
        NEAR(sv_summary_real(summary, text_of("subgroup_profiles/%d/cluster", part)),
             (double)sv_hsom_subgroup_cluster(hsom, part), 0);
    }
    ck_assert_str_eq(sv_summary_text(summary, "cluster_profiles/1/class_traits/0/words"),
                     "species: 1, 100% against 33%");
    HOLDS(sv_summary_verdict(summary, "clusters"), "divided into 2 clusters as asked");
    sv_summary_destroy(summary);
    sv_hsom_destroy(hsom);
}
