/* Ward's method by the nearest-neighbour chain, which needs only the clusters' centres and sizes. */
#include "base/numbers.h"
#include "base/options.h"
#include "cluster/ranking.h"
#include "metrics/standard.h"

#include <somviz/cluster.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct ward_merger {
    double cost;
    int64_t step, a, b; /* a row of each cluster */
} ward_merger;

/* The live clusters fill the first `count` slots. */
typedef struct ward_forest {
    int64_t count, pitch, columns;
    double *centres; /* columns by pitch, so that the loop over clusters is the one that vectorises */
    double *sizes, *costs;
    int64_t *rows, *chain;
    ward_merger *mergers;
} ward_forest;

/* The slot whose merger with `from` adds least to the sum of squares. A tie goes to `favourite`, which ends
 * the chain. */
static int64_t nearest_slot(const ward_forest *state, int64_t from, int64_t favourite) {
    double *restrict costs = state->costs;
    memset(costs, 0, state->count * sizeof *costs);
    for (int64_t column = 0; column < state->columns; column++) {
        const double *values = state->centres + column * state->pitch, centre = values[from];
        for (int64_t slot = 0; slot < state->count; slot++)
            costs[slot] += sv_square(values[slot] - centre);
    }
    const double *sizes = state->sizes, size = sizes[from];
    for (int64_t slot = 0; slot < state->count; slot++)
        costs[slot] *= size * sizes[slot] / (size + sizes[slot]);
    costs[from] = INFINITY;
    int64_t nearest = favourite;
    for (int64_t slot = 0; slot < state->count; slot++)
        if (costs[slot] < costs[nearest])
            nearest = slot;
    return nearest;
}

/* Leaves the merged cluster in the lower slot, and moves the last cluster to the other. */
static void merge_slots(ward_forest *state, int64_t a, int64_t b, int64_t chained) {
    const int64_t keep = sv_min(a, b), drop = sv_max(a, b), last = --state->count;
    const double share = state->sizes[drop] / (state->sizes[keep] + state->sizes[drop]);
    for (int64_t column = 0; column < state->columns; column++) {
        double *values = state->centres + column * state->pitch;
        values[keep] += share * (values[drop] - values[keep]);
        values[drop] = values[last];
    }
    state->sizes[keep] += state->sizes[drop];
    state->sizes[drop] = state->sizes[last];
    state->rows[drop] = state->rows[last];
    for (int64_t link = 0; link < chained; link++)
        if (state->chain[link] == last)
            state->chain[link] = drop;
}

static int32_t build_tree(ward_forest *state, sv_team *team) {
    const int64_t leaves = state->count;
    for (int64_t step = 0, chained = 0; state->count > 1;) {
        sv_team_stage(team, "merging", (double)step / (double)leaves, 1);
        SV_TRY(sv_team_poll(team, 0));
        if (chained == 0)
            state->chain[chained++] = 0;
        const int64_t tip = state->chain[chained - 1], before = chained > 1 ? state->chain[chained - 2] : tip;
        const int64_t nearest = nearest_slot(state, tip, before);
        if (nearest != before) {
            state->chain[chained++] = nearest;
            continue;
        }
        state->mergers[step] =
            (ward_merger){state->costs[nearest], step, state->rows[tip], state->rows[nearest]};
        step++;
        chained -= 2;
        merge_slots(state, tip, nearest, chained);
    }
    return SV_OK;
}

static int by_cost(const void *first, const void *second) {
    const ward_merger *a = first, *b = second;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost)
                              : (a->step > b->step) - (a->step < b->step);
}

static int64_t root_of(int64_t *parents, int64_t row) {
    while (parents[row] != row)
        row = parents[row] = parents[parents[row]];
    return row;
}

/* Applies the cheapest mergers to labels that start as each row's own number. */
static void cut_tree(ward_merger *mergers, int64_t leaves, int64_t clusters, int64_t *labels, int64_t rows) {
    qsort(mergers, leaves - 1, sizeof *mergers, by_cost);
    for (const ward_merger *next = mergers; next < mergers + leaves - clusters; next++) {
        const int64_t a = root_of(labels, next->a), b = root_of(labels, next->b);
        labels[sv_max(a, b)] = sv_min(a, b);
    }
    for (int64_t row = 0; row < rows; row++)
        if (labels[row] >= 0)
            labels[row] = labels[labels[row]]; /* a parent comes earlier, so it already names the root */
}

static void plant(ward_forest *state, const sv_scaler *scaler, const sv_matrix *data, double *x,
                  int64_t *labels) {
    for (int64_t row = 0; row < data->rows; row++) {
        labels[row] = sv_standard_row(scaler, data, row, x) ? row : -1;
        if (labels[row] < 0)
            continue;
        for (int64_t column = 0; column < state->columns; column++)
            state->centres[column * state->pitch + state->count] = x[column];
        state->sizes[state->count] = 1;
        state->rows[state->count++] = row;
    }
}

int32_t sv_ward(const sv_matrix *data, int64_t clusters, const sv_options *options, int64_t *labels) {
    SV_REQUIRE(labels);
    SV_TRY(sv_matrix_check(data, 0));
    SV_TRY(sv_refuse_sparse(data, "Ward's method", "k-means"));
    SV_TRY(sv_options_allow(options, SV_STANDARD_OPTIONS, "Ward's method"));
    const int64_t rows = data->rows;
    if (rows > SV_WARD_MOST_ROWS)
        return SV_FAIL(SV_ERROR_LIMIT,
                       "the data has %" PRId64
                       " rows, and the limit of Ward's method is %d: use a sample, k-means or HSOM",
                       rows, SV_WARD_MOST_ROWS);
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(options, 0, &team));
    SV_SCOPED_SCHEMA(schema);
    sv_scaler scaler;
    bool has_gaps;
    SV_TRY(sv_standard_scaler(&scaler, &pool, &schema, data, NULL, options, team, &has_gaps));
    SV_TRY(sv_check_cluster_count(clusters, (int64_t)scaler.rows, "rows"));
    const int64_t columns = scaler.features;
    ward_forest state = {.pitch = rows,
                         .columns = columns,
                         .centres = SV_NEW(&pool, rows * columns, double),
                         .sizes = SV_NEW(&pool, rows, double),
                         .costs = SV_NEW(&pool, rows, double),
                         .rows = SV_NEW(&pool, rows, int64_t),
                         .chain = SV_NEW(&pool, rows, int64_t),
                         .mergers = SV_NEW(&pool, rows, ward_merger)};
    double *x = SV_NEW(&pool, columns, double);
    SV_TRY(pool.status);
    plant(&state, &scaler, data, x, labels);
    const int64_t leaves = state.count;
    SV_TRY(build_tree(&state, team));
    cut_tree(state.mergers, leaves, clusters, labels, rows);
    return sv_relabel_by_size(labels, NULL, rows, rows, NULL, &clusters);
}
