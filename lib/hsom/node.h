/* A node's posterior over its weights and its covariance, and the evidence for it. */
#ifndef SV_HSOM_NODE_H
#define SV_HSOM_NODE_H

#include "base/pool.h"
#include "base/random.h"
#include "hsom/triangle.h"

#include <stdbool.h>

/* A row's terms are 1, each x_i, and each x_i x_j with j <= i. A node's sums of them are sufficient
 * statistics, and its log density is linear in them. */
enum { SV_MOST_TERMS = (SV_MOST_COMPONENTS + 1) * (SV_MOST_COMPONENTS + 2) / 2 };

static inline int sv_term_count(int width) {
    return (width + 1) * (width + 2) / 2;
}

void sv_terms_of(const double *row, int width, double *terms);

static inline void sv_add_terms(double *restrict sums, const double *restrict terms, int count, double sign) {
    for (int term = 0; term < count; term++)
        sums[term] += sign * terms[term];
}

/* Normal for a node's weights, and inverse Wishart for its covariance. */
typedef struct sv_prior {
    int width, freedom;
    double spread[SV_MOST_COMPONENTS]; /* the variance of the weights */
    double scale[SV_SQUARE], log_scale;
    double weight;            /* the scale over the pooled covariance */
    int64_t rows;             /* that were pooled */
    const double *log_gammas; /* entry i is the sum of log Gamma(j / 2) for j from 1 to i */
} sv_prior;

typedef struct sv_node {
    double rows;     /* how many the posterior rests on */
    double leverage; /* one row's weight in the covariance; known only to the fit that learnt it */
    double mean[SV_MOST_COMPONENTS], covariance[SV_SQUARE];
    double whitener[SV_SQUARE]; /* the inverse of the covariance's Cholesky root */
    double height;              /* log of rows times density at the mean, less a constant */
} sv_node;

/* Sets what depends only on the rows, `count` by `width`. */
int32_t sv_prior_start(sv_prior *prior, sv_pool *pool, const double *rows, int64_t count, int width);

/* Centres the prior on the nodes' pooled covariance; the evidence picks how firmly. Writes each node's
 * evidence, and returns the total. */
double sv_prior_fit(sv_prior *prior, const double *sums, int64_t nodes, double *evidence);

/* A node's log marginal likelihood, with a Chinese-restaurant term for its size. */
double sv_node_evidence(const sv_prior *prior, const double *sums);

/* The posterior of a node with these sums. */
void sv_node_posterior(const sv_prior *prior, const double *sums, sv_node *node);

/* Derives the whitener and the height from the covariance and the rows. False unless the covariance is
 * positive definite, as every learnt one is. */
bool sv_node_prepare(sv_node *node, int width);

/* Writes a row's offset from the node, in the node's own deviations. */
void sv_node_whiten(const sv_node *node, int width, const double *row, double *white);
double sv_node_distance(const sv_node *node, int width, const double *row);

/* Two groups have empty space between them if each reaches halfway in no fewer of its own deviations. */
#define SV_WIDE_APART 3.5

bool sv_nodes_are_remote(const sv_node *a, const sv_node *b, int width);

/* The node's log density as a coefficient for each of a row's terms. With `random`, its weights are drawn
 * from their posterior first (Step 2.1). */
void sv_node_coefficients(const sv_node *node, int width, sv_random *random, double *coefficients);

#endif
