/* The set-up statistics of the scaled rows that a method starts from. They merge, so rows may come in pieces.
 */
#ifndef SV_TRAIN_SURVEY_H
#define SV_TRAIN_SURVEY_H

#include "map/map.h"

typedef struct sv_survey {
    int rounds_left;
    bool is_partial;    /* of a first piece, after which a constant column may yet vary */
    double bottom, top; /* polar: the least and the largest magnitude */
    double *covariance; /* even sectors: features x features */
    double *axes;       /* grid: the first two principal axes, as rows */
    double deviations[2];

    /* A wide table's covariance would cost more than training, so the axes come from subspace iteration: each
     * round multiplies `axes`, which then has `probes` rows, by the covariance. 0 for a narrow table. */
    int64_t probes;

    /* For a sampled start; NULL when the rows come in pieces. */
    const sv_matrix *data;
    const double *weights;
} sv_survey;

/* Gives the map a new survey. Its rounds begin once the scaler is fitted. */
int32_t sv_survey_begin(sv_map *map);

int32_t sv_survey_totals(const sv_map *map, sv_pool *pool, int workers, sv_totals *totals);
int32_t sv_survey_gather(const sv_map *map, const sv_matrix *data, const double *weights, sv_team *team,
                         sv_totals *totals);
int32_t sv_survey_end_round(sv_map *map, const double *totals);

#endif
