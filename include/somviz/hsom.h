/** @file
 * HSOM: how many clusters there are, how sure that is, and which rows are in each. After Jun, "An Optimal
 * Clustering using Hybrid Self Organizing Map".
 *
 * A **subgroup** is one node of the map: a normal cloud of rows, with a rate for each level of each category.
 * A tree merges the subgroups, and any number of groups is a **cut** of it. Two cuts have names. The
 * **clusters** are the sets of subgroups with no valley of density between them. The **segments** are a cut
 * into a few groups that are convenient to work with. The groups of every cut are numbered from 0, largest
 * first.
 *
 * The handle scales rows itself, so every call takes raw values. Calls that read the result fail with
 * SV_ERROR_STATE before sv_hsom_fit(). Calls that take rows fail with SV_ERROR_ARGUMENT for no rows or a
 * wrong width, and with SV_ERROR_DATA for an infinity. Costs are for M rows, N nodes, d columns, and p <= 20
 * principal components. */
#ifndef SOMVIZ_HSOM_H
#define SOMVIZ_HSOM_H

#include <somviz/matrix.h>
#include <somviz/options.h>
#include <somviz/schema.h>

SV_BEGIN_DECLS

/** A search for clusters, and its result. */
typedef struct sv_hsom sv_hsom;

/** Makes an unfitted handle from options of the topic `hsom`, and any schema that they hold.
 * Fails with SV_ERROR_OPTION, naming any option that does not apply to the chosen `rule`, and with
 * SV_ERROR_LIMIT for a `grid` of more than 2,500 nodes. */
SV_API int32_t sv_hsom_create(const sv_options *options, sv_hsom **hsom);

/** Frees a handle. NULL is allowed. */
SV_API void sv_hsom_destroy(sv_hsom *hsom);

/** Replaces how the handle's calls run: `threads`, `kernel` and the progress callback. Those that `options`
 * leaves unset go back to their defaults. A model file holds none of them. Any other option fails with
 * SV_ERROR_OPTION. */
SV_API int32_t sv_hsom_configure(sv_hsom *hsom, const sv_options *options);

/** Names the columns, in UTF-8, for messages, pictures and model files. Unnamed columns are `x1`, `x2`, ...
 */
SV_API int32_t sv_hsom_set_column_names(sv_hsom *hsom, const char *const *names, int64_t count);

/** Finds the clusters of a table, replacing any earlier result. `row_weights` is NULL or holds a weight >= 0
 * for each row; experiments sample rows in proportion.
 *
 * Fails with SV_ERROR_DATA if no column varies, if the default rule has fewer than six rows and no
 * `clusters`, or if `clusters` is more than the distinct rows. Each experiment costs O(sample N^2 p^2), and
 * the rest is linear in M. */
SV_API int32_t sv_hsom_fit(sv_hsom *hsom, const sv_matrix *data, const double *row_weights);

/** Makes a fitted handle from any labelling, such as that of sv_kmeans() or sv_ward(), so that it can be
 * saved, drawn and used on new rows. Each label that has a row becomes a cluster, a subgroup and a segment,
 * and wins the rows that are nearest to its mean. That repeats the labels of k-means, and most of Ward's. The
 * tree is Ward's, and there are no memberships.
 *
 * @param data raw rows, which must be dense
 * @param row_weights NULL, or a weight >= 0 for each row
 * @param labels M labels below `classes`; a negative one leaves its row out
 * @param classes 1 to 2,500
 * @param options those that sv_kmeans() takes, except that `distance` must be Euclidean; the handle keeps the
 * scaling, the schema and `threads`
 * @param hsom receives the handle */
SV_API int32_t sv_hsom_from_labels(const sv_matrix *data, const double *row_weights, const int64_t *labels,
                                   int64_t classes, const sv_options *options, sv_hsom **hsom);

/** 1 once the handle is fitted and can assign rows, else 0. */
SV_API int32_t sv_hsom_is_ready(const sv_hsom *hsom);

/** The value in use for an option, with `auto` resolved where fitting has settled it. NULL if the option does
 * not apply. Valid until the handle is next changed. */
SV_API const char *sv_hsom_option(const sv_hsom *hsom, const char *name);

/** The columns; NULL until they are named or fitted. Valid until the handle is next changed. */
SV_API const sv_schema *sv_hsom_schema(const sv_hsom *hsom);

/** The number of columns, d. */
SV_API int64_t sv_hsom_columns(const sv_hsom *hsom);

/** A column's name. */
SV_API const char *sv_hsom_column_name(const sv_hsom *hsom, int64_t column);

/** The curve that a column's values pass through, as sv_map_column_scale() names it. */
SV_API const char *sv_hsom_column_scale(const sv_hsom *hsom, int64_t column);

/** 1 if a column held one value throughout the fitted rows, and so plays no part, else 0. */
SV_API int32_t sv_hsom_column_is_constant(const sv_hsom *hsom, int64_t column);

/** Writes each column's least and greatest value in the fitted rows to `low[d]` and `high[d]`. */
SV_API int32_t sv_hsom_ranges(const sv_hsom *hsom, double *low, double *high);

/** The number of clusters: the count with the highest membership, or the option `clusters`. 1 means that no
 * separated groups were found. */
