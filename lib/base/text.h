/* Numbers to and from text, the same in every locale, and UTF-8. */
#ifndef SV_BASE_TEXT_H
#define SV_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SV_REAL_BYTES = 32 };

/* snprintf and strtod in the C locale. */
__attribute__((format(printf, 3, 4))) int sv_format(char *text, size_t size, const char *format, ...);
__attribute__((format(printf, 3, 0))) int sv_vformat(char *text, size_t size, const char *format,
                                                     va_list arguments);
double sv_strtod(const char *text, char **end);

/* Whether the whole of `text` is one finite number, or one integer. */
bool sv_parse_real(const char *text, double *value);
bool sv_parse_integer(const char *text, int64_t *value);

/* decimal.c: short text that reads back as exactly `value`. Returns `text`. */
const char *sv_format_real(char text[SV_REAL_BYTES], double value);
const char *sv_format_float(char text[SV_REAL_BYTES], float value);

/* As %.*g. Returns `text`. */
const char *sv_format_rounded(char text[SV_REAL_BYTES], double value, int digits);

/* The length of the longest prefix that is valid UTF-8. */
int64_t sv_utf8_prefix(const char *bytes, int64_t size);

/* Reads the character at `*text` and steps past it. A byte that is not UTF-8 reads as U+FFFD. */
uint32_t sv_next_character(const char **text);

/* Unicode's Bidi_Control, less the overrides, embeddings and isolates: these only lean on their neighbours.
 */
static inline bool sv_is_direction_mark(uint32_t character) {
    return character == 0x061C || character == 0x200E || character == 0x200F;
}

/* Whether a character can command a terminal, break a line or reorder the text around it. */
static inline bool sv_is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0) || sv_is_direction_mark(character) ||
           (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

/* For messages: puts a space in place of each such character. Returns `text`. */
char *sv_make_printable(char *text);

/* Whether `word` is among those of `list`, which `separator` divides; its place, or -1. */
int sv_word_index(const char *list, char separator, const char *word);

#endif
