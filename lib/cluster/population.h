/* The table that is being fitted, and samples of its rows. */
#ifndef SV_CLUSTER_POPULATION_H
#define SV_CLUSTER_POPULATION_H

#include "base/pool.h"
#include "base/random.h"

#include <somviz/matrix.h>

#include <stdbool.h>

typedef struct sv_population {
    const sv_matrix *data;
    const double *weights; /* or NULL */
    bool has_gaps;

    int64_t usable;  /* the rows that have a cell and a weight */
    int64_t *rows;   /* those rows, or NULL for all */
    double *running; /* their running total of weight, or NULL where they weigh the same */
} sv_population;

int32_t sv_population_init(sv_population *population, sv_pool *pool, const sv_matrix *data,
                           const double *weights, bool has_gaps);

/* Writes `count` rows, at most `usable`, drawn in proportion to their weights. Equal rows are drawn
 * without replacement. */
void sv_population_draw(const sv_population *population, int64_t count, sv_random *random, int64_t *rows);

/* Draws rows as if they weighed the same, and writes their weights. */
void sv_population_draw_evenly(const sv_population *population, int64_t count, sv_random *random,
                               int64_t *rows, double *weights);

/* How many copies of a row stay in a list. A row is common if its copies make up that share of the list; one
 * row of the table that is drawn again and again for its weight is not. */
typedef struct sv_thinning {
    int64_t most, most_if_common;
    double common;
} sv_thinning;

/* Drops copies of rows from a list, and updates its count. */
int32_t sv_thin_copies(const sv_matrix *data, sv_thinning rule, int64_t *rows, int64_t *count);

#endif
