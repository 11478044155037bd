/* A batch epoch: add up every row's pull on the units, then let the method move them. */
#ifndef SV_TRAIN_BATCH_H
#define SV_TRAIN_BATCH_H

#include "map/blur.h"
#include "search/search.h"

typedef struct sv_batch {
    const sv_map *map;
    sv_search search;
    sv_blur blur; /* for a soft method */
} sv_batch;

/* `repeats` if it will gather the same rows again and again. */
int32_t sv_batch_init(sv_batch *batch, sv_pool *pool, const sv_map *map, const sv_source *source,
                      sv_team *team, bool repeats);

/* Sets the search's sums from the source's first `rows` rows and the map's present weights. */
int32_t sv_batch_gather(sv_batch *batch, int64_t rows);

/* Moves the weights by totals, which are overwritten. */
int32_t sv_batch_update(sv_map *map, double *totals, bool may_have_gaps, sv_team *team,
                        sv_epoch_result *result);

#endif
