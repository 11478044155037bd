#include "train/batch.h"

#include "train/schedule.h"

#include <math.h>

int32_t sv_batch_init(sv_batch *batch, sv_pool *pool, const sv_map *map, const sv_source *source,
                      sv_team *team, bool repeats) {
    const bool soft = map->method->soft;
    batch->map = map;
    SV_TRY(
        sv_search_init(&batch->search, pool, source, team,
                       (sv_search_plan){map->units, map->settings.metric, .winners = !soft,
                                        .sharpness = soft ? map->settings.sharpness : 0, .sums = true,
                                        .repeats = repeats, .width = map->points ? 0 : map->lattice.width}));
    return soft ? sv_blur_init(&batch->blur, pool, map) : SV_OK;
}

int32_t sv_batch_gather(sv_batch *batch, int64_t rows) {
    const sv_map *map = batch->map;
    if (map->method->soft)
        sv_blur_set(&batch->blur, map, &batch->search.neurons);
    else
        sv_search_set_units(&batch->search, map->weights,
                            map->epochs > 0 ? map->costs[map->epochs - 1] : INFINITY);
    return sv_search_sum(&batch->search, rows);
}

int32_t sv_batch_update(sv_map *map, double *totals, bool may_have_gaps, sv_team *team,
                        sv_epoch_result *result) {
    const sv_unit_sums sums = sv_unit_sums_in(totals, map->units, map->features, may_have_gaps);
    if (!(*sums.weight > 0))
        return SV_FAIL(SV_ERROR_DATA,
                       "there are no rows to train on: every row is empty or has the weight 0");
    /* The first epoch is at the start of the schedule, and the last at its end. */
    const sv_schedule *schedule = &map->schedule;
    const double part =
        schedule->length > 1 ? (double)schedule->position / (double)(schedule->length - 1) : 1;
    return map->method->update(map, sums, sv_schedule_progress(schedule, part), team, result);
}
