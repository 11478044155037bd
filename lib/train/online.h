/* An online pass: the method's step for one row after another, on float32 weights. */
#ifndef SV_TRAIN_ONLINE_H
#define SV_TRAIN_ONLINE_H

#include "map/neighbourhood.h"
#include "search/search.h"

typedef struct sv_online {
    const sv_map *map;
    const sv_routines *routines;
    sv_search tiles;
    sv_planes planes;
    float *homes;          /* polar: laid out and centred as the planes are */
    sv_neighbourhood near; /* at the present sigma */
    double usual_weight;   /* a row of this weight takes the scheduled rate */

    /* Room for a step: a value for each unit, padded with zeros, and for each column. */
    float *scores, *a, *b;
    double *shares;
    float *u, *v;
} sv_online;

int32_t sv_online_init(sv_online *online, sv_pool *pool, const sv_map *map, const sv_source *source,
                       sv_team *team);

/* Takes the source's first `rows` rows, as the schedule's progress goes from `from` towards `to`.
 * The map's weights change only if the pass is completed. */
int32_t sv_online_pass(sv_online *online, sv_map *map, int64_t rows, double from, double to,
                       sv_epoch_result *result);

/* For a step: the row's winner. Leaves the winner's weights in `v` and x - v in `u`, with its squared norm.
 */
int64_t sv_online_winner(sv_online *online, const float *x, float *error);

#endif
