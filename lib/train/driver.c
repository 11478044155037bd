/* The epoch driver that every method shares. */
#include "train/batch.h"
#include "train/online.h"
#include "train/schedule.h"
#include "train/setup.h"
#include "train/start.h"

#include <somviz/predict.h>

#include <math.h>

typedef struct training {
    sv_map *map;
    sv_pool pool;
    sv_team *team;
    sv_source source;
    sv_shuffle order;
    sv_batch batch;
    sv_online online;
} training;

#define SCOPED_TRAINING(name) __attribute__((cleanup(close_training))) training name = {0}

static void close_training(training *job) {
    sv_team_stop(&job->team);
    sv_pool_release(&job->pool);
}

static int32_t prepare_rule(training *job) {
    const sv_map *map = job->map;
    if (!map->settings.online)
        return sv_batch_init(&job->batch, &job->pool, map, &job->source, job->team, true);

    /* Each row needs the weights that the last one left, so one thread takes them all. */
    sv_team_stop(&job->team);
    SV_TRY(sv_team_start(map->options, 0, &job->team));
    return sv_online_init(&job->online, &job->pool, map, &job->source, job->team);
}

/* A batch rule keeps one sample, so that it can converge. An online rule takes a new order each epoch. */
static int32_t run_epoch(training *job, int64_t rows) {
    sv_map *map = job->map;
    const bool online = map->settings.online, sampled = rows < job->source.data->rows;
    sv_random random = sv_random_stream(map->settings.seed, "row order", online ? map->schedule.position : 0);
    job->order = sv_shuffle_of(&random, job->source.data->rows);
    job->source.order = online || sampled ? &job->order : NULL;

    sv_epoch_result result;
    SV_TRY(sv_begin_epoch(map));
    if (online) {
        SV_TRY(sv_online_pass(&job->online, map, rows, sv_schedule_progress(&map->schedule, 0),
                              sv_schedule_progress(&map->schedule, 1), &result));
    } else {
        SV_TRY(sv_batch_gather(&job->batch, rows));
        SV_TRY(sv_batch_update(map, job->batch.search.sums.values, job->source.has_gaps, job->team, &result));
    }
    sv_end_epoch(map, result, sampled);
    return SV_OK;
}

int32_t sv_run_epochs(sv_map *map, const sv_matrix *data, const double *row_weights) {
    if (sv_option_given(map->options, "steps"))
        return SV_FAIL(
            SV_ERROR_OPTION,
            SV_OPTION("steps") " does not apply to a whole table, only to online training in pieces");
    SCOPED_TRAINING(job);
    job.map = map;
    SV_TRY(sv_open_training(map, data, row_weights, false, &job.team, &job.source));
    SV_TRY(sv_source_keep(&job.source, &job.pool, job.team));
    SV_TRY(prepare_rule(&job));
    const sv_schedule *schedule = &map->schedule;
    const int64_t sample = sv_sample_size(map, &job.source),
                  pause = sv_option_integer(map->options, "stop_after", INT64_MAX);
    sv_schedule_renew(&map->schedule);

    double done = 0;
    for (int64_t epoch = 0; epoch < pause && schedule->position < schedule->end; epoch++) {
        const int64_t rows = sv_schedule_is_early(map) ? sample : data->rows;
        const double share =
            (1 - done) * (double)rows / sv_schedule_rows_left(map, pause - epoch, sample, data->rows);
        sv_team_stage(job.team, "training", done, fmin(1, done + share));
        SV_TRY(run_epoch(&job, rows));
        done += share;
    }
    return SV_OK;
}

int32_t sv_train_batch(sv_map *map, const sv_matrix *data, const double *row_weights) {
    SV_REQUIRE(map);
    SV_TRY(sv_run_epochs(map, data, row_weights));
    return sv_map_target(map) >= 0 && sv_map_is_finished(map) ? sv_map_fit_predictor(map, data, row_weights)
                                                              : SV_OK;
}

