/* Greedy k-means++: Arthur and Vassilvitskii's seeding, keeping the best of a few draws at each step. */
#ifndef SV_CLUSTER_SEEDING_H
#define SV_CLUSTER_SEEDING_H

#include "base/random.h"
#include "data/sparse.h"

typedef struct sv_seeds {
    int64_t count;    /* wanted; lowered if there are fewer distinct rows */
    int64_t *rows;    /* NULL, or room for the row of each seed */
    int32_t *nearest; /* room for each row's nearest seed */
} sv_seeds;

/* `values` is `rows` by `columns`, centred and complete. `weights` may be NULL. */
int32_t sv_spread_seeds(const double *values, const double *weights, int64_t rows, int64_t columns,
                        sv_random *random, sv_seeds *seeds);

int32_t sv_spread_sparse_seeds(const sv_sparse_sample *rows, const double *weights, sv_random *random,
                               sv_seeds *seeds);

/* The first entry to reach `fraction` of the last. */
int64_t sv_find_in_running_total(const double *running, int64_t count, double fraction);

#endif
