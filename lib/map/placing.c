#include "map/placing.h"

#include <math.h>

static int32_t open_rows(sv_placing *placing, const sv_map *map, const sv_matrix *data, const double *weights,
                         const bool *hidden, sv_search_plan plan) {
    SV_TRY(sv_matrix_check(data, map->schema.columns));
    placing->map = map;
    placing->scaler = sv_scaler_hiding(&map->scaler, hidden);
    placing->source = (sv_source){.scaler = &placing->scaler, .data = data};
    SV_TRY(sv_map_kernel(map, &placing->source.kernel));
    const double work = (double)data->rows * (2.0 * (double)plan.units + 200) * (double)map->features;
    SV_TRY(sv_team_start(map->options, fmin(work, sv_work_in_blocks(data->rows)), &placing->team));
    SV_TRY(sv_scaler_check(&placing->scaler, data, placing->team, &placing->source.has_gaps));
    plan.metric = map->settings.metric;
    plan.winners = plan.sharpness == 0 || !map->points || placing->source.has_gaps;
    SV_TRY(sv_search_init(&placing->search, &placing->pool, &placing->source, placing->team, plan));
    if (plan.winners)
        sv_search_set_units(&placing->search, weights, INFINITY);
    sv_team_stage(placing->team, "placing rows", 0, 1);
    return SV_OK;
}

int32_t sv_placing_open_among(sv_placing *placing, const sv_map *map, const sv_matrix *data,
                              const double *weights, int64_t units) {
    return open_rows(placing, map, data, weights, map->hidden, (sv_search_plan){.units = units});
}

int32_t sv_placing_open(sv_placing *placing, const sv_map *map, const sv_matrix *data) {
    SV_TRY(sv_require_ready(map));
    return sv_placing_open_among(placing, map, data, map->weights, map->units);
}

int32_t sv_placing_open_hiding(sv_placing *placing, const sv_map *map, const sv_matrix *data,
                               const bool *hidden) {
    return open_rows(placing, map, data, map->weights, hidden, (sv_search_plan){.units = map->units});
}

int32_t sv_placing_open_softly(sv_placing *placing, const sv_map *map, const sv_matrix *data) {
    SV_TRY(sv_require_polar(map));
    SV_TRY(open_rows(placing, map, data, map->weights, map->hidden,
                     (sv_search_plan){.units = map->units, .sharpness = map->settings.sharpness}));
    SV_TRY(sv_blur_init(&placing->blur, &placing->pool, map));
    sv_blur_set(&placing->blur, map, &placing->search.neurons);
    return SV_OK;
}

void sv_placing_close(sv_placing *placing) {
    sv_team_stop(&placing->team);
    sv_pool_release(&placing->pool);
}

int32_t sv_placing_run(sv_placing *placing, sv_visitor visit, void *context, int64_t added,
                       const double **totals) {
    sv_totals sums;
    if (added > 0) {
        SV_TRY(sv_totals_init(&sums, &placing->pool, added, 0, sv_team_size(placing->team)));
        *totals = sums.values;
    }
    return sv_search_visit(&placing->search, placing->source.data->rows, visit, context,
                           added > 0 ? &sums : NULL);
}
