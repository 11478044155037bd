/* Errors and interrupts. R leaves by longjmp, which must never cross the library: it has threads to join and
 * memory to free. So the progress callback holds a jump back and cancels, and check() then resumes it. */
#include "binding.h"

#include <R_ext/Utils.h>
#include <setjmp.h>

static SEXP held_jump;
static bool is_holding;

void prepare_conditions(void) {
    R_PreserveObject(held_jump = R_MakeUnwindCont());
}

typedef struct progress {
    SEXP listener;
    const char *stage;
    double fraction;
} progress;

static SEXP run_r_code(void *data) {
    const progress *now = data;
    R_CheckUserInterrupt();
    if (!Rf_isNull(now->listener)) {
        SEXP stage = PROTECT(r_text(now->stage)), fraction = PROTECT(Rf_ScalarReal(now->fraction));
        Rf_eval(PROTECT(Rf_lang3(now->listener, stage, fraction)), R_BaseEnv);
        UNPROTECT(3);
    }
    return R_NilValue;
}

static void return_to_callback(void *callback, Rboolean is_jumping) {
    if (is_jumping)
        longjmp(*(jmp_buf *)callback, 1);
}

int32_t report_progress(void *user, const char *stage, double fraction) {
    jmp_buf callback;
    if (is_holding)
        return 1;
    if (setjmp(callback)) {
        is_holding = true;
        return 1;
    }
    R_UnwindProtect(run_r_code, &(progress){user, stage, fraction}, return_to_callback, &callback, held_jump);
    return 0;
}

void check(int32_t status) {
    if (is_holding) {
        is_holding = false;
        R_ContinueUnwind(held_jump);
    }
    if (status == SV_OK)
        return;
    SEXP failure = PROTECT(NAMED_LIST("status", "message", "option", "row", "column"));
    put(failure, "status", Rf_ScalarInteger(status));
    put(failure, "message", r_text(sv_last_error()));
    put(failure, "option", r_text(sv_last_error_option()));
    put(failure, "row", r_indices(&(int64_t){sv_last_error_row()}, 1));
    put(failure, "column", r_indices(&(int64_t){sv_last_error_column()}, 1));
    SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("somviz"))));
    Rf_eval(PROTECT(Rf_lang2(Rf_install("raise_failure"), failure)), package);
    UNPROTECT(4);
}