SV_API int64_t sv_hsom_clusters(const sv_hsom *hsom);

/** The number of subgroups, which is at least that of clusters. */
SV_API int64_t sv_hsom_subgroups(const sv_hsom *hsom);

/** The number of segments: 2 to 12 groups with at least 2% of the rows each, unless more or smaller ones are
 * clearly separate. The segments are the clusters if those meet these limits and the experiments agree on
 * them, and always under the option `clusters` or the published rule. */
SV_API int64_t sv_hsom_segments(const sv_hsom *hsom);

/** Makes another cut the segments, from 1 to sv_hsom_leaves() groups. A model file keeps it. */
SV_API int32_t sv_hsom_set_segments(sv_hsom *hsom, int64_t count);

/** The most groups that the tree can be cut into. The default rule divides subgroups until there are 12. */
SV_API int64_t sv_hsom_leaves(const sv_hsom *hsom);

/** Describes the cut into `count` groups, from 1 to sv_hsom_leaves(). Writes to `groups[leaves]` the group
 * that holds each group of the finest cut, and to `shares[count]` each group's share of the fitted rows.
 * Either may be NULL. */
SV_API int32_t sv_hsom_tree(const sv_hsom *hsom, int64_t count, int64_t *groups, double *shares);

#define SV_GROUP_NAME_BYTES 256 /**< The room that a group's name needs, with its terminating zero. */

/** Writes the name of a group in the cut into `count`: the user's, or else one made from the columns that set
 * it apart, such as "high income, low spending". `name` has room for SV_GROUP_NAME_BYTES. No two automatic
 * names in a cut are the same. */
SV_API int32_t sv_hsom_group_name(const sv_hsom *hsom, int64_t count, int64_t group, char *name);

/** Names a group, in UTF-8. The name holds in every cut that has the same group, and a model file keeps it.
 * NULL or an empty text restores the automatic name. */
SV_API int32_t sv_hsom_set_group_name(sv_hsom *hsom, int64_t count, int64_t group, const char *name);

/** 1 if sv_hsom_set_group_name() has named any of the segments, else 0. Pictures then show those by default.
 */
SV_API int32_t sv_hsom_has_named_segments(const sv_hsom *hsom);

/** The largest count of clusters that any experiment found; 0 after sv_hsom_from_labels(). */
SV_API int64_t sv_hsom_largest_count(const sv_hsom *hsom);

/** The membership of a count of clusters, from 1 to sv_hsom_largest_count(): the share of the experiments
 * that found it. Memberships sum to 1. The option `clusters` does not affect them, so they tell how well the
 * data supports a fixed count. */
SV_API double sv_hsom_membership(const sv_hsom *hsom, int64_t count);

/** The cluster that holds a subgroup, or -1 for an index out of range. */
SV_API int64_t sv_hsom_subgroup_cluster(const sv_hsom *hsom, int64_t subgroup);

/** Writes the posterior of a subgroup's node, in the data's own units. Any output may be NULL. A
 * category's mean is its commonest level, and its error and covariances are NaN.
 *
 * @param hsom a fitted handle
 * @param subgroup the node
 * @param share the node's share of the fitted rows, by weight
 * @param mean room for d values: the posterior mean of the node's weights
 * @param error room for d values: the posterior standard deviation of the node's weights
 * @param covariance room for d * d values: the covariance of rows around the node, within the components kept
 */
SV_API int32_t sv_hsom_node(const sv_hsom *hsom, int64_t subgroup, double *share, double *mean, double *error,
                            double *covariance);

/** Writes each row's cluster to `clusters[M]`, its subgroup to `subgroups[M]`, and the probability that it
 * belongs to that cluster to `probabilities[M]`. Any output may be NULL. A row is judged on the cells that it
 * has; one with no cells gets -1, -1 and NaN. An outlier's probability falls with its distance. O(M (dp + N
 * p^2)), in memory that does not grow with M. */
SV_API int32_t sv_hsom_assign(const sv_hsom *hsom, const sv_matrix *data, int64_t *clusters,
                              int64_t *subgroups, double *probabilities);

/** As sv_hsom_assign(), and in the same pass writes each row's segment to `segments[M]` and its distance to
 * `distances[M]`. Any output may be NULL. A row is an **outlier** if its distance is over 1, as it is for
 * about one in a hundred new rows that are like the fitted ones. A row with no cells gets -1 and NaN. */
SV_API int32_t sv_hsom_score(const sv_hsom *hsom, const sv_matrix *data, int64_t *clusters,
                             int64_t *subgroups, double *probabilities, int64_t *segments, double *distances);

/** Writes each row's group in the cut into `count`, from 1 to sv_hsom_leaves(), to `groups[M]`. Costs as
 * sv_hsom_assign(). */
SV_API int32_t sv_hsom_cut(const sv_hsom *hsom, const sv_matrix *data, int64_t count, int64_t *groups);

/** Writes to `shares[M * d]` each column's share of each row's distance. A row's shares sum to 1, but
 * are all 0 if it lies on its node, and NaN if it has no cells. */
SV_API int32_t sv_hsom_explain(const sv_hsom *hsom, const sv_matrix *data, double *shares);

SV_END_DECLS

#endif
