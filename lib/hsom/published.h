/* HSOM as Jun prints it. */
#ifndef SV_HSOM_PUBLISHED_H
#define SV_HSOM_PUBLISHED_H

#include "hsom/experiment.h"

/* The posterior of every weight: each nodes by features. */
typedef struct sv_published {
    double *means, *variances;
} sv_published;

/* Steps 1 to 4. Both results are allocated in `pool`. */
int32_t sv_vote_as_published(const sv_trial *trial, const sv_options *options, sv_pool *pool, sv_vote *vote,
                             sv_published *posterior);

/* Keeps the posterior of the mixture's centres alone, in their order, allocated in `pool`. */
int32_t sv_published_keep(sv_published *posterior, sv_pool *pool, const sv_mixture *mixture,
                          int64_t features);

/* Eq. 8: one weight's posterior after it has won the value `x`. */
void sv_update_weight(double *mean, double *variance, double x, double data_variance);

#endif
