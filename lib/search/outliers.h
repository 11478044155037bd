/* The distance past which a row is an outlier. Maps and clusters divide their distances by it. */
#ifndef SV_SEARCH_OUTLIERS_H
#define SV_SEARCH_OUTLIERS_H

#include <stdbool.h>
#include <stdint.h>

enum { SV_FAR_RANGES = 3 }; /* past its column's training range by so many widths, a cell is far outside */
enum { SV_LIMIT_ROWS = 10000 }; /* enough to place the limit to a tenth of its rate */

/* The distance that one in a hundred rows like these exceeds. Sorts the distances, of which there is at least
 * one and none is NaN. */
double sv_outlier_limit(double *distances, int64_t count);

/* Turns the columns' parts of a row's distance into shares of 1, or into NaN for a row that has no cells. */
void sv_make_shares(double *parts, int64_t columns, bool has_cells);

#endif
