/* The pruned searches' arithmetic: chosen rows against panels of SV_PATCH units. */
#ifndef SV_KERNEL_SIMD_PAIRS_H
#define SV_KERNEL_SIMD_PAIRS_H

#include "kernel/simd/score.h"

enum { PATCH_VECTORS = SV_PATCH / LANES, OWN_GROUP_ROWS = PAIR_ROWS < 4 ? PAIR_ROWS : 4 };

INLINE int64_t first_slot(const sv_pairs *pairs, int64_t group, int64_t member) {
    return sv_min(group * pairs->span + member, pairs->last_panel) * SV_PATCH;
}

/* `pairs` is a copy, which the stores cannot be taken to change. */
INLINE void score_by(sv_pairs pairs, sv_terms terms, bool own_groups) {
    const int height = own_groups ? OWN_GROUP_ROWS : PAIR_ROWS;
    for (int64_t first = 0; first < pairs.count; first += height) {
        int64_t rows[PAIR_ROWS];
        vec least[LONG_SIDE];
        UNROLLED (r, LONG_SIDE)
            least[r] = splat(INFINITY);
        UNROLLED (r, height)
            rows[r] = pairs.chosen[first + r];
        int64_t member = 0;
        do {
            const float *planes[PAIR_ROWS];
            register_tile sums;
            UNROLLED (r, height) {
                const int64_t slot =
                    first_slot(&pairs, own_groups ? pairs.groups[first + r] : pairs.group, member);
                planes[r] = pairs.planes + slot * pairs.depth;
                UNROLLED (v, PATCH_VECTORS)
                    sums[r][v] = load(pairs.bias + slot + v * LANES);
            }
            add_terms(sums, height, PATCH_VECTORS, &pairs.rows, rows, planes, SV_PATCH, terms);
            UNROLLED (r, height) {
                UNROLLED (v, PATCH_VECTORS) {
                    store(pairs.scores + member * pairs.member_scores + (first + r) * SV_PATCH + v * LANES,
                          sums[r][v]);
                    least[r] = lesser(sums[r][v], least[r]);
                }
            }
        } while (++member < pairs.span);
        UNROLLED (part, (height + 3) / 4) {
            const vec *four = least + 4 * part;
            least_of_four(four[0], four[1], four[2], four[3], pairs.least + first + 4 * part);
        }
    }
}

INLINE void score_either_way(const sv_pairs *pairs, sv_terms terms) {
    if (pairs->groups)
        score_by(*pairs, terms, true);
    else
        score_by(*pairs, terms, false);
}

APART void score_by_products(const sv_pairs *pairs) {
    score_either_way(pairs, SV_PRODUCTS);
}

/* The commonest case is compiled with its span as a constant. */
APART void score_panels_by_products(const sv_pairs *pairs) {
    sv_pairs single = *pairs;
    single.span = 1;
    score_either_way(&single, SV_PRODUCTS);
}

APART void score_by_maxima(const sv_pairs *pairs) {
    score_either_way(pairs, SV_MAXIMA);
}

APART void score_by_squares(const sv_pairs *pairs) {
    score_either_way(pairs, SV_SQUARED_DIFFERENCES);
}

static void score_pairs(const sv_pairs *pairs) {
    if (pairs->terms == SV_PRODUCTS && pairs->span == 1)
        score_panels_by_products(pairs);
    else if (pairs->terms == SV_PRODUCTS)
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

/* The lowest unit that has the pair's least score. A member that lacks it offers the largest number. */
INLINE int32_t unit_of_least(const sv_pairs *pairs, const int32_t *slots, int64_t group, int64_t pair) {
    uint32_t unit = UINT32_MAX;
    int64_t member = 0;
    do {
        const float *scores = pairs->scores + member * pairs->member_scores + pair * SV_PATCH;
        const uint32_t lane = __builtin_ctz(lanes_within(scores, pairs->least[pair]) | 1U << SV_PATCH);
        const uint32_t own = slots[first_slot(pairs, group, member) + lane % SV_PATCH] | -(lane / SV_PATCH);
        unit = own < unit ? own : unit;
    } while (++member < pairs->span);
    return (int32_t)unit;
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

INLINE void keep_from(sv_pairs pairs, const int32_t *slots, sv_nearest to, int32_t *room) {
    int64_t contenders = 0;
    for (int32_t i = 0; i < pairs.count; i++) {
        room[contenders] = i;
        contenders += pairs.least[i] <= to.limit[pairs.chosen[i]];
    }
    for (int64_t contender = 0; contender < contenders; contender++) {
        const int64_t i = room[contender], row = pairs.chosen[i];
        const int64_t group = pairs.groups ? pairs.groups[i] : pairs.group;
        const float *scores = pairs.scores + i * SV_PATCH, least = pairs.least[i];
        const int32_t unit = unit_of_least(&pairs, slots, group, i);
        if (!to.second) {
            to.best[row] = is_ahead(least, unit, to.least[row], to.best[row]) ? unit : to.best[row];
            to.least[row] = least;
            continue;
        }
        const int32_t *units = slots + first_slot(&pairs, group, 0);
        keep_two(to, row, least, unit);
        for (uint32_t lanes = lanes_within(scores, to.limit[row]); lanes; lanes &= lanes - 1)
            keep_two(to, row, scores[__builtin_ctz(lanes)], units[__builtin_ctz(lanes)]);
    }
}

static void keep_nearest(const sv_pairs *pairs, const int32_t *slots, const sv_nearest *nearest,
                         int32_t *room) {
    if (pairs->span > 1) {
        keep_from(*pairs, slots, *nearest, room);
        return;
    }
    sv_pairs single = *pairs;
    single.span = 1;
    keep_from(single, slots, *nearest, room);
}

#endif
