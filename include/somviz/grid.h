/** @file
 * Grid maps: their shape, given weights, the U-matrix, and classifying by unit.
 *
 * On a polar map these calls fail with SV_ERROR_STATE. */
#ifndef SOMVIZ_GRID_H
#define SOMVIZ_GRID_H

#include <somviz/map.h>

SV_BEGIN_DECLS

/** Units in each row of the grid; 0 for a polar map. */
SV_API int64_t sv_map_width(const sv_map *map);

/** Rows of the grid; 0 for a polar map. */
SV_API int64_t sv_map_height(const sv_map *map);

/** Gives a new map the weights to start training from: N rows in the data's units, with no missing cell.
 * The option `grid` must be set, and `start=sample` must not. */
SV_API int32_t sv_map_set_start(sv_map *map, const sv_matrix *weights);

/** Makes a finished map from weights that were trained elsewhere. The option `grid` must be set. The scaling
 * is fitted to the weights themselves, so set `scale=none` to measure distances as the other tool did. */
SV_API int32_t sv_map_from_weights(const sv_options *options, const sv_matrix *weights, sv_map **map);

/** Writes each unit's mean Euclidean distance to its neighbours, in the scaled space, to `heights[N]`. */
SV_API int32_t sv_map_umatrix(const sv_map *map, double *heights);

/** Writes `count` features for each unit in turn: those in which its scaled weight is furthest above the mean
 * of the training rows, and then -1 if too few are above it. On a map of texts, these are its top terms,
 * which sv_map_feature_name() names. O(NF). */
SV_API int32_t sv_map_top_features(const sv_map *map, int64_t count, int64_t *features);

/** Gives each unit the majority label of the rows that it wins; ties go to the lower label.
 * `labels[M]` run from 0 to `classes - 1`, or are negative for none. `names[classes]` may be NULL.
 * The labels are saved with the model, and further training clears them. O(MNd). */
SV_API int32_t sv_map_learn_labels(sv_map *map, const sv_matrix *data, const int64_t *labels,
                                   const char *const *names, int64_t classes);

/** The number of classes that the map has learnt; 0 if none. */
SV_API int64_t sv_map_classes(const sv_map *map);

/** A class's name; its number as text if none was given. */
SV_API const char *sv_map_class_name(const sv_map *map, int64_t label);

/** Writes each unit's majority label to `labels[N]`; -1 for a unit that won no labelled row. */
SV_API int32_t sv_map_unit_labels(const sv_map *map, int64_t *labels);

/** Writes the label of each row's nearest labelled unit to `labels[M]`; -1 for a row with no cells. */
SV_API int32_t sv_map_classify(const sv_map *map, const sv_matrix *data, int64_t *labels);

SV_END_DECLS

#endif
