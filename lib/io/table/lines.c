#include "io/table/lines.h"

#include "base/numbers.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
enum { LONGEST_CHARACTER = 4 };

/* Twice the rows of a sheet, all of which a spreadsheet may write. */
enum { MOST_IDLE_LINES = 1 << 21, IDLE_LINES_PER_ROW = 10 };

int32_t sv_check_idle_lines(int64_t lines, int64_t rows) {
    if (lines <= MOST_IDLE_LINES + IDLE_LINES_PER_ROW * rows)
        return SV_OK;
    return SV_FAIL(SV_ERROR_LIMIT,
                   "the empty lines and comments are past the limit of %d, plus %d for each row",
                   MOST_IDLE_LINES, IDLE_LINES_PER_ROW);
}

int64_t sv_count_lines(const char *start, const char *end) {
    int64_t count = 0;
    for (; start < end && (start = memchr(start, '\n', end - start)); start++)
        count++;
    return count;
}

void sv_span_take(sv_span *span, const char *to) {
    span->line += sv_count_lines(span->start, to);
    span->start = to;
}

void sv_span_take_line(sv_span *span) {
    if (span->start < span->end)
        sv_span_take(span, strchr(span->start, '\n') + 1);
}

int32_t sv_open_decoder(const char *encoding, iconv_t *decoder) {
    /* iconv takes an empty name for the host's locale. */
    *decoder = iconv_open("UTF-8", *encoding ? encoding : "?none");
    if ((intptr_t)*decoder == -1)
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_BARE_OPTION("encoding") ": there is no encoding \"%s\"; `iconv -l` lists them",
                       encoding);
    return SV_OK;
}

int32_t sv_lines_open(sv_lines *lines, sv_input *input, const char *encoding) {
    lines->input = input;
    lines->window.line = 1;
    if (encoding)
        SV_TRY(sv_open_decoder(encoding, &lines->decoder));
    lines->encoding = encoding;
    sv_buffer_puts(&lines->text, "");
    lines->window.start = lines->window.end = lines->text.data;
    return lines->text.status;
}

void sv_lines_adopt(sv_lines *lines, sv_buffer *text) {
    lines->text = *text;
    *text = (sv_buffer){0};
    lines->window = (sv_span){lines->text.data, lines->text.data + lines->text.size, 1};
    lines->ended = true;
}

void sv_lines_close(sv_lines *lines) {
    if (lines->encoding)
        iconv_close(lines->decoder);
    sv_buffer_release(&lines->undecoded);
    sv_buffer_release(&lines->text);
}

static void drop_front(sv_buffer *buffer, int64_t count) {
    buffer->size -= count;
    memmove(buffer->data, buffer->data + count, buffer->size + 1);
}

/* Appends with \r\n and \r as \n. */
static void append_text(sv_lines *lines, const char *bytes, int64_t size) {
    for (const char *end = bytes + size; bytes < end;) {
        bytes += lines->after_return && *bytes == '\n';
        const char *carriage_return = memchr(bytes, '\r', end - bytes);
        sv_buffer_append(&lines->text, bytes, (carriage_return ? carriage_return : end) - bytes);
        lines->after_return = carriage_return != NULL;
        if (!carriage_return)
            return;
        sv_buffer_append(&lines->text, "\n", 1);
        bytes = carriage_return + 1;
    }
}

static int64_t line_at(const sv_lines *lines, int64_t offset) {
    return lines->window.line + sv_count_lines(lines->text.data, lines->text.data + offset);
}

static int32_t not_text(const sv_lines *lines, int64_t offset) {
    return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, line_at(lines, offset),
                           " is not %s; name the file's "
                           "encoding with " SV_OPTION("encoding") ", such as latin1, windows-1252 or UTF-16",
                           lines->encoding ? lines->encoding : "UTF-8");
}

/* A block may end inside a character, whose first bytes wait for the next. */
static int32_t append_decoded(sv_lines *lines, const char *bytes, int64_t size) {
    sv_buffer_append(&lines->undecoded, bytes, size);
    SV_TRY(lines->undecoded.status);
    char *from = lines->undecoded.data;
    size_t left = lines->undecoded.size;
    int cause;
    do {
        char decoded[4096], *to = decoded;
        size_t room = sizeof decoded;
        cause = iconv(lines->decoder, left ? &from : NULL, &left, &to, &room) == (size_t)-1 ? errno : 0;
        append_text(lines, decoded, to - decoded);
    } while (cause == E2BIG);
    drop_front(&lines->undecoded, from - lines->undecoded.data);
    return cause == EILSEQ || (cause && lines->ended) ? not_text(lines, lines->text.size) : SV_OK;
}

static bool is_ascii(const char *bytes, int64_t size) {
    unsigned char bits = 0;
    for (int64_t i = 0; i < size; i++)
        bits |= (unsigned char)bytes[i];
    return bits < 0x80;
}

static int32_t check_new_text(sv_lines *lines) {
    const char *fresh = lines->text.data + lines->checked;
    const int64_t size = lines->text.size - lines->checked;
    const int64_t valid = is_ascii(fresh, size) ? size : sv_utf8_prefix(fresh, size);
    const char *zero = memchr(fresh, '\0', valid);
    if (zero)
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, line_at(lines, zero - lines->text.data),
                               " has a zero byte, so this is not plain text; if it is "
                               "UTF-16, give " SV_BARE_OPTION("encoding") "=UTF-16");
    lines->checked += valid;
    return size - valid >= (lines->ended ? 1 : LONGEST_CHARACTER) ? not_text(lines, lines->checked) : SV_OK;
}

static int32_t append_block(sv_lines *lines) {
    sv_input *input = lines->input;
    lines->ended = input->size == 0;
    if (lines->encoding)
        SV_TRY(append_decoded(lines, input->block, input->size));
    else
        append_text(lines, input->block, input->size);
    if (lines->ended && lines->text.size > 0 && lines->text.data[lines->text.size - 1] != '\n')
        sv_buffer_puts(&lines->text, "\n");
    SV_TRY(lines->text.status);
    SV_TRY(check_new_text(lines));
    return input->size > 0 ? sv_input_advance(input) : SV_OK;
}

int32_t sv_lines_extend(sv_lines *lines, int64_t more) {
    sv_buffer *text = &lines->text;
    lines->checked -= lines->window.start - text->data;
    drop_front(text, lines->window.start - text->data);
    if (text->size > SV_MOST_ROW_BYTES)
        return SV_FAIL_AT(SV_ERROR_LIMIT, lines->window.line - 1, -1,
                          "the row on line %" PRId64
                          " is past the limit of %d MiB, or has a quote that is not closed",
                          lines->window.line, SV_MOST_ROW_BYTES >> 20);
    for (const int64_t wanted = text->size + more; !lines->ended && text->size < wanted;)
        SV_TRY(append_block(lines));

    const bool marked = lines->window.line == 1 && !strncmp(text->data, BYTE_ORDER_MARK, 3);
    const char *last = memrchr(text->data, '\n', text->size);
    lines->window.start = text->data + (marked ? 3 : 0);
    lines->window.end = last ? last + 1 : lines->window.start;
    return SV_OK;
}
