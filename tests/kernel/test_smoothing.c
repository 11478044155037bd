/* Smoothing over a lattice, against the sum over all pairs of units. */
#include "base/random.h"
#include "map/neighbourhood.h"
#include "support/maps.h"

static double plain_h(const sv_lattice *lattice, int64_t a, int64_t b, double sigma) {
    double ax, ay, bx, by;
    sv_lattice_position(lattice, a, &ax, &ay);
    sv_lattice_position(lattice, b, &bx, &by);
    double across = fabs(ax - bx), down = fabs(ay - by);
    if (lattice->wraps_across) {
        across = fmin(across, (double)lattice->width - across);
        down = fmin(down, (double)lattice->height * sv_lattice_row_step(lattice) - down);
    }
    return exp(-(across * across + down * down) / (2 * sigma * sigma));
}

/* One unit in `sparseness` holds values. */
static void check_smoothing(const sv_map *map, double sigma, int64_t columns, int64_t sparseness) {
    SV_SCOPED_POOL(pool);
    sv_neighbourhood near;
    sv_random random = sv_random_stream(0, "values", columns);
    double *values = SV_NEW(&pool, map->units * columns, double),
           *expected = SV_NEW(&pool, map->units * columns, double);
    for (int64_t unit = 0; unit < map->units; unit += 1 + sv_random_below(&random, sparseness)) {
        double *own = values + unit * columns;
        for (int64_t column = 0; column < columns; column++)
            own[column] = sv_random_below(&random, 3) ? sv_random_normal(&random) : 0;
        for (int64_t other = 0; other < map->units; other++) {
            const double h = plain_h(&map->lattice, unit, other, sigma);
            for (int64_t column = 0; column < columns; column++)
                expected[other * columns + column] += h * own[column];
        }
    }
    OK(sv_neighbourhood_init(&near, &pool, map));
    sv_neighbourhood_set(&near, sigma);
    SV_SCOPED_TEAM(team);
    OK(sv_team_start(options_from("threads=3"), 1e12, &team));
    OK(sv_smooth_in_team(&near, values, columns, team));
    double worst = 0;
    for (int64_t i = 0; i < map->units * columns; i++)
        worst += fabs(values[i] - expected[i]);
    NEAR(worst, 0, 1e-9);
}

TEST_EACH(a_gaussian_is_the_sum_over_all_pairs, 4 * (KERNEL_COUNT - 1)) {
    static const int shapes[][2] = {{3, 4}, {75, 4}, {4, 46}, {53, 18}};
    const char *kernel = kernel_setting(1 + each / 4);
    for (int64_t shape = 0; kernel && shape < SV_COUNT(shapes); shape++) {
        const int width = shapes[shape][0], height = shapes[shape][1];
        const labelled_rows weights = blobs((int64_t)width * height, 2, 1, 0, 1);
        const sv_map *map =
            map_of_weights(&weights.matrix,
                           text_of("algorithm=som grid=%dx%d lattice=%s topology=%s %s", width, height,
                                   each % 2 ? "hex" : "rect", each / 2 % 2 ? "toroidal" : "planar", kernel));
        check_smoothing(map, 0.6, 7, shape == 3 ? 5 : 1);
        check_smoothing(map, 1.3, 1, 40);
        check_smoothing(map, 20, shape == 2 ? 101 : 4, 9);
    }
}
