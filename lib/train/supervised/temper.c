/* Making scores into probabilities that are right as often as they say. */
#include "train/supervised/supervised.h"

#include <math.h>

enum { HALVINGS = 24 };
#define LEAST_SHARPNESS 1e-3
#define MOST_SHARPNESS 1e3

/* The log loss is convex in the factor, so its slope is halved down to zero. As in Platt's scaling, each row
 * is taken to be of another class with a small chance, or classes that lie apart would get certainty. */
int32_t sv_best_sharpness(const double *scores, const double *cells, const double *weights, int64_t rows,
                          int64_t classes, double *sharpness) {
    SV_SCOPED_POOL(pool);
    double *p = SV_NEW(&pool, classes, double), low = LEAST_SHARPNESS, high = MOST_SHARPNESS;
    SV_TRY(pool.status);
    const double doubt = 1 / ((double)rows + 2);
    for (int halving = 0; halving < HALVINGS; halving++) {
        double slope = 0;
        *sharpness = sqrt(low * high);
        for (int64_t row = 0; row < rows; row++) {
            const double *own = scores + row * classes;
            for (int64_t i = 0; i < classes; i++)
                p[i] = *sharpness * own[i];
            sv_softmax(p, classes);
            p[sv_class_of(cells[row], classes)] -= 1 - doubt;
            for (int64_t i = 0; i < classes; i++)
                slope += weights[row] * own[i] * (p[i] - doubt / (double)classes);
        }
        *(slope > 0 ? &high : &low) = *sharpness;
    }
    return SV_OK;
}

void sv_sharpen(const sv_map *map, sv_predictor *predictor, double sharpness) {
    for (int64_t i = 0; i < (predictor->centres + map->features + 1) * sv_predictor_outputs(map); i++)
        predictor->coefficients[i] *= sharpness;
}
