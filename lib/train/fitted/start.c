/* Setting a fitted map up: its radii, its angles, and a neuron wherever the sketch has rows. */
#include "train/start.h"
#include "base/numbers.h"
#include "train/fitted/fitted.h"

#include <math.h>

#define LEAST_NEARNESS                                                                              \
    0.36            /* of a lattice point's rows, for a neuron; any one row gives its nearest 1 / e \
                     */
enum { REACH = 2 }; /* lattice steps, past which a row adds nothing */

/* Rows are spread over the lattice twice: to choose the neurons, and then to give them their means. */
typedef struct lattice_spread {
    const sv_sketch *sketch;
    sv_map *map;
    double *nearness;      /* by lattice point */
    int64_t *unit_at;      /* by lattice point, or -1; NULL until the neurons are chosen */
    double *sums, *masses; /* units x the sketch's features */
} lattice_spread;

static void add_to_point(const lattice_spread *job, int64_t row, int64_t point, double nearness) {
    const int64_t features = job->sketch->features;
    if (!job->unit_at) {
        job->nearness[point] += nearness;
    } else if (job->unit_at[point] >= 0) {
        const double *x = job->sketch->values + row * features, weight = nearness * job->sketch->weights[row];
        double *sums = job->sums + job->unit_at[point] * features,
               *masses = job->masses + job->unit_at[point] * features;
        for (int64_t i = 0; i < features; i++) {
            sums[i] += isnan(x[i]) ? 0 : weight * x[i];
            masses[i] += isnan(x[i]) ? 0 : weight;
        }
    }
}

static void spread_rows(const lattice_spread *job) {
    const int64_t rings = sv_option_integer(job->map->options, "rings", 0);
    const double hub = job->map->hub;
    for (int64_t row = 0; row < job->sketch->rows; row++) {
        const double out =
            fmin(fmax((job->sketch->radii[row] - hub) / (1 - hub), 0), 1) * (double)rings - 0.5;
        const double around = job->sketch->angles[row] / (2 * M_PI) * SV_SPOKES;
        for (int64_t ring = sv_max(0, llround(out) - REACH); ring <= sv_min(rings - 1, llround(out) + REACH);
             ring++)
            for (int64_t spoke = llround(around) - REACH; spoke <= llround(around) + REACH; spoke++)
                add_to_point(job, row, ring * SV_SPOKES + (spoke % SV_SPOKES + SV_SPOKES) % SV_SPOKES,
                             exp(-2 * (sv_square(out - (double)ring) + sv_square(around - (double)spoke))));
    }
}

static int32_t choose_points(lattice_spread *job, sv_pool *pool) {
    sv_map *map = job->map;
    const int64_t points = sv_option_integer(map->options, "rings", 0) * SV_SPOKES;
    job->nearness = SV_NEW(pool, points, double);
    int64_t *unit_at = SV_NEW(pool, points, int64_t);
    map->points = SV_NEW(&map->fit, points, int64_t);
    SV_TRY(pool->status);
    SV_TRY(map->fit.status);
    spread_rows(job);
    map->units = 0;
    for (int64_t point = 0; point < points; point++) {
        unit_at[point] = job->nearness[point] >= LEAST_NEARNESS ? map->units : -1;
        if (unit_at[point] >= 0)
            map->points[map->units++] = point;
    }
    job->unit_at = unit_at;
    return SV_OK;
}

static int32_t start_neurons(const sv_sketch *sketch, sv_map *map) {
    SV_SCOPED_POOL(pool);
    lattice_spread job = {.sketch = sketch, .map = map};
    SV_TRY(choose_points(&job, &pool));
    SV_TRY(sv_map_shape(map));
    job.sums = SV_NEW(&pool, map->units * sketch->features, double);
    job.masses = SV_NEW(&pool, map->units * sketch->features, double);
    SV_TRY(pool.status);
    spread_rows(&job);
    for (int64_t unit = 0, cell = 0; unit < map->units; unit++) {
        double *w =
            memcpy(map->weights + unit * map->features, map->scaler.centre, map->features * sizeof *w);
        for (int64_t i = 0; i < sketch->features; i++, cell++)
            if (job.masses[cell] > 0)
                w[sketch->feature_of[i]] = job.sums[cell] / job.masses[cell];
    }
    map->homes = sv_pool_copy(&map->fit, map->weights, map->units * map->features, sizeof *map->homes);
    return map->fit.status;
}

