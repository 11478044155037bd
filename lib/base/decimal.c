/* Numbers as printf's %g writes them. Those of everyday size take exact integer arithmetic, which is ten
 * times as fast, and a report holds half a million. */
#include "base/text.h"

#include <float.h>
#include <math.h>

enum { LEAST_EXPONENT = -4, MOST_DIGITS = DBL_DECIMAL_DIG };

typedef unsigned __int128 wide;

static const double tens[] = {1e-4, 1e-3, 1e-2, 1e-1, 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                              1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

static uint64_t power_of_ten(int exponent) {
    return (uint64_t)tens[exponent - LEAST_EXPONENT];
}

/* The value `figures` over ten to the `places`. */
typedef struct decimal {
    uint64_t figures;
    int places;
    bool reads_back;
} decimal;

/* Rounds a size that has `bits` binary digits. False if %g would write it with an exponent, or if it is so
 * large that it can have no fraction. */
static bool round_to(double size, int bits, int digits, decimal *found) {
    if (!(size >= tens[0] && size < tens[digits - LEAST_EXPONENT]))
        return false;
    int exponent = LEAST_EXPONENT, binary_exponent;
    while (size >= tens[exponent + 1 - LEAST_EXPONENT])
        exponent++;
    const uint64_t significand = (uint64_t)(frexp(size, &binary_exponent) * (double)(UINT64_C(1) << bits));
    const int places = digits - 1 - exponent, shift = bits - binary_exponent;
    if (shift < 1)
        return false;
    const wide scale = (wide)power_of_ten(places / 2) * power_of_ten(places - places / 2);
    const wide scaled = significand * scale, half = (wide)1 << (shift - 1);
    const uint64_t figures =
        (uint64_t)((scaled + half - 1 + (scaled >> shift & 1)) >> shift); /* a tie goes to even */
    const wide rounded = (wide)figures << shift;

    /* The next number is `scale` away, but half that below a power of two. */
    const wide below = significand == UINT64_C(1) << (bits - 1) ? 4 : 2;
    *found = (decimal){figures, places,
                       (rounded < scaled ? below * (scaled - rounded) : 2 * (rounded - scaled)) < scale};
    return places > 0 || figures < power_of_ten(digits);
}

static void write_decimal(char *text, bool is_negative, decimal number) {
    for (; number.places > 0 && number.figures % 10 == 0; number.places--)
        number.figures /= 10;
    char digits[SV_REAL_BYTES];
    int count = 0;
    for (; number.figures > 0 || count <= number.places; number.figures /= 10)
        digits[count++] = (char)('0' + number.figures % 10);
    if (is_negative)
        *text++ = '-';
    while (count > 0) {
        if (count == number.places)
            *text++ = '.';
        *text++ = digits[--count];
    }
    *text = '\0';
}

/* Zero is common, and has no first figure. */
static bool round_value(double value, int bits, int digits, decimal *found) {
    *found = (decimal){.reads_back = true};
    return value == 0 || (digits >= 1 && digits <= MOST_DIGITS && round_to(fabs(value), bits, digits, found));
}

const char *sv_format_rounded(char text[SV_REAL_BYTES], double value, int digits) {
    decimal number;
    if (round_value(value, DBL_MANT_DIG, digits, &number))
        write_decimal(text, signbit(value), number);
    else
        sv_format(text, SV_REAL_BYTES, "%.*g", digits, value);
    return text;
}

/* Returns whether the text reads back as the same double, or float. */
static bool try_digits(char *text, double value, int bits, int digits) {
    decimal number;
    if (round_value(value, bits, digits, &number)) {
        if (number.reads_back)
            write_decimal(text, signbit(value), number);
        return number.reads_back;
    }
    sv_format(text, SV_REAL_BYTES, "%.*g", digits, value);
    const double read = sv_strtod(text, NULL);
    return (bits == FLT_MANT_DIG ? (float)read : read) == value;
}

const char *sv_format_real(char text[SV_REAL_BYTES], double value) {
    for (int digits = DBL_DIG; digits < DBL_DECIMAL_DIG; digits++)
        if (try_digits(text, value, DBL_MANT_DIG, digits))
            return text;
    return sv_format_rounded(text, value, DBL_DECIMAL_DIG);
}

const char *sv_format_float(char text[SV_REAL_BYTES], float value) {
    for (int digits = FLT_DIG; digits < FLT_DECIMAL_DIG; digits++)
        if (try_digits(text, value, FLT_MANT_DIG, digits))
            return text;
    return sv_format_rounded(text, value, FLT_DECIMAL_DIG);
}
