/* A column's curve in few enough knots for the page. */
#include "plot/report/report.h"

enum { MOST_STEPS = 128, MOST_STEPS_IN_PAGE = 32768, MOST_TICKS = 8 };

#define MOST_ERROR 0.001

static bool is_straight(sv_gauge gauge, sv_interval range, double from, double step) {
    const sv_interval ends = {sv_gauge_value(gauge, range, from), sv_gauge_value(gauge, range, from + step)};
    for (int quarter = 1; quarter < 4; quarter++) {
        const double value = sv_gauge_value(gauge, range, from + step * quarter / 4);
        if (fabs(sv_fraction(ends, value) - quarter / 4.0) * step > MOST_ERROR)
            return false;
    }
    return true;
}

static void write_knot(sv_gauge gauge, sv_interval range, double fraction, sv_buffer *json) {
    const double value = sv_gauge_value(gauge, range, fraction);
    sv_json_open(json, NULL, "[");
    sv_json_real(json, NULL, value);
    sv_json_rounded(json, NULL, sv_gauge_fraction(gauge, range, value), 5);
    sv_json_close(json, "]");
}

/* Each is [value, text]. */
static void write_ticks(sv_gauge gauge, sv_interval range, sv_buffer *json) {
    const sv_tick_labels labels = sv_decade_ticks(gauge, range, MOST_TICKS);
    if (labels.count == 0)
        return;
    sv_json_open(json, "ticks", "[");
    for (int i = 0; i < labels.count; i++) {
        sv_json_open(json, NULL, "[");
        sv_json_real(json, NULL, labels.at[i].value);
        sv_json_text(json, NULL, labels.at[i].numeral.text);
        sv_json_close(json, "]");
    }
    sv_json_close(json, "]");
}

void sv_report_curve(const sv_report *report, sv_gauge gauge, sv_interval range, sv_buffer *json) {
    if (!gauge.scaler || !(range.high > range.low))
        return;
    const int steps = (int)fmin(MOST_STEPS, MOST_STEPS_IN_PAGE / (double)report->column_count);
    write_ticks(gauge, range, json);
    sv_json_open(json, "curve", "[");
    for (int at = 0, stride; at < steps; at += stride) {
        write_knot(gauge, range, (double)at / steps, json);
        stride = steps - at;
        while (stride > 1 && !is_straight(gauge, range, (double)at / steps, (double)stride / steps))
            stride /= 2;
    }
    write_knot(gauge, range, 1, json);
    sv_json_close(json, "]");
}
