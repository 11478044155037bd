/* A merge tree over some leaves. Any number of groups is a cut of it. */
#ifndef SV_CLUSTER_TREE_H
#define SV_CLUSTER_TREE_H

#include "base/pool.h"

#include <stdbool.h>

/* A group is known by one of its leaves. Merger i gives the group `dropped[i]` to the group `kept[i]`, and
 * leaves `leaves - i - 1` groups. */
typedef struct sv_tree {
    int64_t leaves;
    int64_t *kept, *dropped;
    double *shares; /* of the rows, by leaf */
} sv_tree;

/* Every merger of a lower tier comes before any of a higher one, whatever it costs. */
typedef struct sv_merger_cost {
    int tier;
    double cost;
} sv_merger_cost;

typedef struct sv_linkage {
    void *context;
    sv_merger_cost (*cost)(void *context, int64_t a, int64_t b);
    void (*merge)(void *context, int64_t kept, int64_t dropped, int tier);
} sv_linkage;

int32_t sv_tree_init(sv_tree *tree, sv_pool *pool, int64_t leaves);

/* Writes the last mergers: those that take the groups numbered below `count` down to one, cheapest first. */
int32_t sv_tree_grow(sv_tree *tree, int64_t count, const sv_linkage *linkage);

/* Grows the whole tree by Ward's cost, from the shares and a centre of `columns` values for each leaf. */
int32_t sv_tree_grow_by_ward(sv_tree *tree, const double *centres, int64_t columns);

/* Writes each leaf's group among `count`, numbered by falling share, and unless NULL the groups' shares. */
int32_t sv_tree_cut(const sv_tree *tree, int64_t count, int64_t *groups, double *shares);

/* A number below 2 * leaves - 1 for the group that holds `leaf` among `count`. It is the same at every count
 * that has the same group. */
int64_t sv_tree_vertex(const sv_tree *tree, int64_t count, int64_t leaf);

/* Whether every merger joins two groups that are still there. `seen` has a false flag for each leaf. */
bool sv_tree_is_sound(const sv_tree *tree, bool *seen);

#endif
