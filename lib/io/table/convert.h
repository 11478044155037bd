/* Turning a run of records into numbers and texts, on one thread. */
#ifndef SV_IO_TABLE_CONVERT_H
#define SV_IO_TABLE_CONVERT_H

#include "io/table/reader.h"

/* A cell whose text is kept beside its number. With the column -1, a row that does not follow on its line. */
typedef struct sv_oddity {
    int64_t row, column, line;
} sv_oddity;

typedef struct sv_converter {
    /* Of the latest run. */
    _Alignas(64) int64_t rows; /* no two threads write to one cache line */
    int64_t last_line, idle_lines;
    sv_buffer values, oddities, odd_texts;
    sv_buffer *texts; /* by column */

    /* Of all its runs. */
    bool *grouped; /* by column */
    sv_sightings comments, empty_rows, errors;

    sv_splitter splitter;
    double *row;
    char **shaped_cells;
} sv_converter;

/* Starts from a zeroed converter. Release it even after a failure. */
int32_t sv_converter_make(sv_converter *converter, const sv_table_reader *reader, sv_pool *pool);
void sv_converter_release(sv_converter *converter, const sv_table_reader *reader);

int32_t sv_convert(sv_converter *converter, const sv_table_reader *reader, sv_span run);

#endif
