#include "kernel/kernel.h"

#include "base/status.h"
#include "base/text.h"
#include "linalg/linalg.h"

#include <pthread.h>
#include <string.h>

enum { MOST_SETS = 3, MOST_FUSED_COLUMNS = 4096 };

/* The instruction sets that this processor runs, widest last. */
static int available(const sv_routines *sets[MOST_SETS]) {
    int count = 0;
    sets[count++] = &sv_portable_routines;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        sets[count++] = &sv_avx2_routines;
    if (__builtin_cpu_supports("avx512f"))
        sets[count++] = &sv_avx512_routines;
#elif defined(__aarch64__)
    sets[count++] = &sv_neon_routines;
#endif
    return count;
}

int32_t sv_kernel_choose(const char *name, int64_t columns, sv_kernel *kernel) {
    const sv_routines *sets[MOST_SETS];
    const int count = available(sets);
    const bool blas = name && !strcmp(name, "blas");
    if (blas || !name) {
        /* A fused kernel needs a panel of whole columns in the second-level cache. */
        *kernel = (sv_kernel){sets[count - 1], blas || count == 1 || columns > MOST_FUSED_COLUMNS};
        return SV_OK;
    }
    for (int set = 0; set < count; set++) {
        *kernel = (sv_kernel){sets[set], false};
        if (!strcmp(name, sets[set]->name))
            return SV_OK;
    }
    return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("kernel") ": this processor cannot run %s", name);
}

void sv_kernel_multiply(sv_kernel kernel, const sv_product *p) {
    if (!kernel.blas || p->m == 1 || !sv_blas_is_safe()) {
        kernel.routines->multiply(p);
        return;
    }
    for (int64_t row = 0; p->start && row < p->m; row++)
        memcpy(p->c + row * p->c_row, p->start, p->n * sizeof(float));
    const bool plain = p->a_step == 1;
    sv_sgemm(plain ? SV_PLAIN : SV_TRANSPOSED, SV_PLAIN, p->m, p->n, p->k, 1, p->a,
             plain ? p->a_row : p->a_step, p->b, p->b_row, p->start ? 1 : 0, p->c, p->c_row);
}

static char build_info[256];

static void describe_build(void) {
    const sv_routines *sets[MOST_SETS];
    const int count = available(sets);
    int used = sv_format(build_info, sizeof build_info, "libsomviz %s; kernels: blas", sv_version());
    for (int set = 0; set < count; set++)
        used += sv_format(build_info + used, sizeof build_info - used, " %s", sets[set]->name);
    sv_format(build_info + used, sizeof build_info - used, "; default: %s; %s",
              count > 1 ? sets[count - 1]->name : "blas", sv_blas_description());
}

const char *sv_build_info(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, describe_build);
    return build_info;
}
