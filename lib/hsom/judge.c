#include "hsom/judge.h"

#include "base/numbers.h"
#include "kernel/distance.h"
#include "linalg/linalg.h"

#include <string.h>

#define NEGLIGIBLE_SCORE (-40) /* below the best: its exponential is lost in rounding */

static void prepare_nodes(sv_judge *judge) {
    const sv_mixture *mixture = judge->mixture;
    const sv_space *space = judge->space;
    judge->peak = -INFINITY;
    for (int64_t node = 0; node < mixture->subgroups; node++) {
        const double *tallies = mixture->tallies + node * space->discrete.levels;
        sv_node_coefficients(&mixture->nodes[node], space->width, NULL,
                             judge->coefficients + node * sv_term_count(space->width));
        sv_log_rates_set(&judge->log_rates, node, tallies);
        sv_discrete_rates(&space->discrete, tallies, judge->rates + node * space->discrete.levels);
        judge->peak = fmax(judge->peak, mixture->nodes[node].height);
    }
}

int32_t sv_judge_init(sv_judge *judge, sv_pool *pool, const sv_space *space, const sv_mixture *mixture,
                      bool may_have_gaps) {
    const int64_t capacity = sv_space_tile_rows(space), terms = sv_term_count(space->width),
                  count = mixture->subgroups;
    *judge = (sv_judge){.space = space,
                        .mixture = mixture,
                        .capacity = capacity,
                        .coefficients = SV_NEW(pool, count * terms, double),
                        .rates = SV_NEW(pool, count * space->discrete.levels, double),
                        .rows = SV_NEW(pool, capacity, int64_t),
                        .verdicts = SV_NEW(pool, capacity, sv_assignment),
                        .scaled = SV_NEW(pool, capacity * space->columns, double),
                        .points = SV_NEW(pool, capacity * sv_coordinates(space), double),
                        .has_gap = SV_NEW(pool, capacity, bool),
                        .room = SV_NEW(pool, may_have_gaps ? capacity * space->columns : 0, double),
                        .terms = SV_NEW(pool, capacity * terms, double),
                        .scores = SV_NEW(pool, capacity * count, double)};
    judge->room = may_have_gaps ? judge->room : judge->scaled;
    SV_TRY(sv_embedding_init(&judge->embedding, pool, space, capacity, may_have_gaps));
    SV_TRY(sv_log_rates_init(&judge->log_rates, pool, &space->discrete, count));
    if (mixture->nodes)
        prepare_nodes(judge);
    return SV_OK;
}

static void score_by_density(sv_judge *judge, int64_t count) {
    sv_embedding *embedding = &judge->embedding;
    const int64_t nodes = judge->mixture->subgroups, terms = sv_term_count(embedding->width);
    embedding->rows = embedding->gap_count = 0;
    if (judge->room != judge->scaled)
        memcpy(judge->room, judge->scaled, count * judge->space->columns * sizeof(double));
    sv_embedding_append(embedding, judge->space, judge->room, count);
    for (int64_t row = 0; row < count; row++)
        sv_terms_of(embedding->places + row * embedding->width, embedding->width, judge->terms + row * terms);
    sv_dgemm(SV_PLAIN, SV_TRANSPOSED, count, nodes, terms, 1, judge->terms, terms, judge->coefficients, terms,
             0, judge->scores, nodes);
    for (const sv_gap *gap = embedding->gaps; gap < embedding->gaps + embedding->gap_count; gap++) {
        for (int64_t node = 0; node < nodes; node++) {
            sv_imputation imputation;
            sv_impute(gap, &judge->mixture->nodes[node], embedding->width, &imputation);
            judge->scores[gap->row * nodes + node] = imputation.score;
        }
    }
    for (int64_t row = 0; embedding->discrete->count > 0 && row < count; row++) {
        sv_discrete_read(embedding->discrete, &judge->space->scaler, judge->data, judge->rows[row],
                         sv_embedding_levels(embedding, row));
        sv_log_rates_score(&judge->log_rates, sv_embedding_levels(embedding, row), nodes);
        for (int64_t node = 0; node < nodes; node++)
            judge->scores[row * nodes + node] += judge->log_rates.scores[node];
    }
}

