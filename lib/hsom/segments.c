/* The cut of the tree that a person can best use. */
#include "base/numbers.h"
#include "hsom/experiment.h"
#include "hsom/sampler.h"

#include <math.h>
#include <string.h>

/* A row's mean squared distance to the rows of a group follows from the group's sums. */
typedef struct appraisal {
    const sv_outcome *outcome;
    const double *points;
    int64_t rows, judged, coordinates;
    double *squares;       /* by row */
    int64_t *groups;       /* by leaf */
    double *shares, *sums; /* by group: its count, its squares and its coordinates */
    sv_shuffle order;
} appraisal;

/* Rousseeuw's silhouette, with root mean square distances in place of means. A row is not its own neighbour,
 * and one that is alone counts 0: otherwise the smallest groups would look the tightest. */
static double silhouette_of(const appraisal *state, int64_t count) {
    const int size = (int)state->coordinates, stride = size + 2;
    memset(state->sums, 0, count * stride * sizeof(double));
    for (int64_t row = 0; row < state->rows; row++) {
        double *sums = state->sums + state->groups[state->outcome->leaves[row]] * stride;
        sums[0]++;
        sums[1] += state->squares[row];
        sv_add_terms(sums + 2, state->points + row * size, size, 1);
    }
    double total = 0;
    for (int64_t i = 0; i < state->judged; i++) {
        const int64_t row = sv_shuffle_at(&state->order, i);
        double own = NAN, nearest = INFINITY;
        for (int64_t group = 0; group < count; group++) {
            const double *sums = state->sums + group * stride;
            const double mean = state->squares[row] +
                                (sums[1] - 2 * sv_dot(sums + 2, state->points + row * size, size)) / sums[0];
            if (group == state->groups[state->outcome->leaves[row]])
                own = sums[0] > 1 ? sqrt(fmax(mean, 0) * sums[0] / (sums[0] - 1)) : NAN;
            else if (sums[0] > 0)
                nearest = fmin(nearest, fmax(mean, 1e-12));
        }
        total += isinf(nearest) || isnan(own) ? 0 : (sqrt(nearest) - own) / fmax(sqrt(nearest), own);
    }
    return total / (double)state->judged;
}

static int64_t count_small(const double *shares, int64_t count, double least) {
    int64_t small = 0;
    for (int64_t group = 0; group < count; group++)
        small += shares[group] < least;
    return small;
}

/* In a small table, 2% is a row or two, which any cut fits. A segment of convenience needs the rows of a
 * node, or a quarter of the table if that is less. */
static double least_convenient_share(int64_t rows) {
    return fmax(SV_LEAST_SHARE, fmin(SV_FEWEST_ROWS / (double)rows, 0.25));
}

/* The only groups under the least share are firm clusters, and two groups must be over it. */
static int32_t appraise(const appraisal *state, double least, int64_t small_clusters,
                        sv_segment_candidate *candidate) {
    const sv_tree *tree = &state->outcome->mixture.tree;
    candidate->silhouette = NAN;
    if (candidate->count > tree->leaves)
        return SV_OK;
    SV_TRY(sv_tree_cut(tree, candidate->count, state->groups, state->shares));
    const int64_t small = count_small(state->shares, candidate->count, least);
    if (small <= small_clusters && candidate->count - small >= 2)
        candidate->silhouette = silhouette_of(state, candidate->count);
    return SV_OK;
}

/* Silhouettes are averaged over the experiments, so together these judge a sample's worth of rows. */
int32_t sv_appraise_cuts(const sv_trial *trial, int64_t index, const double *points, sv_outcome *outcome) {
    const int64_t rows = trial->sample, coordinates = sv_coordinates(trial->space);
    const int64_t leaves = outcome->mixture.tree.leaves, firm = outcome->merging.firm;
    SV_SCOPED_POOL(pool);
    sv_random random = sv_random_stream(trial->seed, "silhouette", index);
    const appraisal state = {outcome,
                             points,
                             rows,
                             sv_min(rows, sv_divide_up(SV_SAMPLE, trial->experiments)),
                             coordinates,
                             SV_NEW(&pool, rows, double),
                             SV_NEW(&pool, leaves, int64_t),
                             SV_NEW(&pool, leaves, double),
                             SV_NEW(&pool, leaves * (coordinates + 2), double),
                             sv_shuffle_of(&random, rows)};
    SV_TRY(pool.status);
    for (int64_t row = 0; row < rows; row++)
        state.squares[row] = sv_dot(points + row * coordinates, points + row * coordinates, coordinates);
    outcome->candidates[0].count = firm;
    SV_TRY(appraise(&state, sv_least_share(firm), firm, &outcome->candidates[0]));
    const double least = least_convenient_share(rows);
    const int64_t small_clusters = count_small(state.shares, firm, least);
    for (int64_t count = 2; count <= SV_MOST_SEGMENTS; count++) {
        outcome->candidates[count - 1].count = count;
        SV_TRY(appraise(&state, least, small_clusters, &outcome->candidates[count - 1]));
    }
    return SV_OK;
}

static double silhouette_at(const sv_outcome *outcome, int64_t count) {
    if (count == outcome->candidates[0].count)
        return outcome->candidates[0].silhouette;
    return count >= 2 && count <= SV_MOST_SEGMENTS ? outcome->candidates[count - 1].silhouette : NAN;
}

bool sv_can_segment(const sv_outcome *outcome, int64_t count) {
    return !isnan(silhouette_at(outcome, count));
}

/* Firm clusters that half of the experiments agree on come first. Any other count has its mean silhouette,
 * doubled where the cut merges no firm clusters, plus the chance that two experiments both find so many. The
 * merit is -INFINITY if none that found `clusters` can have the count. */
static double merit_of(const sv_outcome *outcomes, int64_t experiments, int64_t clusters, int64_t count) {
    double sum = 0, usable = 0, agreeing = 0;
    bool is_possible = false;
    for (const sv_outcome *outcome = outcomes; outcome < outcomes + experiments; outcome++) {
        if (!sv_can_segment(outcome, count))
            continue;
        is_possible |= outcome->mixture.clusters == clusters;
        sum += silhouette_at(outcome, count) * (count >= outcome->candidates[0].count ? 2 : 1);
        usable++;
        agreeing += outcome->candidates[0].count == count;
    }
    if (is_possible && 2 * agreeing >= (double)experiments)
        return INFINITY;
    if (!is_possible || count > SV_MOST_SEGMENTS)
        return -INFINITY;
    return sum / usable + sv_square(agreeing / (double)experiments);
}

int64_t sv_count_segments(const sv_outcome *outcomes, int64_t experiments, int64_t clusters) {
    int64_t best = clusters;
    double most = -INFINITY;
    for (int64_t count = 2; count <= sv_max(clusters, SV_MOST_SEGMENTS); count++) {
        const double merit = merit_of(outcomes, experiments, clusters, count);
        if (merit > most) {
            most = merit;
            best = count;
        }
    }
    return best;
}
