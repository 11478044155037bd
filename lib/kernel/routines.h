/* The innermost loops. They are written once, in simd/, and compiled for each instruction set. */
#ifndef SV_KERNEL_ROUTINES_H
#define SV_KERNEL_ROUTINES_H

#include "kernel/sparse_heat.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SV_PAD = 16,         /* float arrays that routines cross in vectors are padded to a multiple of this */
    SV_ROW_PAD = 24,     /* and tiles to this many rows */
    SV_HEAT_ROWS = 6,    /* a fused heat takes rows this many at a time */
    SV_RACE_FLOATS = 64, /* a row's running best and second best, lane by lane */
    SV_SLICE = 32        /* doubles that `blend` mixes at once */
};

/* The score of a padding unit: it loses to every real one. */
#define SV_FAR 1e37F

typedef enum { SV_EUCLIDEAN, SV_COSINE, SV_MANHATTAN } sv_metric;

/* C (m x n) = start + A (m x k) B (k x n), with n a multiple of SV_PAD. */
typedef struct sv_product {
    int64_t m, n, k;
    const float *a;
    int64_t a_row, a_step; /* from one row of A to the next, and along a row; one of them is 1 */
    const float *b;
    int64_t b_row;
    const float *start; /* a row of n that every row of C starts from, or NULL for 0 */
    float *c;
    int64_t c_row;
} sv_product;

/* What a cell adds to a unit's score: x * plane, |x - plane| or (x - plane)^2. */
typedef enum { SV_PRODUCTS, SV_ABSOLUTE_DIFFERENCES, SV_SQUARED_DIFFERENCES } sv_terms;

/* Some units against a tile of rows. A score is the bias, plus a term for each of the `columns` cells, plus a
 * product for each flag that follows them within `depth`. */
typedef struct sv_heat {
    const float *x;
    int64_t x_row, rows, columns, depth;
    sv_terms terms;
    const float *planes, *bias; /* depth x panel, and a value for each unit */
    int64_t first_unit, units;
    bool seconds;
    float *race; /* rows x SV_RACE_FLOATS, begun by the heat whose first unit is 0 */

    /* For a fused heat on some rows only, or NULL: their numbers, padded to SV_HEAT_ROWS, and room for the
     * least score of each. */
    const int32_t *chosen;
    int64_t chosen_count;
    float *least;
} sv_heat;

/* Weights for work on one row at a time: a plane of `pitch` units for each column, less the centre. */
typedef struct sv_planes {
    float *values, *centre;
    int64_t columns, pitch;
} sv_planes;

typedef struct sv_routines {
    const char *name;
    int64_t panel; /* the units that `race_fused` holds in registers */

    /* x = (cells - mean) * factor, in float64 until the end. */
    void (*centre_f64)(float *x, const void *cells, const double *mean, const double *factor,
                       int64_t columns);
    void (*centre_f32)(float *x, const void *cells, const double *mean, const double *factor,
                       int64_t columns);

    /* Whether every cell lies between its column's bounds. NaN does not. */
    bool (*within_f64)(const void *cells, const double *least, const double *most, int64_t columns);
    bool (*within_f32)(const void *cells, const double *least, const double *most, int64_t columns);

    void (*multiply)(const sv_product *product);

    /* Runs a heat of at most `panel` units without storing its scores, or one whose scores are given. */
    void (*race_fused)(const sv_heat *heat);
    void (*race_scores)(const sv_heat *heat, const float *scores, int64_t score_row);
    void (*finish_race)(const float *race, int64_t rows, int32_t *best, int32_t *second);

    /* Returns |x - w|^2 and sets |x|^2, for rows padded with zeros. */
    float (*norm_and_gap)(const float *x, const float *w, int64_t columns, float *norm);

    /* Eq. 8, in place, for each row's scores plus |x|^2. Rows are left unnormalised, with their sums in
     * `totals`. */
    void (*soften)(float *scores, int64_t rows, int64_t pitch, const float *x, int64_t x_row, int64_t columns,
                   int sharpness, float *totals);

    /* sum += weight * x. Returns |x|^2. */
    double (*add_scaled)(double *sum, const float *x, double weight, int64_t count);

    /* sums (rows x columns) += weight * x, whose rows are `x_row` apart. */
    void (*add_rows)(double *sums, const float *x, int64_t x_row, int64_t rows, int64_t columns,
                     double weight);

    /* Turns a row of P V into scale * r, for r = x - share * (P V), or 0 where flagged. Returns |r|^2. */
    float (*residual)(float *row, const float *x, const float *flags, float share, float scale,
                      int64_t columns);

    /* One slice: out = sum of weights[i] * slices[at[i]]. */
    void (*blend)(double *out, const double *slices, const int32_t *at, const double *weights, int64_t taps);

    /* One row against the planes; NaN cells are skipped. `measure` ranks units by `metric`, and gives squared
     * distances for SV_EUCLIDEAN. `expect` is the sum of shares * w. `nudge` is w += a u + b (v - w) for the
     * units from `first` up to `end`. */
    void (*measure)(const sv_planes *planes, const float *x, sv_metric metric, float *scores);
    int64_t (*least)(const float *scores, int64_t units);
    void (*expect)(const sv_planes *planes, const float *shares, float *mean);
    void (*nudge)(sv_planes *planes, int64_t first, int64_t end, const float *a, const float *u,
                  const float *b, const float *v);

    /* For the points from `first`, a multiple of SV_PAD, up to `end`: the sum over the other points of
     * w = 1 / (1 + distance^2), and of w^2 times the offset from them. The arrays are padded. */
    void (*repel)(const float *x, const float *y, int64_t count, int64_t first, int64_t end, float *push_x,
                  float *push_y, float *nearness);

    void (*race_sparse)(const sv_sparse_heat *heat);
} sv_routines;

extern const sv_routines sv_portable_routines, sv_avx2_routines, sv_avx512_routines;

#endif
