/* The sums of a large map, in two steps: note each row's winner, then add up each unit's rows. Clearing and
 * merging such sums for each block of rows would take longer than reading the rows twice, and a copy for each
 * thread. */
#ifndef SV_SEARCH_OWNERS_H
#define SV_SEARCH_OWNERS_H

#include "search/search.h"

/* It goes by the shape alone, since the order of the additions differs. */
bool sv_owners_pay(sv_search_plan plan, int64_t rows, int64_t columns);

int32_t sv_owners_init(sv_search *search, sv_pool *pool);

/* Notes a tile's winners, and adds to a `partial` of the search's `row_totals`. */
void sv_note_owners(const sv_search *search, const sv_matches *matches, double *partial);

/* Sets the sums, once the first `rows` positions are noted. */
int32_t sv_sum_by_owner(sv_search *search, int64_t rows);

#endif
