/* The same rows, sparse and dense. */
#ifndef TESTS_SPARSE_SPARSE_H
#define TESTS_SPARSE_SPARSE_H

#include "support/maps.h"

#include "base/random.h"

#include <string.h>

/* `layout` has a bit each for narrow values, indices and starts. */
static inline sv_matrix sparse_of(const labelled_rows *table, int layout) {
    const int64_t cells = table->rows * table->columns;
    void *values = ARRAY(cells, double), *indices = ARRAY(cells, int64_t),
         *starts = ARRAY(table->rows + 1, int64_t);
    int64_t entries = 0;
    for (int64_t cell = 0; cell < cells; cell++) {
        if (table->values[cell] != 0) {
            if (layout & 1)
                ((float *)values)[entries] = (float)table->values[cell];
            else
                ((double *)values)[entries] = table->values[cell];
            if (layout & 2)
                ((int32_t *)indices)[entries++] = (int32_t)(cell % table->columns);
            else
                ((int64_t *)indices)[entries++] = cell % table->columns;
        }
        if (layout & 4)
            ((int32_t *)starts)[cell / table->columns + 1] = (int32_t)entries;
        else
            ((int64_t *)starts)[cell / table->columns + 1] = entries;
    }
    sv_csr *csr = ARRAY(1, sv_csr);
    *csr = (sv_csr){values,
                    indices,
                    starts,
                    entries,
                    layout & 1 ? SV_FLOAT32 : SV_FLOAT64,
                    layout & 2 ? SV_INT32 : SV_INT64,
                    layout & 4 ? SV_INT32 : SV_INT64};
    return (sv_matrix)SV_MATRIX_CSR(csr, table->rows, table->columns);
}

/* Row r is of topic r % topics, and mostly has the terms c with that remainder. Values are exact in float32.
 */
static inline labelled_rows texts(int64_t rows, int64_t columns, int64_t topics) {
    labelled_rows table = {
        .values = ARRAY(rows * columns, double), ARRAY(rows, int64_t), rows, columns, topics};
    table.matrix = (sv_matrix)SV_MATRIX_F64(table.values, rows, columns);
    sv_random random = sv_random_stream(1, "texts", 0);
    for (int64_t cell = 0; cell < rows * columns; cell++) {
        const int64_t topic = table.labels[cell / columns] = cell / columns % topics;
        if (sv_random_uniform(&random) < (cell % columns % topics == topic ? 0.4 : 0.02))
            table.values[cell] = (float)(0.5 + sv_random_uniform(&random));
    }
    return table;
}

#endif
