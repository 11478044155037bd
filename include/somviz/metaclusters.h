/** @file
 * FlowSOM's two steps on a grid map: its units in groups, and its units on a tree.
 *
 * Both steps fail with SV_ERROR_STATE on a polar map. Costs are for N units and F features. */
#ifndef SOMVIZ_METACLUSTERS_H
#define SOMVIZ_METACLUSTERS_H

#include <somviz/hsom.h>
#include <somviz/map.h>

SV_BEGIN_DECLS

#define SV_MOST_TREE_UNITS 50000 /**< The most units that sv_map_spanning_tree() takes. */

/** Writes each unit's **metacluster** to `groups[N]`: its group in the cut of the HSOM's tree into `count`,
 * or with 0 its segment. The groups have the cut's numbers and names, and a row's metacluster is its
 * winner's. No rows are needed, so a saved model gives the same groups again.
 *
 * A unit's weights are treated as a row and assigned to a group. If that row would be an outlier, as happens
 * between two clusters, the unit takes the group of the nearest unit or subgroup's mean that is no outlier. A
 * finer cut only divides the groups of a coarser one. A small group may get no unit.
 *
 * Fails with SV_ERROR_ARGUMENT if the two models have different columns or levels, or if the tree has no such
 * cut. It costs as much as assigning and placing N rows. */
SV_API int32_t sv_map_metaclusters(const sv_map *map, const sv_hsom *hsom, int64_t count, int64_t *groups);

/** Finds the units' minimum spanning tree, by Euclidean distance in the scaled space, and lays it out. Any
 * output may be NULL. Fails with SV_ERROR_LIMIT past SV_MOST_TREE_UNITS. O(N^2 F) time and O(N) memory.
 *
 * @param map a grid map
 * @param parents room for N values: the next unit on the way to unit 0, which itself gets -1
 * @param lengths room for N values: the distance to that parent, and 0 for unit 0
 * @param x room for N values: places at which no two edges cross. A tree of up to 1,000 units is also folded
 * to fill a page, with its units at least 1 apart.
 * @param y the same room */
SV_API int32_t sv_map_spanning_tree(const sv_map *map, int64_t *parents, double *lengths, double *x,
                                    double *y);

SV_END_DECLS

#endif
