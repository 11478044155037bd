#include "train/schedule.h"

#include "base/numbers.h"

#include <math.h>

enum { LEAST_SAMPLE = 10000, SAMPLE_PER_UNIT = 25 };

/* The epochs on all rows that follow those on a sample. An online rule learns within an epoch, and a fitted
 * map's neurons start where they belong, so one is enough for those. */
static int64_t closing_epochs(const sv_map *map) {
    return map->settings.online || map->points ? 1 : 4;
}

double sv_schedule_progress(const sv_schedule *schedule, double part) {
    return fmin(1, ((double)schedule->position + part) / (double)schedule->length);
}

int64_t sv_schedule_steps(const sv_map *map) {
    const double rows = fmin((double)map->schedule.length * map->scaler.rows, 1e18);
    return sv_min(sv_option_integer(map->options, "steps", (int64_t)rows), (int64_t)1e18);
}

void sv_schedule_move_to(sv_map *map, int64_t position) {
    map->schedule.position = position;
    map->schedule.steps = (int64_t)(sv_schedule_progress(&map->schedule, 0) * (double)sv_schedule_steps(map));
}

void sv_schedule_add_steps(sv_map *map, int64_t rows) {
    sv_schedule *schedule = &map->schedule;
    const int64_t total = sv_schedule_steps(map);
    schedule->steps = sv_min(schedule->steps + rows, total);
    const double position = (double)schedule->steps / (double)total * (double)schedule->length;
    schedule->position = sv_clamp((int64_t)position, schedule->position, schedule->end);
}

/* Uneven weights make a sample worth fewer rows (Kish's design effect), so it must be that much larger. */
static double design_effect(const double *weights, int64_t rows) {
    double sum = 0, squares = 0;
    for (int64_t row = 0; weights && row < rows; row++) {
        sum += weights[row];
        squares += sv_square(weights[row]);
    }
    return squares > 0 ? (double)rows * squares / sv_square(sum) : 1;
}

int64_t sv_sample_size(const sv_map *map, const sv_source *source) {
    const int64_t rows = source->data->rows;
    if (!sv_option_applies(map->method, map->options, "sample"))
        return rows;
    const double enough =
        (double)sv_max(LEAST_SAMPLE, SAMPLE_PER_UNIT * map->units) * design_effect(source->weights, rows);
    const int64_t size =
        sv_option_integer(map->options, "sample", 2 * enough <= (double)rows ? (int64_t)enough : 0);
    return size > 0 ? sv_min(size, rows) : rows;
}

bool sv_schedule_is_early(const sv_map *map) {
    return map->schedule.position < map->schedule.end - closing_epochs(map);
}

double sv_schedule_rows_left(const sv_map *map, int64_t epochs, int64_t sample, int64_t rows) {
    const int64_t left = map->schedule.end - map->schedule.position, taken = sv_min(epochs, left);
    const int64_t early = sv_clamp(left - closing_epochs(map), 0, taken);
    return (double)early * (double)sample + (double)(taken - early) * (double)rows;
}

int32_t sv_begin_epoch(sv_map *map) {
    return sv_resize(&map->costs, sv_round_up(map->epochs + 1, 1024), sizeof *map->costs);
}

void sv_record_cost(sv_map *map, double cost) {
    map->costs[map->epochs++] = cost;
    map->limit = 0;
    sv_predictor_release(&map->predictor);
    sv_map_forget_labels(map);
}

void sv_end_epoch(sv_map *map, sv_epoch_result result, bool sampled) {
    sv_schedule *schedule = &map->schedule;
    sv_record_cost(map, result.cost);
    sv_schedule_move_to(map, schedule->position + 1);
    if (result.converged && sv_option_applies(map->method, map->options, "tolerance"))
        schedule->end = schedule->position + (sampled ? closing_epochs(map) : 0);
}

void sv_schedule_renew(sv_schedule *schedule) {
    if (schedule->position >= schedule->end)
        schedule->end = schedule->position + schedule->length;
}
