/* The compiler's own vectors, which become SSE2 or scalar code. */
#include "kernel/routines.h"

#include <math.h>

enum { LANES = 4, VECTORS = 2, PAIR_ROWS = 3 };
typedef float vec __attribute__((vector_size(LANES * sizeof(float))));

static inline vec if_less(vec a, vec b, vec then, vec otherwise) {
    const __typeof__(a < b) less = a < b;
    return (vec)((less & (__typeof__(less))then) | (~less & (__typeof__(less))otherwise));
}

static inline vec lesser(vec a, vec b) {
    return if_less(a, b, a, b);
}

static inline vec greater(vec a, vec b) {
    return if_less(b, a, a, b);
}

static inline float least_lane(vec a) {
    a = lesser(a, (vec){a[2], a[3], a[0], a[1]});
    return a[0] < a[1] ? a[0] : a[1];
}

static inline uint32_t lanes_less(vec a, vec b) {
    const __typeof__(a < b) less = a < b;
    return (less[0] & 1) | (less[1] & 2) | (less[2] & 4) | (less[3] & 8);
}

static inline void least_of_four(vec a, vec b, vec c, vec d, float *least) {
    least[0] = least_lane(a);
    least[1] = least_lane(b);
    least[2] = least_lane(c);
    least[3] = least_lane(d);
}

static inline float sum_lanes(vec a) {
    return (a[0] + a[2]) + (a[1] + a[3]);
}

static inline vec root(vec a) {
    return (vec){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline vec reciprocal(vec a) {
    return 1 / a;
}

#include "kernel/simd/all.h"

const sv_routines sv_portable_routines = ROUTINES("portable");
