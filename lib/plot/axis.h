/* Ranges of values, round ticks along them, and numbers as a reader wants them. */
#ifndef SV_PLOT_AXIS_H
#define SV_PLOT_AXIS_H

#include "base/text.h"

#include <math.h>

typedef struct sv_interval {
    double low, high;
} sv_interval;

#define SV_EMPTY_INTERVAL ((sv_interval){INFINITY, -INFINITY})

/* Both skip NaN. */
void sv_interval_include(sv_interval *range, double value);
sv_interval sv_interval_of(const double *values, int64_t count);

/* From 0 at the low end to 1 at the high end; a half if they are the same. */
double sv_fraction(sv_interval range, double value);

/* A number as text. It is a struct so that it can be made within an argument list. */
typedef struct sv_numeral {
    char text[SV_REAL_BYTES];
} sv_numeral;

sv_numeral sv_count_text(int64_t count);

/* With the digits that tell values `step` apart. */
sv_numeral sv_value_text(double value, double step);

/* A share as a percentage. */
sv_numeral sv_share_text(double share, double step);

/* A whole percentage, where only all is 100% and only none is 0%. */
sv_numeral sv_rate_text(double share);

/* Days since 1970 as a date, with the time of day if that tells dates `step` apart. */
sv_numeral sv_day_text(double days, double step);

/* The value in a range that has fewest figures, a power of ten if it can be, and the step that it is a
 * multiple of. */
double sv_roundest(sv_interval range, double *step);

enum { SV_MOST_TICKS = 24 };

typedef struct sv_ticks {
    int count;
    double values[SV_MOST_TICKS];
    double step; /* for sv_value_text() */
} sv_ticks;

/* At most `most` (2 or more) multiples of 1, 2 or 5 times a power of ten, at least `least_step` apart; or
 * else the range's ends. */
sv_ticks sv_round_ticks(sv_interval range, int most, double least_step);

#endif
