#include "support/testing.h"

#include <string.h>

/* A phrase with a flag is sought in the message as the program spells it. */
void check_status(int32_t actual, int32_t expected, const char *phrase, const char *file, int line) {
    const char *message = strstr(phrase, "--") ? sv_last_error_with_flags() : sv_last_error();
    if (actual != expected || !strstr(message, phrase))
        ck_abort_msg("%s:%d: status %d, \"%s\"; expected %d, \"%s\"", file, line, actual, message, expected,
                     phrase);
}

static bool is_near(double actual, double expected, double tolerance) {
    return fabs(actual - expected) <= tolerance || (isnan(actual) && isnan(expected));
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!is_near(actual, expected, tolerance))
        ck_abort_msg("%s:%d: %.12g is not within %g of %.12g", file, line, actual, tolerance, expected);
}

void check_all_near(const double *actual, const double *expected, int64_t count, double tolerance,
                    const char *file, int line) {
    for (int64_t i = 0; i < count; i++)
        if (!is_near(actual[i], expected[i], tolerance))
            ck_abort_msg("%s:%d: item %lld, %.12g, is not within %g of %.12g", file, line, (long long)i,
                         actual[i], tolerance, expected[i]);
}

int64_t occurrences(const char *text, const char *part) {
    int64_t count = 0;
    const size_t length = strlen(part);
    for (const char *at = text; *at; at++)
        count += *at == *part && !strncmp(at, part, length);
    return count;
}

int32_t always_cancel(void *user, const char *stage, double fraction) {
    (void)user, (void)stage, (void)fraction;
    return 1;
}
