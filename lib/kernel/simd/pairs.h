/* The pruned searches' arithmetic: chosen rows against panels of SV_PATCH units. */
#ifndef SV_KERNEL_SIMD_PAIRS_H
#define SV_KERNEL_SIMD_PAIRS_H

#include "kernel/simd/score.h"

enum { PATCH_VECTORS = SV_PATCH / LANES, OWN_PANEL_ROWS = PAIR_ROWS < 4 ? PAIR_ROWS : 4 };

/* `pairs` is a copy, which the stores cannot be taken to change. */
INLINE void score_by(sv_pairs pairs, sv_terms terms, bool own_panels) {
    const int height = own_panels ? OWN_PANEL_ROWS : PAIR_ROWS;
    for (int64_t first = 0; first < pairs.count; first += height) {
        int64_t rows[PAIR_ROWS];
        const float *planes[PAIR_ROWS];
        register_tile sums;
        UNROLLED (r, height) {
            const int64_t slot = (own_panels ? pairs.panels[first + r] : pairs.panel) * SV_PATCH;
            rows[r] = pairs.chosen[first + r];
            planes[r] = pairs.planes + slot * pairs.depth;
            UNROLLED (v, PATCH_VECTORS)
                sums[r][v] = load(pairs.bias + slot + v * LANES);
        }
        add_terms(sums, height, PATCH_VECTORS, &pairs.rows, rows, planes, SV_PATCH, terms);
        vec least[LONG_SIDE] = {{0}};
        UNROLLED (r, height) {
            UNROLLED (v, PATCH_VECTORS) {
                store(pairs.scores + (first + r) * SV_PATCH + v * LANES, sums[r][v]);
                least[r] = v > 0 ? lesser(least[r], sums[r][v]) : sums[r][v];
            }
        }
        UNROLLED (part, (height + 3) / 4) {
            const vec *four = least + 4 * part;
            least_of_four(four[0], four[1], four[2], four[3], pairs.least + first + 4 * part);
        }
    }
}

INLINE void score_either_way(const sv_pairs *pairs, sv_terms terms) {
    if (pairs->panels)
        score_by(*pairs, terms, true);
    else
        score_by(*pairs, terms, false);
}

APART void score_by_products(const sv_pairs *pairs) {
    score_either_way(pairs, SV_PRODUCTS);
}

APART void score_by_maxima(const sv_pairs *pairs) {
    score_either_way(pairs, SV_MAXIMA);
}

APART void score_by_squares(const sv_pairs *pairs) {
    score_either_way(pairs, SV_SQUARED_DIFFERENCES);
}

static void score_pairs(const sv_pairs *pairs) {
    if (pairs->terms == SV_PRODUCTS)
        score_by_products(pairs);
    else if (pairs->terms == SV_MAXIMA)
        score_by_maxima(pairs);
    else
        score_by_squares(pairs);
}

/* A bit for each of a panel's scores that is no more than `limit`. */
INLINE uint32_t lanes_within(const float *scores, float limit) {
    uint32_t over = 0;
    UNROLLED (v, PATCH_VECTORS)
        over |= lanes_less(splat(limit), load(scores + v * LANES)) << v * LANES;
    return over ^ ((1U << SV_PATCH) - 1);
}

INLINE bool is_ahead(float score, int32_t unit, float other_score, int32_t other) {
    return (score < other_score) | ((score == other_score) & (unit < other));
}

/* A unit may come twice. */
INLINE void keep_two(sv_nearest to, int64_t row, float score, int32_t unit) {
    if (is_ahead(score, unit, to.least[row], to.best[row])) {
        to.limit[row] = to.least[row];
        to.second[row] = to.best[row];
        to.least[row] = score;
        to.best[row] = unit;
    } else if (unit != to.best[row] && is_ahead(score, unit, to.limit[row], to.second[row])) {
        to.limit[row] = score;
        to.second[row] = unit;
    }
}

static void keep_nearest(const sv_pairs *scored, const int32_t *slots, const sv_nearest *nearest,
                         int32_t *room) {
    const sv_pairs pairs = *scored;
    const sv_nearest to = *nearest;
    int64_t contenders = 0;
    for (int32_t i = 0; i < pairs.count; i++) {
        room[contenders] = i;
        contenders += pairs.least[i] <= to.limit[pairs.chosen[i]];
    }
    for (int64_t contender = 0; contender < contenders; contender++) {
        const int64_t i = room[contender], row = pairs.chosen[i];
        const int32_t *units = slots + (pairs.panels ? pairs.panels[i] : pairs.panel) * SV_PATCH;
        const float *scores = pairs.scores + i * SV_PATCH, least = pairs.least[i];
        const int32_t unit = units[__builtin_ctz(lanes_within(scores, least))];
        if (!to.second) {
            to.best[row] = is_ahead(least, unit, to.least[row], to.best[row]) ? unit : to.best[row];
            to.least[row] = least;
            continue;
        }
        keep_two(to, row, least, unit);
        for (uint32_t lanes = lanes_within(scores, to.limit[row]); lanes; lanes &= lanes - 1)
            keep_two(to, row, scores[__builtin_ctz(lanes)], units[__builtin_ctz(lanes)]);
    }
}

#endif
