/* How one column's values are spaced along an axis or a colour bar, and how they are written. */
#ifndef SV_PLOT_GAUGE_H
#define SV_PLOT_GAUGE_H

#include "data/scaler.h"
#include "data/schema.h"
#include "plot/axis.h"

/* Zero is plain numbers, evenly spaced. */
typedef struct sv_gauge {
    const sv_field *field;   /* the values of a flag or a category are shares */
    const sv_scaler *scaler; /* NULL unless its curve for `column` bends */
    int64_t column;
} sv_gauge;

static inline sv_curve_kind sv_gauge_curve(sv_gauge gauge) {
    return gauge.scaler ? gauge.scaler->curves[gauge.column].kind : SV_STRAIGHT;
}

/* As sv_fraction(), along the curve; and its inverse. */
double sv_gauge_fraction(sv_gauge gauge, sv_interval range, double value);
double sv_gauge_value(sv_gauge gauge, sv_interval range, double fraction);

/* Widens a range of means to whole levels, or to the 0% and 100% that it all but reaches. */
sv_interval sv_gauge_range(sv_gauge gauge, sv_interval range);

typedef struct sv_tick_labels {
    int count;
    struct sv_tick_label {
        double value;
        const char *name; /* NULL if the text is `numeral` */
        sv_numeral numeral;
    } at[SV_MOST_TICKS];
} sv_tick_labels;

sv_tick_labels sv_label_ticks(sv_ticks ticks);

/* At most `most` (2 or more) labels, spread along the curve: round numbers, powers of ten, shares, dates or
 * levels. */
sv_tick_labels sv_gauge_ticks(sv_gauge gauge, sv_interval range, int most);

/* As cytometry marks an arcsinh: 0 and powers of ten. None for another curve, or too short a range. */
sv_tick_labels sv_decade_ticks(sv_gauge gauge, sv_interval range, int most);

#endif
