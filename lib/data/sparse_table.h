/* What a sparse format's reader delivers: entries in any order. Every column is a number and an attribute. */
#ifndef SV_DATA_SPARSE_TABLE_H
#define SV_DATA_SPARSE_TABLE_H

#include "data/raw_table.h"

typedef struct sv_raw_entry {
    int32_t row, column;
    double value;
} sv_raw_entry;

typedef struct sv_raw_entries {
    sv_buffer list;      /* sv_raw_entry. Those of one cell add up */
    int64_t first_index; /* that of the first column: 0 or 1 */
    int64_t width;
    bool may_be_wider; /* the format does not state its width, so that is only as far as the entries reach */

    sv_buffer vocabulary; /* a name for each column, each with its terminator; or empty */
    int64_t terms;
} sv_raw_entries;

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define SV_SCOPED_ENTRIES(name) __attribute__((cleanup(sv_raw_entries_release))) sv_raw_entries name = {0}

void sv_raw_entries_release(sv_raw_entries *entries);

/* For a format with labels. They are then delivered, one for each row, as the texts of column 0. */
int32_t sv_raw_expect_labels(sv_raw_table *raw);

/* In place of sv_raw_settle(), once `raw->rows` is set. */
int32_t sv_raw_settle_sparse(sv_raw_table *raw, sv_raw_entries *entries);

#endif
