/* Well logs in the Log ASCII Standard 1.2 and 2.0: sections that start with ~, of which ~A holds the rows. */
#include "io/table/by_line.h"

#include "base/matrix.h"
#include "base/text.h"

typedef struct log_head {
    sv_buffer names; /* const char * */
    bool wrapped, has_null;
} log_head;

bool sv_looks_like_las(sv_span text) {
    const char *word = sv_first_word(text, '#');
    if (!word || !sv_starts_with(word, "~v"))
        return false;
    sv_span_take(&text, strchr(word, '\n') + 1);
    word = sv_first_word(text, '#');
    return word && (sv_starts_with(word, "vers") || sv_starts_with(word, "wrap"));
}

/* "MNEM.UNIT VALUE : DESCRIPTION". The values that are needed are single words, which some programs set where
 * the unit belongs. */
static char *value_after(char *dot) {
    char *unit = dot + 1, *unit_end = unit + strcspn(unit, SV_BLANKS ":");
    char *value = unit_end + strspn(unit_end, SV_BLANKS);
    value = *value && *value != ':' ? value : unit;
    value[strcspn(value, SV_BLANKS ":")] = '\0';
    return value;
}

static int32_t add_curve(sv_raw_table *raw, log_head *head, const char *name) {
    if (head->names.size == SV_MOST_COLUMNS * (int64_t)sizeof name)
        return SV_FAIL(SV_ERROR_LIMIT, "there are more curves than the limit of %d", SV_MOST_COLUMNS);
    name = sv_pool_text(&raw->pool, name);
    sv_buffer_append(&head->names, &name, sizeof name);
    SV_TRY(raw->pool.status);
    return head->names.status;
}

static int32_t read_entry(sv_line_reader *lines, char section, log_head *head) {
    sv_raw_table *raw = &lines->reader->raw;
    char *dot = strchr(lines->text, '.');
    if (!dot && section == 'c')
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, lines->line,
                               " names a curve without the dot before its unit: %s",
                               sv_excerpt_of(lines->text).text);
    lines->idle += section != 'c';
    if (!dot)
        return SV_OK;
    const char *value = value_after(dot), *name = sv_trim(lines->text, dot - lines->text);
    if (section == 'c')
        return add_curve(raw, head, name);
    if (section == 'v' && sv_same_words(name, "vers") && *value == '3')
        return SV_FAIL(SV_ERROR_FORMAT,
                       "this is LAS 3.0, which is not read; convert it with: python3 -c \"import "
                       "lasio; lasio.read('FILE').df().to_csv('table.csv')\"");
    head->wrapped |= section == 'v' && sv_same_words(name, "wrap") && sv_lower(*value) == 'y';
    if (section != 'w' || !sv_same_words(name, "null") || !*value || head->has_null)
        return SV_OK;
    head->has_null = true;
    return sv_raw_add_gaps(raw, value);
}

static int32_t read_head(sv_line_reader *lines, log_head *head) {
    for (char section = 0; section != 'a';) {
        SV_TRY(sv_next_line(lines));
        if (!lines->text)
            return SV_FAIL(SV_ERROR_FORMAT, "a LAS file has its rows in a section ~A, and this has none");
        if (*lines->text == '~') {
            section = sv_lower(lines->text[1]);
            lines->idle++;
        } else {
            SV_TRY(read_entry(lines, section, head));
        }
    }
    return head->names.size > 0 ? SV_OK : SV_FAIL(SV_ERROR_FORMAT, "no section ~C names the curves");
}

/* Appends the line's words, each with its terminator, and returns how many they are. */
static int64_t take_words(const char *text, sv_buffer *words) {
    int64_t count = 0;
    for (; *text; count++, text += strspn(text, SV_BLANKS)) {
        const int64_t length = (int64_t)strcspn(text, SV_BLANKS);
        sv_buffer_append(words, text, length);
        sv_buffer_append(words, "", 1);
        text += length;
    }
    return count;
}

/* A wrapped step must start as the first did. Else one lost value would shift all that follow. */
static int32_t read_steps(sv_line_reader *lines, bool wrapped) {
    sv_raw_table *raw = &lines->reader->raw;
    SV_SCOPED_BUFFER(words);
    const char **cells = SV_NEW(&raw->pool, raw->width, const char *);
    SV_TRY(raw->pool.status);
    SV_TRY(sv_next_line(lines));
    for (bool index_alone = false; lines->text; words.size = 0) {
        const int64_t line = lines->line;
        int64_t count = take_words(lines->text, &words);
        index_alone |= raw->rows == 0 && count == 1;
        const bool goes_on = wrapped && (count == 1 || !index_alone);
        SV_TRY(sv_next_line(lines));
        while (goes_on && count < raw->width && lines->text) {
            count += take_words(lines->text, &words);
            SV_TRY(sv_next_line(lines));
        }
        SV_TRY(words.status);
        if (count != raw->width || (wrapped && !goes_on))
            return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, line,
                                   " starts a step of %" PRId64 " values, and there are %" PRId64 " curves%s",
                                   count, raw->width, wrapped ? "; a value above may be lost" : "");
        for (int64_t column = 0; column < count; column++)
            cells[column] = column == 0 ? words.data : strchr(cells[column - 1], '\0') + 1;
        SV_TRY(sv_deliver_cells(lines->reader, cells, line));
    }
    return SV_OK;
}

int32_t sv_read_las(sv_table_reader *reader) {
    sv_raw_table *raw = &reader->raw;
    SV_SCOPED_LINE_READER(lines, reader, '#');
    log_head head = {0};
    int32_t status = read_head(&lines, &head);
    if (status == SV_OK)
        status = sv_raw_name_columns(raw, (const char *const *)head.names.data,
                                     head.names.size / (int64_t)sizeof(char *));
    sv_buffer_release(&head.names);
    SV_TRY(status);
    for (int64_t column = 0; column < raw->width; column++)
        sv_raw_declare(raw, column, SV_NUMBER);
    raw->id = raw->width > 1 ? 0 : -1;
    SV_TRY(sv_choose_cells(raw));
    SV_TRY(read_steps(&lines, head.wrapped));
    return sv_raw_settle(raw);
}
