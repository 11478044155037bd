/* Which kernels the tests run. The linker sends the library's choice of one here. */
#include "kernel/kernel.h"
#include "support/maps.h"

#include <string.h>

int32_t real_choose(const char *name, int64_t columns, sv_kernel *kernel) __asm__("__real_sv_kernel_choose");
int32_t choose(const char *name, int64_t columns, sv_kernel *kernel) __asm__("__wrap_sv_kernel_choose");

#ifdef __x86_64__
extern const sv_routines emulated_avx512_routines;
static const sv_routines *const emulation = &emulated_avx512_routines;
#else
static const sv_routines *const emulation = NULL;
#endif

static bool emulates;

int32_t choose(const char *name, int64_t columns, sv_kernel *kernel) {
    if (!emulates || !name || strcmp(name, "avx512") != 0)
        return real_choose(name, columns, kernel);
    *kernel = (sv_kernel){emulation, false};
    return SV_OK;
}

/* The last is always emulated, so that every machine checks the emulation too. */
const char *kernel_setting(int index) {
#ifdef __aarch64__
    static const char *const names[] = {"blas", "portable", "neon"};
#else
    static const char *const names[] = {"blas", "portable", "avx2", "avx512", "avx512"};
#endif
    const bool is_native = strstr(sv_build_info(), text_of(" %s", names[index]));
    emulates = !strcmp(names[index], "avx512") && (index == SV_COUNT(names) - 1 || !is_native);
    return is_native || emulates ? text_of("kernel=%s", names[index]) : NULL;
}
