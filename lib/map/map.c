/* The handle's life: its names, its shape, and when it is ready. */
#include "map/map.h"

#include "base/names.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void sv_map_destroy(sv_map *map) {
    if (!map)
        return;
    sv_pool *pools[] = {&map->naming, &map->fit, &map->labelling, &map->preparation, &map->given};
    for (int64_t i = 0; i < SV_COUNT(pools); i++)
        sv_pool_release(pools[i]);
    sv_options_destroy(map->options);
    free(map->costs);
    free(map);
}

int32_t sv_map_configure(sv_map *map, const sv_options *options) {
    SV_REQUIRE(map);
    SV_TRY(sv_options_allow(options, SV_RUNNING_OPTIONS, "a map that is already made"));
    sv_kernel kernel;
    SV_TRY(sv_kernel_choose(sv_option_text(options, "kernel"), 1, &kernel));
    return sv_options_take(map->options, options, SV_RUNNING_OPTIONS);
}

static int32_t replace_names(sv_map *map, const char *const *names, int64_t count) {
    SV_TRY(sv_column_names_replace(&map->naming, names, count, &map->names));
    map->columns = count;
    map->named = names != NULL;
    map->scaler.names = map->named ? map->names : NULL;
    return SV_OK;
}

int32_t sv_map_set_column_names(sv_map *map, const char *const *names, int64_t count) {
    SV_REQUIRE(map);
    SV_REQUIRE(names);
    const bool has_width = map->ready || map->survey;
    if (count < 1 || count > SV_MOST_COLUMNS || (has_width && count != map->columns))
        return SV_FAIL(SV_ERROR_ARGUMENT, "there are %" PRId64 " names, and the map takes %s%" PRId64, count,
                       has_width ? "" : "1 to ", has_width ? map->columns : SV_MOST_COLUMNS);
    return replace_names(map, names, count);
}

int32_t sv_map_check_width(const sv_map *map, int64_t columns) {
    if ((map->named || map->ready) && columns != map->columns)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the data has %" PRId64 " columns, and the map has %" PRId64,
                       columns, map->columns);
    if (columns < 1)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the data has no columns");
    const int most = map->method->polar ? SV_MOST_SECTORS : SV_MOST_COLUMNS;
    if (columns > most)
        return SV_FAIL(
            SV_ERROR_LIMIT, "the data has %" PRId64 " columns, and the limit is %d%s", columns, most,
            map->method->polar
                ? " sectors on a polar map: choose fewer columns, or " SV_BARE_OPTION("algorithm") "=som"
                : "");
    return SV_OK;
}

int32_t sv_map_begin(sv_map *map, int64_t columns) {
    SV_TRY(sv_map_check_width(map, columns));
    map->survey = NULL;
    sv_pool_release(&map->preparation);
    sv_pool_release(&map->fit);
    if (!map->named)
        SV_TRY(replace_names(map, NULL, columns));
    const sv_scale_kind kind = (sv_scale_kind)sv_option_choice(map->options, "scale", SV_SCALE_MINMAX);
    SV_TRY(sv_scaler_init(&map->scaler, &map->fit, kind, columns, map->named ? map->names : NULL));
    return sv_stated_range(map->options, &map->scaler.stated_low, &map->scaler.stated_high);
}

int32_t sv_planned_lattice(const sv_map *map, sv_lattice *lattice) {
    if (map->method->polar) {
        *lattice = (sv_lattice){.width = map->columns,
                                .height = sv_option_integer(map->options, "rings", 0),
                                .wraps_across = true};
        return SV_OK;
    }
    const bool toroidal = sv_option_is(map->options, "topology", "toroidal");
    *lattice = (sv_lattice){0, 0, sv_option_is(map->options, "lattice", "hex"), toroidal, toroidal};
    SV_TRY(sv_option_size(map->options, "grid", &lattice->width, &lattice->height));
    const int64_t units = lattice->width * lattice->height;
    if (units > SV_MOST_UNITS || sv_max(lattice->width, lattice->height) > SV_MOST_SIDE)
        return SV_FAIL(SV_ERROR_LIMIT,
                       SV_OPTION("grid") ": %s is %" PRId64 " units, whose weights need %.3g GiB of memory a "
                                                            "column; the limits are %d units and %d a side",
                       sv_option_text(map->options, "grid"), units, (double)units * 0x1p-27, SV_MOST_UNITS,
                       SV_MOST_SIDE);
    if (toroidal && lattice->hexagonal && lattice->height > 1 && lattice->height % 2)
        return SV_FAIL(
            SV_ERROR_OPTION,
            SV_OPTION("grid") ": a toroidal hexagonal map needs an even height, for its edges to meet");
    return SV_OK;
}

