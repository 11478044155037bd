/* Small arithmetic helpers. */
#ifndef SV_BASE_NUMBERS_H
#define SV_BASE_NUMBERS_H

#include <stdint.h>

#define SV_COUNT(array) ((int64_t)(sizeof(array) / sizeof((array)[0])))

static inline int64_t sv_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t sv_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t sv_clamp(int64_t value, int64_t least, int64_t most) {
    return sv_max(least, sv_min(value, most));
}

static inline int64_t sv_divide_up(int64_t count, int64_t size) {
    return (count + size - 1) / size;
}

static inline int64_t sv_round_up(int64_t count, int64_t multiple) {
    return sv_divide_up(count, multiple) * multiple;
}

static inline double sv_square(double value) {
    return value * value;
}

static inline double sv_dot(const double *a, const double *b, int64_t count) {
    double sum = 0;
    for (int64_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* For qsort. */
static inline int sv_compare_doubles(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static inline int sv_compare_integers(const void *a, const void *b) {
    const int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
    return (x > y) - (x < y);
}

#endif
