/* Subgroups with no valley of density between them are one cluster. */
#ifndef SV_HSOM_JOIN_H
#define SV_HSOM_JOIN_H

#include "hsom/learn.h"
#include "hsom/mixture.h"

/* Makes a mixture that shares the subgroups' nodes. Their clusters are allocated in `pool`. */
int32_t sv_join(const sv_embedding *sample, const sv_subgroups *subgroups, sv_random *random, sv_pool *pool,
                sv_mixture *mixture);

#endif
