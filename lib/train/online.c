#include "train/online.h"

#include "base/numbers.h"

#include <math.h>

/* The schedule moves in this many even steps, so that the neighbourhood is not worked out for every row. */
#define LEVELS 512.0

typedef struct passing {
    sv_online *online;
    int64_t rows;
    double from, to;
    double level, rate;
    double weight, squares;
} passing;

int32_t sv_online_init(sv_online *online, sv_pool *pool, const sv_map *map, const sv_source *source,
                       sv_team *team) {
    const int64_t columns = map->features, pitch = sv_round_up(map->units, SV_PAD);
    *online = (sv_online){
        .map = map,
        .routines = source->kernel.routines,
        .planes = {SV_NEW(pool, columns * pitch, float), SV_NEW(pool, columns, float), columns, pitch}};
    online->scores = SV_NEW(pool, pitch, float);
    online->a = SV_NEW(pool, pitch, float);
    online->b = SV_NEW(pool, pitch, float);
    online->shares = SV_NEW(pool, pitch, double);
    online->u = SV_NEW(pool, columns, float);
    online->v = SV_NEW(pool, columns, float);
    SV_TRY(sv_search_init(&online->tiles, pool, source, team, (sv_search_plan){.units = map->units}));
    online->homes = SV_NEW(pool, map->homes ? columns * pitch : 0, float);
    SV_TRY(pool->status);
    for (int64_t i = 0; map->homes && i < map->units * columns; i++)
        online->homes[i % columns * pitch + i / columns] =
            (float)(map->homes[i] - map->scaler.centre[i % columns]);
    for (int64_t column = 0; column < columns; column++)
        online->planes.centre[column] = (float)map->scaler.centre[column];
    /* Capping the heaviest rows' rate at 1 would rob them of weight, so every rate is lowered instead. */
    online->usual_weight = map->scaler.weight / map->scaler.rows;
    for (int64_t row = 0; source->weights && row < source->data->rows; row++)
        online->usual_weight = fmax(online->usual_weight, map->settings.rate * source->weights[row]);
    return sv_neighbourhood_init(&online->near, pool, map);
}

int64_t sv_online_winner(sv_online *online, const float *x, float *error) {
    const sv_planes *planes = &online->planes;
    online->routines->measure(planes, x, online->map->settings.metric, online->scores);
    const int64_t winner = online->routines->least(online->scores, online->map->units);
    float squares = 0;
    for (int64_t column = 0; column < planes->columns; column++) {
        online->v[column] = planes->values[column * planes->pitch + winner];
        online->u[column] = x[column] - online->v[column];
        squares += isnan(x[column]) ? 0 : online->u[column] * online->u[column];
    }
    *error = squares;
    return winner;
}

static void follow_schedule(passing *pass, int64_t position) {
    const sv_map *map = pass->online->map;
    const sv_settings *settings = &map->settings;
    const double progress =
        fmin(1, pass->from + (pass->to - pass->from) * (double)position / (double)pass->rows);
    const double level = floor(progress * LEVELS + 1e-6) / LEVELS;
    if (level == pass->level)
        return;
    pass->level = level;
    pass->rate = sv_scheduled(settings, settings->rate, settings->final_rate, level);
    if (!map->method->polar)
        sv_neighbourhood_set(&pass->online->near,
                             sv_scheduled(settings, settings->sigma, settings->final_sigma, level));
}

static void take_row(passing *pass, const sv_tile *tile, int64_t row) {
    sv_online *online = pass->online;
    float *x = sv_tile_row(tile, row);
    for (int64_t column = 0; tile->has_gaps && column < tile->columns; column++)
        x[column] = x[tile->columns + column] ? NAN : x[column];
    const double weight = tile->weights[row], rate = fmin(1, pass->rate * (weight / online->usual_weight));
    pass->squares += weight * online->map->method->step(online, x, (float)rate);
    pass->weight += weight;
}

static void take_rows(void *context, sv_matches *matches, double *partial) {
    const sv_tile *tile = &matches->cursor.tile;
    (void)partial;
    for (int64_t row = 0; row < tile->rows; row++) {
        follow_schedule(context, matches->first + row);
        if (tile->weights[row] > 0)
            take_row(context, tile, row);
    }
}

int32_t sv_online_pass(sv_online *online, sv_map *map, int64_t rows, double from, double to,
                       sv_epoch_result *result) {
    const int64_t columns = map->features, pitch = online->planes.pitch;
    const double *centre = map->scaler.centre;
    float *planes = online->planes.values;
    for (int64_t unit = 0; unit < map->units; unit++)
        for (int64_t column = 0; column < columns; column++)
            planes[column * pitch + unit] = (float)(map->weights[unit * columns + column] - centre[column]);

    passing pass = {online, rows, from, to, .level = -1};
    SV_TRY(sv_search_visit(&online->tiles, rows, take_rows, &pass, NULL));
    for (int64_t i = 0; i < columns * pitch; i++)
        if (!(fabsf(planes[i]) <= SV_MOST_WEIGHT / 2))
            return SV_FAIL(SV_ERROR_DATA, "training has diverged: the weights are past %g",
                           SV_MOST_WEIGHT / 2);

    for (int64_t unit = 0; unit < map->units; unit++)
        for (int64_t column = 0; column < columns; column++)
            map->weights[unit * columns + column] = planes[column * pitch + unit] + centre[column];
    *result = (sv_epoch_result){.cost = pass.weight > 0 ? pass.squares / pass.weight / 2 : 0};
    return SV_OK;
}
