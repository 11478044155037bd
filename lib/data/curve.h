/* What a column's values pass through before they are shifted and divided. Every curve rises, and goes on
 * past the values that it was fitted to. */
#ifndef SV_DATA_CURVE_H
#define SV_DATA_CURVE_H

#include "base/sort.h"
#include "data/schema.h"

enum { SV_MOST_KNOTS = 1024 };

#define SV_LOG_FLOOR 0.05 /* of the least fitted value: new ones below it, even 0, go on in a line */

typedef struct sv_curve {
    sv_curve_kind kind;
    double shift, floor; /* SV_LOG: log(value + shift), and a straight line where that sum is under `floor` */
    double cofactor;     /* SV_ARCSINH: asinh((value + shift) / cofactor) */

    /* The other kinds are a broken line, from height 0 to 1 but for wild values. */
    int64_t knots;
    double *values, *heights;
    double run; /* past either end, the height grows by 1 over this much value */
} sv_curve;

static inline bool sv_has_knots(const sv_curve *curve) {
    return curve->kind >= SV_ROBUST;
}

/* Replaces `count` values, `stride` apart, by their heights. NaN stays NaN. */
void sv_curve_apply(const sv_curve *curve, double *values, int64_t count, int64_t stride);
double sv_curve_height(const sv_curve *curve, double value);
double sv_curve_value(const sv_curve *curve, double height);

bool sv_curve_is_sound(const sv_curve *curve);

/* curve_fit.c: each takes a column's distinct values in rising order, of which there are two or more. */

/* Gives a straight curve the kind that keeps its column from being flattened, if it needs one. */
void sv_curve_choose(sv_curve *curve, const sv_weighted *cells, int64_t count, bool for_z_scores);

/* Makes a straight curve the logarithm that leaves its column least skewed, if the column holds amounts with
 * a long upper tail. Returns whether it did. */
bool sv_curve_even_skew(sv_curve *curve, const sv_weighted *cells, int64_t count);

/* Sets the knots of a curve whose kind has them. */
int32_t sv_curve_fit(sv_curve *curve, sv_pool *pool, const sv_weighted *cells, int64_t count,
                     bool for_z_scores);

#endif