static int32_t check_first_piece(const sv_map *map, const sv_matrix *piece) {
    enum { LEAST_ROWS = 10 };
    SV_TRY(sv_matrix_check(piece, 0));
    const bool stated =
        sv_option_is(map->options, "scale", "range") || sv_option_is(map->options, "scale", "none");
    if (map->ready || piece->rows >= LEAST_ROWS || (stated && !map->method->polar))
        return SV_OK;
    return SV_FAIL(SV_ERROR_DATA,
                   "the first piece sets the map's scale for good, so it needs at least %d rows, not %d",
                   LEAST_ROWS, (int)piece->rows);
}

/* A layout is for good too, and a few rows would leave it a few neurons. Even sectors need no rows. */
static int32_t settle_layout(sv_map *map, const sv_matrix *piece) {
    enum { LEAST_ROWS = 100 };
    if (map->ready || piece->rows >= LEAST_ROWS || sv_option_given(map->given, "layout") ||
        !sv_option_is(map->options, "layout", "fitted"))
        return SV_OK;
    SV_TRY(sv_options_set(map->options, "layout", "even"));
    SV_TRY(sv_options_set(map->options, "scale", sv_option_text(map->given, "scale")));
    SV_TRY(sv_options_set(map->given, "layout", "even"));
    return sv_settle_options(map->method, map->given, map->options);
}

/* A column that was constant in the first piece would otherwise be ignored for good. Units that were drawn
 * from the rows have stood at its constant, and move with it to its new scaled value. */
static int32_t admit_varying_columns(sv_map *map, const sv_matrix *piece, const double *weights) {
    sv_scaler *scaler = &map->scaler;
    bool any = false;
    for (int64_t column = 0; column < scaler->columns; column++) {
        if (!sv_scaler_admit(scaler, piece, weights, column))
            continue;
        const double move = (scaler->mean[column] - scaler->offset[column]) / scaler->span[column];
        for (int64_t unit = 0; (!map->method->polar || map->points) && unit < map->units; unit++) {
            map->weights[unit * map->features + scaler->first[column]] += move;
            if (map->points)
                map->homes[unit * map->features + scaler->first[column]] += move;
        }
        any = true;
    }
    return any ? sv_scaler_finish(scaler) : SV_OK;
}

static int32_t turn_online(sv_map *map) {
    if (map->settings.online || !map->method->turns_online ||
        (!map->ready && sv_option_given(map->given, "mode")))
        return SV_OK;
    SV_TRY(sv_options_set(map->options, "mode", "online"));
    SV_TRY(sv_settle_options(map->method, map->options, map->options));
    if (map->ready) {
        SV_TRY(sv_options_set(map->options, "final_rate", NULL));
        SV_TRY(sv_settle_final_rate(map->options));
    }
    map->settings = sv_settings_from(map->options);
    if (map->ready && map->epochs == 0 && !sv_option_given(map->options, "epochs"))
        map->schedule.length = map->schedule.end = sv_online_epochs(map);
    return SV_OK;
}

int32_t sv_train_online(sv_map *map, const sv_matrix *piece, const double *row_weights) {
    SV_REQUIRE(map);
    SV_TRY(turn_online(map));
    if (!map->settings.online)
        return SV_FAIL(SV_ERROR_OPTION,
                       "training on pieces, a row at a time, needs " SV_OPTION("mode") "=online");
    SV_TRY(check_first_piece(map, piece));
    SV_TRY(settle_layout(map, piece));
    SCOPED_TRAINING(job);
    job.map = map;
    SV_TRY(sv_open_training(map, piece, row_weights, true, &job.team, &job.source));
    SV_TRY(admit_varying_columns(map, piece, row_weights));
    SV_TRY(prepare_rule(&job));
    SV_TRY(sv_begin_epoch(map));
    const double total = (double)sv_schedule_steps(map), from = (double)map->schedule.steps / total;
    sv_epoch_result result;
    sv_team_stage(job.team, "training", 0, 1);
    SV_TRY(sv_online_pass(&job.online, map, piece->rows, from, from + (double)piece->rows / total, &result));
    sv_record_cost(map, result.cost);
    sv_schedule_add_steps(map, piece->rows);
    return SV_OK;
}
