/* A polar map's neurons in the form that the soft kernel takes. */
#ifndef SV_MAP_BLUR_H
#define SV_MAP_BLUR_H

#include "kernel/soft.h"
#include "map/neighbourhood.h"

typedef struct sv_blur {
    sv_neighbourhood near;
    double *means, *squares;
} sv_blur;

int32_t sv_blur_init(sv_blur *blur, sv_pool *pool, const sv_map *map);

/* From the map's present weights. */
void sv_blur_set(sv_blur *blur, const sv_map *map, sv_blurred *neurons);

#endif
