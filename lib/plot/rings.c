#include "plot/rings.h"

#include "map/map.h"

#include <somviz/polar.h>

#define INNERMOST 0.12 /* of the reach: a smaller ring has no room for its value */

/* A ring's value is `offset + span * level`. */
typedef struct unit {
    double offset, span;
    bool is_share;
} unit;

/* The data's own, if one straight line scales every column that has a size. */
static unit unit_of(const sv_scaler *scaler) {
    const unit of_levels = {0, 1, scaler->kind != SV_SCALE_NONE};
    if (scaler->kind != SV_SCALE_RANGE && scaler->kind != SV_SCALE_COMMON)
        return of_levels;
    unit shared = {0};
    for (int64_t column = 0; column < scaler->columns; column++) {
        const sv_field *field = &scaler->schema->fields[column];
        if (scaler->span[column] == 0 || field->kind == SV_CATEGORY)
            continue;
        const double span = scaler->span[column] * sqrt(scaler->emphasis[column]);
        if (shared.span == 0)
            shared = (unit){scaler->offset[column], span, false};
        if (scaler->curves[column].kind != SV_STRAIGHT || field->kind == SV_DATE || field->levels > 0 ||
            shared.span < 0 || fabs(span - shared.span) > 1e-12 * span ||
            scaler->offset[column] != shared.offset)
            return of_levels;
    }
    return shared.span > 0 ? shared : of_levels;
}

static sv_ticks quarters_or_round(sv_interval levels) {
    const double first = ceil(4 * levels.low), count = floor(4 * levels.high + 1e-6) - first + 1;
    if (count < 3 || count > SV_MOST_RINGS)
        return sv_round_ticks(levels, SV_MOST_RINGS, 0);
    sv_ticks ticks = {.step = 0.01};
    for (; ticks.count < count; ticks.count++)
        ticks.values[ticks.count] = (first + ticks.count) / 4;
    return ticks;
}

static const char *meaning_of(const sv_scaler *scaler, unit values) {
    if (values.is_share)
        return "Distance from the centre is how high a row’s values are overall, from 0% (at the bottom of "
               "every column’s scale) to 100% (at the top).";
    return scaler->kind == SV_SCALE_NONE
               ? "Distance from the centre is how far a row’s values are from zero overall, above or below: "
                 "a row with every "
                 "value equal to a ring’s number belongs on that ring."
               : "Distance from the centre is how high a row’s values are overall: a row with every value "
                 "equal to a ring’s number belongs on that ring.";
}

sv_rings sv_rings_of(const sv_map *map, double reach) {
    const double top = sv_map_top(map), at_top = sv_map_radius_of(map, top),
                 slope = (sv_map_radius_of(map, 2 * top) - at_top) / top;
    if (!(slope > 0))
        return (sv_rings){.meaning = "No column has a size, so distance from the centre says nothing."};
    const unit values = unit_of(&map->scaler);
    const sv_interval range = {values.offset +
                                   values.span * fmax(top + (INNERMOST * reach - at_top) / slope, 0),
                               values.offset + values.span * (top + (reach - at_top) / slope)};
    const sv_ticks ticks =
        values.is_share ? quarters_or_round(range) : sv_round_ticks(range, SV_MOST_RINGS, 0);
    sv_rings rings = {ticks.count, .meaning = meaning_of(&map->scaler, values)};
    for (int i = 0; i < ticks.count; i++)
        rings.at[i] =
            (struct sv_ring){sv_map_radius_of(map, (ticks.values[i] - values.offset) / values.span),
                             (values.is_share ? sv_share_text : sv_value_text)(ticks.values[i], ticks.step)};
    return rings;
}
