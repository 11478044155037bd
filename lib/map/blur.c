#include "map/blur.h"

#include "base/numbers.h"

int32_t sv_blur_init(sv_blur *blur, sv_pool *pool, const sv_map *map) {
    blur->means = SV_NEW(pool, map->units * map->features, double);
    blur->squares = SV_NEW(pool, map->units * map->features, double);
    return sv_neighbourhood_init(&blur->near, pool, map);
}

void sv_blur_set(sv_blur *blur, const sv_map *map, sv_blurred *neurons) {
    for (int64_t unit = 0, i = 0; unit < map->units; unit++) {
        for (int64_t column = 0; column < map->features; column++, i++) {
            blur->means[i] = map->weights[i] - map->scaler.centre[column];
            blur->squares[i] = sv_square(blur->means[i]);
        }
    }
    sv_apply_h(&blur->near, blur->means, map->features);
    sv_apply_h(&blur->near, blur->squares, map->features);
    sv_blurred_set(neurons, blur->means, blur->squares);
}
