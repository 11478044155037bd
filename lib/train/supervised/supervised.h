/* Fitting a supervised map's predictor, which map/predictor.h describes. */
#ifndef SV_TRAIN_SUPERVISED_H
#define SV_TRAIN_SUPERVISED_H

#include "map/map.h"

/* Rows that have a target, a weight and a cell, in a seeded order: any first few are a sample. */
typedef struct sv_examples {
    const sv_map *map;
    int64_t rows;
    double *x;    /* rows x features, of relevance 1, with missing cells from the winners */
    bool *is_gap; /* rows x features */
    double *cells, *weights;
    int64_t *winners;
} sv_examples;

/* examples.c */

/* The first examples in a seeded order. */
typedef struct sv_example_list {
    int64_t count, *rows;
    int64_t *originals; /* the place in this list of each one's first copy, which is usually its own */
} sv_example_list;

int32_t sv_list_examples(sv_example_list *list, sv_pool *pool, const sv_map *map, const sv_matrix *data,
                         const double *weights, const char *stream, int64_t most);

/* Copies become one example, with the sum of their weights. */
int32_t sv_draw_examples(sv_examples *examples, sv_pool *pool, const sv_map *map, const sv_matrix *data,
                         const double *weights);

/* Gives the predictor its units: all of them, or those that win the first examples. */
int32_t sv_choose_centres(const sv_examples *examples, sv_predictor *predictor);

/* The directions along which the predictor's linear term may slope, as the rows of `*axes`: the features, or
 * for a wide table the leading principal axes. */
int32_t sv_linear_axes(const sv_examples *examples, sv_pool *pool, double **axes, int64_t *count);

/* copies.c */

/* Writes the place in `rows[count]` of each one's first copy. All must have a target. */
int32_t sv_find_originals(const sv_matrix *data, int64_t target, const int64_t *rows, int64_t count,
                          int64_t *originals);

/* search.c */

/* Fills in an empty predictor. Release it even after a failure. */
int32_t sv_search_predictor(const sv_examples *examples, sv_predictor *predictor);

/* temper.c */

/* The factor on `scores[rows * classes]` whose softmax has the least log loss on the classes in `cells`. */
int32_t sv_best_sharpness(const double *scores, const double *cells, const double *weights, int64_t rows,
                          int64_t classes, double *sharpness);

/* Multiplies a predictor's scores. */
void sv_sharpen(const sv_map *map, sv_predictor *predictor, double sharpness);

/* fit.c */

/* Checks the map, the rows and their weights. */
int32_t sv_check_examples(const sv_map *map, const sv_matrix *data, const double *weights);

/* folds.c */

typedef int32_t (*sv_fit_fn)(sv_map *map, const sv_matrix *data, const double *weights);

/* As sv_map_cross_predict, until `enough` rows are predicted. `fit` ends each map's training. */
int32_t sv_predict_folds(const sv_map *map, const sv_matrix *data, const double *weights, int64_t enough,
                         sv_fit_fn fit, double *predicted, double *probabilities);

#endif
