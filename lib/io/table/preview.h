/* A few rows held as cells, from which a table's layout is worked out. */
#ifndef SV_IO_TABLE_PREVIEW_H
#define SV_IO_TABLE_PREVIEW_H

#include "data/cell.h"
#include "io/table/record.h"

typedef struct sv_preview_cell {
    const char *text;
    sv_cell_kind kind; /* in any notation */
    sv_number number;
} sv_preview_cell;

typedef struct sv_preview_row {
    sv_record record; /* without its cells, which are below */
    const sv_preview_cell *cells;
    int64_t numbers;
    bool comment; /* its cells are then those of the text after the # */
    bool after_gap;
} sv_preview_row;

/* Empty rows are left out. */
typedef struct sv_preview {
    sv_pool pool;
    sv_preview_row *rows;
    int64_t count;
    const char *end; /* of the text that it has taken */
    int64_t width;   /* the length of row that holds the most cells; 0 without rows */
} sv_preview;

#define SV_SCOPED_PREVIEW(name) __attribute__((cleanup(sv_preview_release))) sv_preview name = {0}

/* Takes the first `most` rows besides comments. It stops sooner where rows are very long. */
int32_t sv_preview_take(sv_preview *preview, sv_span text, char delimiter, const sv_missing_marks *gaps,
                        int64_t most);

/* Takes the last rows: more than the option `footer` can ask for, where there are so many. */
int32_t sv_preview_take_last(sv_preview *preview, sv_span text, char delimiter, const sv_missing_marks *gaps);

void sv_preview_release(sv_preview *preview);

/* Whether a row sets a space after a comma, as a sentence does, and the `usual` row does not. */
bool sv_has_prose_commas(const sv_preview_row *row, const sv_preview_row *usual);

/* An empty cell where the row is too short. */
const sv_preview_cell *sv_preview_cell_at(const sv_preview_row *row, int64_t column);

#endif
