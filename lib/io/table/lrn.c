/* ESOM's .lrn: lines that start with % give the rows, the columns, a code for each column, and their names.
 */
#include "io/table/reader.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

/* Takes the next line that starts with %, past any comments. `rest` is what follows the sign. */
static bool take_head_line(sv_span *text, sv_span *rest) {
    while (text->start < text->end &&
           (*text->start == '#' || text->start[strspn(text->start, BLANKS)] == '\n'))
        sv_span_take_line(text);
    if (text->start == text->end || *text->start != '%')
        return false;
    *rest = (sv_span){text->start + 1 + strspn(text->start + 1, BLANKS), NULL, text->line};
    sv_span_take_line(text);
    rest->end = text->start;
    return true;
}

static bool take_count(sv_span *text, int64_t *count) {
    sv_span rest;
    if (!take_head_line(text, &rest) || !sv_is_digit(*rest.start))
        return false;
    char *end;
    *count = strtoll(rest.start, &end, 10);
    return end[strspn(end, BLANKS)] == '\n';
}

/* The stated number of columns is often wrong, so the codes are counted instead. */
static bool take_counts_and_codes(sv_span *text, int64_t *rows, sv_span *codes) {
    int64_t columns;
    return take_count(text, rows) && take_count(text, &columns) && take_head_line(text, codes) &&
           sv_is_digit(*codes->start);
}

bool sv_looks_like_lrn(sv_span text) {
    int64_t rows;
    sv_span codes;
    return take_counts_and_codes(&text, &rows, &codes);
}

/* Any white space divides. Only where tabs alone divide every line may a cell be empty or hold a space. */
static char delimiter_of(sv_span text, int64_t width) {
    for (; text.start < text.end; sv_span_take_line(&text)) {
        int64_t tabs = 0;
        for (const char *at = text.start; *at != '\n'; at++)
            tabs += *at == '\t';
        const char *word = text.start + strspn(text.start, BLANKS);
        if (tabs < width - 1 && *word != '\n' && *word != '#' && word[strcspn(word, " \n")] == ' ')
            return SV_SPACES;
    }
    return '\t';
}

static int32_t name_columns(sv_table_reader *reader, int64_t width) {
    sv_span line;
    if (!take_head_line(&reader->lines.window, &line))
        return sv_raw_name_columns(&reader->raw, NULL, width);
    SV_SCOPED_SPLITTER(splitter);
    SV_TRY(sv_split_next(&splitter, &line, delimiter_of(line, width)));
    const sv_record *names = &splitter.record;
    if (names->filled > width || names->count < width)
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, names->text.line,
                               " has %" PRId64 " names for %" PRId64 " columns", names->filled, width);
    return sv_raw_name_columns(&reader->raw, (const char *const *)names->cells, width);
}

static int32_t apply_code(sv_table_reader *reader, const sv_record *codes, int64_t column) {
    const char *code = codes->cells[column];
    if (strlen(code) != 1 || !strchr("0139", *code))
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, codes->text.line,
                               ": column %" PRId64
                               " has the code \"%s\", not 9 (key), 1 (data), 0 (ignore) or 3 (class)",
                               column + 1, sv_excerpt_of(code).text);
    int64_t *role = *code == '9' ? &reader->raw.id : *code == '3' ? &reader->raw.label : NULL;
    if (*code == '1')
        sv_raw_declare(&reader->raw, column, SV_NUMBER);
    else if (role && *role < 0)
        *role = column;
    else
        reader->raw.columns[column].ignored = true;
    return SV_OK;
}

int32_t sv_read_lrn(sv_table_reader *reader) {
    int64_t stated_rows;
    sv_span line;
    if (!take_counts_and_codes(&reader->lines.window, &stated_rows, &line))
        return SV_FAIL(SV_ERROR_FORMAT,
                       "an ESOM .lrn file starts with three %% lines: the number of rows, the "
                       "number of columns, and a code for each column");
    SV_SCOPED_SPLITTER(codes);
    SV_TRY(sv_split_next(&codes, &line, SV_SPACES));
    SV_TRY(sv_record_check(&codes.record));
    SV_TRY(name_columns(reader, codes.record.count));
    for (int64_t column = 0; column < codes.record.count; column++)
        SV_TRY(apply_code(reader, &codes.record, column));
    reader->needed = codes.record.count;
    reader->delimiter = delimiter_of(reader->lines.window, reader->needed);
    SV_TRY(sv_read_rows(reader));
    if (reader->raw.rows != stated_rows)
        sv_raw_note(&reader->raw, "the header states %" PRId64 " rows, but the file has %" PRId64,
                    stated_rows, reader->raw.rows);
    return SV_OK;
}
