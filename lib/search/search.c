#include "search/search.h"

#include "data/gaps.h"
#include "search/sparse.h"

/* Float32 products blur a squared distance by about 1e-7 of a unit's squared norm. Once the cost nears this
 * share of that norm, winners would be chosen by rounding. */
#define COARSE_COST 2e-5

static int32_t init_worker(const sv_search *search, sv_pool *pool, sv_matches *own) {
    SV_TRY(sv_cursor_init(&own->cursor, pool, search->source));
    const sv_tile *tile = &own->cursor.tile;
    own->distances = SV_NEW(pool, tile->capacity, double);
    if (search->plan.winners)
        SV_TRY(sv_winners_init(&own->winners, pool, &search->book, tile));
    if (search->plan.sharpness > 0)
        SV_TRY(sv_soft_init(&own->soft, pool, &search->neurons, tile));
    return search->bounds.capacity > 0 ? sv_shortlist_init(&own->shortlist, pool, tile) : pool->status;
}

int32_t sv_search_init(sv_search *search, sv_pool *pool, const sv_source *source, sv_team *team,
                       sv_search_plan plan) {
    const int workers = sv_team_size(team);
    const int64_t features = source->scaler->features;
    const bool gaps = source->has_gaps;
    *search = (sv_search){source, team, plan, .workers = SV_NEW(pool, workers, sv_matches)};
    SV_TRY(pool->status);
    if (plan.winners && plan.sharpness == 0 && sv_stays_sparse(source->scaler, source->data, gaps))
        return sv_sparse_search_init(search, pool);
    if (plan.sums)
        SV_TRY(
            sv_totals_init(&search->sums, pool, sv_unit_sums_size(plan.units, features, gaps), 0, workers));
    if (plan.sharpness > 0)
        SV_TRY(sv_blurred_init(&search->neurons, pool, source->kernel, plan.sharpness, plan.units, features,
                               gaps));
    if (plan.winners)
        SV_TRY(
            sv_codebook_init(&search->book, pool, source->kernel, plan.metric, plan.units, features, gaps));
    if (plan.winners && plan.sums && plan.metric == SV_EUCLIDEAN)
        SV_TRY(sv_codebook_init_fine(&search->fine, pool, &search->book));
    if (plan.winners && plan.repeats && sv_bounds_pay(&search->book))
        SV_TRY(sv_bounds_init(&search->bounds, pool, &search->book, source->data->rows));
    for (int worker = 0; worker < workers; worker++) {
        search->workers[worker].worker = worker;
        SV_TRY(init_worker(search, pool, &search->workers[worker]));
    }
    return SV_OK;
}

bool sv_search_is_coarse(const sv_search *search, double cost) {
    return cost < COARSE_COST * search->book.reach;
}

void sv_search_set_units(sv_search *search, const double *weights, double cost) {
    if (search->sparse) {
        sv_sparse_set_units(search, weights);
        return;
    }
    sv_codebook_set(&search->book, weights, search->source->scaler->centre);
    search->is_fine = search->fine.units > 0 && sv_search_is_coarse(search, cost);
    if (search->is_fine)
        sv_codebook_set(&search->fine, weights, search->source->scaler->centre);
}

typedef struct pass {
    const sv_search *search;
    bool is_exact;
    sv_visitor visit;
    void *context;
} pass;

static int32_t visit_block(void *context, int64_t first, int64_t end, int worker, double *partial) {
    const pass *job = context;
    sv_matches *own = &job->search->workers[worker];
    own->cursor.is_exact = job->is_exact;
    for (own->first = first; own->first < end; own->first += own->rows) {
        SV_TRY(sv_team_poll(job->search->team, worker));
        sv_read_tile(job->search->source, own->first, end, &own->cursor);
        own->rows = own->cursor.tile.rows;
        if (job->is_exact)
            sv_search_match(job->search, own);
        job->visit(job->context, own, partial);
    }
    return SV_OK;
}

static int32_t run(pass job, int64_t rows, sv_totals *totals) {
    const sv_search *search = job.search;
    const double row_work = (search->plan.sharpness > 0 ? 6.0 : 2.0) *
                            (double)((search->plan.units + (job.is_exact ? 100 : SV_PAD)) *
                                     (search->source->scaler->features + 4));
    if (totals)
        sv_totals_clear(totals);
    return sv_for_blocks(search->team, rows, row_work, visit_block, &job, totals);
}

static void add_softly(void *context, sv_matches *own, double *partial) {
    const sv_search *search = context;
    sv_assign_softly(&search->neurons, &own->cursor.tile, &own->soft);
    sv_add_residuals(&search->neurons, &own->cursor.tile, &own->soft, sv_search_sums_in(search, partial));
}

static void add_to_winners(void *context, sv_matches *own, double *partial) {
    const sv_search *search = context;
    const sv_tile *tile = &own->cursor.tile;
    if (!search->is_fine && own->first + own->rows <= search->bounds.capacity)
        sv_find_winners_within(&search->bounds, own->first, tile, &own->shortlist, &own->winners);
    else
        sv_find_winners(search->is_fine ? &search->fine : &search->book, tile, false, &own->winners);
    sv_add_to_winners(&search->book, tile, own->winners.best, sv_search_sums_in(search, partial));
}

int32_t sv_search_sum(sv_search *search, int64_t rows) {
    if (search->sparse)
        return sv_sparse_sum(search, rows);
    if (!search->is_fine && search->bounds.capacity > 0)
        sv_bounds_follow(&search->bounds, rows);
    return run((pass){search, false, search->plan.sharpness > 0 ? add_softly : add_to_winners, search}, rows,
               &search->sums);
}

int32_t sv_search_visit(sv_search *search, int64_t rows, sv_visitor visit, void *context, sv_totals *totals) {
    if (search->sparse)
        return sv_sparse_visit(search, rows, visit, context, totals);
    return run((pass){search, search->plan.winners, visit, context}, rows, totals);
}

void sv_search_match(const sv_search *search, sv_matches *matches) {
    sv_winners *winners = &matches->winners;
    sv_find_winners(&search->book, &matches->cursor.tile, true, winners);
    for (int64_t row = 0; row < matches->rows; row++)
        matches->distances[row] =
            sv_confirm_winner(&search->book, matches->cursor.scaled + row * search->book.columns,
                              &winners->best[row], &winners->second[row]);
    const sv_scaler *scaler = search->source->scaler;
    const bool may_lack_levels = matches->cursor.tile.has_gaps && scaler->features > scaler->columns;
    for (int64_t row = 0; may_lack_levels && row < matches->rows; row++)
        if (winners->best[row] >= 0)
            matches->distances[row] =
                sv_row_distance(scaler, search->book.metric, matches->cursor.scaled + row * scaler->features,
                                search->book.weights + winners->best[row] * scaler->features);
}

typedef struct winner_outputs {
    int64_t *units;
    double *distances;
} winner_outputs;

static void write_winners(void *context, sv_matches *matches, double *partial) {
    const winner_outputs *out = context;
    (void)partial;
    for (int64_t row = 0; row < matches->rows; row++) {
        if (out->units)
            out->units[matches->first + row] = matches->winners.best[row];
        if (out->distances)
            out->distances[matches->first + row] = matches->distances[row];
    }
}

int32_t sv_search_winners(sv_search *search, int64_t *units, double *distances) {
    return sv_search_visit(search, search->source->data->rows, write_winners,
                           &(winner_outputs){units, distances}, NULL);
}
