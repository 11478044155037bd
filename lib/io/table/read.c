/* The public calls that read a table, and the table of formats. */
#include "io/table/reader.h"

#include "base/numbers.h"
#include "io/table/foreign.h"

#include <string.h>

/* The layout is worked out from at least this much text. */
enum { HEAD_BYTES = 1 << 20, HEAD_LINES = 16 };
enum { MANY_COMMENTS = 10000, KEPT_COMMENTS = 100 };

/* A text format is recognised by its first lines, once they are decoded, and any other by its first bytes. */
typedef struct format {
    const char *name; /* in the option `format` */
    const char *magic;
    bool (*looks_like)(sv_span text);
    const char *refused, *what; /* options that do not apply, and to what */
    int32_t (*read)(sv_table_reader *reader);
} format;

#define NOT_FOR_SPARSE "label id weight columns ignore kind delimiter decimal header footer na sheet"

/* The last is for text that is none of the others. */
static const format formats[] = {
    {"npy", SV_NPY_MAGIC, NULL, "encoding delimiter decimal header skip footer na sheet", "a .npy file",
     sv_read_npy},
    {"fcs", "FCS?.?    ", NULL, "delimiter decimal header skip footer sheet", "an FCS file", sv_read_fcs},
    {"xlsx", "PK\3\4", NULL, "encoding delimiter", "a workbook", sv_read_xlsx},
    {"mtx", NULL, sv_looks_like_matrix_market, NOT_FOR_SPARSE " first_index", "a Matrix Market file",
     sv_read_matrix_market},
    {"libsvm", NULL, sv_looks_like_libsvm, NOT_FOR_SPARSE, "a LIBSVM file", sv_read_libsvm},
    {"arff", NULL, sv_looks_like_arff, "delimiter decimal header footer sheet", "an ARFF file", sv_read_arff},
    {"las", NULL, sv_looks_like_las, "delimiter decimal header footer sheet", "a LAS file", sv_read_las},
    {"lrn", NULL, sv_looks_like_lrn, "delimiter header sheet", "an ESOM file", sv_read_lrn},
    {"sompak", NULL, sv_looks_like_sompak, "delimiter header sheet", "a SOM_PAK file", sv_read_sompak},
    {"csv", NULL, NULL, "sheet", "delimited text", sv_read_delimited},
};

/* Empty cells, or a comment in whichever format the text has. */
static bool is_idle(const char *line) {
    return line[strspn(line, " \t,;")] == '\n' || (*line == '#' && strchr(" #\n", line[1]));
}

/* Drops all but the last few of a long run of such lines, which would leave the head no room for rows. */
static bool drop_idle_lines(sv_span *text) {
    sv_span kept = *text, rest = *text;
    for (; rest.start < rest.end && is_idle(rest.start); sv_span_take_line(&rest))
        if (rest.line - kept.line >= KEPT_COMMENTS)
            sv_span_take_line(&kept);
    if (kept.line - text->line < MANY_COMMENTS && kept.start - text->start < HEAD_BYTES / 2)
        return false;
    *text = kept;
    return true;
}

static int32_t load_head(sv_table_reader *reader) {
    sv_lines *lines = &reader->lines;
    sv_span *text = &lines->window;
    SV_TRY(sv_lines_open(lines, &reader->input,
                         sv_option_given(reader->raw.options, "encoding")
                             ? sv_option_text(reader->raw.options, "encoding")
                             : NULL));
    const int64_t skip = sv_option_integer(reader->raw.options, "skip", 0);
    for (bool wants_more = true; wants_more && !lines->ended;) {
        SV_TRY(sv_lines_extend(lines, HEAD_BYTES));
        while (text->line <= skip && text->start < text->end)
            sv_span_take_line(text);
        const bool dropped = drop_idle_lines(text);
        SV_TRY(sv_check_idle_lines(text->line - skip, 0));
        const int64_t size = text->end - text->start;
        wants_more =
            dropped || (size < SV_MOST_ROW_BYTES / 4 &&
                        (size < HEAD_BYTES / 2 || sv_count_lines(text->start, text->end) < HEAD_LINES));
    }
    return SV_OK;
}

/* Options that divide cells or find a header are for delimited text. */
static const format *format_of_text(const sv_table_reader *reader) {
    const sv_options *options = reader->raw.options;
    const bool delimited = sv_option_given(options, "delimiter") || sv_option_given(options, "header");
    const format *found = formats;
    while (found < formats + SV_COUNT(formats) - 1 &&
           (delimited || !found->looks_like || !found->looks_like(reader->lines.window)))
        found++;
    return found;
}

