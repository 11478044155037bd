/* Cells of a CSV file. Each but a line's first follows a comma, which these calls write. */
#ifndef SOMVIZ_PROGRAM_CSV_H
#define SOMVIZ_PROGRAM_CSV_H

#include "support.h"

typedef struct csv {
    FILE *file;
    bool on_terminal; /* where no text may hold a control character */
    bool in_line;
} csv;

csv csv_start(FILE *file);

/* Quoted where it must be, and never a formula in a spreadsheet. NULL is an empty cell. */
void csv_text(csv *out, const char *text);

/* A negative index is an empty cell. Others are written counting from `first`. */
void csv_index(csv *out, int64_t index, int first);

/* NaN is an empty cell. The first rounds to six decimals; the second reads back as the same float or double.
 */
void csv_rounded(csv *out, double value);
void csv_exact(csv *out, double value, int64_t type);

/* As csv_rounded(), with the further digits that show six of the value, and millionths of its column's
 * `span`. */
void csv_amount(csv *out, double value, double span);

/* Days since 1970 as an ISO date. */
void csv_date(csv *out, double days);

/* A cell as its column's kind would be typed. */
void csv_cell(csv *out, const sv_schema *schema, int64_t column, double value, int64_t type);

void csv_end_line(csv *out);

#endif
