/* Registers the entry points. */
#include "binding.h"

#include <R_ext/Rdynload.h>
#include <R_ext/Visibility.h>

attribute_visible void R_init_somviz(DllInfo *library);

#define ENTRY(name, count) {#name, (DL_FUNC)(void (*)(void))(name), (count)},

void R_init_somviz(DllInfo *library) {
    static const R_CallMethodDef routines[] = {ROUTINES(ENTRY){NULL, NULL, 0}};
    R_registerRoutines(library, NULL, routines, NULL, NULL);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
    prepare_handles();
    prepare_conditions();
}