static int32_t find_angles(sv_sketch *sketch, const sv_map *map) {
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    sv_kernel kernel;
    sv_row_link *links = SV_NEW(&pool, sketch->rows * SV_LINKS, sv_row_link);
    SV_TRY(pool.status);
    SV_TRY(sv_map_kernel(map, &kernel));
    SV_TRY(sv_team_start(map->options, 20 * sv_square((double)sketch->rows), &team));
    sv_team_stage(team, "finding neighbours", 0, 1);
    SV_TRY(sv_link_rows(sketch, team, links));
    return sv_settle_angles(sketch, links, kernel.routines, team);
}

/* Two numbers need no layout: they are their own scatter, with one along each edge of a quarter turn. */
static int32_t open_fan(const sv_sketch *sketch, sv_map *map) {
    map->arc_count = sv_max(sketch->features, 1);
    map->arcs = SV_NEW(&map->fit, map->arc_count, sv_arc);
    SV_TRY(map->fit.status);
    map->bottom = map->hub = 0;
    for (int64_t axis = 0; axis < map->arc_count; axis++)
        map->arcs[axis] =
            (sv_arc){(double)axis * M_PI / 4, (double)(axis + 1) * M_PI / 4, (double)axis * M_PI / 2,
                     sketch->features > 0 ? sketch->feature_of[axis] : 0, -1};
    return SV_OK;
}

/* A row with a missing cell takes its place from the mean there. */
static void place_on_fan(const sv_map *map, double *x, double *angle) {
    for (int64_t feature = 0; feature < map->features; feature++)
        x[feature] = isnan(x[feature]) ? map->scaler.centre[feature] : x[feature];
    *angle = sv_fan_angle(map, x);
}

/* In few dimensions the nearest neuron is far nearer than the next, and a high power would pile rows up on
 * it. In many, all neurons are nearly as far, and a low power would blur the angle. */
static int32_t settle_sharpness(const sv_sketch *sketch, sv_map *map) {
    enum { LEAST = 3, MOST = 32 };
    if (sv_option_given(map->given, "sharpness"))
        return SV_OK;
    return sv_options_set_integer(map->options, "sharpness",
                                  llround(fmin(fmax(sketch->dimension, LEAST), MOST)));
}

int32_t sv_start_fitted(sv_map *map, const sv_survey *survey) {
    SV_SCOPED_POOL(pool);
    sv_sketch sketch;
    int64_t *drawn;
    double *x = SV_NEW(&pool, map->features, double);
    map->lattice.width = SV_SPOKES;
    map->top = survey->top;
    map->hub = SV_HUB;
    map->bottom = survey->top - survey->bottom > 1e-9 * survey->top ? survey->bottom : 0;
    SV_TRY(sv_sketch_make(&sketch, &pool, map, &drawn));
    map->is_fan = sketch.features <= 2;
    for (int64_t i = 0; i < sketch.features; i++)
        map->is_fan &= sketch.is_size[i];
    if (map->is_fan)
        SV_TRY(open_fan(&sketch, map));
    for (int64_t row = 0; row < sketch.rows; row++) {
        sv_scale_row(&map->scaler, &map->scaler.draw.rows, drawn[row], x);
        if (map->is_fan)
            place_on_fan(map, x, &sketch.angles[row]);
        sketch.radii[row] = sv_coarsen(fmin(sv_share_of_rim(map, sv_magnitude(map, x)), 1), 0x1p-12);
    }
    if (!map->is_fan) {
        SV_TRY(find_angles(&sketch, map));
        SV_TRY(sv_name_arcs(&sketch, map));
    }
    SV_TRY(settle_sharpness(&sketch, map));
    return start_neurons(&sketch, map);
}
