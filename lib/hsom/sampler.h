/* Steps 2 and 3 on one experiment's sample: nodes compete for rows, and winners are updated. */
#ifndef SV_HSOM_SAMPLER_H
#define SV_HSOM_SAMPLER_H

#include "hsom/space.h"
#include "kernel/kernel.h"

enum { SV_SWEEP_TILE = 256 }; /* rows: a sweep of fewer takes as long */

enum {
    SV_FEWEST_ROWS = 5,       /* of a node, where the sample has them to spare */
    SV_FEWEST_SCARCE_ROWS = 3 /* and where it has not */
};

typedef struct sv_sampler {
    sv_embedding *sample;
    sv_random *random;
    sv_kernel kernel;
    sv_prior prior;
    sv_dirichlet dirichlet;
    int terms;
    int64_t nodes;
    int32_t *winners; /* by row */
    double *sums;     /* nodes by terms; every node has a row */
    double *tallies;  /* nodes by levels, and one more for the missing cells */
    sv_node *posteriors;

    int32_t *renumbered;
    float *row_terms;    /* a terms by rows matrix for each tile of rows */
    float *coefficients; /* nodes by terms */
    sv_log_rates rates;
    float *scores;  /* nodes by the rows of one tile */
    float *gumbels; /* standard Gumbel draws; each node reads them from a random offset */
} sv_sampler;

/* Starts at most `nodes` nodes from a winner for each row, or with NULL by k-means++. */
int32_t sv_sampler_start(sv_sampler *sampler, sv_pool *pool, sv_embedding *sample, int64_t nodes,
                         const int32_t *winners, sv_kernel kernel, sv_random *random);

/* One sweep, in which nodes with fewer than `least` rows drop out. With `draw`, weights and winners are
 * drawn; else the likeliest are taken. */
void sv_sampler_sweep(sv_sampler *sampler, int64_t least, bool draw);

/* Whether no node would drop out. */
bool sv_sampler_all_alive(sv_sampler *sampler, int64_t least);

/* Draws each incomplete row's winner on its known cells alone, and then its missing cells from that winner.
 */
void sv_sampler_fill_gaps(sv_sampler *sampler);

/* Gives the rows of each node to node `targets[node]`, which must be its own target. */
void sv_sampler_merge(sv_sampler *sampler, const int32_t *targets);

static inline double *sv_sampler_sums(const sv_sampler *sampler, int64_t node) {
    return sampler->sums + node * sampler->terms;
}

static inline double *sv_sampler_tallies(const sv_sampler *sampler, int64_t node) {
    return sampler->tallies + node * (sampler->sample->discrete->levels + 1);
}

#endif
