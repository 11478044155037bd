#include "kernel/routines.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { LANES = 8, VECTORS = 2, PAIR_ROWS = 6 };
typedef float vec __attribute__((vector_size(LANES * sizeof(float))));

static inline vec lesser(vec a, vec b) {
    return _mm256_min_ps(a, b);
}

static inline vec greater(vec a, vec b) {
    return _mm256_max_ps(a, b);
}

static inline vec if_less(vec a, vec b, vec then, vec otherwise) {
    return _mm256_blendv_ps(otherwise, then, _mm256_cmp_ps(a, b, _CMP_LT_OQ));
}

static inline uint32_t lanes_less(vec a, vec b) {
    return _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ));
}

static inline void least_of_four(vec a, vec b, vec c, vec d, float *least) {
    a = lesser(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
    c = lesser(_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
    a = lesser(_mm256_shuffle_ps(a, c, 0x44), _mm256_shuffle_ps(a, c, 0xEE));
    _mm_storeu_ps(least, _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1)));
}

static inline float least_lane(vec a) {
    a = lesser(a, _mm256_permute2f128_ps(a, a, 1));
    a = lesser(a, _mm256_permute_ps(a, 0x4E));
    return lesser(a, _mm256_permute_ps(a, 0xB1))[0];
}

static inline float sum_lanes(vec a) {
    a += _mm256_permute2f128_ps(a, a, 1);
    a += _mm256_permute_ps(a, 0x4E);
    return a[0] + a[1];
}

static inline vec root(vec a) {
    return _mm256_sqrt_ps(a);
}

static inline vec reciprocal(vec a) {
    return 1 / a;
}

#include "kernel/simd/all.h"

const sv_routines sv_avx2_routines = ROUTINES("avx2");
#endif
