/* Ridge regression whose penalty is the one with the least error on rows left out one at a time, times a
 * handicap for a flexible fit. One eigendecomposition gives that error for every penalty. */
#ifndef SV_LINALG_RIDGE_H
#define SV_LINALG_RIDGE_H

#include <stdint.h>

typedef struct sv_ridge {
    int64_t rows, terms, outputs;
    double *design;        /* rows x terms, of a total variance near 1 or more; it is overwritten */
    const double *targets; /* rows x outputs */
    const double *weights; /* above 0, with the mean 1 */

    double *coefficients; /* (terms + 1) x outputs; the last row is the intercept, which has no penalty */
    double *left_out;     /* rows x outputs: each row as the fit to the others predicts it */
    double error;         /* the weighted sum of those predictions' squared errors */
    double handicap;      /* 1 + 10 (mean leverage) / sqrt(rows) */
} sv_ridge;

int32_t sv_ridge_fit(sv_ridge *ridge);

#endif
