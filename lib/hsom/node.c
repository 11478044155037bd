#include "hsom/node.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

#define LEAST_VARIANCE 2e-4 /* so that a node cannot collapse */
#define DIAGONAL_SHARE 0.02 /* of the pooled covariance, lest near-collinear columns rule it */

void sv_terms_of(const double *row, int width, double *terms) {
    *terms++ = 1;
    for (int i = 0; i < width; i++)
        *terms++ = row[i];
    for (int i = 0; i < width; i++)
        for (int j = 0; j <= i; j++)
            *terms++ = row[i] * row[j];
}

static void add_scatter(const double *sums, int width, double *matrix) {
    const double *totals = sums + 1, *products = totals + width;
    for (int i = 0; i < width; i++) {
        const double mean = totals[i] / sums[0];
        for (int j = 0; j <= i; j++)
            matrix[i * width + j] += *products++ - mean * totals[j];
        matrix[i * width + i] += LEAST_VARIANCE * (sums[0] - 1);
    }
}

/* The loosest prior of a covariance is the least that has a mean. Two more are each so many times as firm. */
enum { FIRMER = 3 };

static int firmest_freedom(int width) {
    return FIRMER * FIRMER * (width + 2);
}

int32_t sv_prior_start(sv_prior *prior, sv_pool *pool, const double *rows, int64_t count, int width) {
    const int64_t entries = 2 * count + firmest_freedom(width) + 1;
    double *log_gammas = SV_NEW(pool, entries, double);
    SV_TRY(pool->status);
    double by_parity[2] = {0, log(M_PI) / 2}; /* Gamma(1) and Gamma(1/2) */
    for (int64_t i = 1; i < entries; i++) {
        log_gammas[i] = log_gammas[i - 1] + by_parity[i % 2];
        by_parity[i % 2] += log((double)i / 2);
    }
    *prior = (sv_prior){.width = width, .rows = count, .log_gammas = log_gammas};
    for (int64_t row = 0; row < count; row++)
        for (int i = 0; i < width; i++)
            prior->spread[i] += (sv_square(rows[row * width + i]) + LEAST_VARIANCE) / (double)count;
    return SV_OK;
}

/* The multivariate log Gamma(freedom / 2), less a constant. */
static double log_multigamma(const sv_prior *prior, int64_t freedom) {
    return prior->log_gammas[freedom] - prior->log_gammas[freedom - prior->width];
}

double sv_node_evidence(const sv_prior *prior, const double *sums) {
    const int width = prior->width;
    const double rows = sums[0];
    const int64_t count = (int64_t)rows, freedom = prior->freedom + count - 1;
    double scale[SV_SQUARE];
    memcpy(scale, prior->scale, sizeof *scale * width * width);
    add_scatter(sums, width, scale);

    double far = 0, volume = 1;
    for (int i = 0; i < width; i++) {
        const double variance = prior->spread[i] + scale[i * width + i] / ((double)freedom * rows);
        far += sv_square(sums[1 + i] / rows) / variance;
        volume *= 2 * M_PI * variance * rows;
    }
    const double place = -(log(volume) + far) / 2;
    const double shape =
        log_multigamma(prior, freedom) - log_multigamma(prior, prior->freedom) +
        (prior->freedom * prior->log_scale - (double)freedom * sv_triangle_factor(scale, width) -
         width * (rows - 1) * log(M_PI)) /
            2;
    const double size = prior->log_gammas[2 * count] - prior->log_gammas[2 * count - 1];
    return place + shape + size;
}

static void pool_covariances(const double *sums, int64_t nodes, int width, double *pooled) {
    double freedom = 0;
    memset(pooled, 0, sizeof *pooled * width * width);
    for (int64_t node = 0; node < nodes; node++, sums += sv_term_count(width)) {
        add_scatter(sums, width, pooled);
        freedom += sums[0] - 1;
    }
    for (int i = 0; i < width; i++) {
        for (int j = 0; j < i; j++)
            pooled[i * width + j] *= (1 - DIAGONAL_SHARE) / fmax(freedom, 1);
        pooled[i * width + i] = fmax(pooled[i * width + i] / fmax(freedom, 1), LEAST_VARIANCE);
    }
}

