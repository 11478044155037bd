/* A polar map's geometry: magnitudes and radii, where its neurons stand, and its arcs. */
#include "base/numbers.h"
#include "map/map.h"

#include <somviz/polar.h>

#include <math.h>

static double least_counted(const sv_map *map) {
    return map->scaler.kind == SV_SCALE_NONE ? -INFINITY : 0;
}

/* A stated range gives even a constant column a span, which would move a fan's rows off their scatter. */
static bool adds_to_radius(const sv_map *map, int64_t column) {
    const sv_scaler *scaler = &map->scaler;
    if (map->is_fan && !sv_feature_varies(scaler, scaler->first[column]))
        return false;
    return map->is_first_version || (scaler->span[column] != 0 && !sv_is_category(scaler, column));
}

double sv_magnitude(const sv_map *map, const double *x) {
    const sv_scaler *scaler = &map->scaler;
    const double least = least_counted(map);
    double sum = 0, imputed = 0, all = 0, known = 0;
    for (int64_t column = 0; column < scaler->columns; column++) {
        if (!adds_to_radius(map, column))
            continue;
        const double value = x[scaler->first[column]];
        sum += value > least ? value * value : 0;
        imputed += sv_square(scaler->centre[scaler->first[column]]);
        known += isnan(value) ? 0 : scaler->counts[column];
        all += scaler->counts[column];
    }
    return sqrt(known > 0 ? sum * (all / known) : imputed);
}

double sv_share_of_rim(const sv_map *map, double magnitude) {
    return fmax(map->hub + (1 - map->hub) * (magnitude - map->bottom) / (map->top - map->bottom), 0);
}

double sv_fan_angle(const sv_map *map, const double *x) {
    const double least = least_counted(map), across = x[map->arcs[0].feature],
                 up = map->arc_count > 1 ? x[map->arcs[1].feature] : 0;
    return isnan(across + up) ? NAN : atan2(fmax(up, least), fmax(across, least));
}

void sv_polar_place(const sv_map *map, int64_t unit, double *radius, double *angle) {
    const int64_t point = sv_unit_point(map, unit), ring = point / map->lattice.width;
    const double rings = (double)map->lattice.height;
    *radius = map->points ? map->hub * rings + (1 - map->hub) * ((double)ring + 0.5) : (double)ring + 1;
    *angle = 2 * M_PI * (double)(point % map->lattice.width) / (double)map->lattice.width;
}

/* A fitted map's spokes are far closer than its rings, so its neurons are adjacent by their distance. */
bool sv_units_adjacent(const sv_map *map, int64_t a, int64_t b) {
    if (!map->points)
        return sv_lattice_adjacent(&map->lattice, a, b);
    double radii[2], angles[2];
    sv_polar_place(map, a, &radii[0], &angles[0]);
    sv_polar_place(map, b, &radii[1], &angles[1]);
    return sv_square(radii[0]) + sv_square(radii[1]) - 2 * radii[0] * radii[1] * cos(angles[0] - angles[1]) <=
           2;
}

const sv_arc *sv_arc_at(const sv_map *map, double angle) {
    const sv_arc *first = map->arcs, *last = map->arcs + map->arc_count - 1;
    const double middle = (first->start + last->end) / 2, near = middle + remainder(angle - middle, 2 * M_PI);
    const sv_arc *arc = first;
    while (arc < last && near >= arc->end)
        arc++;
    return arc;
}

double sv_map_radius_of(const sv_map *map, double level) {
    if (!sv_map_rings(map))
        return NAN;
    double count = 0;
    for (int64_t column = 0; column < map->scaler.columns; column++)
        count += adds_to_radius(map, column) ? map->scaler.emphasis[column] : 0;
    return (double)map->lattice.height * sv_share_of_rim(map, fmax(level, 0) * sqrt(count));
}

int32_t sv_map_is_fan(const sv_map *map) {
    return sv_map_rings(map) && map->is_fan;
}

int32_t sv_map_sectors(const sv_map *map, int64_t *columns) {
    SV_TRY(sv_require_polar(map));
    SV_REQUIRE(columns);
    const int64_t count = map->schema.columns;
    for (int64_t i = 0; i < count; i++)
        columns[i] =
            sv_feature_column(&map->scaler, sv_arc_at(map, 2 * M_PI * (double)i / (double)count)->feature);
    return SV_OK;
}

int64_t sv_map_arc_count(const sv_map *map) {
    return sv_map_rings(map) ? map->arc_count : 0;
}

int32_t sv_map_arcs(const sv_map *map, double *starts, double *ends, int64_t *features) {
    SV_TRY(sv_require_polar(map));
    for (int64_t i = 0; i < map->arc_count; i++) {
        if (starts)
            starts[i] = map->arcs[i].start;
        if (ends)
            ends[i] = map->arcs[i].end;
        if (features)
            features[i] = map->arcs[i].feature;
    }
    return SV_OK;
}

int32_t sv_map_arc_details(const sv_map *map, double *middles, int64_t *seconds) {
    SV_TRY(sv_require_polar(map));
    for (int64_t i = 0; i < map->arc_count; i++) {
        if (middles)
            middles[i] = map->arcs[i].middle;
        if (seconds)
            seconds[i] = map->arcs[i].second;
    }
    return SV_OK;
}
