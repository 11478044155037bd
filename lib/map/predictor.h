/* How a supervised map turns a row into its target. With x the row's features less their means, times their
 * relevance, and u the same of a unit:
 *
 *     score = sum over units of a / (1 + |x - u|^2 / width)  +  b . x  +  c
 *
 * There is one score for a value. Classes have one each, and their softmax is the probabilities. */
#ifndef SV_MAP_PREDICTOR_H
#define SV_MAP_PREDICTOR_H

#include "data/scaler.h"

#include <somviz/map.h>

enum { SV_MOST_CENTRES = 512, SV_LEAST_EXAMPLES = 3 /* rows with a target, without which there is none */ };

/* What a value's score stands for: the value, its logarithm, or its height on the column's curve. Each runs
 * from 0 to 1 over the training rows. */
enum { SV_AS_VALUE, SV_AS_LOGARITHM, SV_AS_HEIGHT };

/* Zero is none. */
typedef struct sv_predictor {
    sv_pool pool;
    int64_t centres, *units; /* those that have a term: all, unless the map is large */
    double *relevance;       /* by feature; 0 for the target's */
    bool *takes_mean; /* by feature: a missing cell stands at the mean, and not at the winner's weight */
    double width;
    int64_t link;
    double *coefficients; /* (centres + features + 1) x outputs: a, b and c */
    int64_t fingerprint;  /* of the rows that it was fitted to */
} sv_predictor;

void sv_predictor_release(sv_predictor *predictor);

/* A hash of a row's cells, without those of the column `skipped`, which may be -1. */
uint64_t sv_row_key(const sv_matrix *data, int64_t row, int64_t skipped);

/* The same for the same rows in any order, and in float32 or float64. */
int64_t sv_fingerprint(const sv_matrix *data);

/* The number of scores. */
int64_t sv_predictor_outputs(const sv_map *map);

/* Writes x for a scaled row. `x` may be `scaled`. */
void sv_predictor_row(const sv_map *map, const sv_predictor *predictor, const double *scaled, int64_t winner,
                      double *x);

/* Writes u for each centre. */
void sv_predictor_centres(const sv_map *map, const sv_predictor *predictor, double *u);

/* Writes `closeness[rows * centres]`: each 1 / (1 + |x - u|^2 / width). */
void sv_closeness(const sv_predictor *predictor, int64_t features, const double *x, int64_t rows,
                  const double *u, double *closeness);

double sv_score_of_value(const sv_map *map, int64_t link, double value);
double sv_value_of_score(const sv_map *map, int64_t link, double score);

/* The class in a cell of the target, which is not missing. */
static inline int64_t sv_class_of(double cell, int64_t classes) {
    return classes == 2 ? cell >= 0.5 : (int64_t)cell;
}

/* In place. */
void sv_softmax(double *scores, int64_t count);

#endif
