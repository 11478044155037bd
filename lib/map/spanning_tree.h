/* The minimum spanning tree of some points, and a drawing of it. */
#ifndef SV_MAP_SPANNING_TREE_H
#define SV_MAP_SPANNING_TREE_H

#include "base/pool.h"
#include "base/team.h"

enum { SV_MOST_FOLDED_NODES = 1000 };

typedef struct sv_spanning_tree {
    int64_t nodes;
    int64_t *parents; /* towards node 0, which has -1 */
    double *lengths;  /* of the edge to the parent */
    double *x, *y;    /* NULL until it is laid out */
} sv_spanning_tree;

/* `points` are `nodes` by `features`. */
int32_t sv_find_spanning_tree(const double *points, int64_t nodes, int64_t features, sv_team *team,
                              sv_pool *pool, sv_spanning_tree *tree);

/* tree_layout.c: no two edges cross. Up to SV_MOST_FOLDED_NODES, the nodes are discs of `radii` that do
 * not overlap. */
int32_t sv_lay_out_tree(sv_spanning_tree *tree, const double *radii, sv_team *team, sv_pool *pool);

#endif
