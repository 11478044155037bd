#include "plot/gauge.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { FEWEST_DECADES = 3, MOST_STRIDE = 3 };

static double curved(sv_gauge gauge, double value) {
    return sv_scale_value(gauge.scaler, gauge.column, value);
}

/* Negative for an inverted column, and 0 where there is no curve to follow. */
static double curved_span(sv_gauge gauge, sv_interval range) {
    const double span = gauge.scaler ? curved(gauge, range.high) - curved(gauge, range.low) : 0;
    return isfinite(span) ? span : 0;
}

double sv_gauge_fraction(sv_gauge gauge, sv_interval range, double value) {
    const double span = curved_span(gauge, range);
    return span != 0 ? (curved(gauge, value) - curved(gauge, range.low)) / span : sv_fraction(range, value);
}

double sv_gauge_value(sv_gauge gauge, sv_interval range, double fraction) {
    if (fraction <= 0 || fraction >= 1)
        return fraction <= 0 ? range.low : range.high;
    const double span = curved_span(gauge, range);
    const double value =
        span != 0 ? sv_unscale(gauge.scaler, gauge.column, curved(gauge, range.low) + fraction * span)
                  : (1 - fraction) * range.low + fraction * range.high;
    return fmin(fmax(value, range.low), range.high);
}

static sv_kind kind_of(sv_gauge gauge) {
    return gauge.field ? gauge.field->kind : SV_NUMBER;
}

sv_interval sv_gauge_range(sv_gauge gauge, sv_interval range) {
    if (kind_of(gauge) == SV_ORDINAL) {
        const double last = (double)gauge.field->levels - 1;
        return (sv_interval){fmin(fmax(floor(range.low), 0), last), fmax(fmin(ceil(range.high), last), 0)};
    }
    if (kind_of(gauge) != SV_FLAG && kind_of(gauge) != SV_CATEGORY)
        return range;
    const double near = (range.high - range.low) / 20;
    return (sv_interval){range.low < near ? 0 : range.low, range.high > 1 - near ? 1 : range.high};
}

static void add_label(sv_tick_labels *labels, double value, const char *name, sv_numeral numeral) {
    if (labels->count == 0 || labels->at[labels->count - 1].value != value)
        labels->at[labels->count++] = (struct sv_tick_label){value, name, numeral};
}

sv_tick_labels sv_label_ticks(sv_ticks ticks) {
    sv_tick_labels labels = {0};
    for (int i = 0; i < ticks.count; i++)
        add_label(&labels, ticks.values[i], NULL, sv_value_text(ticks.values[i], ticks.step));
    return labels;
}

static sv_tick_labels share_ticks(sv_interval range, int most) {
    const sv_ticks ticks = sv_round_ticks(range, most, 0);
    sv_tick_labels labels = {0};
    for (int i = 0; i < ticks.count; i++)
        add_label(&labels, ticks.values[i], NULL, sv_share_text(ticks.values[i], ticks.step));
    return labels;
}

/* The range is from sv_gauge_range(). */
static sv_tick_labels level_ticks(const sv_field *field, sv_interval range, int most) {
    const int count = (int)fmin(most, range.high - range.low + 1);
    sv_tick_labels labels = {0};
    for (int i = 0; i < count; i++) {
        const double level = round(range.low + (range.high - range.low) * i / fmax(count - 1, 1));
        add_label(&labels, level, field->level_names[sv_level_of(field, level)], (sv_numeral){""});
    }
    return labels;
}

static sv_tick_labels date_ticks(sv_gauge gauge, sv_interval range, int most) {
    sv_tick_labels labels = {0};
    for (int i = 0; i < most; i++) {
        const double days = sv_gauge_value(gauge, range, i / (most - 1.0));
        add_label(&labels, days, NULL, sv_day_text(days, (range.high - range.low) / most));
    }
    return labels;
}

/* Evenly spaced round values would crowd at one end, so each is the roundest near an even place. */
static sv_tick_labels curved_ticks(sv_gauge gauge, sv_interval range, int most) {
    sv_tick_labels labels = {0};
    for (int i = 0; i < most; i++) {
        const double place = i / (most - 1.0), slack = 0.2 / (most - 1);
        double step;
        const double value = sv_roundest((sv_interval){sv_gauge_value(gauge, range, place - slack),
                                                       sv_gauge_value(gauge, range, place + slack)},
                                         &step);
        add_label(&labels, value, NULL, sv_value_text(value, step));
    }
    return labels;
}

static sv_numeral decade_text(int sign, int exponent) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    sv_numeral text = sv_value_text(sign * pow(10, exponent), pow(10, exponent));
    if (exponent >= 2 && exponent < SV_COUNT(raised))
        sv_format(text.text, sizeof text.text, "%s10%s", sign < 0 ? "−" : "", raised[exponent]);
    return text;
}

/* Every `stride`th power of ten, down to those that would crowd the 0. */
static sv_tick_labels decades_by(sv_gauge gauge, sv_interval range, int most, int stride) {
    const int top = (int)floor(log10(fmax(-range.low, range.high)));
    const double zero = sv_gauge_fraction(gauge, range, 0), gap = 0.7 / most;
    int steps = 0;
    while (steps < SV_MOST_TICKS &&
           sv_gauge_fraction(gauge, range, pow(10, top - stride * steps)) - zero > gap)
        steps++;
    sv_tick_labels labels = {0};
    for (int step = -steps; step <= steps && labels.count < SV_MOST_TICKS; step++) {
        const int sign = (step > 0) - (step < 0), exponent = top - stride * (steps - abs(step));
        const double value = sign * pow(10, exponent);
        if (value >= range.low && value <= range.high)
            add_label(&labels, value, NULL, sign ? decade_text(sign, exponent) : sv_count_text(0));
    }
    return labels;
}

sv_tick_labels sv_decade_ticks(sv_gauge gauge, sv_interval range, int most) {
    const bool suits = sv_gauge_curve(gauge) == SV_ARCSINH && gauge.scaler->curves[gauge.column].shift == 0 &&
                       curved_span(gauge, range) != 0;
    for (int stride = 1; suits && stride <= MOST_STRIDE; stride++) {
        const sv_tick_labels labels = decades_by(gauge, range, most, stride);
        if (labels.count >= FEWEST_DECADES && labels.count <= most && labels.count < SV_MOST_TICKS)
            return labels;
    }
    return (sv_tick_labels){0};
}

static sv_tick_labels number_ticks(sv_gauge gauge, sv_interval range, int most) {
    if (curved_span(gauge, range) == 0)
        return sv_label_ticks(sv_round_ticks(range, most, 0));
    const sv_tick_labels decades = sv_decade_ticks(gauge, range, most);
    return decades.count > 0 ? decades : curved_ticks(gauge, range, most);
}

sv_tick_labels sv_gauge_ticks(sv_gauge gauge, sv_interval range, int most) {
    switch (kind_of(gauge)) {
    case SV_FLAG:
    case SV_CATEGORY:
        return share_ticks(range, most);
    case SV_ORDINAL:
        return level_ticks(gauge.field, range, most);
    case SV_DATE:
        return date_ticks(gauge, range, most);
    default:
        return number_ticks(gauge, range, most);
    }
}
