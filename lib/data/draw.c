#include "data/draw.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "base/random.h"
#include "base/sort.h"

#include <math.h>

/* A key goes to one bucket in each bank, and a bucket keeps its highest. A drawn key is lost only if it is
 * beaten in every bank, which befalls about one in 25,000. */
enum { BANKS = 4, BUCKET_BITS = 14, BUCKETS = BANKS << BUCKET_BITS };
enum { MOST_ROWS = 2000, FEWEST_ROWS = 250, MOST_CELLS = 4 << 20 };
#define MOST_SHARE 0.02 /* of a partial sample's weight: a much-copied row is in it only by luck */
#define NO_KEY (-1.0)

static uint64_t bits_of(double value) {
    uint64_t bits;
    value = isnan(value) ? NAN : value + 0.0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

int32_t sv_draw_begin(sv_draw *draw, sv_pool *pool, int64_t columns, const double *low, const double *high,
                      const double *mean) {
    SV_SCOPED_POOL(scratch);
    const uint64_t slots = 2 * columns + 1;
    uint64_t *taken = SV_NEW(&scratch, slots, uint64_t), *twins = SV_NEW(&scratch, slots, uint64_t);
    *draw = (sv_draw){.columns = columns, .salts = SV_NEW(pool, columns, uint64_t)};
    SV_TRY(scratch.status);
    SV_TRY(pool->status);
    for (int64_t column = 0; column < columns; column++) {
        /* The mean is rounded, as its last bits depend on the order of the rows. */
        const double place = round(0x1p24 * (mean[column] - low[column]) / (high[column] - low[column]));
        const uint64_t mark =
            sv_mix(sv_mix(sv_mix(bits_of(low[column])) + bits_of(high[column])) + bits_of(place));
        uint64_t slot = mark % slots;
        while (twins[slot] > 0 && taken[slot] != mark)
            slot = (slot + 1) % slots;
        taken[slot] = mark;
        draw->salts[column] = sv_mix(mark + ++twins[slot]);
    }
    return SV_OK;
}

int32_t sv_draw_totals(const sv_draw *draw, sv_pool *pool, sv_totals *totals) {
    return sv_totals_init(totals, pool, draw->count, draw->count > 0 ? draw->count * draw->columns : BUCKETS,
                          0);
}

typedef struct keying {
    const sv_draw *draw;
    const sv_matrix *data;
    const double *weights;
    double *keys;
} keying;

static int32_t key_block(void *context, int64_t first, int64_t end, int worker, double *partial) {
    const keying *job = context;
    const int64_t columns = job->draw->columns;
    (void)worker;
    (void)partial;
    SV_SCOPED_POOL(pool);
    double *cells = SV_NEW(&pool, columns, double);
    SV_TRY(pool.status);
    for (int64_t row = first; row < end; row++) {
        sv_matrix_read_row(job->data, row, cells);
        uint64_t sum = 0;
        bool has_cell = false;
        for (int64_t column = 0; column < columns; column++) {
            const __uint128_t product =
                (__uint128_t)(bits_of(cells[column]) ^ job->draw->salts[column]) * 0x9E3779B97F4A7C15;
            sum += (uint64_t)product ^ (uint64_t)(product >> 64);
            has_cell |= !isnan(cells[column]);
        }
        job->keys[row] =
            has_cell && (!job->weights || job->weights[row] > 0) ? (double)(sv_mix(sum) >> 11) : NO_KEY;
    }
    return SV_OK;
}

static void offer_key(double key, double *buckets) {
    uint64_t places = sv_mix((uint64_t)key);
    for (int bank = 0; bank < BANKS; bank++, places >>= BUCKET_BITS) {
        double *bucket = &buckets[(bank << BUCKET_BITS) + (places & ((1 << BUCKET_BITS) - 1))];
        *bucket = key > *bucket ? key : *bucket;
    }
}

static void offer_row(const keying *job, int64_t row, double *totals) {
    const sv_draw *draw = job->draw;
    int64_t slot = 0;
    for (int64_t left = draw->count; left > 1; left -= left / 2)
        slot += draw->keys[slot + left / 2] <= job->keys[row] ? left / 2 : 0;
    if (draw->keys[slot] != job->keys[row])
        return;
    double *cells = totals + draw->count + slot * draw->columns;
    for (int64_t column = 0; totals[slot] == 0 && column < draw->columns; column++)
        cells[column] = fmax(cells[column], sv_matrix_at(job->data, row, column));
    totals[slot] += job->weights ? job->weights[row] : 1;
}

static int32_t key_rows(keying *job, sv_pool *pool, sv_team *team) {
    job->keys = SV_NEW(pool, job->data->rows, double);
    SV_TRY(pool->status);
    return sv_for_blocks(team, job->data->rows, 100.0 * (double)job->data->columns, key_block, job, NULL);
}

static void offer_rows(const keying *job, double *totals) {
    const sv_draw *draw = job->draw;
    for (int64_t row = 0; row < job->data->rows; row++) {
        if (draw->count == 0 && job->keys[row] != NO_KEY)
            offer_key(job->keys[row], totals);
        else if (draw->count > 0 && job->keys[row] >= draw->keys[0])
            offer_row(job, row, totals);
    }
}

int32_t sv_draw_gather(const sv_draw *draw, const sv_matrix *data, const double *weights, sv_team *team,
                       sv_totals *totals) {
    SV_SCOPED_POOL(pool);
    keying job = {draw, data, weights, NULL};
    SV_TRY(key_rows(&job, &pool, team));
    offer_rows(&job, totals->values);
    return SV_OK;
}

static int32_t rows_changed(void) {
    return SV_FAIL(SV_ERROR_DATA,
                   "the rows are not those of the last round: every round takes the same rows");
}

/* A bound under which no key is drawn, so that the rest are fewer to sort. One bank's keys all differ. */
static double least_key(const double *buckets) {
    double gap = 0x1p53;
    for (int64_t above = BUCKETS; above > MOST_ROWS && gap > 1; gap /= 2) {
        above = 0;
        for (int64_t bucket = 0; bucket < BUCKETS / BANKS; bucket++)
            above += buckets[bucket] >= 0x1p53 - gap / 2;
    }
    return fmax(0x1p53 - 2 * gap, 0);
}

static int32_t choose_keys(sv_draw *draw, sv_pool *pool, const double *buckets) {
    SV_SCOPED_POOL(scratch);
    int64_t count = 0;
    const double least = least_key(buckets);
    for (int64_t bucket = 0; bucket < BUCKETS; bucket++)
        count += buckets[bucket] >= least;
    sv_weighted *keys = SV_NEW(&scratch, 2 * count, sv_weighted);
    SV_TRY(scratch.status);
    for (int64_t bucket = 0, i = 0; bucket < BUCKETS; bucket++)
        if (buckets[bucket] >= least)
            keys[i++].value = buckets[bucket];
    const int64_t distinct = sv_sort_and_merge(keys, count, keys + count);
    const int64_t drawn = sv_min(distinct, sv_clamp(MOST_CELLS / draw->columns, FEWEST_ROWS, MOST_ROWS));
    draw->keys = SV_NEW(pool, drawn, double);
    SV_TRY(pool->status);
    for (int64_t i = 0; i < drawn; i++)
        draw->keys[i] = keys[distinct - drawn + i].value;
    draw->count = drawn;
    draw->is_whole = drawn == distinct;
    return drawn > 0 ? SV_OK : rows_changed();
}

/* A key whose row did not come again is dropped. */
static int32_t keep_rows(sv_draw *draw, sv_pool *pool, const double *totals) {
    const int64_t columns = draw->columns;
    double *cells = SV_NEW(pool, draw->count * columns, double), total = 0;
    draw->weights = SV_NEW(pool, draw->count, double);
    SV_TRY(pool->status);
    int64_t kept = 0;
    for (int64_t slot = 0; slot < draw->count; slot++) {
        if (!(totals[slot] > 0))
            continue;
        const double *row = totals + draw->count + slot * columns;
        for (int64_t column = 0; column < columns; column++)
            cells[kept * columns + column] = isinf(row[column]) ? NAN : row[column];
        total += draw->weights[kept++] = totals[slot];
    }
    for (int64_t i = 0; !draw->is_whole && i < kept; i++)
        draw->weights[i] = fmin(draw->weights[i], MOST_SHARE * total);
    draw->rows = (sv_matrix)SV_MATRIX_F64(cells, kept, columns);
    return kept > 0 ? SV_OK : rows_changed();
}

int32_t sv_draw_end_round(sv_draw *draw, sv_pool *pool, const double *totals) {
    return draw->count == 0 ? choose_keys(draw, pool, totals) : keep_rows(draw, pool, totals);
}

int32_t sv_draw_from(sv_draw *draw, sv_pool *pool, const sv_matrix *data, const double *weights,
                     sv_team *team) {
    SV_SCOPED_POOL(scratch);
    keying job = {draw, data, weights, NULL};
    SV_TRY(key_rows(&job, &scratch, team));
    while (!sv_draw_is_done(draw)) {
        sv_totals totals;
        SV_TRY(sv_draw_totals(draw, &scratch, &totals));
        offer_rows(&job, totals.values);
        SV_TRY(sv_draw_end_round(draw, pool, totals.values));
    }
    return SV_OK;
}
