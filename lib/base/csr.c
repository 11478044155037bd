#include "base/csr.h"

#include "base/status.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static int32_t check_array(const void *items, bool may_be_null, int64_t type, int64_t narrow, int64_t wide,
                           const char *name) {
    if (type != narrow && type != wide)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the sparse rows' %s have the type %" PRId64 ", not %s", name, type,
                       narrow == SV_INT32 ? "SV_INT32 or SV_INT64" : "SV_FLOAT32 or SV_FLOAT64");
    if (!items && !may_be_null)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the sparse rows' %s are NULL", name);
    if ((uintptr_t)items % (type == narrow ? 4 : 8) != 0)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the sparse rows' %s are not aligned", name);
    return SV_OK;
}

static int32_t check_row(const sv_matrix *data, int64_t row, int64_t entries) {
    const int64_t first = sv_csr_start(data, row), end = sv_csr_start(data, row + 1);
    if (first < 0 || first > end || end > entries)
        return SV_FAIL_AT(SV_ERROR_ARGUMENT, row, -1,
                          "sparse row %" PRId64 " runs from entry %" PRId64 " to %" PRId64 ", of %" PRId64,
                          row + 1, first, end, entries);
    for (int64_t entry = first, last = -1; entry < end; entry++) {
        const int64_t column = sv_csr_column(data, entry);
        if (column < 0 || column >= data->columns)
            return SV_FAIL_AT(SV_ERROR_ARGUMENT, row, -1,
                              "sparse row %" PRId64 " has the index %" PRId64 ", and there are %" PRId64
                              " columns",
                              row + 1, column, data->columns);
        if (column <= last)
            return SV_FAIL_AT(SV_ERROR_ARGUMENT, row, column,
                              "sparse row %" PRId64 " has the index %" PRId64 " %s", row + 1, column,
                              column == last ? "twice: add up its values"
                                             : "after a higher one: sort each row");
        last = column;
    }
    return SV_OK;
}

int32_t sv_csr_check(const sv_matrix *data) {
    const sv_csr *csr = data->data;
    if (data->row_stride < 0 || data->row_stride > INT64_MAX / 8 - data->rows || data->column_stride != 0)
        return SV_FAIL(SV_ERROR_ARGUMENT, "sparse rows have no strides: make their view with SV_MATRIX_CSR");
    SV_TRY(check_array(csr->values, csr->entries == 0, csr->value_type, SV_FLOAT32, SV_FLOAT64, "values"));
    SV_TRY(check_array(csr->indices, csr->entries == 0, csr->index_type, SV_INT32, SV_INT64, "indices"));
    SV_TRY(check_array(csr->starts, false, csr->start_type, SV_INT32, SV_INT64, "starts"));
    for (int64_t row = 0; row < data->rows; row++)
        SV_TRY(check_row(data, row, csr->entries));
    return SV_OK;
}

double sv_csr_at(const sv_matrix *data, int64_t row, int64_t column) {
    for (int64_t low = sv_csr_start(data, row), high = sv_csr_start(data, row + 1); low < high;) {
        const int64_t middle = low + (high - low) / 2, found = sv_csr_column(data, middle);
        if (found == column)
            return sv_csr_value(data, middle);
        if (found < column)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

void sv_csr_read_row(const sv_matrix *data, int64_t row, double *values) {
    memset(values, 0, data->columns * sizeof *values);
    SV_EACH_ENTRY (entry, data, row)
        values[sv_csr_column(data, entry)] = sv_csr_value(data, entry);
}

void sv_csr_prefetch(const sv_matrix *data, int64_t row) {
    enum { STEP = 8, MOST_ENTRIES = 64 };
    const sv_csr *csr = data->data;
    const int64_t first = sv_csr_start(data, row), end = sv_csr_start(data, row + 1);
    for (int64_t entry = first; entry < end && entry < first + MOST_ENTRIES; entry += STEP) {
        __builtin_prefetch((const char *)csr->values + entry * (csr->value_type == SV_FLOAT32 ? 4 : 8));
        __builtin_prefetch((const char *)csr->indices + entry * (csr->index_type == SV_INT32 ? 4 : 8));
    }
}

double sv_row_work(const sv_matrix *data, double entry_work) {
    if (!sv_is_sparse(data))
        return entry_work * (double)data->columns;
    return entry_work *
           (1 + (double)(sv_csr_start(data, data->rows) - sv_csr_start(data, 0)) / (double)data->rows);
}

bool sv_csr_has_gaps(const sv_matrix *data, int64_t first, int64_t end) {
    bool has_gaps = false;
    for (int64_t entry = sv_csr_start(data, first), last = sv_csr_start(data, end); entry < last; entry++)
        has_gaps |= isnan(sv_csr_value(data, entry));
    return has_gaps;
}

int32_t sv_csr_choose(const sv_matrix *data, const int64_t *rows, int64_t count, sv_pool *pool,
                      sv_matrix *chosen) {
    int64_t *starts = SV_NEW(pool, count + 1, int64_t);
    SV_TRY(pool->status);
    for (int64_t i = 0; i < count; i++)
        starts[i + 1] = starts[i] + sv_csr_start(data, rows[i] + 1) - sv_csr_start(data, rows[i]);
    sv_csr *csr = SV_NEW(pool, 1, sv_csr);
    double *values = SV_NEW(pool, starts[count], double);
    int32_t *indices = SV_NEW(pool, starts[count], int32_t);
    SV_TRY(pool->status);
    *csr = (sv_csr){values, indices, starts, starts[count], SV_FLOAT64, SV_INT32, SV_INT64};
    for (int64_t i = 0; i < count; i++) {
        SV_EACH_ENTRY (entry, data, rows[i]) {
            *values++ = sv_csr_value(data, entry);
            *indices++ = (int32_t)sv_csr_column(data, entry);
        }
    }
    *chosen = (sv_matrix)SV_MATRIX_CSR(csr, count, data->columns);
    return SV_OK;
}

int32_t sv_refuse_sparse(const sv_matrix *data, const char *whom, const char *instead) {
    return sv_is_sparse(data) ? SV_FAIL(SV_ERROR_DATA, "%s does not take sparse rows: use %s", whom, instead)
                              : SV_OK;
}
