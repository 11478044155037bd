/* The library's table of options, and sets of them. */
#include "binding.h"

SEXP option_table(void) {
    SEXP table = PROTECT(NAMED_LIST("name", "type", "range", "default", "topics", "help"));
    const char *const *fields = texts_of(Rf_getAttrib(table, R_NamesSymbol));
    for (R_xlen_t field = 0; field < XLENGTH(table); field++) {
        SEXP column = put(table, fields[field], Rf_allocVector(STRSXP, sv_option_count()));
        for (int64_t option = 0; option < sv_option_count(); option++)
            SET_STRING_ELT(column, option, r_string(sv_option_info(option, fields[field])));
    }
    UNPROTECT(1);
    return table;
}

SEXP make_options(SEXP values, SEXP schema, SEXP listener) {
    sv_options *options;
    check(sv_options_create(&options));
    SEXP handle = own(OPTIONS, options);
    R_SetExternalPtrProtected(handle, listener);
    check(sv_options_set_progress(options, report_progress, listener));
    check(sv_options_set_schema(options, object_of(schema)));
    const char *const *names = texts_of(Rf_getAttrib(values, R_NamesSymbol));
    for (R_xlen_t at = 0; at < XLENGTH(values); at++)
        check(sv_options_set(options, names[at], CHAR(STRING_ELT(values, at))));
    return handle;
}
