/* The columns that never place a row: the target, and the layers that the option `use_layers` leaves out. */
#include "map/map.h"

#include <somviz/predict.h>

static const bool *if_any(const bool *hidden, int64_t columns) {
    return memchr(hidden, true, columns) ? hidden : NULL;
}

int32_t sv_map_hide(sv_map *map, const sv_options *options) {
    const int64_t columns = map->schema.columns, target = sv_map_target(map);
    SV_SCOPED_POOL(pool);
    bool *hidden = SV_NEW(&pool, columns, bool), *hidden_target = SV_NEW(&pool, columns, bool);
    SV_TRY(pool.status);
    SV_TRY(sv_used_columns(&map->schema, options, hidden));
    for (int64_t column = 0; column < columns; column++) {
        hidden_target[column] = column == target;
        hidden[column] = !hidden[column] || column == target;
    }
    map->hidden = if_any(hidden, columns);
    map->hidden_target = if_any(hidden_target, columns);
    sv_pool_release(&map->hiding);
    sv_pool_adopt(&map->hiding, &pool);
    return SV_OK;
}
