/* One reading of a file, and its stages in the order that they run. */
#ifndef SV_IO_TABLE_READER_H
#define SV_IO_TABLE_READER_H

#include "base/options.h"
#include "data/raw_table.h"
#include "io/table/preview.h"

#include <inttypes.h>

#define SV_NPY_MAGIC "\x93NUMPY"

/* How often something was met, and where first. */
typedef struct sv_sightings {
    int64_t count, line;
} sv_sightings;

typedef struct sv_table_reader sv_table_reader;

struct sv_table_reader {
    sv_raw_table raw;
    sv_input input;
    sv_lines lines;

    /* How a text format writes its rows. */
    char delimiter;
    int64_t needed;    /* cells that a row must have; any others are empty columns at the end */
    bool by_hand;      /* people edit it, so it may have titles, footers and thousands separators */
    bool shows_points; /* its decimal mark is known to be the point */

    /* Where a row may go on past `needed` cells, this brings it to the table's width, in `cells`. */
    void (*shape_record)(const sv_table_reader *reader, sv_record *record, char **cells);

    const char **notation_notes; /* by column: to be shown if it turns out an attribute of numbers */
    int64_t first_line, last_line, footer_rows;
    sv_sightings called_totals; /* last rows named Total, Mean or the like */
};

/* One of several files: as a part of `joining`, which leaves only notes in the table, or again as a piece. */
int32_t sv_read_part(const char *path, const sv_options *options, struct sv_joining *joining,
                     sv_table **notes);
int32_t sv_read_piece(const char *path, const sv_options *options, sv_table **table);

/* The formats. Each reads the input to its end, and settles the table. */
int32_t sv_read_npy(sv_table_reader *reader);
int32_t sv_read_fcs(sv_table_reader *reader);
bool sv_looks_like_sompak(sv_span text);
int32_t sv_read_sompak(sv_table_reader *reader);
bool sv_looks_like_lrn(sv_span text);
int32_t sv_read_lrn(sv_table_reader *reader);
bool sv_looks_like_arff(sv_span text);
int32_t sv_read_arff(sv_table_reader *reader);
bool sv_looks_like_las(sv_span text);
int32_t sv_read_las(sv_table_reader *reader);
bool sv_looks_like_libsvm(sv_span text);
int32_t sv_read_libsvm(sv_table_reader *reader);
bool sv_looks_like_matrix_market(sv_span text);
int32_t sv_read_matrix_market(sv_table_reader *reader);
int32_t sv_read_xlsx(sv_table_reader *reader);
int32_t sv_read_delimited(sv_table_reader *reader);

int32_t sv_find_delimiter(sv_table_reader *reader);

/* All of delimited text once its delimiter is known. */
int32_t sv_read_divided(sv_table_reader *reader);

/* Names the columns, and takes the lines above the first row. */
int32_t sv_find_header(sv_table_reader *reader);

/* Has the columns chosen, and settles from the first rows how each is to be converted. */
int32_t sv_plan_columns(sv_table_reader *reader);

/* What is left of any text format once its columns are named: their plan, the rows and the settling. */
int32_t sv_read_rows(sv_table_reader *reader);

bool sv_footer_is_automatic(const sv_table_reader *reader);
int32_t sv_trim_footer(sv_table_reader *reader, sv_span *tail);

/* Sets `called_totals` from the first `count` rows of the tail, with which the table ends. */
void sv_find_called_totals(sv_table_reader *reader, const sv_preview *tail, int64_t count);
int32_t sv_check_totals(const sv_table_reader *reader);

/* Whether a record is as long as a row. Empty cells at the end may come and go. */
static inline bool sv_row_fits(const sv_table_reader *reader, const sv_record *record) {
    if (reader->shape_record)
        return record->count >= reader->needed;
    return record->count == reader->raw.width || record->filled == reader->needed ||
           (record->count > reader->raw.width && record->filled <= reader->needed);
}

/* Among the rows. "#ff8800,1,2" is data. */
static inline bool sv_is_comment(const sv_table_reader *reader, const sv_record *record) {
    const char *text = record->text.start;
    return text[0] == '#' && (text[1] == ' ' || !reader->by_hand || !sv_row_fits(reader, record));
}

#endif
