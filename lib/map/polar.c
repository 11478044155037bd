/* Placing rows on a polar map. Steps of Eq. 2 towards a fixed target add up to one step, so a row's place is
 * a pure function of the map and the row. */
#include "base/numbers.h"
#include "data/gaps.h"
#include "map/placing.h"

#include <somviz/polar.h>

#include <math.h>

#define SECTOR_FILL 0.98 /* of a sector's width, so that no row lies on a border */
#define PUBLISHED_ANGLE_RATE 0.9

/* What Eq. 7's p is asked for. With p = P H, each is P (H f) for a function f of the neuron. */
enum { RING, COSINE, SINE, EXPECTATIONS };

typedef struct projection {
    sv_placing *placing;
    float *functions; /* units x SV_PAD: H f */
    double *radius, *angle;
    int64_t *sector, *top_attribute;
} projection;

static int32_t blur_functions(projection *job) {
    const sv_map *map = job->placing->map;
    sv_pool *pool = &job->placing->pool;
    double *f = SV_NEW(pool, map->units * EXPECTATIONS, double);
    job->functions = SV_NEW(pool, map->units * SV_PAD, float);
    SV_TRY(pool->status);
    for (int64_t unit = 0; unit < map->units; unit++) {
        double angle;
        sv_polar_place(map, unit, &f[unit * EXPECTATIONS + RING], &angle);
        f[unit * EXPECTATIONS + COSINE] = cos(angle);
        f[unit * EXPECTATIONS + SINE] = sin(angle);
    }
    sv_apply_h(&job->placing->blur.near, f, EXPECTATIONS);
    for (int64_t i = 0; i < map->units * EXPECTATIONS; i++)
        job->functions[i / EXPECTATIONS * SV_PAD + i % EXPECTATIONS] = (float)f[i];
    return SV_OK;
}

/* A weight makes a column count for more, and its values no higher. */
static double unweighted(const sv_scaler *scaler, const double *x, int64_t feature) {
    return scaler->is_weighted ? x[feature] / sqrt(scaler->emphasis[sv_feature_column(scaler, feature)])
                               : x[feature];
}

/* Of equal values, the one that is further above its mean is the larger. */
static bool is_larger(const sv_map *map, const double *x, int64_t a, int64_t b) {
    const sv_scaler *scaler = &map->scaler;
    const double first = unweighted(scaler, x, a), second = unweighted(scaler, x, b);
    return first > second ||
           (first == second && !map->is_first_version && scaler->centre[a] < scaler->centre[b]);
}

/* A level is 1 or 0, and says nothing of degree, so it comes first only where the row has nothing else. */
static int64_t largest_feature(const sv_map *map, const double *x) {
    const sv_scaler *scaler = &map->scaler;
    int64_t largest[2] = {-1, -1};
    for (int64_t column = 0; column < scaler->columns; column++) {
        int64_t *best = &largest[sv_is_category(scaler, column)];
        const bool counts = map->is_first_version || scaler->low[column] < scaler->high[column];
        for (int64_t i = scaler->first[column]; counts && i < scaler->first[column + 1]; i++)
            if (*best < 0 ? !isnan(x[i]) : is_larger(map, x, i, *best))
                *best = i;
    }
    const int64_t found = largest[largest[0] < 0];
    return found < 0 && sv_observed_cells(x, map->features) > 0 ? map->arcs->feature : found;
}

/* A few cells say little about a row's magnitude, so a row with under half takes the rest from its winner. */
static void complete_sparse_rows(const sv_placing *placing, sv_matches *matches) {
    const sv_map *map = placing->map;
    const int64_t columns = map->features;
    bool changed = false;
    for (int64_t row = 0; row < matches->rows; row++) {
        double *x = matches->cursor.scaled + row * columns;
        const int64_t winner = matches->winners.best[row];
        if (winner < 0 || sv_known_share(&map->scaler, x) >= 0.5)
            continue;
        float *narrow = sv_tile_row(&matches->cursor.tile, row);
        for (int64_t column = 0; column < columns; column++) {
            x[column] = isnan(x[column]) ? map->weights[winner * columns + column] : x[column];
            narrow[column] = (float)(x[column] - map->scaler.centre[column]);
        }
        sv_tile_close_gaps(&matches->cursor.tile, row);
        changed = true;
    }
    if (changed)
        sv_search_match(&placing->search, matches);
}

/* Inside the winner's sector, shifted towards the circular mean of p. */
static double leaning_angle(double centre, double half_width, const float *expected) {
    const double offset =
        remainder(atan2((double)expected[SINE], (double)expected[COSINE]) - centre, 2 * M_PI);
    return centre + SECTOR_FILL * half_width * tanh(offset / half_width);
}

