#include "data/number.h"

#include "base/numbers.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MOST_DIGITS = 1100, /* more than any double has, written out in full */
    MOST_EXPONENT = 99999,
    EXACT_TENS = 22,  /* the highest power of ten that a double holds */
    EXACT_FIVES = 27, /* the highest power of five below 2^63 */
};

static const char *const unit_signs[SV_UNITS] = {"", "%", "$", "€", "£", "¥", "₹"};
static const char *const minus_signs[] = {"", "-", "\u2212", "\u2013"};
static const char *const spaces[] = {"", " ", "\u00A0", "\u202F", "\u2009"};
static const char *const group_marks[] = {"", ".", ",", "'", "\u2019", " ", "\u00A0", "\u202F", "\u2009"};

/* The digits read so far, standing for significand * 10^exponent unless they overflowed. */
typedef struct parsed_digits {
    uint64_t significand;
    int64_t exponent, digits;
    bool overflowed;
} parsed_digits;

const char *sv_unit_sign(int unit) {
    return unit_signs[unit];
}

/* Steps past whichever choice stands at `*at`, and returns its place, or 0. */
static int take_one_of(const char **at, const char *const *choices, int64_t count) {
    for (int i = 1; i < count; i++)
        if (**at == choices[i][0] && !strncmp(*at, choices[i], strlen(choices[i]))) {
            *at += strlen(choices[i]);
            return i;
        }
    return 0;
}

#define TAKE(at, choices) take_one_of((at), (choices), SV_COUNT(choices))

static int take_sign(const char **at) {
    if (**at == '+')
        return ++*at, 1;
    return TAKE(at, minus_signs) ? -1 : 0;
}

static inline int64_t take_digits(const char **at, parsed_digits *number) {
    const char *next = *at;
    uint64_t significand = number->significand;
    bool overflowed = number->overflowed;
    for (; sv_is_digit(*next); next++) {
        overflowed |= significand > (UINT64_MAX - 9) / 10;
        significand = 10 * significand + (*next - '0');
    }
    const int64_t count = next - *at;
    *number = (parsed_digits){significand, number->exponent, number->digits + count, overflowed};
    *at = next;
    return count;
}

/* Takes groups of three digits that one and the same mark divides. Returns how many. */
static int64_t take_groups(const char **at, parsed_digits *number) {
    int64_t groups = 0;
    for (int first = 0; **at; groups++) {
        const char *next = *at;
        const int mark = TAKE(&next, group_marks);
        if (!mark || (first && mark != first) || !sv_is_digit(next[0]) || !sv_is_digit(next[1]) ||
            !sv_is_digit(next[2]) || sv_is_digit(next[3]))
            break;
        first = mark;
        take_digits(&next, number);
        *at = next;
    }
    return groups;
}

/* Digits with their groups and decimal mark. */
static bool take_significand(const char **at, parsed_digits *digits, sv_number *number) {
    const bool leading_zero = **at == '0';
    const int64_t leading = take_digits(at, digits);
    const char first_mark = **at;
    const int64_t groups = leading >= 1 && leading <= 3 && !leading_zero ? take_groups(at, digits) : 0;
    const bool by_decimal_mark = groups > 0 && (first_mark == '.' || first_mark == ',');
    number->grouped = groups > 0;
    if (**at == '.' || **at == ',') {
        number->mark = *(*at)++;
        digits->exponent = -take_digits(at, digits);
        if ((groups > 0 && number->mark == first_mark) || (number->mark == ',' && digits->exponent == 0))
            return false;
    } else if (by_decimal_mark && groups == 1) {
        *number = (sv_number){.mark = first_mark, .doubtful = true, .unit = number->unit};
        digits->exponent = -3;
    } else if (by_decimal_mark) {
        number->mark = first_mark == '.' ? ',' : '.';
    }
    return digits->digits > 0 && digits->digits <= MOST_DIGITS;
}

