#include "io/table/sparse.h"

#include "base/matrix.h"
#include "base/text.h"

#include <math.h>

enum { WINDOW_BYTES = 1 << 20 };

char *sv_next_word(char **rest) {
    char *word = *rest + strspn(*rest, SV_BLANKS), *end = word + strcspn(word, SV_BLANKS);
    *rest = end + (*end != '\0');
    *end = '\0';
    return *word ? word : NULL;
}

int32_t sv_read_index(const sv_line_reader *lines, const char *word, const char *what, int64_t least,
                      int64_t most, int64_t *index) {
    if (!word)
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line, " lacks its %s", what);
    const char *digit = word;
    for (*index = 0; sv_is_digit(*digit) && *index <= most; digit++)
        *index = 10 * *index + (*digit - '0');
    if (digit > word && !*digit && *index >= least && *index <= most)
        return SV_OK;
    return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line,
                           ": the %s \"%s\" is not a whole number from %" PRId64 " to %" PRId64, what,
                           sv_excerpt_of(word).text, least, most);
}

int32_t sv_read_value(const sv_line_reader *lines, const char *word, double *value) {
    if (!word)
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line, " lacks its %s", "value");
    if ((sv_number_read_plain(word, '.', value) && isfinite(*value)) || sv_parse_real(word, value))
        return SV_OK;
    return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line, ": the value \"%s\" is not a finite number",
                           sv_excerpt_of(word).text);
}

/* Every line counts, even an empty one, since its place is its column. */
static int32_t take_terms(sv_lines *lines, sv_raw_entries *entries) {
    while (!lines->ended) {
        SV_TRY(sv_lines_extend(lines, WINDOW_BYTES));
        for (sv_span *text = &lines->window; text->start < text->end; entries->terms++) {
            if (entries->terms == SV_MOST_COLUMNS)
                return SV_FAIL(SV_ERROR_LIMIT, "there are more names than the limit of %d columns",
                               SV_MOST_COLUMNS);
            sv_buffer_append(&entries->vocabulary, text->start, (int64_t)strcspn(text->start, "\t\n"));
            sv_buffer_append(&entries->vocabulary, "", 1);
            sv_span_take_line(text);
        }
    }
    return entries->terms > 0 ? entries->vocabulary.status : SV_FAIL(SV_ERROR_DATA, "there are no names");
}

static int32_t read_vocabulary(sv_raw_table *raw, const char *path, sv_raw_entries *entries) {
    sv_input input = {0};
    sv_lines lines = {0};
    const char *encoding =
        sv_option_given(raw->options, "encoding") ? sv_option_text(raw->options, "encoding") : NULL;
    int32_t status = sv_input_open(&input, &raw->pool, path);
    if (status == SV_OK)
        status = sv_lines_open(&lines, &input, encoding);
    if (status == SV_OK)
        status = take_terms(&lines, entries);
    sv_lines_close(&lines);
    sv_input_close(&input);
    return status == SV_OK ? SV_OK : sv_fail_within(status, path);
}

int32_t sv_finish_sparse(sv_table_reader *reader, sv_raw_entries *entries) {
    const char *path = sv_option_text(reader->raw.options, "vocabulary");
    if (path)
        SV_TRY(read_vocabulary(&reader->raw, path, entries));
    return sv_raw_settle_sparse(&reader->raw, entries);
}
