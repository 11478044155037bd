#include "io/arrow/cells.h"

#include "base/numbers.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DAY_SECONDS = 86400, MONTH_DAYS = 30, INLINE_BYTES = 12, MOST_LIMBS = 8 };

bool sv_arrow_is_whole(const sv_arrow_cells *cells, int64_t length) {
    const struct ArrowArray *array = cells->array;
    const sv_arrow_storage storage = cells->type.storage;
    if (!array || array->offset < 0 || array->length < sv_max(length, 0))
        return false;
    if (storage == SV_ARROW_NULLS || array->length == 0)
        return true;
    const int64_t buffers = storage == SV_ARROW_OFFSETS || storage == SV_ARROW_VIEWS ? 3 : 2;
    return array->n_buffers >= buffers && array->buffers && array->buffers[1];
}

static const char *cell_at(const sv_arrow_cells *cells, int64_t at) {
    return (const char *)cells->array->buffers[1] + (cells->array->offset + at) * cells->type.bytes;
}

/* The specification only recommends that buffers be aligned. */
#define LOAD(type, address) (*(type *)memcpy(&(type){0}, (address), sizeof(type)))

int64_t sv_arrow_integer(const sv_arrow_cells *cells, int64_t at) {
    const char *cell = cell_at(cells, at);
    const bool is_unsigned = cells->type.storage == SV_ARROW_UNSIGNED;
    switch (cells->type.bytes) {
    case 1:
        return is_unsigned ? (int64_t)LOAD(uint8_t, cell) : (int64_t)LOAD(int8_t, cell);
    case 2:
        return is_unsigned ? (int64_t)LOAD(uint16_t, cell) : (int64_t)LOAD(int16_t, cell);
    case 4:
        return is_unsigned ? (int64_t)LOAD(uint32_t, cell) : (int64_t)LOAD(int32_t, cell);
    default:
        return LOAD(int64_t, cell);
    }
}

/* IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction. */
static double half_value(uint16_t bits) {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                        : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                       : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

/* A decimal's integer in 32-bit limbs, the lowest first, less its sign. Returns whether it is negative. */
static bool load_magnitude(const char *cell, int count, bool signless, uint32_t *limbs) {
    for (int i = 0; i < count; i++) {
        const int64_t place = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i : count - 1 - i;
        limbs[i] = LOAD(uint32_t, cell + 4 * place);
    }
    const bool negative = !signless && limbs[count - 1] >> 31;
    for (int i = 0, carry = 1; negative && i < count; i++) {
        limbs[i] = ~limbs[i] + carry;
        carry = carry && limbs[i] == 0;
    }
    return negative;
}

static int divide_by_ten(uint32_t *limbs, int count) {
    uint64_t rest = 0;
    for (int i = count - 1; i >= 0; i--) {
        rest = rest << 32 | limbs[i];
        limbs[i] = (uint32_t)(rest / 10);
        rest %= 10;
    }
    return (int)rest;
}

static int limbs_in_use(const uint32_t *limbs, int count) {
    while (count > 0 && limbs[count - 1] == 0)
        count--;
    return count;
}

/* Written backwards from the end of `spelling`. Returns where it starts. */
static const char *spell_decimal(const sv_arrow_cells *cells, int64_t at, char *spelling) {
    uint32_t limbs[MOST_LIMBS] = {0};
    int count = cells->type.bytes / 4;
    const int scale = cells->type.scale;
    const bool negative = load_magnitude(cell_at(cells, at), count, cells->type.signless, limbs);
    char *start = spelling + SV_ARROW_SPELLING_BYTES;
    *--start = '\0';
    for (int zeros = scale; zeros < 0; zeros++)
        *--start = '0';
    for (int digits = 0; count > 0 || digits <= scale; digits++) {
        if (digits == scale && scale > 0)
            *--start = '.';
        *--start = (char)('0' + divide_by_ten(limbs, count));
        count = limbs_in_use(limbs, count);
    }
    if (negative)
        *--start = '-';
    return start;
}

/* Whole days and the time of day are taken apart, so that every unit rounds alike. */
static double days_of(int64_t ticks, int64_t ticks_a_day) {
    const int64_t rest = ticks % ticks_a_day, days = ticks / ticks_a_day - (rest < 0);
    return (double)days + (double)(rest < 0 ? rest + ticks_a_day : rest) / (double)ticks_a_day;
}

static double seconds_of_interval(const char *cell) {
    const double days = (double)LOAD(int32_t, cell) * MONTH_DAYS + LOAD(int32_t, cell + 4);
    return days * DAY_SECONDS + (double)LOAD(int64_t, cell + 8) / 1e9;
}

static double number_at(const sv_arrow_cells *cells, int64_t at) {
    const sv_arrow_type *type = &cells->type;
    const char *cell = cell_at(cells, at);
    char spelling[SV_ARROW_SPELLING_BYTES];
    switch (type->storage) {
    case SV_ARROW_BITS:
        return sv_arrow_bit(cells->array->buffers[1], cells->array->offset + at);
    case SV_ARROW_FLOAT:
        return type->bytes == 8   ? LOAD(double, cell)
               : type->bytes == 4 ? LOAD(float, cell)
                                  : half_value(LOAD(uint16_t, cell));
    case SV_ARROW_DECIMAL:
        return sv_strtod(spell_decimal(cells, at, spelling), NULL);
    case SV_ARROW_INTERVAL:
        return seconds_of_interval(cell);
    case SV_ARROW_UNSIGNED:
        return (double)(uint64_t)sv_arrow_integer(cells, at);
    default:
        return type->meaning == SV_ARROW_DATE ? days_of(sv_arrow_integer(cells, at), type->ticks)
                                              : (double)sv_arrow_integer(cells, at) / (double)type->ticks;
    }
}

void sv_arrow_numbers(const sv_arrow_cells *cells, int64_t first, int64_t count, double *numbers,
                      int64_t stride) {
    const sv_arrow_type *type = &cells->type;
    if (type->storage == SV_ARROW_FLOAT && type->bytes == 8 && !sv_arrow_has_nulls(cells->array)) {
        const char *doubles = cell_at(cells, first);
        for (int64_t i = 0; i < count; i++)
            numbers[i * stride] = LOAD(double, doubles + 8 * i);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        const bool is_null = type->storage == SV_ARROW_NULLS || sv_arrow_is_null(cells->array, first + i);
        numbers[i * stride] = is_null ? NAN : number_at(cells, first + i);
    }
}

static sv_arrow_text text_by_offsets(const sv_arrow_cells *cells, int64_t at) {
    const int64_t start = sv_arrow_integer(cells, at), end = sv_arrow_integer(cells, at + 1);
    const char *bytes = cells->array->buffers[2];
    if (start == end)
        return (sv_arrow_text){"", 0};
    return bytes && start >= 0 && start < end ? (sv_arrow_text){bytes + start, end - start}
                                              : (sv_arrow_text){0};
}

/* A view is a size, and then the text if it is short, or else a prefix, a buffer's number and an offset. The
 * array's last buffer holds the sizes of the buffers of text. */
static sv_arrow_text text_by_view(const sv_arrow_cells *cells, int64_t at) {
    const struct ArrowArray *array = cells->array;
    const char *view = cell_at(cells, at), *sizes = array->buffers[array->n_buffers - 1];
    const int64_t size = LOAD(int32_t, view), buffer = LOAD(int32_t, view + 8),
                  start = LOAD(int32_t, view + 12);
    if (size <= INLINE_BYTES)
        return (sv_arrow_text){size < 0 ? NULL : view + 4, size};
    if (buffer < 0 || buffer >= array->n_buffers - 3 || !sizes || !array->buffers[2 + buffer] || start < 0 ||
        start + size > LOAD(int64_t, sizes + 8 * buffer))
        return (sv_arrow_text){0};
    return (sv_arrow_text){(const char *)array->buffers[2 + buffer] + start, size};
}

/* As a text file has it, with microseconds only where there are any. */
static const char *spell_time(int64_t ticks, int64_t ticks_a_second, char *spelling) {
    const int64_t seconds = ticks / ticks_a_second, micro = ticks % ticks_a_second * 1000000 / ticks_a_second;
    const int length = sv_format(spelling, SV_ARROW_SPELLING_BYTES, "%02" PRId64 ":%02" PRId64 ":%02" PRId64,
                                 seconds / 3600, seconds / 60 % 60, seconds % 60);
    if (micro)
        sv_format(spelling + length, SV_ARROW_SPELLING_BYTES - length, ".%06" PRId64, micro);
    return spelling;
}

static const char *spell(const sv_arrow_cells *cells, int64_t at, char *spelling) {
    const sv_arrow_type *type = &cells->type;
    if (type->storage == SV_ARROW_BITS)
        return number_at(cells, at) != 0 ? "true" : "false";
    if (type->storage == SV_ARROW_DECIMAL)
        return spell_decimal(cells, at, spelling);
    if (type->meaning == SV_ARROW_TIME)
        return spell_time(sv_arrow_integer(cells, at), type->ticks, spelling);
    if (!sv_arrow_is_integer(type)) {
        const double number = number_at(cells, at);
        return isnan(number) ? "" : sv_format_real(spelling, number);
    }
    if (type->storage == SV_ARROW_SIGNED)
        sv_format(spelling, SV_ARROW_SPELLING_BYTES, "%" PRId64, sv_arrow_integer(cells, at));
    else
        sv_format(spelling, SV_ARROW_SPELLING_BYTES, "%" PRIu64, (uint64_t)sv_arrow_integer(cells, at));
    return spelling;
}

sv_arrow_text sv_arrow_text_at(const sv_arrow_cells *cells, int64_t at,
                               char spelling[SV_ARROW_SPELLING_BYTES]) {
    if (cells->type.storage == SV_ARROW_NULLS || sv_arrow_is_null(cells->array, at))
        return (sv_arrow_text){"", 0};
    if (cells->type.storage == SV_ARROW_OFFSETS)
        return text_by_offsets(cells, at);
    if (cells->type.storage == SV_ARROW_VIEWS)
        return text_by_view(cells, at);
    const char *text = spell(cells, at, spelling);
    return (sv_arrow_text){text, (int64_t)strlen(text)};
}