/* Eq. 2 along the shorter arc, from a start that the seed and the row's values decide. */
static double published_angle(const sv_map *map, double centre, const double *x) {
    uint64_t key = 0;
    for (int64_t column = 0; column < map->features; column++) {
        uint64_t bits = 1;
        if (!isnan(x[column]))
            memcpy(&bits, &x[column], sizeof bits);
        key = sv_mix(key + bits);
    }
    sv_random random = sv_random_stream(map->settings.seed, "start angle", (int64_t)key);
    return centre + (1 - PUBLISHED_ANGLE_RATE) * M_PI * (2 * sv_random_uniform(&random) - 1);
}

/* The radius is the row's own, and the angle the circular mean of the neurons' under Eq. 7. */
static void place_as_fitted(const sv_map *map, const double *x, const float *expected, double *radius,
                            double *angle) {
    *radius = (double)map->lattice.height * sv_share_of_rim(map, sv_magnitude(map, x));
    *angle = map->is_fan ? sv_fan_angle(map, x) : NAN;
    if (isnan(*angle))
        *angle = atan2((double)expected[SINE], (double)expected[COSINE]);
    *angle = fmod(*angle + 2 * M_PI, 2 * M_PI);
}

static void place_evenly(const sv_map *map, const double *x, int64_t winner, const float *expected,
                         float total, double *radius, double *angle) {
    const sv_settings *settings = &map->settings;
    const int64_t winner_ring = winner / map->lattice.width + 1;
    const double own = (double)map->lattice.height * sv_magnitude(map, x) / map->top;
    const double ring =
        map->method->soft && !settings->published ? expected[RING] / total : (double)winner_ring;
    *radius = (1 - settings->beta) * own + settings->beta * ring;

    const double half_width = M_PI / (double)map->lattice.width,
                 centre = 2 * half_width * (double)(winner % map->lattice.width);
    *angle =
        settings->published ? published_angle(map, centre, x) : leaning_angle(centre, half_width, expected);
    *angle = fmod(*angle + 2 * M_PI, 2 * M_PI);
}

static void place_rows(void *context, sv_matches *matches, double *partial) {
    const projection *job = context;
    const sv_map *map = job->placing->map;
    const sv_blurred *neurons = &job->placing->search.neurons;
    sv_soft *soft = &matches->soft;
    (void)partial;
    if (!matches->cursor.is_exact && map->scaler.is_plain)
        sv_scale_rows(&map->scaler, job->placing->source.data, matches->cursor.rows, matches->rows,
                      matches->cursor.scaled);
    for (int64_t row = 0; job->top_attribute && row < matches->rows; row++)
        job->top_attribute[matches->first + row] =
            largest_feature(map, matches->cursor.scaled + row * map->features);
    if (matches->cursor.tile.has_gaps)
        complete_sparse_rows(job->placing, matches);

    sv_assign_softly(neurons, &matches->cursor.tile, soft);
    sv_soft_expect(neurons, soft, matches->rows, job->functions, SV_PAD);
    for (int64_t row = 0; row < matches->rows; row++) {
        const int64_t winner = map->points ? -1 : matches->winners.best[row], at = matches->first + row;
        const bool is_placed = sv_is_placed(matches, row);
        double radius = NAN, angle = NAN;
        const double *x = matches->cursor.scaled + row * map->features;
        if (is_placed && map->points)
            place_as_fitted(map, x, soft->expected + row * SV_PAD, &radius, &angle);
        else if (is_placed)
            place_evenly(map, x, winner, soft->expected + row * SV_PAD, soft->totals[row], &radius, &angle);
        if (job->radius)
            job->radius[at] = radius;
        if (job->angle)
            job->angle[at] = angle;
        if (job->sector)
            job->sector[at] = !is_placed    ? -1
                              : map->points ? sv_arc_at(map, angle)->feature
                                            : map->sectors[winner % map->lattice.width];
    }
}

int32_t sv_project_polar_features(const sv_map *map, const sv_matrix *data, double *radius, double *angle,
                                  int64_t *sector, int64_t *top_attribute) {
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open_softly(&placing, map, data));
    projection job = {&placing, NULL, radius, angle, sector, top_attribute};
    SV_TRY(blur_functions(&job));
    return sv_placing_run(&placing, place_rows, &job, 0, NULL);
}

int32_t sv_project_polar(const sv_map *map, const sv_matrix *data, double *radius, double *angle,
                         int64_t *sector, int64_t *top_attribute) {
    SV_TRY(sv_project_polar_features(map, data, radius, angle, sector, top_attribute));
    for (int64_t row = 0; sector && row < data->rows; row++)
        sector[row] = sv_map_feature_column(map, sector[row]);
    for (int64_t row = 0; top_attribute && row < data->rows; row++)
        top_attribute[row] = sv_map_feature_column(map, top_attribute[row]);
    return SV_OK;
}
