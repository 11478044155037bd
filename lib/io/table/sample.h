/* A few rows held as cells, from which a table's layout is worked out. */
#ifndef SV_IO_TABLE_SAMPLE_H
#define SV_IO_TABLE_SAMPLE_H

#include "data/cell.h"
#include "io/table/record.h"

typedef struct sv_sample_cell {
    const char *text;
    sv_cell_kind kind; /* in any notation */
    sv_number number;
} sv_sample_cell;

typedef struct sv_sample_row {
    sv_record record; /* without its cells, which are below */
    const sv_sample_cell *cells;
    int64_t numbers;
    bool comment; /* its cells are then those of the text after the # */
    bool after_gap;
} sv_sample_row;

/* Empty rows are left out. */
typedef struct sv_sample {
    sv_pool pool;
    sv_sample_row *rows;
    int64_t count;
    const char *end; /* of the text that it has taken */
    int64_t width;   /* the length of row that holds the most cells; 0 without rows */
} sv_sample;

#define SV_SCOPED_SAMPLE(name) __attribute__((cleanup(sv_sample_release))) sv_sample name = {0}

/* Takes the first `most` rows besides comments. It stops sooner where rows are very long. */
int32_t sv_sample_take(sv_sample *sample, sv_span text, char delimiter, const sv_gaps *gaps, int64_t most);

/* Takes the last rows: more than the option `footer` can ask for, where there are so many. */
int32_t sv_sample_take_last(sv_sample *sample, sv_span text, char delimiter, const sv_gaps *gaps);

void sv_sample_release(sv_sample *sample);

/* Whether a row sets a space after a comma, as a sentence does, and the `usual` row does not. */
bool sv_has_prose_commas(const sv_sample_row *row, const sv_sample_row *usual);

/* An empty cell where the row is too short. */
const sv_sample_cell *sv_sample_cell_at(const sv_sample_row *row, int64_t column);

#endif
