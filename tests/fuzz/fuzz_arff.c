/* Weka's ARFF. */
#include "fuzz/checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    exercise_table(bytes, size, "arff");
    return 0;
}
