/* Reading a caller's sparse rows. */
#ifndef SV_BASE_CSR_H
#define SV_BASE_CSR_H

#include "base/pool.h"

#include <somviz/matrix.h>

#include <stdbool.h>

static inline bool sv_is_sparse(const sv_matrix *data) {
    return data->type == SV_SPARSE;
}

static inline int64_t sv_integer_at(const void *integers, int64_t type, int64_t index) {
    return type == SV_INT32 ? ((const int32_t *)integers)[index] : ((const int64_t *)integers)[index];
}

/* A row's entries run from its start up to that of the next. */
static inline int64_t sv_csr_start(const sv_matrix *data, int64_t row) {
    const sv_csr *csr = data->data;
    return sv_integer_at(csr->starts, csr->start_type, data->row_stride + row);
}

static inline int64_t sv_csr_column(const sv_matrix *data, int64_t entry) {
    const sv_csr *csr = data->data;
    return sv_integer_at(csr->indices, csr->index_type, entry);
}

static inline double sv_csr_value(const sv_matrix *data, int64_t entry) {
    const sv_csr *csr = data->data;
    return csr->value_type == SV_FLOAT32 ? ((const float *)csr->values)[entry]
                                         : ((const double *)csr->values)[entry];
}

#define SV_EACH_ENTRY(entry, data, row)                                                         \
    for (int64_t(entry) = sv_csr_start(data, row), entry##_end = sv_csr_start(data, (row) + 1); \
         (entry) < entry##_end; (entry)++)

/* The arithmetic operations for a row, at so many for each cell or, if it is sparse, each entry. */
double sv_row_work(const sv_matrix *data, double entry_work);

/* The sparse parts of sv_matrix_check, sv_matrix_at and sv_matrix_read_row. */
int32_t sv_csr_check(const sv_matrix *data);
double sv_csr_at(const sv_matrix *data, int64_t row, int64_t column);
void sv_csr_read_row(const sv_matrix *data, int64_t row, double *values);

/* For rows that are read out of order. */
void sv_csr_prefetch(const sv_matrix *data, int64_t row);

/* Whether any of the rows from `first` up to `end` stores a NaN. */
bool sv_csr_has_gaps(const sv_matrix *data, int64_t first, int64_t end);

/* Copies the listed rows into the pool. */
int32_t sv_csr_choose(const sv_matrix *data, const int64_t *rows, int64_t count, sv_pool *pool,
                      sv_matrix *chosen);

/* For a method that would have to make them dense: fails if the rows are sparse. */
int32_t sv_refuse_sparse(const sv_matrix *data, const char *whom, const char *instead);

#endif
