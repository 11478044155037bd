#include "kernel/routines.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

enum { LANES = 16, VECTORS = 4, PAIR_ROWS = 8 };
typedef float vec __attribute__((vector_size(LANES * sizeof(float))));

static inline vec lesser(vec a, vec b) {
    return _mm512_min_ps(a, b);
}

static inline vec greater(vec a, vec b) {
    return _mm512_max_ps(a, b);
}

static inline vec if_less(vec a, vec b, vec then, vec otherwise) {
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(a, b, _CMP_LT_OQ), otherwise, then);
}

static inline uint32_t lanes_less(vec a, vec b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

static inline void least_of_four(vec a, vec b, vec c, vec d, float *least) {
    a = lesser(_mm512_unpacklo_ps(a, b), _mm512_unpackhi_ps(a, b));
    c = lesser(_mm512_unpacklo_ps(c, d), _mm512_unpackhi_ps(c, d));
    a = lesser(_mm512_shuffle_ps(a, c, 0x44), _mm512_shuffle_ps(a, c, 0xEE));
    a = lesser(a, _mm512_shuffle_f32x4(a, a, 0x4E));
    a = lesser(a, _mm512_shuffle_f32x4(a, a, 0xB1));
    memcpy(least, &a, 4 * sizeof *least);
}

static inline float least_lane(vec a) {
    return _mm512_reduce_min_ps(a);
}

static inline float sum_lanes(vec a) {
    return _mm512_reduce_add_ps(a);
}

static inline vec root(vec a) {
    return _mm512_sqrt_ps(a);
}

/* One Newton step takes the 14-bit estimate to full precision, sooner than a division. */
static inline vec reciprocal(vec a) {
    const vec estimate = _mm512_rcp14_ps(a);
    return estimate * (2 - a * estimate);
}

#include "kernel/simd/all.h"

const sv_routines sv_avx512_routines = ROUTINES("avx512");
#endif
