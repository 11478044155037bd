/* The routines of one instruction set, as the initialiser ROUTINES(name). */
#ifndef SV_KERNEL_SIMD_ALL_H
#define SV_KERNEL_SIMD_ALL_H

#include "kernel/simd/argmin.h"
#include "kernel/simd/convolve.h"
#include "kernel/simd/online.h"
#include "kernel/simd/pairs.h"
#include "kernel/simd/prune.h"
#include "kernel/simd/repel.h"
#include "kernel/simd/soften.h"
#include "kernel/simd/sparse.h"
#include "kernel/simd/streams.h"

#define ROUTINES(name)                                                                                     \
    {                                                                                                      \
        (name), PANEL, centre_f64, centre_f32, within_f64, within_f32, multiply, argmin_fused,             \
            argmin_of_scores, finish_argmin, score_pairs, keep_nearest, choose_rows, renew_bounds,         \
            enter_balls, measure_rows, flag_gaps, soften, add_scaled, add_rows, residual, blend, convolve, \
            measure, least, expect, nudge, repel, argmin_sparse, norms                                     \
    }

#endif
