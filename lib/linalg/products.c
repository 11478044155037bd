#include "base/machine.h"
#include "linalg/hold.h"
#include "linalg/linalg.h"
#include "linalg/unbuffered.h"

#include <cblas.h>
#include <math.h>

bool sv_blas_is_safe(void) {
    return isinf(sv_address_limit());
}

static sv_operand operand(sv_transpose op, const void *cells, int64_t stride) {
    return op == SV_TRANSPOSED ? (sv_operand){cells, 1, stride} : (sv_operand){cells, stride, 1};
}

static enum CBLAS_TRANSPOSE as_blas(sv_transpose op) {
    return op == SV_TRANSPOSED ? CblasTrans : CblasNoTrans;
}

void sv_sgemm(sv_transpose op_a, sv_transpose op_b, int64_t m, int64_t n, int64_t k, float alpha,
              const float *a, int64_t a_stride, const float *b, int64_t b_stride, float beta, float *c,
              int64_t c_stride) {
    if (!sv_blas_is_safe()) {
        sv_multiply_unbuffered(&(sv_gemm){true, m, n, k, alpha, beta, operand(op_a, a, a_stride),
                                          operand(op_b, b, b_stride), c, c_stride});
        return;
    }
    sv_blas_hold();
    cblas_sgemm(CblasRowMajor, as_blas(op_a), as_blas(op_b), m, n, k, alpha, a, a_stride, b, b_stride, beta,
                c, c_stride);
    sv_blas_release();
}

void sv_dgemm(sv_transpose op_a, sv_transpose op_b, int64_t m, int64_t n, int64_t k, double alpha,
              const double *a, int64_t a_stride, const double *b, int64_t b_stride, double beta, double *c,
              int64_t c_stride) {
    if (!sv_blas_is_safe()) {
        sv_multiply_unbuffered(&(sv_gemm){false, m, n, k, alpha, beta, operand(op_a, a, a_stride),
                                          operand(op_b, b, b_stride), c, c_stride});
        return;
    }
    sv_blas_hold();
    cblas_dgemm(CblasRowMajor, as_blas(op_a), as_blas(op_b), m, n, k, alpha, a, a_stride, b, b_stride, beta,
                c, c_stride);
    sv_blas_release();
}

const char *sv_blas_description(void) {
    return openblas_get_config();
}
