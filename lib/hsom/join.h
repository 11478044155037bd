/* Subgroups with no valley of density between them are one cluster. */
#ifndef SV_HSOM_JOIN_H
#define SV_HSOM_JOIN_H

#include "hsom/learn.h"
#include "hsom/mixture.h"

/* Makes a mixture of the subgroups, in `pool`, with their clusters. It leaves out a subgroup that has only
 * gathered the outliers of several clusters. */
int32_t sv_join(const sv_sample *sample, const sv_subgroups *subgroups, sv_random *random, sv_pool *pool,
                sv_mixture *mixture);

#endif
