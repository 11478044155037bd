#include "search/sparse.h"

#include "base/numbers.h"

#include <float.h>
#include <math.h>

/* A panel's planes reach the cache once for each run of rows, so runs are long. */
enum {
    RUN_ROWS = 8192,
    RUN_ENTRIES = 1 << 18,
    VISITED_ROWS = 256,
    PACKED_COLUMNS = 64,
    UNITS_PER_TASK = 16,
    AHEAD = 2
};

/* One worker's. */
typedef struct sparse_scratch {
    sv_sparse_row row;
    sv_sparse_entry *entries;
    int32_t *starts;
    sv_lead *leads;
    double *roundings; /* by row: the most by which one of its scores can be wrong */
    float *scores;
} sparse_scratch;

typedef struct sv_sparse_search {
    int64_t padded_units;
    float *planes, *bias;
    sv_point *units;
    double reach, most_bias; /* the largest norm of a unit's planes, and the largest size of a bias */
    sparse_scratch *rooms;

    /* For sums: each position's winner, and the positions of each unit in turn. */
    int32_t *winners;
    int64_t *members, *first_member;
    double *squares; /* by unit */
} sparse_search;

static int32_t init_room(const sv_search *search, sv_pool *pool, sparse_scratch *own, sv_matches *matches) {
    const sv_matrix *data = search->source->data;
    const int64_t rows = search->plan.sums ? sv_min(RUN_ROWS, data->rows) : 1;
    own->entries =
        SV_NEW(pool, (search->plan.sums ? RUN_ENTRIES : 0) + data->columns + SV_ENTRY_PAD + SV_ENTRIES_AHEAD,
               sv_sparse_entry);
    own->starts = SV_NEW(pool, rows + 1, int32_t);
    own->leads = SV_NEW(pool, rows, sv_lead);
    own->roundings = SV_NEW(pool, rows, double);
    own->scores = SV_NEW(pool, search->sparse->padded_units, float);
    matches->winners.best = SV_NEW(pool, VISITED_ROWS, int32_t);
    matches->winners.second = SV_NEW(pool, VISITED_ROWS, int32_t);
    matches->distances = SV_NEW(pool, VISITED_ROWS, double);
    return sv_sparse_row_init(&own->row, pool, data->columns);
}

int32_t sv_sparse_search_init(sv_search *search, sv_pool *pool) {
    const sv_matrix *data = search->source->data;
    const int64_t units = search->plan.units, padded = sv_round_up(units, SV_SPARSE_PANEL);
    const int workers = sv_team_size(search->team);
    sparse_search *state = search->sparse = SV_NEW(pool, 1, sparse_search);
    SV_TRY(pool->status);
    *state = (sparse_search){.padded_units = padded,
                             .planes = SV_NEW(pool, padded * data->columns, float),
                             .bias = SV_NEW(pool, padded, float),
                             .units = SV_NEW(pool, units, sv_point),
                             .rooms = SV_NEW(pool, workers, sparse_scratch)};
    if (search->plan.sums) {
        state->winners = SV_NEW(pool, data->rows, int32_t);
        state->members = SV_NEW(pool, data->rows, int64_t);
        state->first_member = SV_NEW(pool, units + 2, int64_t);
        state->squares = SV_NEW(pool, units, double);
        SV_TRY(sv_totals_init(&search->sums, pool, sv_unit_sums_size(units, data->columns, false), 0, 0));
    }
    SV_TRY(pool->status);
    for (int64_t unit = units; unit < padded; unit++)
        state->bias[unit] = SV_FAR;
    for (int worker = 0; worker < workers; worker++) {
        search->workers[worker].worker = worker;
        SV_TRY(init_room(search, pool, &state->rooms[worker], &search->workers[worker]));
    }
    return SV_OK;
}

static sv_norms norms_of(const sv_search *search, const double *w) {
    const sv_scaler *scaler = search->source->scaler;
    return search->source->kernel.routines->norms(w, scaler->centre, scaler->features);
}

