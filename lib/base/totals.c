#include "base/totals.h"

#include "base/numbers.h"

#include <math.h>

enum { LEAST_BLOCK_ROWS = 512, ENOUGH_BLOCKS = 256, MOST_BLOCK_ROWS = 32768 };
#define LEAST_BLOCK_WORK 4e7 /* a smaller block is over before another thread has woken */

typedef struct block_job {
    sv_block_fn add;
    void *context;
    sv_totals *totals;
    int64_t rows, block_rows;
} block_job;

static void clear(const sv_totals *totals, double *values) {
    for (int64_t i = 0; i < totals->added; i++)
        values[i] = 0;
    for (int64_t i = 0; i < totals->maxima; i++)
        values[totals->added + i] = -INFINITY;
}

int32_t sv_totals_init(sv_totals *totals, sv_pool *pool, int64_t added, int64_t maxima, int workers) {
    *totals =
        (sv_totals){SV_NEW(pool, added + maxima, double), added, maxima, SV_NEW(pool, workers, double *)};
    for (int worker = 0; pool->status == SV_OK && worker < workers; worker++)
        totals->partials[worker] = SV_NEW(pool, added + maxima, double);
    SV_TRY(pool->status);
    sv_totals_clear(totals);
    return SV_OK;
}

void sv_totals_clear(sv_totals *totals) {
    clear(totals, totals->values);
}

void sv_totals_merge(sv_totals *totals, const double *other) {
    double *values = totals->values;
    for (int64_t i = 0; i < totals->added; i++)
        values[i] += other[i];
    for (int64_t i = totals->added; i < totals->added + totals->maxima; i++)
        values[i] = fmax(values[i], other[i]);
}

static int32_t add_block(void *context, int64_t block, int worker) {
    const block_job *job = context;
    double *partial = job->totals ? job->totals->partials[worker] : NULL;
    if (partial)
        clear(job->totals, partial);
    const int64_t first = block * job->block_rows;
    return job->add(job->context, first, sv_min(first + job->block_rows, job->rows), worker, partial);
}

static int32_t merge_block(void *context, int64_t block, int worker) {
    const block_job *job = context;
    (void)block;
    sv_totals_merge(job->totals, job->totals->partials[worker]);
    return SV_OK;
}

/* A power of two of equal blocks divides evenly among the usual numbers of threads. */
static int64_t rows_in_a_block(int64_t rows, double row_work) {
    const double least = fmin(fmax(LEAST_BLOCK_ROWS, LEAST_BLOCK_WORK / row_work), MOST_BLOCK_ROWS / 2.0);
    int64_t count = 1;
    while (count < ENOUGH_BLOCKS && (double)rows >= 2 * least * (double)count)
        count *= 2;
    return sv_clamp(sv_divide_up(rows, count), 1, MOST_BLOCK_ROWS);
}

double sv_work_in_blocks(int64_t rows) {
    return (double)rows / LEAST_BLOCK_ROWS * SV_WORK_PER_THREAD;
}

int32_t sv_for_blocks(sv_team *team, int64_t rows, double row_work, sv_block_fn add, void *context,
                      sv_totals *totals) {
    block_job job = {add, context, totals, rows, rows_in_a_block(rows, row_work)};
    return sv_team_run(team, sv_divide_up(rows, job.block_rows), add_block, totals ? merge_block : NULL,
                       &job);
}
