#include "base/json.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* With no `<` in it, no text can end the script element or open a comment. */
static void put_string(sv_buffer *json, const char *text, int64_t most_bytes) {
    sv_buffer_puts(json, "\"");
    for (const char *first = text; *text && text - first < most_bytes;) {
        const char *start = text;
        const uint32_t character = sv_next_character(&text);
        if (sv_is_control(character) || character == '"' || character == '\\' || character == '<' ||
            character == 0xFFFD)
            sv_buffer_printf(json, "\\u%04" PRIx32, character);
        else
            sv_buffer_append(json, start, text - start);
    }
    sv_buffer_puts(json, *text ? "…\"" : "\"");
}

static void put_value(sv_buffer *json, const char *key, const char *start) {
    if (json->size > 0 && !strchr("{[ ", json->data[json->size - 1]))
        sv_buffer_puts(json, ",");
    if (key) {
        put_string(json, key, INT64_MAX);
        sv_buffer_puts(json, ":");
    }
    sv_buffer_puts(json, start);
}

void sv_json_open(sv_buffer *json, const char *key, const char *bracket) {
    put_value(json, key, bracket);
}

void sv_json_close(sv_buffer *json, const char *bracket) {
    sv_buffer_puts(json, bracket);
}

void sv_json_clipped(sv_buffer *json, const char *key, const char *text, int64_t most_bytes) {
    put_value(json, key, text ? "" : "null");
    if (text)
        put_string(json, text, most_bytes);
}

void sv_json_text(sv_buffer *json, const char *key, const char *text) {
    sv_json_clipped(json, key, text, INT64_MAX);
}

void sv_json_real(sv_buffer *json, const char *key, double value) {
    char text[SV_REAL_BYTES];
    put_value(json, key, isfinite(value) ? sv_format_real(text, value) : "null");
}

void sv_json_float(sv_buffer *json, const char *key, float value) {
    char text[SV_REAL_BYTES];
    put_value(json, key, isfinite(value) ? sv_format_float(text, value) : "null");
}

void sv_json_rounded(sv_buffer *json, const char *key, double value, int digits) {
    char text[SV_REAL_BYTES];
    put_value(json, key, isfinite(value) ? sv_format_rounded(text, value, digits) : "null");
}

void sv_json_integer(sv_buffer *json, const char *key, int64_t value) {
    put_value(json, key, "");
    sv_buffer_printf(json, "%" PRId64, value);
}

void sv_json_flag(sv_buffer *json, const char *key, bool value) {
    put_value(json, key, value ? "true" : "false");
}
