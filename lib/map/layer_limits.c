/* A row that lacks whole layers finds a closer winner, so it is measured against the limits of those it has.
 */
#include "base/numbers.h"
#include "map/map.h"

#include <math.h>

/* Of the layers that `has` marks, or of all: the root mean square of their limits, as much as each counts. */
static double joint_limit(const sv_map *map, const sv_layers *layers, const bool *has, int64_t *count) {
    double squares = 0, total = 0;
    *count = 0;
    for (int64_t layer = 0; layer < layers->count; layer++) {
        if (layer == layers->target || (has && !has[layer]))
            continue;
        squares += layers->weights[layer] * sv_square(map->layer_limits[layer]);
        total += layers->weights[layer];
        ++*count;
    }
    return sqrt(squares / total);
}

/* The limits of one layer and of all are measured. Each layer that a row adds takes an equal step between. */
int32_t sv_divide_by_limits(const sv_map *map, const sv_matrix *data, double *distances) {
    SV_SCOPED_POOL(pool);
    sv_layers layers;
    bool *has = SV_NEW(&pool, data->columns, bool);
    double *cells = SV_NEW(&pool, data->columns, double);
    SV_TRY(sv_list_layers(&map->schema, &pool, &layers));
    int64_t all, some;
    const double excess = map->limit / joint_limit(map, &layers, NULL, &all);
    for (int64_t row = 0; row < data->rows; row++) {
        sv_matrix_read_row(data, row, cells);
        memset(has, 0, layers.count);
        for (int64_t column = 0; column < data->columns; column++)
            has[layers.of_column[column]] |= !isnan(cells[column]) && !(map->hidden && map->hidden[column]);
        const double joint = joint_limit(map, &layers, has, &some);
        distances[row] /=
            some == all ? map->limit : joint * pow(excess, (double)(some - 1) / (double)(all - 1));
    }
    return SV_OK;
}
