/* Matrix Market's coordinate format: a banner, the size, and then a line for each entry. */
#include "io/table/sparse.h"

#include "base/text.h"

/* Rows without entries cost the file nothing, so a few bytes could claim gigabytes. */
enum { MOST_SPARE_ROWS = 1000000 };

#define BANNER "%%matrixmarket"

typedef struct market {
    bool has_values;
    double mirror; /* what an entry is multiplied by across the diagonal; 0 if it is not copied there */
    int64_t rows, columns, entries;
} market;

bool sv_looks_like_matrix_market(sv_span text) {
    return text.start < text.end && sv_starts_with(text.start, BANNER);
}

static int32_t read_choice(const sv_line_reader *lines, char **rest, const char *choices, int *choice) {
    const char *word = sv_next_word(rest);
    *choice = word ? sv_word_index(choices, '|', word) : -1;
    if (*choice >= 0)
        return SV_OK;
    return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line, ": the banner has \"%s\" where only %s can be read",
                           sv_excerpt_of(word ? word : "").text, choices);
}

static int32_t read_banner(sv_line_reader *lines, market *file) {
    SV_TRY(sv_next_line(lines));
    if (!lines->text || !sv_starts_with(lines->text, BANNER))
        return SV_FAIL(SV_ERROR_FORMAT, "a Matrix Market file begins with %%%%MatrixMarket");
    char *rest = lines->text + strlen(BANNER);
    for (char *letter = rest; *letter; letter++)
        *letter = (char)sv_lower(*letter);
    int choice;
    SV_TRY(read_choice(lines, &rest, "matrix", &choice));
    SV_TRY(read_choice(lines, &rest, "coordinate", &choice));
    SV_TRY(read_choice(lines, &rest, "pattern|real|integer|unsigned-integer|double", &choice));
    file->has_values = choice > 0;
    SV_TRY(read_choice(lines, &rest, "skew-symmetric|general|symmetric", &choice));
    file->mirror = choice - 1;
    return SV_OK;
}

static int32_t check_ended(const sv_line_reader *lines, char *rest) {
    const char *word = sv_next_word(&rest);
    return word ? SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line, " goes on with \"%s\"",
                                  sv_excerpt_of(word).text)
                : SV_OK;
}

static int32_t read_size(sv_line_reader *lines, market *file) {
    SV_TRY(sv_next_line(lines));
    char *rest = lines->text;
    if (!rest)
        return SV_FAIL(SV_ERROR_FORMAT, "the file ends before its size");
    SV_TRY(sv_read_index(lines, sv_next_word(&rest), "number of rows", 1, INT32_MAX, &file->rows));
    SV_TRY(sv_read_index(lines, sv_next_word(&rest), "number of columns", 1, INT32_MAX, &file->columns));
    SV_TRY(sv_read_index(lines, sv_next_word(&rest), "number of entries", 0, INT64_MAX / 16, &file->entries));
    if (file->mirror != 0 && file->rows != file->columns)
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line, ": %s", "a symmetric matrix must be square");
    if (file->rows > 2 * file->entries + MOST_SPARE_ROWS)
        return SV_FAIL_ON_LINE(SV_ERROR_LIMIT, lines->line, ": over %d of the rows have no entry",
                               MOST_SPARE_ROWS);
    return check_ended(lines, rest);
}

static int32_t read_entry(const sv_line_reader *lines, const market *file, sv_buffer *list) {
    char *rest = lines->text;
    int64_t row, column;
    double value = 1;
    SV_TRY(sv_read_index(lines, sv_next_word(&rest), "row", 1, file->rows, &row));
    SV_TRY(sv_read_index(lines, sv_next_word(&rest), "column", 1, file->columns, &column));
    if (file->has_values)
        SV_TRY(sv_read_value(lines, sv_next_word(&rest), &value));
    SV_TRY(check_ended(lines, rest));
    sv_buffer_append(list, &(sv_raw_entry){(int32_t)row - 1, (int32_t)column, value}, sizeof(sv_raw_entry));
    if (file->mirror != 0 && row != column)
        sv_buffer_append(list, &(sv_raw_entry){(int32_t)column - 1, (int32_t)row, file->mirror * value},
                         sizeof(sv_raw_entry));
    return list->status;
}

int32_t sv_read_matrix_market(sv_table_reader *reader) {
    SV_SCOPED_LINE_READER(lines, reader, '\0');
    SV_SCOPED_ENTRIES(entries);
    market file;
    SV_TRY(read_banner(&lines, &file));
    lines.comment = '%';
    SV_TRY(read_size(&lines, &file));
    for (int64_t entry = 0; entry < file.entries; entry++) {
        SV_TRY(sv_next_line(&lines));
        if (!lines.text)
            return SV_FAIL(SV_ERROR_FORMAT, "the file ends after %" PRId64 " of its %" PRId64 " entries",
                           entry, file.entries);
        SV_TRY(read_entry(&lines, &file, &entries.list));
    }
    SV_TRY(sv_next_line(&lines));
    if (lines.text)
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines.line,
                               " is past the %" PRId64 " entries that the size states", file.entries);
    reader->raw.rows = file.rows;
    entries.first_index = 1;
    entries.width = file.columns;
    return sv_finish_sparse(reader, &entries);
}
