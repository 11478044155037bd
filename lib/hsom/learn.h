/* One experiment's search for subgroups: compete, update and merge down to one node. */
#ifndef SV_HSOM_LEARN_H
#define SV_HSOM_LEARN_H

#include "base/team.h"
#include "hsom/sampler.h"

typedef struct sv_descent {
    int64_t nodes;      /* at the start */
    int64_t wanted;     /* a number of nodes, or 0 */
    double least_share; /* of the rows, for a node to be one of those */
    sv_kernel kernel;
    sv_team *team; /* polled, as `worker` */
    int worker;
} sv_descent;

/* A state of the search. */
typedef struct sv_subgroups {
    int64_t count; /* 0 if there is none */
    double evidence;
    sv_node *nodes;
    double *tallies;  /* nodes by levels */
    int32_t *winners; /* by row of the sample */
    double *places;   /* of the rows, with their gaps as they were then drawn */
} sv_subgroups;

typedef struct sv_learnt {
    sv_subgroups best;   /* the state with the most evidence */
    sv_subgroups enough; /* and the same among those that have the nodes wanted */
    bool crowded;        /* a larger map might do better */
} sv_learnt;

/* The result is allocated in `pool`. */
int32_t sv_learn(sv_sample *sample, const sv_descent *descent, sv_random *random, sv_pool *pool,
                 sv_learnt *learnt);

#endif
