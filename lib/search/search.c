#include "search/search.h"

#include "base/numbers.h"
#include "data/gaps.h"
#include "search/owners.h"
#include "search/sparse.h"

/* Float32 products blur a squared distance by about 1e-7 of a unit's squared norm. Once the cost nears this
 * share of that norm, winners would be chosen by rounding. */
#define COARSE_COST 2e-5

enum { LEAST_TRIAL_ROWS = 96, ROWS_PER_TRIAL_ROW = 128, PRUNED_SPEED = 3 };

static bool prunes(const sv_search *search) {
    return search->plan.winners &&
           sv_pruning_pays(&search->book, search->source->data->rows, search->plan.repeats);
}

static int32_t init_worker(const sv_search *search, sv_pool *pool, sv_matches *own) {
    SV_TRY(sv_cursor_init(&own->cursor, pool, search->source, prunes(search) && search->plan.sharpness == 0));
    const sv_tile *tile = &own->cursor.tile;
    own->distances = SV_NEW(pool, tile->capacity, double);
    if (search->plan.winners)
        SV_TRY(sv_winners_init(&own->winners, pool, &search->book, tile));
    if (search->plan.sharpness > 0)
        SV_TRY(sv_soft_init(&own->soft, pool, &search->neurons, tile));
    return pool->status;
}

static int32_t init_sums(sv_search *search, sv_pool *pool) {
    const sv_source *source = search->source;
    const int64_t size = sv_unit_sums_size(search->plan.units, source->scaler->features, source->has_gaps);
    if (sv_owners_pay(search->plan, source->data->rows, source->scaler->features))
        SV_TRY(sv_owners_init(search, pool));
    const bool by_block = !search->owners || search->plan.visits_sum;
    return sv_totals_init(&search->sums, pool, size, 0, by_block ? sv_team_size(search->team) : 0);
}

/* Sums by owner begin only when the search has ended, so until then their memory holds the patches. */
static int32_t init_pruner(sv_search *search, sv_pool *pool) {
    const sv_pruning_job job = {&search->book, search->source->data->rows,
                                search->workers->cursor.tile.capacity, sv_team_size(search->team),
                                search->plan.repeats};
    search->pruner = SV_NEW(pool, 1, sv_pruner);
    SV_TRY(pool->status);
    return sv_pruner_init(search->pruner, pool, job, search->plan.width,
                          search->owners && !search->plan.visits_sum ? search->sums.values : NULL);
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
        SV_TRY(init_sums(search, pool));
    if (plan.sharpness > 0)
        SV_TRY(sv_blurred_init(&search->neurons, pool, source->kernel, plan.sharpness, plan.units, features,
                               gaps));
    if (plan.winners)
        SV_TRY(
            sv_codebook_init(&search->book, pool, source->kernel, plan.metric, plan.units, features, gaps));
    if (plan.winners && plan.sums && plan.metric == SV_EUCLIDEAN)
        SV_TRY(sv_codebook_init_fine(&search->fine, pool, &search->book));
    for (int worker = 0; worker < workers; worker++) {
        search->workers[worker].worker = worker;
        SV_TRY(init_worker(search, pool, &search->workers[worker]));
    }
    return prunes(search) ? init_pruner(search, pool) : SV_OK;
}

/* The codebook that knows the units last set. */
static const sv_codebook *current_book(const sv_search *search) {
    return search->pruner ? &search->pruner->book : &search->book;
}

bool sv_search_is_coarse(const sv_search *search, double cost) {
    return cost < COARSE_COST * current_book(search)->reach;
}

void sv_search_set_units(sv_search *search, const double *weights, double cost) {
    if (search->sparse) {
        sv_sparse_set_units(search, weights);
        return;
    }
    const double *centre = search->source->scaler->centre;
    if (search->pruner)
        sv_pruner_set(search->pruner, weights, centre, search->book.terms);
    else
        sv_codebook_set(&search->book, weights, centre);
    search->is_fine = search->fine.units > 0 && sv_search_is_coarse(search, cost);
    if (search->is_fine && search->pruner)
        sv_pruner_set(search->pruner, weights, centre, search->fine.terms);
    else if (search->is_fine)
        sv_codebook_set(&search->fine, weights, centre);
}

