/* The equations, against values worked by hand. */
#include "hsom/fitted.h"
#include "hsom/published.h"
#include "hsom/valley.h"

TEST(equation_8_matches_a_case_worked_by_hand) {
    double mean = 1, variance = 3;
    sv_update_weight(&mean, &variance, 5, 1);
    NEAR(mean, 4, 1e-15); /* (1 * 1 + 3 * 5) / (1 + 3) */
    NEAR(variance, 0.75, 1e-15);
}

TEST(one_published_node_ends_at_the_conjugate_posterior) {
    const labelled_rows rows = blobs(2, 1, 1, 0, 1);
    rows.values[0] = 10;
    rows.values[1] = 30; /* z-scores of -1 and 1, in units of 10 around 20 */
    FITTED(result, rows, NULL,
           "rule=published grid=1x1 epochs=3 prior_mean=2 prior_variance=0.5 data_variance=4");
    const double precision = 1 / 0.5 + 6 / 4.0;
    double mean, error, covariance;
    OK(sv_hsom_node(result.hsom, 0, NULL, &mean, &error, &covariance));
    NEAR(mean, 20 + 10 * (2 / 0.5) / precision, 1e-12);
    NEAR(error, 10 / sqrt(precision), 1e-12);
    NEAR(covariance, 400, 1e-10);
}

TEST(the_published_rule_empties_no_node_of_a_small_map) {
    const labelled_rows iris = bundled("iris");
    FITTED(result, iris, NULL, "rule=published grid=3x3");
    ck_assert_int_eq(result.count, 9);
}

TEST(a_tolerance_stops_the_published_passes) {
    const labelled_rows iris = bundled("iris");
    FITTED(stopped, iris, NULL, "rule=published experiments=2 tolerance=100");
    FITTED(once, iris, NULL, "rule=published experiments=2 epochs=1");
    ALL_NEAR(stopped.probabilities, once.probabilities, 150, 0);
}

static sv_node node_of(double x, double y, double xx, double xy, double yy) {
    sv_node node = {.rows = 1, .mean = {x, y}, .covariance = {xx, 0, xy, yy}};
    ck_assert(sv_node_prepare(&node, 2));
    return node;
}

TEST(coefficients_times_terms_are_the_log_density) {
    const sv_node node = node_of(1, 2, 2, 1, 2); /* the inverse covariance is (2, -1; -1, 2) / 3 */
    double terms[6], coefficients[6];
    sv_terms_of((double[]){4, 1}, 2, terms);
    sv_node_coefficients(&node, 2, NULL, coefficients);
    NEAR(sv_dot(terms, coefficients, 6), -(log(3) + (18 + 6 + 2) / 3.0) / 2, 1e-12);
}

/* In one dimension, with the inverse gamma's formula. */
TEST(evidence_matches_its_closed_form) {
    SV_SCOPED_POOL(pool);
    sv_prior prior;
    OK(sv_prior_start(&prior, &pool, (double[]){-1, 0, 4}, 3, 1));
    prior.freedom = 3;
    prior.scale[0] = 2;
    prior.log_scale = log(2);
    const double scale = 2 + 14, variance = 17 / 3.0 + scale / 5 / 3;
    const double shape = lgamma(2.5) - lgamma(1.5) + 1.5 * log(2) - 2.5 * log(scale) - log(M_PI) - log(3) / 2;
    NEAR(sv_node_evidence(&prior, (double[]){3, 3, 17}),
         shape - (log(2 * M_PI * variance) + 1 / variance) / 2 + log(2), 1e-3);
}

/* The rows 0, 0, 1 and a missing cell, one after another, have the chances 1/4, 2/5 and 3/6. */
TEST(the_evidence_of_levels_is_that_of_polyas_urn) {
    SV_SCOPED_POOL(pool);
    const sv_discrete discrete = {1, 2, .first = (int64_t[]){0, 2}, .weights = (double[]){2},
                                  .priors = (double[]){1, 3}};
    sv_dirichlet prior;
    OK(sv_dirichlet_init(&prior, &pool, &discrete, (int32_t[]){0, 0, 1, 2}, 4));
    NEAR(sv_dirichlet_evidence(&prior, (double[]){2, 1}, NULL), 2 * log(1 / 4.0 * 2 / 5 * 3 / 6), 1e-12);
    NEAR(sv_dirichlet_evidence(&prior, (double[]){1, 0}, (double[]){1, 1}), 2 * log(1 / 20.0), 1e-12);
}

static sv_gap gap_of_row_with_only(double first_cell) {
    SV_SCOPED_POOL(pool);
    const sv_space space = {.columns = 2,
                            .sure_share = 1e-6,
                            .negligible = 1e-6,
                            .width = 2,
                            .axes = (double[]){1, 0, 0, 1},
                            .residual = 1};
    sv_embedding sample;
    OK(sv_embedding_init(&sample, &pool, &space, 1, true));
    sv_embedding_append(&sample, &space, (double[]){first_cell, NAN}, 1);
    return sample.gaps[0];
}

TEST(a_row_with_a_gap_competes_by_the_marginal_density) {
    const sv_gap gap = gap_of_row_with_only(3);
    const sv_node a = node_of(1, 2, 2, 1, 2), b = node_of(0, -1, 9, 0, 0.01);
    sv_imputation by_a, by_b;
    sv_impute(&gap, &a, 2, &by_a);
    sv_impute(&gap, &b, 2, &by_b);
    NEAR(by_a.score - by_b.score, -(log(2) + 4 / 2.0) / 2 + (log(9) + 9 / 9.0) / 2, 1e-4);
}

TEST(a_gap_is_drawn_from_the_conditional_distribution) {
    const sv_gap gap = gap_of_row_with_only(3);
    const sv_node node = node_of(1, 2, 2, 1, 2);
    sv_random random = sv_random_stream(0, "test", 0);
    sv_imputation imputation;
    sv_impute(&gap, &node, 2, &imputation);
    double place[2], mean = 0, variance = 0;
    for (int draw = 0; draw < 10000; draw++) {
        sv_imputation_draw(&imputation, &random, place);
        mean += place[1] / 10000;
        variance += sv_square(place[1] - 3) / 10000;
    }
    NEAR(place[0], 3, 1e-9);
    NEAR(mean, 2 + (3 - 1) / 2.0, 0.04);
    NEAR(variance, 2 - 1 / 2.0, 0.07);
}

TEST(a_valley_has_the_depth_of_the_smoothed_density) {
    const labelled_rows rows = lattice_of_clouds(40000, 1, 2, 4);
    const sv_fisher_places line = {.means = {0, 4}, .deviations = {1, 1}};
    const sv_valley valley = sv_valley_of(&line, rows.values, rows.rows / 2, rows.rows);
    /* The kernel adds 0.4^2 to the variance. The sag is the valley, as the peaks are level. */
    const double top = 20000 * 0.4 / sqrt(1.16), bottom = 2 * top * exp(-4 / (2 * 1.16));
    NEAR(valley.depth, pow(2, 0.75) * (sqrt(top) - sqrt(bottom)), 1.5);
}

TEST(blockiness_tells_a_block_from_a_bell) {
    const labelled_rows rows = blobs(300, 1, 1, 0, 1);
    ck_assert(sv_blockiness(rows.values, 300) < -5);
    for (int64_t row = 0; row < 300; row++)
        rows.values[row] = erf(rows.values[row] / M_SQRT2);
    ck_assert(sv_blockiness(rows.values, 300) > 5);
}
