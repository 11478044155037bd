/* Every aarch64 processor has NEON, with 32 registers. */
#include "kernel/routines.h"

#ifdef __aarch64__
#include <arm_neon.h>

enum { LANES = 4, VECTORS = 4, PAIR_ROWS = 5 };
typedef float vec __attribute__((vector_size(LANES * sizeof(float))));

/* As on x86, a number prevails over a NaN in `a`. */
static inline vec lesser(vec a, vec b) {
    return vminnmq_f32(a, b);
}

static inline vec greater(vec a, vec b) {
    return vmaxnmq_f32(a, b);
}

static inline vec if_less(vec a, vec b, vec then, vec otherwise) {
    return vbslq_f32(vcltq_f32(a, b), then, otherwise);
}

static inline uint32_t lanes_less(vec a, vec b) {
    return vaddvq_u32(vandq_u32(vcltq_f32(a, b), (uint32x4_t){1, 2, 4, 8}));
}

static inline void least_of_four(vec a, vec b, vec c, vec d, float *least) {
    vst1q_f32(least, vpminnmq_f32(vpminnmq_f32(a, b), vpminnmq_f32(c, d)));
}

static inline float least_lane(vec a) {
    return vminnmvq_f32(a);
}

static inline float sum_lanes(vec a) {
    return vaddvq_f32(a);
}

static inline vec root(vec a) {
    return vsqrtq_f32(a);
}

static inline vec reciprocal(vec a) {
    return 1 / a;
}

#include "kernel/simd/all.h"

const sv_routines sv_neon_routines = ROUTINES("neon");
#endif
