/* The tree's score: the log likelihood that rows lose when two groups must share one node. docs/maths.md
 * derives it. */
#include "base/numbers.h"
#include "hsom/fisher.h"
#include "hsom/mixture.h"

#include <math.h>
#include <string.h>

/* Clusters stay whole as long as they can, and small groups go before large ones. */
enum { SMALL_WITHIN, WITHIN, HANDFUL_ACROSS, SMALL_ACROSS, ACROSS };

typedef struct group {
    double share, loss;
    int64_t cluster;
    bool is_handful;
    double *moments; /* the mean of each term, and of each level's rate */
} group;

typedef struct forest {
    const sv_space *space;
    sv_merging *merging;
    int terms;
    double least_share;
    group *groups, both;
} forest;

double sv_least_share(int64_t groups) {
    return SV_LEAST_SHARE * fmin(1, SV_MOST_SEGMENTS / (double)groups);
}

/* A group's share times the entropy of its rows and of its label, less a constant. */
static double loss_of(const forest *state, const group *of) {
    const int width = state->space->width;
    const double *means = of->moments + 1, *products = means + width;
    double covariance[SV_SQUARE];
    for (int i = 0; i < width; i++)
        for (int j = 0; j <= i; j++)
            covariance[i * width + j] = *products++ - means[i] * means[j];
    const double entropy = sv_triangle_factor(covariance, width) / 2 +
                           sv_discrete_entropy(&state->space->discrete, of->moments + state->terms);
    return of->share * (entropy - log(of->share));
}

static void combine(const forest *state, const group *a, const group *b, group *both) {
    const double part = b->share / (a->share + b->share);
    for (int64_t i = 0; i < state->terms + state->space->discrete.levels; i++)
        both->moments[i] = a->moments[i] + part * (b->moments[i] - a->moments[i]);
    const group *major = a->is_handful != b->is_handful ? (a->is_handful ? b : a) : part > 0.5 ? b : a;
    *both = (group){a->share + b->share, 0, major->cluster, major->is_handful, both->moments};
    both->loss = loss_of(state, both);
}

static sv_merger_cost cost_of(void *context, int64_t first, int64_t second) {
    forest *state = context;
    const group *a = &state->groups[first], *b = &state->groups[second];
    const bool is_small = fmin(a->share, b->share) < state->least_share;
    int tier = is_small ? SMALL_ACROSS : ACROSS;
    if (a->cluster == b->cluster)
        tier = is_small ? SMALL_WITHIN : WITHIN;
    else if (a->is_handful || b->is_handful)
        tier = state->merging->wanted > 0 ? SMALL_WITHIN : HANDFUL_ACROSS;
    combine(state, a, b, &state->both);
    return (sv_merger_cost){tier, state->both.loss - a->loss - b->loss};
}

static void merge(void *context, int64_t kept, int64_t dropped, int tier) {
    forest *state = context;
    combine(state, &state->groups[kept], &state->groups[dropped], &state->groups[kept]);
    state->merging->ample -= tier == SMALL_WITHIN;
    state->merging->firm -= tier <= HANDFUL_ACROSS;
}

static void plant(const forest *state, const sv_mixture *mixture, int64_t index, group *into) {
    const sv_node *node = &mixture->nodes[index];
    const int width = state->space->width;
    sv_terms_of(node->mean, width, into->moments);
    double *products = into->moments + 1 + width;
    for (int i = 0; i < width; i++)
        for (int j = 0; j <= i; j++)
            *products++ += node->covariance[i * width + j];
    sv_discrete_rates(&state->space->discrete, mixture->tallies + index * state->space->discrete.levels,
                      products);
    into->cluster = mixture->cluster_of[index];
    into->loss = loss_of(state, into);
}

/* A small cluster is only a handful of outliers, unless it has enough rows and empty space all round it. */
static int32_t mark_handfuls(forest *state, const sv_mixture *mixture) {
    const int64_t count = mixture->subgroups, *cluster_of = mixture->cluster_of;
    SV_SCOPED_POOL(pool);
    double *shares = SV_NEW(&pool, mixture->clusters, double);
    bool *is_handful = SV_NEW(&pool, mixture->clusters, bool);
    sv_fisher fisher;
    SV_TRY(sv_fisher_init(&fisher, &pool, state->space->width, &state->space->discrete, mixture->nodes,
                          mixture->tallies, count));
    for (int64_t node = 0; node < count; node++)
        shares[cluster_of[node]] += state->groups[node].share;
    for (int64_t node = 0; node < count; node++) {
        const int64_t own = cluster_of[node];
        if (shares[own] >= state->least_share)
            continue;
        is_handful[own] |= fmax(shares[own] * state->merging->rows, mixture->nodes[node].rows) < SV_HANDFUL;
        for (int64_t other = 0; other < count && !is_handful[own]; other++)
            is_handful[own] = cluster_of[other] != own && sv_fisher_aim(&fisher, node, other) < SV_WIDE_APART;
    }
    for (int64_t node = 0; node < count; node++)
        state->groups[node].is_handful = is_handful[cluster_of[node]];
    return SV_OK;
}

int32_t sv_grow_tree(sv_mixture *mixture, const sv_space *space, sv_merging *merging) {
    const int64_t count = merging->ample = merging->firm = mixture->subgroups;
    sv_tree *tree = &mixture->tree;
    if (!mixture->nodes)
        return sv_tree_grow_by_ward(tree, mixture->centres.values, space->columns);
    for (int64_t step = 0, split = mixture->splits.count - 1; split >= 0; step++, split--) {
        tree->kept[step] = mixture->splits.divided[split];
        tree->dropped[step] = count + split;
    }
    SV_SCOPED_POOL(pool);
    const int terms = sv_term_count(space->width);
    const int64_t size = terms + space->discrete.levels;
    double *moments = SV_NEW(&pool, (count + 1) * size, double), *shares = SV_NEW(&pool, count, double);
    forest state = {space, merging, terms,
                    sv_least_share(merging->wanted > 0 ? merging->wanted : mixture->clusters),
                    .groups = SV_NEW(&pool, count, group)};
    SV_TRY(pool.status);
    sv_subgroup_shares(mixture, shares);
    state.both.moments = moments + count * size;
    for (int64_t node = 0; node < count; node++) {
        state.groups[node] = (group){fmax(shares[node], 1e-300), .moments = moments + node * size};
        plant(&state, mixture, node, &state.groups[node]);
    }
    SV_TRY(mark_handfuls(&state, mixture));
    return sv_tree_grow(tree, count, &(sv_linkage){&state, cost_of, merge});
}