int32_t sv_map_shape(sv_map *map) {
    enum {
        TRAINING_BYTES_PER_WEIGHT = 32
    }; /* the weights, their float32 form, the sums and a worker's share */
    SV_TRY(sv_planned_lattice(map, &map->lattice));
    map->units = map->lattice.width * map->lattice.height;
    if (map->units == 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("grid") " must be set");
    SV_TRY(sv_check_memory((double)map->units * (double)map->columns * TRAINING_BYTES_PER_WEIGHT,
                           "a map of this size"));
    SV_TRY(sv_settle_final_rate(map->options));
    map->settings = sv_settings_from(map->options);
    map->weights = SV_NEW(&map->fit, map->units * map->columns, double);
    map->sectors = SV_NEW(&map->fit, map->method->polar ? map->columns : 0, int64_t);
    return map->fit.status;
}

static bool weights_are_usable(const double *weights, int64_t count) {
    bool usable = true;
    for (int64_t i = 0; i < count; i++)
        usable &= fabs(weights[i]) <= SV_MOST_WEIGHT;
    return usable;
}

static bool sectors_are_usable(const sv_map *map) {
    bool seen[SV_MOST_SECTORS] = {false};
    for (int64_t sector = 0; sector < map->columns; sector++) {
        const int64_t column = map->sectors[sector];
        if (column < 0 || column >= map->columns || seen[column])
            return false;
        seen[column] = true;
    }
    return map->top >= 1e-30 && map->top <= 1e15;
}

static bool labels_are_usable(const sv_map *map) {
    int64_t labelled = 0;
    for (int64_t unit = 0; unit < map->units; unit++) {
        if (map->unit_labels[unit] < -1 || map->unit_labels[unit] >= map->classes)
            return false;
        labelled += map->unit_labels[unit] >= 0;
    }
    return labelled > 0;
}

static bool schedule_is_usable(const sv_map *map) {
    const sv_schedule *at = &map->schedule;
    const int64_t most = INT64_MAX / 4;
    return at->length >= 1 && at->length <= SV_MOST_EPOCHS && at->position >= 0 && at->position <= at->end &&
           at->end <= most && at->steps >= 0 && at->steps <= most && map->scaler.rows >= 1 &&
           map->scaler.rows <= 1e18 && map->scaler.weight > 0 && isfinite(map->scaler.weight);
}

int32_t sv_map_make_ready(sv_map *map) {
    const char *fault = !weights_are_usable(map->weights, map->units * map->columns) ? "weights"
                        : map->method->polar && !sectors_are_usable(map)             ? "sectors"
                        : map->classes > 0 && !labels_are_usable(map)                ? "labels"
                        : !schedule_is_usable(map)                                   ? "training counts"
                                                                                     : NULL;
    if (fault)
        return SV_FAIL(SV_ERROR_DATA, "the map's %s are out of range", fault);
    sv_pool_release(&map->preparation);
    sv_pool_release(&map->given);
    map->survey = NULL;
    map->given_start.data = NULL;
    map->ready = true;
    return SV_OK;
}

int32_t sv_require_ready(const sv_map *map) {
    SV_REQUIRE(map);
    return map->ready ? SV_OK : SV_FAIL(SV_ERROR_STATE, "the map is not trained yet");
}

int32_t sv_require_polar(const sv_map *map) {
    SV_TRY(sv_require_ready(map));
    return map->method->polar
               ? SV_OK
               : SV_FAIL(SV_ERROR_STATE, "this needs a polar map, and %s is a grid map", map->method->name);
}

int32_t sv_require_grid(const sv_map *map) {
    SV_TRY(sv_require_ready(map));
    return map->method->polar
               ? SV_FAIL(SV_ERROR_STATE, "this needs a grid map, and %s is a polar map", map->method->name)
               : SV_OK;
}

int32_t sv_map_kernel(const sv_map *map, sv_kernel *kernel) {
    return sv_kernel_choose(sv_option_text(map->options, "kernel"), map->columns, kernel);
}
