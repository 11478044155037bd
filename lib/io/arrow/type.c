#include "io/arrow/type.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

#define DAY INT64_C(86400)
#define MILLI INT64_C(1000)
#define MICRO INT64_C(1000000)
#define NANO INT64_C(1000000000)

enum { MOST_SCALE = 200 };

/* A format that ends in a colon has a parameter, a time zone, which does not change the stored instant. */
static const struct {
    const char *format;
    sv_arrow_storage storage;
    int bytes;
    sv_arrow_meaning meaning;
    int64_t ticks;
} formats[] = {
    {"n", SV_ARROW_NULLS, 0, SV_ARROW_PLAIN, 1},
    {"b", SV_ARROW_BITS, 0, SV_ARROW_PLAIN, 1},
    {"c", SV_ARROW_SIGNED, 1, SV_ARROW_PLAIN, 1},
    {"s", SV_ARROW_SIGNED, 2, SV_ARROW_PLAIN, 1},
    {"i", SV_ARROW_SIGNED, 4, SV_ARROW_PLAIN, 1},
    {"l", SV_ARROW_SIGNED, 8, SV_ARROW_PLAIN, 1},
    {"C", SV_ARROW_UNSIGNED, 1, SV_ARROW_PLAIN, 1},
    {"S", SV_ARROW_UNSIGNED, 2, SV_ARROW_PLAIN, 1},
    {"I", SV_ARROW_UNSIGNED, 4, SV_ARROW_PLAIN, 1},
    {"L", SV_ARROW_UNSIGNED, 8, SV_ARROW_PLAIN, 1},
    {"e", SV_ARROW_FLOAT, 2, SV_ARROW_PLAIN, 1},
    {"f", SV_ARROW_FLOAT, 4, SV_ARROW_PLAIN, 1},
    {"g", SV_ARROW_FLOAT, 8, SV_ARROW_PLAIN, 1},
    {"u", SV_ARROW_OFFSETS, 4, SV_ARROW_PLAIN, 1},
    {"U", SV_ARROW_OFFSETS, 8, SV_ARROW_PLAIN, 1},
    {"vu", SV_ARROW_VIEWS, 16, SV_ARROW_PLAIN, 1},
    {"tdD", SV_ARROW_SIGNED, 4, SV_ARROW_DATE, 1},
    {"tdm", SV_ARROW_SIGNED, 8, SV_ARROW_DATE, (DAY * MILLI)},
    {"tss:", SV_ARROW_SIGNED, 8, SV_ARROW_DATE, DAY},
    {"tsm:", SV_ARROW_SIGNED, 8, SV_ARROW_DATE, (DAY * MILLI)},
    {"tsu:", SV_ARROW_SIGNED, 8, SV_ARROW_DATE, (DAY * MICRO)},
    {"tsn:", SV_ARROW_SIGNED, 8, SV_ARROW_DATE, (DAY * NANO)},
    {"tts", SV_ARROW_SIGNED, 4, SV_ARROW_TIME, 1},
    {"ttm", SV_ARROW_SIGNED, 4, SV_ARROW_TIME, MILLI},
    {"ttu", SV_ARROW_SIGNED, 8, SV_ARROW_TIME, MICRO},
    {"ttn", SV_ARROW_SIGNED, 8, SV_ARROW_TIME, NANO},
    {"tDs", SV_ARROW_SIGNED, 8, SV_ARROW_DURATION, 1},
    {"tDm", SV_ARROW_SIGNED, 8, SV_ARROW_DURATION, MILLI},
    {"tDu", SV_ARROW_SIGNED, 8, SV_ARROW_DURATION, MICRO},
    {"tDn", SV_ARROW_SIGNED, 8, SV_ARROW_DURATION, NANO},
    {"tin", SV_ARROW_INTERVAL, 16, SV_ARROW_DURATION, NANO}, /* how DuckDB gives a duration */
};

/* "PRECISION,SCALE" or "PRECISION,SCALE,BITS". */
static sv_arrow_type decimal_type(const char *parameters) {
    const char *comma = strchr(parameters, ',');
    if (!comma)
        return (sv_arrow_type){0};
    char *end;
    const long scale = strtol(comma + 1, &end, 10), bits = *end == ',' ? strtol(end + 1, &end, 10) : 128;
    if (*end || scale < -MOST_SCALE || scale > MOST_SCALE ||
        (bits != 32 && bits != 64 && bits != 128 && bits != 256))
        return (sv_arrow_type){0};
    return (sv_arrow_type){.storage = SV_ARROW_DECIMAL, .bytes = (int)bits / 8, .scale = (int)scale};
}

static sv_arrow_type stored_type(const char *format) {
    if (!strncmp(format, "d:", 2))
        return decimal_type(format + 2);
    if (!strcmp(format, "_pli128") || !strcmp(format, "_plu128")) /* polars' widest integers */
        return (sv_arrow_type){.storage = SV_ARROW_DECIMAL, .bytes = 16, .signless = format[3] == 'u'};
    const size_t length = strcspn(format, ":") + 1;
    for (int64_t i = 0; i < SV_COUNT(formats); i++)
        if (!strncmp(format, formats[i].format, length))
            return (sv_arrow_type){.storage = formats[i].storage,
                                   .bytes = formats[i].bytes,
                                   .meaning = formats[i].meaning,
                                   .ticks = formats[i].ticks};
    return (sv_arrow_type){0};
}

static int32_t take_length(const char **at) {
    int32_t length;
    memcpy(&length, *at, sizeof length);
    *at += sizeof length;
    return length;
}

/* Metadata is a count of pairs, and then each key and each value after its length. */
static bool is_extension(const struct ArrowSchema *field) {
    static const char key[] = "ARROW:extension:name";
    const char *at = field->metadata;
    for (int64_t i = 0, texts = at ? 2 * (int64_t)take_length(&at) : 0; i < texts; i++) {
        const int32_t length = take_length(&at);
        if (i % 2 == 0 && length == sizeof key - 1 && !memcmp(at, key, sizeof key - 1))
            return true;
        at += length;
    }
    return false;
}

/* An extension's integers, such as those of a pandas period, are no measurement. Its text is still text. */
sv_arrow_type sv_arrow_type_of(const struct ArrowSchema *field) {
    const sv_arrow_type type = stored_type(field->format);
    const bool is_text = type.storage == SV_ARROW_OFFSETS || type.storage == SV_ARROW_VIEWS;
    return is_text || !is_extension(field) ? type : (sv_arrow_type){0};
}

const char *sv_arrow_contents(const struct ArrowSchema *field) {
    const char *format = field->format;
    if (is_extension(field))
        return "an extension type";
    if (format[0] == '+' && strcmp(format, "+r") != 0)
        return "nested values";
    const bool binary = strspn(format, "zZw") == 1 || !strcmp(format, "vz");
    return binary ? "binary data" : "a type that is not supported";
}
