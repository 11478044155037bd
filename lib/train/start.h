/* First weights, shared by the methods. */
#ifndef SV_TRAIN_START_H
#define SV_TRAIN_START_H

#include "train/survey.h"

/* Gives a sector to each feature that varies, and orders them. */
int32_t sv_choose_sectors(sv_map *map, const sv_survey *survey);

/* Each shapes a polar map, and puts each neuron at its home. */
int32_t sv_start_evenly(sv_map *map, const sv_survey *survey);
int32_t sv_start_fitted(sv_map *map, const sv_survey *survey);

/* A short round trip through the attributes, so that similar ones are adjacent. */
int32_t sv_order_sectors(const double *covariance, int64_t columns, int64_t *order);

/* Unless `grid` is given: about 5 sqrt(rows) units, but at least `least`, shaped like the principal plane. */
int32_t sv_choose_grid(sv_map *map, const sv_survey *survey, int64_t least, sv_lattice *lattice);

/* Settles `sigma` and `final_sigma` so that, where one is given, the other does not make the schedule rise.
 */
int32_t sv_default_sigmas(sv_options *options, double first, double last);

/* Lays the grid on the principal plane around the mean, with its longer side along the first axis. `steps` is
 * the distance in the data of one lattice step along each axis. */
void sv_start_on_plane(sv_map *map, const sv_survey *survey, const double steps[2]);

/* The lattice's size, in steps, along each principal axis. */
void sv_grid_extents(const sv_lattice *lattice, double extents[2]);

void sv_start_from_sample(sv_map *map, const sv_survey *survey);

/* From sv_map_set_start's weights. */
void sv_start_as_given(sv_map *map);

/* Epochs for an online rule: a small table gets more, so that each unit is met often enough. */
int64_t sv_online_epochs(const sv_map *map);

#endif
