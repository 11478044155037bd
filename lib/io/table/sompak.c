/* SOM_PAK's .dat: the dimension, then rows of that many values, each followed by any labels. */
#include "io/table/reader.h"

#include "base/matrix.h"

#include <stdlib.h>

#define BLANKS " \t"
#define WEIGHT "weight="

/* The columns that follow the values. */
enum { LABEL_COLUMN, WEIGHT_COLUMN, EXTRA_COLUMNS };

/* Past blanks, and past the colour code of a line that was copied from a terminal. */
static const char *past_margin(const char *line) {
    line += strspn(line, BLANKS);
    const char *end = line + strspn(line, "\x1B[0123456789;");
    return *line == '\x1B' && *end == 'm' ? end + 1 : line;
}

static bool is_remark(const char *line) {
    const char first = *past_margin(line);
    return first == '#' || first == '\n';
}

/* Takes comments and empty lines. `names` becomes the rest of the last that starts with the word #n. */
static void take_remarks(sv_span *text, sv_span *names) {
    for (; text->start < text->end && is_remark(text->start); sv_span_take_line(text)) {
        const char *at = past_margin(text->start);
        if (!strncmp(at, "#n", 2) && (strspn(at + 2, BLANKS) > 0 || !strncmp(at + 2, "\u00A0", 2)))
            *names = (sv_span){at + 2, text->end, text->line};
    }
}

/* Returns the dimension, or 0. A codebook's first line goes on with its lattice. */
static int64_t take_head(sv_span *text, sv_span *names) {
    take_remarks(text, names);
    const char *at = text->start + strspn(text->start, BLANKS);
    const size_t digits = strspn(at, "0123456789");
    const char *rest = at + digits + strspn(at + digits, BLANKS);
    if (text->start == text->end || digits == 0 ||
        (*rest != '\n' && strncmp(rest, "hexa", 4) != 0 && strncmp(rest, "rect", 4) != 0))
        return 0;
    sv_span_take_line(text);
    take_remarks(text, names);
    return strtoll(at, NULL, 10);
}

/* A count of rows above a plain table looks much the same, so the first row must have just so many values. */
bool sv_looks_like_sompak(sv_span text) {
    sv_span names = {0};
    const int64_t dimension = take_head(&text, &names);
    int64_t values = 0;
    for (const char *at = text.start; text.start < text.end; values++) {
        at += strspn(at, BLANKS);
        const size_t length = strcspn(at, BLANKS "\n");
        if (length == 0 || (strspn(at, "0123456789+-.eE") < length && !(length == 1 && *at == 'x')))
            break;
        at += length;
    }
    return dimension > 0 && (names.start ? values >= dimension : values == dimension && dimension > 1);
}

static int32_t name_columns(sv_table_reader *reader, sv_span line, int64_t dimension) {
    SV_SCOPED_SPLITTER(splitter);
    const char **names = SV_NEW(&reader->raw.pool, dimension + EXTRA_COLUMNS, const char *);
    SV_TRY(reader->raw.pool.status);
    if (line.start) {
        SV_TRY(sv_split_next(&splitter, &line, SV_SPACES));
        if (splitter.record.count != dimension)
            return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, splitter.record.text.line,
                                   " has %" PRId64 " names for %" PRId64 " values", splitter.record.count,
                                   dimension);
        memcpy(names, splitter.record.cells, dimension * sizeof *names);
    }
    names[dimension + LABEL_COLUMN] = "label";
    names[dimension + WEIGHT_COLUMN] = "weight";
    SV_TRY(sv_raw_name_columns(&reader->raw, names, dimension + EXTRA_COLUMNS));
    reader->raw.headed = line.start != NULL;
    return SV_OK;
}

/* A row is its values, its labels as one cell, and its weight. */
static void shape_record(const sv_table_reader *reader, sv_record *record, char **cells) {
    const int64_t dimension = reader->needed;
    for (int64_t column = 0; column < dimension; column++)
        cells[column] = strcmp(record->cells[column], "x") != 0 ? record->cells[column] : "";
    cells[dimension + LABEL_COLUMN] = "";
    cells[dimension + WEIGHT_COLUMN] = "1";

    /* Cells lie in order in one block, so each label can move up to the one before it. */
    char *label_end = NULL;
    for (int64_t extra = dimension; extra < record->count; extra++) {
        char *word = record->cells[extra];
        const size_t length = strlen(word);
        if (!strncmp(word, WEIGHT, strlen(WEIGHT)) || !strncmp(word, "fixed=", 6)) {
            cells[dimension + WEIGHT_COLUMN] =
                *word == 'w' ? word + strlen(WEIGHT) : cells[dimension + WEIGHT_COLUMN];
            label_end = NULL;
        } else if (label_end) {
            *label_end++ = ' ';
            label_end = (char *)memmove(label_end, word, length + 1) + length;
        } else if (!*cells[dimension + LABEL_COLUMN]) {
            cells[dimension + LABEL_COLUMN] = word;
            label_end = word + length;
        }
    }
    record->cells = cells;
    record->count = dimension + EXTRA_COLUMNS;
}

int32_t sv_read_sompak(sv_table_reader *reader) {
    sv_span names = {0}, *text = &reader->lines.window;
    const int64_t dimension = take_head(text, &names);
    if (dimension < 1)
        return SV_FAIL(SV_ERROR_FORMAT, "a SOM_PAK file starts with the number of values in a row");
    if (dimension > SV_MOST_COLUMNS - EXTRA_COLUMNS)
        return SV_FAIL(SV_ERROR_LIMIT, "a row has %" PRId64 " values, and the limit is %d", dimension,
                       SV_MOST_COLUMNS - EXTRA_COLUMNS);
    SV_TRY(name_columns(reader, names, dimension));
    for (int64_t column = 0; column < dimension; column++)
        sv_raw_declare(&reader->raw, column, SV_NUMBER);
    reader->raw.label = dimension + LABEL_COLUMN;
    sv_raw_column *weight = &reader->raw.columns[dimension + WEIGHT_COLUMN];
    weight->ignored = weight->unnamed = weight->spare = true;
    reader->delimiter = SV_SPACES;
    reader->needed = dimension;
    reader->shape_record = shape_record;
    return sv_read_rows(reader);
}
