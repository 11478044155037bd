/* The search for rows that stay sparse once scaled. Float32 scores, at a cost of entries x units, rule out
 * what they can by more than their rounding, and float64 decides the rest: so every winner is exact. */
#ifndef SV_SEARCH_SPARSE_H
#define SV_SEARCH_SPARSE_H

#include "data/sparse.h"
#include "search/search.h"

/* Makes a search whose source, team, plan and workers are set a sparse one. Its visitors get winners and
 * distances, and no tile. */
int32_t sv_sparse_search_init(sv_search *search, sv_pool *pool);

/* As the functions of search.h, which hand over to these. */
void sv_sparse_set_units(sv_search *search, const double *weights);
int32_t sv_sparse_sum(sv_search *search, int64_t rows);
int32_t sv_sparse_visit(sv_search *search, int64_t rows, sv_visitor visit, void *context, sv_totals *totals);

/* For a visitor: a row's distance from its winner by any metric. */
double sv_sparse_winner_distance(const sv_search *search, const sv_matches *matches, int64_t row,
                                 sv_metric metric);

#endif
