/* Setting a map up: its scaling, its survey, and its method's start. */
#ifndef SV_TRAIN_SETUP_H
#define SV_TRAIN_SETUP_H

#include "data/source.h"
#include "train/survey.h"

/* Begins afresh, for rows of that width. */
int32_t sv_setup_begin(sv_map *map, int64_t columns);

/* After the survey's last round. */
int32_t sv_setup_finish(sv_map *map);

/* Checks the rows of a training call, sets the map up from them unless it is ready, and starts the call's
 * team. */
int32_t sv_open_training(sv_map *map, const sv_matrix *data, const double *weights, bool is_piece,
                         sv_team **team, sv_source *source);

/* Polar maps are not trained on sparse rows. */
int32_t sv_check_method_takes(const sv_map *map, const sv_matrix *data);

/* driver.c: sv_train_batch, less the predictor. */
int32_t sv_run_epochs(sv_map *map, const sv_matrix *data, const double *row_weights);

#endif
