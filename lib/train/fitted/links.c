/* Which of a sketch's rows pull on each other, and where they start. */
#include "base/numbers.h"
#include "linalg/linalg.h"
#include "train/fitted/fitted.h"

#include <math.h>

#define RANK_POWER (-0.7) /* a row's k-th neighbour pulls as (k + 1) to this power */
#define TETHER_REACH 0.6  /* of the rows' root mean square distance: nearer pairs are tethered */
#define TETHER_WEIGHT 12.0
#define TETHER_LENGTH 6.0 /* in the picture, of a pair at that root mean square distance */

/* A flag's one step is its whole range, so each mix of flags would be an island. It counts as the root mean
 * square step between two rows in an evenly spread column: 1 / sqrt(6). */
#define FLAG_SHARE 0.408

enum { ROWS_PER_LINK = 5 }; /* where most rows are neighbours, they all draw together into one wedge */
enum { BAND = 64, PLANE_ROUNDS = 40 };

/* A row is its size, which the radius shows, and its profile, which is all that is left. */
typedef struct linking {
    const sv_sketch *sketch;
    double *profiles; /* rows x features; 0 for a missing cell. Coarse, so that their products are exact */
    double *sizes;    /* along the unit vector of equal parts */
    double *norms;    /* squared, with the variance that the missing cells would add */
    double *growths;  /* by row: the log of how much further its last neighbour is than the one a third as far
                         down */
    double *shares;   /* by feature: how much of it counts in a profile */
    double mean_square;
    sv_row_link *links;
} linking;

static bool is_flag(const sv_sketch *sketch, int64_t feature) {
    double first = NAN, second = NAN;
    for (int64_t row = 0; row < sketch->rows; row++) {
        const double value = sketch->values[row * sketch->features + feature];
        if (isnan(value) || value == first || value == second)
            continue;
        if (!isnan(second))
            return false;
        second = first;
        first = value;
    }
    return true;
}

static void split_row(const linking *job, int64_t row) {
    const sv_sketch *sketch = job->sketch;
    const double *x = sketch->values + row * sketch->features;
    double *profile = job->profiles + row * sketch->features, sum = 0, known = 0, all = 0;
    for (int64_t i = 0; i < sketch->features; i++) {
        const bool counts = sketch->is_size[i] && !isnan(x[i]);
        sum += counts ? x[i] - sketch->means[i] : 0;
        known += counts;
        all += sketch->is_size[i];
    }
    const double level = sum / fmax(known, 1);
    job->sizes[row] = level * sqrt(all);
    for (int64_t i = 0; i < sketch->features; i++) {
        const double lean = x[i] - sketch->means[i] - (sketch->is_size[i] ? level : 0);
        profile[i] = isnan(x[i]) ? 0 : sv_coarsen(job->shares[i] * lean, sketch->step);
        job->norms[row] += sv_square(isnan(x[i]) ? job->shares[i] * sketch->deviations[i] : profile[i]);
    }
}

static double normalise(double *vector, int64_t count) {
    const double norm = sv_dot(vector, vector, count);
    for (int64_t i = 0; norm > 0 && i < count; i++)
        vector[i] /= sqrt(norm);
    return norm;
}

/* Orthogonal iteration finds the profiles' principal plane in time linear in the features. Each axis then
 * points along its longer tail, so that like tables are drawn the same way round. */
static int32_t start_on_plane(const linking *job, sv_sketch *sketch) {
    const int64_t rows = sketch->rows, features = sketch->features;
    SV_SCOPED_POOL(pool);
    double *axes = SV_NEW(&pool, 2 * features, double), *along = SV_NEW(&pool, 2 * rows, double);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < 2 * features; i++)
        axes[i] = sin((double)(i * i + 1));
    for (int round = 0; round <= PLANE_ROUNDS; round++) {
        if (round > 0)
            sv_dgemm(SV_PLAIN, SV_PLAIN, 2, features, rows, 1, along, rows, job->profiles, features, 0, axes,
                     features);
        normalise(axes, features);
        const double overlap = sv_dot(axes, axes + features, features);
        for (int64_t i = 0; i < features; i++)
            axes[features + i] -= overlap * axes[i];
        normalise(axes + features, features);
        sv_dgemm(SV_PLAIN, SV_TRANSPOSED, 2, rows, features, 1, axes, features, job->profiles, features, 0,
                 along, rows);
    }
    double skews[2] = {0};
    for (int64_t i = 0; i < 2 * rows; i++)
        skews[i / rows] += along[i] * along[i] * along[i];
    /* Profiles that lie on one line would start, and stay, at two angles: a little of the size parts them. */
    for (int64_t row = 0; row < rows; row++)
        sketch->angles[row] =
            sv_coarsen(atan2(copysign(1, skews[1]) * along[rows + row] + 1e-3 * job->sizes[row],
                             copysign(1, skews[0]) * along[row]),
                       0x1p-10);
    return SV_OK;
}

