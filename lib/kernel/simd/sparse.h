/* Scores of sparse rows, at a cost that goes by their entries. */
#ifndef SV_KERNEL_SIMD_SPARSE_H
#define SV_KERNEL_SIMD_SPARSE_H

#include "kernel/simd/vector.h"

enum { SPARSE_VECTORS = SV_SPARSE_PANEL / LANES };

INLINE void add_entry(vec *scores, const float *planes, sv_entry entry, bool absolute) {
    UNROLLED (i, SPARSE_VECTORS) {
        const vec plane = load(planes + entry.place + (int64_t)i * LANES);
        scores[i] += absolute ? magnitude(entry.value - plane) - magnitude(plane) : entry.value * plane;
    }
}

/* Where a panel is few vectors, entries take turns among several sums, so that none waits for the last. */
INLINE void score_entries(const sv_sparse_heat *heat, int64_t row, bool absolute, vec *scores) {
    enum { TURNS = 8 / SPARSE_VECTORS };
    vec sums[TURNS][SPARSE_VECTORS] = {0};
    const sv_entry *entry = heat->entries + heat->starts[row], *end = heat->entries + heat->starts[row + 1];
    for (; end - entry >= TURNS; entry += TURNS) {
        UNROLLED (turn, TURNS) {
            add_entry(sums[turn], heat->planes, entry[turn], absolute);
        }
    }
    for (; entry < end; entry++)
        add_entry(sums[0], heat->planes, *entry, absolute);
    UNROLLED (i, SPARSE_VECTORS) {
        scores[i] = load(heat->bias + (int64_t)i * LANES);
        UNROLLED (turn, TURNS) {
            scores[i] += sums[turn][i];
        }
    }
}

INLINE void take_lead(sv_lead *lead, const vec *scores, int64_t first_unit) {
    vec least = scores[0], next = splat(SV_FAR), units = numbers_from(first_unit);
    UNROLLED (i, SPARSE_VECTORS - 1) {
        const vec more = scores[i + 1];
        next = lesser(next, greater(least, more));
        units = if_less(more, least, numbers_from(first_unit + (int64_t)(i + 1) * LANES), units);
        least = lesser(least, more);
    }
    const float own = least_lane(least);
    if (own >= lead->least) {
        lead->next = own < lead->next ? own : lead->next;
        return;
    }
    const float unit = number_of_least(least, units);
    const float runner_up = least_lane(if_less(magnitude(units - unit), splat(0.5F), next, least));
    *lead = (sv_lead){own, runner_up < lead->least ? runner_up : lead->least, unit};
}

INLINE void race_entries(const sv_sparse_heat *heat, bool absolute) {
    for (int64_t row = 0; row < heat->rows; row++) {
        vec scores[SPARSE_VECTORS];
        score_entries(heat, row, absolute, scores);
        if (heat->leads) {
            take_lead(&heat->leads[row], scores, heat->first_unit);
            continue;
        }
        UNROLLED (i, SPARSE_VECTORS) {
            store(heat->scores + (int64_t)i * LANES, scores[i]);
        }
    }
}

static void race_sparse(const sv_sparse_heat *heat) {
    if (heat->absolute)
        race_entries(heat, true);
    else
        race_entries(heat, false);
}

#endif
