/* Householder's reduction to tridiagonal form, on BLAS's vector routines, which take no buffer. */
#include "linalg/unbuffered.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

/* Overwrites x with the v for which (I - v v') x lies on the first axis, and returns where on it. */
static double make_reflection(double *x, int64_t n) {
    const double length = cblas_dnrm2(n, x, 1), image = -copysign(length, x[0]);
    const double scale = sqrt(length) * sqrt(length + fabs(x[0]));
    x[0] -= image;
    for (int64_t i = 0; i < n && length > 0; i++)
        x[i] /= scale;
    return image;
}

/* A becomes (I - v v') A (I - v v') = A - v w' - w v', where w = A v - (v' A v / 2) v. */
static void reflect_both_sides(double *a, int64_t n, int64_t stride, const double *v, double *w) {
    memset(w, 0, n * sizeof *w);
    for (int64_t i = 0; i < n; i++) {
        const double *row = a + i * stride + i;
        w[i] += cblas_ddot(n - i, row, 1, v + i, 1);
        cblas_daxpy(n - i - 1, v[i], row + 1, 1, w + i + 1, 1);
    }
    cblas_daxpy(n, -cblas_ddot(n, v, 1, w, 1) / 2, v, 1, w, 1);
    for (int64_t i = 0; i < n; i++) {
        cblas_daxpy(n - i, -v[i], w + i, 1, a + i * stride + i, 1);
        cblas_daxpy(n - i, -w[i], v + i, 1, a + i * stride + i, 1);
    }
}

void sv_tridiagonalise(double *symmetric, int64_t n, double *diagonal, double *beside, double *work) {
    for (int64_t i = 0; i + 1 < n; i++) {
        double *v = symmetric + i * n + i + 1;
        beside[i] = make_reflection(v, n - i - 1);
        reflect_both_sides(v + n, n - i - 1, n, v, work);
    }
    for (int64_t i = 0; i < n; i++)
        diagonal[i] = symmetric[i * n + i];
}

void sv_reflect_back(const double *reflections, int64_t n, double *vector) {
    for (int64_t i = n - 1; i > 0; i--) {
        const double *v = reflections + (i - 1) * n + i;
        cblas_daxpy(n - i, -cblas_ddot(n - i, v, 1, vector + i, 1), v, 1, vector + i, 1);
    }
}
