/* Weka's ARFF: a declaration for each column, then rows that are dense or sparse. */
#include "io/table/by_line.h"

#include "base/text_set.h"
#include "data/column.h"
#include "data/date.h"

typedef struct attribute {
    const char *name;
    sv_kind kind;
    const char *zero;    /* what a sparse row leaves out */
    const char *pattern; /* a date's, or NULL */
    sv_text_set levels;
    char date[SV_REAL_BYTES]; /* the current row's */
} attribute;

typedef struct arff {
    sv_line_reader *lines;
    sv_raw_table *raw;
    sv_buffer attributes, tokens;
    const char *at; /* in the line */
    char *next;     /* in `tokens`, which last as long as the line */
    int64_t weighted;
} arff;

bool sv_looks_like_arff(sv_span text) {
    const char *word = sv_first_word(text, '%');
    return word && (sv_starts_with(word, "@relation") || sv_starts_with(word, "@attribute "));
}

static int32_t start_line(arff *file) {
    SV_TRY(sv_next_line(file->lines));
    file->at = file->lines->text;
    const int64_t room = 2 * file->lines->copy.size + 4;
    if (!file->tokens.data || room > file->tokens.capacity) {
        SV_TRY(sv_resize(&file->tokens.data, room, 1));
        file->tokens.capacity = room;
    }
    file->next = file->tokens.data;
    return SV_OK;
}

/* The next character past blanks; 0 at the line's end or at a comment. */
static char peek(arff *file) {
    while (*file->at == ' ' || *file->at == '\t')
        file->at++;
    return *file->at == '%' ? 0 : *file->at;
}

static bool take_sign(arff *file, char sign) {
    const bool found = peek(file) == sign;
    file->at += found;
    return found;
}

static int32_t unexpected(const arff *file, const char *wanted) {
    return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, file->lines->line, " lacks %s: %s", wanted,
                           sv_excerpt_of(file->lines->text).text);
}

/* A word, or a quoted text with backslashes for escapes. An unquoted ? is the empty text. */
static int32_t take_token(arff *file, const char *what, const char **token) {
    const char quote = peek(file), *at = file->at;
    char *end = file->next;
    if (quote == '\'' || quote == '"') {
        for (at++; *at != quote; at++) {
            const bool escaped = *at == '\\';
            if (!*(at += escaped))
                return unexpected(file, "a closing quote");
            *end++ = !escaped ? *at : *at == 'n' || *at == 'r' ? '\n' : *at == 't' ? '\t' : *at;
        }
        at++;
    } else {
        const size_t length = strcspn(at, SV_BLANKS ",{}%");
        if (length == 0)
            return unexpected(file, what);
        end = mempcpy(end, at, length == 1 && *at == '?' ? 0 : length);
        at += length;
    }
    *end = '\0';
    *token = file->next;
    file->next = end + 1;
    file->at = at;
    return SV_OK;
}

static int32_t read_levels(arff *file, attribute *own) {
    sv_pool *pool = &file->raw->pool;
    const char *first = file->next, *level;
    int64_t count = 0;
    for (; !take_sign(file, '}'); count++, take_sign(file, ','))
        SV_TRY(take_token(file, "a level or a closing brace", &level));
    level = sv_pool_copy(pool, first, file->next - first, 1);
    SV_TRY(sv_text_set_make(&own->levels, pool, count));
    own->zero = count > 0 ? level : "";
    for (; count > 0; count--, level += strlen(level) + 1)
        sv_text_set_add(&own->levels, level);
    return SV_OK;
}

static int32_t read_type(arff *file, attribute *own) {
    const char *type, *pattern = "yyyy-MM-dd'T'HH:mm:ss";
    if (take_sign(file, '{')) {
        own->kind = SV_CATEGORY;
        return read_levels(file, own);
    }
    SV_TRY(take_token(file, "the attribute's type", &type));
    if (sv_is_one_of(type, "numeric real integer")) {
        own->kind = SV_NUMBER;
        own->zero = "0";
    } else if (sv_same_words(type, "date")) {
        if (peek(file))
            SV_TRY(take_token(file, "the date's pattern", &pattern));
        own->kind = sv_is_date_pattern(pattern) ? SV_DATE : SV_FREE_TEXT;
        own->pattern = own->kind == SV_DATE ? sv_pool_text(&file->raw->pool, pattern) : NULL;
    } else if (!sv_same_words(type, "string")) {
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, file->lines->line,
                               ": the type \"%s\" is not read; numeric, {LEVELS}, string and date are",
                               sv_excerpt_of(type).text);
    }
    return SV_OK;
}

static int32_t read_attribute(arff *file) {
    if (file->attributes.size == SV_MOST_COLUMNS * (int64_t)sizeof(attribute))
        return SV_FAIL(SV_ERROR_LIMIT, "there are more attributes than the limit of %d", SV_MOST_COLUMNS);
    attribute own = {.kind = SV_FREE_TEXT, .zero = ""};
    SV_TRY(take_token(file, "the attribute's name", &own.name));
    own.name = sv_pool_text(&file->raw->pool, own.name);
    SV_TRY(read_type(file, &own));
    SV_TRY(file->raw->pool.status);
    sv_buffer_append(&file->attributes, &own, sizeof own);
    return file->attributes.status;
}

static int32_t read_head(arff *file) {
    for (;;) {
        const char *keyword;
        SV_TRY(start_line(file));
        if (!file->at)
            return SV_FAIL(SV_ERROR_FORMAT,
                           "an ARFF file has its rows below @data, and this has no such line");
        SV_TRY(take_token(file, "@attribute or @data", &keyword));
        if (sv_same_words(keyword, "@data"))
            return SV_OK;
        if (sv_same_words(keyword, "@attribute"))
            SV_TRY(read_attribute(file));
        else if (sv_is_one_of(keyword, "@relation @inputs @outputs")) /* KEEL adds the last two */
            file->lines->idle++;
        else
            return unexpected(file, "@attribute or @data");
    }
}

