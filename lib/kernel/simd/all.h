/* The routines of one instruction set, as the initialiser ROUTINES(name). */
#ifndef SV_KERNEL_SIMD_ALL_H
#define SV_KERNEL_SIMD_ALL_H

#include "kernel/simd/online.h"
#include "kernel/simd/race.h"
#include "kernel/simd/repel.h"
#include "kernel/simd/soften.h"
#include "kernel/simd/sparse.h"
#include "kernel/simd/streams.h"

#define ROUTINES(name)                                                                                    \
    {                                                                                                     \
        (name), PANEL, centre_f64, centre_f32, within_f64, within_f32, multiply, race_fused, race_scores, \
            finish_race, norm_and_gap, soften, add_scaled, add_rows, residual, blend, measure, least,     \
            expect, nudge, repel, race_sparse                                                             \
    }

#endif
