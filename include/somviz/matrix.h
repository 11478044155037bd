/** @file
 * The view through which the library reads a caller's numbers. */
#ifndef SOMVIZ_MATRIX_H
#define SOMVIZ_MATRIX_H

#include <somviz/base.h>

SV_BEGIN_DECLS

#define SV_FLOAT32 1 /**< Cells are `float`. */
#define SV_FLOAT64 2 /**< Cells are `double`. */
#define SV_SPARSE 3  /**< The matrix's `data` points at an sv_csr. */
#define SV_INT32 4   /**< An sv_csr's indices or starts are `int32_t`. */
#define SV_INT64 5   /**< They are `int64_t`. */

/** A table of numbers, which the library reads in place during a call and does not keep. Its layout is
 * frozen.
 *
 * Strides are in bytes and may be negative, so C, Fortran and sliced arrays need no copy. NaN is a missing
 * cell. An infinity is an error. */
typedef struct sv_matrix {
    const void *data;      /**< The cell in the first row and first column. */
    int64_t rows;          /**< Observations. */
    int64_t columns;       /**< Attributes. */
    int64_t row_stride;    /**< Bytes from a cell to the one below it. */
    int64_t column_stride; /**< Bytes from a cell to the one on its right. */
    int64_t type;          /**< SV_FLOAT32, SV_FLOAT64 or SV_SPARSE. */
} sv_matrix;

/** Initialiser for a row-major array of `double`: `sv_matrix x = SV_MATRIX_F64(values, 150, 4);` */
#define SV_MATRIX_F64(data, rows, columns) \
    { (data), (int64_t)(rows), (int64_t)(columns), 8 * (int64_t)(columns), 8, SV_FLOAT64 }

/** Initialiser for a row-major array of `float`. */
#define SV_MATRIX_F32(data, rows, columns) \
    { (data), (int64_t)(rows), (int64_t)(columns), 4 * (int64_t)(columns), 4, SV_FLOAT32 }

/** Compressed sparse rows, as SciPy keeps them. Its layout is frozen, and it is borrowed with its arrays.
 *
 * Row r has the entries from `starts[r]` up to `starts[r + 1]`. Their indices must rise. Every other cell
 * is 0. */
typedef struct sv_csr {
    const void *values;  /**< Each entry's value. */
    const void *indices; /**< Each entry's column, from 0. */
    const void *starts;  /**< Each row's first entry, and then the end of the last row. */
    int64_t entries;     /**< The length of `values` and of `indices`. */
    int64_t value_type;  /**< SV_FLOAT32 or SV_FLOAT64. */
    int64_t index_type;  /**< SV_INT32 or SV_INT64. */
    int64_t start_type;  /**< SV_INT32 or SV_INT64. */
} sv_csr;

/** Initialiser for sparse rows: `sv_matrix x = SV_MATRIX_CSR(&csr, 10000, 4000);`
 *
 * They have no strides. `row_stride` is the number of the sv_csr's rows to pass over, and `column_stride` is
 * 0. */
#define SV_MATRIX_CSR(csr, rows, columns) \
    { (csr), (int64_t)(rows), (int64_t)(columns), 0, 0, SV_SPARSE }

/** Writes a view of up to `count` rows from `first` on, dense or sparse. It borrows what `data` does. */
SV_API int32_t sv_matrix_rows(const sv_matrix *data, int64_t first, int64_t count, sv_matrix *rows);

SV_END_DECLS

#endif
