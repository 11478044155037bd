/** @file
 * Describing and scoring any labelling of rows, and the classic ways to make one.
 *
 * Labels run from 0 to `classes - 1`, and a negative one leaves its row out. Calls take raw values, skip
 * missing cells, and fail with SV_ERROR_DATA for an infinity. Distances are between z-scores unless the
 * option `standardize` is `no`. A call that takes that option also takes a schema, and `scale`, `log`,
 * `arcsinh`, `robust` and `cofactor`, whose curves come before the z-scores. Calls that make labels number
 * the clusters from the largest down, and give -1 to a row with no cells. Costs are for M rows, d columns and
 * K clusters.
 */
#ifndef SOMVIZ_CLUSTER_H
#define SOMVIZ_CLUSTER_H

#include <somviz/map.h>

SV_BEGIN_DECLS

#define SV_WARD_MOST_ROWS 20000 /**< The most rows that sv_ward() takes. */

/** Describes each group of a labelling. Any output may be NULL. Where a group has no cell in a column, its
 * three values there are NaN. O(Md).
 *
 * @param data raw rows
 * @param row_weights NULL, or a weight >= 0 for each row
 * @param labels M labels
 * @param classes how many labels there are
 * @param sizes room for `classes` values: the number of rows in each group, ignoring weights
 * @param means room for `classes * d` values: each group's mean of each column, in the data's units
 * @param deviations the same room: the population standard deviations
 * @param contrasts the same room: how far each mean is above that of all labelled rows, in their standard
 * deviations; 0 for a constant column. The largest in size are what sets a group apart. */
SV_API int32_t sv_profile(const sv_matrix *data, const double *row_weights, const int64_t *labels,
                          int64_t classes, int64_t *sizes, double *means, double *deviations,
                          double *contrasts);

/** The clustering criterion based on variance and penalty, on z-scores: Eq. 9 and 10 of Jun, "An Optimal
 * Clustering using Hybrid Self Organizing Map". Smaller is better, but it is a poor judge of the count.
 * Empty classes and constant columns are left out. Any output may be NULL.
 *
 * Fails with SV_ERROR_DATA for fewer than two clusters, or centres that coincide. O(Md).
 *
 * @param data raw rows
 * @param labels M labels
 * @param classes how many labels there are
 * @param ccvp the sum of the two terms
 * @param variance the first term: the mean variance within clusters
 * @param penalty the second term: the number of clusters over the variance of their centres */
SV_API int32_t sv_ccvp(const sv_matrix *data, const int64_t *labels, int64_t classes, double *ccvp,
                       double *variance, double *penalty);

/** As sv_ccvp(), for columns that a schema describes. `options` holds that schema and nothing else. */
SV_API int32_t sv_ccvp_of(const sv_matrix *data, const sv_options *options, const int64_t *labels,
                          int64_t classes, double *ccvp, double *variance, double *penalty);

/** The adjusted Rand index of two labellings of the same rows: 1 where they agree, and about 0 by chance.
 * Labels may be any numbers >= 0. Fails with SV_ERROR_DATA if no row has both labels. O(M log M). */
SV_API int32_t sv_adjusted_rand(const int64_t *first, const int64_t *second, int64_t rows, double *index);

/** The mean silhouette of a labelling, from -1 to 1. Takes the options `standardize`, `distance`, `seed`,
 * `threads` and `sample`, the most rows to use (5,000; 0 is all). A missing cell counts as its column's mean.
 * Fails with SV_ERROR_DATA for fewer than two clusters. O(sample^2 d). */
SV_API int32_t sv_silhouette(const sv_matrix *data, const int64_t *labels, int64_t classes,
                             const sv_options *options, double *silhouette);

/** k-means, from greedy k-means++ starts. Takes the options `standardize`, `distance`, `restarts`, `epochs`,
 * `tolerance`, `seed`, `threads` and `kernel`. Any output may be NULL.
 *
 * With `distance=cosine`, a centre is the mean of its rows, each weighed by one over its scaled length, and
 * the inertia adds up cosine distances. Sparse rows are not standardized.
 *
 * Fails with SV_ERROR_DATA for fewer distinct rows than clusters. O(MKd) an epoch.
 *
 * @param data raw rows
 * @param row_weights NULL, or a weight >= 0 for each row
 * @param clusters K
 * @param options NULL for the defaults
 * @param labels room for M labels
 * @param centres room for `K * d` values, in the data's units; a category has its commonest level
 * @param inertia the weighted sum of squared distances from rows to their centres */
SV_API int32_t sv_kmeans(const sv_matrix *data, const double *row_weights, int64_t clusters,
                         const sv_options *options, int64_t *labels, double *centres, double *inertia);

/** Ward's hierarchical clustering, cut at `clusters`; writes `labels[M]`. Takes the option `standardize`. A
 * missing cell counts as its column's mean.
 *
 * Fails with SV_ERROR_LIMIT past SV_WARD_MOST_ROWS rows, and with SV_ERROR_DATA for fewer rows than clusters.
 * O(M^2 d) time and O(Md) memory. */
SV_API int32_t sv_ward(const sv_matrix *data, int64_t clusters, const sv_options *options, int64_t *labels);

/** Takes each unit of a trained map that wins a row as one cluster. Writes `labels[M]`, and the number of
 * such units to `clusters`. Costs as sv_map_winners(). */
SV_API int32_t sv_map_occupied_units(const sv_map *map, const sv_matrix *data, int64_t *labels,
                                     int64_t *clusters);

SV_END_DECLS

#endif
