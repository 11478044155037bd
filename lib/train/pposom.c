/* PPoSOM (Xu, Xu and Chow). The printed Eq. 13 rewards neurons for leaving the data, so the default rule
 * divides each neuron's step by its mass and pulls it towards its start. */
#include "base/numbers.h"
#include "train/online.h"
#include "train/start.h"

#include <math.h>

enum { FITTED_EPOCHS = 10, EVEN_EPOCHS = 100, PUBLISHED_EPOCHS = 1000 };

/* Added to each mass, as a share of the mean mass, so that a neuron with no rows stays put. */
#define MASS_FLOOR 1e-3

/* A fitted map's neurons start near their rest, and at the even layout's rate their steps would amplify
 * rounding. */
static const sv_clause clauses[] = {
    {.defaults = "mode=batch layout=fitted sigma=0.5 rate=0.75 tolerance=0.0001"},
    {"order", NULL, .defaults = "layout=even"},
    {"beta", NULL, .defaults = "layout=even"},
    {"rule", "published", .defaults = "layout=even"},
    {"layout", "fitted", .refuses = "order beta", .defaults = "scale=robust rate=0.2"},
    {"layout", "even", .defaults = "sharpness=4 order=similar"},
    {"mode", "batch", .refuses = "schedule"},
    {"mode", "online", .refuses = "tolerance", .defaults = "rate=0.3 schedule=exponential"},
    {"rule", "published", .refuses = "anchor tolerance sample",
     .defaults = "sharpness=1 order=columns rate=0.1 scale=minmax"},
};

static int32_t start(sv_map *map, const sv_survey *survey) {
    if (sv_option_is(map->options, "layout", "fitted")) {
        map->schedule.length = FITTED_EPOCHS;
        return sv_start_fitted(map, survey);
    }
    SV_TRY(sv_choose_sectors(map, survey));
    SV_TRY(sv_start_evenly(map, survey));
    map->schedule.length = map->settings.published ? PUBLISHED_EPOCHS
                           : map->settings.online  ? sv_online_epochs(map)
                                                   : EVEN_EPOCHS;
    return SV_OK;
}

/* Moves one neuron by the default rule, and returns the squared length of its step. */
static double step_with_anchor(sv_map *map, const sv_unit_sums *sums, int64_t unit) {
    const int64_t columns = map->features;
    const double anchor = map->settings.anchor, rate = map->settings.rate / (1 + anchor);
    const double least = MASS_FLOOR * *sums->weight / (double)map->units;
    double moved = 0;
    for (int64_t column = 0, i = unit * columns; column < columns; column++, i++) {
        const double mass = sums->lost ? fmax(0, sums->mass[unit] - sums->lost[i]) : sums->mass[unit];
        const double step =
            rate * (sums->pull[i] / (mass + least) - anchor * (map->weights[i] - map->homes[i]));
        map->weights[i] += step;
        moved += step * step;
    }
    return moved;
}

/* The kernel has summed with Eq. 8's P. Applying H' to its sums gives those with Eq. 7's p. */
static int32_t update(sv_map *map, sv_unit_sums sums, double progress, sv_team *team,
                      sv_epoch_result *result) {
    (void)team;
    (void)progress;
    SV_SCOPED_POOL(pool);
    sv_neighbourhood near;
    SV_TRY(sv_neighbourhood_init(&near, &pool, map));
    sv_apply_h_transposed(&near, sums.pull, map->features);
    *result = (sv_epoch_result){.cost = *sums.squares / *sums.weight / 2}; /* Eq. 10 */
    if (map->settings.published) {
        for (int64_t i = 0; i < map->units * map->features; i++)
            map->weights[i] += map->settings.rate / *sums.weight * sums.pull[i]; /* Eq. 13 */
        return SV_OK;
    }
    sv_apply_h_transposed(&near, sums.mass, 1);
    if (sums.lost)
        sv_apply_h_transposed(&near, sums.lost, map->features);
    double moved = 0;
    for (int64_t unit = 0; unit < map->units; unit++)
        moved += step_with_anchor(map, &sums, unit) * sums.mass[unit] / *sums.weight;
    result->converged = sqrt(moved) < map->settings.tolerance * map->top;
    return SV_OK;
}

/* Eq. 8 and then Eq. 7 for one row, into `a`. */
static void assign_softly(sv_online *online, const float *x) {
    const int64_t units = online->map->units;
    double *p = online->shares;
    float total;
    online->routines->measure(&online->planes, x, SV_EUCLIDEAN, online->scores);
    for (int64_t unit = 0; unit < units; unit++)
        p[unit] = online->scores[unit];
    sv_apply_h(&online->near, p, 1);
    for (int64_t unit = 0; unit < online->planes.pitch; unit++)
        online->scores[unit] = unit < units ? (float)p[unit] : SV_FAR;
    online->routines->soften(online->scores, 1, online->planes.pitch, x, 0, 0,
                             online->map->settings.sharpness, &total);
    for (int64_t unit = 0; unit < units; unit++)
        p[unit] = online->scores[unit] / total;
    sv_apply_h_transposed(&online->near, p, 1);
    for (int64_t unit = 0; unit < units; unit++)
        online->a[unit] = (float)p[unit];
}

/* w += b * home, which with `nudge` towards the centre makes w += b (home - w). */
static void add_homes(sv_online *online, const float *x) {
    const int64_t pitch = online->planes.pitch;
    const float *restrict b = online->b;
    for (int64_t column = 0; column < online->planes.columns; column++) {
        float *restrict w = online->planes.values + column * pitch;
        const float *restrict home = online->homes + column * pitch;
        for (int64_t unit = isnan(x[column]) ? pitch : 0; unit < pitch; unit++)
            w[unit] += b[unit] * home[unit];
    }
}

/* Eq. 12. The default rule adds the anchor, and so comes to rest where the batch rule does. The published
 * rule divides the rate by the rows, so that an epoch moves as far as one of Eq. 13. */
static float step(sv_online *online, const float *x, float rate) {
    const sv_map *map = online->map;
    const float anchor = map->settings.published ? 0 : (float)map->settings.anchor;
    float error = 0;
    assign_softly(online, x);
    online->routines->expect(&online->planes, online->a, online->u);
    for (int64_t column = 0; column < map->features; column++) {
        online->u[column] = x[column] - online->u[column];
        online->v[column] = 0;
        error += isnan(x[column]) ? 0 : online->u[column] * online->u[column];
    }
    rate /= map->settings.published ? (float)map->scaler.rows : 1 + anchor;
    for (int64_t unit = 0; unit < map->units; unit++) {
        online->a[unit] *= rate;
        online->b[unit] = anchor * online->a[unit];
    }
    online->routines->nudge(&online->planes, 0, online->planes.pitch, online->a, online->u, online->b,
                            online->v);
    if (anchor > 0)
        add_homes(online, x);
    return error;
}

const sv_method sv_pposom = {
    .name = "pposom",
    .polar = true,
    .soft = true,
    .options = "rule layout rings order beta sigma sharpness anchor rate final_rate schedule tolerance",
    .clauses = clauses,
    .clause_count = SV_COUNT(clauses),
    .start = start,
    .update = update,
    .step = step,
};
