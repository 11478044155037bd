/** @file
 * Making and training a map, and what every kind of map can tell.
 *
 * A map scales rows itself, so every call takes raw values. The first training call **sets the map up**: it
 * fixes the scaling, the size and the first weights. Until then, calls that read the map fail with
 * SV_ERROR_STATE. A row's **winner** is its nearest unit. Calls that take rows fail with SV_ERROR_ARGUMENT
 * for no rows or a wrong width, and with SV_ERROR_DATA for an infinity. Costs are for M rows, N units and d
 * columns.
 *
 * Distances are measured between the F features of schema.h. Without categories, F is d and feature f is
 * column f. */
#ifndef SOMVIZ_MAP_H
#define SOMVIZ_MAP_H

#include <somviz/matrix.h>
#include <somviz/options.h>
#include <somviz/schema.h>

SV_BEGIN_DECLS

/** A polar map (PPoSOM, PolSOM) or a grid map (SOM, ViSOM). */
typedef struct sv_map sv_map;

/** The name of method `index`, as the option `algorithm` takes it. NULL past the last. */
SV_API const char *sv_algorithm_name(int64_t index);

/** 1 if the method takes the option, else 0. */
SV_API int32_t sv_algorithm_accepts(const char *algorithm, const char *option);

/** Makes an untrained map. Its columns are those of sv_options_set_schema(), or else are all numbers, and the
 * first training rows give their count. Fails with SV_ERROR_OPTION, naming any option that does not apply to
 * the chosen `algorithm`. If `algorithm` is not set, a target or an option that only grid maps take chooses a
 * grid map. */
SV_API int32_t sv_map_create(const sv_options *options, sv_map **map);

/** Frees a map. NULL is allowed. */
SV_API void sv_map_destroy(sv_map *map);

/** Replaces how the map's calls run: `threads`, `kernel`, `stop_after`, `use_layers` and the progress
 * callback. Those that `options` leaves unset go back to their defaults. A model file holds none of them. Any
 * other option fails with SV_ERROR_OPTION. */
SV_API int32_t sv_map_configure(sv_map *map, const sv_options *options);

/** Names the columns, in UTF-8, for messages, pictures, model files and the option `invert`.
 * Unnamed columns are `x1`, `x2`, ... */
SV_API int32_t sv_map_set_column_names(sv_map *map, const char *const *names, int64_t count);

/** Trains on a whole table, in O(MNd) an epoch. `row_weights` is NULL or holds a weight >= 0 for each row.
 *
 * The first call sets the map up from `data`. Training runs to the end of
 * its schedule, or pauses after `stop_after` epochs or when cancelled; the next call goes on from there. On a
 * finished map, a call runs up to as many epochs again, at the schedule's final values. */
SV_API int32_t sv_train_batch(sv_map *map, const sv_matrix *data, const double *row_weights);

/** Trains on each row of `piece` once, in order, by the method's online rule. Needs `mode=online` where the
 * method also has a batch rule; ViSOM switches to online by itself, unless an untrained map was given
 * `mode=batch`.
 *
 * The schedule runs over `steps` rows, counted across calls. A map that is not yet set up takes its scaling
 * and automatic size from this piece, which must have at least 10 rows; to take them from all the rows, use
 * sv_sums_create(). A column that has been constant so far takes its scale from the first piece in which it
 * varies. */
SV_API int32_t sv_train_online(sv_map *map, const sv_matrix *piece, const double *row_weights);

/** 1 once the map is set up and can place rows, else 0. */
SV_API int32_t sv_map_is_ready(const sv_map *map);

/** 1 once training has converged or reached the end of its schedule, else 0. */
SV_API int32_t sv_map_is_finished(const sv_map *map);

/** 1 for a polar map, 0 for a grid map. */
SV_API int32_t sv_map_is_polar(const sv_map *map);

/** The value in use for an option, with `auto` resolved where set-up has settled it. NULL if the option does
 * not apply to this map. Valid until the map is next changed. */
SV_API const char *sv_map_option(const sv_map *map, const char *name);

/** The map's columns; NULL until they are named or it is set up. Valid until the map is next changed. */
SV_API const sv_schema *sv_map_schema(const sv_map *map);

/** The number of columns, d. */
SV_API int64_t sv_map_columns(const sv_map *map);

/** A column's name. */
SV_API const char *sv_map_column_name(const sv_map *map, int64_t column);

/** The curve that a column's values pass through: `linear`, `log`, `arcsinh`, `robust`, `rank`, or `clipped`,
 * which is linear but moves extreme values close to the rest. */
SV_API const char *sv_map_column_scale(const sv_map *map, int64_t column);

/** The number of features, F. */
SV_API int64_t sv_map_features(const sv_map *map);

/** A feature's name: its column's, or for a level one such as `contract: monthly`. */
SV_API const char *sv_map_feature_name(const sv_map *map, int64_t feature);

/** The column that a feature comes from, or -1 for an index out of range. */
SV_API int64_t sv_map_feature_column(const sv_map *map, int64_t feature);

/** The level that a feature stands for, or -1 unless its column is a category. */
SV_API int64_t sv_map_feature_level(const sv_map *map, int64_t feature);

/** 1 if a column held one value, but for rounding, throughout the rows that set the map up, else 0. */
SV_API int32_t sv_map_column_is_constant(const sv_map *map, int64_t column);

