#include "map/neighbourhood.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

/* Nine deviations out, h is lost in the rounding of a float64 sum; in one online step, far sooner. */
#define GAUSSIAN_REACH 9.0
#define NEGLIGIBLE_IN_A_STEP 1e-4

int32_t sv_neighbourhood_init(sv_neighbourhood *near, sv_pool *pool, const sv_map *map) {
    sv_kernel kernel;
    SV_TRY(sv_map_kernel(map, &kernel));
    const int64_t width = map->lattice.width, height = map->lattice.height, most_taps = width + 4 * height;
    *near = (sv_neighbourhood){.lattice = &map->lattice,
                               .units = map->units,
                               .points = map->points,
                               .routines = kernel.routines,
                               .bubble = map->settings.bubble};
    near->across = SV_NEW(pool, 2 * width, double);
    near->down = SV_NEW(pool, height, double);
    near->totals = map->method->polar ? SV_NEW(pool, map->units, double) : NULL;
    near->line = SV_NEW(pool, 4 * width, float);
    const int64_t room = near->bubble ? SV_SLICE : near->totals ? 2 : 0; /* for each point */
    near->slices = SV_NEW(pool, width * height * room, double);
    near->between = SV_NEW(pool, (width + 1) * height * room, double);
    near->tap_weights = SV_NEW(pool, most_taps, double);
    near->column = SV_NEW(pool, map->points ? width * height : 0, double);
    near->taps = SV_NEW(pool, most_taps, int32_t);
    SV_TRY(near->bubble ? pool->status
                        : sv_gaussian_init(&near->gaussian, pool, &map->lattice, map->points, map->units));
    sv_neighbourhood_set(near, map->settings.sigma);
    if (map->method->polar) {
        for (int64_t unit = 0; unit < map->units; unit++)
            near->totals[unit] = 1;
        sv_smooth(near, near->totals, 1);
    }
    return SV_OK;
}

static double part(const sv_neighbourhood *near, double squared_distance) {
    if (near->bubble)
        return squared_distance;
    const double deviations = squared_distance / sv_square(near->sigma);
    return deviations > sv_square(GAUSSIAN_REACH) ? 0 : exp(-deviations / 2);
}

void sv_neighbourhood_set(sv_neighbourhood *near, double sigma) {
    near->sigma = sigma;
    for (int64_t half_steps = 0; half_steps < 2 * near->lattice->width; half_steps++)
        near->across[half_steps] = part(near, sv_lattice_across(near->lattice, half_steps));
    for (int64_t rows = 0; rows < near->lattice->height; rows++)
        near->down[rows] = part(near, sv_lattice_down(near->lattice, rows));
    const int64_t width = near->lattice->width;
    for (int64_t half_steps = 1 - 2 * width; half_steps < 2 * width; half_steps++) {
        const int64_t from_left = half_steps + 2 * width;
        near->line[from_left % 2 * 2 * width + from_left / 2] = (float)near->across[llabs(half_steps)];
    }
}

void sv_neighbourhood_around(const sv_neighbourhood *near, int64_t unit, float rate, float *h, int64_t *first,
                             int64_t *end) {
    const sv_lattice *lattice = near->lattice;
    const int64_t width = lattice->width, centre_row = unit / width;
    const int64_t centre = 2 * (unit % width) + sv_lattice_shift(lattice, centre_row);
    const double radius = sv_square(near->sigma);
    const bool bubble = near->bubble;
    int64_t top = centre_row, bottom = centre_row;
    for (int64_t row = 0; row < lattice->height; row++) {
        const double down = near->down[llabs(row - centre_row)];
        if (bubble ? down <= radius : down >= NEGLIGIBLE_IN_A_STEP) {
            top = sv_min(top, row);
            bottom = sv_max(bottom, row);
        }
    }
    *first = top * width / SV_PAD * SV_PAD;
    *end = sv_round_up((bottom + 1) * width, SV_PAD);
    memset(h + *first, 0, SV_PAD * sizeof *h);
    memset(h + *end - SV_PAD, 0, SV_PAD * sizeof *h);
    for (int64_t row = top; row <= bottom; row++) {
        const int64_t from_left = sv_lattice_shift(lattice, row) - centre + 2 * width;
        const float *restrict across = near->line + from_left % 2 * 2 * width + from_left / 2;
        const double down = near->down[llabs(row - centre_row)];
        const float room = (float)(radius - down), scale = rate * (float)down;
        float *restrict out = h + row * width;
        for (int64_t x = 0; x < width; x++)
            out[x] = !bubble ? scale * across[x] : across[x] <= room ? rate : 0;
    }
}
