/* The handle's life: its names, its shape, and when it is ready. */
#include "map/map.h"

#include "base/buffer.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void sv_map_destroy(sv_map *map) {
    if (!map)
        return;
    sv_pool *pools[] = {&map->naming,        &map->fit,    &map->labelling,     &map->preparation,
                        &map->given_weights, &map->hiding, &map->predictor.pool};
    for (int64_t i = 0; i < SV_COUNT(pools); i++)
        sv_pool_release(pools[i]);
    sv_schema_release(&map->schema);
    sv_options_destroy(map->options);
    sv_options_destroy(map->given);
    free(map->costs);
    free(map);
}

int32_t sv_map_configure(sv_map *map, const sv_options *options) {
    SV_REQUIRE(map);
    SV_TRY(sv_options_allow(options, SV_RUNNING_OPTIONS, "a map that is already made"));
    sv_kernel kernel;
    SV_TRY(sv_kernel_choose(sv_option_text(options, "kernel"), 1, &kernel));
    if (map->ready)
        SV_TRY(sv_map_hide(map, options));
    return sv_options_take(map->options, options, SV_RUNNING_OPTIONS);
}

static bool is_named(const sv_map *map) {
    return map->schema.columns > 0 && !map->schema.numbered;
}

static int32_t name_features(const sv_schema *schema, const sv_scaler *scaler, sv_pool *pool,
                             const char ***names) {
    *names = SV_NEW(pool, scaler->features, const char *);
    for (int64_t column = 0; column < schema->columns && pool->status == SV_OK; column++) {
        const sv_field *field = &schema->fields[column];
        const char **own = *names + scaler->first[column];
        *own = schema->names[column];
        for (int64_t level = 0; field->kind == SV_CATEGORY && level < field->levels; level++) {
            SV_SCOPED_BUFFER(name);
            sv_buffer_printf(&name, "%s: %s", schema->names[column], field->level_names[level]);
            SV_TRY(name.status);
            own[level] = sv_pool_text(pool, name.data);
        }
    }
    return pool->status;
}

int32_t sv_map_set_column_names(sv_map *map, const char *const *names, int64_t count) {
    SV_REQUIRE(map);
    SV_REQUIRE(names);
    const int64_t columns = map->schema.columns;
    const bool has_width = map->ready || map->survey || sv_schema_is_typed(&map->schema);
    if (count < 1 || count > SV_MOST_COLUMNS || (has_width && count != columns))
        return SV_FAIL(SV_ERROR_ARGUMENT, "there are %" PRId64 " names, and the map takes %s%" PRId64, count,
                       has_width ? "" : "1 to ", has_width ? columns : SV_MOST_COLUMNS);
    SV_SCOPED_SCHEMA(renamed);
    SV_SCOPED_POOL(naming);
    const char **feature_names = NULL;
    SV_TRY(sv_schema_replace(&renamed, count == columns ? &map->schema : NULL, names, count));
    if (map->ready)
        SV_TRY(name_features(&renamed, &map->scaler, &naming, &feature_names));
    if (map->ready || map->survey)
        SV_TRY(sv_rename_in_curve_lists(map->options, &map->schema, &renamed));
    sv_schema_move(&map->schema, &renamed);
    sv_pool_release(&map->naming);
    sv_pool_adopt(&map->naming, &naming);
    map->feature_names = feature_names;
    return SV_OK;
}

const sv_schema *sv_map_schema(const sv_map *map) {
    return map && (map->ready || is_named(map)) ? &map->schema : NULL;
}

static int32_t check_sectors(const sv_map *map, int64_t count, const char *what) {
    if (!map->method->polar || count <= SV_MOST_SECTORS)
        return SV_OK;
    return SV_FAIL(SV_ERROR_LIMIT,
                   "the data has %" PRId64 " %s, and the limit is %d sectors on a polar map: choose fewer "
                   "columns, or " SV_BARE_OPTION("algorithm") "=som",
                   count, what, SV_MOST_SECTORS);
}

int32_t sv_map_check_width(const sv_map *map, int64_t columns) {
    if (sv_map_schema(map) && columns != map->schema.columns)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the data has %" PRId64 " columns, and the map has %" PRId64,
                       columns, map->schema.columns);
    if (columns < 1)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the data has no columns");
    SV_TRY(check_sectors(map, columns, "columns"));
    return columns <= SV_MOST_COLUMNS
               ? SV_OK
               : SV_FAIL(SV_ERROR_LIMIT, "the data has %" PRId64 " columns, and the limit is %d", columns,
                         SV_MOST_COLUMNS);
}

/* Two columns are drawn as their scatter, whose gaps the default's ranks would close. */
static int32_t settle_scale(sv_map *map) {
    if (sv_option_given(map->given, "scale") || sv_option_given(map->given, "range") ||
        !sv_option_is(map->options, "layout", "fitted"))
        return SV_OK;
    bool is_scatter = map->schema.columns <= 2;
    for (int64_t column = 0; column < map->schema.columns; column++)
        is_scatter &= map->schema.fields[column].kind != SV_CATEGORY;
    return sv_options_set(map->options, "scale", is_scatter ? NULL : "robust");
}

