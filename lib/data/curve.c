#include "data/curve.h"

#include "base/numbers.h"

#include <math.h>

enum { LOCKSTEP = 8 };

/* Reads `to` at each value along `from`, with the slope `beyond` past its ends. The searches go in lockstep,
 * so that none waits for another's loads. */
static inline __attribute__((always_inline)) void interpolate(const double *from, const double *to,
                                                              int64_t knots, double beyond, double *values,
                                                              int count, int64_t stride) {
    const double *lows[LOCKSTEP];
    double x[LOCKSTEP];
    for (int i = 0; i < count; i++) {
        lows[i] = from;
        x[i] = values[i * stride];
    }
    for (int64_t left = knots - 1; left > 1; left -= left / 2)
        for (int i = 0; i < count; i++)
            lows[i] = lows[i][left / 2] <= x[i] ? lows[i] + left / 2 : lows[i];
    for (int i = 0; i < count; i++) {
        const double *low = lows[i], *height = to + (low - from);
        if (x[i] >= *from && x[i] < from[knots - 1])
            values[i * stride] = height[0] + (height[1] - height[0]) * ((x[i] - low[0]) / (low[1] - low[0]));
        else
            values[i * stride] = x[i] < *from ? *to + (x[i] - *from) * beyond
                                              : to[knots - 1] + (x[i] - from[knots - 1]) * beyond;
    }
}

static void follow_knots(const sv_curve *curve, double *values, int64_t count, int64_t stride) {
    const double beyond = 1 / curve->run;
    int64_t i = 0;
    for (; i + LOCKSTEP <= count; i += LOCKSTEP)
        interpolate(curve->values, curve->heights, curve->knots, beyond, values + i * stride, LOCKSTEP,
                    stride);
    for (; i < count; i++)
        interpolate(curve->values, curve->heights, curve->knots, beyond, values + i * stride, 1, stride);
}

static double log_height(const sv_curve *curve, double value) {
    const double shifted = value + curve->shift;
    return shifted < curve->floor ? log(curve->floor) + shifted / curve->floor - 1 : log(shifted);
}

/* Three times as fast as asinh(), which is kept for where this form would lose digits or overflow. */
static double quick_asinh(double x) {
    const double size = fabs(x);
    return size > 0x1p-7 && size < 1e150 ? copysign(log(size + sqrt(size * size + 1)), x) : asinh(x);
}

void sv_curve_apply(const sv_curve *curve, double *values, int64_t count, int64_t stride) {
    for (int64_t i = 0; curve->kind == SV_LOG && i < count; i++)
        values[i * stride] = log_height(curve, values[i * stride]);
    for (int64_t i = 0; curve->kind == SV_ARCSINH && i < count; i++)
        values[i * stride] = quick_asinh((values[i * stride] + curve->shift) / curve->cofactor);
    if (sv_has_knots(curve))
        follow_knots(curve, values, count, stride);
}

double sv_curve_height(const sv_curve *curve, double value) {
    sv_curve_apply(curve, &value, 1, 1);
    return value;
}

double sv_curve_value(const sv_curve *curve, double height) {
    if (curve->kind == SV_LOG) {
        const double under = height - log(curve->floor);
        return (under < 0 ? curve->floor * (1 + under) : exp(height)) - curve->shift;
    }
    if (curve->kind == SV_ARCSINH)
        return curve->cofactor * sinh(height) - curve->shift;
    if (sv_has_knots(curve))
        interpolate(curve->heights, curve->values, curve->knots, curve->run, &height, 1, 1);
    return height;
}

static bool is_moderate(double value) {
    return value >= 1e-305 && value <= 1e151;
}

bool sv_curve_is_sound(const sv_curve *curve) {
    if (curve->kind == SV_LOG)
        return (curve->shift == 0 || is_moderate(curve->shift)) && is_moderate(curve->floor);
    if (curve->kind == SV_ARCSINH)
        return fabs(curve->shift) <= 1e151 && curve->cofactor >= 1e-100 && curve->cofactor <= 1e100;
    bool sound = !sv_has_knots(curve) || (curve->knots >= 2 && is_moderate(curve->run));
    for (int64_t i = 0; sound && i < curve->knots; i++)
        sound = fabs(curve->values[i]) <= 1e151 && fabs(curve->heights[i]) <= 1e3 &&
                (i == 0 ||
                 (curve->values[i] >= curve->values[i - 1] && curve->heights[i] >= curve->heights[i - 1]));
    return sound;
}
