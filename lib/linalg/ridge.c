#include "linalg/ridge.h"

#include "base/numbers.h"
#include "base/pool.h"
#include "linalg/linalg.h"

#include <math.h>
#include <string.h>

enum { BLOCK_ROWS = 128, PENALTIES = 18 };
#define LEAST_PENALTY 1e-5 /* each of the others is the root of ten times the last */
#define HANDICAP 10.0

/* The centred problem, with each row times the root of its weight, in the axes of its Gram matrix. */
typedef struct rotated {
    sv_ridge *ridge;
    double *means, *target_means, *targets;
    double *values, *axes, *products; /* the last is terms x outputs */
    double *shrunk, *fitted;          /* room for one penalty's coefficients and predictions */
} rotated;

static void centre(double *cells, int64_t rows, int64_t columns, const double *weights, double *means) {
    for (int64_t row = 0; row < rows; row++)
        for (int64_t column = 0; column < columns; column++)
            means[column] += weights[row] / (double)rows * cells[row * columns + column];
    for (int64_t row = 0; row < rows; row++)
        for (int64_t column = 0; column < columns; column++)
            cells[row * columns + column] =
                sqrt(weights[row]) * (cells[row * columns + column] - means[column]);
}

static int32_t rotate(rotated *own) {
    const sv_ridge *ridge = own->ridge;
    const int64_t rows = ridge->rows, terms = ridge->terms, outputs = ridge->outputs;
    SV_SCOPED_POOL(pool);
    double *gram = SV_NEW(&pool, terms * terms, double), *block = SV_NEW(&pool, BLOCK_ROWS * terms, double);
    SV_TRY(pool.status);
    centre(ridge->design, rows, terms, ridge->weights, own->means);
    centre(own->targets, rows, outputs, ridge->weights, own->target_means);
    sv_dgemm(SV_TRANSPOSED, SV_PLAIN, terms, terms, rows, 1, ridge->design, terms, ridge->design, terms, 0,
             gram, terms);
    SV_TRY(sv_all_eigenpairs(gram, terms, own->values, own->axes));
    for (int64_t first = 0; first < rows; first += BLOCK_ROWS) {
        const int64_t count = sv_min(BLOCK_ROWS, rows - first);
        memcpy(block, ridge->design + first * terms, count * terms * sizeof *block);
        sv_dgemm(SV_PLAIN, SV_TRANSPOSED, count, terms, terms, 1, block, terms, own->axes, terms, 0,
                 ridge->design + first * terms, terms);
    }
    sv_dgemm(SV_TRANSPOSED, SV_PLAIN, terms, outputs, rows, 1, ridge->design, terms, own->targets, outputs, 0,
             own->products, outputs);
    return SV_OK;
}

static double penalty_at(int64_t index) {
    return LEAST_PENALTY * pow(10, (double)index / 2);
}

/* Writes `leverages[rows * PENALTIES]`: how much of each row's own target is in its fit. */
static int32_t find_leverages(const rotated *own, double *leverages) {
    const sv_ridge *ridge = own->ridge;
    const int64_t terms = ridge->terms;
    SV_SCOPED_POOL(pool);
    double *inverses = SV_NEW(&pool, terms * PENALTIES, double);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < terms * PENALTIES; i++)
        inverses[i] = 1 / (fmax(own->values[i / PENALTIES], 0) + penalty_at(i % PENALTIES));
    for (int64_t row = 0; row < ridge->rows; row++, leverages += PENALTIES) {
        for (int64_t index = 0; index < PENALTIES; index++)
            leverages[index] = ridge->weights[row] / (double)ridge->rows;
        for (int64_t term = 0; term < terms; term++)
            for (int64_t index = 0; index < PENALTIES; index++)
                leverages[index] +=
                    sv_square(ridge->design[row * terms + term]) * inverses[term * PENALTIES + index];
    }
    return SV_OK;
}

/* A row that is left out has its residual over one less its leverage. Sets `shrunk` and `left_out`. */
static double try_penalty(const rotated *own, int64_t index, const double *leverages) {
    const sv_ridge *ridge = own->ridge;
    const int64_t terms = ridge->terms, outputs = ridge->outputs;
    const double penalty = penalty_at(index);
    for (int64_t i = 0; i < terms * outputs; i++)
        own->shrunk[i] = own->products[i] / (fmax(own->values[i / outputs], 0) + penalty);
    sv_dgemm(SV_PLAIN, SV_PLAIN, ridge->rows, outputs, terms, 1, ridge->design, terms, own->shrunk, outputs,
             0, own->fitted, outputs);
    double error = 0;
    for (int64_t row = 0; row < ridge->rows; row++) {
        const double rest = fmax(1 - leverages[row * PENALTIES + index], 1e-12),
                     root = sqrt(ridge->weights[row]);
        for (int64_t i = row * outputs; i < (row + 1) * outputs; i++) {
            const double residual = (own->targets[i] - own->fitted[i]) / rest;
            ridge->left_out[i] = ridge->targets[i] - residual / root;
            error += residual * residual;
        }
    }
    return error;
}

/* Among many flexible fits, one has the least error by luck. Luck falls with the root of the rows. */
static double handicap_of(const double *leverages, int64_t rows, int64_t index) {
    double mean = 0;
    for (int64_t row = 0; row < rows; row++)
        mean += leverages[row * PENALTIES + index] / (double)rows;
    return 1 + HANDICAP * mean / sqrt((double)rows);
}

int32_t sv_ridge_fit(sv_ridge *ridge) {
    const int64_t rows = ridge->rows, terms = ridge->terms, outputs = ridge->outputs;
    SV_SCOPED_POOL(pool);
    rotated own = {ridge,
                   .means = SV_NEW(&pool, terms, double),
                   .target_means = SV_NEW(&pool, outputs, double),
                   .targets = sv_pool_copy(&pool, ridge->targets, rows * outputs, sizeof(double)),
                   .values = SV_NEW(&pool, terms, double),
                   .axes = SV_NEW(&pool, terms * terms, double),
                   .products = SV_NEW(&pool, terms * outputs, double),
                   .shrunk = SV_NEW(&pool, terms * outputs, double),
                   .fitted = SV_NEW(&pool, rows * outputs, double)};
    double *leverages = SV_NEW(&pool, rows * PENALTIES, double);
    SV_TRY(pool.status);
    SV_TRY(rotate(&own));
    SV_TRY(find_leverages(&own, leverages));

    int64_t best = PENALTIES - 1;
    double least = INFINITY;
    for (int64_t index = PENALTIES - 1; index >= 0; index--) {
        const double error = try_penalty(&own, index, leverages) * handicap_of(leverages, rows, index);
        best = error < least ? index : best;
        least = fmin(error, least);
    }
    ridge->error = try_penalty(&own, best, leverages);
    ridge->handicap = handicap_of(leverages, rows, best);

    double *intercept =
        memcpy(ridge->coefficients + terms * outputs, own.target_means, outputs * sizeof(double));
    sv_dgemm(SV_TRANSPOSED, SV_PLAIN, terms, outputs, terms, 1, own.axes, terms, own.shrunk, outputs, 0,
             ridge->coefficients, outputs);
    sv_dgemm(SV_PLAIN, SV_PLAIN, 1, outputs, terms, -1, own.means, terms, ridge->coefficients, outputs, 1,
             intercept, outputs);
    return SV_OK;
}
