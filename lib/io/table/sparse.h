/* What the sparse formats share. */
#ifndef SV_IO_TABLE_SPARSE_H
#define SV_IO_TABLE_SPARSE_H

#include "data/sparse_table.h"
#include "io/table/by_line.h"

/* Takes the next word from `*rest`, ending it in place; NULL if there is none. */
char *sv_next_word(char **rest);

/* A whole number from `least` to `most`. `what` it is goes into the message. */
int32_t sv_read_index(const sv_line_reader *lines, const char *word, const char *what, int64_t least,
                      int64_t most, int64_t *index);
int32_t sv_read_value(const sv_line_reader *lines, const char *word, double *value);

/* Reads the option `vocabulary`'s file, if there is one, and settles the table. */
int32_t sv_finish_sparse(sv_table_reader *reader, sv_raw_entries *entries);

#endif