/* plane = own[unit] * w + common * centre. */
static void pack_panel(const sv_search *search, int64_t first, const double *own, double common) {
    const sparse_search *state = search->sparse;
    const int64_t columns = search->source->data->columns;
    const int64_t count = sv_min(SV_SPARSE_PANEL, search->plan.units - first);
    const double *centre = search->source->scaler->centre;
    float *planes = state->planes + first * columns;
    for (int64_t start = 0; start < columns; start += PACKED_COLUMNS) {
        const int64_t end = sv_min(start + PACKED_COLUMNS, columns);
        for (int64_t i = 0; i < count; i++) {
            const double *w = state->units[first + i].values;
            for (int64_t column = start; column < end; column++)
                planes[column * SV_SPARSE_PANEL + i] = (float)(own[i] * w[column] + common * centre[column]);
        }
    }
}

/* Up to what all units share, |x - w|^2 is |w|^2 - |c|^2 - 2 x.(w - c), whose terms are small where the
 * units lie close to the centre c; and the cosine distance is -x.w / |w|. */
void sv_sparse_set_units(sv_search *search, const double *weights) {
    sparse_search *state = search->sparse;
    const sv_metric metric = search->plan.metric;
    const int64_t columns = search->source->data->columns;
    const double *centre = search->source->scaler->centre;
    const double centre_squares = norms_of(search, centre).squares;
    state->reach = metric == SV_COSINE;
    state->most_bias = 0;
    for (int64_t first = 0; first < search->plan.units; first += SV_SPARSE_PANEL) {
        double own[SV_SPARSE_PANEL];
        for (int64_t unit = first; unit < sv_min(first + SV_SPARSE_PANEL, search->plan.units); unit++) {
            const sv_norms sums = norms_of(search, weights + unit * columns);
            state->units[unit] = (sv_point){weights + unit * columns, columns, sums.squares, sums.magnitudes};
            double bias = 0;
            if (metric == SV_EUCLIDEAN) {
                own[unit - first] = -2;
                bias = sums.squares - centre_squares;
                state->reach = fmax(state->reach, 2 * sqrt(sums.centred));
            } else if (metric == SV_COSINE) {
                own[unit - first] = sums.squares > 0 ? -1 / sqrt(sums.squares) : 0;
            } else {
                own[unit - first] = 1;
                bias = sums.magnitudes;
            }
            state->bias[unit] = (float)bias;
            /* The difference of squares has the rounding of its terms. */
            state->most_bias =
                fmax(state->most_bias, fabs(bias) + (metric == SV_EUCLIDEAN ? 1e-5 * sums.squares : 0));
        }
        pack_panel(search, first, own, metric == SV_EUCLIDEAN ? 2 : 0);
    }
}

static int64_t row_at(const sv_search *search, int64_t position) {
    return search->source->order ? sv_shuffle_at(search->source->order, position) : position;
}

static void read_row(const sv_search *search, int64_t position, sparse_scratch *own) {
    sv_sparse_row_read(&own->row, search->source->scaler, search->source->data, row_at(search, position));
}

/* Puts the room's row at `index` of its run. A float32 sum of n terms is wrong by at most n half-epsilons of
 * their sizes, which add up to at most |x| |planes|. */
static void narrow_row(const sv_search *search, sparse_scratch *own, int64_t index) {
    const sparse_search *state = search->sparse;
    const sv_sparse_row *x = &own->row;
    sv_sparse_entry *entries = own->entries + own->starts[index];
    double squares = 0;
    for (int64_t i = 0; i < x->count; i++) {
        entries[i] = (sv_sparse_entry){x->columns[i] * SV_SPARSE_PANEL, (float)x->values[i]};
        squares += sv_square(x->values[i]);
    }
    const double size =
        sqrt(squares) * (search->plan.metric == SV_MANHATTAN ? sqrt((double)x->count) : state->reach);
    const double steps = (double)x->count + 8;
    const int64_t padded = sv_round_up(x->count, SV_ENTRY_PAD);
    for (int64_t i = x->count; i < padded; i++)
        entries[i] = (sv_sparse_entry){0};
    own->starts[index + 1] = own->starts[index] + (int32_t)padded;
    own->roundings[index] =
        steps * (FLT_EPSILON * (size + state->most_bias) + FLT_MIN * (1 + sqrt(squares) + state->reach));
}

