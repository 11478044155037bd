#include "base/matrix.h"

#include "base/status.h"

#include <inttypes.h>
#include <stdlib.h>

int32_t sv_matrix_check(const sv_matrix *data, int64_t columns) {
    SV_REQUIRE(data);
    if (data->rows < 1)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the data has no rows");
    if (data->columns < 1)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the data has no columns");
    SV_REQUIRE(data->data);
    if (data->type != SV_FLOAT32 && data->type != SV_FLOAT64 && !sv_is_sparse(data))
        return SV_FAIL(SV_ERROR_ARGUMENT,
                       "the data's type is %" PRId64 ", not SV_FLOAT32, SV_FLOAT64 or SV_SPARSE", data->type);
    if (columns > 0 && data->columns != columns)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the data has %" PRId64 " columns, and the model has %" PRId64,
                       data->columns, columns);
    if (data->columns > SV_MOST_COLUMNS)
        return SV_FAIL(SV_ERROR_LIMIT, "the data has %" PRId64 " columns, and the limit is %d", data->columns,
                       SV_MOST_COLUMNS);
    if (sv_is_sparse(data))
        return sv_csr_check(data);
    const int64_t cell = data->type == SV_FLOAT32 ? 4 : 8;
    if ((data->columns > 1 && data->column_stride && llabs(data->column_stride) < cell) ||
        (data->rows > 1 && data->row_stride && llabs(data->row_stride) < cell))
        return SV_FAIL(SV_ERROR_ARGUMENT, "a stride is smaller than one cell: strides are in bytes");
    return SV_OK;
}

int32_t sv_matrix_rows(const sv_matrix *data, int64_t first, int64_t count, sv_matrix *rows) {
    SV_REQUIRE(data);
    SV_REQUIRE(data->data);
    SV_REQUIRE(rows);
    if (first < 0 || first > data->rows || count < 0)
        return SV_FAIL(SV_ERROR_ARGUMENT,
                       "there are no %" PRId64 " rows from index %" PRId64 " among %" PRId64, count, first,
                       data->rows);
    *rows = sv_some_rows(data, first, count);
    return SV_OK;
}

int32_t sv_check_row_weights(const double *weights, int64_t rows) {
    for (int64_t row = 0; weights && row < rows; row++)
        if (!(weights[row] >= 0 && weights[row] <= SV_MOST_ROW_WEIGHT))
            return SV_FAIL(SV_ERROR_DATA, "row %" PRId64 " has the weight %g; weights run from 0 to 1e100",
                           row + 1, weights[row]);
    return SV_OK;
}

int32_t sv_check_labels(const int64_t *labels, int64_t rows, int64_t classes) {
    SV_REQUIRE(labels);
    for (int64_t row = 0; row < rows; row++)
        if (labels[row] >= 0 && labels[row] >= classes)
            return SV_FAIL(SV_ERROR_ARGUMENT,
                           "row %" PRId64 " has the label %" PRId64 ", and there are %" PRId64 " classes",
                           row + 1, labels[row], classes);
    return SV_OK;
}

void sv_matrix_read_row(const sv_matrix *data, int64_t row, double *values) {
    if (sv_is_sparse(data)) {
        sv_csr_read_row(data, row, values);
        return;
    }
    const char *cells = sv_matrix_row(data, row);
    const int64_t columns = data->columns;
    if (data->type == SV_FLOAT64 && data->column_stride == sizeof(double)) {
        memcpy(values, cells, columns * sizeof(double));
    } else if (data->type == SV_FLOAT32 && data->column_stride == sizeof(float)) {
        for (int64_t column = 0; column < columns; column++) {
            float narrow;
            memcpy(&narrow, cells + column * sizeof narrow, sizeof narrow);
            values[column] = narrow;
        }
    } else {
        for (int64_t column = 0; column < columns; column++)
            values[column] = sv_matrix_at(data, row, column);
    }
}
