#include "io/table/record.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "data/cell.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PARSER_GROWTH = 1 << 14 };

static int is_blank(unsigned char c) {
    return c == ' ' || c == '\t';
}

static bool divides_cells(char c, char delimiter) {
    return c == delimiter || c == '\n' || (delimiter == SV_SPACES && is_blank(c));
}

static bool opens_cell(const char *start, const char *quote, char delimiter) {
    while (quote > start && is_blank(quote[-1]) && !divides_cells(quote[-1], delimiter))
        quote--;
    return quote == start || divides_cells(quote[-1], delimiter);
}

static bool closes_cell(const char *quote, char delimiter) {
    do
        quote++;
    while (is_blank(*quote) && !divides_cells(*quote, delimiter));
    return divides_cells(*quote, delimiter);
}

/* Steps `*at` past the closing quote. A lone quote is allowed inside a cell that stays on one line. */
static sv_quoting pass_quoted_cell(const char **at, const char *line_end, const char *end, char delimiter) {
    bool lone = false;
    for (const char *quote; (quote = memchr(*at, '"', (lone ? line_end : end) - *at));) {
        *at = quote + (quote[1] == '"' ? 2 : 1);
        if (quote[1] == '"')
            continue;
        if (closes_cell(quote, delimiter))
            return SV_QUOTES_SOUND;
        if (quote > line_end)
            return SV_QUOTES_BROKEN;
        lone = true;
    }
    return lone ? SV_QUOTES_LITERAL : SV_QUOTES_OPEN;
}

/* libcsv cannot say where a record ends without copying it, and threads need that to share the text out. */
const char *sv_record_end(const char *start, const char *end, char delimiter, sv_quoting *quoting) {
    const char *line_end = memchr(start, '\n', end - start);
    *quoting = start[0] == '#' && start[1] == ' ' ? SV_QUOTES_LITERAL : SV_QUOTES_SOUND;
    bool quoted_before = false;
    for (const char *at = start, *quote;
         *quoting == SV_QUOTES_SOUND && (quote = memchr(at, '"', line_end - at));) {
        at = quote + 1;
        if (!opens_cell(start, quote, delimiter))
            continue;
        *quoting = pass_quoted_cell(&at, line_end, end, delimiter);
        if (*quoting == SV_QUOTES_LITERAL && quoted_before)
            *quoting = SV_QUOTES_BROKEN;
        if (*quoting == SV_QUOTES_SOUND && at > line_end)
            line_end = memchr(at, '\n', end - at);
        quoted_before = true;
    }
    return line_end + 1;
}

static void keep_cell(void *bytes, size_t size, void *context) {
    sv_splitter *splitter = context;
    sv_record *record = &splitter->record;
    if (record->count++ >= SV_MOST_COLUMNS)
        return;
    char *cell = splitter->next;
    const signed char *from = bytes;
    for (size_t i = 0; i < size; i++) /* cells are too short to repay a call */
        cell[i] = (char)from[i];
    cell[size] = '\0';
    if (size > 0 && (from[0] <= ' ' || from[size - 1] <= ' '))
        cell = sv_trim(cell, (int64_t)size);
    splitter->next += size + 1;
    record->cells[record->count - 1] = cell;
    record->longest = sv_max(record->longest, (int64_t)size);
    if (*cell)
        record->filled = record->count;
}

/* A record of `size` bytes has at most that many cells, which fit in as many bytes with their terminators. */
static int32_t make_room(sv_splitter *splitter, int64_t size) {
    if (size <= splitter->capacity)
        return SV_OK;
    if (splitter->capacity == 0) {
        csv_init(&splitter->parser, 0);
        csv_set_blk_size(&splitter->parser, PARSER_GROWTH);
    }
    SV_TRY(sv_resize(&splitter->bytes, 2 * size, 1));
    SV_TRY(sv_resize(&splitter->record.cells, sv_min(2 * size, SV_MOST_COLUMNS), sizeof(char *)));
    splitter->capacity = 2 * size;
    return SV_OK;
}

int32_t sv_split_next(sv_splitter *splitter, sv_span *span, char delimiter) {
    sv_record *record = &splitter->record;
    *record = (sv_record){.text = *span, .cells = record->cells};
    record->text.end = sv_record_end(span->start, span->end, delimiter, &record->quoting);
    sv_span_take(span, record->text.end);
    const size_t size = record->text.end - record->text.start - 1;
    SV_TRY(make_room(splitter, (int64_t)size + 1));
    splitter->next = splitter->bytes;

    /* libcsv passes over empty rows, so with blanks as row ends it passes over runs of them. */
    struct csv_parser *parser = &splitter->parser;
    csv_set_term_func(parser, delimiter == SV_SPACES ? is_blank : NULL);
    csv_set_delim(parser, delimiter == SV_SPACES ? '\0' : delimiter);
    csv_set_quote(parser, record->quoting == SV_QUOTES_SOUND ? '"' : '\0');
    if (csv_parse(parser, record->text.start, size, keep_cell, NULL, splitter) != size)
        return SV_FAIL(SV_ERROR_MEMORY, "out of memory on line %" PRId64, record->text.line);
    csv_fini(parser, keep_cell, NULL, splitter);

    /* Only a sheet's text has these, for the line ends inside its cells. */
    for (char *at = splitter->bytes; (at = memchr(at, '\r', splitter->next - at));)
        *at = '\n';
    return SV_OK;
}

int32_t sv_record_check(const sv_record *record) {
    const int64_t line = record->text.line;
    if (record->quoting == SV_QUOTES_BROKEN || record->quoting == SV_QUOTES_OPEN)
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, line,
                               " opens a quote that is not closed; a quote inside a quoted cell is "
                               "written twice");
    if (record->count > SV_MOST_COLUMNS)
        return SV_FAIL_ON_LINE(SV_ERROR_LIMIT, line, " has %" PRId64 " columns, and the limit is %d",
                               record->count, SV_MOST_COLUMNS);
    if (record->longest > SV_MOST_CELL_BYTES)
        return SV_FAIL_ON_LINE(SV_ERROR_LIMIT, line, " has a cell of %" PRId64 " bytes, and the limit is %d",
                               record->longest, SV_MOST_CELL_BYTES);
    return SV_OK;
}

void sv_splitter_release(sv_splitter *splitter) {
    csv_free(&splitter->parser);
    free(splitter->bytes);
    free(splitter->record.cells);
}
