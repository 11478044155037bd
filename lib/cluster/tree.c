#include "cluster/tree.h"

#include "base/numbers.h"
#include "cluster/ranking.h"

#include <limits.h>
#include <string.h>

static const sv_merger_cost never = {INT_MAX, 0};

int32_t sv_tree_init(sv_tree *tree, sv_pool *pool, int64_t leaves) {
    *tree = (sv_tree){leaves, SV_NEW(pool, leaves - 1, int64_t), SV_NEW(pool, leaves - 1, int64_t),
                      SV_NEW(pool, leaves, double)};
    return pool->status;
}

/* Each group remembers its cheapest partner among the groups below it. */
typedef struct cheapest_partners {
    sv_merger_cost *costs; /* a triangle */
    int64_t *partners;
    bool *gone;
} cheapest_partners;

static sv_merger_cost *cost_of(const cheapest_partners *state, int64_t high, int64_t low) {
    return &state->costs[high * (high - 1) / 2 + low];
}

static bool is_cheaper(sv_merger_cost a, sv_merger_cost b) {
    return a.tier != b.tier ? a.tier < b.tier : a.cost < b.cost;
}

static sv_merger_cost best_of(const cheapest_partners *state, int64_t group) {
    return state->gone[group] ? never : *cost_of(state, group, state->partners[group]);
}

/* Group 0 is never dropped, so there always is one. */
static void find_partner(cheapest_partners *state, int64_t group) {
    state->partners[group] = 0;
    for (int64_t other = 1; other < group; other++)
        if (!state->gone[other] && is_cheaper(*cost_of(state, group, other), best_of(state, group)))
            state->partners[group] = other;
}

static void update_costs(cheapest_partners *state, int64_t count, int64_t kept, int64_t dropped,
                         const sv_linkage *linkage) {
    for (int64_t group = 0; group < count; group++) {
        if (state->gone[group] || group == kept)
            continue;
        const int64_t high = sv_max(group, kept), low = sv_min(group, kept), partner = state->partners[group];
        *cost_of(state, high, low) = linkage->cost(linkage->context, low, high);
        if (group > kept && (partner == kept || partner == dropped))
            find_partner(state, group);
        else if (group > kept && is_cheaper(*cost_of(state, group, kept), best_of(state, group)))
            state->partners[group] = kept;
    }
    find_partner(state, kept);
}

int32_t sv_tree_grow(sv_tree *tree, int64_t count, const sv_linkage *linkage) {
    SV_SCOPED_POOL(pool);
    cheapest_partners state = {SV_NEW(&pool, count * (count - 1) / 2, sv_merger_cost),
                               SV_NEW(&pool, count, int64_t), SV_NEW(&pool, count, bool)};
    SV_TRY(pool.status);
    for (int64_t high = 1; high < count; high++) {
        for (int64_t low = 0; low < high; low++)
            *cost_of(&state, high, low) = linkage->cost(linkage->context, low, high);
        find_partner(&state, high);
    }
    for (int64_t step = tree->leaves - count; step < tree->leaves - 1; step++) {
        int64_t dropped = 1;
        for (int64_t group = 2; group < count; group++)
            dropped = is_cheaper(best_of(&state, group), best_of(&state, dropped)) ? group : dropped;
        const int64_t kept = tree->kept[step] = state.partners[dropped];
        tree->dropped[step] = dropped;
        linkage->merge(linkage->context, kept, dropped, best_of(&state, dropped).tier);
        state.gone[dropped] = true;
        update_costs(&state, count, kept, dropped, linkage);
    }
    return SV_OK;
}

typedef struct centroids {
    int64_t columns;
    double *centres, *shares;
} centroids;

static double second_part(const centroids *state, int64_t a, int64_t b) {
    return state->shares[b] > 0 ? state->shares[b] / (state->shares[a] + state->shares[b]) : 0;
}

static sv_merger_cost ward_cost(void *context, int64_t a, int64_t b) {
    const centroids *state = context;
    double squares = 0;
    for (int64_t i = 0; i < state->columns; i++)
        squares += sv_square(state->centres[a * state->columns + i] - state->centres[b * state->columns + i]);
    return (sv_merger_cost){0, squares * state->shares[a] * second_part(state, a, b)};
}

static void ward_merge(void *context, int64_t kept, int64_t dropped, int tier) {
    const centroids *state = context;
    (void)tier;
    double *centre = state->centres + kept * state->columns;
    for (int64_t i = 0; i < state->columns; i++)
        centre[i] +=
            second_part(state, kept, dropped) * (state->centres[dropped * state->columns + i] - centre[i]);
    state->shares[kept] += state->shares[dropped];
}

int32_t sv_tree_grow_by_ward(sv_tree *tree, const double *centres, int64_t columns) {
    SV_SCOPED_POOL(pool);
    centroids state = {columns, sv_pool_copy(&pool, centres, tree->leaves * columns, sizeof *centres),
                       sv_pool_copy(&pool, tree->shares, tree->leaves, sizeof *tree->shares)};
    SV_TRY(pool.status);
    return sv_tree_grow(tree, tree->leaves, &(sv_linkage){&state, ward_cost, ward_merge});
}

int32_t sv_tree_cut(const sv_tree *tree, int64_t count, int64_t *groups, double *shares) {
    SV_SCOPED_POOL(pool);
    double *sizes = SV_NEW(&pool, tree->leaves, double);
    int64_t *ranks = SV_NEW(&pool, tree->leaves, int64_t), numbered = 0, occupied;
    SV_TRY(pool.status);
    memset(groups, 0, tree->leaves * sizeof *groups);
    for (int64_t step = 0; step < tree->leaves - count; step++)
        groups[tree->dropped[step]] = -1;
    for (int64_t leaf = 0; leaf < tree->leaves; leaf++)
        groups[leaf] = groups[leaf] < 0 ? -1 : numbered++;
    for (int64_t step = tree->leaves - count - 1; step >= 0; step--)
        groups[tree->dropped[step]] = groups[tree->kept[step]];
    for (int64_t leaf = 0; leaf < tree->leaves; leaf++)
        sizes[groups[leaf]] += tree->shares[leaf];
    SV_TRY(sv_rank_by_size(sizes, count, ranks, &occupied));
    for (int64_t leaf = 0; leaf < tree->leaves; leaf++)
        groups[leaf] = ranks[groups[leaf]];
    for (int64_t group = 0; shares && group < count; group++)
        shares[ranks[group]] = sizes[group];
    return SV_OK;
}

int64_t sv_tree_vertex(const sv_tree *tree, int64_t count, int64_t leaf) {
    int64_t vertex = leaf;
    for (int64_t step = 0; step < tree->leaves - count; step++) {
        if (leaf == tree->kept[step] || leaf == tree->dropped[step]) {
            leaf = tree->kept[step];
            vertex = tree->leaves + step;
        }
    }
    return vertex;
}

bool sv_tree_is_sound(const sv_tree *tree, bool *seen) {
    for (int64_t step = 0; step < tree->leaves - 1; step++) {
        if (seen[tree->dropped[step]])
            return false;
        seen[tree->dropped[step]] = true;
        if (seen[tree->kept[step]])
            return false;
    }
    return true;
}