/* Eq. 6 over a row's known cells. */
static void score_by_distance(sv_judge *judge, int64_t count) {
    const sv_mixture *mixture = judge->mixture;
    const int64_t columns = judge->space->columns;
    for (int64_t row = 0; row < count; row++) {
        const double *x = judge->scaled + row * columns;
        const double known = (double)sv_observed_cells(x, columns) / (double)columns;
        for (int64_t node = 0; node < mixture->subgroups; node++)
            judge->scores[row * mixture->subgroups + node] =
                -known *
                sv_square(sv_distance(SV_EUCLIDEAN, x, mixture->centres.values + node * columns, columns)) /
                (2 * mixture->centres.variance);
    }
}

/* A tie is settled by where the subgroups lie, so that numbering them anew moves no row. */
static bool lies_lower(const sv_judge *judge, int64_t a, int64_t b) {
    const sv_mixture *mixture = judge->mixture;
    const int64_t size = mixture->nodes ? judge->space->width : judge->space->columns;
    const double *x = mixture->nodes ? mixture->nodes[a].mean : mixture->centres.values + a * size,
                 *y = mixture->nodes ? mixture->nodes[b].mean : mixture->centres.values + b * size;
    for (int64_t i = 0; i < size; i++)
        if (x[i] != y[i])
            return x[i] < y[i];
    const int64_t levels = judge->space->discrete.levels;
    for (int64_t i = 0; i < levels; i++)
        if (judge->rates[a * levels + i] != judge->rates[b * levels + i])
            return judge->rates[a * levels + i] < judge->rates[b * levels + i];
    return false;
}

static sv_assignment weigh_scores(const sv_judge *judge, const double *scores) {
    const sv_mixture *mixture = judge->mixture;
    int64_t best = 0;
    for (int64_t node = 1; node < mixture->subgroups; node++)
        if (scores[node] > scores[best] || (scores[node] == scores[best] && lies_lower(judge, node, best)))
            best = node;
    double inside = 1, outside = 0;
    for (int64_t node = 0; node < mixture->subgroups; node++)
        if (node != best && scores[node] - scores[best] > NEGLIGIBLE_SCORE)
            *(mixture->cluster_of[node] == mixture->cluster_of[best] ? &inside : &outside) +=
                exp(scores[node] - scores[best]);
    return (sv_assignment){best, best, inside / (inside + outside)};
}

static void find_leaves(sv_judge *judge, int64_t count) {
    sv_embedding *embedding = &judge->embedding;
    const int64_t coordinates = sv_coordinates(judge->space);
    memset(judge->has_gap, 0, count * sizeof(bool));
    for (const sv_gap *gap = embedding->gaps; gap < embedding->gaps + embedding->gap_count; gap++) {
        sv_imputation imputation;
        sv_impute(gap, &judge->mixture->nodes[sv_max(judge->verdicts[gap->row].subgroup, 0)],
                  embedding->width, &imputation);
        sv_imputation_draw(&imputation, NULL, embedding->places + gap->row * embedding->width);
        judge->has_gap[gap->row] = true;
    }
    sv_embedding_points(embedding, judge->points);
    for (sv_assignment *verdict = judge->verdicts; verdict < judge->verdicts + count; verdict++)
        verdict->leaf = sv_leaf_of(judge->mixture, verdict->subgroup,
                                   judge->points + (verdict - judge->verdicts) * coordinates, coordinates);
}

void sv_judge_rows(sv_judge *judge, const sv_matrix *data, const int64_t *rows, int64_t first,
                   int64_t count) {
    judge->data = data;
    for (int64_t i = 0; i < count; i++) {
        judge->rows[i] = rows ? rows[first + i] : first + i;
        const bool has_cell =
            sv_space_scale_row(judge->space, data, judge->rows[i], judge->scaled + i * judge->space->columns);
        judge->verdicts[i] = (sv_assignment){has_cell ? 0 : -1, -1, NAN};
    }
    if (judge->mixture->nodes)
        score_by_density(judge, count);
    else
        score_by_distance(judge, count);
    for (int64_t i = 0; i < count; i++)
        if (judge->verdicts[i].subgroup >= 0)
            judge->verdicts[i] = weigh_scores(judge, judge->scores + i * judge->mixture->subgroups);
    if (judge->mixture->nodes)
        find_leaves(judge, count);
}
