#include "cluster/seeding.h"

#include "base/numbers.h"
#include "base/pool.h"

#include <math.h>
#include <string.h>

typedef struct seeding {
    int64_t rows, columns;
    float *by_column; /* so that the loop over rows is the one that vectorises */
    float *near;      /* squared distance to the nearest seed */
    double *running;  /* running total of each row's chance to be drawn */
    const double *weights;

    /* In place of `by_column`, with room for sv_sparse_distances. */
    const sv_sparse_sample *sparse;
    double *zeros, *distances;
} seeding;

static double weight_of(const seeding *state, int64_t row) {
    return state->weights ? state->weights[row] : 1;
}

static double total_chances(seeding *state) {
    double total = 0;
    for (int64_t row = 0; row < state->rows; row++)
        state->running[row] = total += weight_of(state, row) * state->near[row];
    return total;
}

int64_t sv_find_in_running_total(const double *running, int64_t count, double fraction) {
    const double target = fraction * running[count - 1];
    int64_t low = 0, high = count - 1;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        if (running[middle] < target)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void measure_from(const seeding *state, int64_t seed, float *restrict distances) {
    if (state->sparse) {
        sv_sparse_distances(state->sparse, SV_EUCLIDEAN, seed, state->zeros, state->distances);
        for (int64_t row = 0; row < state->rows; row++)
            distances[row] = (float)sv_square(state->distances[row]);
        return;
    }
    memset(distances, 0, state->rows * sizeof *distances);
    for (int64_t column = 0; column < state->columns; column++) {
        const float *values = state->by_column + column * state->rows, centre = values[seed];
        for (int64_t row = 0; row < state->rows; row++)
            distances[row] += (values[row] - centre) * (values[row] - centre);
    }
}

/* Writes each row's squared distance to `seed`, and returns the cost of the seeds with that one added. */
static double try_seed(const seeding *state, int64_t seed, float *restrict distances) {
    measure_from(state, seed, distances);
    double cost = 0;
    for (int64_t row = 0; row < state->rows; row++)
        cost +=
            weight_of(state, row) * (distances[row] < state->near[row] ? distances[row] : state->near[row]);
    return cost;
}

static int32_t spread(seeding state, sv_random *random, sv_seeds *seeds) {
    const int64_t rows = state.rows;
    SV_SCOPED_POOL(pool);
    state.near = SV_NEW(&pool, rows, float);
    state.running = SV_NEW(&pool, rows, double);
    float *best = SV_NEW(&pool, rows, float), *tried = SV_NEW(&pool, rows, float);
    SV_TRY(pool.status);
    for (int64_t row = 0; row < rows; row++)
        state.near[row] = 1; /* the first seed is drawn by weight alone */

    const int draws = 2 + (int)log((double)seeds->count) / 2;
    int32_t seed = 0;
    for (; seed < seeds->count && total_chances(&state) > 0; seed++) {
        double least = INFINITY;
        for (int draw = 0; draw < (seed == 0 ? 1 : draws); draw++) {
            const int64_t row = sv_find_in_running_total(state.running, rows, sv_random_uniform(random));
            const double cost = try_seed(&state, row, tried);
            if (cost < least) {
                least = cost;
                memcpy(best, tried, rows * sizeof *best);
                if (seeds->rows)
                    seeds->rows[seed] = row;
            }
        }
        for (int64_t row = 0; row < rows; row++) {
            if (seed == 0 || best[row] < state.near[row]) {
                state.near[row] = best[row];
                seeds->nearest[row] = seed;
            }
        }
    }
    seeds->count = seed;
    return SV_OK;
}

int32_t sv_spread_seeds(const double *values, const double *weights, int64_t rows, int64_t columns,
                        sv_random *random, sv_seeds *seeds) {
    SV_SCOPED_POOL(pool);
    float *by_column = SV_NEW(&pool, rows * columns, float);
    SV_TRY(pool.status);
    for (int64_t row = 0; row < rows; row++)
        for (int64_t column = 0; column < columns; column++)
            by_column[column * rows + row] = (float)values[row * columns + column];
    return spread((seeding){rows, columns, by_column, .weights = weights}, random, seeds);
}

int32_t sv_spread_sparse_seeds(const sv_sparse_sample *rows, const double *weights, sv_random *random,
                               sv_seeds *seeds) {
    SV_SCOPED_POOL(pool);
    const seeding state = {.rows = rows->count,
                           .weights = weights,
                           .sparse = rows,
                           .zeros = SV_NEW(&pool, rows->columns, double),
                           .distances = SV_NEW(&pool, rows->count, double)};
    SV_TRY(pool.status);
    return spread(state, random, seeds);
}