static void score_panels(const sv_search *search, const sparse_scratch *own, sv_sparse_argmin step) {
    const sparse_search *state = search->sparse;
    step.entries = own->entries;
    step.absolute = search->plan.metric == SV_MANHATTAN;
    for (; step.first_unit < state->padded_units; step.first_unit += SV_SPARSE_PANEL) {
        step.planes = state->planes + step.first_unit * search->source->data->columns;
        step.bias = state->bias + step.first_unit;
        step.scores = own->scores + step.first_unit;
        search->source->kernel.routines->argmin_sparse(&step);
    }
}

/* The nearest two units of the room's row, which is at `index` of its run. Returns the distance. */
static double match_exactly(const sv_search *search, const sparse_scratch *own, int64_t index, int32_t *best,
                            int32_t *second) {
    score_panels(search, own, (sv_sparse_argmin){.starts = own->starts + index, .rows = 1});
    float least = INFINITY, runner_up = INFINITY;
    for (int64_t unit = 0; unit < search->plan.units; unit++) {
        const float score = own->scores[unit];
        if (score < runner_up) {
            runner_up = score < least ? least : score;
            least = score < least ? score : least;
        }
    }
    const double limit = runner_up + 2 * own->roundings[index];
    double nearest = INFINITY, next = INFINITY;
    *best = *second = 0;
    for (int32_t unit = 0; unit < search->plan.units; unit++) {
        if (own->scores[unit] > limit)
            continue;
        const double distance =
            sv_sparse_distance(search->plan.metric, &own->row, &search->sparse->units[unit]);
        if (distance < nearest) {
            next = nearest;
            *second = *best;
            nearest = distance;
            *best = unit;
        } else if (distance < next) {
            next = distance;
            *second = unit;
        }
    }
    return nearest;
}

/* Finds the winners of as many positions from `first` as make a run, and returns how many that is. */
static int64_t win_run(const sv_search *search, int64_t first, int64_t end, sparse_scratch *own) {
    int64_t rows = 0;
    for (; rows < sv_min(RUN_ROWS, end - first) && own->starts[rows] <= RUN_ENTRIES; rows++) {
        read_row(search, first + rows, own);
        narrow_row(search, own, rows);
        own->leads[rows] = (sv_lead){INFINITY, INFINITY, 0};
    }
    score_panels(search, own, (sv_sparse_argmin){.starts = own->starts, .rows = rows, .leads = own->leads});
    for (int64_t index = 0; index < rows; index++) {
        const sv_lead lead = own->leads[index];
        int32_t *winner = &search->sparse->winners[first + index], second;
        *winner = (int32_t)lead.unit;
        if (!((double)lead.next - lead.least > 2 * own->roundings[index])) {
            read_row(search, first + index, own);
            match_exactly(search, own, index, winner, &second);
        }
    }
    return rows;
}

typedef struct sparse_pass {
    const sv_search *search;
    int64_t rows, task_rows;
    sv_visitor visit;
    void *context;
} sparse_pass;

static int32_t win_rows(void *context, int64_t task, int worker) {
    const sparse_pass *job = context;
    const int64_t end = sv_min((task + 1) * job->task_rows, job->rows);
    for (int64_t first = task * job->task_rows; first < end;) {
        SV_TRY(sv_team_poll(job->search->team, worker));
        first += win_run(job->search, first, end, &job->search->sparse->rooms[worker]);
    }
    return SV_OK;
}

static void sort_by_winner(const sparse_search *state, int64_t rows, int64_t units) {
    int64_t *first = state->first_member;
    memset(first, 0, (units + 2) * sizeof *first);
    for (int64_t position = 0; position < rows; position++)
        first[state->winners[position] + 2]++;
    for (int64_t unit = 0; unit < units; unit++)
        first[unit + 2] += first[unit + 1];
    for (int64_t position = 0; position < rows; position++)
        state->members[first[state->winners[position] + 1]++] = position;
}

