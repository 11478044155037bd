#include "base/text.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static locale_t the_c_locale;

static void make_c_locale(void) {
    the_c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static locale_t c_locale(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_c_locale);
    return the_c_locale;
}

int sv_vformat(char *text, size_t size, const char *format, va_list arguments) {
    const locale_t hosts = uselocale(c_locale());
    const int length =
        vsnprintf(text, size, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    uselocale(hosts);
    return length;
}

int sv_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = sv_vformat(text, size, format, arguments);
    va_end(arguments);
    return length;
}

double sv_strtod(const char *text, char **end) {
    return strtod_l(text, end, c_locale());
}

bool sv_parse_real(const char *text, double *value) {
    char *end;
    *value = sv_strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

bool sv_parse_integer(const char *text, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && !errno;
}

/* The length of the character at `at`, or 0 if it is malformed (Unicode's Table 3-7). */
static int character_length(const unsigned char *at, int64_t left) {
    if (at[0] < 0x80)
        return 1;
    const int length = at[0] < 0xC2 ? 0 : at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : at[0] < 0xF5 ? 4 : 0;
    const int least = at[0] == 0xE0 ? 0xA0 : at[0] == 0xF0 ? 0x90 : 0x80;
    const int most = at[0] == 0xED ? 0x9F : at[0] == 0xF4 ? 0x8F : 0xBF;
    if (length == 0 || length > left || at[1] < least || at[1] > most)
        return 0;
    for (int i = 2; i < length; i++)
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

int64_t sv_utf8_prefix(const char *bytes, int64_t size) {
    int64_t at = 0;
    for (int length; at < size && (length = character_length((const unsigned char *)bytes + at, size - at));)
        at += length;
    return at;
}

int sv_word_index(const char *list, char separator, const char *word) {
    const size_t length = strlen(word);
    for (int index = 0; *list; index++) {
        const char *end = strchrnul(list, separator);
        if ((size_t)(end - list) == length && !memcmp(list, word, length))
            return index;
        list = *end ? end + 1 : end;
    }
    return -1;
}

uint32_t sv_next_character(const char **text) {
    const unsigned char *bytes = (const unsigned char *)*text;
    const int length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (sv_utf8_prefix(*text, (int64_t)strnlen(*text, length)) < length) {
        ++*text;
        return 0xFFFD;
    }
    uint32_t character = length == 1 ? bytes[0] : bytes[0] & 0x7F >> length;
    for (int i = 1; i < length; i++)
        character = character << 6 | (bytes[i] & 0x3F);
    *text += length;
    return character;
}

char *sv_make_printable(char *text) {
    char *end = text;
    for (const char *at = text; *at;) {
        const char *start = at;
        if (sv_is_control(sv_next_character(&at)))
            *end++ = ' ';
        else
            while (start < at)
                *end++ = *start++;
    }
    *end = '\0';
    return text;
}
