/* Categories, ordinals, flags, and numbers that have only a few values. A node holds a categorical
 * distribution for each such column, beside its normal distribution over the numbers. */
#ifndef SV_HSOM_DISCRETE_H
#define SV_HSOM_DISCRETE_H

#include "data/scaler.h"

/* The levels of all columns are numbered in one sequence. A missing cell has the number after the last. */
typedef struct sv_discrete {
    int64_t count, levels;
    int64_t *columns; /* of the table */
    int64_t *first;   /* each column's first level, and then `levels` */
    double *weights;  /* by column: the power to which its probability is raised */
    double *values;   /* by level: the cell that it stands for, rising within a column */
    double *priors;   /* by level: the rows that the Dirichlet prior is worth */
} sv_discrete;

/* Writes a row's `count` levels. A number takes that of the nearest value. */
void sv_discrete_read(const sv_discrete *discrete, const sv_scaler *scaler, const sv_matrix *data,
                      int64_t row, int32_t *levels);

/* Writes the posterior mean of each level's rate, from a node's count of each. */
void sv_discrete_rates(const sv_discrete *discrete, const double *tallies, double *rates);

/* The weighted sum of the columns' entropies. */
double sv_discrete_entropy(const sv_discrete *discrete, const double *rates);

/* Writes a row's levels as coordinates: two levels of a column of weight 1 lie as far apart as the two values
 * of an even flag's z-scores. A missing cell takes the prior's rates. */
void sv_discrete_spread(const sv_discrete *discrete, const int32_t *levels, double *point);

/* The weighted log rates of many nodes, laid out so that one row is scored against all of them at once. */
typedef struct sv_log_rates {
    const sv_discrete *discrete;
    int64_t stride;
    float *values; /* levels + 1 by stride */
    float *scores; /* by node: of the last row scored */
    double *rates;
} sv_log_rates;

int32_t sv_log_rates_init(sv_log_rates *table, sv_pool *pool, const sv_discrete *discrete, int64_t nodes);
void sv_log_rates_set(sv_log_rates *table, int64_t node, const double *tallies);
void sv_log_rates_score(sv_log_rates *table, const int32_t *levels, int64_t nodes);

/* The logarithms of rising factorials that the evidence of any subset of a sample needs. */
typedef struct sv_dirichlet {
    const sv_discrete *discrete;
    double **of_level, **of_column;
} sv_dirichlet;

int32_t sv_dirichlet_init(sv_dirichlet *prior, sv_pool *pool, const sv_discrete *discrete,
                          const int32_t *levels, int64_t rows);

/* The Dirichlet-multinomial log marginal likelihood of a node, or of two together. `more` may be NULL. */
double sv_dirichlet_evidence(const sv_dirichlet *prior, const double *tallies, const double *more);

#endif