/* ARFF has no type for ids, so strings, and numbers that are named like ids, get their kinds as in CSV. */
static int32_t declare_columns(sv_raw_table *raw, const attribute *attributes, int64_t width) {
    const char **names = SV_NEW(&raw->pool, width, const char *);
    SV_TRY(raw->pool.status);
    for (int64_t column = 0; column < width; column++)
        names[column] = attributes[column].name;
    SV_TRY(sv_raw_name_columns(raw, names, width));
    for (int64_t column = 0; column < width; column++) {
        const sv_kind kind = attributes[column].kind;
        if (kind != SV_FREE_TEXT && (kind != SV_NUMBER || sv_judge_name(names[column]) == SV_OTHER_NAME))
            sv_raw_declare(raw, column, kind);
    }
    return sv_choose_cells(raw);
}

static int32_t take_cell(arff *file, int64_t column, const char **cells) {
    attribute *own = (attribute *)file->attributes.data + column;
    SV_TRY(take_token(file, "a value", &cells[column]));
    const char *cell = cells[column];
    double days;
    if (!*cell || file->raw->columns[column].need == SV_NO_CELLS || sv_is_stated_gap(&file->raw->gaps, cell))
        return SV_OK;
    if (own->pattern && sv_date_read_as(cell, own->pattern, &days))
        cells[column] = sv_date_spell(own->date, days);
    else if (own->pattern || (own->kind == SV_CATEGORY && sv_text_set_find(&own->levels, cell) < 0))
        return SV_FAIL_AT(SV_ERROR_DATA, file->lines->line - 1, column,
                          "line %" PRId64 ", column %" PRId64 " (%s): \"%s\" is not %s%s", file->lines->line,
                          column + 1, sv_raw_name(file->raw, column).text, sv_excerpt_of(cell).text,
                          own->pattern ? "a date of the pattern " : "among the declared levels",
                          own->pattern ? sv_excerpt_of(own->pattern).text : "");
    return SV_OK;
}

/* "{1 X, 3 Y}": what is left out is 0, or the first level. */
static int32_t take_sparse_row(arff *file, const char **cells) {
    const int64_t width = file->raw->width;
    for (int64_t column = 0; column < width; column++)
        cells[column] = ((const attribute *)file->attributes.data)[column].zero;
    for (int64_t last = -1, column; !take_sign(file, '}'); last = column, take_sign(file, ',')) {
        const char *index;
        SV_TRY(take_token(file, "an index or a closing brace", &index));
        if (!sv_parse_integer(index, &column) || column <= last || column >= width)
            return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, file->lines->line,
                                   " has the index \"%s\"; indices must rise, from 0 to %" PRId64,
                                   sv_excerpt_of(index).text, width - 1);
        SV_TRY(take_cell(file, column, cells));
    }
    take_sign(file, ',');
    return SV_OK;
}

static int32_t take_row(arff *file, const char **cells) {
    const int64_t width = file->raw->width;
    if (take_sign(file, '{'))
        SV_TRY(take_sparse_row(file, cells));
    else
        for (int64_t column = 0; column < width; column++, take_sign(file, ','))
            SV_TRY(take_cell(file, column, cells));
    file->weighted += peek(file) == '{';
    if (peek(file) && peek(file) != '{')
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, file->lines->line,
                               " has more than %" PRId64
                               " values; one with a space or a comma needs quotes: %s",
                               width, sv_excerpt_of(file->lines->text).text);
    return SV_OK;
}

/* A sparse row of three bytes is as large in memory as any. */
static int32_t check_sparse_rows(const arff *file, int64_t *checked_to) {
    sv_span text = file->lines->reader->lines.window;
    int64_t rows = file->raw->rows;
    for (; text.start < text.end; sv_span_take_line(&text))
        rows += text.start[strspn(text.start, SV_BLANKS)] == '{';
    *checked_to = text.line;
    return sv_check_memory(8.0 * (double)rows * (double)file->raw->slots, "the table, with its zeros,");
}

static int32_t read_file(arff *file) {
    sv_raw_table *raw = file->raw;
    SV_TRY(read_head(file));
    SV_TRY(declare_columns(raw, (const attribute *)file->attributes.data,
                           file->attributes.size / (int64_t)sizeof(attribute)));
    const char **cells = SV_NEW(&raw->pool, raw->width, const char *);
    SV_TRY(raw->pool.status);
    SV_TRY(start_line(file));
    for (int64_t checked_to = 0; file->at;) {
        if (file->lines->line >= checked_to)
            SV_TRY(check_sparse_rows(file, &checked_to));
        SV_TRY(take_row(file, cells));
        SV_TRY(sv_deliver_cells(file->lines->reader, cells, file->lines->line));
        SV_TRY(start_line(file));
    }
    if (file->weighted > 0)
        sv_raw_note(raw,
                    "passed over the weights in braces (%" PRId64
                    " in all); " SV_OPTION("weight") " takes a column",
                    file->weighted);
    return sv_raw_settle(raw);
}

int32_t sv_read_arff(sv_table_reader *reader) {
    SV_SCOPED_LINE_READER(lines, reader, '%');
    arff file = {.lines = &lines, .raw = &reader->raw};
    const int32_t status = read_file(&file);
    sv_buffer_release(&file.attributes);
    sv_buffer_release(&file.tokens);
    return status;
}
