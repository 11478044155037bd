/* The neighbourhood's sums, in float64. Each load serves SV_OUTPUTS runs. */
#ifndef SV_KERNEL_SIMD_CONVOLVE_H
#define SV_KERNEL_SIMD_CONVOLVE_H

#include "kernel/simd/vector.h"

typedef double wide __attribute__((vector_size(sizeof(vec)), aligned(8), may_alias));
enum { WIDE_LANES = LANES / 2 };

INLINE void convolve_part(double *out, const double *from, int64_t length, int64_t at, int vectors,
                          sv_taps taps) {
    wide sums[SV_OUTPUTS][VECTORS] = {{{0}}};
    for (int64_t tap = 0; tap < taps.count; tap++) {
        const wide *run = (const wide *)(from + taps.at[tap] + at);
        UNROLLED (r, SV_OUTPUTS) {
            UNROLLED (v, vectors)
                sums[r][v] += taps.weights[tap * SV_OUTPUTS + r] * run[v];
        }
    }
    UNROLLED (r, SV_OUTPUTS) {
        UNROLLED (v, vectors)
            ((wide *)(out + r * length + at))[v] = sums[r][v];
    }
}

static void convolve(double *out, const double *from, int64_t length, const sv_taps *taps) {
    int64_t at = 0;
    for (; at + VECTORS * WIDE_LANES <= length; at += VECTORS * WIDE_LANES)
        convolve_part(out, from, length, at, VECTORS, *taps);
    for (; VECTORS > 2 && at + 2 * WIDE_LANES <= length; at += 2 * WIDE_LANES)
        convolve_part(out, from, length, at, 2, *taps);
    if (at < length)
        convolve_part(out, from, length, at, 1, *taps);
}

static void blend(double *out, const double *slices, const int32_t *at, const double *weights, int64_t taps) {
    enum { PARTS = SV_SLICE / WIDE_LANES };
    wide sums[PARTS] = {{0}};
    for (int64_t tap = 0; tap < taps; tap++) {
        const wide *slice = (const wide *)(slices + (int64_t)at[tap] * SV_SLICE);
        UNROLLED (part, PARTS)
            sums[part] += weights[tap] * slice[part];
    }
    memcpy(out, sums, sizeof sums);
}

#endif
