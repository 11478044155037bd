/** @file
 * How good a map is. Distances are in the scaled space, and rows with no cells are left out. */
#ifndef SOMVIZ_METRICS_H
#define SOMVIZ_METRICS_H

#include <somviz/map.h>

SV_BEGIN_DECLS

/** The mean Euclidean distance from a row to its winner, and the share of rows whose two best units are not
 * neighbours. Either output may be NULL. O(MNd), in memory that does not grow with M. */
SV_API int32_t sv_map_errors(const sv_map *map, const sv_matrix *data, double *quantization_error,
                             double *topographic_error);

/** Trustworthiness (rows that are neighbours in the picture are neighbours in the data) and continuity (the
 * reverse), each from 0 to 1, by Venna and Kaski's definitions. Two rows are compared on the cells that
 * both have. Either output may be NULL.
 *
 * @param map any map
 * @param data raw rows
 * @param neighbours how many to compare; 5 is usual. Must be under half of the rows, or SV_ERROR_DATA.
 * @param sample the most rows to use, drawn with the map's seed; 0 means 2,000. O(sample^2 d).
 * @param trustworthiness the first result
 * @param continuity the second result */
SV_API int32_t sv_trustworthiness(const sv_map *map, const sv_matrix *data, int64_t neighbours,
                                  int64_t sample, double *trustworthiness, double *continuity);

/** As sv_trustworthiness(), with `torn`: the share of the data's neighbours that are drawn far apart, meaning
 * by more than three quarters of the median distance between two points. */
SV_API int32_t sv_neighbour_measures(const sv_map *map, const sv_matrix *data, int64_t neighbours,
                                     int64_t sample, double *trustworthiness, double *continuity,
                                     double *torn);

/** Synthetical cluster density of labelled rows on a polar map: Eq. 4-6 of Xu, Xu and Chow, "PPoSOM", with
 * each pair of classes counted once. It grows without bound as radii collapse, so do not tune on it.
 *
 * Fails with SV_ERROR_DATA for fewer than two classes, or a class that is empty or whose rows all have the
 * same radius, and with SV_ERROR_LIMIT past 1,000 classes. O(M (N + classes) d).
 *
 * @param map a polar map
 * @param data raw rows
 * @param labels M labels from 0 to `classes - 1`; a negative one leaves its row out
 * @param classes how many labels there are
 * @param scd the result
 * @param intra NULL, or room for Eq. 4 of each class
 * @param inter NULL, or room for Eq. 5 of the `classes (classes - 1) / 2` pairs (0,1), (0,2), ... (1,2), ...
 */
SV_API int32_t sv_scd(const sv_map *map, const sv_matrix *data, const int64_t *labels, int64_t classes,
                      double *scd, double *intra, double *inter);

/** As sv_scd(), for any layout: `data` is used unscaled, and `radii[M]` are the rows' radii. */
SV_API int32_t sv_scd_of_radii(const sv_matrix *data, const double *radii, const int64_t *labels,
                               int64_t classes, double *scd, double *intra, double *inter);

SV_END_DECLS

#endif
