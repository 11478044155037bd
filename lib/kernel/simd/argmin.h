/* The plain search. Each lane keeps its own best units, and the lanes are compared once a row, at the end.
 */
#ifndef SV_KERNEL_SIMD_ARGMIN_H
#define SV_KERNEL_SIMD_ARGMIN_H

#include "kernel/simd/score.h"

enum { PANEL = VECTORS * LANES };

typedef struct leaders {
    vec best, best_unit, second, second_unit;
} leaders;

INLINE leaders *leaders_of(const sv_argmin *step, int64_t row) {
    return (leaders *)step->leaders + row;
}

static void begin_argmin(const sv_argmin *step) {
    const vec far = splat(INFINITY), none = {0};
    for (int64_t row = 0; step->first_unit == 0 && row < sv_round_up(step->rows.count, TILE_ROWS); row++) {
        leaders *lead = leaders_of(step, row);
        lead->best = lead->second = far;
        lead->best_unit = lead->second_unit = none;
    }
}

/* Units arrive in rising order and must be strictly better, so ties go to the lower one. */
INLINE void challenge(leaders *lead, vec score, vec unit, bool seconds) {
    if (seconds) {
        const vec loser = greater(score, lead->best);
        lead->second_unit = if_less(score, lead->best, lead->best_unit,
                                    if_less(score, lead->second, unit, lead->second_unit));
        lead->second = lesser(loser, lead->second);
    }
    lead->best_unit = if_less(score, lead->best, unit, lead->best_unit);
    lead->best = lesser(score, lead->best);
}

INLINE void argmin_strip(const sv_argmin *step, int vectors, int64_t unit, sv_terms terms, bool seconds) {
    volatile vec numbers[VECTORS]; /* kept in memory, since AVX2 has no register to spare */
    UNROLLED (v, vectors)
        numbers[v] = numbers_from(step->first_unit + unit + v * LANES);
    for (int64_t first = 0; first < step->rows.count; first += TILE_ROWS) {
        int64_t rows[TILE_ROWS];
        const float *planes[TILE_ROWS];
        register_tile sums;
        UNROLLED (r, TILE_ROWS) {
            rows[r] = first + r;
            planes[r] = step->planes + unit;
            UNROLLED (v, vectors)
                sums[r][v] = load(step->bias + unit + v * LANES);
        }
        add_terms(sums, TILE_ROWS, vectors, &step->rows, rows, planes, PANEL, terms);
        UNROLLED (r, TILE_ROWS) {
            UNROLLED (v, vectors)
                challenge(leaders_of(step, first + r), sums[r][v], numbers[v], seconds);
        }
    }
}

/* `step` is a copy, which the stores cannot be taken to change. */
INLINE void argmin_panel(sv_argmin step, sv_terms terms, bool seconds) {
    if (step.units > PANEL - LANES)
        argmin_strip(&step, VECTORS, 0, terms, seconds);
    else
        for (int64_t unit = 0; unit < step.units; unit += LANES)
            argmin_strip(&step, 1, unit, terms, seconds);
}

APART void best_by_products(const sv_argmin *step) {
    argmin_panel(*step, SV_PRODUCTS, false);
}

APART void two_best_by_products(const sv_argmin *step) {
    argmin_panel(*step, SV_PRODUCTS, true);
}

APART void two_best_by_maxima(const sv_argmin *step) {
    argmin_panel(*step, SV_MAXIMA, true);
}

APART void two_best_by_squares(const sv_argmin *step) {
    argmin_panel(*step, SV_SQUARED_DIFFERENCES, true);
}

static void argmin_fused(const sv_argmin *step) {
    begin_argmin(step);
    if (step->terms == SV_MAXIMA)
        two_best_by_maxima(step);
    else if (step->terms == SV_SQUARED_DIFFERENCES)
        two_best_by_squares(step);
    else if (step->seconds)
        two_best_by_products(step);
    else
        best_by_products(step);
}

static void argmin_of_scores(const sv_argmin *step, const float *scores, int64_t score_row) {
    begin_argmin(step);
    for (int64_t row = 0; row < step->rows.count; row++, scores += score_row) {
        leaders lead = *leaders_of(step, row);
        vec numbers = numbers_from(step->first_unit);
        for (int64_t unit = 0; unit < step->units; unit += LANES, numbers += (float)LANES)
            challenge(&lead, load(scores + unit), numbers, step->seconds);
        *leaders_of(step, row) = lead;
    }
}

static void finish_argmin(const float *floats, int64_t rows, int32_t *best, int32_t *second) {
    const leaders *lead = (const leaders *)floats;
    for (int64_t row = 0; row < rows; row++, lead++) {
        const float winner = number_of_least(lead->best, lead->best_unit);
        best[row] = (int32_t)winner;
        if (second) {
            const vec apart = magnitude(lead->best_unit - winner), half = splat(0.5F);
            second[row] = (int32_t)number_of_least(if_less(apart, half, lead->second, lead->best),
                                                   if_less(apart, half, lead->second_unit, lead->best_unit));
        }
    }
}

#endif