/* One worker adds all of a unit's rows in order, so no worker needs sums of its own. */
static void add_members(const sv_search *search, int64_t unit, const sv_point *centre, sparse_scratch *own) {
    const sparse_search *state = search->sparse;
    const sv_unit_sums sums = sv_search_sums_in(search, search->sums.values);
    const double *weights = search->source->weights;
    const int64_t first = state->first_member[unit], end = state->first_member[unit + 1];
    double *pull = sums.pull + unit * centre->columns, mass = 0, squares = 0;
    for (int64_t member = first; member < end; member++)
        mass += weights ? weights[row_at(search, state->members[member])] : 1;
    for (int64_t column = 0; column < centre->columns; column++)
        pull[column] = -mass * centre->values[column];
    for (int64_t member = first; member < end; member++) {
        const double weight = weights ? weights[row_at(search, state->members[member])] : 1;
        if (member + AHEAD < end)
            sv_csr_prefetch(search->source->data, row_at(search, state->members[member + AHEAD]));
        read_row(search, state->members[member], own);
        for (int64_t i = 0; i < own->row.count; i++)
            pull[own->row.columns[i]] += weight * own->row.values[i];
        squares += weight * sv_square(sv_sparse_distance(SV_EUCLIDEAN, &own->row, centre));
    }
    sums.mass[unit] = mass;
    state->squares[unit] = squares;
}

static int32_t add_units(void *context, int64_t task, int worker) {
    const sv_search *search = context;
    const sv_scaler *scaler = search->source->scaler;
    const sv_point centre = {scaler->centre, scaler->features, norms_of(search, scaler->centre).squares, 0};
    for (int64_t unit = task * UNITS_PER_TASK; unit < sv_min((task + 1) * UNITS_PER_TASK, search->plan.units);
         unit++)
        add_members(search, unit, &centre, &search->sparse->rooms[worker]);
    return SV_OK;
}

/* Winners are exact, so it does not matter to the result how the rows are shared out. */
int32_t sv_sparse_sum(sv_search *search, int64_t rows) {
    const int64_t units = search->plan.units, workers = sv_team_size(search->team);
    const int64_t tasks = sv_round_up(sv_divide_up(rows, RUN_ROWS), workers);
    sparse_pass job = {search, rows, sv_divide_up(rows, tasks), NULL, NULL};
    SV_TRY(sv_team_run(search->team, tasks, win_rows, NULL, &job));
    sort_by_winner(search->sparse, rows, units);
    SV_TRY(sv_team_run(search->team, sv_divide_up(units, UNITS_PER_TASK), add_units, NULL, search));
    const sv_unit_sums sums = sv_search_sums_in(search, search->sums.values);
    *sums.weight = *sums.squares = 0;
    for (int64_t unit = 0; unit < units; unit++) {
        *sums.weight += sums.mass[unit];
        *sums.squares += search->sparse->squares[unit];
    }
    return SV_OK;
}

static int32_t visit_block(void *context, int64_t first, int64_t end, int worker, double *partial) {
    const sparse_pass *job = context;
    const sv_search *search = job->search;
    sv_matches *matches = &search->workers[worker];
    sparse_scratch *own = &search->sparse->rooms[worker];
    for (matches->first = first; matches->first < end; matches->first += matches->rows) {
        SV_TRY(sv_team_poll(search->team, worker));
        matches->rows = sv_min(VISITED_ROWS, end - matches->first);
        for (int64_t row = 0; row < matches->rows; row++) {
            read_row(search, matches->first + row, own);
            narrow_row(search, own, 0);
            matches->distances[row] =
                match_exactly(search, own, 0, &matches->winners.best[row], &matches->winners.second[row]);
        }
        job->visit(job->context, matches, partial);
    }
    return SV_OK;
}

int32_t sv_sparse_visit(sv_search *search, int64_t rows, sv_visitor visit, void *context, sv_totals *totals) {
    if (totals)
        sv_totals_clear(totals);
    const double row_work = sv_row_work(search->source->data, 8.0 * (double)search->sparse->padded_units);
    return sv_for_blocks(search->team, rows, row_work, visit_block,
                         &(sparse_pass){search, rows, 0, visit, context}, totals);
}

double sv_sparse_winner_distance(const sv_search *search, const sv_matches *matches, int64_t row,
                                 sv_metric metric) {
    sparse_scratch *own = &search->sparse->rooms[matches->worker];
    read_row(search, matches->first + row, own);
    return sv_sparse_distance(metric, &own->row, &search->sparse->units[matches->winners.best[row]]);
}