static void link_neighbours(const linking *job, int64_t row, const double *apart, sv_row_link *links) {
    const int64_t rows = job->sketch->rows, count = sv_min(SV_NEIGHBOUR_LINKS, (rows + 3) / ROWS_PER_LINK);
    int32_t nearest[SV_NEIGHBOUR_LINKS + 1] = {0};
    for (int64_t other = 0; other < rows; other++) {
        int64_t place = sv_min(other, count);
        for (; place > 0 && apart[other] < apart[nearest[place - 1]]; place--)
            nearest[place] = nearest[place - 1];
        nearest[place] = (int32_t)other;
    }
    const int64_t last = count - 1;
    if (count > 0 && apart[nearest[last / 3]] > 0)
        job->growths[row] = log(apart[nearest[last]] / apart[nearest[last / 3]]) / 2;
    double total = 0, pulls[SV_NEIGHBOUR_LINKS];
    for (int64_t k = 0; k < count; k++)
        total += pulls[k] = pow((double)k + 2, RANK_POWER);
    for (int64_t k = 0; k < count; k++)
        links[k] = (sv_row_link){nearest[k], (float)(pulls[k] / total / (2 * (double)rows)), 0};
}

/* Neighbours alone let a tight group spread round any ring that it has to itself. So rows that are near as
 * whole rows are tethered, at their own distance. An even selection of them stands for all. */
static void tether(const linking *job, int64_t row, const double *apart, sv_row_link *links) {
    const int64_t rows = job->sketch->rows;
    const double reach = sv_square(TETHER_REACH) * job->mean_square;
    int64_t near = 0;
    for (int64_t other = 0; other < rows; other++)
        near += apart[other] < reach;
    const int64_t count = sv_min(near, SV_TETHERS);
    for (int64_t step = 1, seen = 0, taken = 0; taken < count; step++) {
        const int64_t other = (row + step) % rows;
        if (!(apart[other] < reach) || seen++ * count < taken * near)
            continue;
        const double stands_for = (double)near / (double)count / (2 * sv_square((double)rows));
        links[taken++] =
            (sv_row_link){(int32_t)other, (float)(TETHER_WEIGHT * (1 - apart[other] / reach) * stands_for),
                          (float)(sv_square(TETHER_LENGTH) * apart[other] / job->mean_square)};
    }
}

static int32_t link_band(void *context, int64_t band, int worker) {
    const linking *job = context;
    const int64_t rows = job->sketch->rows, features = job->sketch->features, first = band * BAND,
                  count = sv_min(BAND, rows - first);
    (void)worker;
    SV_SCOPED_POOL(pool);
    double *products = SV_NEW(&pool, count * rows, double);
    SV_TRY(pool.status);
    sv_dgemm(SV_PLAIN, SV_TRANSPOSED, count, rows, features, -2, job->profiles + first * features, features,
             job->profiles, features, 0, products, rows);
    for (int64_t row = first; row < first + count; row++) {
        double *apart = products + (row - first) * rows;
        for (int64_t other = 0; other < rows; other++)
            apart[other] = fmax(apart[other] + job->norms[row] + job->norms[other], 0);
        apart[row] = INFINITY;
        link_neighbours(job, row, apart, job->links + row * SV_LINKS);
        for (int64_t other = 0; other < rows; other++)
            apart[other] += sv_square(job->sizes[row] - job->sizes[other]);
        tether(job, row, apart, job->links + row * SV_LINKS + SV_NEIGHBOUR_LINKS);
    }
    return SV_OK;
}

int32_t sv_link_rows(sv_sketch *sketch, sv_team *team, sv_row_link *links) {
    const int64_t rows = sketch->rows;
    SV_SCOPED_POOL(pool);
    linking job = {sketch,
                   SV_NEW(&pool, rows * sketch->features, double),
                   SV_NEW(&pool, rows, double),
                   SV_NEW(&pool, rows, double),
                   SV_NEW(&pool, rows, double),
                   SV_NEW(&pool, sketch->features, double),
                   .links = links};
    SV_TRY(pool.status);
    for (int64_t i = 0; i < sketch->features; i++)
        job.shares[i] = sketch->is_size[i] && is_flag(sketch, i) ? FLAG_SHARE : 1;
    for (int64_t row = 0; row < rows; row++) {
        split_row(&job, row);
        job.mean_square += 2 * (job.norms[row] + sv_square(job.sizes[row])) / (double)rows;
    }
    SV_TRY(start_on_plane(&job, sketch));
    SV_TRY(sv_team_run(team, sv_divide_up(rows, BAND), link_band, NULL, &job));
    double growth = 1e-9;
    for (int64_t row = 0; row < rows; row++)
        growth += job.growths[row] / (double)rows;
    sketch->dimension =
        1 + log(3) / growth; /* three times the neighbours lie 3^(1 / d) as far; size is one more */
    return SV_OK;
}
