/* LIBSVM's sparse rows. */
#include "fuzz/checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    exercise_table(bytes, size, "libsvm");
    return 0;
}
