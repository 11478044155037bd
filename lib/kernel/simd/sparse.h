/* Scores of sparse rows, at a cost that goes by their entries. */
#ifndef SV_KERNEL_SIMD_SPARSE_H
#define SV_KERNEL_SIMD_SPARSE_H

#include "kernel/simd/convolve.h"

enum { SPARSE_VECTORS = SV_SPARSE_PANEL / LANES };

INLINE void add_entry(vec *scores, const float *planes, sv_sparse_entry entry, bool absolute) {
    UNROLLED (i, SPARSE_VECTORS) {
        const vec plane = load(planes + entry.place + (int64_t)i * LANES);
        scores[i] += absolute ? magnitude(entry.value - plane) - magnitude(plane) : entry.value * plane;
    }
}

/* Where a panel is few vectors, entries take turns among several sums, so that none waits for the last. */
INLINE void score_entries(const sv_sparse_argmin *step, int64_t row, bool absolute, vec *scores) {
    enum { TURNS = 8 / SPARSE_VECTORS };
    vec sums[TURNS][SPARSE_VECTORS] = {0};
    const sv_sparse_entry *entry = step->entries + step->starts[row],
                          *end = step->entries + step->starts[row + 1];
    for (; entry < end; entry += SV_ENTRY_PAD) {
        __builtin_prefetch(entry + SV_ENTRIES_AHEAD, 0, 0); /* past the cache that holds the planes */
        UNROLLED (i, SV_ENTRY_PAD)
            add_entry(sums[i % TURNS], step->planes, entry[i], absolute);
    }
    UNROLLED (i, SPARSE_VECTORS) {
        scores[i] = load(step->bias + (int64_t)i * LANES);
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

INLINE void argmin_entries(const sv_sparse_argmin *step, bool absolute) {
    for (int64_t row = 0; row < step->rows; row++) {
        vec scores[SPARSE_VECTORS];
        score_entries(step, row, absolute, scores);
        if (step->leads) {
            take_lead(&step->leads[row], scores, step->first_unit);
            continue;
        }
        UNROLLED (i, SPARSE_VECTORS) {
            store(step->scores + (int64_t)i * LANES, scores[i]);
        }
    }
}

static void argmin_sparse(const sv_sparse_argmin *step) {
    if (step->absolute)
        argmin_entries(step, true);
    else
        argmin_entries(step, false);
}

static sv_norms norms(const double *w, const double *centre, int64_t columns) {
    typedef int64_t wide_bits __attribute__((vector_size(sizeof(vec))));
    enum { WAYS = LANES / 2 };
    wide squares = {0}, magnitudes = {0}, centred = {0}, own, middle;
    int64_t column = 0;
    for (; column + WAYS <= columns; column += WAYS) {
        memcpy(&own, w + column, sizeof own);
        memcpy(&middle, centre + column, sizeof middle);
        squares += own * own;
        magnitudes += (wide)((wide_bits)own & INT64_MAX);
        centred += (own - middle) * (own - middle);
    }
    sv_norms sums = {0};
    for (; column < columns; column++)
        sums = (sv_norms){sums.squares + sv_square(w[column]), sums.magnitudes + fabs(w[column]),
                          sums.centred + sv_square(w[column] - centre[column])};
    for (int way = 0; way < WAYS; way++)
        sums = (sv_norms){sums.squares + squares[way], sums.magnitudes + magnitudes[way],
                          sums.centred + centred[way]};
    return sums;
}

#endif
