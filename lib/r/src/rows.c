/* Views of R's rows. No cell is copied. */
#include "binding.h"

static sv_matrix dense_view(SEXP cells) {
    const int64_t rows = Rf_nrows(cells), size = sizeof(double);
    return (sv_matrix){reals_of(cells), rows, Rf_ncols(cells), size, rows * size, SV_FLOAT64};
}

/* `slots` are those of a dgRMatrix. */
static sv_matrix sparse_view(SEXP slots) {
    sv_csr *csr = SCRATCH(1, sv_csr);
    *csr = (sv_csr){.values = reals_of(item(slots, "x")),
                    .indices = INTEGER_RO(item(slots, "j")),
                    .starts = INTEGER_RO(item(slots, "p")),
                    .entries = XLENGTH(item(slots, "x")),
                    .value_type = SV_FLOAT64,
                    .index_type = SV_INT32,
                    .start_type = SV_INT32};
    const int *size = INTEGER_RO(item(slots, "Dim"));
    return (sv_matrix)SV_MATRIX_CSR(csr, size[0], size[1]);
}

row_set rows_of(SEXP rows) {
    const sv_table *table = object_of(item(rows, "table"));
    const sv_schema *schema = object_of(item(rows, "schema"));
    if (table)
        return (row_set){table, sv_table_attributes(table), schema, sv_table_row_weights(table),
                         sv_table_ids(table)};
    SEXP cells = item(rows, "cells");
    sv_matrix *view = SCRATCH(1, sv_matrix);
    *view = Rf_isReal(cells) ? dense_view(cells) : sparse_view(cells);
    return (row_set){NULL, view, schema, reals_of(item(rows, "weights")), texts_of(item(rows, "ids"))};
}

labelling labelling_of(SEXP groups) {
    if (Rf_isNull(groups))
        return (labelling){0};
    SEXP names = item(groups, "names");
    return (labelling){indices_of(item(groups, "codes")), texts_of(names), XLENGTH(names),
                       text_of(item(groups, "title"))};
}
