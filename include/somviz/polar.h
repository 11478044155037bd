/** @file
 * Polar maps: radius is how large a row is, and angle is which attribute it leans to.
 *
 * Equations are those of Xu, Xu and Chow, "PPoSOM". On a grid map these calls fail with SV_ERROR_STATE. */
#ifndef SOMVIZ_POLAR_H
#define SOMVIZ_POLAR_H

#include <somviz/map.h>

SV_BEGIN_DECLS

/** The number of rings; 0 for a grid map. */
SV_API int64_t sv_map_rings(const sv_map *map);

/** The magnitude that the outer ring stands for: the largest norm of a scaled training row. */
SV_API double sv_map_top(const sv_map *map);

/** The radius, in rings, of a row whose scaled numbers all equal `level`; NaN for a grid map. Use it to draw
 * labelled rings, at levels such as 0.25, 0.5 and 0.75. On an even map, `beta` moves rows from this radius.
 */
SV_API double sv_map_radius_of(const sv_map *map, double level);

/** 1 if the map is the scatter of two scaled columns, else 0. The first arc's column then runs along the x
 * axis and the second's up the y axis, and the arcs cover that quarter turn only. One column has the first
 * arc alone. */
SV_API int32_t sv_map_is_fan(const sv_map *map);

/** How many arcs the rim is cut into, each a sector; 0 for a grid map. On a fitted map a feature may name
 * several arcs or none. On an even map each has one, unless it is constant. */
SV_API int64_t sv_map_arc_count(const sv_map *map);

/** Writes where each arc starts and ends, in radians and anticlockwise, and the feature that names it. Each
 * output holds sv_map_arc_count() values or is NULL. An arc that crosses the x axis starts below 0. */
SV_API int32_t sv_map_arcs(const sv_map *map, double *starts, double *ends, int64_t *features);

/** Writes the median angle of each arc's rows, and a second feature that stands out there nearly as much as
 * the first, or -1. Each output holds sv_map_arc_count() values or is NULL. */
SV_API int32_t sv_map_arc_details(const sv_map *map, double *middles, int64_t *seconds);

/** Writes the column whose sector holds each of the d directions `2 pi s / d` to `columns[d]`. */
SV_API int32_t sv_map_sectors(const sv_map *map, int64_t *columns);

/** Places rows, training rows and new ones alike, in O(MNd). Each output holds M values or is NULL.
 * A row with no cells gets NaN and -1.
 *
 * @param map a polar map
 * @param data raw rows
 * @param radius in rings
 * @param angle in radians from 0 to 2 pi, anticlockwise from the x axis
 * @param sector the column that names the row's sector. The row lies in that sector, unless
 * `rule=published` leaves it up to 18 degrees from the sector's centre
 * @param top_attribute the column in which the row's own scaled value is largest */
SV_API int32_t sv_project_polar(const sv_map *map, const sv_matrix *data, double *radius, double *angle,
                                int64_t *sector, int64_t *top_attribute);

/** As sv_project_polar(), with `sector` and `top_attribute` as features, so that they identify a category's
 * level. */
SV_API int32_t sv_project_polar_features(const sv_map *map, const sv_matrix *data, double *radius,
                                         double *angle, int64_t *sector, int64_t *top_attribute);

/** Writes Eq. 7's noised probabilities to `probabilities[M * N]`. Each row sums to 1, or is NaN if it has no
 * cells. PPoSOM only. O(MNd). */
SV_API int32_t sv_noised_probabilities(const sv_map *map, const sv_matrix *data, double *probabilities);

SV_END_DECLS

#endif
