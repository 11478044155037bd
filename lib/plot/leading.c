#include "plot/leading.h"

#include "base/numbers.h"
#include "base/options.h"
#include "map/map.h"
#include "metrics/profile.h"

#include <stdlib.h>

typedef struct spread {
    double squares;
    int64_t column;
} spread;

bool sv_scene_wants_leading(const sv_scene *scene) {
    return sv_is_sparse(&scene->plot->rows.data) && !sv_option_text(scene->options, "show");
}

static int by_falling_spread(const void *first, const void *second) {
    const spread *a = first, *b = second;
    return a->squares != b->squares ? sv_compare_doubles(&b->squares, &a->squares)
                                    : sv_compare_integers(&a->column, &b->column);
}

static int32_t spread_of_units(const sv_map *map, sv_pool *pool, spread *spreads) {
    double *squares = SV_NEW(pool, map->features, double);
    SV_TRY(pool->status);
    for (int64_t unit = 0; unit < map->units; unit++)
        for (int64_t feature = 0; feature < map->features; feature++)
            squares[feature] +=
                sv_square(map->weights[unit * map->features + feature] - map->scaler.centre[feature]);
    for (int64_t feature = 0; feature < map->features; feature++)
        spreads[sv_feature_column(&map->scaler, feature)].squares += squares[feature];
    return SV_OK;
}

static int32_t spread_of_rows(const sv_plot *plot, sv_pool *pool, spread *spreads) {
    const int64_t *one_class = SV_NEW(pool, plot->rows.data.rows, int64_t);
    SV_TRY(pool->status);
    sv_groups groups;
    SV_TRY(sv_measure_groups(&groups, pool, &plot->rows.data, plot->weights, one_class, 1));
    for (int64_t column = 0; column < plot->columns; column++)
        spreads[column].squares = groups.whole[column].squares;
    return SV_OK;
}

int32_t sv_leading_columns(const sv_scene *scene, int64_t most, sv_choice *columns) {
    const int64_t all = scene->plot->columns, count = sv_min(most, all);
    SV_SCOPED_POOL(pool);
    spread *spreads = SV_NEW(&pool, all, spread);
    *columns = (sv_choice){SV_NEW(scene->pool, count, int64_t), count, count};
    SV_TRY(pool.status);
    SV_TRY(scene->pool->status);
    for (int64_t column = 0; column < all; column++)
        spreads[column].column = column;
    SV_TRY(scene->map ? spread_of_units(scene->map, &pool, spreads)
                      : spread_of_rows(scene->plot, &pool, spreads));
    qsort(spreads, all, sizeof *spreads, by_falling_spread);
    for (int64_t i = 0; i < count; i++)
        columns->items[i] = spreads[i].column;
    return SV_OK;
}
