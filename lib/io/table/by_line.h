/* For text formats whose rows are not records of cells between delimiters. They are read on one thread. */
#ifndef SV_IO_TABLE_BY_LINE_H
#define SV_IO_TABLE_BY_LINE_H

#include "base/team.h"
#include "io/table/reader.h"

#define SV_BLANKS " \t"

typedef struct sv_line_reader {
    sv_table_reader *reader;
    char comment; /* starts a line that is passed over, as is an empty one */

    char *text; /* the current line, without the spaces around it; NULL at the end. It may be changed */
    int64_t line;

    sv_buffer copy;
    sv_team *team;
    int64_t idle;
} sv_line_reader;

#define SV_SCOPED_LINE_READER(name, of, comment_sign) \
    __attribute__((cleanup(sv_line_reader_release)))  \
    sv_line_reader name = {.reader = (of), .comment = (comment_sign)}

void sv_line_reader_release(sv_line_reader *lines);

int32_t sv_next_line(sv_line_reader *lines);

/* Where the first line that is neither empty nor a comment has its first word, or NULL. */
const char *sv_first_word(sv_span text, char comment);

/* The same without regard to ASCII case. `start` is in small letters. */
bool sv_starts_with(const char *text, const char *start);

/* Has the columns chosen. Those that are declared as numbers are taken as such, and the others as texts. */
int32_t sv_choose_cells(sv_raw_table *raw);

/* Adds a row that starts on this line, with a cell for each column. */
int32_t sv_deliver_cells(sv_table_reader *reader, const char *const *cells, int64_t line);

#endif
