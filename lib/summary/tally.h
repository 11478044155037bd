/* The means and the levels of one set of rows. Filling, reading and clearing a tally cost no more than its
 * rows' cells, however many levels a column has. */
#ifndef SV_SUMMARY_TALLY_H
#define SV_SUMMARY_TALLY_H

#include "data/curve.h"
#include "metrics/profile.h"
#include "summary/summary.h"

typedef struct sv_column_tally {
    const char *name;
    const sv_field *field;
    const sv_matrix *data;
    int64_t column;            /* in `data` */
    sv_curve curve;            /* straight, or the arcsinh of a column that has its own cofactor */
    sv_moments moments;        /* of the cells that are not missing, along the curve */
    double stored;             /* of sparse rows: the weight of those that have an entry in it */
    int64_t levels;            /* 0 for a number or a date */
    double *weights;           /* by level */
    int64_t *seen, seen_count; /* the levels that have weight */
} sv_column_tally;

typedef struct sv_group_tally {
    const double *row_weights;
    int64_t columns; /* the attributes, and then the descriptions */
    sv_column_tally *of;
    int64_t rows;
    double weight;

    /* Room for a block of dense rows, and for three sums of each of their columns. */
    int64_t block_rows;
    double *cells, *sums;
} sv_group_tally;

/* The scale on which a column is averaged. A few bright cells would make a cytometer's plain mean. */
sv_curve sv_averaging_curve(const sv_field *field);

/* In the data's units. */
static inline double sv_tally_mean(const sv_column_tally *column) {
    return sv_curve_value(&column->curve, column->moments.mean);
}

int32_t sv_tally_init(sv_group_tally *tally, sv_pool *pool, const sv_given_rows *rows);

/* As if no row had a cell in the column. */
void sv_tally_clear(sv_column_tally *column);

/* Replaces the tally with that of `members[count]`, or of the first `count` rows if `members` is NULL. */
void sv_tally_rows(sv_group_tally *tally, const int64_t *members, int64_t count);

/* The rows of group g are `rows[starts[g]]` up to `rows[starts[g + 1]]`. */
typedef struct sv_members {
    int64_t *starts, *rows;
} sv_members;

int32_t sv_sort_members(const sv_partition *groups, int64_t rows, sv_pool *pool, sv_members *sorted);
void sv_tally_group(sv_group_tally *tally, const sv_members *sorted, int64_t group);

static inline const int64_t *sv_members_of(const sv_members *sorted, int64_t group) {
    return sorted->rows + sorted->starts[group];
}

#endif
