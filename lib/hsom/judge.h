/* Rows against a mixture: the subgroup that wins each, how surely, and from how far. */
#ifndef SV_HSOM_JUDGE_H
#define SV_HSOM_JUDGE_H

#include "hsom/mixture.h"

#include <math.h>

typedef struct sv_assignment {
    int64_t subgroup, leaf; /* -1 for a row with no cells */
    double probability;     /* of the subgroup's cluster, were the row sure to be in one */
} sv_assignment;

/* One worker's room for judging rows. */
typedef struct sv_judge {
    const sv_space *space;
    const sv_mixture *mixture;
    int64_t capacity;
    double *coefficients, *rates; /* by subgroup */
    double peak;                  /* the greatest height of a node */
    sv_log_rates log_rates;

    /* Of the last call, by row. */
    const sv_matrix *data;
    int64_t *rows;
    sv_assignment *verdicts;
    double *scaled; /* missing cells are NaN */
    double *points; /* the coordinates, with missing cells at their mean under the winner */
    bool *has_gap;

    sv_embedding embedding;
    double *room, *terms, *scores;
} sv_judge;

int32_t sv_judge_init(sv_judge *judge, sv_pool *pool, const sv_space *space, const sv_mixture *mixture,
                      bool may_have_gaps);

/* Judges at most `capacity` rows: those listed in `rows` from `first` on, or with NULL the table's own. */
void sv_judge_rows(sv_judge *judge, const sv_matrix *data, const int64_t *rows, int64_t first, int64_t count);

/* distance.c: each takes the index of a row of the last call that has a cell. */

/* How far the row is from its subgroup, in deviations. `seen` is the chance that it was among the rows that
 * the subgroup was learnt from: the distance is then what it would be without it. */
double sv_judge_distance(const sv_judge *judge, int64_t index, double seen, double learnt_rows);

/* Writes each column's share of the squared distance. This one takes any row. */
void sv_judge_explain(const sv_judge *judge, int64_t index, double *shares);

/* Whether a complete row lies so far from its node that it may belong to a group which the sample missed. */
bool sv_judge_is_stray(const sv_judge *judge, int64_t index);

static inline double sv_stray_distance(int width) {
    return sqrt(width) + SV_WIDE_APART;
}

#endif
