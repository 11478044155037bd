/* The public calls that read a table, and the choice of its format. */
#include "io/table/reader.h"

#include "base/numbers.h"

#include <string.h>

/* The layout is worked out from at least this much text. */
enum { HEAD_BYTES = 1 << 20, HEAD_LINES = 16 };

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
    SV_TRY(sv_lines_open(
        lines, &reader->input,
        sv_option_given(reader->options, "encoding") ? sv_option_text(reader->options, "encoding") : NULL));
    const int64_t skip = sv_option_integer(reader->options, "skip", 0);
    do {
        SV_TRY(sv_lines_extend(lines, HEAD_BYTES));
        while (text->line <= skip && text->start < text->end)
            sv_span_take_line(text);
    } while (
        !lines->ended && text->end - text->start < SV_MOST_ROW_BYTES / 4 &&
        (text->end - text->start < HEAD_BYTES / 2 || sv_count_lines(text->start, text->end) < HEAD_LINES));
    return SV_OK;
}

static sv_table_format format_of_text(const sv_reader *reader) {
    const sv_span text = reader->lines.window;
    if (sv_option_given(reader->options, "delimiter") || sv_option_given(reader->options, "header"))
        return SV_DELIMITED;
    return sv_looks_like_lrn(text) ? SV_LRN : sv_looks_like_sompak(text) ? SV_SOMPAK : SV_DELIMITED;
}

static int32_t read_head(sv_reader *reader) {
    if (reader->format == SV_ANY_FORMAT)
        reader->format = format_of_text(reader);
    if (reader->format == SV_DELIMITED) {
        SV_TRY(sv_find_delimiter(reader));
        return sv_find_header(reader);
    }
    const bool lrn = reader->format == SV_LRN;
    SV_TRY(sv_options_refuse(reader->options, "delimiter header", lrn ? "an ESOM file" : "a SOM_PAK file"));
    return lrn ? sv_read_lrn_head(reader) : sv_read_sompak_head(reader);
}

static int32_t read_text(sv_reader *reader) {
    SV_TRY(refuse_other_files(&reader->input));
    SV_TRY(sv_gaps_make(&reader->gaps, &reader->pool, sv_option_text(reader->options, "na")));
    SV_TRY(load_head(reader));
    SV_TRY(read_head(reader));
    SV_TRY(sv_survey_columns(reader));
    SV_TRY(sv_read_rows(reader));
    SV_TRY(sv_judge_columns(reader));
    return sv_check_totals(reader);
}

static int32_t read_input(sv_reader *reader) {
    SV_TRY(sv_resize(&reader->table, 1, sizeof *reader->table));
    *reader->table = (sv_table){0};
    reader->id = reader->label = reader->weight = -1;
    reader->format = sv_option_choice(reader->options, "format", SV_ANY_FORMAT);
    if (reader->format == SV_ANY_FORMAT && sv_input_starts_with(&reader->input, SV_NPY_MAGIC))
        reader->format = SV_NPY;
    SV_TRY(reader->format == SV_NPY ? sv_read_npy(reader) : read_text(reader));
    SV_TRY(sv_set_labels(reader));
    SV_TRY(sv_set_ids(reader));
    SV_TRY(sv_list_columns(reader));
    SV_TRY(reader->table->pool.status);
    return reader->table->notes.status;
}

static void release_reader(sv_reader *reader) {
    for (int64_t column = 0; reader->table && column < reader->table->width; column++)
        sv_buffer_release(&reader->columns[column].text);
    sv_lines_close(&reader->lines);
    sv_input_close(&reader->input);
    sv_pool_release(&reader->pool);
}

/* From `path`, or from `bytes` if that is NULL. */
static int32_t read_table(sv_reader *reader, const char *path, const void *bytes, int64_t size,
                          sv_table **table) {
    SV_REQUIRE(table);
    *table = NULL;
    SV_TRY(sv_options_allow_topic(reader->options, "table", "reading a table"));
    int32_t status = path ? sv_input_open(&reader->input, &reader->pool, path)
                          : sv_input_wrap(&reader->input, &reader->pool, bytes, size);
    if (status == SV_OK)
        status = read_input(reader);
    release_reader(reader);
    if (status == SV_OK) {
        *table = reader->table;
        return SV_OK;
    }
    sv_table_destroy(reader->table);
    return path ? sv_fail_within(status, strcmp(path, "-") != 0 ? path : "standard input") : status;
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
    return read_table(&(sv_reader){.options = options}, path, NULL, 0, table);
}

int32_t sv_table_parse(const void *bytes, int64_t size, const sv_options *options, sv_table **table) {
    SV_TRY(check_bytes(bytes, size));
    return read_table(&(sv_reader){.options = options}, NULL, bytes, size, table);
}

int32_t sv_table_read_columns(const char *path, const char *const *names, int64_t count,
                              const sv_options *options, sv_table **table) {
    SV_REQUIRE(path);
    SV_TRY(check_names(names, count));
    return read_table(&(sv_reader){.options = options, .wanted = names, .wanted_count = count}, path, NULL, 0,
                      table);
}

int32_t sv_table_parse_columns(const void *bytes, int64_t size, const char *const *names, int64_t count,
                               const sv_options *options, sv_table **table) {
    SV_TRY(check_bytes(bytes, size));
    SV_TRY(check_names(names, count));
    return read_table(&(sv_reader){.options = options, .wanted = names, .wanted_count = count}, NULL, bytes,
                      size, table);
}