/** Writes each column's least and greatest value in the rows that set the map up to `low[d]` and `high[d]`.
 */
SV_API int32_t sv_map_ranges(const sv_map *map, double *low, double *high);

/** 1 if the option `invert` names a column, else 0. */
SV_API int32_t sv_map_column_is_inverted(const sv_map *map, int64_t column);

/** The number of units (neurons), N. Unit `u` of a grid map is in row `u / width` and column `u % width`;
 * of an even polar map, on ring `u / S + 1` in sector `u % S`, for S = sv_map_arc_count(). A fitted one has
 * neurons only where it has rows: see sv_map_positions(). */
SV_API int64_t sv_map_units(const sv_map *map);

/** The number of epochs trained so far. Each call of sv_train_online() counts as one. */
SV_API int64_t sv_map_epochs(const sv_map *map);

/** Writes each epoch's cost per row, as measured during that epoch, to `costs[epochs]`: Eq. 10 divided by M
 * for PPoSOM, and half the mean squared distance to the winner for the other methods. */
SV_API int32_t sv_map_costs(const sv_map *map, double *costs);

/** Writes the units' weights in the data's own units to `weights[N * d]`. A category has its commonest level.
 */
SV_API int32_t sv_map_weights(const sv_map *map, double *weights);

/** The same for each feature, to `weights[N * F]`. A level has its share, from 0 to 1. */
SV_API int32_t sv_map_feature_weights(const sv_map *map, double *weights);

/** Writes the units' weights in the scaled space, where distances are measured, to `weights[N * F]`. */
SV_API int32_t sv_map_encoded_weights(const sv_map *map, double *weights);

/** As sv_map_encoded_weights(), to `weights[N * d]`. Fails with SV_ERROR_STATE unless F is d. */
SV_API int32_t sv_map_scaled_weights(const sv_map *map, double *weights);

/** Writes each unit's place in the picture to `x[N]` and `y[N]`: in rings from the centre for a polar map,
 * and in lattice steps from unit 0 for a grid map, where odd hexagonal rows shift by +0.5. */
SV_API int32_t sv_map_positions(const sv_map *map, double *x, double *y);

/** Writes a unit's neighbours to `neighbours[8]`, and their number to `count`. There are up to 6 on a
 * hexagonal lattice, and up to 8 on a rectangular or polar one. */
SV_API int32_t sv_map_neighbours(const sv_map *map, int64_t unit, int64_t *neighbours, int64_t *count);

/** Writes rows as the map scales them to `encoded[M * F]`. The features of a missing cell are NaN. */
SV_API int32_t sv_map_encode(const sv_map *map, const sv_matrix *data, double *encoded);

/** As sv_map_encode(), to `scaled[M * d]`. Fails with SV_ERROR_STATE unless F is d. */
SV_API int32_t sv_map_scale(const sv_map *map, const sv_matrix *data, double *scaled);

/** Writes each row's nearest unit to `units[M]` and its distance, in the scaled space and the map's own
 * measure, to `distances[M]`. Either may be NULL. Ties go to the lower unit. A row with no cells gets -1 and
 * NaN. O(MNd). */
SV_API int32_t sv_map_winners(const sv_map *map, const sv_matrix *data, int64_t *units, double *distances);

/** Sets the map's limit for outliers from its training rows: the distance to the winner that about one in a
 * hundred new rows like them will exceed. Rows of weight 0 are left out; `row_weights` may be NULL. A model
 * file keeps the limit, and more training clears it. It places at most 10,000 rows. */
SV_API int32_t sv_map_calibrate(sv_map *map, const sv_matrix *data, const double *row_weights);

/** That limit, in the units of sv_map_winners(); NaN if the map has none. */
SV_API double sv_map_outlier_limit(const sv_map *map);

/** Writes each row's distance to its winner, divided by the limit, to `distances[M]`. A row is an outlier if
 * that is over 1. Fails with SV_ERROR_STATE if the map has no limit. O(MNd). */
SV_API int32_t sv_map_distances(const sv_map *map, const sv_matrix *data, double *distances);

/** Writes to `shares[M * d]` each column's share of each row's squared Euclidean distance to its winner, as
 * sv_hsom_explain() does. */
SV_API int32_t sv_map_explain(const sv_map *map, const sv_matrix *data, double *shares);

/** Writes how many rows each unit wins to `hits[N]`. O(MNd). */
SV_API int32_t sv_map_hits(const sv_map *map, const sv_matrix *data, int64_t *hits);

/** Writes each row's place in the picture to `x[M]` and `y[M]`, in the coordinates of sv_map_positions():
 * its winner's on a grid map, and that of sv_project_polar() on a polar map. NaN for a row with no cells. */
SV_API int32_t sv_project(const sv_map *map, const sv_matrix *data, double *x, double *y);

/** Copies rows to `filled[M * d]`, taking each missing cell from the row's winner on a grid map, and from all
 * neurons by Eq. 7 on a polar map, within the column's training range. A category, an ordinal or a flag
 * gets one of its levels. A row with no cells gets the means of the scaled training rows. O(MNd). */
SV_API int32_t sv_map_fill(const sv_map *map, const sv_matrix *data, double *filled);

SV_END_DECLS

#endif
