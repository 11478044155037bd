/* The library's objects last for one call of an R function. R's collector cannot see how large they are, so
 * they stand on a stack, which that function unwinds however it ends. */
#include "binding.h"

static SEXP stack; /* a pairlist, whose first cell only anchors the rest */

void prepare_handles(void) {
    R_PreserveObject(stack = Rf_cons(R_NilValue, R_NilValue));
}

SEXP own(handle_kind kind, const void *object) {
    if (!object)
        return R_NilValue;
    SEXP tag = PROTECT(Rf_ScalarInteger((int)kind));
    SETCDR(stack, Rf_cons(R_MakeExternalPtr((void *)object, tag, R_NilValue), CDR(stack)));
    UNPROTECT(1);
    return CADR(stack);
}

void *object_of(SEXP handle) {
    return Rf_isNull(handle) ? NULL : R_ExternalPtrAddr(handle);
}

static void destroy(handle_kind kind, void *object) {
    switch (kind) {
    case OPTIONS:
        sv_options_destroy(object);
        break;
    case SCHEMA:
        sv_schema_destroy(object);
        break;
    case TABLE:
        sv_table_destroy(object);
        break;
    case FILES:
        sv_files_destroy(object);
        break;
    case MAP:
        sv_map_destroy(object);
        break;
    case HSOM:
        sv_hsom_destroy(object);
        break;
    case SUMMARY:
        sv_summary_destroy(object);
        break;
    case PLOT:
        sv_plot_destroy(object);
        break;
    case BUFFER:
        sv_buffer_destroy(object);
        break;
    case BORROWED:
        break;
    }
}

SEXP handle_count(void) {
    return Rf_ScalarInteger(Rf_length(CDR(stack)));
}

SEXP free_handles(SEXP kept) {
    for (int count = Rf_length(CDR(stack)); count > Rf_asInteger(kept); count--) {
        SEXP handle = CADR(stack);
        destroy((handle_kind)Rf_asInteger(R_ExternalPtrTag(handle)), R_ExternalPtrAddr(handle));
        R_ClearExternalPtr(handle);
        SETCDR(stack, CDDR(stack));
    }
    return R_NilValue;
}
