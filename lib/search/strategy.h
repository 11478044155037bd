/* A way to prove that most panels cannot hold a row's winner. Each allows for rounding, and scores the panels
 * that are left as the plain search would, so all find the same winners, bit for bit. */
#ifndef SV_SEARCH_STRATEGY_H
#define SV_SEARCH_STRATEGY_H

#include "search/shortlist.h"

/* The position of the tile on which the strategies are tried, before a pass. */
enum { SV_TRIAL = -1 };

typedef struct sv_pruning_job {
    const sv_codebook *book; /* in patches */
    int64_t rows, tile_rows; /* the most in a pass, and in a tile */
    int workers;
    bool repeats;
} sv_pruning_job;

typedef struct sv_strategy {
    bool remembers; /* from one pass to the next, so it must see every pass; it finds no second best */

    /* Leaves `*state` NULL for a job that it does not suit. */
    int32_t (*create)(const sv_pruning_job *job, sv_pool *pool, void **state);

    /* For the book's present units, and a pass over `rows`, which are other rows if their number has changed
     * or `afresh`. Returns how many of the first positions it can take. */
    int64_t (*prepare)(void *state, int64_t rows, bool afresh);

    /* After sv_shortlist_begin, for the tile at that position of the pass. */
    void (*find)(void *state, sv_shortlist *list, int64_t position, int worker);
} sv_strategy;

extern const sv_strategy sv_bounds, sv_balls, sv_axes;

#endif
