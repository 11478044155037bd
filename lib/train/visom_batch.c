/* Each unit takes the mean, weighted by h, of the steps that Eq. 3 gives it for all rows. The rows of one
 * winner push it sideways alike, so that part costs units x winners, in two products. */
#include "train/visom_batch.h"

#include "base/numbers.h"
#include "map/neighbourhood.h"

#include <math.h>

enum { TASK_UNITS = 2 * SV_ROW_PAD, WINNERS_AT_ONCE = 256 };
#define LEAST_REACH 1e-12 /* of all weight: a unit with less of it under h stays where it is */
#define LEAST_H 1e-20     /* less adds nothing to that, and would leave float32's range */

/* For one offset on the grid. */
typedef struct spring {
    float h, h_by_length; /* the length is Delta lambda */
} spring;

/* Up to WINNERS_AT_ONCE of the units that won rows, less the centre. */
typedef struct winner_block {
    int64_t count;
    float *rows;                /* each has its weights, and then a 1 */
    float *planes;              /* the same by feature */
    float *half_norms, *shares; /* -|w|^2 / 2, and of all weight */
    int32_t *places;
} winner_block;

typedef struct epoch {
    const sv_map *map;
    sv_team *team;
    sv_kernel kernel;
    int64_t width;         /* of a winner's row */
    const spring *springs; /* by the winner's place less the unit's */
    winner_block *groups;
    int64_t group_count;
    const double *reach; /* by unit: the sum of h over the rows */
    double weight;
    double *steps; /* units x features */
} epoch;

/* In half steps, on rows so long that the difference of two places tells their offset. */
static int64_t place_of(const sv_lattice *lattice, int64_t unit) {
    const int64_t row = unit / lattice->width;
    return row * 4 * lattice->width + 2 * (unit % lattice->width) + sv_lattice_shift(lattice, row);
}

static int32_t make_springs(epoch *job, sv_pool *pool, const sv_neighbourhood *near) {
    const sv_lattice *lattice = near->lattice;
    const int64_t pitch = 4 * lattice->width;
    spring *springs = SV_NEW(pool, 2 * lattice->height * pitch, spring);
    SV_TRY(pool->status);
    job->springs = springs += lattice->height * pitch;
    for (int64_t rows = 0; rows < lattice->height; rows++) {
        for (int64_t half_steps = rows == 0; half_steps < 2 * lattice->width; half_steps++) {
            const double squared = sv_lattice_across(lattice, half_steps) + sv_lattice_down(lattice, rows);
            const double h = near->bubble ? squared <= sv_square(near->sigma)
                                          : near->across[half_steps] * near->down[rows];
            if (h < LEAST_H)
                continue;
            const spring own = {(float)h, (float)(h / (sqrt(squared) * job->map->settings.lambda))};
            springs[rows * pitch + half_steps] = springs[rows * pitch - half_steps] = own;
            springs[-rows * pitch + half_steps] = springs[-rows * pitch - half_steps] = own;
        }
    }
    return SV_OK;
}

/* Returns the squared norm. */
static float narrow_unit(const sv_map *map, int64_t unit, float *w) {
    double norm = 0;
    for (int64_t feature = 0; feature < map->features; feature++) {
        w[feature] = (float)(map->weights[unit * map->features + feature] - map->scaler.centre[feature]);
        norm += sv_square(w[feature]);
    }
    return (float)norm;
}

static int32_t pack_winners(epoch *job, sv_pool *pool, const double *mass) {
    const sv_map *map = job->map;
    job->groups = SV_NEW(pool, sv_divide_up(map->units, WINNERS_AT_ONCE), winner_block);
    SV_TRY(pool->status);
    winner_block *group = NULL;
    for (int64_t unit = 0; unit < map->units; unit++) {
        if (mass[unit] == 0)
            continue;
        if (!group || group->count == WINNERS_AT_ONCE) {
            group = &job->groups[job->group_count++];
            *group = (winner_block){.rows = SV_NEW(pool, WINNERS_AT_ONCE * job->width, float),
                                    .planes = SV_NEW(pool, map->features * WINNERS_AT_ONCE, float),
                                    .half_norms = SV_NEW(pool, WINNERS_AT_ONCE, float),
                                    .shares = SV_NEW(pool, WINNERS_AT_ONCE, float),
                                    .places = SV_NEW(pool, WINNERS_AT_ONCE, int32_t)};
            SV_TRY(pool->status);
        }
        const int64_t at = group->count++;
        float *w = group->rows + at * job->width;
        group->half_norms[at] = -narrow_unit(map, unit, w) / 2;
        group->shares[at] = (float)(mass[unit] / job->weight);
        group->places[at] = (int32_t)place_of(&map->lattice, unit);
        w[map->features] = 1;
        for (int64_t feature = 0; feature < map->features; feature++)
            group->planes[feature * WINNERS_AT_ONCE + at] = w[feature];
    }
    return SV_OK;
}

/* Turns a unit's products with the winners into share * h * min(1, d / (Delta lambda) - 1). */
static void weigh_forces(const winner_block *group, const spring *springs, float norm,
                         float *restrict forces) {
    spring met[WINNERS_AT_ONCE];
    for (int64_t at = 0; at < group->count; at++)
        met[at] = springs[group->places[at]];
    for (int64_t at = 0; at < group->count; at++) {
        const float squared = norm - 2 * forces[at], h = met[at].h;
        const float pull = sqrtf(squared > 0 ? squared : 0) * met[at].h_by_length - h;
        forces[at] = group->shares[at] * (pull < h ? pull : h);
    }
}

