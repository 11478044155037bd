/* Several files as one raw table, so that each column is settled once, over them all.
 *
 * A format reads a file into a raw table whose `joining` is set. Its choice of columns then comes from the
 * whole, by name, and in place of being settled it leaves its rows, or a draw of them, as a part. */
#ifndef SV_DATA_JOINING_H
#define SV_DATA_JOINING_H

#include "base/text_set.h"
#include "data/sparse_table.h"

#define SV_SAMPLE_COLUMN "sample"

/* How a part holds one of the whole's columns. */
typedef enum sv_holding { SV_NOT_HELD, SV_HELD_NUMBERS, SV_HELD_DAYS, SV_HELD_TEXTS } sv_holding;

typedef struct sv_kept_row {
    int64_t row, line; /* in its file, from 0 */
    int64_t at;        /* in the part's `cells` */
} sv_kept_row;

/* One file. Its kept rows are in random order, so a smaller draw is the first of them. */
typedef struct sv_joined_file {
    const char *name;
    int64_t rows, kept;
    int64_t bearers; /* the first kept rows, which bring new levels and so stay in any draw */
    bool has_lines;
    uint8_t *holdings; /* by column: an sv_holding */
    sv_kept_row *list;
    sv_buffer cells; /* row by row, a double or a terminated text for each column that is held */
} sv_joined_file;

/* What the files so far have shown of a column. */
typedef struct sv_joined_column {
    int64_t own;                   /* its place in the file that is being read, or -1 */
    const sv_joined_file *lacking; /* the first file without it */
    bool is_plain;                 /* some file took it for a measurement that is not needed */
    bool is_in_doubt;              /* some file left its decimal mark open */
    int64_t telling;               /* files that are long enough to show an id */
    int64_t counted, named;        /* those whose rows it counts, and those in which its cells all differ */
    sv_text_set levels;
} sv_joined_column;

typedef struct sv_joining {
    sv_raw_table whole;
    sv_joined_file *parts;
    int64_t count, done;
    int64_t rows, seed;
    int64_t most_rows; /* 0 for all; -1 leaves it to the number of columns */

    int64_t first_width;
    int64_t width; /* with any target or layers that the first file lacks; the sample is the next column */
    sv_joined_column *columns;

    bool is_sparse;
    sv_raw_entries entries;
} sv_joining;

/* joining_columns.c */

/* In place of sv_raw_choose(). */
int32_t sv_join_columns(sv_raw_table *file);

/* After the last file: leaves out what a later file lacked, as is what the first lacked. The target and a
 * model's layers stay. */
int32_t sv_keep_common_columns(sv_joining *joining);

/* joining_rows.c */

/* In place of sv_raw_settle(). */
int32_t sv_join_rows(sv_raw_table *file);

/* After the last file. */
int32_t sv_joining_settle(sv_joining *joining);

/* Frees the parts' rows. Their names and counts stay. */
void sv_joining_release(sv_joining *joining);

/* joining_sparse.c: sparse rows are all kept. */

/* In place of sv_raw_settle_sparse(). */
int32_t sv_join_entries(sv_raw_table *file, sv_raw_entries *entries);
int32_t sv_joining_settle_sparse(sv_joining *joining);

#endif
