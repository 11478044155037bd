/* The innermost loops. They are written once, in simd/, and compiled for each instruction set. */
#ifndef SV_KERNEL_ROUTINES_H
#define SV_KERNEL_ROUTINES_H

#include "kernel/sparse_argmin.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SV_PAD = 16,           /* float arrays that routines cross in vectors are padded to a multiple of this */
    SV_ROW_PAD = 24,       /* and tiles to this many rows */
    SV_PATCH = 16,         /* the units in a panel of a pruned search */
    SV_MOST_SPAN = 4,      /* the panels in a group that it takes or skips as one */
    SV_LEADER_FLOATS = 64, /* a row's running best and second best, lane by lane */
    SV_SLICE = 32,         /* doubles that `blend` mixes at once */
    SV_OUTPUTS = 4         /* the runs that `convolve` makes at once */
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

/* What a cell adds to a unit's score: x * plane, max(x, plane) or (x - plane)^2. */
typedef enum { SV_PRODUCTS, SV_MAXIMA, SV_SQUARED_DIFFERENCES } sv_terms;

/* A tile's rows. A unit's score is its bias, plus a term for each cell, plus the plane `columns + c` for each
 * column c that the row lacks. Every routine adds them in that order, and so gets the same bits. */
typedef struct sv_rows {
    const float *x;
    int64_t x_row, count, columns;
    const int32_t *gaps; /* NULL, or each row's missing columns, filled up with the number `columns` */
    const int32_t *gap_counts;
    int64_t gap_row;
} sv_rows;

/* Every row against one panel, as a step of the argmin over all units. */
typedef struct sv_argmin {
    sv_rows rows;
    sv_terms terms;
    const float *planes, *bias; /* depth x panel, and a value for each unit */
    int64_t first_unit, units;
    bool seconds;
    float *leaders; /* rows x SV_LEADER_FLOATS, begun by the step whose first unit is 0 */
} sv_argmin;

/* Chosen rows, each against a group of `span` panels of SV_PATCH units. The lists and outputs are padded by
 * SV_PAD. */
typedef struct sv_pairs {
    sv_rows rows;
    sv_terms terms;
    const float *planes, *bias;      /* of all panels */
    int64_t depth, span, last_panel; /* a group that is short repeats the last panel */
    const int32_t *chosen;
    int64_t count;
    int64_t group;         /* for every row, unless: */
    const int32_t *groups; /* NULL, or one for each of the chosen */
    float *scores, *least; /* for each member of the group, count x SV_PATCH; and each row's least */
    int64_t member_scores; /* from one member's to the next */
} sv_pairs;

/* Each row's best units so far. `limit` is the score to beat: `least`, or the second best's. */
typedef struct sv_nearest {
    int32_t *best, *second; /* `second` is NULL unless the span is 1 */
    float *least, *limit;
} sv_nearest;

/* From a row's scores to distances that obey the triangle inequality. The distance, or its square if
 * `squared`, is at least score * scale + low. One that is over limit * scale + high cannot win. */
typedef struct sv_ruler {
    float *scale, *low, *high;
    const float *limit;
    bool squared;
} sv_ruler;

/* SV_OUTPUTS runs of doubles: run r is the sum over the taps of weights[tap][r] * the run at from + at[tap].
 */
typedef struct sv_taps {
    const int64_t *at;
    const double *weights;
    int64_t count;
} sv_taps;

/* Weights for work on one row at a time: a plane of `pitch` units for each column, less the centre. */
typedef struct sv_planes {
    float *values, *centre;
    int64_t columns, pitch;
} sv_planes;

typedef struct sv_routines {
    const char *name;
    int64_t panel; /* the units that `argmin_fused` holds in registers */

    /* x = (cells - mean) * factor, in float64 until the end. */
    void (*centre_f64)(float *x, const void *cells, const double *mean, const double *factor,
                       int64_t columns);
    void (*centre_f32)(float *x, const void *cells, const double *mean, const double *factor,
                       int64_t columns);

    /* Whether every cell lies between its column's bounds. NaN does not. */
    bool (*within_f64)(const void *cells, const double *least, const double *most, int64_t columns);
    bool (*within_f32)(const void *cells, const double *least, const double *most, int64_t columns);

    void (*multiply)(const sv_product *product);

    /* A step of at most `panel` units that stores no scores, or one whose scores are given. */
    void (*argmin_fused)(const sv_argmin *step);
    void (*argmin_of_scores)(const sv_argmin *step, const float *scores, int64_t score_row);
    void (*finish_argmin)(const float *leaders, int64_t rows, int32_t *best, int32_t *second);

    void (*score_pairs)(const sv_pairs *pairs);

    /* After `score_pairs`. `slots` is each lane's unit, rising within a panel. Ties go to the lower unit.
     * `room` holds `count` numbers. */
    void (*keep_nearest)(const sv_pairs *pairs, const int32_t *slots, const sv_nearest *nearest,
                         int32_t *room);

    /* Lists the rows for which a distance of lower - drift could win, and returns their number. */
    int64_t (*choose_rows)(const sv_ruler *ruler, const float *lower, float drift, int64_t rows,
                           int32_t *chosen);

    /* Sets each lower bound from the row's score in `fresh`, or takes the drift from it if that is SV_FAR.
     * Leaves `fresh` all SV_FAR. */
    void (*renew_bounds)(const sv_ruler *ruler, float *lower, float drift, int64_t rows, float *fresh);

    /* After `score_pairs` on the centres of balls with these radii: lists for each ball the rows whose winner
     * it could hold. Ball b has `counts[b]` rows, from `lists + b * pitch`, and two more padded lists follow
     * as room. */
    void (*enter_balls)(const sv_pairs *pairs, const sv_ruler *ruler, const float *radii, int32_t *lists,
                        int64_t pitch, int32_t *counts);

    /* For each row: |x + shift|^2, and (x + shift) . along. The two vectors are padded, or both NULL for just
     * |x|^2. */
    void (*measure_rows)(const sv_rows *rows, const float *shift, const float *along, float *norms,
                         float *dots);

    /* Turns a row's NaNs to 0, writes a flag for each cell after the cells, and lists the missing columns.
     * Returns their number, and may write 4 entries past it. */
    int64_t (*flag_gaps)(float *x, int64_t columns, int32_t *gaps);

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

    /* Writes the runs one after another. Their `length` is a multiple of 8. */
    void (*convolve)(double *out, const double *from, int64_t length, const sv_taps *taps);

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

    void (*argmin_sparse)(const sv_sparse_argmin *step);
    sv_norms (*norms)(const double *w, const double *centre, int64_t columns);
} sv_routines;

extern const sv_routines sv_portable_routines, sv_avx2_routines, sv_avx512_routines, sv_neon_routines;

#endif
