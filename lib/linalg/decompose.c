#include "base/pool.h"
#include "linalg/hold.h"
#include "linalg/linalg.h"
#include "linalg/unbuffered.h"

#include <math.h>

/* Debian's OpenBLAS has no LAPACKE. Fortran passes the length of each text after the other arguments. */
void dsyevx_(const char *job, const char *range, const char *triangle, const int *n, double *a,
             const int *a_stride, const double *least, const double *most, const int *first, const int *last,
             const double *tolerance, int *found, double *values, double *vectors, const int *vector_stride,
             double *work, const int *work_size, int *integer_work, int *failed, int *info, size_t, size_t,
             size_t);
void dsyevd_(const char *job, const char *triangle, const int *n, double *a, const int *a_stride,
             double *values, double *work, const int *work_size, int *integer_work, const int *integer_size,
             int *info, size_t, size_t);
void dstevx_(const char *job, const char *range, const int *n, double *diagonal, double *beside,
             const double *least, const double *most, const int *first, const int *last,
             const double *tolerance, int *found, double *values, double *vectors, const int *vector_stride,
             double *work, int *integer_work, int *failed, int *info, size_t, size_t);

/* An eigenvector's sign is arbitrary; fixing it keeps pictures from flipping between machines. */
static void copy_with_fixed_sign(double *to, const double *from, int64_t n) {
    int64_t largest = 0;
    for (int64_t i = 1; i < n; i++)
        if (fabs(from[i]) > fabs(from[largest]) * (1 + 1e-4))
            largest = i;
    for (int64_t i = 0; i < n; i++)
        to[i] = from[largest] < 0 ? -from[i] : from[i];
}

int32_t sv_largest_eigenpairs(double *symmetric, int64_t n, int64_t count, double *values, double *vectors) {
    const int size = (int)n, first = (int)(n - count + 1), work_size = 64 * size;
    SV_SCOPED_POOL(pool);
    double *rising = SV_NEW(&pool, n, double), *rising_vectors = SV_NEW(&pool, count * n, double);
    double *work = SV_NEW(&pool, work_size, double);
    int *integer_work = SV_NEW(&pool, 6 * n, int);
    SV_TRY(pool.status);

    const double zero = 0;
    int found, info;
    if (sv_blas_is_safe()) {
        sv_blas_hold();
        dsyevx_("V", "I", "L", &size, symmetric, &size, &zero, &zero, &first, &size, &zero, &found, rising,
                rising_vectors, &size, work, &work_size, integer_work, integer_work + 5 * n, &info, 1, 1, 1);
        sv_blas_release();
    } else {
        /* dsyevx's own three steps, of which only the second takes no buffer. */
        double *diagonal = work + 5 * n, *beside = diagonal + n;
        sv_tridiagonalise(symmetric, n, diagonal, beside, work);
        dstevx_("V", "I", &size, diagonal, beside, &zero, &zero, &first, &size, &zero, &found, rising,
                rising_vectors, &size, work, integer_work, integer_work + 5 * n, &info, 1, 1);
        for (int64_t i = 0; i < count; i++)
            sv_reflect_back(symmetric, n, rising_vectors + i * n);
    }
    if (info != 0 || found != count)
        return SV_FAIL(SV_ERROR_DATA, "the principal components did not converge");
    for (int64_t i = 0; i < count; i++) {
        values[i] = rising[count - 1 - i];
        copy_with_fixed_sign(vectors + i * n, rising_vectors + (count - 1 - i) * n, n);
    }
    return SV_OK;
}

int32_t sv_all_eigenpairs(double *symmetric, int64_t n, double *values, double *vectors) {
    if (!sv_blas_is_safe())
        return sv_largest_eigenpairs(symmetric, n, n, values, vectors);
    const int size = (int)n, work_size = 2 * size * size + 70 * size, integer_size = 5 * size + 3;
    SV_SCOPED_POOL(pool);
    double *rising = SV_NEW(&pool, n, double), *work = SV_NEW(&pool, work_size, double);
    int *integer_work = SV_NEW(&pool, integer_size, int), info;
    SV_TRY(pool.status);
    sv_blas_hold();
    dsyevd_("V", "L", &size, symmetric, &size, rising, work, &work_size, integer_work, &integer_size, &info,
            1, 1);
    sv_blas_release();
    if (info != 0)
        return SV_FAIL(SV_ERROR_DATA, "the principal components did not converge");
    for (int64_t i = 0; i < n; i++) {
        values[i] = rising[n - 1 - i];
        copy_with_fixed_sign(vectors + i * n, symmetric + (n - 1 - i) * n, n);
    }
    return SV_OK;
}
