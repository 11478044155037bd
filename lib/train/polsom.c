/* PolSOM: Eq. 1 of Xu, Xu and Chow, "PPoSOM". */
#include "base/numbers.h"
#include "train/online.h"
#include "train/start.h"

#include <math.h>

/* The paper prints its two rates in the order that would move neighbours more than the winner. */
#define NEIGHBOUR_SHARE 0.5F
#define PAPERS_RATE 0.1
#define STEPS_PER_NEURON 5.0

/* `sigma` and `sharpness` only spread rows within a sector, as they do for PPoSOM. */
static const sv_clause clauses[] = {
    {.defaults = "mode=online layout=even schedule=linear order=similar sigma=0.5 sharpness=4"},
};

/* Nothing in Eq. 1 holds a neuron to its attribute, so long training leaves the sectors' names meaningless.
 * By default it lasts a few steps for each neuron, and where one epoch is already more, the rate is that much
 * lower. */
static int32_t start(sv_map *map, const sv_survey *survey) {
    SV_TRY(sv_choose_sectors(map, survey));
    const double epochs = STEPS_PER_NEURON *
                          (double)(sv_option_integer(map->options, "rings", 0) * map->lattice.width) /
                          map->scaler.rows;
    map->schedule.length = sv_max(1, llround(epochs));
    SV_TRY(sv_default_real(map->options, "rate", fmax(1e-8, PAPERS_RATE * fmin(1, epochs))));
    return sv_start_evenly(map, survey);
}

static void move_towards(sv_planes *planes, int64_t unit, const float *x, float rate) {
    for (int64_t column = 0; column < planes->columns; column++) {
        float *w = &planes->values[column * planes->pitch + unit];
        *w += isnan(x[column]) ? 0 : rate * (x[column] - *w);
    }
}

static float step(sv_online *online, const float *x, float rate) {
    float error;
    const int64_t d = online->map->lattice.width, winner = sv_online_winner(online, x, &error),
                  sector = winner % d;
    const int64_t neighbours[] = {winner - d, winner + d, d > 1 ? winner - sector + (sector + 1) % d : -1,
                                  d > 2 ? winner - sector + (sector + d - 1) % d : -1};
    move_towards(&online->planes, winner, x, rate);
    for (int64_t i = 0; i < SV_COUNT(neighbours); i++)
        if (neighbours[i] >= 0 && neighbours[i] < online->map->units)
            move_towards(&online->planes, neighbours[i], x, NEIGHBOUR_SHARE * rate);
    return error;
}

const sv_method sv_polsom = {
    .name = "polsom",
    .polar = true,
    .options = "layout rings order beta sigma sharpness rate final_rate schedule",
    .clauses = clauses,
    .clause_count = SV_COUNT(clauses),
    .start = start,
    .step = step,
};
