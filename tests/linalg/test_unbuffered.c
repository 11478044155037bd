/* What stands in for OpenBLAS, against plain sums and against what defines an eigenvector. */
#include "base/random.h"
#include "linalg/unbuffered.h"
#include "support/testing.h"

/* Small whole numbers, whose products add exactly in any order. */
static double whole(int64_t i, int64_t period) {
    return (double)(i * i % period - 5);
}

static void *cells_of(bool is_float, int64_t count, int64_t period) {
    void *cells = ARRAY(count, double);
    for (int64_t i = 0; i < count; i++) {
        const double value = period ? whole(i, period) : NAN;
        if (is_float)
            ((float *)cells)[i] = (float)value;
        else
            ((double *)cells)[i] = value;
    }
    return cells;
}

static double plain_cell(const sv_gemm *p, int64_t row, int64_t column) {
    const double earlier = p->beta == 0 ? NAN : whole(row * p->c_stride + column, 11);
    if (row == p->m || column == p->n)
        return earlier;
    double sum = 0;
    for (int64_t step = 0; step < p->k; step++)
        sum += whole(row * p->a.row_step + step * p->a.column_step, 13) *
               whole(step * p->b.row_step + column * p->b.column_step, 17);
    return p->alpha * sum + (p->beta == 0 ? 0 : p->beta * earlier);
}

TEST_EACH(a_product_is_the_plain_one, 16) {
    static const int64_t shapes[][3] = {{1, 1, 1}, {5, 3, 0}, {6, 8, 64}, {49, 7, 65}, {13, 101, 130}};
    const bool is_float = each & 1;
    for (int64_t shape = 0; shape < SV_COUNT(shapes); shape++) {
        const int64_t m = shapes[shape][0], n = shapes[shape][1], k = shapes[shape][2];
        const void *a = cells_of(is_float, (m + 1) * (k + 1), 13),
                   *b = cells_of(is_float, (k + 1) * (n + 1), 17);
        const sv_gemm p = {is_float,
                           m,
                           n,
                           k,
                           .alpha = -0.5,
                           .beta = each & 8 ? 2 : 0,
                           .a = each & 2 ? (sv_operand){a, 1, m + 1} : (sv_operand){a, k + 1, 1},
                           .b = each & 4 ? (sv_operand){b, 1, k + 1} : (sv_operand){b, n + 1, 1},
                           .c = cells_of(is_float, (m + 1) * (n + 1), each & 8 ? 11 : 0),
                           .c_stride = n + 1};
        sv_multiply_unbuffered(&p);
        int64_t wrong = 0;
        for (int64_t i = 0; i < (m + 1) * (n + 1); i++) {
            const double got = is_float ? ((float *)p.c)[i] : ((double *)p.c)[i];
            const double expected = plain_cell(&p, i / (n + 1), i % (n + 1));
            wrong += isnan(expected) ? !isnan(got) : got != expected;
        }
        ck_assert_msg(wrong == 0, "%d wrong cells in shape %d", (int)wrong, (int)shape);
    }
}

/* Q' A Q is the tridiagonal form, where Q's columns are the axes reflected back. */
TEST_EACH(the_tridiagonal_form_is_the_same_matrix_on_other_axes, 4) {
    const int64_t n = (int64_t[]){1, 2, 9, 20}[each];
    double *a = ARRAY(n * n, double), *upper = ARRAY(n * n, double), *axes = ARRAY(n * n, double);
    double *diagonal = ARRAY(n, double), *beside = ARRAY(n, double);
    sv_random random = sv_random_stream(0, "symmetric", 0);
    for (int64_t i = 0; i < n; i++)
        for (int64_t j = 0; j < n; j++)
            upper[i * n + j] =
                j < i ? NAN : (a[i * n + j] = a[j * n + i] = n == 9 && i < 2 ? 0 : sv_random_normal(&random));
    sv_tridiagonalise(upper, n, diagonal, beside, ARRAY(n, double));
    for (int64_t i = 0; i < n; i++) {
        axes[i * n + i] = 1;
        sv_reflect_back(upper, n, axes + i * n);
        for (int64_t j = 0; j <= i; j++) {
            double cell = 0;
            for (int64_t at = 0; at < n * n; at++)
                cell += axes[i * n + at / n] * a[at] * axes[j * n + at % n];
            NEAR(cell, j == i ? diagonal[i] : j == i - 1 ? beside[j] : 0, 1e-12);
        }
    }
}
