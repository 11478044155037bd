#include "search/pruner.h"

#include "base/numbers.h"
#include "search/patches.h"

#include <math.h>

enum { LEAST_ROWS = 1500, LEAST_ROWS_ONCE = 4096, LEAST_UNITS = 96, LEAST_CELLS = 2048, RESTS = 2 };
#define BAD_TRIAL 1.5  /* times the least work */
#define HEAD_START 0.9 /* for the strategy in use, since bounds are lost by a change */

/* By cosine, a unit's length depends on the cells that a row has. */
bool sv_pruning_pays(const sv_codebook *book, int64_t rows, bool repeats) {
    return !book->kernel.blas && !(book->metric == SV_COSINE && book->depth > book->columns) &&
           rows >= (repeats ? LEAST_ROWS : LEAST_ROWS_ONCE) && book->units >= LEAST_UNITS &&
           book->units * book->columns >= LEAST_CELLS;
}

int32_t sv_pruner_init(sv_pruner *pruner, sv_pool *pool, sv_pruning_job job, int64_t width, void *room) {
    const int64_t units = job.book->units;
    *pruner = (sv_pruner){
        .width = width,
        .candidates = {{.strategy = &sv_bounds}, {.strategy = &sv_balls}, {.strategy = &sv_axes}}};
    pruner->slots = SV_NEW(pool, sv_round_up(units, SV_PATCH), int32_t);
    pruner->lists = SV_NEW(pool, job.workers, sv_shortlist);
    SV_TRY(sv_codebook_init_patches(&pruner->book, pool, job.book, units, pruner->slots, room));
    job.book = &pruner->book;
    for (int worker = 0; worker < job.workers; worker++)
        SV_TRY(sv_shortlist_init(&pruner->lists[worker], pool, job.book, job.tile_rows));
    for (int i = 0; i < SV_STRATEGIES; i++)
        SV_TRY(pruner->candidates[i].strategy->create(&job, pool, &pruner->candidates[i].state));
    return SV_OK;
}

void sv_pruner_set(sv_pruner *pruner, const double *weights, const double *centre, sv_terms terms) {
    if (!pruner->is_arranged) /* the biases are about to be set, and serve as room till then */
        sv_arrange_patches(&pruner->book, pruner->width, weights, pruner->slots, pruner->book.bias);
    pruner->afresh |= !pruner->is_arranged;
    pruner->is_arranged = true;
    pruner->book.terms = terms;
    sv_codebook_set(&pruner->book, weights, centre);
}

static const sv_strategy_record *cheapest(const sv_pruner *pruner, int64_t end) {
    const sv_strategy_record *found = NULL;
    double least = pruner->plain_work;
    for (int i = 0; i < SV_STRATEGIES; i++) {
        const sv_strategy_record *candidate = &pruner->candidates[i];
        if (end <= candidate->rows && candidate->work < least) {
            found = candidate;
            least = candidate->work;
        }
    }
    return found;
}

static bool sits_out(const sv_pruner *pruner, sv_strategy_record *candidate, bool seconds) {
    if (!candidate->state || pruner->book.has_zero || (seconds && candidate->strategy->remembers))
        return true;
    candidate->rests = seconds ? 0 : candidate->rests;
    return candidate->rests > 0 && candidate->rests--;
}

bool sv_pruner_choose(sv_pruner *pruner, const sv_tile *tile, int64_t rows, bool seconds,
                      sv_winners *winners) {
    const bool afresh = pruner->afresh || pruner->book.terms != pruner->last_terms;
    pruner->plain_work = sv_plain_work(&pruner->book, tile);
    for (int i = 0; i < SV_STRATEGIES; i++) {
        sv_strategy_record *candidate = &pruner->candidates[i];
        candidate->rows = sits_out(pruner, candidate, seconds)
                              ? 0
                              : candidate->strategy->prepare(candidate->state, rows, afresh);
        if (candidate->rows == 0)
            continue;
        sv_shortlist_begin(pruner->lists, tile, seconds, winners);
        candidate->strategy->find(candidate->state, pruner->lists, SV_TRIAL, 0);
        candidate->work = pruner->lists->work * (candidate == pruner->chosen ? HEAD_START : 1);
    }
    pruner->chosen = cheapest(pruner, 1);
    const double least = pruner->chosen ? pruner->chosen->work : pruner->plain_work;
    for (int i = 0; i < SV_STRATEGIES; i++) {
        sv_strategy_record *candidate = &pruner->candidates[i];
        if (candidate->rows >= rows && !candidate->strategy->remembers &&
            candidate->work > BAD_TRIAL * least && candidate != cheapest(pruner, rows))
            candidate->rests = RESTS;
    }
    pruner->afresh = seconds || pruner->book.has_zero;
    pruner->last_terms = pruner->book.terms;
    /* An exact pass ends a run of k-means, and the next has other centres. */
    pruner->is_arranged &= !seconds || pruner->width > 0;
    return cheapest(pruner, rows) != NULL;
}

bool sv_pruner_find(const sv_pruner *pruner, const sv_tile *tile, int64_t position, int worker, bool seconds,
                    sv_winners *winners) {
    const sv_strategy_record *candidate = cheapest(pruner, position + tile->rows);
    if (!candidate)
        return false;
    sv_shortlist_begin(&pruner->lists[worker], tile, seconds, winners);
    candidate->strategy->find(candidate->state, &pruner->lists[worker], position, worker);
    return true;
}
