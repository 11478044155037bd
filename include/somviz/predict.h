/** @file
 * Supervised maps: a grid map with the option `target` predicts that column.
 *
 * The target is one of the map's columns, in a layer of its own. A category, a flag or an ordinal holds
 * classes, and a number or a date holds values. Where it is missing, the row's other cells still train the
 * map.
 *
 * The target is used only in training. Every call that places rows ignores its cells, which may be NaN.
 */
#ifndef SOMVIZ_PREDICT_H
#define SOMVIZ_PREDICT_H

#include <somviz/map.h>

SV_BEGIN_DECLS

/** The column that the map predicts, or -1. */
SV_API int64_t sv_map_target(const sv_map *map);

/** How many classes the target has, C: its levels, or 2 for a flag. 0 if it holds values, or there is none.
 */
SV_API int64_t sv_map_target_classes(const sv_map *map);

/** Writes each row's likeliest class, as the index of a level, or its expected value to `predicted[M]`, and
 * the probability of each class to `probabilities[M * C]`. Either may be NULL. A row with no cells gets the
 * training rows' shares or mean. Fails with SV_ERROR_STATE if the map has no target. O(MNd). */
SV_API int32_t sv_map_predict(const sv_map *map, const sv_matrix *data, double *predicted,
                              double *probabilities);

/** Learns to predict a row's target from its distances to the units, from at most 20,000 of the rows that
 * have one. `row_weights` may be NULL. A model file keeps the result, and more training clears it.
 *
 * sv_train_batch() ends with this call, so it is needed only after training in pieces. Without it, a row gets
 * the target of its nearest unit. */
SV_API int32_t sv_map_fit_predictor(sv_map *map, const sv_matrix *data, const double *row_weights);

/** Predicts rows as sv_map_predict() does, each by a new map with the same options that was trained without
 * it. The rows are dealt into five folds. Once 2,000 rows are predicted the other folds are left out, and
 * their rows get NaN, as do those without a target. `map` is unchanged. It costs up to five trainings. */
SV_API int32_t sv_map_cross_predict(const sv_map *map, const sv_matrix *data, const double *row_weights,
                                    double *predicted, double *probabilities);

SV_END_DECLS

#endif
