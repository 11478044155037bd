/* Kohonen's self-organizing map. */
#include "base/numbers.h"
#include "train/online.h"
#include "train/start.h"

#include <math.h>

enum { BATCH_EPOCHS = 30 };
#define START_DEVIATIONS 3.0 /* that the first weights span along each axis */

static const sv_clause clauses[] = {
    {.defaults = "mode=batch schedule=exponential"},
    {"mode", "batch", .refuses = "rate"},
    {"mode", "online", .defaults = "rate=0.5"},
};

/* Wide enough at first to order the map, and at the end just wide enough to keep it ordered. */
static int32_t choose_sigmas(sv_map *map, const sv_lattice *lattice) {
    const bool bubble = map->settings.bubble;
    const double first = (bubble ? 0.5 : 0.3) * (double)sv_max(lattice->width, lattice->height);
    const double last = bubble ? 1 : 0.6;
    return sv_default_sigmas(map->options, first, last);
}

static int32_t start(sv_map *map, const sv_survey *survey) {
    sv_lattice lattice;
    SV_TRY(sv_choose_grid(map, survey, 4, &lattice));
    SV_TRY(choose_sigmas(map, &lattice));
    SV_TRY(sv_map_shape(map));
    map->schedule.length = map->settings.online ? sv_online_epochs(map) : BATCH_EPOCHS;
    if (map->given_start.data) {
        sv_start_as_given(map);
    } else if (sv_option_is(map->options, "start", "sample")) {
        sv_start_from_sample(map, survey);
    } else {
        double steps[2];
        sv_grid_extents(&lattice, steps);
        for (int axis = 0; axis < 2; axis++)
            steps[axis] = START_DEVIATIONS * survey->deviations[axis] / fmax(steps[axis], 1);
        sv_start_on_plane(map, survey, steps);
    }
    return SV_OK;
}

/* Each unit becomes the mean of all rows, weighted by h of their winners. The neighbourhood never meets the
 * rows: it smooths their sums, once an epoch. A unit that no row reaches keeps its weights. */
static int32_t update(sv_map *map, sv_unit_sums sums, double progress, sv_team *team,
                      sv_epoch_result *result) {
    const int64_t columns = map->features;
    SV_SCOPED_POOL(pool);
    sv_neighbourhood near;
    SV_TRY(sv_neighbourhood_init(&near, &pool, map));
    sv_neighbourhood_set(
        &near, sv_scheduled(&map->settings, map->settings.sigma, map->settings.final_sigma, progress));
    *result = (sv_epoch_result){
        .cost = sv_unit_sums_cost(sums, map->weights, map->scaler.centre, map->units, columns)};

    double *observed = sums.lost;
    for (int64_t unit = 0; observed && unit < map->units; unit++)
        for (int64_t i = unit * columns; i < (unit + 1) * columns; i++)
            observed[i] = sums.mass[unit] - sums.lost[i];
    SV_TRY(sv_smooth_in_team(&near, sums.pull, columns, team));
    SV_TRY(sv_smooth_in_team(&near, observed ? observed : sums.mass, observed ? columns : 1, team));
    const double *centre = map->scaler.centre;
    for (int64_t unit = 0; unit < map->units; unit++) {
        double *restrict w = map->weights + unit * columns;
        const double *pull = sums.pull + unit * columns, mass = sums.mass[unit];
        for (int64_t column = 0; !observed && mass > 0 && column < columns; column++)
            w[column] = centre[column] + pull[column] / mass;
        for (int64_t column = 0; observed && column < columns; column++)
            if (observed[unit * columns + column] > 0)
                w[column] = centre[column] + pull[column] / observed[unit * columns + column];
    }
    return SV_OK;
}

/* w += rate h (x - w), as the pull from the winner to the row plus the pull towards the winner. */
static float step(sv_online *online, const float *x, float rate) {
    float error;
    int64_t first, end;
    sv_neighbourhood_around(&online->near, sv_online_winner(online, x, &error), rate, online->a, &first,
                            &end);
    online->routines->nudge(&online->planes, first, end, online->a, online->u, online->a, online->v);
    return error;
}

const sv_method sv_som = {
    .name = "som",
    .options = "grid lattice topology neighbourhood distance start schedule sigma final_sigma rate "
               "final_rate target",
    .clauses = clauses,
    .clause_count = SV_COUNT(clauses),
    .start = start,
    .update = update,
    .step = step,
};
