/* The means and variances of labelled rows. */
#ifndef SV_METRICS_PROFILE_H
#define SV_METRICS_PROFILE_H

#include "base/pool.h"

#include <somviz/matrix.h>

#include <math.h>

typedef struct sv_moments {
    double weight, mean, squares;
} sv_moments;

/* Chan's update, which loses nothing to a large offset. */
static inline void sv_moments_add(sv_moments *to, sv_moments more) {
    if (more.weight == 0)
        return;
    const double gap = more.mean - to->mean, share = more.weight / (to->weight + more.weight);
    to->squares += more.squares + gap * share * to->weight * gap;
    to->mean += gap * share;
    to->weight += more.weight;
}

static inline double sv_moments_deviation(sv_moments of) {
    return of.weight > 0 ? sqrt(of.squares / of.weight) : NAN;
}

typedef struct sv_groups {
    int64_t *sizes;    /* in rows */
    sv_moments *cells; /* classes by columns */
    sv_moments *whole; /* by column, of all labelled rows */
} sv_groups;

/* Checks every argument. */
int32_t sv_measure_groups(sv_groups *groups, sv_pool *pool, const sv_matrix *data, const double *weights,
                          const int64_t *labels, int64_t classes);

/* Adds each labelled sparse row to `groups`, which is classes x columns and empty. O(entries). */
int32_t sv_add_sparse_moments(sv_moments *groups, const sv_matrix *data, const double *weights,
                              const int64_t *labels, int64_t classes);

#endif
