/* Grid maps from weights that the caller has. */
#include "train/schedule.h"
#include "train/setup.h"
#include "train/start.h"

#include <somviz/grid.h>

#include <inttypes.h>
#include <math.h>

int32_t sv_map_set_start(sv_map *map, const sv_matrix *weights) {
    SV_REQUIRE(map);
    if (map->ready || map->method->polar)
        return SV_FAIL(SV_ERROR_STATE, "only a grid map that is not yet trained takes starting weights");
    if (sv_option_is(map->options, "start", "sample"))
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("start") " does not apply to given weights");
    SV_TRY(sv_matrix_check(weights, sv_map_columns(map)));
    sv_lattice lattice;
    SV_TRY(sv_planned_lattice(map, &lattice));
    if (lattice.width * lattice.height != weights->rows)
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_OPTION("grid") " must be set to a size of %" PRId64
                                         " units, one for each row of weights",
                       weights->rows);

    SV_SCOPED_POOL(pool);
    const sv_schema *schema = sv_map_schema(map);
    const int64_t columns = weights->columns;
    double *copy = SV_NEW(&pool, weights->rows * columns, double);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < weights->rows * columns; i++) {
        copy[i] = sv_matrix_at(weights, i / columns, i % columns);
        const sv_field *field = schema ? &schema->fields[i % columns] : NULL;
        if (!isfinite(copy[i]) || (field && field->kind == SV_CATEGORY && sv_level_of(field, copy[i]) < 0))
            return SV_FAIL_AT(SV_ERROR_DATA, i / columns, i % columns,
                              "row %" PRId64 ", column %" PRId64 " of the weights is %g", i / columns + 1,
                              i % columns + 1, copy[i]);
    }
    sv_pool_release(&map->given_weights);
    sv_pool_adopt(&map->given_weights, &pool);
    map->given_start = (sv_matrix)SV_MATRIX_F64(copy, weights->rows, columns);
    map->survey = NULL; /* a set-up in pieces begins again, and checks their width */
    return SV_OK;
}

void sv_start_as_given(sv_map *map) {
    for (int64_t unit = 0; unit < map->units; unit++)
        sv_scale_row(&map->scaler, &map->given_start, unit, map->weights + unit * map->features);
}

static int32_t adopt_weights(sv_map *map, const sv_matrix *weights) {
    SV_SCOPED_TEAM(team);
    sv_source source;
    SV_TRY(sv_map_set_start(map, weights));
    SV_TRY(sv_open_training(map, weights, NULL, false, &team, &source));
    sv_schedule_move_to(map, map->schedule.end);
    return SV_OK;
}

int32_t sv_map_from_weights(const sv_options *options, const sv_matrix *weights, sv_map **map) {
    SV_TRY(sv_map_create(options, map));
    const int32_t status = adopt_weights(*map, weights);
    if (status != SV_OK) {
        sv_map_destroy(*map);
        *map = NULL;
    }
    return status;
}
