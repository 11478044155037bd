/* A cytometer's FCS. */
#include "fuzz/checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    exercise_table(bytes, size, "fcs");
    return 0;
}
