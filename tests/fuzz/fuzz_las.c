/* LAS well logs. */
#include "fuzz/checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    exercise_table(bytes, size, "las");
    return 0;
}
