/* A sample of a table's distinct rows that depends on their cells alone: not on the order of the rows or of
 * the columns, nor on how the rows are divided into pieces. Each row gets a key from its cells, and the
 * highest keys are drawn. It takes two rounds over the rows, whose totals merge: one finds the keys, and one
 * their rows. */
#ifndef SV_DATA_DRAW_H
#define SV_DATA_DRAW_H

#include "base/totals.h"

#include <somviz/matrix.h>

#include <stdbool.h>

typedef struct sv_draw {
    int64_t columns;
    uint64_t *salts; /* by column */
    int64_t count;   /* 0 until the first round ends */
    bool is_whole;   /* every distinct row was drawn */
    double *keys;    /* rising */

    /* After the second round. A row weighs as much as all its copies do. */
    sv_matrix rows;
    double *weights;
} sv_draw;

/* The columns' ranges and means tell them apart. */
int32_t sv_draw_begin(sv_draw *draw, sv_pool *pool, int64_t columns, const double *low, const double *high,
                      const double *mean);

int32_t sv_draw_totals(const sv_draw *draw, sv_pool *pool, sv_totals *totals);
int32_t sv_draw_gather(const sv_draw *draw, const sv_matrix *data, const double *weights, sv_team *team,
                       sv_totals *totals);
/* Both rounds, for rows that are all in one place. */
int32_t sv_draw_from(sv_draw *draw, sv_pool *pool, const sv_matrix *data, const double *weights,
                     sv_team *team);

int32_t sv_draw_end_round(sv_draw *draw, sv_pool *pool, const double *totals);

static inline bool sv_draw_is_done(const sv_draw *draw) {
    return draw->rows.data != NULL;
}

#endif