static void choose_strategy(sv_search *search, int64_t rows, bool seconds) {
    sv_matches *own = search->workers;
    const sv_codebook *patches = current_book(search);
    if (!search->pruner)
        return;
    own->cursor.is_exact = false;
    sv_read_tile(search->source, 0, sv_min(rows, sv_max(LEAST_TRIAL_ROWS, rows / ROWS_PER_TRIAL_ROW)),
                 &own->cursor);
    if (!sv_pruner_choose(search->pruner, &own->cursor.tile, rows, seconds, &own->winners))
        sv_codebook_set(search->is_fine ? &search->fine : &search->book, patches->weights, patches->centre);
}

static void find_winners(const sv_search *search, sv_matches *own, bool seconds) {
    const sv_tile *tile = &own->cursor.tile;
    if (!search->pruner ||
        !sv_pruner_find(search->pruner, tile, own->first, own->worker, seconds, &own->winners))
        sv_find_winners(search->is_fine ? &search->fine : &search->book, tile, seconds, &own->winners);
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
    int64_t height = own->cursor.tile.capacity;
    if (job->search->pruner &&
        job->search->plan.sharpness == 0) /* a short last tile would leave too few rows for each panel */
        height = sv_round_up(sv_divide_up(end - first, sv_divide_up(end - first, height)), SV_PAD);
    for (own->first = first; own->first < end; own->first += own->rows) {
        SV_TRY(sv_team_poll(job->search->team, worker));
        sv_read_tile(job->search->source, own->first, sv_min(end, own->first + height), &own->cursor);
        own->rows = own->cursor.tile.rows;
        if (job->is_exact)
            sv_search_match(job->search, own);
        job->visit(job->context, own, partial);
    }
    return SV_OK;
}

static int32_t run(pass job, int64_t rows, sv_totals *totals) {
    const sv_search *search = job.search;
    const double row_work = (search->plan.sharpness > 0 ? 6.0
                             : search->pruner           ? 2.0 / PRUNED_SPEED
                                                        : 2.0) *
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
    find_winners(search, own, false);
    sv_add_to_winners(&search->book, &own->cursor.tile, own->winners.best,
                      sv_search_sums_in(search, partial));
}

static void note_owners(void *context, sv_matches *own, double *partial) {
    find_winners(context, own, false);
    sv_note_owners(context, own, partial);
}

int32_t sv_search_sum(sv_search *search, int64_t rows) {
    if (search->sparse)
        return sv_sparse_sum(search, rows);
    if (search->plan.sharpness > 0)
        return run((pass){search, false, add_softly, search}, rows, &search->sums);
    choose_strategy(search, rows, false);
    if (!search->owners)
        return run((pass){search, false, add_to_winners, search}, rows, &search->sums);
    SV_TRY(run((pass){search, false, note_owners, search}, rows, &search->row_totals));
    return sv_sum_by_owner(search, rows);
}

int32_t sv_search_visit(sv_search *search, int64_t rows, sv_visitor visit, void *context, sv_totals *totals) {
    if (search->sparse)
        return sv_sparse_visit(search, rows, visit, context, totals);
    choose_strategy(search, rows, true);
    return run((pass){search, search->plan.winners, visit, context}, rows, totals);
}

void sv_search_match(const sv_search *search, sv_matches *matches) {
    sv_winners *winners = &matches->winners;
    find_winners(search, matches, true);
    for (int64_t row = 0; row < matches->rows; row++)
        matches->distances[row] =
            sv_confirm_winner(current_book(search), matches->cursor.scaled + row * search->book.columns,
                              &winners->best[row], &winners->second[row]);
    const sv_scaler *scaler = search->source->scaler;
    const bool weighs_gaps = matches->cursor.tile.has_gaps && scaler->counts_differ;
    for (int64_t row = 0; weighs_gaps && row < matches->rows; row++)
        if (winners->best[row] >= 0)
            matches->distances[row] =
                sv_row_distance(scaler, search->book.metric, matches->cursor.scaled + row * scaler->features,
                                current_book(search)->weights + winners->best[row] * scaler->features);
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

int32_t sv_search_winners(sv_search *search, int64_t rows, int64_t *units, double *distances) {
    return sv_search_visit(search, rows, write_winners, &(winner_outputs){units, distances}, NULL);
}
