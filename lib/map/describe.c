/* What a map tells without any rows. */
#include "base/numbers.h"
#include "base/option_table.h"
#include "kernel/distance.h"
#include "map/map.h"

#include <somviz/grid.h>
#include <somviz/polar.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

int32_t sv_map_is_ready(const sv_map *map) {
    return map && map->ready;
}

int32_t sv_map_is_finished(const sv_map *map) {
    return sv_map_is_ready(map) && map->schedule.position >= map->schedule.end;
}

int32_t sv_map_is_polar(const sv_map *map) {
    return map && map->method->polar;
}

const char *sv_map_option(const sv_map *map, const char *name) {
    if (!map || !name || !sv_option_applies(map->method, map->options, name))
        return NULL;
    const char *value = sv_option_text(map->options, name),
               *fallback = sv_option_table[sv_option_find(name)].fallback;
    return value ? value : *fallback ? fallback : NULL;
}

int64_t sv_map_columns(const sv_map *map) {
    return sv_schema_columns(sv_map_schema(map));
}

const char *sv_map_column_name(const sv_map *map, int64_t column) {
    return sv_schema_name(sv_map_schema(map), column);
}

const char *sv_map_column_scale(const sv_map *map, int64_t column) {
    return sv_map_column_name(map, column) && map->ready ? sv_curve_name(map->scaler.curves[column].kind)
                                                         : NULL;
}

int32_t sv_map_column_is_constant(const sv_map *map, int64_t column) {
    return sv_map_column_name(map, column) && map->ready &&
           map->scaler.low[column] == map->scaler.high[column];
}

int32_t sv_map_ranges(const sv_map *map, double *low, double *high) {
    SV_TRY(sv_require_ready(map));
    SV_REQUIRE(low);
    SV_REQUIRE(high);
    memcpy(low, map->scaler.low, map->schema.columns * sizeof *low);
    memcpy(high, map->scaler.high, map->schema.columns * sizeof *high);
    return SV_OK;
}

int32_t sv_map_column_is_inverted(const sv_map *map, int64_t column) {
    return sv_map_column_name(map, column) && map->ready && map->scaler.inverted[column];
}

int64_t sv_map_units(const sv_map *map) {
    return sv_map_is_ready(map) ? map->units : 0;
}

int64_t sv_map_width(const sv_map *map) {
    return sv_map_is_ready(map) && !map->method->polar ? map->lattice.width : 0;
}

int64_t sv_map_height(const sv_map *map) {
    return sv_map_width(map) ? map->lattice.height : 0;
}

int64_t sv_map_rings(const sv_map *map) {
    return sv_map_is_ready(map) && map->method->polar ? map->lattice.height : 0;
}

double sv_map_top(const sv_map *map) {
    return sv_map_rings(map) ? map->top : 0;
}

int64_t sv_map_epochs(const sv_map *map) {
    return map ? map->epochs : 0;
}

int32_t sv_map_costs(const sv_map *map, double *costs) {
    SV_TRY(sv_require_ready(map));
    if (map->epochs > 0) {
        SV_REQUIRE(costs);
        memcpy(costs, map->costs, map->epochs * sizeof *costs);
    }
    return SV_OK;
}

int32_t sv_map_positions(const sv_map *map, double *x, double *y) {
    SV_TRY(sv_require_ready(map));
    SV_REQUIRE(x);
    SV_REQUIRE(y);
    for (int64_t unit = 0; unit < map->units; unit++) {
        if (!map->method->polar) {
            sv_lattice_position(&map->lattice, unit, &x[unit], &y[unit]);
            continue;
        }
        double radius, angle;
        sv_polar_place(map, unit, &radius, &angle);
        x[unit] = radius * cos(angle);
        y[unit] = radius * sin(angle);
    }
    return SV_OK;
}

int32_t sv_map_neighbours(const sv_map *map, int64_t unit, int64_t *neighbours, int64_t *count) {
    SV_TRY(sv_require_ready(map));
    SV_REQUIRE(neighbours);
    SV_REQUIRE(count);
    if (unit < 0 || unit >= map->units)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the unit index %" PRId64 " is outside 0..%" PRId64, unit,
                       map->units - 1);
    const int64_t points = sv_lattice_neighbours(&map->lattice, sv_unit_point(map, unit), neighbours);
    *count = map->points ? 0 : points;
    for (int64_t i = 0; map->points && i < points; i++) {
        const int64_t *found =
            bsearch(&neighbours[i], map->points, map->units, sizeof *found, sv_compare_integers);
        if (found)
            neighbours[(*count)++] = found - map->points;
    }
    return SV_OK;
}

int32_t sv_map_umatrix(const sv_map *map, double *heights) {
    SV_TRY(sv_require_grid(map));
    SV_REQUIRE(heights);
    const int64_t columns = map->features;
    for (int64_t unit = 0; unit < map->units; unit++) {
        int64_t near[SV_MOST_NEIGHBOURS];
        const int64_t count = sv_lattice_neighbours(&map->lattice, unit, near);
        heights[unit] = 0;
        for (int64_t i = 0; i < count; i++)
            heights[unit] += sv_distance(SV_EUCLIDEAN, map->weights + unit * columns,
                                         map->weights + near[i] * columns, columns) /
                             (double)count;
    }
    return SV_OK;
}
