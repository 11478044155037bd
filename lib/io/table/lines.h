/* A window that slides over the input's text: whole lines of UTF-8, each ending in \n. */
#ifndef SV_IO_TABLE_LINES_H
#define SV_IO_TABLE_LINES_H

#include "base/buffer.h"
#include "io/table/input.h"

#include <iconv.h>
#include <inttypes.h>

enum { SV_MOST_ROW_BYTES = 64 << 20 };

/* Fails with "line N" and the rest. */
#define SV_FAIL_ON_LINE(status, line, format, ...) \
    SV_FAIL_AT(status, (line)-1, -1, "line %" PRId64 format, line, ##__VA_ARGS__)

typedef struct sv_span {
    const char *start, *end;
    int64_t line; /* of `start`, from 1 */
} sv_span;

typedef struct sv_lines {
    sv_span window; /* what has been read and not yet taken */
    bool ended;     /* whether that is all that is left */

    sv_input *input;
    const char *encoding;
    iconv_t decoder;
    sv_buffer undecoded, text;
    int64_t checked;
    bool after_return;
} sv_lines;

/* From that encoding to UTF-8. */
int32_t sv_open_decoder(const char *encoding, iconv_t *decoder);

/* Starts from zeroed lines, with an empty window. `encoding` is NULL for UTF-8. */
int32_t sv_lines_open(sv_lines *lines, sv_input *input, const char *encoding);
void sv_lines_close(sv_lines *lines);

/* Starts from zeroed lines, and takes over a whole text that is already as a window must be. */
void sv_lines_adopt(sv_lines *lines, sv_buffer *text);

/* Reads about `more` bytes further. Pointers into the window do not outlast this. */
int32_t sv_lines_extend(sv_lines *lines, int64_t more);

/* A small gzip can hold a billion lines that are no rows, so their number has a limit. */
int32_t sv_check_idle_lines(int64_t lines, int64_t rows);

int64_t sv_count_lines(const char *start, const char *end);

/* Moves the span's start forward to `to`, or past one line. */
void sv_span_take(sv_span *span, const char *to);
void sv_span_take_line(sv_span *span);

#endif
