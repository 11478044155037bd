#include "hsom/mixture.h"

#include "cluster/ranking.h"

#include <string.h>

int32_t sv_mixture_of_centres(sv_mixture *mixture, sv_pool *pool, double *values, int64_t count,
                              double variance) {
    int64_t *numbers = SV_NEW(pool, count, int64_t);
    SV_TRY(pool->status);
    for (int64_t i = 0; i < count; i++)
        numbers[i] = i;
    *mixture = (sv_mixture){count, count, count, numbers, .centres = {values, variance, numbers}};
    return SV_OK;
}

/* Copies each of `count` items to its rank in a new array of `kept`. NULL stays NULL. */
static void *ranked_copy(sv_pool *pool, const void *items, size_t size, const int64_t *ranks, int64_t count,
                         int64_t kept) {
    char *copy = items ? sv_pool_allocate(pool, kept * (int64_t)size, 1) : NULL;
    for (int64_t i = 0; copy && i < count; i++)
        if (ranks[i] < kept)
            memcpy(copy + ranks[i] * size, (const char *)items + i * size, size);
    return copy;
}

int32_t sv_mixture_rank(sv_mixture *mixture, sv_pool *pool, const sv_space *space, const double *sizes,
                        int64_t *ranks) {
    const int64_t count = mixture->subgroups;
    SV_SCOPED_POOL(scratch);
    int64_t *clusters = sv_pool_copy(&scratch, mixture->cluster_of, count, sizeof *clusters), kept;
    SV_TRY(scratch.status);
    SV_TRY(sv_relabel_by_size(clusters, sizes, count, count, NULL, &mixture->clusters));
    SV_TRY(sv_rank_by_size(sizes, count, ranks, &kept));
    sv_centres *centres = &mixture->centres;
    mixture->subgroups = kept;
    mixture->cluster_of = ranked_copy(pool, clusters, sizeof *clusters, ranks, count, kept);
    mixture->nodes = ranked_copy(pool, mixture->nodes, sizeof(sv_node), ranks, count, kept);
    mixture->tallies =
        ranked_copy(pool, mixture->tallies, space->discrete.levels * sizeof(double), ranks, count, kept);
    centres->values = ranked_copy(pool, centres->values, space->columns * sizeof(double), ranks, count, kept);
    centres->origins = ranked_copy(pool, centres->origins, sizeof(int64_t), ranks, count, kept);
    return pool->status;
}

int64_t sv_subgroup_of(const sv_mixture *mixture, int64_t leaf) {
    while (leaf >= mixture->subgroups)
        leaf = mixture->splits.divided[leaf - mixture->subgroups];
    return leaf;
}

void sv_subgroup_shares(const sv_mixture *mixture, double *shares) {
    memset(shares, 0, mixture->subgroups * sizeof *shares);
    for (int64_t leaf = 0; leaf < mixture->tree.leaves; leaf++)
        shares[sv_subgroup_of(mixture, leaf)] += mixture->tree.shares[leaf];
}

/* A leaf had rows when the tree was grown. It can lose them only to rounding, and then still stays. */
int32_t sv_mixture_resize(sv_mixture *mixture, sv_pool *pool, const sv_space *space, const double *sizes) {
    sv_tree *tree = &mixture->tree;
    if (!mixture->nodes) {
        SV_TRY(sv_tree_init(tree, pool, mixture->subgroups));
        memcpy(tree->shares, sizes, mixture->subgroups * sizeof *sizes);
        SV_TRY(sv_grow_tree(mixture, space, &(sv_merging){0}));
    }
    SV_SCOPED_POOL(scratch);
    double *subgroup_sizes = SV_NEW(&scratch, mixture->subgroups, double), total = 0;
    int64_t *ranks = SV_NEW(&scratch, tree->leaves, int64_t);
    SV_TRY(scratch.status);
    for (int64_t leaf = 0; leaf < tree->leaves; leaf++) {
        total += sizes[leaf];
        tree->shares[leaf] = sizes[leaf] > 0 ? sizes[leaf] : 1e-300;
        ranks[leaf] = leaf;
    }
    sv_subgroup_shares(mixture, subgroup_sizes);
    SV_TRY(sv_mixture_rank(mixture, pool, space, subgroup_sizes, ranks));
    for (int64_t leaf = 0; leaf < tree->leaves; leaf++)
        tree->shares[ranks[leaf]] = sizes[leaf] / total;
    for (int64_t step = 0; step < tree->leaves - 1; step++) {
        tree->kept[step] = ranks[tree->kept[step]];
        tree->dropped[step] = ranks[tree->dropped[step]];
    }
    for (int64_t split = 0; split < mixture->splits.count; split++)
        mixture->splits.divided[split] = ranks[mixture->splits.divided[split]];
    return SV_OK;
}

int32_t sv_mixture_cut(const sv_mixture *mixture, int64_t count, int64_t *groups, double *shares) {
    SV_TRY(sv_tree_cut(&mixture->tree, count, groups, shares));
    for (int64_t leaf = 0; leaf < mixture->tree.leaves; leaf++) {
        if (count == mixture->clusters)
            groups[leaf] = mixture->cluster_of[sv_subgroup_of(mixture, leaf)];
        else if (count == mixture->subgroups)
            groups[leaf] = sv_subgroup_of(mixture, leaf);
    }
    return SV_OK;
}
