/* The AVX-512 instructions that the kernel uses, lane by lane as Intel's manual defines them. */
#ifndef TESTS_SUPPORT_EMULATED_IMMINTRIN_H
#define TESTS_SUPPORT_EMULATED_IMMINTRIN_H

#include <math.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
typedef float __m512 __attribute__((vector_size(64)));
typedef uint16_t __mmask16;

enum { _CMP_LT_OQ = 17 };

#define EACH_LANE(i) for (int(i) = 0; (i) < 16; (i)++)

/* Where either is NaN, these give the second. */
static inline __m512 _mm512_min_ps(__m512 a, __m512 b) {
    EACH_LANE(i) {
        a[i] = a[i] < b[i] ? a[i] : b[i];
    }
    return a;
}

static inline __m512 _mm512_max_ps(__m512 a, __m512 b) {
    EACH_LANE(i) {
        a[i] = a[i] > b[i] ? a[i] : b[i];
    }
    return a;
}

static inline __mmask16 _mm512_cmp_ps_mask(__m512 a, __m512 b, int comparison) {
    __mmask16 mask = 0;
    EACH_LANE(i) {
        mask |= (comparison == _CMP_LT_OQ && a[i] < b[i]) << i;
    }
    return mask;
}

static inline __m512 _mm512_mask_blend_ps(__mmask16 mask, __m512 a, __m512 b) {
    EACH_LANE(i) {
        a[i] = mask >> i & 1 ? b[i] : a[i];
    }
    return a;
}

/* These three work within each quarter. */
static inline __m512 _mm512_unpacklo_ps(__m512 a, __m512 b) {
    __m512 mixed;
    EACH_LANE(i) {
        mixed[i] = (i % 2 ? b : a)[i / 4 * 4 + i % 4 / 2];
    }
    return mixed;
}

static inline __m512 _mm512_unpackhi_ps(__m512 a, __m512 b) {
    __m512 mixed;
    EACH_LANE(i) {
        mixed[i] = (i % 2 ? b : a)[i / 4 * 4 + 2 + i % 4 / 2];
    }
    return mixed;
}

static inline __m512 _mm512_shuffle_ps(__m512 a, __m512 b, int picks) {
    __m512 mixed;
    EACH_LANE(i) {
        mixed[i] = (i % 4 < 2 ? a : b)[i / 4 * 4 + (picks >> i % 4 * 2 & 3)];
    }
    return mixed;
}

/* This one picks whole quarters. */
static inline __m512 _mm512_shuffle_f32x4(__m512 a, __m512 b, int picks) {
    __m512 mixed;
    EACH_LANE(i) {
        mixed[i] = (i < 8 ? a : b)[(picks >> i / 4 * 2 & 3) * 4 + i % 4];
    }
    return mixed;
}

static inline float _mm512_reduce_min_ps(__m512 a) {
    EACH_LANE(i) {
        a[0] = a[0] < a[i] ? a[0] : a[i];
    }
    return a[0];
}

static inline float _mm512_reduce_add_ps(__m512 a) {
    for (int half = 8; half > 0; half /= 2)
        for (int i = 0; i < half; i++)
            a[i] += a[i + half];
    return a[0];
}

static inline __m512 _mm512_sqrt_ps(__m512 a) {
    EACH_LANE(i) {
        a[i] = sqrtf(a[i]);
    }
    return a;
}

/* Only 14 of the 23 bits after the point are promised. */
static inline __m512 _mm512_rcp14_ps(__m512 a) {
    typedef int32_t words __attribute__((vector_size(sizeof a)));
    return (__m512)((words)(1 / a) & ~0x1FF);
}
// NOLINTEND(bugprone-reserved-identifier)

#endif