static int32_t add_lateral_steps(void *context, int64_t task, int worker) {
    const epoch *job = context;
    const sv_map *map = job->map;
    const int64_t first = task * TASK_UNITS, count = sv_min(TASK_UNITS, map->units - first),
                  width = job->width;
    SV_SCOPED_POOL(pool);
    float *units = SV_NEW(&pool, TASK_UNITS * width, float),
          *pulls = SV_NEW(&pool, TASK_UNITS * width, float);
    float *forces = SV_NEW(&pool, (int64_t)TASK_UNITS * WINNERS_AT_ONCE, float), norms[TASK_UNITS];
    SV_TRY(pool.status);
    for (int64_t i = 0; i < count; i++)
        norms[i] = narrow_unit(map, first + i, units + i * width);
    for (const winner_block *group = job->groups; group < job->groups + job->group_count; group++) {
        SV_TRY(sv_team_poll(job->team, worker));
        sv_kernel_multiply(job->kernel, &(sv_product){.m = count,
                                                      .n = sv_round_up(group->count, SV_PAD),
                                                      .k = map->features,
                                                      .a = units,
                                                      .a_row = width,
                                                      .a_step = 1,
                                                      .b = group->planes,
                                                      .b_row = WINNERS_AT_ONCE,
                                                      .start = group->half_norms,
                                                      .c = forces,
                                                      .c_row = WINNERS_AT_ONCE});
        for (int64_t i = 0; i < count; i++)
            weigh_forces(group, job->springs - place_of(&map->lattice, first + i), norms[i],
                         forces + i * WINNERS_AT_ONCE);
        sv_kernel_multiply(job->kernel, &(sv_product){.m = count,
                                                      .n = width,
                                                      .k = group->count,
                                                      .a = forces,
                                                      .a_row = WINNERS_AT_ONCE,
                                                      .a_step = 1,
                                                      .b = group->rows,
                                                      .b_row = width,
                                                      .c = pulls,
                                                      .c_row = width});
        for (int64_t i = 0; i < count; i++) {
            const double reach = job->reach[first + i] / job->weight,
                         part = reach > LEAST_REACH ? 1 / reach : 0;
            const float *pull = pulls + i * width, *w = units + i * width;
            double *step = job->steps + (first + i) * map->features;
            for (int64_t feature = 0; feature < map->features; feature++)
                step[feature] += part * (pull[feature] - (double)pull[map->features] * w[feature]);
        }
    }
    return SV_OK;
}

/* Turns `pull` into each unit's mean of x - w_c, over the rows that have the cell, and `mass` into its reach.
 */
static void average_residuals(const sv_map *map, sv_neighbourhood *near, sv_unit_sums sums) {
    const int64_t features = map->features;
    double *observed = sums.lost;
    for (int64_t unit = 0, i = 0; unit < map->units; unit++) {
        for (int64_t feature = 0; feature < features; feature++, i++) {
            const double mass = observed ? observed[i] = sums.mass[unit] - sums.lost[i] : sums.mass[unit];
            sums.pull[i] -= mass * (map->weights[i] - map->scaler.centre[feature]);
        }
    }
    sv_smooth(near, sums.pull, features);
    sv_smooth(near, sums.mass, 1);
    if (observed)
        sv_smooth(near, observed, features);
    for (int64_t unit = 0, i = 0; unit < map->units; unit++) {
        for (int64_t feature = 0; feature < features; feature++, i++) {
            const double mass = observed ? observed[i] : sums.mass[unit];
            sums.pull[i] = mass > LEAST_REACH * *sums.weight ? sums.pull[i] / mass : 0;
        }
    }
}

int32_t sv_visom_update(sv_map *map, sv_unit_sums sums, double progress, sv_team *team,
                        sv_epoch_result *result) {
    const int64_t cells = map->units * map->features;
    SV_SCOPED_POOL(pool);
    sv_neighbourhood near;
    SV_TRY(sv_neighbourhood_init(&near, &pool, map));
    sv_neighbourhood_set(
        &near, sv_scheduled(&map->settings, map->settings.sigma, map->settings.final_sigma, progress));
    *result = (sv_epoch_result){
        .cost = sv_unit_sums_cost(sums, map->weights, map->scaler.centre, map->units, map->features)};

    epoch job = {.map = map,
                 .team = team,
                 .width = sv_round_up(map->features + 1, SV_PAD),
                 .reach = sums.mass,
                 .weight = *sums.weight,
                 .steps = sums.pull};
    SV_TRY(sv_map_kernel(map, &job.kernel));
    SV_TRY(make_springs(&job, &pool, &near));
    SV_TRY(pack_winners(&job, &pool, sums.mass));
    average_residuals(map, &near, sums);
    SV_TRY(sv_team_run(team, sv_divide_up(map->units, TASK_UNITS), add_lateral_steps, NULL, &job));
    for (int64_t i = 0; i < cells; i++)
        if (!(fabs(map->weights[i] + job.steps[i]) <= SV_MOST_WEIGHT / 2))
            return SV_FAIL(SV_ERROR_DATA, "training has diverged: the weights are past %g",
                           SV_MOST_WEIGHT / 2);
    for (int64_t i = 0; i < cells; i++)
        map->weights[i] += job.steps[i];
    return SV_OK;
}
