/* Chooses a strategy for each pass: each is tried on one tile, and the one that counts the least work takes
 * the rest. They all find the same winners, so the choice changes only the time. */
#ifndef SV_SEARCH_PRUNER_H
#define SV_SEARCH_PRUNER_H

#include "search/strategy.h"

enum { SV_STRATEGIES = 3 };

typedef struct sv_strategy_record {
    const sv_strategy *strategy;
    void *state;  /* NULL if it does not suit the job */
    int64_t rows; /* the first positions of this pass, which it can take */
    double work;  /* in its trial */
    int rests;    /* the passes that it still sits out, after a bad trial */
} sv_strategy_record;

typedef struct sv_pruner {
    sv_codebook book; /* in patches */
    int64_t width;
    int32_t *slots;
    sv_terms last_terms;
    bool is_arranged, afresh;
    sv_strategy_record candidates[SV_STRATEGIES];
    double plain_work;
    const sv_strategy_record *chosen; /* in the last pass, or NULL */
    sv_shortlist *lists;              /* one for each worker */
} sv_pruner;

/* Whether there are enough rows and units to repay the arranging and the trials. */
bool sv_pruning_pays(const sv_codebook *book, int64_t rows, bool repeats);

/* `job.book` is a plain one, for its shape. `width` is the lattice's, or 0 to group the units by their
 * weights. `room` is as for sv_codebook_init_patches. */
int32_t sv_pruner_init(sv_pruner *pruner, sv_pool *pool, sv_pruning_job job, int64_t width, void *room);

/* As sv_codebook_set, with the terms to score by. */
void sv_pruner_set(sv_pruner *pruner, const double *weights, const double *centre, sv_terms terms);

/* Before a pass over `rows`, with its first tile. Returns whether a strategy takes every row. */
bool sv_pruner_choose(sv_pruner *pruner, const sv_tile *tile, int64_t rows, bool seconds,
                      sv_winners *winners);

/* As sv_find_winners, for the tile at that position of the pass. False if it is left to the plain search. */
bool sv_pruner_find(const sv_pruner *pruner, const sv_tile *tile, int64_t position, int worker, bool seconds,
                    sv_winners *winners);

#endif
