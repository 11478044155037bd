/* The public calls that read a table, and the table of formats. */
#include "io/table/reader.h"

#include "base/numbers.h"

#include <string.h>

/* The layout is worked out from at least this much text. */
enum { HEAD_BYTES = 1 << 20, HEAD_LINES = 16 };

/* A text format is recognised by its first lines, once they are decoded, and any other by its first bytes. */
typedef struct format {
    const char *name; /* in the option `format` */
    const char *magic;
    bool (*looks_like)(sv_span text);
    const char *refused, *what; /* options that do not apply, and to what */
    int32_t (*read)(sv_reader *reader);
} format;

/* The last is for text that is none of the others. */
static const format formats[] = {
    {"npy", SV_NPY_MAGIC, NULL, "encoding delimiter decimal header skip footer na", "a .npy file",
     sv_read_npy},
    {"lrn", NULL, sv_looks_like_lrn, "delimiter header", "an ESOM file", sv_read_lrn},
    {"sompak", NULL, sv_looks_like_sompak, "delimiter header", "a SOM_PAK file", sv_read_sompak},
    {"csv", NULL, NULL, "", "delimited text", sv_read_delimited},
};

static int32_t refuse_other_files(const sv_input *input) {
    static const struct {
        const char *magic, *what;
    } others[] = {
        {"PK\3\4", "an Excel workbook (.xlsx) or another zip archive; save the sheet as CSV, or unpack it"},
        {"\xD0\xCF\x11\xE0", "an Excel workbook (.xls); save the sheet as CSV"},
        {"PAR1\x15", "a Parquet file; save the table as CSV or .npy"},
        {"\x89HDF", "an HDF5 file; save the table as CSV or .npy"},
        {"%PDF-", "a PDF document; save the table as CSV"},
        {"BZh91AY", "compressed with bzip2; unpack it, or use gzip"},
        {"\xFD"
         "7zXZ",
         "compressed with xz; unpack it, or use gzip"},
        {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it, or use gzip"},
    };
    for (int64_t i = 0; i < SV_COUNT(others); i++)
        if (sv_input_starts_with(input, others[i].magic))
            return SV_FAIL(SV_ERROR_FORMAT, "this is %s", others[i].what);
    return SV_OK;
}

static int32_t load_head(sv_reader *reader) {
    sv_lines *lines = &reader->lines;
    sv_span *text = &lines->window;
    SV_TRY(sv_lines_open(lines, &reader->input,
                         sv_option_given(reader->raw.options, "encoding")
                             ? sv_option_text(reader->raw.options, "encoding")
                             : NULL));
    const int64_t skip = sv_option_integer(reader->raw.options, "skip", 0);
    do {
        SV_TRY(sv_lines_extend(lines, HEAD_BYTES));
        while (text->line <= skip && text->start < text->end)
            sv_span_take_line(text);
    } while (
        !lines->ended && text->end - text->start < SV_MOST_ROW_BYTES / 4 &&
        (text->end - text->start < HEAD_BYTES / 2 || sv_count_lines(text->start, text->end) < HEAD_LINES));
    return SV_OK;
}

/* Options that divide cells or find a header are for delimited text. */
static const format *format_of_text(const sv_reader *reader) {
    const sv_options *options = reader->raw.options;
    const bool delimited = sv_option_given(options, "delimiter") || sv_option_given(options, "header");
    const format *found = formats;
    while (found < formats + SV_COUNT(formats) - 1 &&
           (delimited || !found->looks_like || !found->looks_like(reader->lines.window)))
        found++;
    return found;
}

static int32_t read_input(sv_reader *reader) {
    const sv_options *options = reader->raw.options;
    const char *stated = sv_option_text(options, "format");
    const format *found = NULL;
    for (const format *row = formats; !found && row < formats + SV_COUNT(formats); row++)
        if (stated ? !strcmp(stated, row->name)
                   : row->magic && sv_input_starts_with(&reader->input, row->magic))
            found = row;
    if (!found || !found->magic) {
        SV_TRY(refuse_other_files(&reader->input));
        SV_TRY(load_head(reader));
        found = found ? found : format_of_text(reader);
    }
    SV_TRY(sv_options_refuse(options, found->refused, found->what));
    return found->read(reader);
}

/* From `path`, or from `bytes` if that is NULL. */
static int32_t read_table(const char *path, const void *bytes, int64_t size, const char *const *names,
                          int64_t count, const sv_options *options, sv_table **table) {
    SV_REQUIRE(table);
    sv_reader reader = {0};
    int32_t status = sv_raw_open(&reader.raw, options, names, count);
    if (status != SV_OK)
        return sv_raw_close(&reader.raw, status, table);
    status = path ? sv_input_open(&reader.input, &reader.raw.pool, path)
                  : sv_input_wrap(&reader.input, &reader.raw.pool, bytes, size);
    if (status == SV_OK)
        status = read_input(&reader);
    sv_lines_close(&reader.lines);
    sv_input_close(&reader.input);
    status = sv_raw_close(&reader.raw, status, table);
    if (status == SV_OK || !path)
        return status;
    return sv_fail_within(status, strcmp(path, "-") != 0 ? path : "standard input");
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
    return read_table(path, NULL, 0, NULL, 0, options, table);
}

int32_t sv_table_parse(const void *bytes, int64_t size, const sv_options *options, sv_table **table) {
    SV_TRY(check_bytes(bytes, size));
    return read_table(NULL, bytes, size, NULL, 0, options, table);
}

int32_t sv_table_read_columns(const char *path, const char *const *names, int64_t count,
                              const sv_options *options, sv_table **table) {
    SV_REQUIRE(path);
    SV_TRY(check_names(names, count));
    return read_table(path, NULL, 0, names, count, options, table);
}

int32_t sv_table_parse_columns(const void *bytes, int64_t size, const char *const *names, int64_t count,
                               const sv_options *options, sv_table **table) {
    SV_TRY(check_bytes(bytes, size));
    SV_TRY(check_names(names, count));
    return read_table(NULL, bytes, size, names, count, options, table);
}
