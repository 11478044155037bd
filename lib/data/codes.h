/* The values that people write for a missing cell. */
#ifndef SV_DATA_CODES_H
#define SV_DATA_CODES_H

#include "data/number.h"

#include <math.h>
#include <stdint.h>

/* float32 holds 999.9 only nearly. */
static inline bool sv_is_among_codes(double value, const double *codes, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        if (value == codes[i] || (value == (float)codes[i] && value != floor(value)))
            return true;
    return false;
}

/* 99, -999, 999.9 and so on, as written; or 0. */
static inline double sv_as_nines(double value) {
    const double whole = floor(fabs(value)) + 1;
    if (whole < 100 || whole > 1e15 || whole != pow(10, round(log10(whole))))
        return 0;
    for (int64_t scale = 1; scale <= 1000000; scale *= 10) {
        const double nines = copysign((whole * (double)scale - 1) / (double)scale, value);
        if (sv_is_among_codes(value, &nines, 1))
            return nines;
    }
    return 0;
}

static inline bool sv_is_negative_integer(double value) {
    return value < 0 && value == floor(value) && isfinite(value);
}

/* In a column of amounts, a zero or a missing code is often typed without the currency or percent sign. */
static inline bool sv_suits_any_unit(const sv_number *number) {
    return number->value == 0 ||
           (!number->unit && (sv_is_negative_integer(number->value) || sv_as_nines(number->value) != 0));
}

#endif
