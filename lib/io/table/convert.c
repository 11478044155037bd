#include "io/table/convert.h"

#include <string.h>

int32_t sv_converter_make(sv_converter *converter, const sv_table_reader *reader, sv_pool *pool) {
    converter->texts = SV_NEW(pool, reader->raw.width, sv_buffer);
    converter->grouped = SV_NEW(pool, reader->raw.width, bool);
    converter->row = SV_NEW(pool, reader->raw.slots, double);
    converter->shaped_cells = SV_NEW(pool, reader->raw.width, char *);
    return pool->status;
}

void sv_converter_release(sv_converter *converter, const sv_table_reader *reader) {
    for (int64_t column = 0; converter->texts && column < reader->raw.width; column++)
        sv_buffer_release(&converter->texts[column]);
    sv_buffer_release(&converter->values);
    sv_buffer_release(&converter->oddities);
    sv_buffer_release(&converter->odd_texts);
    sv_splitter_release(&converter->splitter);
}

/* A converter meets its lines in order, so its first sighting is its earliest. */
static void sight(sv_sightings *sightings, int64_t line) {
    if (sightings->count++ == 0)
        sightings->line = line;
}

static void convert_cell(sv_converter *converter, const sv_raw_table *raw, int64_t column, const char *text) {
    const sv_raw_column *own = &raw->columns[column];
    double *value = &converter->row[own->slot];
    sv_cell_kind kind = SV_CELL_NUMBER;
    if (own->notation.unit || raw->gaps.has_numbers ||
        !sv_number_read_plain(text, own->notation.mark, value)) {
        sv_number number;
        kind = sv_cell_read(text, &raw->gaps, &own->notation, &number);
        *value = number.value;
        converter->grouped[column] |= number.grouped;
    }
    if (kind == SV_CELL_NUMBER ? sv_is_code(text, *value) : kind != SV_CELL_MISSING) {
        sv_buffer_append(&converter->oddities, &(sv_oddity){converter->rows, column, 0}, sizeof(sv_oddity));
        sv_buffer_append(&converter->odd_texts, text, (int64_t)strlen(text) + 1);
    }
}

static int32_t convert_row(sv_converter *converter, const sv_raw_table *raw, const sv_record *record) {
    for (int64_t column = 0; column < raw->width; column++) {
        const char *text = column < record->count ? record->cells[column] : "";
        if (*text == '#' && raw->columns[column].need != SV_NO_CELLS && sv_is_spreadsheet_error(text))
            sight(&converter->errors, record->text.line);
        if (raw->columns[column].slot >= 0) {
            convert_cell(converter, raw, column, text);
        } else if (raw->columns[column].has_texts) {
            sv_buffer_append(&converter->texts[column], text, (int64_t)strlen(text) + 1);
            SV_TRY(converter->texts[column].status);
        }
    }
    const int64_t line = record->text.line;
    if (converter->rows == 0 || line != converter->last_line + 1)
        sv_buffer_append(&converter->oddities, &(sv_oddity){converter->rows, -1, line}, sizeof(sv_oddity));
    converter->rows++;
    converter->last_line = line;
    sv_buffer_append(&converter->values, converter->row, raw->slots * (int64_t)sizeof(double));
    SV_TRY(converter->oddities.status);
    SV_TRY(converter->odd_texts.status);
    return converter->values.status;
}

static int32_t wrong_length(const sv_table_reader *reader, const sv_record *record) {
    const bool is_long = record->count > reader->needed;
    const char *hint =
        !reader->by_hand ? ""
        : record->count == 1 && record->text.line == reader->first_line && !reader->raw.headed
            ? "; give " SV_BARE_OPTION("format") "=sompak if it is SOM_PAK's dimension, "
                                                 "or else " SV_OPTION("skip")
        : is_long
            ? "; a cell that holds the delimiter needs quotes, and " SV_OPTION("delimiter") " sets another"
            : "; if it is no row, pass over lines above or below the table "
              "with " SV_OPTION("skip") " or " SV_OPTION("footer");
    return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, record->text.line,
                           " has %" PRId64 " %s, and the table has %" PRId64 " columns: %s%s", record->count,
                           record->count == 1 ? "cell" : "cells",
                           reader->shape_record ? reader->needed : reader->raw.width,
                           sv_excerpt_of_line(record->text.start).text, hint);
}

static int32_t convert_record(sv_converter *converter, const sv_table_reader *reader, sv_record record) {
    if (sv_is_comment(reader, &record)) {
        sight(&converter->comments, record.text.line);
        return SV_OK;
    }
    SV_TRY(sv_record_check(&record));
    if (record.filled == 0) {
        if (record.count == reader->raw.width)
            sight(&converter->empty_rows, record.text.line);
        return SV_OK;
    }
    if (!sv_row_fits(reader, &record))
        return wrong_length(reader, &record);
    if (reader->shape_record)
        reader->shape_record(reader, &record, converter->shaped_cells);
    return convert_row(converter, &reader->raw, &record);
}

int32_t sv_convert(sv_converter *converter, const sv_table_reader *reader, sv_span run) {
    converter->rows = converter->values.size = converter->oddities.size = converter->odd_texts.size = 0;
    for (int64_t column = 0; column < reader->raw.width; column++)
        converter->texts[column].size = 0;
    int64_t records = 0;
    for (; run.start < run.end; records++) {
        SV_TRY(sv_split_next(&converter->splitter, &run, reader->delimiter));
        SV_TRY(convert_record(converter, reader, converter->splitter.record));
    }
    converter->idle_lines = records - converter->rows;
    return SV_OK;
}
