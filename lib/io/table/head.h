/* The first rows of delimited text, as they are searched for the header. */
#ifndef SV_IO_TABLE_HEAD_H
#define SV_IO_TABLE_HEAD_H

#include "io/table/reader.h"

enum { SV_NONE = -1 };

/* Titles and export details that could pass for rows take at most so many lines. */
enum { SV_MOST_DETAILS = 12 };

/* Numbers in this range may be names. */
enum { SV_FIRST_YEAR = 1800, SV_LAST_YEAR = 2200 };

typedef struct sv_head {
    sv_table_reader *reader;
    const sv_preview *preview;
    bool *numeric; /* by column */
    int64_t numeric_count;
    int64_t used;         /* the width without the columns at the end that no row of data fills */
    bool has_row_names;   /* the first column may be R's row names, over which it writes no name */
    int64_t header, data; /* rows of the preview */
    bool stacked;         /* the header has several rows, and `data` is past them all */
    const char **names;   /* by column, where they are joined from two rows; else NULL */
} sv_head;

/* A row's cells in the numeric columns. */
typedef struct sv_contents {
    int64_t numbers, texts, filled;
} sv_contents;

/* Fills in what the rows of data show: `numeric`, `numeric_count`, `used` and `has_row_names`. */
int32_t sv_head_profile(sv_head *top, sv_pool *pool);

bool sv_head_is_full_width(const sv_head *top, int64_t row);

/* How many columns a header's cells stand to the left of their data: 0, 1, or SV_NONE if it does not fit. */
int64_t sv_head_shift(const sv_head *top, int64_t row);

sv_contents sv_head_contents(const sv_head *top, int64_t row, int64_t shift);

/* Whether a row has a unit, and no id or class. */
bool sv_head_has_unit(const sv_head *top, int64_t row);

/* Moves `data` past a row of units, if it stands at one. */
void sv_pass_over_units(sv_head *top);

/* Sets `header`, `data` and perhaps `names` if the header has several rows. With `questions_only`, no rows
 * are joined. */
int32_t sv_find_stacked_header(sv_head *top, sv_pool *pool, bool questions_only);

/* Whether a row that holds numbers is a header all the same. Fails where it could be either. */
int32_t sv_numbers_are_names(const sv_head *top, int64_t row, bool *are_names);

#endif
