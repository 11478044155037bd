/* What takes OpenBLAS's place where it may not get its buffers: the same results, to rounding. */
#ifndef SV_LINALG_UNBUFFERED_H
#define SV_LINALG_UNBUFFERED_H

#include <stdbool.h>
#include <stdint.h>

/* A matrix of floats or of doubles, with its steps in cells. */
typedef struct sv_operand {
    const void *cells;
    int64_t row_step, column_step;
} sv_operand;

/* C (m x n) = alpha A (m x k) B (k x n) + beta C. */
typedef struct sv_gemm {
    bool is_float;
    int64_t m, n, k;
    double alpha, beta;
    sv_operand a, b;
    void *c;
    int64_t c_stride;
} sv_gemm;

void sv_multiply_unbuffered(const sv_gemm *product);

/* Brings a symmetric n x n matrix, given by its upper triangle, to tridiagonal form, and leaves the
 * reflections that did so in its rows. `diagonal`, `beside` and `work` hold n each. */
void sv_tridiagonalise(double *symmetric, int64_t n, double *diagonal, double *beside, double *work);

/* Turns an eigenvector of that form into one of the matrix. */
void sv_reflect_back(const double *reflections, int64_t n, double *vector);

#endif
