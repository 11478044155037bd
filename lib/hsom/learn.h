/* One experiment's search for subgroups: compete, update and merge. */
#ifndef SV_HSOM_LEARN_H
#define SV_HSOM_LEARN_H

#include "base/team.h"
#include "hsom/sampler.h"

typedef struct sv_learn_plan {
    int64_t nodes; /* at the start */
    sv_kernel kernel;
    sv_team *team; /* polled, as `worker` */
    int worker;
} sv_learn_plan;

/* A state of the search. */
typedef struct sv_subgroups {
    int64_t count;
    double evidence;
    bool crowded; /* a larger map might do better */
    sv_node *nodes;
    double *tallies;  /* nodes by levels */
    int32_t *winners; /* by row of the sample */
    double *places;   /* of the rows, with their gaps as they were then drawn */
} sv_subgroups;

/* Finds the state with the most evidence. It is allocated in `pool`. */
int32_t sv_learn(sv_embedding *sample, const sv_learn_plan *search, sv_random *random, sv_pool *pool,
                 sv_subgroups *best);

/* The same from a winner for each row, and without mergers. It ends after a round for each node has gained
 * nothing, or once a node that had `least_share` of the rows has less. Its count is 0 if some node has no
 * row. */
int32_t sv_relearn(sv_embedding *sample, const sv_learn_plan *search, const int32_t *winners,
                   double least_share, sv_random *random, sv_pool *pool, sv_subgroups *best);

#endif
