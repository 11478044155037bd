/* The one loop over tiles: given rows and units, it finds winners or adds up an epoch's sums. It owns the
 * choice of codebook and the pruning, so every method that searches gains from them alike. */
#ifndef SV_SEARCH_SEARCH_H
#define SV_SEARCH_SEARCH_H

#include "data/source.h"
#include "kernel/soft.h"
#include "search/pruner.h"

/* What a search will be asked for. With none of these, it only hands out tiles. */
typedef struct sv_search_plan {
    int64_t units;
    sv_metric metric;
    bool winners;    /* sv_search_set_units, and then sums by winner or exact matches */
    int sharpness;   /* above 0, sums go by Eq. 8 to the `neurons`, which the caller sets */
    bool sums;       /* sv_search_sum */
    bool repeats;    /* over the same rows again and again, so that bounds may pay */
    bool visits_sum; /* sv_search_visit will be given the search's own sums as its totals */
    int64_t width;   /* of the lattice that the units fill, or 0 */
} sv_search_plan;

/* One worker's tile, and what was found for its rows. */
typedef struct sv_matches {
    int worker;
    int64_t first, rows; /* positions in the pass */
    sv_cursor cursor;
    sv_winners winners; /* after an exact match, -1 for a row with no cells */
    double *distances;  /* after an exact match */
    sv_soft soft;
} sv_matches;

/* What it adds to `partial` is totalled over the pass. */
typedef void (*sv_visitor)(void *context, sv_matches *matches, double *partial);

typedef struct sv_search {
    const sv_source *source;
    sv_team *team;
    sv_search_plan plan;
    sv_codebook book;
    sv_codebook fine; /* Euclidean sums: for when `book` would be too coarse */
    bool is_fine;
    sv_pruner *pruner; /* or NULL. With one, `book` and `fine` are packed only for a pass that needs them */
    int32_t *owners; /* each position's winner, if the sums are too large to copy for each block; else NULL */
    sv_totals row_totals; /* with `owners`: the weight and squares of all rows */
    sv_blurred neurons;
    struct sv_sparse_search *sparse; /* if the rows stay sparse, it does all the work; else NULL */
    sv_matches *workers;
    sv_totals sums; /* laid out as sv_unit_sums */
} sv_search;

int32_t sv_search_init(sv_search *search, sv_pool *pool, const sv_source *source, sv_team *team,
                       sv_search_plan plan);

/* `weights` is units x features, and is borrowed. `cost` is half the rows' mean squared distance to their
 * winners, as last measured, or INFINITY. */
void sv_search_set_units(sv_search *search, const double *weights, double cost);

/* Whether float32 products would choose winners by rounding at that cost, for the units last set. */
bool sv_search_is_coarse(const sv_search *search, double cost);

/* Sets the sums from the source's first `rows` positions. Set the units again before another pass, and not
 * before the sums have been used. */
int32_t sv_search_sum(sv_search *search, int64_t rows);

static inline sv_unit_sums sv_search_sums_in(const sv_search *search, double *values) {
    return sv_unit_sums_in(values, search->plan.units, search->source->scaler->features,
                           search->source->has_gaps);
}

/* Visits each tile of the first `rows` positions, with exact winners if the plan has winners. `totals` is
 * cleared first, and may be NULL. */
int32_t sv_search_visit(sv_search *search, int64_t rows, sv_visitor visit, void *context, sv_totals *totals);

/* Finds the exact winners again, for a visitor that has changed its rows. */
void sv_search_match(const sv_search *search, sv_matches *matches);

/* The exact winner and distance at each of the first `rows` positions. Either output may be NULL. */
int32_t sv_search_winners(sv_search *search, int64_t rows, int64_t *units, double *distances);

#endif
