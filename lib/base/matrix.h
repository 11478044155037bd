/* Reading a caller's matrix, row weights and labels. */
#ifndef SV_BASE_MATRIX_H
#define SV_BASE_MATRIX_H

#include "base/csr.h"

#include <string.h>

enum { SV_MOST_COLUMNS = 100000 };
#define SV_MOST_ROW_WEIGHT 1e100

/* Checks the view, not its values: at least one row, and `columns` wide unless that is 0. */
int32_t sv_matrix_check(const sv_matrix *data, int64_t columns);

/* NULL, or finite weights >= 0. */
int32_t sv_check_row_weights(const double *weights, int64_t rows);

/* Labels below `classes`; negative ones stand for none. */
int32_t sv_check_labels(const int64_t *labels, int64_t rows, int64_t classes);

/* Of dense rows. */
static inline const char *sv_matrix_row(const sv_matrix *data, int64_t row) {
    return (const char *)data->data + row * data->row_stride;
}

/* Up to `most` rows from `first` on. */
static inline sv_matrix sv_some_rows(const sv_matrix *data, int64_t first, int64_t most) {
    sv_matrix some = *data;
    if (sv_is_sparse(data))
        some.row_stride += first;
    else
        some.data = sv_matrix_row(data, first);
    some.rows = data->rows - first < most ? data->rows - first : most;
    return some;
}

/* memcpy, because a packed record array need not be aligned. */
static inline double sv_matrix_at(const sv_matrix *data, int64_t row, int64_t column) {
    if (sv_is_sparse(data))
        return sv_csr_at(data, row, column);
    const char *cell = sv_matrix_row(data, row) + column * data->column_stride;
    if (data->type == SV_FLOAT32) {
        float narrow;
        memcpy(&narrow, cell, sizeof narrow);
        return narrow;
    }
    double wide;
    memcpy(&wide, cell, sizeof wide);
    return wide;
}

/* SV_FLOAT32 or SV_FLOAT64. */
static inline int64_t sv_cell_type(const sv_matrix *data) {
    return sv_is_sparse(data) ? ((const sv_csr *)data->data)->value_type : data->type;
}

void sv_matrix_read_row(const sv_matrix *data, int64_t row, double *values);

#endif
