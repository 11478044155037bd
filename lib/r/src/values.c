/* Between R's vectors and C's arrays. */
#include "binding.h"

#include <string.h>

void *scratch(int64_t count, size_t size) {
    return memset(R_alloc((size_t)count + 1, (int)size), 0, ((size_t)count + 1) * size);
}

static R_xlen_t place_of(SEXP list, const char *name) {
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (R_xlen_t at = 0; at < Rf_xlength(names); at++)
        if (strcmp(CHAR(STRING_ELT(names, at)), name) == 0)
            return at;
    return -1;
}

SEXP item(SEXP list, const char *name) {
    const R_xlen_t at = place_of(list, name);
    return at < 0 ? R_NilValue : VECTOR_ELT(list, at);
}

SEXP put(SEXP list, const char *name, SEXP value) {
    PROTECT(value);
    SET_VECTOR_ELT(list, place_of(list, name), value);
    UNPROTECT(1);
    return value;
}

double *put_reals(SEXP list, const char *name, int64_t count) {
    return REAL(put(list, name, Rf_allocVector(REALSXP, count)));
}

const char *text_of(SEXP text) {
    return Rf_isNull(text) ? NULL : CHAR(STRING_ELT(text, 0));
}

const char *const *texts_of(SEXP texts) {
    if (Rf_isNull(texts))
        return NULL;
    const char **each = SCRATCH(XLENGTH(texts), const char *);
    for (R_xlen_t at = 0; at < XLENGTH(texts); at++)
        each[at] = CHAR(STRING_ELT(texts, at));
    return each;
}

/* REAL() would copy a vector that R shares behind a wrapper, as it does a large matrix with new names. */
const double *reals_of(SEXP reals) {
    return Rf_isNull(reals) ? NULL : REAL_RO(reals);
}

int64_t *indices_of(SEXP indices) {
    const int *given = INTEGER_RO(indices);
    const R_xlen_t count = XLENGTH(indices);
    int64_t *each = SCRATCH(count, int64_t);
    for (R_xlen_t at = 0; at < count; at++)
        each[at] = given[at] == NA_INTEGER ? -1 : given[at] - 1;
    return each;
}

SEXP r_string(const char *text) {
    return text ? Rf_mkCharCE(text, CE_UTF8) : NA_STRING;
}

SEXP r_text(const char *text) {
    return r_texts(&text, 1);
}

SEXP r_texts(const char *const *texts, int64_t count) {
    if (!texts)
        return R_NilValue;
    SEXP result = PROTECT(Rf_allocVector(STRSXP, count));
    for (int64_t at = 0; at < count; at++)
        SET_STRING_ELT(result, at, r_string(texts[at]));
    UNPROTECT(1);
    return result;
}

SEXP r_indices(const int64_t *indices, int64_t count) {
    if (!indices)
        return R_NilValue;
    SEXP result = Rf_allocVector(INTSXP, count);
    int *each = INTEGER(result);
    for (int64_t at = 0; at < count; at++)
        each[at] = indices[at] < 0 ? NA_INTEGER : (int)(indices[at] + 1);
    return result;
}

SEXP r_bytes(const sv_buffer *buffer) {
    SEXP bytes = Rf_allocVector(RAWSXP, sv_buffer_size(buffer));
    memcpy(RAW(bytes), sv_buffer_data(buffer), sv_buffer_size(buffer));
    return bytes;
}

SEXP r_transposed(int64_t rows, int64_t columns) {
    return Rf_allocMatrix(REALSXP, (int)columns, (int)rows);
}
