#include "plot/escape.h"

#include "base/text.h"

#include <string.h>

enum { REPLACEMENT = 0xFFFD, CONTROL_PICTURES = 0x2400 };

static const char *spelled_out(uint32_t character) {
    switch (character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    case '\t':
    case '\n':
    case '\r':
        return " ";
    default:
        if (sv_is_direction_mark(character))
            return "";
        return (character > ' ' && sv_is_control(character)) ||
                       (character >= REPLACEMENT && character <= 0xFFFF)
                   ? "\uFFFD"
                   : NULL;
    }
}

void sv_append_escaped_part(sv_buffer *buffer, const char *text, const char *end) {
    while (text < end) {
        const char *start = text;
        const uint32_t character = sv_next_character(&text);
        if (spelled_out(character))
            sv_buffer_puts(buffer, spelled_out(character));
        else if (character < ' ')
            sv_buffer_printf(buffer, "&#%u;", CONTROL_PICTURES + character);
        else
            sv_buffer_append(buffer, start, text - start);
    }
}

void sv_append_escaped(sv_buffer *buffer, const char *text) {
    sv_append_escaped_part(buffer, text, text + strlen(text));
}
