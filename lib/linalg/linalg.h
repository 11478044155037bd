/* Dense linear algebra on row-major matrices. Each call holds OpenBLAS at one thread, so any thread may call.
 */
#ifndef SV_LINALG_LINALG_H
#define SV_LINALG_LINALG_H

#include <stdbool.h>
#include <stdint.h>

/* OpenBLAS reserves up to 128 MiB for each caller, and if that is refused it tries for ever or exits. So
 * under any limit on the address space, the calls below do without it. */
bool sv_blas_is_safe(void);

typedef enum { SV_PLAIN, SV_TRANSPOSED } sv_transpose;

/* C (m x n) = alpha op(A) (m x k) op(B) (k x n) + beta C. Sizes and strides must fit 32 bits: tile first. */
void sv_sgemm(sv_transpose op_a, sv_transpose op_b, int64_t m, int64_t n, int64_t k, float alpha,
              const float *a, int64_t a_stride, const float *b, int64_t b_stride, float beta, float *c,
              int64_t c_stride);
void sv_dgemm(sv_transpose op_a, sv_transpose op_b, int64_t m, int64_t n, int64_t k, double alpha,
              const double *a, int64_t a_stride, const double *b, int64_t b_stride, double beta, double *c,
              int64_t c_stride);

/* The `count` largest eigenvalues of a symmetric n x n matrix, falling, and their unit vectors as the rows of
 * `vectors` (count x n). Each vector's largest entry is positive. Only the upper triangle is read, and the
 * matrix is overwritten. */
int32_t sv_largest_eigenpairs(double *symmetric, int64_t n, int64_t count, double *values, double *vectors);

/* The same for all n, several times as fast. */
int32_t sv_all_eigenpairs(double *symmetric, int64_t n, double *values, double *vectors);

/* OpenBLAS's version, and the kernel that it chose. */
const char *sv_blas_description(void);

#endif
