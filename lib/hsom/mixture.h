/* What an experiment finds: subgroups, the tree over them, and the cuts that are the clusters and the
 * segments. */
#ifndef SV_HSOM_MIXTURE_H
#define SV_HSOM_MIXTURE_H

#include "cluster/tree.h"
#include "hsom/space.h"

#define SV_LEAST_SHARE 0.02 /* of the rows, for a segment */

enum {
    SV_MOST_NODES = 2500,
    SV_MOST_SEGMENTS = 12,
    SV_HANDFUL = 10 /* rows: a small cluster of fewer is only outliers */
};

/* Subgroups that win the rows nearest to them: the published rule's, or those of k-means or Ward's method. */
typedef struct sv_centres {
    double *values;   /* subgroups by features */
    double variance;  /* of a feature around its centre */
    int64_t *origins; /* while fitting: the number that each had at first */
} sv_centres;

/* Planes that divide subgroups, so that the tree has leaves for every number of segments. The first leaves
 * are the subgroups. Split i moves the rows of leaf `divided[i]` that lie above its plane to the next new
 * leaf. */
typedef struct sv_splits {
    int64_t count, *divided;
    double *planes; /* for each, a normal among a row's coordinates, and then its offset */
} sv_splits;

typedef struct sv_mixture {
    int64_t subgroups, clusters, segments;
    int64_t *cluster_of;

    /* The default rule's subgroups; `nodes` is NULL where there are centres instead. */
    sv_node *nodes;
    double *tallies; /* subgroups by levels */
    sv_centres centres;

    sv_splits splits;
    sv_tree tree;
    double limit; /* the distance past which a row is an outlier */
} sv_mixture;

/* Makes each centre a cluster. */
int32_t sv_mixture_of_centres(sv_mixture *mixture, sv_pool *pool, double *values, int64_t count,
                              double variance);

/* Drops the subgroups of size 0, and numbers the rest, and their clusters, by falling size. Writes each old
 * subgroup's new number to `ranks`. The new arrays are allocated in `pool`. Splits and the tree are left
 * alone. */
int32_t sv_mixture_rank(sv_mixture *mixture, sv_pool *pool, const sv_space *space, const double *sizes,
                        int64_t *ranks);

/* The same by the sizes of the leaves, which become their shares. Nodes have their tree already; centres get
 * it here. */
int32_t sv_mixture_resize(sv_mixture *mixture, sv_pool *pool, const sv_space *space, const double *sizes);

int64_t sv_subgroup_of(const sv_mixture *mixture, int64_t leaf);

/* Writes the share of each subgroup. */
void sv_subgroup_shares(const sv_mixture *mixture, double *shares);

/* As sv_tree_cut(), but clusters of equal share keep their numbers. */
int32_t sv_mixture_cut(const sv_mixture *mixture, int64_t count, int64_t *groups, double *shares);

/* splits.c */

/* Splits leaves until there are `most`, or each has only copies of one row. `points` are `rows` by
 * `coordinates`, and `leaves` holds each row's subgroup, which becomes its leaf. */
int32_t sv_split_subgroups(sv_mixture *mixture, int64_t most, sv_pool *pool, const double *points,
                           int64_t rows, int64_t coordinates, int64_t *leaves);

int64_t sv_leaf_of(const sv_mixture *mixture, int64_t subgroup, const double *point, int64_t coordinates);

/* merging.c */

typedef struct sv_merging {
    int64_t wanted; /* the number of clusters, or 0 */
    double rows;    /* of the table */

    /* What growing the tree finds. */
    int64_t ample; /* the groups that are left once small subgroups have joined their neighbours */
    int64_t firm;  /* the clusters that are no mere handful of outliers */
} sv_merging;

/* The share under which a group is small, where there are to be so many. */
double sv_least_share(int64_t groups);

/* Writes the mergers of a tree that has its shares. */
int32_t sv_grow_tree(sv_mixture *mixture, const sv_space *space, sv_merging *merging);

#endif
