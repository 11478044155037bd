/* A sample's rows along the line between two nodes. */
#ifndef SV_HSOM_PROJECTOR_H
#define SV_HSOM_PROJECTOR_H

#include "hsom/fisher.h"
#include "hsom/learn.h"

typedef struct sv_projector {
    const sv_embedding *sample;
    const sv_subgroups *subgroups;
    sv_random *random;
    int64_t *starts, *rows; /* the rows of each node in turn */
    const sv_gap **gaps;    /* by row; NULL where complete */
    sv_fisher fisher;
    double *along;
} sv_projector;

int32_t sv_projector_init(sv_projector *projector, sv_pool *pool, const sv_embedding *sample,
                          const sv_subgroups *subgroups, sv_random *random);

/* The valley between the pair that the line was last aimed at, which must not be wide apart. */
sv_valley sv_projector_valley(sv_projector *projector);

#endif