static int32_t read_input(sv_table_reader *reader) {
    const sv_options *options = reader->raw.options;
    const char *stated = sv_option_text(options, "format");
    const format *found = NULL;
    for (const format *row = formats; !found && row < formats + SV_COUNT(formats); row++)
        if (stated ? !strcmp(stated, row->name)
                   : row->magic && sv_input_starts_with(&reader->input, row->magic))
            found = row;
    if (!found || !found->magic || !sv_input_starts_with(&reader->input, found->magic))
        SV_TRY(sv_refuse_foreign(&reader->input, !found));
    if (!found || !found->magic) {
        SV_TRY(load_head(reader));
        found = found ? found : format_of_text(reader);
    }
    SV_TRY(sv_options_refuse(options, found->refused, found->what));
    if (found->read != sv_read_fcs)
        SV_TRY(sv_options_refuse(options, "compensate", found->what));
    return found->read(reader);
}

/* What to read: a path, or else bytes. */
typedef struct read_request {
    const char *path;
    const void *bytes;
    int64_t size;
    const char *const *names; /* the columns that are wanted, or NULL */
    int64_t count;
    struct sv_joining *joining;
    bool is_piece;
} read_request;

static int32_t read_table(read_request from, const sv_options *options, sv_table **table) {
    SV_REQUIRE(table);
    const char *path = from.path;
    sv_table_reader reader = {0};
    int32_t status = sv_raw_open(&reader.raw, options, from.names, from.count);
    if (status != SV_OK)
        return sv_raw_close(&reader.raw, status, table);
    reader.raw.joining = from.joining;
    reader.raw.has_no_descriptions = from.is_piece;
    status = path ? sv_input_open(&reader.input, &reader.raw.pool, path)
                  : sv_input_wrap(&reader.input, &reader.raw.pool, from.bytes, from.size);
    if (status == SV_OK)
        status = read_input(&reader);
    sv_lines_close(&reader.lines);
    sv_input_close(&reader.input);
    status = sv_raw_close(&reader.raw, status, table);
    if (status == SV_OK || !path)
        return status;
    return sv_fail_within(status, strcmp(path, "-") != 0 ? path : "standard input");
}

int32_t sv_read_part(const char *path, const sv_options *options, struct sv_joining *joining,
                     sv_table **notes) {
    return read_table((read_request){.path = path, .joining = joining}, options, notes);
}

int32_t sv_read_piece(const char *path, const sv_options *options, sv_table **table) {
    return read_table((read_request){.path = path, .is_piece = true}, options, table);
}

static int32_t check_names(const char *const *names, int64_t count) {
    SV_REQUIRE(names);
    if (count < 1)
        return SV_FAIL(SV_ERROR_ARGUMENT, "no columns are asked for");
    for (int64_t i = 0; i < count; i++)
        SV_REQUIRE(names[i]);
    return SV_OK;
}

static int32_t check_bytes(const void *bytes, int64_t size) {
    SV_REQUIRE(bytes);
    return size < 0 ? SV_FAIL(SV_ERROR_ARGUMENT, "the size is negative") : SV_OK;
}

int32_t sv_table_read(const char *path, const sv_options *options, sv_table **table) {
    SV_REQUIRE(path);
    return read_table((read_request){.path = path}, options, table);
}

int32_t sv_table_parse(const void *bytes, int64_t size, const sv_options *options, sv_table **table) {
    SV_TRY(check_bytes(bytes, size));
    return read_table((read_request){.bytes = bytes, .size = size}, options, table);
}

int32_t sv_table_read_columns(const char *path, const char *const *names, int64_t count,
                              const sv_options *options, sv_table **table) {
    SV_REQUIRE(path);
    SV_TRY(check_names(names, count));
    return read_table((read_request){.path = path, .names = names, .count = count}, options, table);
}

int32_t sv_table_parse_columns(const void *bytes, int64_t size, const char *const *names, int64_t count,
                               const sv_options *options, sv_table **table) {
    SV_TRY(check_bytes(bytes, size));
    SV_TRY(check_names(names, count));
    return read_table((read_request){.bytes = bytes, .size = size, .names = names, .count = count}, options,
                      table);
}
