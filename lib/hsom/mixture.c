#include "hsom/mixture.h"

#include "base/numbers.h"
#include "cluster/ranking.h"
#include "kernel/distance.h"
#include "linalg/linalg.h"

#include <math.h>
#include <string.h>

#define NEGLIGIBLE_SCORE (-40) /* below the best: its exponential is lost in rounding */

int32_t sv_mixture_of_nodes(sv_mixture *mixture, sv_pool *pool, sv_node *nodes, int64_t count) {
    *mixture = (sv_mixture){count, count, SV_NEW(pool, count, int64_t), .nodes = nodes};
    SV_TRY(pool->status);
    for (int64_t node = 0; node < count; node++)
        mixture->cluster_of[node] = node;
    return SV_OK;
}

int32_t sv_judge_init(sv_judge *judge, sv_pool *pool, const sv_space *space, const sv_mixture *mixture,
                      bool may_have_gaps) {
    const int64_t capacity = sv_space_tile_rows(space), terms = sv_term_count(space->width);
    *judge = (sv_judge){.space = space,
                        .mixture = mixture,
                        .capacity = capacity,
                        .verdicts = SV_NEW(pool, capacity, sv_verdict),
                        .scaled = SV_NEW(pool, capacity * space->columns, double),
                        .terms = SV_NEW(pool, capacity * terms, double),
                        .coefficients = SV_NEW(pool, mixture->subgroups * terms, double),
                        .scores = SV_NEW(pool, capacity * mixture->subgroups, double)};
    SV_TRY(sv_sample_init(&judge->sample, pool, space->width, capacity, may_have_gaps));
    for (int64_t node = 0; mixture->nodes && node < mixture->subgroups; node++)
        sv_node_coefficients(&mixture->nodes[node], space->width, NULL, judge->coefficients + node * terms);
    return SV_OK;
}

static void score_by_density(sv_judge *judge, int64_t count) {
    sv_sample *sample = &judge->sample;
    const int64_t nodes = judge->mixture->subgroups, terms = sv_term_count(sample->width);
    sample->rows = sample->gap_count = 0;
    sv_sample_append(sample, judge->space, judge->scaled, count);
    for (int64_t row = 0; row < count; row++)
        sv_terms_of(sample->places + row * sample->width, sample->width, judge->terms + row * terms);
    sv_dgemm(SV_PLAIN, SV_TRANSPOSED, count, nodes, terms, 1, judge->terms, terms, judge->coefficients, terms,
             0, judge->scores, nodes);
    for (const sv_gap *gap = sample->gaps; gap < sample->gaps + sample->gap_count; gap++) {
        for (int64_t node = 0; node < nodes; node++) {
            sv_guess guess;
            sv_guess_gap(gap, &judge->mixture->nodes[node], sample->width, &guess);
            judge->scores[gap->row * nodes + node] = guess.score;
        }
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
                -known * sv_square(sv_distance(SV_EUCLIDEAN, x, mixture->drawn + node * columns, columns)) /
                (2 * mixture->data_variance);
    }
}

static sv_verdict weigh_scores(const sv_mixture *mixture, const double *scores) {
    int64_t best = 0;
    for (int64_t node = 1; node < mixture->subgroups; node++)
        if (scores[node] > scores[best])
            best = node;
    double inside = 1, outside = 0;
    for (int64_t node = 0; node < mixture->subgroups; node++)
        if (node != best && scores[node] - scores[best] > NEGLIGIBLE_SCORE)
            *(mixture->cluster_of[node] == mixture->cluster_of[best] ? &inside : &outside) +=
                exp(scores[node] - scores[best]);
    const double distance = mixture->nodes ? sqrt(2 * fabs(mixture->nodes[best].height - scores[best])) : NAN;
    return (sv_verdict){best, inside / (inside + outside), distance};
}

void sv_judge_rows(sv_judge *judge, const sv_matrix *data, const int64_t *rows, int64_t first,
                   int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        const bool has_cell = sv_space_scale_row(judge->space, data, rows ? rows[first + i] : first + i,
                                                 judge->scaled + i * judge->space->columns);
        judge->verdicts[i] = (sv_verdict){has_cell ? 0 : -1, NAN, NAN};
    }
    if (judge->mixture->nodes)
        score_by_density(judge, count);
    else
        score_by_distance(judge, count);
    for (int64_t i = 0; i < count; i++)
        if (judge->verdicts[i].subgroup >= 0)
            judge->verdicts[i] = weigh_scores(judge->mixture, judge->scores + i * judge->mixture->subgroups);
    for (int64_t gap = 0; gap < judge->sample.gap_count; gap++)
        judge->verdicts[judge->sample.gaps[gap].row].distance = NAN;
}

/* Copies each of `count` items to its rank in a new array of `kept`. NULL stays NULL. */
static void *ranked_copy(sv_pool *pool, const void *items, size_t size, const int64_t *ranks, int64_t count,
                         int64_t kept) {
    char *copy = items ? sv_pool_allocate(pool, kept, size) : NULL;
    for (int64_t i = 0; copy && i < count; i++)
        if (ranks[i] < kept)
            memcpy(copy + ranks[i] * size, (const char *)items + i * size, size);
    return copy;
}

int32_t sv_mixture_rank(sv_mixture *mixture, sv_pool *pool, int64_t columns, double *sizes,
                        int64_t *cluster_of_old) {
    const int64_t count = mixture->subgroups;
    SV_SCOPED_POOL(scratch);
    double *cluster_sizes = SV_NEW(&scratch, count, double);
    int64_t *ranks = SV_NEW(&scratch, count, int64_t), *clusters = SV_NEW(&scratch, count, int64_t), kept;
    SV_TRY(scratch.status);
    for (int64_t node = 0; node < count; node++)
        cluster_sizes[mixture->cluster_of[node]] += sizes[node];
    SV_TRY(sv_rank_by_size(cluster_sizes, count, ranks, &mixture->clusters));
    for (int64_t node = 0; node < count; node++)
        clusters[node] = ranks[mixture->cluster_of[node]];
    if (cluster_of_old)
        memcpy(cluster_of_old, clusters, count * sizeof *clusters);

    SV_TRY(sv_rank_by_size(sizes, count, ranks, &kept));
    const size_t row = columns * sizeof(double);
    mixture->subgroups = kept;
    mixture->cluster_of = ranked_copy(pool, clusters, sizeof *clusters, ranks, count, kept);
    mixture->nodes = ranked_copy(pool, mixture->nodes, sizeof(sv_node), ranks, count, kept);
    mixture->drawn = ranked_copy(pool, mixture->drawn, row, ranks, count, kept);
    mixture->means = ranked_copy(pool, mixture->means, row, ranks, count, kept);
    mixture->variances = ranked_copy(pool, mixture->variances, row, ranks, count, kept);
    const double *ranked_sizes = ranked_copy(&scratch, sizes, sizeof *sizes, ranks, count, kept);
    SV_TRY(scratch.status);
    memcpy(sizes, ranked_sizes, kept * sizeof *sizes);
    return pool->status;
}