static bool take_exponent(const char **at, parsed_digits *number) {
    ++*at;
    const int sign = take_sign(at);
    parsed_digits power = {0};
    take_digits(at, &power);
    const bool huge = power.overflowed || power.significand > MOST_EXPONENT;
    number->exponent += (sign < 0 ? -1 : 1) * (huge ? MOST_EXPONENT : (int64_t)power.significand);
    return power.digits > 0;
}

#ifdef __SIZEOF_INT128__
/* significand / 10^power, rounded once: the quotient has 63 bits or more, and its last marks a remainder. */
static double divide_exactly(uint64_t significand, int power) {
    uint64_t fives = 1;
    for (uint64_t square = 5, left = power; left; left >>= 1, square *= square)
        fives *= left & 1 ? square : 1;
    const int up = __builtin_clzll(significand), down = __builtin_clzll(fives);
    const unsigned __int128 dividend = (unsigned __int128)(significand << up) << 63;
    const uint64_t divisor = fives << down, quotient = (uint64_t)(dividend / divisor);
    const bool inexact = (unsigned __int128)quotient * divisor != dividend;
    return ldexp((double)(quotient | inexact), down - up - 63 - power);
}
#endif

static double convert_by_strtod(const char *start, parsed_digits number) {
    char plain[MOST_DIGITS + SV_REAL_BYTES];
    for (int64_t size = 0; size < number.digits; start++)
        if (sv_is_digit(*start))
            plain[size++] = *start;
    sv_format(plain + number.digits, SV_REAL_BYTES, "e%" PRId64, number.exponent);
    return sv_strtod(plain, NULL);
}

/* Where both operands are exact, one operation rounds correctly (Clinger), several times faster than strtod.
 */
static inline double convert(const char *start, const parsed_digits *number) {
    static const double tens[EXACT_TENS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const uint64_t significand = number->significand;
    const int64_t exponent = number->exponent;
    if (number->overflowed)
        return convert_by_strtod(start, *number);
    if (significand == 0)
        return 0;
    if (significand <= UINT64_C(1) << 53 && exponent >= -EXACT_TENS && exponent <= EXACT_TENS)
        return exponent < 0 ? (double)significand / tens[-exponent] : (double)significand * tens[exponent];
#ifdef __SIZEOF_INT128__
    if (exponent <= 0 && exponent >= -EXACT_FIVES)
        return divide_exactly(significand, (int)-exponent);
#endif
    return convert_by_strtod(start, *number);
}

/* A sign, a unit, or both in either order. */
static int take_prefix(const char **at, sv_number *number) {
    const int sign = take_sign(at);
    if (sv_is_digit(**at) || !(number->unit = TAKE(at, unit_signs)))
        return sign;
    TAKE(at, spaces);
    return sign ? sign : take_sign(at);
}

bool sv_number_read(const char *text, sv_number *number) {
    *number = (sv_number){0};
    const int sign = sv_is_digit(*text) ? 0 : take_prefix(&text, number);
    const char *start = text;
    parsed_digits digits = {0};
    if (!take_significand(&text, &digits, number))
        return false;
    if (*text == 'e' || *text == 'E') {
        number->doubtful = false;
        if (!take_exponent(&text, &digits))
            return false;
    }
    if (*text && !number->unit) {
        TAKE(&text, spaces);
        number->unit = TAKE(&text, unit_signs);
    }
    if (*text)
        return false;
    const double magnitude = convert(start, &digits);
    number->value = sign < 0 ? -magnitude : magnitude;
    return true;
}

bool sv_number_read_plain(const char *text, char mark, double *value) {
    const bool negative = *text == '-';
    const char *at = text + negative;
    parsed_digits digits = {0};
    take_digits(&at, &digits);
    if (*at && *at == mark) {
        at++;
        digits.exponent = -take_digits(&at, &digits);
        if (digits.exponent == 0)
            return false;
    }
    if (*at || digits.digits == 0 || digits.overflowed || digits.digits > MOST_DIGITS)
        return false;
    const double magnitude = convert(text, &digits);
    *value = negative ? -magnitude : magnitude;
    return true;
}
