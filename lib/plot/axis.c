#include "plot/axis.h"

#include "base/numbers.h"
#include "data/date.h"

#include <string.h>

void sv_interval_include(sv_interval *range, double value) {
    *range = (sv_interval){fmin(range->low, value), fmax(range->high, value)};
}

sv_interval sv_interval_of(const double *values, int64_t count) {
    sv_interval range = SV_EMPTY_INTERVAL;
    for (int64_t i = 0; i < count; i++)
        sv_interval_include(&range, values[i]);
    return range;
}

/* Half, because the whole may overflow. */
static double half_span(sv_interval range) {
    return range.high / 2 - range.low / 2;
}

double sv_fraction(sv_interval range, double value) {
    return half_span(range) > 0 ? (value / 2 - range.low / 2) / half_span(range) : 0.5;
}

/* Gives C's text a true minus sign, and commas from five digits on. */
static sv_numeral typeset(const char *plain) {
    sv_numeral numeral = {""};
    char *end = numeral.text;
    if (*plain == '-' && strpbrk(++plain, "123456789"))
        end = stpcpy(end, "−");
    const size_t digits = strspn(plain, "0123456789");
    for (size_t i = 0; plain[i]; i++) {
        if (digits > 4 && i > 0 && i < digits && (digits - i) % 3 == 0)
            *end++ = ',';
        *end++ = plain[i];
    }
    return numeral;
}

sv_numeral sv_count_text(int64_t count) {
    char plain[SV_REAL_BYTES];
    sv_format(plain, sizeof plain, "%.0f", (double)count);
    return typeset(plain);
}

static int64_t exponent_of(double value) {
    return value == 0 ? 0 : (int64_t)floor(log10(fabs(value)) + 1e-9);
}

sv_numeral sv_value_text(double value, double step) {
    if (!isfinite(value))
        return (sv_numeral){"–"};
    const int64_t first = exponent_of(value),
                  last = step > 0 && isfinite(step) ? exponent_of(step) : first - 2;
    char plain[SV_REAL_BYTES];
    if (value == 0 && last < -5)
        return (sv_numeral){"0"};
    if (first >= 10 || (first < -4 && last < -5))
        sv_format(plain, sizeof plain, "%.*g", (int)sv_clamp(first - last + 1, 1, 15), value);
    else
        sv_format(plain, sizeof plain, "%.*f", (int)sv_clamp(-last, 0, 14 - sv_max(first, 0)), value);
    return typeset(plain);
}

sv_numeral sv_share_text(double share, double step) {
    sv_numeral numeral = sv_value_text(100 * share, 100 * fmax(step, 1e-6));
    if (isfinite(share))
        memcpy(numeral.text + strlen(numeral.text), "%", 2);
    return numeral;
}

sv_numeral sv_rate_text(double share) {
    const double margin = fmin(share, 1 - share);
    if (margin > 1e-12 && margin < 0.005)
        return share < 0.5 ? (sv_numeral){"<1%"} : (sv_numeral){">99%"};
    return sv_share_text(share, 0.01);
}

sv_numeral sv_day_text(double days, double step) {
    enum { DAY_MINUTES = 1440 };
    sv_numeral numeral = {"–"};
    if (!isnan(days))
        sv_date_spell(numeral.text, step < 1 ? round(days * DAY_MINUTES) / DAY_MINUTES : floor(days + 1e-9));
    char *seconds = strrchr(numeral.text, ':');
    if (seconds)
        *seconds = '\0';
    return numeral;
}

double sv_roundest(sv_interval range, double *step) {
    *step = 1;
    if (range.low <= 0 && range.high >= 0)
        return 0;
    const double middle = range.low / 2 + range.high / 2;
    const double first = pow(10, (double)exponent_of(fmax(-range.low, range.high)));
    *step = first;
    if (first >= fmin(fabs(range.low), fabs(range.high)))
        return copysign(first, middle);
    for (int figures = 0; figures < 30; figures++) { /* steps of 1, 0.5, 0.1, 0.05, ... */
        const int tenths = figures / 2;
        *step = first * pow(10, -tenths) / (figures % 2 ? 2 : 1);
        const double value = round(middle / *step) * *step, slack = 1e-9 * *step;
        if (value >= range.low - slack && value <= range.high + slack)
            return value;
    }
    return middle;
}

sv_ticks sv_round_ticks(sv_interval range, int most, double least_step) {
    if (!(half_span(range) > 0))
        return (sv_ticks){1, {range.low}, least_step};
    const double rough = fmax(half_span(range) / most, least_step),
                 power = pow(10, (double)exponent_of(rough));
    static const double multiples[] = {1, 2, 5, 10, 20};
    for (int64_t i = 0; i < SV_COUNT(multiples); i++) {
        sv_ticks ticks = {.step = power * multiples[i]};
        const double first = ceil(range.low / ticks.step - 1e-9);
        const double count = floor(range.high / ticks.step + 1e-9) - first + 1;
        if (count >= 2 && count <= most) {
            for (; ticks.count < count; ticks.count++)
                ticks.values[ticks.count] = (first + ticks.count) * ticks.step;
            return ticks;
        }
    }
    return (sv_ticks){2, {range.low, range.high}, fmax(half_span(range) / 5, least_step)};
}
