/* ViSOM (Yin): Eq. 3 of Xu, Xu and Chow, "PPoSOM". Distances on the map stand for distances in the data. */
#include "base/numbers.h"
#include "train/online.h"
#include "train/start.h"
#include "train/visom_batch.h"

#include <math.h>

/* A row's place is its winner's, so the map needs more units than a SOM to show distances. */
enum { LEAST_UNITS = 400 };
enum { BATCH_EPOCHS = 50 };    /* a stiff grid bends only a little in each */
#define SPANNED_DEVIATIONS 6.0 /* of each principal axis, under the automatic lambda */

static const sv_clause clauses[] = {
    {.defaults = "mode=batch schedule=exponential"},
    {"rate", NULL, .defaults = "mode=online"},
    {"final_rate", NULL, .defaults = "mode=online"},
    {"steps", NULL, .defaults = "mode=online"},
    {"mode", "batch", .refuses = "rate"},
    {"mode", "online", .defaults = "rate=0.05"},
};

static int32_t choose_defaults(sv_map *map, const sv_survey *survey, const sv_lattice *lattice) {
    double extents[2], lambda = 0;
    sv_grid_extents(lattice, extents);
    for (int axis = 0; axis < 2 && extents[axis] > 0; axis++)
        lambda = fmax(lambda, SPANNED_DEVIATIONS * survey->deviations[axis] / extents[axis]);
    SV_TRY(sv_default_real(map->options, "lambda", lambda > 1e-20 ? lambda : 1));
    const double first = 0.3 * extents[0], last = fmax(2, 0.15 * extents[0]);
    return sv_default_sigmas(map->options, first, last);
}

/* From random weights the lateral force overflows within ten steps, so start flat and lambda apart. */
static int32_t start(sv_map *map, const sv_survey *survey) {
    sv_lattice lattice;
    SV_TRY(sv_choose_grid(map, survey, LEAST_UNITS, &lattice));
    SV_TRY(choose_defaults(map, survey, &lattice));
    SV_TRY(sv_map_shape(map));
    map->schedule.length = map->settings.online ? sv_online_epochs(map) : BATCH_EPOCHS;
    if (map->given_start.data)
        sv_start_as_given(map);
    else
        sv_start_on_plane(map, survey, (double[]){map->settings.lambda, map->settings.lambda});
    return SV_OK;
}

/* b = a (d / (Delta lambda) - 1). Capped at a, it never carries a unit past the winner. */
static void weigh_lateral_forces(sv_online *online, int64_t winner, int64_t first, int64_t end) {
    const sv_lattice *lattice = &online->map->lattice;
    const int width = (int)lattice->width;
    const float lambda = (float)online->map->settings.lambda;
    double winner_x, winner_y;
    sv_lattice_position(lattice, winner, &winner_x, &winner_y);
    online->routines->measure(&online->planes, online->v, SV_EUCLIDEAN, online->scores);
    memset(online->b + first, 0, (end - first) * sizeof *online->b);
    for (int64_t unit = first / width * width; unit < sv_min(end, online->map->units); unit += width) {
        double row_x, row_y;
        sv_lattice_position(lattice, unit, &row_x, &row_y);
        const float left = (float)(row_x - winner_x), down = (float)sv_square(row_y - winner_y);
        const float *restrict a = online->a + unit, *restrict squared = online->scores + unit;
        float *restrict b = online->b + unit;
        for (int x = 0; x < width; x++) {
            const float across = left + (float)x;
            const float stretch = sqrtf(squared[x] / (across * across + down + 1e-30F)) / lambda;
            b[x] = a[x] * (stretch < 2 ? stretch - 1 : 1);
        }
    }
}

static float step(sv_online *online, const float *x, float rate) {
    float error;
    int64_t first, end;
    const int64_t winner = sv_online_winner(online, x, &error);
    sv_neighbourhood_around(&online->near, winner, rate, online->a, &first, &end);
    weigh_lateral_forces(online, winner, first, end);
    online->routines->nudge(&online->planes, first, end, online->a, online->u, online->b, online->v);
    return error;
}

const sv_method sv_visom = {
    .name = "visom",
    .turns_online = true,
    .options = "grid lattice neighbourhood lambda schedule sigma final_sigma rate final_rate target",
    .clauses = clauses,
    .clause_count = SV_COUNT(clauses),
    .start = start,
    .update = sv_visom_update,
    .step = step,
};
