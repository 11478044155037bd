/* What columns are. */
#include "binding.h"

#include <math.h>

SEXP number_schema(SEXP names) {
    sv_schema *schema;
    check(sv_schema_create(&schema));
    SEXP handle = own(SCHEMA, schema);
    for (R_xlen_t at = 0; at < XLENGTH(names); at++)
        check(sv_schema_add(schema, CHAR(STRING_ELT(names, at)), "number", NULL, 0));
    return handle;
}

/* A copy in which each column has its layer, unless that is NA. */
SEXP layered_schema(SEXP original, SEXP layers) {
    sv_schema *schema;
    check(sv_schema_copy(object_of(original), &schema));
    SEXP handle = own(SCHEMA, schema);
    for (R_xlen_t at = 0; at < XLENGTH(layers); at++)
        if (STRING_ELT(layers, at) != NA_STRING)
            check(sv_schema_set_layer(schema, at, CHAR(STRING_ELT(layers, at))));
    return handle;
}

static SEXP each_column(const sv_schema *schema, const char *(*getter)(const sv_schema *, int64_t)) {
    const char **texts = SCRATCH(sv_schema_columns(schema), const char *);
    for (int64_t column = 0; column < sv_schema_columns(schema); column++)
        texts[column] = getter(schema, column);
    return r_texts(texts, sv_schema_columns(schema));
}

SEXP schema_columns(SEXP handle) {
    const sv_schema *schema = object_of(handle);
    const int64_t width = sv_schema_columns(schema);
    SEXP columns = PROTECT(NAMED_LIST("name", "kind", "layer", "levels", "has_codes"));
    put(columns, "name", each_column(schema, sv_schema_name));
    put(columns, "kind", each_column(schema, sv_schema_kind));
    put(columns, "layer", each_column(schema, sv_schema_layer));
    SEXP levels = put(columns, "levels", Rf_allocVector(VECSXP, width));
    SEXP has_codes = put(columns, "has_codes", Rf_allocVector(LGLSXP, width));
    for (int64_t column = 0; column < width; column++) {
        SEXP names = SET_VECTOR_ELT(levels, column, Rf_allocVector(STRSXP, sv_schema_levels(schema, column)));
        for (int64_t level = 0; level < XLENGTH(names); level++)
            SET_STRING_ELT(names, level, r_string(sv_schema_level(schema, column, level)));
        LOGICAL(has_codes)[column] = !isnan(sv_schema_missing_code(schema, column, 0));
    }
    UNPROTECT(1);
    return columns;
}
