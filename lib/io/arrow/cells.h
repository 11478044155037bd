/* The cells of one Arrow array, as numbers or as text. Positions count from the array's own offset. */
#ifndef SV_IO_ARROW_CELLS_H
#define SV_IO_ARROW_CELLS_H

#include "io/arrow/type.h"

enum { SV_ARROW_SPELLING_BYTES = 320 }; /* a decimal's 78 digits, at any scale that is allowed */

typedef struct sv_arrow_cells {
    sv_arrow_type type;
    const struct ArrowArray *array;
} sv_arrow_cells;

typedef struct sv_arrow_text {
    const char *bytes; /* with no terminator; NULL if the array is damaged */
    int64_t size;
} sv_arrow_text;

/* Whether the array has the buffers of its type, and at least `length` cells. */
bool sv_arrow_is_whole(const sv_arrow_cells *cells, int64_t length);

static inline bool sv_arrow_bit(const void *bits, int64_t at) {
    return ((const unsigned char *)bits)[at / 8] >> at % 8 & 1;
}

static inline bool sv_arrow_has_nulls(const struct ArrowArray *array) {
    return array->null_count != 0 && array->n_buffers > 0 && array->buffers[0];
}

static inline bool sv_arrow_is_null(const struct ArrowArray *array, int64_t at) {
    return sv_arrow_has_nulls(array) && !sv_arrow_bit(array->buffers[0], array->offset + at);
}

int64_t sv_arrow_integer(const sv_arrow_cells *cells, int64_t at);

/* Writes `count` numbers, `stride` apart: days for dates, seconds for durations, and NaN for a null. */
void sv_arrow_numbers(const sv_arrow_cells *cells, int64_t first, int64_t count, double *numbers,
                      int64_t stride);

/* Empty for a null. What is not stored as text is written in `spelling`; integers keep every digit. */
sv_arrow_text sv_arrow_text_at(const sv_arrow_cells *cells, int64_t at,
                               char spelling[SV_ARROW_SPELLING_BYTES]);

#endif
