/* Tables that the library has read. */
#include "binding.h"

SEXP read_file(SEXP path, SEXP options) {
    sv_table *table = NULL;
    const int32_t status = sv_table_read(text_of(path), object_of(options), &table);
    SEXP handle = own(TABLE, table);
    check(status);
    return handle;
}

static SEXP each_column(const sv_table *table, const char *field) {
    const char **texts = SCRATCH(sv_table_width(table), const char *);
    for (int64_t column = 0; column < sv_table_width(table); column++)
        texts[column] = sv_table_column_info(table, column, field);
    return r_texts(texts, sv_table_width(table));
}

SEXP table_parts(SEXP handle) {
    const sv_table *table = object_of(handle);
    const int64_t rows = sv_table_attributes(table)->rows;
    SEXP parts = PROTECT(NAMED_LIST("count", "is_sparse", "schema", "description_schema", "names", "roles",
                                    "id_name", "ids", "label_name", "labels", "classes"));
    put(parts, "count", Rf_ScalarReal((double)rows));
    put(parts, "is_sparse", Rf_ScalarLogical(sv_table_attributes(table)->type == SV_SPARSE));
    put(parts, "schema", own(BORROWED, sv_table_schema(table)));
    put(parts, "description_schema", own(BORROWED, sv_table_description_schema(table)));
    put(parts, "names", each_column(table, "name"));
    put(parts, "roles", each_column(table, "role"));
    put(parts, "id_name", r_text(sv_table_id_name(table)));
    put(parts, "ids", r_texts(sv_table_ids(table), rows));
    put(parts, "label_name", r_text(sv_table_label_name(table)));
    put(parts, "labels", r_indices(sv_table_labels(table), rows));
    put(parts, "classes", r_texts(sv_table_class_names(table), sv_table_classes(table)));
    UNPROTECT(1);
    return parts;
}

/* The dense attributes or descriptions, as a list of columns. */
SEXP table_cells(SEXP handle, SEXP wants_descriptions) {
    const sv_table *table = object_of(handle);
    const sv_matrix *cells =
        Rf_asLogical(wants_descriptions) ? sv_table_descriptions(table) : sv_table_attributes(table);
    SEXP columns = PROTECT(Rf_allocVector(VECSXP, cells ? cells->columns : 0));
    for (int64_t column = 0; cells && column < cells->columns; column++) {
        double *values = REAL(SET_VECTOR_ELT(columns, column, Rf_allocVector(REALSXP, cells->rows)));
        const char *cell = (const char *)cells->data + column * cells->column_stride;
        for (int64_t row = 0; row < cells->rows; row++, cell += cells->row_stride)
            values[row] = cells->type == SV_FLOAT32 ? *(const float *)cell : *(const double *)cell;
    }
    UNPROTECT(1);
    return columns;
}

/* Whether a list of names and positions in the table has each attribute. */
SEXP choose_attributes(SEXP handle, SEXP list, SEXP option) {
    const sv_table *table = object_of(handle);
    SEXP chosen = PROTECT(Rf_allocVector(LGLSXP, sv_table_attributes(table)->columns));
    check(sv_table_choose_attributes(table, text_of(list), text_of(option), LOGICAL(chosen)));
    UNPROTECT(1);
    return chosen;
}