/* The loosest prior leans towards narrow nodes. */
static void set_firmness(sv_prior *prior, const double *pooled, int freedom) {
    const double weight = freedom > prior->width + 2 ? freedom : freedom - prior->width;
    double root[SV_SQUARE];
    for (int cell = 0; cell < prior->width * prior->width; cell++)
        root[cell] = prior->scale[cell] = weight * pooled[cell];
    prior->freedom = freedom;
    prior->weight = weight;
    prior->log_scale = sv_triangle_factor(root, prior->width);
}

static double total_evidence(const sv_prior *prior, const double *sums, int64_t nodes, double *evidence) {
    double total = 0;
    for (int64_t node = 0; node < nodes; node++)
        total += evidence[node] = sv_node_evidence(prior, sums + node * sv_term_count(prior->width));
    return total;
}

double sv_prior_fit(sv_prior *prior, const double *sums, int64_t nodes, double *evidence) {
    const int width = prior->width;
    double pooled[SV_SQUARE], most = -INFINITY;
    pool_covariances(sums, nodes, width, pooled);
    for (int freedom = firmest_freedom(width); freedom >= width + 2; freedom /= FIRMER) {
        set_firmness(prior, pooled, freedom);
        const double total = total_evidence(prior, sums, nodes, evidence);
        if (total < most) { /* past the peak */
            set_firmness(prior, pooled, freedom * FIRMER);
            return total_evidence(prior, sums, nodes, evidence);
        }
        most = total;
    }
    return most;
}

void sv_node_posterior(const sv_prior *prior, const double *sums, sv_node *node) {
    const int width = prior->width;
    node->rows = sums[0];
    for (int i = 0; i < width; i++)
        node->mean[i] = sums[1 + i] / sums[0];
    memcpy(node->covariance, prior->scale, sizeof(double) * width * width);
    add_scatter(sums, width, node->covariance);
    const double per_freedom = 1 / (prior->freedom + sums[0] - 1);
    node->leverage = per_freedom * (1 + prior->weight / (double)sv_max(prior->rows, 1));
    for (int cell = 0; cell < width * width; cell++)
        node->covariance[cell] *= per_freedom;
    sv_node_prepare(node, width);
}

bool sv_node_prepare(sv_node *node, int width) {
    double root[SV_SQUARE];
    memcpy(root, node->covariance, sizeof *root * width * width);
    node->height = log(node->rows) - sv_triangle_factor(root, width) / 2;
    sv_triangle_invert(root, width, node->whitener);
    bool definite = true;
    for (int i = 0; i < width; i++)
        definite &= sv_square(root[i * width + i]) > 1e-9;
    return definite;
}

void sv_node_whiten(const sv_node *node, int width, const double *row, double *white) {
    double offset[SV_MOST_COMPONENTS];
    for (int i = 0; i < width; i++) {
        offset[i] = row[i] - node->mean[i];
        white[i] = sv_dot(node->whitener + i * width, offset, i + 1);
    }
}

double sv_node_distance(const sv_node *node, int width, const double *row) {
    double white[SV_MOST_COMPONENTS];
    sv_node_whiten(node, width, row, white);
    return sqrt(sv_dot(white, white, width));
}

bool sv_nodes_are_remote(const sv_node *a, const sv_node *b, int width) {
    return sv_node_distance(a, width, b->mean) > 2 * SV_WIDE_APART &&
           sv_node_distance(b, width, a->mean) > 2 * SV_WIDE_APART;
}

void sv_node_coefficients(const sv_node *node, int width, sv_random *random, double *coefficients) {
    memset(coefficients, 0, sizeof *coefficients * sv_term_count(width));
    coefficients[0] = node->height;
    for (int k = 0; k < width; k++) {
        const double *axis = node->whitener + k * width;
        const double centre =
            sv_dot(axis, node->mean, k + 1) + (random ? sv_random_normal(random) / sqrt(node->rows) : 0);
        coefficients[0] -= centre * centre / 2;
        double *products = coefficients + 1 + width;
        for (int i = 0; i <= k; products += ++i) {
            coefficients[1 + i] += axis[i] * centre;
            for (int j = 0; j < i; j++)
                products[j] -= axis[i] * axis[j];
            products[i] -= axis[i] * axis[i] / 2;
        }
    }
}
