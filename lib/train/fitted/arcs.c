/* Cutting the rim into arcs, each named for the feature in which its rows stand out most. */
#include "base/numbers.h"
#include "train/fitted/fitted.h"

#include <math.h>

enum { DEGREES = 360, TURNS = 3, MOST_BORDERS = 20 };
#define BORDER_COST 0.003 /* in the mean z-score of all rows in their sectors' features */
#define BORDER_ROWS 3.0   /* and so many rows' worth more, so that a small table earns fewer sectors */
#define NEARLY 0.75       /* of an arc's feature's gain: a second that has as much is named too */

typedef struct rim {
    int64_t features;
    double *gains; /* degrees x features: the rows' z-scores there, as a share of all rows */
    double weights[DEGREES];
    int64_t names[DEGREES];
} rim;

static int64_t degree_of(double angle) {
    return ((int64_t)floor(angle / (2 * M_PI) * DEGREES) % DEGREES + DEGREES) % DEGREES;
}

/* A row's z-scores lose their own mean, which is its size and no leaning. Their tails are softened, so that
 * one row with a rare flag does not name an arc. */
static void add_gains(const sv_sketch *sketch, rim *round) {
    double total = 0;
    for (int64_t row = 0; row < sketch->rows; row++)
        total += sketch->weights[row];
    for (int64_t row = 0; row < sketch->rows; row++) {
        const int64_t degree = degree_of(sketch->angles[row]);
        const double *x = sketch->values + row * sketch->features,
                     share = (float)(sketch->weights[row] / total);
        double *gains = round->gains + degree * sketch->features, sum = 0, known = 0;
        for (int64_t i = 0; i < sketch->features; i++) {
            const bool counts = !isnan(x[i]) && sketch->deviations[i] > 0;
            const double z = counts ? asinh((x[i] - sketch->means[i]) / sketch->deviations[i]) : 0;
            gains[i] += share * z;
            sum += sketch->is_size[i] ? z : 0;
            known += counts && sketch->is_size[i];
        }
        for (int64_t i = 0; i < sketch->features; i++)
            gains[i] -= sketch->is_size[i] && !isnan(x[i]) ? share * sum / fmax(known, 1) : 0;
        round->weights[degree] += share;
    }
}

static int64_t largest(const double *values, int64_t count) {
    int64_t best = 0;
    for (int64_t i = 1; i < count; i++)
        best = values[i] > values[best] ? i : best;
    return best;
}

/* Viterbi's algorithm, three times round so that the middle turn has no ends. */
static int32_t choose_names(rim *round, double border_cost) {
    const int64_t features = round->features;
    SV_SCOPED_POOL(pool);
    double *totals = SV_NEW(&pool, features, double);
    int32_t *before = SV_NEW(&pool, TURNS * DEGREES * features, int32_t);
    SV_TRY(pool.status);
    for (int64_t step = 0; step < TURNS * DEGREES; step++) {
        const int64_t leader = largest(totals, features);
        const double switched = totals[leader] - border_cost;
        for (int64_t i = 0; i < features; i++) {
            before[step * features + i] = (int32_t)(totals[i] >= switched ? i : leader);
            totals[i] = fmax(totals[i], switched) + round->gains[step % DEGREES * features + i];
        }
    }
    for (int64_t step = TURNS * DEGREES - 1, name = largest(totals, features); step >= DEGREES; step--) {
        round->names[step % DEGREES] = name;
        name = before[step * features + name];
    }
    return SV_OK;
}

static int64_t count_borders(const rim *round) {
    int64_t borders = 0;
    for (int64_t degree = 0; degree < DEGREES; degree++)
        borders += round->names[degree] != round->names[(degree + 1) % DEGREES];
    return borders;
}

/* A border among no rows could be anywhere between them: each empty degree goes to the nearest rows. */
static void centre_borders(rim *round) {
    for (int64_t degree = 0; degree < DEGREES; degree++) {
        int64_t nearest = degree;
        for (int64_t step = 1; round->weights[nearest] == 0 && step <= DEGREES; step++)
            nearest = (degree + DEGREES + (step % 2 ? step / 2 + 1 : -step / 2)) % DEGREES;
        round->names[degree] = round->names[nearest];
    }
}

/* The mean of an arc with rows at both ends would point at none. */
static double median_degree(const rim *round, int64_t first, int64_t end, double weight) {
    double passed = 0;
    for (int64_t at = first; at < end && weight > 0; at++) {
        passed += round->weights[(at + DEGREES) % DEGREES];
        if (passed >= weight / 2)
            return (double)at + 0.5;
    }
    return (double)(first + end) / 2;
}

/* `sums` is room for a value for each feature. */
static sv_arc describe_arc(const sv_sketch *sketch, const sv_scaler *scaler, const rim *round, int64_t first,
                           int64_t end, double *sums) {
    const int64_t name = round->names[(first + DEGREES) % DEGREES], feature = sketch->feature_of[name];
    const double step = 2 * M_PI / DEGREES;
    double weight = 0;
    memset(sums, 0, sketch->features * sizeof *sums);
    for (int64_t at = first; at < end; at++) {
        const int64_t degree = (at + DEGREES) % DEGREES;
        weight += round->weights[degree];
        for (int64_t i = 0; i < sketch->features; i++)
            sums[i] += round->gains[degree * sketch->features + i];
    }
    const double own = sums[name];
    for (int64_t i = 0; i < sketch->features; i++)
        if (sv_feature_column(scaler, sketch->feature_of[i]) == sv_feature_column(scaler, feature))
            sums[i] = 0;
    const int64_t second = largest(sums, sketch->features);
    return (sv_arc){(double)first * step, (double)end * step, step * median_degree(round, first, end, weight),
                    feature, own > 0 && sums[second] >= NEARLY * own ? sketch->feature_of[second] : -1};
}

int32_t sv_name_arcs(const sv_sketch *sketch, sv_map *map) {
    SV_SCOPED_POOL(pool);
    rim round = {sketch->features, .gains = SV_NEW(&pool, DEGREES * sketch->features, double)};
    double *sums = SV_NEW(&pool, sketch->features, double);
    map->arcs = SV_NEW(&map->fit, DEGREES, sv_arc);
    SV_TRY(pool.status);
    SV_TRY(map->fit.status);
    add_gains(sketch, &round);
    double border_cost = BORDER_COST + BORDER_ROWS / (double)sketch->rows;
    do { /* more names than this cannot be read */
        SV_TRY(choose_names(&round, border_cost));
        border_cost *= 1.25;
    } while (count_borders(&round) > MOST_BORDERS);
    centre_borders(&round);

    int64_t start = 0;
    while (start > -DEGREES && round.names[start + DEGREES - 1] == round.names[0])
        start--;
    start = start == -DEGREES ? 0 : start;
    map->arc_count = 0;
    for (int64_t first = start, end = start; first < start + DEGREES; first = end) {
        while (end < start + DEGREES &&
               round.names[(end + DEGREES) % DEGREES] == round.names[(first + DEGREES) % DEGREES])
            end++;
        map->arcs[map->arc_count++] = describe_arc(sketch, &map->scaler, &round, first, end, sums);
    }
    return SV_OK;
}