int32_t sv_map_begin(sv_map *map) {
    map->survey = NULL;
    sv_pool_release(&map->preparation);
    sv_pool_release(&map->fit);
    map->weights = map->homes = NULL;
    map->points = NULL;
    if (map->method->polar && sv_schema_target(&map->schema) >= 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("target") " does not apply to %s", map->method->name);
    SV_TRY(settle_scale(map));
    SV_TRY(sv_scaler_init(&map->scaler, &map->fit, &map->schema, map->options, SV_SCALE_MINMAX));
    map->features = map->scaler.features;
    map->scaler.keeps_draw = sv_option_is(map->options, "layout", "fitted");
    return check_sectors(map, map->features, "columns and levels");
}

int32_t sv_planned_lattice(const sv_map *map, sv_lattice *lattice) {
    if (map->method->polar) {
        *lattice = (sv_lattice){.width = map->lattice.width,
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

/* A neuron's home is (ring * top / rings) (1 + e_a) / sqrt(d + 3), for d sectors and its own attribute a: its
 * ring's base weight in every attribute, and twice that in a. A feature without a sector stays at its value.
 */
static int32_t lay_out_evenly(sv_map *map) {
    const int64_t sectors = map->arc_count = map->lattice.width;
    const double width = 2 * M_PI / (double)sectors;
    map->hub = map->bottom = 0;
    map->is_fan = false;
    map->arcs = SV_NEW(&map->fit, sectors, sv_arc);
    map->homes = SV_NEW(&map->fit, map->units * map->features, double);
    SV_TRY(map->fit.status);
    for (int64_t i = 0; i < sectors; i++)
        map->arcs[i] = (sv_arc){((double)i - 0.5) * width, ((double)i + 0.5) * width, (double)i * width,
                                map->sectors[i], -1};
    for (int64_t unit = 0; unit < map->units; unit++) {
        const int64_t ring = unit / sectors + 1;
        const double base = (double)ring * map->top / (double)map->lattice.height / sqrt((double)sectors + 3);
        double *home =
            memcpy(map->homes + unit * map->features, map->scaler.centre, map->features * sizeof *home);
        for (int64_t i = 0; i < sectors; i++)
            home[map->sectors[i]] = i == unit % sectors ? 2 * base : base;
    }
    return SV_OK;
}

int32_t sv_map_shape(sv_map *map) {
    enum {
        TRAINING_BYTES_PER_WEIGHT = 32
    }; /* the weights, their float32 form, the sums and a worker's share */
    SV_TRY(sv_planned_lattice(map, &map->lattice));
    map->units = map->points ? map->units : map->lattice.width * map->lattice.height;
    if (map->units == 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("grid") " must be set");
    SV_TRY(sv_check_memory((double)map->units * (double)map->features * TRAINING_BYTES_PER_WEIGHT,
                           "a map of this size"));
    SV_TRY(sv_settle_final_rate(map->options));
    map->settings = sv_settings_from(map->options);
    map->weights = map->weights ? map->weights : SV_NEW(&map->fit, map->units * map->features, double);
    SV_TRY(map->fit.status);
    return map->method->polar && !map->points ? lay_out_evenly(map) : SV_OK;
}

static bool weights_are_usable(const double *weights, int64_t count) {
    bool usable = true;
    for (int64_t i = 0; i < count; i++)
        usable &= fabs(weights[i]) <= SV_MOST_WEIGHT;
    return usable;
}

static bool sectors_are_usable(const sv_map *map) {
    bool seen[SV_MOST_SECTORS] = {false};
    bool usable = map->top >= 1e-30 && map->top <= 1e15 && map->bottom >= 0 && map->hub >= 0 &&
                  map->hub < 1 && map->top - map->bottom >= 1e-10 * map->top &&
                  weights_are_usable(map->homes, map->units * map->features);
    for (const sv_arc *arc = map->arcs; arc < map->arcs + map->arc_count; arc++) {
        usable &= (map->points || !seen[arc->feature]) && arc->start < arc->end && arc->start >= -2 * M_PI &&
                  arc->end <= map->arcs->start + 2 * M_PI + 1e-9 && fabs(arc->middle) <= 4 * M_PI &&
                  (arc == map->arcs || arc->start >= arc[-1].end - 1e-9);
        seen[arc->feature] = true;
    }
    for (int64_t unit = 1; map->points && unit < map->units; unit++)
        usable &= map->points[unit] > map->points[unit - 1];
    return usable;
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
    const char *fault = !weights_are_usable(map->weights, map->units * map->features) ? "weights"
                        : map->method->polar && !sectors_are_usable(map)              ? "sectors"
                        : map->classes > 0 && !labels_are_usable(map)                 ? "labels"
                        : !schedule_is_usable(map)                                    ? "training counts"
                                                                                      : NULL;
    if (fault)
        return SV_FAIL(SV_ERROR_DATA, "the map's %s are out of range", fault);
    SV_TRY(sv_map_hide(map, map->options));
    sv_pool_release(&map->naming);
    SV_TRY(name_features(&map->schema, &map->scaler, &map->naming, &map->feature_names));
    sv_pool_release(&map->preparation);
    sv_pool_release(&map->given_weights);
    sv_options_destroy(map->given);
    map->given = NULL;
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
    return sv_kernel_choose(sv_option_text(map->options, "kernel"), map->features, kernel);
}
