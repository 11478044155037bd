/* The format of LIBSVM and SVMlight: a line is a label, and then INDEX:VALUE for each cell that is not 0. */
#include "io/table/sparse.h"

#include "base/numbers.h"
#include "base/text.h"

enum { TELLING_LINES = 20 };

#define NUMERALS "0123456789"

/* A leading zero, as in 08:30 or 12:05, makes it a time of day. */
static bool is_padded(const char *number) {
    return number[0] == '0' && sv_is_digit(number[1]);
}

/* The reader refuses nan and inf by name, which it can only do if they are no sign of another format. */
static bool looks_like_value(const char *start, const char *end) {
    char word[sizeof "infinity"];
    const char *letters = start + (*start == '-' || *start == '+');
    return start + strspn(start, NUMERALS "+-.eE") == end ||
           (sv_format(word, sizeof word, "%.*s", (int)(end - letters), letters) < (int)sizeof word &&
            sv_is_one_of(word, "nan inf infinity"));
}

/* The pairs on a line, or -1 if it has anything else after its label. */
static int64_t count_pairs(const char *at) {
    int64_t pairs = 0;
    for (bool is_first = true; !strchr("\n#", *(at += strspn(at, SV_BLANKS))); is_first = false) {
        const size_t length = strcspn(at, SV_BLANKS "\n#"), digits = strspn(at, NUMERALS);
        const char *value = at + digits + 1;
        if (digits > 0 && at[digits] == ':' && !is_padded(at) && !is_padded(value) && length > digits + 1 &&
            looks_like_value(value, at + length))
            pairs++;
        else if (is_first ? strspn(at, NUMERALS "+-.eE,") != length : !sv_starts_with(at, "qid:"))
            return -1;
        at += length;
    }
    return pairs;
}

bool sv_looks_like_libsvm(sv_span text) {
    int64_t most = 0;
    for (int lines = 0; text.start < text.end && lines < TELLING_LINES; sv_span_take_line(&text)) {
        const int64_t pairs = count_pairs(text.start);
        if (pairs < 0)
            return false;
        most = sv_max(most, pairs);
        lines += pairs > 0;
    }
    return most > 0;
}

typedef struct indices {
    int64_t allowed;     /* the least that may be */
    int64_t least, most; /* of those met */
} indices;

static int32_t read_row(sv_line_reader *lines, sv_raw_entries *entries, indices *met) {
    sv_raw_table *raw = &lines->reader->raw;
    if (raw->rows == INT32_MAX)
        return SV_FAIL(SV_ERROR_LIMIT, "there are more rows than the limit of %d", INT32_MAX);
    char *rest = lines->text;
    rest[strcspn(rest, "#")] = '\0';
    const bool has_label = rest[strcspn(rest, SV_BLANKS ":")] != ':';
    const char *label = has_label ? sv_next_word(&rest) : "";
    SV_TRY(sv_raw_add_text(raw, 0, label, (int64_t)strlen(label)));
    int64_t last = -1;
    for (char *word; (word = sv_next_word(&rest));) {
        char *colon = strchr(word, ':');
        if (!colon)
            return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line, ": \"%s\" is not INDEX:VALUE",
                                   sv_excerpt_of(word).text);
        *colon = '\0';
        if (!strcmp(word, "qid"))
            continue;
        int64_t index;
        double value;
        SV_TRY(sv_read_index(lines, word, "index", met->allowed, INT32_MAX, &index));
        SV_TRY(sv_read_value(lines, colon + 1, &value));
        if (index <= last)
            return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line,
                                   ": the index %" PRId64 " follows %" PRId64 ", and they must rise", index,
                                   last);
        last = index;
        *met = (indices){met->allowed, sv_min(met->least, index), sv_max(met->most, index)};
        sv_buffer_append(&entries->list, &(sv_raw_entry){(int32_t)raw->rows, (int32_t)index, value},
                         sizeof(sv_raw_entry));
    }
    raw->rows++;
    return entries->list.status;
}

/* LIBSVM counts from 1, and scikit-learn from 0. New rows that lack an index 0 count as the model's rows did.
 */
static int64_t first_index(const sv_raw_table *raw, indices met) {
    if (sv_option_text(raw->options, "first_index"))
        return met.allowed;
    if (met.least == 0)
        return 0;
    if (raw->model && raw->model->first_index)
        return strcmp(raw->model->first_index, "0") != 0;
    if (raw->wanted && !strcmp(raw->wanted[0], "x0")) /* columns are named as they were counted */
        return 0;
    if (raw->wanted ? strcmp(raw->wanted[0], "x1") != 0 : sv_option_given(raw->options, "vocabulary"))
        sv_raw_note(raw, "no index is 0, so the first column is taken "
                         "as 1; " SV_OPTION("first_index") " says which it is");
    return 1;
}

int32_t sv_read_libsvm(sv_table_reader *reader) {
    sv_raw_table *raw = &reader->raw;
    SV_SCOPED_LINE_READER(lines, reader, '#');
    SV_SCOPED_ENTRIES(entries);
    indices met = {sv_option_integer(raw->options, "first_index", 0), INT64_MAX, 0};
    SV_TRY(sv_raw_expect_labels(raw));
    SV_TRY(sv_next_line(&lines));
    while (lines.text) {
        SV_TRY(read_row(&lines, &entries, &met));
        SV_TRY(sv_next_line(&lines));
    }
    entries.first_index = first_index(raw, met);
    entries.width = met.most + 1 - entries.first_index;
    entries.may_be_wider = true;
    return sv_finish_sparse(reader, &entries);
}
